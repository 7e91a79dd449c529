// A question as both the projector and the tablets show it.

import { aloudButton } from "../kit/aloud.js";
import { h, svgImage } from "../kit/elements.js";

/**
 * @typedef {object} Wording
 * @property {string} prompt
 * @property {"number" | "chance" | "choice"} kind
 * @property {string[]} choices
 * @property {{label: string, cards: string[]}[]} pictures
 * @property {{answer: string, working: string} | null} solution
 */

export const LETTERS = "ABCDEFGH";

/**
 * @param {Wording} question
 * @param {Parameters<typeof aloudButton>[0]} aloud
 */
export function promptParts({ prompt, pictures, choices }, aloud) {
  const lines = () => [prompt, ...choices.map((choice, n) => `${LETTERS[n]}. ${choice}`)];
  const groups = pictures.map(({ label, cards }) =>
    h("figure", {}, h("div", {}, ...cards.map((svg) => svgImage(svg))), label && h("figcaption", {}, label)),
  );
  const many = pictures.flatMap(({ cards }) => cards).length > 8;
  return [
    h(".vk-spoken", {}, h("h2.vr-prompt", { "data-long": prompt.length > 160 }, prompt), aloudButton(aloud, lines)),
    groups.length > 0 && h(".vr-pictures", { "data-many": many }, ...groups),
  ];
}

/**
 * @param {Wording} question
 * @param {string} title
 */
export function solutionPart({ solution }, title) {
  if (!solution) return null;
  const steps = solution.working.split("\n").filter(Boolean);
  return h(
    ".vr-solution",
    { role: "group", "aria-label": title },
    h("strong", {}, solution.answer),
    ...steps.map((step) => h("p", {}, step)),
  );
}
