// Around a lesson's exercises: the ship with a seat for each one, and the options underneath.

import { actionButton } from "./question/view.js";
import { ignoreTaps } from "./kit/buttons.js";
import { h, refill, svgImage } from "./kit/elements.js";

/**
 * @param {any} first The crew when the view is made. Its words and its number of seats never change.
 * @param {import("./question/view.js").Send} send
 */
export function crewView(first, send) {
  const { words } = first;
  /** @type {HTMLButtonElement[]} */
  const seats = first.seats.map((/** @type {unknown} */ _, /** @type {number} */ place) =>
    h("button", { type: "button", class: "vk-q-seat", onclick: () => send("go", { text: String(place) }) }),
  );
  const progress = h("p.vk-muted");
  const ship = h(".vk-q-crew-ship", {}, svgImage(first.ship, ""));
  const cheer = h("div", { role: "status", class: "vk-q-live" });
  const header = h(
    "div",
    { class: "vk-q-crew" },
    h("div", {}, h("p.vk-title", {}, first.title), progress),
    h("nav", { "aria-label": words.seats }, ...seats),
    h(".vk-q-crew-sea", {}, ship),
  );

  const number = h("input", { type: "text", inputmode: "numeric", autocomplete: "off" });
  const standard = actionButton("standard", words.standard, send);
  const numbers = h(
    "form",
    { class: "vk-row", hidden: first.fixed },
    h("label.vk-q-field", {}, words.number, number),
    actionButton("numbers", words.use, null),
    actionButton("new", words.new, send),
    standard,
  );
  numbers.addEventListener("submit", (event) => {
    event.preventDefault();
    send("numbers", { text: number.value });
  });
  const afresh = actionButton("afresh", words.afresh, send);
  const undo = actionButton("undo", words.undo, send);
  const pupil = h(".vk-row", {}, afresh, undo);
  const question = h("p.vk-note", { role: "alert" });
  const stay = actionButton("stay", words.stay, send);
  const sure = actionButton("sure", "", send);
  const asking = h(".vk-q-stack", {}, question, h(".vk-row", {}, stay, sure));
  const note = h("div", { role: "status", class: "vk-q-live" });
  const footer = h(
    "details",
    { class: "vk-q-crew-options" },
    h("summary", {}, words.options),
    h(
      "div",
      { class: "vk-q-stack" },
      numbers,
      pupil,
      asking,
      note,
    ),
  );

  /** @param {any} crew */
  function show(crew) {
    let aboard = 0;
    seats.forEach((button, place) => {
      const seat = crew.seats[place];
      if (seat.svg) aboard += 1;
      button.classList.toggle("vk-q-seat-new", button.dataset.status === "open" && seat.status !== "open");
      button.dataset.status = seat.status;
      button.ariaLabel = seat.label;
      button.ariaCurrent = place === crew.place ? "step" : null;
      refill(button, seat.svg, () => [svgImage(seat.svg || crew.back, ""), h("span", {}, String(place + 1))]);
    });
    ship.style.setProperty("--vk-sailed", String(aboard / seats.length));
    progress.textContent = [crew.progress, crew.version].filter(Boolean).join(" · ");
    refill(cheer, crew.cheer, () => (crew.cheer ? [h("p.vk-q-cheer", {}, crew.cheer)] : []));
    header.classList.toggle("vk-q-crew-complete", Boolean(crew.cheer));
    standard.hidden = !crew.version;
    undo.hidden = !crew.can_undo;
    if (asking.hidden !== !crew.asking) {
      const hadFocus = footer.contains(document.activeElement);
      [pupil.hidden, asking.hidden] = [Boolean(crew.asking), !crew.asking];
      if (footer.isConnected) ignoreTaps(footer);
      if (hadFocus) (crew.asking ? stay : afresh).focus();
    }
    question.textContent = crew.asking && words[`ask_${crew.asking}`];
    sure.textContent = crew.asking && words[`sure_${crew.asking}`];
    if (crew.cleared) number.value = "";
    refill(note, crew.note, () => (crew.note ? [h("p.vk-note", {}, crew.note)] : []));
  }

  return { header, cheer, footer, show };
}
