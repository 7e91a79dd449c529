// The explorer that the teacher has sent, on the pupil's tablet.

import { ActivityView } from "../activity/view.js";
import { ignoreTaps } from "../kit/buttons.js";
import { fill, h } from "../kit/elements.js";

export class ExperimentSheet {
  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.link = link;
    this.el = h("main.vr-experiment", { hidden: true });
    this.shown = "";
    this.sent = 0;
    /** @type {ActivityView | null} */
    this.view = null;
    /** @type {Map<number, (news: unknown) => void>} */
    this.waiting = new Map();
  }

  /** @param {{ack?: number, news?: unknown}} message */
  hear({ ack = 0, news = { lost: true } }) {
    this.waiting.get(ack)?.(news);
    this.waiting.delete(ack);
  }

  /** The link went down or came back. */
  relink() {
    for (const ack of this.waiting.keys()) this.hear({ ack });
    // The look that was lost ends first.
    setTimeout(() => this.link.isOpen && this.view?.feed.look());
  }

  /**
   * @param {number | null | undefined} number
   * @param {string} lang
   */
  show(number, lang) {
    this.el.hidden = !number;
    const wanted = number ? `${number} ${lang}` : "";
    if (wanted === this.shown) return;
    this.shown = wanted;
    this.view?.destroy();
    this.view = null;
    if (!number) return fill(this.el);
    const root = h("div", { tabindex: -1 });
    fill(this.el, root);
    ignoreTaps(root, { sudden: true });
    this.view = new ActivityView(root, (message) => this.carry(number, message));
    this.view.feed.look();
  }

  /** @type {(experiment: number, message: Record<string, unknown>) => Promise<any>} */
  carry(experiment, message) {
    return new Promise((resolve) => {
      if (!this.link.isOpen) return resolve({ lost: true });
      this.waiting.set(++this.sent, resolve);
      this.link.send({ move: "explore", experiment, message, n: this.sent });
    });
  }
}
