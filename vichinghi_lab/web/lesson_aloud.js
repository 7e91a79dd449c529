// A loudspeaker in each Markdown cell of a lesson's notebook.

import { aloudButton } from "./kit/aloud.js";

const STORY = ".jp-MarkdownCell .jp-RenderedMarkdown";

/** What MathJax keeps of a formula for screen readers, as it would be typed. @type {Record<string, (parts: string[]) => string>} */
const TYPED = {
  mfrac: ([above, below]) => `(${above}) / (${below})`,
  msup: ([base, power]) => `${base}^(${power})`,
  msqrt: (inside) => `√(${inside.join("")})`,
};

/**
 * The words on show, with a line for each block. `innerText` would run a fraction's two halves together.
 * @param {Node} node
 * @returns {string}
 */
function shownText(node) {
  if (!(node instanceof Element)) return node instanceof Text ? node.data.replace(/\n/g, " ").replace(/[⋅∗]/g, "·") : "";
  const { display } = getComputedStyle(node);
  if (display === "none" || node.matches(".jp-InternalAnchorLink, [aria-hidden=true]")) return "";
  const parts = [...node.childNodes].map(shownText);
  // A binomial coefficient is a fraction with no bar.
  if (node.matches("mfrac[linethickness]")) return `C(${parts.join(", ")})`;
  if (node.localName in TYPED) return TYPED[node.localName](parts).replace(/\(([\w.,]+)\)/g, "$1");
  return parts.join("") + (node.matches("p, li, tr, br, pre, h1, h2, h3, h4, h5, h6") ? "\n" : node.matches("td, th") ? ". " : "");
}

/**
 * Cells come and go as the page is scrolled, edited or restored. Returns the function that takes the buttons away.
 * @param {HTMLElement} el Anything in the notebook.
 * @param {Parameters<typeof aloudButton>[0]} aloud
 */
export function offerStoriesAloud(el, aloud) {
  /** @type {Set<HTMLElement>} */
  const mine = new Set();
  /** @type {Element | null} */
  let notebook = null;
  const furnish = () => {
    notebook ??= el.closest(".jp-Notebook");
    for (const story of notebook?.querySelectorAll(STORY) ?? []) {
      const first = story.querySelector("p, li");
      if (!first || story.querySelector(".vk-aloud")) continue;
      const speaker = aloudButton(aloud, () => [shownText(story)]);
      mine.add(speaker);
      first.prepend(speaker);
    }
  };
  // A widget is drawn before it is put in its notebook, so the whole page is watched.
  const changes = new MutationObserver(furnish);
  changes.observe(document.body, { childList: true, subtree: true });
  furnish();
  return () => {
    changes.disconnect();
    for (const speaker of mine) speaker.remove();
  };
}
