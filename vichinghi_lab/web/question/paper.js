// Squared paper on which a curve is drawn, from 0% to 100%. The arrow keys draw too.

import { button } from "../kit/buttons.js";
import { h } from "../kit/elements.js";

const KEY_STEP = 0.05;

/** @param {number} share */
const along = (share) => `${100 * share}%`;

/**
 * The lines and numbers of both axes.
 * @param {number} last
 */
function rulings(last) {
  const rough = 10 ** Math.floor(Math.log10(Math.max(1, last / 8)));
  const step = [1, 2, 5, 10].map((factor) => factor * rough).find((each) => last / each <= 8) ?? last;
  const lines = [];
  for (let quarter = 0; quarter <= 4; quarter++) {
    lines.push(h("span.vk-rule-y", {}, h("span", {}, along(quarter / 4))));
    lines[lines.length - 1].style.bottom = along(quarter / 4);
  }
  for (let x = 0; x <= last; x += step) {
    lines.push(h("span.vk-rule-x", {}, h("span", {}, String(x))));
    lines[lines.length - 1].style.left = along(x / last);
  }
  return lines;
}

/**
 * @param {import("./form.js").Form} whole
 * @param {string} promptId
 * @returns {import("./form.js").Entry}
 */
export function paperEntry({ paper: form }, promptId) {
  /** @type {number[]} */
  const knots = form.knots;
  const last = knots[knots.length - 1];
  /** @type {(number | null)[]} */
  let heights = [];
  let pen = 0;

  const hint = h("span.vk-sketch-hint", {}, form.hint);
  const nib = h("span.vk-nib");
  const sheet = h(".vk-sheet");
  sheet.innerHTML = '<svg viewBox="0 0 1 1" preserveAspectRatio="none"><polyline/></svg>';
  sheet.prepend(...rulings(last), hint);
  sheet.append(nib);
  // The margins take strokes as well, so that 0% and 100% are easy to reach.
  const paper = h(".vk-sketch", { tabindex: 0, role: "application", "aria-label": form.keys, "aria-describedby": promptId }, sheet);
  const reading = h("span.vk-muted", { role: "status" });

  const paint = () => {
    const points = knots.flatMap((knot, at) => {
      const height = heights[at];
      return height === null ? [] : [`${knot / last},${1 - height}`];
    });
    sheet.querySelector("polyline")?.setAttribute("points", points.join(" "));
    const height = heights[pen] ?? 0;
    Object.assign(nib.style, { left: along(knots[pen] / last), bottom: along(height) });
    hint.hidden = points.length > 1;
    reading.textContent = hint.hidden ? `${form.axis}: ${knots[pen]} → ${Math.round(100 * height)}%` : "";
    paper.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const reset = () => {
    heights = knots.map((_, at) => (at ? null : 0));
    pen = 0;
    paint();
  };
  /** @param {number} height */
  const bounded = (height) => Math.min(1, Math.max(0, Math.round(1000 * height) / 1000));

  /**
   * @param {PointerEvent} event
   * @param {boolean} joined whether the knots since the last event are filled in, as a quick stroke needs
   */
  const stroke = (event, joined) => {
    const box = sheet.getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * last;
    const gaps = knots.map((knot) => Math.abs(knot - x));
    const to = gaps.indexOf(Math.min(...gaps));
    const [from, end] = [joined ? pen : to, bounded((box.bottom - event.clientY) / box.height)];
    const start = heights[from] ?? end;
    for (let at = Math.min(from, to); at <= Math.max(from, to); at++) {
      heights[at] = from === to ? end : bounded(start + ((end - start) * (at - from)) / (to - from));
    }
    pen = to;
    paint();
  };
  paper.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    paper.setPointerCapture(event.pointerId);
    stroke(event, false);
  });
  paper.addEventListener("pointermove", (event) => {
    if (event.isPrimary && paper.hasPointerCapture(event.pointerId)) stroke(event, true);
  });
  paper.addEventListener("keydown", (event) => {
    const height = heights[pen] ?? 0;
    if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
      pen = Math.min(knots.length - 1, Math.max(0, pen + (event.key === "ArrowLeft" ? -1 : 1)));
      heights[pen] ??= height;
    } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      heights[pen] = bounded(height + (event.key === "ArrowUp" ? KEY_STEP : -KEY_STEP));
    } else if (event.key === "End") {
      while (pen < knots.length - 1) heights[++pen] = height;
    } else return;
    event.preventDefault();
    paint();
  });

  reset();
  return {
    above: [paper, h("p.vk-sketch-axis", {}, form.axis), h("p.vk-muted.vk-sketch-keys", {}, form.keys)],
    beside: [reading, button(form.rub_out, reset)],
    first: paper,
    read: () => ({ heights }),
    put: reset,
  };
}
