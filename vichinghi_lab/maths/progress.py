"""Progress, for all long work.

A public function runs under a `Watch`, and every loop that can be long calls `tick()`. Once the work
has gone on for `QUIET_SECONDS`, the ticks keep a bar up to date, so no loop needs to know who is looking.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from math import ceil
from time import monotonic
from typing import ParamSpec, TypeVar

from ..locales import numbers, text
from .bars import Bar, bar_here
from .refusals import Interrupted

P = ParamSpec("P")
T = TypeVar("T")

Report = Callable[[int, int], object]
Progress = Report | bool | None

QUIET_SECONDS = 0.75
REFRESH_SECONDS = 0.25

_current: ContextVar["Watch | None"] = ContextVar("watch", default=None)


class Watch:
    """One call's progress. A call inside another, as in a learner's event, leaves the bar to that one."""

    def __init__(self, progress: Progress = None, total: int = 0) -> None:
        self._outer = _current.get()
        self._report = progress if callable(progress) else None
        self._wants_bar = self._outer is None and (progress is None or progress is True)
        self._bar: Bar | None = None
        self._total, self._done, self._batch = total, 0, 0
        self._share = 0.0
        self._start = monotonic()
        self._due = self._start + QUIET_SECONDS

    def __enter__(self) -> "Watch":
        self._token = _current.set(self)
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        _current.reset(self._token)
        if self._bar:
            self._bar.clear()
        if kind is KeyboardInterrupt and self._outer is None:
            raise Interrupted("stopped") from None

    @contextmanager
    def batch(self, trials: int) -> Iterator[None]:
        """The block does that many trials. A tick inside it may tell what share of them."""
        self._batch = trials
        yield
        self._done, self._share = self._done + trials, 0
        if self._report:
            self._report(self._done, self._total)
            self._due = monotonic() + QUIET_SECONDS
        self.tick()

    def tick(self, share: float = 0) -> None:
        if share > self._share:
            self._share = share
        now = monotonic()
        if now >= self._due:
            self._due = now + REFRESH_SECONDS
            self._show(self._done + self._share * self._batch, now - self._start)
        if self._outer:
            self._outer.tick()

    def _show(self, done: float, seconds: float) -> None:
        if self._report:
            self._report(int(done), self._total)
        elif self._wants_bar:
            self._bar = self._bar or bar_here()
            if done:
                counts = {"done": int(done), "trials": self._total}
                counts["seconds"] = ceil(seconds * (self._total - done) / done)
                written = {name: numbers.integer(count) for name, count in counts.items()}
                self._bar.show(done / self._total, text(None, "maths.bar", **written))
            else:
                self._bar.show(None, text(None, "maths.busy", seconds=numbers.integer(seconds)))


def tick(share: float = 0) -> None:
    """The work goes on. In a simulation, `share` is how much of the present batch is done, if known."""
    if watch := _current.get():
        watch.tick(share)


def ticking(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        tick()
        yield item


def watched(function: Callable[P, T]) -> Callable[P, T]:
    """For exact work, whose length is not known beforehand: the bar tells how long it has gone on."""

    @wraps(function)
    def under_watch(*args: P.args, **kwargs: P.kwargs) -> T:
        if _current.get():
            return function(*args, **kwargs)
        with Watch():
            return function(*args, **kwargs)

    return under_watch
