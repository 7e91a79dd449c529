"""An explorer as a notebook's widget."""

import inspect
import json
import shutil
from pathlib import Path

import pytest
from ipywidgets import DOMWidget, IntSlider, link
from traitlets import HasTraits, Instance, List

import vichinghi_lab
from harness.activities import do, lock, shown
from vichinghi_lab import Convergence, Deck, HandLab, Table, ThirdTwin, TwinCurve, plots
from vichinghi_lab.activities import EXPLORERS
from vichinghi_lab.course import store

every_explorer = pytest.mark.parametrize("kind", [getattr(vichinghi_lab, name) for name in EXPLORERS])


class FakeTable(HasTraits):
    deck = Instance(Deck)
    hands = List()

    def play(self, size, seed):
        hand = self.deck.deal(size, seed)
        played = {"sizes": self.deck.sizes, "hand": size, "cards": [card.id for card in hand]}
        self.hands = [*self.hands, played | {"pairs": hand.pairs, "triplets": hand.triplets}]
        return hand


@every_explorer
def test_before_the_guess_the_widget_holds_nothing_of_the_answer(kind):
    explorer = kind(seed=1)
    sent = json.dumps(explorer.get_state(["_first"]))
    assert isinstance(explorer, DOMWidget) and '"chart"' not in sent
    assert not any(answer in sent for answer in ("29.7%", "48.6%", "25.7%", "59.7%"))


@every_explorer
def test_an_explorer_plots_what_it_shows_and_tells_its_arguments(kind):
    explorer = kind(guess=False, seed=1)
    assert plots.sentence(explorer.plot()) == explorer.describe()
    assert {"lang", "seed", "guess"} <= inspect.signature(kind).parameters.keys() and kind.__doc__


def test_an_option_is_a_trait_that_links_to_a_stock_control_both_ways():
    lab, slider, seen = HandLab(hand=6, guess=False), IntSlider(min=1, max=72), []
    link((lab, "hand"), (slider, "value"))
    lab.observe(lambda change: seen.append(change.new), "hand")
    slider.value = 9
    assert lab.data["hand"] == 9
    lab._handle_custom_msg({"do": "hand", "value": 12}, [])
    assert slider.value == 12 and seen == [9, 12]
    with pytest.raises(ValueError, match="from 1 to 72, not 73"):
        lab.hand = 73
    assert lab.hand == lab.data["hand"] == 12


def test_a_locked_guess_cannot_be_overwritten():
    lab = HandLab()
    lock(lab._model, "10%")
    lock(lab._model, "30%")
    assert lab.data["guess"] == 0.1


def test_a_new_pupil_is_asked_afresh():
    lock((lab := HandLab())._model)
    lab.deal(10)
    store.start_afresh()
    assert not shown(lab._model, "chart") and lab.data["hands"] == 0


def test_guesses_saved_by_the_first_version_still_open(tmp_path, monkeypatch):
    saved = shutil.copy(Path(__file__).parents[1] / "samples" / "answers-explorers-1.json", tmp_path)
    monkeypatch.setenv("VICHINGHI_LAB_ANSWERS", str(saved))
    assert HandLab().data["guess"] == 0.25
    assert TwinCurve(Deck.build([2, 2])).data["guess"] == {0: 0, 1: 0, 2: 0.25, 3: 0.5, 4: 1}


@every_explorer
@pytest.mark.parametrize("junk", ["soon", [7], {"a": 1}, "-3"])
def test_a_damaged_saved_guess_is_asked_again(kind, junk):
    store.remember(kind()._model.lock.key, junk)
    assert kind()._model.guess is None


@every_explorer
def test_a_closed_explorer_leaves_no_listener_at_the_table(kind):
    table = Table(seed=1)
    explorer = kind(table)
    explorer.close()
    assert explorer._on_table not in [f for n in table._trait_notifiers.values() for f in n["change"]]


def test_only_own_hands_of_the_size_on_show_are_marked_also_when_played_later():
    table = FakeTable(deck=Deck.standard())
    first = table.play(18, 1)
    lab = HandLab(table, event="pairs", guess=False)
    second, larger = table.play(18, 2), table.play(24, 3)
    assert f"({first.pairs}, {second.pairs})" in lab.describe()
    lab.hand = 5
    do(lab._model, "my_size")
    assert (lab.data["hand"], lab.data["mine"]) == (24, [larger.pairs])


def test_an_explorer_says_so_when_the_table_changes_deck():
    table = FakeTable(deck=Deck.standard())
    lab = HandLab(table)
    table.deck = Deck.junior()
    table.play(18, 1)
    assert "another deck" in shown(lab._model, "words")[-1]["text"] and lab.data["mine"] == []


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
