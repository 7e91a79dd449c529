from collections import Counter
from fractions import Fraction
from itertools import pairwise, permutations
from math import comb, sqrt
from types import SimpleNamespace

import numpy as np
import pytest

from vichinghi_lab import Deck, Hand, exact, set_language, simulate, strategies
from vichinghi_lab.maths import dealing

STANDARD = [3] * 24
RUNS = {
    "hands": lambda trials, *seed, **more: simulate.hands(STANDARD, 18, trials, *seed, **more),
    "waiting_times": lambda trials, *seed, **more: simulate.waiting_times(STANDARD, trials, *seed, **more),
    "third_twin_waits": lambda trials, *seed, **more: simulate.third_twin_waits(70, trials, *seed, **more),
    "birthdays": lambda trials, *seed, **more: simulate.birthdays(12, 40, trials, *seed, **more),
    "event": lambda trials, *seed, **more: simulate.event(STANDARD, 3, max, trials, *seed, **more),
    "lone_turns": lambda trials, *seed, **more: simulate.lone_turns(
        STANDARD, 18, strategies.always, trials, *seed, **more
    ),
}


def fits(tally, law):
    """Pearson's test at about five standard deviations, with the rare outcomes pooled."""
    trials = sum(tally.values())
    if not set(tally) <= set(law):
        return False
    cells = [(tally[outcome], trials * float(p)) for outcome, p in law.items() if trials * p >= 10]
    cells.append((trials - sum(seen for seen, _ in cells), trials - sum(due for _, due in cells)))
    misfit = sum((seen - due) ** 2 / max(due, 5) for seen, due in cells)
    return misfit < len(cells) + 5 * sqrt(2 * len(cells))


@pytest.mark.parametrize(
    ("sizes", "hand", "trials"),
    [
        (STANDARD, 18, 1_000_000),
        (STANDARD, 72, 10),
        (STANDARD, 0, 10),
        ([], 0, 10),
        ([1], 1, 10),
        ([1] * 9, 4, 10),
        ([2] * 5, 5, 50_001),
        ([1, 2, 3, 4, 5, 6] * 2, 15, 100_000),
        ([3] * 84 + [2, 1], 40, 50_000),  # the most cards that one byte holds
        ([3] * 84 + [4], 40, 50_000),
        ([250, 3, 2], 200, 20_000),
        ([900, 90, 5, 3, 2], 400, 10_000),
        ([3] * 333, 100, 20_000),
        (range(1, 16), 20, 20_000),
    ],
    ids=lambda given: str(given)[:12],
)
def test_dealt_hands_follow_the_exact_law(sizes, hand, trials):
    tally = simulate.hands(sizes, hand, trials, seed=1)
    assert tally.total() == trials
    assert {type(number) for cell, times in tally.items() for number in (*cell, times)} == {int}
    assert fits(tally, exact.hand_distribution(sizes, hand))


def test_the_fit_notices_one_card_too_many_in_the_deck():
    assert not fits(
        simulate.hands([*STANDARD, 1], 18, 200_000, seed=1), exact.hand_distribution(STANDARD, 18)
    )


@pytest.mark.parametrize("sizes", [(3, 3), (2, 4, 1), (5, 2)], ids=str)
def test_every_sequence_of_draws_taken_once_gives_exactly_the_exact_law(sizes, monkeypatch):
    for hand in range(1, sum(sizes) + 1):
        every = np.indices(range(sum(sizes), sum(sizes) - hand, -1), np.uint8).reshape(hand, -1)
        monkeypatch.setattr(dealing, "positions", lambda *_, every=every: iter(every))
        tally = simulate.hands(sizes, hand, every.shape[1])
        assert {cell: Fraction(n, tally.total()) for cell, n in tally.items()} == exact.hand_distribution(
            sizes, hand
        )


def test_each_number_gives_a_different_sequence_of_draws(monkeypatch):
    monkeypatch.setattr(dealing, "below", lambda limit, count, rng: np.arange(limit, dtype=np.uint32))
    for cards, hand, kind in [(9, 4, np.uint8), (200, 2, np.uint8), (300, 2, np.uint16)]:
        draws = list(dealing.positions(cards, hand, 0, kind, None))
        codes = np.ravel_multi_index(draws, range(cards, cards - hand, -1))
        assert (np.bincount(codes) == 1).all()


def test_random_bits_that_would_favour_a_number_are_drawn_again():
    limit = 72 * 71 * 70 * 69
    run = 2**32 // limit
    bits = np.array([0, run - 1, run, run * limit - 1, run * limit, 2**32 - 1], np.uint32)
    rng = SimpleNamespace(
        bit_generator=SimpleNamespace(random_raw=lambda _: bits.view(np.uint64)),
        integers=lambda limit, size: np.full(size, 7),
    )
    assert dealing.below(limit, 6, rng).tolist() == [0, 0, 1, limit - 1, 7, 7]


def test_the_sequence_holds_the_hands_that_are_counted_and_they_are_independent():
    dealt = simulate.hand_sequence(STANDARD, 7, 70_000, seed=3)
    assert Counter(map(tuple, dealt.tolist())) == simulate.hands(STANDARD, 7, 70_000, seed=3)
    p = exact.p_twins(STANDARD, 7)
    law = {(a, b): (p if a else 1 - p) * (p if b else 1 - p) for a in (True, False) for b in (True, False)}
    assert fits(Counter(list(pairwise(dealt.any(axis=1).tolist()))[::2]), law)


