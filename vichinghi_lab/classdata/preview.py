"""A file on its way into a class: the teacher sees its reading, changes it, and then adds it.

A plain model for any host: `handle(message)` and `state()`. A message has the preview's `id` and a `step`:

    reply (key, option)    role (column, role)    row (row, used)    header (row)    turn
    leave_out_bad          more                   add                cancel
"""

import os
from collections import Counter
from collections.abc import Mapping
from itertools import islice
from typing import Any

from ..locales import BadInput, explain, lookup, text
from .columns import HEAD_ROWS, ROLES, letter
from .entries import QUESTIONS, Setting, answer, tidy
from .files import MAX_BYTES, Book, too_large
from .pool import Outcome, Pool
from .questions import Question, column_key, row_key
from .reading import read
from .wording import Words

_ROWS, _MOST_ROWS, _CELLS = 50, 1000, 40_000
_SHOWN_LETTERS = 80
# Other replies show in the table, and are changed there.
_KEPT_ON_SHOW = ("accents", "blank", "thousands", "earlier")
_FILE_WIDE = ("accents", "sheet")


class Upload:
    """A file that arrives in parts."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def put(self, index: int, part: bytes) -> None:
        self._parts[index:] = [part]
        if sum(map(len, self._parts)) > MAX_BYTES:
            self._parts = []
            raise too_large()

    def take(self, size: int) -> bytes:
        data, self._parts = b"".join(self._parts), []
        if len(data) != size:
            raise BadInput("classdata.bad.upload")
        return data


class Preview:
    """`question` and `setting` are those on show. A file that has no rows to show raises `BadInput`."""

    def __init__(
        self, pool: Pool, data: bytes | str, name: str, question: str, setting: Setting, lang: str
    ) -> None:
        self.closed = False
        self._id = os.urandom(4).hex()
        self._pool, self._book, self._name = pool, Book(data), tidy(name)
        self._question, self._setting, self._insisted = question, setting, False
        self._lang, self._words = lang, Words(lang)
        self._most = _ROWS
        self._read({})

    @property
    def shown(self) -> tuple[str, Setting]:
        """The plot that the hands would go to: the one on show, unless they say nothing about it."""
        settings = Counter[Setting]()
        for (setting, _), times in self._reports.items():
            settings[setting] += times
        setting = (
            self._setting if self._setting in settings or not settings else settings.most_common(1)[0][0]
        )
        reports = [report for where, report in self._reports if where == setting]
        answered = [q for q in QUESTIONS if any(answer(setting, report, q) is not None for report in reports)]
        stays = self._insisted or self._question in answered or not answered
        return self._question if stays else answered[0], setting

    def turn_to(self, setting: Setting, question: str | None) -> None:
        if setting != self._setting:
            self._setting = setting
            self._read(self._choices)
        if question:
            self._question, self._insisted = question, True

    def counts(self) -> dict[int, int]:
        """The class's hands on that plot, as they would be."""
        self._plan_again()
        question, setting = self.shown
        counts = Counter(self._pool.counts(question, deck=setting.deck, hand=setting.hand))
        for (where, report), times in self._difference.items():
            if where == setting and (value := answer(setting, report, question)) is not None:
                counts[value] += times
        return dict(sorted((+counts).items()))

    def handle(self, message: Mapping[str, Any]) -> Outcome | None:
        """Returns what came of "add". A message for another preview, or a senseless one, is dropped."""
        if self.closed or message.get("id") != self._id:
            return None
        reading, choices = self._reading, self._choices
        wide = {key: choices[key] for key in _FILE_WIDE if key in choices}
        match dict(message):
            case {"step": "reply", "key": str(key), "option": str(option)} if key in reading.questions.asked:
                self._read({**(wide if key == "sheet" else choices), key: option})
            case {"step": "role", "column": int(at), "role": str(role)} if 0 <= at < len(reading.roles):
                self._read({**choices, **self._other_roles(at), column_key(at): role})
            case {"step": "row", "row": int(number), "used": bool(used)} if number in dict(reading.grid.rows):
                self._read({**choices, row_key(number): "in" if used else "out"})
            case {"step": "header", "row": int(number)}:
                self._read({**wide, "turn": "yes" if reading.grid.turned else "no", "header": str(number)})
            case {"step": "turn"}:
                self._read({**wide, "turn": "no" if reading.grid.turned else "yes"})
            case {"step": "leave_out_bad"}:
                self._read({**choices, **{row_key(number): "out" for number in reading.problems}})
            case {"step": "more"}:
                self._most = min(_MOST_ROWS, self._most * 4)
            case {"step": "cancel"}:
                self.closed = True
            case {"step": "add"} if self._is_ready():
                outcome = self._pool.add_reading(reading)
                self.closed, self._insisted = True, False
                return outcome
        return None

    def state(self) -> dict[str, Any]:
        ready, reading = self._is_ready(), self._reading
        grid, asked = reading.grid, reading.questions.asked
        waiting = reading.questions.open[:1]
        doubted = {at for question in waiting for at in question.columns}
        numbers = sorted(number for number, _ in (*grid.titles, *grid.rows[:HEAD_ROWS]))
        rows = self._rows({question.details.get("row") for question in waiting})
        settled = [q for q in asked.values() if q.key in _KEPT_ON_SHOW and not q.open and len(q.options) > 1]
        return {
            "id": self._id,
            "name": self._name or self._say("pasted"),
            "columns": [
                {
                    "place": self._column(at),
                    "heading": heading[:_SHOWN_LETTERS],
                    "role": role,
                    "doubt": at in doubted,
                }
                for at, (heading, role) in enumerate(zip(grid.header, reading.roles, strict=True))
            ],
            "roles": [[role, lookup(self._lang, f"classdata.role.{role}")] for role in ROLES],
            "rows": rows,
            "can_show_more": self._most < _MOST_ROWS and any("gap" in row for row in rows),
            "questions": [self._asking(question) for question in waiting + settled],
            "sheets": self._asking(asked["sheet"]) if "sheet" in asked else None,
            "turned": grid.turned,
            "header": grid.header_row,
            "headers": [
                [n, self._row(n)] for n in sorted({grid.header_row, *numbers[: HEAD_ROWS // 2]} - {0})
            ],
            "problems": 0 if waiting else len(reading.problems),
            "refusal": explain(reading.refusal, self._lang) if reading.refusal and not waiting else "",
            "summary": self._summary(),
            "add": self._add_label(ready),
            "ready": ready,
        }

    def _say(self, key: str, **values: object) -> str:
        return text(self._lang, f"classdata.preview.{key}", **values)

    def _read(self, choices: dict[str, str]) -> None:
        self._reading = read(self._book, self._setting, choices, self._question)
        self._choices, self._revision, self._insisted = choices, -1, False
        self._reports = Counter[Any]()
        for entry in self._reading.entries:
            self._reports[entry.setting, entry.report] += entry.times

    def _plan_again(self) -> None:
        """Hands may reach the pool by another way while the teacher looks."""
        if self._revision == self._pool.revision:
            return
        self._revision = self._pool.revision
        self._plan = self._pool.plan_for(self._reading)
        self._difference = Counter[Any]()
        for sign, entries in ((1, self._plan.added), (-1, self._plan.removed)):
            for entry in entries:
                self._difference[entry.setting, entry.report] += sign * entry.times

    def _is_ready(self) -> bool:
        self._plan_again()
        reading = self._reading
        return bool(self._plan.stored) and not (reading.questions.open or reading.problems or reading.refusal)

    def _other_roles(self, changed: int) -> dict[str, str]:
        """Changing one column moves no other, and settles only the questions about that one."""
        elsewhere = [q for q in self._reading.questions.open if changed not in q.columns]
        doubted = {at for question in elsewhere for at in question.columns}
        return {column_key(at): role for at, role in enumerate(self._reading.roles) if at not in doubted}

    def _row(self, number: int) -> str:
        return letter(number - 1) if self._reading.grid.turned else str(number)

    def _column(self, at: int) -> str:
        return str(at + 1) if self._reading.grid.turned else letter(at)

    def _asking(self, question: Question) -> dict[str, Any]:
        return {
            "key": question.key,
            "text": question.words(self._lang),
            "options": [[option, question.label(option, self._lang)] for option in question.options],
            "taken": None if question.open else question.taken,
        }

    def _rows(self, doubted: set[Any]) -> list[dict[str, Any]]:
        """The first and the last rows, and the first of those that need a look, with gaps between."""
        reading, grid = self._reading, self._reading.grid
        most = max(10, min(self._most, _CELLS // len(grid.header) // 3))
        notable = {*islice(reading.left_out, most), *islice(reading.problems, most), *doubted}
        shown = [self._line(number, cells, "title", "") for number, cells in grid.titles]
        for at, (number, cells) in enumerate(grid.rows):
            if at < most or at >= len(grid.rows) - 3 or number in notable:
                problem = reading.problems.get(number)
                cause = explain(problem, self._lang) if problem else ""
                shown.append(self._line(number, cells, reading.left_out.get(number, ""), cause))
                shown[-1]["doubt"] = number in doubted
            elif "gap" in shown[-1]:
                shown[-1]["gap"] += 1
            else:
                shown.append({"gap": 1})
        return shown

    def _line(self, number: int, cells: list[str], why: str, problem: str) -> dict[str, Any]:
        return {
            "row": number,
            "place": self._row(number),
            "cells": [cell[:_SHOWN_LETTERS] for cell in cells],
            "used": not why,
            "fixed": why == "title",
            "note": lookup(self._lang, f"classdata.left_out.{why}") if why else problem,
        }

    def _summary(self) -> list[str]:
        plan, words, reading = self._plan, self._words, self._reading
        lines = []
        if plan.replaces:
            sides = (("adds", plan.added), ("removes", plan.removed))
            lines += [self._say(key, what=words.changes(entries)) for key, entries in sides if entries]
        elif plan.held and not plan.stored:
            lines.append(self._say("nothing_new"))
        elif plan.held:
            lines.append(words.say("held", hands=words.hands(sum(entry.times for entry in plan.held))))
        lines += words.elsewhere(plan.added, self.shown[1])
        if reading.left_out:
            lines.append(self._say("left_out", n=len(reading.left_out)))
        return lines

    def _add_label(self, ready: bool) -> str:
        if not ready:
            return self._say("add_nothing")
        hands = self._words.hands(self._difference.total())
        return self._say("replace") if self._plan.replaces else self._say("add", what=hands)
