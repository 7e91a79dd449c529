// The card of Exercise, Exercises and Guess. The kernel judges; this draws what it is told.

import { crewView } from "./exercise_crew.js";
import { questionView } from "./question/view.js";
import { ignoreTaps } from "./kit/buttons.js";
import { h } from "./kit/elements.js";

/** @param {{model: import("./host.js").Model, el: HTMLElement}} view */
function render({ model, el }) {
  let asked = "";
  let byKeyboard = false;
  /** @type {import("./question/view.js").Send} */
  const send = (action, given) => {
    asked = action;
    el.ariaBusy = "true";
    if (action === "next") ignoreTaps(stage);
    model.send({ do: action, ...given, key: model.get("question").key });
  };
  el.addEventListener("keydown", () => (byKeyboard = true), true);
  el.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    // JupyterLab cancels what Enter does by default, so it is done here.
    event.preventDefault();
    event.stopPropagation();
    // An Enter that is held down would run on through the button that takes the focus.
    if (event.repeat) return;
    const { target } = event;
    if (target instanceof HTMLInputElement) target.form?.requestSubmit();
    else if (target instanceof HTMLElement && target.matches("button, summary")) target.click();
  });
  el.addEventListener("pointerdown", () => (byKeyboard = false));

  const crew = model.get("crew").seats ? crewView(model.get("crew"), send) : null;
  const stage = h("div");
  el.classList.add("vk-q", "vk-q-stack");
  el.append(...(crew ? [crew.header, crew.cheer, stage, crew.footer] : [stage]));

  // A question that is left keeps its view, and so what was typed but not yet checked.
  /** @type {Map<string, ReturnType<typeof questionView>>} */
  const views = new Map();
  const draw = () => {
    const question = model.get("question");
    const focused = document.activeElement;
    const hadFocus = Boolean(asked) && el.contains(focused);
    if (model.get("crew").cleared) views.clear();
    const view = views.get(question.key) ?? questionView(question, send);
    views.set(question.key, view);
    const turned = stage.firstChild !== view.element;
    const cheered = crew?.cheer.hasChildNodes();
    if (turned) stage.replaceChildren(view.element);
    view.show(model.get("state"), asked);
    crew?.show(model.get("crew"));
    // Focus moves only after this view's own request, and only if its control has gone.
    const gone = !(focused instanceof HTMLElement && focused.offsetParent && !focused.matches(":disabled"));
    if (hadFocus && (gone || (asked === "submit" && view.isClosed()))) view.focus(byKeyboard);
    // On a low screen the button is far below the next question, and below the cheer for a full crew.
    if (asked === "next" && turned) view.element.firstElementChild?.scrollIntoView({ block: "nearest" });
    if (asked === "submit" && !cheered && crew?.cheer.hasChildNodes()) crew.header.scrollIntoView({ block: "nearest" });
    asked = "";
    el.ariaBusy = null;
  };
  draw();
  // All three traits arrive together, and the state changes every time.
  model.on("change:state", draw);
  return () => model.off("change:state", draw);
}

export default { render };
