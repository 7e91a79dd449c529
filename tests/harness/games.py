"""Games with chosen cards, and a clock that a test moves."""

import json

from vichinghi_lab import Deck, Game
from vichinghi_lab.play.advice import finds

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


def play_to_the_end(screen):
    game = screen.referee.game
    for _ in range(1000):
        state = screen.state()
        me = state["seat"]
        find = next((find for find in finds(game.packs[me], game.boards[me]) if find.has_room), None)
        if state["phase"] == "over":
            return
        if state["own"]["covered"] or state["phase"] == "waiting":
            move = {"move": "go" if state["own"]["covered"] or game.leader == me else "ready"}
        elif state["mayClaim"]:
            move = {"move": "claim"}
        else:
            move = {"move": "board", "cards": ids(find.cards)} if find else {"move": "done"}
        assert screen.handle(move) is None
    raise AssertionError("the game did not end")


def damaged(data, rng):
    """A copy of JSON data with one part replaced, dropped or doubled."""
    place = copy = json.loads(json.dumps(data))
    while True:
        key = rng.choice(list(place) if isinstance(place, dict) else range(len(place)))
        if not isinstance(place[key], dict | list) or not place[key] or rng.random() < 0.25:
            break
        place = place[key]
    odd = [None, -1, 0, 1, 2, 99, 10**400, 1.5, 1e300, float("nan"), True, "", "x", "\ud800", [], {}, [[]]]
    if (way := rng.random()) < 0.15:
        del place[key]
    elif way < 0.3 and isinstance(place, list):
        place.insert(key, place[key])
    else:
        place[key] = rng.choice([*odd, "go", "stop", "claim", "done", "seat", "bot", "person", "nobody"])
    return copy
