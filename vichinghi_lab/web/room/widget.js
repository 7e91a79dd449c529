// The teacher's panel in a notebook.

import { askKernel, settleInNotebook } from "../host.js";
import { kernelStatus } from "../internals.js";
import { RoomPanel } from "./panel.js";

const PATIENCE_MS = 4000;

/**
 * @param {Window} opened A blank one.
 * @param {{script: string, style: string, start: {lang: string}}} files
 * @param {(message: Record<string, unknown>) => Promise<any>} askTheDesk
 */
function furnish(opened, { script, style, start }, askTheDesk) {
  const page = Object.assign(opened, { askTheDesk }).document;
  page.documentElement.lang = start.lang;
  Object.assign(page.body, { className: "vk vr-page" }).dataset.start = JSON.stringify(start);
  page.head.append(
    Object.assign(page.createElement("style"), { textContent: style }),
    Object.assign(page.createElement("script"), { type: "module", textContent: script }),
  );
}

/** @param {{model: import("../host.js").Model, el: HTMLElement}} view */
function render({ model, el }) {
  const leave = settleInNotebook(model, el);
  const kernel = askKernel(model, (message) => {
    if (message.error) panel.problem = message.error;
  });
  /** @param {Record<string, unknown>} message */
  const ask = async (message) => {
    const { reply, lost } = await kernel.ask(message);
    return lost ? { closed: panel.say("gone") } : reply;
  };
  /** @type {RoomPanel} */
  const panel = new RoomPanel(el, model.get("_kit"), ask, (open) => {
    const opened = open("");
    if (opened) ask({ do: "private_page" }).then((files) => (files.script ? furnish(opened, files, ask) : opened.close()));
    return opened;
  });
  // The private view cannot outlive the page whose way to the kernel it uses.
  const shut = () => panel.privateView?.close();
  addEventListener("pagehide", shut);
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
    shut();
    removeEventListener("pagehide", shut);
    kernel.end();
    panel.destroy();
    leave();
  };
}

export default { render };
