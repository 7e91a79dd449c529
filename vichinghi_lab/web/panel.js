// The first child of every Panel. It acts on the box around it, which has no script of its own.

import { hostTheme, settleInNotebook } from "./host.js";

// A scroll bar that comes and goes is no reason to draw a plot again.
const WIDTH_STEP = 24;
const SETTLE_MS = 150;

/**
 * @param {import("./host.js").Model} model
 * @param {HTMLElement} root
 */
function watchPanel(model, root) {
  let sent = { theme: "", width: 0 };
  const report = () => {
    const now = { theme: hostTheme(), width: root.clientWidth || sent.width };
    if (!now.width || root.classList.contains("jupyter-widgets-disconnected")) return;
    if (now.theme === sent.theme && Math.abs(now.width - sent.width) < WIDTH_STEP) return;
    sent = now;
    try {
      model.send(now);
    } catch {
      // The kernel went away before this script had loaded.
      root.classList.add("jupyter-widgets-disconnected");
    }
  };
  let timer = 0;
  const sizes = new ResizeObserver(() => {
    clearTimeout(timer);
    timer = window.setTimeout(report, sent.width ? SETTLE_MS : 0);
  });
  sizes.observe(root);
  root.lang = model.get("lang");
  const leave = settleInNotebook(model, root, report);
  return () => {
    clearTimeout(timer);
    sizes.disconnect();
    leave();
  };
}

/** @param {{model: import("./host.js").Model, el: HTMLElement}} view */
function render({ model, el }) {
  const styles = document.createElement("style");
  styles.textContent = model.get("styles");
  const problem = document.createElement("p");
  problem.className = "vk-problem";
  problem.setAttribute("role", "alert");
  const showProblem = () => {
    problem.textContent = model.get("problem");
    el.classList.toggle("vk-frame-speaks", Boolean(problem.textContent));
  };
  showProblem();
  model.on("change:problem", showProblem);
  el.classList.add("vk-frame");
  el.append(styles, problem);

  // A view is rendered before it is put in its box; it first has a size when it is in the page.
  let stop = () => {};
  const arrival = new ResizeObserver(() => {
    const root = el.parentElement;
    if (!root?.isConnected) return;
    arrival.disconnect();
    stop = watchPanel(model, root);
  });
  arrival.observe(el);
  return () => {
    arrival.disconnect();
    stop();
  };
}

export default { render };
