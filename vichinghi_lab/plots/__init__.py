"""Every plot of the explorers as a plain function: data in, matplotlib Axes out.

Each takes `ax`, `lang` and `theme` ("light" or "dark"). Alone at the end of a cell it shows its
picture, and `sentence(ax)` says in words what it shows. pyplot and `rcParams` are left alone.
"""

from importlib import import_module
from typing import Any

# Public name: the module that holds it.
_HOMES = {
    "sentence": "style",
}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
