"""Every formula against plain enumeration, and against published values."""

import pickle
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations, product
from math import comb, factorial
from random import Random

import icepool
import pytest

from vichinghi_lab import Deck, Game, exact
from vichinghi_lab.engine import ALL_FACES
from vichinghi_lab.maths import distribution

STANDARD = [3] * 24
SMALL = [
    [],
    [1],
    [1, 1, 1],
    [2, 2, 2],
    [3] * 4,
    [4] * 3,
    [5, 5],
    [9],
    [3, 3, 4, 2],
    [1, 2, 3, 6],
    [3, 1, 3, 1, 2],
]


def cards_of(sizes):
    return [family for family, size in enumerate(sizes) for _ in range(size)]


def law(outcomes):
    tally = Counter(outcomes)
    return {outcome: Fraction(times, tally.total()) for outcome, times in tally.items()}


def average(values):
    return sum(value * p for value, p in law(values).items())


def crowd(hand):
    return max(Counter(hand).values(), default=0)


def cell(hand):
    shown = Counter(hand).values()
    return sum(n == 2 for n in shown), sum(n >= 3 for n in shown)


@pytest.mark.parametrize("sizes", SMALL, ids=str)
def test_every_answer_about_a_hand_agrees_with_enumeration(sizes):
    for size in range(sum(sizes) + 1):
        hands = list(combinations(cards_of(sizes), size))
        assert exact.hand_distribution(sizes, size) == law(map(cell, hands))
        assert exact.expected_pairs(sizes, size) == average(cell(hand)[0] for hand in hands)
        assert exact.expected_triplets(sizes, size) == average(cell(hand)[1] for hand in hands)
        assert exact.p_twin_of_mine(sizes, size) == average(
            hand.count(me) > 1 for hand in hands for me in hand
        )
        for at_least in range(1, 8):
            p = average(crowd(hand) >= at_least for hand in hands)
            assert exact.p_twins(sizes, size, at_least) == exact.twins_curve(sizes, at_least)[size] == p
            assert (p == 1) == (size >= (exact.certain_at(sizes, at_least) or 99))


@pytest.mark.parametrize("sizes", [[2, 2, 2], [3, 3], [4, 2, 1], [5]], ids=str)
def test_waiting_times_agree_with_every_shuffle(sizes):
    for at_least in range(1, max(sizes) + 1):
        shuffles = permutations(cards_of(sizes))
        waits = [next(k for k in range(99) if crowd(order[:k]) >= at_least) for order in shuffles]
        assert exact.waiting_time(sizes, at_least) == law(waits)
        assert exact.expected_draws(sizes, at_least) == average(waits)


@pytest.mark.parametrize("days", [1, 2, 3, 5])
def test_birthdays_agree_with_every_list_of_birthdays(days):
    for people in range(7):
        lists = list(product(range(days), repeat=people))
        crowds = list(map(crowd, lists))
        assert exact.p_my_birthday(days, people) == average(
            bool(born) and born[0] in born[1:] for born in lists
        )
        for at_least in range(1, 8):
            p = average(most >= at_least for most in crowds)
            assert (
                exact.p_birthday(days, people, at_least)
                == exact.birthday_curve(days, 6, at_least)[people]
                == p
            )


def test_shared_traits_agree_with_every_two_faces():
    assert exact.shared_traits() == law(4 - len(a.differences(b)) for a, b in product(ALL_FACES, repeat=2))
    for traits, values in [(1, 1), (3, 1), (3, 2), (2, 5)]:
        faces = product(range(values), repeat=traits)
        assert exact.shared_traits(traits, values) == law(face.count(0) for face in faces)


@pytest.mark.parametrize("missing", [0, 1, 2, 3])
@pytest.mark.parametrize("notice", [1, Fraction(3, 4), 0.1, 0])
def test_the_third_twin_agrees_with_every_hiding_place(missing, notice):
    places, seen = {"mine": 3, "left": 4, "right": 2, "aside": 0}, {"mine": 3, "left": 1}
    spots = [(place, at < seen.get(place, 0)) for place, cards in places.items() for at in range(cards)]
    slip = 1 - Fraction(str(notice))
    worlds = [(twins, slip ** sum(looked for _, looked in twins)) for twins in combinations(spots, missing)]
    total = sum(weight for _, weight in worlds)
    assert exact.third_twin(places, seen, missing=missing, notice=notice) == {
        place: sum(weight for twins, weight in worlds if place in dict(twins)) / total for place in places
    }


@pytest.mark.parametrize("missing", [1, 2, 7])
def test_the_wait_for_the_third_twin_agrees_with_every_position(missing):
    waits = [min(twins) for twins in combinations(range(1, 8), missing)]
    assert exact.third_twin_wait(7, missing=missing) == law(waits)
    assert exact.expected_wait(7, missing=missing) == average(waits)
    for draws in range(8):
        assert exact.p_third_twin(7, draws, missing=missing) == average(wait <= draws for wait in waits)


