"""Simulations that really deal the cards. `sizes` is a Deck, or the size of each family: [3] * 24.

The same seed and arguments give the same result. A long run shows a progress bar; `progress=False`
hides it, and a function is given (done, total) instead. An interrupt stops the run, and
`interrupted()` then gives the result of the trials that had been finished.
"""

from .maths.estimates import Estimate, frequency, mean
from .maths.runs import interrupted
from .maths.simulate import (
    birthdays,
    event,
    hand_sequence,
    hands,
    law,
    lone_turns,
    third_twin_waits,
    waiting_times,
)
from .play.tournament import tournament

__all__ = [
    "Estimate",
    "birthdays",
    "event",
    "frequency",
    "hand_sequence",
    "hands",
    "interrupted",
    "law",
    "lone_turns",
    "mean",
    "third_twin_waits",
    "tournament",
    "waiting_times",
]
