"""Every plot of the explorers as a plain function: data in, matplotlib Axes out.

Each takes `ax`, `lang` and `theme` ("light" or "dark"). Alone at the end of a cell it shows its
picture, and `sentence(ax)` says in words what it shows. pyplot and `rcParams` are left alone.
"""

import inspect
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

from ..locales.arguments import explaining

# Public name: the function of charts/ that describes it.
_CHARTS = {
    "plot_class_hands": "class_hands.class_hands",
    "plot_face_tree": "faces.tree",
    "plot_all_faces": "faces.grid",
    "plot_shared_traits": "faces.piles",
    "plot_sample_space": "sample_spaces.hands",
    "plot_deck": "decks.deck",
    "plot_deck_target": "decks.target",
    "plot_hands": "histograms.hands",
    "plot_waits": "histograms.waits",
    "plot_convergence": "runs.convergence",
    "plot_droughts": "runs.dry_spells",
    "plot_twin_curves": "curves.twin_curves",
    "plot_hiding_places": "places.hiding_places",
    "plot_race_turns": "races.turns",
    "plot_race_wins": "races.wins",
    "plot_turns_by_hand": "races.turns_by_hand",
}

__all__ = sorted([*_CHARTS, "sentence"])


def sentence(ax: Any) -> str:
    """What a plot shows, in words: its caption and its text alternative."""
    return str(ax.get_label())


@cache
def _painted(name: str) -> Callable[..., Any]:
    from matplotlib.axes import Axes

    from .painter import paint

    module, function = _CHARTS[name].split(".")
    describe = getattr(import_module(f"..charts.{module}", __name__), function)

    def plot(*data: Any, ax: Axes | None = None, theme: str = "light", **options: Any) -> Any:
        return paint(describe(*data, **options), ax, theme)

    own = [each for each in inspect.signature(plot).parameters.values() if each.kind == each.KEYWORD_ONLY]
    vars(plot)["__signature__"] = inspect.Signature([*inspect.signature(describe).parameters.values(), *own])
    plot.__name__, plot.__qualname__, plot.__doc__ = name, name, describe.__doc__
    return explaining(plot)


def __getattr__(name: str) -> Any:
    if name in _CHARTS:
        return _painted(name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
