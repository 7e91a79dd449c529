"""What the rows of a board are worth."""

from collections import Counter
from collections.abc import Sequence

from .cards import Face, Hand

ROWS = 3
TRIPLET = 3

Board = tuple[Hand, ...]
EMPTY_BOARD: Board = (Hand(),) * ROWS


def twins_in(row: Hand) -> Hand:
    """The cards that stay in this row for good: two or three twins, or none."""
    return next((family for family in row.families() if len(family) >= 2), Hand())


def is_wrong(row: Hand) -> bool:
    return len(twins_in(row)) < len(row)


def is_triplet(row: Hand) -> bool:
    return len(twins_in(row)) == TRIPLET


def is_full(board: Board) -> bool:
    return all(len(row) == TRIPLET for row in board)


def loose_faces(boards: Sequence[Board], cards: Hand) -> Counter[Face]:
    """How many cards of each family nobody has locked on a board."""
    loose = Counter(card.face for card in cards)
    loose.subtract(card.face for board in boards for row in board for card in twins_in(row))
    return loose


def can_win(board: Board, loose: Counter[Face]) -> bool:
    """Each pair needs its third, and each other row three twins, from the loose cards."""
    locked = [twins_in(row) for row in board]
    left = loose.copy()
    left.subtract(row[0].face for row in locked if len(row) == 2)
    if min(left.values()) < 0:
        return False
    return sum(cards // TRIPLET for cards in left.values()) >= sum(not row for row in locked)
