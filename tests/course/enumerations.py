"""Each exercise solved again from what the learner sees: the numbers in its prompt, and its cards.

Nothing here uses the package's mathematics. Small cases are listed, and large ones dealt card by card.
"""

import re
from collections import Counter
from fractions import Fraction as F
from functools import cache
from itertools import combinations, permutations, product
from math import perm


def share(cases, event):
    outcomes = [event(case) for case in cases]
    return F(sum(outcomes), len(outcomes))


def most(hand):
    return max(Counter(hand).values())


def faces(question):
    return [card.face for group in question.cards for card in group]


def deck(families):
    return [family for family in range(families) for _ in range(3)]


@cache
def dealt(families, hand):
    """{(families seen once, twice, three times): probability}."""
    if hand == 0:
        return {(0, 0, 0): F(1)}
    law, left = Counter(), 3 * families - hand + 1
    for (a, b, c), p in dealt(families, hand - 1).items():
        for state, cards in {
            (a + 1, b, c): 3 * (families - a - b - c),
            (a - 1, b + 1, c): 2 * a,
            (a, b - 1, c + 1): b,
        }.items():
            if cards:
                law[state] += p * F(cards, left)
    return law


def mean(families, hand, of):
    return sum(p * of(*state) for state, p in dealt(families, hand).items())


def twins(families, hand):
    return mean(families, hand, lambda a, b, c: b + c > 0)


def triplet(families, hand):
    return mean(families, hand, lambda a, b, c: c > 0)


def shared(kinds):
    return Counter(face.count(0) for face in product(range(kinds), repeat=4))


def first(condition):
    return next(n for n in range(1, 200) if condition(n))


def starting(question, words):
    (place,) = [n for n, choice in enumerate(question.choices) if choice.startswith(words)]
    return place


def certainty(question, drawn):
    p = share(combinations(faces(question), drawn), lambda hand: most(hand) >= 3)
    return (p > 0) + (p == 1)


def tail(hands, percent):
    p, law = twins(24, 7), [F(1)]
    for _ in range(hands):
        law = [stay * (1 - p) + rise * p for stay, rise in zip([*law, 0], [0, *law], strict=True)]
    return sum(chance for hits, chance in enumerate(law) if 100 * hits >= percent * hands)


@cache
def fewer_hands_win(few, many, percent):
    return tail(few, percent) > tail(many, percent)


def only_the_total_is_true(question, hand, *_):
    pairs = mean(24, hand, lambda a, b, c: b)
    assert mean(24, hand, lambda a, b, c: b == round(pairs)) < F(1, 2)
    assert mean(24, hand, lambda a, b, c: b == 0) > 0
    return starting(question, f"100 hands will have about {round(100 * pairs)} ")


@cache
def birth_months(people):
    law = {0: F(1)}
    for _ in range(people):
        law = {taken + 1: p * share(range(12), lambda month, t=taken: month >= t) for taken, p in law.items()}
    return 1 - sum(law.values())


def overlooked(packs, spotted):
    unspotted = [pack for pack, luck in product(range(packs), range(100)) if pack or luck >= spotted]
    return share(unspotted, lambda pack: pack == 0)


@cache
def first_place(wanted, cards):
    return share(combinations(range(1, cards + 1), wanted), min)


def turns(cards, hand, wanted):
    """The sum over t of P(still waiting after t turns), when each twin that comes leaves the deck."""
    law, total = {wanted: 1.0}, 0
    steps = {
        n: Counter(
            sum(place >= hand for place in places) for places in permutations(range(cards - wanted + n), n)
        )
        for n in range(1, wanted + 1)
    }
    while (waiting := sum(law.values())) > 1e-12:
        total, before, law = total + waiting, law, Counter()
        for n, p in before.items():
            law.update({left: p * ways / steps[n].total() for left, ways in steps[n].items() if left})
    return total


def pairs_in_four(families):
    return [list(Counter(hand).values()).count(2) for hand in combinations(deck(families), 4)]


def either_of(people, first, second, both):
    a, b = range(first), range(first - both, first - both + second)
    return share(range(people), lambda each: each in a or each in b)


def oars(question, _, count, highest, step):
    a = [n for n in range(1, count + 1) if n <= highest]
    before, after = (share(known, lambda n: n % step == 0) for known in (range(1, count + 1), a))
    return starting(question, "Independent" if before == after else "Neither" if after else "Mutually")


