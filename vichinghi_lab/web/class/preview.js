// A file before it is added: its rows, the role of each column, and what the reader is not sure of.
// It draws the state of `classdata.preview.Preview`, and knows nothing of the page around it.

import { button, ignoreTaps, press } from "../kit/buttons.js";
import { h, refill } from "../kit/elements.js";
import { speaker } from "../kit/words.js";

/**
 * @typedef {{key: string, text: string, options: string[][], taken: string | null}} Asked
 * @typedef {{place: string, heading: string, role: string, doubt: boolean}} SheetColumn
 * @typedef {{row: number, place: string, cells: string[], used: boolean, fixed: boolean, note: string,
 *   doubt?: boolean, gap?: number}} SheetRow
 */

/**
 * @param {(string | number)[][]} options Each has a value and a label.
 * @param {string | number | null} taken
 * @param {(value: string) => unknown} onPick
 * @param {Record<string, any>} attributes
 */
function picker(options, taken, onPick, attributes) {
  const items = options.map(([value, label]) => h("option", { value: String(value), selected: value === taken }, String(label)));
  const select = h("select", attributes, ...items);
  select.addEventListener("change", () => onPick(select.value));
  return select;
}

/**
 * @param {Record<string, any>} words
 * @param {(message: Record<string, unknown>) => unknown} send
 */
