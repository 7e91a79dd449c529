// One of the desk's models on a page: the projector's lesson or explorer, or the private view.

import { PARTS } from "../activity/parts.js";
import { ActivityView } from "../activity/view.js";
import { ignoreTaps } from "../kit/buttons.js";
import { fill, h } from "../kit/elements.js";
import { answerBars } from "./bars.js";

export const LOOK_MS = 700;

// What a presenter's remote control sends.
/** @type {Record<string, string>} */
const REMOTE = { PageDown: ".mod-primary", PageUp: "[data-move=back]" };

PARTS.bars = ({ words }) => {
  const el = h("div");
  return { el, show: ({ bars, most }) => fill(el, answerBars(bars, words, { most })) };
};

/** @param {HTMLElement} root */
export function obeyTheRemote(root) {
  root.addEventListener("keydown", (event) => {
    const helm = [...root.querySelectorAll("[data-of=helm]")].find((each) => each.clientWidth && !each.closest("[inert]"));
    if (!(event.key in REMOTE) || !helm) return;
    event.preventDefault();
    if (!event.repeat) /** @type {HTMLElement | null} */ (helm.querySelector(REMOTE[event.key]))?.click();
  });
}

export class DeskView {
  /**
   * @param {string} name
   * @param {(message: Record<string, unknown>) => Promise<any>} ask
   * @param {import("../activity/parts.js").Stage["host"]} [host]
   */
  constructor(name, ask, host) {
    this.el = h(".vr-view", { tabindex: -1 });
    /** @type {Promise<any>} */
    let last = Promise.resolve();
    // One at a time, so that a tap on Save cannot overtake what was just typed.
    const inTurn = (/** @type {unknown} */ message) => (last = last.catch(() => {}).then(() => ask({ do: "view", view: name, message })));
    this.view = new ActivityView(this.el, async (message) => (await inTurn(message)).news ?? { lost: true }, host);
    this.isAsking = false;
    this.isStale = true;
    // The next button comes up in the place of the last, so a double tap would skip a step or reveal an answer.
    this.el.addEventListener("click", ({ target }) => {
      const helm = /** @type {Element} */ (target).closest("[data-of=helm]");
      if (helm) ignoreTaps(helm);
    });
  }

  /** Follow what the pupils, or another window, have changed. */
  async refresh() {
    if (this.isAsking) return;
    this.isAsking = true;
    const { revision, lost } = await this.view.feed.ask({ do: this.isStale ? "look" : "step" });
    this.isStale = Boolean(lost);
    if (!lost && revision !== this.view.feed.revision) await this.view.feed.look();
    this.isAsking = false;
  }
}
