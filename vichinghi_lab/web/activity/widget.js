// An activity in a notebook.

import { askKernel, settleInNotebook } from "../host.js";
import { viewOf } from "../internals.js";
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
  const carry = (/** @type {Record<string, unknown>} */ message) => {
    failure.remove();
    return kernel.ask(message);
  };
  /** Other widgets that are drawn in this one, by their places. @type {Map<HTMLElement, any>} */
  const guests = new Map();
  const dismiss = (all = false) => guests.forEach((guest, place) => (all || !el.contains(place)) && guests.delete(place) && guest.remove());
  /** @type {(place: HTMLElement, id: string) => Promise<void>} */
  const seat = async (place, id) => {
    const guest = await viewOf(model, id);
    dismiss();
    guests.set(place, guest);
    while (el.contains(place) && !place.isConnected && !view.ended) await new Promise(requestAnimationFrame);
    if (place.isConnected) guest.attach(place);
  };
  const view = new ActivityView(el, carry, seat);
  // The trait `_guest` names a widget to go under the whole activity.
  const seatBelow = () => {
    el.querySelector(":scope > .vk-guest")?.remove();
    if (model.get("_guest")) seat(el.appendChild(h(".vk-guest")), model.get("_guest"));
  };
  el.classList.add("vk-panel");
  view.feed.hear(model.get("_first"));
  view.feed.look();
  model.on("change:_guest", seatBelow);
  seatBelow();
  return () => {
    model.off("change:_guest", seatBelow);
    view.destroy();
    dismiss(true);
    kernel.end();
    leave();
  };
}

export default { render };
