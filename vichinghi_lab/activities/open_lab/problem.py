"""A learner's question as plain data: a bag, some draws, and an event or a quantity. Nothing here is code."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from ...art.tokens import SUITS
from ...engine import Deck
from ...locales import BadInput
from ...maths.checks import shown
from .bags import BAGS, COLOURS, PLAYED, Bag, bag_of
from .events import (
    JOINS,
    MOST_JOINED,
    MOST_PIECES,
    OF_LIKES,
    OF_NUMBERS,
    Draw,
    Event,
    Group,
    Piece,
    joined,
    members_of,
    named,
    pieces_of,
    tests_of,
)

MOST_DRAWS, MOST_BALLS = 20, 90
_MOST_VALUES = 216  # of a measure: each is a line of a menu, and a bar of a chart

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
    "red_and_blue": {
        "bag": {"red": 3, "blue": 2},
        "draws": 2,
        "event": [
            {"pieces": [{"what": "draw", "n": 1, "of": "red"}, {"what": "draw", "n": 2, "of": "blue"}]},
            {"pieces": [{"what": "draw", "n": 1, "of": "blue"}, {"what": "draw", "n": 2, "of": "red"}]},
        ],
        "join": "or",
    },
    "neither": {
        "bag": "cards",
        "event": {"pieces": [{"of": "cups"}, {"of": "figure"}], "join": "or", "not": True},
    },
    "same_suit": {
        "bag": "cards",
        "draws": 2,
        "event": [{"of": suit, "is": "exactly", "n": 2} for suit in SUITS],
        "join": "or",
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


class Outcome(NamedTuple):
    true: frozenset[str]  # the names of the events that happened
    given: bool
    value: int  # the quantity, or whether the event happened


@dataclass(frozen=True)
class Problem:
    """With a `quantity` the event is not asked about."""

    deck: Deck = field(compare=False)
    name: str = "dice"
    urn: tuple[int, ...] = (3, 2, 0, 0)
    played: int = 2
    draws: int = 1
    replace: bool = False
    event: Event = field(default_factory=Piece)
    given: Event | None = None
    quantity: Piece | None = None

    @cached_property
    def bag(self) -> Bag:
        played = self.played if self.has_ticket else 0
        return bag_of(self.name, self.urn, played, self.deck if self.name == "vikings" else None)

    @property
    def has_ticket(self) -> bool:
        """A lottery whose question is not about the numbers played is only a bag of numbers."""
        return self.name == "lotto" and any(piece.has_kind for piece in self.pieces)

    @cached_property
    def pieces(self) -> list[Piece]:
        return [*pieces_of(self.quantity or self.event), *pieces_of(self.given)]

    @cached_property
    def events(self) -> dict[str, Event]:
        """By name, each group after its members. E is the event, and H the condition."""
        asked = {"E": None if self.quantity else self.event, "H": self.given}
        return {name: each for whole, event in asked.items() if event for name, each in named(whole, event)}

    @property
    def pair(self) -> Group | None:
        """The event, if the question is only about how some A and some B are joined."""
        if (
            isinstance(self.event, Group)
            and len(self.event.members) == 2
            and not (self.given or self.quantity)
        ):
            return self.event
        return None

    @property
    def needs_order(self) -> bool:
        return any(piece.what == "draw" for piece in self.pieces)

    @property
    def most_draws(self) -> int:
        return MOST_DRAWS if self.replace else min(MOST_DRAWS, len(self.bag.items))

    @cached_property
    def measures(self) -> tuple[str, ...]:
        """Those that this bag allows, less those with too many values or with nothing to say of one draw."""
        known = ("count", *(OF_NUMBERS if self.bag.number else ()), *(OF_LIKES if self.bag.like else ()))
        idle = ("product", "lowest", "difference", "different") * (self.draws == 1)
        return tuple(what for what in known if what not in idle and self.span(what)[-1] <= _MOST_VALUES)

    def span(self, what: str, test: str = "") -> range:
        """The numbers that a piece may be compared with."""
        draws, highest = self.draws, max(item.number for item in self.bag.items)
        least, most = {
            "count": (0, draws),
            "sum": (draws, highest * draws),
            "product": (1, highest**draws),
            "highest": (1, highest),
            "lowest": (1, highest),
            "difference": (0, highest - 1),
            "alike": (2, max(2, draws)),
            "different": (2, max(2, draws)),
        }.get(what, (1, draws))
        return range(2 if test == "multiple" else least, most + 1)

    def outcome(self, draw: Draw) -> Outcome:
        true: set[str] = set()
        for name, event, members in self._judged:
            if (
                event.holds(draw)
                if isinstance(event, Piece)
                else JOINS[event.join]([member in true for member in members]) != event.negated
            ):
                true.add(name)
        value = self.quantity.amount(draw) if self.quantity else "E" in true
        return Outcome(frozenset(true), "H" in true or not self.given, value)

    @cached_property
    def _judged(self) -> list[tuple[str, Event, list[str]]]:
        return [(name, event, [*members_of(name, event)]) for name, event in self.events.items()]

    def but(self, **changes: Any) -> "Problem":
        """With those changes, and whatever no longer fits brought to the nearest thing that does."""
        new = replace(self, **changes)
        new = replace(new, replace=new.replace if new.bag.replace is None else new.bag.replace)
        new = replace(new, draws=min(new.draws, new.most_draws))
        return replace(
            new,
            event=new._fitted(new.event),
            given=new.given and new._fitted(new.given),
            quantity=new.quantity and new._fitted_piece(new.quantity),
        )

    def _fitted(self, event: Event) -> Event:
        if isinstance(event, Piece):
            return self._fitted_piece(event)
        return replace(event, members=tuple(map(self._fitted, event.members)))

    def _fitted_piece(self, piece: Piece) -> Piece:
        nearest = (piece.what, *("sum", "highest") * (piece.what in OF_NUMBERS), "count")
        what = next(what for what in nearest if what in (*self.measures, "draw"))
        of = piece.of if piece.of in self.bag.kinds else next(iter(self.bag.kinds))
        test = piece.test if piece.test in tests_of(what) else "at_least"
        span = self.span(what, test)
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
            data["event"], data["join"] = _listed(self.event, [*JOINS])
        return data | {"given": _listed(self.given, ["and"])[0] if self.given else []}


def _listed(event: Event, joins: Sequence[str]) -> tuple[list[dict[str, Any]], str]:
    """A group as its members and their join, if that says it all. Anything else is a list of one."""
    if isinstance(event, Group) and event.join in joins and not event.negated:
        return [member.to_data() for member in event.members], event.join
    return [event.to_data()], "and"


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
    made = replace(made, replace=_among(data, "replace", ways))
    made = replace(made, draws=_among(data, "draws", range(1, made.most_draws + 1)))
    event = _whole(data.get("event", ()), _among(data, "join", [*JOINS]), "event", made)
    given, quantity = _whole(data.get("given", ()), "and", "given", made), None
    if data.get("quantity") is not None:
        if event:
            raise BadInput("open_lab.error.both")
        quantity = _piece(data["quantity"], "quantity", made)
    return made.but(event=event or Piece(), given=given, quantity=quantity)


def _whole(listed: object, join: str, role: str, problem: Problem) -> Event | None:
    listed = [listed] if isinstance(listed, Mapping) else listed
    if isinstance(listed, list | tuple) and not listed:
        return None
    # A list of one is no group, and so leaves both levels to what it holds.
    alone = isinstance(listed, list | tuple) and len(listed) == 1
    event = joined(_members(listed, role, problem, 1 + alone), join)
    if len(pieces_of(event)) > MOST_PIECES:
        raise BadInput("open_lab.error.many", name=role, most=MOST_PIECES)
    return event


def _members(listed: object, role: str, problem: Problem, levels: int) -> list[Event]:
    """`levels` of groups may still come."""
    if not isinstance(listed, list | tuple) or not 0 < len(listed) <= MOST_JOINED:
        raise BadInput("open_lab.error.pieces", name=role, most=MOST_JOINED, given=shown(listed))
    members: list[Event] = []
    for each in listed:
        if not (isinstance(each, Mapping) and "pieces" in each):
            members.append(_piece(each, role, problem))
            continue
        if not levels:
            raise BadInput("open_lab.error.deep", name=role)
        group = _table(each, role, ("pieces", "join", "not"))
        inside = _members(group["pieces"], role, problem, levels - 1)
        members.append(joined(inside, _among(group, "join", [*JOINS]), _among(group, "not", (False, True))))
    return members


def _piece(data: object, role: str, problem: Problem) -> Piece:
    compared = role != "quantity"
    given = _table(data, role, ("what", "of", *("is", "n", "not") * compared))
    what = _among(given, "what", (*problem.measures, *("draw",) * compared))
    of, test = _among(given, "of", [*problem.bag.kinds]), _among(given, "is", tests_of(what))
    span = problem.span(what, test)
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
