from random import Random

import pytest

from harness.games import A, Clock, searching
from vichinghi_lab import Bot, Deck
from vichinghi_lab.play.bots import PACES, Pace, Searcher
from vichinghi_lab.play.referee import Referee, Settings


def played(bots, seed, deck=None, **settings):
    clock = Clock()
    referee = Referee(bots, deck, seed, seed % len(bots), Settings(**settings), clock=clock)
    clock.run(referee.tick, 20_000, until=lambda: referee.game.phase == "over")
    assert referee.game.phase == "over"
    return referee


def test_a_bot_needs_nothing_but_its_seats_view_and_takes_time_over_each_card():
    game = searching(A)
    view = game.view(0)
    flawless = Pace(glance=1, miss=0, slip=0, handling=2, courtesy=0, patience=0)
    steps = list(Searcher(lambda: view, game.deck, flawless, Bot().boards_a_pair, Random(1)).sweep())
    found = {frozenset(move["cards"]) for _, move in steps if move}
    assert found == {frozenset(c.id for c in twins) for twins in view.pack.families() if len(twins) > 1}
    assert len(steps) > 50 and all(seconds >= 0.5 for seconds, _ in steps)


def test_bots_miss_twins_and_mistake_only_look_alikes():
    game = searching(A)
    cards, sets = game.deck.cards, []
    for seed in range(200):
        searcher = Searcher(lambda: game.view(0), game.deck, PACES["easy"], Bot().boards_a_pair, Random(seed))
        sets.append([[cards[n] for n in move["cards"]] for _, move in searcher.sweep() if move])
    assert 10 < sum(any(set(found) == set(A) for found in sweep) for sweep in sets) < 100
    distances = {
        len(first.face.differences(c.face)) for sweep in sets for first, *rest in sweep for c in rest
    }
    assert distances == {0, 1}


@pytest.mark.parametrize(("weaker", "stronger"), [("easy", "medium"), ("medium", "hard")])
def test_each_level_beats_the_one_below(weaker, stronger):
    winners = [played([Bot(weaker), Bot(stronger)], seed).game.winner for seed in range(20)]
    assert winners.count(1) >= 16


@pytest.mark.parametrize("settings", [{}, {"assisted": False}, {"timed": False, "assisted": False}])
@pytest.mark.parametrize("sizes", [[3] * 9, [4] * 9, [2, 5, 3, 1, 6] * 3])
def test_bots_finish_a_game_with_any_deck(sizes, settings):
    games = [played([Bot("medium")] * 3, seed, Deck.build(sizes, seed), **settings).game for seed in range(3)]
    assert any(game.winner is not None for game in games)


def test_a_bots_strategy_can_be_replaced():
    asked = []

    def triplets_only(pairs, triplets, hand):
        asked.append((pairs, hand))
        return False

    referee = played([Bot("hard", strategy=triplets_only)] * 2, seed=1)
    assert {len(entry["cards"]) for entry in referee.log if entry["move"] == "board"} == {3}
    assert (0, 36) in asked


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"level": "fierce"}, "easy"),
        ({"strategy": "always"}, "is a function"),
        ({"strategy": lambda pairs, triplets, hand: None}, "returns True or False"),
        ({"strategy": lambda hand: True}, "TypeError"),
    ],
)
def test_a_faulty_bot_is_refused_at_once(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Bot(**arguments)


def test_a_seed_gives_the_same_game():
    assert played([Bot()] * 4, 3).log == played([Bot()] * 4, 3).log
