"""Read a number as people type it, in either language. The text is matched, never evaluated."""

import re
import unicodedata
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import Literal

from ..locales import LANGUAGES, BadInput, lookup

__all__ = ["MAX_LENGTH", "Answer", "parse"]

MAX_LENGTH = 100

_LOOK_ALIKES = str.maketrans("−–—⁄∕÷\\’´`‘·~≃≅", "---////''''*≈≈≈")
_GROUPED = re.compile(r"[1-9]\d{0,2}([., '])\d{3}(?:\1\d{3})*")
_EITHER_WAY = re.compile(r"([1-9]\d{0,2})([.,])(\d{3})")


@dataclass(frozen=True)
class Answer:
    """A typed number, with the precision it was typed to.

    `step` is the worth of the last digit (1/100 for both 0,25 and 25%), or None for a fraction, which is
    exact. In "1 in 35.5" it is the last digit of 35.5.
    """

    value: Fraction
    step: Fraction | None = None
    form: Literal["number", "percent", "fraction", "one_in"] = "fraction"
    below: Fraction | None = None

    def rounds(self, truth: Fraction) -> bool:
        """Whether this is `truth` itself, or `truth` rounded or cut short at the last digit typed."""
        if self.value == truth:
            return True
        if self.step is None or truth == 0:
            return False
        typed, target = (1 / self.value, 1 / truth) if self.form == "one_in" else (self.value, truth)
        if typed * target < 0:
            return False
        step = self.step
        # Zeros added at the end, as in 7.8830, claim no more than the digits before them.
        while (typed / (10 * step)).denominator == 1 and step < 1 and abs(typed) >= 100 * step:
            step *= 10
        return -step / 2 <= abs(target) - abs(typed) < step

    def is_fair(self, truth: Fraction, *, chance: bool = False) -> bool:
        """Whether it `rounds` and still says enough: two significant digits, and no false certainty."""
        if self.value == truth:
            return True
        if self.step is None or not self.rounds(truth):
            return False
        if chance and abs(self.value - truth) > (1 - truth) / 2:
            return False
        return abs(1 / self.value if self.form == "one_in" else self.value) >= 10 * self.step


def parse(text: str, lang: str | None = None) -> Answer:
    """The number in `text`. Otherwise `BadInput`, which says in `lang` what to type instead.

    >>> {parse(typed).value for typed in ["0,5", ".5", "2/4", "50 %", "1 su 2", "one in two", "½"]}
    {Fraction(1, 2)}
    """
    text = str(text)
    try:
        if len(text) > MAX_LENGTH:
            raise _refusal("long", most=MAX_LENGTH)
        return _chain(_tidy(text))
    except BadInput as refusal:
        raise BadInput(refusal.key, lang, **refusal.details) from None


def _refusal(reason: str, **details: object) -> BadInput:
    return BadInput(f"exercises.refusal.{reason}", None, **details)


@cache
def _words(kind: str) -> str:
    """A pattern for the catalogues' words of one kind, whatever the language."""
    words = {word for lang in LANGUAGES for word in _listed(lang, kind)}
    return "(?:" + "|".join(map(re.escape, sorted(words, key=len, reverse=True))) + ")"


def _listed(lang: str, kind: str) -> list[str]:
    return _unaccented(lookup(lang, f"exercises.words.{kind}")).split(", ")


def _unaccented(text: str) -> str:
    return re.sub("[\u0300\u0301]", "", unicodedata.normalize("NFKD", text))


@cache
def _spelled() -> dict[str, str]:
    """Digits for the numbers up to a hundred, and a few fractions, as they are written in words."""
    digits: dict[str, str] = {}
    for lang in LANGUAGES:
        small = _listed(lang, "small")
        digits |= {word: str(n) for n, word in enumerate(small)}
        for tens, word in enumerate(_listed(lang, "tens"), start=2):
            digits[word] = str(10 * tens)
            for unit in range(1, 10 if tens < 10 else 1):
                # The last stem is for Italian, which drops a vowel in "ottantuno".
                for stem in (word, f"{word}-", f"{word} ", word[:-1]):
                    digits[stem + small[unit]] = str(10 * tens + unit)
        for kind, value in {"half": "1/2", "third": "1/3", "quarter": "1/4", "nil": "0", "unit": "1"}.items():
            digits |= dict.fromkeys(_listed(lang, kind), value)
    return digits


@cache
def _spelling() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(sorted(_spelled(), key=len, reverse=True))})\b")


