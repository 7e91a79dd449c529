// Asks the kernel for the next piece of a long job, each time that the last piece is done.

/** @param {{model: import("./host.js").Model, el: HTMLElement}} view */
function render({ model, el }) {
  el.style.display = "none";
  const ask = () => {
    if (model.get("beat") && !el.closest(".jupyter-widgets-disconnected")) model.send(model.get("beat"));
  };
  model.on("change:beat", ask);
  ask();
}

export default { render };
