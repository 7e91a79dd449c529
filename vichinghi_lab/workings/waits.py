"""Workings for waiting times and for the third twin."""

import re
from collections.abc import Iterable
from fractions import Fraction
from math import comb
from typing import Any

from ..locales import numbers
from ..locales.places import place_names
from ..maths.counting import binomials
from ..maths.third_twin import noticing, search
from ..maths.twins import hands_without
from .formula import Term
from .hands import Sizes, twins_named
from .sheet import Sheet


def waiting_time(sheet: Sheet, answer: Fraction, outcome: int, sizes: Sizes, at_least: int) -> None:
    twins, cards = twins_named(sheet, at_least), sum(sizes)
    sheet.ask("wait.question", draw=outcome, twins=twins)
    sheet.chance(answer)
    if answer == 0:
        sheet.step("wait.impossible", draw=outcome)
    elif at_least == 2 and len(set(sizes)) == 1:
        size, before = sizes[0], outcome - 1
        apart = sheet.shortened(
            sheet.times(*(sheet.over(cards - size * k, cards - k) for k in range(before)))
        )
        hit = sheet.over(sheet.times(before, size - 1), cards - before)
        sheet.step("wait.apart", apart, sheet.result(apart.value), n=before)
        sheet.step("wait.hit", hit, sheet.result(hit.value), n=before, each=size - 1, left=cards - before)
        sheet.step(
            "wait.both", sheet.times(sheet.result(apart.value), sheet.result(hit.value)), sheet.result(answer)
        )
    else:
        without, still = hands_without(sizes, at_least, outcome), []
        sheet.step("wait.still", twins=twins)
        for drawn in (outcome - 1, outcome):
            p = sheet.over(without[drawn], sheet.choose(cards, drawn))
            still.append(sheet.result(p.value))
            sheet.line(sheet.words("wait.after", cards=sheet.cards(drawn)), p, still[-1])
        sheet.step("wait.difference", sheet.minus(*still), sheet.result(answer), draw=outcome)


def expected_draws(sheet: Sheet, answer: Fraction, sizes: Sizes, at_least: int) -> None:
    twins, cards = twins_named(sheet, at_least), sum(sizes)
    sheet.ask("wait.mean_question", twins=twins)
    sheet.mean("wait.mean", answer)
    without = [ways for ways in hands_without(sizes, at_least, cards) if ways]
    still = [sheet.decimal(p) for p in map(Fraction, without, binomials(cards, cards))]
    sheet.step("wait.still", twins=twins)
    for drawn in range(at_least - 1, min(at_least + 3, len(without))):
        p = sheet.over(without[drawn], sheet.choose(cards, drawn))
        sheet.line(sheet.words("wait.after", cards=sheet.cards(drawn)), p, still[drawn])
    total = sheet.plus(*still)
    sheet.step(
        "wait.add", total if len(still) <= 8 else sheet.shortened(total, at_least + 3), sheet.decimal(answer)
    )


def hiding_places(sheet: Sheet, answer: dict[str, int], sizes: Sizes, players: int) -> None:
    pack = answer["mine"] + 2
    sheet.ask("third.places_question", players=players)
    sheet.step("third.deal", sheet.plus(sheet.times(players, pack), answer["aside"]), sum(sizes), pack=pack)
    sheet.step("third.my_pair", sheet.minus(pack, 2), answer["mine"])
    each = "; ".join(f"{_place(sheet, place, answer)}: {cards}" for place, cards in answer.items())
    sheet.conclusion = sheet.words("answer", answer=each)


