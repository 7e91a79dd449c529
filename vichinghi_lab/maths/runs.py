"""A long run of trials: cut into batches, watched, and safe to interrupt."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from hashlib import sha256
from numbers import Integral
from secrets import randbits
from typing import Any

from ..locales import text
from . import checks
from .refusals import BadType, BadValue

Seed = int | str | None
Report = Callable[[int, int], object]
Progress = Report | bool | None

MAX_SECONDS = 900


def _silent(done: int, total: int) -> None:
    pass


# The mathematics knows no notebook and no terminal. The package hands in a progress bar.
progress_bar: Callable[[], AbstractContextManager[Report]] = lambda: nullcontext(_silent)  # noqa: E731
_kept: list[Any] = [None]


class Interrupted(KeyboardInterrupt):
    """The run was stopped. It still stops the cell, so nothing takes a part of the trials for all of them."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def interrupted() -> Any:
    """The result of the last simulation that was interrupted, as far as it had got, or None."""
    return _kept[0]


def entropy(seed: Seed) -> int:
    """A seed of any kind as a number to start a generator from."""
    if seed is None:
        return randbits(128)
    if isinstance(seed, str):
        name = f"word {seed}"
    elif isinstance(seed, bool) or not isinstance(seed, Integral):
        raise BadType("seed", given=checks.shown(seed))
    else:
        name = f"number {int(seed):x}"
    return int.from_bytes(sha256(name.encode(errors="replace")).digest())


def affordable(trials: int, seconds_each: float, most: int = checks.MAX_TRIALS) -> int:
    trials = checks.whole("trials", trials, 0, most)
    if trials * seconds_each > MAX_SECONDS:
        allowed = str(int(MAX_SECONDS / seconds_each))
        raise BadValue("too_long.trials", most=int(allowed[0].ljust(len(allowed), "0")))
    return trials


@contextmanager
def watched(trials: int, progress: Progress, so_far: Callable[[], tuple[int, Any]]) -> Iterator[Report]:
    """Gives a function to report progress to. On an interrupt, keeps `so_far()`: trials and their result."""
    if not (progress is None or isinstance(progress, bool) or callable(progress)):
        raise BadType("progress", given=checks.shown(progress))
    own = progress if callable(progress) else _silent
    try:
        with progress_bar() if progress is None or progress is True else nullcontext(own) as report:
            yield report
    except KeyboardInterrupt:
        done, _kept[0] = so_far()
        raise Interrupted(text(None, "maths.interrupted", done=done, trials=trials)) from None
