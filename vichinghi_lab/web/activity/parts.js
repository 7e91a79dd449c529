// A view for each kind of part in activities/parts.py.

import { ChartView } from "../chart/chart.js";
import { aloudButton } from "../kit/aloud.js";
import { ignoreTaps } from "../kit/buttons.js";
import { fill, h, refill, tableOf } from "../kit/elements.js";
import { buttonPart, choicePart, fieldPart, menuPart, sliderPart, switchPart, uploadPart } from "./controls.js";
import { crewPart } from "./crew.js";
import { copyPart, printablePart } from "./handing.js";
import { stepPart, trailPart } from "./lesson.js";
import { questionPart } from "./question.js";

/**
 * @typedef {object} Stage
 * @property {(message: Record<string, unknown>, how?: {glide?: boolean}) => Promise<any>} send
 * @property {import("./art.js").Gallery} gallery
 * @property {Record<string, string>} words
 * @property {() => boolean} glides Whether a chart should move to its new state, and not jump.
 * @property {(el: HTMLElement, what: string) => void} [host] Fills a place that the model leaves to its host.
 *
 * @typedef {{el: HTMLElement, show: (part: any) => void}} PartView
 * @typedef {(stage: Stage) => PartView} Maker
 */

/** @type {Maker} */
export function groupPart(stage) {
  const el = h(".vk-group");
  /** @type {({view: PartView, kind: string, part?: any} | null)[]} */
  let inside = [];
  return {
    el,
    show({ look, parts, label }) {
      el.dataset.look = look;
      Object.assign(el, { role: label ? "group" : null, ariaLabel: label ?? null });
      const before = inside;
      inside = parts.map((/** @type {any} */ part, /** @type {number} */ n) => {
        const kind = part && [part.part, part.name, part.of].join(" ");
        return part && (before[n]?.kind === kind ? before[n] : { view: PARTS[part.part](stage), kind });
      });
      for (const old of before) if (old && !inside.includes(old)) old.view.el.remove();
      let last = /** @type {Element | null} */ (null);
      inside.forEach((each, n) => {
        if (!each) return;
        const { view, part } = each;
        if (!part) {
          Object.assign(view.el.dataset, { part: parts[n].part }, ...["name", "of", "move"].filter((key) => key in parts[n]).map((key) => ({ [key]: parts[n][key] })));
          el.insertBefore(view.el, last ? last.nextSibling : el.firstChild);
        }
        if (part !== parts[n]) view.show((each.part = parts[n]));
        last = view.el;
      });
    },
  };
}

/** @type {Maker} */
function foldPart(stage) {
  const [label, inner] = [h("summary"), groupPart(stage)];
  return {
    el: h("details.vk-fold", {}, label, inner.el),
    show(part) {
      label.textContent = part.label;
      inner.show({ look: "stack", parts: part.parts });
    },
  };
}

/** @type {Maker} */
function confirmationPart(stage) {
  const { el, show } = groupPart(stage);
  return {
    el,
    show({ parts }) {
      const isNew = !el.hasChildNodes();
      show({ look: "stack", parts });
      if (!isNew) return;
      ignoreTaps(el);
      el.querySelector("button")?.focus();
    },
  };
}

/** @type {Maker} */
function hostedPart({ host }) {
  const el = h("div");
  /** @type {string | undefined} */
  let filled;
  return { el, show: ({ of }) => filled === of || host?.(el, (filled = of)) };
}

/** @type {Maker} */
function aloudPart() {
  const el = h("div");
  return { el, show: (part) => refill(el, part, () => [aloudButton(part, () => [part.said])]) };
}

/** Another activity's page. @type {Maker} */
function insidePart(stage) {
  let key = "";
  const inner = groupPart({ ...stage, send: (message, how) => stage.send({ ...message, to: [key, .../** @type {string[]} */ (message.to ?? [])] }, how) });
  return {
    el: inner.el,
    show({ of, activity, page }) {
      [key, inner.el.dataset.activity] = [of, activity];
      inner.show(page);
    },
  };
}

/** @type {Maker} */
function chartPart({ gallery, words, send, glides }) {
  const view = new ChartView(gallery, words, send);
  return { el: view.el, show: ({ chart, caption }) => view.show(chart, { caption, glide: glides() }) };
}