def third_twin(
    sheet: Sheet, answer: Any, outcome: Any, places: Any, seen: Any, missing: int, notice: Any
) -> None:
    cards, looked = search(places, seen)
    chances = answer if isinstance(answer, dict) else {outcome: answer}
    overlooked = 1 - noticing(notice)
    sheet.ask("third.question", n=missing)

    def weight(size: int, turned: int) -> Term:
        if not (overlooked and turned):
            return sheet.choose(size - turned, missing) if missing != 1 else sheet.number(size - turned)
        slip = sheet.result(overlooked)
        if missing == 1:
            return sheet.plus(size - turned, sheet.times(turned, slip))
        each = (
            sheet.times(
                sheet.choose(size - turned, missing - k), sheet.choose(turned, k), sheet.power(slip, k)
            )
            for k in range(missing + 1)
        )
        return sheet.shortened(sheet.plus(*each))

    every, turned = sum(cards.values()), sum(looked.values())
    total = weight(every, turned)
    sheet.step("third.unseen", sheet.minus(every, turned), every - turned, every=every, turned=turned)
    if missing != 1:
        sheet.step("third.sets", total, sheet.result(total.value), missing=missing)
    if overlooked and turned:
        sides = (total, sheet.result(total.value)) if missing == 1 else ()
        sheet.step("third.weights", *sides, overlooked=sheet.result(overlooked).text)
    sheet.step("third.share" if missing == 1 else "third.avoid")
    for place, p in chances.items():
        if missing == 1:
            share = sheet.over(weight(cards[place], looked[place]), sheet.result(total.value))
        else:
            elsewhere = weight(every - cards[place], turned - looked[place])
            share = sheet.minus(1, sheet.over(elsewhere, sheet.result(total.value)))
        sheet.line(_place(sheet, place, cards), share, sheet.result(p))
    if isinstance(answer, dict):
        each = "; ".join(
            f"{_place(sheet, place, cards)}: {numbers.percent(p, sheet.lang)}" for place, p in answer.items()
        )
        sheet.conclusion = sheet.words("answer", answer=each)
    else:
        sheet.chance(answer)


def _place(sheet: Sheet, place: object, places: Iterable[object]) -> str:
    if re.fullmatch(r"pack\d", str(place)):
        every = list(places)
        return place_names(every, sheet.lang)[every.index(place)].lower()
    return sheet.words(f"third.place.{place}") if place in ("mine", "aside", "others") else str(place)


def p_third_twin(sheet: Sheet, answer: Fraction, hidden: int, draws: int, missing: int) -> None:
    sheet.ask("third.draws_question", n=missing, cards=sheet.cards(draws), hidden=hidden)
    sheet.chance(answer)
    if missing == 1:
        sheet.step("third.positions", sheet.over(draws, hidden), sheet.result(answer), hidden=hidden)
        return
    hands, misses = comb(hidden, draws), comb(hidden - missing, draws)
    sheet.step("hands", sheet.choose(hidden, draws), hands, cards=sheet.cards(draws), deck=hidden)
    sheet.step("mine.strangers", sheet.choose(hidden - missing, draws), misses, strangers=hidden - missing)
    sheet.step("mine.rest", sheet.minus(1, sheet.over(misses, hands)), sheet.result(answer))


def third_twin_wait(sheet: Sheet, answer: Fraction, outcome: int, hidden: int, missing: int) -> None:
    sheet.ask("third.wait_question", n=missing, draw=outcome, hidden=hidden)
    sheet.chance(answer)
    if answer == 0:
        sheet.step("wait.impossible", draw=outcome)
    elif missing == 1:
        sheet.step("third.positions", sheet.over(1, hidden), hidden=hidden)
    else:
        sets, later = comb(hidden, missing), comb(hidden - outcome, missing - 1)
        sheet.step("third.sets", sheet.choose(hidden, missing), sets, missing=missing)
        sheet.step("third.later", sheet.choose(hidden - outcome, missing - 1), later, draw=outcome)
        sheet.step("divide", sheet.over(later, sets), sheet.result(answer))


def expected_wait(sheet: Sheet, answer: Fraction, hidden: int, missing: int) -> None:
    sheet.ask("third.mean_question", n=missing, hidden=hidden)
    sheet.mean("wait.mean", answer)
    gap = sheet.over(hidden - missing, missing + 1)
    sheet.step("third.gaps", gap, sheet.decimal(gap.value), n=missing, gaps=missing + 1)
    sheet.step("third.first_gap", sheet.plus(sheet.decimal(gap.value), 1), sheet.decimal(answer))
