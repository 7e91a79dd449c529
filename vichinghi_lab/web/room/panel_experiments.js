// The panel's tab for explorers: sending one, and the class's experiments as one.

import { Gallery } from "../activity/art.js";
import { groupPart } from "../activity/parts.js";
import { ignoreTaps } from "../kit/buttons.js";
import { fill, h, refill } from "../kit/elements.js";
import { deskButton, oneOf } from "./panel_parts.js";

/** @typedef {import("./panel_parts.js").DeskState} DeskState */

// A lower chart is one row of dots, which a whole screen would only spread thin.
const FILLS_A_SCREEN = 200;

/**
 * @param {import("./panel_parts.js").Desk} desk
 * @returns {import("./panel_parts.js").PanelPart}
 */
export function experimentsPart({ say, act, ask, kit }) {
  const [above, cards, title, stage] = [h(".vk-row"), h(".vr-explorers"), h(".vr-asked"), h(".vk.vk-activity.vr-together")];
  const [count, switches, foot] = [h("output"), h(".vr-switches"), h(".vr-switches.vr-leave")];
  const picker = h(".vr-stack", { hidden: true }, above, cards);
  const shown = h(".vr-reveal", { hidden: true, "data-revealing": true }, h(".vr-stack", {}, title, stage), h(".vr-stack", {}, count, switches, foot));
  const el = h("div", {}, picker, shown);
  /** @param {Record<string, unknown>} message */
  const send = async (message) => (await ask({ do: "projector", message }))?.news ?? { lost: true };
  const gallery = new Gallery(send);
  /** @type {import("../activity/parts.js").PartView} */
  let together;
  /** @type {Record<string, string>} */
  const ways = {};
  const chosen = { picking: false, finished: false, covered: false };
  let [key, drawn] = ["", ""];
  /** @type {DeskState} */
  let last;

  /** @param {Partial<typeof chosen>} changes */
  function choose(changes) {
    Object.assign(chosen, changes);
    draw(last);
  }

  /** @param {DeskState} offered */
  function card({ explorer, name, about, ways: all }) {
    ways[explorer] ??= all[0][0];
    const pick = (/** @type {string} */ way) => {
      ways[explorer] = way;
      draw(last);
    };
    const go = async () => {
      const finished = chosen.finished && last.experiments.finished > 0;
      if (await act({ do: "experiment", what: "send", name: explorer, way: ways[explorer], finished })) choose({ picking: false });
    };
    const button = deskButton(`explore:${explorer}`, say("send"), go, { "data-main": true, "aria-label": `${say("send")}: ${name}` });
    return h("section", {}, h("h3", {}, name), h("p", {}, about), all.length > 1 && oneOf("way", all, ways[explorer], pick), button);
  }

  /** @param {DeskState} experiments */
  function drawPicker({ offer, finished, sent }) {
    refill(above, [finished, chosen.finished, sent?.name], () => [
      sent && deskButton("latest", `← ${sent.name}`, () => choose({ picking: false })),
      finished > 0 && oneOf("finished", [[false, say("to_all")], [true, say("to_finished", { n: finished })]], chosen.finished, (on) => choose({ finished: on })),
    ]);
    refill(cards, [offer, ways], () => offer.map(card));
  }

  /** @param {DeskState} sent */
  function drawSent(sent) {
    const { revealed, on_tablets: onTablets, guessed, pupils } = sent;
    if (key !== sent.key) {
      [key, drawn] = [sent.key, ""];
      together = groupPart({ send, gallery, words: kit.words.chart, glides: () => true });
      stage.dataset.activity = sent.explorer;
      fill(stage, together.el);
    }
    refill(title, [sent.name, sent.prompt], () => [h("h2.vr-prompt", { "data-long": sent.prompt.length > 160 }, h("b", {}, sent.name), " ", sent.prompt)]);
    const [first, ...others] = sent.page.parts.filter(Boolean);
    const isTall = (/** @type {any} */ part) => part?.chart?.height >= FILLS_A_SCREEN;
    stage.toggleAttribute("data-alone", !others.length && isTall(first));
    stage.toggleAttribute("data-beside", first?.chart?.bare === false && others.some(isTall));
    count.hidden = guessed === null;
    count.textContent = say("guessed", { n: guessed ?? 0, pupils });
    count.style.setProperty("--done", String(guessed / (pupils || 1)));
    stage.hidden = chosen.covered;
    shown.toggleAttribute("data-revealing", !chosen.covered);
    /** @type {(name: string, on: boolean, flip: () => unknown) => HTMLElement} */
    const tick = (name, on, flip) => deskButton(name, say(name), flip, { "aria-pressed": String(on), "data-switch": name });
    refill(switches, [revealed, chosen.covered], () => [
      h("b", {}, say("reveal")),
      tick("together", !chosen.covered, () => choose({ covered: !chosen.covered })),
      tick("truth", revealed, () => {
        chosen.covered &&= revealed;
        act({ do: "experiment", what: "reveal", on: !revealed });
      }),
    ]);
    refill(foot, [onTablets, last.started], () => [
      onTablets
        ? deskButton("tablets", say(last.started ? "back" : "take_off"), () => act({ do: "tablets", on: false }))
        : deskButton("tablets", say("show_again"), () => act({ do: "experiment", what: "show" })),
      deskButton("another", say("another_explorer"), () => choose({ picking: true })),
    ]);
    if (drawn !== (drawn = JSON.stringify(sent.page))) together.show(sent.page);
    gallery.fetch();
  }

  /** @param {DeskState} state */
  function draw(state) {
    if (!state.experiments) return;
    last = state;
    const { sent } = state.experiments;
    const isPicking = chosen.picking || !sent;
    // A second tap on “Another explorer” must not send the one that has come under the finger.
    if (isPicking ? !shown.hidden : !picker.hidden) ignoreTaps(el);
    [picker.hidden, shown.hidden] = [!isPicking, isPicking];
    if (isPicking) drawPicker(state.experiments);
    else drawSent(sent);
  }
  return { el, draw };
}
