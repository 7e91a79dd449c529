"""Games with chosen cards, and a clock that a test moves."""

from vichinghi_lab import Deck, Game

DECK = Deck.standard()
A, B, C, D, E, F = DECK.families[:6]


def deal_with(*packs, deck=DECK, seats=4):
    """A first deal in which the first seats' packs start with these cards."""
    rest = [card for card in deck.cards if not any(card in pack for pack in packs)]
    size, order = len(deck) // seats, []
    for pack in packs:
        order += [*pack, *(rest.pop() for _ in range(size - len(pack)))]
    return [card.id for card in order + rest]


def searching(*packs, deck=DECK, seats=4):
    """A game in its first search. Seat 0 leads."""
    game = Game(list("ABCDEF"[:seats]), deck, 1, deals=[deal_with(*packs, deck=deck, seats=seats)])
    game.go(0)
    return game


def snapshot(game):
    views = [game.view(seat) for seat in range(len(game.players))]
    return views, list(game.packs), list(game.boards), game.aside, list(game.deals)


def ids(cards):
    return [card.id for card in cards]


class Clock:
    def __init__(self):
        self.now = 0.0

    def __call__(self):
        return self.now

    def run(self, tick, seconds, until=lambda: False):
        for _ in range(int(seconds * 2)):
            if until():
                return
            self.now += 0.5
            tick()
