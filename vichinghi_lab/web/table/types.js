// The messages that the table draws. play/seat.py and play/screen.py write them.

/**
 * @typedef {object} Kit The art and the words, for one deck in one language.
 * @property {string} key
 * @property {string} lang
 * @property {Record<string, string>} languages
 * @property {Record<string, any>} words
 * @property {Record<string, {name: string, spot: number[]}>} traits
 * @property {{svg: string, label: string}[]} cards By id.
 * @property {{twins: number[], stranger: number, traits: string[], lookAt: string}} example
 * @property {string} back
 * @property {string} ship
 *
 * @typedef {object} Player
 * @property {string} name
 * @property {"person" | "bot" | "nobody"} kind
 * @property {boolean} away
 * @property {boolean} done
 * @property {number} cards
 * @property {number[][]} board
 *
 * @typedef {{cards: number[], odd: number[], traits: string[]}} CheckedRow
 * @typedef {{n: number, move: string, seat: number, new_deal?: boolean, won?: boolean, rows?: CheckedRow[]}} Call
 * @typedef {{cards: number, pairs: number, triplets: number, code: string}} FirstHand
 * @typedef {{call: "go" | "stop" | "time", seat: number, in: number, of: number}} Countdown
 *
 * @typedef {object} Own Present where the screen has the game to itself, and so may pause, save and deal again.
 * @property {boolean} shared
 * @property {boolean} covered
 * @property {boolean} offer Whether another game, left unfinished, can still be taken up.
 * @property {(FirstHand & {name: string})[]} hands Each person's, at a shared screen.
 * @property {number} games
 * @property {number} wins
 * @property {number | null} best
 * @property {string | null} suggest
 *
 * @typedef {object} PlayState One seat's view.
 * @property {"play"} screen
 * @property {number | string} [game] Changes with each new game.
 * @property {number} seat
 * @property {"waiting" | "searching" | "over"} phase
 * @property {number} turn
 * @property {number} leader
 * @property {number | null} winner
 * @property {boolean} timed
 * @property {boolean} assisted
 * @property {boolean} paused
 * @property {boolean} checking
 * @property {number} played
 * @property {Countdown | null} countdown
 * @property {Player[]} players
 * @property {number} aside
 * @property {number[]} pack
 * @property {boolean} mayStop
 * @property {boolean} mayClaim
 * @property {boolean} stuck
 * @property {Call[]} calls
 * @property {{cards: number[], pair: number[], room: boolean}[]} missed
 * @property {FirstHand | null} firstHand
 * @property {Own} [own]
 * @property {[number, number]} [replay] The step on show, and the last.
 *
 * @typedef {object} Choices
 * @property {string[]} people
 * @property {number} bots
 * @property {string} level
 * @property {string} deck
 * @property {boolean} timed
 * @property {boolean} assisted
 * @property {number} first
 * @property {string} seed
 *
 * @typedef {object} OpeningState
 * @property {"opening"} screen
 * @property {number} game
 * @property {Choices} choices
 * @property {Record<string, {cards: number, seats: number}>} decks
 * @property {string[]} botNames
 * @property {string[]} seatNames
 * @property {number} longestName
 * @property {number} largestFile
 * @property {{turn: number, aboard: number | null} | null} unfinished The game to go back to.
 *
 * @typedef {{kind: "refusal" | "hint", text: string, reason?: string, cards?: number[], traits?: string[]}} Notice
 *
 * @typedef {object} Context What every part of the table is handed.
 * @property {HTMLElement} root
 * @property {Kit} kit
 * @property {(key: string, values?: Record<string, string | number>) => string} say
 * @property {(message: Record<string, unknown>) => void} send
 */

export {};
