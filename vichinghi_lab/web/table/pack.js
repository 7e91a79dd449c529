// The player's own pack: the cards, which of them are chosen, and how large they can be.

import { h } from "../kit/elements.js";
import { packCard } from "./cards.js";

const GAP = 6;
// A pack that scrolls hides twins, so its cards first shrink to what a finger can still hit.
const SMALLEST = 48;
const LARGEST = 190;

export class Pack {
  /**
   * @param {import("./types.js").Context} context
   * @param {() => void} onChoice
   */
  constructor(context, onChoice) {
    this.kit = context.kit;
    this.onChoice = onChoice;
    /** The chosen cards. They are known only to the page, so choosing needs no round trip. @type {number[]} */
    this.chosen = [];
    this.columns = 1;
    this.size = { width: 0, height: 0 };
    this.deal = "";
    this.el = h(".vt-pack", {
      role: "group",
      "aria-label": context.say("your_pack"),
      onclick: (/** @type {Event} */ event) => this.tap(event),
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.walk(event),
    });
  }

  /**
   * Within one turn a card keeps its place: eyes that have searched half a pack need not start again.
   * @param {string} deal Changes whenever this is another pack.
   * @param {number[]} ids
   */
  show(deal, ids) {
    if (deal !== this.deal || !ids.length) {
      this.deal = deal;
      this.chosen = [];
      this.el.replaceChildren(...ids.map((id) => packCard(this.kit, id)));
    } else {
      for (const card of this.cards()) if (!ids.includes(Number(card.dataset.card))) card.replaceWith(h(".vt-gap"));
      const here = this.cards().map((card) => Number(card.dataset.card));
      for (const id of ids.filter((id) => !here.includes(id))) {
        const gap = this.el.querySelector(".vt-gap");
        if (gap) gap.replaceWith(packCard(this.kit, id));
        else this.el.append(packCard(this.kit, id));
      }
      this.chosen = this.chosen.filter((id) => ids.includes(id));
    }
    this.fit();
  }

  cards() {
    return /** @type {HTMLElement[]} */ ([...this.el.querySelectorAll("[data-card]")]);
  }

  /** @param {number[]} ids */
  choose(ids) {
    this.chosen = ids;
    for (const card of this.cards()) {
      const pressed = String(ids.includes(Number(card.dataset.card)));
      if (card.getAttribute("aria-pressed") !== pressed) card.setAttribute("aria-pressed", pressed);
    }
  }

  /** @param {Event} event */
  tap(event) {
    const card = /** @type {Element} */ (event.target).closest("[data-card]");
    if (!card) return;
    const id = Number(card.getAttribute("data-card"));
    const others = this.chosen.filter((other) => other !== id);
    this.choose(others.length < this.chosen.length ? others : [...others, id].slice(-3));
    this.onChoice();
  }

  /** @param {KeyboardEvent} event */
  walk(event) {
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -this.columns, ArrowDown: this.columns };
    const step = steps[/** @type {keyof typeof steps} */ (event.key)];
    if (!step) return;
    event.preventDefault();
    const places = /** @type {HTMLElement[]} */ ([...this.el.children]);
    let place = places.indexOf(/** @type {HTMLElement} */ (event.target)) + step;
    while (places[place] && !places[place].dataset.card) place += step;
    places[place]?.focus();
  }

  /**
   * Take the number of columns that gives the largest cards. A pack that is too big for that scrolls.
   * @param {{width: number, height: number}} [size]
   */
  fit(size = this.size) {
    this.size = size;
    const count = this.el.childElementCount;
    if (!count || !size.width) return;
    let best = { columns: Math.max(1, Math.floor((size.width + GAP) / (SMALLEST + GAP))), width: SMALLEST };
    for (let rows = 1; rows <= count; rows++) {
      const columns = Math.ceil(count / rows);
      const across = (size.width + GAP) / columns - GAP;
      const width = Math.floor(Math.min(across, ((size.height + GAP) / rows - GAP) * 0.8, LARGEST));
      if (width > best.width) best = { columns, width };
    }
    this.columns = best.columns;
    this.el.style.gridTemplateColumns = `repeat(${best.columns}, ${best.width}px)`;
  }
}
