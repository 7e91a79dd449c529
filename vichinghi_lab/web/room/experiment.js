// The explorer that the teacher has sent, on the pupil's tablet.

import { ActivityView } from "../activity/view.js";
import { ignoreTaps } from "../kit/buttons.js";
import { fill, h } from "../kit/elements.js";

export class ExperimentSheet {
  /**
   * @param {import("./link.js").Link} link
   * @param {() => void} changed
   */
  constructor(link, changed) {
    this.changed = changed;
    /** Whether the explorer has just had to go back. */
    this.failed = false;
    this.link = link;
    this.el = h("main.vr-experiment", { hidden: true });
    this.shown = "";
    this.sent = 0;
    /** @type {ActivityView | null} */
    this.view = null;
    /** @type {Map<number, (news: unknown) => void>} */
    this.waiting = new Map();
  }

  /** @param {{ack?: number, news?: {lost?: boolean, failed?: boolean}}} message */
  hear({ ack = 0, news = { lost: true } }) {
    this.waiting.get(ack)?.(news);
    if (this.waiting.delete(ack) && news.failed) this.tell(true);
  }

  /** @param {boolean} failed */
  tell(failed) {
    this.failed = failed;
    this.changed();
  }

  /** The link went down or came back. */
  relink() {
    for (const ack of this.waiting.keys()) this.hear({ ack });
    // The look that was lost ends first.
    setTimeout(() => this.link.isOpen && this.view?.feed.look());
  }

  /**
   * @param {string | null | undefined} key
   * @param {string} lang
   */
  show(key, lang) {
    this.el.hidden = !key;
    const wanted = key ? `${key} ${lang}` : "";
    if (wanted === this.shown) return;
    [this.shown, this.failed] = [wanted, false];
    this.view?.destroy();
    this.view = null;
    scrollTo(0, 0);
    if (!key) return fill(this.el);
    const root = h("div", { tabindex: -1 });
    fill(this.el, root);
    ignoreTaps(root, { sudden: true });
    this.view = new ActivityView(root, (message) => this.carry(key, message));
    this.view.feed.look();
  }

  /** @type {(experiment: string, message: Record<string, unknown>) => Promise<any>} */
  carry(experiment, message) {
    return new Promise((resolve) => {
      if (!this.link.isOpen) return resolve({ lost: true });
      this.waiting.set(++this.sent, resolve);
      this.link.send({ move: "explore", experiment, message, n: this.sent });
    });
  }
}
