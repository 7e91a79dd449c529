"""The course's exercises: their numbers are made here, and their words are in the catalogues."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from string import ascii_uppercase

from ...engine import Hand
from ...engine.chance import settle, whole
from ...locales import BadInput, lookup, numbers, resolve, text
from ..answers import parse
from ..question import Mistake, Question, shown
from . import arranging, counting, deciding, exam, expecting, joining, looking, mistakes
from .draft import Dice, Draft, Maker, Word

__all__ = [
    "LESSONS",
    "chosen",
    "exercise",
    "exercises",
    "for_practice",
    "for_tests",
    "mistakes",
    "showing",
    "title",
]

# An exercise is named after its place here. Notebooks and saved answers use the names: add at the end.
_MAKERS = looking.LESSONS | counting.LESSONS | expecting.LESSONS | deciding.LESSONS | arranging.LESSONS
_MAKERS |= joining.LESSONS
LESSONS = tuple(sorted(_MAKERS))
MOST_CHOSEN = 24


def title(lesson: int, lang: str | None = None) -> str:
    """The question that the lesson asks."""
    return text(lang, f"exercises{_lesson(lesson, lang)}.title")


def exercises(lesson: int, *, seed: int | str | None = None, lang: str | None = None) -> list[Question]:
    """A lesson's exercises, from easy to hard. With no seed they have the standard numbers."""
    lesson = _lesson(lesson, lang)
    return [exercise(f"{lesson}.{n + 1}", seed=seed, lang=lang) for n in range(len(_MAKERS[lesson]))]


def chosen(
    which: int | Sequence[str], *, seed: int | str | None = None, lang: str | None = None
) -> list[Question]:
    """A lesson's exercises, or those of a list of names."""
    if not isinstance(which, list | tuple):
        return exercises(which, seed=seed, lang=lang)  # type: ignore[arg-type]
    if not 1 <= len(set(map(str, which))) == len(which) <= MOST_CHOSEN:
        raise BadInput("exercises.setup.names", lang, most=MOST_CHOSEN)
    return [exercise(name, seed=seed, lang=lang) for name in which]


def exercise(name: str, *, seed: int | str | None = None, lang: str | None = None) -> Question:
    """One exercise, by its name.

    >>> exercise("3.2").answer, exercise("3.2").check("3/72").outcome
    (Fraction(2, 71), 'mistake')
    """
    lang, name = resolve(lang), str(name).strip()
    if name.upper() not in (known := _entries(name.partition(".")[0])):
        last = f"{LESSONS[-1]}.{len(_MAKERS[LESSONS[-1]])}"
        raise BadInput("exercises.setup.name", lang, name=name[:40], last=last)
    name = name.upper()
    maker, key, level = known[name]
    return _worded(maker(Dice(name, None if seed is None else settle(seed))), key, name, level, lang)


def for_practice(lesson: int) -> list[str]:
    return [name for name in _entries(str(_lesson(lesson, None))) if "T" not in name]


def for_tests(lesson: int) -> list[str]:
    """The names of a lesson's test exercises, from easy to hard. No lesson practises them.

    >>> for_tests(3)
    ['3.T1', '3.T2', '3.T3', '3.T4']
    """
    return [name for name in _entries(str(_lesson(lesson, None))) if "T" in name]


def showing(mistake: str, near: int | None = None) -> list[str]:
    """The names of the exercises in which a pupil can make this mistake, test exercises first.

    With `near`, a lesson: its own come first, then those of the lessons before it, and last of those after.
    Among equals, one with more ways to make the mistake is more about it, and comes first.

    >>> showing("due", near=4)
    ['4.T2', '4.T5', '4.3', '4.6']
    """
    found = [
        ((lesson > near, abs(lesson - near)) if near else (), "T" not in name, -ways, name)
        for lesson in LESSONS
        for name, (maker, key, _) in _entries(str(lesson)).items()
        if (
            ways := sum(
                mistakes.shared(maker.__name__, m) == mistake for m in lookup("en", f"{key}.mistakes")
            )
        )
    ]
    return [name for *_, name in sorted(found, key=lambda each: each[:3])]


