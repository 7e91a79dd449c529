// A pupil's answer, kept until the room says that it has read it: through an outage, a reload and a closed tab.

import { stored } from "./stored.js";

const SLOW_MS = 1000;

export class Outbox {
  /**
   * @param {import("./link.js").Link} link
   * @param {() => void} changed
   */
  constructor(link, changed) {
    this.link = link;
    this.changed = changed;
    this.shelf = "";
    /** @type {Record<string, unknown> | null} */
    this.answer = null;
    /** What the pupil should be told. @type {"" | "waits" | "late"} */
    this.status = "";
    this.timer = 0;
  }

  /** Take up what that seat has left, and send it if the link is open. The room counts it once. @param {string} token */
  resume(token) {
    const shelf = `answer-${token.slice(0, 8)}`;
    this.answer = stored("localStorage", shelf) ?? (shelf === this.shelf ? this.answer : null);
    this.shelf = shelf;
    if (!this.answer) return;
    this.status = "waits";
    this.link.send(this.answer);
  }

  /**
   * The first answer stands, because the room may have it already. Gives the number of its acknowledgement.
   * @param {Record<string, unknown>} answer
   */
  post(answer) {
    if (this.answer) return 0;
    const n = Date.now();
    this.answer = { ...answer, n };
    stored("localStorage", this.shelf, this.answer);
    this.link.send(this.answer);
    this.timer = window.setTimeout(() => this.tell("waits"), SLOW_MS);
    this.tell(this.link.isOpen ? "" : "waits");
    return n;
  }

  /** @param {{ack?: number | null, late?: boolean}} message */
  hear({ ack, late }) {
    if (!this.answer || ack !== this.answer.n) return;
    this.empty();
    this.tell(late ? "late" : "");
  }

  empty() {
    clearTimeout(this.timer);
    stored("localStorage", this.shelf, null);
    this.answer = null;
    this.status = "";
  }

  /** @param {Outbox["status"]} status */
  tell(status) {
    this.status = status;
    this.changed();
  }
}
