// Which class, deck and hand size the class view shows.

import { button } from "./kit/buttons.js";
import { h, refill } from "./kit/elements.js";

/**
 * @param {import("./class_view_parts.js").Desk} desk
 * @returns {import("./class_view_parts.js").Part}
 */
export function settingsPart({ words, act }) {
  /** @type {import("./class_view_parts.js").State} */
  let state = {};
  /** @type {(name: string, control: HTMLElement) => HTMLElement} */
  const labelled = (name, control) => h("label", {}, h("span", {}, name), control);
  /** @type {(select: HTMLElement, list: string[][]) => void} */
  const offer = (select, list) => refill(select, list, () => list.map(([value, name]) => h("option", { value }, name)));

  const deck = h("select", { "data-field": "deck" });
  const sizes = h("input", { type: "text", placeholder: "12x3", size: "10", "data-field": "sizes" });
  const sizesLabel = labelled(words.deck_sizes, sizes);
  const hand = h("input", { type: "number", min: "1", "data-field": "hand" });
  const group = h("select", { "data-field": "class" });
  const name = h("input", { type: "text", size: "14", required: "", "data-field": "name" });
  name.placeholder = name.ariaLabel = words.new_name;
  const start = button(words.new_class, null, { "data-do": "new_class" });
  const groups = h("form.vk-row", {}, labelled(words.class, group), name, start);
  const saved = h("span.vk-muted");
  const save = button(words.download, () => act({ do: "download" }), { "data-do": "download" });
  const el = h(
    "div",
    { class: "vk-class-settings", hidden: "" },
    h(".vk-row", {}, labelled(words.deck, deck), sizesLabel, labelled(words.hand, hand)),
    groups,
    h(".vk-row", {}, save, saved),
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

  return {
    el,
    draw(next) {
      // A field is left alone while hands arrive, because the teacher may be typing in it.
      const choosing = deck.options.length > 0 && !deck.value && next.deck === state.deck;
      offer(deck, [...next.decks, ["", words.other_deck]]);
      deck.value = choosing ? "" : next.deck;
      if (next.hand !== state.hand) hand.value = next.hand;
      hand.max = next.cards;
      offer(group, next.classes.map((/** @type {string} */ each) => [each, each]));
      group.value = next.class;
      groups.hidden = next.classes.length === 0;
      save.disabled = next.recent.length === 0;
      saved.textContent = next.saved;
      state = next;
    },
  };
}
