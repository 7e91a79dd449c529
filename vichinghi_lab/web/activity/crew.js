// Above a lesson's exercises: the ship, and a seat for each one.

import { button } from "../kit/buttons.js";
import { h, refill, svgImage } from "../kit/elements.js";

/** @type {import("./parts.js").Maker} */
export function crewPart({ send, gallery }) {
  const [title, progress, seats, ship] = [h("p.vk-title"), h("p.vk-muted"), h("nav"), h(".vk-q-crew-ship")];
  const cheer = h("div", { role: "status" });
  const header = h(".vk-q-crew", {}, h("div", {}, title, progress), seats, h(".vk-q-crew-sea", {}, ship));
  return {
    el: h(".vk-q", {}, header, cheer),
    show(crew) {
      const isNew = !seats.hasChildNodes();
      [title.textContent, progress.textContent] = [crew.title, crew.progress];
      seats.setAttribute("aria-label", crew.label);
      refill(ship, 0, () => [svgImage(crew.ship, "")]);
      refill(seats, crew.seats.length, () =>
        crew.options.map((/** @type {any[]} */ [value]) => button("", () => send({ do: crew.name, value }), { class: "vk-q-seat" })),
      );
      seats.querySelectorAll("button").forEach((seat, place) => {
        const [status, art] = crew.seats[place];
        seat.classList.toggle("vk-q-seat-new", seat.dataset.status === "open" && status !== "open");
        seat.dataset.status = status;
        seat.setAttribute("aria-label", crew.options[place][1]);
        if (place === crew.value) seat.setAttribute("aria-current", "step");
        else seat.removeAttribute("aria-current");
        refill(seat, art, () => [gallery.image(art, false), h("span", {}, String(place + 1))]);
      });
      ship.style.setProperty("--vk-sailed", String(1 - seats.querySelectorAll("[data-status=open]").length / crew.seats.length));
      // On a low screen the last answer is given far below the cheer.
      if (crew.cheer && !isNew && !cheer.hasChildNodes()) header.scrollIntoView({ block: "nearest" });
      refill(cheer, crew.cheer, () => [crew.cheer && h("p.vk-q-cheer", {}, crew.cheer)]);
      header.classList.toggle("vk-q-crew-complete", Boolean(crew.cheer));
    },
  };
}
