// Buttons, and what guards them against a careless tap.

import { h } from "./elements.js";

/**
 * @param {import("./elements.js").Child | import("./elements.js").Child[]} label
 * @param {((event: MouseEvent) => unknown) | null} onPress Without it the button submits its form.
 * @param {Record<string, any>} [attributes]
 */
export function button(label, onPress, attributes = {}) {
  const all = { type: onPress ? "button" : "submit", class: "jupyter-button", onclick: onPress, ...attributes };
  return h("button", all, ...[label].flat());
}

/**
 * @param {HTMLElement} element
 * @param {boolean} on
 */
export function press(element, on) {
  element.setAttribute("aria-pressed", String(on));
}

/**
 * Take no taps for a moment: the second half of a double tap would land on whatever the first brought up.
 * @param {Element} element
 */
export function ignoreTaps(element, milliseconds = 400) {
  element.animate({ pointerEvents: ["none", "none"] }, { duration: milliseconds, id: "ignore-taps" });
}
