"""The explorers that the panel offers to send by themselves."""

from collections.abc import Mapping
from typing import Any

from ..activities import EXPLORERS
from ..activities.posing import Message
from ..locales import BadInput, lookup
from . import lead
from .room import Room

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
    "CountingLab": {"every_way": {"vikings": 5}, "folding": {"view": "fold"}, "packs": {"view": "packs"}},
    "OpenLab": {"own": {}, **{name: {"problem": name} for name in ("sum", "second_red", "ambo")}},
}


def send(room: Room, action: Mapping[str, Any]) -> None:
    options = WAYS.get(action["name"], {}).get(action["way"])
    if options is None:
        raise BadInput("room.bad.no_explorer")
    to = _finished(room) if action.get("finished") else None
    if to == []:
        raise BadInput("room.bad.none_finished")
    lead.explore(room, action["name"], options, to)


def look(room: Room, lang: str) -> Message:
    ways, sent = lookup(lang, "room.way"), room.leading.explorer
    offer = [
        {
            "explorer": name,
            **lookup(lang, f"explorers.{name}"),
            "ways": [[way, ways.get(way, "")] for way in WAYS[name]],
        }
        for name in WAYS
        if name in EXPLORERS
    ]
    return {"offer": offer, "finished": len(_finished(room)), "sent": sent and sent.worded(lang).title()}


def _finished(room: Room) -> list[str]:
    """The pupils whose game is over, while others still play."""
    tables = room.tables.values()
    if room.is_halted or all(table.is_over for table in tables):
        return []
    return [pupil.name for table in tables if table.is_over for pupil in table.pupils]
