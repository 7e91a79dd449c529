// A question among an activity's parts.

import { ignoreTaps } from "../kit/buttons.js";
import { fill, h } from "../kit/elements.js";
import { questionView } from "../question/view.js";

/** @type {import("./parts.js").Maker} */
export function questionPart({ send }) {
  const el = h(".vk-q");
  // A question that is left keeps its view, and so what was typed but not yet checked.
  /** @type {Map<string, ReturnType<typeof questionView>>} */
  const views = new Map();
  /** @type {any} */
  let part;
  let [action, byKeyboard] = ["", false];
  el.addEventListener("keydown", () => (byKeyboard = true), true);
  el.addEventListener("pointerdown", () => (byKeyboard = false));

  /** @type {import("../question/view.js").Send} */
  const ask = async (name, given) => {
    await send({ do: (action = name), key: part.posed.key, ...given });
    // The same answer, given twice, changes no state, and is still told again.
    if (action) show(part);
  };

  /** @param {any} next */
  function show(next) {
    if (next.state.pupil !== part?.state.pupil) views.clear();
    const { posed, state } = (part = next);
    const [focused, name] = [document.activeElement, JSON.stringify(posed)];
    const hadFocus = Boolean(action) && el.contains(focused);
    const view = views.get(name) ?? questionView(posed, ask);
    views.set(name, view);
    const [turned, wasClosed] = [el.firstChild !== view.element, view.isClosed()];
    if (turned) fill(el, view.element);
    view.show(state, action);
    if (action && (turned || wasClosed !== state.closed)) {
      ignoreTaps(state.brief ? (el.closest("[data-activity]") ?? el) : el);
      // On a low screen the button is far below the next question.
      if (turned) view.element.firstElementChild?.scrollIntoView({ block: "nearest" });
    }
    const gone = !(focused instanceof HTMLElement && focused.offsetParent && !focused.matches(":disabled"));
    if (hadFocus && (gone || wasClosed !== state.closed)) view.focus(byKeyboard);
    action = "";
  }

  return { el, show };
}
