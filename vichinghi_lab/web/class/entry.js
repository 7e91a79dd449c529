// The three ways in, what came of the last entry, and the keys, pastes and drops that reach them from anywhere in the view.

import { button, ignoreTaps, press } from "../kit/buttons.js";
import { h, refill } from "../kit/elements.js";
import { codeWay, fileWay, tallyWay } from "./ways.js";

/**
 * @param {import("./ways.js").State} state
 * @param {import("../activity/parts.js").Stage["send"]} send
 * @param {HTMLElement} root
 */
export function entryView(state, send, root) {
  const { words } = state;
  const status = h(".vk-class-status", { role: "status" });
  /** @type {import("./ways.js").Desk["act"]} */
  const act = async (action) => {
    const { reply, lost } = await send(action);
    return !lost && !reply?.refused;
  };
  /** @type {import("./ways.js").Desk["say"]} */
  const say = (message = state.message) =>
    refill(status, message, () => {
      // A few words fit beside the tabs, where they move no button. Anything longer goes under the buttons.
      const long = status.classList.toggle("vk-class-long", Boolean(message && (message.kind !== "good" || message.lines.join("").length > 45)));
      if (!message) return [];
      if (long) setTimeout(() => root.contains(document.activeElement) && status.scrollIntoView({ block: "nearest" }), 100);
      const offers = message.offers.map(({ label, ...action }) => button(label, () => act(action), { "data-offer": "" }));
      return [h(`.vk-${message.kind}`, {}, h("div", {}, ...message.lines.map((line) => h("span", {}, line))), ...offers)];
    });

  const desk = { words, act, say };
  const ways = { tally: tallyWay(desk), code: codeWay(desk), file: fileWay(desk) };
  const names = /** @type {(keyof ways)[]} */ (Object.keys(ways));
  const tabs = names.map((way) => button(words[way], () => choose(way), { "data-way": way }));
  /** @param {string} chosen */
  const choose = (chosen) => {
    for (const way of names) ways[way].el.hidden = way !== chosen;
    for (const tab of tabs) press(tab, tab.dataset.way === chosen);
    if (chosen === "code") ways.code.field.focus();
  };
  choose("tally");
  const [undo, redo] = ["undo", "redo"].map((name) => button(words[name], () => act({ do: name }), { "data-do": name }));
  const strip = h(".vk-strip", { role: "group", "aria-label": words.ways }, ...tabs);
  const el = h(".vk-class-entry.vk-fields", {}, strip, status, undo, redo, ...names.map((way) => ways[way].el));

  const typing = (/** @type {Event} */ event) => /** @type {Element} */ (event.target).matches("input[type=text], textarea, select");
  /** @type {<K extends keyof HTMLElementEventMap>(type: K, handle: (event: HTMLElementEventMap[K]) => unknown) => void} */
  const on = (type, handle) =>
    root.addEventListener(
      type,
      (event) => {
        if (!handle(event)) return;
        event.preventDefault();
        event.stopImmediatePropagation();
      },
      // Before the Enter that ends a number can press the button that has the focus.
      true,
    );
  on("keydown", (event) => {
    const { target, key } = event;
    if (key === "Enter" && target === ways.file.cells) {
      // JupyterLab cancels what Enter does by default.
      ways.file.cells.setRangeText("\n", ways.file.cells.selectionStart, ways.file.cells.selectionEnd, "end");
      return true;
    }
    if (typing(event) || event.altKey || state.mode === "previewing") return false;
    if (event.ctrlKey || event.metaKey) return key.toLowerCase() === "z" && act({ do: event.shiftKey ? "redo" : "undo" });
    if (!ways.code.el.hidden && /^\d$/.test(key)) ways.code.field.focus();
    // A key held down would enter a hand, or take one back, thirty times a second.
    return !ways.tally.el.hidden && !event.repeat && ways.tally.onKey(key);
  });
  on("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const inCells = event.target === ways.file.cells && !ways.file.cells.value;
    const manyCodes = event.target === ways.code.field && text.trim().includes("\n");
    if (!text.trim() || (typing(event) && !inCells && !manyCodes)) return false;
    choose("file");
    ways.file.cells.focus();
    return ways.file.sendCells(text);
  });
  on("dragover", (event) => event.dataTransfer?.types.includes("Files"));
  on("drop", (event) => event.dataTransfer?.files[0] && ways.file.send(event.dataTransfer.files[0]));

  /** @param {import("./ways.js").State} next */
  function draw(next) {
    if (state.mode === "previewing" && next.mode !== state.mode) {
      ignoreTaps(root);
      if (next.message) ways.file.cells.value = "";
    }
    state = next;
    el.dataset.mode = state.mode;
    ways.tally.draw(state);
    undo.setAttribute("aria-disabled", String(!state.can_undo));
    redo.setAttribute("aria-disabled", String(!state.can_redo));
    say();
  }
  return { el, draw };
}
