// The one form in which anything is answered or guessed: choices, a number, a probability or a curve.

import { button, press } from "../kit/buttons.js";
import { h, svgImage } from "../kit/elements.js";
import { paperEntry } from "./paper.js";

/**
 * @typedef {Record<string, any>} Form The `form` of `posed` in activities/posing.py.
 * @typedef {{text: string} | {place: number} | {heights: (number | null)[]}} Given
 *
 * @typedef {object} Entry
 * @property {import("../kit/elements.js").Child[]} above
 * @property {import("../kit/elements.js").Child[]} beside What goes beside the button.
 * @property {import("../kit/elements.js").Child[]} [below]
 * @property {HTMLElement} first What takes the focus.
 * @property {() => Given | null} read
 * @property {(typed: string) => void} put
 * @property {(state: any) => void} [show]
 */

/**
 * @param {Form} form
 * @param {string} promptId
 * @returns {Entry}
 */
function choiceEntry({ choices }, promptId) {
  /** @type {HTMLInputElement[]} */
  const radios = choices.map((/** @type {any} */ { letter }) => h("input", { type: "radio", name: "choice", value: `${letter})` }));
  const labels = radios.map((radio, place) => {
    const { letter, text, cards } = choices[place];
    const picture = cards.length > 0 && h("span.vk-q-choice-picture", {}, ...cards.map((/** @type {string} */ svg) => svgImage(svg)));
    const mark = h("span.vk-q-choice-letter", { "aria-hidden": "true" }, letter);
    return h("label.vk-q-choice", { "data-place": place }, radio, picture, mark, h("span", {}, text));
  });
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const step = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.key];
    if (!step) return;
    // JupyterLab cancels what the arrows do by default.
    event.preventDefault();
    const next = radios[(radios.findIndex((radio) => radio === event.target) + step + radios.length) % radios.length];
    next.checked = true;
    next.focus();
  };
  return {
    above: [h(".vk-q-choices", { role: "radiogroup", "aria-labelledby": promptId, onkeydown }, ...labels)],
    beside: [],
    first: radios[0],
    read() {
      const place = radios.findIndex((radio) => radio.checked);
      return place < 0 ? null : { place };
    },
    put: (typed) => radios.forEach((radio) => (radio.checked = radio.value === typed)),
    show: (state) =>
      radios.forEach((radio, place) => {
        radio.disabled = state.closed;
        labels[place].classList.toggle("vk-q-choice-tried", Boolean(state.tried?.includes(radio.value)));
        labels[place].classList.toggle("vk-q-choice-right", place === state.right);
      }),
  };
}

/**
 * A field, with whatever helps to fill it: a button for each value, a slider, and keys for a finger.
 * @param {Form} form
 * @param {string} promptId
 * @returns {Entry}
 */
function numberEntry(form, promptId) {
  const field = h("input", {
    type: "text",
    // A tablet's own keyboard would cover the question, and hides "/" and "%" on another page.
    inputmode: matchMedia("(pointer: coarse)").matches && "none",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "done",
    placeholder: form.example,
    "aria-describedby": promptId,
    "data-guess": "field",
    oninput: () => {
      slider?.classList.add("vk-untouched");
      for (const each of values) press(each, each.dataset.option === field.value);
    },
  });
  /** @param {string} typed */
  const put = (typed) => {
    field.value = typed;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };
  /** @type {HTMLElement[]} */
  const values = (form.values ?? []).map((/** @type {number} */ value) =>
    button(String(value), () => put(String(value)), { "data-option": value, "aria-pressed": "false" }),
  );

  const slid = () => {
    put(slider.value + form.slider.unit);
    slider.classList.remove("vk-untouched");
  };
  const ends = form.slider && { min: form.slider.least, max: form.slider.most, "aria-label": form.slide };
  // A tap on the knob where it stands is a guess too, though it changes nothing.
  const slider = ends && h("input.vk-untouched", { type: "range", ...ends, oninput: slid, onpointerup: slid });
  if (slider) slider.value = String((form.slider.least + form.slider.most) / 2);
  const scale = slider && h(".vk-scale", {}, ...form.slider.marks.map((/** @type {string} */ mark) => h("span", {}, mark)));

  const useKeyboard = () => {
    field.inputMode = "text";
    field.blur();
    field.focus();
  };
  const keys = [
    ...[..."1234567890", ...(form.whole ? [] : [form.point, "/", "%"])].map((key) => button(key, () => put(field.value + key))),
    button("⌫", () => put(field.value.slice(0, -1)), { "aria-label": form.erase }),
    button("abc", useKeyboard, { "aria-label": form.keyboard }),
  ];
  return {
    above: [
      values.length > 0 && h(".vk-values", { role: "group", "aria-labelledby": promptId }, ...values),
      slider && h(".vk-slide", {}, slider, scale),
    ],
    beside: [h("label.vk-q-field", {}, form.field, field)],
    below: [!values.length && h(".vk-keypad", {}, ...keys)],
    first: field,
    read: () => ({ text: field.value }),
    put,
    show(state) {
      field.readOnly = state.closed;
      field.setAttribute("aria-invalid", String(Boolean(state.refusal) || ["mistake", "wrong", "unreadable"].includes(state.outcome)));
    },
  };
}

/**
 * @param {Form} form
 * @param {string} promptId
 * @param {(given: Given) => void} send
 */
export function answerForm(form, promptId, send) {
  const entry = (form.kind === "choice" ? choiceEntry : form.kind === "curve" ? paperEntry : numberEntry)(form, promptId);
  const submit = button(form.submit, null, { class: "jupyter-button mod-primary", "data-do": "submit", "data-guess": "lock" });
  const problem = h("p.vk-bad", { role: "alert", "data-unread": true, hidden: true });
  /** @param {string} sentence */
  const refuse = (sentence) => Object.assign(problem, { textContent: sentence, hidden: !sentence });
  const listeners = {
    // What was typed travels with the message, so a tap right after typing cannot overtake it.
    onsubmit(/** @type {Event} */ event) {
      event.preventDefault();
      const given = entry.read();
      if (given) send(given);
      else refuse(form.pick);
    },
    // A notebook cancels Enter on its way up, and with it the form's own way of submitting.
    onkeydown(/** @type {KeyboardEvent} */ event) {
      if (event.key !== "Enter" || event.isComposing || event.target instanceof HTMLButtonElement) return;
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat) submit.click();
    },
    oninput: () => refuse(""),
  };
  const row = h(".vk-row.vk-entry", {}, ...entry.beside, submit);
  const element = h("form.vk-answer", { "data-kind": form.kind, ...listeners }, ...entry.above, row, problem, ...(entry.below ?? []));
  return {
    element,
    first: entry.first,
    put: entry.put,
    /** @param {any} state */
    show(state) {
      submit.disabled = state.closed;
      element.toggleAttribute("data-closed", state.closed);
      entry.show?.(state);
      refuse(state.refusal ?? "");
    },
  };
}
