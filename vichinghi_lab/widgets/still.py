"""What a widget leaves in a notebook's file, for wherever it cannot run: a picture and its question."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from .. import art
from ..art.cards import CARD_SIZE
from ..art.scenery import SHIP_SIZE
from ..engine import Deck
from ..locales import text
from .assets import script, style

_MOST_CARDS = 36
_IN_A_ROW = 9
_CARD_WIDTH = 72
_WIDE, _HIGH = CARD_SIZE[0] + 6, CARD_SIZE[1] + 6
_LABEL = 30

Group = tuple[str, Sequence[str]]
"""A label, and the SVG of some cards."""


@dataclass
class Still:
    """With no `groups`, the picture is the ship."""

    words: str
    lang: str | None
    groups: Sequence[Group] = ()

    @classmethod
    def of_deck(cls, words: str, lang: str, deck: Deck) -> "Still":
        cards = [art.card_svg(card, lang=lang) for card in deck.families[0][:2]]
        return cls(words, lang, [("", [*cards, art.back_svg(lang=lang)])])

    @classmethod
    def of_question(cls, posed: Mapping[str, Any], lang: str, deck: Deck) -> "Still":
        """It takes only what `posing.posed` gives, which holds no answer."""
        choices = posed["form"].get("choices", ())
        words = "\n".join([posed["prompt"], *(f"{each['letter']}) {each['text']}" for each in choices)])
        groups = [(each["label"], each["cards"]) for each in posed["pictures"]]
        groups += [(each["letter"], each["cards"]) for each in choices if each["cards"]]
        if 0 < sum(len(cards) for _, cards in groups) <= _MOST_CARDS:
            return cls(words, lang, groups)
        return cls.of_deck(words, lang, deck)

    def html(self) -> str:
        """With an image and inline style, which are all that an untrusted notebook keeps."""
        address, width, _ = self._picture()
        lines = "<br>".join(map(escape, self.words.splitlines()))
        return f'<p><img src="{address}" alt="" width="{width}"></p><p style="font-size:16px">{lines}</p>'

    def asleep_note(self) -> str:
        """For pages that choose the widget though it cannot run. Its button runs every cell, since this one
        needs the names that those above it make. Only the style sheet draws its still, so a page that drops
        styles and shows `html` has it once."""
        note, wake = (escape(text(self.lang, f"widgets.{key}")) for key in ("gone", "wake"))
        button = f'<button data-vk-run data-commandlinker-command="notebook:run-all-cells">▶ {wake}</button>'
        address, width, height = self._picture()
        look = f"--vk-picture:url({address});--vk-width:{width}px;--vk-shape:{width}/{height}"
        return (
            f'<style>{style("gone.css")}</style><p class="vk-gone" role="status">{note} {button}</p>'
            f'<div class="vk-still" data-words="{escape(self.words)}" style="{look}"></div>'
            f"<script>{script('run_all.js')}</script>"
        )

    def _picture(self) -> tuple[str, int, int]:
        markup, width, height = (
            _laid_out(self.groups) if self.groups else (art.ship_svg(lang=self.lang), *SHIP_SIZE)
        )
        scale = _CARD_WIDTH / CARD_SIZE[0]
        address = f"data:image/svg+xml;base64,{b64encode(markup.encode()).decode()}"
        return address, round(width * scale), round(height * scale)


def _laid_out(groups: Sequence[Group]) -> tuple[str, int, int]:
    """Groups side by side for as long as they fit, on a white ground that keeps labels readable."""
    head = _LABEL * any(label for label, _ in groups)
    shapes, x, y, width = [], 0, 0, 0
    for label, cards in groups:
        for n, card in enumerate(cards):
            if x and x + _WIDE * (1 if n else len(cards)) > _WIDE * _IN_A_ROW:
                x, y = 0, y + head + _HIGH
            if label and not n:
                shapes.append(f'<text x="{x + 6}" y="{y + head - 6}">{escape(label)}</text>')
            place = f'x="{x + 3}" y="{y + head + 3}" width="{CARD_SIZE[0]}" height="{CARD_SIZE[1]}"'
            shapes.append(card.replace("<svg ", f"<svg {place} ", 1))
            x += _WIDE
            width = max(width, x)
        x += _WIDE // 3
    height = y + head + _HIGH
    ground = '<rect width="100%" height="100%" rx="8" fill="#fff"/>' * bool(head)
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"'
    opening += ' font-size="20" font-family="sans-serif">'
    return f"{opening}{ground}{''.join(shapes)}</svg>", width, height
