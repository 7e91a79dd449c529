// Around a lesson's exercises: the ship with a seat for each one, and the options underneath.

import { actionButton } from "./exercise_question.js";
import { make } from "./explorer_lock.js";
import { refill } from "./table/dom.js";

/** @param {string} svg */
function artImage(svg) {
  return make("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: "", draggable: false });
}

/**
 * @param {any} first The crew when the view is made. Its words and its number of seats never change.
 * @param {import("./exercise_question.js").Send} send
 */
export function crewView(first, send) {
  const { words } = first;
  /** @type {HTMLButtonElement[]} */
  const seats = first.seats.map((/** @type {unknown} */ _, /** @type {number} */ place) =>
    make("button", { type: "button", className: "vk-q-seat", onclick: () => send("go", String(place)) }),
  );
  const progress = make("p", { className: "vk-muted" });
  const ship = make("div", { className: "vk-q-crew-ship" }, artImage(first.ship));
  const cheer = make("div", { role: "status", className: "vk-q-live" });
  const header = make(
    "div",
    { className: "vk-q-crew" },
    make("div", {}, make("p", { className: "vk-title" }, first.title), progress),
    make("nav", { ariaLabel: words.seats }, ...seats),
    make("div", { className: "vk-q-crew-sea" }, ship),
  );

  const number = make("input", { type: "text", inputMode: "numeric", autocomplete: "off" });
  const standard = actionButton("standard", words.standard, send);
  const numbers = make(
    "form",
    { className: "vk-row", hidden: first.fixed },
    make("label", { className: "vk-q-field" }, words.number, number),
    actionButton("numbers", words.use, null),
    actionButton("new", words.new, send),
    standard,
  );
  numbers.addEventListener("submit", (event) => {
    event.preventDefault();
    send("numbers", number.value);
  });
  const afresh = actionButton("afresh", words.afresh, send);
  const undo = actionButton("undo", words.undo, send);
  const note = make("div", { role: "status", className: "vk-q-live" });
  const footer = make(
    "details",
    { className: "vk-q-crew-options" },
    make("summary", {}, words.options),
    make(
      "div",
      { className: "vk-q-stack" },
      numbers,
      make("div", { className: "vk-row" }, afresh, undo, make("span", { className: "vk-muted" }, words.afresh_note)),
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
      refill(button, seat.svg, () => [artImage(seat.svg || crew.back), make("span", {}, String(place + 1))]);
    });
    ship.style.setProperty("--vk-sailed", String(aboard / seats.length));
    progress.textContent = [crew.progress, crew.version].filter(Boolean).join(" · ");
    refill(cheer, crew.cheer, () => (crew.cheer ? [make("p", { className: "vk-q-cheer" }, crew.cheer)] : []));
    header.classList.toggle("vk-q-crew-complete", Boolean(crew.cheer));
    standard.hidden = !crew.version;
    afresh.hidden = crew.cleared;
    undo.hidden = !crew.cleared;
    if (crew.cleared) number.value = "";
    refill(note, crew.note, () => (crew.note ? [make("p", { className: "vk-note" }, crew.note)] : []));
  }

  return { header, cheer, footer, show };
}
