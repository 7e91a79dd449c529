"""Workings for one hand: combinations, twins, pairs and triplets."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from math import comb, perm

from . import cases
from .formula import Term
from .sheet import Sheet

Sizes = tuple[int, ...]


def in_order(sheet: Sheet, answer: int, n: int, k: int) -> None:
    sheet.ask("order.question", cards=sheet.cards(k), deck=n)
    sheet.step("order.count", _falling(sheet, n, k), answer, deck=n)
    sheet.conclusion = sheet.words("answer", answer=sheet.number(answer).text)


def in_any_order(sheet: Sheet, answer: int, n: int, k: int) -> None:
    sheet.ask("order.any_question", cards=sheet.cards(k), deck=n)
    sheet.step("order.count", _falling(sheet, n, k), perm(n, k), deck=n)
    sheet.step("order.repeats", _falling(sheet, k, k), perm(k, k), cards=sheet.cards(k))
    sheet.step("order.divide", sheet.choose(n, k), sheet.over(perm(n, k), perm(k, k)), answer)
    sheet.conclusion = sheet.words("answer", answer=sheet.number(answer).text)


def _falling(sheet: Sheet, n: int, k: int) -> Term:
    return sheet.shortened(sheet.times(*range(n, n - k, -1)))


def twins_named(sheet: Sheet, at_least: int) -> str:
    return sheet.words(f"twins.{at_least if at_least <= 3 else 'many'}", count=at_least)


def _every_hand(sheet: Sheet, sizes: Sizes, hand: int) -> int:
    hands = comb(sum(sizes), hand)
    sheet.step("hands", sheet.choose(sum(sizes), hand), hands, cards=sheet.cards(hand), deck=sum(sizes))
    return hands


def p_twins(sheet: Sheet, answer: Fraction, sizes: Sizes, hand: int, at_least: int) -> None:
    twins = twins_named(sheet, at_least)
    sheet.ask("p_twins.question", cards=sheet.cards(hand), twins=twins)
    sheet.chance(answer)
    if answer == 0:
        sheet.step("p_twins.small_hand" if hand < at_least else "p_twins.small_families", twins=twins)
        return
    if answer == 1:
        _unluckiest(sheet, sizes, at_least)
        sheet.step("p_twins.certain", cards=sheet.cards(hand), twins=twins)
        return
    hands = _every_hand(sheet, sizes, hand)
    without = int((1 - answer) * hands)
    alike = at_least == 2 and len(set(sizes)) == 1
    found = cases.cases(sizes, hand, at_least - 1, lambda _, left, room: left <= sum(room))
    if alike:
        term = cases.ways(sheet, next(found))
        sheet.step("p_twins.opposite", term, without, hand=hand, families=len(sizes), size=sizes[0])
    else:
        sheet.step("p_twins.opposite_cases", most=sheet.cards(at_least - 1))
        cases.add_up(sheet, sizes, found, without)
    sheet.step("p_twins.rest", sheet.minus(1, sheet.over(without, hands)), sheet.result(answer), twins=twins)
    if alike:
        cards, size = sum(sizes), sizes[0]
        misses = sheet.times(*(sheet.over(cards - size * k, cards - k) for k in range(1, hand)))
        check = sheet.minus(1, sheet.shortened(misses))
        sheet.step("p_twins.check", check, sheet.result(answer), left=cards - 1, strangers=cards - size)


def _unluckiest(sheet: Sheet, sizes: Sizes, at_least: int) -> int:
    taken = Counter(min(size, at_least - 1) for size in sizes)
    most = sum(taken.elements())
    count = sheet.plus(*(sheet.times(families, cards) for cards, families in sorted(taken.items())))
    sheet.step("certain.unluckiest", count, most, most=sheet.cards(at_least - 1))
    return most


def certain(sheet: Sheet, answer: int | None, sizes: Sizes, at_least: int) -> None:
    twins = twins_named(sheet, at_least)
    sheet.ask("certain.question", twins=twins)
    if answer is None:
        sheet.step("p_twins.small_families", twins=twins)
    else:
        sheet.step(
            "certain.one_more", sheet.plus(_unluckiest(sheet, sizes, at_least), 1), answer, twins=twins
        )
    result = sheet.words("certain.never") if answer is None else sheet.cards(answer)
    sheet.conclusion = sheet.words("answer", answer=result)


def p_twin_of_mine(sheet: Sheet, answer: Fraction, sizes: Sizes, hand: int) -> None:
    sheet.ask("mine.question", cards=sheet.cards(hand))
    sheet.chance(answer)
    if hand < 2:
        sheet.step("p_twins.small_hand", twins=twins_named(sheet, 2))
        return
    cards, kinds = sum(sizes), Counter(sorted(sizes))
    hands = comb(cards - 1, hand - 1)
    sheet.step("mine.others", sheet.choose(cards - 1, hand - 1), hands, n=hand - 1, left=cards - 1)
    if len(kinds) == 1:
        strangers = cards - sizes[0]
        misses = comb(strangers, hand - 1)
        sheet.step("mine.strangers", sheet.choose(strangers, hand - 1), misses, strangers=strangers)
    else:
        each = (
            sheet.times(sheet.over(size * families, cards), sheet.choose(cards - size, hand - 1))
            for size, families in kinds.items()
        )
        weighed = sheet.shortened(sheet.plus(*each))
        sheet.step("mine.by_size", weighed, sheet.decimal(weighed.value))
    missed = sheet.over(sheet.decimal((1 - answer) * hands), hands)
    sheet.step("mine.rest", sheet.minus(1, missed), sheet.result(answer))


def hand_cell(sheet: Sheet, answer: Fraction, outcome: tuple[int, int], sizes: Sizes, hand: int) -> None:
    pairs, triplets = outcome
    wanted = {
        "pairs": sheet.words("count.pairs", n=pairs),
        "triplets": sheet.words("count.triplets", n=triplets),
    }
    sheet.ask("cell.question", cards=sheet.cards(hand), **wanted)
    sheet.chance(answer)
    if answer == 0:
        sheet.step("cell.impossible", cards=sheet.cards(hand), **wanted)
        return
    hands = _every_hand(sheet, sizes, hand)
    good = int(answer * hands)
    found = cases.cases(sizes, hand, hand, _can_reach(pairs, triplets))
    if hand and len(set(sizes)) == 1 and (sizes[0] <= 3 or not triplets):
        factors = []
        for group in next(found):
            term = cases.ways(sheet, (group,))
            factors.append(int(term.value))
            sheet.step(
                f"cell.{group.shown}", term, factors[-1], n=group.families, among=group.among, size=group.size
            )
        if len(factors) > 1:
            sheet.step("cell.multiply", sheet.times(*factors), good)
    else:
        sheet.step("cell.cases")
        cases.add_up(sheet, sizes, found, good)
    sheet.step("cell.divide", sheet.over(good, hands), sheet.result(answer))


def _can_reach(pairs: int, triplets: int) -> cases.Possible:
    def possible(case: cases.Case, left: int, room: list[int]) -> bool:
        p = pairs - sum(group.families for group in case if group.shown == 2)
        t = triplets - sum(group.families for group in case if group.shown >= 3)
        room = sorted(filter(None, room), reverse=True)
        if min(p, t) < 0 or sum(cards >= 3 for cards in room) < t or len(room) - room.count(1) < p + t:
            return False
        return 2 * p + 3 * t <= left <= sum(room[:t]) + 2 * p + len(room) - p - t

    return possible


def expected_pairs(sheet: Sheet, answer: Fraction, sizes: Sizes, hand: int) -> None:
    sheet.ask("mean.pairs_question", cards=sheet.cards(hand))
    _family_by_family(
        sheet, answer, sizes, hand, "pairs", lambda size: range(2, 3) if size >= 2 else range(0)
    )


def expected_triplets(sheet: Sheet, answer: Fraction, sizes: Sizes, hand: int) -> None:
    sheet.ask("mean.triplets_question", cards=sheet.cards(hand))
    _family_by_family(sheet, answer, sizes, hand, "triplets", lambda size: range(3, min(size, hand) + 1))


def _family_by_family(
    sheet: Sheet, answer: Fraction, sizes: Sizes, hand: int, kind: str, counts: Callable[[int], range]
) -> None:
    sheet.mean(f"mean.{kind}", answer)
    if answer == 0:
        sheet.step(f"mean.no_{kind}")
        return
    _every_hand(sheet, sizes, hand)
    sheet.step(f"mean.one_{kind}")
    cards, kinds, shares = sum(sizes), Counter(sorted(sizes)), []
    for size, families in kinds.items():
        if counts(size):
            ways = (
                sheet.times(sheet.choose(size, k), sheet.choose(cards - size, hand - k)) for k in counts(size)
            )
            p = sheet.over(sheet.shortened(sheet.plus(*ways)), sheet.choose(cards, hand))
            sheet.line(
                sheet.words("mean.family", size=size) if len(kinds) > 1 else "", p, sheet.result(p.value)
            )
            shares.append(sheet.times(families, sheet.result(p.value)))
    sheet.step("mean.add", sheet.plus(*shares), sheet.result(answer), sheet.decimal(answer))


def shared_traits(
    sheet: Sheet, answer: Fraction | dict[int, Fraction], outcome: int | None, traits: int, values: int
) -> None:
    faces = values**traits
    sheet.ask("traits.all_question" if outcome is None else "traits.question", n=outcome)
    sheet.step("traits.faces", sheet.power(values, traits), faces, traits=traits, values=values)
    sheet.step("traits.choose", n=values - 1)
    for k in range(traits + 1) if outcome is None else [outcome]:
        ways = sheet.times(sheet.choose(traits, k), sheet.power(values - 1, max(traits - k, 0)))
        sheet.line(sheet.words("traits.shared", n=k), ways, int(ways.value))
    if isinstance(answer, Fraction):
        sheet.step("traits.divide", sheet.over(int(answer * faces), faces), sheet.result(answer))
        sheet.chance(answer)
    else:
        each = [sheet.over(int(answer.get(k, 0) * faces), faces) for k in range(traits + 1)]
        sheet.step("traits.divide_all", sheet.plus(*each), 1)
        sheet.conclusion = sheet.words("answer", answer="; ".join(term.text for term in each))