@pytest.mark.parametrize(
    ("sizes", "at_least"), [(STANDARD, 2), (STANDARD, 3), ([4, 1, 2, 4, 6], 4), ([2, 1], 1)]
)
def test_waiting_times_follow_the_exact_law(sizes, at_least):
    tally = simulate.waiting_times(sizes, 20_000, seed=1, at_least=at_least)
    assert fits(tally, exact.waiting_time(sizes, at_least))


@pytest.mark.parametrize("missing", [1, 3])
def test_waits_for_the_third_twin_follow_the_exact_law(missing):
    tally = simulate.third_twin_waits(20, 20_000, seed=1, missing=missing)
    assert fits(tally, exact.third_twin_wait(20, missing=missing))


@pytest.mark.parametrize(("days", "people"), [(365, 23), (365, 500), (2, 9), (10**9, 5), (5, 1), (5, 0)])
def test_birthdays_follow_the_exact_law(days, people):
    tails = [1, *(exact.p_birthday(days, people, crowd) for crowd in range(1, 20))]
    law = {crowd: tails[crowd] - tails[crowd + 1] for crowd in range(19)}
    assert fits(simulate.birthdays(days, people, 5000, seed=1), {crowd: p for crowd, p in law.items() if p})


def test_an_event_is_given_family_numbers_in_the_order_dealt():
    orders = Counter(permutations([0, 0, 1, 2], 3))
    assert fits(simulate.event([2, 1, 1], 3, tuple, 5000, seed=1), {key: n / 24 for key, n in orders.items()})


def test_an_event_on_a_deck_is_given_a_hand_of_its_vikings():
    deck = Deck.standard()
    tally = simulate.event(deck, 18, lambda hand: (hand.pairs, hand.triplets), 3000, seed=1)
    assert fits(tally, exact.hand_distribution(deck, 18))
    assert simulate.event(deck, 72, lambda hand: type(hand) is Hand and set(hand) == set(deck), 3) == {
        True: 3
    }


def test_numpy_answers_of_an_event_are_counted_as_plain_ones():
    assert list(map(type, simulate.event([3], 2, lambda cards: np.all(np.array(cards) == 0), 5))) == [bool]


@pytest.mark.parametrize("run", RUNS.values(), ids=RUNS)
def test_a_seed_repeats_a_run_and_no_seed_does_not(run):
    assert run(500, 7) == run(500, np.int64(7)) != run(500, 8)
    assert run(500, "3B") == run(500, "3B") != run(500, -3)
    assert run(2000) != run(2000)
    assert run(0) == Counter()


@pytest.fixture(autouse=True)
def _still_clock(monkeypatch):
    """Only the ends of batches are reported, however slow the computer."""
    monkeypatch.setattr("vichinghi_lab.maths.progress.monotonic", lambda: 0)


def stop(done, total):
    raise KeyboardInterrupt


@pytest.mark.parametrize("run", RUNS.values(), ids=RUNS)
def test_an_interrupt_stops_the_run_and_keeps_the_finished_trials(run):
    set_language("en")
    with pytest.raises(KeyboardInterrupt, match=r"simulate\.interrupted\(\)") as stopped:
        run(1_000_000, 5, progress=stop)
    done = stopped.value.details["done"]
    assert 0 < done < 1_000_000
    assert simulate.interrupted() == run(done, 5)


def test_an_interrupted_sequence_keeps_only_dealt_hands():
    with pytest.raises(KeyboardInterrupt):
        simulate.hand_sequence(STANDARD, 18, 1_000_000, seed=5, progress=stop)
    kept = simulate.interrupted()
    assert np.array_equal(kept, simulate.hand_sequence(STANDARD, 18, len(kept), seed=5))


def test_progress_rises_to_the_total():
    reports = []
    simulate.hands(STANDARD, 2, 300_000, progress=lambda *report: reports.append(report))
    assert len(reports) > 2 and reports == sorted(set(reports)) and reports[-1] == (300_000, 300_000)


def test_wilsons_interval_has_the_values_that_newcombe_published():
    assert [round(x, 4) for x in simulate.frequency(81, 263)[1:]] == [0.2553, 0.3662]
    assert [round(x, 4) for x in simulate.frequency(0, 20)[1:]] == [0, 0.1611]
    assert simulate.frequency(20, 20).high == 1


def test_the_interval_of_a_frequency_covers_the_truth_95_times_in_100():
    intervals = [simulate.frequency(k, 200) for k in range(201)]
    covering = (k for k, (_, low, high) in enumerate(intervals) if low <= 0.3 <= high)
    assert sum(comb(200, k) * 0.3**k * 0.7 ** (200 - k) for k in covering) == pytest.approx(0.95, abs=0.01)


@pytest.mark.parametrize(("each", "t"), [(1, 12.706), (5, 2.262), (8, 2.131), (15, 2.045), (500, 1.962)])
def test_the_interval_of_a_mean_uses_students_t(each, t):
    value, _, high = simulate.mean({0: each, 2: each})
    assert (value, (high - value) * sqrt(2 * each - 1)) == pytest.approx((1, t), abs=0.001)


def test_a_number_is_not_counted_as_true():
    counted = simulate.event(Deck.standard(), 18, lambda hand: hand.pairs, 200, seed=1)
    one = simulate.event(Deck.standard(), 18, lambda hand: hand.pairs == 1, 200, seed=1)
    assert counted[1] == one[True] > 0 and repr(counted).startswith("Counter({")
    with pytest.raises(TypeError, match="gives numbers"):
        counted[True]
