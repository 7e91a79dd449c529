// The parts that only the page of activities/class_desk.py has.

import { PARTS } from "../activity/parts.js";
import { button } from "../kit/buttons.js";
import { fill, h } from "../kit/elements.js";
import { entryView } from "./entry.js";
import { previewView } from "./preview.js";

const POLL_MS = 1000;

/** @param {HTMLElement} part */
const rootOf = (part) => /** @type {HTMLElement} */ (part.closest("[data-activity]"));

PARTS.screen = () => {
  const el = button("", () => (document.fullscreenElement ? document.exitFullscreen() : rootOf(el).requestFullscreen()));
  el.hidden = !document.fullscreenEnabled;
  return { el, show: ({ labels }) => fill(el, h("span", {}, labels[0]), h("span", {}, labels[1])) };
};

PARTS.preview = ({ send }) => {
  const el = h("div");
  /** @type {ReturnType<typeof previewView>} */
  let view;
  return {
    el,
    show({ words, state }) {
      if (!view) el.append((view = previewView(words, (message) => send({ ...message, do: "preview" }))).el);
      view.draw(state);
    },
  };
};

PARTS.entry = ({ send }) => {
  const el = h("div");
  /** @type {ReturnType<typeof entryView>} */
  let view;
  let [timer, asking] = [0, false];
  // One at a time, so that nothing piles up behind a busy cell.
  const askForNews = async () => {
    if (asking || document.hidden || el.closest(".jupyter-widgets-disconnected")) return;
    asking = true;
    await send({ do: "refresh" });
    asking = false;
  };
  return {
    el,
    show(part) {
      if (!view) {
        const root = rootOf(el);
        root.classList.add("vk-class");
        el.append((view = entryView(part, send, root)).el);
        // Another view, or another notebook, may have added hands to the same class.
        root.addEventListener("pointerenter", askForNews);
        // A view that has left the page has no size, and so stops asking.
        new ResizeObserver(() => {
          clearInterval(timer);
          if (part.live && root.offsetWidth) timer = window.setInterval(askForNews, POLL_MS);
        }).observe(root);
      }
      view.draw(part);
    },
  };
};
