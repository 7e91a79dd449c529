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
  const carry = (/** @type {Record<string, unknown>} */ message) => {
    failure.remove();
    return kernel.ask(message);
  };
  /** Other widgets that are drawn in this one, by their places. @type {Map<HTMLElement, any>} */
  const guests = new Map();
  const dismiss = (all = false) => guests.forEach((guest, place) => (all || !el.contains(place)) && guests.delete(place) && guest.remove());
  const view = new ActivityView(el, carry, async (place, id) => {
    const guest = await model.widget_manager.create_view(await model.widget_manager.get_model(id));
    dismiss();
    guests.set(place, guest);
    while (el.contains(place) && !place.isConnected && !view.ended) await new Promise(requestAnimationFrame);
    if (place.isConnected) guest.luminoWidget.constructor.attach(guest.luminoWidget, place);
  });
  el.classList.add("vk-panel");
  view.feed.hear(model.get("_first"));
  view.feed.look();
  const unseat = seatGuest(model, el, host);
  return () => {
    unseat();
    view.destroy();
    dismiss(true);
    kernel.end();
    leave();
  };
}

export default { render };
