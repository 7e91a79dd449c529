"""The test exercises, solved as `enumerations` solves the others: from the prompt's numbers and the cards."""

from collections import Counter
from fractions import Fraction as F
from functools import cache
from itertools import combinations, combinations_with_replacement, permutations, product

from course.enumerations import either_of, faces, first, first_place, most, share, starting, turns


def urn(**marbles):
    return [colour for colour, count in marbles.items() for _ in range(count)]


def families(count, size):
    return [*range(count)] * size


@cache
def successes(trials, good, cases):
    """In how many of the sequences there are 0, 1, 2… successes."""
    ways = [1]
    for _ in range(trials):
        ways = [
            stay * (cases - good) + rise * good for stay, rise in zip([*ways, 0], [0, *ways], strict=True)
        ]
    return [F(each, cases**trials) for each in ways]


def reds_for_sure(question, red, blue, drawn, wanted):
    p = share(combinations(urn(r=red, b=blue), drawn), lambda hand: hand.count("r") >= wanted)
    return starting(question, "certain" if p == 1 else "possible" if p else "impossible")


def socks(question, red, blue, green):
    takings = list(product(range(red + 1), range(blue + 1), range(green + 1)))
    return first(lambda n: all(taken[0] for taken in takings if sum(taken) == n))


def few_or_many(question, few, many, low, high=100):
    def chance(tosses):
        return sum(p for k, p in enumerate(successes(tosses, 1, 2)) if low <= F(100 * k, tosses) <= high)

    return starting(question, "Astrid" if chance(few) > chance(many) else "Bjorn")


def sweets(question, flavours, same):
    return 1 + max(map(sum, combinations_with_replacement(range(same), flavours)))


def handful(question, dice, _, throws):
    law = successes(dice, 1, 6)
    assert law[0] > 0
    assert max(law) < F(1, 2)
    mean = sum(k * p for k, p in enumerate(law))
    return starting(question, f"{throws} throws will give about {throws * mean} ")


def which_urn(question, *counts):
    urns = urn(r=counts[0], b=counts[1]), urn(r=counts[2], b=counts[3])
    # A marble is drawn from each urn, and the coin says which of the two is shown.
    reds = [coin for coin, *drawn in product((0, 1), *urns) if drawn[coin] == "r"]
    return share(reds, lambda coin: coin == 0)


def keep_or_roll(question, sure, least, prize):
    mean = share(range(1, 7), lambda face: prize * (face >= least))
    return starting(question, "Rolling" if mean > sure else "Taking" if mean < sure else "It makes")


def model_and_die(question, sides, mean, games, found):
    assert abs(turns(sides, 1, 1) - mean) < 1e-6
    # Chebyshev's bound settles the long runs, which are too many to list.
    if F(sides * (sides - 1), games * (found - mean) ** 2) < F(1, 50):
        return starting(question, "After")
    gap = abs(found - mean)
    long = sum(successes(games * (mean + gap) - 1, 1, sides)[:games])
    short = sum(successes(games * (mean - gap), 1, sides)[games:])
    assert long + short > F(1, 3)
    return starting(question, "In ")


def both_colours(question, red, blue, white):
    marbles, law, total = urn(r=red, b=blue, w=white), {frozenset(): 1.0}, 0
    while (waiting := sum(law.values())) > 1e-12:
        total, before, law = total + waiting, law, Counter()
        for (seen, p), marble in product(before.items(), marbles):
            if not seen | {marble} >= {"r", "b"}:
                law[seen | {marble}] += p / len(marbles)
    return total


def count(*choices):
    return len(list(product(*map(range, choices))))


def signals(question, red, blue, white):
    rows = product("rbw", repeat=red + blue + white)
    return sum(row.count("r") == red and row.count("b") == blue for row in rows)


