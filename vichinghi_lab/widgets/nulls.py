"""In JupyterLite, None reaches a script as `undefined`, and `null` reaches Python as Pyodide's `jsnull`."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from ipywidgets import Widget

_null = import_module("pyodide.ffi").jsnull if sys.platform == "emscripten" else None


class NullSafe(Widget):
    """None and `null` stand for each other in its messages, as they do in any other kernel."""

    def get_state(self, *args: Any, **kwargs: Any) -> Any:
        return _swap(super().get_state(*args, **kwargs), None, _null)

    def set_state(self, sync_data: Any) -> None:
        super().set_state(_swap(sync_data, _null, None))

    def send(self, content: Any, buffers: Any = None) -> None:
        super().send(_swap(content, None, _null), buffers)

    def on_msg(self, callback: Callable[..., object], remove: bool = False) -> None:
        super().on_msg(_Listener(callback), remove)


@dataclass(frozen=True)
class _Listener:
    """Two of the same callback are equal, so that it can be removed."""

    callback: Callable[..., object]

    def __call__(self, widget: Widget, content: Any, buffers: Any) -> object:
        return self.callback(widget, _swap(content, _null, None), buffers)


def _swap(value: Any, old: object, new: object) -> Any:
    if old is new:
        return value
    if isinstance(value, dict):
        return {key: _swap(item, old, new) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_swap(item, old, new) for item in value]
    return new if value is old else value
