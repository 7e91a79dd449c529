"""The bar that long work shows, in a notebook or a terminal. It goes away when the work ends."""

import sys
from html import escape
from secrets import token_hex
from threading import current_thread, main_thread
from typing import Any


class Bar:
    """This one shows nothing. A `share` of None means that nobody knows how much is left."""

    def show(self, share: float | None, words: str) -> None:
        pass

    def clear(self) -> None:
        pass


def bar_here() -> Bar:
    # Another thread, such as a room's, would write into whichever cell happens to be running.
    if current_thread() is not main_thread():
        return Bar()
    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython else None
    if hasattr(shell, "kernel"):
        return _InNotebook(shell)
    return _InTerminal() if sys.stderr and sys.stderr.isatty() else Bar()


class _InNotebook(Bar):
    def __init__(self, shell: Any) -> None:
        self._publish = shell.display_pub.publish
        self._display = {"display_id": token_hex(16)}
        self._shown = False

    def show(self, share: float | None, words: str) -> None:
        value = "" if share is None else f' value="{share:.3f}"'
        bar = f'<progress{value} style="width:16em;vertical-align:middle"></progress>'
        self._put(f"<label>{bar} {escape(words)}</label>", words)

    def clear(self) -> None:
        self._put("<span></span>", "")

    def _put(self, html: str, words: str) -> None:
        bundle = {"text/html": html, "text/plain": words}
        self._publish(data=bundle, metadata={}, transient=self._display, update=self._shown)
        self._shown = True


class _InTerminal(Bar):
    def __init__(self) -> None:
        self._width = 0

    def show(self, share: float | None, words: str) -> None:
        line = words if share is None else f"[{'#' * int(20 * share):<20}] {words}"
        self._width = max(self._width, len(line))
        print(f"\r{line:<{self._width}}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        print(f"\r{'':<{self._width}}\r", end="", file=sys.stderr, flush=True)
