"""The face builder and the sample space, without a browser."""

import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, permutations, product
from random import Random

import pytest
from matplotlib.figure import Figure

from vichinghi_lab import Deck, FaceBuilder, SampleSpace, Table, exact, plots
from vichinghi_lab.maths.sample_space import whole_deck_probability


def stamped(ax):
    """How often each picture is placed in a plot."""
    layers = [artist.places for artist in ax.artists if hasattr(artist, "places")]
    return sum((Counter({subject: len(at) for subject, at in layer.items()}) for layer in layers), Counter())


def ticks(ax):
    """The number of badges: each is a disc, drawn at level 5."""
    return [len(line.get_xdata()) for line in ax.lines if line.get_zorder() == 5]


def happens(event, faces):
    most = max(Counter(faces).values())
    return {"twins": most > 1, "no_twins": most == 1, "triplet": most > 2}[event]


def test_the_piles_hold_the_faces_that_share_that_many_traits():
    data = FaceBuilder(face=(2, 0, 1, 1), guess=False).data
    assert data["counts"] == [81 * p for _, p in sorted(exact.shared_traits().items())]
    for count, faces in enumerate(data["sharing"]):
        assert {sum(a == b for a, b in zip(face, (2, 0, 1, 1), strict=True)) for face in faces} == {count}


def test_the_grid_draws_each_face_once_and_ticks_those_asked_for():
    ax = plots.plot_all_faces((1, 1, 0, 2), 2)
    assert [stamped(ax)[face] for face in product(range(3), repeat=4)] == [1] * 81
    assert ticks(ax) == [1, 24]


def test_each_count_of_faces_waits_for_its_own_guess():
    builder = FaceBuilder()
    assert builder._plot.sentence == builder._numbers.value == ""
    builder._locks["total"]._on_message(None, {"do": "submit", "text": "12"}, None)
    assert "= 81" in builder.describe()
    builder._view.value = "shared"
    assert builder._plot.sentence == ""
    builder._locks["shared"]._on_message(None, {"do": "submit", "text": "16"}, None)
    assert "32 share one" in builder.describe()
    assert builder.data["guesses"] == {"total": 12, "shared": 16}


@pytest.mark.parametrize("face", [(0, 1, 2), (0, 1, 2, 3), "0120", 5])
def test_what_is_no_face_is_refused(face):
    with pytest.raises(ValueError, match="quattro numeri"):
        FaceBuilder(face=face, lang="it")


@pytest.mark.parametrize(("hand", "event"), [(2, "twins"), (2, "no_twins"), (3, "twins"), (3, "triplet")])
@pytest.mark.parametrize(("ordered", "replacement"), list(product((True, False), repeat=2)))
def test_hands_and_probability_agree_with_itertools(hand, event, ordered, replacement):
    deck = Deck.build([3, 2, 1], seed=4)
    data = SampleSpace(deck, hand=hand, event=event, ordered=ordered, replacement=replacement).data
    face = {card.id: card.face for card in deck}
    draws = list(product(face, repeat=hand) if replacement else permutations(face, hand))
    unordered = combinations_with_replacement if replacement else combinations
    hands = draws if ordered else list(unordered(face, hand))
    shown = [tuple(each["cards"] if ordered else sorted(each["cards"])) for each in data["hands"]]
    assert sorted(shown) == sorted(hands)
    assert data["favourable"] == sum(happens(event, map(face.get, each)) for each in hands)
    chance = Fraction(sum(happens(event, map(face.get, each)) for each in draws), len(draws))
    assert data["probability"] == chance
    assert whole_deck_probability(deck.sizes, hand, replacement=replacement, event=event) == chance
    assert data["equally_likely"] == (ordered or not replacement)


def test_the_tiny_deck_is_a_part_of_the_deck_at_the_table():
    table = Table(deck=Deck.build([4] * 12, seed=2))
    space = SampleSpace(table)
    assert set(space.cards) < set(table.deck)
    assert space.data["sizes"] == [3, 3, 3, 3]


@pytest.mark.parametrize("sizes", [[2], [1, 1], [20], [1] * 30, [7, 1, 1, 5, 2]])
def test_no_control_reaches_a_deck_too_small_or_too_large(sizes):
    space, rng = SampleSpace(Deck.build(sizes, seed=1)), Random(1)
    for _ in range(40):
        space._hand.index = rng.randrange(len(space._hand.options))
        slider = rng.choice([space._size, space._families])
        slider.value = rng.choice([slider.min, slider.max])
        hand = space._hand.value
        assert hand <= len(space.cards) <= {2: 12, 3: 9}[hand]


def test_hundreds_of_cards_are_twelve_drawings():
    ax = plots.plot_sample_space(Deck.standard())
    assert sorted(stamped(ax).values()) == [2 * 11 + 2] * 12
    assert ticks(ax) == [24]
    svg = ax.figure.svg()
    assert len(re.findall(r'id="v[0-9a-f]+-', svg)) == 12
    assert len(re.findall(r'href="#v[0-9a-f]+-', svg)) == 2 * 132 + 24


@pytest.mark.parametrize(
    ("plot", "given"),
    [
        ("plot_face_tree", (1, 2, 0, 1)),
        ("plot_shared_traits", (1, 2, 0, 1)),
        ("plot_sample_space", Deck.build([2, 1], seed=1)),
        ("plot_deck", Deck.build([9, 1, 2], seed=1)),
    ],
)
def test_a_plot_draws_in_a_figure_of_the_callers(plot, given, tmp_path):
    figure = Figure(figsize=(5, 3))
    ax = figure.subplots()
    assert getattr(plots, plot)(given, ax=ax, lang="it") is ax
    figure.savefig(tmp_path / "plot.png")
    assert tuple(figure.get_size_inches()) == (5, 3)
    assert plots.sentence(ax).endswith(".")
