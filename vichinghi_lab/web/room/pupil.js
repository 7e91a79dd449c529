// The pupil's page: the door, the wait, the table, the lesson and the teacher's questions.

import { button, ignoreTaps } from "../kit/buttons.js";
import { fill, h, refill, svgImage } from "../kit/elements.js";
import { nextLanguage, speaker } from "../kit/words.js";
import { picture, twinsExample } from "../table/cards.js";
import { TableView } from "../table/table.js";
import { focusQuestion, questionSheet } from "./answer.js";
import { LessonSheet } from "./lesson.js";
import { Link } from "./link.js";
import { Outbox } from "./outbox.js";
import { stored } from "./stored.js";

/** @typedef {import("../table/types.js").Kit} Kit */
/** @typedef {{token: string, code: string, name: string, viking: string}} Seat */

const START = JSON.parse(document.body.dataset.start ?? "{}");
const KIT_RETRY_MS = 2000;
const FLOOD_WAIT_MS = 3000;

class PupilPage {
  constructor() {
    const lang = stored("sessionStorage", "lang");
    this.lang = lang in START.words ? lang : START.lang;
    this.code = location.pathname.replace(/\D/g, "");
    this.key = location.hash.slice(1);
    /** The tab's own seat outlives a reload, and the browser's outlives the tab. @type {Seat | null} */
    this.seat = stored("sessionStorage", "seat");
    this.borrowed = !this.seat;
    this.seat ??= stored("localStorage", "seat");
    if (this.code && this.seat?.code !== this.code) this.seat = null;
    this.inside = Boolean(this.seat);
    this.asksCode = this.code.length !== 6;
    this.reason = "";
    this.register = "";
    this.offline = false;
    this.lessonOnShow = "";
    /** @type {any} */
    this.news = null;
    /** @type {any} */
    this.state = null;
    /** The state that the table has. @type {unknown} */
    this.drawn = null;
    /** @type {Map<string, Kit | null>} */
    this.kits = new Map();

    this.bar = h("header.vr-bar");
    this.door = h("main.vt.vr-door", { tabindex: -1 });
    this.asking = h("main.vr-asking");
    this.banner = h("p.vr-banner", { role: "alert" });
    this.again = h(".vr-again");
    this.tableRoot = h("main");
    this.table = new TableView(this.tableRoot, (move) => this.send({ ...move, game: this.state?.game }));
    this.link = new Link({
      hello: () => ({ lang: this.lang, code: this.code, key: this.key, token: this.seat?.token, unless_open: this.borrowed, register: this.number }),
      hear: (message) => this.hear(message),
      dismissed: (reason) => this.dismissed(reason),
      lost: () => this.lost(),
    });
    this.outbox = new Outbox(this.link, () => this.draw());
    this.lesson = new LessonSheet(this.link, this.outbox, () => this.draw());
    if (this.seat) this.outbox.resume(this.seat.token);
    fill(document.body, this.bar, this.tableRoot, this.door, this.asking, this.lesson.el, this.banner);
    // The same address with another key is a new scan, but it loads no page.
    addEventListener("hashchange", () => (this.key = location.hash.slice(1)));
    this.setTheme(stored("localStorage", "theme"));
    if (this.seat) this.link.connect();
    this.draw();
  }

  /** What is no number goes as it was typed, and the room says what is wrong with it. */
  get number() {
    const typed = this.register.normalize("NFKC").trim().replace(/^n\D{0,3}|[.°]$/gi, "");
    return /^\d+$/.test(typed) ? Number(typed) : typed || null;
  }

  get say() {
    return speaker(START.words[this.lang]);
  }

  /** @param {Record<string, unknown>} message */
  send(message) {
    if (message.move === "answer") this.outbox.post(message);
    else this.link.send(message);
  }

