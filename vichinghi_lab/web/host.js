// What every widget of ours needs from the notebook around it.

import { kernelOf, kernelStatus } from "./internals.js";

/**
 * The model that anywidget hands to a script.
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(name: string, value: any) => void} set
 * @property {() => void} save_changes
 * @property {(content: any) => void} send
 * @property {(event: string, callback: (...args: any[]) => void) => void} on
 * @property {(event: string, callback?: (...args: any[]) => void) => void} off
 * @property {any} widget_manager
 */

/** @returns {"light" | "dark"} */
function hostTheme() {
  const { body, documentElement } = document;
  const dark =
    body.dataset.jpThemeLight === "false" ||
    body.matches(".vscode-dark, [data-theme=dark]") ||
    documentElement.getAttribute("theme") === "dark";
  return dark ? "dark" : "light";
}

/**
 * Keep keys pressed inside `root` from JupyterLab, keep its `data-theme` true, and mark it as dead when
 * the kernel stops (JupyterLab marks only some restarts). Returns the function that undoes it.
 * @param {Model} model
 * @param {HTMLElement} root
 * @param {() => void} [onTheme]
 */
export function settleInNotebook(model, root, onTheme) {
  root.setAttribute("data-lm-suppress-shortcuts", "true");
  // The notebook's shortcuts match whatever has the focus, before any ancestor is asked.
  root.addEventListener("focusin", ({ target }) => {
    if (target instanceof Element) target.setAttribute("data-lm-suppress-shortcuts", "true");
  });
  // On a key that reaches it, the notebook takes the focus back.
  root.addEventListener("keydown", (event) => event.stopPropagation());
  // JupyterLab cancels what Enter does by default, so it is done here.
  root.addEventListener("keydown", (event) => {
    const { target } = event;
    if (event.key !== "Enter" || event.isComposing || !(target instanceof Element && target.closest(".vk-activity"))) return;
    if (target instanceof HTMLTextAreaElement) return;
    event.preventDefault();
    // An Enter that is held down would run on through the button that takes the focus.
    if (event.repeat) return;
    if (target instanceof HTMLInputElement) target.form?.requestSubmit();
    else if (target instanceof HTMLElement && target.matches("button, summary, a[href]")) target.click();
  });
  // Otherwise a click between the controls would focus the cell, where keys are commands.
  if (!root.hasAttribute("tabindex")) root.tabIndex = -1;

  root.dataset.theme = hostTheme();
  const themes = new MutationObserver(() => {
    if (root.dataset.theme === hostTheme()) return;
    root.dataset.theme = hostTheme();
    onTheme?.();
  });
  themes.observe(document.body, { attributeFilter: ["data-jp-theme-light", "class"] });
  themes.observe(document.documentElement, { attributeFilter: ["theme"] });

  const kernel = kernelOf(model);
  const markDead = () => root.classList.add("jupyter-widgets-disconnected");
  const onStatus = () => /restarting|dead/.test(kernel.status) && markDead();
  kernel?.disposed?.connect(markDead);
  kernel?.statusChanged?.connect(onStatus);
  return () => {
    themes.disconnect();
    kernel?.disposed?.disconnect(markDead);
    kernel?.statusChanged?.disconnect(onStatus);
  };
}

const ANSWER_WITHIN_MS = 10_000;

/**
 * Questions to a widget's kernel. Each gets its answer, or `{lost: true}` from an idle kernel that has given none.
 * @param {Model} model
 * @param {(message: any) => void} overhear Gets all else, and what other views of the widget were told.
 */
export function askKernel(model, overhear) {
  /** @type {Map<string, (reply: any) => void>} */
  const waiting = new Map();
  const hear = (/** @type {any} */ message) => (waiting.get(message.ticket) ?? overhear)(message);
  model.on("msg:custom", hear);
  return {
    /** @type {(message: Record<string, unknown>) => Promise<any>} */
    ask: (message) =>
      new Promise((resolve) => {
        const ticket = Math.random().toString(36).slice(2, 10);
        const answer = (/** @type {unknown} */ reply) => {
          clearInterval(patience);
          waiting.delete(ticket);
          resolve(reply);
        };
        const patience = setInterval(() => kernelStatus(model) === "busy" || answer({ lost: true }), ANSWER_WITHIN_MS);
        waiting.set(ticket, answer);
        try {
          model.send({ ...message, ticket });
        } catch {
          answer({ lost: true }); // The kernel has gone, and the note above the widget says so.
        }
      }),
    end: () => model.off("msg:custom", hear),
  };
}
