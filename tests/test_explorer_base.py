"""The guess lock, and what else all the explorers share."""

import json
import shutil
from fractions import Fraction
from pathlib import Path

import pytest
from ipywidgets import Button, Checkbox, IntSlider, SelectionSlider, ToggleButtons
from ipywidgets.widgets.widget import _instances

from vichinghi_lab import Convergence, Deck, HandLab, Table, ThirdTwin, TwinCurve
from vichinghi_lab.course import store

EXPLORERS = [HandLab, Convergence, TwinCurve, ThirdTwin]
DECKS = {
    "one card": [1],
    "one family": [3],
    "no twins": [1] * 6,
    "no triplets": [2, 2, 1],
    "mixed": [1, 2, 4, 6],
    "1000 cards": [12] * 50 + [20] * 20,
}


def inside(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from inside(child)


def lock(explorer, typed="1.0"):
    knots = explorer._lock.question["form"].get("paper", {}).get("knots")
    explorer._lock._handle_custom_msg(
        {"do": "submit", "heights": [0.5] * len(knots or []), "text": typed}, []
    )


@pytest.mark.parametrize("kind", EXPLORERS)
def test_before_the_guess_no_widget_holds_anything_of_the_answer(kind):
    explorer = kind(seed=1)
    sent = json.dumps([widget.get_state() for widget in explorer._owned], default=str)
    assert explorer.children == (explorer._lock,)
    assert not any(answer in sent for answer in ("29.7%", "48.6%", "25.7%", "59.7%", '"svg":'))
    assert explorer.describe() == explorer._lock.question["prompt"]
    lock(explorer)
    assert explorer._body in explorer.children and explorer._panes[0].picture["svg"]


@pytest.mark.parametrize("kind", EXPLORERS)
def test_a_guess_is_kept_across_languages_until_the_learner_guesses_again(kind):
    lock(first := kind(lang="en"))
    second = kind(lang="it")
    assert second.data["guess"] == first.data["guess"] is not None
    assert kind(Deck.junior()).data["guess"] is None
    second._lock._handle_custom_msg({"do": "again"}, [])
    assert second.children == (second._lock,) and kind().data["guess"] is None


def test_a_locked_guess_cannot_be_overwritten():
    lab = HandLab()
    lock(lab, "10%")
    lock(lab, "30%")
    assert lab.data["guess"] == 0.1


def test_a_new_pupil_is_asked_afresh():
    lock(lab := HandLab())
    lab.deal(10)
    store.start_afresh()
    assert lab.children == (lab._lock,) and lab.data["hands"] == 0


def test_guesses_saved_by_the_first_version_still_open(tmp_path, monkeypatch):
    saved = shutil.copy(Path(__file__).parent / "samples" / "answers-explorers-1.json", tmp_path)
    monkeypatch.setenv("VICHINGHI_LAB_ANSWERS", str(saved))
    assert HandLab().data["guess"] == 0.25
    assert TwinCurve(Deck.build([2, 2])).data["guess"] == {0: 0, 1: 0, 2: 0.25, 3: 0.5, 4: 1}


@pytest.mark.parametrize("kind", [HandLab, TwinCurve])
@pytest.mark.parametrize("junk", ["soon", [7], {"a": 1}, "-3"])
def test_a_damaged_saved_guess_is_asked_again(kind, junk):
    store.remember(kind()._lock.lock.key, junk)
    assert kind().data["guess"] is None


@pytest.mark.parametrize("typed", ["0,5", ".5", "1/2", "50%", "50", "1 su 2"])
def test_a_guess_is_read_as_people_type_it(typed):
    lock(lab := HandLab(), typed)
    assert lab._guess == Fraction(1, 2)


@pytest.mark.parametrize(
    ("typed", "says"), [(" ", "fine to be wrong"), ("150%", "between"), ("3/2", "between")]
)
def test_an_impossible_guess_is_refused_and_locks_nothing(typed, says):
    lock(lab := HandLab(), typed)
    assert says in lab._lock.state["refusal"] and lab.children == (lab._lock,)


@pytest.mark.parametrize("kind", EXPLORERS)
@pytest.mark.parametrize("deck", DECKS)
def test_every_control_works_at_both_ends_with_any_deck(kind, deck, monkeypatch):
    monkeypatch.setattr("vichinghi_lab.plots.sheet.Sheet.svg", lambda sheet: "<svg/>")
    explorer = kind(Deck.build(DECKS[deck], seed=1), seed=1, lang="it" if len(deck) % 2 else "en")
    if explorer._lock:
        lock(explorer)
    for control in inside(explorer):
        if isinstance(control, IntSlider):
            for value in (control.max, control.min, control.value):
                control.value = value
                assert not explorer.problem
        elif isinstance(control, ToggleButtons | SelectionSlider):
            for index in (0, len(control.options) - 1):
                control.index = index
                assert not explorer.problem
        elif isinstance(control, Checkbox):
            control.value = not control.value
        elif isinstance(control, Button) and control.layout.display != "none":
            control.click()
        assert not explorer.problem
    assert json.loads(json.dumps(explorer.data, allow_nan=False))["sizes"] == DECKS[deck]
    explorer.close()


@pytest.mark.parametrize("kind", EXPLORERS)
def test_a_closed_explorer_leaves_no_widget_and_no_listener_at_the_table(kind):
    table = Table(seed=1)
    before = set(_instances)
    explorer = kind(table)
    lock(explorer)
    explorer.close()
    assert set(_instances) <= before
    assert explorer._on_table not in [f for n in table._trait_notifiers.values() for f in n["change"]]


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (lambda: HandLab([3, 3]), "a Deck or a Table, not list"),
        (lambda: HandLab(hand=73), "from 1 to 72, not 73"),
        (lambda: HandLab(hand=2.5, lang="it"), "numero intero"),
        (lambda: HandLab().deal(-1), "not -1"),
        (lambda: Convergence(event="pairs"), "'twins', 'triplet'"),
        (lambda: TwinCurve(hand=500, birthdays=True), "0 to 400"),
        (lambda: ThirdTwin(players=7), "2 to 6"),
    ],
)
def test_an_impossible_setting_is_refused_by_name(make, says):
    with pytest.raises(ValueError, match=says):
        make()


def test_slow_motion_takes_one_step_for_two_views_and_ignores_a_stale_one(monkeypatch):
    monkeypatch.setattr("vichinghi_lab.widgets.explorer.monotonic", lambda: 0)
    lab = HandLab(guess=False, seed=1)
    lab._buttons[1].click()
    reply = {"paused": lab._plot.pause["number"], "skip": False}
    for _ in range(2):
        lab._plot._handle_custom_msg(reply, [])
    assert lab._plot.sentence.startswith("Of 2 hands")
    lab._plot._handle_custom_msg({"paused": lab._plot.pause["number"], "skip": True}, [])
    assert lab._plot.sentence.startswith("Of 10 hands")
