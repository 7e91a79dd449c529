// Stored with the start button, and run each time that it is drawn. It is a plain script, not a module.
{
  const output = document.currentScript?.parentElement;
  const button = /** @type {HTMLElement | null | undefined} */ (output?.querySelector(".vk-start"));

  // Running every cell takes JupyterLab to the last one, just before this is drawn again.
  const page = output?.closest(".jp-WindowedPanel-outer");
  page?.scrollTo(0, 0);

  // When the first activity appears, bring it into sight, unless the reader has moved on already.
  const arrival = new MutationObserver(() => {
    if (button?.isConnected && !page?.querySelector(".vk")) return;
    arrival.disconnect();
    if (page?.scrollTop === 0) setTimeout(() => button?.scrollIntoView({ block: "start" }), 300);
  });
  if (page) arrival.observe(page, { childList: true, subtree: true });

  // While the kernel is starting, Run All would wipe every output, this one too, and run nothing. The
  // kernel's light is missing at first and may then say "idle" too soon, so it has to stay ready a moment.
  const LOOK_MS = 100;
  const STEADY_LOOKS = 4;
  const LOOKS_FOR_A_LIGHT = 200;
  let letThrough = false;
  button?.addEventListener("click", (event) => {
    if (letThrough) return;
    event.stopPropagation();
    if (button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", "true");
    let [looks, steady] = [0, 0];
    const wait = setInterval(() => {
      const light = button.closest(".jp-NotebookPanel")?.querySelector(".jp-Notebook-ExecutionIndicator");
      const lit = light ? /^(idle|busy|dead)$/.test(light.getAttribute("data-status") ?? "") : ++looks > LOOKS_FOR_A_LIGHT;
      const early = document.getElementById("jp-main-statusbar")?.textContent?.includes("Initializing");
      steady = lit && !early ? steady + 1 : 0;
      if (button.isConnected && steady < STEADY_LOOKS) return;
      clearInterval(wait);
      button.removeAttribute("aria-busy");
      letThrough = true;
      button.click();
      letThrough = false;
    }, LOOK_MS);
  });
}
