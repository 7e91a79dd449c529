// What every widget of ours needs from the notebook around it.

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
export function hostTheme() {
  const { body, documentElement } = document;
  const dark =
    body.dataset.jpThemeLight === "false" ||
    body.classList.contains("vscode-dark") ||
    documentElement.getAttribute("theme") === "dark";
  return dark ? "dark" : "light";
}

/**
 * Keep keys pressed inside `root` from JupyterLab, keep its `data-theme` true, and mark it as dead when
 * the kernel is shut down (JupyterLab itself marks only a restart). Returns the function that undoes it.
 * @param {Model} model
 * @param {HTMLElement} root
 * @param {() => void} [onTheme]
 */
export function settleInNotebook(model, root, onTheme) {
  root.setAttribute("data-lm-suppress-shortcuts", "true");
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

  const kernel = model.widget_manager?.kernel;
  const markDead = () => root.classList.add("jupyter-widgets-disconnected");
  kernel?.disposed?.connect(markDead);
  return () => {
    themes.disconnect();
    kernel?.disposed?.disconnect(markDead);
  };
}
