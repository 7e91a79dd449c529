// Under the green button of a lesson that is running. It keeps the notebook saved, restores it, opens it again
// when the pupil changes, and has its stories read aloud. `context` is JupyterLab's DocumentRegistry.IContext; other viewers have none.

import { notebookOf } from "./internals.js";
import { button, ignoreTaps } from "./kit/buttons.js";
import { fill, h } from "./kit/elements.js";
import { offerStoriesAloud } from "./lesson_aloud.js";

const QUIET_MS = 1000;
const GO_ON = "raises-exception";

/**
 * A reload shows what was last saved, and "New pupil" finds edited code only on the disk.
 * @param {any} context
 */
function keepSaved(context) {
  let timer = 0;
  let saving = Promise.resolve();
  const now = () => {
    clearTimeout(timer);
    saving = saving.then(async () => {
      if (context.isDisposed || !context.model.dirty || !context.contentsModel?.writable) return;
      // JupyterLab has shown why it could not save, and need not be made to show it every second.
      await context.save().catch(stop);
    });
    return saving;
  };
  const soon = () => {
    clearTimeout(timer);
    timer = window.setTimeout(now, QUIET_MS);
  };
  const stop = () => {
    clearTimeout(timer);
    context.model?.contentChanged.disconnect(soon);
  };
  context.model.contentChanged.connect(soon);
  soon();
  return { now, stop, settled: () => saving };
}

/**
 * The tag lets Run All go on after an error. The course's cells come with it; a learner's new ones do not.
 * @param {any} cells
 */
function goOnAfterBugs(cells) {
  for (const cell of cells) {
    const tags = cell.getMetadata("tags") ?? [];
    const shown = cell.type === "code" && !cell.getMetadata("jupyter")?.source_hidden;
    const button = cell.sharedModel.getSource().includes("start_button(");
    if (shown && !button && !tags.includes(GO_ON)) cell.setMetadata("tags", [...tags, GO_ON]);
  }
}

/**
 * Read the notebook from the disk, and press its green button once it is in sight.
 * @param {any} context
 * @param {Element} notebook
 */
async function reopen(context, notebook) {
  await context.revert();
  const wait = setInterval(() => {
    const start = /** @type {HTMLElement | null} */ (notebook.querySelector(".vk-start"));
    // Safari has checkVisibility only from 17.4.
    if (!context.isDisposed && !(start?.checkVisibility?.() ?? start?.offsetParent)) return;
    clearInterval(wait);
    start?.click();
  }, 200);
}

/**
 * "Restore this lesson", which asks first.
 * @param {HTMLElement} box
 * @param {Record<string, string>} words
 * @param {() => void} restore
 */
function offerRestoring(box, words, restore) {
  /** @param {HTMLElement[]} parts The last one takes the focus. */
  const show = (...parts) => {
    const hadFocus = box.contains(document.activeElement);
    fill(box, ...parts);
    ignoreTaps(box);
    if (hadFocus) parts.at(-1)?.focus();
  };
  const confirm = () => {
    show(offer);
    restore();
  };
  const yes = button(words.yes, confirm, { "data-do": "restore-yes" });
  const no = button(words.no, () => show(offer));
  const offer = button(words.offer, () => show(h("p", { role: "alert" }, words.ask), yes, no), { "data-do": "restore" });
  fill(box, offer);
}

/** @param {{model: import("./host.js").Model, el: HTMLElement}} view */
function render({ model, el }) {
  const context = notebookOf(model);
  if (!context?.model?.cells) return undefined;
  const name = () => context.path.split("/").at(-1);
  const saver = keepSaved(context);
  const tag = () => goOnAfterBugs(context.model.cells);
  // A cell that is being added cannot be changed yet.
  const tagSoon = () => setTimeout(() => context.isDisposed || tag());
  tag();
  context.model.cells.changed.connect(tagSoon);

  const [box, note] = [h(".vk-keeper"), h("p.vk-keeper-note", { role: "status" })];
  el.append(box, note);
  el.addEventListener("keydown", (event) => event.stopPropagation());
  const showNote = () => (note.textContent = model.get("note"));
  showNote();
  model.on("change:note", showNote);
  if (model.get("lessons").includes(name())) {
    offerRestoring(box, model.get("words"), () => saver.now().then(() => model.send({ do: "restore", name: name() })));
  }

  // Other lessons have other kernels. Those of this browser are told at once, and the rest look when they are used.
  const lessons = new BroadcastChannel("vichinghi-lab pupil");
  const look = () => {
    try {
      model.send({ do: "look" });
    } catch {
      // The kernel has gone, and the next one starts from the file.
    }
  };
  lessons.onmessage = look;
  addEventListener("focus", look);
  /** @param {{reopen: string}} message */
  const onMessage = async (message) => {
    const notebook = el.closest(".jp-Notebook");
    if (message.reopen === "pupil") lessons.postMessage("changed");
    if (!notebook || !model.get("lessons").includes(name())) return;
    saver.stop();
    await saver.settled();
    await reopen(context, notebook);
  };
  model.on("msg:custom", onMessage);
  look();
  const hush = offerStoriesAloud(el, model.get("aloud"));

  return () => {
    hush();
    saver.stop();
    lessons.close();
    removeEventListener("focus", look);
    context.model?.cells?.changed.disconnect(tagSoon);
    model.off("msg:custom", onMessage);
    model.off("change:note", showNote);
  };
}

export default { render };
