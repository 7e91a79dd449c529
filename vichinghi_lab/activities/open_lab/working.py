"""The working behind a problem's answer, and its two-way table."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from ...locales import numbers, text
from ...workings.cases import MOST_LINES
from ...workings.formula import Term
from ...workings.slate import Slate, Step, Working
from .bags import Item
from .events import Group, Piece, members_of, pieces_of
from .favourable import Derivation, Favourable
from .problem import Outcome
from .reckoning import Reckoning
from .wording import formula, group_name, listed, phrase, quantity_name, sentence

_FEW_GROUPS = 4


@dataclass(frozen=True)
class Test:
    """Of an outcome, by which of the events with those `names` happened."""

    names: Sequence[str]
    passes: Callable[[frozenset[str]], bool]

    def __call__(self, outcome: Outcome) -> bool:
        return self.passes(outcome.true.intersection(self.names))


def worked(reckoning: Reckoning, lang: str) -> Working:
    return _Writer(reckoning, lang).written()


def two_way(reckoning: Reckoning, lang: str) -> list[list[str]] | None:
    """The event against the condition, or else A against B."""
    problem, total = reckoning.problem, reckoning.drawing.total
    if problem.quantity or not (problem.given or problem.pair):
        return None
    names = ("E", "H") if problem.given else ("A", "B")

    def cell(row: bool | None, column: bool | None) -> str:
        first, second = names
        ways = reckoning.ways(
            lambda each: row in (None, first in each.true) and column in (None, second in each.true)
        )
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
    """What the letters of the table stand for."""
    problem = reckoning.problem
    names = [name for name in ("AB" if problem.pair else "EH") if name in problem.events]
    return [f"{name}: {phrase(problem.events[name], problem, lang)}" for name in names]


def _all(*names: str) -> Test:
    return Test(names, lambda true: true == {*names})


def _alone(name: str, names: Sequence[str]) -> Test:
    return Test(names, lambda true: true == {name})


def _how_many(names: Sequence[str], *counts: int) -> Test:
    return Test(names, lambda true: len(true) in counts)


class _Writer(Slate):
    def __init__(self, reckoning: Reckoning, lang: str) -> None:
        super().__init__(lang)
        self.of, self.problem, self.total = reckoning, reckoning.problem, reckoning.drawing.total
        pair = self.problem.pair
        # Two plain pieces end with the check of their independence, which no earlier step may then assume.
        self.compares = pair is not None and pair.is_flat and pair.join != "one"
        self.found: dict[str, Term] = {}  # the probabilities that are written already

    def words(self, key: str, **values: object) -> str:
        return super().words(key if key in ("answer", "about") else f"bag.{key}", **values)

    def written(self) -> Working:
        problem, answer = self.problem, self.of.answer or Fraction(0)
        self.question = "; ".join(legend(self.of, self.lang) if problem.quantity else self._letters())
        self.question = self.question or sentence(problem, self.lang)
        self._possible()
        if problem.quantity:
            self._mean(answer)
            return self.finished(answer)
        if problem.given:
            self._given()
        else:
            self._event("E")
        if self.compares:
            self._independence()
        self.chance(answer)
        return self.finished(answer)

    def _rule(self, key: str, **values: object) -> None:
        self.steps.append(Step(text(self.lang, f"open_lab.rule.{key}", **values), []))

    def _letters(self) -> list[str]:
        problem, lang = self.problem, self.lang
        return [
            f"{name}: {phrase(event, problem, lang)}"
            if isinstance(event, Piece)
            else f"{name} = {formula(name, event, lang)}".replace(" ", "\u00a0")
            for name, event in problem.events.items()
        ]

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

    def _write(self, label: str, term: Term) -> Term:
        self.line(f"P({label})", term, self.result(term.value))
        return self.result(term.value)

    def _derivation(self, test: Test) -> Derivation | None:
        pieces = [piece for name in test.names for piece in pieces_of(self.problem.events[name])]
        return Favourable(self.of, pieces, test, self.lang).derivation()

    def _derived(self, label: str, test: Test) -> Term | None:
        """A step that says where the count comes from. One draw needs none, and nor do all cases or none."""
        if self.problem.draws == 1 or self.of.ways(test) in (0, self.total):
            return None
        share = self._share(test)
        if not (found := self._derivation(test)):
            self.step("from.many", name=label)
            return self._write(label, share)
        lead = self.words("from.opposite" if found.opposite else "from.favourable", name=label)
        self.steps.append(Step(f"{lead} {found.how}", []))
        for kind, term in found.rows:
            self.line(kind, term, int(term.value))
        counts = [int(term.value) for _, term in found.rows]
        good = self.minus(self.total, *counts) if found.opposite else self.plus(*counts)
        if good.parts:
            self.line(self.words("from.total"), good, self.of.ways(test))
        return self._write(label, share)

    def _counted(self, name: str, test: Test) -> Term:
        if derived := self._derived(name, test):
            return derived
        self.step("counted", name=name)
        return self._write(name, self._share(test))

    def _few_cases(self, test: Test) -> tuple[list[tuple[Item, ...]], bool, bool] | None:
        """The cases to write one by one, whether they are the opposite's, and whether they are in order."""
        # A working that opens by counting combinations goes on with them.
        combinations = not (self.of.drawing.ordered or self.problem.replace)
        by_tree = self.of.has_tree and self.problem.draws <= 3 and not combinations
        cases = self.of.paths if by_tree else self.of.cases
        # Repeated trials go by how often each result comes, though their sample space is drawn in order.
        in_order = by_tree or self.problem.needs_order or not (self.problem.replace or combinations)
        if self.of.drawing.ordered and not in_order:
            cases = [case for case in cases if [*case[0]] == sorted(case[0], key=[*self.of.groups].index)]
        yes, no = (
            [draw for draw, _, outcome in cases if bool(test(outcome)) == side] for side in (True, False)
        )
        opposite = len(no) + 1 < len(yes)
        few = no if opposite else yes
        if self.problem.draws == 1 or len(self.of.groups) > _FEW_GROUPS or not 0 < len(few) <= MOST_LINES:
            return None
        return few, opposite, in_order

    def _chance(self, name: str, test: Test) -> Term:
        """Case by case if they are few, or the opposite's are. Otherwise favourable over possible."""
        if not (cases := self._few_cases(test)):
            return self._counted(name, test)
        few, opposite, in_order = cases
        how = "paths" if in_order else "repeated" if self.problem.replace else "chosen"
        self.step(how, name=self._not(name) if opposite else name)
        added = self.plus(*(self._path(draw) if in_order else self._selection(draw) for draw in few))
        return self._write(name, self.minus(1, added) if opposite else added)

    def _not(self, name: str) -> str:
        return text(self.lang, "open_lab.not", what=f"({name})" if " " in name else name)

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

    def _event(self, name: str) -> Term:
        """A piece is counted. A group follows from its members, by the rule of its join."""
        event = self.problem.events[name]
        if isinstance(event, Piece):
            self.found[name] = self._chance(name, _all(name))
            return self.found[name]
        names, label = [*members_of(name, event)], formula(name, replace(event, negated=False), self.lang)
        if event.join == "and":
            # The whole question is shown on the paths of its tree, if they are few.
            by_cases = name in ("E", "H") and event.is_flat and self._few_cases(_all(*names))
            term = self._chance(label, _all(*names)) if by_cases else self._product(names, label)
        else:
            term = (self._union if event.join == "or" else self._only_one)(names, label)
        if event.negated:
            self._complement(event, names, label)
            term = self._write(self._not(label), self.minus(1, term))
        if name != "E" or self.problem.given:
            written = self.steps[-1].lines
            written[-1] = written[-1]._replace(label=f"P({name}) = {written[-1].label}")
        self.found[name] = term
        return term

    def _each(self, names: Sequence[str]) -> list[Term]:
        """The groups are worked out. The pieces that need no step of their own are counted in one."""
        for name in names:
            if name not in self.found and isinstance(self.problem.events[name], Group):
                self._event(name)
            elif name not in self.found and (derived := self._derived(name, _all(name))):
                self.found[name] = derived
        if pieces := [name for name in names if name not in self.found]:
            self.step("each" if len(pieces) > 1 else "counted", name=pieces[0])
        for name in pieces:
            self.found[name] = self._write(name, self._share(_all(name)))
        return [self.found[name] for name in names]

    def _product(self, names: Sequence[str], label: str) -> Term:
        # The cases that are left as each member in turn is asked for.
        left = [self.of.ways(_all(*names[: n + 1])) for n in range(len(names))]
        if 0 in left[:-1]:  # nothing can be given that never happens
            return self._chance(label, _all(*names))
        later = [self.over(after, before) for before, after in pairwise(left)]
        if not self.compares and all(
            share.value == self._share(_all(name)).value for name, share in zip(names[1:], later, strict=True)
        ):
            factors = self._each(names)
            self._rule(
                "independent" if len(names) == 2 else "all_independent",
                all=listed([*names], "and", self.lang),
            )
            return self._write(label, self.times(*factors))
        # The product rule is for one draw after another. Otherwise its second factor needs this very count.
        pieces = [piece for name in names for piece in pieces_of(self.problem.events[name])]
        in_turn = self.problem.draws == 1 or all(piece.what == "draw" for piece in pieces)
        if not in_turn and self._derivation(_all(*names)):
            return self._counted(label, _all(*names))
        factors = self._each(names[:1])
        self._rule("product")
        for n, share in enumerate(later, 1):
            factors.append(self._write(f"{names[n]} | {' ∩ '.join(names[:n])}", share))
        return self._write(label, self.times(*factors))

    def _union(self, names: Sequence[str], label: str) -> Term:
        every, overlap = listed([*names], "and", self.lang), self.of.ways(_how_many(names, 0, 1)) < self.total
        if overlap and len(names) > 2:
            self._rule("overlap", all=every)
            none = self._chance(" ∩ ".join(map(self._not, names)), _how_many(names, 0))
            self._rule("some", all=every)
            return self._write(label, self.minus(1, none))
        added = self.plus(*self._each(names))
        if not overlap:
            self._rule("disjoint" if len(names) == 2 else "all_disjoint", all=every)
            return self._write(label, added)
        both = self._derived(shared := " ∩ ".join(names), _all(*names))
        self._rule("union", first=names[0], second=names[1])
        return self._write(label, self.minus(added, both or self._write(shared, self._share(_all(*names)))))

    def _only_one(self, names: Sequence[str], label: str) -> Term:
        tests = {
            " ∩ ".join(each if each == name else self._not(each) for each in names): _alone(name, names)
            for name in names
        }
        derived = {each: self._derived(each, test) for each, test in tests.items()}
        self._rule("only_one")
        alone = [derived[each] or self._write(each, self._share(test)) for each, test in tests.items()]
        return self._write(label, self.plus(*alone))

    def _complement(self, group: Group, names: Sequence[str], label: str) -> None:
        if group.join == "one":
            self._rule("complement")
        else:
            same = (" ∪ " if group.join == "and" else " ∩ ").join(map(self._not, names))
            self._rule("de_morgan", name=self._not(label), same=same)

    def _independence(self) -> None:
        product, both = self.times(*self._each(("A", "B"))), self._share(_all("A", "B"))
        written = any(line.label == "P(A ∩ B)" for step in self.steps for line in step.lines)
        written = written or bool(self._derived("A ∩ B", _all("A", "B")))
        self.step(
            "independent" if product.value == both.value else "dependent" if both.value else "exclusive"
        )
        self.line("P(A) × P(B)", product, self.result(product.value))
        if both.value and not written:
            self._write("A ∩ B", both)

    def _given(self) -> None:
        given, both = self._event("H"), self._chance("E ∩ H", _all("E", "H"))
        event, answer = self.result(self._share(_all("E")).value), self.over(both, given)
        self.step("given")
        self.line("P(E | H)", answer, self.result(answer.value))
        self._derived("E", _all("E"))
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
