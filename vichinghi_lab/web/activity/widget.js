// An activity in a notebook.

import { askKernel, settleInNotebook } from "../host.js";
import { h } from "../kit/elements.js";
import { ActivityView } from "./view.js";

/**
 * Another widget under the activity, for as long as the trait `_guest` names one. Returns what sends it away.
 * @param {import("../host.js").Model} model
 * @param {HTMLElement} root
 * @param {any} host anywidget's
 */
function seatGuest(model, root, host) {
  let stay = new AbortController();
  const seat = async () => {
    stay.abort();
    const { signal } = (stay = new AbortController());
    const guest = model.get("_guest") && (await host.getWidget(model.get("_guest")));
    if (!guest || signal.aborted) return;
    const el = root.appendChild(h(".vk-guest")).appendChild(h("div"));
    signal.addEventListener("abort", () => el.parentElement?.remove());
    await guest.render({ el, signal });
  };
  model.on("change:_guest", seat);
  seat();
  return () => stay.abort();
}

/** @param {{model: import("../host.js").Model, el: HTMLElement, host: unknown}} widget */
function render({ model, el, host }) {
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
  const unseat = seatGuest(model, el, host);
  return () => {
    unseat();
    view.destroy();
    kernel.end();
    leave();
  };
}

export default { render };
