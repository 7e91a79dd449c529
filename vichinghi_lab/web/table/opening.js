// The opening screen: what twins are, the table's choices, and one big button.

import { button } from "../kit/buttons.js";
import { fill, h } from "../kit/elements.js";
import { picture, twinsExample } from "./cards.js";
import { moveButton } from "./controls.js";

/** @typedef {import("./types.js").OpeningState} OpeningState */
/** @typedef {import("./types.js").Choices} Choices */

export class OpeningScreen {
  /**
   * @param {import("./types.js").Context} context
   * @param {OpeningState} state
   * @param {Choices} choices What is chosen so far. It outlives a change of language.
   */
  constructor(context, state, choices) {
    const { kit, say, send } = context;
    this.context = context;
    this.state = state;
    this.choices = choices;
    this.form = h(".vt-form");
    this.more = h(".vt-form");
    this.first = h(".vt-field");
    this.summary = h("p.vk-muted");
    this.problem = h("p.vk-bad", { role: "alert", hidden: true });
    this.join = moveButton(context, "join", say(state.unfinished ? "new_game" : "play"), () => send({ move: "join", choices }));
    const { unfinished } = state;
    this.back = unfinished && moveButton(context, "resume", say("back_to_game"));
    const aboard = unfinished?.aboard ? say("unfinished_aboard", { n: unfinished.aboard }) : "";
    const waiting = unfinished && h("p.vt-unfinished", {}, `${say("unfinished", { turn: unfinished.turn })} ${aboard}`);
    const languages = this.options("language", kit.languages, kit.lang, (lang) => send({ move: "language", lang }));
    const title = h("", {}, h("h2", {}, say("title")), h("p", {}, say("tagline")));
    this.el = h(
      ".vt-opening",
      { oninput: () => this.drawButtons() },
      h("header", {}, picture(kit, kit.ship), title, languages),
      h(".vt-welcome", {}, twinsExample(context), waiting, h(".vt-buttons", {}, this.back, this.join), this.summary),
      h(".vt-choices", {}, this.form, h("details", {}, h("summary", {}, say("more")), this.more)),
      this.problem,
    );
    this.draw();
  }

  /** @param {import("./types.js").Notice} notice */
  tell({ text }) {
    this.problem.textContent = text;
    this.problem.hidden = false;
    this.problem.scrollIntoView({ block: "nearest" });
  }

  get seats() {
    return Math.max(2, this.state.decks[this.choices.deck].seats);
  }

  /** Make a change, keep the table possible, and leave the focus where it was. @param {Partial<Choices>} change */
  choose(change) {
    const { choices } = this;
    const focused = document.activeElement?.getAttribute("data-choice");
    Object.assign(choices, change);
    choices.people = choices.people.slice(0, this.seats);
    choices.bots = Math.min(choices.bots, this.seats - choices.people.length);
    if (choices.first >= choices.people.length + choices.bots) choices.first = 0;
    this.draw();
    /** @type {HTMLElement | null} */ (this.el.querySelector(`[data-choice="${focused}"]`))?.focus();
  }

  draw() {
    const { choices, state } = this;
    const { say } = this.context;
    const people = choices.people.length;
    const named = (/** @type {string[]} */ keys) => Object.fromEntries(keys.map((key) => [key, say(key)]));
    const setPeople = (/** @type {number} */ n) =>
      this.choose({
        people: Array.from({ length: n }, (_, i) => choices.people[i] ?? ""),
        bots: n > people ? Math.max(0, choices.bots - 1) : choices.bots,
      });
    fill(
      this.form,
      h(
        ".vt-pair",
        {},
        this.counter("people", people, 1, this.seats, setPeople),
        this.counter("bots", choices.bots, 0, this.seats - people, (bots) => this.choose({ bots })),
      ),
      choices.bots > 0 && this.field("level", named(["easy", "medium", "hard"]), choices.level, (level) => ({ level })),
      this.field("clock", named(["timed", "untimed"]), choices.timed ? "timed" : "untimed", (v) => ({ timed: v === "timed" })),
      this.field("deck", named(Object.keys(state.decks)), choices.deck, (deck) => ({ deck })),
      this.field("help", named(["assisted", "classic"]), choices.assisted ? "assisted" : "classic", (v) => ({ assisted: v === "assisted" })),
      this.first,
    );
    const names = choices.people.map((name, n) =>
      this.input(name, this.personName(n), this.personName(n), (typed) => {
        choices.people[n] = typed;
        this.drawFirst();
      }),
    );
    const seed = this.input(choices.seed, say("seed"), say("seed_hint"), (typed) => (choices.seed = typed));
    fill(
      this.more,
      h(".vt-field", {}, h("span", {}, say("names")), h(".vt-options", {}, ...names)),
      h(".vt-field", {}, h("span", {}, say("seed")), h(".vt-options", {}, seed)),
      this.fileButton(),
    );
    this.drawFirst();
    this.drawButtons();
    const seats = people + choices.bots > 1 ? people + choices.bots : Math.min(4, this.seats);
    const cards = Math.floor(state.decks[choices.deck].cards / seats);
    const kind = people > 1 ? "summary_shared" : choices.bots ? "summary_bots" : "summary_alone";
    this.summary.textContent = say(kind, { cards, n: people > 1 ? people : choices.bots });
  }

