// The teacher's private view, in a window of its own.

import { PARTS } from "../activity/parts.js";
import { fill, h } from "../kit/elements.js";
import { deskOverHttp, followTheSystem } from "./desk_link.js";
import { LOOK_MS, DeskView, obeyTheRemote } from "./helm.js";
import { addHomeworkParts } from "./homework.js";
import { marksPart } from "./marks.js";

PARTS.marks = marksPart;

function openPrivateView() {
  const { words } = JSON.parse(document.body.dataset.start ?? "{}");
  // A notebook's panel lends this window its own way to the kernel.
  const ask = /** @type {any} */ (window).askTheDesk ?? deskOverHttp(words);
  const banner = h("p.vk-bad", { role: "alert", hidden: true });
  const view = new DeskView("private", async (message) => {
    const reply = await ask(message);
    Object.assign(banner, { textContent: reply.closed ?? "", hidden: !reply.closed });
    view.el.inert = Boolean(reply.closed);
    return reply;
  });
  const root = h("main.vr-private", {}, banner, view.el);
  document.title = words.private;
  followTheSystem(root);
  fill(document.body, root);
  obeyTheRemote(document.body);
  view.refresh();
  setInterval(() => document.hidden || view.refresh(), LOOK_MS);
}

addHomeworkParts();
openPrivateView();
