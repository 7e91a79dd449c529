// The panel's tab for explorers: sending one, and the class's experiments as one.

import { ignoreTaps } from "../kit/buttons.js";
import { h, refill } from "../kit/elements.js";
import { DeskView } from "./helm.js";
import { deskButton, oneOf } from "./panel_parts.js";

/** @typedef {import("./panel_parts.js").DeskState} DeskState */

/**
 * @param {import("./panel_parts.js").Desk} desk
 * @returns {import("./panel_parts.js").PanelPart}
 */
export function experimentsPart({ say, act, ask }) {
  const [above, cards] = [h(".vk-row"), h(".vr-explorers")];
  const picker = h(".vr-stack", { hidden: true }, above, cards);
  const another = deskButton("another", say("another_explorer"), () => choose({ picking: true }));
  const view = new DeskView("explorer", ask, (place) => place.append(another));
  const shown = Object.assign(view.el, { hidden: true });
  shown.classList.add("vr-projector");
  const el = h("div", {}, picker, shown);
  /** @type {Record<string, string>} */
  const ways = {};
  const chosen = { picking: false, finished: false };
  /** @type {DeskState} */
  let last;

  /** @param {Partial<typeof chosen>} changes */
  function choose(changes) {
    Object.assign(chosen, changes);
    draw(last);
  }

  /** @param {DeskState} offered */
  function card({ explorer, name, about, ways: all }) {
    ways[explorer] ??= all[0][0];
    const pick = (/** @type {string} */ way) => {
      ways[explorer] = way;
      draw(last);
    };
    const go = async () => {
      const finished = chosen.finished && last.experiments.finished > 0;
      if (await act({ do: "experiment", name: explorer, way: ways[explorer], finished })) choose({ picking: false });
    };
    const button = deskButton(`explore:${explorer}`, say("send"), go, { "data-main": true, "aria-label": `${say("send")}: ${name}` });
    return h("section", {}, h("h3", {}, name), h("p", {}, about), all.length > 1 && oneOf("way", all, ways[explorer], pick), button);
  }

  /** @param {DeskState} experiments */
  function drawPicker({ offer, finished, sent }) {
    refill(above, [finished, chosen.finished, sent], () => [
      sent && deskButton("latest", `← ${sent}`, () => choose({ picking: false })),
      finished > 0 && oneOf("finished", [[false, say("to_all")], [true, say("to_finished", { n: finished })]], chosen.finished, (on) => choose({ finished: on })),
    ]);
    refill(cards, [offer, ways], () => offer.map(card));
  }

  /** @param {DeskState} state */
  function draw(state) {
    if (!state.experiments) return;
    last = state;
    const { sent } = state.experiments;
    const isPicking = chosen.picking || !sent;
    // A second tap on “Another explorer” must not send the one that has come under the finger.
    if (isPicking ? !shown.hidden : !picker.hidden) ignoreTaps(el);
    [picker.hidden, shown.hidden] = [!isPicking, isPicking];
    if (isPicking) drawPicker(state.experiments);
    else view.refresh();
  }
  return { el, draw };
}
