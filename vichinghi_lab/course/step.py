"""One step of a lesson, and the few kinds that there are."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from importlib import import_module
from typing import Any, Literal

from ..locales import lookup, resolve, speaking, text
from .cells import Cell, DeckName

Kind = Literal["story", "game", "guess", "explorer", "exercise", "exercises", "explain", "code"]
Say = Callable[..., str]
"""`say("prompt", hands=20)` is that sentence of the step's words, filled in."""

_WITH_A_FACT = re.compile(r"(?:[^.?!\n]|\.(?=\w))*\{\w+\}(?:[^.?!\n]|\.(?=\w))*[.?!]?")  # a sentence


@dataclass(frozen=True)
class Step:
    """`name` never changes, since answers and teachers' files hold it. The course's are such as "4.ticks",
    whose words are the table `ticks` of lesson4.toml. A teacher's words are `written`, and are plain text.

    `part` is the key of a heading. A step with no `minutes` is for those who have time left.
    """

    kind: Kind
    name: str
    minutes: int = 0
    part: str = ""
    shows: str = ""  # the public name of its activity
    deck: DeckName | None = None  # for an explorer, None is the table's
    options: Mapping[str, Any] = field(default_factory=dict)
    make: Callable[..., Any] | None = None  # gives the cell, from `say`. Its body is the notebook's code.
    controls: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # for the other arguments of `make`
    written: Mapping[str, str] = field(default_factory=dict)
    altered: bool = False  # a teacher has changed its deck or options, so the course's numbers do not hold

    @property
    def key(self) -> str:
        return f"lesson{self.name}"

    def words(self, which: str, lang: str | None = None) -> str:
        """Its "text", a teacher's "notes" and what to "ask", or what only a "notebook" adds. Or else "".

        In the catalogue `{a.label}` quotes another entry, and `{name}` a number of `facts`.
        """
        if which in self.written:
            return self.written[which]
        table = lookup(lang, self.key.partition(".")[0]) if "." in self.name else {}
        usual = lookup(lang, "lesson.crew") if (self.kind, which) == ("exercises", "text") else ""
        words = table.get(self.name.partition(".")[2], {}).get(which, usual)
        words = _WITH_A_FACT.sub("", words).strip() if self.altered else words
        return re.sub(r"\{([\w.]+)\}", lambda found: quoted(found[1], resolve(lang)), words)

    def cell(self, lang: str, **chosen: Any) -> Any:
        """What it shows: a `Cell`, or None. A code step may also give a text, and takes what was `chosen`."""
        if self.make:
            shown = _made(self.make, self.key, lang, **chosen)
        elif self.kind == "exercises":
            shown = Cell(self.shows, (self.options["which"],))
        else:
            asked = (self.words(which, lang) for which in ("prompt", "example"))
            shown = Cell(self.shows, tuple(filter(None, asked)), self.options) if self.shows else None
        if self.kind in ("guess", "exercise", "explain"):
            return replace(shown, options={**shown.options, "saved_as": self.name})
        return shown


@lru_cache(maxsize=256)
def _made(make: Callable[..., Any], key: str, lang: str, **chosen: Any) -> Any:
    """Once for a whole class. Nobody changes a cell: each learner's models are made from it."""
    with speaking(lang):
        return make(lambda which, /, **values: text(lang, f"{key}.{which}", **values), **chosen)


def quoted(name: str, lang: str) -> str:
    """An entry of the catalogue if the name has a dot, and otherwise a number of `facts`."""
    return text(lang, name) if "." in name else str(import_module(f"{__package__}.facts").FACTS[name](lang))


def story(name: str, minutes: int, part: str = "") -> Step:
    return Step("story", name, minutes, part)


def game(name: str, minutes: int, deck: DeckName = "standard", **options: Any) -> Step:
    """The options are `Table`'s `players`, `level` and `timed`, and `plans`: each bot's strategy, by name."""
    return Step("game", name, minutes, "play", "Table", deck, options)


def explorer(
    name: str, minutes: int, shows: str, part: str = "", deck: DeckName | None = None, **options: Any
) -> Step:
    return Step("explorer", name, minutes, part, shows, deck, options)


def guess(make: Callable[[Say], Cell], minutes: int, part: str = "") -> Step:
    return Step("guess", make.__name__, minutes, part, "Guess", make=make)


def exercise(make: Callable[[Say], Cell], minutes: int, part: str = "") -> Step:
    return Step("exercise", make.__name__, minutes, part, "Exercise", make=make)


def exercises(lesson: int, minutes: int) -> Step:
    return Step("exercises", "crew", minutes, "crew", "Exercises", options={"which": lesson})


def explain(name: str, minutes: int, part: str = "") -> Step:
    """Its words have a "prompt", and an "example" of an answer."""
    return Step("explain", name, minutes, part, "Explain")


def code(make: Callable[..., Any], minutes: int, part: str = "code", **controls: Sequence[Any]) -> Step:
    """A notebook shows the defaults of `make` as lines to change. Elsewhere each has a control, over its
    whole numbers or its functions, named by the words `label.<argument>` and `option.<function>`."""
    return Step("code", make.__name__, minutes, part, make=make, controls=controls)
