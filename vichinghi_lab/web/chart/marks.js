// Each kind of mark as SVG. A shape is some numbers in pixels and a way to draw them, so any two can be blended.

import { svg } from "../kit/elements.js";
import { FONT, LEADING } from "./layout.js";

/** @typedef {{at: number[], make: () => SVGElement, move: (element: SVGElement, at: number[]) => void}} Shape */

export const DEFAULTS = {
  ink: "sample", edge: "", width: 2, dash: [], alpha: 1, size: 0, shape: "circle", words: [], key: "", rows: [], enter: "fade",
  curved: false, side: "above", gap: 4, bold: false, plate: false, turned: false, sparse: false,
};
const TALL = 1.25;

/** @param {string} ink */
export const colour = (ink) => (ink ? `var(--vk-ink-${ink})` : "none");

/** @type {(corners: number, turn: number, inner?: number) => (r: number) => string} */
const polygon = (corners, turn, inner = 1) => (r) => {
  const corner = (/** @type {number} */ n) => {
    const [angle, far] = [(2 * Math.PI * (n + turn)) / corners, n % 2 ? r * inner : r];
    return `${(far * Math.sin(angle)).toFixed(1)} ${(-far * Math.cos(angle)).toFixed(1)}`;
  };
  return `M${Array.from({ length: corners }, (_, n) => corner(n)).join("L")}Z`;
};
/** @type {Record<string, (r: number) => string>} */
const OUTLINES = {
  circle: (r) => `M${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`,
  square: (r) => polygon(4, 0.5)(1.3 * r),
  triangle: (r) => polygon(3, 0)(1.2 * r),
  down: (r) => polygon(3, 0.5)(1.2 * r),
  diamond: (r) => polygon(4, 0)(1.1 * r),
  star: polygon(10, 0, 0.45),
};

/** The attributes that all the shapes of a mark inherit. @param {any} mark */
export function look({ kind, ink, edge, width, dash, alpha }) {
  const stroked = kind === "line" || kind === "rules";
  return {
    fill: stroked ? "none" : colour(ink),
    stroke: colour(stroked ? ink : kind === "labels" ? "" : edge),
    "stroke-width": width,
    "stroke-dasharray": dash.map((/** @type {number} */ length) => length * width).join(" ") || "none",
    "stroke-linejoin": "round",
    opacity: alpha,
  };
}

/**
 * Lines of words round their middle.
 * @param {string[]} lines
 * @param {Record<string, unknown>} attributes
 */
export function lettering(lines, attributes, size = FONT) {
  const spans = lines.map((line, n) => svg("tspan", { x: 0, y: size * (0.35 + LEADING * (n - (lines.length - 1) / 2)) }, line));
  return svg("text", { "font-size": size, "text-anchor": "middle", ...attributes }, ...spans);
}

/** @type {Shape["move"]} */
const shift = (element, [x, y]) => element.setAttribute("transform", `translate(${x.toFixed(1)} ${y.toFixed(1)})`);
/** @type {(at: number[], data: (at: number[]) => string) => Shape} */
const path = (at, data) => ({ at, make: () => svg("path"), move: (element, now) => element.setAttribute("d", data(now.map((n) => Math.round(10 * n) / 10))) });

/**
 * @param {any} mark
 * @param {number[][]} places
 * @param {import("./layout.js").Layout} layout
 * @param {ReturnType<import("./layout.js").typesetter>} type
 * @returns {Shape[]}
 */
