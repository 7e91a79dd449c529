// The tablet's link to the room. It comes back by itself after sleep, lost wifi or a restart of the room.

import { byMail, bySocket } from "./wires.js";

const PING_MS = 3000;
const SILENCE_MS = 9000;
const RETRY_MS = [200, 500, 1000, 2000, 3000];

/**
 * @typedef {object} LinkListener
 * @property {() => Record<string, unknown>} hello What to say first, each time that it connects.
 * @property {(message: any) => void} hear
 * @property {(reason: string) => void} dismissed The room has closed it on purpose.
 * @property {() => void} lost It will try again, unless it is stopped.
 */

export class Link {
  /** @param {LinkListener} listener */
  constructor(listener) {
    this.listener = listener;
    /** @type {import("./wires.js").Wire | null} */
    this.wire = null;
    /** The ways by which the room has ever answered. @type {Set<import("./wires.js").Way>} */
    this.proven = new Set();
    /** The ways that this attempt has yet to try. @type {import("./wires.js").Way[]} */
    this.untried = [];
    this.isOpen = false;
    this.wanted = false;
    this.failures = 0;
    this.timer = 0;
    /** When something was sent that has had no answer since. @type {number | null} */
    this.askedAt = null;
    setInterval(() => this.check(), PING_MS);
    const hurry = () => this.wanted && !this.wire && this.connect();
    addEventListener("online", hurry);
    document.addEventListener("visibilitychange", () => {
      this.send({ move: "looking", on: !document.hidden });
      if (!document.hidden) hurry();
    });
  }

  connect() {
    const needsMail = this.proven.has(byMail) && !this.proven.has(bySocket);
    this.untried = needsMail ? [byMail, bySocket] : [bySocket, byMail];
    this.tryNextWay();
  }

  stop() {
    clearTimeout(this.timer);
    this.wanted = this.isOpen = false;
    this.wire?.close();
    this.wire = null;
  }

  /** The link is lost only when no way is left. */
  tryNextWay() {
    this.stop();
    this.wanted = true;
    const way = this.untried.shift();
    if (!way) {
      // At slightly different moments, or a whole class would knock at once.
      const wait = RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)] * (0.75 + Math.random() / 2);
      this.timer = window.setTimeout(() => this.connect(), wait);
      return this.listener.lost();
    }
    this.askedAt = Date.now();
    this.wire = way(JSON.stringify({ move: "hello", ...this.listener.hello() }), {
      hear: (message) => {
        const isFirst = !this.isOpen;
        Object.assign(this, { isOpen: true, askedAt: null, failures: 0, untried: [] });
        this.proven.add(way);
        if (isFirst && document.hidden) this.send({ move: "looking", on: false });
        this.listener.hear(message);
      },
      dismissed: (reason) => {
        this.proven.add(way);
        this.stop();
        this.listener.dismissed(reason);
      },
      broken: () => this.tryNextWay(),
    });
  }

  /** While the link is down this drops the message: a move would be stale by the time it is back. @param {Record<string, unknown>} message */
  send(message) {
    if (!this.isOpen) return;
    this.askedAt ??= Date.now();
    this.wire?.send(JSON.stringify(message));
  }

  // A wire whose wifi has gone looks open for minutes.
  check() {
    if (!this.wire) return;
    if (this.askedAt !== null && Date.now() - this.askedAt > SILENCE_MS) this.tryNextWay();
    else if (!document.hidden) this.send({ move: "ping" });
  }
}
