import re
from fractions import Fraction
from math import comb, perm
from xml.etree import ElementTree

import numpy as np
import pytest

from vichinghi_lab import Deck, exact, strategies, working
from vichinghi_lab.workings.formula import pieces

D = [3] * 24
DECKS = [[], [1], [2, 2], [3] * 4, [4] * 3, [7], [3, 3, 4, 2], [1, 2, 3, 5]]
PLACES = {"mine": 3, "pack1": 5, "Ada": 4, "aside": 0}


def questions():
    """Every kind of working, with all its special cases: (function, arguments, options)."""
    for sizes in [*DECKS, D]:
        cards = sum(sizes)
        for hand in sorted({0, 1, 2, 3, 5, 8, 18, cards} & set(range(cards + 1))):
            for function in (exact.p_twin_of_mine, exact.expected_pairs, exact.expected_triplets):
                yield function, (sizes, hand), {}
            yield from ((exact.p_twins, (sizes, hand, k), {}) for k in range(1, 5))
            for cell in [None, (1, 3), *list(exact.hand_distribution(sizes, hand))[:6]]:
                yield exact.hand_distribution, (sizes, hand), {"outcome": cell}
            yield from ((function, (cards, hand), {}) for function in (comb, perm))
        for k in range(1, 5):
            yield from ((function, (sizes, k), {}) for function in (exact.certain_at, exact.twins_curve))
            if k <= max(sizes, default=0):
                yield exact.expected_draws, (sizes, k), {}
                yield from ((exact.waiting_time, (sizes, k), {"outcome": n}) for n in (None, 0, 1, 2, 3, 99))
    for days, people in [(1, 1), (1, 3), (2, 0), (7, 2), (7, 8), (365, 23), (365, 300), (365, 500)]:
        yield exact.p_my_birthday, (days, people), {}
        yield from ((exact.p_birthday, (days, people, k), {}) for k in (1, 2, 3, 6))
        yield exact.birthday_curve, (days, people), {}
    for given in [(), (2, 2), (1, 1)]:
        yield from ((exact.shared_traits, given, {"outcome": k}) for k in (None, 0, 1, 4, 5))
    for missing in (1, 2, 6):
        yield exact.expected_wait, (9,), {"missing": missing}
        yield from ((exact.p_third_twin, (9, draws), {"missing": missing}) for draws in (0, 1, 9))
        yield from ((exact.third_twin_wait, (9,), {"missing": missing, "outcome": k}) for k in (None, 2, 9))
        for notice, outcome in [(1, None), (0.75, None), (0, "mine"), (0.123456789, "Ada")]:
            options = {"missing": missing, "notice": notice, "outcome": outcome}
            yield exact.third_twin, (PLACES, {"mine": 3, "Ada": 1}), options
    yield exact.hiding_places, (D, 5), {}
    for sizes, hand in [(D, 18), (D, 3), (D, 72), ([3, 4, 5, 2], 5)]:
        yield exact.best_strategy, (sizes, hand), {}
        yield from ((exact.expected_turns, (sizes, hand, strategy), {}) for strategy in strategies.ALL)
    yield exact.best_strategy, (D, 2), {}


@pytest.fixture(scope="module", params=["en", "it"])
def worked(request):
    return [(f, working(f, *given, lang=request.param, **options)) for f, given, options in questions()]


def lines(steps):
    return [line for step in steps._steps for line in step.lines]


def test_every_exact_function_has_a_working():
    assert {function.__name__ for function, _, _ in questions()} == {*exact.__all__, "comb", "perm"} - {"law"}


def test_every_equation_is_true_and_the_last_one_reaches_the_answer(worked):
    for _, steps in worked:
        assert all(len({side.value for side in line.sides}) == 1 for line in lines(steps)), steps.text
        if isinstance(steps.answer, Fraction | int) and steps.answer not in (0, 1):
            assert lines(steps)[-1].sides[-1].value == steps.answer, steps.text


