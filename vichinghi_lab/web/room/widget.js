// The teacher's panel in a notebook.

import { settleInNotebook } from "../host.js";
import { RoomPanel } from "./panel.js";

const PATIENCE_MS = 4000;
const LOST_MS = 20_000;

/** @param {{model: import("../host.js").Model, el: HTMLElement}} view */
function render({ model, el }) {
  const leave = settleInNotebook(model, el);
  /** @type {Map<string, (reply: any) => void>} */
  const waiting = new Map();
  /** @param {Record<string, unknown>} message */
  const ask = (message) =>
    new Promise((resolve) => {
      // Two views of one widget hear each other's replies.
      const ticket = Math.random().toString(36);
      waiting.set(ticket, resolve);
      model.send({ ...message, ticket });
    });
  const panel = new RoomPanel(el, model.get("_kit"), ask);
  /** @param {any} message */
  const hear = (message) => {
    if (message.error) panel.problem = message.error;
    waiting.get(message.ticket)?.(message.reply);
    waiting.delete(message.ticket);
  };
  model.on("msg:custom", hear);

  const watch = setInterval(() => {
    const busy = model.widget_manager?.kernel?.status === "busy";
    const silence = waiting.size ? performance.now() - panel.askedAt : 0;
    if (el.closest(".jupyter-widgets-disconnected")) {
      panel.destroy();
      panel.halt(panel.say("gone"));
    } else if (silence > LOST_MS && !busy) {
      // A message can be lost with the connection, and an idle kernel that has not answered never will.
      for (const ticket of waiting.keys()) hear({ ticket, reply: { closed: panel.say("gone") } });
    } else if (silence > PATIENCE_MS && busy) panel.halt(panel.say("busy"));
  }, 300);
  return () => {
    clearInterval(watch);
    model.off("msg:custom", hear);
    panel.destroy();
    leave();
  };
}

export default { render };
