"""A question put to the whole class: a prediction, an exercise of the bank, or the teacher's own."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from string import ascii_uppercase
from typing import Any

from .. import art
from ..classdata import entries, export, laws
from ..classdata.entries import Setting
from ..course import answers, bank
from ..course.question import Kind, Question, shown
from ..locales import BadInput, lookup, numbers, text
from .options import Options

MAX_PROMPT = 400
MAX_CHOICES = 6
MAX_CHOICE = 120

# What each prediction counts, and in how many cards from the top of a first pack (None for all of it).
PREDICTIONS: dict[str, tuple[str, int | None]] = {
    "pairs": ("pairs", None),
    "triplets": ("triplets", None),
    "any_twins": ("any_twins", None),
    "any_triplet": ("any_triplet", None),
    "first_two": ("any_twins", 2),
    "first_eight": ("any_twins", 8),
}


def predictions(options: Options) -> list[dict[str, Any]]:
    """The ready questions about the packs that these options deal."""
    deck = entries.deck_name(options.deck)
    return [
        {"source": "prediction", "name": name, "deck": deck, "hand": cards or options.hand}
        for name, (_, cards) in PREDICTIONS.items()
        if (cards or 0) < options.hand
    ]


def own_question(prompt: str, kind: str, choices: str) -> dict[str, Any]:
    """The teacher's question. Its answer is given only at the reveal, because the panel is on show."""
    listed = [" ".join(line.split()) for line in choices.splitlines() if line.strip() and kind == "choice"]
    if not 1 <= len(prompt.strip()) <= MAX_PROMPT:
        raise BadInput("room.bad.prompt", most=MAX_PROMPT)
    if kind == "choice" and not (2 <= len(listed) <= MAX_CHOICES and max(map(len, listed)) <= MAX_CHOICE):
        raise BadInput("room.bad.choices", most=MAX_CHOICES, length=MAX_CHOICE)
    return {"source": "own", "prompt": prompt.strip(), "kind": kind, "choices": listed}


def prediction_prompt(question: Mapping[str, Any], lang: str) -> str:
    deck = sum(entries.deck_sizes(question["deck"]))
    return text(lang, f"room.prediction.{question['name']}", hand=question["hand"], deck=deck)


def as_fraction(typed: str) -> str:
    """A short fraction as it was typed, or "": 3/72 shows how a pupil reasoned, and 4.17% does not."""
    found = re.fullmatch(r"\s*([0-9]{1,5}) ?/ ?([0-9]{1,6})\s*", typed)
    return f"{found[1]}/{found[2]}" if found else ""


