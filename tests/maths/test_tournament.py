from collections import Counter
from itertools import islice
from random import Random

import pytest

from vichinghi_lab import Deck, Game, simulate, strategies
from vichinghi_lab.engine import Phase
from vichinghi_lab.play import tournament
from vichinghi_lab.play.tournament import play_out, seatings
from vichinghi_lab.strategies import always, keep_last_row, triplets_only


def test_equal_strategies_win_equally_often():
    result = simulate.tournament([always] * 3, 300, seed=1)
    assert [player.name[-3:] for player in result.standings] == ["(1)", "(2)", "(3)"]
    assert sum(player.wins for player in result.standings) == result.lengths.total() == result.games == 300
    assert all(player.win_rate.low < 1 / 3 < player.win_rate.high for player in result.standings)


def test_everybody_sits_in_every_seat_equally_often_and_meets_every_neighbour():
    tables = list(islice(seatings(4, Random(1)), 120))
    assert set(Counter(place for table in tables for place in enumerate(table)).values()) == {30}
    assert len({tuple(table[:2]) for table in tables}) == 12


def test_in_the_real_game_boarding_pairs_is_far_quicker_than_waiting_for_triplets():
    quick, slow = (simulate.tournament([one] * 4, 40, seed=1).turns for one in (always, triplets_only))
    assert 2.5 < quick.value < 3.7 and 15 < slow.value < 27


@pytest.mark.parametrize("strategy", strategies.ALL)
def test_a_searcher_misses_nothing_and_boards_only_what_its_strategy_wants(strategy):
    for seed in range(10):
        game = Game(list("ABCD"), seed=seed)
        dealt = list(game.packs)
        play_out(game, [lambda hand: strategies.choices(strategy, hand)] * 4, 1, Random(seed))
        for pack, board in zip(dealt, game.boards, strict=True) if game.winner is None else ():
            pairs = 0
            while pairs < min(pack.pairs, 3 - pack.triplets) and strategy(pairs, pack.triplets, 18):
                pairs += 1
            assert [len(row) for row in board if row] == [3] * pack.triplets + [2] * pairs


def test_a_pair_that_has_no_third_is_never_boarded():
    result = simulate.tournament([always, always], 20, seed=1, deck=[3] * 6 + [2] * 10)
    assert result.lengths.total() == 20


def test_games_that_are_cut_off_are_reported():
    cut = simulate.tournament([triplets_only] * 6, 5, seed=1, max_turns=2, lang="en")
    assert (cut.unfinished, cut.no_winner, cut.turns, cut.standings[0].turns) == (5, 0, None, None)
    assert "5 games were cut off" in str(cut)


def test_games_that_nobody_can_win_are_reported(monkeypatch):
    monkeypatch.setattr(tournament, "play_out", lambda game, *_: setattr(game, "phase", Phase.OVER))
    result = simulate.tournament([always] * 2, 4, seed=1, lang="en")
    assert (result.no_winner, result.unfinished, result.turns) == (4, 0, None)
    assert "nobody could finish" in str(result)


def test_a_strategy_is_told_the_size_of_the_pack_that_it_was_given():
    hands = set()
    simulate.tournament([lambda pairs, triplets, hand: hands.add(hand) or False] * 2, 3, seed=1, max_turns=1)
    assert hands == {36}


def test_a_seed_repeats_a_tournament():
    first, again, other = (simulate.tournament([always, keep_last_row], 30, seed) for seed in (1, 1, 2))
    assert first == again != other


def test_an_interrupt_keeps_the_finished_games():
    def stop(done, total):
        if done == 6:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate.tournament([always, keep_last_row], 100, seed=1, progress=stop)
    assert simulate.interrupted() == simulate.tournament([always, keep_last_row], 6, seed=1)


def test_the_table_of_results_is_in_the_language_asked_for_and_names_stay_text():
    result = simulate.tournament({"<b>Ada": always, "Leo": always}, 7, seed=1, deck=Deck.junior(), lang="it")
    assert "&lt;b&gt;Ada" in result._repr_html_() and "<b>" not in result._repr_html_()
    assert "Vittorie" in str(result) and "7 partite." in str(result)
    assert "1 game." in str(simulate.tournament([always, always], 1, seed=1, lang="en"))
