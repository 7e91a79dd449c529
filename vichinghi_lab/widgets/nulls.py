"""In JupyterLite, None reaches a script as `undefined`, and `null` reaches Python as Pyodide's `jsnull`."""

from typing import Any

from ipywidgets import Widget


def mend(widget: Widget, null: object) -> None:
    """Make None and `null` stand for each other in this widget's messages, as they do in any other kernel."""
    get_state, send, handle = widget.get_state, widget.send, widget._handle_msg
    widget.get_state = lambda *args, **kwargs: _swap(get_state(*args, **kwargs), None, null)
    widget.send = lambda content, buffers=None: send(_swap(content, None, null), buffers)
    widget._handle_msg = lambda message: handle(_swap(message, null, None))


def _swap(value: Any, old: object, new: object) -> Any:
    if isinstance(value, dict):
        return {key: _swap(item, old, new) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_swap(item, old, new) for item in value]
    return new if value is old else value
