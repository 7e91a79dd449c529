"""Every file of a site. Each page holds all that can be shown before Python has come."""

import base64
import hashlib
import json
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from .. import art
from ..activities import parts
from ..activities.explorer import Learner
from ..activities.lesson import LessonPage, heading_of, story_html
from ..art.islands import ISLAND_SIZE, island
from ..art.names import svg_of
from ..art.svg import picture
from ..course import bank
from ..course.as_notebook import paths
from ..course.lesson import Lesson
from ..engine import Deck
from ..locales import LANGUAGES, language_names, lookup, text
from ..widgets.assets import ACTIVITY_STYLES, TABLE_STYLES, script, style

_STYLES = ("base.css", *TABLE_STYLES, *ACTIVITY_STYLES, "site/site.css", "site/map.css")
_POLICY = "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; base-uri 'none'"


@dataclass(frozen=True)
class Stop:
    """A lesson on the map: its folder, and the address from which `visit.lesson_at` makes it again."""

    folder: str
    lesson: Lesson
    address: Mapping[str, Any]


def stops_of(files: Iterable[str]) -> list[Stop]:
    """The course's lessons, and then a teacher's own."""
    stops = [Stop(str(n), Lesson.load(n), {"lesson": n}) for n in bank.LESSONS]
    for path in dict.fromkeys(Path(file).expanduser() for file in files):
        lesson = Lesson.load(path)
        plain = unicodedata.normalize("NFKD", path.name.partition(".")[0]).encode("ascii", "ignore").decode()
        folder = "-".join(["own", *re.findall(r"[a-z0-9]+", plain.lower())])[:60]
        while any(stop.folder == folder for stop in stops):
            folder += "-2"
        file = {"name": path.name, "content": base64.b64encode(path.read_bytes()).decode()}
        stops.append(Stop(folder, lesson, {"file": file}))
    return stops


def site_files(
    stops: Sequence[Stop], python: Mapping[str, bytes], about: Mapping[str, Any], lang: str | None = None
) -> dict[str, bytes]:
    """By their paths. `python` is `runtime.packed`, and `about` the info of its lock."""
    site = _Site(python, about)
    site.page("", lang or "en", {"door": lang or ""}, _door())
    for each in LANGUAGES:
        site.page(f"{each}/", each, {"map": _map(site, stops, each)}, f"<h1>{_title(each)}</h1>")
        site.page(f"{each}/play/", each, {"address": {"play": True}}, "", text(each, "site.page.play"))
        homework = {"address": {"homework": True}, "lesson": {"steps": [], "states": [], "art": {}}}
        site.page(f"{each}/homework/", each, homework, "", text(each, "homework.title"))
        for stop in stops:
            lesson = stop.lesson
            story = f'<section class="vk-step"><h2>{escape(heading_of(lesson, 0, each))}</h2>'
            story += f'<div class="vk-story">{story_html(lesson.steps[0], each)}</div></section>'
            start = {"address": stop.address, "lesson": _previews(lesson, each)}
            site.page(f"{each}/{stop.folder}/", each, start, story, lesson.title(each))
    version = _digest(b"".join(site.files.values()))
    kept = json.dumps({"version": version, "paths": [path.removesuffix("index.html") for path in site.files]})
    return site.files | {"offline.js": f"{script('site/offline.js')}\nkeepOffline({kept});\n".encode()}