export function previewView(words, send) {
  const say = speaker(words);
  /** @type {Record<string, any> | null} */
  let shown = null;
  /** @type {(name: string, details?: Record<string, unknown>) => unknown} */
  const step = (name, details = {}) => send({ id: shown?.id, step: name, ...details });

  const name = h("span.vk-muted");
  const [asks, layout, trouble] = [h(".vk-preview-asks", { role: "status" }), h(".vk-row"), h("div", { role: "alert" })];
  const table = h(".vk-preview-table", { tabindex: "0", role: "group", "aria-label": words.title });
  const summary = h("div", { role: "status" });
  const add = button("", () => shown?.ready && step("add"), {
    class: "jupyter-button mod-primary",
    "data-preview": "add",
  });
  const cancel = button(words.cancel, () => step("cancel"), { "data-preview": "cancel" });
  const el = h(
    "section.vk-preview.vk-fields",
    { tabindex: "-1", "aria-label": words.title },
    h(".vk-preview-title", {}, h("b", {}, words.title), name),
    asks,
    table,
    trouble,
    summary,
    h(".vk-row", {}, add, cancel),
    h("details", {}, h("summary", {}, words.layout), layout),
  );

  /** @param {Asked} asked */
  function asking({ key, text, options, taken }) {
    const replies = options.map(([option, label]) => {
      const reply = button(label, () => step("reply", { key, option }), { "data-reply": option, "data-spot": `${key}=${option}` });
      if (taken !== null) press(reply, option === taken);
      return reply;
    });
    return h(taken === null ? ".vk-note" : "div", { role: "group", "aria-label": text }, h("span", {}, text), ...replies);
  }

  /** @param {Record<string, any>} state */
  function sheet(state) {
    /** @type {SheetColumn[]} */
    const columns = state.columns;
    const look = (/** @type {number} */ at) => ({
      class: columns[at].doubt ? "vk-doubt" : columns[at].role === "ignore" ? "vk-unused" : null,
    });
    const heads = columns.map(({ place, heading, role }, column) =>
      h(
        "th",
        { scope: "col", ...look(column) },
        h("div", { title: heading }, heading || place),
        picker(state.roles, role, (role) => step("role", { column, role }), {
          "aria-label": say("role_of", { column: heading || place }),
          "data-spot": `column ${column + 1}`,
        }),
      ),
    );
    const lines = (/** @type {SheetRow} */ { row, place, cells, used, fixed, note, doubt, gap }) => {
      const across = { colspan: columns.length };
      if (gap) {
        const more = state.can_show_more && button(words.more, () => step("more"), { "data-spot": "more" });
        return [h("tr.vk-unused", {}, h("th"), h("td", across, `… ${say("gap", { n: gap })} `, more))];
      }
      const tick = h("input", {
        type: "checkbox",
        checked: used,
        disabled: fixed,
        "aria-label": say("use_row", { row: place }),
        "data-spot": `row ${row}`,
        onchange: () => step("row", { row, used: !used }),
      });
      const kind = { class: doubt ? "vk-doubt" : !used ? "vk-out" : note ? "vk-wrong" : null };
      const values = cells.map((cell, at) => h("td", look(at), cell));
      const line = h("tr", kind, h("th", { scope: "row" }, h("label", {}, tick, place)), ...values);
      return note ? [line, h("tr.vk-why", kind, h("th"), h("td", across, h("span", {}, note)))] : [line];
    };
    const corner = h("th", { scope: "col" }, state.turned ? words.column : words.row);
    return h("table", {}, h("thead", {}, h("tr", {}, corner, ...heads)), h("tbody", {}, ...state.rows.flatMap(lines)));
  }

  /** @param {Record<string, any>} state */
  function layoutControls({ sheets, headers, header, turned }) {
    const places = headers.map((/** @type {string[]} */ [number, row]) => [number, say(turned ? "header_column" : "header_row", { row })]);
    const turn = button(words.turn, () => step("turn"), { "data-spot": "turn" });
    press(turn, turned);
    const toSheet = (/** @type {string} */ option) => step("reply", { key: "sheet", option });
    const toHeader = (/** @type {string} */ row) => step("header", { row: Number(row) });
    return [
      sheets && h("label", {}, words.sheet, picker(sheets.options, sheets.taken, toSheet, { "data-spot": "sheet" })),
      h("label", {}, words.header, picker([[0, words.no_header], ...places], header, toHeader, { "data-spot": "header" })),
      turn,
    ];
  }

  /** @param {Record<string, any>} state */
  function troubles({ problems: n, refusal }) {
    const leave = n > 0 && button(say("leave_out", { n }), () => step("leave_out_bad"), { "data-preview": "leave" });
    return [(leave || refusal) && h(".vk-bad", {}, h("span", {}, leave ? say("problems", { n }) : refusal), leave)];
  }

  /** @param {Record<string, any>} state */
  function draw(state) {
    const before = shown;
    shown = state;
    const focused = el.contains(document.activeElement) ? /** @type {HTMLElement} */ (document.activeElement) : null;
    name.textContent = `${state.name} · ${words.hint}`;
    const { scrollTop, scrollLeft } = table;
    refill(asks, state.questions, () => state.questions.map(asking));
    refill(table, [state.id, state.columns, state.rows], () => [sheet(state)]);
    refill(trouble, [state.problems, state.refusal], () => troubles(state));
    refill(layout, [state.sheets, state.headers, state.header, state.turned], () => layoutControls(state));
    summary.textContent = state.summary.join(" ");
    add.textContent = state.add;
    add.ariaDisabled = String(!state.ready);
    const fresh = before?.id !== state.id;
    table.scrollTo(fresh ? 0 : scrollLeft, fresh ? 0 : scrollTop);
    // The next question's buttons, or Add, come up where the last reply was.
    if (fresh || before?.questions[0]?.key !== state.questions[0]?.key) {
      ignoreTaps(el);
      bringUp(table.querySelector("tr.vk-doubt, tr.vk-wrong"), table.querySelector("thead .vk-doubt"));
    }
    if (fresh) {
      el.focus({ preventScroll: true });
      setTimeout(() => el.scrollIntoView({ block: "nearest" }), 100);
    } else if (focused && !focused.isConnected) {
      const spots = /** @type {NodeListOf<HTMLElement>} */ (el.querySelectorAll("[data-spot]"));
      ([...spots].find((spot) => spot.dataset.spot === focused.dataset.spot) ?? el).focus({ preventScroll: true });
    }
  }

  /** @type {(row: HTMLElement | null, column: HTMLElement | null) => void} */
  function bringUp(row, column) {
    if (!column && row) table.scrollTop = row.offsetTop - table.clientHeight / 2;
    const hidden = column && column.offsetLeft + column.offsetWidth > table.scrollLeft + table.clientWidth;
    if (hidden) table.scrollLeft = column.offsetLeft - table.clientWidth / 4;
  }
  return { el, draw };
}
