"""From sheets of cells to hands: find the header, pass over titles and totals, and never guess."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from ..locales import BadInput, explain, text
from .cells import as_answer, as_number, as_whole, says_total, says_unknown
from .columns import ANSWERS, HEAD_ROWS, header_score, plain, role, successes_of, words
from .entries import (
    MAX_COUNT,
    MAX_ROWS,
    QUESTIONS,
    YES_NO,
    Entry,
    Report,
    Setting,
    check,
    from_code,
    tidy,
)
from .export import unprotect
from .files import Row, Sheets

_SHOWN_PROBLEMS = 5
_BLANK = frozenset(("", "-", "–", "—", "/"))
_CODE = re.compile(r"\d{3}(?:[\s.,'-]?\d{3}){2,4}")


class Ambiguous(BadInput):
    """A file that can be read in several ways. `options` has the label and the `choices` of each."""

    def __init__(self, question: str, options: list[str], choices: dict[str, str], **details: object) -> None:
        super().__init__(f"classdata.ask.{question}.question", None, **details)
        self.question = question
        self.options = [{**choices, question: option} for option in options]

    def label(self, option: dict[str, str], lang: str | None) -> str:
        chosen = option[self.question]
        return chosen if self.question == "sheet" else text(lang, f"classdata.ask.{self.question}.{chosen}")


class BadRows(BadInput):
    """Rows that cannot be hands. `problems` has the number and the cause of the first few."""

    def __init__(self, problems: list[tuple[int, BadInput]], count: int) -> None:
        super().__init__("classdata.file.bad_rows", n=count)
        self.problems = problems

    def lines(self, lang: str | None) -> list[str]:
        causes = [text(lang, "classdata.file.row", row=n, cause=explain(e, lang)) for n, e in self.problems]
        return [explain(self, lang), *causes]

    def __str__(self) -> str:
        return "\n".join(self.lines(self.lang))


@dataclass
class Found:
    entries: list[Entry] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)


def read(sheets: Sheets, setting: Setting, choices: dict[str, str]) -> Found:
    """All the hands of a file, or `BadInput`. `setting` is for rows that name no deck or hand size."""
    filled = {name: _upright(rows) for name, rows in sheets.items() if rows}
    if not filled:
        raise BadInput("classdata.file.empty")
    names = [name for name, rows in filled.items() if _header_at(rows) is not None] or list(filled)
    if len(names) > 1 and choices.get("sheet") not in names:
        raise Ambiguous("sheet", names, choices)
    found = _Reader(filled[choices["sheet"] if len(names) > 1 else names[0]], setting, choices).read()
    if not found.entries:
        raise BadInput("classdata.file.empty")
    if len(found.entries) > MAX_ROWS:
        raise BadInput("classdata.file.too_long", most=MAX_ROWS)
    return found


def _header_at(rows: list[Row]) -> int | None:
    """The row that names the most columns. A title may name one too, so of equals the later wins."""
    best, where = 0, None
    for at, (_, cells) in enumerate(rows[:HEAD_ROWS]):
        if where is not None and _holds_answers(cells, rows[where][1]) and header_score(cells) <= best:
            break
        if (score := header_score(cells)) >= max(best, 1):
            best, where = score, at
    return where


def _holds_answers(cells: list[str], header: list[str]) -> bool:
    return any(
        role(name) in ANSWERS and cell[:1].isdigit() for name, cell in zip(header, cells, strict=False)
    )


def _upright(rows: list[Row]) -> list[Row]:
    """Turn a table whose headings run down the side, as a frequency table often does on a blackboard."""
    if len(rows) > HEAD_ROWS:
        return rows
    for number, cells in rows:
        label, *rest = (cell for cell in cells if cell)
        if (
            role(label) in ANSWERS
            and len(rest) > 1
            and all(as_number(c) is not None or says_total(c) for c in rest)
        ):
            side = cells.index(label)
            lines = [
                line
                for _, line in rows
                if len(line) > side + 1 and role(line[side]) and any(line[side + 1 :])
            ]
            if len(lines) < sum(any(map(as_number, line)) for at, line in rows if at >= number):
                raise BadInput("classdata.file.two_way", row=number)
            width = max(map(len, lines))
            padded = [line + [""] * (width - len(line)) for line in lines]
            return [(number, list(line)) for line in list(zip(*padded, strict=True))[side:] if any(line)]
    return rows


@lru_cache(maxsize=256)
def _setting(deck: str, hand: str) -> Setting:
    return Setting.of(deck, as_whole(hand))


class _Reader:
    def __init__(self, rows: list[Row], setting: Setting, choices: dict[str, str]) -> None:
        self.setting, self.choices, self.found = setting, choices, Found()
        at = _header_at(rows)
        self.header_row, self.header = (0, []) if at is None else rows[at]
        width = max(len(cells) for _, cells in rows)
        self.header = self.header + [""] * (width - len(self.header))
        below = rows if at is None else rows[at + 1 :]
        self.rows = [(number, cells + [""] * (width - len(cells))) for number, cells in below]
        self.at: dict[str, int] = {}
        if at is None:
            self._without_header()
        else:
            self._name_columns()
            self._settle_by_content()
            self._settle_unmarked()
        self._drop_trimmings()
        self._settle_columns()
        self._drop_bare_total()
        self.among = self._counts_successes()
        counts = self._column(self.at["times"]) if "times" in self.at else []
        self.plain_counts = any(cell.isdigit() for cell in counts)

    def _ask(self, question: str, options: list[str], **details: Any) -> str:
        if self.choices.get(question) not in options:
            raise Ambiguous(question, options, self.choices, **details)
        return self.choices[question]

    def _column(self, at: int) -> list[str]:
        return [cells[at] for _, cells in self.rows if cells[at] not in _BLANK]

    def _name_columns(self) -> None:
        for at, heading in enumerate(self.header):
            kind = role(heading) if heading else None
            if kind in self.at and kind in (*ANSWERS, "times", "hand", "deck"):
                first = self.header[self.at[kind]]
                raise BadInput(
                    "classdata.file.twice", row=self.header_row, first=first[:40], second=heading[:40]
                )
            if kind:
                self.at.setdefault(kind, at)

    def _settle_by_content(self) -> None:
        """Three headings have two meanings each, and the cells below say which."""
        if "triplets" in self.at and "any_triplet" not in self.at:
            said = set(map(plain, self._column(self.at["triplets"])))
            if said & words("yes"):
                self.at["any_triplet"] = self.at.pop("triplets")
        # «Mazzo» is both the deck and a pupil's pack, and «N.» both a count and a place in the register.
        for kind in ("deck", "maybe_times"):
            if (at := self.at.get(kind)) is None:
                continue
            numbers = [n for n in map(as_number, self._column(at)) if n is not None]
            in_order = len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1))
            if in_order and (kind == "deck" or ("name" in self.at and at < self.at["name"])):
                self.at.setdefault("index", self.at.pop(kind))

    def _settle_unmarked(self) -> None:
        """Where only successes are marked, passing over the other pupils would make every hand a success."""
        answers = [self.at[kind] for kind in ANSWERS if kind in self.at]
        if len(answers) != 1 or "name" not in self.at or {"code", "times"} & set(self.at):
            return
        (at,), label = answers, self.at["name"]
        if any(plain(cell) in words("no") or as_number(cell) == 0 for cell in self._column(at)):
            return
        named = (row for row in self.rows if row[1][label] and not says_total(row[1][label]))
        empty = [(number, cells) for number, cells in named if cells[at] in _BLANK]
        if not empty or not self._column(at) or "pairs" in self.at:
            return
        if self._ask("blank", ["zero", "unknown"], row=empty[0][0], column=self.header[at][:40]) == "zero":
            for _, cells in empty:
                cells[at] = "0"

    def _counts_successes(self) -> str:
        """The yes-or-no question of a file whose rows say "of 10 hands, 3 had it", or ""."""
        asked = [kind for kind in ANSWERS if kind in self.at]
        if len(asked) != 1 or asked[0] in ("pairs", "code") or "times" not in self.at or "id" in self.at:
            return ""
        question, at = asked[0], self.at[asked[0]]
        numbers = [as_number(cell) for cell in self._column(at)]
        if not numbers or None in numbers:
            return ""
        if question in YES_NO and (successes_of(self.header[at]) or set(numbers) - {0, 1}):
            return question
        if (
            "name" in self.at
            and self._ask("among", ["among", "each"], column=self.header[at][:40]) == "among"
        ):
            return question if question in YES_NO else "any_triplet"
        return ""

    def _without_header(self) -> None:
        """Bare cells. Codes speak for themselves; about plain numbers the teacher is asked."""
        columns = {at: cells for at in range(len(self.header)) if (cells := self._column(at))}
        coded = [
            at
            for at, cells in columns.items()
            if 2 * sum(map(bool, map(_CODE.fullmatch, cells))) > len(cells)
        ]
        numeric = [at for at, cells in columns.items() if at not in coded and as_number(cells[0]) is not None]
        wordy = [at for at in columns if at not in coded + numeric]
        self.at.update(zip(["name"], wordy, strict=False))
        if len(coded) == 1:
            self.at["code"] = coded[0]
            return
        layouts = {
            1: ["pairs", "triplets"],
            2: ["pairs_triplets", "pairs_times"],
            3: ["pairs_triplets_times"],
        }
        if len(numeric) not in layouts or len(wordy) > 2:
            raise BadInput("classdata.file.no_header")
        self.at.update(zip(self._ask("layout", layouts[len(numeric)]).split("_"), numeric, strict=True))

    def _drop_trimmings(self) -> None:
        """Totals, the header again, absent pupils, and remarks that hold no answer."""
        answers = [self.at[kind] for kind in ANSWERS if kind in self.at]
        mark, label, kept = self.at.get("id"), self.at.get("name"), []
        for row in self.rows:
            number, cells = row
            first = next(filter(None, cells))
            said = [cells[at] for at in answers if cells[at] not in _BLANK]
            if mark is not None and cells[mark] and said and cells != self.header:
                kept.append(row)
            elif cells == self.header:
                continue
            elif says_total(first) or (label is not None and says_total(cells[label])):
                self.found.skipped.append(number)
            elif not said and "times" in self.at and as_number(cells[self.at["times"]]):
                kept.append(row)
            elif (
                ("times" not in self.at and all(map(says_unknown, said)))
                or not said
                or self._remark(said[0], cells)
            ):
                self.found.skipped.append(number)
            else:
                kept.append(row)
        self.rows = kept

    @staticmethod
    def _remark(cell: str, cells: list[str]) -> bool:
        if cell[0].isdigit():
            return False
        alone = sum(map(bool, cells)) == 1 and not _CODE.search(cell)
        return plain(cell) in words("absent") or cell.startswith("# ") or (alone and len(cell.split()) > 2)

    def _settle_columns(self) -> None:
        """Decide about columns that may or may not hold the hand size, or the number of hands."""
        if (at := self.at.pop("maybe_hand", None)) is not None and "hand" not in self.at:
            cells = self._column(at)
            numbers = [as_number(cell) for cell in cells]
            counting = numbers[:1] == [1] or None in numbers or not cells
            same = set(numbers) == {self.setting.hand}
            column = self.header[at]
            if same or (not counting and self._ask("hand", ["size", "label"], column=column) == "size"):
                self.at["hand"] = at
        doubtful = self.at.pop("maybe_times", None)
        spare = [at for at in range(len(self.header)) if at not in self.at.values()]
        if not {"times", "code"} & set(self.at):
            answers = [self.at[kind] for kind in QUESTIONS if kind in self.at]
            distinct = len({tuple(cells[at] for at in answers) for _, cells in self.rows}) == len(self.rows)
            tabular = distinct and len(self.rows) > 1 and not {"name", "index"} & set(self.at)
            for at in sorted(spare, key=lambda at: at != doubtful):
                if (at == doubtful or tabular) and self._could_count(at, distinct and at > min(answers)):
                    column = self.header[at] or str(at + 1)
                    if self._ask("times", ["table", "list"], column=column) == "table":
                        self.at["times"] = at
                    break
            if "share" in self.at and "times" not in self.at and tabular:
                raise BadInput("classdata.file.shares", column=self.header[self.at["share"]][:40])
        if (
            doubtful is not None
            and doubtful not in self.at.values()
            and not self._could_count(doubtful, True)
        ):
            self.at.setdefault("name", doubtful)
        used = self.at.values()
        self.found.ignored = [tidy(self.header[at]) for at in spare if at not in used and self.header[at]]
        self.unheaded = [at for at in spare if at not in used and not self.header[at] and self.header_row]

    def _could_count(self, at: int, even_in_order: bool) -> bool:
        numbers = [as_number(re.sub(r"[.,\s](?=\d{3})", "", cell)) for cell in self._column(at)]
        in_order = numbers == list(range(1, len(numbers) + 1)) or numbers == list(range(len(numbers)))
        return bool(numbers) and None not in numbers and (even_in_order or not in_order)

    def _drop_bare_total(self) -> None:
        """A last row with no label, whose numbers are the sums of those above."""
        if len(self.rows) < 3 or {"id", "code"} & set(self.at):
            return
        *above, (number, last) = self.rows
        answers = [self.at[kind] for kind in QUESTIONS if kind in self.at]
        summed = [self.at["times"]] if "times" in self.at else answers
        columns = [[as_number(cells[at]) or 0 for _, cells in above] for at in summed]
        if any(as_number(last[at]) != sum(column) for at, column in zip(summed, columns, strict=True)):
            return
        labels = [self.at[kind] for kind in ("name", "index") if kind in self.at]
        if "times" in self.at:
            total = not any(last[at] for at in answers)
        elif any(last[at] for at in labels) or all(sum(column) == max(column) for column in columns):
            total = False
        else:
            beyond = 2 * sum(columns[0]) > self.setting.hand and "hand" not in self.at
            total = beyond or self._ask("total", ["total", "hand"], row=number) == "total"
        if total:
            self.found.skipped.append(self.rows.pop()[0])

    def _yes_and_no(self, cells: list[str]) -> list[list[str]]:
        """One group's row as two rows of a frequency table."""
        at, times_at = self.at[self.among], self.at["times"]
        yes, times = as_whole(cells[at]), self._times(cells[times_at])
        if yes > times:
            raise BadInput("classdata.bad.among", yes=yes, times=times)
        parts = [list(cells), list(cells)]
        for part, answer, count in zip(parts, "10", (yes, times - yes), strict=True):
            part[at], part[times_at] = answer, str(count)
        return parts

    def read(self) -> Found:
        if self.among == "any_triplet" and "triplets" in self.at:
            self.at["any_triplet"] = self.at.pop("triplets")
        self.asked = [q for q in QUESTIONS if q in self.at and self._column(self.at[q])]
        problems: list[tuple[int, BadInput]] = []
        count = 0
        for number, cells in self.rows:
            try:
                parts = self._yes_and_no(cells) if self.among else [cells]
                self.found.entries += filter(None, [self._entry(number, part) for part in parts])
            except Ambiguous:
                raise
            except BadInput as problem:
                count += 1
                if count <= _SHOWN_PROBLEMS:
                    problems.append((number, problem))
        if problems:
            raise BadRows(problems, count)
        return self.found

    def _entry(self, number: int, cells: list[str]) -> Entry | None:
        row = {kind: cells[at] for kind, at in self.at.items()}
        if (times := self._times(row["times"]) if "times" in row else 1) == 0:
            return None
        # A stray separator, such as an unquoted decimal comma, shifts the answers into the wrong columns.
        if any(as_number(cells[at]) is not None for at in self.unheaded if at > max(self.at.values())):
            raise BadInput("classdata.bad.extra_cell")
        code = row.get("code", "")
        answers = {}
        for question in self.asked:
            if (cell := row[question]) not in _BLANK:
                if not says_unknown(cell):
                    answers[question] = as_answer(question, cell)
            elif not code and any(row[other] not in _BLANK for other in self.asked):
                column = self.header[self.at[question]] or str(self.at[question] + 1)
                if self._ask("blank", ["zero", "unknown"], row=number, column=column[:40]) == "zero":
                    answers[question] = 0
        setting = self.setting
        if "deck" in row or "hand" in row:
            setting = _setting(row.get("deck") or setting.deck, row.get("hand") or str(setting.hand))
        report = Report(**answers)
        if code not in _BLANK:
            coded = from_code(re.sub(r"[.,]0{1,2}$", "", code), [setting.deck])
            full = Report.full(coded.report.pairs or 0, coded.report.triplets or 0)
            other = (row.get("hand") and coded.setting.hand != setting.hand) or (
                row.get("deck") and coded.setting.deck != setting.deck
            )
            if other or any(getattr(full, question) != value for question, value in answers.items()):
                raise BadInput("classdata.code.disagrees")
            setting, report, code = coded.setting, coded.report, coded.code
        else:
            code = ""
        check(setting, report)
        name = tidy(unprotect(row["name"])) if row.get("name") else ""
        return Entry(setting, report, times, name, code, "", tidy(row["id"]) if row.get("id") else "")

    def _times(self, cell: str) -> int:
        if cell in _BLANK:
            if {"name", "id"} & set(self.at):
                raise BadInput("classdata.bad.no_count")
            return 0
        times = None
        if re.fullmatch(r"[1-9]\d{0,2}([.,'’\s])\d{3}(\1\d{3})*", cell):
            both = re.fullmatch(r"\d+[.,]000", cell) and not self.plain_counts
            if not both or self._ask("thousands", ["thousands", "units"], given=cell) == "thousands":
                times = int(re.sub(r"\D", "", cell))
        if (times := times or as_whole(cell)) > MAX_COUNT:
            raise BadInput("classdata.bad.count", given=times, most=MAX_COUNT)
        return times
