// Stored with the green button and with each "asleep" note, whose buttons have `data-vk-run`. It is a plain script
// that needs no kernel. Each copy takes over from the last, so that a page has one set of listeners.
{
  dispatchEvent(new Event("vk-run-all"));
  const replaced = new AbortController();
  addEventListener("vk-run-all", () => replaced.abort(), { once: true });
  const LOOK_MS = 100;
  const STEADY_LOOKS = 4;
  const LOOKS_FOR_A_LIGHT = 200;

  /** @param {Element} notebook */
  const light = (notebook) =>
    notebook.closest(".jp-NotebookPanel")?.querySelector(".jp-Notebook-ExecutionIndicator")?.getAttribute("data-status");

  /** Do something once a condition has held for a moment. @param {() => unknown} holds @param {() => void} then */
  const once = (holds, then) => {
    let steady = 0;
    const wait = setInterval(() => {
      steady = holds() ? steady + 1 : 0;
      if (steady < STEADY_LOOKS) return;
      clearInterval(wait);
      then();
    }, LOOK_MS);
  };

  /** Run All ends at the last cell. Come back to this one, unless the reader has moved on. @param {HTMLElement} cell */
  const returnTo = (cell) => {
    const notebook = /** @type {HTMLElement} */ (cell.closest(".jp-Notebook"));
    const moved = new AbortController();
    const { signal } = moved;
    for (const kind of ["pointerdown", "wheel", "keydown"]) addEventListener(kind, () => moved.abort(), { signal, capture: true });
    notebook.dataset.vkWaking = "";
    const activity = () => /** @type {HTMLElement | null} */ (cell.querySelector(".vk:not(.jupyter-widgets-disconnected)"));
    once(
      () => signal.aborted || !cell.isConnected || (activity() && light(notebook) !== "busy"),
      () => {
        delete notebook.dataset.vkWaking;
        if (signal.aborted) return;
        moved.abort();
        cell.scrollIntoView({ block: "start" });
        activity()?.focus({ preventScroll: true });
      },
    );
  };

  // While the kernel is starting, Run All would wipe every output, this one too, and run nothing. The
  // kernel's light is missing at first and may then say "idle" too soon, so it has to stay ready a moment.
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const button = event.target instanceof Element ? event.target.closest("[data-vk-run]") : null;
    const notebook = button?.closest(".jp-Notebook");
    if (!(button instanceof HTMLElement) || !notebook || button.dataset.vkRun === "ready") return;
    event.stopPropagation();
    if (notebook.querySelector("[data-vk-run][aria-busy]")) return;
    button.setAttribute("aria-busy", "true");
    let looks = 0;
    const ready = () => {
      const status = light(notebook);
      const text = document.getElementById("jp-main-statusbar")?.textContent ?? "";
      const lit = /^(idle|busy|dead)$/.test(status ?? "") || (!status && ++looks > LOOKS_FOR_A_LIGHT);
      return !button.isConnected || text.includes("No Kernel") || (lit && !text.includes("Initializing"));
    };
    once(ready, () => {
      button.removeAttribute("aria-busy");
      const cell = /** @type {HTMLElement | null} */ (button.closest(".vk-gone")?.closest(".jp-Cell"));
      // The command goes to whichever notebook has the focus.
      button.focus({ preventScroll: true });
      if (document.activeElement !== button) return;
      if (cell) returnTo(cell);
      button.dataset.vkRun = "ready";
      button.click();
      button.dataset.vkRun = "";
    });
  };
  addEventListener("click", onClick, { capture: true, signal: replaced.signal });
}
