"""The roles of a table's columns while they are being settled, and what each column's cells could be."""

import re
from collections.abc import Callable, Iterable

from .cells import (
    BLANK,
    CODE,
    as_number,
    is_remark,
    marks,
    says_absent,
    says_only_total,
    says_total,
    says_unknown,
    yes_or_no,
)
from .columns import (
    EXACT,
    ROLES,
    meaning,
)
from .entries import QUESTIONS, YES_NO, Setting, values
from .grid import Grid
from .questions import Questions, column_key

# The first rows show what a column holds as well as all of them would.
_SAMPLE = 2000


class Draft:
    """It starts from the headings. A column that the teacher `told`, or that a rule settled, stays so."""

    def __init__(self, grid: Grid, setting: Setting, questions: Questions) -> None:
        self._grid, self._setting, self._questions = grid, setting, questions
        self._rows = [cells for _, cells in grid.rows[:_SAMPLE] if _may_be_a_hand(cells, grid.header)]
        self._cells = [
            [cell for cells in self._rows if _is_said(cell := cells[at])] for at in range(len(grid.header))
        ]
        self.roles = [meaning(heading).role for heading in grid.header]
        self._trust = [meaning(heading).trust for heading in grid.header]
        self.told = {at for at in range(len(self.roles)) if questions.choices.get(column_key(at)) in ROLES}
        self._settled: set[int] = set()
        for at in self.told:
            self._settle(at, questions.choices[column_key(at)])

    def _having(self, *roles: str) -> list[int]:
        return [at for at, role in enumerate(self.roles) if role in roles]

    def _free(self, *roles: str) -> list[int]:
        return [at for at in self._having(*roles) if at not in self._settled]

    def _unsettled(self) -> list[int]:
        return [at for at in range(len(self.roles)) if at not in self._settled]

    def _settle(self, at: int, role: str) -> None:
        self.roles[at], self._trust[at] = role, EXACT
        self._settled.add(at)

    def _ask_role(self, at: int, options: Iterable[str], likely: str = "", kind: str = "column") -> str:
        offered = list(dict.fromkeys([*options, "ignore"]))
        called = self._grid.called(at)
        role = self._questions.ask(
            kind, offered, key=column_key(at), likely=likely, columns=[at], column=called
        )
        self._settle(at, role)
        return role

    def _ask(self, kind: str, options: list[str], columns: list[int], likely: str = "") -> str:
        first, last = self._grid.called(columns[0]), self._grid.called(columns[-1])
        row = self._grid.header_row
        return self._questions.ask(
            kind, options, likely=likely, columns=columns, column=first, last=last, row=row
        )

    def _mostly(self, at: int, holds: Callable[[str], object]) -> bool:
        return 2 * sum(bool(holds(cell)) for cell in self._cells[at]) > len(self._cells[at])

    def _numbers(self, at: int) -> list[int | None]:
        return [as_number(cell) for cell in self._cells[at]]

    def _in_order(self, at: int, first: int = 1) -> bool:
        numbers = [number for number in self._numbers(at) if number is not None]
        return len(numbers) > 1 and numbers == list(range(first, first + len(numbers)))

    def _fits(self, at: int, role: str) -> bool:
        """Whether the cells could be what the role says."""
        if role == "code":
            return self._mostly(at, CODE.fullmatch)
        if role in YES_NO:
            return self._mostly(at, lambda cell: yes_or_no(cell) is not None or as_number(cell) in (0, 1))
        if role in QUESTIONS:
            most = values(self._setting, role)[-1]
            return self._mostly(at, lambda cell: (n := as_number(cell)) is not None and n <= most)
        return self._mostly(at, is_count)

    def _fitting(self, at: int) -> list[str]:
        return [question for question in QUESTIONS if self._fits(at, question)]

    def _says_yes(self, at: int) -> bool:
        return any(map(yes_or_no, self._cells[at]))


def _is_said(cell: str) -> bool:
    return cell not in BLANK and (cell.isdigit() or not (says_unknown(cell) or says_absent(cell)))


def is_count(cell: str) -> bool:
    return bool(marks(cell)) or as_number(re.sub(r"[.,\s](?=\d{3})", "", cell)) is not None


def _may_be_a_hand(cells: list[str], header: list[str]) -> bool:
    first = next(filter(None, cells))
    total = says_only_total(first) or (says_total(first) and not first[0].isdigit())
    return cells != header and not total and not is_remark(cells)
