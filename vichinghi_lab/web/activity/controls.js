// The parts that a learner sets or presses. Each keeps its elements from one state to the next, and so its focus.

import { button, press } from "../kit/buttons.js";
import { inBase64 } from "../kit/download.js";
import { h, refill } from "../kit/elements.js";

/** @typedef {import("./parts.js").Maker} Maker */

/** @type {Maker} */
export function sliderPart({ send }) {
  /** @type {any} */
  let part;
  let sending = false;
  const valueAt = () => (part.stops ? part.stops[input.valueAsNumber][0] : input.valueAsNumber);
  const read = () => {
    shown.textContent = part.stops ? part.stops[input.valueAsNumber][1] : input.value;
    input.setAttribute("aria-valuetext", shown.textContent);
  };
  const settle = () => {
    input.value = part.stops ? part.stops.findIndex((/** @type {any[]} */ [value]) => value === part.value) : part.value;
    read();
  };
  // One value is on its way at a time, and then the latest, so a drag never queues behind itself.
  const slid = async () => {
    read();
    if (sending) return;
    sending = true;
    for (let sent; sent !== valueAt(); ) await send({ do: part.name, of: part.of, value: (sent = valueAt()) }, { glide: false });
    sending = false;
    settle();
  };
  const input = h("input", { type: "range", oninput: slid });
  const [name, shown] = [h("span"), h("b", { "aria-hidden": "true" })];
  const steps = [-1, 1].map((by) =>
    button(by < 0 ? "−" : "+", () => {
      input.valueAsNumber += by;
      slid();
    }),
  );
  const el = h(".vk-slider", {}, name, steps[0], input, steps[1], shown);
  return {
    el,
    show(next) {
      part = next;
      name.textContent = part.label;
      input.setAttribute("aria-label", part.label);
      Object.assign(input, { min: part.least ?? 0, max: part.most ?? part.stops.length - 1 });
      el.toggleAttribute("data-steps", Boolean(part.steps));
      input.disabled = input.min === input.max;
      steps.forEach((each, n) => Object.assign(each, { hidden: !part.steps, title: part.steps?.[n] ?? "" }).setAttribute("aria-label", each.title));
      if (!sending) settle();
    },
  };
}

/** @type {Maker} */
export function choicePart({ send, gallery }) {
  const [name, strip] = [h("span"), h(".vk-strip", { role: "group" })];
  return {
    el: h(".vk-choice", {}, name, strip),
    show({ label, options, art, value, ...part }) {
      name.textContent = label;
      strip.setAttribute("aria-label", label);
      strip.parentElement?.toggleAttribute("data-art", Boolean(art));
      refill(strip, [options, art], () =>
        options.map((/** @type {any[]} */ [option, words], /** @type {number} */ n) => {
          const about = { "data-value": String(option), "aria-label": art && words, title: art && words };
          return button(art ? h("span", {}, gallery.image(art[n], false), part.named && words) : words, () => send({ do: part.name, of: part.of, value: option }), about);
        }),
      );
      [...strip.children].forEach((each, n) => press(/** @type {HTMLElement} */ (each), options[n][0] === value));
    },
  };
}

/** @type {Maker} */
export function menuPart({ send }) {
  /** @type {any} */
  let part;
  const settle = () => (el.selectedIndex = part.options.findIndex((/** @type {any[]} */ [value]) => value === part.value));
  const onchange = async () => {
    await send({ do: part.name, of: part.of, value: part.options[el.selectedIndex][0] });
    settle();
  };
  const el = h("select", { class: "vk-menu", onchange });
  return {
    el,
    show(next) {
      part = next;
      el.setAttribute("aria-label", part.label);
      refill(el, part.options, () => part.options.map((/** @type {any[]} */ [, words]) => h("option", {}, words)));
      settle();
    },
  };
}

