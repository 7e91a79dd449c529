// One question and the place to answer it. Text is set as text; only the kernel's own pictures are markup.

import { make } from "./explorer_lock.js";
import { refill } from "./table/dom.js";

/** @typedef {(action: string, text?: string) => void} Send */

/**
 * @param {string} action
 * @param {string} label
 * @param {Send | null} send Without it the button submits its form.
 */
export function actionButton(action, label, send, main = false) {
  const className = `jupyter-button${main ? " mod-primary" : ""}`;
  const button = make("button", { className, type: send ? "button" : "submit" }, label);
  button.dataset.do = action;
  // The second click of a double click would land on whatever took the button's place.
  if (send) button.addEventListener("click", (event) => event.detail < 2 && send(action));
  return button;
}

/**
 * @param {any} question
 * @param {HTMLInputElement} field
 */
function chanceSlider(question, field) {
  const slider = make("input", { type: "range", min: "0", max: "100", ariaLabel: question.slider });
  const box = make("div", { className: "vk-q-slide vk-q-untouched" }, slider);
  box.append(make("div", {}, ...question.scale.map((/** @type {string} */ mark) => make("span", {}, mark))));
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
  return make(
    "label",
    { className: "vk-q-choice" },
    make("input", { type: "radio", name: "choice", value: choice.value }),
    make("span", { className: "vk-q-choice-picture", innerHTML: choice.html }),
    make("span", { className: "vk-q-choice-letter", ariaHidden: "true" }, choice.letter),
    make("span", {}, choice.text),
  );
}

/** @param {any} group */
function groupFigure(group) {
  const figure = make("figure", { innerHTML: group.html });
  if (group.label) figure.append(make("figcaption", {}, group.label));
  return figure;
}

/**
 * @param {any} question
 * @param {Send} send
 */
export function questionView(question, send) {
  const id = `vk-q-${Math.random().toString(36).slice(2)}`;
  const prompt = make("p", { className: "vk-q-prompt", id, tabIndex: -1 }, question.prompt);
  const field = make("input", { type: "text", autocomplete: "off", spellcheck: false });
  Object.assign(field, { placeholder: question.example, autocapitalize: "off", enterKeyHint: "done" });
  field.setAttribute("aria-describedby", id);
  const choices = make("div", { className: "vk-q-choices", role: "radiogroup" });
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
  const groups = make("div", { className: "vk-q-groups" }, ...question.groups.map(groupFigure));
  const pictured = question.choices.some((/** @type {any} */ choice) => choice.html);
  const scene = make("div", { className: pictured ? "vk-q-lineup" : "vk-q-stack" }, groups, choices);
  const entry = make("div", { className: "vk-row" }, submit);
  if (!radios.length) entry.prepend(make("label", { className: "vk-q-field" }, question.field, field));
  const slider = question.scale.length ? [chanceSlider(question, field)] : [];
  const form = make("form", { className: "vk-q-stack" }, scene, ...slider, entry);

  const verdict = make("div", { role: "status", className: "vk-q-live" });
  const hints = make("div", { ariaLive: "polite", className: "vk-q-live" });
  const working = make("div", { ariaLive: "polite", className: "vk-q-live" });
  const actions = make("div", { className: "vk-row vk-q-actions" });
  const notice = make("div", { role: "status", className: "vk-q-live" });
  const heading = make("p", { className: "vk-q-heading" }, question.heading);
  if (question.level) heading.append(" ", make("span", {}, question.level));
  const element = make("div", { className: "vk-q-stack" }, heading, prompt, form, verdict, hints, working);
  element.append(actions, notice);

  /** @type {(outcome: string, remarks: string[], serial: number) => void} */
  const remark = (outcome, remarks, serial) =>
    refill(verdict, [outcome, remarks, serial], () => {
      const box = make("p", { className: "vk-verdict" }, make("span", {}, remarks.join(question.joint)));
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
      hints.append(make("p", { className: "vk-q-hint" }, make("b", {}, name), " ", hint));
    }
    refill(working, state.working ?? null, () => {
      const { title, steps, html } = state.working ?? {};
      if (!steps?.length && !html) return [];
      const items = steps.map((/** @type {string} */ step) => make("p", {}, step));
      const typeset = make("div", { innerHTML: html });
      return [make("div", { className: "vk-q-working" }, make("b", {}, title), typeset, ...items)];
    });
    refill(actions, state.actions, () =>
      state.actions.map((/** @type {any} */ each) => actionButton(each.do, each.label, send, each.main)),
    );
    refill(notice, state.notice, () => (state.notice ? [make("p", { className: "vk-note" }, state.notice)] : []));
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