def _tidy(text: str) -> str:
    # Unicode's own tidying would turn 3⁴ into 34 and 1½ into 11/2.
    if re.search("[⁰¹²³⁴-⁹]", text) and not re.fullmatch(r"\s*[⁰¹²³⁴-⁹]+[/⁄][₀-₉]+\s*", text):
        raise _refusal("sum")
    text = re.sub("([¼-¾⅐-⅞])", r" \1", text).translate(_LOOK_ALIKES)
    text = _unaccented(text).translate(_LOOK_ALIKES).lower()
    text = " ".join("".join(c for c in text if unicodedata.category(c) != "Cf").split())
    if not text:
        raise _refusal("empty")
    text = re.sub(rf"(?<![a-z]){_words('percent')}\b", "%", text.strip("\"«»“”' "))
    # The underscore stays after a number, so that "two hundred" is refused and not read as 2 100.
    text = re.sub(r"(?<!\d)(?<!\d )_", "", _spelling().sub(lambda word: "_" + _spelled()[word[0]], text))
    text = re.sub(rf"(?<![a-z])(?:{_words('about')}|{_words('things')})(?![a-z])", " ", text)
    text = re.sub(rf"(?<![a-z]){_words('out_of')}(?![a-z])", "|", text)
    text = re.sub(r"(?<=\d) ?[.,;?]+$|(?<=[% )])[.,;!?]+$", "", " ".join(text.split()))
    # After a small number "!" may be a factorial.
    return re.sub(r"(?<=\d\d)!+$|^[a-z] ?(?=[=≈])", "", text).strip()


def _chain(text: str) -> Answer:
    """One number, or the same one written in several ways: "2/4 = 1/2", "2/71 (2,8%)"."""
    text = re.sub(r" \(([^()]+)\)$", r"=\1", text)
    parts = [part.strip() for part in re.split("[=≈]", text) if part.strip()]
    if not parts:
        raise _refusal("unreadable")
    answers = [_signed(part) for part in parts]
    best = min(answers, key=lambda answer: (answer.step is not None, answer.form == "one_in", answer.step))
    if not all(answer.rounds(best.value) for answer in answers):
        raise _refusal("several")
    return best


def _signed(text: str) -> Answer:
    if text.startswith("(") and text.endswith(")"):
        text = text[1:-1].strip()
    answer = _unsigned(re.sub(r"^[-+] ?", "", text))
    return replace(answer, value=-answer.value) if text.startswith("-") else answer


def _unsigned(text: str) -> Answer:
    if percent := re.fullmatch(r"([^%]+?) ?%|% ?([^%]+)", text):
        number = percent[1] or percent[2]
        inner = _unsigned(number) if "/" in number else _number(number, either_way="decimal")
        return Answer(inner.value / 100, inner.step and inner.step / 100, "percent")
    if re.fullmatch(r"\d+ ?: ?\d+", text):
        top, bottom = text.replace(" ", "").split(":")
        raise _refusal("colon", top=top, bottom=bottom)
    # "1 000/3" is not a mixed number, nor is "2 556/59640".
    if (mixed := re.fullmatch(r"(\d+) (\d{1,2}) ?/ ?(\d+)", text)) and int(mixed[2]) < int(mixed[3]):
        return Answer(int(mixed[1]) + Fraction(int(mixed[2]), int(mixed[3])))
    if ratio := re.fullmatch(r"([^/|]+?) ?([/|]) ?([^/|]+)", text):
        above = _number(ratio[1], either_way="whole")
        one_in = ratio[2] == "|" and above.value == 1
        below = _number(ratio[3], either_way="refuse" if one_in else "whole")
        if below.value == 0:
            raise _refusal("zero")
        value = above.value / below.value
        return (
            Answer(value, below.step, "one_in", below.value) if one_in else Answer(value, below=below.value)
        )
    return _number(text, either_way="refuse")


def _number(text: str, *, either_way: Literal["refuse", "whole", "decimal"]) -> Answer:
    """Digits with their separators. `either_way` settles 1.000 where its place allows just one reading."""
    text = re.sub(r" ?([.,]) ?", r"\1", text)
    if doubt := _EITHER_WAY.fullmatch(text):
        if either_way == "refuse":
            decimal = text.rstrip("0").rstrip(".,") if text.endswith("0") else f"{text}0"
            raise _refusal("ambiguous", typed=text, whole=doubt[1] + doubt[3], decimal=decimal)
        if either_way == "decimal":
            return Answer(Fraction(int(doubt[1] + doubt[3]), 1000), Fraction(1, 1000), "number")
    if _GROUPED.fullmatch(text):
        return Answer(Fraction(int(re.sub(r"\D", "", text))), Fraction(1), "number")
    if periodic := re.fullmatch(r"(\d*)[.,](\d*)\((\d+)\)", text):
        units, fixed, period = periodic.groups()
        shifted = int(units + fixed or 0) + Fraction(int(period), 10 ** len(period) - 1)
        return Answer(shifted / 10 ** len(fixed))
    parts = re.fullmatch(r"(?=[.,]?\d)([\d., ']*?)(?:([.,])(\d+))?(?:e([-+]?\d{1,2}))?", text)
    if parts and (
        re.fullmatch(r"\d*", parts[1]) or ((groups := _GROUPED.fullmatch(parts[1])) and groups[1] != parts[2])
    ):
        step = Fraction(10) ** (int(parts[4] or 0) - len(parts[3] or ""))
        return Answer(int(re.sub(r"\D", "", parts[1]) + (parts[3] or "")) * step, step, "number")
    is_sum = re.fullmatch(r"[\d., ()/*x×^+!-]+", text) and re.search(r"[\d)] ?[*x×^+!/-]", text)
    raise _refusal("sum" if is_sum else "unreadable")
