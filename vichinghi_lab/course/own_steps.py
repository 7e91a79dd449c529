"""A step of a teacher's lesson, from plain data and back: the course's with its changes, or their own."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import accumulate
from typing import Any

from ..engine import ALL_FACES, Deck
from ..locales import LANGUAGES, Refusal
from ..play.players import LEVELS
from . import bank
from .cells import Code, DeckName, deck_named
from .fields import Fields, Slip
from .lesson import Lesson
from .own import own_question
from .step import Step

MOST_MINUTES = 120
MOST_LETTERS = {"text": 2000, "notes": 2000, "ask": 500, "prompt": 1000, "example": 500}
MOST_LETTERS |= {"answer": 120, "choices": 120, "hints": 300, "working": 1000}
MOST_CHOICES, MOST_HINTS, MOST_CARDS = 8, 5, 24
LARGEST_FAMILY, LARGEST_DECK = 6, 243
DECKS = ("standard", "junior")
TYPES = ("number", "chance", "choice")

# What a file may set. Whether a value suits an explorer and its deck is for `lesson_file.tried`.
OPTIONS = {
    "FaceBuilder": ("view",),
    "SampleSpace": ("hand", "size", "families", "ordered", "replacement", "event"),
    "HandLab": ("hand", "event"),
    "Convergence": ("hand", "event", "view", "runs", "hands"),
    "TwinCurve": ("hand", "event", "birthdays"),
    "ThirdTwin": ("players", "view", "hurried"),
    "StrategyLab": ("players", "games", "view"),
    "DeckDesigner": ("challenge", "hand", "at_least"),
    "CountingLab": ("view", "vikings", "repetition", "benches", "ordered", "word", "hand"),
    "OpenLab": ("problem", "view"),
}
# Each kind of a teacher's own step: the key of its heading, and what it shows.
KINDS = {
    "story": ("story", ""),
    "game": ("play", "Table"),
    "guess": ("predict", "Guess"),
    "explorer": ("experiment", ""),
    "exercise": ("count", "Exercise"),
    "exercises": ("crew", "Exercises"),
    "explain": ("explain", "Explain"),
}
_WORDS = ("text", "notes", "ask")
_CHANGES = {
    "game": ("deck", "options"),
    "explorer": ("deck", "options"),
    "exercises": ("exercises",),
    "explain": ("prompt", "example"),
}
_QUESTION = ("prompt", "type", "answer", "choices", "cards", "working")
_OWN = {"explorer": ("explorer",), "guess": _QUESTION, "exercise": (*_QUESTION, "hints")}


def course_step(name: object) -> Step | None:
    """With the heading of the part that it is in, so that it may stand anywhere."""
    number = name.partition(".")[0] if isinstance(name, str) else ""
    return _steps_of(int(number)).get(str(name)) if number in map(str, bank.LESSONS) else None


@cache
def _steps_of(lesson: int) -> dict[str, Step]:
    steps = Lesson.load(lesson).steps
    headings: Iterable[str] = accumulate([step.part for step in steps], lambda was, part: part or was)
    return {
        step.name: replace(step, part=part or "story") for step, part in zip(steps, headings, strict=True)
    }


def step_of(data: object, lang: str, place: int = 0) -> Step:
    if not isinstance(data, dict):
        raise Fields({"": data}, lang, place).wrong("", "table")
    fields = Fields(data, lang, place)
    if "from" in data:
        if not (step := course_step(data["from"])):
            raise fields.wrong("from", "from")
        fields.only("from", "minutes", *_WORDS, *changes_of(step))
    else:
        kind = fields.among("kind", [*KINDS])
        part, shows = KINDS[kind]
        fields.only("kind", "name", "minutes", *_WORDS, *_OWN.get(kind, ()), *_CHANGES.get(kind, ()))
        shows = fields.among("explorer", [*OPTIONS]) if kind == "explorer" else shows
        step = Step(kind, fields.name(), 0, part, shows, "standard" if kind == "game" else None)
    own = "from" not in data
    needed = {"story": "text", "guess": "prompt", "exercise": "prompt", "explain": "prompt"}.get(step.kind)
    written = {
        which: fields.text(which, MOST_LETTERS[which], needed=which == needed)
        for which in (*_WORDS, "prompt", "example")
        if which in data or (own and which == needed)
    }
    minutes = fields.whole("minutes", 0, MOST_MINUTES) if "minutes" in data else step.minutes
    step = replace(step, minutes=minutes, written=written)
    if "deck" in data:
        step = replace(step, deck=_deck(fields, step))
    if step.kind in ("game", "explorer"):
        return replace(step, options=_options(fields, step))
    if step.kind == "exercises" and (own or "exercises" in data):
        return replace(step, options={"which": _exercises(fields)})
    if own and step.kind in ("guess", "exercise"):
        return replace(step, options=_question(fields, step))
    return step


def is_altered(lesson: Lesson, step: Step) -> bool:
    """Whether a step of the course deals something else here than it does there."""

    def dealt(lesson: Lesson, step: Step) -> tuple[object, ...]:
        game = (not step.deck and lesson.game_before(step)) or step
        options = {name: value for name, value in step.options.items() if name not in ("level", "timed")}
        return game.deck or "standard", game.options.get("players"), options

    if step.kind not in ("game", "explorer") or not course_step(step.name):
        return False
    home = Lesson.load(int(step.name.partition(".")[0]))
    return dealt(lesson, step) != dealt(home, next(each for each in home.steps if each.name == step.name))


def changes_of(step: Step) -> tuple[str, ...]:
    """What can be changed in a step of the course, besides its minutes and its words."""
    return () if step.make else _CHANGES.get(step.kind, ())


def step_data(step: Step) -> dict[str, Any]:
    first = course_step(step.name)
    data: dict[str, Any] = {"from": step.name} if first else {"kind": step.kind, "name": step.name}
    if step.kind == "explorer" and not first:
        data["explorer"] = step.shows
    if not first or step.minutes != first.minutes:
        data["minutes"] = step.minutes
    data |= step.written
    if step.deck != (first.deck if first else None):
        data["deck"] = deck_data(step.deck)
    was, now = first.options if first else {}, step.options
    if now == was:
        return data
    if step.kind == "exercises":
        return data | {"exercises": exercise_names(step)}
    if step.kind in ("game", "explorer"):
        return data | {"options": {k: now.get(k) for k in {**was, **now} if now.get(k) != was.get(k)}}
    names = {"kind": "type", "explanation": "working"}
    asked = {names.get(key, key): value for key, value in now.items()}
    if "cards" in asked:
        asked["cards"] = [card.id for card in asked["cards"].value]
    return data | {"type": "choice"} | asked


def plain_words(step: Step, which: str, lang: str) -> str:
    """Without the marks that the course's words have for bold and for a box."""
    words = step.words(which, lang).strip()
    return words if which in step.written else re.sub(r"(?m)\*\*|^> ?", "", words)


