// A mark's value under a finger, a pointer or the arrow keys. All of it is in the page already.

import { fill, h } from "../kit/elements.js";

/** @typedef {{row: number, x: number, y: number, box?: number[]}} Target A box is left, right, top, bottom. */

const REACH = 48;

/**
 * @param {import("./layout.js").Chart} chart
 * @param {import("./layout.js").Layout} layout
 * @returns {Target[]}
 */
function targetsOf({ marks }, { toX, toY }) {
  return marks.flatMap((/** @type {any} */ { kind, items, rows }) =>
    rows.flatMap((/** @type {number | null} */ row, /** @type {number} */ n) => {
      if (row === null) return [];
      const [a, b, c, d] = items[n];
      if (kind !== "boxes") return [{ row, x: toX(a), y: toY(b) }];
      const box = [toX(a), toX(b), Math.min(toY(c), toY(d)), Math.max(toY(c), toY(d))];
      return [{ row, x: (box[0] + box[1]) / 2, y: box[2], box }];
    }),
  );
}

/**
 * @param {SVGSVGElement} picture
 * @param {import("../activity/art.js").Gallery} gallery
 * @param {(row: number) => void} onPick
 */
export function touchable(picture, gallery, onPick) {
  const [tip, ring] = [h(".vk-tip", { role: "status" }), h(".vk-tip-ring", { hidden: true })];
  /** @type {{chart: any, layout: import("./layout.js").Layout}} */
  let now;
  /** @type {Target | undefined} */
  let touched;

  /** @param {Target | undefined} target */
  function point(target) {
    touched = target;
    ring.hidden = !target;
    if (!target) return fill(tip);
    const { chart, layout } = now;
    const [head, row] = [chart.table[0], chart.table[target.row + 1]];
    const cards = (chart.pictures[target.row] ?? []).map((/** @type {string} */ name) => gallery.image(name));
    const lines = row.map((/** @type {string} */ cell, /** @type {number} */ n) => cell && h("p", {}, head[n] && `${head[n]}: `, h("b", {}, cell)));
    fill(tip, cards.length > 0 && h("div", {}, ...cards), ...lines);
    const zoom = picture.clientWidth / layout.width;
    const [x, y] = [target.x * zoom, target.y * zoom];
    const above = y - tip.offsetHeight - 14;
    tip.style.left = `${Math.max(0, Math.min(x - tip.offsetWidth / 2, picture.clientWidth - tip.offsetWidth))}px`;
    tip.style.top = `${above > -40 ? above : (chart.bare ? (target.box?.[3] ?? target.y) * zoom : y) + 18}px`;
    Object.assign(ring.style, { left: `${x}px`, top: `${y}px` });
  }

  /** @param {MouseEvent} event */
  function nearest({ clientX, clientY }) {
    const { left, top, width } = picture.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top].map((length) => (length * now.layout.width) / width);
    /** Between axes, a whole column is its marks', however short they are. @param {Target} target */
    const far = ({ box, ...at }) => {
      const [a, b, c, d] = box ?? [at.x, at.x, at.y, at.y];
      return Math.hypot(Math.max(a - x, 0, x - b), Math.max(c - y, 0, y - d) * (now.chart.bare ? 1 : 0.12));
    };
    const best = targetsOf(now.chart, now.layout).reduce((/** @type {Target | undefined} */ a, b) => (a && far(a) <= far(b) ? a : b), undefined);
    return best && far(best) < REACH ? best : undefined;
  }

  picture.addEventListener("pointermove", (event) => point(nearest(event)));
  picture.addEventListener("pointerdown", (event) => point(nearest(event)));
  picture.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && point(undefined));
  picture.addEventListener("click", () => touched && onPick(touched.row));
  picture.addEventListener("blur", () => point(undefined));
  const inOrder = () => [...new Map(targetsOf(now.chart, now.layout).reverse().map((each) => [each.row, each])).values()].sort((a, b) => a.row - b.row);
  picture.addEventListener("focus", () => touched || point(inOrder()[0]));
  picture.addEventListener("keydown", (event) => {
    const all = inOrder();
    const at = all.findIndex(({ row }) => row === touched?.row);
    const next = { ArrowRight: at + 1, ArrowDown: at + 1, ArrowLeft: at - 1, ArrowUp: at - 1, Home: 0, End: all.length - 1 }[event.key];
    if (next !== undefined) point(all[Math.max(0, Math.min(next, all.length - 1))]);
    else if (event.key === "Escape") point(undefined);
    else if (touched && ["Enter", " "].includes(event.key)) onPick(touched.row);
    else return;
    event.preventDefault();
  });

  return {
    parts: [ring, tip],
    /** @type {(chart: any, layout: import("./layout.js").Layout) => void} */
    show(chart, layout) {
      now = { chart, layout };
      const { row, x = 0, y = 0 } = touched ?? {};
      const same = touched ? targetsOf(chart, layout).filter((each) => each.row === row) : [];
      point(same.sort((a, b) => Math.hypot(a.x - x, a.y - y) - Math.hypot(b.x - x, b.y - y))[0]);
    },
  };
}
