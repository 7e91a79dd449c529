"""What a sample says, with a 95% interval."""

from collections.abc import Mapping
from math import inf, sqrt
from numbers import Real
from typing import Any, NamedTuple

from . import checks
from .refusals import BadType

_Z = 1.959964
# Student's t for 1, 2, 3… degrees of freedom. From there on its series is right to three decimals.
_T = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228, 2.201, 2.179, 2.160, 2.145)


class Estimate(NamedTuple):
    """A value from a sample, and an interval that holds the true one in about 95 samples of 100."""

    value: float
    low: float
    high: float


def frequency(successes: int, trials: int) -> Estimate:
    """successes/trials with Wilson's interval: every p that is within 1.96 of its own standard errors.

    >>> [round(x, 3) for x in frequency(0, 10)]
    [0.0, 0.0, 0.278]
    """
    trials = checks.whole("trials", trials, 1, 10**15)
    successes = checks.whole("successes", successes, 0, trials)
    middle = (successes + _Z**2 / 2) / (trials + _Z**2)
    reach = _Z * sqrt(successes * (trials - successes) / trials + _Z**2 / 4) / (trials + _Z**2)
    low, high = middle - reach if successes else 0.0, middle + reach if successes < trials else 1.0
    return Estimate(successes / trials, low, high)


def mean(counts: Mapping[Any, int]) -> Estimate:
    """The mean of a tally {value: times}, give or take Student's t times its standard error.

    >>> [round(x, 2) for x in mean({1: 50, 3: 50})]
    [2.0, 1.8, 2.2]
    """
    if not isinstance(counts, Mapping) or not all(isinstance(value, Real) for value in counts):
        raise BadType("tally", given=checks.shown(counts))
    tally = [(float(value), checks.whole("trials", times, 0, 10**15)) for value, times in counts.items()]
    trials = checks.whole("trials", sum(times for _, times in tally), 1, 10**15)
    middle = sum(value * times for value, times in tally) / trials
    if trials == 1:
        return Estimate(middle, -inf, inf)
    freedom = trials - 1
    t = _T[freedom - 1] if freedom <= len(_T) else _Z + 2.372 / freedom + 2.95 / freedom**2
    reach = t * sqrt(sum((value - middle) ** 2 * times for value, times in tally) / freedom / trials)
    return Estimate(middle, middle - reach, middle + reach)
