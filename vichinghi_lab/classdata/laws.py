"""What the class's hands are compared with: the exact law and a simulation, by the answer to a question."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from .. import exact, simulate
from .entries import Report, Setting

TRIALS = 10_000


def law(setting: Setting, question: str) -> dict[int, Fraction]:
    return _by(question, _distribution(setting))


def simulated(setting: Setting, question: str, seed: int | str) -> dict[int, int]:
    """How many of `TRIALS` dealt hands gave each answer. One seed means the same hands for every question."""
    return _by(question, _dealt(setting, seed))


@lru_cache(maxsize=8)
def _distribution(setting: Setting) -> Mapping[tuple[int, int], Fraction]:
    return exact.hand_distribution(setting.sizes, setting.hand)


@lru_cache(maxsize=8)
def _dealt(setting: Setting, seed: int | str) -> Mapping[tuple[int, int], int]:
    return simulate.hands(setting.sizes, setting.hand, TRIALS, seed=seed, progress=False)


def _by(question: str, weights: Mapping[tuple[int, int], Any]) -> dict[int, Any]:
    totals: dict[int, Any] = {}
    for held, weight in weights.items():
        value = getattr(Report.full(*held), question)
        totals[value] = totals.get(value, 0) + weight
    return dict(sorted(totals.items()))
