import re
from fractions import Fraction
from itertools import product

import pytest

from harness.activities import shown
from vichinghi_lab import ClassView, Deck, Table, exact, plots
from vichinghi_lab.classdata import Pool, entries, laws
from vichinghi_lab.course import facts
from vichinghi_lab.locales import BadInput
from vichinghi_lab.maths.usual import usual_range


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def act(view, do, **details):
    view._handle_custom_msg({"do": do, **details}, [])
    return " ".join((view._desk.message or {"lines": []})["lines"])


def marks(view):
    return {mark.name.split()[0]: mark for mark in reversed(view._desk.shown().chart().marks)}


@pytest.mark.parametrize(("hands", "sides"), [(1, 2), (7, 2), (12, 2), (8, 3), (6, 5), (1, 20), (3, 20)])
def test_the_usual_range_is_what_enumeration_gives(hands, sides):
    results = sorted(throws.count(0) for throws in product(range(sides), repeat=hands))
    tail = len(results) // 20
    assert usual_range(hands, 1 / sides) == (results[tail], results[-1 - tail])


def test_the_usual_range_has_no_jump_where_it_turns_to_the_normal_law():
    below, above = usual_range(3_999_998, 0.5), usual_range(4_000_002, 0.5)
    assert all(abs(a - b) <= 3 for a, b in zip(below, above, strict=True))
    assert (usual_range(30, 0.0), usual_range(30, 1.0)) == ((0, 0), (30, 30))


@pytest.mark.parametrize("hands", [10, 25, 100])
def test_the_plot_draws_the_range_that_plan_4_quotes(hands):
    view = ClassView(Pool(), question="any_triplet")
    view.pool.add_file(f"any triplet;count\nyes;3\nno;{hands - 3}", hand=18)
    view.reveal("exact")
    view.reveal("spread")
    low, _, high, _ = marks(view)["spread"].items[0]
    quoted = facts.usual(hands, exact.p_twins([3] * 24, 18, 3))("en")
    assert f"{low * hands:.0f}–{high * hands:.0f}" == quoted


def test_only_a_hand_that_has_just_come_drops_in():
    view = ClassView(Pool())
    for pairs in (3, 4, 3):
        act(view, "tally", answers={"pairs": pairs})
    fresh = marks(view)["fresh"]
    assert (fresh.enter, fresh.items) == ("drop", [(2.6, 3.4, 1, 2)])
    act(view, "undo")
    assert "fresh" not in marks(view) and "fresh" not in marks(ClassView(view.pool))


@pytest.mark.parametrize(("question", "guesses"), [("pairs", [1, 1, 2.5]), ("any_twins", [0.1, 0.1, 0.9])])
def test_each_guess_is_a_triangle_at_its_own_value_once_it_is_revealed(question, guesses):
    view = ClassView(Pool(), question=question)
    view.pool.set_guesses(question, guesses, hand=18)
    assert "guesses" not in marks(view) and "guesses" not in view.describe()
    act(view, "layer", of="guesses", value=True)
    (drawn,) = [line for line in view.plot().lines if line.get_gid() == "guesses"]
    assert (drawn.get_marker(), list(drawn.get_xdata())) == ("^", guesses)
    assert len({*map(tuple, drawn.get_xydata())}) == 3


def test_a_class_view_is_one_widget_beside_its_layout():
    view = ClassView()
    assert re.findall(r"IPY_MODEL_(\w+)", str(view.get_state())) == [view.layout.model_id]


def test_each_question_has_its_own_law():
    setting = entries.Setting.of("standard", 18)
    assert laws.law(setting, "any_twins")[1] == exact.p_twins([3] * 24, 18)
    assert laws.law(setting, "any_triplet")[1] == exact.p_twins([3] * 24, 18, 3)
    assert sum(v * p for v, p in laws.law(setting, "pairs").items()) == exact.expected_pairs([3] * 24, 18)
    assert sum(laws.simulated(setting, "triplets", 1).values()) == laws.TRIALS


