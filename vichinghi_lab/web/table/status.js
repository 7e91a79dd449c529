// The line that says what to do next, and the sandglass beside it.

import { h } from "../kit/elements.js";

/** @typedef {import("./types.js").Context} Context */
/** @typedef {import("./types.js").PlayState} PlayState */

const HURRY_SECONDS = 10;

/**
 * @param {Context} context
 * @param {PlayState} state
 * @param {number} chosen How many cards are chosen.
 * @returns {string}
 */
export function nextStep(context, state, chosen) {
  const { say } = context;
  const me = state.players[state.seat];
  if (state.replay) {
    const step = say("say_replay", { step: state.replay[0], steps: state.replay[1] });
    return state.phase === "over" ? `${step} ${verdict(context, state)}` : step;
  }
  if (state.phase === "over") return verdict(context, state);
  if (state.own?.covered) return [lastTurn(context, state), say("say_pass", { name: me.name })].join(" ");
  if (state.paused) return say("say_paused");
  if (state.mayClaim) return say("say_claim");
  if (state.phase === "waiting") return [lastTurn(context, state), beforeGo(context, state)].join(" ");
  if (state.countdown?.call === "stop") return say("say_horn", { name: state.players[state.countdown.seat].name });
  const hasPair = me.board.some((row) => row.length === 2);
  if (chosen) return say([hasPair ? "say_one_or_third" : "say_one", "say_two", "say_three"][chosen - 1]);
  if (state.stuck) return say("say_stuck");
  if (me.done) return say("say_waiting");
  if (!me.board.flat().length && state.turn === 1) return say("say_search");
  const search = me.board.every((row) => row.length) ? "say_search_thirds" : hasPair ? "say_search_more" : "say_search";
  return `${say(search)} ${say(state.timed && state.mayStop ? "say_may_stop" : "say_may_be_done")}`;
}

/**
 * @param {Context} context
 * @param {PlayState} state
 */
export function verdict({ say }, state) {
  if (state.winner === null) return say("nobody_wins");
  const shared = state.replay ? state.players.filter(({ kind }) => kind === "person").length > 1 : state.own?.shared;
  const mine = state.winner === state.seat && !shared;
  return mine ? say("you_win") : say("wins", { name: state.players[state.winner].name });
}

/**
 * @param {Context} context
 * @param {PlayState} state
 */
function lastTurn({ say }, state) {
  const stop = state.calls.filter((call) => call.move === "stop").pop();
  if (!stop || state.phase !== "waiting") return "";
  if (stop.new_deal) return say("say_redealt");
  const { name, kind } = state.players[stop.seat];
  return stop.seat === state.seat || kind === "nobody" || state.own?.shared ? say("say_you_stopped") : say("say_stopped", { name });
}

/**
 * @param {Context} context
 * @param {PlayState} state
 */
function beforeGo({ say }, state) {
  const leader = state.players[state.leader];
  if (state.leader === state.seat) return say("say_go");
  const comes = leader.kind === "person" ? !leader.away : state.timed && leader.kind === "bot";
  if (comes || state.players[state.seat].done) return say("say_wait_go", { name: leader.name });
  return say(state.timed ? "say_get_ready" : "say_next_turn");
}

/** Seconds left before a call. It runs on between messages, and stands still when the game does. */
export class Sandglass {
  constructor() {
    this.el = h(".vt-sandglass", { role: "timer", hidden: true });
    /** @type {import("./types.js").Countdown | null} */
    this.countdown = null;
    this.since = 0;
    this.timer = 0;
  }

  /**
   * @param {import("./types.js").Countdown | null} countdown
   * @param {boolean} running
   */
  set(countdown, running) {
    this.stop();
    this.countdown = countdown;
    this.since = performance.now();
    this.draw();
    if (countdown && running) this.timer = window.setInterval(() => this.draw(), 200);
  }

  stop() {
    clearInterval(this.timer);
  }

  draw() {
    this.el.hidden = !this.countdown;
    if (!this.countdown) return;
    const left = Math.max(0, this.countdown.in - (performance.now() - this.since) / 1000);
    this.el.textContent = String(Math.ceil(left));
    this.el.style.setProperty("--left", String(left / this.countdown.of));
    this.el.toggleAttribute("data-hurry", this.countdown.call !== "go" && left <= HURRY_SECONDS);
  }
}
