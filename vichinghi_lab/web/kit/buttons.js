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

const SECOND_TAP_MS = 400;
const LOOKING_UP_MS = 1500;
const FINGER_PX = 40;

/** The latest tap or key, and the screens that it was not meant for. A tap has no `key`. */
let lastPress = { key: "", x: NaN, y: NaN, down: false, /** @type {Set<Element>} */ notFor: new Set() };
/** Each screen that is too new to be pressed, with the key that it ignores, or null for all. @type {Map<Animation, [Element, string | null]>} */
const newScreens = new Map();

/**
 * Call this whenever `element` shows something new, so that what was meant for the old screen does not act on it:
 * the rest of a double tap or of a drumming, and a key or a finger that is still down. Typing, Tab and arrows go on.
 * @param {Element} element
 * @param {{sudden?: boolean}} [how] A sudden screen is one that nobody asked for. It waits longer, and for every key.
 */
export function ignoreTaps(element, { sudden = false } = {}) {
  // An animation ends by itself, and shows whoever drives the page that a tap would be lost.
  const wait = element.animate(
    { pointerEvents: ["none", "none"] },
    { duration: sudden ? LOOKING_UP_MS : SECOND_TAP_MS, id: "ignore-taps" },
  );
  newScreens.set(wait, [element, sudden ? null : lastPress.key]);
  wait.onfinish = wait.oncancel = () => newScreens.delete(wait);
  if (lastPress.down) lastPress.notFor.add(element);
}

/**
 * A focus that was lost in a screen rests on the nearest holder, whose keys are that screen's too.
 * @param {Element} screen
 * @param {Event} event
 */
function isAimedAt(screen, { target }) {
  return screen.contains(/** @type {Node} */ (target)) || screen.closest("[tabindex]") === target;
}

/** @param {KeyboardEvent} event */
function isCommand({ key, target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return false;
  const typing = "textarea, [contenteditable], input:not([type=checkbox], [type=radio], [type=button], [type=submit])";
  return key === "Enter" || (key?.length === 1 && !(target instanceof Element && target.matches(typing)));
}

/**
 * @param {Event} event
 * @param {{key?: string, x?: number, y?: number}} press
 */
function notePress(event, { key = "", x = NaN, y = NaN }) {
  const drumming = key ? key === lastPress.key : Math.hypot(x - lastPress.x, y - lastPress.y) < FINGER_PX;
  lastPress = { key, x, y, down: true, notFor: new Set() };
  for (const [wait, [screen, ignored]] of newScreens) {
    if (wait.playState !== "running" || (key && !(isAimedAt(screen, event) && (ignored ?? key) === key))) continue;
    lastPress.notFor.add(screen);
    const end = Number(wait.effect?.getTiming().duration);
    if (drumming) wait.currentTime = Math.min(Number(wait.currentTime), end - SECOND_TAP_MS);
  }
}

/** @param {Event} event */
function dropIfStale(event) {
  if (!event.isTrusted || ![...lastPress.notFor].some((screen) => isAimedAt(screen, event))) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {KeyboardEvent} event */
function noteKey(event) {
  if (!isCommand(event)) {
    // Whoever types in a screen that they asked for has seen it, and their next Enter is meant for it.
    const seen = [...newScreens].filter(([, [screen, key]]) => key !== null && event.key?.length === 1 && isAimedAt(screen, event));
    return seen.forEach(([wait]) => wait.finish());
  }
  if (!event.repeat) notePress(event, { key: event.key });
  dropIfStale(event);
}

/** The click comes just after the release. A later one, with no press of its own, is a screen reader's. @param {Event} event */
function noteRelease(event) {
  if (event instanceof KeyboardEvent && event.key?.toLowerCase() !== lastPress.key.toLowerCase()) return;
  const { notFor } = Object.assign(lastPress, { down: false });
  setTimeout(() => notFor.clear(), SECOND_TAP_MS);
}

addEventListener("pointerdown", (event) => notePress(event, { x: event.clientX, y: event.clientY }), true);
addEventListener("keydown", noteKey, true);
addEventListener("click", dropIfStale, true);
for (const release of ["pointerup", "pointercancel", "keyup"]) addEventListener(release, noteRelease, true);