class Poll:
    """`answers` holds, by nickname, what was typed and its value. `layers` is what has been revealed."""

    def __init__(self, question: Mapping[str, Any]) -> None:
        self.source = question
        self.is_prediction = question["source"] == "prediction"
        self.answers: dict[str, tuple[str, Fraction]] = {}
        self.layers: list[str] = []
        self.on_tablets = True
        self.put_away = False
        self.spoiled = False  # something that gives the answer away has been on show
        self.key = ""
        self._worded: dict[str, tuple[Question, Any]] = {}
        self.kind: Kind = self.question("en").kind

    @property
    def subject(self) -> str:
        return PREDICTIONS[self.source["name"]][0]

    @property
    def is_partial(self) -> bool:
        return PREDICTIONS[self.source["name"]][1] is not None

    @property
    def setting(self) -> Setting:
        return Setting.of(self.source["deck"], self.source["hand"])

    @property
    def possible_layers(self) -> tuple[str, ...]:
        return ("answers", "class", "simulation", "exact") if self.is_prediction else ("answers", "solution")

    @property
    def is_solved(self) -> bool:
        return self.possible_layers[-1] in self.layers

    @property
    def is_open(self) -> bool:
        return self.on_tablets and not self.spoiled

    @property
    def values(self) -> list[Fraction]:
        return [value for _, value in self.answers.values()]

    def check(self, changes: Mapping[str, Any], lang: str) -> None:
        if "key" in changes:
            self._value(changes["key"], lang)
        elif self.source["source"] == "own" and "solution" in changes.get("layers", ()) and not self.key:
            raise BadInput("room.bad.no_key")

    def change(self, changes: Mapping[str, Any]) -> None:
        self.on_tablets = bool(changes.get("on_tablets", self.on_tablets))
        self.put_away = bool(changes.get("put_away", self.put_away))
        self.layers = [layer for layer in self.possible_layers if layer in changes.get("layers", self.layers)]
        self.spoiled = self.spoiled or bool(set(self.layers) - {"answers"})
        if "key" in changes:
            self.key, self._worded = str(changes["key"]), {}

    def question(self, lang: str) -> Question:
        return self._in(lang)[0]

    def read(self, typed: str, lang: str) -> Fraction:
        """The value of a pupil's answer. Otherwise `BadInput`, which says what to type instead."""
        if self.source["source"] != "exercise":
            # A bare 2 is read as 2%, so a bare 1 may be 1% or certainty, and there is no second try.
            if self.kind == "chance" and typed.strip() == "1":
                raise BadInput("room.refused.bare_one")
            return self._value(typed, lang)
        if not (verdict := self.question(lang).check(typed)).is_try:
            raise BadInput("room.refused.because", why=verdict.message)
        if self.kind == "choice":
            return Fraction(self.question(lang).chosen(typed))
        return answers.parse(typed, lang).value

    def is_right(self, name: str, lang: str) -> bool | None:
        """None for a prediction, which is neither right nor wrong, and before the solution is known."""
        if self.is_prediction or (self.source["source"] == "own" and not self.key):
            return None
        return bool(self.question(lang).check(self._as_judged(name)))

    def wording(self, lang: str) -> dict[str, Any]:
        """What both the projector and the tablets show."""
        question, pictures = self._in(lang)
        return {
            "prompt": question.prompt,
            "kind": question.kind,
            "choices": list(question.choices),
            "pictures": pictures,
            "solution": self._solution(lang) if self.is_solved else None,
        }

    def for_pupil(self, name: str, lang: str) -> dict[str, Any]:
        question, given = self.question(lang), self.answers.get(name)
        counts = self.is_prediction and self.kind == "number"
        verdict = None
        if given and self.is_solved and not self.is_prediction:
            judged = question.check(self._as_judged(name))
            wrong = text(lang, "room.verdict.wrong")
            told = judged.message if judged or judged.outcome == "mistake" else wrong
            verdict = {"right": bool(judged), "text": told}
        return {
            **self.wording(lang),
            "open": self.is_open,
            "values": entries.values(self.setting, self.subject) if counts else None,
            "slider": self.kind == "chance" and self.source["source"] != "exercise",
            "hints": list(question.hints),
            "given": given and " → ".join(filter(None, (as_fraction(given[0]), self.label(given[1], lang)))),
            "verdict": verdict,
        }

    def label(self, value: Fraction, lang: str) -> str:
        """One way to write a value, however it was typed."""
        if self.kind == "choice":
            return ascii_uppercase[int(value)]
        if self.kind == "chance":
            return numbers.percent(value, lang)
        if value.denominator == 1 or abs(value) >= 1000:
            return numbers.integer(value, lang)
        return numbers.decimal(value, lang, 2 if abs(value) >= 1 else 4).rstrip("0").rstrip(".,")

    def _as_judged(self, name: str) -> str:
        typed, value = self.answers[name]
        if self.kind == "choice":
            return ascii_uppercase[int(value)]
        return typed if self.kind != "chance" or answers.parse(typed).value == value else f"{typed}%"

    def _value(self, typed: str, lang: str) -> Fraction:
        if self.kind == "choice":
            return Fraction(self.question(lang).chosen(typed))
        given = answers.parse(typed, lang)
        if self.kind == "chance":
            value = given.value / 100 if given.form == "number" and given.value > 1 else given.value
            if not 0 <= value <= 1:
                raise BadInput("room.refused.not_a_chance")
            return value
        if self.is_prediction and given.value not in (possible := entries.values(self.setting, self.subject)):
            raise BadInput("room.refused.not_a_count", least=possible[0], most=possible[-1])
        return given.value

    def _in(self, lang: str) -> tuple[Question, Any]:
        if lang not in self._worded:
            question = self._word(lang)
            pictures = [
                {
                    "label": question.labels[place] if question.labels else "",
                    "cards": [art.card_svg(card, lang=lang) for card in group],
                }
                for place, group in enumerate(question.cards)
            ]
            self._worded[lang] = question, pictures
        return self._worded[lang]

    def _word(self, lang: str) -> Question:
        source = self.source
        if source["source"] == "exercise":
            return bank.exercise(source["name"], lang=lang)
        blank: dict[str, Any] = {"answer": Fraction(0), "answer_text": "", "lang": lang}
        if self.is_prediction:
            kind: Kind = "chance" if self.subject in entries.YES_NO else "number"
            return Question(prompt=prediction_prompt(source, lang), kind=kind, **blank)
        if source["kind"] not in ("number", "chance", "choice"):
            raise BadInput("room.bad.prompt", most=MAX_PROMPT)
        question = Question(
            prompt=source["prompt"], kind=source["kind"], choices=(*source["choices"],), **blank
        )
        if not self.key:
            return question
        if question.kind == "choice":
            place = question.chosen(self.key)
            written = f"{ascii_uppercase[place]}) {question.choices[place]}"
            return replace(question, answer=Fraction(place), answer_text=written)
        value = self._value(self.key, lang)
        is_chance = self.kind == "chance"
        written = shown(value, lang, chance=is_chance)
        if is_chance and "%" in written and answers.parse(self.key, lang).form != "fraction":
            written = self.label(value, lang)  # a rounded 56.9% is not 569/1000
        return replace(question, answer=value, answer_text=written)

    def _solution(self, lang: str) -> dict[str, str]:
        if not self.is_prediction:
            question = self.question(lang)
            return {"answer": question.answer_text, "working": question.working}
        law = laws.law(self.setting, self.subject)
        if self.kind == "chance":
            chance = numbers.chance(law.get(1, 0), lang)
            return {"answer": text(lang, "room.verdict.chance", chance=chance), "working": ""}
        best = max(law.values())
        modes = ", ".join(str(value) for value, p in law.items() if p == best)
        mean = numbers.decimal(sum(value * p for value, p in law.items()), lang)
        return {
            "answer": text(lang, "room.verdict.likeliest", value=modes, chance=numbers.percent(best, lang)),
            "working": text(lang, "room.verdict.mean", mean=mean),
        }


def answers_csv(polls: Sequence[Poll], lang: str) -> bytes:
    """Every answer to every question, in the spreadsheet dialect of the class's hands."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=";" if lang == "it" else ",", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(lookup(lang, "room.export.columns"))
    for number, poll in enumerate(polls, start=1):
        prompt = export.protect(" ".join(poll.question(lang).prompt.split()))
        for name, (typed, value) in poll.answers.items():
            plain = f"{float(value):.10g}".replace(".", "," if lang == "it" else ".")
            right = poll.is_right(name, lang)
            written = poll.label(value, lang) if poll.kind == "choice" else plain
            typed = export.protect(entries.tidy(typed))
            writer.writerow((number, prompt, name, typed, written, "" if right is None else int(right)))
    return out.getvalue().encode("utf-8-sig", errors="replace")
