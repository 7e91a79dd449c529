import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import count, permutations, product
from math import comb, sqrt
from random import Random

import icepool
import pytest

from vichinghi_lab import Deck, Hand, exact, simulate
from vichinghi_lab.locales import explain
from vichinghi_lab.maths.laws import Drawing

every_way = pytest.mark.parametrize(("replace", "ordered"), [*product((False, True), repeat=2)])


def enumerated(items, draws, measure, replace, ordered):
    cases = [*(product(items, repeat=draws) if replace else permutations(items, draws))]
    values = Counter(measure(each if ordered else tuple(sorted(each, key=items.index))) for each in cases)
    return {value: Fraction(n, len(cases)) for value, n in values.items()}


@every_way
def test_every_draw_has_the_chance_that_plain_enumeration_gives_and_is_measured_once(replace, ordered):
    rng = Random(1)
    for _ in range(60):
        items = rng.choices("zebra", k=rng.randint(0, 6))
        draws, seen = rng.randint(0, min(5, len(items) + 2 * replace) if items else 0), []
        expected = enumerated(items, draws, tuple, replace, ordered)
        how = {"replace": replace, "ordered": ordered}
        assert (
            exact.law(iter(items), draws, lambda draw, seen=seen: seen.append(draw) or draw, **how)
            == expected
        )
        assert len(seen) == len(expected)
        assert exact.law({"none": 0, **Counter(items)}, draws, tuple, **how) == expected
        drawing = Drawing.of(items, draws, replace, ordered)
        assert drawing.within(len(seen)) and (len(seen) == 1 or not drawing.within(len(seen) - 1))


@every_way
def test_a_deck_gives_hands_of_vikings(replace, ordered):
    deck, how = Deck.build([3, 2, 1], seed=1), {"replace": replace, "ordered": ordered}

    def measure(hand):
        return hand.pairs, hand[0].id

    expected = enumerated([*deck], 3, lambda draw: measure(Hand(draw)), replace, ordered)
    assert exact.law(deck, 3, measure, **how) == expected
    assert simulate.law(deck, 3, measure, 3000, 1, **how).keys() == expected.keys()


@every_way
def test_icepool_agrees(replace, ordered):
    bag = {1: 3, 2: 1, 5: 4, 6: 2}

    def measure(draw):
        return draw[0] - 2 * draw[-1] + len(set(draw))

    if not ordered:
        drawn = icepool.Die(bag).pool(4) if replace else icepool.Deck(bag).deal(4)
        die = drawn.expand().map(lambda draw: measure(sorted(draw)), star=False)
    elif replace:
        die = icepool.map(lambda *draw: measure(draw), *[icepool.Die(bag)] * 4)
    else:
        hands = icepool.Deck(bag).deal((1, 1, 1, 1))
        summed = icepool.multiset_function(lambda h: (h[0].sum(), h[1].sum(), h[2].sum(), h[3].sum()))
        die = summed(hands).map(measure, star=False)
    ours = exact.law(bag, 4, measure, replace=replace, ordered=ordered)
    assert ours == {value: die.probability(value) for value in die}


def test_ten_dice_a_lottery_and_a_thousand_coins_are_within_reach():
    dice = exact.law(range(1, 7), 10, sum, replace=True)
    assert list(dice) == [*range(10, 61)] and dice[35] == (10 @ icepool.d6).probability(35)
    assert exact.law({"mine": 6, "other": 84}, 6, lambda draw: draw.count("mine"))[6] == Fraction(
        1, comb(90, 6)
    )
    assert exact.law([0, 1], 1000, sum, replace=True)[500] == Fraction(comb(1000, 500), 2**1000)
    assert exact.law(range(1000), 1000, len) == {1000: 1}


def test_a_measure_may_give_any_hashable_values():
    assert exact.law([None, "a", 1, 1], 1, lambda draw: draw[0]) == {None: 0.25, "a": 0.25, 1: 0.5}


@every_way
@pytest.mark.parametrize("bag", [{"b": 3, "none": 0, "a": 1, "c": 2}, {"b": 6 * 10**8, "a": 4 * 10**8}])
def test_the_simulation_comes_near_the_exact_law_and_keeps_to_its_seed(bag, replace, ordered):
    how, trials = {"replace": replace, "ordered": ordered}, 4000
    law, tally = exact.law(bag, 3, tuple, **how), simulate.law(bag, 3, tuple, trials, 1, **how)
    assert tally.total() == trials and tally.keys() <= law.keys()
    assert all(abs(tally[draw] - trials * p) < 4.5 * sqrt(trials * p * (1 - p)) for draw, p in law.items())
    assert (
        tally
        == simulate.law(bag, 3, tuple, trials, 1, **how)
        != simulate.law(bag, 3, tuple, trials, 2, **how)
    )
    assert simulate.law(bag, 0, tuple, 5, **how) == simulate.law([], 0, tuple, 5, **how) == {(): 5}


@pytest.mark.parametrize("law", [exact.law, lambda *given, **how: simulate.law(*given, 5, **how)])
@pytest.mark.parametrize(
    ("key", "given", "how"),
    [
        ("law.bag", (6, 1, sum), {}),
        ("law.bag", ([[1], [2]], 1, len), {}),
        ("law.full", (count(), 1, sum), {}),
        ("law.full", ({1: 10**9, 2: 1}, 1, sum), {}),
        ("whole.in_bag", ({1: -1}, 1, sum), {}),
        ("whole.in_bag", ({1: 0.5}, 1, sum), {}),
        ("whole.law_draws", ([1], 1.0, sum), {}),
        ("whole.law_draws", ([1], -1, sum), {}),
        ("whole.law_draws", ([1], 10**9, sum), {"replace": True}),
        ("law.too_few", ([1, 2], 3, sum), {}),
        ("law.empty", ({1: 0}, 1, sum), {"replace": True}),
        ("law.switch", ([1], 1, sum), {"replace": "no"}),
        ("measure.not_a_function", ([1], 1, 7), {}),
        ("measure.arguments", ([1], 1, lambda a, b: a), {}),
        ("measure.failed", ([1], 1, lambda draw: draw[1]), {}),
        ("measure.answer", ([1], 1, sorted), {}),
    ],
)
def test_a_refusal_names_its_cause(law, key, given, how):
    with pytest.raises((TypeError, ValueError)) as refused:
        law(*given, **how)
    assert refused.value.key == f"maths.{key}" and explain(refused.value, "it") != explain(
        refused.value, "en"
    )


@every_way
@pytest.mark.parametrize(
    ("bag", "draws"), [(range(90), 6), (range(10**5), 1000), (dict.fromkeys("abcd", 999), 999)]
)
def test_too_many_draws_are_refused_before_any_is_measured_and_the_simulation_is_named(
    bag, draws, replace, ordered
):
    with pytest.raises(ValueError, match=r"simulate\.law"):
        exact.law(bag, draws, pytest.fail, replace=replace, ordered=ordered)
    assert simulate.law(bag, draws, len, 3, replace=replace, ordered=ordered) == {draws: 3}


def test_the_exact_law_does_not_load_numpy():
    script = "import sys, vichinghi_lab as v; v.exact.law('ab', 1, len); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
