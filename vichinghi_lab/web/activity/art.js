// Pictures by their names in art/names.py. Each is asked for once, when it is first needed.

import { h, svgAddress } from "../kit/elements.js";

// A room takes only short messages.
const AT_ONCE = 40;

export class Gallery {
  /** @param {(message: Record<string, unknown>) => Promise<any>} ask */
  constructor(ask) {
    this.ask = ask;
    /** @type {Map<string, string>} */
    this.there = new Map();
    /** @type {Map<string, ((markup: string) => void)[]>} */
    this.awaited = new Map();
    this.fetching = false;
  }

  /**
   * @param {string} name
   * @param {(markup: string) => void} use
   */
  whenThere(name, use) {
    const markup = this.there.get(name);
    if (markup) return use(markup);
    this.awaited.set(name, [...(this.awaited.get(name) ?? []), use]);
    queueMicrotask(() => this.fetch());
  }

  /** Call it again after a lost connection. */
  async fetch() {
    if (this.fetching || !this.awaited.size) return;
    this.fetching = true;
    const names = [...this.awaited.keys()].slice(0, AT_ONCE);
    const { art } = await this.ask({ do: "art", names });
    this.fetching = false;
    if (!art) return;
    for (const name of names) {
      if (art[name]) this.there.set(name, art[name]);
      for (const use of (art[name] && this.awaited.get(name)) || []) use(art[name]);
      this.awaited.delete(name);
    }
    this.fetch();
  }

  /** @param {string} name */
  image(name, spoken = true) {
    const image = h("img", { alt: "", draggable: "false", "data-art": name });
    this.whenThere(name, (markup) => {
      image.src = svgAddress(markup);
      if (spoken) image.alt = /aria-label="([^"]*)"/.exec(markup)?.[1] ?? "";
    });
    return image;
  }
}
