// What is laid over the table: the rules, a rival's board, missed twins, the pause, the check and the ending.

import { h } from "../kit/elements.js";
import { picture, shownCard, traitNames, twinsExample } from "./cards.js";
import { moveButton } from "./controls.js";
import { confetti } from "./motion.js";
import { rowOfCards } from "./seats.js";
import { verdict } from "./status.js";

/** @typedef {import("./types.js").Context} Context */
/** @typedef {import("./types.js").PlayState} PlayState */
/** @typedef {import("../kit/elements.js").Child} Child */

/**
 * @param {string} kind
 * @param {string} title
 * @param {Child[]} body
 * @param {Child[]} buttons The first is the main one.
 */
function sheet(kind, title, body, buttons) {
  const [main] = /** @type {HTMLElement[]} */ (buttons.filter(Boolean));
  main?.classList.add("vt-main");
  return h(
    ".vt-sheet",
    { role: "dialog", "aria-label": title, "data-sheet": kind, tabindex: -1 },
    h("h2", {}, title),
    h(".vt-sheet-body", {}, ...body),
    h(".vt-buttons", {}, ...buttons),
  );
}

/**
 * @param {Context} context
 * @param {() => void} close
 */
export function rulesSheet(context, close) {
  const { kit, say } = context;
  const rules = h("ol", {}, ...kit.words.rule_list.map((/** @type {string} */ rule) => h("li", {}, rule)));
  const body = [h(".vt-rules", {}, twinsExample(context), rules), h("p.vk-muted.vt-keys", {}, say("rule_keys"))];
  return sheet("rules", say("rules"), body, [moveButton(context, "close", say("close"), close)]);
}

/**
 * @param {Context} context
 * @param {import("./types.js").Player} player
 * @param {() => void} close
 */
export function boardSheet(context, player, close) {
  const rows = h(".vt-groups", {}, ...player.board.map((row) => h("figure", {}, rowOfCards(context, row))));
  const title = context.say("board_of", { name: player.name });
  return sheet("board", title, [rows], [moveButton(context, "close", context.say("close"), close)]);
}

/**
 * @param {Context} context
 * @param {PlayState} state
 * @param {() => void} close
 */
export function missedSheet(context, state, close) {
  const { kit, say } = context;
  const groups = state.missed.map(({ cards, pair, room }) => {
    const name = say(pair.length ? "missed_third" : cards.length > 2 ? "missed_triplet" : "missed_pair");
    const waiting = pair.map((id) => h("span.vt-faint", {}, shownCard(kit, id)));
    return h(
      "figure",
      {},
      h(".vt-cards", {}, ...waiting, ...cards.map((id) => shownCard(kit, id))),
      h("figcaption", {}, room ? name : `${name} (${say("no_room")})`),
    );
  });
  const buttons = [moveButton(context, "close", say("close"), close)];
  return sheet("missed", say("missed_title"), [h(".vt-groups", {}, ...groups)], buttons);
}

/**
 * @param {Context} context
 * @param {PlayState} state
 */
export function pauseSheet(context, state) {
  const { kit, say } = context;
  const buttons = ["resume", "save", "settings"].map((move) => moveButton(context, move, say(move)));
  if (state.own?.offer) buttons.push(moveButton(context, "unfinished", say("to_unfinished")));
  const body = [h(".vt-moored", {}, picture(kit, kit.ship)), everyFirstHand(context, state)];
  return sheet("pause", say("say_paused"), body, state.own ? buttons : []);
}

/**
 * The three rows of a player who has called, judged one after another.
 * @param {Context} context
 * @param {import("./types.js").CheckedRow[]} rows
 */
function checkedRows({ kit, say }, rows) {
  const figures = rows.map(({ cards, odd, traits }) =>
    h(
      "figure",
      { "data-good": String(!odd.length) },
      h(".vt-cards", {}, ...cards.map((id) => shownCard(kit, id, traits))),
      h("figcaption", {}, odd.length ? `✗ ${say("row_wrong", { traits: traitNames(kit, traits) })}` : `✓ ${say("row_true")}`),
    ),
  );
  return h(".vt-groups.vt-check", {}, ...figures);
}

/**
 * @param {Context} context
 * @param {PlayState} state
 * @param {import("./types.js").Call} call
 * @param {() => void} close
 */
export function falseClaimSheet(context, state, call, close) {
  const { say } = context;
  const body = [checkedRows(context, call.rows ?? []), h("p.vt-outcome", {}, say("false_claim"))];
  const title = say("checking", { name: state.players[call.seat].name });
  return sheet("check", title, body, [!state.checking && moveButton(context, "close", say("resume"), close)]);
}

/**
 * @param {Context} context
 * @param {PlayState} state
 */
export function endingSheet(context, state) {
  const { kit, say, send } = context;
  const { own, winner } = state;
  const rows = state.calls.filter((call) => call.won).pop()?.rows;
  const won = winner === state.seat;
  const facts = [
    rows && say("sailed", { n: state.turn }),
    !won && !own?.shared && say("you_had", { n: state.players[state.seat].board.flat().length }),
    won && state.timed && say("time", { time: minutes(state.played) }),
    won && state.timed && own?.best && own.wins > 1 && say("best", { time: minutes(own.best) }),
    own && own.games > 1 && !own.shared && say("score", { wins: own.wins, games: own.games }),
  ];
  const body = [
    rows && checkedRows(context, rows),
    h(".vt-voyage", {}, rows && picture(kit, kit.ship), h("p.vt-outcome", {}, verdict(context, state))),
    h("p", {}, facts.filter(Boolean).join(" ")),
    everyFirstHand(context, state),
    won && confetti(),
  ];
  const level = own?.suggest;
  const buttons = own && [
    moveButton(context, "again", say("again")),
    level && moveButton(context, "again_at", say(`again_${level}`), () => send({ move: "again", level })),
    moveButton(context, "settings", say("settings")),
    moveButton(context, "replay", say("watch")),
    moveButton(context, "save", say("save")),
  ];
  return sheet("ending", winner === null ? say("title") : say("claim"), body, buttons || []);
}

/**
 * The one hand that is a fair sample of the deck, and the code that takes it to the class's plot.
 * @param {Context} context
 * @param {PlayState} state
 */
export function firstHandNote(context, { firstHand }) {
  if (!firstHand) return null;
  const { say } = context;
  return h(
    "p.vt-first-hand",
    {},
    h("span", {}, say("first_hand", countsOf(context, firstHand))),
    firstHand.code && h("span", {}, `${say("code")}: `, h("b", { "data-code": true }, firstHand.code)),
  );
}

/**
 * @param {Context} context
 * @param {PlayState} state
 */
function everyFirstHand(context, state) {
  const { say } = context;
  if (!state.own?.hands.length) return firstHandNote(context, state);
  const people = state.own.hands.map((hand) =>
    h(
      "figure",
      {},
      h("span", {}, h("strong", {}, hand.name), `: ${say("hand_counts", countsOf(context, hand))}`),
      h("b", { "data-code": true }, hand.code),
    ),
  );
  return h(".vt-first-hands", {}, h("p.vk-muted", {}, say("first_hands")), h(".vt-groups", {}, ...people));
}

/**
 * @param {Context} context
 * @param {import("./types.js").FirstHand} hand
 */
function countsOf({ say }, { pairs, triplets }) {
  return { pairs: say("pairs", { n: pairs }), triplets: say("triplets", { n: triplets }) };
}

/** @param {number} seconds */
function minutes(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
