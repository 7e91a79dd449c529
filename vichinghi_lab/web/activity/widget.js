// An activity in a notebook.

import { askKernel, settleInNotebook } from "../host.js";
import { h } from "../kit/elements.js";
import { ActivityView } from "./view.js";

/** @param {{model: import("../host.js").Model, el: HTMLElement}} widget */
function render({ model, el }) {
  const leave = settleInNotebook(model, el);
  const failure = h("p.vk-bad", { role: "alert" });
  const kernel = askKernel(model, (message) => {
    if (message.error) el.append(Object.assign(failure, { textContent: message.error }));
    else view.feed.hear(message);
  });
  const view = new ActivityView(el, (message) => {
    failure.remove();
    return kernel.ask(message);
  });
  el.classList.add("vk-panel");
  view.feed.hear(model.get("_first"));
  view.feed.look();
  return () => {
    view.destroy();
    kernel.end();
    leave();
  };
}

export default { render };
