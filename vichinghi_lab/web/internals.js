// All that our scripts know of anywidget's and ipywidgets' insides. pyproject.toml bounds both, and
// the browser tests of traps, lessons and exercises fail if one of these stops working.

/**
 * JupyterLab's connection to the widget's kernel. Other hosts may have none.
 * @param {import("./host.js").Model} model
 */
export const kernelOf = (model) => model.widget_manager?.kernel;

/** @type {(model: import("./host.js").Model) => string | undefined} */
export const kernelStatus = (model) => kernelOf(model)?.status;

/**
 * JupyterLab's document around the widget.
 * @param {import("./host.js").Model} model
 */
export const notebookOf = (model) => model.widget_manager?.context;

/**
 * A new view of any other widget. anywidget's own way draws only anywidgets.
 * @param {import("./host.js").Model} model
 * @param {string} id
 * @returns {Promise<{attach: (place: HTMLElement) => void, remove: () => void}>}
 */
export async function viewOf({ widget_manager: manager }, id) {
  const view = await manager.create_view(await manager.get_model(id));
  const [box, remove] = [view.luminoWidget, view.remove.bind(view)];
  // The kernel may close it after its place has left the page, and Lumino detaches only what is in the page.
  view.remove = () => {
    if (box.isAttached && !box.node.isConnected) document.body.append(box.node);
    return remove();
  };
  return { attach: (place) => box.constructor.attach(box, place), remove: view.remove };
}

/** @type {WeakSet<object>} */
const alreadyChecked = new WeakSet();

/** @param {any} proxy The model as anywidget hands it out. */
async function hearAgainIfDeaf(proxy) {
  const model = proxy.set({}); // Backbone's set() returns the real model.
  if (!model?.comm || !model._handle_comm_msg || alreadyChecked.has(model)) return;
  alreadyChecked.add(model);
  try {
    await model._handle_comm_msg({ content: { data: { method: "nothing" } } });
  } catch {
    const plainModel = Object.getPrototypeOf(Object.getPrototypeOf(model));
    model.comm?.on_msg(plainModel._handle_comm_msg.bind(model));
    try {
      model.comm?.send({ method: "request_state" });
    } catch {
      // The kernel went away meanwhile, and the note above the widget says so.
    }
  }
}

/**
 * Wrapped around every widget's script when its modules are joined. anywidget gives a script two seconds to load.
 * On a slow tablet it can take longer: the widget is still drawn, but then gets no message from the kernel.
 * @param {{render: (view: any) => unknown}} widget
 */
export function forgivingLateness(widget) {
  return {
    ...widget,
    render(/** @type {any} */ view) {
      void hearAgainIfDeaf(view.model);
      return widget.render(view);
    },
  };
}
