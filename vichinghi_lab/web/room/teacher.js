// The teacher's panel in a page of its own, for a room that was started from the command line.

import { fill, h } from "../kit/elements.js";
import { deskOverHttp, followTheSystem } from "./desk_link.js";
import { RoomPanel } from "./panel.js";

function openPanel() {
  const kit = JSON.parse(document.body.dataset.start ?? "{}");
  const root = h("main.vr-alone", { tabindex: -1 });
  followTheSystem(root);
  fill(document.body, root);
  // The new window is given a copy of this one's storage, and so the secret.
  new RoomPanel(root, kit, deskOverHttp(kit.words), (open) => open("/private"));
}

openPanel();
