// A question, its form, and what comes back: for an exercise or a guess, in a notebook or on a tablet.

import { aloudButton } from "../kit/aloud.js";
import { button } from "../kit/buttons.js";
import { h, refill, svgImage } from "../kit/elements.js";
import { answerForm } from "./form.js";

/** @typedef {(action: string, given?: import("./form.js").Given) => void} Send */

/**
 * @param {string} action
 * @param {string} label
 * @param {Send | null} send Without it the button submits its form.
 */
function actionButton(action, label, send, main = false) {
  // The second click of a double click would land on whatever took the button's place.
  const onPress = send && ((/** @type {MouseEvent} */ event) => event.detail < 2 && send(action));
  const hooks = { "data-do": action, "data-guess": action === "again" && action };
  return button(label, onPress, { class: `jupyter-button${main ? " mod-primary" : ""}`, ...hooks });
}

/**
 * Groups of vikings, smaller where they are many.
 * @param {{label: string, cards: string[]}[]} groups
 */
function cardGroups(groups) {
  const count = groups.flatMap(({ cards }) => cards).length;
  const figures = groups.map(({ label, cards }) =>
    h("figure", {}, ...cards.map((svg) => svgImage(svg)), label && h("figcaption", {}, label)),
  );
  return h(".vk-q-groups", { "data-cards": count <= 4 ? "few" : count <= 8 ? "some" : count <= 15 ? "many" : "lots" }, ...figures);
}

/**
 * @param {any} question What `posed` in activities/posing.py gives.
 * @param {Send} send
 */
export function questionView(question, send) {
  const id = `vk-q-${Math.random().toString(36).slice(2)}`;
  const prompt = h("p.vk-q-prompt", { id, tabindex: -1 }, question.prompt);
  const choices = question.form.choices.map((/** @type {any} */ { letter, text }) => `${letter}. ${text}`);
  const told = () => [...hints.children].map((hint) => hint.textContent ?? "");
  const asked = h(".vk-spoken", {}, prompt, aloudButton(question.aloud, () => [question.prompt, ...choices, ...told()]));
  const form = answerForm(question.form, id, (given) => send("submit", given));
  const pictured = question.form.choices.some((/** @type {any} */ choice) => choice.cards.length);
  const scene = h(pictured ? ".vk-q-lineup" : ".vk-q-stack", {}, cardGroups(question.pictures), form.element);
  const [verdict, notice] = [h(".vk-q-live", { role: "status" }), h(".vk-q-live", { role: "status" })];
  const [hints, working] = [h(".vk-q-live", { "aria-live": "polite" }), h(".vk-q-live", { "aria-live": "polite" })];
  const actions = h(".vk-row.vk-q-actions");
  const heading = h("p.vk-q-heading", {}, question.heading, question.level && h("span", {}, question.level));
  const element = h(".vk-q-stack.vk-question", {}, heading, asked, scene, verdict, hints, working, actions, notice);

  let submissions = 0;
  let closed = false;
  /** @type {string | null} */
  let typed = null;
  /**
   * @param {any} state
   * @param {string} [action] What this view last asked for, if that is what brought the state.
   */
  function show(state, action) {
    // What is being typed stays, unless the model's last answer changed for some other reason.
    if ((state.typed !== typed && (action !== "submit" || state.closed)) || (closed && !state.closed)) form.put(state.typed);
    ({ typed, closed } = state);
    form.show(state);
    element.dataset.outcome = state.outcome;
    element.toggleAttribute("data-brief", Boolean(state.brief && closed));
    // The same verdict, given twice, is seen and heard twice.
    refill(verdict, [state.outcome, state.remarks, action === "submit" ? ++submissions : submissions], () => [
      state.remarks.length > 0 && h("p.vk-verdict", { "data-outcome": state.outcome }, h("span", {}, state.remarks.join(" "))),
    ]);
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
      return [h(".vk-q-working", {}, h("b", {}, title), h("div", { ownMarkup: html }), ...items)];
    });
    refill(actions, state.actions, () =>
      state.actions.map((/** @type {any} */ each) => actionButton(each.do, each.label, send, each.main)),
    );
    refill(notice, state.notice ?? "", () => [state.notice && h("p.vk-note", {}, state.notice)]);
  }

  /** @param {boolean} byKeyboard A tablet's keyboard would cover the question before it is read. */
  function focus(byKeyboard) {
    const main = actions.querySelector(".mod-primary");
    const target = main instanceof HTMLElement ? main : byKeyboard && !closed ? form.first : prompt;
    target.focus({ preventScroll: target === prompt });
  }

  return { element, show, focus, isClosed: () => closed };
}