/** @type {Maker} */
export function switchPart({ send, gallery }) {
  /** @type {any} */
  let part;
  const flip = async () => {
    await send({ do: part.name, of: part.of, value: box.checked });
    box.checked = part.value;
  };
  const [box, name] = [h("input", { type: "checkbox", onchange: flip }), h("span")];
  return {
    el: h("label.vk-switch", {}, box, name),
    show(next) {
      part = next;
      box.checked = part.value;
      refill(name, [part.label, part.art], () => [part.art && gallery.image(part.art, false), part.label]);
    },
  };
}

/** @type {Maker} */
export function buttonPart({ send, gallery }) {
  /** @type {any} */
  let part;
  const el = button("", () => part.off || send({ do: part.name, of: part.of }));
  return {
    el,
    show(next) {
      part = next;
      const picture = (/** @type {string} */ name) => (name ? gallery.image(name, false) : h("i"));
      refill(el, [part.label, part.art, part.small], () => [...(part.art ?? []).map(picture), !part.look && h("span", {}, part.label), part.small && h("small", {}, part.small)]);
      if (part.look) Object.assign(el, { ariaLabel: part.label }).dataset.look = part.look;
      el.classList.toggle("mod-primary", part.main);
      if (part.spoken) el.setAttribute("aria-label", part.spoken);
      if (part.look === "card") press(el, part.main);
      if (part.expanded && el.getAttribute("aria-expanded") !== "true") requestAnimationFrame(() => el.closest('[data-look="sheet"]')?.scrollIntoView({ block: "nearest" }));
      if ("expanded" in part) el.setAttribute("aria-expanded", String(part.expanded));
      // A button that was disabled would drop the focus.
      el.setAttribute("aria-disabled", String(part.off));
    },
  };
}

/** @type {Maker} */
export function uploadPart({ send }) {
  /** @type {any} */
  let part;
  const chosen = async () => {
    const [file] = picker.files ?? [];
    if (file) await send({ do: part.name, value: await inBase64(file.slice(0, part.most + 1)) });
    picker.value = "";
  };
  const picker = h("input", { type: "file", hidden: true, onchange: chosen });
  const opener = button("", () => picker.click());
  return { el: h("span", {}, opener, picker), show: (next) => (opener.textContent = (part = next).label) };
}

const TYPED_MS = 500;

/** @type {Maker} */
export function fieldPart({ send }) {
  /** @type {any} */
  let part;
  /** @type {HTMLInputElement | HTMLTextAreaElement} */
  let input;
  let [timer, sent] = [0, ""];
  const hand = (/** @type {string} */ name) => {
    clearTimeout(timer);
    send({ do: name, of: part.of, value: (sent = input.value) });
  };
  const isLive = () => !part.submit || part.draft;
  const typed = () => isLive() && input.value !== sent && hand(part.draft ?? part.name);
  const oninput = () => {
    clearTimeout(timer);
    timer = window.setTimeout(typed, TYPED_MS);
  };
  const [name, submit] = [h("span"), button("", null, { class: "jupyter-button mod-primary" })];
  const el = h("form.vk-field", { onfocusout: typed });
  el.addEventListener("submit", (event) => {
    event.preventDefault();
    if (part.submit) hand(part.name);
    else typed();
  });
  return {
    el,
    show(next) {
      // A draft that never arrived is not put back to the one before.
      const isStale = next.draft && next.value === part?.value;
      part = next;
      if (!input) {
        const about = { maxlength: part.most, autocomplete: "off", inputmode: part.keys, placeholder: part.example, oninput };
        input = part.lines > 1 ? h("textarea", { ...about, rows: part.lines }) : h("input", { ...about, type: "text", size: Math.min(part.most + 1, 60) });
        el.append(h("label", {}, name, input), submit);
      }
      [name.textContent, submit.textContent, submit.hidden] = [part.label, part.submit, !part.submit];
      // What is being typed stays, unless the model has another text than the one that it was sent.
      if (!isStale && part.value !== sent && (!isLive() || input !== document.activeElement)) input.value = sent = part.value;
    },
  };
}
