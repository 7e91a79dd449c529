"""The form of one step of a draft."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from functools import cache
from string import ascii_uppercase
from typing import Any

from ..art import describe
from ..art.names import name_of as picture_of
from ..course import bank
from ..course.fields import Slip, cleaned
from ..course.own import own_question
from ..course.own_steps import (
    DECKS,
    LARGEST_FAMILY,
    MOST_CARDS,
    MOST_CHOICES,
    MOST_HINTS,
    MOST_LETTERS,
    MOST_MINUTES,
    OPTIONS,
    TYPES,
    course_step,
    exercise_names,
    plain_words,
)
from ..course.step import Step
from ..engine import Deck
from ..locales import lookup, text
from ..play.players import LEVELS
from . import parts
from .draft import Draft, Entry, Made, clear_options, has_deck, setting
from .explorer import Learner
from .lesson import seats_of
from .paged import Paged
from .parts import Maybe, Part
from .steps import activity_of

# A field takes more than the file does, so that a long paste is told of and not cut off.
LEEWAY = 3
_MOST_FAMILIES = 40
_NONE = -1
_SUMMARY = 120


class StepForm(Paged):
    """It changes its `entry` in place. A field that is only empty is not a slip until `strict`."""

    def __init__(self, draft: Draft, entry: Entry, strict: Callable[[], bool]) -> None:
        super().__init__(draft.lang)
        self.draft, self.entry, self._strict = draft, entry, strict
        self._first = course_step(entry.get("from"))
        self._kind = setting(entry, "kind")
        self._picking = False
        self._lesson = int(self._exercises()[0].partition(".")[0]) if self._exercises() else bank.LESSONS[0]
        self._slip: Slip | None = None

    def do_write(self, field: str, typed: str) -> None:
        field, _, place = field.partition(" ")
        if place:
            lines = self.entry.setdefault(field, [])
            lines += [""] * (int(place) + 1 - len(lines))
            lines[int(place)] = cleaned(typed)
        elif self._first and typed.strip() == self._usual(field):
            self.entry.pop(field, None)
        else:
            self.entry[field] = cleaned(typed)

    def do_restore(self, field: str) -> None:
        del self.entry[field]

    def do_choose(self, field: str, value: Any) -> None:
        self.entry[field] = value
        if (field, value) == ("right", _NONE):
            del self.entry[field]

    def do_deck(self, *chosen: Any) -> None:
        self.entry["deck"] = deck_after(setting(self.entry, "deck"), *chosen)

    def do_option(self, option: str, value: Any) -> None:
        self.draft.set_option(self.entry, option, value)

    def do_clear(self) -> None:
        clear_options(self.entry)

    def do_browse(self, lesson: int) -> None:
        self._lesson = lesson

    def do_exercise(self, name: str, wanted: bool = False) -> None:
        self.entry["exercises"] = [each for each in self._exercises() if each != name] + [name] * wanted

    do_unchoose = do_exercise

    def do_earlier(self, name: str) -> None:
        names = self.entry["exercises"] = self._exercises()
        at = names.index(name)
        names.insert(at - 1, names.pop(at))

    def do_picking(self) -> None:
        self._picking = not self._picking

    def do_card(self, card: int) -> None:
        cards = self.entry.setdefault("cards", [])
        (cards.remove if card in cards else cards.append)(card)

    def whole_page(self) -> Sequence[Maybe]:
        self._slip, kind = self.draft.slip(self.entry), self._kind
        shown: list[Maybe] = []
        if self._first and self._first.make:
            shown = [parts.words(self._word("fixed"), "muted"), parts.words(asked_in(self._first, self.lang))]
        elif has_deck(self.entry):
            shown = [*self._deck(), *(self._game() if kind == "game" else self._explorer())]
        elif kind == "exercises":
            shown = self._exercise_list()
        elif kind == "explain":
            shown = [self._field("prompt", 2), self._field("example", 2)]
        elif kind != "story":
            shown = self._question()
        minutes = setting(self.entry, "minutes")
        span = range(min(MOST_MINUTES, max(30, minutes + 1)) + 1)
        steps = [self._word("fewer_minutes"), self._word("more_minutes")]
        notes = [self._field("notes", 3), self._field("ask", 2)]
        return [
            parts.slider("choose", self._word("minutes"), span, steps=steps, of="minutes", value=minutes),
            self._field("text", 5 if kind == "story" else 2, "story" if kind == "story" else "text"),
            *shown,
            parts.stack(*notes)
            if self._slip and self._slip.field in ("notes", "ask")
            else parts.fold(self._word("for_you"), *notes),
        ]

    def _word(self, key: str, **values: object) -> str:
        return self.say(f"editor.form.{key}", **values)

    def _slipped(self, *fields: str) -> Maybe:
        slip = self._slip
        if not slip or slip.field not in fields or (slip.is_unfinished and not self._strict()):
            return None
        return parts.words(slip.cause, "bad")

    def _usual(self, field: str) -> str:
        """The course's words, if the step is the course's."""
        step = self._first and (self._made().step or self._first)
        return plain_words(replace(step, written={}), field, self.lang) if step else ""

    def _field(self, field: str, lines: int, label: str = "") -> Maybe:
        usual = self._usual(field)
        value, most = self.entry.get(field, usual), LEEWAY * MOST_LETTERS[field]
        lines = lines if lines == 1 else max(lines, min(10, len(value) // 80 + value.count("\n") + 1))
        return parts.stack(
            parts.field("write", self._word(label or field), most, lines=lines, of=field, value=value),
            self._slipped(field),
            bool(usual)
            and field in self.entry
            and parts.group(parts.button("restore", self._word("restore"), field)),
        )

    def _lines(self, field: str, least: int, most: int) -> list[Maybe]:
        """There is always an empty one to go on in."""
        lines = self.entry.get(field, [])
        filled = max((n + 1 for n, line in enumerate(lines) if line.strip()), default=0)
        return [
            parts.field(
                "write",
                self._word(field, n=n + 1, letter=ascii_uppercase[n]),
                LEEWAY * MOST_LETTERS[field],
                of=f"{field} {n}",
                value=lines[n] if n < len(lines) else "",
            )
            for n in range(min(most, max(least, filled + 1)))
        ]

    def _deck(self) -> list[Maybe]:
        deck = setting(self.entry, "deck")
        step = self._made().step
        return [
            deck_controls(deck, self.lang, follows=self._kind == "explorer"),
            self._slipped("deck"),
            bool(step and step.altered) and parts.words(self._word("check_words"), "muted"),
        ]

    def _game(self) -> list[Maybe]:
        words, options = lookup(self.lang, "table.page"), setting(self.entry, "options")
        players = seats_of(game) if (game := self._made().step) else 0

        def choice(option: str, label: str, values: dict[Any, str], value: Any) -> Part:
            return parts.choice("option", label, values, of=option, value=options.get(option, value))

        return [
            "plans" not in options
            and choice("players", self._word("players"), {n: str(n) for n in range(2, 7)}, players),
            choice("level", words["level"], {level: words[level] for level in LEVELS}, "medium"),
            choice("timed", words["clock"], {True: words["timed"], False: words["untimed"]}, True),
        ]

    def _made(self) -> Made:
        return self.draft.made(self.entry)

    def _explorer(self) -> list[Maybe]:
        """Its own controls, which here set how it opens."""
        if not (explorer := self._made().explorer):
            is_options = self._slip and self._slip.field == "options"
            clear = bool(is_options) and parts.group(parts.button("clear", self._word("clear")))
            return [self._slipped("options"), clear]
        unlocked = copy(explorer)
        unlocked.locks = {}
        controls = [
            part | {"name": "option", "of": part["name"], "value": getattr(explorer, part["name"])}
            for part in parts.walk(parts.stack(*unlocked.whole_page()))
            if part.get("name") in OPTIONS[setting(self.entry, "explorer")]
        ]
        if "problem" in explorer.options:  # a file holds one of the Open lab's examples, by its name
            chosen = setting(self.entry, "options").get("problem")
            examples, label = lookup(self.lang, "open_lab.example"), self._word("problem")
            controls = [
                parts.choice(
                    "option", label, examples, of="problem", value=chosen if isinstance(chosen, str) else ""
                )
            ]
        asked = explorer.lock and self._word("first_guess", prompt=explorer.lock.prediction.prompt)
        return [parts.group(*controls), parts.words(asked or "", "muted")]

    def _exercises(self) -> list[str]:
        usual = exercise_names(self._first) if self._first and self._kind == "exercises" else []
        return [*self.entry.get("exercises", usual)]

    def _exercise_list(self) -> list[Maybe]:
        chosen, prompts = self._exercises(), _prompts(self.lang)

        def row(name: str) -> Part:
            earlier = parts.button("earlier", "↑", name, off=name == chosen[0])
            out = parts.button("unchoose", "✕", name)
            return parts.group(
                parts.words(prompts[name]),
                earlier | {"spoken": self.say("editor.up", what=name)},
                out | {"spoken": self.say("editor.drop", what=name)},
                look="line",
            )

        titles = {lesson: str(lesson) for lesson in bank.LESSONS}
        offered = (name for name in prompts if name.startswith(f"{self._lesson}."))
        return [
            parts.choice("browse", self._word("browse"), titles, value=self._lesson),
            parts.words(bank.title(self._lesson, self.lang), "heading"),
            parts.stack(*(parts.switch("exercise", prompts[n], of=n, value=n in chosen) for n in offered)),
            parts.words(self._word("chosen", n=len(chosen)) if chosen else "", "heading"),
            self._slipped("exercises"),
            parts.stack(*map(row, chosen)),
        ]

    def _question(self) -> list[Maybe]:
        entry, is_guess = self.entry, self._kind == "guess"
        types = {each: self._word(f"types.{each}") for each in TYPES}
        if entry["type"] == "choice":
            filled = (n for n, choice in enumerate(entry.get("choices", ())) if choice.strip())
            marks = {n: ascii_uppercase[n] for n in filled} | (
                {_NONE: self._word("none")} if is_guess else {}
            )
            right = parts.choice(
                "choose", self._word("right"), marks, of="right", value=entry.get("right", _NONE)
            )
            lines = parts.stack(*self._lines("choices", 2, MOST_CHOICES))
            answer = [lines, self._slipped("choices"), bool(marks) and right, self._slipped("answer")]
        else:
            label = ("truth" if is_guess else "answer") + f"_{entry['type']}"
            answer = [self._field("answer", 1, label), parts.words(self._as_read(), "muted")]
        return [
            self._field("prompt", 2),
            self._cards(),
            parts.choice("choose", self._word("type"), types, of="type", value=entry["type"]),
            parts.stack(*answer),
            not is_guess and parts.stack(*self._lines("hints", 1, MOST_HINTS), self._slipped("hints")),
            self._field("working", 2, "explanation" if is_guess else "working"),
        ]

    def _as_read(self) -> str:
        if not (step := self._made().step) or "answer" not in step.options:
            return ""
        how = {"lang": self.lang, "kind": step.options["kind"]}
        read = own_question(step.written["prompt"], step.options["answer"], **how)
        return self._word("as_read", answer=read.answer_text)

    def _cards(self) -> Maybe:
        deck, chosen = Deck.standard(), self.entry.get("cards", [])

        def card(n: int, main: bool = False, off: bool = False) -> Part:
            viking = deck.cards[n]
            spoken = describe(viking.face, self.lang)
            return parts.button("card", spoken, n, art=[picture_of(viking)], look="card", main=main, off=off)

        full = len(chosen) >= MOST_CARDS
        families = (
            parts.group(
                *(card(c.id, c.id in chosen, full and c.id not in chosen) for c in family), look="line"
            )
            for family in deck.families
        )
        toggle = "cards_done" if self._picking else "cards_change" if chosen else "cards_add"
        # The chosen ones come last, so that the deck stays still under a finger.
        return parts.stack(
            parts.group(parts.button("picking", self._word(toggle))),
            self._picking and parts.words(self._word("cards_how", most=MOST_CARDS), "muted"),
            self._picking and parts.group(*families),
            bool(chosen) and parts.cards((picture_of(deck.cards[n]) for n in chosen), size=72),
        )


def summary(entry: Entry, lang: str) -> str:
    """The beginning of what a pupil reads there."""
    first = course_step(entry.get("from"))
    if setting(entry, "kind") == "exercises":
        return ", ".join(entry.get("exercises", exercise_names(first) if first else ()))

    def words(which: str) -> str:
        return str(entry.get(which, plain_words(first, which, lang) if first else ""))

    asked = asked_in(first, lang) if first and first.make else words("prompt")
    line = " ".join((asked or words("text")).split())
    return line if len(line) <= _SUMMARY else f"{line[:_SUMMARY]}…"


def deck_controls(deck: Any, lang: str, *, follows: bool = False) -> Part:
    """They send "deck", with what `deck_after` takes. An explorer's deck may follow the game's."""
    names = {name: text(lang, f"editor.deck.{name}") for name in ["table"] * follows + [*DECKS, "own"]}
    is_own = isinstance(deck, dict)
    sizes = deck["families"] if is_own else []

    def slider(what: str, values: range, value: int) -> Part:
        return parts.slider("deck", text(lang, f"editor.deck.{what}"), values, of=what, value=value)

    return parts.stack(
        parts.choice(
            "deck", text(lang, "editor.deck.deck"), names, value="own" if is_own else deck or "table"
        ),
        is_own
        and parts.group(
            slider("families", range(2, max(_MOST_FAMILIES, len(sizes)) + 1), len(sizes)),
            slider("size", range(2, LARGEST_FAMILY + 1), max(sizes)),
        ),
    )


def deck_after(deck: Any, what: str, number: int = 0) -> Any:
    if what in ("table", *DECKS):
        return None if what == "table" else what
    own: dict[str, Any] = deck if isinstance(deck, dict) else {"families": [3] * 12, "seed": 1}
    families, size = len(own["families"]), max(own["families"])
    sizes = {"families": [size] * number, "size": [number] * families}
    return own | {"families": sizes.get(what, own["families"])}


def asked_in(step: Step, lang: str) -> str:
    """The question of a step of the course. Its numbers take work to find."""
    return _asked(step.name, lang) if step.kind in ("guess", "exercise") else ""


@cache
def _asked(name: str, lang: str) -> str:
    step = course_step(name)
    assert step
    activity = activity_of(step, Learner(lang, 1))
    return str((activity.prediction if step.kind == "guess" else activity.question).prompt)


@cache
def _prompts(lang: str) -> dict[str, str]:
    every = (each for lesson in bank.LESSONS for each in bank.exercises(lesson, lang=lang))
    return {each.name: f"{each.name} {'★' * each.level} {each.prompt}" for each in every}
