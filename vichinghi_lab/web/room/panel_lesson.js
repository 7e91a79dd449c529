// The panel's first tab: the lesson, step by step. Before it begins and during its game, it shows the room.

import { DeskView } from "./helm.js";
import { roomPart } from "./panel_room.js";

/**
 * @param {import("./panel_parts.js").Desk} desk
 * @returns {import("./panel_parts.js").PanelPart}
 */
export function lessonPart(desk) {
  /** @type {import("./panel_parts.js").PanelPart | undefined} */
  let room;
  /** @type {import("./panel_parts.js").DeskState} */
  let last;
  const view = new DeskView("lesson", desk.ask, (place) => {
    room = roomPart(desk);
    place.append(room.el);
    room.draw(last);
  });
  view.el.classList.add("vr-projector");
  return {
    el: view.el,
    draw(state) {
      last = state;
      if (room?.el.isConnected) room.draw(state);
      view.refresh();
    },
  };
}
