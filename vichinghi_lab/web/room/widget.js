// The teacher's panel in a notebook.

import { askKernel, settleInNotebook } from "../host.js";
import { kernelStatus } from "../internals.js";
import { RoomPanel } from "./panel.js";

const PATIENCE_MS = 4000;

/** @param {{model: import("../host.js").Model, el: HTMLElement}} view */
function render({ model, el }) {
  const leave = settleInNotebook(model, el);
  const kernel = askKernel(model, (message) => {
    if (message.error) panel.problem = message.error;
  });
  /** @type {RoomPanel} */
  const panel = new RoomPanel(el, model.get("_kit"), async (message) => {
    const { reply, lost } = await kernel.ask(message);
    return lost ? { closed: panel.say("gone") } : reply;
  });
  const watch = setInterval(() => {
    if (el.closest(".jupyter-widgets-disconnected")) {
      panel.destroy();
      panel.halt(panel.say("gone"));
    } else if (panel.waiting && performance.now() - panel.askedAt > PATIENCE_MS && kernelStatus(model) === "busy") {
      panel.halt(panel.say("busy"));
    }
  }, 300);
  return () => {
    clearInterval(watch);
    kernel.end();
    panel.destroy();
    leave();
  };
}

export default { render };
