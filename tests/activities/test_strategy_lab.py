from fractions import Fraction

import pytest

from harness.activities import Memory, do, lock, model, shown
from vichinghi_lab import Deck, StrategyLab, Table, exact, plots, strategies
from vichinghi_lab.play import tournament
from vichinghi_lab.play.race import disagreement


def rows(lab):
    return {row["name"]: row for row in lab.data["strategies"]}


def only(lab, *names):
    lab._entered = [name in names for name in (*lab._given, lab.say("race.mine"))]
    return lab


def notes(lab):
    return " ".join(part["text"] for part in shown(lab, "words"))


def test_the_models_favourite_loses_the_real_game():
    lab = only(model("StrategyLab", seed=1, guess=False), "Every pair", "Last row free")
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

    coded, ticked = (
        only(model("StrategyLab", mine=timid, seed=3), "timid"),
        only(model("StrategyLab", seed=3, ticks=[[0, 0], [0, 1], [0, 2]]), "My ticks"),
    )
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
    lab = only(
        model("StrategyLab", mine={"<b>x": mine}, lang="it", seed=1, guess=False), "<b>x", "Ogni coppia"
    )
    lab.race(5)
    assert why in lab.data["refused"]["<b>x"]
    assert "«<b>x» non può" in notes(lab)
    assert rows(lab)["Ogni coppia"]["games"] == 5


def test_an_interrupt_keeps_the_games_that_were_played(monkeypatch):
    def impatient(*game):
        if rows(lab)["Every pair"]["games"] >= 10:
            raise KeyboardInterrupt
        play_out(*game)

    lab, play_out = only(model("StrategyLab", guess=False), "Every pair"), tournament.play_out
    monkeypatch.setattr(tournament, "play_out", impatient)
    with pytest.raises(KeyboardInterrupt):
        lab.race(1000)
    assert rows(lab)["Every pair"]["games"] == 10
    assert [button["label"] for button in shown(lab, "button")] == ["100 more"]


def test_the_lab_takes_its_players_from_the_table():
    data = StrategyLab(Table(players=3, deck=Deck.junior())).data
    assert (data["players"], data["hand"]) == (3, 18)
    assert data["strategies"][0]["exact"] == exact.expected_turns([3] * 18, 18, strategies.always)


def test_a_deck_too_small_for_the_game_still_has_its_model():
    lab = only(model("StrategyLab", Deck.build([3, 3, 4, 1]), seed=1, guess=False), "Every pair")
    lab.race(5)
    assert rows(lab)["Every pair"]["simulated"] and rows(lab)["Every pair"]["turns"] is None
    assert "too small for a real game" in notes(lab)
    assert "three families" in notes(model("StrategyLab", Deck.build([2, 2, 3])))


def test_the_best_strategy_changes_with_the_hand():
    sentence = plots.sentence(plots.plot_turns_by_hand(Deck.standard(), 18))
    assert "to 16: Every pair. From 17 to 21: Last row free. From 22 to 25: Empty board only" in sentence


def test_the_turns_for_other_hands_are_the_exact_ones():
    sizes = [3, 3, 4, 4, 2, 1]
    for hand, *turns in model("StrategyLab", Deck.build(sizes), view="hands", players=2).chart().table[1:]:
        assert turns == [
            f"{float(exact.expected_turns(sizes, int(hand), each)):.2f}" for each in strategies.ALL
        ]


def test_a_strategy_keeps_its_look_when_another_is_left_out():
    every, some = (model("StrategyLab", view="hands", guess=False) for _ in range(2))
    only(some, "Last row free", "Triplets only")
    looks = [{(mark.name, mark.ink, mark.dash) for mark in lab.chart().marks} for lab in (some, every)]
    assert looks[0] < looks[1]


def test_a_function_that_fails_only_with_other_hands_is_explained_there():
    lab = model("StrategyLab", mine=lambda pairs, triplets, hand: {18: True}[hand], view="hands", guess=False)
    assert "KeyError" in notes(lab) and not shown(lab, "chart")


def test_a_tick_enters_the_race_and_is_told_by_its_name_if_it_has_one():
    lab = model("StrategyLab", guess=False)
    assert "My ticks" not in rows(lab)
    do(lab, "tick", 1, True)
    do(lab, "tick", 5, False)
    assert lab.ticks == [[0, 0], [1, 0], [0, 1]] and "are the strategy “Last row free”" in notes(lab)
    assert rows(lab)["My ticks"]["exact"] == rows(lab)["Last row free"]["exact"]


@pytest.mark.parametrize("ticks", [[[3, 0]], "all", 2, [0, 1], [[[0], 0]]])
def test_ticks_that_are_no_boards_are_refused(ticks):
    with pytest.raises(ValueError, match=r"\[pairs, triplets\]"):
        model("StrategyLab", ticks=ticks)


def test_a_message_plays_at_most_one_game_and_stop_keeps_them(monkeypatch):
    games, play_out = [], tournament.play_out
    monkeypatch.setattr(tournament, "play_out", lambda *game: games.append(play_out(*game)))
    lab = only(model("StrategyLab", guess=False, games=50_000), "Every pair")
    for count, name in enumerate(["race", "race", *["step"] * 22], start=1):
        lab.handle({"do": name})
        assert len(games) <= count and shown(lab, "progress")
    do(lab, "stop")
    assert rows(lab)["Every pair"]["games"] == 10 and lab.state()["wait"] is None


def test_a_strategy_that_joins_late_catches_up():
    (lab := only(model("StrategyLab", guess=False, games=5), "Every pair")).race(10)
    do(lab, "enter", 1, True)
    do(lab, "race")
    assert [row["games"] for row in rows(lab).values()] == [10, 10]


def test_a_guess_stored_by_the_first_release_opens_whatever_function_races():
    store = Memory({"explorer.StrategyLab.5178355d98d1": "5/1"})
    assert model("StrategyLab", store=store, mine=strategies.always).guess == Fraction(5)


def test_the_projector_adds_up_the_races_and_keeps_the_models_turns_until_they_are_revealed():
    labs = [only(model("StrategyLab", seed=n, ticks=[[1, 0]]), "Every pair", "My ticks") for n in range(2)]
    for lab in labs:
        lock(lab)
        lab.race(5)
    hidden, revealed = (
        model("StrategyLab").together([], [lab.result() for lab in labs], on) for on in (False, True)
    )
    assert "8.75" not in str(hidden) and "8.75" in str(revealed)
    table = {name: won for name, won, _ in hidden[2]["chart"]["table"]}
    assert table["Every pair"] == f"{10 * sum(rows(lab)['Every pair']['wins'] for lab in labs)}%"
    assert table["Triplets only"] == "–" and "A pair on: 1 pair" in table


def test_the_projector_names_no_quickest_strategy_until_every_one_has_played():
    some, every = only(model("StrategyLab"), "Last row free", "Triplets only"), model("StrategyLab")
    for lab in some, every:
        lock(lab)
        lab.race(30)
    verdicts = [
        model("StrategyLab").together([], results, True)[-1]
        for results in ([], [some.result()], [every.result()])
    ]
    assert [*map(bool, verdicts)] == [False, False, True]
