// The grid of pupils against exercises. Each cell is a button, and has a sign as well as a colour.

import { h, refill } from "../kit/elements.js";

/** @type {import("../activity/parts.js").Maker} */
export function marksPart({ send }) {
  const el = h(".vk-scrolling");
  /** @type {Map<string, HTMLElement>} */
  const buttons = new Map();
  return {
    el,
    show({ name, value, options, head, rows }) {
      /** @type {(cell: string[], n: number) => HTMLElement} */
      const cell = ([id], n) => {
        const button = h("button", { type: "button", onclick: () => send({ do: name, value: id }) });
        buttons.set(id, button);
        return h(n ? "td" : "th", { scope: !n && "row" }, button);
      };
      // Answers keep coming, and must not take a button from under a finger.
      refill(el, [head, options.map((/** @type {string[]} */ [id]) => id)], () => {
        buttons.clear();
        const top = h("tr", {}, ...head.map((/** @type {string} */ words) => h("th", { scope: "col" }, words)));
        const body = rows.map((/** @type {string[][]} */ row) => h("tr", {}, ...row.map(cell)));
        return [h("table.vr-marks", {}, h("thead", {}, top), h("tbody", {}, ...body))];
      });
      const spoken = new Map(options);
      for (const [id, sign, mark] of rows.flat()) {
        const button = /** @type {HTMLElement} */ (buttons.get(id));
        if (button.textContent !== sign) button.textContent = sign;
        button.dataset.mark = mark;
        button.setAttribute("aria-label", spoken.get(id));
        button.setAttribute("aria-pressed", String(id === value));
      }
    },
  };
}
