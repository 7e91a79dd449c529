"""Boarding strategies.

A strategy is a plain function `strategy(pairs, triplets, hand) -> bool`: with that many waiting pairs
and finished triplets on my board, and `hand` cards in the pack that I was given, do I put one more
pair in a free row? Third twins and whole triplets are always boarded first.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from . import checks
from .progress import tick, watched
from .refusals import BadType

Strategy = Callable[[int, int, int], bool]
Choices = dict[tuple[int, int], bool]

ROWS = 3
# Every board with a free row, as (pairs, triplets).
BOARDS = tuple((used - triplets, triplets) for used in range(ROWS) for triplets in range(used + 1))


def always(pairs: int, triplets: int, hand: int) -> bool:
    """Board every pair."""
    return True


def keep_last_row(pairs: int, triplets: int, hand: int) -> bool:
    """Board pairs, but keep the last row for a whole triplet."""
    return pairs + triplets < ROWS - 1


def empty_board_only(pairs: int, triplets: int, hand: int) -> bool:
    """Board a pair only when the board is empty."""
    return pairs + triplets == 0


def triplets_only(pairs: int, triplets: int, hand: int) -> bool:
    """Never board a pair."""
    return False


ALL: tuple[Strategy, ...] = (always, keep_last_row, empty_board_only, triplets_only)


@watched
def choices(strategy: Strategy, hand: int) -> Choices:
    """What a strategy answers on each of the six boards that have a free row, by (pairs, triplets).

    >>> [board for board, yes in choices(keep_last_row, 18).items() if yes]
    [(0, 0), (1, 0), (0, 1)]
    """
    hand = checks.whole("hand", hand, 0, checks.MAX_CARDS)
    answers = {board: _answer(strategy, *board, hand) for board in BOARDS}
    # A strategy that tossed a coin would be frozen at its first six tosses, and every result would be wrong.
    if any(_answer(strategy, *board, hand) != answers[board] for board in BOARDS * 4):
        raise BadType("strategy.changes_its_mind", name=checks.name_of(strategy))
    return answers


def _answer(strategy: Strategy, pairs: int, triplets: int, hand: int) -> bool:
    tick()
    answer = checks.call("strategy", strategy, pairs, triplets, hand)
    if not _is_yes_or_no(answer):
        name, arguments = checks.name_of(strategy), f"{pairs}, {triplets}, {hand}"
        raise BadType("strategy.answer", name=name, arguments=arguments, given=checks.shown(answer))
    return bool(answer)


def _is_yes_or_no(answer: object) -> bool:
    return not getattr(answer, "ndim", 0) and answer in (True, False)


@dataclass(frozen=True, repr=False)
class _Listed:
    boards: frozenset[tuple[int, int]]

    def __call__(self, pairs: int, triplets: int, hand: int) -> bool:
        return (pairs, triplets) in self.boards

    def __repr__(self) -> str:
        return f"from_choices({ {board: True for board in BOARDS if board in self.boards} })"


def from_choices(answers: Mapping[tuple[int, int], bool]) -> Strategy:
    """The strategy with these answers by (pairs, triplets). A board that is left out means no.

    >>> from_choices({(0, 0): True}) is empty_board_only
    True
    """
    if not isinstance(answers, Mapping) or not all(
        board in BOARDS and _is_yes_or_no(answer) for board, answer in answers.items()
    ):
        raise BadType("strategy.choices", given=checks.shown(answers))
    listed = _Listed(frozenset(board for board in BOARDS if answers.get(board)))
    same = (known for known in ALL if all(known(*board, 0) == listed(*board, 0) for board in BOARDS))
    return next(same, listed)
