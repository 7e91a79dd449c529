// The teacher's panel. It asks, draws the reply, and never learns how its messages travel.

import { ignoreTaps } from "../kit/buttons.js";
import { download } from "../kit/download.js";
import { h, refill } from "../kit/elements.js";
import { speaker } from "../kit/words.js";
import { LOOK_MS, obeyTheRemote } from "./helm.js";
import { experimentsPart } from "./panel_experiments.js";
import { lessonPart } from "./panel_lesson.js";
import { deskButton, oneOf } from "./panel_parts.js";
import { plotPart } from "./panel_plot.js";
import { questionsPart } from "./panel_questions.js";
import { roomPart, settingsParts } from "./panel_room.js";

export class RoomPanel {
  /**
   * @param {HTMLElement} root
   * @param {import("./panel_parts.js").PanelKit} kit
   * @param {(message: Record<string, unknown>) => Promise<any>} ask
   * @param {(open: (address: string) => Window | null) => Window | null} openPrivate
   */
  constructor(root, kit, ask, openPrivate) {
    this.openPrivate = openPrivate;
    /** @type {Window | null} */
    this.privateView = null;
    this.root = root;
    this.ask = ask;
    this.say = speaker(kit.words);
    /** @type {import("./panel_parts.js").Desk} */
    this.desk = { kit, words: kit.words, say: this.say, act: (action) => this.act(action), ask };
    /** @type {import("./panel_parts.js").DeskState | null} */
    this.state = null;
    /** @type {"lesson" | "room" | "questions" | "experiments" | "plot"} */
    this.tab = "lesson";
    const [room, roomTab] = [roomPart(this.desk), h("div")];
    /** @param {HTMLElement} place */
    const drawRoomIn = (place) => {
      if (room.el.parentNode !== place) place.append(room.el);
      if (this.state) room.draw(this.state);
    };
    /** @type {Record<string, import("./panel_parts.js").PanelPart>} */
    this.parts = {
      lesson: lessonPart(this.desk, drawRoomIn),
      room: { el: roomTab, draw: () => drawRoomIn(roomTab) },
      questions: questionsPart(this.desk),
      experiments: experimentsPart(this.desk),
      plot: plotPart(this.desk),
    };
    this.problem = "";
    /** What waits for the teacher's yes. */
    this.unsure = "";
    this.isGoingAhead = false;
    this.waiting = 0;
    this.askedAt = 0;

    this.bar = h(".vr-top");
    this.notices = h(".vr-notices", { role: "status" });
    this.settings = h(".vr-settings", { hidden: true });
    this.banner = h("p.vk-bad", { role: "alert", hidden: true });
    const tabs = Object.values(this.parts).map((part) => part.el);
    this.body = h(".vr-stack", { hidden: true }, this.bar, this.notices, this.settings, ...tabs);
    root.classList.add("vk", "vr-panel");
    root.lang = kit.lang;
    root.append(this.banner, this.body);
    obeyTheRemote(root);
    root.addEventListener("click", (event) => this.keepFocus(/** @type {HTMLElement} */ (event.target)));
    // The next look waits for the last, so nothing piles up behind a busy cell.
    this.timer = window.setInterval(() => this.waiting || document.hidden || !root.offsetWidth || this.act({}), LOOK_MS);
    this.act({});
  }

  destroy() {
    clearInterval(this.timer);
  }

  /** Say why the panel stands still. "" lets it go on. @param {string} sentence */
  halt(sentence) {
    this.banner.textContent = sentence;
    this.banner.hidden = !sentence;
    this.body.inert = Boolean(sentence);
  }

  /** @param {Record<string, unknown>} action */
  async act(action) {
    if (!this.waiting++) this.askedAt = performance.now();
    const reply = await this.ask({ ...action, tab: this.tab }).finally(() => this.waiting--);
    this.askedAt = performance.now();
    this.halt(reply.closed ?? "");
    if (action.do) this.problem = reply.problem ?? "";
    if (reply.file) download(reply.file.name, reply.file.content, "text/csv");
    this.state = reply.state ?? this.state;
    this.draw();
    return Boolean(reply.state) && !reply.problem;
  }

  /** Ask before doing that, or with "" stop asking. The yes is another button, which no double tap can reach. @param {string} name */
  setUnsure(name) {
    this.unsure = name;
    this.draw();
    ignoreTaps(this.body);
  }

