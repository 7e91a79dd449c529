"""Dealing cards for many trials at once. Nothing here knows a probability."""

from collections import Counter

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from .strategy import ROWS, Choices

Numbers = NDArray[np.integer]

# With more different sizes than this, following them all costs more than shuffling the whole deck.
_MANY_SIZES = 12


def below(limit: int, count: int, rng: Generator) -> Numbers:
    """Numbers from 0 to limit − 1, all equally likely, from 16 random bits each.

    The 65,536 values are cut into `limit` equal runs. The few left over would favour some run, so
    they are drawn again.
    """
    if limit == 1:
        return np.zeros(count, np.uint16)
    bits = rng.bit_generator.random_raw((count + 3) // 4).view(np.uint16)[:count]
    numbers = bits // np.uint16(65_536 // limit)
    again = np.flatnonzero(numbers >= limit)
    numbers[again] = rng.integers(limit, size=len(again))
    return numbers


def shuffles(cards: int, count: int, rng: Generator) -> Numbers:
    """One shuffle to a row. Read it as the card at each position, or as the position of each card."""
    rows = np.tile(np.arange(cards), (count, 1))
    return rng.permuted(rows, axis=1, out=rows)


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

    A trial need not know which card is where. It keeps its undealt cards in heaps, by the size of
    their family and by whether that has shown 0, 1 or 2 cards; all others lie at the end. A draw falls
    in one heap, and the twins of that card move on to the next.
    """
    cards = sum(deck)
    kind = np.uint8 if cards < 256 else np.uint16
    kinds = Counter(size for size in deck if size >= 2)
    heaps = {
        (size, shown): np.full(count, 0 if shown else size * families, kind)
        for size, families in kinds.items()
        for shown in reversed(range(min(size, 3)))
    }
    for dealt in range(hand):
        position = below(cards - dealt, count, rng).astype(kind, copy=False)
        for (size, shown), heap in heaps.items():
            drawn = (position < heap).view(np.uint8)
            # After its heap is found, a position wraps round below zero and is too large for any other.
            position -= heap
            heap -= drawn * kind(size - shown)
            if (size, shown + 1) in heaps:
                heaps[size, shown + 1] += drawn * kind(size - shown - 1)
    pairs, triplets = np.zeros(count, kind), np.zeros(count, kind)
    for size, families in kinds.items():
        twins = families - heaps[size, 0] // size - heaps[size, 1] // (size - 1)
        exactly_two = heaps[size, 2] // (size - 2) if size > 2 else twins
        pairs += exactly_two
        triplets += twins - exactly_two
    return pairs, triplets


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
    return np.array(turns)
