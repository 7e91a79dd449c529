// What every kind of guess shares: the question, the button that locks it, and the remarks afterwards.

import { h } from "./kit/elements.js";

/**
 * @param {import("./host.js").Model} model
 * @param {HTMLElement} el
 * @param {{above: HTMLElement[], beside: HTMLElement[], read: () => unknown, reset: () => void}} input
 */
export function showLock(model, el, input) {
  const words = model.get("form");
  const refusal = h("p.vk-bad", { role: "alert", hidden: true });
  const button = h("button.jupyter-button.mod-primary", { type: "submit" }, words.lock);
  button.dataset.guess = "lock";
  const asking = h(
    "form",
    { class: "vk-asking" },
    h("p.vk-kicker", {}, words.title),
    h("p.vk-title", {}, words.question),
    ...input.above,
    h(".vk-row", {}, ...input.beside, button),
    refusal,
  );
  asking.addEventListener("submit", (event) => {
    event.preventDefault();
    model.send({ guess: input.read() });
  });
  // The notebook cancels Enter on its way up, and with it the form's own way of submitting.
  asking.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    asking.requestSubmit();
  });
  asking.addEventListener("input", () => (refusal.hidden = true));

  const remarks = h("p.vk-remarks", { role: "status" });
  const again = h("button.jupyter-button", { type: "button" }, words.again);
  again.dataset.guess = "again";
  again.addEventListener("click", () => model.send({ again: true }));
  const question = h("p.vk-muted", {}, words.question);
  const locked = h(".vk-locked", {}, h("div", {}, question, remarks), again);

  const show = () => {
    const state = model.get("state");
    const focused = el.contains(document.activeElement);
    const changed = asking.hidden !== Boolean(state.remarks);
    asking.hidden = Boolean(state.remarks);
    locked.hidden = !state.remarks;
    refusal.textContent = state.refusal ?? "";
    refusal.hidden = !state.refusal;
    remarks.textContent = [...(state.remarks ?? []), state.notice ?? ""].join(" ").trim();
    if (changed && !state.remarks) input.reset();
    // A hidden button drops the focus on the cell, where the next key would be a command.
    if (changed && focused) el.focus({ preventScroll: true });
  };
  el.classList.add("vk-lock");
  el.tabIndex = -1;
  el.append(asking, locked);
  model.on("change:state", show);
  show();
}
