// The other players' places, and the player's own board.

import { button } from "../kit/buttons.js";
import { h, refill } from "../kit/elements.js";
import { faceDownPack, picture, shownCard } from "./cards.js";
import { iconButton } from "./controls.js";

/** @typedef {import("./types.js").Context} Context */
/** @typedef {import("./types.js").PlayState} PlayState */

/**
 * @param {Context} context
 * @param {number[]} row
 */
export function rowOfCards({ kit }, row) {
  const places = [0, 1, 2].map((n) => (n < row.length ? shownCard(kit, row[n]) : h("span.vt-gap")));
  return h("span.vt-cards", {}, ...places);
}

/** @param {Context} context */
function shipToken({ kit, say }) {
  return h("span.vt-ship", { role: "img", "aria-label": say("has_ship"), title: say("has_ship") }, picture(kit, kit.ship));
}

export class Rivals {
  /**
   * @param {Context} context
   * @param {(seat: number) => void} onLook
   */
  constructor(context, onLook) {
    this.context = context;
    this.onLook = onLook;
    this.el = h(".vt-rivals");
  }

  /** The player's left-hand neighbour is on the left. @param {PlayState} state */
  show(state) {
    const count = state.players.length;
    const seats = Array.from({ length: count - 1 }, (_, n) => (state.seat + 1 + n) % count);
    this.el.dataset.count = String(seats.length);
    refill(this.el, seats, () =>
      seats.map((seat) => button([], () => this.onLook(seat), { class: "vt-rival", "data-seat": seat })),
    );
    seats.forEach((seat, n) => this.showSeat(this.el.children[n], state, seat));
  }

  /**
   * @param {Element} place
   * @param {PlayState} state
   * @param {number} seat
   */
  showSeat(place, state, seat) {
    const { kit, say } = this.context;
    const player = state.players[seat];
    const leads = state.leader === seat;
    const aboard = player.board.flat().length;
    const note = player.away ? say("away") : player.done && state.phase === "searching" ? say("is_done") : "";
    place.toggleAttribute("data-close", aboard >= 8);
    place.toggleAttribute("data-calling", state.countdown?.call === "stop" && state.countdown.seat === seat);
    place.setAttribute("data-kind", player.kind);
    // Its name has the words on it in their order, for those who press a button by saying them.
    const name = [player.name, note].filter(Boolean).join(", ");
    const label = [say("seat_says", { cards: player.cards, name, n: aboard }), leads && say("has_ship")];
    place.setAttribute("aria-label", label.filter(Boolean).join(" "));
    refill(place, [player, leads, note], () => [
      faceDownPack(kit, player.cards),
      " ",
      h("span.vt-name", {}, h("b", {}, player.name), note && h("small", {}, ` ${note}`), leads && shipToken(this.context)),
      player.kind !== "nobody" && h("span.vt-small-board", {}, ...player.board.map((row) => rowOfCards(this.context, row))),
    ]);
  }
}

export class OwnBoard {
  /**
   * @param {Context} context
   * @param {(row: number) => void} onRow
   * @param {(row: number) => void} onTakeDown
   */
  constructor(context, onRow, onTakeDown) {
    this.context = context;
    this.head = h(".vt-name");
    this.rows = [0, 1, 2].map((row) => button([], () => onRow(row), { class: "vt-row", "data-row": row }));
    this.downs = [0, 1, 2].map((row) =>
      iconButton(context.say("take_down", { n: row + 1 }), "take_down", {
        "data-move": "take_down",
        onclick: () => onTakeDown(row),
      }),
    );
    const benches = this.rows.map((row, n) => h(".vt-bench", {}, row, this.downs[n]));
    this.el = h(".vt-board", { role: "group", "aria-label": context.say("your_board") }, this.head, ...benches);
  }

  /**
   * @param {PlayState} state
   * @param {boolean} live Whether the player may move now.
   */
  show(state, live) {
    const { kit, say } = this.context;
    const { name, board } = state.players[state.seat];
    const leads = state.leader === state.seat;
    refill(this.head, [name, leads], () => [
      h("b", {}, name === say("you") ? say("your_board") : name),
      leads && shipToken(this.context),
    ]);
    board.forEach((row, n) => {
      const cards = row.map((id) => kit.cards[id].label).join("; ");
      this.rows[n].setAttribute("aria-label", say(row.length ? "row_holds" : "row_free", { n: n + 1, cards }));
      this.rows[n].toggleAttribute("data-true", state.assisted && row.length === 3);
      refill(this.rows[n], row, () => [rowOfCards(this.context, row)]);
      // The button is there for true rows too, or it would give the wrong ones away.
      this.downs[n].hidden = state.assisted;
      this.downs[n].disabled = !live || !row.length;
    });
  }
}
