"""The panel's tab for explorers: what can be sent, and the class's experiments as one, with no name in it."""

import logging
from collections.abc import Mapping
from typing import Any

from ..activities import EXPLORERS, parts
from ..activities.explorer import Explorer
from ..activities.feed import Feed
from ..activities.posing import Message
from ..locales import BadInput, lookup, text
from .experiments import Experiment, source_of
from .room import Room
from .work import plain

# In the course's order, with the ways in which each can be sent. Their words are in room.way.
WAYS: dict[str, dict[str, dict[str, Any]]] = {
    "FaceBuilder": {"faces": {"view": "tree"}, "shared": {"view": "shared"}},
    "SampleSpace": {"two_cards": {"hand": 2}, "three_cards": {"hand": 3}},
    "HandLab": {
        "triplet": {"event": "triplet"},
        "pairs": {"event": "pairs"},
        "twins_in_8": {"event": "twins", "hand": 8},
    },
    "Convergence": {"funnel": {"view": "funnel"}, "due": {"view": "due"}},
    "TwinCurve": {"cards": {}, "birthdays": {"birthdays": True}},
    "ThirdTwin": {"places": {"view": "places"}, "wait": {"view": "wait"}},
    "StrategyLab": {"": {}},
    "DeckDesigner": {name: {"challenge": name} for name in ("coin", "rare", "die")},
}

_log = logging.getLogger("vichinghi_lab")


def finished(room: Room) -> list[str]:
    """The pupils whose game is over, while others still play."""
    tables = room.tables.values()
    if room.is_halted or all(table.is_over for table in tables):
        return []
    return [pupil.name for table in tables if table.is_over for pupil in table.pupils]


class Projector:
    """Call it on the server's thread."""

    def __init__(self, lang: str) -> None:
        self._lang = lang
        self._blank: tuple[Experiment, Explorer] | None = None
        self._drawn: tuple[object, Any] = None, None

    def act(self, action: Mapping[str, Any], room: Room) -> None:
        latest = room.experiments.latest
        match action["what"]:
            case "send":
                options = WAYS.get(action["name"], {}).get(action["way"])
                if options is None:
                    raise BadInput("room.bad.no_explorer")
                to = finished(room) if action.get("finished") else None
                if to == []:
                    raise BadInput("room.bad.none_finished")
                room.explore(source_of(action["name"], options, room.dealt or room.options), to)
            case "show" if latest:
                room.explore(latest.source)
            case "reveal" if latest:
                room.record(event="experiment_revealed", key=latest.key, on=action["on"] is True)

    def hear(self, message: Mapping[str, Any], room: Room) -> Message:
        """What a chart asks for by itself: its pictures, or to be laid out for the room that it has."""
        if latest := room.experiments.latest:
            if message.get("do") == "art":
                return Feed(self._explorer(latest)).hear(message)
            if message.get("do") == "fit":
                self._explorer(latest).handle(message)
        return {}

    def look(self, room: Room) -> Message:
        ways, sent = lookup(self._lang, "room.way"), room.experiments.latest
        offer = [
            {
                "explorer": name,
                **lookup(self._lang, f"explorers.{name}"),
                "ways": [[way, ways.get(way, "")] for way in WAYS[name]],
            }
            for name in WAYS
            if name in EXPLORERS
        ]
        return {"offer": offer, "finished": len(finished(room)), "sent": sent and self._shown(sent, room)}

    def _explorer(self, sent: Experiment) -> Explorer:
        if not self._blank or self._blank[0] is not sent:
            self._blank = sent, sent.blank(self._lang)
        return self._blank[1]

    def _shown(self, sent: Experiment, room: Room) -> Message:
        explorer, words = self._explorer(sent), lookup(self._lang, f"explorers.{sent.source['explorer']}")
        lock, on_tablet = explorer.lock, room.experiments.on_tablet
        # In the order of joining, which a restart keeps, so that each dot stays the same pupil's.
        work = {name: sent.work[name].to_data() for name in room.pupils if name in sent.work}
        shares = [(lock and each["counted"].get(lock.key), each["result"]) for each in work.values()]
        if self._drawn[0] != (about := (sent, shares, sent.revealed, explorer.width)):
            self._drawn = about, self._together(explorer, shares, sent.revealed)
        there = {name for name, pupil in room.pupils.items() if pupil.link and on_tablet(name) is sent}
        guessed = {name for name, (guess, _) in zip(work, shares, strict=True) if guess}
        return {
            "key": sent.key,
            "explorer": sent.source["explorer"],
            "name": words["name"],
            "prompt": lock.prediction.prompt if lock else words["about"],
            "guessed": lock and len(guessed),
            "pupils": len(there | guessed),
            "revealed": sent.revealed,
            "on_tablets": any(on_tablet(name) is sent for name in ("", *room.pupils)),
            "page": self._drawn[1],
        }

    def _together(self, explorer: Explorer, shares: list[tuple[Any, Any]], revealed: bool) -> Any:
        def drawn(some: list[tuple[Any, Any]]) -> Any:
            try:
                lock = explorer.lock
                guesses = [lock.prediction.restored(each["value"], "") for each, _ in some if each and lock]
                made = [each for each in guesses if each is not None]
                results = [result for _, result in some if result is not None]
                return plain(parts.stack(*explorer.together(made, results, revealed)))
            except Exception:
                _log.debug("the class's experiments could not be drawn", exc_info=True)
                return None

        return (
            drawn(shares)
            or drawn([share for share in shares if drawn([share])])
            or parts.stack(parts.words(text(self._lang, "room.notice.not_drawn"), "bad"))
        )
