"""One game, move by move. Every move makes all its checks before it changes anything."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import islice
from random import Random

from ..locales.arguments import explaining
from .board import (
    EMPTY_BOARD,
    ROWS,
    TRIPLET,
    Board,
    can_win,
    is_full,
    is_triplet,
    is_wrong,
    loose_faces,
    twins_in,
)
from .cards import Hand, Viking
from .chance import settle, shuffled, whole
from .deck import Deck
from .refusals import BadSetup, IllegalMove, Reason


class Phase(StrEnum):
    WAITING = auto()
    SEARCHING = auto()
    OVER = auto()


@dataclass(frozen=True)
class View:
    """What one seat may see: every board, and its own pack during a search."""

    seat: int
    phase: Phase
    turn: int
    leader: int
    winner: int | None
    pack: Hand
    boards: tuple[Board, ...]
    pack_sizes: tuple[int, ...]
    aside_size: int
    may_stop: bool


class Game:
    """A game for 2 to 6 named players, who sit in seats 0, 1, 2…

    `deals` replays a stored game: each lists card ids in the order in which they were dealt, and
    takes the place of one shuffle. After them the seed shuffles.
    """

    @explaining
    def __init__(
        self,
        players: Sequence[str],
        deck: Deck | None = None,
        seed: int | str | None = None,
        first_leader: int = 0,
        *,
        deals: Iterable[Sequence[int]] = (),
    ) -> None:
        if isinstance(players, str) or not isinstance(players, Iterable):
            raise BadSetup("names")
        self.players = tuple(players)
        self.deck = Deck.standard() if deck is None else deck
        seats = len(self.players)
        if not 2 <= seats <= 6:
            raise BadSetup("players", players=seats)
        if not isinstance(self.deck, Deck):
            raise BadSetup("deck")
        if seats > self.deck.max_players:
            has = sum(size >= TRIPLET for size in self.deck.sizes)
            raise BadSetup("deck_too_small", players=seats, needs=ROWS * seats, has=has)
        if whole(first_leader) not in range(seats):
            raise BadSetup("leader", leader=first_leader, last=seats - 1)
        self._seed = settle(seed)
        self._stored_deals = [tuple(deal) for deal in deals]
        self._cards = self.deck.cards
        self._completed_triplet: set[int] = set()
        self.phase = Phase.WAITING
        self.leader = int(first_leader)
        self.winner: int | None = None
        self.turn = 1
        self.deals: list[tuple[int, ...]] = []
        self.boards: list[Board] = [EMPTY_BOARD] * seats
        self.packs: list[Hand] = []
        self.aside = Hand()
        self._deal()

    def view(self, seat: int) -> View:
        self._require(seat)
        searching = self.phase == Phase.SEARCHING
        return View(
            seat=seat,
            phase=self.phase,
            turn=self.turn,
            leader=self.leader,
            winner=self.winner,
            pack=self.packs[seat] if searching else Hand(),
            boards=tuple(self.boards),
            pack_sizes=tuple(len(pack) for pack in self.packs),
            aside_size=len(self.aside),
            may_stop=searching and (seat == self.leader or seat in self._completed_triplet),
        )

    def go(self, seat: int) -> None:
        """Start the turn: only the leader may."""
        self._require(seat, Phase.WAITING)
        if seat != self.leader:
            raise IllegalMove(Reason.NOT_LEADER)
        self.phase = Phase.SEARCHING

    def board(self, seat: int, vikings: Iterable[Viking], row: int | None = None) -> None:
        """Put two or three cards in a free row, or one beside a pair. They need not be twins."""
        cards = _hand_of(vikings)
        row = self.row_for(seat, cards, row)
        self.packs[seat] = Hand(card for card in self.packs[seat] if card not in cards)
        self._set_row(seat, row, Hand(self.boards[seat][row] + cards))
        if is_triplet(self.boards[seat][row]):
            self._completed_triplet.add(seat)
        loose = loose_faces(self.boards, self._cards)
        if not any(can_win(board, loose) for board in self.boards):
            self.phase = Phase.OVER

    def row_for(self, seat: int, cards: Hand, row: int | None = None) -> int:
        """The row in which `board` would put these cards, or the refusal that it would give."""
        self._require(seat, Phase.SEARCHING)
        if not 1 <= len(cards) <= TRIPLET:
            raise IllegalMove(Reason.WRONG_NUMBER_OF_CARDS)
        if any(card not in self.packs[seat] for card in cards):
            raise IllegalMove(Reason.NOT_IN_PACK)
        if len(set(cards)) < len(cards):
            raise IllegalMove(Reason.CARD_TWICE)
        if row is None:
            if len(cards) == 1:
                raise IllegalMove(Reason.LONE_VIKING)
            if all(self.boards[seat]):
                raise IllegalMove(Reason.NO_FREE_ROW)
            return self.boards[seat].index(Hand())
        there = self._row(seat, row)
        if len(there) == TRIPLET:
            raise IllegalMove(Reason.ROW_FULL)
        if there and len(cards) > 1:
            raise IllegalMove(Reason.ROW_TAKEN)
        if not there and len(cards) == 1:
            raise IllegalMove(Reason.LONE_VIKING)
        return row

    def take_down(self, seat: int, row: int) -> None:
        """Return a wrong row to the pack. Twins in it stay, or a wrong card would be a way to empty a row."""
        self._require(seat, Phase.SEARCHING)
        cards = self._row(seat, row)
        if not is_wrong(cards):
            raise IllegalMove(Reason.TWINS_STAY if cards else Reason.ROW_EMPTY)
        self._return_odd_cards(seat, row)

    def stop(self, seat: int) -> None:
        """End the turn: the leader may at any time, the others after a triplet."""
        self._require(seat, Phase.SEARCHING)
        if seat != self.leader and seat not in self._completed_triplet:
            raise IllegalMove(Reason.NO_TRIPLET_YET)
        seats = len(self.players)
        if self.turn % seats == 0:
            self._deal()
        else:
            self.packs = [self.packs[-1], *self.packs[:-1]]
        self.leader = (self.leader + 1) % seats
        self.turn += 1
        self._completed_triplet.clear()
        self.phase = Phase.WAITING

    def claim(self, seat: int) -> bool:
        """Call ALL ABOARD! True if the seat has won; if not, its wrong rows come down."""
        self._require(seat, Phase.WAITING, Phase.SEARCHING)
        if not is_full(self.boards[seat]):
            raise IllegalMove(Reason.ROWS_NOT_FULL)
        if all(is_triplet(row) for row in self.boards[seat]):
            self.winner, self.phase = seat, Phase.OVER
            return True
        for row in range(ROWS):
            self._return_odd_cards(seat, row)
        return False

    def __repr__(self) -> str:
        return f"<Game of {len(self.players)} players, turn {self.turn}, {self.phase}>"

    def _require(self, seat: int, *phases: Phase) -> None:
        if whole(seat) not in range(len(self.players)):
            raise IllegalMove(Reason.NO_SUCH_SEAT)
        if phases and self.phase not in phases:
            raise IllegalMove(_WRONG_PHASE[self.phase])

    def _row(self, seat: int, row: int) -> Hand:
        if whole(row) not in range(ROWS):
            raise IllegalMove(Reason.NO_SUCH_ROW)
        return self.boards[seat][row]

    def _set_row(self, seat: int, row: int, cards: Hand) -> None:
        rows = self.boards[seat]
        self.boards[seat] = (*rows[:row], cards, *rows[row + 1 :])

    def _return_odd_cards(self, seat: int, row: int) -> None:
        cards = self.boards[seat][row]
        twins = twins_in(cards)
        self._set_row(seat, row, twins)
        self.packs[seat] = Hand((*self.packs[seat], *(card for card in cards if card not in twins)))

    def _deal(self) -> None:
        """Shuffle every card that is not on a board into equal packs. The rest wait aside."""
        boarded = {card.id for board in self.boards for row in board for card in row}
        loose = {card.id: card for card in self._cards if card.id not in boarded}
        number = len(self.deals)
        if number < len(self._stored_deals):
            order = self._stored_deals[number]
            if len(order) != len(loose) or set(order) != set(loose):
                raise BadSetup("deal", deal=number + 1)
        else:
            order = tuple(shuffled(loose, Random(f"deal {number} {self._seed}")))
        cards = [loose[card_id] for card_id in order]
        seats = len(self.players)
        size = len(cards) // seats
        self.packs = [Hand(cards[seat * size : (seat + 1) * size]) for seat in range(seats)]
        self.aside = Hand(cards[seats * size :])
        self.deals.append(order)


_WRONG_PHASE = {
    Phase.WAITING: Reason.NOT_SEARCHING,
    Phase.SEARCHING: Reason.ALREADY_SEARCHING,
    Phase.OVER: Reason.GAME_OVER,
}


def _hand_of(vikings: Iterable[Viking] | Viking) -> Hand:
    return Hand(islice(vikings, TRIPLET + 1) if isinstance(vikings, Iterable) else [vikings])
