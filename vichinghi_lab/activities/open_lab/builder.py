"""The controls that put a problem together, and what each of them does to it."""

from dataclasses import replace
from typing import Any

from ...locales import BadInput, lookup, text
from .. import parts
from ..parts import Maybe, Part
from .bags import BAGS, COLOURS, PLAYED
from .problem import EXAMPLES, JOINS, MOST_BALLS, MOST_PIECES, Piece, Problem, problem_of, tests_of
from .wording import clause, kind_words

_ART = {
    "dice": "die5",
    "coins": "heads",
    "urn": "ball_red",
    "cards": "card_cups1",
    "lotto": "lotto90",
    "vikings": "face0120",
}


def controls(problem: Problem, lang: str) -> Part:
    """Each sends "build", with what it sets as its `of`."""
    words, bag = lookup(lang, "open_lab.build"), problem.bag

    def how(of: str, value: Any) -> dict[str, Any]:
        return {"of": of, "value": value}

    def slider(of: str, label: str, values: range, value: int) -> Part:
        steps = [words[step].format(what=label) for step in ("fewer", "more")]
        return parts.slider("build", label, values, steps=steps, **how(of, value))

    def measure(piece: Piece, at: str, whats: tuple[str, ...]) -> tuple[Part, Maybe]:
        named = {what: words["what"][what] for what in whats}
        form = "many" if piece.what == "count" and (piece.n != 1 or at == "quantity") else "one"
        kinds = {kind: kind_words(kind, lang)[form] for kind in bag.kinds}
        return (
            parts.menu("build", words["measure"], named, **how(f"{at} what", piece.what)),
            piece.has_kind and parts.menu("build", words["kind"], kinds, **how(f"{at} of", piece.of)),
        )

    def row(piece: Piece, role: str, n: int) -> Part:
        at = f"{role} {n}"
        what, kind = measure(piece, at, (*bag.measures, "draw"))
        tests = {test: text(lang, f"open_lab.test.{test}") for test in tests_of(piece.what)}
        amounts = {n: str(n) for n in problem.span(piece.what)}
        said = clause(piece, problem, lang)
        lettered = role == "event" and len(problem.event) > 1
        drop = parts.button("unbuild", "✕", at) | {"spoken": words["drop"].format(what=said)}
        return parts.stack(
            parts.group(
                parts.words(f"{'ABC'[n]}: {said}" if lettered else said, "heading"),
                (lettered or role == "given") and drop,
            ),
            parts.group(
                what,
                piece.what != "draw"
                and parts.menu("build", words["test"], tests, **how(f"{at} test", piece.test)),
                parts.menu("build", words["number"], amounts, **how(f"{at} n", piece.n)),
                kind,
                parts.switch("build", words["not"], **how(f"{at} negated", piece.negated)),
            ),
        ) | {"look": "piece", "label": said}

    bags = {name: text(lang, f"open_lab.bag.{name}.name") for name in BAGS}
    balls = zip(COLOURS, problem.urn, strict=True) if problem.name == "urn" else ()
    drawn = text(lang, f"open_lab.bag.{problem.name}.draws")
    first = parts.stack(
        parts.words(words["bag"], "heading"),
        parts.choice(
            "build", "", bags, art=[_ART[name] for name in BAGS], named=True, **how("name", problem.name)
        ),
        parts.stack(
            *(slider(colour, words["balls"][colour], range(MOST_BALLS + 1), n) for colour, n in balls)
        ),
        problem.name == "lotto"
        and slider("played", words["played"], range(1, len(PLAYED) + 1), problem.played),
        slider("draws", drawn, range(1, problem.most_draws + 1), problem.draws),
        bag.replace is None and parts.switch("build", words["replace"], **how("replace", problem.replace)),
    )
    joins = {join: words[join] for join in JOINS}
    event: list[Maybe] = []
    for n, piece in enumerate(() if problem.quantity else problem.event):
        event += [
            n > 0 and parts.choice("build", "", joins, **how(f"join {n}", problem.join)),
            row(piece, "event", n),
        ]
    more = not problem.quantity and len(problem.event) < MOST_PIECES["event"]
    asked = {kind: words[kind] for kind in ("event", "quantity")}
    second = parts.stack(
        parts.group(
            parts.words(words["ask"], "heading"),
            parts.choice("build", "", asked, **how("asks", "quantity" if problem.quantity else "event")),
        ),
        parts.group(*measure(problem.quantity, "quantity", bag.measures))
        if problem.quantity
        else parts.stack(*event),
        bool(problem.given) and parts.words(words["given"], "heading"),
        bool(problem.given)
        and parts.stack(*(row(piece, "given", n) for n, piece in enumerate(problem.given))),
        parts.group(
            *(
                more
                and (len(problem.event) == 1 or join == problem.join)
                and parts.button("extend", f"+ {joins[join]} …", join)
                for join in JOINS
            ),
            len(problem.given) < MOST_PIECES["given"]
            and parts.button("extend", f"+ {words['given']}", "given"),
        ),
    )
    examples = {"": words["example"]} | {name: text(lang, f"open_lab.example.{name}") for name in EXAMPLES}
    return parts.stack(
        parts.menu("build", words["example"], examples, **how("example", "")),
        parts.group(first, second, look="halves"),
    )


def built(problem: Problem, of: str, value: Any) -> Problem:
    match of.split():
        case ["example"]:
            return problem_of(value, problem.deck) if value else problem
        case ["name"] if value != problem.name:
            event = (Piece("alike"),) if value == "vikings" else ()
            quantity, draws = problem.quantity and Piece(), {"lotto": 5, "vikings": 4}.get(value, 2)
            return problem.but(
                name=value, draws=draws, replace=False, event=event, given=(), quantity=quantity
            )
        case ["asks"]:
            first = problem.quantity or problem.event[0]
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
        case [role, at, name]:
            pieces = [*getattr(problem, role)]
            changes = {name: value}
            if name == "what" and value != pieces[int(at)].what:
                span = problem.span(value)
                changes["n"] = span[len(span) // 2] if value in ("sum", "highest") else 1
            pieces[int(at)] = replace(pieces[int(at)], **changes)
            return problem.but(**{role: tuple(pieces)})
    return problem.but(**{of.split()[0]: value})


def extended(problem: Problem, how: str) -> Problem:
    """With one more piece, about a kind that the bag holds and, if it can be, that no other piece names."""
    held = [kind for kind in problem.bag.kinds if any(kind in item.kinds for item in problem.bag.items)]
    named = {piece.of for piece in problem.pieces if piece.has_kind}
    piece = Piece(of=min(held, key=named.__contains__))
    if how == "given":
        return problem.but(given=(*problem.given, piece))
    return problem.but(event=(*problem.event, piece), join=how)


def reduced(problem: Problem, of: str) -> Problem:
    role, at = of.split()
    return problem.but(**{role: tuple(each for n, each in enumerate(getattr(problem, role)) if n != int(at))})
