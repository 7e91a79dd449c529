"""The engine knows no art. The package hands in a way to draw."""

from collections.abc import Callable
from typing import Any

draw: Callable[[Any], dict[str, str]] | None = None


class Drawable:
    """Something that draws itself when it ends a notebook cell."""

    def _repr_mimebundle_(self, **_: object) -> dict[str, str] | None:
        return draw(self) if draw else None
