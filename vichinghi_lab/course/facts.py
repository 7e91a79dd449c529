"""The numbers that the teachers' plans and notes quote, each as a function of the language."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import comb, perm

from .. import exact, strategies
from ..engine import Deck
from ..locales import numbers
from ..maths.arrangements import Case, anagrams

Fact = Callable[[str], str]

DECK = Deck.standard().sizes
TINY = [3] * 4
PLACES = exact.hiding_places(DECK, 4)
PACKS = dict.fromkeys(["pack1", "pack2", "pack3"], 18)
TRAITS = [(viking.face.mouth == 1, viking.face.eyes == 2) for viking in Deck.standard()]


def percent(p: Fraction | int) -> Fact:
    return lambda lang: numbers.percent(p, lang)


def fraction(p: Fraction) -> Fact:
    return lambda lang: numbers.fraction(Fraction(p))


def number(x: Fraction | int, digits: int = 0) -> Fact:
    return lambda lang: numbers.decimal(x, lang, digits)


def count(n: Fraction | int) -> Fact:
    return lambda lang: numbers.integer(n, lang)


def pairs_law(hand: int) -> list[Fraction]:
    law = exact.hand_distribution(DECK, hand)
    return [Fraction(sum(p for (pairs, _), p in law.items() if pairs == n)) for n in range(hand // 2 + 1)]


def usual(trials: int, p: Fraction) -> Fact:
    """The central counts that hold 90% of the binomial law, or a little more."""
    below = list(accumulate(comb(trials, k) * p**k * (1 - p) ** (trials - k) for k in range(trials + 1)))
    low, high = (next(k for k, q in enumerate(below) if q > Fraction(n, 20)) for n in (1, 19))
    return lambda lang: f"{low}–{high}"


def first_over_half(curve: Sequence[Fraction]) -> Fact:
    return number(next(n for n, p in enumerate(curve) if p > Fraction(1, 2)))


def fullest_hand(sizes: Sequence[int]) -> Fact:
    return number(max(range(sum(sizes) + 1), key=lambda hand: exact.expected_pairs(sizes, hand)))


def real_turns(strategy: strategies.Strategy) -> Fact:
    """Four flawless players who all follow this strategy."""

    @cache
    def turns() -> float:
        from .. import simulate

        race = simulate.tournament([strategy] * 4, games=200, seed=1, progress=False)
        return sum(turns * n for turns, n in race.lengths.items()) / 200

    return lambda lang: numbers.decimal(turns(), lang, 0)


FACTS: dict[str, Fact] = {
    "twins2": fraction(exact.p_twins(DECK, 2)),
    "twins2_put_back": lambda lang: f"{DECK[0]}/{sum(DECK)}",
    **{f"twins{hand}": percent(exact.p_twins(DECK, hand)) for hand in (3, 4, 6, 7, 8, 18)},
    "no_twins3": percent(1 - exact.p_twins(DECK, 3)),
    "twins6_in_10": usual(10, exact.p_twins(DECK, 6)),
    "pairs18_mode": number(pairs_law(18).index(max(pairs_law(18)))),
    "pairs18_peak": percent(max(pairs_law(18))),
    "pairs18_mean": number(exact.expected_pairs(DECK, 18), 2),
    "pairs12_mean": number(exact.expected_pairs(DECK, 12), 2),
    "pairs12_one_family": percent(exact.expected_pairs(DECK, 12) / len(DECK)),
    "faces": number(3**4),
    "faces_added": number(3 * 4),
    **{f"share{n}": number(p * 3**4) for n, p in exact.shared_traits().items()},
    "tiny_ordered": number(perm(12, 2)),
    "tiny_hands": number(comb(12, 2)),
    "tiny_twins": number(exact.p_twins(TINY, 2) * comb(12, 2)),
    "tiny_ordered_twins": number(exact.p_twins(TINY, 2) * perm(12, 2)),
    "tiny": fraction(exact.p_twins(TINY, 2)),
    "tiny_percent": percent(exact.p_twins(TINY, 2)),
    "tiny_in_10": usual(10, exact.p_twins(TINY, 2)),
    "tiny_put_back": fraction(exact.p_birthday(len(TINY), 2)),
    "triplet18": percent(exact.p_twins(DECK, 18, 3)),
    **{f"triplet18_in_{n}": usual(n, exact.p_twins(DECK, 18, 3)) for n in (10, 25, 100)},
    "even_hand": first_over_half(exact.twins_curve(DECK)),
    "certain": number(exact.certain_at(DECK) or 0),
    "birthday25": percent(exact.p_birthday(365, 25)),
    "even_class": first_over_half(exact.birthday_curve(365, 30)),
    "two_pairs_hands": number(exact.hand_distribution(TINY, 5)[2, 0] * comb(12, 5)),
    "five_card_hands": number(comb(12, 5)),
    "two_pairs": percent(exact.hand_distribution(TINY, 5)[2, 0]),
    "three_rows": percent(sum(p for (a, b), p in exact.hand_distribution(DECK, 18).items() if a + b >= 3)),
    "fullest_hand": fullest_hand(DECK),
    "fullest_hand_of_fours": fullest_hand([4] * 18),
    "left_at_first": fraction(exact.third_twin(PLACES, {"mine": 16})["pack1"]),
    "left_after_half": fraction(exact.third_twin(PLACES, {"mine": 16, "pack1": 9})["pack1"]),
    "others_after_half": fraction(exact.third_twin(PLACES, {"mine": 16, "pack1": 9})["pack2"]),
    "opposite": fraction(exact.third_twin(PLACES, {"mine": 16, "pack1": 12})["pack2"]),
    "opposite_hidden": number(sum(PLACES.values()) - 16 - 12),
    "hurried": fraction(exact.third_twin(PACKS, {"pack1": 18}, notice=Fraction(1, 2))["pack1"]),
    "hurried_and_there": fraction(Fraction(1, 3) / 2),
    "hurried_unseen": fraction(1 - Fraction(1, 3) / 2),
    "wait_two_of_36": number(exact.expected_wait(36, missing=2), 2),
    "seatings": count(Case(5, 3).total),
    **{
        f"small_{name}{'_again' * again}": count(Case(4, 3, name == "seatings", again).total)
        for name in ("seatings", "crews")
        for again in (False, True)
    },
    "anna": count(anagrams("ANNA")),
    "packs18": count(comb(sum(DECK), 18)),
    "packs18_no_twins": count((1 - exact.p_twins(DECK, 18)) * comb(sum(DECK), 18)),
    "no_twins18": percent(1 - exact.p_twins(DECK, 18)),
    "either_cards": number(sum(map(any, TRAITS))),
    "both_cards": number(sum(map(all, TRAITS))),
    "second_red": fraction(exact.law("rrrbb", 2, lambda draw: draw[1], ordered=True)["r"]),
    "king_if_figure": fraction(Fraction(4, 12)),
    "six_in_six": percent(1 - Fraction(5, 6) ** 6),
    "rain_if_late": fraction(Fraction(3, 20) / (Fraction(3, 20) + Fraction(1, 20))),
    **{f"model_{s.__name__}": number(exact.expected_turns(DECK, 18, s), 2) for s in strategies.ALL},
    **{f"real_{s.__name__}": real_turns(s) for s in strategies.ALL},
}
