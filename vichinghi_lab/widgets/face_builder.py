"""Lesson 2: build a face, count all the faces, and see which look like it."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb
from random import Random
from typing import Any

from ipywidgets import HBox, VBox

from .. import art
from ..activities.prediction import Prediction
from ..engine import ALL_FACES, TRAITS, Face, Viking
from ..locales import lookup
from ..plots.faces import as_face, piles, plot_all_faces, plot_face_tree, plot_shared_traits
from .explorer_guess import LockCard
from .explorer_readout import chance_tile, paragraph, tile, tiles
from .workbench import Workbench, reveal

_VIEWS = ("tree", "grid", "shared")


class FaceBuilder(Workbench):
    """Pick four traits, and see the face in the tree, in the grid and among its look-alikes.

    `face` is a viking, or four numbers from 0 to 2. `view` is "tree", "grid" or "shared". The learner
    can build at once; the tree and the grid wait for one guess, and the shared traits for another.
    """

    def __init__(
        self,
        source: object = None,
        *,
        face: Viking | Sequence[int] | None = None,
        view: str = "tree",
        lang: str | None = None,
        seed: int | str | None = None,
        guess: bool = True,
    ) -> None:
        super().__init__(source, lang=lang, seed=seed, guess=guess)
        first = self.deck.families[0][0].face if face is None else as_face(face, self.lang)
        self._dice = Random(self._seed_for("faces"))
        self._pickers = [
            self._trait_buttons(trait, value) for trait, value in zip(TRAITS, first, strict=True)
        ]
        views = {name: self._say(f"faces.view.{name}") for name in _VIEWS}
        self._view = self._choice("", views, self._one_of("view", view, _VIEWS))
        counts = {-1: self._say("faces.all")} | {count: str(count) for count in range(len(TRAITS) + 1)}
        self._shared = self._choice(self._say("faces.light"), counts, -1)
        self._portrait, self._words, self._numbers = self._html(), self._html(), self._html()
        self._plot = self._pane()
        self._locks = {
            "total": self._number_lock("total", len(ALL_FACES), 200),
            "shared": self._number_lock("shared", len(piles(first)[1]), len(ALL_FACES)),
        } if guess else {}  # fmt: skip
        self._question = VBox()
        pictures = {
            f".vk-{trait} button:nth-of-type({value + 1})": art.trait_svg(trait, value, lang=self.lang)
            for trait in TRAITS
            for value in range(3)
        }
        beside = VBox([self._words, self._button(self._say("faces.surprise"), self._surprise)])
        bench = self._bench(
            [HBox([self._portrait, beside]).add_class("vk-portrait"), *self._pickers],
            [self._view, self._question, self._shared, self._plot, self._numbers],
        )
        bench.children[0].add_class("vk-builder")
        self._lay_out(self._pictures(pictures), bench)

    @property
    def face(self) -> Face:
        """The face that is built."""
        return Face(*(buttons.value for buttons in self._pickers))

    @property
    def data(self) -> dict[str, Any]:
        """`sharing[k]` lists the faces that share exactly k traits with `face`; `counts[k]` counts them."""
        groups = piles(self.face)
        return {
            "face": list(self.face),
            "faces": len(ALL_FACES),
            "counts": [len(group) for group in groups],
            "sharing": [[list(other) for other in group] for group in groups],
            "cards_in_deck": sum(card.face == self.face for card in self.deck),
            "guesses": {
                name: float(lock.lock.value) for name, lock in self._locks.items() if lock.lock.locked
            },
        }

    def describe(self) -> str:
        lock = self._lock_in_view()
        return str(lock.question["prompt"]) if lock and not lock.lock.locked else super().describe()

    def _trait_buttons(self, trait: str, value: int) -> Any:
        words = dict(enumerate(lookup(self.lang, f"art.value.{trait}")))
        buttons = self._choice(self._say(f"art.trait.{trait}").capitalize(), words, value)
        return buttons.add_class("vk-trait").add_class(f"vk-{trait}")

    def _number_lock(self, name: str, truth: int, most: int) -> LockCard:
        question = self._say(f"faces.ask_{name}")
        prediction = Prediction.of(question, self.lang, truth, between=(0, most), whole=True)
        return LockCard(self, name, self._refresh, prediction)

    def _lock_in_view(self) -> LockCard | None:
        if not self._locks or self._view.value == "shared":
            return self._locks.get("shared")
        # The second question gives the first one's answer away.
        spoiled = self._locks["shared"].lock.locked and not self._locks["total"].lock.locked
        return None if spoiled else self._locks["total"]

    def _surprise(self) -> None:
        other = self._dice.choice([face for face in ALL_FACES if face != self.face])
        for buttons, value in zip(self._pickers, other, strict=True):
            buttons.value = value

    def _refresh(self) -> None:
        face, view, lock = self.face, self._view.value, self._lock_in_view()
        cards = self.data["cards_in_deck"]
        self._portrait.value = art.face_svg(face, lang=self.lang, width=116)
        self._words.value = paragraph(self._say("faces.lead"), "vk-heading") + paragraph(
            self._say("faces.in_deck" if cards else "faces.not_in_deck", n=cards), "vk-muted"
        )
        self._question.children = [lock] if lock else []
        shown = lock is None or lock.lock.locked
        reveal(self._view, shown or any(each.lock.locked for each in self._locks.values()))
        reveal(self._shared, shown and view == "shared")
        if not shown:
            self._plot.clear()
            self._numbers.value = ""
            return
        if view == "shared":
            self._show_shared(face, self._shared.value)
        else:
            self._plot.show(plot_face_tree if view == "tree" else plot_all_faces, face)
            self._numbers.value = tiles(
                tile(self._say("faces.tile_total"), str(len(ALL_FACES)), "3 × 3 × 3 × 3", role="exact"),
                tile(self._say("faces.tile_deck"), str(len(self.deck.families)), self._say("faces.of_all")),
            )
        if lock:
            lock.tell()

    def _show_shared(self, face: Face, shared: int) -> None:
        if shared < 0:
            self._plot.show(plot_shared_traits, face)
            self._numbers.value = paragraph(self._say("faces.try"), "vk-note")
            return
        self._plot.show(plot_all_faces, face, shared)
        count, traits = len(piles(face)[shared]), lookup(self.lang, "faces.sharing")[shared]
        factors = [ways for ways in (comb(len(TRAITS), shared), *[2] * (len(TRAITS) - shared)) if ways > 1]
        self._numbers.value = tiles(
            tile(
                self._say("faces.tile_count", traits=traits),
                str(count),
                " × ".join(map(str, factors)),
                role="mine",
            ),
            chance_tile(self._say("faces.tile_chance"), Fraction(count, len(ALL_FACES)), self.lang),
        ) + paragraph(lookup(self.lang, "faces.why")[shared])
