"""The class plot of a prediction, with the layers that have been revealed."""

from collections import Counter
from collections.abc import Mapping

from ..activities import parts
from ..activities.class_plot import ClassPlot
from ..classdata import entries
from ..classdata.entries import Report
from ..engine import Hand
from .polls import Poll
from .room import Room


def poll_chart(room: Room, poll: Poll, lang: str) -> parts.Part | None:
    if not (poll.is_prediction and poll.layers):
        return None
    plot = ClassPlot(
        room.pool,
        poll.setting,
        poll.subject,
        room.code,
        lang,
        layers=["guesses" if layer == "answers" else layer for layer in poll.layers],
        counts=poll_counts(room, poll),
        guesses=[*map(float, poll.values)],
    )
    return parts.chart(plot.chart(), caption=False)


def poll_counts(room: Room, poll: Poll) -> Mapping[int, int]:
    return class_counts(room, poll.setting, poll.subject, tops=poll.is_partial)


def class_counts(room: Room, setting: entries.Setting, subject: str, *, tops: bool) -> Mapping[int, int]:
    """The `tops` of first packs are fair hands of that size, whatever the size of the packs."""
    deck, hand = setting
    if not tops:
        return room.pool.counts(subject, deck=deck, hand=hand)
    decks = {id(dealt): dealt for dealt, _ in room.first_packs.values()}
    cards = {key: dealt.cards for key, dealt in decks.items() if entries.deck_name(dealt) == deck}
    hands = [
        Hand(cards[id(dealt)][card] for card in pack[:hand])
        for dealt, pack in room.first_packs.values()
        if id(dealt) in cards and len(pack) >= hand
    ]
    return Counter(getattr(Report.full(top.pairs, top.triplets), subject) for top in hands)
