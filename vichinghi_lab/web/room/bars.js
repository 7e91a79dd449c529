// The class's answers, a bar for each different one. Once they are marked, a tap overrules the mark.

import { button } from "../kit/buttons.js";
import { h } from "../kit/elements.js";

/**
 * @typedef {{value: string | null, label: string, count: number, right: boolean | null}} Bar
 * @param {Bar[]} bars
 * @param {import("./panel_parts.js").Desk} desk
 */
export function answerBars(bars, { say, act }) {
  const most = Math.max(1, ...bars.map(({ count }) => count));
  const rows = bars.map(({ value, label, count, right }) => {
    const length = h("i");
    length.style.width = `${(80 * count) / most}%`;
    const mark = right !== null && h("b", { role: "img", "aria-label": say(right ? "right" : "wrong") }, right ? "✓" : "✕");
    const parts = [mark, h("span", {}, label), h("span.vr-length", {}, length, h("b", {}, String(count)))];
    if (right === null) return h(".vr-bar-row", { "data-bar": value }, ...parts);
    const overrule = () => act({ do: "overrule", value, right: !right });
    return button(parts, overrule, { class: "vr-bar-row", "data-bar": value, "data-right": String(right) });
  });
  const marked = bars.some(({ right }) => right !== null);
  return [h(".vr-bars", { "data-many": bars.length > 7 }, ...rows), marked && h("p.vk-muted", {}, say("overrule"))];
}
