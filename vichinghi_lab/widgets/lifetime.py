"""Who closes a widget: the widget whose callback made it, or else the next run of the cell that made it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from IPython.core.getipython import get_ipython
from ipywidgets import Widget

_log = logging.getLogger("vichinghi_lab")
_adopter: ContextVar[list[Widget] | None] = ContextVar("adopter", default=None)
_by_cell: dict[str, list[Widget]] = {}


@contextmanager
def collecting(owned: list[Widget]) -> Iterator[None]:
    """Every widget of ours that this thread makes inside the block is added to `owned`."""
    token = _adopter.set(owned)
    try:
        yield
    finally:
        _adopter.reset(token)


def bind(widget: Widget) -> None:
    """Give a new widget to the widget whose callback is making it, else to the running cell."""
    owned, shell = _adopter.get(), get_ipython()
    if owned is not None:
        owned.append(widget)
    elif shell is not None:
        if _before_cell not in shell.events.callbacks["pre_run_cell"]:
            shell.events.register("pre_run_cell", _before_cell)
        # The cell that first imports this module began before the hook was there to see it.
        source = getattr(shell.history_manager, "input_hist_raw", [""])[-1]
        _by_cell.setdefault(_cell_key(source), []).append(widget)


def parts(widget: Widget) -> list[Widget]:
    """The widgets that this one refers to: its layout, its style and its children."""
    values = [getattr(widget, name) for name in widget.keys]
    items = [item for value in values for item in (value if isinstance(value, tuple | list) else [value])]
    return [item for item in items if isinstance(item, Widget)]


def request() -> dict[str, Any]:
    """The message that the kernel is answering, if there is a kernel."""
    kernel: Any = getattr(get_ipython(), "kernel", None)
    return (kernel.get_parent() if hasattr(kernel, "get_parent") else None) or {}


def _cell_key(source: str) -> str:
    cell_id = request().get("metadata", {}).get("cellId")
    return f"id {cell_id}" if cell_id else f"source {source.strip()}"


def _before_cell(info: Any) -> None:
    for widget in _by_cell.pop(_cell_key(info.raw_cell), []):
        try:
            widget.close()
        except Exception:
            _log.exception("could not close %s", type(widget).__name__)
