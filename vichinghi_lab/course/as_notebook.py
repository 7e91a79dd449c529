"""A lesson as a notebook."""

import ast
import json
import re
import sys
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from ..locales import LANGUAGES, lookup, text
from . import bank
from .as_plan import table
from .lesson import Lesson
from .notebooks import Notebook
from .source import source_of
from .step import Step

_FIXED = {"deletable": False, "editable": False}
_HIDDEN = {"deletable": False, "jupyter": {"source_hidden": True}}
# JupyterLab runs on past a bug in a cell with this tag.
_LEARNERS = {"tags": ["raises-exception"]}
# A pupil's code is set aside and brought back by its cell's id, so these keep those of the first release.
_FIRST_IDS = {"5.birthdays": "c15", "6.own_event": "c15", "6.most_pairs": "c19"}
_FIRST_IDS |= {"7.wait": "c14", "7.where_next": "c18", "8.own_plan": "c13"}
_ELSEWHERE = {
    "fractions": ["Fraction"],
    "math": ["comb", "factorial", "perm"],
    "vichinghi_lab.locales.numbers": ["decimal"],
}


def as_notebook(lesson: Lesson, lang: str, button: dict[str, Any]) -> Notebook:
    """`button` is what the green button shows, by media type. It is there before any Python runs."""
    title = _plain(lesson.title(lang)) if lesson.number is None else f"{lesson.number} · {lesson.title(lang)}"
    opening = lesson.steps[:1] if lesson.steps and lesson.steps[0].kind == "story" else ()
    cells = [cell for step in lesson.steps[len(opening) :] for cell in _cells(lesson, step, lang)]
    top = _markdown("top", f"# {title}", *(_story(step, lang) for step in opening), _help(lang))
    cells = [top, _first_cell(cells, lang, button), *cells]
    if lesson.number is not None:
        cells.append(_markdown("onward", "---", _links(lesson.number, lang)))
    return _notebook(cells)


def start_page(lang: str, button: dict[str, Any]) -> Notebook:
    """A table to play at, and the way to every lesson."""
    words, lessons = lookup(lang, "lesson.start"), [*map(Lesson.load, bank.LESSONS)]
    others = (
        f"[{text(other, 'language.name')}](../{other}/{start_name(other)})"
        for other in LANGUAGES
        if other != lang
    )
    banner, story = f"![{words['banner']}](../crew.svg)", " ".join([words["story"], *others])
    top = _markdown("c0", f"# {words['title']}", banner, story, _help(lang))
    teachers = _markdown("c1", words["teachers"]) | {"metadata": _FIXED | {"tags": ["teachers"]}}
    game = _code("c3", f"# {text(lang, 'lesson.kind.game')}\ntable = Table()\ntable", _HIDDEN)
    first = _first_cell([game], lang, button, words["button"]) | {"id": "c2"}
    rows = [words["columns"], [":--"] * 4]
    for number, lesson in zip(bank.LESSONS, lessons, strict=True):
        link = f"[{lesson.title(lang)}]({file_name(number, lang)})"
        rows.append([str(number), link, text(lang, f"lesson{number}.topic"), f"{lesson.age}+"])
    ways = "\n".join(
        f"- **{words['from_age'].format(age=age)}** "
        + " → ".join(f"[{number}]({file_name(number, lang)})" for number in numbers)
        for age, numbers in paths().items()
    )
    listed = (f"## {words['lessons']}", words["about"], table(rows), words["paths"], ways, words["own"])
    return _notebook([top, teachers, first, game, _markdown("c4", *listed)])


def paths() -> dict[int, list[int]]:
    """The lessons for each age, after the last two of the age before."""
    by_age: dict[int, list[int]] = {}
    for age, number in sorted((Lesson.load(number).age or 0, number) for number in bank.LESSONS):
        by_age.setdefault(age, []).append(number)
    earlier = [[], *by_age.values()]
    return {age: before[-2:] + own for before, (age, own) in zip(earlier, by_age.items(), strict=False)}


def _notebook(cells: list[dict[str, Any]]) -> Notebook:
    kernel = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
    about = {"kernelspec": kernel, "language_info": {"name": "python"}}
    return {"cells": cells, "metadata": about, "nbformat": 4, "nbformat_minor": 5}


def file_name(number: int, lang: str) -> str:
    return f"{text(lang, f'lesson{number}.file')}.ipynb"


def start_name(lang: str) -> str:
    return f"{text(lang, 'lesson.notebook.start')}.ipynb"


