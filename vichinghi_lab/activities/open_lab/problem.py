"""A learner's question as plain data: a bag, some draws, and an event or a quantity. Nothing here is code."""

import operator
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from ...engine import Deck
from ...locales import BadInput
from ...maths.checks import shown
from .bags import BAGS, COLOURS, PLAYED, Bag, Item, bag_of

MOST_DRAWS, MOST_BALLS = 20, 90
MOST_PIECES = {"event": 3, "given": 2}
TESTS = {"at_least": operator.ge, "exactly": operator.eq, "at_most": operator.le}
JOINS = ("and", "or")

EXAMPLES: dict[str, dict[str, Any]] = {
    "six": {"bag": "dice", "draws": 2, "event": [{"of": "six"}]},
    "sum": {"bag": "dice", "draws": 2, "quantity": {"what": "sum"}},
    "heads": {"bag": "coins", "draws": 4, "event": [{"of": "heads", "is": "exactly", "n": 2}]},
    "cups_or_figure": {"bag": "cards", "draws": 1, "event": [{"of": "cups"}, {"of": "figure"}], "join": "or"},
    "second_red": {
        "bag": {"red": 3, "blue": 2},
        "draws": 2,
        "event": [{"what": "draw", "n": 2, "of": "red"}],
    },
    "both_heads": {
        "bag": "coins",
        "draws": 2,
        "event": [{"of": "heads", "is": "exactly", "n": 2}],
        "given": [{"of": "heads"}],
    },
    "ambo": {"bag": "lotto", "played": 2, "draws": 5, "event": [{"of": "mine", "is": "exactly", "n": 2}]},
    "twins": {"bag": "vikings", "draws": 8, "event": [{"what": "alike", "n": 2}]},
}

Draw = Sequence[Item]


class Outcome(NamedTuple):
    pieces: tuple[bool, ...]  # of the event
    given: bool
    value: int  # the quantity, or whether the event happened


@dataclass(frozen=True)
class Piece:
    """`what` is measured and compared with `n`. For a "draw", the `n`th item is of that kind."""

    what: str = "count"
    of: str = ""
    test: str = "at_least"
    n: int = 1
    negated: bool = False

    def amount(self, draw: Draw) -> int:
        if self.what == "count":
            return sum([self.of in item.kinds for item in draw])
        if self.what == "alike":
            return max(Counter([item.like for item in draw]).values())
        return (sum if self.what == "sum" else max)([item.number for item in draw])

    def holds(self, draw: Draw) -> bool:
        if self.what == "draw":
            return (self.of in draw[self.n - 1].kinds) != self.negated
        return bool(TESTS[self.test](self.amount(draw), self.n)) != self.negated

    @property
    def has_kind(self) -> bool:
        return self.what in ("count", "draw")

    def to_data(self, measure_only: bool = False) -> dict[str, Any]:
        data = {"what": self.what} | ({"of": self.of} if self.has_kind else {})
        return data if measure_only else data | {"is": self.test, "n": self.n, "not": self.negated}


@dataclass(frozen=True)
class Problem:
    """With a `quantity` the event is not asked about. All the `given` pieces hold."""

    deck: Deck = field(compare=False)
    name: str = "dice"
    urn: tuple[int, ...] = (3, 2, 0, 0)
    played: int = 2
    draws: int = 1
    replace: bool = False
    event: tuple[Piece, ...] = ()
    join: str = "and"
    given: tuple[Piece, ...] = ()
    quantity: Piece | None = None

    @cached_property
    def bag(self) -> Bag:
        return bag_of(self.name, self.urn, self.played, self.deck if self.name == "vikings" else None)

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return (*((self.quantity,) if self.quantity else self.event), *self.given)

    @property
    def needs_order(self) -> bool:
        return any(piece.what == "draw" for piece in self.pieces)

    @property
    def most_draws(self) -> int:
        return MOST_DRAWS if self.replace else min(MOST_DRAWS, len(self.bag.items))

    def span(self, what: str) -> range:
        """The numbers that a piece may be compared with."""
        highest = max(item.number for item in self.bag.items)
        ends = {"count": (0, self.draws), "sum": (self.draws, highest * self.draws), "highest": (1, highest)}
        least, most = ends.get(what, (2, max(2, self.draws)) if what == "alike" else (1, self.draws))
        return range(least, most + 1)

    def outcome(self, draw: Draw) -> Outcome:
        given = all([piece.holds(draw) for piece in self.given])  # noqa: C419 (quicker for so few)
        if self.quantity:
            return Outcome((), given, self.quantity.amount(draw))
        each = tuple([piece.holds(draw) for piece in self.event])
        return Outcome(each, given, all(each) if self.join == "and" else any(each))

    def but(self, **changes: Any) -> "Problem":
        """With those changes, and whatever no longer fits brought to the nearest thing that does."""
        new = replace(self, **changes)
        new = replace(new, replace=new.replace if new.bag.replace is None else new.bag.replace)
        new = replace(new, draws=min(new.draws, new.most_draws))
        event, given = (tuple(map(new._fitted, pieces)) for pieces in (new.event or (Piece(),), new.given))
        return replace(new, event=event, given=given, quantity=new.quantity and new._fitted(new.quantity))

    def _fitted(self, piece: Piece) -> Piece:
        what = piece.what if piece.what in (*self.bag.measures, "draw") else "count"
        of, span = piece.of if piece.of in self.bag.kinds else next(iter(self.bag.kinds)), self.span(what)
        test = piece.test if piece.test in tests_of(what) else "at_least"
        return Piece(what, of, test, max(span[0], min(span[-1], piece.n)), piece.negated)

    def to_data(self) -> dict[str, Any]:
        """Its `repr` is part of a stored guess's key."""
        urn = {colour: n for colour, n in zip(COLOURS, self.urn, strict=True) if n}
        data: dict[str, Any] = {"bag": urn if self.name == "urn" else self.name}
        data |= {"played": self.played} if self.name == "lotto" else {}
        data |= {"draws": self.draws, "replace": self.replace}
        if self.quantity:
            data["quantity"] = self.quantity.to_data(measure_only=True)
        else:
            data["event"] = [piece.to_data() for piece in self.event]
            data["join"] = self.join if len(self.event) > 1 else "and"
        return data | {"given": [piece.to_data() for piece in self.given]}


