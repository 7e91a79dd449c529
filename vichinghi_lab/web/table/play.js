// The table during a game. It is built once, and each new view changes only what differs.

import { ignoreTaps } from "../kit/buttons.js";
import { h, refill } from "../kit/elements.js";
import { faceDownPack, pointOut, preloadCards } from "./cards.js";
import { icon, iconButton, moveButton } from "./controls.js";
import { shake } from "./motion.js";
import { watchMoves } from "./moved.js";
import { Pack } from "./pack.js";
import { ReplayBar } from "./replay.js";
import { OwnBoard, Rivals } from "./seats.js";
import { boardSheet, endingSheet, falseClaimSheet, firstHandNote, missedSheet, pauseSheet, rulesSheet } from "./sheets.js";
import { nextStep, Sandglass } from "./status.js";

/** @typedef {import("./types.js").PlayState} PlayState */
/** @typedef {{kind: "rules" | "missed" | "board" | "check", seat?: number, call?: import("./types.js").Call}} Opened */

export class PlayScreen {
  /**
   * @param {import("./types.js").Context} context
   * @param {PlayState} state
   */
  constructor(context, state) {
    const { say } = context;
    this.context = context;
    this.state = state;
    /** @type {import("./types.js").Notice | null} */
    this.notice = null;
    /** The sheet that lies open, apart from the pause and the ending. @type {Opened | null} */
    this.opened = null;
    this.pausedForSheet = false;
    /** The last turn whose end this player asked for. */
    this.finishedTurn = 0;

    this.rivals = new Rivals(context, (seat) => this.open({ kind: "board", seat }));
    this.pack = new Pack(context, () => this.followChoice());
    this.board = new OwnBoard(context, (row) => this.boardChosen(row), (row) => this.move({ move: "take_down", row }));
    this.sandglass = new Sandglass();
    this.replay = new ReplayBar(context);
    this.line = h("p.vt-line", { role: "status" });
    this.turn = h("small.vt-turn");
    this.news = h("p.vt-unseen", { "aria-live": "polite" });
    this.between = h(".vt-between");
    this.over = h(".vt-over", { onclick: (/** @type {Event} */ e) => e.target === this.over && this.opened && this.close() });

    this.hint = moveButton(context, "hint", say("hint"), () => this.move({ move: "hint", more: this.notice?.kind === "hint" }));
    this.hint.prepend(icon("hint"));
    this.pause = iconButton(say("pause"), "pause", {
      "data-move": "pause",
      "aria-keyshortcuts": context.kit.words.keys.pause,
      onclick: () => context.send({ move: "pause" }),
    });
    const tools = [
      this.hint,
      this.pause,
      iconButton(say("rules"), "rules", { "data-move": "rules", onclick: () => this.open({ kind: "rules" }) }),
      document.fullscreenEnabled && iconButton(say("full_screen"), "full_screen", { onclick: () => this.fillScreen() }),
    ];
    this.boardButton = moveButton(context, "board", say("board"), () => this.boardChosen(null));
    this.claim = moveButton(context, "claim", say("claim"), () => this.move({ move: "claim" }));
    const ending = state.timed ? "stop" : "done";
    this.stop = moveButton(context, "stop", say(ending), () => this.move({ move: "stop" }), ending);
    this.done = moveButton(context, "done", say("done"), () => this.move({ move: "done" }));
    // A disabled button hears no tap, so its holder does, and says why it is disabled.
    /** @type {(button: HTMLButtonElement, why: string) => HTMLElement} */
    const held = (button, why) => h("span.vt-holder", { onclick: (/** @type {Event} */ e) => this.explain(e, why) }, button);
    this.actions = h(
      ".vt-actions",
      {},
      held(this.boardButton, "say_choose_first"),
      held(this.claim, "say_no_claim"),
      held(this.stop, "say_no_stop"),
      this.done,
    );

    this.stage = h(".vt-stage", {}, this.pack.el, this.between);
    const words = h(".vt-words", {}, this.turn, this.line);
    this.table = h(
      ".vt-table",
      {},
      this.rivals.el,
      h(".vt-tools", {}, ...tools),
      h(".vt-status", {}, this.sandglass.el, words),
      this.stage,
      h(".vt-side", {}, this.board.el, this.actions, this.replay.el),
    );
    this.el = h(".vt-play", {}, this.table, this.over, this.news);
    this.sizes = new ResizeObserver(([{ contentRect }]) => this.pack.fit(contentRect));
    this.sizes.observe(this.stage);
    preloadCards(context.kit);
    this.draw();
  }

  /** @param {PlayState} state */
  update(state) {
    const before = this.state;
    const animate = watchMoves(this.context, this.stage, before, state);
    const mine = (/** @type {PlayState} */ view) => JSON.stringify([view.turn, view.phase, view.seat, view.players[view.seat].board]);
    if (mine(before) !== mine(state)) this.notice = null;
    this.state = state;
    this.followCalls(before);
    this.draw();
    animate();
    this.guardAgainstLateTaps(before);
    const busy = state.players.find((p, seat) => seat !== state.seat && p.board.flat().length > before.players[seat].board.flat().length);
    if (busy) this.news.textContent = this.context.say("boarded", { name: busy.name });
  }