@pytest.mark.parametrize("question", entries.QUESTIONS)
def test_an_interval_comes_with_the_warning_about_one_deal(question):
    law = {0: Fraction(3, 4), 1: Fraction(1, 4)}
    for spread in (True, False):
        ax = plots.plot_class_hands(
            question, [0, 1], {0: 5, 1: 2}, exact=law, spread=spread, guesses=[0.2, 9]
        )
        assert ("not independent" in plots.sentence(ax)) == spread
        ax.figure.draw_without_rendering()


def test_nothing_of_the_exact_law_is_worked_out_until_it_is_revealed(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(laws, "law", None)
        view = ClassView(seed=1)
        act(view, "tally", answers={"pairs": 4})
        view.reveal("simulation")
        assert view.data["exact"] is None and "Exact" not in view.describe()
    view.reveal("exact")
    assert "Exact law: 3.32" in view.describe()
    view.show("any_triplet")
    assert view.data["exact"] is view.data["simulated"] is None


def test_nothing_is_written_before_the_first_hand(tmp_path):
    ClassView().close()
    assert list(tmp_path.iterdir()) == []


def test_a_view_that_was_told_nothing_follows_the_first_code_and_reopens_there():
    view = ClassView(deck="junior", hand=6)
    assert "kept apart" in act(view, "code", code="444 210 991")
    assert view.data["counts"] == {}
    view.pool.undo()
    view = ClassView()
    view.pool.add_hand({"sizes": [3] * 18, "hand": 13, "pairs": 2, "triplets": 0, "deal": "a", "seat": 0})
    view.refresh()
    for each in (view, ClassView()):
        assert (each.data["hand"], len(each.data["sizes"]), each.data["counts"]) == (13, 18, {2: 1})


def test_a_new_class_starts_empty_and_the_old_one_can_be_chosen_again():
    view = ClassView(name="2B")
    act(view, "tally", answers={"pairs": 4})
    act(view, "new_class", value="3A")
    act(view, "settings", value=True)
    offered = [value for value, _ in shown(view._desk, "choice")[-1]["options"]]
    assert (view.data["counts"], offered) == ({}, ["2B", "3A"])
    act(view, "class", value="2B")
    assert view.data["counts"] == {4: 1}


def test_a_table_brings_its_deck_and_each_of_its_hands_once():
    table = Table(seed=7, deck=Deck.junior())
    view = ClassView(table)
    assert (len(view.data["sizes"]), view.data["hand"]) == (18, len(table.game.packs[0]))
    table._screen.referee.move(0, {"move": "go"})
    view.refresh()
    view.refresh()
    (hand,) = table.hands
    assert view.data["counts"] == {hand["pairs"]: 1}
    act(view, "undo")
    assert view.data["counts"] == ClassView(table).data["counts"] == {}


@pytest.mark.parametrize(
    ("deck", "hand"), [("1x1", 1), ("4x3", 12), ("2x2", 2), ("81x3", 120), ("40x3+5x9", 60)]
)
def test_every_layer_draws_for_odd_decks(deck, hand):
    pool = Pool()
    report = entries.possible(entries.Setting.of(deck, hand))[0]
    pool.add_tally(deck=deck, hand=hand, pairs=report.pairs, triplets=report.triplets)
    view = ClassView(pool, seed=1)
    for question in ("pairs", "any_twins"):
        view.show(question)
        for layer in ("simulation", "exact", "spread"):
            view.reveal(layer)
        assert sum(view.data["exact"].values()) == 1 and "not independent" in view.describe()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"source": 5}, "takes a Table"),
        ({"source": "hands.csv"}, "choose the file"),
        ({"hand": 100}, "1 to 72"),
        ({"question": "twins"}, "any_twins"),
    ],
)
def test_bad_arguments_name_the_cause(arguments, cause):
    with pytest.raises(BadInput, match=cause):
        ClassView(**arguments)
    with pytest.raises(BadInput) as refusal:
        ClassView(**arguments, lang="it")
    assert refusal.value.lang == "it"
