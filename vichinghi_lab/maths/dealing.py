"""Dealing cards for many trials at once. Nothing here knows a probability."""

from collections import Counter
from collections.abc import Iterator
from math import log2, prod

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from .progress import tick
from .strategy import ROWS, Choices

Numbers = NDArray[np.integer]

# With more different sizes than this, following them all costs more than shuffling the whole deck.
_MANY_SIZES = 12
_WORTH_SHUFFLING = 500


def generator(entropy: int) -> Generator:
    """SFC64 is the quickest of NumPy's generators, and random bits are most of what dealing costs."""
    return Generator(np.random.SFC64(entropy))


def below(limit: int, count: int, rng: Generator) -> Numbers:
    """Numbers from 0 to limit − 1, all equally likely, from 32 random bits each.

    The 2³² values are cut into `limit` equal runs. The few left over would favour some run, so they are
    drawn again.
    """
    bits = rng.bit_generator.random_raw((count + 1) // 2).view(np.uint32)[:count]
    numbers = np.floor_divide(bits, np.uint32((2**32 - 1) // limit), out=bits)
    (again,) = (numbers >= limit).nonzero()
    numbers[again] = rng.integers(limit, size=len(again))
    return numbers


def positions(cards: int, hand: int, count: int, kind: type[np.integer], rng: Generator) -> Iterator[Numbers]:
    """Where each draw falls among the cards left. One number below 72·71·70·69 holds four draws as digits."""
    limits = range(cards, cards - hand, -1)
    together = int(26 / log2(max(cards, 2)))
    for start in range(0, hand, together):
        group = limits[start : start + together]
        number = below(prod(group), count, rng)
        low = number.astype(kind)
        for limit in group[:-1]:
            number //= np.uint32(limit)
            high = number.astype(kind)
            # The remainder fits the narrow type, so what wraps round on the way cancels out.
            low -= high * kind(limit)
            yield low
            low = high
        yield low


def shuffles(cards: int, count: int, rng: Generator) -> Numbers:
    """One shuffle to a row. Read it as the card at each position, or as the position of each card."""
    rows = np.tile(np.arange(cards), (count, 1))
    return rng.permuted(rows, axis=1, out=rows)


def drawn(size: int, draws: int, replace: bool, count: int, rng: Generator) -> Numbers:
    """One trial to a row: the places in a bag of that size from which its items come, in order."""
    if replace:
        return rng.integers(max(size, 1), size=(count, draws))
    if size <= _WORTH_SHUFFLING:
        return shuffles(size, count, rng)[:, :draws]
    return np.array([rng.choice(size, draws, replace=False) for _ in range(count)])


def shuffle_batch(cards: int) -> int:
    return 2**18 // max(cards, 8)


def hand_batch(deck: tuple[int, ...]) -> int:
    return 2**16 if len(set(deck)) <= _MANY_SIZES else shuffle_batch(sum(deck))


def hand_seconds(deck: tuple[int, ...], hand: int) -> float:
    sizes = len(set(deck))
    return (5 + hand * (1 + sizes)) * 1.5e-9 if sizes <= _MANY_SIZES else sum(deck) * 2e-8


def pairs_and_triplets(
    deck: tuple[int, ...], hand: int, count: int, rng: Generator
) -> tuple[Numbers, Numbers]:
    if len(set(deck)) <= _MANY_SIZES:
        return _card_by_card(deck, hand, count, rng)
    shown = _by_family(shuffles(sum(deck), count, rng) < hand, deck)
    return (shown == 2).sum(axis=1), (shown >= 3).sum(axis=1)


def _card_by_card(deck: tuple[int, ...], hand: int, count: int, rng: Generator) -> tuple[Numbers, Numbers]:
    """Draw each card uniformly from those that are left.

    A trial need not know which card is where. For each size of family it lines up the undealt cards of
    the families that have shown no card, then one, then two, and keeps only where these three heaps end.
    A draw falls in some heap, and the twins of that card move on to the next.
    """
    cards = sum(deck)
    kind: type[np.integer] = np.uint8 if cards < 256 else np.uint16
    kinds = Counter(size for size in deck if size >= 2)
    ends = {size: np.full((min(size, 3), count), size * families, kind) for size, families in kinds.items()}
    for drawn, position in enumerate(positions(cards, hand, count, kind, rng)):
        tick(drawn / hand)
        for later, (size, heaps) in enumerate(ends.items(), start=1 - len(ends)):
            before = (position < heaps).view(np.uint8)
            if later:
                # A position that has found its heap wraps round below zero, beyond every later heap.
                position -= heaps[-1]
            for shown, end in enumerate(heaps):
                # A draw from this heap takes its whole family past the end; an earlier one, just one card.
                end -= _times(before[shown], size - shown, kind)
                if shown and size - shown > 1:
                    end += _times(before[shown - 1], size - shown - 1, kind)
    pairs, triplets = np.zeros(count, kind), np.zeros(count, kind)
    for size, heaps in ends.items():
        twins = kinds[size] - heaps[0] // size - (heaps[1] - heaps[0]) // (size - 1)
        exactly_two = (heaps[2] - heaps[1]) // (size - 2) if size > 2 else twins
        pairs += exactly_two
        triplets += twins - exactly_two
    return pairs, triplets


def _times(flags: Numbers, factor: int, kind: type[np.integer]) -> Numbers:
    return flags if factor == 1 else flags * kind(factor)


def _by_family(held: NDArray[np.bool_], deck: tuple[int, ...]) -> Numbers:
    return np.add.reduceat(held, np.cumsum((0, *deck[:-1])), axis=1, dtype=np.int16)


def waits(deck: tuple[int, ...], at_least: int, count: int, rng: Generator) -> Numbers:
    """The position in a shuffle at which some family first shows `at_least` cards."""
    positions = shuffles(sum(deck), count, rng)
    first, start = np.full(count, sum(deck)), 0
    for size, families in Counter(size for size in deck if size >= at_least).items():
        block = positions[:, start : start + size * families].reshape(count, families, size)
        first = np.minimum(first, np.sort(block, axis=2)[:, :, at_least - 1].min(axis=1) + 1)
        start += size * families
    return first


def crowds(days: int, people: int, count: int, rng: Generator) -> Numbers:
    """The most people who share one day."""
    if people == 0:
        return np.zeros(count, int)
    born = np.sort(rng.integers(days, size=(count, people), dtype=np.int32), axis=1)
    place = np.arange(people, dtype=np.int32)
    first_of_day = np.maximum.accumulate(place * (np.diff(born, axis=1, prepend=np.int32(-1)) > 0), axis=1)
    return (place - first_of_day).max(axis=1) + 1


def lone_games(deck: tuple[int, ...], hand: int, answers: Choices, count: int, rng: Generator) -> Numbers:
    """The turns that each lone player takes, with a real shuffle for every turn."""
    deck = tuple(sorted(deck, reverse=True))
    family = np.repeat(np.arange(len(deck)), deck)
    rank = np.concatenate([np.arange(size) for size in deck])
    useful = np.array(deck) >= 3
    wants = np.array([[answers.get((p, t), False) for t in range(ROWS + 1)] for p in range(ROWS + 1)])
    boarded = np.zeros((count, len(deck)), np.int8)
    turns: list[int] = []
    turn = 0
    while len(boarded):
        turn += 1
        order = shuffles(len(family), len(boarded), rng)
        loose = np.take_along_axis(rank >= boarded[:, family], order, axis=1)
        held = np.empty_like(loose)
        np.put_along_axis(held, order, loose & (loose.cumsum(axis=1) <= hand), axis=1)
        shown = _by_family(held, deck)
        boarded[(boarded == 2) & (shown > 0)] = 3
        whole = (boarded == 0) & (shown >= 3)
        boarded[whole & (whole.cumsum(axis=1) <= ROWS - (boarded > 0).sum(axis=1, keepdims=True))] = 3
        triplets = (boarded == 3).sum(axis=1)
        for _ in range(ROWS):
            offered = (boarded == 0) & (shown == 2) & useful
            willing = np.flatnonzero(wants[(boarded == 2).sum(axis=1), triplets] & offered.any(axis=1))
            boarded[willing, offered[willing].argmax(axis=1)] = 2
        turns += [turn] * int((triplets == ROWS).sum())
        boarded = boarded[triplets < ROWS]
        # By rows, because with a large deck the first whole game can take many seconds.
        tick(1 - int((ROWS - triplets).sum()) / (ROWS * count))
    return np.array(turns)
