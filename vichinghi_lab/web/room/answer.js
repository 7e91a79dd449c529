// A question on the pupil's tablet: the way to answer it, and then what came of the answer.

import { ignoreTaps } from "../kit/buttons.js";
import { h } from "../kit/elements.js";
import { questionView } from "../question/view.js";
import { solutionPart } from "./question.js";

/**
 * @param {any} asked What `Poll.for_pupil` gives.
 * @param {import("../kit/words.js").Say} say
 * @param {(given: import("../question/form.js").Given) => void} answer
 */
export function questionSheet(asked, say, answer) {
  const view = questionView(asked.posed, (_, given) => given && answer(given));
  view.show(asked.state);
  // It arrives in the middle of a race, under a finger that was on its way to a card.
  if (!asked.state.closed) ignoreTaps(view.element, { sudden: true });
  /** @type {HTMLElement[]} */
  const hints = asked.hints.map((/** @type {string} */ hint, /** @type {number} */ n) =>
    h("details", {}, h("summary", {}, say("hint", { n: n + 1 })), hint),
  );
  return [h(".vk-q", {}, view.element), !asked.state.closed && h(".vr-hints", {}, ...hints), solutionPart(asked, say("solution"))];
}

/**
 * Its field, if there is one to type in, and otherwise its words, from which Tab goes on.
 * @param {HTMLElement} sheet
 */
export function focusQuestion(sheet) {
  /** @type {HTMLElement | null} */ (sheet.querySelector("[data-guess=field]"))?.focus();
  if (!sheet.contains(document.activeElement)) /** @type {HTMLElement | null} */ (sheet.querySelector(".vk-q-prompt"))?.focus({ preventScroll: true });
}
