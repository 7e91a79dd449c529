// A guess of one number: slid by those who do not type yet, typed by the others.

import { showLock } from "./explorer_lock.js";
import { h } from "./kit/elements.js";

/** @param {{model: import("./host.js").Model, el: HTMLElement}} view */
function render({ model, el }) {
  const form = model.get("form");
  const isChance = form.kind === "chance";
  const slider = h("input", { type: "range", min: form.least, max: form.most, "aria-label": form.slider });
  const field = h("input", { type: "text", autocomplete: "off", spellcheck: "false", maxlength: 100 });
  field.placeholder = form[`example_${form.kind}`];
  field.dataset.guess = "field";

  const slid = () => {
    slider.classList.remove("vk-untouched");
    field.value = isChance ? `${slider.value}%` : slider.value;
  };
  // A tap on the knob where it stands is a guess too, though it changes nothing.
  for (const event of ["input", "pointerup"]) slider.addEventListener(event, slid);
  field.addEventListener("input", () => slider.classList.add("vk-untouched"));
  const reset = () => {
    field.value = "";
    slider.value = String(Math.round((form.least + form.most) / 2));
    slider.classList.add("vk-untouched");
  };
  reset();

  /** @type {string[]} */
  const marks = isChance ? form.scale : [String(form.least), String(form.most)];
  const scale = h(".vk-scale", {}, ...marks.map((mark) => h("span", {}, mark)));
  showLock(model, el, {
    above: [
      h(".vk-cards", { ownMarkup: form.picture }),
      h(".vk-slide", {}, slider, scale),
    ],
    beside: [h("label.vk-row", {}, form.field, field)],
    read: () => field.value,
    reset,
  });
}

export default { render };
