// The panel's first tab: how to join, who is in, how each table is doing, and the settings.

import { button, ignoreTaps } from "../kit/buttons.js";
import { h, keepEach, refill, svgImage } from "../kit/elements.js";
import { deskButton, oneOf } from "./panel_parts.js";

/** @typedef {import("./panel_parts.js").Desk} Desk */
/** @typedef {import("./panel_parts.js").DeskState} DeskState */

/**
 * @param {Desk} desk
 * @param {DeskState} state
 */
function joinParts({ say, act }, { join, locked }) {
  const choose = (/** @type {any} */ event) => act({ do: "address", address: event.target.value });
  const networks = join.addresses.map((/** @type {string[]} */ [ip, name]) =>
    h("option", { value: ip, selected: ip === join.address }, `${ip} (${name})`),
  );
  return [
    h("img.vr-qr", { src: join.qr, alt: say("qr"), "data-locked": locked }),
    h(
      ".vr-address",
      {},
      h("p.vr-scan", {}, say(locked ? "locked" : "scan")),
      h("p.vk-muted", {}, say("or_type")),
      h("p.vr-site", { "data-address": true }, h("span", {}, `${join.site}/`), h("b", { title: say("code") }, join.code)),
      networks.length > 1 && h("label", {}, say("network"), h("select", { "data-do": "address", onchange: choose }, ...networks)),
    ),
  ];
}

/**
 * @param {Desk} desk
 * @param {DeskState} options
 */
export function settingsParts({ say, words, act }, options) {
  const table = words.game;
  /** @type {(label: string, name: string, choices: [unknown, string][]) => HTMLElement} */
  const field = (label, name, choices) =>
    h("fieldset", {}, h("legend", {}, label), oneOf(name, choices, options[name], (value) => act({ do: "option", name, value })));
  /** @type {(names: string[]) => [string, string][]} */
  const worded = (names) => names.map((name) => [name, table[name]]);
  const seats = [2, 3, 4, 5, 6].filter((n) => n <= options.most_seats);
  return [
    field(say("seats"), "seats", seats.map((n) => [n, String(n)])),
    field(table.deck, "deck", worded(options.decks)),
    field(table.clock, "timed", [[true, table.timed], [false, table.untimed]]),
    field(table.help, "assisted", [[true, table.assisted], [false, table.classic]]),
    field(table.level, "level", worded(["easy", "medium", "hard"])),
    field(say("deal"), "same_deal", [[false, say("different")], [true, say("same")]]),
    h("p.vk-muted", {}, say("hand", { n: options.hand }), options.pending && h("b", {}, ` ${say("pending")}`)),
  ];
}

/**
 * @param {Desk} desk
 * @param {DeskState} state
 * @param {string} name
 * @param {() => void} done
 */
function pupilTools({ say, act }, { tables, started }, name, done) {
  const own = tables.find((/** @type {any} */ table) => table.seats.some((/** @type {any} */ seat) => seat.name === name));
  const others = tables.filter((/** @type {any} */ table) => table !== own);
  /** @type {(label: string, action: object) => HTMLElement} */
  const option = (label, action) => h("option", { value: JSON.stringify(action) }, label);
  const free = others
    .filter((/** @type {any} */ table) => table.seats.some((/** @type {any} */ seat) => !seat.name))
    .map((/** @type {any} */ { number }) => option(say("table", { n: number }), { do: "move", table: number }));
  const swaps = others.flatMap((/** @type {any} */ { number, seats }) =>
    seats
      .filter((/** @type {any} */ seat) => seat.name)
      .map((/** @type {any} */ seat) => option(`${seat.name} (${say("table", { n: number })})`, { do: "swap", other: seat.name })),
  );
  /** @type {(action: object) => void} */
  const finish = (action) => {
    act({ ...action, pupil: name });
    done();
  };
  const onchange = (/** @type {any} */ event) => finish(JSON.parse(event.target.value));
  return [
    h("b", {}, name),
    started &&
      h(
        "select",
        { "data-do": "move", "aria-label": say("move_to"), onchange },
        h("option", { disabled: true, selected: true }, say("move_to")),
        ...free,
        option(say("new_table"), { do: "move", table: null }),
        own && swaps.length > 0 && h("optgroup", { label: say("swap") }, ...swaps),
      ),
    deskButton("remove", say("remove"), () => finish({ do: "remove" })),
    deskButton("cancel", say("cancel"), done),
  ];
}

