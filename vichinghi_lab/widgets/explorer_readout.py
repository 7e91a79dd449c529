"""Numbers on show, as HTML. Every argument is plain text, and is escaped here."""

from fractions import Fraction
from html import escape

from ..locales import numbers


def tile(title: str, big: str, small: str = "", *, role: str = "") -> str:
    """One number under its name. `role` is its colour in the plots: "sample", "exact", "guess" or "mine"."""
    return (
        f'<div class="vk-tile" data-role="{escape(role)}"><span>{escape(title)}</span>'
        f"<b>{escape(big)}</b><small>{escape(small)}</small></div>"
    )


def chance_tile(title: str, p: Fraction | float, lang: str | None, *, role: str = "exact") -> str:
    """A probability as a percentage, and under it as a fraction (if that is short) and as "1 in N"."""
    forms = [numbers.fraction(p) if isinstance(p, Fraction) else "", numbers.one_in(p, lang)]
    return tile(title, numbers.percent(p, lang), " · ".join(filter(None, forms)), role=role)


def tiles(*each: str) -> str:
    """Tiles side by side. The arguments come from `tile` and `chance_tile`."""
    return f'<div class="vk-tiles">{"".join(each)}</div>'


def paragraph(words: str, look: str = "") -> str:
    """A sentence. `look` is a class of the style sheet, such as "vk-note" or "vk-title"."""
    return f'<p class="vk-words {escape(look)}">{escape(words)}</p>' if words else ""