  /** Going back would drop what has just been chosen, so after a change the big button starts the new game. */
  drawButtons() {
    const unchanged = JSON.stringify(this.choices) === JSON.stringify(this.state.choices);
    const main = (unchanged && this.back) || this.join;
    for (const way of [this.back, this.join]) {
      if (way) for (const name of ["vt-main", "vt-go"]) way.classList.toggle(name, way === main);
    }
  }

  /** @param {number} n */
  personName(n) {
    const { say } = this.context;
    return this.choices.people.length > 1 ? say("player", { n: n + 1 }) : say("you");
  }

  drawFirst() {
    const { choices, state } = this;
    const people = choices.people.map((name, n) => name.trim() || this.personName(n));
    const same = people.length === state.choices.people.length && choices.bots === state.choices.bots;
    const bots = (same ? state.botNames : state.seatNames.slice(people.length)).slice(0, choices.bots);
    const names = Object.fromEntries([...people, ...bots].entries());
    const options = this.options("first", names, String(choices.first), (n) => this.choose({ first: Number(n) }));
    this.first.hidden = people.length + bots.length < 2;
    fill(this.first, h("span", {}, this.context.say("first")), options);
  }

  /**
   * @param {string} name
   * @param {Record<string, string>} labels
   * @param {string} value
   * @param {(value: string) => void} onChoice
   */
  options(name, labels, value, onChoice) {
    const buttons = Object.entries(labels).map(([key, label]) => {
      const attributes = { "data-choice": `${name}-${key}`, "aria-pressed": String(key === value) };
      return button(label, () => onChoice(key), { class: "vt-button", ...attributes });
    });
    return h(".vt-options", { role: "group", "aria-label": this.context.say(name) }, ...buttons);
  }

  /**
   * @param {string} name
   * @param {Record<string, string>} labels
   * @param {string} value
   * @param {(value: string) => Partial<Choices>} change
   */
  field(name, labels, value, change) {
    const options = this.options(name, labels, value, (key) => this.choose(change(key)));
    return h(".vt-field", {}, h("span", {}, this.context.say(name)), options);
  }

  /**
   * @param {string} name
   * @param {number} value
   * @param {number} least
   * @param {number} most
   * @param {(value: number) => void} set
   */
  counter(name, value, least, most, set) {
    const { say } = this.context;
    /** @type {(way: string, sign: string, to: number) => HTMLElement} */
    const step = (way, sign, to) => {
      const attributes = { "data-choice": `${way}-${name}`, "aria-label": say(`${way}_${name}`), disabled: to < least || to > most };
      return button(sign, () => set(to), { class: "vt-button", ...attributes });
    };
    const steps = [step("fewer", "−", value - 1), h("output", { "aria-label": say(name) }, String(value)), step("more", "+", value + 1)];
    return h(".vt-field", {}, h("span", {}, say(name)), h(".vt-options", {}, ...steps));
  }

  /**
   * @param {string} value
   * @param {string} label
   * @param {string} placeholder
   * @param {(typed: string) => void} onInput
   */
  input(value, label, placeholder, onInput) {
    const oninput = (/** @type {Event} */ event) => onInput(/** @type {HTMLInputElement} */ (event.target).value);
    const plain = { type: "text", autocomplete: "off", maxlength: this.state.longestName };
    return h("input", { ...plain, value, placeholder, "aria-label": label, oninput });
  }

  fileButton() {
    const { say, send } = this.context;
    const read = () => {
      const file = picker.files?.[0];
      if (!file) return;
      if (file.size > this.state.largestFile) return this.tell({ kind: "refusal", text: say("too_big") });
      const reader = new FileReader();
      reader.onload = () => send({ move: "open", content: String(reader.result).split(",")[1] ?? "" });
      reader.readAsDataURL(file);
      picker.value = "";
    };
    const picker = /** @type {HTMLInputElement} */ (h("input", { type: "file", hidden: true, onchange: read }));
    return h(".vt-buttons", {}, moveButton(this.context, "open", say("open"), () => picker.click()), picker);
  }
}
