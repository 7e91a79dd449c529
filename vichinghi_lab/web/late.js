// Wrapped around every widget's script when its modules are joined.
//
// anywidget gives a script two seconds to load. On a slow tablet it can take longer: the widget is still
// drawn, but anywidget then drops every message from the kernel for good.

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

/** @param {{render: (view: any) => unknown}} widget */
export function forgivingLateness(widget) {
  return {
    ...widget,
    render(/** @type {any} */ view) {
      void hearAgainIfDeaf(view.model);
      return widget.render(view);
    },
  };
}
