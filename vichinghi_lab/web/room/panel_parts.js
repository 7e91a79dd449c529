// What the parts of the teacher's panel share.

import { button } from "../kit/buttons.js";
import { h } from "../kit/elements.js";

/**
 * @typedef {Record<string, any>} DeskState What `Desk` in room/desk.py sends.
 * @typedef {{lang: string, words: Record<string, any>, vikings: string[], ship: string}} PanelKit
 * @typedef {{el: HTMLElement, draw: (state: DeskState) => void}} PanelPart
 *
 * @typedef {object} Desk
 * @property {PanelKit} kit
 * @property {Record<string, any>} words
 * @property {import("../table/types.js").Context["say"]} say
 * @property {(action: Record<string, unknown>) => Promise<boolean>} act True unless it was refused.
 * @property {(message: Record<string, unknown>) => Promise<any>} ask For a reply that is not the panel's state.
 */

/**
 * @param {string} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Record<string, unknown>} [attributes]
 */
export function deskButton(name, label, onclick, attributes = {}) {
  return button(label, onclick, { class: null, "data-do": name, ...attributes });
}

/**
 * Buttons of which one is pressed.
 * @template T
 * @param {string} name
 * @param {[T, string][]} options
 * @param {T} chosen
 * @param {(value: T) => unknown} choose
 */
export function oneOf(name, options, chosen, choose) {
  const buttons = options.map(([value, label]) =>
    deskButton(`${name}:${value}`, label, () => choose(value), { "aria-pressed": String(value === chosen) }),
  );
  return h(".vr-one-of", { role: "group" }, ...buttons);
}

/**
 * @param {Desk} desk
 * @param {[string, boolean][]} layers
 * @param {(layer: string, on: boolean) => unknown} flip
 */
export function layerSwitches({ words }, layers, flip) {
  return layers.map(([layer, on]) =>
    deskButton(`layer:${layer}`, words.layer[layer], () => flip(layer, !on), { "aria-pressed": String(on), "data-switch": layer }),
  );
}
