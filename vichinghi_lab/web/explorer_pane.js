// Shows a plot. The old picture stays until the new one can be painted, so nothing flickers.

const RESIZE_MS = 150;

/**
 * ipywidgets gives a slider's handle no name, and a screen reader needs one.
 * @param {HTMLElement} el
 */
function nameSliders(el) {
  for (const slider of el.closest(".vk-panel")?.querySelectorAll(".widget-slider") ?? []) {
    const name = slider.querySelector(".widget-label")?.textContent;
    if (name) slider.querySelector(".noUi-handle")?.setAttribute("aria-label", name);
  }
}

/** @param {{model: import("./host.js").Model, el: HTMLElement}} view */
function render({ model, el }) {
  el.classList.add("vk-pane");
  let image = new Image();
  image.hidden = true;
  const caption = document.createElement("p");
  // The picture's text alternative already says the same.
  caption.setAttribute("aria-hidden", "true");
  el.append(image, caption);

  /** @param {object} message */
  const tell = (message) => el.closest(".jupyter-widgets-disconnected") ?? model.send(message);

  let asked = 0;
  const show = async () => {
    const turn = ++asked;
    const { svg, alt = "", caption: spelled } = model.get("picture");
    const next = new Image();
    next.alt = alt;
    next.draggable = false;
    next.hidden = !svg;
    if (svg) {
      next.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
      await next.decode().catch(() => {});
    }
    if (turn !== asked) return;
    image.replaceWith(next);
    image = next;
    caption.textContent = spelled ? alt : "";
    nameSliders(el);
  };
  model.on("change:picture", show);
  show();

  let pause = 0;
  const wait = () => {
    const { number, ms } = model.get("pause");
    const skip = matchMedia("(prefers-reduced-motion: reduce)").matches;
    clearTimeout(pause);
    if (number) pause = window.setTimeout(() => tell({ paused: number, skip }), skip ? 0 : ms);
  };
  model.on("change:pause", wait);
  wait();

  let timer = 0;
  let sent = 0;
  const sizes = new ResizeObserver(() => {
    clearTimeout(timer);
    const report = () => {
      nameSliders(el);
      if (!el.clientWidth || Math.abs(el.clientWidth - sent) < 24) return;
      sent = el.clientWidth;
      tell({ width: sent });
    };
    timer = window.setTimeout(report, sent ? RESIZE_MS : 0);
  });
  sizes.observe(el);
  return () => {
    clearTimeout(pause);
    clearTimeout(timer);
    sizes.disconnect();
  };
}

export default { render };