  /** A finger may be on its way to a card when the sand runs out, or a rival stops the turn or wins. @param {PlayState} before */
  guardAgainstLateTaps(before) {
    const { state } = this;
    const scene = (/** @type {PlayState} */ view) => [view.turn, view.phase, view.seat, view.own?.covered, view.paused, view.checking].join();
    if (state.replay || scene(before) === scene(state)) return;
    const handedOver = Boolean(state.own?.covered) && (state.seat !== before.seat || !before.own?.covered);
    const cutShort = state.turn !== before.turn && this.finishedTurn !== before.turn;
    ignoreTaps(this.el, { sudden: state.phase === "over" || handedOver || cutShort });
  }

  /** Open the check at a false call, and put away what the game has left behind. @param {PlayState} before */
  followCalls(before) {
    const { state } = this;
    const call = state.calls.filter((c) => c.move === "claim" && !c.won && c.n > (before.calls.at(-1)?.n ?? 0)).pop();
    const checked = before.checking && !state.checking;
    if (before.phase !== state.phase || (checked && this.opened?.kind === "check")) this.opened = null;
    if (!call || state.phase === "over" || state.replay) return;
    this.opened = { kind: "check", call };
    const cards = call.rows?.flatMap((row) => row.odd);
    if (call.seat === state.seat) this.notice = { kind: "refusal", text: this.context.say("say_false_claim"), cards };
  }

  /** Say why a move was refused, or give a hint; null goes back to saying what comes next. @param {import("./types.js").Notice | null} notice */
  tell(notice) {
    this.notice = notice;
    if (notice?.kind === "refusal") {
      this.pack.choose([]);
      shake(this.line);
    }
    this.drawStatus();
    // A screen reader cannot see the mark, so it is taken to the card.
    if (notice?.kind === "hint") this.pack.cards().filter((card) => card.dataset.marked).pop()?.focus();
  }

  /** The line moves on, but a hint's marks stay until its twins are aboard. */
  followChoice() {
    this.notice = this.notice?.kind === "hint" ? { ...this.notice, text: "" } : null;
    this.drawStatus();
  }

  /** @param {import("./types.js").Countdown | null} countdown */
  setClock(countdown) {
    this.sandglass.set(countdown, !this.state.paused && !this.state.checking);
  }

  holdClock() {
    this.sandglass.stop();
  }

  escape() {
    if (this.opened) return this.close();
    this.pack.choose([]);
    this.tell(null);
  }

  destroy() {
    this.sizes.disconnect();
    this.sandglass.stop();
    this.replay.stop();
  }

  get live() {
    const { phase, paused, checking, replay, own } = this.state;
    return phase === "searching" && !paused && !checking && !replay && !own?.covered;
  }

  /** @param {Record<string, unknown>} move */
  move(move) {
    if (move.move === "stop" || move.move === "done") this.finishedTurn = this.state.turn;
    this.context.send({ ...move, turn: this.state.turn });
  }

  /** @param {number | null} row */
  boardChosen(row) {
    const cards = this.pack.chosen;
    if (!this.live) return;
    if (!cards.length) return this.remind("say_choose_first");
    this.pack.choose([]);
    this.drawStatus();
    this.move({ move: "board", cards, row });
  }

  /**
   * @param {Event} event
   * @param {string} why
   */
  explain(event, why) {
    if (event.target === event.currentTarget && this.live) this.remind(why);
  }

  /** Pressing again must not wipe out the rings that show why the cards were refused. @param {string} why */
  remind(why) {
    if (this.notice?.traits && why === "say_choose_first") return shake(this.line);
    this.notice = { kind: "refusal", text: this.context.say(why) };
    this.drawStatus();
  }

  /** Reading should not cost the race, so a game of one's own waits meanwhile. @param {Opened} sheet */
  open(sheet) {
    const { own, paused } = this.state;
    this.opened = sheet;
    ignoreTaps(this.el);
    this.pausedForSheet = Boolean(own && !paused && !own.covered && (this.state.timed || this.state.countdown));
    if (this.pausedForSheet) this.context.send({ move: "pause" });
    this.drawSheet();
  }

  close() {
    this.opened = null;
    ignoreTaps(this.el);
    if (this.pausedForSheet) this.context.send({ move: "resume" });
    this.drawSheet();
  }

  fillScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else this.context.root.requestFullscreen().catch(() => {});
  }

  draw() {
    const { state, live } = this;
    const me = state.players[state.seat];
    const faceUp = state.pack.length > 0;
    this.el.dataset.phase = state.phase;
    this.el.toggleAttribute("data-classic", !state.assisted);
    this.rivals.show(state);
    this.board.show(state, live);
    // A pause hides the pack without disturbing its order.
    if (!state.paused) this.pack.show(`${state.turn} ${state.seat}`, state.pack);
    this.pack.el.hidden = !faceUp;
    this.pack.el.inert = !live;
    this.between.hidden = faceUp;
    this.drawBetween();
    this.setClock(state.countdown);
    this.replay.show(state.replay);

    const mayClaim = state.mayClaim && !state.paused && !state.checking && !state.own?.covered && !state.replay;
    this.actions.hidden = Boolean(state.replay);
    this.claim.disabled = !mayClaim;
    this.stop.disabled = !live || (state.timed ? !state.mayStop : me.done);
    this.done.hidden = !state.timed || (state.mayStop && live) || !live;
    this.done.disabled = me.done;
    this.hint.disabled = !live;
    this.pause.hidden = !state.own;
    this.actions.toggleAttribute("data-full", state.mayClaim);
    const lap = Math.ceil(state.turn / state.players.length);
    const aside = state.aside ? ` · ${this.context.say("aside", { n: state.aside })}` : "";
    this.turn.textContent = this.context.say("turn", { turn: state.turn, lap }) + aside;
    this.drawStatus();
    this.drawSheet();
  }

  drawStatus() {
    const { state, notice } = this;
    const sentence = notice?.text || nextStep(this.context, state, this.pack.chosen.length).trim();
    if (this.line.textContent !== sentence) this.line.textContent = sentence;
    this.line.dataset.kind = notice?.text ? notice.kind : state.countdown?.call === "stop" ? "hurry" : "step";
    this.boardButton.disabled = !this.live || !this.pack.chosen.length;
    for (const card of this.table.querySelectorAll("[data-marked]")) {
      card.removeAttribute("data-marked");
      pointOut(this.context.kit, card, []);
    }
    for (const id of notice?.cards?.filter((id) => !this.pack.chosen.includes(id)) ?? []) {
      const card = this.table.querySelector(`[data-viking="${id}"]`);
      card?.setAttribute("data-marked", notice?.kind ?? "");
      if (card) pointOut(this.context.kit, card, notice?.traits ?? []);
    }
  }

  /** The face-down pack, the button that turns it over, and what the last turn left behind. */
  drawBetween() {
    const { context, state } = this;
    const { say } = context;
    const me = state.players[state.seat];
    const leader = state.players[state.leader];
    const calls = state.own?.covered || (state.phase === "waiting" && state.leader === state.seat);
    const waits = state.phase === "waiting" && !calls && (leader.kind !== "person" || leader.away);
    const halted = (state.paused && !state.own?.covered) || state.checking || state.replay;
    const looksBack = state.turn > 1 && !state.replay && (state.phase === "waiting" || state.own?.covered);
    refill(this.between, [state.turn, state.seat, me.cards, me.done, calls, waits, halted, looksBack], () => {
      const start = state.timed
        ? moveButton(context, "ready", say("ready"), () => this.move({ move: "ready" }), "go")
        : moveButton(context, "go", say("next_turn"), () => this.move({ move: "ready" }));
      const button = calls ? moveButton(context, "go", say("go"), () => this.move({ move: "go" })) : start;
      button.classList.add("vt-main", calls ? "vt-go" : "vt-next");
      button.disabled = Boolean(halted) || (waits && me.done);
      const offered = (calls || waits) && !state.replay;
      const pack = faceDownPack(context.kit, me.cards);
      if (offered) pack.addEventListener("click", () => button.click());
      return [
        h(".vt-deal", {}, pack, offered && button),
        looksBack && this.missedNote(),
        looksBack && state.turn === 2 && firstHandNote(context, state),
      ];
    });
  }

  missedNote() {
    const { say } = this.context;
    const { missed } = this.state;
    const n = missed.filter((find) => find.room).length;
    const show = () => this.open({ kind: "missed" });
    return h(
      ".vt-buttons",
      {},
      !n && h("p", {}, say("missed_none")),
      missed.length > 0 && moveButton(this.context, "missed", n ? say("missed", { n }) : say("missed_no_room"), show),
    );
  }

  drawSheet() {
    const { context, state, opened } = this;
    const close = () => this.close();
    if (!state.paused && !opened) this.pausedForSheet = false;
    const ended = state.phase === "over" && !state.replay;
    const kind = opened?.kind ?? (ended ? "ending" : state.paused && !this.pausedForSheet ? "pause" : "");
    const rival = opened?.seat === undefined ? null : state.players[opened.seat];
    refill(this.over, [kind, rival?.board, opened?.call?.n], () => [
      kind === "rules" && rulesSheet(context, close),
      kind === "missed" && missedSheet(context, state, close),
      kind === "pause" && pauseSheet(context, state),
      kind === "ending" && endingSheet(context, state),
      rival && boardSheet(context, rival, close),
      opened?.call && falseClaimSheet(context, state, opened.call, close),
    ]);
    this.over.hidden = !kind;
    this.table.inert = Boolean(kind);
  }
}
