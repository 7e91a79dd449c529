import re
import subprocess
import sys
from io import BytesIO

import matplotlib
import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

from vichinghi_lab import Deck, exact, plots, simulate
from vichinghi_lab.charts import inks

DECK = [3] * 24


def runs(hands):
    return np.random.default_rng(1).random((3, hands)) < 0.3


def drawings(n):
    """Each plot, with data that differ in range and in kind for a small and a large n."""
    many = n > 10
    return {
        "plot_hands": (
            (simulate.hands(DECK, n, 30 if many else 0, seed=1), exact.hand_distribution(DECK, n)),
            {"event": "triplet" if many else "pairs", "guess": 0.5, "mine": [(1, 0)]},
        ),
        "plot_waits": ((simulate.third_twin_waits(n, 20, seed=1), exact.third_twin_wait(n)), {"mine": [2]}),
        "plot_convergence": ((runs(10 * n), 0.3), {"guess": 0.5 if many else None}),
        "plot_droughts": ((runs(n), 0.297), {"misses": 2}),
        "plot_twin_curves": ((exact.twins_curve([3] * n),), {"hand": 3, "guess": {0: 0, 9: 1}}),
        "plot_hiding_places": ((exact.third_twin(exact.hiding_places(DECK, 5 if many else 2)),), {}),
    }


LARGE = drawings(18)


def draw(name, given=LARGE, **more):
    data, options = given[name]
    return getattr(plots, name)(*data, **options, **more)


@pytest.mark.parametrize("name", LARGE)
def test_a_plot_draws_on_the_axes_given_says_what_it_shows_and_changes_no_setting(name):
    before, ax = dict(matplotlib.rcParams), Figure().add_subplot()
    assert draw(name, ax=ax, lang="it", theme="dark") is ax
    ax.figure.savefig(BytesIO(), format="png")
    words = " ".join([plots.sentence(ax), *(label.get_text() for label in ax.get_yticklabels())])
    assert re.search(r"\d,\d", words) and not re.search(r"\d\.\d", words)
    assert dict(matplotlib.rcParams) == before


@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize("name", LARGE)
def test_no_words_fall_off_a_plot(name, lang):
    ax = draw(name, lang=lang)
    ax.figure.draw_without_rendering()
    whole = ax.figure.bbox.padded(1)
    for artist in filter(None, (ax.xaxis.label, ax.yaxis.label, ax.get_legend(), *ax.texts)):
        box = artist.get_window_extent()
        assert not box.width or (whole.contains(*box.min) and whole.contains(*box.max)), artist


def test_a_plot_alone_in_a_cell_shows_itself_without_pyplot():
    code = (
        "import sys; from vichinghi_lab import exact, plots;"
        "html = plots.plot_twin_curves(exact.twins_curve([2, 2]), lang='en')._repr_html_();"
        "assert '<img' in html and 'any twins from 3 cards' in html;"
        "assert 'matplotlib.pyplot' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_users_words_are_neither_a_formula_nor_markup():
    ax = plots.plot_hiding_places({r"$\nosuch$": 0.5, "<b>🙂": 0.5})
    assert "&lt;b&gt;" in ax._repr_html_() and "<b>" not in ax._repr_html_()


def test_a_nearly_certain_event_is_not_said_to_be_certain():
    words = plots.sentence(plots.plot_hands(None, exact.hand_distribution(DECK, 24), event="twins"))
    assert "99.9999" in words and "100%" not in words


@pytest.mark.parametrize("theme", inks.THEMES)
def test_lines_and_words_stand_out_from_the_ground_in_grey(theme):
    def light(colour):
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in to_rgb(colour)]
        return np.dot(linear, (0.2126, 0.7152, 0.0722)) + 0.05

    def contrast(a, b):
        a, b = inks.palette(theme)[a], inks.palette(theme)[b]
        return max(light(a) / light(b), light(b) / light(a))

    assert min(contrast(c, "ground") for c in ("text", "muted", "exact", "guess", *inks.SERIES)) >= 4.5
    assert contrast("sample", "ground") >= 3
    assert min(contrast(c, "sample") for c in ("exact", "guess")) >= 1.9


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: plots.plot_hands(event="pair"), "'pairs'"),
        (lambda: plots.plot_hands(exact.hand_distribution(DECK, 18)), "exact="),
        (lambda: plots.plot_waits(exact.waiting_time(DECK)), "exact="),
        (lambda: plots.plot_hands([1, 2]), "counts"),
        (lambda: plots.plot_deck("standard"), "size of each family"),
        (lambda: plots.plot_hands(theme="blue"), "dark"),
        (lambda: plots.plot_twin_curves({"all": [0, 1]}), "'mine'"),
        (lambda: plots.plot_convergence([True, False], 0.5), "list of runs"),
    ],
)
def test_a_wrong_argument_is_named(call, named):
    with pytest.raises(ValueError, match=named):
        call()


def test_a_deck_is_drawn_from_its_sizes_alone():
    assert "2 families of 3" in plots.sentence(plots.plot_deck([3, 3, 2], lang="en"))


@pytest.mark.parametrize(
    ("plot", "given"),
    [
        ("plot_face_tree", (1, 2, 0, 1)),
        ("plot_all_faces", (1, 2, 0, 1)),
        ("plot_shared_traits", (1, 2, 0, 1)),
        ("plot_sample_space", Deck.build([2, 1], seed=1)),
        ("plot_deck", Deck.build([9, 1, 2], seed=1)),
    ],
)
def test_a_plot_of_pictures_leaves_the_callers_figure_its_size(plot, given):
    figure = Figure(figsize=(5, 3))
    ax = figure.subplots()
    assert getattr(plots, plot)(given, ax=ax, lang="it") is ax
    figure.savefig(BytesIO(), format="png")
    assert tuple(figure.get_size_inches()) == (5, 3) and plots.sentence(ax).endswith(".")


def test_the_letters_of_a_badge_lie_over_it():
    figure = plots.plot_deck([7]).figure
    with_letters, without = BytesIO(), BytesIO()
    figure.savefig(with_letters, format="raw")
    figure.axes[0].texts[0].set_visible(False)
    figure.savefig(without, format="raw")
    assert with_letters.getvalue() != without.getvalue()