def tests_of(what: str) -> list[str]:
    """Equal ones are only ever "at least": "exactly two" would leave open whether two pairs count."""
    return ["at_least"] if what in ("alike", "draw") else [*TESTS]


def problem_of(data: object, deck: Deck) -> Problem:
    """From the name of an example, or from what `to_data` gives, less the defaults. Otherwise `BadInput`."""
    if not isinstance(data, Mapping):
        data = EXAMPLES[_among({"problem": data}, "problem", [*EXAMPLES])]
        data = data | {"draws": min(data["draws"], len(deck))} if data["bag"] == "vikings" else data
    data = _table(
        data, "problem", ("bag", "played", "draws", "replace", "event", "join", "given", "quantity")
    )
    if isinstance(data.get("bag"), Mapping):
        balls = _table(data["bag"], "bag", COLOURS)
        made = Problem(deck, "urn", tuple(_among(balls, colour, range(MOST_BALLS + 1)) for colour in COLOURS))
        if not made.bag.items:
            raise BadInput("open_lab.error.empty")
    else:
        made = Problem(
            deck, _among(data, "bag", BAGS), played=_among(data, "played", range(1, len(PLAYED) + 1), 2)
        )
    ways = (False, True) if made.bag.replace is None else (made.bag.replace,)
    made = replace(made, replace=_among(data, "replace", ways), join=_among(data, "join", JOINS))
    made = replace(made, draws=_among(data, "draws", range(1, made.most_draws + 1)))
    pieces: dict[str, Any] = {}
    for role, most in MOST_PIECES.items():
        listed = [data[role]] if isinstance(data.get(role), Mapping) else data.get(role, ())
        if not isinstance(listed, list | tuple) or len(listed) > most:
            raise BadInput("open_lab.error.pieces", name=role, most=most, given=shown(listed))
        pieces[role] = tuple(_piece(each, role, made) for each in listed)
    if data.get("quantity") is not None:
        if pieces["event"]:
            raise BadInput("open_lab.error.both")
        pieces["quantity"] = _piece(data["quantity"], "quantity", made)
    return made.but(**pieces)


def _piece(data: object, role: str, problem: Problem) -> Piece:
    compared = role != "quantity"
    given = _table(data, role, ("what", "of", *("is", "n", "not") * compared))
    what = _among(given, "what", (*problem.bag.measures, *("draw",) * compared))
    span = problem.span(what)
    of, test = _among(given, "of", [*problem.bag.kinds]), _among(given, "is", tests_of(what))
    return Piece(
        what, of, test, _among(given, "n", span, max(1, span[0])), _among(given, "not", (False, True))
    )


def _table(data: object, name: str, known: Sequence[str]) -> Mapping[str, Any]:
    if not isinstance(data, Mapping) or not set(data) <= set(known):
        odd = next(key for key in data if key not in known) if isinstance(data, Mapping) else data
        raise BadInput("open_lab.error.keys", name=name, known=", ".join(map(repr, known)), given=shown(odd))
    return data


def _among(data: Mapping[str, Any], name: str, allowed: Sequence[Any], usual: Any = None) -> Any:
    value = data.get(name, allowed[0] if usual is None else usual)
    if type(value) is type(allowed[0]) and value in allowed:
        return value
    if isinstance(allowed, range):
        raise BadInput("explorer.error.whole", name=name, given=value, least=allowed[0], most=allowed[-1])
    raise BadInput("explorer.error.choice", name=name, given=value, options=", ".join(map(repr, allowed)))
