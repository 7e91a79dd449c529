"""Face builder: build a face, count all the faces, and see which look like it."""

from collections.abc import Sequence
from math import comb
from random import Random
from typing import Any

from ..art.names import name_of
from ..charts import faces
from ..charts.chart import Chart
from ..engine import ALL_FACES, TRAITS, Face, Viking
from ..locales import lookup
from . import parts
from .explorer import Explorer, Learner
from .lock import Lock
from .parts import Maybe
from .prediction import Prediction

_VIEWS = ("tree", "grid", "shared")
_PILES = -1  # in place of a number of shared traits to light up


class FaceBuilder(Explorer):
    """Pick four traits, and see the face in the tree, in the grid and among its look-alikes.

    `face` is a viking, or four numbers from 0 to 2. `view` is "tree", "grid" or "shared". The learner
    can build at once; the tree and the grid wait for one guess, and the shared traits for another.
    """

    options = ("face", "view")
    face: Face
    view: str

    def __init__(
        self, learner: Learner, *, face: Viking | Sequence[int] | None = None, view: str = "tree"
    ) -> None:
        super().__init__(learner)
        self.set("face", self.deck.families[0][0] if face is None else face)
        self.set("view", view)
        self._first_view, self._lit, self._built = self.view, _PILES, [self.face]
        self._dice = Random(self.seed_for("faces"))
        questions = [
            ("total", len(ALL_FACES), 200),
            ("shared", len(faces.alike(self.face)[1]), len(ALL_FACES)),
        ]
        # The class's chart is of the first guess.
        for name, truth, most in reversed(questions) if view == "shared" else questions:
            prompt = self.say(f"faces.ask_{name}")
            self.ask(Prediction.of(prompt, self.lang, truth, between=(0, most), whole=True), name, name)

    def allowed(self, option: str) -> Sequence[Any]:
        return _VIEWS

    def checked(self, option: str, value: Any) -> Any:
        return faces.as_face(value, self.lang) if option == "face" else super().checked(option, value)

    def changed(self, option: str) -> None:
        if self.face not in self._built:
            self._built.append(self.face)

    def restart(self) -> None:
        if not self._guesses():
            self.view, self._lit, self._built = self._first_view, _PILES, [self.face]

    @property
    def lock(self) -> Lock | None:
        if self.view == "shared":
            return self.locks.get("shared")
        # The second question gives the first one's answer away.
        return None if self._guesses().keys() == {"shared"} else self.locks.get("total")

    @property
    def data(self) -> dict[str, Any]:
        """`sharing[k]` lists the faces that share exactly k traits with `face`; `counts[k]` counts them."""
        groups = faces.alike(self.face)
        return {
            "face": list(self.face),
            "faces": len(ALL_FACES),
            "counts": [len(group) for group in groups],
            "sharing": [[list(other) for other in group] for group in groups],
            "cards_in_deck": self._cards(),
            "guesses": self._guesses(),
        }

    def _guesses(self) -> dict[str, float]:
        return {name: float(lock.value) for name, lock in self.locks.items() if lock.locked}

    def _cards(self) -> int:
        return sum(len(family) for family in self.deck.families if family[0].face == self.face)

    # The experiment.

    def do_trait(self, trait: str, value: int) -> None:
        self.set("face", self.face._replace(**{trait: value}))

    def do_pick(self, number: int) -> None:
        self.set("face", ALL_FACES[number])

    def do_surprise(self) -> None:
        self.set("face", self._dice.choice([face for face in ALL_FACES if face != self.face]))

    def do_light(self, shared: int) -> None:
        self._lit = shared

    def experiment(self) -> Any:
        return [self._lit, self.result()]

    def resume(self, experiment: Any) -> None:
        self._lit, self._built = experiment[0], [ALL_FACES[number] for number in experiment[1]]

    # The class.

    def result(self) -> Any:
        return [*map(ALL_FACES.index, self._built)]

    def together(self, guesses: Sequence[Any], results: Sequence[Any], revealed: bool) -> Sequence[Maybe]:
        built = [ALL_FACES[number] for number in sorted(set().union(*results))]
        if self.view == "shared":
            wall = revealed and self.chart()
        else:
            wall = bool(built) and faces.found(built, of_all=revealed, lang=self.lang, width=self.width)
        shown = parts.stack(parts.chart(wall)) if wall else None
        return [*super().together(guesses, results, revealed), shown]

    # What is shown.

    def chart(self) -> Chart:
        how: dict[str, Any] = {"lang": self.lang, "width": self.width}
        if self.view == "shared":
            return (
                faces.piles(self.face, **how)
                if self._lit == _PILES
                else faces.grid(self.face, self._lit, **how)
            )
        chart = (faces.tree if self.view == "tree" else faces.grid)(self.face, **how)
        chart.pick, chart.values = "pick", range(len(ALL_FACES))
        return chart

    def whole_page(self) -> Sequence[Maybe]:
        """The learner builds before any guess, so the question stands beside the bench."""
        is_open = not self.lock or self.lock.locked
        views = {name: self.say(f"faces.view.{name}") for name in _VIEWS}
        counting = parts.stack(
            (is_open or bool(self._guesses())) and parts.choice("view", "", views),
            self.question(),
            parts.stack(*self.page()) if is_open else self.view != "shared" and self._collection(),
        )
        return [parts.group(self._bench(), counting, look="bench")]

    def page(self) -> Sequence[Maybe]:
        say, chart = self.say, parts.chart(self.chart())
        if self.view != "shared":
            total = parts.tile(say("faces.tile_total"), str(len(ALL_FACES)), "3 × 3 × 3 × 3", ink="exact")
            built = self._out_of_all(say("faces.tile_built"), len(self._built), "mine")
            return [
                None,
                chart,
                parts.tiles(total, built, self._out_of_all(say("faces.tile_deck"), len(self.deck.families))),
            ]
        counts = {_PILES: say("faces.all")} | {n: str(n) for n in range(len(TRAITS) + 1)}
        light = parts.choice("light", say("faces.light"), counts, value=self._lit)
        if self._lit == _PILES:
            return [light, chart, parts.words(say("faces.try"), "note")]
        title = say("faces.tile_count", traits=lookup(self.lang, "faces.sharing")[self._lit])
        factors = [
            ways for ways in (comb(len(TRAITS), self._lit), *[2] * (len(TRAITS) - self._lit)) if ways > 1
        ]
        count = len(faces.alike(self.face)[self._lit])
        share = self.out_of(count, len(ALL_FACES))
        working = f"{' × '.join(map(str, factors))} = {share}" if factors else share
        tile = parts.tile(title, str(count), working, ink="mine")
        return [light, chart, parts.tiles(tile, parts.words(lookup(self.lang, "faces.why")[self._lit]))]

    def _out_of_all(self, title: str, count: int, ink: str = "") -> Maybe:
        return parts.tile(title, str(count), self.say("faces.of_all"), ink=ink)

    def _bench(self) -> Maybe:
        say, cards = self.say, self._cards()
        pickers = [
            parts.choice(
                "trait",
                say(f"art.trait.{trait}").capitalize(),
                dict(enumerate(lookup(self.lang, f"art.value.{trait}"))),
                art=[f"{trait}{n}" for n in range(3)],
                of=trait,
                value=value,
            )
            for trait, value in zip(TRAITS, self.face, strict=True)
        ]
        beside = parts.stack(
            parts.words(say("faces.lead"), "heading"),
            parts.words(say("faces.in_deck" if cards else "faces.not_in_deck", n=cards), "muted"),
            parts.group(parts.button("surprise", say("faces.surprise"))),
        )
        portrait = parts.group(parts.cards([name_of(self.face)], size=120), beside, look="portrait")
        return parts.stack(portrait, parts.group(*pickers))

    def _collection(self) -> Maybe:
        return parts.cards(map(name_of, self._built), self.say("faces.built", n=len(self._built)), size=44)