def deck_data(deck: DeckName | None) -> Any:
    return {"families": [*deck[0]], "seed": deck[1]} if isinstance(deck, tuple) else deck


def exercise_names(step: Step) -> list[str]:
    which = step.options["which"]
    return [each.name for each in bank.exercises(which)] if isinstance(which, int) else [*which]


def _deck(fields: Fields, step: Step) -> DeckName | None:
    if not isinstance(fields.data["deck"], dict):
        named: str | None = fields.among("deck", DECKS if step.kind == "game" else (*DECKS, None))
        return named
    deck = fields.inside("deck")
    deck.only("families", "seed")
    sizes = [each.whole("families", 1, LARGEST_FAMILY) for each in deck.each("families", 2, len(ALL_FACES))]
    if not 4 <= sum(sizes) <= LARGEST_DECK:
        raise fields.slip("deck", "deck_size", least=4, most=LARGEST_DECK, has=sum(sizes))
    return tuple(sizes), deck.whole("seed", 0, 10**9) if "seed" in deck.data else 1


def _options(fields: Fields, step: Step) -> dict[str, Any]:
    """A null takes back what the course's step had set."""
    given, options = fields.inside("options"), dict(step.options)
    seats = () if "plans" in options else ("players",)
    given.only(*OPTIONS.get(step.shows, (*seats, "level", "timed")))
    for name, value in given.data.items():
        if value is None:
            options.pop(name, None)
        elif name in ("timed", "ordered", "replacement", "repetition", "birthdays", "hurried"):
            options[name] = given.among(name, (False, True))
        elif name == "level":
            options[name] = given.among(name, LEVELS)
        elif name in ("event", "view", "challenge", "word", "problem"):
            options[name] = given.line(name, 20, needed=True)
        else:
            options[name] = given.whole(name, *((2, 6) if name == "players" else (1, 10**6)))
    if step.kind == "game":
        players = len(options["plans"]) + 1 if "plans" in options else max(2, options.get("players", 2))
        if deck_named(step.deck or "standard").value.max_players < players:
            raise fields.slip("deck", "seats", players=players, needs=3 * players)
    return options


