"""The page of each view of the Counting lab. None of them changes anything."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ...charts.ways import CELLS, CREW, crew_of, spelt
from ...maths.arrangements import Case
from ...workings import arrangements
from ...workings.slate import Slate, Working
from .. import parts
from ..parts import Maybe

if TYPE_CHECKING:
    from . import CountingLab

LONGEST_WORD = 24
_WORDS = ("ADA", "SAGA", "ANNA", "OLAF", "MAMMA")


def _find(lab: "CountingLab") -> Sequence[Maybe]:
    say, search = lab.say, lab.search
    taken = () if lab.repetition else search.sitting
    quay = [
        parts.button("seat", say(f"counting.viking.{n}"), n, art=[CREW[n].art], off=n in taken)
        for n in range(lab.vikings)
    ]
    if search.news:
        way, crew = (spelt(crew_of(each)) for each in (search.seated, lab.case.way_of(search.seated)))
        said = say(f"counting.said.{search.news}", way=way, crew=crew, n=len(search.of(lab.case)))
    else:
        said = say(f"counting.lead.{'next' if search.seated else 'find'}", n=len(search.seated) + 1)
    return [
        parts.group(
            parts.switch("missing", say("counting.missing"), value=search.missing),
            parts.button("undo", say("counting.undo"), off=not search.sitting),
        ),
        parts.group(*quay, look="quay"),
        parts.words(said, "good" if search.news in ("new", "first", "all") else "note"),
        parts.chart(lab.chart()),
        parts.fold(say("counting.change"), _problem_controls(lab)),
    ]


def _four_cases(lab: "CountingLab") -> Iterator[tuple[Case, str, str]]:
    """Each with its name, and what it says of order and repetition."""
    for ordered, repetition in ((True, False), (True, True), (False, False), (False, True)):
        case = Case(lab.vikings, lab.benches, ordered, repetition)
        rule = lab.say(f"counting.rule.{'ordered' if ordered else 'unordered'}{'_repeated' * repetition}")
        yield case, lab.say(f"working.ways.name.{case.name}"), rule


def formulas(lab: "CountingLab") -> Maybe:
    """The book's four cases, for the projector."""
    each = (
        parts.stack(
            parts.words(name, "heading"),
            parts.words(rule),
            parts.markup(arrangements.equation(case, lab.lang)),
        )
        for case, name, rule in _four_cases(lab)
    )
    return parts.group(*each) | {"of": "formulas"}


def _fold(lab: "CountingLab") -> Sequence[Maybe]:
    slate, tiles = Slate(lab.lang), []
    for case, name, rule in _four_cases(lab):
        about = f"{arrangements.notation(case, slate).text}: {rule}"
        tiles.append(parts.tile(name, str(case.total), about, ink="mine" * (case == lab.case)))
    return [
        parts.words(lab.say("counting.lead.fold"), "muted"),
        _problem_controls(lab, not lab.ordered and parts.switch("open", lab.say("counting.open"))),
        _beside(lab, arrangements.seating(lab.case, lab.lang)),
        (not lab.lock or lab.lock.revealed) and parts.tiles(*tiles),
    ]


def _anagrams(lab: "CountingLab") -> Sequence[Maybe]:
    say, word, lang = lab.say, lab.word, lab.lang
    orders = Case(len(word), len(word))
    return [
        parts.words(say("counting.lead.anagrams"), "muted"),
        parts.group(
            parts.choice("word", "", {each: each for each in (*_WORDS, lab.first["word"], word)}),
            parts.switch("apart", say("counting.apart")),
            not lab.apart and parts.switch("open", say("counting.open")),
        ),
        _beside(lab, arrangements.seating(orders, lang) if lab.apart else arrangements.spelling(word, lang)),
        parts.field("own", say("counting.own"), LONGEST_WORD, submit=say("counting.count"), value=lab.own),
        bool(lab.own) and parts.markup(arrangements.spelling(lab.own, lang).html),
    ]


def _triangle(lab: "CountingLab") -> Sequence[Maybe]:
    working = arrangements.pascal(*CELLS[lab.cell], lab.lang)
    return [parts.words(lab.say("counting.lead.triangle"), "muted"), _beside(lab, working)]


def _packs(lab: "CountingLab") -> Sequence[Maybe]:
    another = parts.button("another", lab.say("counting.another"), off=lab.hand > len(lab.deck.families))
    working = arrangements.packs(lab.deck.sizes, lab.hand, lab.lang)
    return [parts.group(lab.hand_slider(lab.hand), another), _beside(lab, working)]


def _beside(lab: "CountingLab", working: Working) -> Maybe:
    return parts.group(lab.drawn(), parts.stack(parts.markup(working.html)), look="worked")


def _problem_controls(lab: "CountingLab", *more: Maybe) -> Maybe:
    numbered = (
        parts.choice(name, lab.say(f"counting.{name}"), {n: str(n) for n in lab.allowed(name)})
        for name in ("vikings", "benches")
    )
    switches = (parts.switch(name, lab.say(f"counting.{name}")) for name in ("repetition", "ordered"))
    return parts.group(*numbered, *switches, *more)


PAGES = {"find": _find, "fold": _fold, "anagrams": _anagrams, "triangle": _triangle, "packs": _packs}