def _entries(lesson: str) -> dict[str, tuple[Maker, str, int]]:
    """A lesson's exercises by name: what makes the numbers, where the words are, and the level."""
    if lesson not in map(str, LESSONS):
        return {}
    entries, tests = {}, exam.makers(int(lesson))
    for n, maker in enumerate(_MAKERS[int(lesson)]):
        entries[f"{lesson}.{n + 1}"] = maker, f"exercises{lesson}.{maker.__name__}", min(3, 1 + n // 2)
    for n, maker in enumerate(tests):
        entries[f"{lesson}.T{n + 1}"] = maker, f"test{lesson}.{maker.__name__}", 1 + 3 * n // len(tests)
    return entries


def _lesson(lesson: int, lang: str | None) -> int:
    if whole(lesson) not in LESSONS:
        raise BadInput("exercises.setup.lesson", lang, lesson=lesson, last=LESSONS[-1])
    return int(lesson)


@dataclass(frozen=True)
class _Value:
    """In a sentence, {p} is a whole number or a fraction, {p:%} a percentage and {p:d} a decimal.

    {p:=%} and {p:=d} begin with "=" or "≈", whichever is true.
    """

    value: object
    lang: str

    def __format__(self, style: str) -> str:
        if isinstance(self.value, Word):
            return text(self.lang, self.value.key)
        if isinstance(self.value, list):
            return ", ".join(map(str, self.value))
        if isinstance(self.value, int | Fraction) and style.startswith("="):
            figures = format(self, "%") if style == "=%" else numbers.trimmed(self.value, self.lang, 2)
            return f"{'=' if parse(figures, self.lang).value == self.value else '≈'} {figures}"
        if isinstance(self.value, int | Fraction) and style == "%":
            return numbers.percent(self.value, self.lang)
        if isinstance(self.value, int | Fraction) and style.startswith("d"):
            return numbers.decimal(self.value, self.lang, digits=int(style[1:] or 2))
        return str(self.value)


def _worded(draft: Draft, key: str, name: str, level: int, lang: str) -> Question:
    words = lookup(lang, key)
    values = {name: _Value(value, lang) for name, value in {**draft.values, "answer": draft.answer}.items()}

    def say(sentence: str) -> str:
        return sentence.format(**values)

    labels = tuple(map(say, words.get("labels", ())))
    # Without words of their own, the choices are the pictures after the first.
    choices = tuple(say(words["choices"][c]) for c in draft.choices) if "choices" in words else ()
    choices = choices or (labels[1:] if draft.choices else ())
    if isinstance(draft.answer, str):
        place = draft.choices.index(draft.answer)
        answer, answer_text = Fraction(place), f"{ascii_uppercase[place]}) {choices[place]}"
        wrong = {choice: Fraction(n) for n, choice in enumerate(draft.choices) if n != place}
    else:
        answer = Fraction(draft.answer)
        answer_text = shown(answer, lang, chance=draft.chance)
        if draft.about:
            answer_text = text(lang, "exercises.verdict.about", value=numbers.percent(answer, lang))
        elif draft.chance and draft.out_of:
            answer_text = text(lang, "explorer.out_of", hits=answer * draft.out_of, total=draft.out_of)
        wrong = {mistake: Fraction(value) for mistake, value in draft.mistakes.items()}
    feedback = {mistake: say(sentence) for mistake, sentence in words["mistakes"].items()}
    return Question(
        name=name,
        level=level,
        lang=lang,
        prompt=say(words["prompt"]),
        kind="choice" if choices else "chance" if draft.chance else "number",
        answer=answer,
        answer_text=answer_text,
        out_of=draft.out_of,
        choices=choices,
        cards=tuple(map(Hand, draft.cards)),
        labels=labels,
        mistakes=tuple(
            Mistake(value, feedback[own], mistakes.shared(key.partition(".")[2], own))
            for own, value in wrong.items()
        ),
        hints=tuple(map(say, words["hints"])),
        working="\n".join(map(say, words["working"])),
    )
