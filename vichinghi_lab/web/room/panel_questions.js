// The panel's second tab: questions, with their reveal.

import { h, keepEach, refill, svgImage } from "../kit/elements.js";
import { answerBars } from "./bars.js";
import { deskButton, layerSwitches, oneOf } from "./panel_parts.js";
import { plotPage } from "./panel_plot.js";
import { LETTERS, promptParts, solutionPart } from "./question.js";

/** @typedef {import("./panel_parts.js").Desk} Desk */
/** @typedef {import("./panel_parts.js").DeskState} DeskState */

/**
 * It is built once, so that a question that was refused is still there to mend.
 * @param {Desk} desk
 */
function ownForm({ say, words, act }) {
  const area = (/** @type {string} */ name, /** @type {number} */ rows) =>
    /** @type {HTMLTextAreaElement} */ (h("textarea", { rows, "data-field": name }));
  const [prompt, choices] = [area("prompt", 2), area("choices", 4)];
  const kinds = h("fieldset");
  const listed = h("label", {}, say("choices"), choices);
  let kind = "";
  /** @param {string} chosen */
  const choose = (chosen) => {
    kind = chosen;
    listed.hidden = kind !== "choice";
    refill(kinds, kind, () => [h("legend", {}, say("kind")), oneOf("kind", Object.entries(words.kinds), kind, choose)]);
  };
  choose("number");
  const send = async () => {
    if (await act({ do: "own", prompt: prompt.value, kind, choices: choices.value })) prompt.value = "";
  };
  const foot = h(".vk-row", {}, deskButton("own", say("send"), send, { "data-main": true }), h("span.vk-muted", {}, say("key_later")));
  return h(".vr-own", {}, h("label", {}, say("prompt"), prompt), kinds, listed, foot);
}

/**
 * @param {Desk} desk
 * @returns {import("./panel_parts.js").PanelPart}
 */
