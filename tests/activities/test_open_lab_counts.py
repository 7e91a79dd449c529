"""A working says where its favourable cases come from."""

import re
from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import comb
from random import Random

import pytest

from vichinghi_lab import Deck
from vichinghi_lab.activities.open_lab.events import tests_of as comparisons
from vichinghi_lab.activities.open_lab.favourable import Favourable
from vichinghi_lab.activities.open_lab.problem import problem_of
from vichinghi_lab.activities.open_lab.reckoning import Reckoning
from vichinghi_lab.activities.open_lab.working import worked

SMALL = Deck.build([3, 3, 3], seed=1)
BAGS = [("dice", 4), ("coins", 6), ("cards", 2), ("vikings", 4), ({"red": 3, "blue": 2, "green": 1}, 4)]


def random_problems(count):
    rng = Random(12)
    for _ in range(count):
        bag, most = rng.choice(BAGS)
        data = {"bag": bag, "draws": rng.randint(2, most)}
        data["replace"] = bag in ("dice", "coins") or rng.random() < 0.4
        bare, pieces = problem_of(data, SMALL), []
        for _ in range(rng.choice([1, 1, 2, 3])):
            what = rng.choice([*bare.measures, "draw"])
            test = rng.choice(comparisons(what))
            n, of = rng.choice(bare.span(what, test)), rng.choice([*bare.bag.kinds])
            pieces.append({"what": what, "of": of, "is": test, "n": n, "not": rng.random() < 0.2})
        yield problem_of(data | {"event": pieces, "join": rng.choice(["and", "or", "one"])}, SMALL)


def test_the_kinds_of_draw_add_up_to_the_cases_of_plain_enumeration():
    seen = Counter()
    for problem in random_problems(250):
        count, items, draws = Reckoning(problem).finish(), problem.bag.items, problem.draws
        found = Favourable(count, problem.pieces, lambda outcome: outcome.value, "en").derivation()
        if not found:
            continue
        every = [*(product(items, repeat=draws) if problem.replace else permutations(items, draws))]
        listed = [draw for draw in every if bool(problem.outcome(draw).value) != found.opposite]
        cases = Fraction(count.drawing.total, len(every))  # for each draw in order
        assert sum(term.value for _, term in found.rows) == cases * len(listed), problem
        for label, term in found.rows:
            if re.fullmatch(r"[a-z]+", label):
                shapes = [sorted(Counter(item.like for item in draw).values()) for draw in listed]
                assert term.value == cases * shapes.count(sorted(Counter(label).values())), problem
            elif label.startswith("["):
                named = [[*map(int, re.findall(r"\d+", each))] for each in label.split(";")]
                held = [sorted(item.number for item in draw) for draw in listed]
                assert term.value == cases * sum(map(held.count, named)), problem
        for step in worked(count, "it")._steps:
            assert all(len({side.value for side in line.sides}) == 1 for line in step.lines), problem
        seen[found.how] += 1
    said = " ".join(seen)
    assert all(each in said for each in ("List", "pattern", "highest", "lowest", "free", "by the orders"))


@pytest.mark.parametrize(
    ("bag", "draws", "event", "line"),
    [
        ("cards", 2, {"what": "alike"}, "aa: 10 × C(4, 2) = 60"),
        ("cards", 5, {"what": "alike"}, f"abcde: C(10, 5) × 4⁵ = {comb(10, 5) * 4**5:,}"),
        ("vikings", 8, {"what": "alike"}, "abcdefgh: C(24, 8) × 3⁸"),
        ("dice", 4, {"what": "alike"}, "abcd: C(6, 4) × 4! = 360"),
        ("dice", 2, {"what": "sum", "is": "exactly", "n": 7}, "[1, 6]; [2, 5]; [3, 4]: 3 × 2! = 6"),
        ("dice", 3, {"what": "sum", "is": "exactly", "n": 9}, "Favourable cases: 18 + 6 + 1 = 25"),
        ("dice", 3, {"what": "highest", "is": "exactly", "n": 4}, "It is 4: 4³ − 3³ = 37"),
        ("lotto", 2, {"what": "lowest", "n": 11}, "It is from 11 to 90: C(80, 2)"),
        (
            "cards",
            5,
            [{"of": kind, "is": "exactly"} for kind in ("ace", "king", "seven", "knave")],
            "4⁴ × 24 = 6,144",
        ),
        ("cards", 3, [{"of": "ace"}, {"of": "king"}], "“not ace” 3 times: C(36, 3) = 7,140"),
    ],
)
def test_the_books_counts_are_derived(bag, draws, event, line):
    problem = problem_of({"bag": bag, "draws": draws, "event": event}, Deck.standard())
    written = worked(Reckoning(problem).finish(), "en").text.replace("\xa0", " ")
    assert line in written and "computer" not in written


def test_a_count_that_is_too_long_to_derive_says_so():
    problem = problem_of({"draws": 8, "event": {"what": "sum", "n": 28}}, SMALL)
    assert "the computer counts" in worked(Reckoning(problem).finish(), "en").text