@pytest.mark.parametrize("players", range(2, 7))
def test_the_hiding_places_are_those_of_a_real_deal(players):
    game = Game(list("ABCDEF"[:players]), seed=1)
    mine, *others = map(len, game.packs)
    assert list(exact.hiding_places(game.deck, players).values()) == [mine - 2, *others, len(game.aside)]


def test_the_standard_deck_has_the_values_that_the_lessons_quote():
    assert round(float(exact.p_twins(Deck.standard(), 18)), 6) == 0.998741
    assert round(float(exact.p_twins(STANDARD, 18, at_least=3)), 6) == 0.296720
    assert round(float(exact.expected_draws(STANDARD)), 6) == 7.882717


def test_poker_hands_have_their_published_counts():
    counts = {outcome: p * comb(52, 5) for outcome, p in exact.hand_distribution([4] * 13, 5).items()}
    one_pair, two_pairs, three_of_a_kind, full_house, four_of_a_kind = 1_098_240, 123_552, 54_912, 3_744, 624
    assert counts == {
        (0, 0): 1_302_540 + 10_200 + 5_108 + 40,  # nothing, straight, flush, straight flush
        (1, 0): one_pair,
        (2, 0): two_pairs,
        (0, 1): three_of_a_kind + four_of_a_kind,
        (1, 1): full_house,
    }


@pytest.mark.parametrize(("at_least", "people"), [(2, 23), (3, 88), (4, 187), (5, 313), (6, 460), (7, 623)])
def test_birthday_crowds_pass_one_half_where_oeis_a014088_says(at_least, people):
    curve = exact.birthday_curve(365, people, at_least)
    assert curve[-2] < Fraction(1, 2) < curve[-1]


def test_253_others_are_needed_to_match_my_birthday():
    assert exact.p_my_birthday(365, 253) < Fraction(1, 2) < exact.p_my_birthday(365, 254)


class _Tally(icepool.MultisetEvaluator):
    def next_state(self, state, order, outcome, count):
        pairs, triplets = state or (0, 0)
        return pairs + (count == 2), triplets + (count >= 3)


@pytest.mark.parametrize("seed", range(12))
def test_decks_too_large_to_enumerate_agree_with_icepool(seed):
    rng = Random(seed)
    kinds = rng.sample(range(1, 10), rng.randint(1, 4))
    sizes = rng.choices(kinds, k=rng.randint(5, 14))
    hand = rng.randint(0, sum(sizes))
    die = _Tally().evaluate(icepool.Deck(dict(enumerate(sizes))).deal(hand))
    assert exact.hand_distribution(sizes, hand) == {
        key: Fraction(n, die.denominator()) for key, n in die.items()
    }


@pytest.mark.parametrize(
    ("sizes", "hand"),
    [
        ([2] * 500, 500),
        ([3] * 333, 250),
        ([1000], 500),
        ([10] * 100, 200),
        ([1] * 2000, 1000),
        ([2, 3, 4, 5, 6] * 50, 80),
        ([2, 3, 4, 5, 6] * 50, 980),
        (range(1, 45), 25),
    ],
    ids=lambda given: str(given)[:12],
)
def test_the_answers_for_a_thousand_cards_agree_with_each_other(sizes, hand):
    hands = comb(sum(sizes), hand)
    found = exact.hand_distribution(sizes, hand)
    counts = {outcome: p.numerator * (hands // p.denominator) for outcome, p in found.items()}
    assert sum(counts.values()) == hands and all(counts.values())
    assert list(found) == sorted(found)
    assert sum(pairs * n for (pairs, _), n in counts.items()) == exact.expected_pairs(sizes, hand) * hands
    assert sum(three * n for (_, three), n in counts.items()) == exact.expected_triplets(sizes, hand) * hands
    assert sum(n for (_, three), n in counts.items() if three) == exact.p_twins(sizes, hand, 3) * hands


def test_answers_are_ordinary_fractions_in_lowest_terms():
    for p in exact.hand_distribution(STANDARD, 18).values():
        same = Fraction(p.numerator, p.denominator)
        assert type(p) is Fraction
        assert (repr(p), hash(p), pickle.loads(pickle.dumps(p))) == (repr(same), hash(same), same)


def test_changing_an_answer_does_not_change_the_next():
    for ask in (lambda: exact.hand_distribution(STANDARD, 9), lambda: exact.twins_curve(STANDARD)):
        ask().clear()
        assert ask()


def test_an_answer_with_thousands_of_digits_can_be_printed():
    p = exact.p_birthday(10**6, 2000)
    assert p == 1 - Fraction(comb(10**6, 2000) * factorial(2000), 10**12_000)
    assert len(str(p)) > 20_000 and repr(p).startswith("Fraction(")


@pytest.mark.parametrize("families", [1, 2, 5, 24])
def test_the_closed_form_for_families_of_three_agrees_with_the_general_count(families):
    for hand in range(3 * families + 1):
        counts = sorted(distribution._one_size(3, families, hand))
        law = [((p, t), Fraction(ways, comb(3 * families, hand))) for p, t, ways in counts if ways]
        assert list(exact.hand_distribution([3] * families, hand).items()) == law