def _exercises(fields: Fields) -> list[str]:
    names = []
    for each in fields.each("exercises", 1, bank.MOST_CHOSEN):
        names.append(each.line("exercises", 40))
        try:
            bank.exercise(names[-1], lang=fields.lang)
        except Refusal:
            raise each.wrong("exercises", "exercise") from None
    return fields.distinct("exercises", names)


def _question(fields: Fields, step: Step) -> dict[str, Any]:
    """The arguments of `Guess` or `Exercise`, after the prompt."""
    kind = fields.among("type", TYPES)
    options: dict[str, Any] = {"kind": kind}
    if kind == "choice":
        listed = fields.each("choices", 2, MOST_CHOICES)
        choices = [each.line("choices", MOST_LETTERS["choices"], needed=True) for each in listed]
        options = {"choices": fields.distinct("choices", choices)}
    elif fields.data.get("choices"):
        raise fields.slip("choices", "no_choices")
    given = fields.data.get("answer", "")
    typed = Fields({"answer": str(given) if type(given) in (int, float) else given}, fields.lang, fields.step)
    if answer := typed.line("answer", MOST_LETTERS["answer"], needed=step.kind == "exercise"):
        _check_answer(fields, step.written["prompt"], answer, options)
        options = {"answer": answer, **options}
    deck = Deck.standard().cards
    if ids := [each.whole("cards", 0, len(deck) - 1) for each in fields.each("cards", 0, MOST_CARDS)]:
        options["cards"] = Code(f"[Deck.standard().cards[n] for n in {ids}]", [deck[n] for n in ids])
    hints = [each.line("hints", MOST_LETTERS["hints"]) for each in fields.each("hints", 0, MOST_HINTS)]
    if any(hints):
        options["hints"] = [*filter(None, hints)]
    if working := fields.text("working", MOST_LETTERS["working"]):
        options["working" if step.kind == "exercise" else "explanation"] = working
    return options


def _check_answer(fields: Fields, prompt: str, answer: str, how: dict[str, Any]) -> None:
    """The lesson may be led in either language, so the answer has to mean the same in both."""
    if "choices" in how and (answer not in how["choices"] or re.fullmatch(r"[A-Z]\)", answer)):
        raise fields.wrong("answer", "not_a_choice")
    meant: set[object] = set()
    for lang in sorted(LANGUAGES, key=lambda each: each != fields.lang):
        try:
            meant.add(own_question(prompt, answer, lang=lang, **how).answer)
        except Refusal as refusal:
            if not meant:
                raise Slip.of(refusal, lang, fields.step, "answer") from None
            meant.add(None)
    if len(meant) > 1:
        raise fields.wrong("answer", "two_readings")
