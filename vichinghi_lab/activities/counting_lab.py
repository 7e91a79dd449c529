"""Counting lab: find every way to seat vikings, and watch the ways fold into the school book's formulas."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import comb
from random import Random
from typing import Any

from ..charts import countings
from ..charts.chart import Chart
from ..charts.ways import CREW, ROWS, crew_of, spelt
from ..locales import BadInput, lookup, numbers
from ..maths.arrangements import Case, Way, anagrams, ways
from ..maths.twins import hands_without
from ..workings import arrangements
from ..workings.slate import Slate, Working
from . import parts
from .explorer import SWITCH, Explorer, Job, Learner
from .lock import Lock
from .parts import Maybe, Part
from .prediction import Prediction

_VIEWS = ("find", "fold", "anagrams", "triangle", "packs")
_WORDS = ("ADA", "SAGA", "ANNA", "OLAF", "MAMMA")
_CELLS = [(n, k) for n in range(ROWS) for k in range(n + 1)]
_MOST_VIKINGS, _MOST_WAYS, _LONGEST_WORD = 5, 125, 24
_PROJECTED = 1100  # a screen is wide and low, and shrinks a chart to its height
_LOOK_MS = countings.FOLD_MS + 900


@lru_cache(maxsize=64)
def _drawn(draw: Callable[..., Chart], *about: Any, lang: str, width: int) -> Part:
    """A class folds the same few sets of ways."""
    return parts.chart(draw(*about, lang=lang, width=width))


class CountingLab(Explorer):
    """Seat `vikings` (2 to 5) on `benches`, with or without order and repetition: 125 ways at most.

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
        self._asked, self._first = self.case, {name: getattr(self, name) for name in self.options}
        self._found: dict[Case, list[Way]] = {}
        self._seated: Way = ()
        self._remark: Maybe = None
        self._missing = self._open = False
        self._moving: countings.Stage = "gathered"
        self._apart, self._own, self._cell, self._packs = True, "", _CELLS.index((5, 2)), 0
        self._ask_all()

    def _ask_all(self) -> None:
        say, case, crews = self.say, self.case, self.case._replace(ordered=False)
        story = (
            say("counting.ask.story", vikings=case.n, n=case.k) + say("counting.ask.again") * case.repetition
        )
        digits = numbers.magnitude(self._counts()["packs"]) + 1
        asked: dict[str, tuple[str, int, int, object]] = {
            "find": (f"{story} {say('counting.ask.seated')}", case.total, 150, tuple(case)),
            "fold": (f"{story} {say('counting.ask.crews')}", crews.total, 150, tuple(crews)),
            "anagrams": (say("counting.ask.anagrams", word=self.word), anagrams(self.word), 150, self.word),
            "triangle": (say("counting.ask.triangle", pairs=comb(6, 2)), comb(6, 4), 60, ()),
            "packs": (
                say("counting.ask.packs", hand=self.hand, deck=len(self.deck)),
                digits,
                30 * (digits // 25 + 1),
                (len(self.deck), self.hand),
            ),
        }
        # Nobody is asked what the page has already told them.
        if self.view != "find":
            del asked["find"]
        elif not case.ordered:
            asked["find"] = asked.pop("fold")
        for name in sorted(asked, key=lambda name: name != self.view):
            prompt, truth, most, about = asked[name]
            self.ask(
                Prediction.of(prompt, self.lang, truth, between=(0, most), whole=True), (name, about), name
            )

    @property
    def case(self) -> Case:
        return Case(self.vikings, self.benches, self.ordered, self.repetition)

    def allowed(self, option: str) -> Sequence[Any]:
        match option:
            case "view":
                return _VIEWS
            case "vikings":
                return range(2, _MOST_VIKINGS + 1)
            case "benches":
                fit = [k for k in range(1, _MOST_VIKINGS + 1) if self.vikings**k <= _MOST_WAYS]
                return range(1, (fit[-1] if self.repetition else self.vikings) + 1)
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
        self._seated, self._remark = (), None
        if option == "ordered" and self.view == "fold" and not self.ordered:
            self.start(self._gathering())

    def restart(self) -> None:
        guessed = self._guesses()
        for name in self.options[bool(guessed) :]:
            self.set(name, self._first[name])
        self.stop()
        self._apart, self._open = True, False
        if not guessed or (self.view == "find" and "find" not in guessed):
            self._found, self._seated, self._remark, self._missing, self._own = {}, (), None, False, ""

    @property
    def lock(self) -> Lock | None:
        return self.locks.get(self.view)

    @property
    def shows_answer(self) -> bool:
        if self.view == "find":
            return self.case == self._asked and self._shows_gaps
        return {"fold": not self.ordered, "anagrams": not self._apart}.get(self.view, True) and not self.busy

    @property
    def data(self) -> dict[str, Any]:
        """A way is written with its vikings' initials. `packs` and `no_twins` count the deck's packs."""
        return {
            "case": self.case.name,
            "count": self.case.total,
            "ways": [spelt(crew_of(way)) for way in ways(self.case)],
            "found": [spelt(crew_of(way)) for way in self._mine],
            "anagrams": anagrams(self.word),
            **self._counts(),
            "guesses": self._guesses(),
        }

    def _guesses(self) -> dict[str, int]:
        return {name: int(lock.value) for name, lock in self.locks.items() if lock.locked}

    def _counts(self) -> dict[str, Any]:
        lonely = hands_without(self.deck.sizes, 2, self.hand)[self.hand]
        return {"packs": comb(len(self.deck), self.hand), "no_twins": lonely}

    @property
    def _mine(self) -> list[Way]:
        return self._found.get(self.case, [])

    @property
    def _shows_gaps(self) -> bool:
        return self._missing or len(self._mine) == self.case.total

    @property
    def _sitting(self) -> Way:
        """A full ship stays on show, and empties for the next viking."""
        return self._seated if len(self._seated) < self.benches else ()

    # The experiment.

    def do_seat(self, viking: int) -> None:
        self._seated, self._remark = (*self._sitting, viking), None
        if len(self._seated) < self.benches:
            return
        way, typed = self.case.way_of(self._seated), spelt(crew_of(self._seated))
        if way in self._mine:
            said = "repeat" if way == self._seated else "same_crew"
        else:
            self._found.setdefault(self.case, []).append(way)
            others = self.learner.classmates() if self.case == self._asked else []
            known = any(ways(self.case).index(way) in theirs for theirs in others)
            said = (
                "all"
                if len(self._mine) == self.case.total
                else "known"
                if known
                else "first"
                if others
                else "new"
            )
        words = self.say(f"counting.said.{said}", way=typed, crew=spelt(crew_of(way)), n=len(self._mine))
        self._remark = parts.words(words, "good" if said in ("new", "first", "all") else "note")

    def do_undo(self) -> None:
        self._seated = self._seated[:-1]

    def do_missing(self, on: bool) -> None:
        self._missing = bool(on)

    def do_open(self, on: bool) -> None:
        self.stop()
        self._open = bool(on)
        if not on:
            self.start(self._closing())

    def do_apart(self, on: bool) -> None:
        self.stop()
        self._apart = bool(on)
        if not on:
            self.start(self._gathering())

    def do_own(self, typed: str) -> None:
        self._own = "".join(filter(str.isalpha, typed.upper()))[:_LONGEST_WORD]

    def do_cell(self, cell: int) -> None:
        self._cell = cell

    def do_another(self) -> None:
        self._packs += 1

    def _gathering(self) -> Job:
        """The ways that will make one pile first lie side by side."""
        self._open, self._moving = False, "gathered"
        return self._closing(_LOOK_MS)

    def _closing(self, after: int = 0) -> Job:
        if after:
            yield after
        self._moving = "closing"
        yield countings.FOLD_MS

    def experiment(self) -> Any:
        found = [[case, [*map(ways(case).index, some)]] for case, some in self._found.items()]
        return [found, self._missing, self._open, self._apart, self._own, self._cell, self._packs]

    def resume(self, experiment: Any) -> None:
        found, self._missing, self._open, self._apart, self._own, self._cell, self._packs = experiment
        self._found = {Case(*case): [ways(Case(*case))[at] for at in some] for case, some in found}

    # The class.

    def result(self) -> Any:
        return [*map(ways(self._asked).index, self._found.get(self._asked, ()))]

    def together(self, guesses: Sequence[Any], results: Sequence[Any], revealed: bool) -> Sequence[Maybe]:
        """The class's ways in order, so that it can see which are lacking. Gaps come with the answer."""
        case = self._asked
        how: dict[str, Any] = {"lang": self.lang, "width": _PROJECTED}
        if self.view == "find":
            found = [ways(case)[at] for at in sorted(set().union(*results))]
            wall = bool(found or revealed) and countings.search(case, found, missing=revealed, **how)
        elif self.view == "fold":
            wall = countings.fold(case, "piled" if revealed else "apart", **how)
        elif self.view == "anagrams":
            wall = countings.anagrams(self.word, "piled" if revealed else "apart", **how)
        else:
            wall = revealed and self.chart()
        return [
            parts.stack(parts.chart(wall)) if wall else None,
            *super().together(guesses, results, revealed),
        ]

    # What is shown.

    @property
    def _how(self) -> dict[str, Any]:
        return {"lang": self.lang, "width": self.width}

    def _picture(self) -> tuple[Any, ...]:
        """What draws a view that is the same for the whole class, and its arguments."""
        if self.view == "triangle":
            return countings.pascal, *_CELLS[self._cell]
        apart = self.ordered if self.view == "fold" else self._apart
        stage = "apart" if apart else "gathered" if self._open else self._moving if self.busy else "piled"
        return (
            (countings.fold, self.case, stage)
            if self.view == "fold"
            else (countings.anagrams, self.word, stage)
        )

    def chart(self) -> Chart:
        if self.view == "find":
            latest = None if self._sitting else self.case.way_of(self._seated)
            about: dict[str, Any] = {"missing": self._shows_gaps, "seated": self._seated, "latest": latest}
            return countings.search(self.case, self._mine, **about, **self._how)
        if self.view == "packs":
            dice, families = Random(self.seed_for("pack", self._packs)), self.deck.families
            chosen = (
                sorted(dice.sample(range(len(families)), self.hand)) if self.hand <= len(families) else []
            )
            example = [dice.choice(families[at]) for at in chosen]
            return countings.packs(self.deck, example, self._counts(), **self._how)
        draw, *arguments = self._picture()
        chart: Chart = draw(*arguments, **self._how)
        return chart

    def whole_page(self) -> Sequence[Maybe]:
        views = parts.choice("view", "", lookup(self.lang, "counting.view"))
        return [(not self.locks or bool(self._guesses())) and views, *super().whole_page()]

    def page(self) -> Sequence[Maybe]:
        shown: Sequence[Maybe] = getattr(self, f"_{self.view}_page")()
        return shown

    def _beside(self, working: Working, *more: Maybe) -> Maybe:
        chart = parts.chart(self.chart()) if self.view == "packs" else _drawn(*self._picture(), **self._how)
        return parts.group(chart, parts.stack(parts.markup(working.html), *more), look="worked")

    def _problem_controls(self, *more: Maybe) -> Maybe:
        numbered = (
            parts.choice(name, self.say(f"counting.{name}"), {n: str(n) for n in self.allowed(name)})
            for name in ("vikings", "benches")
        )
        switches = (parts.switch(name, self.say(f"counting.{name}")) for name in ("repetition", "ordered"))
        return parts.group(*numbered, *switches, *more)

    def _opener(self, piled: bool) -> Maybe:
        return piled and parts.switch("open", self.say("counting.open"), value=self._open)

    def _find_page(self) -> Sequence[Maybe]:
        say, taken = self.say, () if self.repetition else self._sitting
        quay = [
            parts.button("seat", say(f"counting.viking.{n}"), n, art=[CREW[n].art], off=n in taken)
            for n in range(self.vikings)
        ]
        lead = (
            say("counting.lead.next", n=len(self._sitting) + 1) if self._seated else say("counting.lead.find")
        )
        return [
            parts.group(
                parts.switch("missing", say("counting.missing"), value=self._missing),
                parts.button("undo", say("counting.undo"), off=not self._sitting),
            ),
            parts.group(*quay, look="quay"),
            self._remark or parts.words(lead, "note"),
            parts.chart(self.chart()),
            parts.fold(say("counting.change"), self._problem_controls()),
        ]

    def _fold_page(self) -> Sequence[Maybe]:
        slate, tiles = Slate(self.lang), []
        for ordered, repetition in ((True, False), (True, True), (False, False), (False, True)):
            case = Case(self.vikings, self.benches, ordered, repetition)
            rule = self.say(
                f"counting.rule.{'ordered' if ordered else 'unordered'}{'_repeated' * repetition}"
            )
            about = f"{arrangements.notation(case, slate).text}: {rule}"
            name = slate.words(f"ways.name.{case.name}")
            tiles.append(parts.tile(name, str(case.total), about, ink="mine" * (case == self.case)))
        return [
            parts.words(self.say("counting.lead.fold"), "muted"),
            self._problem_controls(self._opener(not self.ordered)),
            self._beside(arrangements.seating(self.case, self.lang)),
            (not self.lock or self.lock.revealed) and parts.tiles(*tiles),
        ]

    def _anagrams_page(self) -> Sequence[Maybe]:
        say, words = self.say, {word: word for word in (*_WORDS, self._first["word"], self.word)}
        working = arrangements.spelling(self.word, self.lang)
        if self._apart:
            working = arrangements.seating(Case(len(self.word), len(self.word)), self.lang)
        return [
            parts.words(say("counting.lead.anagrams"), "muted"),
            parts.group(
                parts.choice("word", "", words),
                parts.switch("apart", say("counting.apart"), value=self._apart),
                self._opener(not self._apart),
            ),
            self._beside(working),
            parts.field(
                "own", say("counting.own"), _LONGEST_WORD, submit=say("counting.count"), value=self._own
            ),
            bool(self._own) and parts.markup(arrangements.spelling(self._own, self.lang).html),
        ]

    def _triangle_page(self) -> Sequence[Maybe]:
        working = arrangements.pascal(*_CELLS[self._cell], self.lang)
        return [parts.words(self.say("counting.lead.triangle"), "muted"), self._beside(working)]

    def _packs_page(self) -> Sequence[Maybe]:
        another = parts.button("another", self.say("counting.another"), off=not self._counts()["no_twins"])
        working = arrangements.packs(self.deck.sizes, self.hand, self.lang)
        return [parts.group(self.hand_slider(self.hand), another), self._beside(working)]