  /** @param {string} name */
  async goAhead(name) {
    if (this.isGoingAhead) return;
    this.isGoingAhead = this.settings.hidden = true;
    this.setUnsure("");
    await this.act({ do: name }).finally(() => (this.isGoingAhead = false));
  }

  /** A button that was drawn again keeps the focus, which would otherwise fall to the notebook. @param {Element | null} had */
  keepFocus(had) {
    if (!(had instanceof HTMLElement) || had.isConnected || this.root.contains(document.activeElement)) return;
    const twin = [...this.root.querySelectorAll("button")].find((each) => each.dataset.do === had.dataset.do && each.offsetWidth);
    (twin ?? this.root).focus({ preventScroll: true });
  }

  draw() {
    const { state, say, tab } = this;
    if (!state) return;
    const focused = this.root.contains(document.activeElement) ? document.activeElement : null;
    this.body.hidden = false;
    for (const [name, part] of Object.entries(this.parts)) part.el.hidden = name !== tab;
    this.parts[tab].draw(state);
    refill(this.bar, [tab, state.started, state.paused, state.asking, state.leading, state.locked, this.settings.hidden], () => this.barParts(state));
    refill(this.settings, state.options, () => [
      ...settingsParts(this.desk, state.options),
      deskButton("next_class", say("next_class"), () => this.setUnsure("next_class")),
    ]);
    const notices = [
      this.problem && ["bad", this.problem],
      this.unsure && ["note", say(`sure_${this.unsure}`), "sure"],
      state.paused && !state.asking && ["note", say("is_paused")],
      state.asking && tab !== "questions" && ["note", say("is_asking"), "tablets"],
      state.exploring && state.started && tab !== "experiments" && ["note", say("is_exploring"), "tablets"],
      ...state.notices,
    ].filter(Boolean);
    /** @type {Record<string, () => HTMLElement[]>} */
    const offers = {
      tablets: () => [deskButton("back", say(state.leading ? "back_to_lesson" : "back"), () => this.act({ do: "tablets", on: false }))],
      sure: () => [
        deskButton("yes", say(`yes_${this.unsure}`), () => this.goAhead(this.unsure), { "data-main": true }),
        deskButton("no", say("cancel"), () => this.setUnsure("")),
      ],
    };
    refill(this.notices, [notices, state.leading], () => notices.map(([kind, line, offer]) => h(`p.vk-${kind}`, {}, line, ...(offers[offer]?.() ?? []))));
    this.keepFocus(focused);
  }

  /** @param {import("./panel_parts.js").DeskState} state */
  barParts({ started, paused, asking, leading, locked }) {
    const { say, root, settings } = this;
    const turnTo = (/** @type {any} */ tab) => {
      this.tab = tab;
      this.problem = this.unsure = "";
      settings.hidden = true;
      this.draw();
      this.act({});
    };
    const start = () => {
      settings.hidden = true;
      if (this.state?.tables.some((/** @type {any} */ table) => !table.over)) this.setUnsure("start");
      else this.goAhead("start");
    };
    const openSettings = () => {
      settings.hidden = !settings.hidden;
      this.draw();
    };
    const fillScreen = () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen());
    const openPrivate = () => {
      if (this.privateView?.closed === false) return this.privateView.focus();
      this.privateView = this.openPrivate((address) => window.open(address, "_blank", "popup,width=1100,height=760"));
      this.problem = this.privateView ? "" : say("no_window");
      this.draw();
    };
    return [
      h("nav", {}, oneOf("tab", Object.entries(this.desk.words.tabs), this.tab, turnTo)),
      deskButton("private", say("private"), openPrivate),
      deskButton("start", say(started ? "deal_again" : "start"), start, { "data-main": !started && this.tab !== "lesson" }),
      (started || leading || paused) && deskButton("pause", say(paused ? "carry_on" : "pause"), () => this.act({ do: "paused", on: !paused }), { "data-main": paused && !asking }),
      deskButton("lock", say(locked ? "unlock" : "lock"), () => this.act({ do: "locked", on: !locked })),
      deskButton("settings", say("settings"), openSettings, { "aria-expanded": String(!settings.hidden) }),
      document.fullscreenEnabled && deskButton("full", say("full"), fillScreen),
    ];
  }
}
