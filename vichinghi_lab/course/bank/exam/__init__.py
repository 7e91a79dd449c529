"""The exercises that are kept for tests: `lesson3.py` has the numbers of 3.T1, 3.T2…, `test3.toml` the words.

A module's `EXERCISES` run from easy to hard, and are named after their place: add at the end.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache, wraps
from importlib import import_module
from importlib.util import find_spec
from itertools import combinations, islice, product
from random import Random

from ....engine.chance import shuffled
from ..draft import Dice, Draft, Maker

_MOST_SETS = 60


@cache
def makers(lesson: int) -> Sequence[Maker]:
    module = f"{__name__}.lesson{lesson}"
    return import_module(module).EXERCISES if find_spec(module) else ()


def varied(*ranges: Iterable[object]) -> Callable[[Callable[..., Draft | None]], Maker]:
    """Give an exercise one value from each range, after its dice.

    A set of numbers is passed over if the exercise returns None for it, or if a mistake could then be
    taken for the answer or for another mistake. Seeds 1, 2, 3… take the sets in turn.
    """

    def decorate(write: Callable[..., Draft | None]) -> Maker:
        @cache
        def sets() -> list[tuple[object, ...]]:
            mixed = shuffled(list(product(*ranges)), Random(write.__name__))
            fit = (each for each in mixed if _is_clear(write(Dice("", None), *each)))
            return list(islice(fit, _MOST_SETS))

        @wraps(write)
        def maker(dice: Dice) -> Draft:
            draft = write(dice, *dice.pick(*sets()))
            assert draft
            return draft

        return maker

    return decorate


def _is_clear(draft: Draft | None) -> bool:
    if draft is None or isinstance(draft.answer, str):
        return draft is not None
    return not any(alike(a, b) for a, b in combinations([draft.answer, *draft.mistakes.values()], 2))


def alike(a: Fraction | int, b: Fraction | int) -> bool:
    """Whether a rounding of one could pass for the other. Counts are never rounded."""
    x, y = Fraction(a), Fraction(b)
    return x == y if x.denominator == y.denominator == 1 else 25 * abs(x - y) <= max(abs(x), abs(y))
