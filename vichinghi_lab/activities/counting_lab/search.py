"""Seating vikings by hand, to find every way."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ...maths.arrangements import Case, Way, ways


@dataclass
class Search:
    """What was `found` for each problem, who is `seated` now, and the `news` of the last full ship."""

    found: dict[Case, list[Way]] = field(default_factory=dict)
    missing: bool = False
    seated: Way = ()
    news: str = ""

    def of(self, case: Case) -> list[Way]:
        return self.found.get(case, [])

    def shows_gaps(self, case: Case) -> bool:
        return self.missing or len(self.of(case)) == case.total

    @property
    def sitting(self) -> Way:
        """A full ship stays on show, and empties for the next viking."""
        return () if self.news else self.seated

    def seat(self, viking: int, case: Case, classmates: Callable[[], Sequence[Sequence[int]]]) -> None:
        self.seated, self.news = (*self.sitting, viking), ""
        if len(self.seated) < case.k:
            return
        way = case.way_of(self.seated)
        if way in self.of(case):
            self.news = "repeat" if way == self.seated else "same_crew"
            return
        self.found.setdefault(case, []).append(way)
        if len(self.of(case)) == case.total:
            self.news = "all"
        elif others := classmates():
            self.news = "known" if ways(case).index(way) in set().union(*others) else "first"
        else:
            self.news = "new"
