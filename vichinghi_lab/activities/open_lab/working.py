"""The working behind a problem's answer, and its two-way table."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction

from ...locales import numbers, text
from ...workings.cases import MOST_LINES
from ...workings.formula import Term
from ...workings.slate import Slate, Working
from .bags import Item
from .problem import Outcome
from .reckoning import Reckoning
from .wording import clause, clauses, group_name, quantity_name, sentence

Test = Callable[[Outcome], object]
_FEW_GROUPS = 4


def worked(reckoning: Reckoning, lang: str) -> Working:
    return _Writer(reckoning, lang).written()


def two_way(reckoning: Reckoning, lang: str) -> list[list[str]] | None:
    """The event against the condition, or else one piece against the other."""
    problem, total = reckoning.problem, reckoning.drawing.total
    if problem.quantity or not (problem.given or len(problem.event) == 2):
        return None
    names = "EH" if problem.given else "AB"

    def cell(row: bool | None, column: bool | None) -> str:
        def inside(outcome: Outcome) -> bool:
            first, second = (outcome.value, outcome.given) if problem.given else outcome.pieces
            return row in (None, first) and column in (None, second)

        ways = reckoning.ways(inside)
        share = numbers.percent(Fraction(ways, total), lang)
        return f"{numbers.integer(ways, lang)}\n{share}" if total < 10**6 else share

    sides = (True, False, None)
    rows, columns = (
        [name, text(lang, "open_lab.not", what=name), text(lang, "open_lab.total")] for name in names
    )
    return [
        ["", *columns],
        *([name, *(cell(row, column) for column in sides)] for name, row in zip(rows, sides, strict=True)),
    ]


def legend(reckoning: Reckoning, lang: str) -> list[str]:
    """What the letters stand for."""
    problem = reckoning.problem
    given = [f"H: {clauses(problem.given, 'and', problem, lang)}"] * bool(problem.given)
    if problem.quantity:
        return given
    if len(problem.event) == 2 and not given:
        return [
            f"{name}: {clause(piece, problem, lang)}" for name, piece in zip("AB", problem.event, strict=True)
        ]
    return [f"E: {clauses(problem.event, problem.join, problem, lang)}", *given]


class _Writer(Slate):
    def __init__(self, reckoning: Reckoning, lang: str) -> None:
        super().__init__(lang)
        self.of, self.problem, self.total = reckoning, reckoning.problem, reckoning.drawing.total

    def words(self, key: str, **values: object) -> str:
        return super().words(key if key in ("answer", "about") else f"bag.{key}", **values)

    def written(self) -> Working:
        problem, answer = self.problem, self.of.answer or Fraction(0)
        self.question = "; ".join(legend(self.of, self.lang)) or sentence(problem, self.lang)
        self._possible()
        if problem.quantity:
            self._mean(answer)
            return self.finished(answer)
        if problem.given:
            self._given()
        elif len(problem.event) == 2:
            self._two()
        else:
            self._chance("E", lambda outcome: outcome.value)
        self.chance(answer)
        return self.finished(answer)

    def _possible(self) -> None:
        size, drawing = len(self.problem.bag.items), self.of.drawing
        if drawing.draws == 1:
            self.step("one", size=size)
        elif drawing.replace:
            self.step("replace", self.power(size, drawing.draws), self.total)
        elif drawing.ordered:
            self.step(
                "ordered", self.shortened(self.times(*range(size, size - drawing.draws, -1))), self.total
            )
        else:
            self.step("unordered", self.choose(size, drawing.draws), self.total)

    def _share(self, test: Test) -> Term:
        return self.over(self.of.ways(test), self.total)

    def _chance(self, name: str, test: Test) -> Term:
        """Case by case if they are few, or the opposite's are. Otherwise favourable over possible."""
        # A working that opens by counting combinations goes on with them.
        combinations = not (self.of.drawing.ordered or self.problem.replace)
        share, by_tree = self._share(test), self.of.has_tree and self.problem.draws <= 3 and not combinations
        cases = self.of.paths if by_tree else self.of.cases
        yes, no = (
            [draw for draw, _, outcome in cases if bool(test(outcome)) == side] for side in (True, False)
        )
        opposite = len(no) + 1 < len(yes)
        listed = no if opposite else yes
        if self.problem.draws == 1 or len(self.of.groups) > _FEW_GROUPS or not 0 < len(listed) <= MOST_LINES:
            self.step("counted", name=name)
            self.line(f"P({name})", share, self.result(share.value))
            return self.result(share.value)
        in_order = by_tree or self.of.drawing.ordered
        how = "paths" if in_order else "repeated" if self.problem.replace else "chosen"
        self.step(how, name=text(self.lang, "open_lab.not", what=name) if opposite else name)
        terms = [self._path(draw) if in_order else self._selection(draw) for draw in listed]
        added = self.plus(*terms)
        self.line(f"P({name})", self.minus(1, added) if opposite else added, self.result(share.value))
        return self.result(share.value)

    def _path(self, path: tuple[Item, ...]) -> Term:
        term = self.times(*(self.over(*branch) for branch in self.of.branches(path)))
        self.line(
            " → ".join(group_name(group, self.of, self.lang) for group in path), term, self.result(term.value)
        )
        return self.result(term.value)

    def _selection(self, draw: tuple[Item, ...]) -> Term:
        held, size, left, factors = Counter(draw), len(self.problem.bag.items), len(draw), []
        if self.problem.replace:
            for n in [*held.values()][:-1]:
                factors.append(self.choose(left, n))
                left -= n
            powers = (self.power(self.over(self.of.groups[group], size), n) for group, n in held.items())
            term = self.times(*factors, *powers)
        else:
            ways = self.times(*(self.choose(self.of.groups[group], n) for group, n in held.items()))
            term = self.over(ways, self.choose(size, left))
        label = ", ".join(
            self.words("times", n=n, name=group_name(group, self.of, self.lang)) for group, n in held.items()
        )
        self.line(label, term, self.result(term.value))
        return self.result(term.value)

    def _two(self) -> None:
        a, b = self._share(lambda each: each.pieces[0]), self._share(lambda each: each.pieces[1])
        both = self._share(lambda each: all(each.pieces))
        if self.problem.join == "and":
            self._chance("A ∩ B", lambda each: each.value)
        self.step("each")
        for name, share in (("A", a), ("B", b), ("A ∩ B", both))[: 2 + (self.problem.join == "or")]:
            self.line(f"P({name})", share, self.result(share.value))
        if self.problem.join == "or":
            self.step("union" if both.value else "disjoint")
            total = self.minus(self.plus(a, b), both) if both.value else self.plus(a, b)
            self.line("P(A ∪ B)", total, self.result(total.value))
        product = self.times(self.result(a.value), self.result(b.value))
        self.step(
            "independent" if product.value == both.value else "dependent" if both.value else "exclusive"
        )
        self.line("P(A) × P(B)", product, self.result(product.value))

    def _given(self) -> None:
        given = self._chance("H", lambda each: each.given)
        both = self._chance("E ∩ H", lambda each: each.given and each.value)
        event, answer = self.result(self._share(lambda each: each.value).value), self.over(both, given)
        self.step("given")
        self.line("P(E | H)", answer, self.result(answer.value))
        self.step("no_news" if answer.value == event.value else "news")
        self.line("P(E)", event)
        if event.value:
            self.step("reverse")
            self.line("P(H | E)", self.over(both, event), self.result(both.value / event.value))

    def _mean(self, mean: Fraction) -> None:
        law, kept = self.of.law, self.of.ways(lambda each: each.given)
        if self.problem.given:
            self.step("kept", kept)
        products = self.plus(*(self.times(value, self.over(int(p * kept), kept)) for value, p in law.items()))
        self.step(
            "weighted",
            self.shortened(products),
            self.result(mean),
            what=quantity_name(self.problem, self.lang),
        )
        self.mean("mean", mean)
