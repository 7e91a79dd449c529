// One question and the place to answer it. Text is set as text; only the kernel's own pictures are markup.

import { button } from "./kit/buttons.js";
import { h, refill } from "./kit/elements.js";

/** @typedef {(action: string, text?: string) => void} Send */

/**
 * @param {string} action
 * @param {string} label
 * @param {Send | null} send Without it the button submits its form.
 */
export function actionButton(action, label, send, main = false) {
  // The second click of a double click would land on whatever took the button's place.
  const onPress = send && ((/** @type {MouseEvent} */ event) => event.detail < 2 && send(action));
  return button(label, onPress, { class: `jupyter-button${main ? " mod-primary" : ""}`, "data-do": action });
}

/**
 * @param {any} question
 * @param {HTMLInputElement} field
 */
function chanceSlider(question, field) {
  const slider = h("input", { type: "range", min: "0", max: "100", "aria-label": question.slider });
  const box = h(".vk-q-slide.vk-q-untouched", {}, slider);
  box.append(h("div", {}, ...question.scale.map((/** @type {string} */ mark) => h("span", {}, mark))));
  // A tap on the knob where it stands is a guess too, though it changes nothing.
  for (const event of ["input", "pointerup"]) {
    slider.addEventListener(event, () => {
      box.classList.remove("vk-q-untouched");
      field.value = `${slider.value}%`;
    });
  }
  field.addEventListener("input", () => box.classList.add("vk-q-untouched"));
  return box;
}

/** @param {any} choice */
function choiceLabel(choice) {
  return h(
    "label",
    { class: "vk-q-choice" },
    h("input", { type: "radio", name: "choice", value: choice.value }),
    h("span.vk-q-choice-picture", { ownMarkup: choice.html }),
    h("span.vk-q-choice-letter", { "aria-hidden": "true" }, choice.letter),
    h("span", {}, choice.text),
  );
}

/** @param {any} group */
function groupFigure(group) {
  const figure = h("figure", { ownMarkup: group.html });
  if (group.label) figure.append(h("figcaption", {}, group.label));
  return figure;
}

/**
 * @param {any} question
 * @param {Send} send
 */
export function questionView(question, send) {
  const id = `vk-q-${Math.random().toString(36).slice(2)}`;
  const prompt = h("p.vk-q-prompt", { id, tabindex: -1 }, question.prompt);
  const field = h("input", { type: "text", autocomplete: "off", spellcheck: "false" });
  Object.assign(field, { placeholder: question.example, autocapitalize: "off", enterKeyHint: "done" });
  field.setAttribute("aria-describedby", id);
  const choices = h(".vk-q-choices", { role: "radiogroup" });
  choices.append(...question.choices.map(choiceLabel));
  choices.setAttribute("aria-labelledby", id);
  const radios = [...choices.querySelectorAll("input")];
  choices.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.key];
    if (!step) return;
    // JupyterLab cancels what the arrows do by default.
    event.preventDefault();
    const place = radios.findIndex((radio) => radio === event.target);
    const next = radios[(place + step + radios.length) % radios.length];
    next.checked = true;
    next.focus();
  });
  const submit = actionButton("submit", question.submit, null, true);
  const groups = h(".vk-q-groups", {}, ...question.groups.map(groupFigure));
  const pictured = question.choices.some((/** @type {any} */ choice) => choice.html);
  const scene = h("div", { class: pictured ? "vk-q-lineup" : "vk-q-stack" }, groups, choices);
  const entry = h(".vk-row", {}, submit);
  if (!radios.length) entry.prepend(h("label.vk-q-field", {}, question.field, field));
  const slider = question.scale.length ? [chanceSlider(question, field)] : [];
  const form = h("form.vk-q-stack", {}, scene, ...slider, entry);

  const verdict = h("div", { role: "status", class: "vk-q-live" });
  const hints = h("div", { "aria-live": "polite", class: "vk-q-live" });
  const working = h("div", { "aria-live": "polite", class: "vk-q-live" });
  const actions = h(".vk-row.vk-q-actions");
  const notice = h("div", { role: "status", class: "vk-q-live" });
  const heading = h("p.vk-q-heading", {}, question.heading);
  if (question.level) heading.append(" ", h("span", {}, question.level));
  const element = h(".vk-q-stack", {}, heading, prompt, form, verdict, hints, working);
  element.append(actions, notice);

  /** @type {(outcome: string, remarks: string[], serial: number) => void} */
  const remark = (outcome, remarks, serial) =>
    refill(verdict, [outcome, remarks, serial], () => {
      const box = h("p.vk-verdict", {}, h("span", {}, remarks.join(question.joint)));
      box.dataset.outcome = outcome;
      return remarks.length ? [box] : [];
    });

  let submissions = 0;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // The text travels with the message, so a tap right after typing cannot overtake it.
    const picked = radios.find((radio) => radio.checked);
    if (radios.length && !picked) remark("unreadable", [question.pick], ++submissions);
    else send("submit", picked ? picked.value : field.value);
  });

  /** @type {string | null} */
  let typed = null;
  /**
   * @param {any} state
   * @param {string} action What this view last asked for, if that is what brought the state.
   */
  function show(state, action) {
    // What is being typed stays, unless the kernel's last answer changed for some other reason.
    if (state.typed !== typed && (action !== "submit" || state.closed)) {
      field.value = state.typed;
      for (const radio of radios) radio.checked = radio.value === state.typed;
    }
    typed = state.typed;
    field.readOnly = state.closed;
    field.ariaInvalid = String(["mistake", "wrong", "unreadable"].includes(state.outcome));
    submit.hidden = state.closed;
    for (const part of [entry, ...slider]) part.hidden = state.closed && (state.hidden || radios.length > 0);
    element.dataset.outcome = state.outcome;
    for (const radio of radios) {
      radio.disabled = state.closed;
      radio.parentElement?.classList.toggle("vk-q-choice-tried", Boolean(state.tried?.includes(radio.value)));
      radio.parentElement?.classList.toggle("vk-q-choice-right", radio.value === state.right);
    }
    remark(state.outcome, state.remarks, action === "submit" ? ++submissions : submissions);
    /** @type {[string, string][]} */
    const given = state.hints ?? [];
    while (hints.children.length > given.length) hints.lastChild?.remove();
    for (const [name, hint] of given.slice(hints.children.length)) {
      hints.append(h("p.vk-q-hint", {}, h("b", {}, name), " ", hint));
    }
    refill(working, state.working ?? null, () => {
      const { title, steps, html } = state.working ?? {};
      if (!steps?.length && !html) return [];
      const items = steps.map((/** @type {string} */ step) => h("p", {}, step));
      const typeset = h("div", { ownMarkup: html });
      return [h(".vk-q-working", {}, h("b", {}, title), typeset, ...items)];
    });
    refill(actions, state.actions, () =>
      state.actions.map((/** @type {any} */ each) => actionButton(each.do, each.label, send, each.main)),
    );
    refill(notice, state.notice, () => (state.notice ? [h("p.vk-note", {}, state.notice)] : []));
  }

  /** @param {boolean} byKeyboard A tablet's keyboard would cover the question before it is read. */
  function focus(byKeyboard) {
    const main = actions.querySelector(".mod-primary");
    const input = field.readOnly ? null : (radios[0] ?? field);
    const target = main instanceof HTMLElement ? main : byKeyboard && input ? input : prompt;
    target.focus({ preventScroll: target === prompt });
  }

  return { element, show, focus, isClosed: () => field.readOnly };
}
