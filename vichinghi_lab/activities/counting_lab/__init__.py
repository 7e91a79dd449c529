"""Counting lab: find every way to seat vikings, and watch the ways fold into the school book's formulas."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from ...charts import countings
from ...charts.chart import Chart
from ...charts.ways import CELLS, crew_of, spelt
from ...locales import BadInput, lookup
from ...maths.arrangements import Case, anagrams, ways
from .. import parts
from ..explorer import SWITCH, Explorer, Job, Learner
from ..lock import Lock
from ..parts import Maybe, Part
from .pages import LONGEST_WORD, PAGES, formulas
from .questions import ASKED_CELL, guesses
from .search import Search

_MOST_VIKINGS = 5
_OVER_FORMULAS = 700, 200  # the room for a picture on the projector
_LOOK_MS = countings.FOLD_MS + 900


@lru_cache(maxsize=64)
def _drawn(draw: Callable[..., Chart], *about: Any, lang: str, width: int) -> Part:
    """A class folds the same few sets of ways."""
    return parts.chart(draw(*about, lang=lang, width=width))


class CountingLab(Explorer):
    """Seat `vikings` (2 to 5) on `benches` (5 at most), with or without order and repetition.

    `view` is "find", "fold", "anagrams" (of a `word` of 2 to 5 letters), "triangle" or "packs" (of `hand`
    cards from the deck). Each has a guess of its own.
    """

    # What `benches` may be depends on those before it.
    options = ("view", "vikings", "repetition", "benches", "ordered", "word", "hand")
    view: str
    vikings: int
    repetition: bool
    benches: int
    ordered: bool
    word: str
    hand: int

    def __init__(
        self,
        learner: Learner,
        *,
        view: str = "find",
        vikings: int = 4,
        benches: int | None = None,
        ordered: bool = True,
        repetition: bool = False,
        word: str = "ANNA",
        hand: int | None = None,
    ) -> None:
        super().__init__(learner)
        for option, value in (("view", view), ("vikings", vikings), ("repetition", repetition)):
            self.set(option, value)
        self.set("benches", min(3, self.allowed("benches")[-1]) if benches is None else benches)
        self.set("ordered", ordered)
        self.set("word", word)
        self.set("hand", self.usual_hand() if hand is None else hand)
        self._asked, self.first = self.case, {name: getattr(self, name) for name in self.options}
        self.search, self.own, self.cell, self._packs = Search(), "", CELLS.index((5, 2)), 0
        self.apart, self.open = True, False  # twins can be told apart; piles are spread out
        self._moving: countings.Stage = "gathered"
        for name, guess, about in guesses(
            self.view, self.case, self.word, len(self.deck), self.hand, self.lang
        ):
            self.ask(guess, (name, about), name)

    @property
    def case(self) -> Case:
        return Case(self.vikings, self.benches, self.ordered, self.repetition)

    def allowed(self, option: str) -> Sequence[Any]:
        match option:
            case "view":
                return [*PAGES]
            case "vikings":
                return range(2, _MOST_VIKINGS + 1)
            case "benches":
                return range(1, (_MOST_VIKINGS if self.repetition else self.vikings) + 1)
            case "hand":
                return range(1, len(self.deck) + 1)
        return SWITCH

    def checked(self, option: str, value: Any) -> Any:
        if option != "word":
            return super().checked(option, value)
        if not (isinstance(value, str) and value.isalpha() and 2 <= len(value.upper()) <= _MOST_VIKINGS):
            raise BadInput("counting.error.word", self.lang, given=value, most=_MOST_VIKINGS)
        return value.upper()

    def changed(self, option: str) -> None:
        self.stop()
        self.benches = min(self.benches, self.allowed("benches")[-1])
        self.search.seated, self.search.news = (), ""
        if option == "ordered" and self.view == "fold" and not self.ordered:
            self._gather()

    def restart(self) -> None:
        guessed = self._guesses()
        for name in self.options[bool(guessed) :]:
            self.set(name, self.first[name])
        self.stop()
        self.apart, self.open = True, False
        if not guessed or (self.view == "find" and "find" not in guessed):
            self.search, self.own = Search(), ""

    @property
    def lock(self) -> Lock | None:
        return self.locks.get(self.view)

    @property
    def shows_answer(self) -> bool:
        if self.view == "find":
            return self.case == self._asked and self.search.shows_gaps(self.case)
        return self.view in ("triangle", "packs") or not (self._stage == "apart" or self.busy)

    @property
    def data(self) -> dict[str, Any]:
        """A way is written with its vikings' initials. `packs` and `no_twins` count the deck's packs."""
        return {
            "case": self.case.name,
            "count": self.case.total,
            "ways": [spelt(crew_of(way)) for way in ways(self.case)],
            "found": [spelt(crew_of(way)) for way in self.search.of(self.case)],
            "anagrams": anagrams(self.word),
            **countings.pack_counts(self.deck, self.hand),
            "guesses": self._guesses(),
        }

    def _guesses(self) -> dict[str, int]:
        return {name: int(lock.value) for name, lock in self.locks.items() if lock.locked}

    # The experiment.

    def do_seat(self, viking: int) -> None:
        self.search.seat(viking, self.case, self.learner.classmates if self.case == self._asked else list)

    def do_undo(self) -> None:
        self.search.seated = self.search.seated[:-1]

    def do_missing(self, on: bool) -> None:
        self.search.missing = bool(on)

    def do_open(self, on: bool) -> None:
        self.stop()
        self.open = bool(on)
        if not on:
            self.start(self._closing())

    def do_apart(self, on: bool) -> None:
        self.stop()
        self.apart = bool(on)
        if not on:
            self._gather()

    def do_own(self, typed: str) -> None:
        self.own = "".join(filter(str.isalpha, typed.upper()))[:LONGEST_WORD]

    def do_cell(self, cell: int) -> None:
        self.cell = cell

    def do_another(self) -> None:
        self._packs += 1

    def _gather(self) -> None:
        """The ways that will make one pile first lie side by side."""
        self.open, self._moving = False, "gathered"
        self.start(self._closing(_LOOK_MS))

    def _closing(self, after: int = 0) -> Job:
        if after:
            yield after
        self._moving = "closing"
        yield countings.FOLD_MS

    def experiment(self) -> Any:
        found = [[case, [*map(ways(case).index, some)]] for case, some in self.search.found.items()]
        return [found, self.search.missing, self.open, self.apart, self.own, self.cell, self._packs]

    def resume(self, experiment: Any) -> None:
        found, missing, self.open, self.apart, self.own, self.cell, self._packs = experiment
        self.search = Search(
            {Case(*case): [ways(Case(*case))[at] for at in some] for case, some in found}, missing
        )

    # The class.

    def result(self) -> Any:
        return [*map(ways(self._asked).index, self.search.of(self._asked))]

    def together(self, guesses: Sequence[Any], results: Sequence[Any], revealed: bool) -> Sequence[Maybe]:
        """The class's ways in order, so that it can see which are lacking. Gaps come with the answer."""
        draw, *about = self._picture("piled" if revealed else "apart")
        found = [ways(self._asked)[at] for at in sorted(set().union(*results))]
        if self.view == "find":
            about = [self._asked, found, revealed]
        elif self.view == "triangle":
            about = [*ASKED_CELL]
        is_shown = revealed or self.view in ("fold", "anagrams") or (self.view == "find" and bool(found))
        cases = revealed and self.view == "fold" and formulas(self)
        room = _OVER_FORMULAS if cases else countings.BESIDE_GUESSES
        wall = is_shown and parts.chart(countings.projected(draw, *about, lang=self.lang, room=room))
        return [*super().together(guesses, results, revealed), wall, cases]

    # What is shown.

    @property
    def _stage(self) -> countings.Stage:
        if self.ordered if self.view == "fold" else self.apart:
            return "apart"
        return "gathered" if self.open else self._moving if self.busy else "piled"

    def _picture(self, stage: countings.Stage) -> tuple[Any, ...]:
        """What draws the view, and its arguments."""
        case, search = self.case, self.search
        return {
            "find": (countings.search, case, search.of(case), search.shows_gaps(case), search.seated),
            "fold": (countings.fold, case, stage),
            "anagrams": (countings.anagrams, self.word, stage),
            "triangle": (countings.pascal, *CELLS[self.cell]),
            "packs": (countings.packs, self.deck, self.hand, self.seed_for("pack", self._packs)),
        }[self.view]

    def chart(self) -> Chart:
        draw, *about = self._picture(self._stage)
        chart: Chart = draw(*about, lang=self.lang, width=self.width)
        return chart

    def drawn(self) -> Part:
        return _drawn(*self._picture(self._stage), lang=self.lang, width=self.width)

    def whole_page(self) -> Sequence[Maybe]:
        views = parts.choice("view", "", lookup(self.lang, "counting.view"))
        return [(not self.locks or bool(self._guesses())) and views, *super().whole_page()]

    def page(self) -> Sequence[Maybe]:
        return PAGES[self.view](self)
