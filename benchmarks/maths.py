"""Exact counting against icepool, and dealing against NumPy: uv run python benchmarks/maths.py

Every route starts with cold caches and must give the same Fractions. The routes take turns, and each is
judged by its least CPU time. The exit status is 1 if a goal is missed.
"""

import gc
import sys
import threading
import time
from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import pairwise
from math import comb

import icepool
import numpy as np
import psutil

from vichinghi_lab import exact, simulate

ROUNDS = 15
STANDARD = [3] * 24
# A tally (cards, pairs, triplets) is packed in one int, which icepool adds faster than a tuple or Vector.
BASE = 1024


def packed(shown):
    return (shown * BASE + (shown == 2)) * BASE + (shown >= 3)


def family_die(size):
    return icepool.Die({packed(shown): comb(size, shown) for shown in range(size + 1)})


def by_hand(die, hands):
    counts = {hand: {} for hand in hands}
    for outcome, ways in die.items():
        if outcome // BASE**2 in counts:
            counts[outcome // BASE**2][divmod(outcome % BASE**2, BASE)] = ways
    totals = {hand: sum(counts[hand].values()) for hand in hands}
    return [{cell: Fraction(ways, totals[hand]) for cell, ways in counts[hand].items()} for hand in hands]


class PoolTally(icepool.MultisetEvaluator):
    """Adds up the dice, and drops a branch as soon as it has too many cards."""

    def __init__(self, most):
        self.limit = (most + 1) * BASE**2

    def initial_state(self, order, outcomes, *sizes):
        if order != icepool.Order.Descending:
            raise icepool.UnsupportedOrder
        return 0

    def next_state(self, state, order, outcome, count):
        state += outcome * count
        return state if state < self.limit else icepool.Reroll


class DealTally(icepool.MultisetEvaluator):
    def initial_state(self, order, outcomes, *sizes):
        return 0

    def next_state(self, state, order, outcome, count):
        return state + packed(count)

    @property
    def next_state_key(self):
        return type(self)


def icepool_pool(sizes, hands):
    """One die for each family and one pool for each size, evaluated once for all the hands."""
    tally = PoolTally(max(hands))
    pools = [tally.evaluate(family_die(size).pool(families)) for size, families in Counter(sizes).items()]
    return by_hand(added(pools, hands), hands)


def icepool_sum(sizes, hands):
    """The same dice added one at a time."""
    return by_hand(added([family_die(size) for size in sizes], hands), hands)


def added(dice, hands):
    total, limit = dice[0], (max(hands) + 1) * BASE**2
    for die in dice[1:]:
        total = icepool.Die({outcome: ways for outcome, ways in (total + die).items() if outcome < limit})
    return total


def icepool_deal(sizes, hands):
    """A real deck with an evaluator, whose cache is shared by the hands."""
    deck, tally = icepool.Deck(dict(enumerate(sizes))), DealTally()
    return [by_hand(tally.evaluate(deck.deal(hand)), [hand])[0] for hand in hands]


def ours(sizes, hands):
    return [exact.hand_distribution(sizes, hand) for hand in hands]


def numpy_hands(trials):
    rng, cells = np.random.default_rng(1), Counter()
    for done in range(0, trials, 2**13):
        shown = rng.multivariate_hypergeometric(STANDARD, 18, min(2**13, trials - done), method="count")
        codes = np.array([0, 0, 8, 1], np.uint8)[shown].sum(axis=1, dtype=np.uint8)
        cells.update({divmod(code, 8): times for code, times in enumerate(np.bincount(codes).tolist())})
    return cells


def numpy_draws_alone(trials):
    rng = np.random.default_rng(1)
    for done in range(0, trials, 2**13):
        rng.multivariate_hypergeometric(STANDARD, 18, min(2**13, trials - done), method="count")


def our_hands(trials):
    return simulate.hands(STANDARD, 18, trials, seed=1, progress=False)


def forget():
    """Empty every cache of icepool and of this package."""
    icepool.math.comb_row_cache.clear()
    for name, module in list(sys.modules.items()):
        if name.startswith(("icepool", "vichinghi_lab")):
            owners = [module, *(value for value in vars(module).values() if isinstance(value, type))]
            for value in (value for owner in owners for value in vars(owner).values()):
                getattr(getattr(value, "__func__", value), "cache_clear", lambda: None)()
    gc.collect()


def race(routes):
    """Seconds and results by route. One that is far behind the others of its kind is timed only once."""
    # Windows counts CPU time in steps of 16 ms, longer than some of these runs.
    clock = time.perf_counter if sys.platform == "win32" else time.process_time
    seconds, results = dict.fromkeys(routes, float("inf")), {}
    for lap in range(ROUNDS):
        for name, route in routes.items():
            if (
                lap
                and name != "ours"
                and seconds[name] > 2 * min(s for n, s in seconds.items() if n != "ours")
            ):
                continue
            forget()
            start = clock()
            results[name] = route()
            seconds[name] = min(seconds[name], clock() - start)
    return seconds, results


def judged(work, seconds, goal):
    peer = min((name for name in seconds if name != "ours"), key=seconds.get)
    ratio = seconds[peer] / seconds["ours"]
    print(f"{work}: {ratio:.1f} times as fast as {peer} (goal {goal})")
    print("    " + ", ".join(f"{name} {1000 * time:.2f} ms" for name, time in seconds.items()), flush=True)
    return ratio >= goal


def counting(work, sizes, hands, goal):
    routes = {
        "ours": ours,
        "icepool pool": icepool_pool,
        "icepool sum": icepool_sum,
        "icepool deal": icepool_deal,
    }
    seconds, results = race({name: partial(route, sizes, hands) for name, route in routes.items()})
    assert all(result == results["ours"] for result in results.values()), "the routes disagree"
    return judged(work, seconds, goal)


def laws():
    """icepool is given the same function of the whole draw, by each of its ways to list draws."""

    def spread(draw):
        return max(draw) - min(draw) + len(set(draw))

    def rises(draw):
        return sum(a < b for a, b in pairwise(draw))

    def one(work, bag, draws, measure, peers, **how):
        routes = {"ours": partial(exact.law, bag, draws, measure, **how)} | peers
        seconds, results = race(routes)
        for die in (results[name] for name in peers):
            assert {value: die.probability(value) for value in die} == results["ours"], "the routes disagree"
        return judged(f"exact.law, {work}", seconds, 1)

    def unordered(make):
        return {
            "icepool expand": lambda: make().expand().map(spread, star=False),
            "icepool map": lambda: icepool.map(spread, make(), star=False),
        }

    die, ranks, lottery = range(1, 7), dict.fromkeys(range(1, 11), 4), {1: 6, 0: 84}
    in_order = {"icepool map": lambda: icepool.map(lambda *draw: rises(draw), *[icepool.Die(die)] * 6)}
    return [
        one("ten dice", die, 10, spread, unordered(lambda: icepool.Die(die).pool(10)), replace=True),
        one("five of forty cards by rank", ranks, 5, spread, unordered(lambda: icepool.Deck(ranks).deal(5))),
        one("four of thirty", range(30), 4, spread, unordered(lambda: icepool.Deck(range(30)).deal(4))),
        one("six of ninety", lottery, 6, spread, unordered(lambda: icepool.Deck(lottery).deal(6))),
        one("six dice in order", die, 6, rises, in_order, replace=True, ordered=True),
    ]


def dealing():
    trials = 1_000_000
    routes = {"ours": our_hands, "NumPy": numpy_hands, "NumPy without counting": numpy_draws_alone}
    seconds, results = race({name: partial(route, trials) for name, route in routes.items()})
    gap = max(abs(results["ours"][cell] - times) for cell, times in results["NumPy"].items()) / trials
    assert gap < 0.003, "the samplers disagree"
    return judged("simulate.hands, standard deck, hand 18", seconds, 6)


def memory():
    """Run before anything else, while the process has no freed memory to reuse."""
    process, finished = psutil.Process(), threading.Event()
    start = peak = process.memory_info().rss

    def watch():
        nonlocal peak
        while not finished.wait(0.001):
            peak = max(peak, process.memory_info().rss)

    watcher = threading.Thread(target=watch)
    watcher.start()
    our_hands(10_000_000)
    finished.set()
    watcher.join()
    print(f"ten million hands: {(peak - start) / 1e6:.1f} MB above the start (goal at most 50)")
    return peak - start <= 50e6


def scaling():
    seconds, _ = race({"ours": partial(our_hands, 1_000_000), "ten times": partial(our_hands, 10_000_000)})
    ratio = seconds["ten times"] / seconds["ours"]
    print(f"ten times the trials: {ratio:.1f} times as long (goal 7 to 13)")
    return 7 <= ratio <= 13


if __name__ == "__main__":
    met = [
        memory(),
        counting("hand_distribution, 24 families of 3, hands 14 to 24", STANDARD, range(14, 25), 10),
        counting("hand_distribution, 81 families of 3, hand 60", [3] * 81, [60], 20),
        counting("hand_distribution, eight families each of 2 to 6, hand 40", [2, 3, 4, 5, 6] * 8, [40], 5),
        *laws(),
        dealing(),
        scaling(),
    ]
    sys.exit(not all(met))
