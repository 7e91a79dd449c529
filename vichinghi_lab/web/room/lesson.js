// The lesson that the teacher leads, or the explorer that they have sent, on the pupil's tablet.

import { ActivityView } from "../activity/view.js";
import { ignoreTaps } from "../kit/buttons.js";
import { fill, h } from "../kit/elements.js";

export class LessonSheet {
  /**
   * @param {import("./link.js").Link} link
   * @param {import("./outbox.js").Outbox} outbox
   * @param {() => void} changed
   */
  constructor(link, outbox, changed) {
    this.changed = changed;
    /** Whether the step has just had to go back. */
    this.failed = false;
    this.link = link;
    this.outbox = outbox;
    this.el = h("main.vr-lesson", { hidden: true });
    this.shown = this.led = "";
    this.sent = 0;
    this.aside = h("p.vk-muted.vr-aside", { hidden: true });
    /** @type {{numbers: number[], note: string} | null} */
    this.ownDeck = null;
    this.steps = new MutationObserver(() => this.ownDeck && this.setAside(this.ownDeck));
    /** @type {ActivityView | null} */
    this.view = null;
    /** @type {Map<number, (news: unknown) => void>} */
    this.waiting = new Map();
  }

  /** @param {{ack?: number, news?: any}} message */
  hear({ ack = 0, news = { lost: true } }) {
    // An answer that was sent again, after an outage, is no longer waited for.
    (this.waiting.get(ack) ?? (() => news.revision && this.look()))(news);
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
    this.look();
  }

  /** @param {LessonSheet["ownDeck"]} ownDeck */
  setAside(ownDeck) {
    this.ownDeck = ownDeck;
    const told = [...this.el.querySelectorAll(".vk-story, .vk-q-prompt")].flatMap((each) => each.textContent?.match(/\d+/g) ?? []);
    this.aside.hidden = !ownDeck?.numbers.some((number) => told.includes(String(number)));
    if (ownDeck && this.aside.textContent !== ownDeck.note) this.aside.textContent = ownDeck.note;
  }

  look() {
    this.view?.feed.ask({ do: "look" });
  }

  /**
   * @param {{key: string} | null | undefined} lesson All else in it changes when the teacher leads on.
   * @param {string} lang
   */
  show(lesson, lang) {
    const [wanted, led] = [lesson ? `${lesson.key} ${lang}` : "", JSON.stringify(lesson ?? null)];
    if (wanted === this.shown && led === this.led) return;
    this.led = led;
    if (wanted !== this.shown) {
      [this.shown, this.failed] = [wanted, false];
      this.view?.destroy();
      const root = h("div", { tabindex: -1 });
      fill(this.el, root, this.aside);
      this.view = lesson ? new ActivityView(root, (message) => this.carry(lesson.key, message)) : null;
      this.steps.observe(root, { childList: true, subtree: true });
      scrollTo(0, 0);
    }
    // It arrives under a finger that was on its way to something else.
    ignoreTaps(this.el, { sudden: true });
    this.look();
  }

  /** @type {(lesson: string, message: Record<string, any>) => Promise<any>} */
  carry(lesson, message) {
    return new Promise((resolve) => {
      const move = { move: "page", lesson, message, n: ++this.sent };
      const isAnswer = ["submit", "write"].includes(message.do);
      const n = isAnswer ? this.outbox.post(move) : move.n;
      if (!n || !this.link.isOpen) return resolve({ lost: true });
      this.waiting.set(n, resolve);
      if (!isAnswer) this.link.send(move);
    });
  }
}
