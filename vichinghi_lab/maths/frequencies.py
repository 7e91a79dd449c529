"""How the frequency of an event behaves over a run of independent hands."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Run = Sequence[bool] | NDArray[np.bool_]
Runs = Sequence[Run] | NDArray[np.bool_]

_TAIL = 0.025


def is_run(given: Any) -> bool:
    run = np.asarray(given, bool)
    return run.ndim == 1 and run.size > 0


def so_far(run: Run, after: Sequence[int]) -> list[float]:
    """The frequency of the hits after each of those numbers of hands.

    >>> so_far([True, False, False, False], [1, 2, 4])
    [1.0, 0.5, 0.25]
    """
    hands = np.asarray(after)
    return list((np.cumsum(np.asarray(run, bool))[hands - 1] / hands).tolist())


def funnel(p: float, hands: int) -> tuple[float, float]:
    """The band that holds the frequency after that many hands in at least 95 runs of 100.

    The successes are binomial, and less than 2.5% of them is cut from each end. The edges are
    interpolated between two counts: that smooths the band, and leaves the same counts inside it. The
    usual p ± 1.96·√(p(1 − p)/n) would be wrong for a few hands, or for twins that are nearly certain.

    >>> [round(100 * edge, 1) for edge in funnel(0.5, 100)]
    [39.7, 60.3]
    """
    if p in (0, 1):
        return p, p
    k = np.arange(hands)
    steps = np.log((hands - k) / (k + 1)) + np.log(p) - np.log1p(-p)
    chances = np.exp(hands * np.log1p(-p) + np.concatenate(([0], np.cumsum(steps))))
    low, high = (np.interp(_TAIL, np.cumsum(each), np.arange(hands + 1)) for each in (chances, chances[::-1]))
    return float(low / hands), float(1 - high / hands)


def droughts(run: Run) -> NDArray[np.intp]:
    """For each hand, how many hands in a row had missed just before it.

    >>> droughts([False, False, True, False]).tolist()
    [0, 1, 2, 0]
    """
    place = np.arange(len(run))
    last_hit = np.maximum.accumulate(np.where(run, place, -1))
    return place - 1 - np.concatenate(([-1], last_hit[:-1]))


def after_droughts(runs: Runs, longest: int) -> list[tuple[int, int]]:
    """For 0, 1, 2… misses in a row or more: the hits among the hands that came next, and those hands.

    The runs are pooled before dividing. A mean of each short run's own share would come out too high.

    >>> after_droughts([[False, False, True, False]], 2)
    [(1, 4), (1, 2), (1, 1)]
    """
    hits = np.concatenate([np.asarray(run, bool) for run in runs])
    before = np.concatenate([droughts(run) for run in runs])
    chosen = (before >= k for k in range(longest + 1))
    return [(int(np.count_nonzero(hits & each)), int(np.count_nonzero(each))) for each in chosen]
