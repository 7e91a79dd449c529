// The table's own buttons and icons.

import { button } from "../kit/buttons.js";
import { drawing, h } from "../kit/elements.js";

const ICONS = {
  hint: "M9 18h6M10 21h4M12 3a6 6 0 0 0-3.5 10.9c.5.5.5 1.1.5 1.6h6c0-.5 0-1.1.5-1.6A6 6 0 0 0 12 3z",
  pause: "M8 5v14M16 5v14",
  rules: "M8.5 9a3.5 3.5 0 1 1 5.5 2.9c-1.2.8-2 1.4-2 3.1M12 19v.1",
  full_screen: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  take_down: "M9 5 4 10l5 5M4 10h11a5 5 0 0 1 0 10h-3",
  replay_back: "M17 5 8 12l9 7zM6 5v14",
  replay_on: "m7 5 9 7-9 7zM18 5v14",
  replay_play: "m7 4 13 8-13 8z",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return drawing(`<svg class="vt-icon" viewBox="0 0 24 24"><path d="${ICONS[name]}"/></svg>`);
}

/**
 * A button for a move or a command, with the key that presses it.
 * @param {import("./types.js").Context} context
 * @param {string} move
 * @param {string} label
 * @param {() => void} [action] By default, sending the move.
 * @param {string} [named] The move whose key it has, where its label is another move's.
 */
export function moveButton(context, move, label, action = () => context.send({ move }), named = move) {
  const key = context.kit.words.keys[named];
  const parts = [h("span", {}, label), key && h("kbd", { "aria-hidden": "true" }, key)];
  return button(parts, () => action(), { class: "vt-button", "data-move": move, "aria-keyshortcuts": key });
}

/**
 * @param {string} label
 * @param {keyof typeof ICONS} picture
 * @param {Record<string, any>} attributes
 */
export function iconButton(label, picture, { onclick, ...attributes }) {
  return button(icon(picture), onclick, { class: "vt-button vt-tool", "aria-label": label, title: label, ...attributes });
}
