// A question on the pupil's tablet: the way to answer it, and then what came of the answer.

import { h } from "../kit/elements.js";
import { LETTERS, promptParts, solutionPart } from "./question.js";

/**
 * @typedef {object} Answering
 * @property {number} number
 * @property {boolean} open
 * @property {number[] | null} values The only possible answers, where they are few.
 * @property {boolean} slider
 * @property {string[]} hints
 * @property {string | null} given
 * @property {{right: boolean, text: string} | null} verdict
 *
 * @typedef {import("./question.js").Wording & Answering} Asked
 * @typedef {import("../table/types.js").Context["say"]} Say
 */

/**
 * @param {Asked} question
 * @param {Say} say
 * @param {(typed: string) => void} answer
 */
export function questionSheet(question, say, answer) {
  const { given, verdict, solution } = question;
  const asks = question.open && !given;
  const choice = given && question.kind === "choice" ? `) ${question.choices[LETTERS.indexOf(given)]}` : "";
  return [
    h("p.vr-kicker", {}, say("question")),
    ...promptParts(question),
    asks && answerForm(question, say, answer),
    asks && h(".vr-hints", {}, ...question.hints.map((hint, n) => h("details", {}, h("summary", {}, say("hint", { n: n + 1 })), hint))),
    given && h("p.vr-given", { role: "status" }, say("given", { answer: given + choice })),
    !asks && !solution && h("p.vk-note", {}, say(given ? "wait" : "no_answer")),
    verdict && h(verdict.right ? "p.vk-good" : "p.vk-bad", { "data-verdict": String(verdict.right) }, verdict.text),
    solutionPart(question, say("solution")),
  ];
}

/**
 * @param {Asked} question
 * @param {Say} say
 * @param {(typed: string) => void} answer
 */
function answerForm(question, say, answer) {
  const field = /** @type {HTMLInputElement} */ (
    h("input.vr-field", {
      type: "text",
      // A tablet's own keyboard would cover the question, and hides "/" and "%" on another page.
      inputmode: "none",
      autocomplete: "off",
      maxlength: 100,
      "aria-label": say("your_answer"),
      "data-field": "answer",
      oninput: () => put(field.value),
    })
  );
  const send = /** @type {HTMLButtonElement} */ (h("button.vr-main", { "data-do": "send", disabled: true }, say("send")));
  const problem = h("p.vk-bad", { role: "alert", "data-unread": true, hidden: true });
  /** @param {string} typed */
  const put = (typed) => {
    if (field.value !== typed) field.value = typed;
    send.disabled = !typed.trim();
    problem.hidden = true;
    for (const option of options) option.setAttribute("aria-pressed", String(option.dataset.option === typed));
  };
  /** @type {(value: string, ...label: import("../kit/elements.js").Child[]) => HTMLElement} */
  const option = (value, ...label) =>
    h("button", { type: "button", "data-option": value, "aria-pressed": "false", onclick: () => put(value) }, ...label);
  const options = question.values
    ? question.values.map((value) => option(String(value), String(value)))
    : question.choices.map((choice, n) => option(LETTERS[n], h("b", {}, LETTERS[n]), choice));
  /** @type {(key: string) => HTMLElement} */
  const key = (key) => h("button", { type: "button", onclick: () => put(field.value + key) }, key);
  const erase = h("button", { type: "button", "aria-label": say("erase"), onclick: () => put(field.value.slice(0, -1)) }, "⌫");
  const slide = (/** @type {Event} */ event) => put(`${/** @type {HTMLInputElement} */ (event.target).value}%`);
  const ways = options.length
    ? [h(question.values ? ".vr-numbers" : ".vr-choices", { role: "group", "aria-label": say("your_answer") }, ...options)]
    : [
        field,
        question.kind === "chance" && h("small.vk-muted", {}, say("forms_chance")),
        question.slider && h("input.vr-slider", { type: "range", "aria-label": say("your_answer"), oninput: slide, onpointerup: slide }),
        h(".vr-keypad", {}, ...[..."1234567890", say("point"), "/", "%"].map(key), erase),
      ];
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    answer(field.value);
  };
  return h("form.vr-answer", { onsubmit: submit }, ...ways, problem, send);
}
