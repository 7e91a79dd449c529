"""Cards at the end of a notebook cell.

They are images with data addresses, because an untrusted notebook drops SVG that is written inline.
"""

from base64 import b64encode
from collections.abc import Iterable
from html import escape

from ..engine import Deck, Hand, Viking
from ..locales import text
from .cards import describe
from .svg import card_svg

MOST_SHOWN = 243  # every face three times; more would only swell the notebook's file


def hand_html(cards: Iterable[Viking], *, lang: str | None = None, width: int = 64) -> str:
    """Cards side by side, wrapping like words."""
    return "".join(
        f'<img src="data:image/svg+xml;base64,{b64encode(card_svg(card, lang=lang).encode()).decode()}"'
        f' alt="{escape(describe(card.face, lang))}" width="{width:g}" height="{width * 5 / 4:g}"'
        ' style="margin:2px;vertical-align:top">'
        for card in cards
    )


def mimebundle(thing: Viking | Hand | Deck, *, lang: str | None = None) -> dict[str, str]:
    """What Jupyter shows: the pictures, and the same in words. A deck is laid out family by family."""
    if isinstance(thing, Viking):
        words = f"#{thing.id}: {describe(thing.face, lang)}"
        return {"text/plain": words, "text/html": hand_html([thing], lang=lang, width=128)}
    title = text(lang, "art.cards", n=len(thing))
    if isinstance(thing, Deck):
        title += ", " + text(lang, "art.families", n=len(thing.families))
        groups, gap = list(thing.families), 14
        lines = [f"{len(family)} × {describe(family[0].face, lang)}" for family in groups]
    else:
        groups, gap = [thing], 0
        lines = [f"#{card.id}: {describe(card.face, lang)}" for card in thing[:MOST_SHOWN]]
    html, room = "", MOST_SHOWN
    for group in groups:
        if shown := group[:room]:
            cards = hand_html(shown, lang=lang, width=64 if gap else 80)
            html += f'<span style="display:inline-block;margin:0 {gap}px 4px 0">{cards}</span>'
            room -= len(shown)
    caption = title
    if len(thing) > MOST_SHOWN:
        caption += f" ({text(lang, 'art.first_only', n=MOST_SHOWN)})"
    return {"text/plain": "\n".join([title, *lines]), "text/html": f"<div>{html}</div><div>{caption}</div>"}
