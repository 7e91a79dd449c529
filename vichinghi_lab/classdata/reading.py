"""One way to read a spreadsheet: the role of each column, the rows left out and why, and the hands.

A reading follows from the file and the teacher's `choices`, and changes nothing. Besides the replies to its
questions, the choices may say:

    "column 2": one of `columns.ROLES`      "header": a row's number, or "0" for none
    "row 7": "in" or "out"                  "turn": "yes" or "no", to swap rows and columns
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..locales import BadInput, explain, text
from .cells import as_number
from .columns import RESULTS, letter, meaning
from .entries import MAX_ROWS, Entry, Setting, tidy
from .files import Book, too_long
from .grid import Grid, lay_out, names_answers
from .left_out import LeftOut
from .questions import Questions
from .roles import Roles
from .rows import RowReader

_SHOWN_PROBLEMS = 5


class BadRows(BadInput):
    """Rows that cannot be hands. `problems` has the number and the cause of the first few."""

    def __init__(self, problems: Mapping[int, BadInput], turned: bool) -> None:
        super().__init__("classdata.file.bad_rows", n=len(problems))
        self.problems = list(problems.items())[:_SHOWN_PROBLEMS]
        self._place = "classdata.file.column" if turned else "classdata.file.row"

    def lines(self, lang: str | None) -> list[str]:
        causes = [
            text(lang, self._place, row=number, column=letter(number - 1), cause=explain(error, lang))
            for number, error in self.problems
        ]
        return [explain(self, lang), *causes]

    def __str__(self) -> str:
        return "\n".join(self.lines(self.lang))


@dataclass
class Reading:
    """`left_out` and `problems` go by the row's number. `refusal` is what stops the file as a whole."""

    grid: Grid
    roles: list[str]
    questions: Questions
    left_out: dict[int, str] = field(default_factory=dict)
    problems: dict[int, BadInput] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
    refusal: BadInput | None = None

    @property
    def skipped_rows(self) -> tuple[int, ...]:
        return tuple(sorted(number for number, why in self.left_out.items() if why != "header"))

    @property
    def ignored_columns(self) -> tuple[str, ...]:
        unused = (name for name, role in zip(self.grid.header, self.roles, strict=True) if role == "ignore")
        return tuple(tidy(name) for name in unused if name and meaning(name).role != "share")

    def insist(self) -> None:
        """Raise whatever keeps these hands from being added."""
        self.questions.insist()
        if self.problems:
            raise BadRows(self.problems, self.grid.turned)
        if self.refusal:
            raise self.refusal


def read(book: Book, setting: Setting, choices: Mapping[str, str], expected: str = "pairs") -> Reading:
    """`setting` is for rows that name no deck or hand size, and `expected` is the likeliest question."""
    questions = Questions(choices)
    sheets = {name: rows for name, rows in book.sheets(questions).items() if rows}
    if not sheets:
        raise BadInput("classdata.file.empty")
    likely = [name for name, rows in sheets.items() if names_answers(rows)] or list(sheets)
    name = likely[0]
    if len(sheets) > 1:
        # Asked about, only the likely sheets are offered; but any may be chosen.
        settled = len(likely) == 1 or choices.get("sheet") in sheets
        offered = list(sheets) if settled else likely
        name = questions.ask(
            "sheet", offered, likely=name, sure=settled, labels={each: each for each in offered}
        )
    grid = lay_out(sheets[name], questions)
    columns = Roles(grid, setting, questions, expected)
    reading = Reading(grid, columns.roles, questions)
    if set(columns.roles).isdisjoint(RESULTS):
        reading.refusal = BadInput(f"classdata.file.{'no_header' if grid.rows else 'empty'}")
        return reading
    _read_rows(reading, setting, columns.told)
    if columns.shares:
        reading.refusal, reading.entries = BadInput("classdata.file.shares", column=columns.shares), []
    elif not reading.entries and not reading.problems:
        reading.refusal = BadInput("classdata.file.empty")
    return reading


def _read_rows(reading: Reading, setting: Setting, told: set[int]) -> None:
    grid, roles, questions = reading.grid, reading.roles, reading.questions
    left_out = LeftOut(grid, roles, setting, questions)
    reading.left_out = left_out.why
    reader = RowReader(grid, roles, setting, questions, left_out.unmarked)
    # A stray separator, such as an unquoted decimal comma, shifts the answers into the wrong columns.
    last = max(at for at, role in enumerate(roles) if role != "ignore")
    beyond = [
        at for at in range(last + 1, len(roles)) if grid.header_row and not grid.header[at] and at not in told
    ]
    for number, cells in grid.rows:
        if number in reading.left_out:
            continue
        shifted = beyond and any(as_number(cells[at]) is not None for at in beyond)
        if shifted and questions.ask("shifted", ["out", "in"], columns=beyond, row=number) == "out":
            reading.left_out[number] = "shifted"
            continue
        try:
            reading.entries += reader.entries(number, cells)
        except BadInput as problem:
            reading.problems[number] = problem.with_traceback(None)
        if len(reading.entries) > MAX_ROWS:
            raise too_long()
