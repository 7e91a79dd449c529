"""How far a class's result usually strays: one range for the class plot, the plans and the keys."""

from math import ceil, exp, floor, lgamma, log, log1p, sqrt
from statistics import NormalDist
from typing import SupportsFloat

_TAIL = 1 / 20
_ROUNDING = 1e-11  # so that a tail of exactly 1 in 20 is taken for one


def usual_range(trials: int, chance: SupportsFloat) -> tuple[int, int]:
    """It holds the number of successes at least 9 times in 10: each tail has 1 in 20 or less.

    These are quantiles of the binomial law. Where its variance passes a million they are the normal law's.

    >>> usual_range(100, 0.5)
    (42, 58)
    """
    p = float(chance)
    mean, spread = trials * p, sqrt(trials * p * (1 - p))
    if spread == 0:
        return round(mean), round(mean)
    if spread > 1000:
        law = NormalDist(mean, spread)
        return floor(law.inv_cdf(_TAIL)), ceil(law.inv_cdf(1 - _TAIL))
    low, below = 0, 0.0
    for k in range(max(0, floor(mean - 8 * spread - 8)), trials + 1):
        if below <= _TAIL + _ROUNDING:
            low = k
        ways = lgamma(trials + 1) - lgamma(k + 1) - lgamma(trials - k + 1)
        below += exp(ways + k * log(p) + (trials - k) * log1p(-p))
        if below >= 1 - _TAIL - _ROUNDING:
            break
    return low, k