SOLVERS = {
    "1.1": lambda q: faces(q)[1:].index(faces(q)[0]),
    "1.2": lambda q: sum(a == b for a, b in combinations(faces(q), 2)),
    "1.3": certainty,
    "1.4": lambda q, hands, *tally: sum(tally[n] > 0 for n in range(hands)),
    "1.5": lambda q: share(faces(q), lambda face: face == faces(q)[0]) > 0.5 and starting(q, "One of"),
    "1.6": lambda q: first(lambda n: all(most(hand) > 1 for hand in combinations(faces(q), n))),
    "2.1": lambda q, *_: len({(a.outfit.helmet, b.outfit.tunic) for a, b in product(*q.cards)}),
    "2.2": lambda q: sum(a == b for a, b in zip(*faces(q), strict=True)),
    "2.3": lambda q, *counts: len(list(product(*map(range, counts)))),
    "2.4": lambda q, kinds: shared(kinds)[3],
    "2.5": lambda q, kinds, _, *results: starting(q, str(max(results, key=shared(kinds).get))),
    "2.6": lambda q, kinds, total, traits: F(shared(kinds)[traits], total),
    "2.7": lambda q, wheels, signs: len([*product(range(signs), repeat=wheels)]),
    "3.1": lambda q, _: len(list(combinations(faces(q), 2))),
    "3.2": lambda q, _, families, __: share(combinations(deck(families), 2), lambda h: most(h) == 2),
    "3.3": lambda q, cards: len({frozenset(draw) for draw in permutations(range(cards), 2)}),
    "3.4": lambda q, *_: sum(a == b for a, b in combinations(faces(q), 2)),
    "3.5": lambda q, _: share(combinations(faces(q), 2), lambda hand: most(hand) == 2),
    "3.6": lambda q, _, families, __: share(combinations(deck(families), 3), lambda h: h[0] == h[2]),
    "3.7": lambda q, teams: len([*combinations(range(teams), 2)]),
    "4.1": lambda q, hands, hits: share(range(hands), lambda n: n < hits),
    "4.2": lambda q, _, __, hands: hands * twins(24, 2),
    "4.3": lambda q, *_: starting(q, f"still {share(combinations(faces(q), 2), lambda h: most(h) == 2)}"),
    "4.4": lambda q, a, few, b, many: share([n < a for n in range(few)] + [n < b for n in range(many)], bool),
    "4.5": lambda q, _, *numbers: starting(q, "Astrid" if fewer_hands_win(*numbers) else "Bjorn"),
    "4.6": lambda q, top, bottom, hits, done, hands: hits + sum(F(top, bottom) for _ in range(done, hands)),
    "5.1": lambda q, hand, _: round(twins(24, hand), 2),
    "5.2": lambda q, _, families, __: first(lambda hand: twins(families, hand) == 1),
    "5.3": lambda q, _, families, __, hand: twins(families, hand),
    "5.4": lambda q, hand, cards, *_: share(combinations(range(1, cards), 2), lambda at: min(at) < hand),
    "5.5": lambda q, people, _: birth_months(people),
    "5.6": lambda q, _, families, __: first(lambda hand: twins(families, hand) > F(1, 2)),
    "5.7": lambda q, colours: 1 + max(map(sum, product(range(3), repeat=colours))),
    "5.8": lambda q, _, top: first(lambda people: 2 * perm(top, people) < top**people),
    "6.1": lambda q, families, *_: share(pairs_in_four(families), lambda pairs: pairs == 2),
    "6.2": only_the_total_is_true,
    "6.3": lambda q, families, *_: share(pairs_in_four(families), int),
    "6.4": lambda q, hand, _, families, __: share(
        combinations(deck(families), hand), lambda h: h.count(0) == 2
    ),
    "6.5": lambda q, _, families, __, hand: mean(families, hand, lambda a, b, c: c),
    "6.6": lambda q, n, families, _: dealt(families, 4)[2, 1, 0] * n * (n - 1) * (n - 2) * (n - 3) / 24,
    "7.1": lambda q, seen, cards: share(range(seen, cards), lambda place: place == seen),
    "7.2": lambda q, cards, _, __, hand: share(range(hand, cards), lambda place: place // hand == 1),
    "7.3": lambda q, players: share(range(2, players), lambda pack: pack == 2),
    "7.4": lambda q, cards: first_place(1, cards),
    "7.5": lambda q, packs, spotted: overlooked(packs, spotted),
    "7.6": lambda q, pairs, _, cards: first_place(pairs, cards),
    "8.1": lambda q, hand, cards: share(range(cards - len(faces(q))), lambda place: place < hand),
    "8.2": lambda q, hand, cards: turns(cards, hand, 1),
    "8.3": lambda q, cards, hand, _: int(triplet(22, hand) > F(hand, cards)),
    "8.4": lambda q, cards, *_: first(lambda hand: triplet(cards // 3 - 2, hand) > F(hand, cards - 8)),
    "8.5": lambda q, hand, *_: turns(72 - len(faces(q)), hand, 2),
    "8.6": lambda q, *_: starting(q, "Real packs"),
    "9.1": lambda q, _: len(set(permutations(faces(q)))),
    "9.2": lambda q, n: sum(len(set(jobs)) == 3 for jobs in product(range(n), repeat=3)),
    "9.3": lambda q, shields, colours: len(list(product(range(colours), repeat=shields))),
    "9.4": lambda q, n, k: len(set(map(frozenset, permutations(range(n), k)))),
    "9.5": lambda q, _: len(set(permutations(faces(q)))),
    "9.6": lambda q, n, _, hand: len({tuple(sorted(each)) for each in combinations(deck(n), hand)}),
    "10.1": lambda q, crew, helmets, beards, both: either_of(crew, helmets, beards, both),
    "10.2": lambda q, a, in_a, b, in_b: share(
        product(range(a), range(b)), lambda d: d[0] < in_a and d[1] < in_b
    ),
    "10.3": oars,
    "10.4": lambda q, angry, calm: share(permutations("a" * angry + "c" * calm, 2), lambda d: d[0] != d[1]),
    "10.5": lambda q, faces, n, k: share(product(range(faces), repeat=n), lambda d: d.count(0) == k),
    "10.6": lambda q, new, if_new, if_old: share(
        [v for v, luck in product(range(100), repeat=2) if luck < (if_new if v < new else if_old)],
        lambda v: v < new,
    ),
}


def solve(question, solvers):
    numbers = [float(n) if "." in n else int(n) for n in re.findall(r"\d+(?:\.\d+)?", question.prompt)]
    return solvers[question.name](question, *numbers)
