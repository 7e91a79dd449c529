"""Help for a player, from that player's own cards: hints, missed twins, and what spoils a set."""

from dataclasses import dataclass
from itertools import combinations

from ..engine import TRAITS, Hand, Viking
from ..engine.board import TRIPLET, Board, is_wrong, twins_in


@dataclass(frozen=True)
class Find:
    """Twins in a pack, or one card and the pair on the board that it completes."""

    cards: Hand
    pair: Hand
    has_room: bool


def finds(pack: Hand, board: Board) -> list[Find]:
    """All that there is to find, the most useful first."""
    found = []
    left = list(pack)
    for row in board:
        if len(row) == 2 and not is_wrong(row):
            third = next((card for card in left if card.face == row[0].face), None)
            if third:
                left.remove(third)
                found.append(Find(Hand([third]), row, has_room=True))
    free_rows = sum(not row for row in board)
    sets = sorted((family for family in Hand(left).families() if len(family) > 1), key=len, reverse=True)
    return found + [Find(Hand(cards[:TRIPLET]), Hand(), n < free_rows) for n, cards in enumerate(sets)]


def differing_traits(cards: Hand) -> list[str]:
    traits = {trait for a, b in combinations(cards, 2) for trait in a.face.differences(b.face)}
    return [trait for trait in TRAITS if trait in traits]


def odd_ones(row: Hand) -> Hand:
    return Hand(card for card in row if card not in twins_in(row))


def nearest_pair(card: Viking, board: Board) -> int | None:
    """The row of the pair that this card is most like: the one that its player must have meant."""
    rows = [row for row, cards in enumerate(board) if len(cards) == 2]
    return min(rows, key=lambda row: len(differing_traits(Hand((*board[row], card)))), default=None)