  /** @param {any} message */
  hear(message) {
    this.outbox.hear(message);
    this.lesson.hear(message);
    if (message.type === "ack") return;
    if (message.type === "notice") return this.table.receive(message);
    if (message.type === "unread") {
      const problem = /** @type {HTMLElement | null} */ (this.asking.querySelector("[data-unread]"));
      return problem && Object.assign(problem, { hidden: false, textContent: message.text });
    }
    if (message.type === "welcome") {
      this.seat = message;
      for (const where of /** @type {const} */ (["sessionStorage", "localStorage"])) stored(where, "seat", message);
      history.replaceState(null, "", `/${message.code}${message.code === this.code ? location.hash : ""}`);
      Object.assign(this, { inside: true, borrowed: false, offline: false, reason: "", register: "", code: message.code });
      this.outbox.resume(message.token);
      this.lesson.relink();
    } else if (message.type === "state") this.state = message;
    else if (message.type === "room") {
      const isAnother = this.news && message.question && message.question.number !== this.news.question?.number;
      if (isAnother && this.outbox.status === "late") this.outbox.status = "";
      this.news = message;
      if (!message.table) this.state = null;
    }
    this.draw();
  }

  /** @param {string} reason */
  dismissed(reason) {
    this.reason = reason;
    if (["malformed", "unknown", "removed", "closed"].includes(reason)) this.outbox.empty();
    if (this.seat && ["flood", "malformed", "silent"].includes(reason)) {
      this.offline = true;
      setTimeout(() => this.link.connect(), FLOOD_WAIT_MS);
      return this.draw();
    }
    if (["unknown", "removed", "closed"].includes(reason)) {
      if (stored("localStorage", "seat")?.token === this.seat?.token) stored("localStorage", "seat", null);
      stored("sessionStorage", "seat", null);
      this.seat = null;
    }
    if (reason === "closed" || reason === "wrong_code") this.asksCode = true;
    if (reason === "closed") this.code = "";
    Object.assign(this, { inside: false, offline: false, news: null, state: null });
    this.draw();
  }

  lost() {
    this.lesson.relink();
    if (this.inside) Object.assign(this, { offline: true, reason: "" });
    else {
      this.link.stop();
      this.reason = "unreachable";
    }
    this.draw();
  }

  /** @param {boolean} asNew */
  enter(asNew) {
    if (this.link.wanted) return;
    if (asNew) this.seat = null;
    this.borrowed = false;
    this.link.connect();
    this.draw();
  }

  /** @param {string | null} chosen */
  setTheme(chosen) {
    const dark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    document.documentElement.dataset.theme = dark ? "dark" : "light";
  }

  /**
   * The art at that address, or null while it is on its way.
   * @param {string} address
   */
  kit(address) {
    if (!this.kits.has(address)) {
      this.kits.set(address, null);
      fetch(address)
        .then((response) => response.json())
        .then(
          (kit) => this.kits.set(address, kit),
          () => new Promise((done) => setTimeout(done, KIT_RETRY_MS)).then(() => this.kits.delete(address)),
        )
        .then(() => this.draw());
    }
    return this.kits.get(address) ?? null;
  }

