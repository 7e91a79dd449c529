"""A question put to the whole class: a prediction, an exercise of the bank, or the teacher's own."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from ..activities.posing import Message, pictures, posed
from ..activities.prediction import Prediction
from ..classdata import entries, laws
from ..classdata.entries import Setting
from ..course import bank, own
from ..course.question import Kind, Question
from ..locales import BadInput, numbers, text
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


class Given(NamedTuple):
    typed: str
    value: Fraction


class Poll:
    """`answers` goes by nickname. `layers` is what has been revealed."""

    def __init__(self, question: Mapping[str, Any]) -> None:
        self.source = question
        self.is_prediction = question["source"] == "prediction"
        self.answers: dict[str, Given] = {}
        self.removed: list[tuple[str, Given]] = []  # only the export still has these
        self.overruled: dict[Fraction, bool] = {}
        self.layers: list[str] = []
        self.on_tablets = True
        self.put_away = False
        self.spoiled = False  # something that gives the answer away has been on show
        self.key = ""
        self._worded: dict[str, Prediction] = {}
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
            self._own(self._lettered(changes["key"]), lang)
        elif self.source["source"] == "own" and "solution" in changes.get("layers", ()) and not self.key:
            raise BadInput("room.bad.no_key")
        if "overrule" in changes:
            marked = map(str, range(len(self.question(lang).choices)) or self.values)
            if self.is_prediction or not self.is_solved or changes["overrule"][0] not in marked:
                raise BadInput("room.bad.no_answer")

    def change(self, changes: Mapping[str, Any]) -> None:
        self.on_tablets = bool(changes.get("on_tablets", self.on_tablets))
        self.put_away = bool(changes.get("put_away", self.put_away))
        self.layers = [layer for layer in self.possible_layers if layer in changes.get("layers", self.layers)]
        self.spoiled = self.spoiled or bool(set(self.layers) - {"answers"})
        if "key" in changes and (key := self._lettered(str(changes["key"]))) != self.key:
            self.key, self._worded, self.overruled = key, {}, {}
        if "overrule" in changes:
            value, right = changes["overrule"]
            self.overruled[Fraction(value)] = bool(right)

    def take(self, name: str, typed: str, value: Fraction) -> None:
        if self.kind == "choice":
            typed = self._lettered(typed)
            value = self.read(typed, "en") if re.fullmatch(r"[A-Z]\)", typed) else value
        self.answers[name] = Given(typed, value)

    def remove(self, name: str) -> None:
        if name in self.answers:
            self.removed.append((name, self.answers.pop(name)))

    def question(self, lang: str) -> Question:
        return self._guess(lang).question

    def read(self, typed: str, lang: str) -> Fraction:
        """The value of a pupil's answer. Otherwise `BadInput`, which says what to type instead."""
        typed = self._lettered(typed)
        if self.source["source"] != "exercise":
            return self._guess(lang).read(typed)
        if not (verdict := self.question(lang).check(typed)).is_try:
            raise BadInput("room.refused.because", why=verdict.message)
        return self.question(lang).read(typed).value

    def is_right(self, given: Given, lang: str) -> bool | None:
        """None for a prediction, which is neither right nor wrong, and before the solution is known."""
        if self.is_prediction or (self.source["source"] == "own" and not self.key):
            return None
        return self.overruled.get(given.value, bool(self.question(lang).check(self.as_judged(given, lang))))

    def wording(self, lang: str) -> Message:
        """What the projector shows."""
        question = self.question(lang)
        return {
            "prompt": question.prompt,
            "kind": question.kind,
            "choices": list(question.choices),
            "pictures": pictures(question.cards, lang, question.labels),
            "solution": self._solution(lang) if self.is_solved else None,
        }

    def for_pupil(self, name: str, lang: str) -> Message:
        guess, given = self._guess(lang), self.answers.get(name)
        asked = posed(guess.question) if self.source["source"] == "exercise" else guess.posed()
        if not self.is_prediction:
            asked["heading"] = text(lang, "room.page.question")
            asked["form"] |= {
                "field": text(lang, "exercises.card.answer"),
                "submit": text(lang, "room.page.send"),
            }
        outcome, remarks = self._told(given, lang) if given else ("locked", [])
        state: Message = {"typed": given.typed if given else "", "closed": bool(given) or not self.is_open}
        if state["closed"] and not self.is_solved:
            remarks.append(text(lang, "room.page.wait" if given else "room.page.no_answer"))
        if self.is_solved and self.kind == "choice":
            state["right"] = int(guess.question.answer)
        return {
            "posed": asked,
            "state": state | {"outcome": outcome, "remarks": remarks, "actions": []},
            "hints": list(guess.question.hints),
            "solution": self._solution(lang) if self.is_solved else None,
        }

    def _told(self, given: Given, lang: str) -> tuple[str, list[str]]:
        guess = self._guess(lang)
        if self.is_prediction:
            remarks = guess.remarks(given.value, given.typed, revealed=False)
            if not self.is_solved:
                return "locked", remarks
            nearest = min(self._truths(), key=lambda truth: abs(truth - given.value))
            return "revealed", [*remarks, guess.verdict(given.value, nearest)]
        written = guess.written(given.value) if self.kind == "choice" else given.typed.strip()
        remarks = [text(lang, "room.page.given", answer=written)]
        if not self.is_solved:
            return "locked", remarks
        judged, right = guess.question.check(self.as_judged(given, lang)), self.is_right(given, lang)
        if right != bool(judged) or not (right or judged.outcome == "mistake"):
            remarks.append(text(lang, "exercises.verdict.right" if right else "room.verdict.wrong"))
        else:
            remarks.append(judged.message)
        return "right" if right else "wrong", remarks

    def _lettered(self, typed: str) -> str:
        """The first release's pages sent a tap as a bare letter, which another choice may read as."""
        return f"{typed})" if self.kind == "choice" and re.fullmatch("[A-Z]", typed) else typed

    def as_judged(self, given: Given, lang: str) -> str:
        """A bare 33, given as a probability, was taken as 33%."""
        try:
            bare = self.kind == "chance" and self.question(lang).read(given.typed).value == 100 * given.value
        except BadInput:
            return str(given.value)  # it was typed in the other language, or for an earlier release
        return f"{given.typed}%" if bare and given.value else given.typed

    def _guess(self, lang: str) -> Prediction:
        if lang not in self._worded:
            if self.source["source"] == "exercise":
                self._worded[lang] = Prediction(bank.exercise(self.source["name"], lang=lang))
            elif not self.is_prediction:
                self._worded[lang] = self._own(self.key, lang)
            else:
                values = entries.values(self.setting, self.subject)
                between = None if self.subject in entries.YES_NO else (values[0], values[-1])
                prompt = prediction_prompt(self.source, lang)
                self._worded[lang] = Prediction.of(prompt, lang, between=between, whole=True)
        return self._worded[lang]

    def _own(self, key: str, lang: str) -> Prediction:
        """The teacher's question is built as a notebook's is, so one judge marks both."""
        prompt, kind, choices = (self.source[part] for part in ("prompt", "kind", "choices"))
        if kind == "choice":
            blank = Question(
                prompt=prompt, kind=kind, answer=Fraction(0), answer_text="", lang=lang, choices=(*choices,)
            )
            place = blank.chosen(key) if key else 0
            return Prediction(replace(blank, answer=Fraction(place), answer_text=choices[place]))
        unmarked = Prediction(own.own_question(prompt, 0, lang=lang, kind=kind))
        if not key:
            return unmarked
        # A key is read as a guess is, but a teacher's 1 is certainty.
        value = Fraction(1) if key.strip() == "1" else unmarked.read(key)
        bare = value != unmarked.question.read(key).value
        return Prediction(own.own_question(prompt, f"{key}%" if bare else key, lang=lang, kind=kind))

    def _truths(self) -> list[Fraction]:
        """A prediction's probability, or its likeliest counts."""
        law = laws.law(self.setting, self.subject)
        if self.kind == "chance":
            return [Fraction(law.get(1, 0))]
        return [Fraction(value) for value, p in law.items() if p == max(law.values())]

    def _solution(self, lang: str) -> dict[str, str]:
        if not self.is_prediction:
            question = self.question(lang)
            return {"answer": question.answer_text, "working": question.working}
        if self.kind == "chance":
            chance = numbers.chance(self._truths()[0], lang)
            return {"answer": text(lang, "room.verdict.chance", chance=chance), "working": ""}
        law, modes = laws.law(self.setting, self.subject), ", ".join(map(str, self._truths()))
        best = numbers.percent(max(law.values()), lang)
        mean = numbers.decimal(sum(value * p for value, p in law.items()), lang)
        return {
            "answer": text(lang, "room.verdict.likeliest", value=modes, chance=best),
            "working": text(lang, "room.verdict.mean", mean=mean),
        }
