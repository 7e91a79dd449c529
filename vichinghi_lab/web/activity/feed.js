// The page's end of activities/feed.py: it keeps the state whole from the changes that arrive.

import { changed } from "./changes.js";

export class Feed {
  /**
   * @param {(message: Record<string, unknown>) => Promise<any>} carry Takes a message to the model, and gives what
   *   came back, or `{lost: true}`. It never fails.
   * @param {(state: any) => void} show
   */
  constructor(carry, show) {
    this.carry = carry;
    this.show = show;
    this.revision = 0;
    /** @type {any} */
    this.state = null;
    this.looking = false;
  }

  /** @param {Record<string, unknown>} message */
  async ask(message) {
    const news = await this.carry(message);
    this.hear(news);
    return news;
  }

  async look() {
    if (this.looking) return;
    this.looking = true;
    await this.ask({ do: "look" });
    this.looking = false;
  }

  /** News from the model, asked for or not. @param {any} news */
  hear({ revision, state, changes }) {
    if (!state && (!changes || revision <= this.revision)) return;
    if (!state && (revision !== this.revision + 1 || !this.state)) return void this.look();
    this.revision = revision;
    this.state = state ?? changed(this.state, changes);
    this.show(this.state);
  }
}
