// A text to copy, and a page to print.

import { button } from "../kit/buttons.js";
import { fill, h } from "../kit/elements.js";

const ON_PAPER = `body { font: 11pt/1.35 sans-serif; } h3 { font-size: 15pt; } div, p { margin: 2pt 0; white-space: pre-wrap; overflow-wrap: anywhere; }
section { padding: 6pt 0; border-top: 1px solid #999; break-inside: avoid; } p { margin-left: 2em; font-weight: bold; }
figure { display: inline-block; margin: 2pt 10pt 2pt 0; vertical-align: top; } img { width: 11mm; } code { font-size: 8pt; word-break: break-all; }`;

/**
 * @param {import("./parts.js").Stage} stage
 * @param {import("./parts.js").PartView} beside
 * @returns {import("./parts.js").PartView}
 */
export function copyPart({ send }, beside) {
  /** @type {any} */
  let part;
  const box = h("textarea", { readonly: true, rows: 3, spellcheck: "false", onclick: () => box.select() });
  const told = h("span", { role: "status" });
  const copy = button("", async () => {
    box.focus();
    box.setSelectionRange(0, box.value.length);
    // Plain HTTP has no navigator.clipboard.
    const copied = document.execCommand("copy") || (await navigator.clipboard?.writeText(box.value).then(() => true, () => false));
    told.textContent = part.words[copied ? "done" : "by_hand"];
    if (copied) send({ do: part.name, value: true });
  });
  copy.classList.add("mod-primary");
  // In a notebook, another cell may have changed the work since this was drawn.
  const el = h(".vk-copy", { onpointerenter: () => send({ do: "step" }) }, box, h(".vk-row", {}, copy, beside.el, told));
  return {
    el,
    show(next) {
      part = next;
      if (box.value !== part.text) [box.value, told.textContent] = [part.text, ""];
      [box.ariaLabel, copy.textContent] = [part.label, part.words.button];
      beside.show({ look: "row", parts: part.parts });
    },
  };
}

/** @type {import("./parts.js").Maker} */
export function printablePart({ gallery }) {
  const page = h("article");
  /** @param {{question: string, cards: [string, string[]][], lines: string[]}} entry */
  const section = ({ question, cards, lines }) => {
    const groups = cards.map(([label, names]) => h("figure", {}, ...names.map((name) => gallery.image(name, true)), h("figcaption", {}, label)));
    return h("section", {}, h("div", {}, question), ...groups, ...lines.map((line) => h("p", {}, line)));
  };
  // A frame of its own prints without the notebook or the site around it.
  const print = button("", async () => {
    el.querySelector("iframe")?.remove();
    const frame = el.appendChild(h("iframe", { "aria-hidden": "true", tabindex: -1 })).contentWindow;
    frame?.document.body.append(h("style", {}, ON_PAPER), page.cloneNode(true));
    await Promise.allSettled([...(frame?.document.images ?? [])].map((image) => image.decode()));
    frame?.print();
  });
  const el = h(".vk-printable", {}, print, page);
  return {
    el,
    show({ label, title, entries, code }) {
      print.textContent = label;
      fill(page, h("h3", {}, title), ...entries.map(section), h("code", {}, code));
    },
  };
}
