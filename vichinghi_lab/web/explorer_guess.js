// A guess of one number: slid by those who do not type yet, typed by the others.

import { make, showLock } from "./explorer_lock.js";

/** @param {{model: import("./host.js").Model, el: HTMLElement}} view */
function render({ model, el }) {
  const form = model.get("form");
  const isChance = form.kind === "chance";
  const slider = make("input", { type: "range", min: form.least, max: form.most, ariaLabel: form.slider });
  const field = make("input", { type: "text", autocomplete: "off", spellcheck: false, maxLength: 100 });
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
  const scale = make("div", { className: "vk-scale" }, ...marks.map((mark) => make("span", {}, mark)));
  showLock(model, el, {
    above: [
      make("div", { className: "vk-cards", innerHTML: form.picture }),
      make("div", { className: "vk-slide" }, slider, scale),
    ],
    beside: [make("label", { className: "vk-row" }, form.field, field)],
    read: () => field.value,
    reset,
  });
}

export default { render };
