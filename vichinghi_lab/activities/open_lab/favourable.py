"""Where a count of cases comes from: the kinds of draw that make it up, each with its formula."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from string import ascii_lowercase
from typing import NamedTuple

from ...locales import lookup
from ...maths.laws import Drawing
from ...workings.formula import Operand, Term
from ...workings.slate import Slate
from .bags import Item
from .events import OF_LIKES, Group, Piece
from .problem import Outcome
from .reckoning import Reckoning
from .wording import group_name

_MOST_TRIED = 500  # kinds of draw
_MOST_NAMED, _MOST_NUMBERED = 12, 30  # those that are written out, in words or as a few numbers

Draw = tuple[Item, ...]
Row = tuple[str, Term]


class Derivation(NamedTuple):
    """The `rows` add up to the favourable cases, or to all the others if they are the `opposite`'s."""

    how: str
    rows: list[Row]
    opposite: bool = False


class Favourable(Slate):
    """For a `test` that depends on those `pieces` alone. The cases are those of the `whole` problem."""

    def __init__(
        self, whole: Reckoning, pieces: Sequence[Piece], test: Callable[[Outcome], object], lang: str
    ) -> None:
        super().__init__(lang)
        self._problem, self._pieces, self._test = whole.problem, pieces, test
        self._draws, self._replace = whole.problem.draws, whole.problem.replace
        self._ordered = whole.drawing.ordered
        self._seen = Reckoning(replace(whole.problem, event=Group(tuple(pieces)), given=None, quantity=None))
        self._sizes = self._seen.groups

    def derivation(self) -> Derivation | None:
        """None if the kinds of draw are too many to read."""
        measures = {piece.what for piece in self._pieces}
        if measures in ({"highest"}, {"lowest"}):
            return self._extremes(*measures)
        if measures <= {*OF_LIKES} and len({*self._sizes.values()}) == 1:
            return self._patterns()
        return self._sequences() if "draw" in measures else self._selections()

    def words(self, key: str, **values: object) -> str:
        return super().words(f"bag.{key}", **values)

    def _holds(self, draw: Draw) -> bool:
        return bool(self._test(self._problem.outcome(draw)))

    def _shorter_side(
        self, how: str, kinds: Sequence[tuple[Draw, bool]], row: Callable[[Draw], Row], most: int
    ) -> Derivation | None:
        """Kinds with the same formula share a row."""
        yes, no = ([draw for draw, holds in kinds if holds == side] for side in (True, False))
        opposite = len(no) + 1 < len(yes) or len(yes) > most
        if len(few := no if opposite else yes) > most:
            return None
        labels: dict[Term, list[str]] = {}
        for label, term in map(row, few):
            labels.setdefault(term, []).append(label)
        rows = [("; ".join(each), self._product(len(each), term)) for term, each in labels.items()]
        return Derivation(how, rows, opposite) if len(rows) <= _MOST_NAMED else None

    def _product(self, *factors: Operand) -> Term:
        """Less the factors that are a bare 1."""
        return self.times(*(each for each in map(self.number, factors) if each.text != "1"))

    def _falling(self, size: int) -> Term:
        return self.shortened(self.times(*range(size, size - self._draws, -1)))

    def _filled(self, held: Sequence[tuple[int, int]]) -> list[Operand]:
        """The factors that count the draws with `n` items from each group of that `size`."""
        draws = self._draws
        if self._replace:
            repeats = [self.factorial(n) for _, n in held if n > 1]
            orders = (
                self.over(self.factorial(draws), self.times(*repeats)) if repeats else self.factorial(draws)
            )
            each = [self.power(size, n) for size, n in held if size > 1]
            if len(held) == 2 and repeats:
                orders = self.choose(draws, held[0][1])
            return [orders, *each] if len(held) > 1 else [*each]
        each = [
            self.power(size if n == 1 else self.choose(size, n), len([*same]))
            for (size, n), same in groupby(held)
            if size > 1
        ]
        return [*each, self.factorial(draws) if self._ordered else 1]

    def _manner(self, key: str) -> str:
        """How `_filled` counts."""
        how = "replace" if self._replace else "ordered" if self._ordered else "unordered"
        names = lookup(self.lang, f"open_lab.bag.{self._problem.name}.words")
        return f"{self.words(f'from.{key}', **names)} {self.words(f'from.{how}')}"

    def _selections(self) -> Derivation | None:
        drawing = Drawing.of(self._sizes, self._draws, self._replace, False)
        if not drawing.within(_MOST_TRIED):
            return None
        numbered, places = self._seen.numbered and not self._seen.kinds, [*self._sizes]

        def row(draw: Draw) -> Row:
            held = Counter(draw).most_common()
            if numbered:
                label = str([item.number for item in draw]).replace(" ", "\N{NO-BREAK SPACE}")
            else:
                label = ", ".join(self.words("times", n=n, name=self._name(group)) for group, n in held)
            return label, self._product(*self._filled([(self._sizes[group], n) for group, n in held]))

        draws = sorted((draw for draw, _ in drawing.weighted()), key=lambda draw: [*map(places.index, draw)])
        kinds = [(draw, self._holds(draw)) for draw in draws]
        return self._shorter_side(
            self._manner("kinds"), kinds, row, _MOST_NUMBERED if numbered else _MOST_NAMED
        )

    def _patterns(self) -> Derivation | None:
        """Which families come does not matter, but only how many of each: a pair, two pairs, and so on."""
        families, size = [*self._sizes], max(self._sizes.values())

        def row(draw: Draw) -> Row:
            held, left, chosen = [*Counter(draw).values()], len(families), list[Operand]()
            label = "".join(letter * n for letter, n in zip(ascii_lowercase, held, strict=False))
            for _, same in groupby(held):
                many = len([*same])
                chosen.append(left if many == 1 else self.choose(left, many))
                left -= many
            return label, self._product(*chosen, *self._filled([(size, n) for n in held]))

        draws = (
            tuple(family for family, n in zip(families, held, strict=False) for _ in range(n))
            for held in _partitions(self._draws, self._draws if self._replace else size)
            if len(held) <= len(families)
        )
        kinds = [(draw, self._holds(draw)) for draw in draws]
        return self._shorter_side(self._manner("patterns"), kinds, row, _MOST_NAMED)

    def _extremes(self, what: str) -> Derivation | None:
        """The draws that stay within a number, less those that stay within an earlier one."""

        def within(size: int) -> Term | None:
            if size < (1 if self._replace else self._draws):
                return None
            if self._replace:
                return self.power(size, self._draws)
            return self._falling(size) if self._ordered else self.choose(size, self._draws)

        rows, size = [], 0
        groups = sorted(self._sizes, key=lambda group: group.number, reverse=what == "lowest")
        for holds, each in groupby(groups, lambda group: self._holds((group,) * self._draws)):
            run, before = [*each], within(size)
            size += sum(self._sizes[group] for group in run)
            if holds and (reached := within(size)):
                least, most = sorted((run[0].number, run[-1].number))
                label = self.words("from.run", n=len(run), least=least, most=most)
                rows.append((label, self.minus(reached, before) if before else reached))
        return Derivation(self.words(f"from.{what}"), rows) if len(rows) <= _MOST_NAMED else None

    def _sequences(self) -> Derivation | None:
        """The places that the question names are filled first, and the others with whatever is left."""
        places = [*range(self._draws)]
        if all(piece.what == "draw" for piece in self._pieces):
            places = sorted({piece.n - 1 for piece in self._pieces})
        drawing = Drawing.of(self._sizes, len(places), self._replace, True)
        if not drawing.within(_MOST_TRIED):
            return None
        size, free = sum(self._sizes.values()), self._draws - len(places)
        if self._replace:
            rest = self.power(size, free) if free else self.number(1)
        else:
            rest = self.shortened(self.times(*range(size - len(places), size - self._draws, -1)))

        def row(path: Draw) -> Row:
            names = dict(zip(places, map(self._name, path), strict=True))
            label = " → ".join(names.get(at, "?") for at in range(self._draws))
            return label, self._product(*(ways for ways, _ in self._seen.branches(path)), rest)

        def whole(path: Draw) -> Draw:
            return tuple(path[places.index(at) if at in places else 0] for at in range(self._draws))

        kinds = [(path, self._holds(whole(path))) for path, _ in drawing.weighted()]
        how = self.words("from.sequences") + f" {self.words('from.free')}" * bool(free)
        return self._shorter_side(how, kinds, row, _MOST_NAMED)

    def _name(self, group: Item) -> str:
        return group_name(group, self._seen, self.lang)


def _partitions(total: int, most: int) -> Iterator[tuple[int, ...]]:
    """The sums that make `total` from parts of `most` or less, each with its largest part first."""
    if not total:
        yield ()
    for first in range(1, min(total, most) + 1):
        yield from ((first, *rest) for rest in _partitions(total - first, first))
