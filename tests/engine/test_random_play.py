"""Random legal and illegal moves, and what must hold after each."""

from collections import Counter
from dataclasses import fields
from random import Random

import pytest

from harness.games import snapshot
from vichinghi_lab import Deck, Game, IllegalMove
from vichinghi_lab.engine import Reason, Viking

DECKS = [Deck.standard(), Deck.junior(), Deck.build([4, 5, 3, 6, 3, 4, 2, 1, 4], seed=1)]


def random_move(game, rng):
    seat = rng.choice([game.leader, rng.randrange(len(game.players)), rng.randrange(-1, 7)])
    pack = game.packs[seat % len(game.players)]
    row = rng.choice([None, None, 0, 1, 2, 3, -1])
    cards = rng.choice(
        [
            max(pack.families(), key=len, default=())[:3],
            rng.sample(pack, min(len(pack), rng.randrange(5))),
            rng.choices(pack or game.deck.cards, k=2),
            rng.sample(game.deck.cards, 2),
        ]
    )
    for number, there in enumerate(game.boards[seat % len(game.players)]):
        thirds = [card for card in pack if len(there) == 2 and card.face == there[0].face]
        if thirds and rng.random() < 0.8:
            cards, row = thirds[:1], number
    moves = [(game.go,), (game.stop,), (game.claim,), (game.take_down, row), (game.take_down, row)]
    move, *arguments = rng.choice(moves + [(game.board, cards, row)] * 4)
    move(seat, *arguments)


def vikings_in(thing):
    if isinstance(thing, Viking):
        return {thing}
    return set().union(*map(vikings_in, thing)) if isinstance(thing, tuple | list) else set()


@pytest.mark.parametrize("deck", DECKS, ids=["standard", "junior", "mixed"])
def test_random_play_loses_no_card_shrinks_no_true_row_and_shows_no_secret(deck):
    reasons, endings = Counter(), 0
    for seed in range(5):
        rng = Random(seed)
        game = Game(list("ABCDEF")[: rng.randint(2, deck.max_players)], deck, seed)
        for _ in range(700):
            before = snapshot(game)
            try:
                random_move(game, rng)
            except IllegalMove as refusal:
                reasons[refusal.reason] += 1
                assert snapshot(game) == before
                continue
            rows = [row for board in game.boards for row in board]
            everywhere = [card for place in (*game.packs, *rows, game.aside) for card in place]
            assert sorted(card.id for card in everywhere) == list(range(len(deck)))
            for old, new in zip((row for board in before[2] for row in board), rows, strict=True):
                assert len(new) in (0, 2, 3)
                assert all(set(twins) <= set(new) for twins in old.families() if len(twins) > 1)
            for seat in range(len(game.players)):
                view = game.view(seat)
                allowed = vikings_in(rows) | set(game.packs[seat] if game.phase == "searching" else ())
                assert vikings_in([getattr(view, field.name) for field in fields(view)]) == allowed
        endings += game.phase == "over"
    assert endings and set(reasons) == set(Reason)
