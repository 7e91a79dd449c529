"""Simulations. They deal cards and never sample from an exact law, or the agreement would teach nothing.

The same seed and arguments give the same result. `progress` is None for a bar on long runs, False for
none, or a function that is given (done, total).
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from numbers import Real
from typing import Any, TypeVar

import numpy as np
from numpy.random import Generator

from . import checks, dealing, runs
from .checks import Sizes
from .dealing import Numbers
from .laws import Bag, Drawing, Measure
from .lone_player import long_game, require_a_win
from .progress import Progress, Watch, tick
from .refusals import BadType, BadValue
from .runs import Seed
from .strategy import Strategy, choices

T = TypeVar("T")

MAX_KEPT = 10_000_000
MAX_LONE_TURNS = 50_000


def hands(
    sizes: Sizes, hand: int, trials: int, seed: Seed = None, *, progress: Progress = None
) -> Counter[tuple[int, int]]:
    """Deal that many hands, and count them by (families with exactly 2 cards, families with 3 or more).

    >>> hands([3, 3], 5, 1000, seed=1)
    Counter({(1, 1): 1000})
    """
    deck, hand = checks.deck_and_hand(sizes, hand)
    trials = runs.affordable(trials, dealing.hand_seconds(deck, hand))
    return _tally(partial(_hands, deck, hand), trials, dealing.hand_batch(deck), seed, progress)


def hand_batches(
    deck: tuple[int, ...], hand: int, trials: int, seed: Seed
) -> Iterator[Counter[tuple[int, int]]]:
    """What `hands` counts, a few milliseconds' worth at a time, for a caller that must not wait."""
    rng, batch = dealing.generator(runs.entropy(seed)), dealing.hand_batch(deck)
    deck, hand = checks.deck_and_hand(deck, hand)
    for done in range(0, trials, batch):
        yield Counter(_hands(deck, hand, min(batch, trials - done), rng))


def _hands(deck: tuple[int, ...], hand: int, count: int, rng: Generator) -> dict[tuple[int, int], int]:
    pairs, triplets = dealing.pairs_and_triplets(deck, hand, count, rng)
    columns = hand // 3 + 1
    cells = _counted(pairs * np.int32(columns) + triplets)
    return {divmod(cell, columns): times for cell, times in cells.items()}


def hand_sequence(
    sizes: Sizes, hand: int, trials: int, seed: Seed = None, *, progress: Progress = None
) -> Numbers:
    """The hands that `hands` counts, in the order dealt: an array with one row (pairs, triplets) for each.

    >>> hand_sequence([3, 3], 5, 2, seed=1).tolist()
    [[1, 1], [1, 1]]
    """
    deck, hand = checks.deck_and_hand(sizes, hand)
    trials = runs.affordable(trials, dealing.hand_seconds(deck, hand), MAX_KEPT)
    rng = dealing.generator(runs.entropy(seed))
    dealt, done = np.empty((trials, 2), np.int32), 0
    with runs.running(trials, progress, lambda: (done, dealt[:done])) as watch:
        while done < trials:
            count = min(dealing.hand_batch(deck), trials - done)
            with watch.batch(count):
                dealt.T[:, done : done + count] = dealing.pairs_and_triplets(deck, hand, count, rng)
                done += count
    return dealt


def waiting_times(
    sizes: Sizes, trials: int, seed: Seed = None, *, at_least: int = 2, progress: Progress = None
) -> Counter[int]:
    """Shuffle, turn cards until some family shows `at_least`, and count the trials by the cards turned.

    >>> sorted(waiting_times([2, 2], 100, seed=1))
    [2, 3]
    """
    deck, at_least = checks.reachable(sizes, at_least)
    trials = runs.affordable(trials, sum(deck) * 4e-8)
    return _tally(
        partial(first_waits, deck, at_least), trials, dealing.shuffle_batch(sum(deck)), seed, progress
    )


def first_waits(deck: tuple[int, ...], at_least: int, count: int, rng: Generator) -> dict[int, int]:
    return _counted(dealing.waits(deck, at_least, count, rng))


def third_twin_waits(
    hidden: int, trials: int, seed: Seed = None, *, missing: int = 1, progress: Progress = None
) -> Counter[int]:
    """Shuffle the hidden cards, turn them until a missing twin shows, and count by the cards turned.

    >>> sorted(third_twin_waits(3, 100, seed=1))
    [1, 2, 3]
    """
    hidden, missing = checks.hidden_twins(hidden, missing)
    trials = runs.affordable(trials, hidden * 2e-8)
    return _tally(
        partial(third_waits, hidden, missing), trials, dealing.shuffle_batch(hidden), seed, progress
    )


def third_waits(hidden: int, missing: int, count: int, rng: Generator) -> dict[int, int]:
    return _counted(dealing.shuffles(hidden, count, rng)[:, :missing].min(axis=1) + 1)


def birthdays(
    days: int, people: int, trials: int, seed: Seed = None, *, progress: Progress = None
) -> Counter[int]:
    """Give everybody a random birthday, and count the trials by the most people who share one day.

    >>> birthdays(1, 5, 10, seed=1)
    Counter({5: 10})
    """
    days, people = checks.party(days, people)
    trials = runs.affordable(trials, (people + 5) * 1.5e-8)

    def deal(count: int, rng: Generator) -> dict[int, int]:
        return _counted(dealing.crowds(days, people, count, rng))

    return _tally(deal, trials, dealing.shuffle_batch(people), seed, progress)


