// Cards as elements.

import { button } from "../kit/buttons.js";
import { drawing, h } from "../kit/elements.js";

/** @typedef {import("./types.js").Kit} Kit */

/** @type {WeakMap<Kit, Map<string, Element>>} */
const parsedArt = new WeakMap();

/**
 * A copy of a drawing that is parsed only once.
 * @param {Kit} kit
 * @param {string} svg
 */
export function picture(kit, svg) {
  const parsed = parsedArt.get(kit) ?? new Map();
  parsedArt.set(kit, parsed);
  if (!parsed.has(svg)) parsed.set(svg, drawing(svg));
  return /** @type {Element} */ (parsed.get(svg).cloneNode(true));
}

/** @type {WeakMap<Kit, Map<string, HTMLElement>>} */
const loadedImages = new WeakMap();
const MOST_PRELOADED = 250;

/**
 * A card's drawing as an image. Inline, a pack is hundreds of elements for the page's style sheets to match.
 * @param {Kit} kit
 * @param {string} svg
 */
function cardImage(kit, svg) {
  const images = loadedImages.get(kit) ?? new Map();
  loadedImages.set(kit, images);
  if (!images.has(svg)) images.set(svg, h("img", { alt: "", src: `data:image/svg+xml,${encodeURIComponent(svg)}` }));
  return /** @type {Element} */ (images.get(svg).cloneNode());
}

/** Load the deck before GO!, so that a pack shows in one frame. @param {Kit} kit */
export function preloadCards(kit) {
  for (const { svg } of kit.cards.slice(0, MOST_PRELOADED)) cardImage(kit, svg);
}

/**
 * A card to look at.
 * @param {Kit} kit
 * @param {number} id
 * @param {string[]} [traits] The traits to point out.
 */
export function shownCard(kit, id, traits = []) {
  const { svg, label } = kit.cards[id];
  const card = h("span.vt-card", { role: "img", "aria-label": label, "data-viking": id }, cardImage(kit, svg));
  pointOut(kit, card, traits);
  return card;
}

/**
 * A card to choose.
 * @param {Kit} kit
 * @param {number} id
 */
export function packCard(kit, id) {
  const { svg, label } = kit.cards[id];
  const attributes = { type: "button", class: "vt-card", "data-card": id, "data-viking": id, "aria-label": label };
  return button(cardImage(kit, svg), null, { ...attributes, "aria-pressed": "false" });
}

/**
 * @param {Kit} kit
 * @param {number} cards
 */
export function faceDownPack(kit, cards) {
  const backs = Array.from({ length: Math.min(cards, 3) }, () => cardImage(kit, kit.back));
  return h("span.vt-stack", { "aria-hidden": "true" }, ...backs, h("b", {}, String(cards)));
}

/**
 * Ring these traits on a card, and no others. More than two rings would hide the face, so then one stands for all.
 * @param {Kit} kit
 * @param {Element} card
 * @param {string[]} traits
 */
export function pointOut(kit, card, traits) {
  card.querySelectorAll(".vt-spot").forEach((ring) => ring.remove());
  for (const trait of traits.length > 2 ? traits.slice(0, 1) : traits) {
    const [x, y, width, height] = kit.traits[trait].spot;
    const ring = h("i.vt-spot", { "data-trait": trait });
    // A card is 100 units wide and 125 high.
    Object.assign(ring.style, { left: `${x}%`, top: `${y * 0.8}%`, width: `${width}%`, height: `${height * 0.8}%` });
    card.append(ring);
  }
}

/**
 * @param {Kit} kit
 * @param {string[]} traits
 */
export function traitNames(kit, traits) {
  return traits.map((trait) => kit.traits[trait].name).join(", ");
}

/**
 * Twins beside a look-alike: the whole idea of the game in one picture.
 * @param {import("./types.js").Context} context
 */
export function twinsExample({ kit, say }) {
  const { twins, stranger, traits, lookAt } = kit.example;
  /** @type {(good: boolean, ids: number[], title: string, why: string) => HTMLElement} */
  const figure = (good, ids, title, why) => {
    const [a, b] = ids.map((id) => shownCard(kit, id, good ? [] : traits));
    return h(
      "figure.vt-example",
      { "data-good": String(good) },
      h(".vt-cards", {}, a, h("b", { "aria-hidden": "true" }, good ? "=" : "≠"), b),
      h("figcaption", {}, h("strong", {}, title), why),
    );
  };
  return h(
    ".vt-examples",
    {},
    figure(true, twins, say("twins"), say("twins_why")),
    figure(false, [twins[0], stranger], say("not_twins"), say("not_twins_why", { traits: lookAt })),
  );
}
