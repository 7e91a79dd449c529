"""The few files that the room serves. They are made in memory: no address ever names a file on the disk."""

import gzip
import hashlib
import json
import re
from functools import cache
from html import escape
from typing import Any, NamedTuple

from .. import art
from ..activities.parts import aloud
from ..engine import Deck
from ..locales import LANGUAGES, language_names, lookup, text
from ..play import seat
from ..widgets.assets import ACTIVITY_STYLES, TABLE_STYLES, script, style

VIKINGS = 24  # pupils' portraits are that many cards of the standard deck, in turn

PANEL_STYLES = (
    "base.css",
    *ACTIVITY_STYLES,
    "class/plot.css",
    "room/question.css",
    "room/panel.css",
    "room/panel_questions.css",
    "room/panel_experiments.css",
    "room/helm.css",
    "room/projector.css",
)
_PRIVATE_STYLES = ("base.css", *ACTIVITY_STYLES, "room/question.css", "room/helm.css", "room/private.css")
_PUPIL_STYLES = ("base.css", *TABLE_STYLES, *ACTIVITY_STYLES, "room/question.css", "room/pupil.css")


class File(NamedTuple):
    kind: str
    packed: bytes


files: dict[str, File] = {}


def _publish(content: str, suffix: str, kind: str) -> str:
    """The address names the content, so a browser may keep it for ever."""
    address = f"/files/{hashlib.sha256(content.encode()).hexdigest()[:16]}.{suffix}"
    files[address] = File(f"{kind}; charset=utf-8", gzip.compress(content.encode(), mtime=0))
    return address


@cache
def kit_address(deck: Deck, lang: str) -> str:
    return _publish(json.dumps(seat.kit(deck, lang)), "json", "application/json")


@cache
def portrait(number: int) -> str:
    return art.card_svg(Deck.standard().cards[number % VIKINGS], lang="en")


@cache
def pupil_page(lang: str) -> str:
    start = {
        "lang": lang,
        "words": {each: {**lookup(each, "room.page"), **lookup(each, "room.refused")} for each in LANGUAGES},
        "languages": language_names(),
        "kits": {each: kit_address(Deck.standard(), each) for each in LANGUAGES},
    }
    return _page(lang, "room/pupil.js", _for_older_safari(style(*_PUPIL_STYLES)), start)


@cache
def teacher_page(lang: str, *, is_private: bool = False) -> str:
    if is_private:
        return _page(lang, "room/private.js", style(*_PRIVATE_STYLES), private_files(lang)["start"])
    return _page(lang, "room/teacher.js", style(*PANEL_STYLES), panel_kit(lang))


def private_files(lang: str) -> dict[str, Any]:
    """A notebook has no address for the private view, so its panel writes these into a window."""
    start = {"lang": lang, "words": lookup(lang, "room.panel")}
    return {"script": script("room/private.js"), "style": style(*_PRIVATE_STYLES), "start": start}


def panel_kit(lang: str) -> dict[str, Any]:
    """The panel's words and pictures. Where the table has a word for a setting, it is the table's."""
    words = {
        "game": lookup(lang, "table.page"),
        "chart": lookup(lang, "explorer.page"),
        "aloud": aloud(lang),
        **lookup(lang, "room.panel"),
    }
    return {"lang": lang, "words": words, "vikings": [*map(portrait, range(VIKINGS))], "ship": art.ship_svg()}


def _for_older_safari(sheet: str) -> str:
    """iPads that stopped at iOS 15 have no container queries. Here the table is as wide as the window."""
    for range_, plain in (("width < ", "max-width: "), ("width >= ", "min-width: "), ("", "")):
        sheet = sheet.replace(f"@container ({range_}", f"@media ({plain}")
    return re.sub(r"(?<=\d)cqw\b", "vw", sheet)


def _page(lang: str, module: str, sheet: str, start: dict[str, Any]) -> str:
    return f"""<!doctype html>
<html lang="{lang}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(text(lang, "table.page.title"))}</title>
<link rel="icon" href="{_publish(art.ship_svg(), "svg", "image/svg+xml")}">
<link rel="stylesheet" href="{_publish(sheet, "css", "text/css")}">
<script type="module" src="{_publish(script(module), "js", "text/javascript")}"></script>
<body class="vk vr-page" data-start="{escape(json.dumps(start))}">
<p class="vk-note vr-too-old">{escape(text(lang, "room.too_old"))}</p>
</body>
</html>
"""
