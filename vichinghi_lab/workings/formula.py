"""Arithmetic that writes itself as plain text, LaTeX and MathML, and knows its own value.

Because a term knows its value, an equation can tell = from ≈, and a test can check every line.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from html import escape

from ..locales import numbers
from ..maths.progress import tick, ticking

_RAISED, _LEVEL = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-"
_LATEX = {"×": r"\times", "−": "-", "≈": r"\approx", "…": r"\cdots"}
# A browser stretches brackets only if it has a maths font, and school tablets often have none.
_BRACKETS = "border:solid;border-width:0 .08em;border-radius:.4em/50%;padding:.1em .35em;margin:0 .1em"
_PADDED = '<mrow style="padding:.15em">'


@dataclass(frozen=True)
class Term:
    value: Fraction
    text: str
    latex: str
    mathml: str
    rounded: bool = False
    # The sign that joins its parts, and the parts with the signs between them: where a line may break.
    sign: str = ""
    parts: tuple["Term", ...] = ()


Operand = Term | int


def symbol(sign: str) -> Term:
    return Term(Fraction(0), sign, _LATEX.get(sign, sign), f'<mo lspace=".25em" rspace=".25em">{sign}</mo>')


class Pen:
    """Writes terms in one language. A plain int will do wherever a term is wanted."""

    def __init__(self, lang: str) -> None:
        self.lang = lang

    def number(self, value: Operand) -> Term:
        tick()
        if isinstance(value, Term):
            return value
        written = numbers.integer(value, self.lang)
        return self._figures(Fraction(value), written, rounded="×" in written)

    def decimal(self, value: Fraction) -> Term:
        """Four figures, and below 1 enough to show how far from 1 it is."""
        if value.denominator == 1:
            return self.number(value.numerator)
        digits = max(2, 3 - numbers.magnitude(value))
        if value < 1:
            short_by = numbers.magnitude(1 - value)
            digits = max(digits, min(3 - short_by, 6), 1 - short_by)
        if digits > 10 and value > Fraction(1, 2):
            return self.minus(1, self.decimal(1 - value))
        if digits > 10:
            return self._figures(value, numbers.scientific(value, self.lang), rounded=True)
        rounded = (value * 10**digits).denominator != 1
        write = numbers.decimal if rounded else numbers.trimmed
        return self._figures(value, write(value, self.lang, digits), rounded)

    def result(self, value: Fraction) -> Term:
        """A short fraction if there is one, else a decimal."""
        if value.denominator > 1 and numbers.fraction(value):
            return self.over(value.numerator, value.denominator)
        return self.decimal(value)

    def choose(self, n: int, k: int) -> Term:
        top, bottom = self.number(n), self.number(k)
        stack = f'<mfrac linethickness="0">{top.mathml}{bottom.mathml}</mfrac>'
        return Term(
            Fraction(math.comb(n, k)),
            f"C({n}, {k})",
            rf"\binom{{{top.latex}}}{{{bottom.latex}}}",
            f'<mrow style="{_BRACKETS}">{stack}</mrow>',
        )

    def factorial(self, n: int) -> Term:
        mathml = f'<mrow><mn>{n}</mn><mo lspace="0" rspace=".1em">!</mo></mrow>'
        return Term(Fraction(math.factorial(n)), f"{n}!", f"{n}!", mathml)

    def named(self, letter: str, indices: Sequence[int], value: int) -> Term:
        """A count as the school book names it, such as D with 4,3 at its foot."""
        foot = ",".join(map(str, indices))
        mathml = f"<msub><mtext>{letter}</mtext><mtext>{foot}</mtext></msub>"
        latex = letter.replace("′", "'") + f"_{{{foot}}}"
        return Term(Fraction(value), f"{letter}({foot})", latex, mathml)

    def power(self, base: Operand, exponent: int) -> Term:
        base = self.number(base)
        if exponent == 1:
            return base
        base = _bracketed(base) if base.sign else base
        return Term(
            base.value**exponent,
            base.text + str(exponent).translate(str.maketrans(_LEVEL, _RAISED)),
            f"{{{base.latex}}}^{{{exponent}}}",
            f"<msup>{base.mathml}<mn>{exponent}</mn></msup>",
            base.rounded,
        )

    def over(self, top: Operand, bottom: Operand) -> Term:
        top, bottom = self.number(top), self.number(bottom)
        above, below = (f"({side.text})" if side.sign else side.text for side in (top, bottom))
        return Term(
            top.value / bottom.value,
            f"{above}/{below}" if len(above + below) < 12 else f"{above} / {below}",
            rf"\frac{{{top.latex}}}{{{bottom.latex}}}",
            f"<mfrac>{_PADDED}{top.mathml}</mrow>{_PADDED}{bottom.mathml}</mrow></mfrac>",
            top.rounded or bottom.rounded,
            "/",
        )

    def times(self, *factors: Operand) -> Term:
        return self._joined(
            "×", factors or (1,), lambda values: math.prod(ticking(values), start=Fraction(1))
        )

    def plus(self, *terms: Operand) -> Term:
        return self._joined("+", terms or (0,), lambda values: sum(ticking(values), Fraction(0)))

    def minus(self, first: Operand, *others: Operand) -> Term:
        return self._joined("−", (first, *others), lambda values: values[0] - sum(values[1:]))

    def shortened(self, term: Term, first: int = 3) -> Term:
        """A long sum or product as its first few parts, dots and its last part."""
        first = min(first, 8)
        if len(term.parts) <= 2 * first + 3:
            return term
        return _row(term, (*term.parts[: 2 * first], symbol("…"), *term.parts[-2:]))

    def _joined(
        self, sign: str, operands: Sequence[Operand], work: Callable[[list[Fraction]], Fraction]
    ) -> Term:
        terms = [self.number(operand) for operand in operands]
        if len(terms) == 1:
            return terms[0]
        parts: list[Term] = []
        for term in terms:
            loose = sign != "+" and term.sign in ("+", "−")
            parts += [symbol(sign), _bracketed(term) if loose else term]
        value, rounded = work([term.value for term in terms]), any(term.rounded for term in terms)
        return _row(Term(value, "", "", "", rounded, sign), tuple(parts[1:]))

    def _figures(self, value: Fraction, written: str, rounded: bool) -> Term:
        figures, _, raised = written.partition(" × 10")
        latex, mathml = figures.replace(",", "{,}").replace("\u00a0", r"\,"), f"<mn>{escape(figures)}</mn>"
        if not raised:
            return Term(value, written, latex, mathml, rounded)
        exponent = raised.translate(str.maketrans(_RAISED, _LEVEL))
        ten = f"<msup><mn>10</mn><mn>{exponent.replace('-', '−')}</mn></msup>"
        latex, mathml = rf"{latex} \times 10^{{{exponent}}}", f"<mrow>{mathml}<mo>×</mo>{ten}</mrow>"
        return Term(value, written, latex, mathml, rounded, "×")


def _row(term: Term, parts: tuple[Term, ...]) -> Term:
    return replace(
        term,
        text=" ".join(part.text for part in parts),
        latex=" ".join(part.latex for part in parts),
        mathml=f"<mrow>{''.join(part.mathml for part in parts)}</mrow>",
        parts=parts,
    )


def _bracketed(term: Term) -> Term:
    mathml = f'<mrow style="{_BRACKETS}">{term.mathml}</mrow>'
    return Term(term.value, f"({term.text})", rf"\left({term.latex}\right)", mathml, term.rounded)


def pieces(sides: Sequence[Term]) -> list[list[Term]]:
    """An equation, cut before each sign at which a narrow page may start a new line."""
    cut: list[list[Term]] = []
    for before, side in zip((None, *sides), sides, strict=False):
        first, *others = side.parts or (side,)
        relation = [] if before is None else [symbol("≈" if before.rounded or side.rounded else "=")]
        cut.append([*relation, first])
        cut += [list(pair) for pair in zip(others[::2], others[1::2], strict=True)]
    return cut
