// The controls of a replay.

import { h, refill } from "../kit/elements.js";
import { icon, iconButton, moveButton } from "./controls.js";

const STEP_MS = 1100;

export class ReplayBar {
  /** @param {import("./types.js").Context} context */
  constructor(context) {
    const { say, send } = context;
    this.say = say;
    this.step = 0;
    this.playing = false;
    this.timer = 0;
    this.seek = (/** @type {number} */ step) => send({ move: "replay", step });
    this.slider = /** @type {HTMLInputElement} */ (
      h("input", { type: "range", min: 0, "aria-label": say("watch"), oninput: () => this.jump(Number(this.slider.value)) })
    );
    this.back = iconButton(say("replay_back"), "replay_back", { onclick: () => this.jump(this.step - 1) });
    this.on = iconButton(say("replay_on"), "replay_on", { onclick: () => this.jump(this.step + 1) });
    this.play = iconButton(say("replay_play"), "replay_play", { onclick: () => this.toggle() });
    const leave = moveButton(context, "back", say("replay_leave"));
    this.el = h(".vt-replay", {}, this.back, this.play, this.on, this.slider, leave);
  }

  /** @param {[number, number] | undefined} replay */
  show(replay) {
    this.stop();
    this.el.hidden = !replay;
    const [step, last] = replay ?? [0, 0];
    this.step = step;
    this.slider.max = String(last);
    this.slider.value = String(step);
    this.back.disabled = step === 0;
    this.on.disabled = this.play.disabled = step === last;
    this.playing &&= step < last;
    for (const name of ["aria-label", "title"]) this.play.setAttribute(name, this.say(this.playing ? "replay_pause" : "replay_play"));
    refill(this.play, this.playing, () => [icon(this.playing ? "pause" : "replay_play")]);
    if (this.playing) this.timer = window.setTimeout(() => this.seek(step + 1), STEP_MS);
  }

  /** @param {number} step */
  jump(step) {
    this.playing = false;
    this.stop();
    this.seek(step);
  }

  toggle() {
    this.playing = !this.playing;
    if (this.playing) this.seek(this.step + 1);
    else this.show([this.step, Number(this.slider.max)]);
  }

  stop() {
    clearTimeout(this.timer);
  }
}
