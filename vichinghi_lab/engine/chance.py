"""Seeds and shuffles."""

import operator
from collections.abc import Iterable
from random import Random, SystemRandom
from typing import Any, TypeVar

from .refusals import BadSetup

T = TypeVar("T")


def whole(value: Any) -> int | None:
    """The value as an int, or None if it is not a whole number. True is not a number here."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        return None
    return operator.index(value)


def settle(seed: int | str | None) -> int | str:
    """The seed that was given, or a fresh one."""
    if seed is None:
        return SystemRandom().getrandbits(52)  # 52 bits survive a trip through JavaScript
    checked = seed if isinstance(seed, str) else whole(seed)
    if checked is None:
        raise BadSetup("seed", seed=seed)
    return checked


def shuffled(items: Iterable[T], rng: Random) -> list[T]:
    """Python promises the same `random()` in every version, but not the same `shuffle()`."""
    return sorted(items, key=lambda _: rng.random())
