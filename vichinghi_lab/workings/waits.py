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
from .slate import Slate


def waiting_time(slate: Slate, answer: Fraction, outcome: int, sizes: Sizes, at_least: int) -> None:
    twins, cards = twins_named(slate, at_least), sum(sizes)
    slate.ask("wait.question", draw=outcome, twins=twins)
    slate.chance(answer)
    if answer == 0:
        slate.step("wait.impossible", draw=outcome)
    elif at_least == 2 and len(set(sizes)) == 1:
        size, before = sizes[0], outcome - 1
        apart = slate.shortened(
            slate.times(*(slate.over(cards - size * k, cards - k) for k in range(before)))
        )
        hit = slate.over(slate.times(before, size - 1), cards - before)
        slate.step("wait.apart", apart, slate.result(apart.value), n=before)
        slate.step("wait.hit", hit, slate.result(hit.value), n=before, each=size - 1, left=cards - before)
        slate.step(
            "wait.both", slate.times(slate.result(apart.value), slate.result(hit.value)), slate.result(answer)
        )
    else:
        without, still = hands_without(sizes, at_least, outcome), []
        slate.step("wait.still", twins=twins)
        for drawn in (outcome - 1, outcome):
            p = slate.over(without[drawn], slate.choose(cards, drawn))
            still.append(slate.result(p.value))
            slate.line(slate.words("wait.after", cards=slate.cards(drawn)), p, still[-1])
        slate.step("wait.difference", slate.minus(*still), slate.result(answer), draw=outcome)


def expected_draws(slate: Slate, answer: Fraction, sizes: Sizes, at_least: int) -> None:
    twins, cards = twins_named(slate, at_least), sum(sizes)
    slate.ask("wait.mean_question", twins=twins)
    slate.mean("wait.mean", answer)
    without = [ways for ways in hands_without(sizes, at_least, cards) if ways]
    still = [slate.decimal(p) for p in map(Fraction, without, binomials(cards, cards))]
    slate.step("wait.still", twins=twins)
    for drawn in range(at_least - 1, min(at_least + 3, len(without))):
        p = slate.over(without[drawn], slate.choose(cards, drawn))
        slate.line(slate.words("wait.after", cards=slate.cards(drawn)), p, still[drawn])
    total = slate.plus(*still)
    slate.step(
        "wait.add", total if len(still) <= 8 else slate.shortened(total, at_least + 3), slate.decimal(answer)
    )


def hiding_places(slate: Slate, answer: dict[str, int], sizes: Sizes, players: int) -> None:
    pack = answer["mine"] + 2
    slate.ask("third.places_question", players=players)
    slate.step("third.deal", slate.plus(slate.times(players, pack), answer["aside"]), sum(sizes), pack=pack)
    slate.step("third.my_pair", slate.minus(pack, 2), answer["mine"])
    each = "; ".join(f"{_place(slate, place, answer)}: {cards}" for place, cards in answer.items())
    slate.conclusion = slate.words("answer", answer=each)


def third_twin(
    slate: Slate, answer: Any, outcome: Any, places: Any, seen: Any, missing: int, notice: Any
) -> None:
    cards, looked = search(places, seen)
    chances = answer if isinstance(answer, dict) else {outcome: answer}
    overlooked = 1 - noticing(notice)
    slate.ask("third.question", n=missing)

    def weight(size: int, turned: int) -> Term:
        if not (overlooked and turned):
            return slate.choose(size - turned, missing) if missing != 1 else slate.number(size - turned)
        slip = slate.result(overlooked)
        if missing == 1:
            return slate.plus(size - turned, slate.times(turned, slip))
        each = (
            slate.times(
                slate.choose(size - turned, missing - k), slate.choose(turned, k), slate.power(slip, k)
            )
            for k in range(missing + 1)
        )
        return slate.shortened(slate.plus(*each))

    every, turned = sum(cards.values()), sum(looked.values())
    total = weight(every, turned)
    slate.step("third.unseen", slate.minus(every, turned), every - turned, every=every, turned=turned)
    if missing != 1:
        slate.step("third.sets", total, slate.result(total.value), missing=missing)
    if overlooked and turned:
        sides = (total, slate.result(total.value)) if missing == 1 else ()
        slate.step("third.weights", *sides, overlooked=slate.result(overlooked).text)
    slate.step("third.share" if missing == 1 else "third.avoid")
    for place, p in chances.items():
        if missing == 1:
            share = slate.over(weight(cards[place], looked[place]), slate.result(total.value))
        else:
            elsewhere = weight(every - cards[place], turned - looked[place])
            share = slate.minus(1, slate.over(elsewhere, slate.result(total.value)))
        slate.line(_place(slate, place, cards), share, slate.result(p))
    if isinstance(answer, dict):
        each = "; ".join(
            f"{_place(slate, place, cards)}: {numbers.percent(p, slate.lang)}" for place, p in answer.items()
        )
        slate.conclusion = slate.words("answer", answer=each)
    else:
        slate.chance(answer)


def _place(slate: Slate, place: object, places: Iterable[object]) -> str:
    if re.fullmatch(r"pack\d", str(place)):
        every = list(places)
        return place_names(every, slate.lang)[every.index(place)].lower()
    return slate.words(f"third.place.{place}") if place in ("mine", "aside", "others") else str(place)


def p_third_twin(slate: Slate, answer: Fraction, hidden: int, draws: int, missing: int) -> None:
    slate.ask("third.draws_question", n=missing, cards=slate.cards(draws), hidden=hidden)
    slate.chance(answer)
    if missing == 1:
        slate.step("third.positions", slate.over(draws, hidden), slate.result(answer), hidden=hidden)
        return
    hands, misses = comb(hidden, draws), comb(hidden - missing, draws)
    slate.step("hands", slate.choose(hidden, draws), hands, cards=slate.cards(draws), deck=hidden)
    slate.step("mine.strangers", slate.choose(hidden - missing, draws), misses, strangers=hidden - missing)
    slate.step("mine.rest", slate.minus(1, slate.over(misses, hands)), slate.result(answer))


def third_twin_wait(slate: Slate, answer: Fraction, outcome: int, hidden: int, missing: int) -> None:
    slate.ask("third.wait_question", n=missing, draw=outcome, hidden=hidden)
    slate.chance(answer)
    if answer == 0:
        slate.step("wait.impossible", draw=outcome)
    elif missing == 1:
        slate.step("third.positions", slate.over(1, hidden), hidden=hidden)
    else:
        sets, later = comb(hidden, missing), comb(hidden - outcome, missing - 1)
        slate.step("third.sets", slate.choose(hidden, missing), sets, missing=missing)
        slate.step("third.later", slate.choose(hidden - outcome, missing - 1), later, draw=outcome)
        slate.step("divide", slate.over(later, sets), slate.result(answer))


def expected_wait(slate: Slate, answer: Fraction, hidden: int, missing: int) -> None:
    slate.ask("third.mean_question", n=missing, hidden=hidden)
    slate.mean("wait.mean", answer)
    gap = slate.over(hidden - missing, missing + 1)
    slate.step("third.gaps", gap, slate.decimal(gap.value), n=missing, gaps=missing + 1)
    slate.step("third.first_gap", slate.plus(slate.decimal(gap.value), 1), slate.decimal(answer))
