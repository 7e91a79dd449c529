"""Where the table is in a sheet: its row of headings, and whether it runs down or across."""

from dataclasses import dataclass

from ..locales import BadInput
from .cells import BLANK, CODE, as_number, marks, says_total, yes_or_no
from .columns import (
    ANSWERS,
    EXACT,
    HEAD_ROWS,
    SUSPECT,
    header_score,
    letter,
    meaning,
    names_an_answer,
    number_in,
)
from .files import MAX_CELLS, MAX_COLUMNS, Row, too_wide
from .questions import Questions


@dataclass
class Grid:
    """Rows of one width. `header_row` is 0 without headings. If `turned`, rows were the sheet's columns.

    `across` is for a table whose headings are answers: the column of its labels, and the question.
    """

    titles: list[Row]
    header_row: int
    header: list[str]
    rows: list[Row]
    turned: bool
    across: tuple[int, str] | None

    def called(self, at: int) -> str:
        return self.header[at][:80] or letter(at)


def lay_out(rows: list[Row], questions: Questions) -> Grid:
    told, header = questions.choices.get("turn"), questions.choices.get("header", "")
    at, across, turned = None, None, told == "yes"
    if told == "yes":
        rows = _turned(rows)
    elif (at := _sideways(rows)) is not None and header in ("", str(rows[at][0])):
        across = _across(rows, at, questions)
        if across is None and told != "no":
            rows, at, turned = _turned(rows), None, True
    numbers = [str(number) for number, _ in rows[:HEAD_ROWS]]
    if header in ("0", *numbers):
        at = None if header == "0" else numbers.index(header)
    elif across is None:
        at = _header_at(rows)
    width = max(len(cells) for _, cells in rows)
    if width * len(rows) > MAX_CELLS:
        raise too_wide()
    rows = [(n, cells if len(cells) == width else cells + [""] * (width - len(cells))) for n, cells in rows]
    if at is None:
        return Grid([], 0, [""] * width, rows, turned, None)
    return Grid(rows[:at], *rows[at], rows[at + 1 :], turned, across)


def names_answers(rows: list[Row]) -> bool:
    return any(header_score(cells) for _, cells in rows[:HEAD_ROWS])


def _header_at(rows: list[Row]) -> int | None:
    """The row that names the most columns. A title may name one too, so of equals the later wins."""
    best, where = 0, None
    for at, (_, cells) in enumerate(rows[:HEAD_ROWS]):
        if where is not None and _holds_answers(cells, rows[where][1]) and header_score(cells) <= best:
            break
        if (score := header_score(cells)) >= max(best, 1):
            best, where = score, at
    by_shape = _above_the_results(rows)
    if where is None:
        return by_shape
    title = _filled(rows[where][1]) == 1 and by_shape is not None and _filled(rows[by_shape][1]) > 1
    return by_shape if title else where


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _holds_answers(cells: list[str], header: list[str]) -> bool:
    return any(
        names_an_answer(name) and cell[:1].isdigit() for name, cell in zip(header, cells, strict=False)
    )


def _is_result(cell: str) -> bool:
    return (
        as_number(cell) is not None
        or yes_or_no(cell) is not None
        or bool(marks(cell) or CODE.fullmatch(cell))
    )


def _above_the_results(rows: list[Row]) -> int | None:
    """Headings that we cannot understand are still the fullest row of words above the first results."""
    head = [cells for _, cells in rows[:HEAD_ROWS]]
    for at, cells in enumerate(head):
        results = [place for place, cell in enumerate(cells) if _is_result(cell)]
        if not results:
            continue
        below = [line[place] for line in head[at + 1 :] for place in results if place < len(line)]
        below = [cell for cell in below if cell not in BLANK]
        said = [cells[place] for place in results]
        # «Sì» and «No» over counts or crosses, or 0, 1, 2… over crosses or beside a heading such as «Gruppo».
        sides = sorted(map(str, map(yes_or_no, said))) == ["0", "1"] and not any(map(marks, said))
        if below and sides and 2 * sum(cell.isdigit() or bool(marks(cell)) for cell in below) > len(below):
            return at
        labelled = meaning(cells[0]).trust == EXACT or any(map(marks, below))
        if below and labelled and len(said) > 1 and _ascending(said):
            return at
        over = [n for n in range(at) if any(any(head[n][place : place + 1]) for place in results)]
        return max(over, key=lambda n: (_filled(head[n]), _known(head[n]), n), default=None)
    return None


def _known(cells: list[str]) -> int:
    return sum(bool(meaning(cell).role) for cell in cells)


def _ascending(cells: list[str]) -> bool:
    numbers = [number for number in map(number_in, cells) if number is not None]
    return len(numbers) == len(cells) and numbers == sorted(set(numbers))


def _sideways(rows: list[Row]) -> int | None:
    """The row in which a heading is followed by its answers, as on a blackboard."""
    if len(rows) > HEAD_ROWS:
        return None
    for at, (_, cells) in enumerate(rows):
        label, *rest = (cell for cell in cells if cell)
        said = sum(as_number(cell) is not None or yes_or_no(cell) is not None for cell in rest)
        if (
            len(rest) > 1
            and names_an_answer(label)
            and said + sum(map(says_total, rest)) == len(rest)
            and said
        ):
            return at
    return None


def _across(rows: list[Row], at: int, questions: Questions) -> tuple[int, str] | None:
    """Answers in order, and below them rows of numbers that no heading explains: most likely counts."""
    number, cells = rows[at]
    label, *rest = (cell for cell in cells if cell)
    side, question = cells.index(label), meaning(label).role
    below = [line for _, line in rows[at + 1 :] if any(as_number(c) or marks(c) for c in line[side + 1 :])]
    meanings = [meaning(line[side]) for line in below]
    if (
        question not in ("pairs", "triplets")
        or not _ascending([cell for cell in rest if not says_total(cell)])
        or all(trust == EXACT for _, trust in meanings)
        or any(role in (*ANSWERS, "times", "maybe_times") and trust > SUSPECT for role, trust in meanings)
    ):
        return None
    two_way = all(as_number(line[side]) is not None for line in below)
    options = ["groups", *["two_way"] * two_way, "hands"]
    taken = questions.ask("across", options, likely="two_way", row=number, column=label[:80])
    return None if taken == "hands" else (side, question)


def _turned(rows: list[Row]) -> list[Row]:
    """Rows for columns. Titles have no place in them: those are the rows with less than two results."""
    if len(rows) > MAX_COLUMNS or any(len(cells) >= MAX_COLUMNS for _, cells in rows):
        raise BadInput("classdata.file.too_wide_to_turn", most=MAX_COLUMNS - 1)
    lines = [cells for _, cells in rows]
    table = [line for line in lines if _filled(line) > 2 or (_filled(line) == 2 and _known(line))] or lines
    width = max(map(len, table))
    columns = zip(*(line + [""] * (width - len(line)) for line in table), strict=True)
    return [(number, list(column)) for number, column in enumerate(columns, 1) if any(column)]
