// A chart of charts/chart.py, alive: marks glide to their new places, and give their values at a touch.

import { button } from "../kit/buttons.js";
import { fill, h, refill, svg, tableOf } from "../kit/elements.js";
import { layOut, SWATCH, typesetter } from "./layout.js";
import { colour, DEFAULTS, lettering, look, shapesOf, swatch } from "./marks.js";
import { savePicture, saveTable } from "./save.js";
import { touchable } from "./touch.js";

/** @typedef {{group: SVGElement, made: string, words: string, at: number[][], from: number[][], shapes: import("./marks.js").Shape[]}} Painted */

const GLIDE_MS = 320;
const DROP_MS = 380;
const DRAW_MS = 1800;
// Past this width a chart is enlarged, letters and all, for a projector.
const WIDEST = 900;
// The width of a chart of pictures whose model has not been told the room.
const UNTOLD = 760;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export class ChartView {
  /**
   * @param {import("../activity/art.js").Gallery} gallery
   * @param {Record<string, string>} words The catalogue's `explorer.page`.
   * @param {(message: Record<string, unknown>) => unknown} send
   */
  constructor(gallery, words, send) {
    this.gallery = gallery;
    this.send = send;
    this.id = `vk${Math.random().toString(36).slice(2)}`;
    /** @type {import("./layout.js").Chart} */
    this.chart = null;
    /** @type {Map<string, Painted>} */
    this.painted = new Map();
    /** @type {Set<string>} */
    this.defined = new Set();
    this.frame = 0;
    this.room = 0;
    this.high = 0;
    this.fitted = 0;
    this.family = "";

    this.clip = svg("rect");
    this.defs = svg("defs", {}, svg("clipPath", { id: this.id }, this.clip));
    this.under = svg("g");
    this.marks = svg("g");
    this.over = svg("g");
    const about = { "data-chart": true, role: "img", tabindex: 0, "aria-description": words.keys };
    this.picture = /** @type {SVGSVGElement} */ (svg("svg", about, this.defs, this.under, this.marks, this.over));
    this.touch = touchable(this.picture, gallery, (row) => {
      const { pick, values } = this.chart;
      if (pick && row < values.length) send({ do: pick, value: values[row] });
    });
    this.caption = h("figcaption", { "aria-hidden": "true" });
    this.values = h(".vk-scrolling", { tabindex: 0 });
    const name = () => ["vichinghi", this.chart.x.title || this.chart.table[0][0]].filter(Boolean).join(" - ");
    this.details = h("details", { ontoggle: () => this.tabulate() }, h("summary", {}, words.values), this.values);
    const tools = h(
      ".vk-chart-tools",
      {},
      this.details,
      button(words.save_picture, () => savePicture(this.picture, name()), { "data-do": "save_picture" }),
      button(words.save_data, () => saveTable(this.chart.table, name(), words.separator), { "data-do": "save_data" }),
    );
    /** @type {HTMLElement} */
    this.el = h("figure.vk-chart", {}, this.picture, ...this.touch.parts, this.caption, tools);
    new ResizeObserver(() => requestAnimationFrame(() => this.resized())).observe(this.el);
  }

  resized() {
    if (!this.chart || !this.el.clientWidth) return;
    const style = getComputedStyle(this.el);
    const room = Math.min(WIDEST, Math.floor(this.el.clientWidth / Math.max(1, parseFloat(style.fontSize) / 16)));
    // A page may give a chart its height, as for a full screen.
    const high = style.getPropertyValue("--vk-chart-height") ? Math.floor((this.picture.clientHeight * room) / this.el.clientWidth) : 0;
    if (room === this.room && high === this.high) return this.fit();
    [this.room, this.high, this.family] = [room, high, style.fontFamily];
    this.paint(false);
  }

  /** A chart of pictures is laid out by its model, which has to know the room. */
  fit() {
    const room = 20 * Math.floor(this.room / 20);
    if (!this.chart.bare || this.chart.x.high === room || this.fitted === room) return;
    this.fitted = room;
    this.send({ do: "fit", value: room });
  }

  /**
   * @param {any} chart
   * @param {{caption?: boolean, glide?: boolean}} how
   */
  show(chart, { caption = true, glide = true } = {}) {
    // A model made anew, as after a restart, has forgotten the room. Two views of one model must not go on correcting each other.
    if (chart.x.high === UNTOLD && this.chart?.x.high !== UNTOLD && this.fitted !== UNTOLD) this.fitted = 0;
    this.chart = { ...chart, marks: chart.marks.map((/** @type {any} */ mark) => ({ ...DEFAULTS, ...mark })) };
    this.picture.setAttribute("aria-label", chart.sentence);
    this.caption.textContent = caption ? chart.sentence : "";
    this.tabulate();
    if (this.room) this.paint(glide && !prefersStillness());
    else this.resized();
  }

  tabulate() {
    const rows = this.details.open ? this.chart.table : [];
    refill(this.values, rows, () => [rows.length > 0 && tableOf(rows)]);
  }

  /** @param {string} name */
  pictureId(name) {
    if (!this.defined.has(name)) {
      this.defined.add(name);
      this.gallery.whenThere(name, (markup) => {
        const drawn = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
        this.defs.append(svg("symbol", { id: this.id + name, viewBox: drawn.getAttribute("viewBox") }, ...drawn.children));
      });
    }
    return this.id + name;
  }

  /** @param {boolean} moving */
  paint(moving) {
    const { chart } = this;
    const type = typesetter(this.family);
    let layout = layOut(chart, chart.bare ? chart.x.high : this.room, type);
    if (this.high && !chart.bare) {
      const height = Math.max(0.75 * chart.height, chart.height + this.high - layout.height);
      layout = layOut({ ...chart, height }, this.room, type);
    }
    const { left, right, top, bottom } = layout;
    this.picture.setAttribute("viewBox", `0 0 ${layout.width} ${layout.height}`);
    this.picture.toggleAttribute("data-bare", chart.bare);
    this.picture.style.setProperty("--aspect", String(layout.width / layout.height));
    this.picture.dataset.frame = [left, right, bottom, top].join(" ");
    const clip = { x: left - 4, y: top - 4, width: right - left + 8, height: bottom - top + 8 };
    for (const [name, value] of Object.entries(clip)) this.clip.setAttribute(name, String(value));
    /** @type {(ends: number[][], ink: string) => SVGElement} */
    const ruled = (ends, ink) => svg("path", { d: ends.map((at) => `M${at.join(" ")}`).join(""), stroke: colour(ink) });
    fill(this.under, ruled(layout.grid, "grid"), !chart.bare && ruled([[left, bottom, right, bottom]], "muted"));
    refill(this.over, [layout.words, layout.key.map((/** @type {any} */ { mark }) => [look(mark), mark.shape])], () => [
      ...layout.words.map(({ x, y, lines, anchor = "middle", turned, size, ink = "text" }) =>
        lettering(lines, { transform: `translate(${x} ${y})${turned ? "rotate(-90)" : ""}`, "text-anchor": anchor, fill: colour(ink) }, size),
      ),
      ...layout.key.map((/** @type {any} */ { mark, x, y }) => svg("g", { transform: `translate(${x + SWATCH / 2 - 2} ${y})` }, swatch(mark))),
    ]);

    const before = this.painted;
    this.painted = new Map();
    for (const mark of chart.marks) {
      const shapes = shapesOf(mark, layout, type, (name) => this.pictureId(name));
      const old = before.get(mark.name);
      const group = old?.group ?? svg("g", { "data-mark": mark.name });
      const clipped = ["line", "area"].includes(mark.kind) && !chart.bare;
      const attributes = { ...look(mark), "clip-path": clipped ? `url(#${this.id})` : "none" };
      for (const [name, value] of Object.entries(attributes)) group.setAttribute(name, String(value));
      const made = JSON.stringify([mark.kind, shapes.length, mark.size, mark.shape, mark.edge, mark.words, mark.kind === "labels" && [layout.width, mark.items]]);
      if (made !== old?.made) fill(group, ...shapes.map(({ make }) => make()));
      const words = String(mark.words);
      const alike = (/** @type {number} */ n) => moving && old?.at[n]?.length === shapes[n].at.length && (mark.kind !== "pictures" || words === old.words);
      const from = shapes.map(({ at }, n) => (old && alike(n) ? old.at[n] : at));
      this.painted.set(mark.name, { group, made, words, shapes, from, at: from });
      if (!old && (moving || mark.enter === "draw") && !prefersStillness()) enter(group, mark, shapes, layout);
    }
    const groups = [...this.painted.values()].map(({ group }) => group);
    for (const { group } of before.values()) if (!groups.includes(group)) group.remove();
    groups.forEach((group, n) => this.marks.children[n] === group || this.marks.insertBefore(group, this.marks.children[n] ?? null));
    this.glide(moving ? performance.now() : -Infinity);
    this.touch.show(chart, layout);
    this.fit();
  }

  /** @param {number} start */
  glide(start, first = true) {
    cancelAnimationFrame(this.frame);
    const left = Math.max(0, 1 - (performance.now() - start) / (this.chart.glide_ms || GLIDE_MS)) ** 3;
    for (const painted of this.painted.values()) {
      painted.at = painted.shapes.map(({ at, move }, n) => {
        const from = painted.from[n];
        const now = from === at ? at : at.map((value, k) => value + (from[k] - value) * left);
        if (first || from !== at) move(/** @type {SVGElement} */ (painted.group.children[n]), now);
        return now;
      });
    }
    if (left) this.frame = requestAnimationFrame(() => this.glide(start, false));
  }
}

/**
 * @param {SVGElement} group
 * @param {any} mark
 * @param {import("./marks.js").Shape[]} shapes
 * @param {import("./layout.js").Layout} layout
 */
function enter(group, mark, shapes, layout) {
  if (mark.enter === "drop") {
    const height = Math.max(...shapes[0].at.slice(mark.kind === "boxes" ? 2 : 1));
    group.animate({ transform: [`translateY(${-height}px)`, "none"] }, { duration: DROP_MS, easing: "cubic-bezier(.5, 0, .9, .7)" });
  } else if (mark.enter === "draw") {
    const upTo = (/** @type {number} */ x) => `polygon(0 0, ${x}px 0, ${x}px 100%, 0 100%) view-box`;
    group.animate({ clipPath: [upTo(layout.left), upTo(layout.width)] }, { duration: DRAW_MS, easing: "ease-in" });
  } else if (mark.kind !== "rules" || mark.ink !== "ground") group.animate({ opacity: [0, mark.alpha] }, { duration: 2 * GLIDE_MS });
}