def calculated(written):
    """What a reader gets by typing one side of an equation into a calculator."""
    written = re.sub(r"(?<=\d),(?=\d)", "", written).replace("×", "*").replace("−", "-")
    raised = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
    written = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda power: f"**({power[0].translate(raised)})", written)
    written = re.sub(r"[\d.]+", lambda number: f"F('{number[0]}')", written)
    return eval(written, {"F": Fraction, "C": lambda n, k: Fraction(comb(int(n), int(k)))})


def test_the_arithmetic_as_printed_gives_the_results_as_printed(worked):
    checked = 0
    for _, steps in worked:
        for side in (side for line in lines(steps) for side in line.sides if "…" not in side.text):
            written = (
                side.text if steps._lang == "en" else re.sub(r",(?=\d)", ".", side.text.replace("\u00a0", ""))
            )
            error = abs(calculated(written) - side.value)
            assert error <= (max(side.value / 100, Fraction(1, 1000)) if side.rounded else 0), steps.text
            checked += 1
    assert checked > 2000


def test_all_three_forms_are_well_formed(worked):
    for _, steps in worked:
        page = ElementTree.fromstring(steps.html)
        count = sum(len(pieces(line.sides)) for line in lines(steps))
        assert len(page.findall(".//math")) == count == steps.latex.count("$") / 2
        assert steps.latex.count("{") == steps.latex.count("}")
        assert not re.search(r"[{}]|None|True", steps.text)


def test_a_working_has_this_decks_numbers_in_it():
    steps = working(exact.p_twins, Deck.junior(), np.int64(2), lang="it")
    assert steps.answer == Fraction(2, 53)
    for expected in ("le 53 che restano", "1 − 51/53 = 2/53", "3,77%"):
        assert expected in str(steps)
    triplet = working(exact.p_twins, Deck.junior(), 3, 3, lang="it")
    assert "C(54, 3) = 24" in str(triplet) and r"\binom{54}{3}" in triplet._repr_markdown_()


def test_a_rounded_number_is_never_called_equal():
    assert "1 − 0.4927 ≈ 0.5073" in working(exact.p_birthday, 365, 23, lang="en").text
    assert "≈ 1\n" not in working(exact.p_birthday, 365, 300, lang="en").text


def test_sizes_that_can_be_read_only_once_are_enough():
    assert working(exact.p_twins, iter(D), 18).text == working(exact.p_twins, sizes=D, hand=18).text


@pytest.mark.parametrize(
    "given",
    [
        (exact.p_twins, range(1, 45), 40),
        (exact.p_twins, [2, 3, 4, 5, 6] * 50, 400, 4),
        (exact.hand_distribution, [10] * 100, 200),
        (exact.expected_triplets, [1000, 1000], 900),
        (exact.expected_draws, [500, 500], 400),
        (exact.p_birthday, 10**6, 3000),
        (comb, 2000, 1000),
    ],
    ids=lambda given: given[0].__name__,
)
def test_a_working_for_a_huge_deck_stays_short(given):
    steps = working(*given, lang="en")
    assert len(steps.text) < 12_000
    assert all(len({side.value for side in line.sides}) == 1 for line in lines(steps))


def test_a_users_words_stay_text():
    steps = working(exact.third_twin, {"<img src=x> *$1$*": 4, "b": 4})
    assert "<img" not in steps.html and "<img" not in steps.latex
    assert "*$1$*" in steps.text and "$1$" not in steps.latex


def test_a_working_calls_the_packs_what_the_explorer_calls_them():
    four, six = (exact.hiding_places([3] * 24, players) for players in (4, 6))
    assert "opposite: 18/70" in working(exact.third_twin, four, outcome="pack2", lang="en").text
    assert "mazzetto 2: 12/70" in working(exact.third_twin, six, outcome="pack1", lang="it").text
    backwards = {"pack3": 1, "pack2": 2, "pack1": 4}
    assert "on your left: 4/7" in working(exact.third_twin, backwards, lang="en").text


def test_the_working_for_twins_goes_card_by_card_with_no_binomial_coefficient():
    said = working(exact.p_twins, [3] * 24, 3, lang="it").text
    assert (
        "69/71" in said and "66/70" in said and "C(" not in said and "Torniamo all’evento richiesto" in said
    )
