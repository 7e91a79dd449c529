// The class's answers, a bar for each different one.

import { button } from "../kit/buttons.js";
import { h } from "../kit/elements.js";

/**
 * @typedef {{value: string | null, label: string, count: number, right: boolean | null}} Bar
 * @param {Bar[]} bars
 * @param {Record<string, string>} words
 * @param {{most?: number, overrule?: (bar: Bar) => unknown}} how `most` is the count of a full bar.
 */
export function answerBars(bars, words, { most = 1, overrule }) {
  const full = Math.max(1, most, ...bars.map(({ count }) => count));
  const rows = bars.map((bar) => {
    const { value, label, count, right } = bar;
    const length = h("i");
    length.style.width = `${(80 * count) / full}%`;
    const mark = right !== null && h("b", { role: "img", "aria-label": words[right ? "right" : "wrong"] }, right ? "✓" : "✕");
    const parts = [mark, h("span", {}, label), h("span.vr-length", {}, length, h("b", {}, String(count)))];
    const about = { class: "vr-bar-row", "data-bar": value, "data-right": right !== null && String(right) };
    return right !== null && overrule ? button(parts, () => overrule(bar), about) : h("div", about, ...parts);
  });
  return h(".vr-bars", { "data-many": bars.length > 7 }, ...rows);
}
