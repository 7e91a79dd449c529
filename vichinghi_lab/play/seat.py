"""What a page and the referee say to each other about one seat, as plain data.

`kit` is sent once for each deck and language. `state` is the seat's view, and `answer` takes a
message from the page. web/table/table.js draws them all, in a notebook and in a room alike.
"""

import hashlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from .. import art
from ..classdata.codes import encode
from ..engine import TRAITS, Deck, Hand, IllegalMove, Phase
from ..engine.board import can_win, is_full, is_wrong, loose_faces
from ..locales import explain, language_names, lookup, text
from .advice import finds
from .players import Bot, Person
from .referee import Referee

Message = dict[str, Any]


@lru_cache(maxsize=8)
def kit(deck: Deck, lang: str) -> Message:
    """The art and the words. The deck is no secret: only where its cards lie is."""
    return {
        "type": "kit",
        "key": hashlib.sha256(repr([(c.face, c.outfit, lang) for c in deck]).encode()).hexdigest()[:12],
        "lang": lang,
        "languages": language_names(),
        "words": lookup(lang, "table.page"),
        "traits": {
            trait: {"name": text(lang, f"art.trait.{trait}"), "spot": art.TRAIT_SPOTS[trait]}
            for trait in TRAITS
        },
        "cards": [{"svg": art.card_svg(c, lang=lang), "label": art.describe(c.face, lang)} for c in deck],
        "example": _example(deck, lang),
        "back": art.back_svg(),
        "ship": art.ship_svg(),
    }


def state(referee: Referee, seat: int, lang: str, *, covered: bool = False) -> Message:
    """All that this seat may know. `covered` keeps even its own pack face down."""
    with referee.lock:
        game, history = referee.game, referee.history
        view = game.view(seat)
        covered = covered or referee.paused
        board = view.boards[seat]
        return {
            "type": "state",
            "screen": "play",
            "seat": seat,
            "phase": str(view.phase),
            "turn": view.turn,
            "leader": view.leader,
            "winner": view.winner,
            "timed": referee.settings.timed,
            "assisted": referee.settings.assisted,
            "paused": referee.paused,
            "checking": bool(referee.checking),
            "played": round(referee.played),
            "countdown": referee.countdown(),
            "players": [
                {
                    "name": name_of(referee, s, lang),
                    "kind": type(player).__name__.lower(),
                    "away": s in referee.away,
                    "done": s in referee.done,
                    "cards": view.pack_sizes[s],
                    "board": [_ids(row) for row in view.boards[s]],
                }
                for s, player in enumerate(referee.players)
            ],
            "aside": view.aside_size,
            "pack": [] if covered else _ids(view.pack),
            "mayStop": view.may_stop,
            "mayClaim": is_full(board) and view.phase != Phase.OVER,
            "stuck": _is_stuck(referee, seat),
            "calls": list(history.calls),
            "missed": [
                {"cards": _ids(find.cards), "pair": _ids(find.pair), "room": find.has_room}
                for find in history.missed[seat]
            ],
            "firstHand": first_hand(referee, seat),
        }


def answer(referee: Referee, seat: int, message: Message, lang: str) -> Message | None:
    """Act on a message from the seat's page. What comes back is for that page alone."""
    with referee.lock:
        if message.get("move") == "hint":
            return _hint(referee, seat, lang, more=message.get("more") is True)
        try:
            referee.move(seat, message)
        except IllegalMove as refusal:
            notice = {"type": "notice", "kind": "refusal", "reason": str(refusal.reason), **refusal.details}
            if traits := notice.get("traits"):
                what = _listed(traits, lang)  # type: ignore[arg-type]
                return {**notice, "text": text(lang, "table.refused.look_at", what=what)}
            return {**notice, "text": explain(refusal, lang)}
        return None


def first_hand(referee: Referee, seat: int) -> Message | None:
    """The counts and the code of the seat's first pack, once they no longer help with its search."""
    hand = referee.history.first_hand(seat)
    if not hand or (referee.game.turn == 1 and referee.game.phase != Phase.OVER):
        return None
    return {"cards": hand["hand"], "pairs": hand["pairs"], "triplets": hand["triplets"], "code": encode(hand)}


def name_of(referee: Referee, seat: int, lang: str) -> str:
    player = referee.players[seat]
    if player.name:
        return player.name
    if isinstance(player, Bot):
        return str(lookup(lang, "table.names.bots")[seat])
    if isinstance(player, Person):
        return text(lang, "table.names.you" if len(referee.people) == 1 else "table.names.player", n=seat + 1)
    return text(lang, "table.names.nobody")


def _hint(referee: Referee, seat: int, lang: str, *, more: bool) -> Message:
    """First one card of a set, and all of them on a second asking."""
    view = referee.game.view(seat)
    board = view.boards[seat]
    find = next((find for find in finds(view.pack, board) if find.has_room), None)
    wrong = next((row for row in board if is_wrong(row)), None)
    if view.phase != Phase.SEARCHING or referee.paused:
        key, cards = "not_now", Hand()
    elif wrong:
        key, cards = "wrong_row", wrong
    elif is_full(board):
        key, cards = "claim", Hand()
    elif not find:
        key, cards = "nothing", Hand()
    elif find.pair:
        key, cards = ("third_is", Hand(find.pair + find.cards)) if more else ("third", find.pair)
    else:
        key, cards = ("twins_are", find.cards) if more else ("twins", Hand(find.cards[:1]))
    sentence = text(lang, f"table.hint.{key}", n=len(find.cards) - 1 if find else 0)
    return {"type": "notice", "kind": "hint", "reason": key, "text": sentence, "cards": _ids(cards)}


def _is_stuck(referee: Referee, seat: int) -> bool:
    game = referee.game
    if set(game.deck.sizes) == {3}:
        return False  # every pair has its third somewhere
    return not can_win(game.boards[seat], loose_faces(game.boards, game.deck.cards))


def _example(deck: Deck, lang: str) -> Message:
    """Two twins, and the stranger who is most easily taken for a third."""
    twins = max(deck.families, key=len)[:2]
    stranger = min(
        (card for card in deck if card.face != twins[0].face),
        key=lambda card: (
            len(card.face.differences(twins[0].face)),
            sum(a != b for a, b in zip(card.outfit, twins[0].outfit, strict=True)),
        ),
    )
    traits = stranger.face.differences(twins[0].face)
    return {
        "twins": [card.id for card in twins],
        "stranger": stranger.id,
        "traits": traits,
        "lookAt": _listed(traits, lang),
    }


def _listed(traits: Sequence[str], lang: str) -> str:
    names = [text(lang, f"table.trait.{trait}") for trait in traits]
    if len(names) == 1:
        return names[0]
    return text(lang, "table.refused.and", first=", ".join(names[:-1]), last=names[-1])


def _ids(cards: Hand) -> list[int]:
    return [card.id for card in cards]
