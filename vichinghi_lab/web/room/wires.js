// The two ways in which a tablet's messages can travel. Each says hello, keeps the order, and breaks only once.

const DISMISSED = 4000;
const NO_MAILBOX = 410;
const OPENING_MS = 2500;

/**
 * @typedef {object} Ears
 * @property {(message: any) => void} hear
 * @property {(reason: string) => void} dismissed The room has ended it on purpose.
 * @property {() => void} broken
 *
 * @typedef {{send: (text: string) => void, close: () => void}} Wire Once closed, it is silent.
 * @typedef {(hello: string, ears: Ears) => Wire} Way
 */

/** @type {Way} */
export function bySocket(hello, ears) {
  // Safari may leave a socket to a local address hanging, with no error.
  const patience = setTimeout(ears.broken, OPENING_MS);
  /** @type {WebSocket} */
  let socket;
  try {
    socket = new WebSocket(`ws://${location.host}/socket`);
  } catch {
    clearTimeout(patience);
    const soon = setTimeout(ears.broken);
    return { send: () => {}, close: () => clearTimeout(soon) };
  }
  socket.onopen = () => {
    clearTimeout(patience);
    socket.send(hello);
  };
  socket.onmessage = ({ data }) => ears.hear(JSON.parse(data));
  socket.onclose = ({ code, reason }) => (code === DISMISSED ? ears.dismissed(reason) : ears.broken());
  return {
    send: (text) => socket.readyState === WebSocket.OPEN && socket.send(text),
    close: () => {
      clearTimeout(patience);
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}

/**
 * Plain requests: one always waits for what the room has to say, and the others go one after another.
 * @type {Way}
 */
export function byMail(hello, ears) {
  const closing = new AbortController();
  const { signal } = closing;
  let box = "";
  let sending = Promise.resolve();
  /** @type {(errand: string, body: string) => Promise<Response>} */
  const post = (errand, body) => fetch(`/mail/${errand}`, { method: "POST", headers: { Authorization: box }, body, signal });
  const fail = () => void (signal.aborted || ears.broken());
  /** @type {(errand: string, body: string) => void} */
  const collect = (errand, body) => {
    post(errand, body)
      .then((response) => response.json())
      .then((mail) => {
        box = mail.box;
        if (!mail.dismissed) collect("collect", "");
        for (const message of mail.messages) if (!signal.aborted) ears.hear(message);
        if (mail.dismissed && !signal.aborted) ears.dismissed(mail.dismissed);
      }, fail);
  };
  collect("open", hello);
  return {
    send: (text) => {
      // If the mailbox has gone, the request that waits on it brings the reason.
      sending = sending.then(() => post("send", text)).then(({ ok, status }) => void (ok || status === NO_MAILBOX || fail()), fail);
    },
    close: () => closing.abort(),
  };
}
