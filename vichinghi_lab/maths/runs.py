"""A long run of trials: cut into batches, watched, and safe to interrupt."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from numbers import Integral
from secrets import randbits
from typing import Any

from . import checks
from .progress import Progress, Watch
from .refusals import BadType, BadValue, Interrupted

Seed = int | str | None

MAX_SECONDS = 900


_kept: list[Any] = [None]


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
def running(trials: int, progress: Progress, so_far: Callable[[], tuple[int, Any]]) -> Iterator[Watch]:
    """Gives the watch for the batches. On an interrupt, keeps `so_far()`: trials and their result."""
    if not (progress is None or isinstance(progress, bool) or callable(progress)):
        raise BadType("progress", given=checks.shown(progress))
    try:
        with Watch(progress, trials) as watch:
            yield watch
    except KeyboardInterrupt:
        done, _kept[0] = so_far()
        raise Interrupted("interrupted", done=done, trials=trials) from None
