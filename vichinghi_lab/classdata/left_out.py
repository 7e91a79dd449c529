"""The rows that are not hands, each with its reason: totals, absent pupils, remarks, the headings again."""

from statistics import mean, median, multimode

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
from .columns import ANSWERS, BY_HEADING, RESULTS, SIDES, plain, words
from .entries import QUESTIONS, Setting
from .files import Row
from .grid import Grid
from .questions import Questions, row_key

# The statistics under a table are a few rows, and a table that is checked against them is a class's.
_FOOT_ROWS = 6
_MOST_CHECKED = 500


class LeftOut:
    """`why` has a key of the catalogue for each row left out. If `unmarked`, an empty cell is a no."""

    def __init__(self, grid: Grid, roles: list[str], setting: Setting, questions: Questions) -> None:
        self._grid, self._roles, self._setting, self._questions = grid, roles, setting, questions
        self._results, self._times = self._having(*RESULTS), self._having("times")
        self._names, self._ids = self._having("name"), self._having("id")
        self._summed = self._times or self._results
        self._kept: list[Row] = []
        self._group = 0
        self.why: dict[int, str] = {}
        self.unmarked = self._only_successes_are_marked()
        for number, cells in grid.rows:
            told = questions.choices.get(row_key(number)) if questions.choices else None
            why = "" if told == "in" else self._reason(number, cells, told == "out")
            if why:
                self.why[number] = why
                self._group = len(self._kept) if why == "total" else self._group
            else:
                self._kept.append((number, cells))
        self._statistics_at_the_foot()
        self._bare_total()

    def _having(self, *roles: str) -> list[int]:
        return [at for at, role in enumerate(self._roles) if role in roles]

    def _only_successes_are_marked(self) -> bool:
        """Passing over the pupils with an empty cell would then make every hand a success."""
        if not self._results or self._having("pairs", "code", "times", *BY_HEADING):
            return False
        if any(self._having(f"with_{s}") and self._having(f"without_{s}") for s in ("twins", "triplet")):
            return False
        said = {cells[at] for _, cells in self._grid.rows for at in self._results} - BLANK
        if not said or any(yes_or_no(cell) == 0 or as_number(cell) == 0 for cell in said):
            return False
        if not any(map(marks, said)) and (len(self._results) > 1 or not self._names):
            return False
        for number, cells in self._grid.rows:
            empty = [at for at in self._results if cells[at] in BLANK]
            if empty and self._is_labelled(cells) and not says_total(next(filter(None, cells))):
                column = self._grid.called(empty[0])
                return self._questions.ask("blank", ["zero", "unknown"], row=number, column=column) == "zero"
        return False

    def _is_labelled(self, cells: list[str]) -> bool:
        return any(cells[at] for at in self._names) if self._names else not is_remark(cells)

    def _reason(self, number: int, cells: list[str], unwanted: bool) -> str:
        said = [cells[at] for at in self._results if cells[at] not in BLANK]
        if cells == self._grid.header:
            return "header"
        if unwanted:
            return "told"
        if said and any(cells[at] for at in self._ids):
            return ""
        if self._is_total(number, cells):
            return "total"
        if not said:
            counted = any(as_number(cells[at]) for at in self._times)
            if not counted and any(map(says_absent, cells)):
                return "absent"
            return "" if counted or (self.unmarked and self._is_labelled(cells)) else "empty"
        if said[0][0].isdigit():
            return ""
        if says_absent(said[0]) and not any(map(as_number, said)):
            return "absent"
        if not self._times and all(map(says_unknown, said)):
            return "empty"
        return (
            "remark" if said[0].startswith("# ") or (is_remark(cells) and sum(map(bool, cells)) == 1) else ""
        )

    def _is_total(self, number: int, cells: list[str]) -> bool:
        """The word is enough where it stands alone. «Somma Anna» is a pupil, so there the sums must agree."""
        first = next(filter(None, cells))
        name = cells[self._names[0]] if self._names else ""
        label = name if says_total(name) else first
        if not says_total(label):
            return False
        named = name not in BLANK and name != label and as_number(name) is None
        if named and words("sum").isdisjoint(plain(label).split()):
            return False
        result = cells[self._summed[0]]
        no_hand = as_number(result) is None and yes_or_no(result) is None and not CODE.fullmatch(result)
        if says_only_total(label) or no_hand or self._matches(cells, loosely=False):
            return True
        starts = plain(label).split()[0] in words("sum")
        return self._ask(number, label, "out" if starts else "in")

    def _ask(self, number: int, label: str, likely: str) -> bool:
        taken = self._questions.ask(
            "summary", ["out", "in"], key=row_key(number), likely=likely, row=number, label=label[:40]
        )
        return taken == "out"

    def _matches(self, cells: list[str], *, loosely: bool) -> bool:
        """Whether a row is the sum or the mean of those above, or `loosely` any usual statistic of them."""
        for start in {0, self._group}:
            if 0 < len(self._kept) - start <= _MOST_CHECKED and self._summed:
                above = self._kept[start:]
                columns = [(as_number(cells[at]), _numbers(above, at)) for at in self._summed if cells[at]]
                if columns and all(own in _statistics(column, loosely) for own, column in columns):
                    return True
        return False

    def _statistics_at_the_foot(self) -> None:
        """Under a total or a mean, a row with a label that we do not know may be another statistic."""
        foot = self._kept[self._group :] if self._group else []
        if not foot and len(self._kept) > _FOOT_ROWS:
            foot = [row for row in self._kept[-2:] if self._is_extreme(row[1])]
        if not foot or self._ids or len(foot) > min(_FOOT_ROWS, len(self._kept) - len(foot) - 1):
            return
        numbers = {number for number, _ in foot}
        self._kept, self._group = [row for row in self._kept if row[0] not in numbers], 0
        doubtful = all(self._matches(cells, loosely=True) for _, cells in foot)
        hands = []
        for number, cells in foot:
            label = next(filter(None, cells))
            told = self._questions.choices.get(row_key(number)) == "in"
            if doubtful and not told and not label[0].isdigit() and self._ask(number, label, "out"):
                self.why[number] = "total"
            else:
                hands.append((number, cells))
        self._kept = sorted(self._kept + hands)

    def _is_extreme(self, cells: list[str]) -> bool:
        """Max and Massimo are names too, so the row must hold the largest result."""
        label, at = plain(next(filter(None, cells))), self._summed[0]
        extreme = max if label in words("largest") else min if label in words("smallest") else None
        return extreme is not None and as_number(cells[at]) == extreme(_numbers(self._kept[:-2], at))

    def _bare_total(self) -> None:
        """A last row with no label, whose numbers are the sums of those above."""
        if len(self._kept) < 3 or not self._summed or self._having("id", "code"):
            return
        *above, (number, last) = self._kept
        if row_key(number) in self._questions.choices or any(
            last[at] for at in self._having("name", "index")
        ):
            return
        columns = [_numbers(above, at) for at in self._summed]
        if any(as_number(last[at]) != sum(column) for at, column in zip(self._summed, columns, strict=True)):
            return
        if self._times and self._having(*ANSWERS):
            total = not any(last[at] for at in self._having(*QUESTIONS))
        elif all(sum(column) == max(column) for column in columns):
            total = False
        else:
            counts = self._having("hand", *SIDES, *BY_HEADING)
            beyond = 2 * sum(columns[0]) > self._setting.hand and not counts
            total = beyond or self._questions.ask("total", ["total", "hand"], row=number) == "total"
        if total:
            self.why[number] = "total"


def _numbers(rows: list[Row], at: int) -> list[int]:
    return [as_number(cells[at]) or yes_or_no(cells[at]) or 0 for _, cells in rows]


def _statistics(numbers: list[int], loosely: bool) -> set[float]:
    if not loosely:
        return {sum(numbers), sum(numbers) / len(numbers)}
    low, high = min(numbers), max(numbers)
    return {sum(numbers), round(mean(numbers)), median(numbers), *multimode(numbers), low, high, high - low}
