"""What each control of the builder does to a problem.

A control's `of` starts with a place: "event" or "given" is the whole of it, "event 1" its second member, and
"event 1 0" the first piece in that.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

from ...locales import BadInput
from .bags import COLOURS
from .events import OF_NUMBERS, Event, Group, Piece, joined, pieces_of
from .problem import Problem, problem_of

Change = Callable[[Any], Event | None]


def built(problem: Problem, of: str, value: Any) -> Problem:
    match of.split():
        case ["example"]:
            return problem_of(value, problem.deck) if value else problem
        case ["name"] if value != problem.name:
            event = Piece("alike" if value == "vikings" else "count")
            quantity, draws = problem.quantity and Piece(), {"lotto": 5, "vikings": 4}.get(value, 2)
            return problem.but(
                name=value, draws=draws, replace=False, event=event, given=None, quantity=quantity
            )
        case ["asks"]:
            first = problem.pieces[0]
            return problem.but(
                quantity=Piece(first.what.replace("draw", "count"), first.of) if value == "quantity" else None
            )
        case [colour] if colour in COLOURS:
            urn = tuple(value if each == colour else n for each, n in zip(COLOURS, problem.urn, strict=True))
            if not any(urn):
                raise BadInput("open_lab.error.empty")
            return problem.but(urn=urn)
        case ["quantity", name]:
            return problem.but(quantity=replace(problem.quantity or Piece(), **{name: value}))
        case ["event" | "given", *rest]:
            name = next(word for word in rest if not word.isdigit())
            return _changed(problem, of, lambda event: _set(problem, event, name, value))
    return problem.but(**{of: value})


def extended(problem: Problem, of: str) -> Problem:
    """With one more piece at that place, by the join that ends `of`."""
    if of == "given":
        return problem.but(given=Piece(of=_unnamed(problem)))
    join = of.split()[-1]

    def longer(event: Event) -> Event:
        piece = _next(problem, event, join)
        if isinstance(event, Group) and event.join == join:
            return replace(event, members=(*event.members, piece))
        return Group((event, piece), join)

    return _changed(problem, of, longer)


def reduced(problem: Problem, of: str) -> Problem:
    return _changed(problem, of, lambda _: None)


def _changed(problem: Problem, of: str, change: Change) -> Problem:
    role, *rest = of.split()

    def within(event: Any, place: Sequence[str]) -> Event | None:
        if not place:
            return change(event)
        members = [*event.members]
        members[int(place[0])] = within(members[int(place[0])], place[1:])
        return joined([*filter(None, members)], event.join, event.negated)

    return problem.but(**{role: within(getattr(problem, role), [*takewhile(str.isdigit, rest)])})


def _set(problem: Problem, event: Event, name: str, value: Any) -> Event:
    changes = {name: value}
    if isinstance(event, Piece) and name == "what" and value != event.what:
        span = problem.span(value)
        changes["n"] = (
            span[len(span) // 2] if value in OF_NUMBERS else problem.draws if value == "different" else 1
        )
    elif isinstance(event, Piece) and value == "multiple" != event.test:
        changes["n"] = 2
    return replace(event, **changes)


def _next(problem: Problem, event: Event, join: str) -> Piece:
    """The piece that most often follows: the next draw, another kind, or after "or" the next number."""
    last = event.members[-1] if isinstance(event, Group) and event.join == join else event
    model, of = pieces_of(last)[0], _unnamed(problem)
    if model.what == "draw":
        after_group = isinstance(last, Group)
        return Piece("draw", pieces_of(last)[-1].of, n=1 if after_group else model.n % problem.draws + 1)
    if join == "and":
        return Piece(of=of)
    return replace(model, of=of, n=model.n + (not model.has_kind), negated=False)


def _unnamed(problem: Problem) -> str:
    """A kind that the bag holds and, if it can be, that no piece names."""
    held = [kind for kind in problem.bag.kinds if any(kind in item.kinds for item in problem.bag.items)]
    return min(
        held or problem.bag.kinds, key={piece.of for piece in problem.pieces if piece.has_kind}.__contains__
    )
