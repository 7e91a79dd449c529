// Everything around the class view's plot. The kernel holds the state; this draws it and sends back actions.

import { previewPart } from "./class_view_preview.js";
import { settingsPart } from "./class_view_settings.js";
import { codeWay, fileWay, tallyWay } from "./class_view_ways.js";
import { button, ignoreTaps, press } from "./kit/buttons.js";
import { download } from "./kit/download.js";
import { h, refill } from "./kit/elements.js";

/** @typedef {import("./class_view_parts.js").Desk} Desk */
/** @typedef {import("./class_view_parts.js").Part} Part */
/** @typedef {import("./class_view_parts.js").Message} Message */

const QUESTIONS = ["pairs", "triplets", "any_twins", "any_triplet"];
const POLL_MS = 1000;
// An answer can be lost while the computer sleeps.
const LOST_MS = 15_000;

/**
 * @param {Desk} desk
 * @param {HTMLElement} settings
 * @param {() => HTMLElement | null} root
 * @returns {Part}
 */
function headPart({ words, act }, settings, root) {
  const title = h("h3");
  const count = h("output", { "data-count": "" });
  const subtitle = h("span.vk-muted");
  const questions = QUESTIONS.map((question) =>
    button(words[question], () => act({ do: "show", question }), { "data-question": question }),
  );
  const opener = button(
    words.settings,
    () => {
      settings.hidden = !settings.hidden;
      opener.ariaExpanded = String(!settings.hidden);
    },
    { "data-do": "settings", "aria-expanded": "false" },
  );
  const full = button("", () => (document.fullscreenElement ? document.exitFullscreen() : root()?.requestFullscreen()), {
    "data-do": "full",
  });
  full.append(h("span", {}, words.full), h("span", {}, words.leave_full));
  full.hidden = !document.fullscreenEnabled;
  const bare = button(words.plot_only, () => press(bare, Boolean(root()?.classList.toggle("vk-class-bare"))), {
    "data-do": "bare",
    "aria-pressed": "false",
  });
  const tabs = h(".vk-class-tabs", { role: "group", "aria-label": words.questions }, ...questions);
  return {
    el: h(
      "div",
      { class: "vk-class-head" },
      h(".vk-row", {}, tabs, opener, bare, full),
      settings,
      h(".vk-class-title", {}, title, subtitle, count),
    ),
    draw(state) {
      title.textContent = state.title;
      count.textContent = state.count;
      subtitle.textContent = state.subtitle;
      for (const each of questions) press(each, each.dataset.question === state.question);
    },
  };
}

/**
 * @param {Desk} desk
 * @returns {Part}
 */
function layersPart({ words, act }) {
  const buttons = ["guesses", "class", "simulation", "exact", "spread"].map((layer) => {
    const flip = () => act({ do: "layer", layer, on: each.ariaPressed !== "true" });
    const each = button(words.layer[layer], flip, { "data-layer": layer });
    return each;
  });
  return {
    el: h(".vk-class-layers", { role: "group", "aria-label": words.layers }, ...buttons),
    draw(state) {
      for (const each of buttons) {
        const layer = each.dataset.layer ?? "";
        each.hidden = !(layer in state.layers);
        each.disabled = layer === "spread" && !state.can_spread;
        press(each, Boolean(state.layers[layer]) && !each.disabled);
      }
    },
  };
}

/**
 * The latest entries, the hands that are on other plots, and trouble with the class's file.
 * @param {Desk} desk
 * @returns {Part}
 */
function notesPart({ words, act }) {
  const [recent, others] = [h(".vk-row"), h(".vk-row")];
  const warnings = h("div", { role: "alert" });
  const leftOut = h(".vk-muted");
  /** @type {(name: string, chips: HTMLElement[]) => HTMLElement[]} */
  const headed = (name, chips) => (chips.length ? [h("span.vk-muted", {}, name), ...chips] : []);
  const undoChip = (/** @type {string[]} */ [batch, what]) =>
    button(`${what} ×`, () => act({ do: "undo", batch }), { "aria-label": `${words.remove}: ${what}`, "data-recent": "" });
  const otherChip = (/** @type {{label: string, deck: string, hand: number}} */ { label, deck, hand }) =>
    button(label, () => act({ do: "show", deck, hand }), { "data-other": "" });
  return {
    el: h(".vk-class-notes", {}, warnings, leftOut, others, recent),
    draw(state) {
      refill(recent, state.recent, () => headed(words.latest, state.recent.map(undoChip)));
      refill(others, state.others, () => headed(words.others, state.others.map(otherChip)));
      refill(warnings, state.warnings, () => state.warnings.map((/** @type {string} */ line) => h("p.vk-bad", {}, line)));
      leftOut.textContent = state.left_out;
    },
  };
}

