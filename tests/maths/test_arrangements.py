"""Each formula for counting, and each line of its working, against a plain list."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations, product

import pytest

from vichinghi_lab.maths.arrangements import Case, anagrams, tallies, ways
from vichinghi_lab.workings import arrangements

CASES = [Case(*each) for each in product(range(2, 6), range(1, 6), (True, False), (True, False))]


def listed(n, k, ordered, repetition):
    rows = (row for row in product(range(n), repeat=k) if repetition or len(set(row)) == k)
    return sorted({row if ordered else tuple(sorted(row)) for row in rows})


def checked(working):
    for step in working._steps:
        for line in step.lines:
            values = [side.value for side in line.sides]
            assert len({side.value for side in line.sides if not side.rounded}) == 1, working
            assert max(values) == min(values), working
    return working.answer


def test_the_four_formulas_count_the_ways_that_there_are():
    for case in CASES:
        assert list(ways(case)) == listed(*case) and case.total == len(ways(case)), case
        if case.total:
            assert checked(arrangements.seating(case, "it")) == case.total


def test_with_repetition_dividing_by_the_orders_always_counts_too_few():
    for n, k in product(range(2, 6), repeat=2):
        assert Fraction(n**k, len(list(permutations(range(k))))) < len(listed(n, k, False, True))
    assert "64 = 4 × 6 + 12 × 3 + 4 × 1" in arrangements.seating(Case(4, 3, False, True), "en").text
    piles = Counter(tuple(sorted(row)) for row in listed(4, 3, True, True))
    assert Counter(piles.values()) == {6: 4, 3: 12, 1: 4}


def test_crews_with_repetition_are_just_the_rows_of_dots_and_bars():
    rows = {"".join(row) for row in permutations("●●●|||")}
    assert sorted(tallies(way, 4) for way in ways(Case(4, 3, False, True))) == sorted(rows)


@pytest.mark.parametrize("word", ["A", "AA", "ADA", "OLAF", "ANNA", "MAMMA", "NONNINO"])
def test_anagrams_are_the_different_orders_of_the_letters(word):
    assert anagrams(word) == checked(arrangements.spelling(word, "en")) == len(set(permutations(word)))


def test_each_cell_of_the_triangle_counts_its_crews():
    for n in range(7):
        for k in range(n + 1):
            assert checked(arrangements.pascal(n, k, "it")) == len(list(combinations(range(n), k)))


@pytest.mark.parametrize("sizes", [(3, 3, 3), (1, 2, 4), (1, 1, 1), (4,)])
def test_packs_with_no_twins_are_counted_for_any_deck(sizes):
    deck = [family for family, size in enumerate(sizes) for _ in range(size)]
    for hand in range(1, len(deck) + 1):
        packs = list(combinations(deck, hand))
        lonely = sum(len(set(pack)) == hand for pack in packs)
        assert checked(arrangements.packs(sizes, hand, "en")) == Fraction(lonely, len(packs))
