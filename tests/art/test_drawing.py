"""What the pictures promise, checked on pixels."""

import re
import subprocess
import sys
from functools import cache
from html import unescape
from itertools import combinations, product
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from vichinghi_lab import Deck, Hand, art, set_language
from vichinghi_lab.art.shapes import paint
from vichinghi_lab.engine import ALL_FACES, OUTFIT_CHOICES, TRAITS, Face, Outfit, Viking
from vichinghi_lab.plots.viking import draw_viking

FIRST = Outfit(0, 0, 0, 0, 0, 0)
EVERY_PART = [FIRST._replace(**{part: n}) for part in Outfit._fields for n in range(1, OUTFIT_CHOICES)]
EVERY_VALUE = [Face(n, n, n, n) for n in range(3)]


def axes(width, height):
    figure = Figure((width / 100, height / 100), dpi=100)
    ax = figure.add_axes((0, 0, 1, 1))
    ax.set_axis_off()
    return ax


def pixels(ax):
    canvas = FigureCanvasAgg(ax.figure)
    canvas.draw()
    return np.asarray(canvas.buffer_rgba())[..., :3].astype(int)


@cache
def card(face, outfit=FIRST, width=100):
    return pixels(draw_viking(axes(width, width * 5 / 4), Viking(0, face, outfit), 0.5, 0.5, 1))


def grey(image):
    return image @ [0.299, 0.587, 0.114]


def test_any_two_faces_differ_in_grey_at_64_pixels():
    images = [grey(card(face, width=64)) for face in ALL_FACES]
    # More than a third of the way from black to white: a line, never a mere tint.
    assert min((abs(a - b) > 90).sum() for a, b in combinations(images, 2)) >= 30


@pytest.mark.parametrize("face", EVERY_VALUE)
def test_no_part_of_an_outfit_hides_or_tints_a_face_or_its_outline(face, monkeypatch):
    dressed = [card(face, outfit) for outfit in (FIRST, *EVERY_PART)]
    monkeypatch.setattr("vichinghi_lab.art.cards.outfit_shapes", lambda outfit: [])
    bare = []
    for ground in ("#000", "#fff"):
        monkeypatch.setattr("vichinghi_lab.art.cards.GROUNDS", [ground])
        bare.append(card.__wrapped__(face))
    on_face = (bare[0] == bare[1]).all(axis=2)
    on_face[:8] = on_face[-8:] = on_face[:, :8] = on_face[:, -8:] = False
    assert on_face.sum() > 3000
    assert (grey(bare[0])[on_face] < 50).sum() > 400
    for image in dressed:
        assert abs(image - bare[0])[on_face].max() <= 2


def test_every_choice_of_every_part_of_an_outfit_shows():
    for face, part in product(EVERY_VALUE, Outfit._fields):
        images = [card(face, FIRST._replace(**{part: n})) for n in range(OUTFIT_CHOICES)]
        assert min((abs(a - b).max(axis=2) > 30).sum() for a, b in combinations(images, 2)) > 80, part


@pytest.mark.parametrize("trait", TRAITS)
def test_a_trait_changes_nothing_outside_its_spot(trait):
    x, y, width, height = art.TRAIT_SPOTS[trait]
    for a, b in combinations([card(Face(0, 0, 0, 0)._replace(**{trait: n})) for n in range(3)], 2):
        changed = abs(a - b).max(axis=2) > 40
        assert changed.sum() == changed[y : y + height, x : x + width].sum() > 0


def test_nothing_sticks_out_of_a_card():
    for outfit in (FIRST, *EVERY_PART):
        image = pixels(draw_viking(axes(120, 145), Viking(0, EVERY_VALUE[0], outfit), 0.5, 0.5, 100 / 120))
        image[10:-10, 10:-10] = 255
        assert image.min() > 200, outfit


@pytest.mark.parametrize("ylim", [(0, 1000), (1000, 0)])
def test_a_card_in_a_plot_is_upright_and_unsquashed_whatever_the_axes(ylim):
    ax = axes(300, 125)
    ax.set(xlim=(0, 30), ylim=ylim)
    draw_viking(ax, Viking(0, EVERY_VALUE[1], FIRST), 5, 500, 10)
    assert abs(pixels(ax)[:, :100] - card(EVERY_VALUE[1])).max() <= 2
    assert (ax.get_xlim(), ax.get_ylim()) == ((0, 30), ylim)


def test_a_card_is_small_and_shares_a_page_safely():
    pictures = [art.card_svg(viking) for viking in Deck.standard()]
    assert sum(map(len, pictures)) / len(pictures) < 3000
    assert max(map(len, pictures)) < 3600
    for svg in [*pictures, art.back_svg(), art.ship_svg(), art.trait_svg("nose", 1)]:
        elements = list(ElementTree.fromstring(svg).iter())
        assert {element.tag.split("}")[1] for element in elements} == {"svg", "g", "path"}
        assert not any("id" in element.attrib for element in elements)


def test_grey_has_no_colour_and_line_art_has_no_grey():
    for viking in Deck.standard():
        colours = re.findall(r'"#(\w+)"', art.card_svg(viking, grey=True))
        assert colours and all(colour == colour[:2] * 3 for colour in colours)
        assert {paint(s.fill, "line") for s in art.drawing(viking) if s.fill} == {"#000000", "#ffffff"}


@pytest.mark.parametrize("lang", ["en", "it"])
def test_two_cards_are_described_alike_exactly_when_they_are_twins(lang):
    assert len({art.describe(face, lang) for face in ALL_FACES}) == len(ALL_FACES)
    for viking in Deck.standard():
        label = ElementTree.fromstring(art.card_svg(viking, lang=lang)).get("aria-label")
        assert label == art.describe(viking.face, lang)


def test_a_viking_a_hand_and_a_deck_draw_themselves_with_words():
    set_language("it")
    deck = Deck.standard()
    hand = deck.deal(5, seed=1)
    by_family = [viking for family in deck.families for viking in family]
    for thing, shown in [(hand[0], hand[:1]), (hand, hand), (deck, by_family), (Hand(), [])]:
        bundle = thing._repr_mimebundle_()
        words = [art.describe(viking.face, "it") for viking in shown]
        assert [unescape(alt) for alt in re.findall(r'alt="(.*?)"', bundle["text/html"])] == words
        assert all(description in bundle["text/plain"] for description in words)


def test_a_huge_deck_shows_its_first_cards_and_says_so():
    html = art.mimebundle(Deck.build([1000, 1000], seed=1))["text/html"]
    assert html.count("<img") == 243
    assert "2000 cards, 2 families (the first 243 are shown)" in html


def test_drawing_needs_the_standard_library_only():
    code = (
        "import sys; before = set(sys.modules); import vichinghi_lab.art;"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert [name for name in loaded.stdout.split() if not name.startswith("_")] == ["vichinghi_lab"]
