"""From one row to its hands, once the role of each column is known."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import zip_longest
from unicodedata import normalize

from ..locales import BadInput
from .cells import BLANK, as_answer, as_whole, marks, says_absent, says_unknown, yes_or_no
from .columns import ANSWERS, BY_HEADING, SIDES, number_in
from .entries import MAX_COUNT, Entry, Report, Setting, check, from_code, tidy
from .export import unprotect
from .grid import Grid
from .questions import Questions

Answers = dict[str, int]
# The answers, the number of hands that gave them, and their code.
Part = tuple[Answers, int, str]


@lru_cache(maxsize=256)
def _setting(deck: str, hand: str) -> Setting:
    return Setting.of(deck, as_whole(hand))


class RowReader:
    """Where a role comes more than once, each column is another hand, or more hands to add."""

    def __init__(
        self, grid: Grid, roles: list[str], setting: Setting, questions: Questions, unmarked: bool
    ) -> None:
        self._grid, self._setting, self._questions, self._unmarked = grid, setting, questions, unmarked
        self._at: dict[str, list[int]] = {}
        for at, role in enumerate(roles):
            if role not in ANSWERS or any(cells[at] not in BLANK for _, cells in grid.rows):
                self._at.setdefault(role, []).append(at)
        asked = [role for role in ANSWERS if role in self._at]
        self._hands = [
            {role: at for role, at in zip(asked, places, strict=True) if at is not None}
            for places in zip_longest(*(self._at[role] for role in asked))
        ] or [{}]
        self._read = [at for at, role in enumerate(roles) if role not in ("name", "id", "index", "ignore")]
        self._seen: dict[tuple[str, ...], list[Entry]] = {}
        self._sides = [role for role in SIDES if role in self._at]
        self._by_heading = [(BY_HEADING[role], at) for at, role in enumerate(roles) if role in BY_HEADING]
        counts = [at for at, role in enumerate(roles) if role in ("times", *SIDES, *BY_HEADING)]
        self._plain_counts = any(cells[at].isdigit() for _, cells in grid.rows for at in counts)

    def entries(self, number: int, cells: list[str]) -> list[Entry]:
        """Raises `BadInput` with the cause."""
        said = tuple([cells[at] for at in self._read])
        if (found := self._seen.get(said)) is None:
            found = self._seen[said] = [
                self._entry(cells, *part) for part in self._parts(number, cells) if part[1]
            ]
        name, mark = self._joined("name", cells), self._joined("id", cells)
        if not name and not mark:
            return found
        name, mark = tidy(normalize("NFC", unprotect(name))), mark and tidy(mark) if len(found) == 1 else ""
        return [
            Entry(entry.setting, entry.report, entry.times, name, entry.code, "", mark) for entry in found
        ]

    def _joined(self, role: str, cells: list[str]) -> str:
        return " ".join([cells[at] for at in self._at[role]]).strip() if role in self._at else ""

    def _parts(self, number: int, cells: list[str]) -> Iterator[Part]:
        times = self._times(cells)
        if self._by_heading:
            answers, code = self._answers(number, cells, self._hands[0])
            for question, at in self._by_heading:
                if count := self._count(cells[at]):
                    if (value := number_in(self._grid.header[at])) is None:
                        raise BadInput("classdata.bad.heading_number", column=self._grid.called(at))
                    yield {**answers, question: value}, count, code
        elif self._sides:
            sides = [at for role in self._sides for at in self._at[role]]
            if times and all(cells[at] in BLANK for at in sides) and not self._is_zero(number, sides[0]):
                return
            answers, code = self._answers(number, cells, self._hands[0])
            yield from (({**answers, **side}, count, code) for side, count in self._split(cells, times))
        elif times != 0:
            for hand in self._hands:
                said = [cells[at] for at in hand.values() if cells[at] not in BLANK]
                missed = all(map(says_absent, said)) if said else not self._unmarked
                if len(self._hands) == 1 or not (missed or (said and all(map(says_unknown, said)))):
                    answers, code = self._answers(number, cells, hand)
                    yield answers, times or 1, code

    def _answers(self, number: int, cells: list[str], hand: dict[str, int]) -> tuple[Answers, str]:
        code = cells[hand["code"]] if "code" in hand and cells[hand["code"]] not in BLANK else ""
        answers = {}
        counted = "times" not in self._at or any(cells[at] not in BLANK for at in hand.values())
        for question, at in hand.items():
            if question == "code":
                continue
            if cells[at] not in BLANK:
                if not says_unknown(cells[at]):
                    answers[question] = as_answer(question, cells[at])
            elif not code and counted and self._is_zero(number, at):
                answers[question] = 0
        return answers, code

    def _is_zero(self, number: int, at: int) -> bool:
        """Whether an empty cell means zero."""
        return (
            self._questions.ask("blank", ["zero", "unknown"], row=number, column=self._grid.called(at))
            == "zero"
        )

    def _split(self, cells: list[str], total: int | None) -> list[tuple[Answers, int]]:
        """A group's hands, from how many were on each side of a question."""
        sides: dict[str, dict[int, int]] = {}
        for role in self._sides:
            question, side = SIDES[role]
            sides.setdefault(question, {})[side] = sum(self._count(cells[at]) for at in self._at[role])
        both = [sum(counts.values()) for counts in sides.values() if len(counts) == 2]
        total = total if total is not None else both[0] if both else 1
        yes = {}
        for question, counts in sides.items():
            if len(counts) == 2 and sum(counts.values()) != total:
                raise BadInput("classdata.bad.sides", yes=counts[1], no=counts[0], times=total)
            if max(counts.values()) > total:
                raise BadInput("classdata.bad.among", yes=max(counts.values()), times=total)
            yes[question] = counts[1] if 1 in counts else total - counts[0]
        if len(yes) == 1:
            ((question, count),) = yes.items()
            return [({question: 1}, count), ({question: 0}, total - count)]
        # Every hand with a triplet has twins, so the two totals settle all three kinds of hand.
        twins, triplet = yes["any_twins"], yes["any_triplet"]
        if triplet > twins:
            raise BadInput("classdata.bad.contradiction")
        kinds = ((1, 1, triplet), (1, 0, twins - triplet), (0, 0, total - twins))
        return [({"any_twins": first, "any_triplet": second}, count) for first, second, count in kinds]

    def _entry(self, cells: list[str], answers: Answers, times: int, code: str) -> Entry:
        if times > MAX_COUNT:
            raise BadInput("classdata.bad.count", given=times, most=MAX_COUNT)
        deck, hand = (cells[self._at[role][0]] if role in self._at else "" for role in ("deck", "hand"))
        setting, report = self._setting, Report(**answers)
        if deck or hand:
            setting = _setting(deck or setting.deck, hand or str(setting.hand))
        if code:
            coded = from_code(re.sub(r"[.,]0{1,2}$", "", code), [setting.deck])
            full = Report.full(coded.report.pairs or 0, coded.report.triplets or 0)
            other = (hand and coded.setting.hand != setting.hand) or (
                deck and coded.setting.deck != setting.deck
            )
            if other or any(getattr(full, question) != value for question, value in answers.items()):
                raise BadInput("classdata.code.disagrees")
            setting, report, code = coded.setting, coded.report, coded.code
        check(setting, report)
        return Entry(setting, report, times, "", code)

    def _times(self, cells: list[str]) -> int | None:
        if "times" not in self._at:
            return None
        said = [cells[at] for at in self._at["times"] if cells[at] not in BLANK]
        if not said and ("name" in self._at or "id" in self._at) and not self._by_heading:
            raise BadInput("classdata.bad.no_count")
        return sum(map(self._count, said))

    def _count(self, cell: str) -> int:
        if cell in BLANK:
            return 0
        if re.fullmatch(r"[1-9]\d{0,2}([.,'’\s])\d{3}(\1\d{3}){0,4}", cell):
            both = re.fullmatch(r"\d+[.,]000", cell) and not self._plain_counts
            if (
                not both
                or self._questions.ask("thousands", ["thousands", "units"], given=cell) == "thousands"
            ):
                return int(re.sub(r"\D", "", cell))
        said = yes_or_no(cell)
        return marks(cell) or (said if said is not None else as_whole(cell))
