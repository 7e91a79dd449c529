// The map of the course: an island for each lesson, a voyage for each age, and how far this pupil has got.

import { button, ignoreTaps } from "../kit/buttons.js";
import { fill, h, refill, svg } from "../kit/elements.js";

/** @typedef {{name: string, number: number | null, age: number | null, title: string, folder: string, steps: string[], art: string}} Island */

/** Draw the dotted line from each island of a list to the next, wherever they have come to lie. @param {Element} sea */
function drawRoute(sea) {
  const corner = sea.getBoundingClientRect();
  const spots = [...sea.querySelectorAll(".vs-land")].map((land) => {
    const { x, y, width, height } = land.getBoundingClientRect();
    return [x - corner.x + width / 2, y - corner.y + height * 0.8];
  });
  const legs = spots.slice(1).map(([x, y], n) => {
    const [u, v] = spots[n];
    const out = x < corner.width / 2 ? -170 : 170;
    if (Math.abs(y - v) < 60) return `C${(u + x) / 2} ${v + 50} ${(u + x) / 2} ${y - 50} ${x} ${y}`;
    return Math.abs(x - u) < 60 ? `C${u + out} ${v} ${x + out} ${y} ${x} ${y}` : `C${u} ${v + 95} ${x} ${y - 165} ${x} ${y}`;
  });
  sea.querySelector(".vs-route path")?.setAttribute("d", legs.length ? `M${spots[0]}${legs.join("")}` : "");
}

/** @type {import("./main.js").PageMaker} */
export function mapPage(site, { map, ship }) {
  const { say, keeper } = site;
  const [seas, pupil] = [h("div"), h(".vk-row", { tabindex: -1 })];
  const routes = new ResizeObserver((entries) => entries.forEach(({ target }) => drawRoute(target)));
  /** @type {Island[]} */
  const islands = map.islands;
  const picture = (/** @type {string} */ path, name = "") => h("img", { src: new URL(path, site.root), alt: "", class: name, draggable: "false" });
  const doneIn = (/** @type {Island} */ { name, steps }) => steps.filter((step) => keeper.progressIn(name).done.includes(step)).length;

  /** @type {(island: Island, isNext: boolean, place: number) => HTMLElement} */
  const islandOf = (island, isNext, place) => {
    const [n, total] = [doneIn(island), island.steps.length];
    const beads = h("span.vs-beads", { role: "img", "aria-label": say("steps", { n, total }) }, ...island.steps.map((_, step) => h("i", { "data-done": step < n })));
    const flag = n === total ? say("finished") : isNext && say(n ? "go_on" : "start");
    const land = h("span.vs-land", {}, picture(island.art), island.number !== null && h("b", {}, String(island.number)), isNext && picture(ship, "vs-ship"));
    const age = island.age !== null && h("small", {}, say("from_age", { age: island.age }));
    const sign = h("span.vs-sign", {}, flag && h("em", {}, flag), h("strong", {}, island.title), age, beads);
    // Where three lie in a row, every other row runs backwards.
    const [row, column] = [Math.floor(place / 3), place % 3];
    const style = `--row: ${row + 1}; --column: ${row % 2 ? 3 - column : column + 1}`;
    return h("li", { style }, h("a", { href: `${island.folder}/`, "data-lesson": island.folder, "data-finished": n === total, "data-next": isNext }, land, sign));
  };

  /** @type {(heading: string, list: Island[], sailed?: boolean) => HTMLElement | false} */
  const seaOf = (heading, list, sailed = false) => {
    const open = list.filter((island) => doneIn(island) < island.steps.length);
    const next = sailed && (open.find(doneIn) ?? open[0]);
    const route = sailed && svg("svg", { class: "vs-route", "aria-hidden": "true" }, svg("path"));
    const sea = h("section.vs-sea", {}, route, heading && h("h2", {}, heading), h("ol", {}, ...list.map((island, n) => islandOf(island, island === next, n))));
    routes.observe(sea);
    return list.length > 0 && sea;
  };

  const ages = [...Object.keys(map.voyages), ""].map((age) => {
    const choose = () => {
      keeper.choose("age", age);
      show();
    };
    return button(age ? say("age", { age }) : say("any_age"), choose, { "data-age": age || "all" });
  });

  /** @param {string} change */
  const confirm = (change) => {
    const stay = button(say("stay"), offer);
    const sure = () => {
      fill(pupil, h("p.vk-muted", { role: "status" }, say("waiting")));
      site.ask({ pupil: change }).then(offer);
    };
    fill(pupil, h("p", {}, say(`ask_${change}`)), stay, button(say(`sure_${change}`), sure, { "data-do": "sure" }));
    ignoreTaps(pupil);
    stay.focus();
  };
  function offer() {
    const changes = keeper.pupils.length > 1 ? ["afresh", "undo"] : ["afresh"];
    const focused = pupil.contains(document.activeElement);
    fill(pupil, ...changes.map((change) => button(say(change), () => confirm(change), { "data-do": change })));
    if (focused) pupil.focus();
  }

  function show() {
    const age = Object.hasOwn(map.voyages, keeper.read("age")) ? keeper.read("age") : "all";
    ages.forEach((each) => each.setAttribute("aria-pressed", String(each.dataset.age === age)));
    const course = islands.filter((island) => island.number !== null);
    /** @type {Island[]} */
    const voyage = map.voyages[age]?.map((/** @type {number} */ number) => course.find((island) => island.number === number)) ?? course;
    refill(seas, [age, islands.map(doneIn)], () => {
      routes.disconnect();
      return [
        seaOf(say("own_islands"), islands.filter((island) => !course.includes(island))),
        seaOf(age === "all" ? "" : say("voyage"), voyage, true),
        seaOf(say("other_islands"), course.filter((island) => !voyage.includes(island))),
      ];
    });
  }

  const hand = h("span.vs-hand", {}, ...map.cards.map((/** @type {string} */ card) => picture(card)));
  const play = h("a.vs-free", { href: "play/", "data-lesson": "play" }, hand, h("span", {}, h("strong", {}, say("play")), h("small", {}, say("play_more"))));
  const chooser = h(".vs-ages", { role: "group", "aria-label": say("how_old") }, h("span", {}, say("how_old")), ...ages);
  const sky = h(".vs-sky", {}, h("h1", {}, say("title")), h("p", {}, say("tagline")), h(".vs-choices", {}, play, chooser));
  const shore = h("footer.vs-shore", {}, h("p", {}, say("kept")), h("p.vs-offline", {}, say("offline")), pupil);
  show();
  offer();
  return { el: h("main.vs-map", {}, sky, seas, shore), hear: show, end: () => routes.disconnect() };
}