  draw() {
    const { say, news, state } = this;
    const question = news?.question;
    const kit = state && this.kit(state.kit);
    document.documentElement.lang = this.lang;
    if (news) document.body.classList.toggle("vr-large", news.large);
    const wasPlaying = !this.tableRoot.hidden;
    this.tableRoot.hidden = !kit || Boolean(question) || !news?.at_table;
    // A table that filled the screen would leave it blank.
    if (wasPlaying && this.tableRoot.hidden && document.fullscreenElement) document.exitFullscreen();
    if (!wasPlaying && !this.tableRoot.hidden && (news.lesson || !this.asking.hidden || !this.lesson.el.hidden)) ignoreTaps(this.tableRoot);
    this.asking.hidden = !question;
    this.door.hidden = Boolean(kit || question || news?.lesson);
    this.drawLesson();
    refill(this.bar, [this.lang, this.inside && this.seat?.name, news?.table, news?.at_table, news?.register], () => this.barParts());
    if (!this.door.hidden) this.drawDoor();
    refill(this.asking, [this.lang, question], () => {
      const answer = (/** @type {object} */ given) => this.send({ move: "answer", question: question.number, ...given });
      return question ? questionSheet(question, say, answer) : [];
    });
    if (kit && this.drawn !== state) {
      this.drawn = state;
      this.table.receive(kit);
      this.table.receive(state);
    }
    const trouble = this.offline ? `${this.reason && say(this.reason)} ${say("lost")}`.trim() : "";
    this.table.halt(trouble || (news?.paused ? say("paused") : ""));
    const cover = trouble || (news?.paused && !this.lesson.el.hidden ? say("paused_all") : "");
    this.lesson.el.inert = Boolean(news?.paused) || this.outbox.status === "waits";
    this.drawBanner(this.tableRoot.hidden ? cover : "");
    if (kit) this.drawAgain(kit);
    this.placeFocus(wasPlaying);
  }

  /** The keys go to the screen that has just come up. @param {boolean} wasPlaying */
  placeFocus(wasPlaying) {
    const { activeElement: focused } = document;
    const wasOnShow = this.lessonOnShow;
    this.lessonOnShow = this.lesson.el.hidden || !this.tableRoot.hidden ? "" : this.lesson.shown;
    if (!this.tableRoot.hidden && !wasPlaying) this.table.focusBest();
    else if (!this.asking.hidden && !this.asking.contains(focused)) focusQuestion(this.asking);
    else if (this.lessonOnShow && this.lessonOnShow !== wasOnShow && !this.lesson.el.contains(focused)) this.lesson.view?.root.focus({ preventScroll: true });
  }

  /** A game's story goes under the table, which needs the whole screen. A pupil's own way through the steps goes over it. */
  drawLesson() {
    const { news, tableRoot } = this;
    const { el } = this.lesson;
    this.lesson.show(news?.lesson, this.lang);
    this.lesson.setAside(this.ownDeck());
    el.hidden = !news?.lesson || Boolean(news.question);
    const isOwnPace = news?.lesson && news.lesson.steps[0] !== news.lesson.steps[1];
    if (isOwnPace && el.nextSibling !== tableRoot) tableRoot.before(el);
    if (!isOwnPace && el.previousSibling !== tableRoot) tableRoot.after(el);
  }

  /** At a table that has another deck than the class: the class's numbers, and what to say where a story has one. */
  ownDeck() {
    const { news, state } = this;
    const [own, usual] = news && state ? [state.kit, news.kit].map((address) => this.kit(address)?.cards.length) : [];
    if (!own || !usual || own === usual) return null;
    const packOf = (/** @type {number} */ deck) => Math.floor(deck / state.players.length);
    return { numbers: [usual, packOf(usual)], note: this.say("own_deck", { own, pack: packOf(own), usual }) };
  }

  /** What has become of an answer matters more than the trouble that held it up. @param {string} trouble */
  drawBanner(trouble) {
    const status = this.inside ? this.outbox.status : "";
    const sentence = status ? this.say(`answer_${status}`) : trouble || (this.lesson.failed ? this.say("failed") : "");
    this.asking.inert = status === "waits";
    this.banner.hidden = !sentence;
    refill(this.banner, sentence, () => [
      sentence,
      status === "late" && button(this.say("ok"), () => this.outbox.tell(""), { "data-do": "ok" }),
      !status && !trouble && button(this.say("ok"), () => this.lesson.tell(false), { "data-do": "ok" }),
    ]);
  }

