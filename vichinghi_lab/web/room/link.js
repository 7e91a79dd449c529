// The tablet's socket. It comes back by itself after sleep, lost wifi or a restart of the room.

const DISMISSED = 4000;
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
    /** @type {WebSocket | null} */
    this.socket = null;
    this.wanted = false;
    this.failures = 0;
    this.timer = 0;
    /** When something was sent that has had no answer since. @type {number | null} */
    this.askedAt = null;
    setInterval(() => this.check(), PING_MS);
    const hurry = () => this.wanted && !this.socket && this.connect();
    addEventListener("online", hurry);
    document.addEventListener("visibilitychange", () => {
      this.send({ move: "looking", on: !document.hidden });
      if (!document.hidden) hurry();
    });
  }

  connect() {
    this.stop();
    this.wanted = true;
    this.askedAt = Date.now();
    const socket = (this.socket = new WebSocket(`ws://${location.host}/socket`));
    socket.onopen = () => {
      this.send({ move: "hello", ...this.listener.hello() });
      if (document.hidden) this.send({ move: "looking", on: false });
    };
    socket.onmessage = ({ data }) => {
      this.askedAt = null;
      this.failures = 0;
      this.listener.hear(JSON.parse(data));
    };
    socket.onclose = ({ code, reason }) => {
      if (code !== DISMISSED) return this.retry();
      this.stop();
      this.listener.dismissed(reason);
    };
  }

  stop() {
    clearTimeout(this.timer);
    this.wanted = false;
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  retry() {
    this.stop();
    this.wanted = true;
    // At slightly different moments, or a whole class would knock at once.
    const wait = RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)] * (0.75 + Math.random() / 2);
    this.timer = window.setTimeout(() => this.connect(), wait);
    this.listener.lost();
  }

  /** @param {Record<string, unknown>} message */
  send(message) {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.askedAt ??= Date.now();
    this.socket.send(JSON.stringify(message));
  }

  // A socket whose wifi has gone looks open for minutes.
  check() {
    if (!this.socket) return;
    if (this.askedAt !== null && Date.now() - this.askedAt > SILENCE_MS) this.retry();
    else if (!document.hidden) this.send({ move: "ping" });
  }
}
