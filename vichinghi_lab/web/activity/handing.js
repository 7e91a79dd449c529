// A text to copy, and a page to print.

import { button } from "../kit/buttons.js";
import { fill, h } from "../kit/elements.js";

const ON_PAPER = `body { font: 11pt/1.35 sans-serif; } h3 { font-size: 15pt; } p { margin: 2pt 0; white-space: pre-wrap; overflow-wrap: anywhere; }
section { padding: 6pt 0; border-top: 1px solid #999; break-inside: avoid; } section p + p { margin-left: 2em; font-weight: bold; }
code { font-size: 8pt; word-break: break-all; }`;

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
export function printablePart() {
  const page = h("article");
  // A frame of its own prints without the notebook or the site around it.
  const print = button("", () => {
    el.querySelector("iframe")?.remove();
    const frame = el.appendChild(h("iframe", { "aria-hidden": "true", tabindex: -1 })).contentWindow;
    frame?.document.body.append(h("style", {}, ON_PAPER), page.cloneNode(true));
    frame?.print();
  });
  const el = h(".vk-printable", {}, print, page);
  return {
    el,
    show({ label, title, entries, code }) {
      print.textContent = label;
      const sections = entries.map((/** @type {string[]} */ lines) => h("section", {}, ...lines.map((line) => h("p", {}, line))));
      fill(page, h("h3", {}, title), ...sections, h("code", {}, code));
    },
  };
}
