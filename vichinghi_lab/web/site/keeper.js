// The entries of site/lockers.py, in the browser's storage. What that refuses is kept for as long as the tab is open.

/** A later format takes another number, and so never overwrites this one. */
const FORMAT = "vichinghi-lab 1";

/** @typedef {Record<string, string | null>} Changes */

export class Keeper {
  /** @param {URL} root Each site on a server has entries of its own. */
  constructor(root) {
    this.prefix = `${FORMAT} ${root.pathname} `;
    /** What the storage held when it was last seen. @type {Map<string, string>} */
    this.stored = new Map();
    /** @type {Map<string, string | null>} */
    this.unsaved = new Map();
  }

  /** What has changed in the storage, by another tab's doing. @returns {Changes} */
  look() {
    const before = this.stored;
    try {
      const ours = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
      this.stored = new Map(ours.map((key) => [key.slice(this.prefix.length), localStorage.getItem(key) ?? ""]));
    } catch {
      return {};
    }
    const names = [...before.keys(), ...this.stored.keys()].filter((name) => before.get(name) !== this.stored.get(name));
    return Object.fromEntries(names.filter((name) => !this.unsaved.has(name)).map((name) => [name, this.stored.get(name) ?? null]));
  }

  /** Whatever was refused before is tried again. @param {Changes} changes */
  write(changes) {
    for (const [name, text] of Object.entries(changes)) this.unsaved.set(name, text);
    for (const [name, text] of this.unsaved) {
      try {
        if (text === null) localStorage.removeItem(this.prefix + name);
        else localStorage.setItem(this.prefix + name, text);
      } catch {
        continue;
      }
      if (text === null) this.stored.delete(name);
      else this.stored.set(name, text);
      this.unsaved.delete(name);
    }
  }

  /** @param {string} name */
  read(name) {
    try {
      return JSON.parse((this.unsaved.has(name) ? this.unsaved : this.stored).get(name) ?? "null");
    } catch {
      return null;
    }
  }

  /** A choice such as the language, which belongs to the browser and not to a pupil. @type {(name: string, value: unknown) => void} */
  choose(name, value) {
    this.write({ [name]: JSON.stringify(value) });
  }

  /** @returns {string[]} */
  get pupils() {
    const ids = this.read("pupils");
    return Array.isArray(ids) && ids.length ? ids : ["0"];
  }

  /** Where the present pupil is in a lesson, for showing before Python has come. @param {string} lesson */
  progressIn(lesson) {
    const saved = this.read(`${this.pupils[0]} lesson ${lesson}`);
    return { at: saved?.at, done: /** @type {string[]} */ (Array.isArray(saved?.done) ? saved.done : []) };
  }
}
