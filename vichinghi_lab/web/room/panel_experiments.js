// The panel's tab for explorers: sending one, and the class's experiments as one.

import { Gallery } from "../activity/art.js";
import { groupPart } from "../activity/parts.js";
import { h, refill } from "../kit/elements.js";
import { deskButton } from "./panel_parts.js";

/**
 * @param {import("./panel_parts.js").Desk} desk
 * @returns {import("./panel_parts.js").PanelPart}
 */
export function experimentsPart({ say, act, kit }) {
  const [list, title, switches] = [h(".vr-list"), h("h2.vr-prompt"), h(".vr-switches")];
  const gallery = new Gallery(async () => ({ lost: true }));
  const together = groupPart({ send: async () => ({}), gallery, words: kit.words.chart, glides: () => true });
  const shown = h(".vr-reveal", {}, h(".vr-stack", {}, title, together.el), switches);
  let drawn = "";
  /** @param {import("./panel_parts.js").DeskState} state */
  function draw({ experiments }) {
    if (!experiments) return;
    const { offer, sent } = experiments;
    refill(list, offer, () =>
      offer.map((/** @type {string} */ name) =>
        h("div", {}, h("p", {}, name), deskButton(`explore:${name}`, say("send"), () => act({ do: "explore", name }), { "data-main": true })),
      ),
    );
    shown.hidden = !sent;
    if (!sent) return;
    title.textContent = sent.prompt;
    refill(switches, [sent.revealed, sent.on_tablets], () => [
      deskButton("truth", say("reveal"), () => act({ do: "experiment", revealed: !sent.revealed }), { "aria-pressed": String(sent.revealed), "data-switch": "truth" }),
      deskButton("tablets", say(sent.on_tablets ? "back" : "show_again"), () => act({ do: "experiment", on_tablets: !sent.on_tablets })),
    ]);
    if (drawn !== (drawn = JSON.stringify(sent.page))) together.show(sent.page);
  }
  return { el: h(".vr-stack", {}, shown, list), draw };
}
