// The table in a notebook. This is the game's only clock: while the table is in sight it sends a
// tick, and the next only when the kernel has answered. So nothing runs after the view is gone,
// and nothing piles up behind a busy cell.

import { settleInNotebook } from "../host.js";
import { kernelStatus } from "../internals.js";
import { speaker } from "../kit/words.js";
import { BEAT_MS, tickEvery } from "./pace.js";
import { TableView } from "./table.js";

const PATIENCE_MS = 2000;
const LOST_MS = 30_000;

/** @param {{model: import("../host.js").Model, el: HTMLElement}} view */
function render({ model, el }) {
  const id = Math.random().toString(36).slice(2);
  const view = new TableView(el, (message) => model.send({ ...message, view: id }));
  const leave = settleInNotebook(model, el);
  const show = () => {
    const [kit, state] = [model.get("_kit"), model.get("_state")];
    if (state.kit !== kit.key) return;
    view.receive(kit);
    view.receive(state);
  };

  let inSight = false;
  let waiting = false;
  let sentAt = -Infinity;
  const beat = () => {
    const say = speaker(model.get("_kit").words);
    const status = kernelStatus(model);
    const since = performance.now() - sentAt;
    if (el.closest(".jupyter-widgets-disconnected") || status === "dead") return view.halt(say("gone"));
    if (waiting && since > PATIENCE_MS) view.halt(say(status === "busy" ? "busy" : "silent"));
    // A tick can be lost with the connection. An idle kernel that has not answered never will.
    const lost = since > LOST_MS && status !== "busy";
    if (!inSight || document.hidden || (waiting ? !lost : since < tickEvery(model.get("_state")))) return;
    waiting = true;
    sentAt = performance.now();
    model.send({ move: "tick", view: id, locale: navigator.language });
  };

  /** @param {any} message */
  const hear = (message) => {
    if (message.error) view.receive({ type: "notice", kind: "refusal", text: message.error });
    if (message.view !== id) return;
    if (message.tick) {
      waiting = false;
      view.halt("");
    }
    if (message.reply) view.receive(message.reply);
  };

  show();
  model.on("change:_state", show);
  model.on("msg:custom", hear);
  const sight = new IntersectionObserver((entries) => {
    inSight = entries[entries.length - 1].isIntersecting;
    beat();
  });
  sight.observe(el);
  const timer = setInterval(beat, BEAT_MS);
  return () => {
    clearInterval(timer);
    sight.disconnect();
    model.off("change:_state", show);
    model.off("msg:custom", hear);
    view.destroy();
    leave();
  };
}

export default { render };
