// Which class, deck and hand size the class view shows.

import { button, filler, make } from "./class_view_parts.js";

/**
 * @param {import("./class_view_parts.js").Desk} desk
 * @returns {import("./class_view_parts.js").Part}
 */
export function settingsPart({ words, act }) {
  /** @type {import("./class_view_parts.js").State} */
  let state = {};
  /** @type {(name: string, control: HTMLElement) => HTMLElement} */
  const labelled = (name, control) => make("label", {}, make("span", {}, name), control);
  const options = (/** @type {string[][]} */ list) => list.map(([value, name]) => make("option", { value }, name));

  const deck = make("select", { "data-field": "deck" });
  const sizes = make("input", { type: "text", placeholder: "12x3", size: "10", "data-field": "sizes" });
  const sizesLabel = labelled(words.deck_sizes, sizes);
  const hand = make("input", { type: "number", min: "1", "data-field": "hand" });
  const group = make("select", { "data-field": "class" });
  const name = make("input", { type: "text", size: "14", required: "", "data-field": "name" });
  name.placeholder = name.ariaLabel = words.new_name;
  const start = make("button", { class: "jupyter-button", "data-do": "new_class" }, words.new_class);
  const groups = make("form", { class: "vk-row" }, labelled(words.class, group), name, start);
  const saved = make("span", { class: "vk-muted" });
  const download = button(words.download, () => act({ do: "download" }), { "data-do": "download" });
  const el = make(
    "div",
    { class: "vk-class-settings", hidden: "" },
    make("div", { class: "vk-row" }, labelled(words.deck, deck), sizesLabel, labelled(words.hand, hand)),
    groups,
    make("div", { class: "vk-row" }, download, saved),
  );
  sizesLabel.hidden = true;

  deck.addEventListener("change", () => {
    sizesLabel.hidden = Boolean(deck.value);
    if (deck.value) act({ do: "show", deck: deck.value });
    else sizes.focus();
  });
  sizes.addEventListener("change", () => act({ do: "show", deck: sizes.value }));
  hand.addEventListener("change", async () => {
    if (!hand.value || !(await act({ do: "show", hand: Number(hand.value) }))) hand.value = state.hand;
  });
  group.addEventListener("change", () => act({ do: "class", name: group.value }));
  groups.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await act({ do: "new_class", name: name.value })) name.value = "";
  });

  const fillDecks = filler(deck, options);
  const fillClasses = filler(group, options);
  return {
    el,
    draw(next) {
      // A field is left alone while hands arrive, because the teacher may be typing in it.
      const choosing = deck.options.length > 0 && !deck.value && next.deck === state.deck;
      fillDecks([...next.decks, ["", words.other_deck]]);
      deck.value = choosing ? "" : next.deck;
      if (next.hand !== state.hand) hand.value = next.hand;
      hand.max = next.cards;
      fillClasses(next.classes.map((/** @type {string} */ each) => [each, each]));
      group.value = next.class;
      groups.hidden = next.classes.length === 0;
      download.disabled = next.recent.length === 0;
      saved.textContent = next.saved;
      state = next;
    },
  };
}
