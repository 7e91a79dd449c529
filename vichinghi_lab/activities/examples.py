"""A hand made to order, to show what a kind of hand looks like. It is no fair deal."""

from random import Random

from ..engine import Deck, Hand
from ..engine.chance import shuffled


def example_hand(deck: Deck, size: int, pairs: int, triplets: int, seed: int) -> Hand:
    """The deck must hold such a hand. Its largest families make the triplets, which leaves the most room."""
    dice = Random(seed)
    families = sorted(shuffled(deck.families, dice), key=len, reverse=True)
    taken = [3] * triplets + [2] * pairs + [0] * (len(families) - triplets - pairs)
    for at in (*range(triplets + pairs, len(families)), *range(triplets)):
        most = len(families[at]) if at < triplets else 1
        taken[at] += min(most - taken[at], size - sum(taken))
    cards = [card for family, n in zip(families, taken, strict=True) for card in shuffled(family, dice)[:n]]
    return Hand(shuffled(cards, dice))
