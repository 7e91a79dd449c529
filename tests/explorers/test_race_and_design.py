"""The strategy lab, without a browser."""

import pytest

from vichinghi_lab import Deck, StrategyLab, Table, exact, plots, strategies
from vichinghi_lab.play.race import disagreement


def rows(lab):
    return {row["name"]: row for row in lab.data["strategies"]}


def only(lab, *names):
    with lab._quietly():
        for name, box in lab._entered.items():
            box.value = name in names
    return lab


def test_the_models_favourite_loses_the_real_game():
    lab = only(StrategyLab(seed=1, guess=False), "Every pair", "Last row free")
    lab.race(40)
    eager, careful = rows(lab).values()
    assert [round(float(row["exact"]), 6) for row in (eager, careful)] == [6.792565, 6.471509]
    assert all(row["simulated"][1] < row["exact"] < row["simulated"][2] for row in (eager, careful))
    assert eager["win_rate"][1] < 1 / 4 < eager["win_rate"][2]
    assert careful["win_rate"][2] < 1 / 4
    assert disagreement([eager, careful]) == ("differ", "Last row free", "Every pair")


@pytest.mark.parametrize(
    ("rival", "verdict"), [(2, "differ"), (4.5, "unsure"), (5.5, "unsure"), (8, "agree")]
)
def test_a_verdict_needs_intervals_that_do_not_overlap(rival, verdict):
    favourite = {"name": "a", "exact": 1, "turns": [5, 4, 6]}
    other = {"name": "b", "exact": 2, "turns": [rival, rival - 1, rival + 1]}
    assert disagreement([other, favourite]) == (verdict, "a", "b")
    assert disagreement([favourite, {**other, "exact": 1}]) is None


def test_ticks_and_a_function_that_say_the_same_race_alike_however_the_run_is_cut():
    def timid(pairs, triplets, hand):
        return pairs == 0

    coded, ticked = only(StrategyLab(mine=timid, seed=3), "timid"), only(StrategyLab(seed=3), "My ticks")
    coded.race(10)
    ticked.race(5)
    ticked.race(5)
    assert rows(coded)["timid"] | {"name": "My ticks"} == rows(ticked)["My ticks"]
    assert rows(coded)["timid"]["games"] == 10


@pytest.mark.parametrize(
    ("mine", "why"),
    [
        (lambda pairs: True, "tre numeri"),
        (lambda pairs, triplets, hand: None, "True o False"),
        (lambda pairs, triplets, hand: 1 / pairs > 0, "ZeroDivisionError"),
        (lambda pairs, triplets, hand: {18: True}[hand], "KeyError"),  # only once a pack has shrunk
        (True, "è una funzione"),
    ],
)
def test_a_faulty_function_is_explained_and_the_others_race_on(mine, why):
    lab = only(StrategyLab(mine={"<b>x": mine}, lang="it", seed=1, guess=False), "<b>x", "Ogni coppia")
    lab.race(5)
    assert why in lab.data["refused"]["<b>x"]
    assert "&lt;b&gt;x" in lab._notes.value
    assert rows(lab)["Ogni coppia"]["games"] == 5


def test_an_interrupt_keeps_the_games_that_were_played():
    def impatient(pairs, triplets, hand):
        if made and made[0].games >= 10:
            raise KeyboardInterrupt
        return True

    made = []
    lab = only(StrategyLab(mine=impatient, seed=1, guess=False), "impatient")
    made += lab._racing().values()
    with pytest.raises(KeyboardInterrupt):
        lab.race(1000)
    assert rows(lab)["impatient"]["games"] == 10
    assert lab._run.description == "100 more"


def test_the_lab_takes_its_players_from_the_table():
    data = StrategyLab(Table(players=3, deck=Deck.junior())).data
    assert (data["players"], data["hand"]) == (3, 18)
    assert data["strategies"][0]["exact"] == exact.expected_turns([3] * 18, 18, strategies.always)


def test_a_deck_too_small_for_the_game_still_has_its_model():
    lab = only(StrategyLab(Deck.build([3, 3, 4, 1]), seed=1, guess=False), "Every pair")
    lab.race(5)
    assert rows(lab)["Every pair"]["simulated"] and rows(lab)["Every pair"]["turns"] is None
    assert "too small for a real game" in lab._notes.value
    assert "three families" in StrategyLab(Deck.build([2, 2, 3]))._notes.value


def test_the_best_strategy_changes_with_the_hand():
    sentence = plots.sentence(plots.plot_turns_by_hand(Deck.standard(), 18))
    assert "to 16: Every pair. From 17 to 21: Last row free. From 22 to 25: Empty board only" in sentence
