"""Every plot of the explorers as a plain function: data in, matplotlib Axes out.

Each takes `ax`, `lang` and `theme` ("light" or "dark"). Alone at the end of a cell it shows its
picture, and `sentence(ax)` says in words what it shows. pyplot and `rcParams` are left alone.
"""

from importlib import import_module
from typing import Any

from ..locales.arguments import explaining

# Public name: the module that holds it.
_HOMES = {
    "plot_class_hands": "class_hands",
    "plot_convergence": "convergence",
    "plot_droughts": "convergence",
    "plot_hands": "histograms",
    "plot_hiding_places": "hiding_places",
    "plot_twin_curves": "twin_curves",
    "plot_waits": "histograms",
    "sentence": "style",
    "plot_face_tree": "faces",
    "plot_all_faces": "faces",
    "plot_shared_traits": "faces",
    "plot_sample_space": "hands_grid",
    "plot_race_turns": "race",
    "plot_race_wins": "race",
    "plot_turns_by_hand": "race",
    "plot_deck": "design",
    "plot_deck_target": "design",
}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        function = explaining(getattr(import_module(f"{__name__}.{_HOMES[name]}"), name))
        function.__module__ = __name__  # where pickle looks for it
        return globals().setdefault(name, function)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
