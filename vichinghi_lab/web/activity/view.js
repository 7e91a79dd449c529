// The one view of every activity, wherever it runs. It never learns how its messages travel.

import { prefersStillness } from "../chart/chart.js";
import { download } from "../kit/download.js";
import { fill } from "../kit/elements.js";
import { Gallery } from "./art.js";
import { Feed } from "./feed.js";
import { groupPart } from "./parts.js";

export class ActivityView {
  /**
   * @param {HTMLElement} root
   * @param {Feed["carry"]} carry
   * @param {import("./parts.js").Stage["host"]} [host]
   */
  constructor(root, carry, host) {
    this.host = host;
    this.root = root;
    this.feed = new Feed(carry, (state) => this.show(state));
    this.gallery = new Gallery(carry);
    /** Changes on their way from a slider. A chart that is dragged follows at once. */
    this.dragged = 0;
    this.timer = 0;
    this.stepping = this.ended = false;
    /** @type {import("./parts.js").PartView | null} */
    this.page = null;
    root.classList.add("vk", "vk-activity");
  }

  /** @type {import("./parts.js").Stage["send"]} */
  async send(message, { glide = true } = {}) {
    this.dragged += Number(!glide);
    const news = await this.feed.ask(message);
    this.dragged -= Number(!glide);
    const file = news.reply?.file;
    if (file) download(file.name, file.content ?? Uint8Array.from(atob(file.base64), (letter) => letter.charCodeAt(0)), file.type);
    return news;
  }

  /** @param {any} state */
  show({ activity, lang, words, page }) {
    const { root } = this;
    const focused = root.contains(document.activeElement);
    if (!this.page || root.lang !== lang || root.dataset.activity !== activity) {
      const send = this.send.bind(this);
      this.page = groupPart({ send, gallery: this.gallery, words, host: this.host, glides: () => !this.dragged });
      Object.assign(root, { lang }).dataset.activity = activity;
      fill(root, this.page.el);
    }
    this.page.show(page);
    if (focused && !root.contains(document.activeElement)) root.focus({ preventScroll: true });
    this.gallery.fetch();
    this.goOn();
  }

  /** The page asks for each slice of long work in turn, so none is done for a page that has gone. */
  goOn() {
    clearTimeout(this.timer);
    const wait = this.feed.state?.wait ?? null;
    this.root.setAttribute("aria-busy", String(wait !== null));
    if (wait === null || this.stepping || this.ended) return;
    const step = async () => {
      this.stepping = true;
      const { lost } = await this.send({ do: "step" });
      this.stepping = false;
      if (!lost) this.goOn();
    };
    this.timer = window.setTimeout(step, prefersStillness() ? 0 : wait);
  }

  destroy() {
    this.ended = true;
    clearTimeout(this.timer);
  }
}
