// Short animations that show what moved. None runs for a user who asks for reduced motion.

import { h } from "../kit/elements.js";

const GLIDE = { duration: 450, easing: "cubic-bezier(.2, .8, .3, 1)" };

export function wantsStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * Let an element arrive at its place from where something else was.
 * @param {Element} element
 * @param {DOMRect | undefined} from
 * @param {KeyframeAnimationOptions} [timing]
 */
export function glide(element, from, timing = {}) {
  if (!from?.width || wantsStillness()) return;
  const to = element.getBoundingClientRect();
  if (!to.width) return;
  const transform = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
  const place = { transformOrigin: "0 0", zIndex: 3 };
  element.animate([{ transform, ...place }, { transform: "none", ...place }], { ...GLIDE, ...timing });
}

/** @param {Element} element */
export function shake(element) {
  if (!wantsStillness()) element.animate({ translate: ["0", "-6px", "6px", "-4px", "4px", "0"] }, 350);
}

/**
 * A call across the table. The status line says the same, so it may simply not be shown.
 * @param {Element} stage
 * @param {string} kind
 * @param {string} words
 */
export function shout(stage, kind, words) {
  if (wantsStillness()) return;
  stage.querySelector(".vt-shout")?.remove();
  const bubble = h(".vt-shout", { "data-kind": kind, "aria-hidden": "true" }, words);
  stage.append(bubble);
  const frames = { scale: [0.4, 1.1, 1, 1, 1.2], opacity: [0, 1, 1, 1, 0], offset: [0, 0.2, 0.3, 0.75, 1] };
  bubble.animate(frames, kind === "go" ? 650 : 1200).onfinish = () => bubble.remove();
}

export function confetti() {
  const flakes = Array.from({ length: wantsStillness() ? 0 : 36 }, (_, n) => {
    const flake = h("i");
    flake.style.setProperty("--n", String(n));
    flake.style.setProperty("--lag", String((n * 7) % 12));
    return flake;
  });
  return h(".vt-confetti", { "aria-hidden": "true" }, ...flakes);
}
