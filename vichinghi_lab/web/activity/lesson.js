// The parts of a lesson's page: the trail of its steps, and the step on show.

import { aloudButton } from "../kit/aloud.js";
import { button, ignoreTaps } from "../kit/buttons.js";
import { h, refill } from "../kit/elements.js";

/** @type {import("./parts.js").Maker} */
export function trailPart({ send }) {
  const el = h("nav.vk-trail");
  return {
    el,
    show({ name, label, options, value, done, spare = [] }) {
      el.setAttribute("aria-label", label);
      el.style.setProperty("--steps", options.length);
      el.style.setProperty("--half", String(Math.ceil(options.length / 2)));
      refill(el, [options, value], () =>
        options.map((/** @type {any[]} */ [place, words], /** @type {number} */ n) => {
          const about = { class: "", title: words, "aria-label": words, "aria-current": place === value && "step", "data-done": done[n], "data-spare": spare.includes(place) };
          return button(String(place + 1), () => send({ do: name, value: place }), about);
        }),
      );
    },
  };
}

/** The stages that have shown a step already. @type {WeakSet<object>} */
const begun = new WeakSet();

/**
 * @param {import("./parts.js").Stage} stage
 * @param {import("./parts.js").PartView} below
 * @returns {import("./parts.js").PartView}
 */
export function stepPart(stage, below) {
  const [heading, story] = [h("h2", { tabindex: -1 }), h(".vk-story.vk-spoken")];
  const el = h("section.vk-step", {}, heading, story, below.el);
  return {
    el,
    show(part) {
      const isNew = !heading.textContent;
      heading.textContent = part.heading;
      Object.assign(el.dataset, { step: part.step, kind: part.kind });
      refill(story, part.story, () => {
        const told = h("div", { ownMarkup: part.story });
        return [told, part.story && aloudButton(part.aloud, () => [part.heading, told.innerText])];
      });
      below.show({ look: "stack", parts: part.parts });
      if (isNew && begun.has(stage)) {
        ignoreTaps(el);
        el.closest("[data-activity]")?.scrollIntoView({ block: "start" });
        // A room's table is outside the step, and may have come up first.
        if (part.kind !== "game" || !document.activeElement?.closest(".vk.vt")) heading.focus({ preventScroll: true });
      }
      begun.add(stage);
    },
  };
}