export function questionsPart(desk) {
  const { say, act } = desk;
  const [groups, list, own] = [h(".vk-row"), h(".vr-list"), ownForm(desk)];
  const [asked, count, switches, solution, foot] = [h(".vr-asked"), h("output"), h(".vr-switches"), h(".vr-stack"), h(".vr-switches.vr-leave")];
  const plot = plotPage(desk);
  const [crew, bars] = [h("ul.vr-answering"), h(".vr-stack")];
  const picker = h(".vr-stack", {}, groups, list, own);
  const result = h(".vr-stack.vr-result", {}, crew, bars, plot.el, solution);
  const shown = h(".vr-reveal", {}, h(".vr-stack", {}, asked, result), h(".vr-stack", {}, count, switches, foot));
  let group = "predictions";
  /** @type {DeskState} */
  let last = {};

  const download = () => deskButton("download", say("download"), () => act({ do: "download", what: "answers" }), { disabled: !last.answered });
  /** @type {(action: string, items: string[][], numbered: boolean) => HTMLElement[]} */
  const rows = (action, items, numbered) =>
    items.map(([name, prompt]) =>
      h("div", {}, numbered && h("b", {}, name), h("p", {}, prompt), deskButton(`send:${name}`, say("send"), () => act({ do: action, name }), { "data-main": true })),
    );

  /** @param {DeskState} offer */
  function drawPicker({ predictions, exercises, lesson, lessons }) {
    const choose = (/** @type {string} */ chosen) => {
      group = chosen;
      draw(last);
    };
    const onchange = (/** @type {any} */ event) => act({ do: "lesson", lesson: Number(event.target.value) });
    const titles = () => lessons.map((/** @type {any} */ [n, title]) => h("option", { value: n, selected: n === lesson }, `${n}. ${title}`));
    refill(groups, [group, lesson, last.answered], () => [
      oneOf("group", ["predictions", "exercises", "own"].map((name) => [name, say(name)]), group, choose),
      group === "exercises" && h("select", { "data-do": "lesson", "aria-label": say("lesson"), onchange }, ...titles()),
      download(),
    ]);
    own.hidden = group !== "own";
    list.hidden = group === "own";
    const items = group === "exercises" ? exercises : predictions;
    refill(list, items, () => (items === exercises ? rows("exercise", items, true) : rows("predict", items, false)));
  }

  /** @param {DeskState & import("./question.js").Wording} poll */
  function drawPoll(poll) {
    const { number, layers, on_tablets: onTablets } = poll;
    const choices = poll.choices.map((choice, n) => h("li", {}, h("b", {}, LETTERS[n]), choice));
    refill(asked, [number, poll.prompt], () => [...promptParts(poll, desk.words.aloud), choices.length > 0 && h("ul.vr-options", {}, ...choices)]);
    const revealing = shown.toggleAttribute("data-revealing", Object.values(layers).includes(true));
    result.toggleAttribute("data-worked", Boolean(layers.solution && layers.answers && poll.solution?.working));
    // Beside a question's own vikings, the pupils' portraits would pass for part of it.
    crew.hidden = revealing || poll.pictures.length > 0;
    keepEach(crew, "li", poll.crew, (/** @type {any} */ { name, viking, answered }) => [
      h("figure", { "data-answered": answered }, svgImage(desk.kit.vikings[viking], answered ? "✓" : ""), name.split(" ")[0]),
    ]);
    bars.hidden = !poll.bars.length;
    plot.el.hidden = !poll.chart;
    plot.show({ look: "stack", parts: [poll.chart] });
    refill(bars, poll.bars, () => [
      answerBars(poll.bars, desk.words.chart, { overrule: ({ value, right }) => act({ do: "overrule", value, right: !right }) }),
      poll.bars.some((/** @type {any} */ bar) => bar.right !== null) && h("p.vk-muted", {}, say("overrule")),
    ]);
    count.textContent = say("answered", { n: poll.answers, pupils: poll.crew.length });
    count.style.setProperty("--done", String(poll.answers / (poll.crew.length || 1)));
    refill(switches, [number, layers], () => {
      const about = { "data-field": "key", "data-question": number, "aria-label": say("key") };
      const earlier = /** @type {HTMLInputElement | null} */ (switches.querySelector(`[data-question="${number}"]`));
      const letters = poll.choices.map((_, n) => h("option", { value: `${LETTERS[n]})` }, LETTERS[n]));
      const key = /** @type {HTMLInputElement} */ (
        letters.length
          ? h("select", about, h("option", { value: "" }, say("key")), ...letters)
          : h("input", { ...about, type: "text", placeholder: say("key"), autocomplete: "off" })
      );
      key.value = earlier?.value ?? "";
      const buttons = layerSwitches(desk, Object.entries(layers), (layer, on) => act({ do: "reveal", layer, on, key: key.value }));
      return [h("b", {}, say("reveal")), ...buttons.slice(0, -1), poll.needs_key && key, buttons.at(-1)];
    });
    refill(solution, [poll.solution, poll.no_hands], () => [
      poll.no_hands && h("p.vk-note", {}, say("no_hands")),
      solutionPart(poll, desk.words.layer.solution),
    ]);
    refill(foot, [onTablets, last.answered, last.leading], () => [
      deskButton("tablets", say(onTablets ? (last.leading ? "back_to_lesson" : "back") : "show_again"), () => act({ do: "tablets", on: !onTablets })),
      deskButton("another", say("another"), () => act({ do: "put_away" })),
      download(),
    ]);
  }

  /** @param {DeskState} state */
  function draw(state) {
    if (!state.questions) return;
    last = state;
    const { poll } = state.questions;
    picker.hidden = Boolean(poll);
    shown.hidden = !poll;
    if (poll) drawPoll(poll);
    else drawPicker(state.questions);
  }
  picker.hidden = shown.hidden = true;
  return { el: h("div", {}, picker, shown), draw };
}