  barParts() {
    const { say, seat, news } = this;
    const [other, otherName] = nextLanguage(START.languages, this.lang);
    const speak = () => {
      this.lang = other;
      stored("sessionStorage", "lang", other);
      this.send({ move: "language", lang: other });
      this.draw();
    };
    const flip = () => {
      const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
      stored("localStorage", "theme", theme);
      this.setTheme(theme);
    };
    return [
      this.inside && seat && h(".vr-me", {}, svgImage(seat.viking, ""), h("b", { "data-name": true }, seat.name)),
      news?.register && h("span.vr-register", {}, say("register_tag", { n: news.register })),
      news?.table && news.at_table && h("span.vr-tag", { "data-table": news.table }, say("table", { n: news.table })),
      button(otherName, speak, { class: null, "data-do": "language", lang: other }),
      button("◐", flip, { class: null, "data-do": "theme", "aria-label": say("theme") }),
    ];
  }

  drawDoor() {
    const { say, seat, inside, reason } = this;
    const kit = this.kit(this.news?.kit ?? START.kits[this.lang]);
    if (!this.door.firstChild) this.door.append(h("header"), h("section"), h("section"));
    const [head, middle, foot] = this.door.children;
    refill(head, kit?.key ?? null, () =>
      kit ? [picture(kit, kit.ship), h("div", {}, h("h1", {}, kit.words.title), h("p", {}, kit.words.tagline))] : [],
    );
    refill(middle, [this.lang, inside, seat?.name, reason, this.asksCode, this.link.wanted], () => {
      if (!inside || !seat) return [this.doorForm()];
      const name = h("p", {}, say("you_are"), h("strong", {}, seat.name));
      return [h(".vr-welcome", { role: "status" }, svgImage(seat.viking, ""), name), h("p.vk-muted", {}, say("lobby"))];
    });
    refill(foot, [kit?.key, inside], () => {
      if (!kit) return [];
      const example = twinsExample({ kit, say: speaker(kit.words), root: this.door, send: () => {} });
      return [example, inside && h("ol", {}, ...kit.words.rule_list.map((/** @type {string} */ rule) => h("li", {}, rule)))];
    });
  }

  doorForm() {
    const { say, seat, reason } = this;
    const field = h("input.vr-field", {
      type: "text",
      inputmode: "numeric",
      autocomplete: "off",
      required: true,
      maxlength: 12,
      value: this.code,
      "data-field": "code",
      oninput: (/** @type {any} */ event) => (this.code = event.target.value.normalize("NFKC").replace(/\D/g, "")),
    });
    const register = h("input.vr-field", {
      type: "text",
      inputmode: "numeric",
      autocomplete: "off",
      maxlength: 6,
      value: this.register,
      "data-field": "register",
      oninput: (/** @type {any} */ event) => (this.register = event.target.value),
    });
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.enter(true);
    };
    const knocking = this.link.wanted;
    const carryOn = { class: "vr-main", "data-do": "carry_on", disabled: knocking };
    const join = { class: seat ? "vt-button" : "vr-main", "data-move": "join", disabled: knocking };
    return h(
      "form",
      { onsubmit: submit },
      reason && h("p.vk-note", { role: "alert", "data-reason": reason }, say(reason)),
      seat && button(say("carry_on", { name: seat.name }), () => this.enter(false), carryOn),
      this.asksCode && h("label", {}, say("code"), field),
      h("label", {}, say("register"), register),
      button(say(knocking ? "joining" : seat ? "join_as_new" : "join"), null, join),
    );
  }

  /** In a room the table's ending has no buttons of its own. @param {Kit} kit */
  drawAgain(kit) {
    const again = this.news?.again;
    const ask = () => this.send({ move: "again" });
    refill(this.again, [kit.key, again], () => [
      again && h("p", { role: "status" }, this.say(`again_${again}`)),
      again !== "asked" && button(kit.words.again, ask, { class: "vt-button vt-main vt-next", "data-move": "again" }),
    ]);
    const place = this.tableRoot.querySelector("[data-sheet=ending] > .vt-buttons");
    if (place && !place.contains(this.again)) place.append(this.again);
  }
}

// An older browser keeps the page's own note, which says so.
if ("findLast" in Array.prototype) new PupilPage();
