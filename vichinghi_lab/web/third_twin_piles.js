// The packs of the Third twin. Each keeps its elements from one change to the next, and so its focus.

import { h } from "./kit/elements.js";

/**
 * @typedef {object} Pile
 * @property {string} place
 * @property {string} name
 * @property {string} chance
 * @property {string} fraction
 * @property {string} left
 * @property {boolean} empty
 * @property {boolean} open
 * @property {string} card
 * @property {boolean} blurred
 * @property {boolean} found
 */

/**
 * @param {import("./host.js").Model} model
 * @param {string} place
 */
function makePile(model, place) {
  const form = model.get("form");
  const [name, chance, fraction, left] = [h("span"), h("b"), h("span"), h("small")];
  const back = h("span.vk-pile-back", { ownMarkup: form.back });
  const top = h("span.vk-pile-top");
  const one = h("button.vk-pile-cards", { type: "button" }, back, top);
  const all = h("button.jupyter-button", { type: "button" }, form.all);
  one.dataset.turn = "one";
  all.dataset.turn = "all";
  for (const button of [one, all]) {
    button.addEventListener("click", () => {
      if (button.ariaDisabled !== "true") model.send({ place, all: button === all });
    });
  }
  const element = h(".vk-pile", { role: "group" }, name, one, left);
  element.append(h("span.vk-pile-chance", {}, chance, " ", fraction), all);
  element.dataset.place = place;

  let shown = "";
  /** @param {Pile} pile */
  const update = (pile) => {
    element.ariaLabel = name.textContent = pile.name;
    chance.textContent = pile.chance;
    fraction.textContent = pile.fraction;
    left.textContent = pile.left;
    one.ariaLabel = `${form.one}: ${pile.name}`;
    // A button that is really disabled would drop the focus on the cell.
    one.ariaDisabled = all.ariaDisabled = String(!pile.open);
    element.classList.toggle("vk-found", pile.found);
    back.classList.toggle("vk-spent", pile.empty);
    top.classList.toggle("vk-blurred", pile.blurred);
    if (pile.card !== shown) top.innerHTML = shown = pile.card;
  };
  return { element, update };
}

/** @param {{model: import("./host.js").Model, el: HTMLElement}} view */
function render({ model, el }) {
  el.classList.add("vk-piles");
  /** @type {ReturnType<typeof makePile>[]} */
  let views = [];
  const show = () => {
    /** @type {Pile[]} */
    const piles = model.get("piles");
    if (piles.map((pile) => pile.place).join() !== views.map((view) => view.element.dataset.place).join()) {
      views = piles.map((pile) => makePile(model, pile.place));
      el.replaceChildren(...views.map((view) => view.element));
    }
    piles.forEach((pile, at) => views[at].update(pile));
  };
  model.on("change:piles", show);
  show();
}

export default { render };
