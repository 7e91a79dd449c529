"""Boarding strategies, for the bots, the lone player's model and tournaments.

A strategy is a plain function `strategy(pairs, triplets, hand) -> bool`: with that many waiting pairs
and finished triplets on my board, and `hand` cards in the pack that I was given, do I put one more
pair in a free row? Third twins and whole triplets are always boarded first.
"""

from . import locales as _locales
from .maths.strategy import (
    ALL,
    Strategy,
    always,
    choices,
    empty_board_only,
    from_choices,
    keep_last_row,
    triplets_only,
)

__all__ = [
    "ALL",
    "Strategy",
    "always",
    "choices",
    "empty_board_only",
    "from_choices",
    "keep_last_row",
    "name",
    "triplets_only",
]


def name(strategy: Strategy, lang: str | None = None) -> str:
    """What to call a strategy in a table or a plot. Your own goes by the name of its function.

    >>> name(triplets_only, "it")
    'Solo triplette'
    """
    own = str(getattr(strategy, "__name__", ""))
    if strategy in ALL:
        return _locales.text(lang, f"maths.names.{own}")
    return own if own.isidentifier() else _locales.text(lang, "maths.names.own")
