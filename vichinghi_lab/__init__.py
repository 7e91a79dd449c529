"""Probability through a card game of viking twins.

The names in `__all__` are the public interface. All but the engine's load on first use, so
`from vichinghi_lab import Game` costs neither Jupyter, NumPy nor matplotlib.
"""

from importlib import import_module
from typing import Any

from .engine import Deck, Game, Hand, IllegalMove
from .engine import edge as _edge
from .locales import set_language

_MODULES = ("exact", "plots", "simulate", "strategies")
_HOMES = {
    "Table": "widgets.table",
    "Bot": "play.players",
    "FaceBuilder": "widgets.explorers",
    "SampleSpace": "widgets.explorers",
    "HandLab": "widgets.explorers",
    "Convergence": "widgets.explorers",
    "TwinCurve": "widgets.explorers",
    "ThirdTwin": "widgets.explorers",
    "StrategyLab": "widgets.explorers",
    "OpenLab": "widgets.explorers",
    "DeckDesigner": "widgets.deck_designer",
    "CountingLab": "widgets.explorers",
    "Exercise": "widgets.questions",
    "Exercises": "widgets.questions",
    "Guess": "widgets.questions",
    "Explain": "widgets.questions",
    "Lesson": "course.lesson",
    "ClassView": "widgets.class_view",
    "Printer": "widgets.printer",
    "Classroom": "widgets.classroom",
    "start_button": "widgets.start",
    "chance": "locales.numbers",
    "working": "workings.working",
}

__all__ = ["Deck", "Game", "Hand", "IllegalMove", "set_language"]
__all__ += [*_MODULES, *_HOMES]


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"{__name__}.{name}")
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(__all__)


_edge.draw = lambda thing: import_module(f"{__name__}.art").mimebundle(thing)
