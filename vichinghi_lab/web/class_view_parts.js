// What the parts of the class view share.

/**
 * @typedef {{do: string, [detail: string]: unknown}} Action
 * @typedef {{kind: string, lines: string[], offers: (Action & {label: string})[]}} Message
 * @typedef {Record<string, any>} State What `ClassView._state` sends.
 * @typedef {{el: HTMLElement, draw: (state: State) => void}} Part
 *
 * @typedef {object} Desk
 * @property {Record<string, any>} words
 * @property {(action: Action, buffers?: ArrayBuffer[]) => Promise<boolean>} act True unless it was refused.
 * @property {(message: Message) => void} say
 */

export {};