class _Site:
    def __init__(self, python: Mapping[str, bytes], about: Mapping[str, Any]) -> None:
        self.files: dict[str, bytes] = {}
        # Some servers unpack or mislabel a ".gz" or a ".wasm". They all leave a ".bin" alone.
        packs = {name: [self.add(f"{name}.bin", pack), len(pack)] for name, pack in python.items()}
        start = json.dumps({"packs": packs, "about": about})
        self.worker = self.add("worker.js", f"{script('site/worker.js')}\nserve({start});\n")
        # A browser runs no module from a disk, and this one must say why the site cannot.
        self.script = self.add("page.js", f'(() => {{\n"use strict";\n{script("site/main.js")}}})();\n')
        self.guard = self.add("guard.js", script("site/guard.js"))
        self.style, self.ship = self.add("page.css", style(*_STYLES)), self.add("ship.svg", art.ship_svg())

    def add(self, name: str, content: str | bytes) -> str:
        """The path names the content, so a browser may keep it for ever."""
        content = content.encode() if isinstance(content, str) else content
        path = f"files/{_digest(content)}-{name}"
        self.files[path] = content
        return path

    def page(self, folder: str, lang: str, start: dict[str, Any], main: str, title: str = "") -> None:
        root = "../" * folder.count("/") or "./"
        crew = lookup(lang, "exercises.crew")
        words = {key: crew[key] for key in crew if key == "stay" or key.endswith(("afresh", "undo"))}
        words |= {"theme": text(lang, "room.page.theme"), **lookup(lang, "site.page")}
        words |= {"title": text(lang, "table.page.title")}
        start |= {"lang": lang, "root": root, "folder": folder, "title": title, "words": words}
        start |= {"worker": self.worker, "ship": self.ship, "build": self.worker + self.script + self.style}
        start["languages"] = language_names()
        spoken = [lang] if folder else LANGUAGES
        cannot = "".join(
            f'<p class="vk-note" id="{key}" hidden>{" ".join(text(s, f"site.{key}") for s in spoken)}</p>'
            for key in ("too_old", "from_disk")
        )
        self.files[f"{folder}index.html"] = f"""<!doctype html>
<html lang="{lang}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{escape(title) + " · " if title else ""}{_title(lang)}</title>
<link rel="icon" href="{root}{self.ship}">
<link rel="stylesheet" href="{root}{self.style}">
<script defer src="{root}{self.script}"></script>
<script defer src="{root}{self.guard}"></script>
<body class="vk vs">
<noscript><p class="vk-note">{text(lang, "site.too_old")}</p></noscript>{cannot}
<main class="vs-plain">{main}</main>
<script type="application/json" id="start">{_for_a_script(start)}</script>
</body>
</html>
""".encode()


class _Preview(LessonPage):
    """A lesson's steps with their stories and buttons, and a place where each activity will be."""

    def activity(self, step: Any) -> Any:
        return None if step.kind in ("story", "game") else SimpleNamespace(done=False)

    def inside(self, key: str, activity: Any) -> Any:
        return parts.hosted("waiting")


def _previews(lesson: Lesson, lang: str) -> dict[str, Any]:
    page, states = _Preview(lesson, Learner(lang, 0)), []
    for place in range(len(lesson.steps)):
        page.do_go(place)
        states.append(page.state())
    shown = (part for part in parts.walk(states[0]["page"]) if part["part"] == "cards")
    pictures = {card["art"]: svg_of(card["art"], lang) for part in shown for card in part["cards"]}
    return {"name": lesson.name, "steps": [s.name for s in lesson.steps], "states": states, "art": pictures}


def _map(site: _Site, stops: Sequence[Stop], lang: str) -> dict[str, Any]:
    families, islands = Deck.standard().families, []
    for place, stop in enumerate(stops, 1):
        lesson = stop.lesson
        drawn = picture(island(place, families[5 * place % len(families)]), (0, 0, *ISLAND_SIZE), "")
        about = {"name": lesson.name, "number": lesson.number, "age": lesson.age, "title": lesson.title(lang)}
        steps = [step.name for step in lesson.steps if step.minutes] or [s.name for s in lesson.steps]
        islands.append(about | {"folder": stop.folder, "steps": steps, "art": site.add("island.svg", drawn)})
    cards = [site.add("card.svg", art.card_svg(card, lang="en")) for card in families[2]]
    return {"islands": islands, "voyages": paths(), "cards": cards}


def _door() -> str:
    return "".join(f'<p><a href="{lang}/" lang="{lang}">{_title(lang)}</a></p>' for lang in LANGUAGES)


def _title(lang: str) -> str:
    return escape(text(lang, "table.page.title"))


def _for_a_script(value: object) -> str:
    """A teacher's "</script>" must not end it."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