/**
 * The three ways in, and the keys, pastes and drops that reach them from anywhere in the view.
 * @param {Desk} desk
 * @param {HTMLElement} status
 */
function entryPart(desk, status) {
  const { words, act } = desk;
  const ways = { tally: tallyWay(desk), code: codeWay(desk), file: fileWay(desk) };
  const names = /** @type {(keyof ways)[]} */ (Object.keys(ways));
  const tabs = names.map((way) => button(words[way], () => choose(way, true), { "data-way": way }));
  /** @type {(chosen: string, focus?: boolean) => void} */
  const choose = (chosen, focus = false) => {
    for (const way of names) ways[way].el.hidden = way !== chosen;
    for (const tab of tabs) press(tab, tab.dataset.way === chosen);
    if (focus && chosen === "code") ways.code.field.focus();
  };
  choose("tally");
  // Under a preview the entry controls are out of sight, and their keys rest.
  let previewing = false;
  const undo = button(words.undo, () => act({ do: "undo" }), { "data-do": "undo" });
  const redo = button(words.redo, () => act({ do: "redo" }), { "data-do": "redo" });
  const bar = h(".vk-class-tabs", { role: "group", "aria-label": words.ways }, ...tabs);
  const el = h(
    "div",
    { class: "vk-class-entry" },
    bar,
    status,
    undo,
    redo,
    ...names.map((way) => ways[way].el),
  );

  /** @type {(root: HTMLElement, signal: AbortSignal) => void} */
  const listen = (root, signal) => {
    const typing = (/** @type {Event} */ event) => /** @type {Element} */ (event.target).matches("input, textarea, select");
    /** @type {<K extends keyof HTMLElementEventMap>(type: K, handle: (event: HTMLElementEventMap[K]) => unknown) => void} */
    const on = (type, handle) =>
      root.addEventListener(
        type,
        (event) => {
          if (!handle(event)) return;
          event.preventDefault();
          event.stopPropagation();
        },
        { signal },
      );
    // A key that reached the notebook would move the focus to the cell, where the next one is a command.
    root.addEventListener("keydown", (event) => event.stopPropagation(), { signal });
    on("keydown", (event) => {
      const { target } = event;
      // JupyterLab cancels what Enter does by default, so it is done here.
      if (event.key === "Enter" && !event.isComposing && !(target instanceof HTMLSelectElement)) {
        if (event.repeat || (!typing(event) && !previewing && !ways.tally.el.hidden && ways.tally.onKey("Enter"))) return true;
        if (target instanceof HTMLElement && target.matches("button, summary, [type=checkbox]")) target.click();
        else if (target instanceof HTMLTextAreaElement) {
          target.setRangeText("\n", target.selectionStart, target.selectionEnd, "end");
        } else if (target instanceof HTMLInputElement) {
          if (target.form) target.form.requestSubmit();
          else target.dispatchEvent(new Event("change"));
        }
        return true;
      }
      if (typing(event) || event.altKey || previewing) return false;
      if (event.ctrlKey || event.metaKey) {
        return event.key.toLowerCase() === "z" && act({ do: event.shiftKey ? "redo" : "undo" });
      }
      if (!ways.code.el.hidden && /^\d$/.test(event.key)) ways.code.field.focus();
      // A key held down would enter a hand, or take one back, thirty times a second.
      return !ways.tally.el.hidden && !event.repeat && ways.tally.onKey(event.key);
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
  };
  /** @type {Part["draw"]} */
  const draw = (state) => {
    previewing = Boolean(state.preview);
    ways.tally.draw(state);
    undo.ariaDisabled = String(state.recent.length === 0);
    redo.ariaDisabled = String(!state.can_redo);
  };
  return { el, draw, listen, emptyCells: () => (ways.file.cells.value = "") };
}

/**
 * On a full screen the plot is drawn in the shape of the room that is left for it.
 * @param {HTMLElement} panel
 * @param {Desk["act"]} act
 * @param {AbortSignal} signal
 */
function fitFullScreen(panel, act, signal) {
  let sent = 0;
  let timer = 0;
  const report = () => {
    const image = document.fullscreenElement === panel ? panel.querySelector(".vk-pane img") : null;
    const shape = image?.clientWidth ? image.clientHeight / image.clientWidth : 0;
    if (Math.abs(shape - sent) > 0.01) act({ do: "shape", shape: (sent = shape) });
  };
  const sizes = new ResizeObserver(() => {
    clearTimeout(timer);
    timer = window.setTimeout(report, 150);
  });
  // The caption's length changes the room too.
  const watch = () => panel.querySelectorAll(".vk-pane, .vk-pane p").forEach((box) => sizes.observe(box));
  panel.addEventListener("fullscreenchange", watch, { signal });
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    sizes.disconnect();
  });
}

