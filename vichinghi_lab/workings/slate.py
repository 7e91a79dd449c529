"""A worked answer: numbered sentences, each with its lines of arithmetic."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from html import escape
from typing import Any, NamedTuple

from ..locales import numbers, text
from .formula import Operand, Pen, Term, pieces


class Line(NamedTuple):
    label: str
    sides: tuple[Term, ...]


class Step(NamedTuple):
    sentence: str
    lines: list[Line]


class Slate(Pen):
    """A working while it is being written. Sentences come from the catalogue's `working` file."""

    def __init__(self, lang: str) -> None:
        super().__init__(lang)
        self.question = self.conclusion = ""
        self.steps: list[Step] = []

    def words(self, key: str, **values: object) -> str:
        written = {
            name: numbers.integer(value, self.lang) if isinstance(value, int) and value > 9999 else value
            for name, value in values.items()
        }
        return text(self.lang, f"working.{key}", **written)

    def cards(self, n: int) -> str:
        return self.words("cards", n=n)

    def ask(self, key: str, **values: object) -> None:
        self.question = self.words(key, **values)

    def step(self, key: str, *sides: Operand, **values: object) -> None:
        self.steps.append(Step(self.words(key, **values), []))
        if sides:
            self.line("", *sides)

    def line(self, label: str, *sides: Operand) -> None:
        """Terms that are all equal. One that reads just like the one before is left out."""
        terms = [self.number(side) for side in sides]
        kept = [term for at, term in enumerate(terms) if at == 0 or term.text != terms[at - 1].text]
        self.steps[-1].lines.append(Line(label, tuple(kept)))

    def chance(self, p: Fraction) -> None:
        self.conclusion = self.words("answer", answer=numbers.chance(p, self.lang))

    def mean(self, key: str, value: Fraction) -> None:
        term = self.decimal(value)
        about = self.words("about", number=term.text) if term.rounded else term.text
        self.conclusion = self.words("answer", answer=self.words(key, number=about, n=value == 1))

    def finished(self, answer: Any) -> "Working":
        return Working(answer, self.lang, self.question, tuple(self.steps), self.conclusion)


@dataclass(frozen=True, repr=False)
class Working:
    """The steps to an `answer`. It typesets itself in a notebook, and has `text`, `html` and `latex`."""

    answer: Any
    _lang: str
    _question: str
    _steps: tuple[Step, ...] = field(hash=False)
    _conclusion: str

    @property
    def text(self) -> str:
        """Plain text, one line for each sentence and each equation."""
        rows = [self._question]
        for number, (sentence, lines) in enumerate(self._steps, start=1):
            rows.append(f"{number}. {sentence}")
            for label, sides in lines:
                equation = " ".join(term.text for piece in pieces(sides) for term in piece)
                rows.append(f"   {label}: {equation}" if label else f"   {equation}")
        return "\n".join([*rows, self._conclusion])

    @property
    def html(self) -> str:
        """HTML with MathML, which needs no script, font or style sheet."""
        items = "".join(
            f'<li style="margin:.5em 0">{escape(sentence)}{"".join(map(_html_line, lines))}</li>'
            for sentence, lines in self._steps
        )
        return (
            f'<div class="vk-working tex2jax_ignore mathjax_ignore" lang="{self._lang}">'
            f'<p><b>{escape(self._question)}</b></p><ol style="line-height:1.45">{items}</ol>'
            f"<p><b>{escape(self._conclusion)}</b></p></div>"
        )

    @property
    def latex(self) -> str:
        """Markdown with the arithmetic in LaTeX, as a notebook's text cell takes it."""
        blocks = [f"**{_markdown(self._question)}**"]
        for number, (sentence, lines) in enumerate(self._steps, start=1):
            blocks.append(f"{number}. {_markdown(sentence)}")
            for label, sides in lines:
                each = (" ".join(term.latex for term in piece) for piece in pieces(sides))
                equation = " ".join(rf"$\displaystyle {{}}{piece}$" for piece in each)
                blocks.append(f"    {_markdown(label)}: {equation}" if label else f"    {equation}")
        return "\n\n".join([*blocks, f"**{_markdown(self._conclusion)}**"])

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.latex


def _html_line(line: Line) -> str:
    maths = "".join(
        f'<math displaystyle="true" style="font-size:1.25em">{"".join(term.mathml for term in piece)}</math>'
        for piece in pieces(line.sides)
    )
    label = f'<span style="margin-right:.5em">{escape(line.label)}:</span>' if line.label else ""
    style = "display:flex;flex-wrap:wrap;align-items:baseline;row-gap:.4em;margin:.5em 0;overflow:auto hidden"
    return f'<div style="{style};padding:.15em 0">{label}{maths}</div>'


def _markdown(words: str) -> str:
    """Text that stays text. MathJax reads the page after Markdown, but never across two elements."""
    words = re.sub(r"[&<>*_`\[\]~|$\\]", lambda found: f"&#{ord(found[0])};", " ".join(words.split()))
    return re.sub(r"&#(36|92);", r"<span>\g<0></span>", words)
