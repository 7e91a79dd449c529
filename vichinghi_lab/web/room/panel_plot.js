// The panel's last tab: the class's hands.

import { h, refill } from "../kit/elements.js";
import { deskButton, layerSwitches, oneOf } from "./panel_parts.js";

/**
 * @param {import("./panel_parts.js").Desk} desk
 * @returns {import("./panel_parts.js").PanelPart & {frame: HTMLElement}}
 */
export function plotPart(desk) {
  const { say, words, act } = desk;
  const [subjects, title, count, switches, note] = [h(".vk-row"), h("h2.vr-prompt"), h("output"), h(".vr-switches"), h("p.vk-muted")];
  const [frame, sizes] = [h(".vr-frame"), h("div")];
  const el = h(".vr-stack", {}, subjects, sizes, title, h(".vr-reveal", {}, frame, h(".vr-stack", {}, count, switches)), note);
  /** @param {import("./panel_parts.js").DeskState} state */
  function draw({ plot, hands }) {
    refill(subjects, [plot.subject, !hands], () => [
      oneOf("subject", Object.entries(words.subjects), plot.subject, (subject) => act({ do: "subject", subject })),
      deskButton("download", say("download"), () => act({ do: "download", what: "hands" }), { disabled: !hands }),
    ]);
    /** @type {Record<string, any>[]} */
    const settings = plot.settings;
    refill(sizes, settings, () => {
      const choose = (/** @type {number} */ n) => act({ do: "setting", deck: settings[n].deck, hand: settings[n].hand });
      const shown = settings.findIndex((setting) => setting.shown);
      return [settings.length > 1 && oneOf("setting", settings.map((setting, n) => [n, say("packs", setting)]), shown, choose)];
    });
    title.textContent = plot.title;
    count.textContent = say("hands", { n: hands });
    note.textContent = say(plot.same_deal ? "once" : "fair");
    /** @type {[string, boolean][]} */
    const layers = ["class", "simulation", "exact"].map((layer) => [layer, plot.layers.includes(layer)]);
    refill(switches, layers, () => layerSwitches(desk, layers, (layer, on) => act({ do: "layer", layer, on })));
  }
  return { el, draw, frame };
}