SOLVERS = {
    "1.T1": lambda q, _, *numbers: sum(roll >= numbers[-1] for roll in numbers[:-1]),
    "1.T2": lambda q, _: list(Counter(faces(q)).values()).count(1),
    "1.T3": reds_for_sure,
    "1.T4": socks,
    "2.T1": lambda q, *choices: count(*choices),
    "2.T2": lambda q, *choices: count(*choices),
    "2.T3": lambda q, colours, emblems: len(list(product(permutations(range(colours), 2), range(emblems)))),
    "2.T4": lambda q, _, a, __, b, total: share(
        product(range(1, a + 1), range(1, b + 1)), lambda spun: sum(spun) == total
    ),
    "3.T1": lambda q, r, b, g: share(urn(r=r, b=b, g=g), lambda marble: marble == "r"),
    "3.T2": lambda q, people: len({frozenset(two) for two in permutations(range(people), 2)}),
    "3.T3": lambda q, r, b: share(permutations(urn(r=r, b=b), 2), lambda drawn: drawn == ("r", "r")),
    "3.T4": lambda q, _, fours, __, twos, ___: share(
        combinations(families(fours, 4) + [-1 - n for n in families(twos, 2)], 2), lambda h: most(h) == 2
    ),
    "4.T1": lambda q, up, down: share(urn(up=up, down=down), lambda fall: fall == "up"),
    "4.T2": lambda q, r, b, _: starting(q, f"exactly {urn(r=r, b=b).count('r')}/{len(urn(r=r, b=b))}"),
    "4.T3": few_or_many,
    "4.T4": lambda q, few, p, many, r: share(
        [100 * n < p * few for n in range(few)] + [100 * n < r * many for n in range(many)], bool
    ),
    "4.T5": lambda q, done, sixes, rolls: sum(
        (sixes + k) * p for k, p in enumerate(successes(rolls - done, 1, 6))
    ),
    "5.T1": sweets,
    "5.T2": lambda q, sectors, prizes, spins: share(
        product(range(sectors), repeat=spins), lambda spun: min(spun) < prizes
    ),
    "5.T3": lambda q, people, _, top: share(product(range(top), repeat=people), lambda p: len({*p}) < people),
    "5.T4": lambda q, _, n, size, hand: share(
        combinations(families(n, size), hand), lambda h: len({*h}) < hand
    ),
    "6.T1": lambda q, tickets, few, large, many, small: share(
        range(tickets), lambda n: large if n < few else small if n < few + many else 0
    ),
    "6.T2": handful,
    "6.T3": lambda q, r, b, drawn: share(combinations(urn(r=r, b=b), drawn), lambda h: h.count("r") == 2),
    "6.T4": lambda q, _, n, size, hand: share(
        combinations(families(n, size), hand), lambda h: hand - len({*h})
    ),
    "7.T1": lambda q, _, top, out, missing: share(range(out, top), lambda number: number < out + missing),
    "7.T2": lambda q, both, helmet, beard, neither: share(
        [viking for viking in urn(hb=both, h=helmet, b=beard, n=neither) if "b" in viking], lambda v: "h" in v
    ),
    "7.T3": lambda q, keys, good: first_place(good, keys),
    "7.T4": which_urn,
    "8.T1": lambda q, sectors, prizes: turns(sectors, prizes, 1),
    "8.T2": keep_or_roll,
    "8.T3": model_and_die,
    "8.T4": both_colours,
    "9.T1": lambda q, boats, places: sum(1 for _ in permutations(range(boats), places)),
    "9.T2": lambda q, books, taken: len([*combinations(range(books), taken)]),
    "9.T3": signals,
    "9.T4": lambda q, flavours, scoops: len([*combinations_with_replacement(range(flavours), scoops)]),
    "9.T5": lambda q, n, size, hand: sum(len({*h}) == hand for h in combinations(families(n, size), hand)),
    "10.T1": lambda q, *counts: either_of(*counts),
    "10.T2": lambda q, a, b: share(product(range(100), repeat=2), lambda luck: luck[0] < a or luck[1] < b),
    "10.T3": lambda q, red_a, blue_a, red_b, blue_b, highest: share(
        product(range(1, 7), urn(r=red_a, b=blue_a), urn(r=red_b, b=blue_b)),
        lambda case: case[1 if case[0] <= highest else 2] == "r",
    ),
    "10.T4": lambda q, questions, answers, right: successes(questions, 1, answers)[right],
}