/** @type {Maker} */
function cardsPart({ gallery }) {
  const [hand, caption] = [h(".vk-hand"), h("p", { role: "status" })];
  const el = h(".vk-stage", {}, hand, caption);
  /** @type {string[]} */
  let laid = [];
  /** @type {(element: HTMLElement, values: Record<string, unknown>) => void} */
  const set = (element, values) => Object.entries(values).forEach(([name, value]) => element.style.setProperty(`--${name}`, String(value)));
  /** @type {(card: any, at: number) => HTMLElement} */
  const dealt = ({ art, letter, family, met, single }, at) => {
    const look = letter ? `.vk-twin.vk-family-${family}` : single ? ".vk-single" : "";
    const back = el.classList.contains("vk-slowly") && h("span.vk-back", {}, gallery.image("back", false));
    const card = h(`span.vk-dealt${look}`, {}, gallery.image(art, art !== "back"), back, letter && h("i", {}, letter));
    set(card, { at, met: met ?? at });
    return card;
  };
  return {
    el,
    show({ cards, size, slowly, step = 0, caption: words }) {
      el.classList.toggle("vk-slowly", slowly !== undefined);
      set(el, { size: `${size}px`, step: `${step}ms`, cards: cards.length });
      // A slider adds one card at a time, and the others need not be drawn again.
      const before = laid;
      laid = cards.map((/** @type {unknown} */ card) => JSON.stringify([card, slowly]));
      const changed = laid.findIndex((card, at) => card !== before[at]);
      const kept = changed < 0 ? laid.length : changed;
      while (hand.children.length > kept) hand.lastElementChild?.remove();
      hand.append(...cards.slice(kept).map((/** @type {unknown} */ card, /** @type {number} */ n) => dealt(card, kept + n)));
      refill(caption, [words, slowly], () => [words && h("span", {}, words)]);
    },
  };
}

/**
 * A part with nothing to remember.
 * @param {string} name
 * @param {(part: any, el: HTMLElement) => import("../kit/elements.js").Child[]} build
 * @returns {Maker}
 */
function plainPart(name, build) {
  return () => {
    const el = h(name);
    return { el, show: (part) => fill(el, ...build(part, el)) };
  };
}

/** @type {Record<string, Maker>} */
export const PARTS = {
  group: groupPart,
  aloud: aloudPart,
  fold: foldPart,
  inside: insidePart,
  confirmation: confirmationPart,
  hosted: hostedPart,
  question: questionPart,
  crew: crewPart,
  trail: trailPart,
  step: (stage) => stepPart(stage, groupPart(stage)),
  copy: (stage) => copyPart(stage, groupPart(stage)),
  printable: printablePart,
  chart: chartPart,
  cards: cardsPart,
  slider: sliderPart,
  choice: choicePart,
  menu: menuPart,
  switch: switchPart,
  button: buttonPart,
  field: fieldPart,
  upload: uploadPart,
  pdf: plainPart("a.vk-file", ({ label, file, content }, el) => {
    Object.assign(el, { download: file, href: `data:application/pdf;base64,${content}` });
    return [`↓ ${label}`];
  }),
  markup: plainPart(".vk-told", ({ html }) => [h("div", { ownMarkup: html })]),
  code: plainPart("pre.vk-code", ({ source }, el) => {
    el.tabIndex = 0;
    return [source];
  }),
  words: plainPart("p", ({ text, look }, el) => {
    el.className = `vk-words vk-${look}`;
    if (["note", "good", "bad"].includes(look)) el.setAttribute("role", "status");
    return [text];
  }),
  tile: plainPart(".vk-tile", ({ title, big, small, ink }, el) => {
    el.style.borderLeftColor = ink && `var(--vk-ink-${ink})`;
    return [h("span", {}, title), h("b", { "data-long": big.length > 10 }, big), h("small", {}, small)];
  }),
  table: plainPart(".vk-scrolling", ({ rows }, el) => {
    el.tabIndex = 0; // or no key could scroll it
    return [tableOf(rows)];
  }),
  progress: plainPart("label.vk-progress", ({ done, total, label }) => [h("progress", { value: String(done), max: total }), label]),
};