def event(
    sizes: Sizes,
    hand: int,
    function: Callable[[Any], Hashable],
    trials: int,
    seed: Seed = None,
    *,
    progress: Progress = None,
) -> Counter[Any]:
    """Deal hands to a function of your own, and count its answers: True and False, numbers, or words.

    With a Deck the function is given a Hand of vikings. With a list of sizes it is given a tuple of
    family numbers, in which equal numbers are twins. The cards come in the order dealt.

    >>> event([3, 3], 3, lambda cards: len(set(cards)) < 3, 100, seed=1)
    Counter({True: 100})
    """
    deck, hand = checks.deck_and_hand(sizes, hand)
    trials = runs.affordable(trials, 3e-6 + sum(deck) * 2e-8 + hand * 2e-7)
    cards: Any = getattr(sizes, "cards", None) or tuple(np.repeat(range(len(deck)), deck).tolist())

    def answer(order: list[int]) -> Hashable:
        given = checks.call("event", function, type(cards)([cards[card] for card in order]))
        if isinstance(given, np.generic):
            given = given.item()
        if not _is_countable(given):
            raise BadType("event.answer", name=checks.name_of(function), given=checks.shown(given))
        return given

    def deal(count: int, rng: Generator) -> Counter[Hashable]:
        answers: Counter[Hashable] = Counter()
        for done, order in enumerate(dealing.shuffles(len(cards), count, rng)[:, :hand].tolist()):
            tick(done / count)
            answers[answer(order)] += 1
        return answers

    # Small batches, because nobody knows how slow the function is.
    tally = _tally(deal, trials, 64, seed, progress)
    number = next((each for each in tally if isinstance(each, Real) and each not in (0, 1)), None)
    if number is None or any(each is True for each in tally):
        return tally
    counted = _Numbers(tally)
    counted.refusal = {"name": checks.name_of(function), "given": checks.shown(number)}
    return counted


class _Numbers(Counter[Any]):
    """To Python True is 1, so `[True]` would give the hands whose number is exactly 1."""

    refusal: dict[str, str] = {}  # noqa: RUF012 (never changed in place)

    def __getitem__(self, answer: Any) -> int:
        if answer is True and self.refusal:
            raise BadType("event.not_yes_or_no", **self.refusal)
        return super().__getitem__(answer)

    def __repr__(self) -> str:
        return repr(Counter(dict(self)))


def law(
    bag: Bag,
    draws: int,
    measure: Measure,
    trials: int,
    seed: Seed = None,
    *,
    replace: bool = False,
    ordered: bool = False,
    progress: Progress = None,
) -> Counter[Any]:
    """Draw from a bag that many times, and count the values of `measure`. The rest is as in `exact.law`.

    >>> law({"red": 2, "blue": 1}, 3, lambda draw: draw, 10, seed=1)
    Counter({('red', 'red', 'blue'): 10})
    """
    drawing = Drawing.of(bag, draws, replace, ordered)
    size, draws, ends = sum(drawing.counts), drawing.draws, np.cumsum(drawing.counts)
    trials = runs.affordable(trials, (3e-6 if replace else 1.5e-5) + draws * 2e-7)

    def deal(count: int, rng: Generator) -> Counter[Hashable]:
        kinds = np.searchsorted(ends, dealing.drawn(size, draws, drawing.replace, count, rng), side="right")
        values: Counter[Hashable] = Counter()
        for done, draw in enumerate((kinds if ordered else np.sort(kinds)).tolist()):
            tick(done / count)
            values[drawing.measured(measure, [drawing.items[kind] for kind in draw])] += 1
        return values

    return _tally(deal, trials, 256, seed, progress)


def lone_turns(
    sizes: Sizes, hand: int, strategy: Strategy, trials: int, seed: Seed = None, *, progress: Progress = None
) -> Counter[int]:
    """Play the lone player of `exact.expected_turns` with real shuffles, and count the games by their turns.

    >>> from .strategy import always
    >>> lone_turns([3, 3, 3], 9, always, 10, seed=1)
    Counter({1: 10})
    """
    deck, hand = checks.deck_and_hand(sizes, hand)
    with Watch(progress is not False and not callable(progress)):
        answers = choices(strategy, hand)
    require_a_win(deck, hand, answers)
    if long_game(deck, hand) > MAX_LONE_TURNS:
        raise BadValue("too_long.game")
    seconds = long_game(deck, hand) * (100 + sum(deck)) * 3e-8
    trials = runs.affordable(trials, seconds)

    def deal(count: int, rng: Generator) -> dict[int, int]:
        return _counted(dealing.lone_games(deck, hand, answers, count, rng))

    return _tally(
        deal, trials, min(dealing.shuffle_batch(sum(deck)), 64 + int(0.5 / seconds)), seed, progress
    )


def _is_countable(answer: object) -> bool:
    """Something that two hands can have in common. None is a forgotten `return`."""
    if isinstance(answer, tuple | frozenset):
        return all(part is None or _is_countable(part) for part in answer)
    return answer is not None and type(answer).__hash__ not in (None, object.__hash__) and answer == answer


def _counted(values: Numbers) -> dict[int, int]:
    times = np.bincount(values)
    found = np.flatnonzero(times)
    return dict(zip(found.tolist(), times[found].tolist(), strict=True))


def _tally(
    deal: Callable[[int, Generator], dict[T, int]], trials: int, batch: int, seed: Seed, progress: Progress
) -> Counter[T]:
    rng = dealing.generator(runs.entropy(seed))
    tally: Counter[T] = Counter()
    with runs.running(trials, progress, lambda: (tally.total(), tally)) as watch:
        for done in range(0, trials, batch):
            count = min(batch, trials - done)
            with watch.batch(count):
                counted = deal(count, rng)
                # One step, so that an interrupt cannot keep a batch's low outcomes and lose its high ones.
                dict.update(tally, {outcome: tally[outcome] + times for outcome, times in counted.items()})
    return tally
