"""No test here reads the time. The clock is a count of the lines of our code that have run."""

import io
import sys
from contextlib import contextmanager
from fractions import Fraction
from itertools import count, pairwise
from math import perm
from threading import Thread

import pytest

from vichinghi_lab import exact, set_language, simulate, strategies, working
from vichinghi_lab.maths import bars, progress
from vichinghi_lab.strategies import always, triplets_only

D = [3] * 24
MIXED = [2, 3, 4, 5, 6] * 6
LINES_A_SECOND = 10_000


def slow(*_):
    return exact.p_twins(MIXED, 30) > 0


LONG_WORK = {
    "threes": lambda: exact.hand_distribution([3] * 200, 300),
    "one size": lambda: exact.hand_distribution([5] * 100, 200),
    "mixed": lambda: exact.hand_distribution(MIXED, 60),
    "p_twins": lambda: exact.p_twins([40, 41, 42] * 4, 400, 35),
    "twins_curve": lambda: exact.twins_curve([40, 41, 42] * 4, 35),
    "waiting_time": lambda: exact.waiting_time([40, 41, 42] * 4, 35),
    "expected_draws": lambda: exact.expected_draws([40, 41, 42] * 4, 35),
    "p_birthday": lambda: exact.p_birthday(365, 500, 30),
    "birthday_curve": lambda: exact.birthday_curve(365, 500, 30),
    "third_twin": lambda: exact.third_twin(
        dict.fromkeys(range(50), 10), {1: 9}, missing=100, notice=Fraction(1, 2)
    ),
    "expected_turns": lambda: exact.expected_turns([3, 4, 5] * 3, 12, always),
    "best_strategy": lambda: exact.best_strategy(D, 18),
    "law": lambda: exact.law(range(6), 3, slow, replace=True),
    "simulated law": lambda: simulate.law(range(6), 3, slow, 30, seed=1),
    "choices": lambda: strategies.choices(slow, 18),
    "working of turns": lambda: working(exact.expected_turns, [3, 4] * 3, 9, always),
    "working of birthdays": lambda: working(exact.p_birthday, 365, 200),
    "working of an order": lambda: working(perm, 500, 400),
    "hands": lambda: simulate.hands([2, 3, 4, 5, 6] * 50, 500, 3, seed=1),
    "hand_sequence": lambda: simulate.hand_sequence([2, 3, 4, 5, 6] * 50, 500, 3, seed=1),
    "event": lambda: simulate.event(D, 3, slow, 30, seed=1),
    "lone_turns": lambda: simulate.lone_turns([3] * 60, 7, triplets_only, 2, seed=1),
    "tournament": lambda: simulate.tournament([triplets_only] * 6, 1, seed=1),
}


class Watcher(bars.Bar):
    """Stands in for the bar and for the clock."""

    def __init__(self):
        self.lines, self.times, self.shown, self.cleared = 0, [], [], 0

    def clock(self):
        return self.lines / LINES_A_SECOND

    def show(self, share, words):
        self.times.append(self.clock())
        self.shown.append((share, words))

    def clear(self):
        self.cleared += 1

    @contextmanager
    def counting(self):
        def trace(frame, event, _):
            self.lines += 1
            return trace if frame.f_globals.get("__name__", "").startswith("vichinghi_lab") else None

        before = sys.gettrace()
        sys.settrace(trace)
        try:
            yield
        finally:
            sys.settrace(before)


@pytest.fixture
def watcher(monkeypatch):
    set_language("en")
    watcher = Watcher()
    monkeypatch.setattr(progress, "monotonic", watcher.clock)
    monkeypatch.setattr(progress, "bar_here", lambda: watcher)
    return watcher


@pytest.fixture
def racing_clock(monkeypatch):
    monkeypatch.setattr(progress, "monotonic", count().__next__)


@pytest.mark.parametrize("work", LONG_WORK.values(), ids=LONG_WORK)
def test_no_work_is_silent_for_long_and_it_has_one_bar(work, watcher):
    work()  # imports and catalogues are not the work
    with watcher.counting():
        work()
    assert watcher.clock() > 1.5
    assert max(after - before for before, after in pairwise([0, *watcher.times, watcher.clock()])) < 1.5
    assert watcher.cleared == 1


def test_quick_work_shows_nothing(watcher):
    with watcher.counting():
        exact.p_twins(D, 18)
    assert not watcher.shown and not watcher.cleared


@pytest.mark.parametrize("work", LONG_WORK.values(), ids=LONG_WORK)
def test_a_stop_ends_the_work_with_a_sentence_and_takes_the_bar_away(work, watcher, racing_clock):
    def stop(share, words):
        raise KeyboardInterrupt

    watcher.show = stop
    with pytest.raises(KeyboardInterrupt, match=r"^Stopped (before|after 0 of)"):
        work()
    assert watcher.cleared == 1


def test_the_bar_moves_before_the_first_long_game_ends(watcher, racing_clock):
    games = simulate.lone_turns(D, 6, triplets_only, 20, seed=1)
    shares = [share or 0 for share, _ in watcher.shown]
    assert shares == sorted(shares) and shares[-1] == 1
    assert any(shares[: shares.index(1) - max(games) + min(games)])


def test_a_function_hears_from_inside_a_slow_batch_and_there_is_no_bar(watcher, racing_clock):
    reports = []
    games = simulate.lone_turns(D, 6, triplets_only, 20, seed=1, progress=lambda *told: reports.append(told))
    assert reports == sorted(reports) and len(set(reports)) > 10 and reports[-1] == (20, 20)
    assert games == simulate.lone_turns(D, 6, triplets_only, 20, seed=1, progress=False)
    assert not watcher.shown


def test_work_inside_an_event_keeps_to_the_outer_runs_bar(watcher, racing_clock):
    def inner(_):
        return simulate.hands(D, 3, 5, seed=1).total()

    simulate.event(D, 3, inner, 7, seed=1, progress=False)
    assert not watcher.shown
    simulate.event(D, 3, inner, 7, seed=1)
    assert {words.split(",")[0] for share, words in watcher.shown if share} == {
        f"{n} of 7" for n in range(1, 8)
    }


@pytest.mark.parametrize(
    ("terminal", "wanted", "shown"), [(True, None, True), (True, False, False), (False, None, False)]
)
def test_only_a_terminal_gets_a_bar_and_it_is_wiped(terminal, wanted, shown, monkeypatch, racing_clock):
    screen = io.StringIO()
    screen.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", screen)
    set_language("it")
    simulate.hands(D, 2, 200_000, progress=wanted)
    assert ("su 200\u00a0000" in screen.getvalue()) == screen.getvalue().endswith("  \r") == shown


def test_only_the_main_thread_shows_a_bar(monkeypatch, racing_clock):
    screen = io.StringIO()
    screen.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", screen)
    set_language("it")
    room = Thread(target=exact.p_twins, args=(D, 18))
    room.start()
    room.join()
    assert not screen.getvalue()
    exact.p_twins(D, 18)
    assert "Calcolo in corso da 1 s" in screen.getvalue()
