"""An exact answer that shows its working."""

import inspect
import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from .. import exact
from ..locales import BadInput, resolve, speaking
from ..maths import checks
from ..maths.progress import watched
from . import birthdays, hands, turns, waits
from .slate import Slate, Working

__all__ = ["working"]

_Writer = Callable[..., None]

_WHOLE_ANSWER: dict[object, _Writer] = {
    exact.best_strategy: turns.best_strategy,
    exact.certain_at: hands.certain,
    exact.expected_draws: waits.expected_draws,
    exact.expected_pairs: hands.expected_pairs,
    exact.expected_triplets: hands.expected_triplets,
    exact.expected_turns: turns.expected_turns,
    exact.expected_wait: waits.expected_wait,
    exact.hiding_places: waits.hiding_places,
    exact.p_birthday: birthdays.p_birthday,
    exact.p_my_birthday: birthdays.p_my_birthday,
    exact.p_third_twin: waits.p_third_twin,
    exact.p_twin_of_mine: hands.p_twin_of_mine,
    exact.p_twins: hands.p_twins,
    math.comb: hands.in_any_order,
    math.perm: hands.in_order,
}
_ONE_OUTCOME: dict[object, _Writer] = {
    exact.hand_distribution: hands.hand_cell,
    exact.third_twin_wait: waits.third_twin_wait,
    exact.waiting_time: waits.waiting_time,
}
_ONE_OR_ALL: dict[object, _Writer] = {
    exact.shared_traits: hands.shared_traits,
    exact.third_twin: waits.third_twin,
}
# A point of a curve has the working of another function, in which the outcome is this argument.
_CURVES: dict[object, tuple[Callable[..., Fraction], str]] = {
    exact.birthday_curve: (exact.p_birthday, "people"),
    exact.twins_curve: (exact.p_twins, "hand"),
}


@watched
def working(
    function: Callable[..., Any], /, *args: Any, outcome: Any = None, lang: str | None = None, **options: Any
) -> Working:
    """The counting steps behind `function(*args, **options)`, for a function of `exact`, `comb` or `perm`.

    Where the function gives a table, `outcome` picks the entry to work out, such as (pairs, triplets).
    Without it you get the likeliest entry, all the entries if they are few, or the point at which a
    curve reaches one half. The result typesets itself in a notebook; `.answer` is the value worked out.

    >>> print(working(exact.p_third_twin, 70, 18, lang="en").text.splitlines()[-2])
       18/70 = 9/35
    """
    with speaking(lang := resolve(lang)):
        return _worked(function, args, options, outcome, lang)


def _worked(
    function: Any, args: tuple[Any, ...], options: dict[str, Any], outcome: Any, lang: str
) -> Working:
    slate = Slate(lang)
    if not any(function is known for known in (*_WHOLE_ANSWER, *_ONE_OUTCOME, *_ONE_OR_ALL, *_CURVES)):
        raise BadInput("working.unknown", lang)
    given = _arguments(function, args, options, lang)
    answer = function(*given.values()) if function in (math.comb, math.perm) else function(**given)
    if function in _CURVES:
        point, name = _CURVES[function]
        half = next((at for at, p in enumerate(answer) if 2 * p >= 1), len(answer) - 1)
        return working(point, lang=lang, **{**given, name: half if outcome is None else outcome})
    if function in _WHOLE_ANSWER:
        if outcome is not None:
            raise BadInput("working.no_outcomes", lang, name=function.__name__)
        _WHOLE_ANSWER[function](slate, answer, **given)
        return slate.finished(answer)
    if outcome is None and function in _ONE_OUTCOME:
        outcome = max(answer, key=answer.get)
    if outcome is not None:
        outcome = _outcome(function, outcome, answer, lang)
        answer = answer.get(outcome, Fraction(0))
    {**_ONE_OUTCOME, **_ONE_OR_ALL}[function](slate, answer, outcome, **given)
    return slate.finished(answer)


def _arguments(
    function: Any, args: tuple[Any, ...], options: dict[str, Any], lang: str | None
) -> dict[str, Any]:
    """The arguments by name, defaults included, with sizes as a tuple and NumPy's integers as Python's."""
    counts = function in (math.comb, math.perm)
    signature = inspect.signature(math.comb if counts else function)
    try:
        bound = signature.bind(*args, **options)
    except TypeError:
        names = ", ".join(signature.parameters)
        raise BadInput("working.arguments", lang, name=function.__name__, arguments=names) from None
    bound.apply_defaults()
    given = {name: _plain(value) for name, value in bound.arguments.items()}
    if "sizes" in given:
        given["sizes"] = checks.family_sizes(given["sizes"])
    if counts:
        checks.whole("hand", given["k"], 0, checks.whole("cards", given["n"], 0, checks.MAX_CARDS))
    return given


def _plain(value: Any) -> Any:
    return value.item() if getattr(value, "ndim", None) == 0 else value


def _outcome(function: Any, outcome: Any, table: dict[Any, Fraction], lang: str | None) -> Any:
    """The outcome as a key of the table. One that cannot happen is welcome: its working says why."""
    if function is exact.third_twin:
        if outcome in list(table):
            return outcome
    elif function is exact.hand_distribution:
        if isinstance(outcome, tuple | list) and len(outcome) == 2 and all(map(_is_count, outcome)):
            return int(outcome[0]), int(outcome[1])
    elif _is_count(outcome):
        return int(outcome)
    example = checks.shown(max(table, key=table.__getitem__))
    raise BadInput("working.outcome", lang, given=checks.shown(outcome), example=example)


def _is_count(value: Any) -> bool:
    return type(_plain(value)) is int and 0 <= value <= checks.MAX_CARDS
