// A lesson's page, or free play: the views that every host has, and what is shown until Python answers.

import { ActivityView } from "../activity/view.js";
import { fill, h } from "../kit/elements.js";
import { BEAT_MS, tickEvery } from "../table/pace.js";
import { TableView } from "../table/table.js";

const PROMPT_MS = 150;
const STEPPING = ["next", "back", "go"];

/** @param {import("./main.js").Site} site */
function waitingFor({ say }) {
  return h(".vs-waiting", { role: "status" }, h("span", {}, h("i"), h("i"), h("i")), say("waiting"));
}

/** The place of whichever table is on show, and its clock. @param {import("./main.js").Site} site */
function tablePlace(site) {
  const el = h(".vs-table", {}, waitingFor(site));
  /** @type {TableView | null} */
  let view = null;
  let tickedAt = 0;
  const timer = setInterval(async () => {
    if (!view?.state || document.hidden || !el.isConnected || performance.now() - tickedAt < tickEvery(view.state)) return;
    const [sentAt, { top, bottom }] = [performance.now(), el.getBoundingClientRect()];
    if (bottom < 0 || top > innerHeight) return;
    tickedAt = Infinity;
    await site.ask({ table: { move: "tick" } });
    tickedAt = sentAt;
  }, BEAT_MS);
  return {
    el,
    /** @param {{new: boolean, messages: any[]} | null} news */
    hear(news) {
      if (news ? news.new : view) {
        view?.destroy();
        view = news && new TableView(h("div"), (table) => site.ask({ table }));
        fill(el, view?.root ?? waitingFor(site));
      }
      for (const message of news?.messages ?? []) view?.receive(message);
    },
    end() {
      clearInterval(timer);
      view?.destroy();
    },
  };
}

/** @type {import("./main.js").PageMaker} */
export function playPage(site) {
  const table = tablePlace(site);
  return { el: h("main.vs-play", {}, table.el), hear: (reply) => table.hear(reply.table), end: table.end };
}

/** @type {import("./main.js").PageMaker} */
export function lessonPage(site, { lesson }) {
  const [root, below, table] = [h("div", { tabindex: -1 }, waitingFor(site)), h("div"), tablePlace(site)];
  let stepsAhead = 0;
  let previewing = true;
  let hasGuest = false;
  let timer = 0;

  /** The step's story, from the page itself. The messages that led there reach Python in their order. @param {number} place */
  const preview = (place) => {
    // Only Python knows the steps of a homework.
    if (!lesson.states[place]) return;
    previewing = true;
    fill(below);
    view.show(lesson.states[place]);
  };
  /** @param {Record<string, any>} message */
  const carry = async (message) => {
    const steps = STEPPING.includes(message.do) && !message.to;
    if (steps) {
      stepsAhead++;
      clearTimeout(timer);
      timer = window.setTimeout(preview, previewing ? 0 : PROMPT_MS, message.of ?? message.value);
    }
    const reply = await site.ask({ page: message });
    if (reply.failed) return { lost: true };
    if (steps && !--stepsAhead) {
      clearTimeout(timer);
      show();
    }
    return reply.news;
  };
  const view = new ActivityView(root, carry, (place, what) => fill(place, what === "game" ? table.el : waitingFor(site)));
  const show = () => {
    if (stepsAhead || !view.feed.state) return;
    previewing = false;
    view.show(view.feed.state);
    if (hasGuest !== below.hasChildNodes()) fill(below, hasGuest && table.el);
  };
  view.feed.show = show;
  for (const [name, markup] of Object.entries(lesson.art)) view.gallery.there.set(name, markup);
  preview(Math.max(0, lesson.steps.indexOf(site.keeper.progressIn(lesson.name).at)));

  return {
    el: h("main.vs-lesson", {}, root, below),
    hear(reply) {
      table.hear(reply.table);
      hasGuest = Boolean(reply.table?.guest);
      view.feed.hear(reply.news);
      if (stepsAhead || !hasGuest || !reply.table.new) return;
      show();
      below.scrollIntoView();
    },
    end() {
      clearTimeout(timer);
      view.destroy();
      table.end();
    },
  };
}
