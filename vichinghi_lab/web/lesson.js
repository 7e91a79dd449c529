// Stored with the start button, and run each time that it is drawn. It is a plain script, not a module.
{
  const output = document.currentScript?.parentElement;
  const notebook = /** @type {HTMLElement | null | undefined} */ (output?.closest(".jp-Notebook"));
  const button = output?.querySelector(".vk-start");
  const cell = output?.closest(".jp-Cell");
  const page = output?.closest(".jp-WindowedPanel-outer");

  // Running every cell takes JupyterLab to the last one, just before this is drawn again.
  if (page && notebook && !("vkWaking" in notebook.dataset)) {
    page.scrollTo(0, 0);
    // When the first activity appears, go to it, unless the reader has moved on already.
    const arrival = new MutationObserver(() => {
      if (button?.isConnected && !page.querySelector(".vk")) return;
      arrival.disconnect();
      if (page.scrollTop === 0) setTimeout(() => button?.scrollIntoView({ block: "start" }), 300);
    });
    arrival.observe(page, { childList: true, subtree: true });
    // A lower activity may be drawn sooner. The note that goes before each one comes in order.
    const focusing = new MutationObserver(() => {
      const first = page.querySelector(".vk-gone")?.closest(".jp-Cell")?.querySelector(".vk");
      if (button?.isConnected && !first) return;
      focusing.disconnect();
      const { activeElement } = document;
      const free = activeElement === document.body || notebook.contains(activeElement);
      if (!(first instanceof HTMLElement) || !free || activeElement?.closest(".vk, .cm-editor")) return;
      if (!first.hasAttribute("tabindex")) first.tabIndex = -1;
      first.focus({ preventScroll: true });
    });
    focusing.observe(page, { childList: true, subtree: true });
  }

  if (notebook) {
    notebook.dispatchEvent(new Event("vk-lesson"));
    const replaced = new AbortController();
    notebook.addEventListener("vk-lesson", () => replaced.abort(), { once: true });
    const options = { capture: true, signal: replaced.signal };
    const SUPPRESS = "data-lm-suppress-shortcuts";

    /**
     * The element that an event is aimed at, if it is on the page: not in an activity, nor in code that is being edited.
     * While the button's own cell runs there is no button, and the notebook is a lesson all the same.
     * @param {Event} event
     */
    const onThePage = ({ target }) => {
      const isLesson = notebook.querySelector(".vk-start") || (cell?.isConnected && cell.querySelector(".jp-InputPrompt")?.textContent?.includes("*"));
      const inside = target instanceof HTMLElement && notebook.contains(target) && !target.closest(".vk, .cm-editor");
      return isLesson && inside ? target : null;
    };

    // Every letter is a command to JupyterLab. Only Save and Find stay, and Run for a cell whose code is on show.
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      const target = onThePage(event);
      if (!target) return;
      const accel = event.ctrlKey || event.metaKey;
      const shown = target.matches(".jp-CodeCell") && target.querySelector(".cm-editor")?.getClientRects().length;
      if ((accel && /^[sf]$/i.test(event.key)) || (shown && event.key === "Enter" && !event.altKey)) return;
      if (!target.closest(".jupyter-widgets")) {
        event.stopPropagation();
      } else if (!target.hasAttribute(SUPPRESS)) {
        // Somebody else's widget needs its keys.
        target.setAttribute(SUPPRESS, "true");
      }
    };
    addEventListener("keydown", onKey, options);
    // A double tap would turn a paragraph into its source, and a long press would offer to cut the cell.
    for (const kind of ["dblclick", "contextmenu"]) {
      notebook.addEventListener(kind, (event) => {
        const { target } = event;
        const element = target instanceof Element && !target.closest(".vk, .cm-editor, .jupyter-widgets");
        if (element && notebook.querySelector(".vk-start")) event.stopImmediatePropagation();
      }, options);
    }
  }
}
