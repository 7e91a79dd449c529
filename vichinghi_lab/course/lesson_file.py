"""A teacher's lesson as plain data and as a file. The format is described in docs/reference/formats.md.

`lesson_of(data_of(lesson))` gives the lesson back, and needs no NumPy. What comes from a user goes through
`read` or `opened`, which also try the explorers.
"""

import json
import os
from collections.abc import Mapping
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from .. import storage
from ..locales import Refusal, resolve
from .fields import Fields, Slip
from .lesson import Lesson
from .own_steps import is_altered, step_data, step_of
from .step import Step

FORMAT, VERSION = "vichinghi-lesson", 1
MOST_BYTES = 500_000
MOST_STEPS = 40
MOST_TITLE = 80


def data_of(lesson: Lesson) -> int | dict[str, Any]:
    """What JSON can hold. A lesson of the course is its number."""
    if lesson.number is not None:
        return lesson.number
    about = {"format": FORMAT, "version": VERSION, "name": lesson.name, "title": lesson.written_title}
    return about | {"steps": [*map(step_data, lesson.steps)]}


def lesson_of(data: object, lang: str | None = None) -> Lesson:
    """Otherwise a `Slip`."""
    lang = resolve(lang)
    if type(data) is int:
        return Lesson.load(data)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Slip("not_a_lesson", lang)
    fields = Fields(data, lang)
    if (version := fields.whole("version", 1, 10**6)) > VERSION:
        raise Slip("newer", lang, version=version)
    fields.only("format", "version", "name", "title", "steps")
    name, title = fields.name(), fields.line("title", MOST_TITLE, needed=True)
    steps: dict[str, Step] = {}
    for place, each in enumerate(fields.listed("steps", 1, MOST_STEPS)):
        step = step_of(each, lang, place)
        if step.name in steps:
            raise Slip("twice", lang, step=place, field="from" if "from" in each else "name", given=step.name)
        steps[step.name] = step
    return lesson_with(name, title, [*steps.values()])


def lesson_with(name: str, title: str, steps: list[Step]) -> Lesson:
    """A heading stands only where its part begins. The lesson's title is that of an opening story."""
    parts = ["story", *(step.part for step in steps)]
    headed = (replace(step, part="") if step.part == parts[n] else step for n, step in enumerate(steps))
    lesson = Lesson(name, tuple(headed), written_title=title)
    return replace(
        lesson, steps=tuple(replace(each, altered=is_altered(lesson, each)) for each in lesson.steps)
    )


def tried(lesson: Lesson, lang: str) -> Lesson:
    """Only an explorer knows which options suit it and its deck, so each is made once."""
    page = import_module("vichinghi_lab.activities.lesson")
    for place, step in enumerate(lesson.steps):
        if step.kind == "explorer":
            try:
                page.LessonPage(lesson, page.Learner(lang, 1)).activity(step)
            except Refusal as refusal:
                raise Slip.of(refusal, lang, place, "options") from None
    return lesson


def written(lesson: Lesson) -> bytes:
    """The file of a teacher's lesson, with a field on each line."""
    data: Any = data_of(lesson)

    def lines(fields: Mapping[str, Any], indent: str) -> str:
        return ",\n".join(f'{indent}"{k}": {json.dumps(v, ensure_ascii=False)}' for k, v in fields.items())

    head = lines({key: value for key, value in data.items() if key != "steps"}, "  ")
    steps = ",\n".join(f"    {{\n{lines(step, ' ' * 6)}\n    }}" for step in data["steps"])
    return f'{{\n{head},\n  "steps": [\n{steps}\n  ]\n}}\n'.encode()


def read(content: bytes, lang: str | None = None) -> Lesson:
    lang = resolve(lang)
    if len(content) > MOST_BYTES:
        raise Slip("too_big", lang, most=MOST_BYTES // 1000)
    if not (source := storage.json_text(content)).strip():
        raise Slip("empty", lang)
    if FORMAT not in source:
        raise Slip("not_a_lesson", lang)

    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for key, value in pairs:
            if key in fields and fields[key] != value:
                raise Slip("twice", lang, given=f"{key:.40}")
            fields[key] = value
        return fields

    try:
        data = json.loads(source, object_pairs_hook=once_each, strict=False)
    except json.JSONDecodeError as error:
        raise Slip("damaged", lang, line=error.lineno, column=error.colno) from None
    except Slip:
        raise
    except (ValueError, RecursionError):  # a number with thousands of digits, or brackets without end
        raise Slip("not_a_lesson", lang) from None
    return tried(lesson_of(data, lang), lang)


def opened(path: str | os.PathLike[str], lang: str | None = None) -> Lesson:
    try:
        with Path(path).expanduser().open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except (FileNotFoundError, ValueError, RuntimeError):
        raise Slip("missing", resolve(lang), path=f"{path!s:.200}") from None
    except OSError as error:
        raise Slip("unreadable", resolve(lang), path=f"{path!s:.200}", why=error.strerror) from None
    return read(content, lang)
