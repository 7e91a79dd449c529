// The panel's first tab: the lesson, step by step. Before it begins and during its game, it shows the room.

import { DeskView } from "./helm.js";

/**
 * @param {import("./panel_parts.js").Desk} desk
 * @param {(place: HTMLElement) => void} drawRoomIn
 * @returns {import("./panel_parts.js").PanelPart}
 */
export function lessonPart(desk, drawRoomIn) {
  /** @type {HTMLElement | undefined} */
  let place;
  const view = new DeskView("lesson", desk.ask, (el) => {
    place = el;
    if (!view.el.hidden) drawRoomIn(el);
  });
  view.el.classList.add("vr-projector");
  return {
    el: view.el,
    draw() {
      if (place?.isConnected) drawRoomIn(place);
      view.refresh();
    },
  };
}