/** @param {{model: import("./host.js").Model, el: HTMLElement}} view */
function render({ model, el }) {
  const root = () => el.closest(/** @type {"div"} */ (".vk-class"));
  /** @type {Map<string, (accepted: boolean) => void>} */
  const waiting = new Map();
  const status = h(".vk-class-status", { role: "status" });
  const said = (/** @type {Message | null} */ message) => {
    // A few words fit beside the tabs, where they move no button. Anything longer goes under the buttons.
    const long = Boolean(message && (message.kind !== "good" || message.lines.join("").length > 45));
    status.classList.toggle("vk-class-long", long);
    if (!message) return [];
    const offers = message.offers.map(({ label, ...action }) =>
      button(label, () => take(action), { "data-offer": "" }),
    );
    const lines = message.lines.map((line) => h("span", {}, line));
    return [h("div", { class: `vk-${message.kind}` }, h("div", {}, ...lines), ...offers)];
  };
  const say = (/** @type {Message | null} */ message) => refill(status, message, () => said(message));
  /** @type {Desk["act"]} */
  const act = (action, buffers = []) =>
    new Promise((resolve) => {
      // Two views of one widget hear each other's answers.
      const ticket = Math.random().toString(36);
      waiting.set(ticket, resolve);
      /** @type {any} */ (model).send({ ...action, ticket }, undefined, buffers);
    });
  /** @type {Desk} */
  const desk = { words: model.get("words"), act, say };
  /** @type {(action: import("./class_view_parts.js").Action) => Promise<void>} */
  const take = async (action) => {
    say({ kind: "note", lines: [desk.words.reading], offers: [] });
    await act(action);
  };

  const settings = settingsPart(desk);
  const entry = entryPart(desk, status);
  const added = () => {
    entry.emptyCells();
    ignoreTaps(entry.el);
  };
  const preview = previewPart(desk.words.preview, (message) => act({ ...message, do: "preview" }), added);
  const parts = [headPart(desk, settings.el, root), preview, layersPart(desk), entry, notesPart(desk)];
  el.classList.add("vk-class-desk");
  el.append(...parts.map((part) => part.el));
  const draw = () => {
    for (const part of [settings, ...parts]) part.draw(model.get("state"));
    root()?.classList.toggle("vk-class-previewing", Boolean(model.get("state").preview));
    say(model.get("state").message);
  };
  /** @type {(answer: any, buffers: BlobPart[]) => void} */
  const hear = (answer, buffers) => {
    const resolve = waiting.get(answer.done);
    if (!resolve) return;
    // Answers come in order, so whatever was asked earlier will get none.
    for (const ticket of waiting.keys()) if (waiting.delete(ticket) && ticket === answer.done) break;
    if (answer.download) download(answer.download, buffers[0], "text/csv");
    // The same refusal twice changes no state, and "Reading…" would stay.
    if ("message" in answer) say(answer.message);
    if (answer.point_out) setTimeout(() => status.scrollIntoView({ block: "nearest" }), 100);
    resolve(!answer.refused);
  };
  model.on("change:state", draw);
  model.on("msg:custom", hear);
  draw();

  // Only when all else has been answered, so that nothing piles up behind a busy cell.
  const askForNews = () => {
    const alive = el.isConnected && !el.closest(".jupyter-widgets-disconnected");
    const seen = !document.hidden && parts[0].el.offsetWidth > 0;
    if (!alive || !seen || (waiting.size > 0 && Date.now() - askedAt < LOST_MS)) return;
    askedAt = Date.now();
    act({ do: "refresh" });
  };
  let askedAt = 0;

  // A view is rendered before it is put in its panel.
  const stop = new AbortController();
  const arrival = new ResizeObserver(() => {
    const panel = root();
    if (!panel) return;
    arrival.disconnect();
    draw();
    entry.listen(panel, stop.signal);
    fitFullScreen(panel, act, stop.signal);
    // Another view, or another notebook, may have added hands to the same class.
    panel.addEventListener("pointerenter", askForNews, { signal: stop.signal });
  });
  arrival.observe(parts[0].el);
  const timer = window.setInterval(() => model.get("state").live && askForNews(), POLL_MS);
  return () => {
    clearInterval(timer);
    arrival.disconnect();
    stop.abort();
    model.off("change:state", draw);
    model.off("msg:custom", hear);
  };
}

export default { render };
