"""The bar that a long simulation shows, in a notebook or a terminal. It goes away when the run ends."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from math import ceil
from time import monotonic
from typing import Any

from .locales import numbers, text

QUIET_SECONDS = 1.5
REFRESH_SECONDS = 0.25


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    bar = _InNotebook() if _in_notebook() else _InTerminal()
    start = monotonic()
    due = start + QUIET_SECONDS

    def report(done: int, total: int) -> None:
        nonlocal due
        now = monotonic()
        if now >= due and done < total:
            due = now + REFRESH_SECONDS
            left = ceil((now - start) * (total - done) / done)
            counts = {"done": numbers.integer(done), "trials": numbers.integer(total)}
            bar.show(done / total, text(None, "maths.bar", seconds=left, **counts))

    try:
        yield report
    finally:
        bar.clear()


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


class _InNotebook:
    def __init__(self) -> None:
        self._handle: Any = None

    def show(self, share: float, words: str) -> None:
        from IPython.display import display

        bar = f'<progress value="{share:.3f}" style="width:16em;vertical-align:middle"></progress>'
        bundle = {"text/html": f"<label>{bar} {escape(words)}</label>", "text/plain": words}
        if self._handle:
            self._handle.update(bundle, raw=True)
        else:
            self._handle = display(bundle, raw=True, display_id=True)

    def clear(self) -> None:
        if self._handle:
            self._handle.update({"text/html": "<span></span>", "text/plain": ""}, raw=True)


class _InTerminal:
    def __init__(self) -> None:
        self._width = 0

    def show(self, share: float, words: str) -> None:
        if sys.stderr and sys.stderr.isatty():
            line = f"[{'#' * int(20 * share):<20}] {words}"
            self._width = max(self._width, len(line))
            print(f"\r{line:<{self._width}}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._width:
            print(f"\r{'':<{self._width}}\r", end="", file=sys.stderr, flush=True)
