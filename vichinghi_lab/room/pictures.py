"""Which plot the panel shows. Its numbers are taken on the server's thread, and it is drawn on another."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from importlib import import_module
from typing import Any, NamedTuple

from ..classdata import entries, laws
from ..classdata.entries import Report, Setting
from ..engine import Hand
from ..locales import text
from .polls import Poll
from .room import Room

# Drawn no wider than this and then enlarged, a plot's letters can be read from the back row.
_WIDEST, _NARROWEST, _HEIGHT = 800, 360, 300


class Picture(NamedTuple):
    """The name of a function of room/plot.py, and its arguments."""

    plot: str
    data: tuple[Any, ...]


class Easel:
    """Draws only when something has changed, and sends a page only what it does not have."""

    def __init__(self, lang: str) -> None:
        self._lang = lang
        self._wanted: object = None
        self._drawn: dict[str, Any] = {}

    def show(self, picture: Picture | None, page: Mapping[str, Any]) -> dict[str, Any]:
        if picture is None:
            if page.get("tab") == "questions" and not page.get("do"):
                import_module(f"{__package__}.plot")  # while the class thinks, and not at the reveal
            return {"picture": None}
        width = min(max(int(page.get("width") or _WIDEST), _NARROWEST), _WIDEST) // 40 * 40
        theme = "dark" if page.get("theme") == "dark" else "light"
        if (picture, width, theme) != self._wanted:
            from ..plots import sheet, style
            from . import plot

            figure = sheet.Sheet(width, _HEIGHT)
            ax = getattr(plot, picture.plot)(
                *picture.data, ax=figure.fresh_axes(), lang=self._lang, theme=theme
            )
            svg = figure.svg()
            self._wanted = picture, width, theme
            self._drawn = {"key": str(hash(svg)), "svg": svg, "alt": style.sentence(ax)}
        return {} if page.get("picture") == self._drawn["key"] else {"picture": self._drawn}


def class_picture(room: Room, setting: Setting, subject: str, layers: Sequence[str]) -> Picture:
    counts = room.pool.counts(subject, deck=setting.deck, hand=setting.hand)
    shown = _layers(room, setting, subject, layers, counts)
    return Picture("plot_counts", (subject, entries.values(setting, subject), [], shown))


def is_plotted(poll: Poll) -> bool:
    """Any other answers are shown as bars."""
    return poll.is_prediction and bool(poll.layers) and (poll.kind == "chance" or poll.layers != ["answers"])


def poll_picture(room: Room, poll: Poll, lang: str) -> Picture | None:
    guesses = poll.values if "answers" in poll.layers else []
    if not is_plotted(poll):
        return None
    setting, subject = poll.setting, poll.subject
    shown = _layers(room, setting, subject, poll.layers, class_counts(room, poll))
    if poll.kind == "chance":
        lines = {}
        for name, layer in (("class", "counts"), ("simulation", "simulated"), ("exact", "exact")):
            if weights := shown[layer]:
                yes, total = weights.get(1, 0), sum(weights.values())
                out_of = text(lang, "room.plot.out_of", yes=yes, n=total) if name == "class" else ""
                lines[name] = Fraction(yes) / total, out_of
        return Picture("plot_chances", (guesses, lines))
    values = entries.values(setting, subject)
    return Picture("plot_counts", (subject, values, [int(guess) for guess in guesses], shown))


def _layers(
    room: Room, setting: Setting, subject: str, layers: Sequence[str], counts: Mapping[int, int]
) -> dict[str, Any]:
    return {
        "counts": counts if "class" in layers else None,
        "simulated": laws.simulated(setting, subject, room.code) if "simulation" in layers else None,
        "exact": laws.law(setting, subject) if "exact" in layers else None,
    }


def class_counts(room: Room, poll: Poll) -> Mapping[int, int]:
    """The top cards of a first pack are a fair hand of that size, whatever the size of the pack."""
    deck, hand = poll.setting
    if not poll.is_partial:
        return room.pool.counts(poll.subject, deck=deck, hand=hand)
    decks = {id(dealt): dealt for dealt, _ in room.first_packs.values()}
    cards = {key: dealt.cards for key, dealt in decks.items() if entries.deck_name(dealt) == deck}
    tops = [
        Hand(cards[id(dealt)][card] for card in pack[:hand])
        for dealt, pack in room.first_packs.values()
        if id(dealt) in cards and len(pack) >= hand
    ]
    return Counter(getattr(Report.full(top.pairs, top.triplets), poll.subject) for top in tops)
