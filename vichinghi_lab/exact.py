"""Exact answers, as Fractions. `sizes` is a Deck, or the size of each family: [3] * 24.

`working(exact.p_twins, sizes, hand)` shows the counting behind an answer.
"""

from .maths.birthdays import birthday_curve, p_birthday, p_my_birthday
from .maths.distribution import hand_distribution
from .maths.laws import law
from .maths.lone_player import best_strategy, expected_turns
from .maths.third_twin import expected_wait, hiding_places, p_third_twin, third_twin, third_twin_wait
from .maths.twins import (
    certain_at,
    expected_draws,
    expected_pairs,
    expected_triplets,
    p_twin_of_mine,
    p_twins,
    shared_traits,
    twins_curve,
    waiting_time,
)

__all__ = [
    "best_strategy",
    "birthday_curve",
    "certain_at",
    "expected_draws",
    "expected_pairs",
    "expected_triplets",
    "expected_turns",
    "expected_wait",
    "hand_distribution",
    "hiding_places",
    "law",
    "p_birthday",
    "p_my_birthday",
    "p_third_twin",
    "p_twin_of_mine",
    "p_twins",
    "shared_traits",
    "third_twin",
    "third_twin_wait",
    "twins_curve",
    "waiting_time",
]
