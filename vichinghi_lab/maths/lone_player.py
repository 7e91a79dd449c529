"""A model of the game: one player, who gets a fresh hand each turn from all the cards not on the board.

She boards third twins, then triplets, then the pairs that her strategy wants. Each row holds a
different family, she never boards a pair that has no third, and she prefers larger families. So the
board alone decides what can happen next: it is a Markov chain that only moves forward.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb, inf, lcm
from typing import NamedTuple

from . import checks
from .checks import Sizes
from .counting import binomials, coefficient, printable, unpacked
from .progress import tick, ticking, watched
from .refusals import BadValue
from .strategy import ALL, BOARDS, ROWS, Choices, Strategy, always, choices, from_choices

# Families are named by their sizes, largest first: two of one size are alike.
Families = tuple[int, ...]


class Board(NamedTuple):
    pairs: Families = ()
    triplets: Families = ()


# What a hand allows: the board after its thirds and triplets, and the pairs that it offers.
Offers = dict[tuple[Board, Families], int]


@watched
def expected_turns(sizes: Sizes, hand: int, strategy: Strategy) -> Fraction:
    """The mean number of turns in which a lone player, with a fresh hand each turn, fills her board.

    Let E(b) be the mean from board b, and 0 for three triplets. One turn leads from b to c with
    probability P(b, c), found by counting hands, so E(b) = 1 + Σ P(b, c)·E(c). A board never goes
    back, so E(b) = (1 + Σ P(b, c)·E(c) over c ≠ b) / (1 − P(b, b)) can be solved from the last board
    to the first.

    >>> from .strategy import always
    >>> round(float(expected_turns([3] * 24, 18, always)), 6)
    6.792565
    """
    deck, hand = checks.deck_and_hand(sizes, hand)
    answers = choices(strategy, hand)
    require_a_win(deck, hand, answers)
    return printable(Chain(deck, hand).turns(answers)(Board()))


@watched
def best_strategy(sizes: Sizes, hand: int) -> Strategy:
    """The strategy with the least `expected_turns`. Of equally good ones, the most cautious with a name.

    A strategy says yes or no on each of the six boards that have a free row, so there are only 2⁶ of
    them for a given hand, and all are tried.

    >>> best_strategy([3] * 24, 18).__name__
    'keep_last_row'
    """
    deck, hand = checks.deck_and_hand(sizes, hand)
    require_a_win(deck, hand, choices(always, hand))
    chain = Chain(deck, hand)
    every = [choices(known, hand) for known in reversed(ALL)]
    every += [dict(zip(BOARDS, yes, strict=True)) for yes in product((True, False), repeat=len(BOARDS))]
    different = list({tuple(used.values()): used for used in map(_as_played, every)}.values())
    rough = [chain.rough_extra_turns(answers) for answers in different]
    close = [used for used, turns in zip(different, rough, strict=True) if turns <= min(rough) * (1 + 1e-12)]
    best = close[0] if len(close) == 1 else min(close, key=lambda answers: chain.turns(answers)(Board()))
    return from_choices(best)


def _as_played(answers: Choices) -> Choices:
    """The same strategy, with no for each board that it never reaches."""
    used: Choices = {}
    for pairs, triplets in BOARDS:
        # The newest waiting pair was boarded beside all the others, and beside these triplets or fewer.
        ways_in = ((p, t) for p, t in used if t <= triplets and p + t < pairs + triplets and p >= pairs - 1)
        used[pairs, triplets] = answers[pairs, triplets] and (not pairs or any(map(used.get, ways_in)))
    return used


def require_a_win(deck: tuple[int, ...], hand: int, answers: Choices) -> None:
    if sum(size >= 3 for size in deck) < ROWS:
        raise BadValue("too_few_families")
    # Two cards never make a triplet, but can always finish a pair, and then the next.
    if hand < 2 or (hand == 2 and not all(answers[0, triplets] for triplets in range(ROWS))):
        raise BadValue("never_wins", hand=hand)


def long_game(deck: tuple[int, ...], hand: int) -> float:
    """Roughly the turns that a slow strategy needs: for each row, the wait for a triplet or for a third."""
    cards, least = sum(deck), min(hand, 3)
    last_row = sorted(size for size in deck if size >= 3)[: 1 - ROWS]
    offers = sum(comb(size, least) for size in last_row) * comb(hand, least) / comb(cards, least)
    return ROWS * max(1 / offers, cards / hand)


class Chain:
    """The boards of one deck and hand, and the number of hands that lead from each to the next."""

    def __init__(self, deck: tuple[int, ...], hand: int) -> None:
        self._cards, self._hand = sum(deck), hand
        self._kinds = Counter(size for size in sorted(deck, reverse=True) if size >= 3)
        # A polynomial is held as one integer with this many bytes to an entry, so that * multiplies two.
        self._width = comb(self._cards, min(hand, self._cards // 2)).bit_length() // 8 + 1
        self._bits = 8 * self._width
        self._mask = (1 << self._bits * (hand + 1)) - 1
        checks.affordable(self._seconds(), "turns")
        self.offers = cache(self._count_offers)
        self._shows = cache(self._count_shows)
        self._unused = cache(self._count_unused)
        self._thirds = cache(self._count_thirds)
        self._any = cache(lambda cards: self._heap(cards, range(cards + 1)))

    def moves(self, board: Board, answers: Choices) -> Counter[Board]:
        """The number of hands that lead to each next board."""
        tick()
        moves: Counter[Board] = Counter()
        for (after, pairs), hands in self.offers(board).items():
            taken = 0
            while taken < len(pairs) and answers[len(after.pairs) + taken, len(after.triplets)]:
                taken += 1
            moves[Board(_ordered(after.pairs + pairs[:taken]), after.triplets) if taken else after] += hands
        return moves

    def turns(self, answers: Choices) -> Callable[[Board], Fraction]:
        @cache
        def mean(board: Board) -> Fraction:
            if len(board.triplets) == ROWS:
                return Fraction(0)
            moves = self.moves(board, answers)
            onward = [(hands, mean(after)) for after, hands in moves.items() if after != board]
            tick()
            common = lcm(*(turns.denominator for _, turns in onward))
            later = sum(
                hands * turns.numerator * (common // turns.denominator) for hands, turns in ticking(onward)
            )
            return Fraction(moves.total() * common + later, (moves.total() - moves[board]) * common)

        return mean

    def rough_extra_turns(self, answers: Choices) -> float:
        """The mean turns after the first. A float of the whole mean could not tell two large hands apart."""

        @cache
        def extra(board: Board) -> float:
            moves = self.moves(board, answers)
            stays = moves.pop(board, 0)
            leaving = moves.total()
            if not leaving:
                return inf
            onward = (after for after in moves if len(after.triplets) < ROWS)
            return stays / leaving + sum(moves[after] / leaving * (1 + extra(after)) for after in onward)

        return extra(Board())

    def _count_offers(self, board: Board) -> Offers:
        hand = min(self._hand, self._cards - 2 * len(board.pairs) - 3 * len(board.triplets))
        unused = self._unused(_ordered(board.pairs + board.triplets))
        idle = self._cards - sum(size * n for size, n in self._kinds.items())
        idle += sum(size - 3 for size in board.triplets)
        offers: Offers = defaultdict(int)
        for found in product((False, True), repeat=len(board.pairs)):
            finished = tuple(size for size, third in zip(board.pairs, found, strict=True) if third)
            waiting = tuple(size for size, third in zip(board.pairs, found, strict=True) if not third)
            thirds = self._thirds(idle, finished)
            for (triplets, pairs), ways in unused.items():
                if hands := coefficient(thirds, ways, hand):
                    offers[Board(waiting, _ordered(board.triplets + finished + triplets)), pairs] += hands
        return offers

    def _count_thirds(self, idle: int, finished: Families) -> list[int]:
        """The ways to take cards that change nothing, and at least one twin of each pair that is finished."""
        ways = self._any(idle)
        for size in finished:
            ways = self._times(ways, self._any(size - 2) - 1)
        return unpacked(ways, self._width)

    def _count_unused(self, used: Families) -> dict[tuple[Families, Families], list[int]]:
        """The triplets and pairs that the families not yet on board can show, as far as there is room."""
        free = ROWS - len(used)
        ways: dict[tuple[Families, Families], int] = {((), ()): 1}
        for size, families in self._kinds.items():
            joined: dict[tuple[Families, Families], int] = defaultdict(int)
            for (triplets, pairs), before in ways.items():
                for t, p, now in self._shows(size, families - used.count(size), free - len(triplets)):
                    key = triplets + (size,) * t, (pairs + (size,) * p)[: free - len(triplets) - t]
                    joined[key] += self._times(before, now)
            ways = joined
        return {offer: unpacked(count, self._width) for offer, count in ways.items()}

    def _count_shows(self, size: int, families: int, free: int) -> list[tuple[int, int, int]]:
        """(triplets, pairs, ways) for families of one size. A count that fills the rows means "or more"."""
        return [show for show in self._each_show(size, families, free) if show[2]]

    def _each_show(self, size: int, families: int, free: int) -> Iterator[tuple[int, int, int]]:
        few, two = self._heap(size, range(2)), self._heap(size, range(2, 3))
        many = self._any(size) - few - two
        rest = self._any(size * families)
        for t in range(min(free, families + 1)):
            chosen = comb(families, t) * self._power(many, t)
            others = self._power(few + two, families - t)
            rest -= self._times(chosen, others)
            for p in range(min(free - t, families - t + 1)):
                ways = comb(families - t, p) * self._power(two, p)
                ways = self._times(ways, self._power(few, families - t - p))
                others -= ways
                yield t, p, self._times(chosen, ways)
            yield t, free - t, self._times(chosen, others)
        yield free, 0, rest

    def _heap(self, cards: int, taken: range) -> int:
        entries = ticking(enumerate(binomials(cards, self._hand)))
        return sum(ways << self._bits * k for k, ways in entries if k in taken)

    def _power(self, ways: int, n: int) -> int:
        if n <= 1:
            return ways if n else 1
        root = self._power(ways, n // 2)
        square = self._times(root, root)
        return self._times(square, ways) if n % 2 else square

    def _times(self, a: int, b: int) -> int:
        tick()
        return a * b & self._mask

    def _seconds(self) -> float:
        """The time that this chain needs: a little for each board, and more for multiplying polynomials."""
        sizes = len(self._kinds)
        products = (sizes + 0.5) ** 4 * (self._hand * self._bits) ** 1.585 * 1e-10
        return products + comb(2 * sizes + ROWS, ROWS) * 2e-3


def _ordered(families: Families) -> Families:
    return tuple(sorted(families, reverse=True))
