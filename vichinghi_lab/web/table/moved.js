// From two views, one after the other, to the animations that show what moved between them.

import { glide, shout, wantsStillness } from "./motion.js";

/** @typedef {import("./types.js").PlayState} PlayState */

/**
 * Call this before the page changes, and what it returns afterwards.
 * @param {import("./types.js").Context} context
 * @param {Element} stage
 * @param {PlayState} before
 * @param {PlayState} after
 * @returns {() => void}
 */
export function watchMoves({ root, say }, stage, before, after) {
  if (wantsStillness()) return () => {};
  const rectOf = (/** @type {string} */ selector) => root.querySelector(selector)?.getBoundingClientRect();
  const packOf = (/** @type {number} */ seat) =>
    seat === after.seat ? ".vt-between .vt-stack" : `[data-seat="${seat}"] .vt-stack`;
  const boardOf = (/** @type {number} */ seat) => (seat === after.seat ? ".vt-board" : `[data-seat="${seat}"]`);

  /** @type {[string, DOMRect | undefined][]} */
  const arrivals = [];
  after.players.forEach((player, seat) => {
    const [was, is] = [before.players[seat].board.flat(), player.board.flat()];
    for (const id of is.filter((id) => !was.includes(id))) {
      const from = rectOf(seat === after.seat ? `[data-card="${id}"]` : packOf(seat));
      arrivals.push([`${boardOf(seat)} [data-viking="${id}"]`, from]);
    }
    for (const id of was.filter((id) => !is.includes(id))) {
      arrivals.push([`[data-card="${id}"]`, rectOf(`.vt-board [data-viking="${id}"]`)]);
    }
  });
  const ship = before.leader === after.leader ? undefined : rectOf(".vt-ship");
  const calls = after.calls.filter((call) => call.n > (before.calls.at(-1)?.n ?? 0));
  const stop = calls.filter((call) => call.move === "stop").pop();

  return () => {
    /** @type {(selector: string, from: DOMRect | undefined, timing?: KeyframeAnimationOptions) => void} */
    const arrive = (selector, from, timing) => root.querySelectorAll(selector).forEach((el) => glide(el, from, timing));
    for (const [selector, from] of arrivals) arrive(selector, from);
    const passing = { duration: 800, delay: 500, fill: /** @type {const} */ ("backwards") };
    arrive(".vt-ship", ship, passing);
    if (after.phase === "searching" && calls.some((call) => call.move === "go")) shout(stage, "go", say("go"));
    if (!stop || after.phase !== "waiting") return;
    shout(stage, "stop", stop.new_deal ? `${say("stop")} ${say("new_deal")}` : say("stop"));
    const count = after.players.length;
    const places = after.players.map((_, seat) => rectOf(packOf(seat)));
    places.forEach((_, seat) => {
      // A new deal fans out from the middle of the table; otherwise each pack comes from the right-hand neighbour.
      const from = places[stop.new_deal ? after.seat : (seat + count - 1) % count];
      arrive(packOf(seat), from, { ...passing, delay: passing.delay + (stop.new_deal ? seat * 150 : 0) });
    });
  };
}
