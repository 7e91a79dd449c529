"""The limits, and the checks that every argument passes before any work starts."""

import operator
import reprlib
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, Protocol, SupportsIndex

from .refusals import BadType, BadValue

MAX_CARDS = 2_000
MAX_DAYS = 1_000_000_000
MAX_PEOPLE = 5_000
MAX_TRIALS = 1_000_000_000
# Costs are estimated from the arguments alone, so the same call is refused on every computer.
MAX_EXACT_SECONDS = 20


class HasSizes(Protocol):
    @property
    def sizes(self) -> tuple[int, ...]: ...


Sizes = Iterable[SupportsIndex] | HasSizes


def shown(value: object) -> str:
    """A value as a message quotes it: short, even if it is a huge number or a long list."""
    try:
        return reprlib.repr(value)
    except ValueError:
        return "…"


def whole(name: str, value: Any, least: int, most: int) -> int:
    """The value as a plain int. `name` picks the sentence that refuses it. True is not a number here."""
    # Before NumPy 2.3 its True passes for an index.
    is_truth = isinstance(value, bool) or getattr(getattr(value, "dtype", None), "kind", "") == "b"
    try:
        number = None if is_truth else operator.index(value)
    except TypeError:
        number = None
    if number is None or not least <= number <= most:
        refusal = BadType if number is None else BadValue
        raise refusal(f"whole.{name}", given=shown(value), least=least, most=most)
    return number


def family_sizes(sizes: Any) -> tuple[int, ...]:
    given = getattr(sizes, "sizes", sizes)
    # A set has already lost every repeated size.
    if isinstance(given, (str, bytes, dict, set, frozenset)):
        raise BadType("sizes", given=shown(sizes))
    try:
        each = iter(given)
    except TypeError:
        raise BadType("sizes", given=shown(sizes)) from None
    found = tuple(islice(each, MAX_CARDS + 1))
    if set(map(type, found)) != {int} or min(found) < 1:
        found = tuple(whole("size", size, 1, MAX_CARDS) for size in found)
    if sum(found) > MAX_CARDS:
        raise BadValue("cards", most=MAX_CARDS)
    return found


def deck_and_hand(sizes: Sizes, hand: int) -> tuple[tuple[int, ...], int]:
    deck = family_sizes(sizes)
    return deck, whole("hand", hand, 0, sum(deck))


def at_least(value: int) -> int:
    return whole("at_least", value, 1, MAX_PEOPLE)


def reachable(sizes: Sizes, wanted: int) -> tuple[tuple[int, ...], int]:
    """A deck in which a wait for that many twins comes to an end."""
    deck, wanted = family_sizes(sizes), at_least(wanted)
    if max(deck, default=0) < wanted:
        raise BadValue("endless_wait", at_least=wanted)
    return deck, wanted


def party(days: int, people: int) -> tuple[int, int]:
    return whole("days", days, 1, MAX_DAYS), whole("people", people, 0, MAX_PEOPLE)


def hidden_twins(hidden: int, missing: int, fewest: int = 1) -> tuple[int, int]:
    hidden = whole("hidden", hidden, 1, MAX_CARDS)
    return hidden, whole("missing", missing, fewest, hidden)


def affordable(seconds: float, reason: str) -> None:
    if seconds > MAX_EXACT_SECONDS:
        raise BadValue(f"too_long.{reason}")


def name_of(function: object) -> str:
    return str(getattr(function, "__name__", type(function).__name__))


def call(role: str, function: Callable[..., Any], *arguments: object) -> Any:
    """Call a learner's own strategy or event. A failure says what it was given and what went wrong."""
    if not callable(function):
        raise BadType(f"{role}.not_a_function", given=shown(function))
    try:
        return function(*arguments)
    except Exception as error:
        # With no frame below this one, the function never started: it takes other arguments.
        if isinstance(error, TypeError) and error.__traceback__ and not error.__traceback__.tb_next:
            raise BadType(f"{role}.arguments", name=name_of(function)) from None
        raise BadValue(
            f"{role}.failed",
            name=name_of(function),
            arguments=", ".join(map(shown, arguments)),
            error=f"{type(error).__name__}: {error}",
        ) from error
