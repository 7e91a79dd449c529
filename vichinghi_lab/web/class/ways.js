// The three ways in which hands reach the class view: called out, as codes, and in a file.

import { button } from "../kit/buttons.js";
import { inBase64 } from "../kit/download.js";
import { h, refill } from "../kit/elements.js";

/**
 * @typedef {{do: string, [detail: string]: unknown}} Action
 * @typedef {{kind: string, lines: string[], offers: (Action & {label: string})[]}} Told
 * @typedef {Record<string, any>} State The "entry" part of activities/class_desk.py.
 *
 * @typedef {object} Desk
 * @property {Record<string, any>} words
 * @property {(action: Action) => Promise<boolean>} act True unless it was refused.
 * @property {(message?: Told) => void} say With no message, the model's is shown again.
 */

// Jupyter's websocket drops a message over 10 MiB.
const PART_BYTES = 2_000_000;

/** @param {Desk} desk */
export function tallyWay({ words, act }) {
  /** @type {State} */
  let state = {};
  let typed = "";
  /** @type {number | null} The pairs of a hand whose triplets are still to come. */
  let pairs = null;
  const pad = h(".vk-class-pad", { role: "group" });
  const label = h("b");
  const hint = h("span.vk-muted");
  const both = h("input", { type: "checkbox", onchange: restart, "data-do": "both" });
  const toggle = h("label.vk-switch", {}, both, words.with_triplets);
  const el = h("div", {}, h(".vk-row", {}, label, pad, toggle), hint);

  const yesNo = () => state.question.startsWith("any_");
  const twoSteps = () => both.checked && state.question === "pairs" && hasTriplets();
  const hasTriplets = () => state.possible.some((/** @type {number[]} */ hand) => hand[1] > 0);
  const asked = () => (pairs === null ? state.question : "triplets");
  function choices() {
    if (yesNo()) return [1, 0];
    /** @type {number[][]} */
    const hands = state.possible.filter((/** @type {number[]} */ hand) => pairs === null || hand[0] === pairs);
    return [...new Set(hands.map((hand) => hand[asked() === "pairs" ? 0 : 1]))].sort((a, b) => a - b);
  }
  const needsEnter = () => choices().some((value) => value > 9);

  /** @param {number} value */
  function enter(value) {
    typed = "";
    if (twoSteps() && pairs === null && choices().includes(value)) pairs = value;
    else {
      act({ do: "tally", answers: pairs === null ? { [state.question]: value } : { pairs, triplets: value } });
      pairs = null;
    }
    paint();
  }

  function restart() {
    pairs = null;
    typed = "";
    paint();
  }

  const key = (/** @type {number} */ value) =>
    button(yesNo() ? words[value ? "yes" : "no"] : String(value), () => enter(value), { "data-tally": String(value) });

  function paint() {
    refill(pad, [asked(), choices()], () => choices().map(key));
    pad.setAttribute("aria-label", words[asked()]);
    pad.classList.toggle("vk-class-second", pairs !== null);
    const before = pairs === null ? "" : `${words.pairs}: ${pairs} · `;
    label.textContent = yesNo() ? "" : `${before}${words[asked()]}: ${typed}`;
    toggle.hidden = state.question !== "pairs" || !hasTriplets();
    const how = yesNo() ? words.hint_yes_no : needsEnter() ? words.hint_enter : words.hint_keys;
    hint.textContent = twoSteps() ? `${words.hint_two} ${how}` : how;
  }

  /**
   * @param {string} key
   * @returns {boolean} Whether the key was ours.
   */
  function onKey(key) {
    if (key === "Backspace" || key === "Escape") {
      if (typed || pairs !== null) restart();
      else if (key === "Backspace") act({ do: "undo" });
      else return false;
    } else if (yesNo()) {
      const letter = key.toLowerCase();
      if (letter.length !== 1 || !(words.yes_keys + words.no_keys).includes(letter)) return false;
      enter(Number(words.yes_keys.includes(letter)));
    } else if (/^\d$/.test(key)) {
      typed = (typed + key).slice(-2);
      if (needsEnter()) paint();
      else enter(Number(key));
    } else if (typed && key === "Enter") enter(Number(typed));
    else return false;
    return true;
  }

  /** @param {State} next */
  function draw(next) {
    const moved = ["question", "deck", "hand"].some((name) => next[name] !== state[name]);
    state = next;
    if (moved) restart();
  }
  return { el, draw, onKey };
}

/** @param {Desk} desk */
export function codeWay({ words, act }) {
  const field = h("input", {
    type: "text",
    inputmode: "numeric",
    autocomplete: "off",
    placeholder: "··· ··· ···",
    "aria-label": words.code_label,
    "data-field": "code",
  });
  const add = button(words.add, null, { class: "jupyter-button mod-primary" });
  const el = h("form.vk-row", {}, field, add, h("span.vk-muted", {}, words.hint_code));
  field.addEventListener("input", () => {
    if (field.selectionStart !== field.value.length || /[^\d ]/.test(field.value)) return;
    field.value = field.value.replaceAll(" ", "").replace(/(\d{3})(?=\d)/g, "$1 ");
  });
  el.addEventListener("submit", async (event) => {
    event.preventDefault();
    const code = field.value;
    field.focus();
    if (!code.trim()) return;
    // Emptied at once for the next pupil; a refused code comes back selected, to be mended or typed over.
    field.value = "";
    if ((await act({ do: "code", code })) || field.value) return;
    field.value = code;
    field.select();
  });
  return { el, field };
}

/** @param {Desk} desk */
export function fileWay({ words, act, say }) {
  const picker = h("input", { type: "file", hidden: "", "data-field": "file" });
  const cells = h("textarea", {
    rows: "2",
    placeholder: words.paste,
    "aria-label": words.paste,
    "data-field": "cells",
  });

  /** @param {Blob} blob */
  async function send(blob) {
    if (blob.size > words.max_bytes) return say({ kind: "bad", lines: [words.too_large], offers: [] });
    say({ kind: "note", lines: [words.reading], offers: [] });
    for (let index = 0; index === 0 || index * PART_BYTES < blob.size; index++) {
      await act({ do: "part", index, content: await inBase64(blob.slice(index * PART_BYTES, (index + 1) * PART_BYTES)) });
    }
    await act({ do: "file", size: blob.size, name: blob instanceof File ? blob.name : "" });
    say();
  }

  /** @param {string} text */
  async function sendCells(text) {
    // Until they are added, cells stay in the box to be corrected, unless so many would make it crawl.
    cells.value = text.length < 100_000 ? text : "";
    if (text.trim()) await send(new Blob([text]));
  }

  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (file) await send(file);
    picker.value = "";
  });
  const el = h(
    "div",
    {},
    h(
      "div",
      { class: "vk-row" },
      button(words.choose, () => picker.click(), { class: "jupyter-button mod-primary" }),
      picker,
      cells,
      button(words.add, () => sendCells(cells.value), { "data-do": "cells" }),
    ),
    h(".vk-muted", {}, words.hint_file),
  );
  return { el, cells, send, sendCells };
}
