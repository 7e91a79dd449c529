// The table. It draws the messages that it is given and sends moves back, and never asks how they travel.

import { ignoreTaps } from "../kit/buttons.js";
import { download } from "../kit/download.js";
import { fill, h } from "../kit/elements.js";
import { speaker } from "../kit/words.js";
import { wantsStillness } from "./motion.js";
import { OpeningScreen } from "./opening.js";
import { PlayScreen } from "./play.js";

// Where the focus goes when the control that had it is gone: the first of these that can take it.
const FOCUS_ORDER = [
  ".vt-sheet .vt-main",
  ".vt-sheet",
  "[data-move=claim]",
  "[data-card]",
  ".vt-between .vt-main",
  ".vt-opening .vt-main",
];
const UNUSABLE = "[disabled], [hidden], [inert]";

export class TableView {
  /**
   * @param {HTMLElement} root It is filled, and gets the classes "vk" and "vt".
   * @param {(message: Record<string, unknown>) => void} send
   */
  constructor(root, send) {
    this.root = root;
    this.send = send;
    /** @type {import("./types.js").Kit | null} */
    this.kit = null;
    /** @type {import("./types.js").PlayState | import("./types.js").OpeningState | null} */
    this.state = null;
    /** @type {PlayScreen | OpeningScreen | null} */
    this.screen = null;
    this.showing = "";
    this.body = h(".vt-body");
    this.banner = h("p.vt-banner", { role: "alert", hidden: true });
    this.hadFocus = false;
    root.classList.add("vk", "vt");
    root.tabIndex = -1;
    root.append(this.body, this.banner);
    root.addEventListener("keydown", (event) => this.press(event));
    root.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("[data-move], [data-row]")) ignoreTaps(this.body);
    });
    // A click may disable or remove the very control that it was on.
    root.addEventListener("click", () => (this.hadFocus = root.contains(document.activeElement)), true);
    root.addEventListener("click", () => this.hadFocus && this.rescueFocus());
  }

  /**
   * Take a "kit", a "state", a "notice", a "clock" or a "file". A new kit is drawn with the state that follows it.
   * @param {any} message
   */
  receive(message) {
    this.keepingFocus(() => {
      if (message.type === "kit") this.kit = message.key === this.kit?.key ? this.kit : message;
      else if (message.type === "state") this.show(message);
      else if (message.type === "notice") this.screen?.tell(message);
      else if (message.type === "file") download(message.name, message.content, "application/json");
      else if (message.type === "clock" && this.screen instanceof PlayScreen) this.screen.setClock(message.countdown);
    });
  }

  /**
   * Say why the game stands still, and take no moves meanwhile. "" lets it go on.
   * @param {string} sentence
   */
  halt(sentence) {
    if (this.banner.textContent === sentence) return;
    this.keepingFocus(() => {
      this.banner.textContent = sentence;
      this.banner.hidden = !sentence;
      this.body.inert = Boolean(sentence);
      if (!sentence) ignoreTaps(this.body);
      if (sentence && this.screen instanceof PlayScreen) this.screen.holdClock();
    });
  }

  destroy() {
    if (this.screen instanceof PlayScreen) this.screen.destroy();
  }

  /** @param {import("./types.js").PlayState | import("./types.js").OpeningState} state */
  show(state) {
    const { kit, root, send, screen } = this;
    if (!kit) return;
    const same = state.screen === this.state?.screen && state.game === this.state.game;
    const unfinished = state.screen === "opening" && JSON.stringify(state.unfinished);
    const showing = `${kit.key} ${state.screen} ${state.game} ${unfinished}`;
    const playedHere = this.state && root.contains(document.activeElement);
    this.state = state;
    if (showing === this.showing) {
      if (screen instanceof PlayScreen && state.screen === "play") screen.update(state);
      return;
    }
    this.destroy();
    this.showing = showing;
    const context = { root, kit, send, say: speaker(kit.words) };
    if (state.screen === "play") this.screen = new PlayScreen(context, state);
    else {
      const kept = same && screen instanceof OpeningScreen;
      this.screen = new OpeningScreen(context, state, kept ? screen.choices : structuredClone(state.choices));
    }
    root.lang = kit.lang;
    fill(this.body, this.screen.el);
    if (screen) ignoreTaps(this.body);
    if (playedHere) root.scrollIntoView({ block: "nearest", behavior: wantsStillness() ? "instant" : "smooth" });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    event.stopPropagation();
    const typing = event.target instanceof HTMLInputElement && event.target.type === "text";
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape" && this.screen instanceof PlayScreen) {
      const { screen } = this;
      return this.keepingFocus(() => screen.escape());
    }
    if (event.target === this.root && (event.key.startsWith("Arrow") || event.key === " ")) {
      event.preventDefault();
      return this.focusBest();
    }
    if (!/^[a-z]$/i.test(event.key) || event.repeat) return;
    event.preventDefault();
    this.usable(`[aria-keyshortcuts~="${event.key.toUpperCase()}"]`)?.click();
  }

  /**
   * Focus that fell out of the table would hand the next key to whatever is around it.
   * @param {() => void} change
   */
  keepingFocus(change) {
    const ours = this.root.contains(document.activeElement);
    change();
    if (ours) this.rescueFocus();
  }

  rescueFocus() {
    const focused = document.activeElement;
    const kept = focused !== this.root && this.root.contains(focused) && !focused?.closest(UNUSABLE);
    if (!kept) this.focusBest();
  }

  focusBest() {
    let best = null;
    for (const selector of FOCUS_ORDER) best ??= this.usable(selector);
    (best ?? this.root).focus({ preventScroll: true });
  }

  /** @param {string} selector */
  usable(selector) {
    const all = /** @type {HTMLElement[]} */ ([...this.root.querySelectorAll(selector)]);
    return all.find((element) => !element.closest(UNUSABLE));
  }
}
