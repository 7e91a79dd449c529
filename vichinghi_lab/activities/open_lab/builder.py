"""The controls that put a problem together. Each sends the `of` that `edits` reads."""

from dataclasses import replace
from typing import Any

from ...locales import lookup, text
from .. import parts
from ..parts import Maybe, Part
from .bags import BAGS, COLOURS, PLAYED
from .events import JOINS, MOST_JOINED, MOST_PIECES, Event, Group, Piece, members_of, pieces_of, tests_of
from .problem import EXAMPLES, MOST_BALLS, Problem
from .wording import formula, kind_words, phrase

_ART = {
    "dice": "die5",
    "coins": "heads",
    "urn": "ball_red",
    "cards": "card_cups1",
    "lotto": "lotto90",
    "vikings": "face0120",
}


def controls(problem: Problem, lang: str) -> Part:
    return _Builder(problem, lang).whole()


def _sets(of: str, value: Any) -> dict[str, Any]:
    return {"of": of, "value": value}


class _Builder:
    def __init__(self, problem: Problem, lang: str) -> None:
        self.problem, self.lang, self.words = problem, lang, lookup(lang, "open_lab.build")

    def whole(self) -> Part:
        examples = {name: text(self.lang, f"open_lab.example.{name}") for name in EXAMPLES}
        label = self.words["example"]
        return parts.stack(
            parts.menu("build", label, {"": label} | examples, **_sets("example", "")),
            parts.group(self._bag(), self._question(), look="halves"),
        )

    def _bag(self) -> Part:
        problem, words = self.problem, self.words

        def slider(of: str, label: str, values: range, value: int) -> Part:
            steps = [words[step].format(what=label) for step in ("fewer", "more")]
            return parts.slider("build", label, values, steps=steps, **_sets(of, value))

        bags = {name: text(self.lang, f"open_lab.bag.{name}.name") for name in BAGS}
        balls = zip(COLOURS, problem.urn, strict=True) if problem.name == "urn" else ()
        drawn = text(self.lang, f"open_lab.bag.{problem.name}.draws")
        return parts.stack(
            parts.words(words["bag"], "heading"),
            parts.choice(
                "build",
                "",
                bags,
                art=[_ART[name] for name in BAGS],
                named=True,
                **_sets("name", problem.name),
            ),
            parts.stack(
                *(slider(colour, words["balls"][colour], range(MOST_BALLS + 1), n) for colour, n in balls)
            ),
            problem.has_ticket
            and slider("played", words["played"], range(1, len(PLAYED) + 1), problem.played),
            slider("draws", drawn, range(1, problem.most_draws + 1), problem.draws),
            problem.bag.replace is None
            and parts.switch("build", words["replace"], **_sets("replace", problem.replace)),
        )

    def _question(self) -> Part:
        problem, words, given = self.problem, self.words, self.problem.given
        asked = {kind: words[kind] for kind in ("event", "quantity")}
        return parts.stack(
            parts.group(
                parts.words(words["ask"], "heading"),
                parts.choice(
                    "build", "", asked, **_sets("asks", "quantity" if problem.quantity else "event")
                ),
            ),
            parts.group(*self._measure(problem.quantity, "quantity", problem.measures))
            if problem.quantity
            else self._members("E", problem.event, "event"),
            parts.group(
                *(() if problem.quantity else self._ending("E", problem.event, "event")),
                not given and parts.button("extend", f"+ {words['given']}", "given"),
            ),
            given is not None and parts.words(words["given"], "heading"),
            given is not None
            and parts.stack(
                self._members("H", given, "given"), parts.group(*self._ending("H", given, "given"))
            )
            | {"label": words["given"]},
        )

    def _members(self, name: str, event: Event, at: str) -> Part:
        """One under the other, with their join between them."""
        if isinstance(event, Piece):
            return parts.stack(None, self._piece("", event, at))
        joins = {join: self.words[join] for join in JOINS}
        shown: list[Maybe] = []
        for n, (letter, member) in enumerate(members_of(name, event).items()):
            place = f"{at} {n}"
            # A piece of the whole can open a bracket, with the join that the whole does not have.
            opens = "" if " " in at else "or" if event.join == "and" else "and"
            shown += [
                n > 0 and parts.choice("build", "", joins, **_sets(f"{at} join {n}", event.join)),
                self._piece(letter, member, place, opens)
                if isinstance(member, Piece)
                else self._bracket(letter, member, place),
            ]
        return parts.stack(*shown)

    def _piece(self, name: str, piece: Piece, at: str, opens: str = "") -> Part:
        problem, words = self.problem, self.words
        what, kind = self._measure(piece, at, (*problem.measures, "draw"))
        tests = {test: words["tests"][test] for test in tests_of(piece.what)}
        amounts = {n: str(n) for n in problem.span(piece.what, piece.test)}
        said = phrase(piece, problem, self.lang)
        return parts.stack(
            self._heading(f"{name}: {said}" if name else said, at),
            parts.group(
                what,
                piece.what != "draw"
                and parts.menu("build", words["test"], tests, **_sets(f"{at} test", piece.test)),
                parts.menu("build", words["number"], amounts, **_sets(f"{at} n", piece.n)),
                kind,
                parts.switch("build", words["not"], **_sets(f"{at} negated", piece.negated)),
            ),
            # The button stands where the bracket will have its own, and so keeps the focus.
            bool(opens)
            and parts.group(
                *(join == opens and self._add(at, join, f"({name} {words[join]} …)") for join in JOINS)
            ),
        ) | {"look": "piece", "label": said}

    def _bracket(self, name: str, group: Group, at: str) -> Part:
        said = f"{name}: {formula(name, group, self.lang, 'words')}"
        return parts.stack(
            self._heading(said, at),
            self._members(name, group, at),
            parts.group(*self._ending(name, group, at)),
        ) | {"look": "bracket", "label": said}

    def _heading(self, said: str, at: str) -> Part:
        drop = parts.button("unbuild", "✕", at) | {"spoken": self.words["drop"].format(what=said)}
        return parts.group(parts.words(said, "heading"), at != "event" and drop)

    def _measure(self, piece: Piece, at: str, whats: tuple[str, ...]) -> tuple[Part, Maybe]:
        words, alone = self.words, self.problem.draws == 1
        named = {what: words["what"]["number" if alone and what == "sum" else what] for what in whats}
        form = "many" if piece.what == "count" and (piece.n != 1 or at == "quantity") else "one"
        kinds = {kind: kind_words(kind, self.lang)[form] for kind in self.problem.bag.kinds}
        return (
            parts.menu("build", words["measure"], named, **_sets(f"{at} what", piece.what)),
            piece.has_kind and parts.menu("build", words["kind"], kinds, **_sets(f"{at} of", piece.of)),
        )

    def _ending(self, name: str, event: Event, at: str) -> list[Maybe]:
        """What can be added to it, and a group's "not". Another join puts a group in brackets."""
        if isinstance(event, Piece):
            return [self._add(at, join, f"{self.words[join]} …") for join in ("and", "or")]
        can_nest, has_room = " " not in at and event.is_flat, len(event.members) < MOST_JOINED
        opposite = formula(name, replace(event, negated=True), self.lang, "words")
        return [
            *(
                (has_room if join == event.join else can_nest and join != "one")
                and self._add(at, join, f"{self.words['another' if join == 'one' else join]} …")
                for join in JOINS
            ),
            parts.switch("build", opposite, **_sets(f"{at} negated", event.negated)),
        ]

    def _add(self, at: str, join: str, label: str) -> Maybe:
        whole = getattr(self.problem, at.split()[0])
        return len(pieces_of(whole)) < MOST_PIECES and parts.button("extend", f"+ {label}", f"{at} {join}")
