"""What holds for each explorer's model, whatever it explores."""

import json
from copy import deepcopy

import pytest

from harness.activities import Memory, lock, model, moves, play, shown
from vichinghi_lab import Deck
from vichinghi_lab.activities import EXPLORERS, parts

DECKS = {"tiny": [2, 2], "no twins": [1] * 5, "one family": [6], "mixed": [1, 2, 3, 4, 5, 3, 3, 3, 3]}

every_explorer = pytest.mark.parametrize("name", EXPLORERS)


@every_explorer
def test_nothing_of_the_answer_is_sent_or_can_be_asked_for_before_the_guess(name):
    explorer = model(name)
    assert not any(shown(explorer, kind) for kind in ("chart", "tile", "table"))
    assert explorer.describe() == explorer.lock.prediction.prompt
    for move in [*moves(model(name, guess=False)), {"do": "reveal"}, {"do": "step"}]:
        explorer.handle(move)
        assert not any(shown(explorer, kind) for kind in ("chart", "tile", "table")), move
        assert not shown(explorer, "question")[0]["state"]["remarks"]
    lock(explorer)
    assert shown(explorer, "chart")


@every_explorer
def test_a_guess_is_kept_across_languages_until_the_learner_guesses_again(name):
    store = Memory()
    lock(first := model(name, store=store))
    second = model(name, store=store, lang="it")
    assert second.guess == first.guess is not None
    second.handle({"do": "again"})
    assert not shown(second, "chart") and model(name, store=store).guess is None


@every_explorer
@pytest.mark.parametrize("deck", DECKS)
def test_every_control_works_with_any_deck(name, deck):
    explorer = model(name, Deck.build(DECKS[deck], seed=1), guess=False, lang="it" if len(deck) % 2 else "en")
    for move in play(explorer):
        assert json.dumps(explorer.state(), allow_nan=False), move
        for part in shown(explorer, "chart"):
            chart = part["chart"]
            assert chart["sentence"] and len({len(row) for row in chart["table"]}) == 1
            assert len({mark["name"] for mark in chart["marks"]}) == len(chart["marks"])
            touched = [row for mark in chart["marks"] for row in mark.get("rows", ()) if row is not None]
            assert 0 <= max(touched) < len(chart["table"]) - 1


@every_explorer
def test_a_message_that_no_page_would_send_changes_nothing(name):
    explorer = model(name, guess=False)
    explorer.finish()
    before = deepcopy(explorer.state())
    names = [move["do"] for move in moves(explorer)]
    for do in (*names, "finish", "__init__", None, ["deal"]):
        for junk in ({"value": 10**9}, {"value": [1]}, {"of": {}}, {"of": "x", "value": "x"}, {"value": 1.5}):
            explorer.handle({"do": do, **junk})
    assert explorer.state() == before


@every_explorer
def test_what_was_saved_gives_the_same_experiment_and_a_place_in_the_classs_chart(name):
    store = Memory()
    lock(explorer := model(name, store=store))
    for move in play(explorer, most=25):
        if explorer.lock and not explorer.lock.locked:
            lock(explorer)
        again = model(name, store=store)
        again.restore(json.loads(json.dumps(explorer.saved())))
        assert (again.data, again.result()) == (explorer.data, explorer.result()), move
    projector, results = model(name), json.loads(json.dumps([explorer.result()] * 3))
    lock(guesser := model(name))
    hidden, revealed = (
        parts.stack(
            *projector.together([guesser.guess] * 3, [each for each in results if each is not None], on)
        )
        for on in (False, True)
    )
    assert json.dumps(hidden, allow_nan=False) != json.dumps(revealed, allow_nan=False)
    assert projector.together([], [], False)
