"""What the class answered: as bars for the projector, and as a spreadsheet."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from statistics import mode
from string import ascii_uppercase

from ..activities.posing import Message
from ..activities.prediction import as_fraction
from ..classdata import entries, export
from ..course.question import Question
from ..locales import lookup, numbers, text
from .polls import Given, Poll

MOST_BARS = 40

_MOST_DECIMALS = 6


def bars(poll: Poll, lang: str) -> list[Message]:
    """One for each different answer. Before the solution, nothing in them depends on which is right."""
    if "answers" not in poll.layers or poll.is_prediction:
        return []
    is_right = partial(poll.is_right, lang=lang) if poll.is_solved else None
    return bars_of(poll.question(lang), list(poll.answers.values()), is_right)


def bars_of(
    question: Question, answers: Sequence[Given], is_right: Callable[[Given], bool | None] | None
) -> list[Message]:
    groups: dict[tuple[Fraction, bool | None], list[str]] = {}
    lang = question.lang

    def group(given: Given) -> list[str]:
        return groups.setdefault((given.value, is_right(given) if is_right else None), [])

    for place in range(len(question.choices)):
        group(Given(f"{ascii_uppercase[place]})", Fraction(place)))
    for given in answers:
        group(given).append(given.typed)
    kept = sorted(groups, key=lambda key: (not key[1], -len(groups[key])))[:MOST_BARS]
    shown: list[Message] = [
        {"value": str(value), "label": _label(question, value, typed), "count": len(typed), "right": right}
        for (value, right), typed in sorted(groups.items(), key=lambda item: item[0][0])
        if (value, right) in kept
    ]
    if rest := len(answers) - sum(bar["count"] for bar in shown):
        shown.append({"value": None, "label": text(lang, "room.plot.others"), "count": rest, "right": None})
    return shown


def _label(question: Question, value: Fraction, typed: list[str]) -> str:
    """Only numbers are projected, never a pupil's words, and two different values never look alike."""
    lang = question.lang
    if question.kind == "choice":
        return f"{ascii_uppercase[int(value)]}) {question.choices[int(value)]}"
    scaled, unit = (100 * value, "%") if question.kind == "chance" else (value, "")
    digits = next((n for n in range(_MOST_DECIMALS + 1) if (scaled * 10**n).denominator == 1), None)
    fractions = [each for each in map(as_fraction, typed) if each and Fraction(each) == value]
    if digits is None:
        return f"{mode(fractions or [str(value)])} ≈ {numbers.decimal(scaled, lang, 1 if unit else 2)}{unit}"
    written = numbers.decimal(scaled, lang, digits) + unit
    return f"{mode(fractions)} = {written}" if fractions else written


def to_csv(polls: Sequence[Poll], lang: str) -> bytes:
    """Every answer to every question, in the spreadsheet dialect of the class's hands."""
    rows = [lookup(lang, "room.export.columns")]
    for number, poll in enumerate(polls, start=1):
        prompt = export.protect(" ".join(poll.question(lang).prompt.split()))
        for name, given in (*poll.answers.items(), *poll.removed):
            typed = export.protect(entries.tidy(given.typed))
            written = numbers.trimmed(given.value, lang, 10)
            if poll.kind == "choice":
                typed = written = ascii_uppercase[int(given.value)]
            right = poll.is_right(given, lang)
            rows.append((number, prompt, name, typed, written, "" if right is None else int(right)))
    return export.spreadsheet(rows, lang)