def _help(lang: str) -> str:
    return f'<span class="vk-start-help">{text(lang, "lesson.notebook.help")}</span>'


def _cells(lesson: Lesson, step: Step, lang: str) -> Iterator[dict[str, Any]]:
    name, is_code = re.sub(r"[^A-Za-z0-9_]", "-", step.name), step.kind == "code"
    heading = step.part and f"## {text(lang, f'lesson.part.{step.part}')}"
    story = " ".join(filter(None, [_story(step, lang), text(lang, "lesson.notebook.run") * is_code]))
    if heading or story:
        yield _markdown(f"{name}-text", heading, story)
    if source := source_of(lesson, step, lang):
        # A hidden cell shows its first line.
        label = "" if is_code else f"# {text(lang, f'lesson.kind.{step.kind}')}\n"
        yield _code(_FIRST_IDS.get(step.name, name), label + source, _LEARNERS if is_code else _HIDDEN)


def _story(step: Step, lang: str) -> str:
    if "text" in step.written:
        return _plain(step.written["text"])
    story = " ".join(filter(None, (step.words(which, lang) for which in ("text", "notebook"))))
    return story.replace("\n> ", "\n>\n> ").replace("\n\n>\n", "\n\n")  # a box's lines stay apart


def _plain(words: str) -> str:
    """A teacher's text, with nothing in it that Markdown, HTML or MathJax would act on."""
    # MathJax reads the page after Markdown has made it, and skips what has this class.
    escaped = re.sub(r"[!-/:-@\[-`{-~]", lambda sign: f"&#{ord(sign[0])};", words.strip())
    lines = "<br>".join(line.strip() for line in escaped.splitlines())
    return f'<span class="tex2jax_ignore mathjax_ignore">{lines}</span>' if lines else ""


def _first_cell(
    cells: list[dict[str, Any]], lang: str, button: dict[str, Any], label: str = ""
) -> dict[str, Any]:
    code = [ast.parse("".join(cell["source"])) for cell in cells if cell["cell_type"] == "code"]
    used = {node.id for tree in code for node in ast.walk(tree) if isinstance(node, ast.Name)}
    used |= {"set_language", "start_button"}
    homes = {"vichinghi_lab": import_module("vichinghi_lab").__all__, **_ELSEWHERE}
    imports: dict[bool, list[str]] = {True: [], False: []}
    for home in sorted(homes):
        if names := sorted(used.intersection(homes[home])):
            line = f"from {home} import {', '.join(names)}"
            tall = "".join([f"from {home} import (\n", *(f"    {name},\n" for name in names), ")"])
            imports[home in sys.stdlib_module_names].append(line if len(line) <= 110 else tall)
    blocks = [*("\n".join(lines) for lines in imports.values() if lines), f'set_language("{lang}")']
    source = (
        f"# {text(lang, 'lesson.notebook.button')}\n"
        + "\n\n".join(blocks)
        + f"\nstart_button({label and json.dumps(label, ensure_ascii=False)})"
    )
    # A user's copy of a lesson is known by the id of this cell, whichever release it came from.
    return _code("c1", source, {}) | stored_button(button)


def stored_button(button: dict[str, Any]) -> dict[str, Any]:
    """What the cell that shows it has besides its code. No key can change a cell that is not editable."""
    shown = {kind: content.splitlines(keepends=True) for kind, content in button.items()}
    return {
        "execution_count": 1,
        "metadata": _HIDDEN | _FIXED | {"tags": ["nbval-ignore-output"]},
        "outputs": [{"data": shown, "metadata": {}, "output_type": "display_data"}],
    }


def _links(number: int, lang: str) -> str:
    words = lookup(lang, "lesson.notebook")
    links = [f"[{words['all']}]({start_name(lang)})"]
    if number + 1 in bank.LESSONS:
        links.insert(0, f"{words['next']}[{bank.title(number + 1, lang)}]({file_name(number + 1, lang)})")
    return " · ".join(links)


def _markdown(name: str, *blocks: str) -> dict[str, Any]:
    source = "\n\n".join(filter(None, blocks)).splitlines(keepends=True)
    return {"cell_type": "markdown", "id": name, "metadata": _FIXED, "source": source}


def _code(name: str, source: str, metadata: dict[str, Any]) -> dict[str, Any]:
    cell = {"cell_type": "code", "execution_count": None, "id": name, "metadata": metadata}
    return cell | {"outputs": [], "source": source.splitlines(keepends=True)}
