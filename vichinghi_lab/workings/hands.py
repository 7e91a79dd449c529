"""Workings for one hand: combinations, twins, pairs and triplets."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from math import comb, perm

from . import cases
from .formula import Term
from .slate import Slate

Sizes = tuple[int, ...]


def in_order(slate: Slate, answer: int, n: int, k: int) -> None:
    slate.ask("order.question", cards=slate.cards(k), deck=n)
    slate.step("order.count", _falling(slate, n, k), answer, deck=n)
    slate.conclusion = slate.words("answer", answer=slate.number(answer).text)


def in_any_order(slate: Slate, answer: int, n: int, k: int) -> None:
    slate.ask("order.any_question", cards=slate.cards(k), deck=n)
    slate.step("order.count", _falling(slate, n, k), perm(n, k), deck=n)
    slate.step("order.repeats", _falling(slate, k, k), perm(k, k), cards=slate.cards(k))
    slate.step("order.divide", slate.choose(n, k), slate.over(perm(n, k), perm(k, k)), answer)
    slate.conclusion = slate.words("answer", answer=slate.number(answer).text)


def _falling(slate: Slate, n: int, k: int) -> Term:
    return slate.shortened(slate.times(*range(n, n - k, -1)))


def twins_named(slate: Slate, at_least: int) -> str:
    return slate.words(f"twins.{at_least if at_least <= 3 else 'many'}", count=at_least)


def _every_hand(slate: Slate, sizes: Sizes, hand: int) -> int:
    hands = comb(sum(sizes), hand)
    slate.step("hands", slate.choose(sum(sizes), hand), hands, cards=slate.cards(hand), deck=sum(sizes))
    return hands


def p_twins(slate: Slate, answer: Fraction, sizes: Sizes, hand: int, at_least: int) -> None:
    twins = twins_named(slate, at_least)
    slate.ask("p_twins.question", cards=slate.cards(hand), twins=twins)
    slate.chance(answer)
    if answer == 0:
        slate.step("p_twins.small_hand" if hand < at_least else "p_twins.small_families", twins=twins)
        return
    if answer == 1:
        _unluckiest(slate, sizes, at_least)
        slate.step("p_twins.certain", cards=slate.cards(hand), twins=twins)
        return
    if at_least == 2 and len(set(sizes)) == 1:
        _card_by_card(slate, answer, sum(sizes), sizes[0], hand)
        return
    hands = _every_hand(slate, sizes, hand)
    without = int((1 - answer) * hands)
    found = cases.cases(sizes, hand, at_least - 1, lambda _, left, room: left <= sum(room))
    slate.step("p_twins.opposite_cases", most=slate.cards(at_least - 1))
    cases.add_up(slate, sizes, found, without)
    slate.step("p_twins.rest", slate.minus(1, slate.over(without, hands)), slate.result(answer), twins=twins)


def _card_by_card(slate: Slate, answer: Fraction, cards: int, size: int, hand: int) -> None:
    """With no binomial coefficient, which pupils meet only a lesson later."""
    slate.step("p_twins.opposite")
    misses = [slate.over(cards - size * k, cards - k) for k in range(1, hand)]
    for k, miss in enumerate(misses[:2], start=1):
        slate.step("p_twins.card", miss, n=k + 1, left=cards - k, strangers=cards - size * k)
    if hand > 2:
        slate.step("p_twins.none", slate.shortened(slate.times(*misses)), slate.result(1 - answer))
    slate.step("complement", slate.minus(1, slate.result(1 - answer)), slate.result(answer))


def _unluckiest(slate: Slate, sizes: Sizes, at_least: int) -> int:
    taken = Counter(min(size, at_least - 1) for size in sizes)
    most = sum(taken.elements())
    count = slate.plus(*(slate.times(families, cards) for cards, families in sorted(taken.items())))
    slate.step("certain.unluckiest", count, most, most=slate.cards(at_least - 1))
    return most


def certain(slate: Slate, answer: int | None, sizes: Sizes, at_least: int) -> None:
    twins = twins_named(slate, at_least)
    slate.ask("certain.question", twins=twins)
    if answer is None:
        slate.step("p_twins.small_families", twins=twins)
    else:
        slate.step(
            "certain.one_more", slate.plus(_unluckiest(slate, sizes, at_least), 1), answer, twins=twins
        )
    result = slate.words("certain.never") if answer is None else slate.cards(answer)
    slate.conclusion = slate.words("answer", answer=result)


def p_twin_of_mine(slate: Slate, answer: Fraction, sizes: Sizes, hand: int) -> None:
    slate.ask("mine.question", cards=slate.cards(hand))
    slate.chance(answer)
    if hand < 2:
        slate.step("p_twins.small_hand", twins=twins_named(slate, 2))
        return
    cards, kinds = sum(sizes), Counter(sorted(sizes))
    hands = comb(cards - 1, hand - 1)
    slate.step("mine.others", slate.choose(cards - 1, hand - 1), hands, n=hand - 1, left=cards - 1)
    if len(kinds) == 1:
        strangers = cards - sizes[0]
        misses = comb(strangers, hand - 1)
        slate.step("mine.strangers", slate.choose(strangers, hand - 1), misses, strangers=strangers)
    else:
        each = (
            slate.times(slate.over(size * families, cards), slate.choose(cards - size, hand - 1))
            for size, families in kinds.items()
        )
        weighed = slate.shortened(slate.plus(*each))
        slate.step("mine.by_size", weighed, slate.decimal(weighed.value))
    missed = slate.over(slate.decimal((1 - answer) * hands), hands)
    slate.step("mine.rest", slate.minus(1, missed), slate.result(answer))


def hand_cell(slate: Slate, answer: Fraction, outcome: tuple[int, int], sizes: Sizes, hand: int) -> None:
    pairs, triplets = outcome
    wanted = {
        "pairs": slate.words("count.pairs", n=pairs),
        "triplets": slate.words("count.triplets", n=triplets),
    }
    slate.ask("cell.question", cards=slate.cards(hand), **wanted)
    slate.chance(answer)
    if answer == 0:
        slate.step("cell.impossible", cards=slate.cards(hand), **wanted)
        return
    hands = _every_hand(slate, sizes, hand)
    good = int(answer * hands)
    found = cases.cases(sizes, hand, hand, _can_reach(pairs, triplets))
    if hand and len(set(sizes)) == 1 and (sizes[0] <= 3 or not triplets):
        factors = []
        for group in next(found):
            term = cases.ways(slate, (group,))
            factors.append(int(term.value))
            slate.step(
                f"cell.{group.shown}", term, factors[-1], n=group.families, among=group.among, size=group.size
            )
        if len(factors) > 1:
            slate.step("cell.multiply", slate.times(*factors), good)
    else:
        slate.step("cell.cases")
        cases.add_up(slate, sizes, found, good)
    slate.step("cell.divide", slate.over(good, hands), slate.result(answer))


def _can_reach(pairs: int, triplets: int) -> cases.Possible:
    def possible(case: cases.Case, left: int, room: list[int]) -> bool:
        p = pairs - sum(group.families for group in case if group.shown == 2)
        t = triplets - sum(group.families for group in case if group.shown >= 3)
        room = sorted(filter(None, room), reverse=True)
        if min(p, t) < 0 or sum(cards >= 3 for cards in room) < t or len(room) - room.count(1) < p + t:
            return False
        return 2 * p + 3 * t <= left <= sum(room[:t]) + 2 * p + len(room) - p - t

    return possible


def expected_pairs(slate: Slate, answer: Fraction, sizes: Sizes, hand: int) -> None:
    slate.ask("mean.pairs_question", cards=slate.cards(hand))
    _family_by_family(
        slate, answer, sizes, hand, "pairs", lambda size: range(2, 3) if size >= 2 else range(0)
    )


def expected_triplets(slate: Slate, answer: Fraction, sizes: Sizes, hand: int) -> None:
    slate.ask("mean.triplets_question", cards=slate.cards(hand))
    _family_by_family(slate, answer, sizes, hand, "triplets", lambda size: range(3, min(size, hand) + 1))


def _family_by_family(
    slate: Slate, answer: Fraction, sizes: Sizes, hand: int, kind: str, counts: Callable[[int], range]
) -> None:
    slate.mean(f"mean.{kind}", answer)
    if answer == 0:
        slate.step(f"mean.no_{kind}")
        return
    _every_hand(slate, sizes, hand)
    slate.step(f"mean.one_{kind}")
    cards, kinds, shares = sum(sizes), Counter(sorted(sizes)), []
    for size, families in kinds.items():
        if counts(size):
            ways = (
                slate.times(slate.choose(size, k), slate.choose(cards - size, hand - k)) for k in counts(size)
            )
            p = slate.over(slate.shortened(slate.plus(*ways)), slate.choose(cards, hand))
            slate.line(
                slate.words("mean.family", size=size) if len(kinds) > 1 else "", p, slate.result(p.value)
            )
            shares.append(slate.times(families, slate.result(p.value)))
    slate.step("mean.add", slate.plus(*shares), slate.result(answer), slate.decimal(answer))


def shared_traits(
    slate: Slate, answer: Fraction | dict[int, Fraction], outcome: int | None, traits: int, values: int
) -> None:
    faces = values**traits
    slate.ask("traits.all_question" if outcome is None else "traits.question", n=outcome)
    slate.step("traits.faces", slate.power(values, traits), faces, traits=traits, values=values)
    slate.step("traits.choose", n=values - 1)
    for k in range(traits + 1) if outcome is None else [outcome]:
        ways = slate.times(slate.choose(traits, k), slate.power(values - 1, max(traits - k, 0)))
        slate.line(slate.words("traits.shared", n=k), ways, int(ways.value))
    if isinstance(answer, Fraction):
        slate.step("traits.divide", slate.over(int(answer * faces), faces), slate.result(answer))
        slate.chance(answer)
    else:
        each = [slate.over(int(answer.get(k, 0) * faces), faces) for k in range(traits + 1)]
        slate.step("traits.divide_all", slate.plus(*each), 1)
        slate.conclusion = slate.words("answer", answer="; ".join(term.text for term in each))
