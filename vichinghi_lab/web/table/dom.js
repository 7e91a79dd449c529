// Small helpers for building the page. Text always goes in as text; only our own art is parsed.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * An element, from "tag.class.class", its attributes and listeners (onclick…), and its children.
 * @param {string} name
 * @param {Record<string, any>} [attributes]
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function h(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (![false, null, undefined].includes(value)) element.setAttribute(key, value === true ? "" : value);
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/** @type {WeakMap<Element, string>} */
const shownIn = new WeakMap();

/**
 * Fill an element anew only if `what` has changed, so that focus, taps and animations survive.
 * @param {Element} element
 * @param {unknown} what
 * @param {() => Child[]} build
 */
export function refill(element, what, build) {
  const key = JSON.stringify(what);
  if (shownIn.get(element) === key) return;
  shownIn.set(element, key);
  fill(element, ...build());
}

/**
 * Take no taps for a moment: the second half of a double tap would land on whatever the first brought up.
 * @param {Element} element
 */
export function ignoreTaps(element, milliseconds = 400) {
  element.animate({ pointerEvents: ["none", "none"] }, { duration: milliseconds, id: "ignore-taps" });
}

/**
 * One of our own drawings, hidden from screen readers: whatever holds it has the label.
 * @param {string} svg
 * @returns {Element}
 */
export function drawing(svg) {
  const holder = document.createElement("template");
  holder.innerHTML = svg;
  const element = /** @type {Element} */ (holder.content.firstElementChild);
  element.setAttribute("aria-hidden", "true");
  element.removeAttribute("aria-label");
  return element;
}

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
 * A sentence from the catalogue, filled in. The value `n` picks between "one" and "other".
 * @param {Record<string, any>} words
 * @returns {import("./types.js").Context["say"]}
 */
export function speaker(words) {
  return (key, values = {}) => {
    const entry = words[key];
    const sentence = typeof entry === "string" ? entry : entry[values.n === 1 ? "one" : "other"];
    return sentence.replace(/\{(\w+)\}/g, (/** @type {string} */ _, /** @type {string} */ name) => values[name]);
  };
}

/**
 * A button for a move or a command, with the key that presses it.
 * @param {import("./types.js").Context} context
 * @param {string} move
 * @param {string} label
 * @param {() => void} [action] By default, sending the move.
 */
export function moveButton(context, move, label, action = () => context.send({ move })) {
  const key = context.kit.words.keys[move === "ready" ? "go" : move];
  return /** @type {HTMLButtonElement} */ (
    h(
      "button.vt-button",
      { type: "button", "data-move": move, "aria-keyshortcuts": key, onclick: () => action() },
      h("span", {}, label),
      key && h("kbd", { "aria-hidden": "true" }, key),
    )
  );
}

/**
 * @param {string} label
 * @param {keyof typeof ICONS} picture
 * @param {Record<string, any>} attributes
 */
export function iconButton(label, picture, attributes) {
  const all = { type: "button", "aria-label": label, title: label, ...attributes };
  return /** @type {HTMLButtonElement} */ (h("button.vt-button.vt-tool", all, icon(picture)));
}