function labels({ words, side, gap, bold, plate, turned, sparse, size: given }, places, layout, type) {
  const size = given || FONT;
  const [right, down] = /** @type {any} */ ({ above: [0, -1], below: [0, 1], left: [-1, 0], right: [1, 0], centre: [0, 0] })[side];
  const halo = plate && { stroke: colour("ground"), "stroke-width": 5, "paint-order": "stroke" };
  const halves = words.map((/** @type {string} */ each) => type.measure(each, size, bold) / 2);
  const crowded = sparse && places.some(([x], n) => n && x - places[n - 1][0] < halves[n] + halves[n - 1] + 3);
  return places.map(([x, y], n) => {
    const lines = type.wrap(crowded ? "" : words[n], (turned ? layout.height : layout.width) - 8, size, bold);
    const long = Math.max(0, ...lines.map((line) => type.measure(line, size, bold))) / 2;
    const [half, high] = turned ? [(size * LEADING * lines.length) / 2, long] : [long, (size * LEADING * lines.length) / 2];
    /** @type {(wanted: number, reach: number, end: number) => number} */
    const inside = (wanted, reach, end) => Math.max(reach, Math.min(wanted, end - reach));
    const at = [inside(x + right * (gap + half), half + 1, layout.width), inside(y + down * (gap + high), high, layout.height)];
    const attributes = { "font-weight": bold ? 700 : 400, transform: turned && "rotate(-90)", ...halo };
    return { at, make: () => svg("g", {}, lettering(lines, attributes, size)), move: shift };
  });
}

/**
 * @param {any} mark
 * @param {import("./layout.js").Layout} layout
 * @param {ReturnType<import("./layout.js").typesetter>} type
 * @param {(name: string) => string} pictureId
 * @returns {Shape[]}
 */
export function shapesOf(mark, layout, type, pictureId) {
  const { kind, size, words } = mark;
  const { toX, toY } = layout;
  /** @type {number[][]} */
  const items = mark.items;
  if (kind === "boxes") {
    return items.map(([left, right, bottom, top]) => ({
      at: [toX(left), toX(right), toY(bottom), toY(top)],
      make: () => svg("rect", { rx: size }),
      move(element, [a, b, c, d]) {
        const box = { x: Math.min(a, b), y: Math.min(c, d), width: Math.abs(b - a), height: Math.abs(d - c) };
        for (const [name, value] of Object.entries(box)) element.setAttribute(name, value.toFixed(1));
      },
    }));
  }
  const places = items.map((item) => item.map((value, n) => (n % 2 ? toY(value) : toX(value))));
  if (kind === "line" || kind === "area") return [path(places.flat(), (at) => `M${at.join(" ")}${kind === "area" ? "Z" : ""}`)];
  if (kind === "rules") {
    /** @type {(at: number[]) => string} */
    const data = ([x, y, u, v]) => `M${x} ${y}${mark.curved ? `C${x} ${(y + v) / 2} ${u} ${(y + v) / 2} ` : "L"}${u} ${v}`;
    return places.map((at) => path(at, data));
  }
  if (kind === "labels") return labels(mark, places, layout, type);
  /** @param {number} n */
  const make = (n) => {
    if (kind === "pictures") {
      const high = size * (/^(card|face|back)/.test(words[n]) ? TALL : 1);
      return svg("use", { href: `#${pictureId(words[n])}`, x: -size / 2, y: -high / 2, width: size, height: high });
    }
    const letters = { fill: colour(mark.edge), stroke: "none", "font-weight": 700 };
    const badge = words[n] && lettering([words[n]], letters, size * (words[n].length === 1 ? 0.7 : 0.55));
    return svg("g", {}, svg("path", { d: OUTLINES[mark.shape](size / 2) }), badge);
  };
  return places.map((at, n) => ({ at, make: () => make(n), move: shift }));
}

/** What stands for a mark in the key, round the origin. @param {any} mark */
export function swatch(mark) {
  const stroked = mark.kind === "line" || mark.kind === "rules";
  const d = mark.kind === "dots" ? OUTLINES[mark.shape](Math.min(mark.size, 18) / 2) : stroked ? "M-12 0H12" : "M-11-7H11V7H-11Z";
  return svg("path", { d, ...look({ ...mark, width: Math.min(mark.width, 3.5) }) });
}
