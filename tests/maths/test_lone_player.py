from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import pytest

from vichinghi_lab import exact, simulate, strategies
from vichinghi_lab.maths.lone_player import Board, Chain
from vichinghi_lab.maths.strategy import BOARDS
from vichinghi_lab.strategies import always, empty_board_only, keep_last_row, triplets_only

STANDARD = [3] * 24
EVERY = [strategies.from_choices(dict(zip(BOARDS, yes, strict=True))) for yes in product((0, 1), repeat=6)]


def enumerated(sizes, hand, strategy):
    """Deal every hand on every board. A board is the number of cards boarded from each family."""
    sizes = sorted(sizes, reverse=True)

    def play(board, cards):
        board = [3 if rows == 2 and family in cards else rows for family, rows in enumerate(board)]
        for wanted in (3, 2):
            for family, size in enumerate(sizes):
                pairs, triplets = board.count(2), board.count(3)
                offered = not board[family] and size >= 3 and min(cards.count(family), 3) == wanted
                if offered and pairs + triplets < 3 and (wanted == 3 or strategy(pairs, triplets, hand)):
                    board[family] = wanted
        return tuple(board)

    @cache
    def turns(board):
        if board.count(3) == 3:
            return 0
        loose = [family for family, size in enumerate(sizes) for _ in range(size - board[family])]
        after = Counter(play(board, cards) for cards in combinations(loose, min(hand, len(loose))))
        later = sum(n * turns(new) for new, n in after.items() if new != board)
        return Fraction(after.total() + later, after.total() - after[board])

    return turns((0,) * len(sizes))


@pytest.mark.parametrize("sizes", [[3] * 4, [4, 4, 4], [3, 3, 3, 2, 1], [3, 4, 3, 3], [3, 6, 4]], ids=str)
@pytest.mark.parametrize("hand", [3, 5, 8, 11])
def test_expected_turns_agree_with_dealing_every_hand(sizes, hand):
    for strategy in (*strategies.ALL, lambda pairs, triplets, hand: pairs == 0):
        assert exact.expected_turns(sizes, hand, strategy) == enumerated(sizes, hand, strategy)


def test_hands_of_two_can_win_only_by_boarding_pairs():
    assert exact.expected_turns([3, 3, 4], 2, always) == enumerated([3, 3, 4], 2, always)
    assert exact.expected_turns([3] * 5, 2, exact.best_strategy([3] * 5, 2)) > 6
    for hand, strategy in [(0, always), (1, always), (2, keep_last_row), (2, triplets_only)]:
        with pytest.raises(ValueError) as refusal:
            exact.expected_turns(STANDARD, hand, strategy)
        assert refusal.value.key == "maths.never_wins"


def test_the_standard_deck_has_the_turns_that_lesson_8_quotes():
    played = (always, triplets_only, exact.best_strategy(STANDARD, 18))
    turns = [round(float(exact.expected_turns(STANDARD, 18, strategy)), 6) for strategy in played]
    assert turns == [6.792565, 8.747353, 6.471509]


def test_the_best_strategy_boards_fewer_pairs_as_the_hand_grows():
    best = [exact.best_strategy(STANDARD, hand) for hand in range(2, 53)]
    assert best == [always] * 15 + [keep_last_row] * 5 + [empty_board_only] * 4 + [triplets_only] * 27


@pytest.mark.parametrize(("sizes", "hand"), [([3] * 4, 6), ([3, 4, 5, 3, 2], 8), ([3] * 9, 13), ([4] * 5, 3)])
def test_no_strategy_beats_the_best(sizes, hand):
    least = min(exact.expected_turns(sizes, hand, strategy) for strategy in EVERY)
    assert exact.expected_turns(sizes, hand, exact.best_strategy(sizes, hand)) == least


@pytest.mark.parametrize("hand", [3, 16, 17, 21, 22, 25, 26, 36])
def test_choosing_freely_among_the_pairs_on_offer_gains_nothing_in_the_standard_deck(hand):
    chain = Chain(tuple(STANDARD), hand)

    @cache
    def least(board):
        """Bellman's equation: any number of the pairs on offer may be boarded, whatever the board."""
        if len(board.triplets) == 3:
            return 0
        offers = [
            (hands, {Board(after.pairs + pairs[:k], after.triplets) for k in range(len(pairs) + 1)})
            for (after, pairs), hands in chain.offers(board).items()
        ]
        leave = [(hands, min(map(least, to - {board}), default=None), board in to) for hands, to in offers]
        # Where staying put is allowed, it is worth it when leaving would cost more than some threshold.
        means = []
        for threshold in {0, *(turns for _, turns, _ in leave if turns is not None)}:
            go = [
                (n, turns)
                for n, turns, stay in leave
                if turns is not None and (not stay or turns <= threshold)
            ]
            means.append(
                (sum(n for n, _ in offers) + sum(n * t for n, t in go)) / Fraction(sum(n for n, _ in go))
            )
        return min(means)

    assert exact.expected_turns(STANDARD, hand, exact.best_strategy(STANDARD, hand)) == least(Board())


@pytest.mark.parametrize(("sizes", "hand"), [(STANDARD, 18), ([1, 2, 3, 4, 5, 6] * 3, 7)])
@pytest.mark.parametrize("strategy", strategies.ALL)
def test_expected_turns_agree_with_real_shuffles(sizes, hand, strategy):
    value, low, high = simulate.mean(simulate.lone_turns(sizes, hand, strategy, 4000, seed=8))
    assert abs(value - exact.expected_turns(sizes, hand, strategy)) < high - low < value / 10


def test_a_table_of_choices_makes_the_same_strategy_again():
    assert len(set(EVERY)) == 64
    for strategy in EVERY:
        assert strategies.from_choices(strategies.choices(strategy, 18)) == strategy


def test_strategies_have_names_in_both_languages():
    def cautious(pairs, triplets, hand):
        return pairs == 0

    assert [strategies.name(s, "en") for s in (always, cautious, EVERY[1], lambda *_: True)] == [
        "Every pair",
        "cautious",
        "Own strategy",
        "Own strategy",
    ]
    assert len({strategies.name(strategy, lang) for strategy in strategies.ALL for lang in ("en", "it")}) == 8
