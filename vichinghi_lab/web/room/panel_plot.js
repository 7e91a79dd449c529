// The class plot on the panel: its last tab, and a prediction's reveal.

import { Gallery } from "../activity/art.js";
import { groupPart } from "../activity/parts.js";
import { h } from "../kit/elements.js";
import { deskButton } from "./panel_parts.js";

/**
 * Parts of activities/class_plot.py. They come with every look, and are drawn only when they have changed.
 * @param {import("./panel_parts.js").Desk} desk
 * @returns {import("../activity/parts.js").PartView}
 */
export function plotPage({ act, words }) {
  const gallery = new Gallery(async () => ({ lost: true }));
  const page = groupPart({ send: (message) => act({ do: "plot", message }), gallery, words: words.chart, glides: () => true });
  page.el.classList.add("vk-class");
  let drawn = "";
  return { el: page.el, show: (parts) => drawn === (drawn = JSON.stringify(parts)) || page.show(parts) };
}

/**
 * @param {import("./panel_parts.js").Desk} desk
 * @returns {import("./panel_parts.js").PanelPart}
 */
export function plotPart(desk) {
  const { say, act } = desk;
  const [page, note] = [plotPage(desk), h("p.vk-muted")];
  const save = deskButton("download", say("download"), () => act({ do: "download", what: "hands" }));
  /** @param {import("./panel_parts.js").DeskState} state */
  function draw({ plot, hands }) {
    if (!plot) return;
    page.show(plot.page);
    save.disabled = !hands;
    note.textContent = say(plot.same_deal ? "once" : "fair");
  }
  return { el: h(".vr-stack", {}, page.el, h(".vk-row", {}, save, note)), draw };
}