/**
 * @param {Desk} desk
 * @returns {import("./panel_parts.js").PanelPart}
 */
export function roomPart(desk) {
  const { say, words, kit } = desk;
  const [join, tools, waiting, tables] = [h(".vr-join"), h(".vr-tools"), h("ul.vr-waiting"), h(".vr-tables")];
  const [count, unseated, checks] = [h("h3", { "data-count": true }), h("p.vk-muted", {}, say("unseated")), h("ul")];
  const trouble = h("details.vr-trouble", {}, h("summary", {}, say("trouble")), checks);
  const el = h(".vr-room", {}, join, h(".vr-crew", {}, count, tools, tables, unseated, waiting, trouble));
  /** @type {DeskState} */
  let last = {};
  let chosen = "";

  /** @param {string} name */
  const choose = (name) => {
    chosen = name;
    draw(last);
    ignoreTaps(el); // the pupil's tools, with "Remove", may have come up under the finger
    /** @type {HTMLElement | null} */ (tools.querySelector("select, button"))?.focus();
  };
  /** @param {any} pupil */
  const chip = ({ name, viking, here }) =>
    button(
      [svgImage(kit.vikings[viking], ""), h("span", {}, name, !here && h("small", {}, ` ${say("away")}`))],
      () => choose(name),
      { class: "vr-pupil", "data-do": `pupil:${name}`, "data-away": !here },
    );
  /** @param {any} seat */
  const seatLine = (seat) => {
    const aboard = say("aboard", { n: seat.rows.reduce((/** @type {number} */ a, /** @type {number} */ b) => a + b) });
    const rows = seat.rows.map((/** @type {number} */ cards) => h("span", {}, ...[0, 1, 2].map((n) => h("i", { "data-on": n < cards }))));
    return h(
      ".vr-seat",
      { "data-won": seat.won },
      seat.name ? chip(seat) : h("span.vr-bot", {}, say("bot")),
      seat.ship && svgImage(kit.ship, say("ship")),
      seat.done && h("b", { role: "img", "aria-label": words.game.is_done, title: words.game.is_done }, "✓"),
      seat.won && h("b", { role: "img", "aria-label": say("won") }, "★"),
      h(".vr-progress", { role: "img", "aria-label": aboard, title: aboard }, ...rows),
    );
  };

  /** @param {DeskState} state */
  function draw(state) {
    if (state.lonely !== last.lonely) trouble.toggleAttribute("open", state.lonely);
    last = state;
    // The QR code stays large until somebody is in, even if Start was pressed too soon.
    el.toggleAttribute("data-started", state.tables.length > 0);
    refill(join, [state.join, state.locked], () => joinParts(desk, state));
    refill(checks, state.join.port, () =>
      words.trouble_list.map((/** @type {string} */ line) => h("li", {}, line.replace("{port}", state.join.port))),
    );
    count.textContent = state.count ? say("count", { n: state.count }) : say("nobody");
    unseated.hidden = !state.started || !state.waiting.length;
    keepEach(waiting, "li", state.waiting, (pupil) => [chip(pupil)]);
    keepEach(tables, "section", state.tables, (/** @type {any} */ { number, turn, over, seats }) => [
      h("h4", {}, say("table", { n: number }), h("small", {}, over ? say("over") : say("turn", { n: turn }))),
      ...seats.map(seatLine),
    ]);
    const seating = state.tables.map((/** @type {any} */ table) => table.seats.map((/** @type {any} */ seat) => seat.name));
    tools.hidden = !chosen;
    refill(tools, [chosen, seating], () => (chosen ? pupilTools(desk, state, chosen, () => choose("")) : []));
  }
  return { el, draw };
}
