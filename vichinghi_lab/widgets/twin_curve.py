"""Twin curve: how the probability of twins grows with the hand, and that of a shared birthday."""

from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import Any, ClassVar

from .. import exact
from ..activities.sketch import Sketch
from ..plots.twin_curves import CURVES, plot_twin_curves
from .explorer import Explorer
from .explorer_guess import LockCard
from .explorer_readout import chance_tile, paragraph, tiles

_DAYS = 365
_PARTY, _CROWD = 80, 400
_AT_LEAST = {"twins": 2, "triplet": 3}
_ROLES = {"twins": "exact", "triplet": "triplet", "mine": "twin-of-mine"}
_MOST_KNOTS = 30
_MOST_POINTS = 200

# A deck's family sizes, or None for birthdays.
World = tuple[int, ...] | None


@lru_cache(maxsize=8)
def _whole_curve(world: World, at_least: int) -> list[Fraction]:
    return exact.twins_curve(world, at_least) if world else exact.birthday_curve(_DAYS, _CROWD, at_least)


@lru_cache(maxsize=2048)
def _chance(world: World, name: str, size: int) -> Fraction:
    if name in _AT_LEAST:
        return _whole_curve(world, _AT_LEAST[name])[size]
    return exact.p_twin_of_mine(world, size) if world else exact.p_my_birthday(_DAYS, size)


def _certain_at(world: World, name: str) -> int | None:
    """By the pigeonhole principle. My card's twins stay out until all the other families are used up."""
    if name in _AT_LEAST:
        return exact.certain_at(world, _AT_LEAST[name]) if world else _DAYS * (_AT_LEAST[name] - 1) + 1
    return sum(world) - min(world) + 2 if world and min(world) > 1 else None


class TwinCurve(Explorer):
    """Draw a guess of the curve, then see it: any twins, a triplet, a twin of my card, and birthdays.

    `source` is a Deck or a Table. `event` is the curve to guess: "twins", "triplet" or "mine". With
    `birthdays=True` it starts with people and 365 days. `hand` is where the marker starts.
    """

    _styles: ClassVar[tuple[str, ...]] = ("twin_curve.css",)

    def __init__(
        self,
        source: object = None,
        *,
        hand: int | None = None,
        event: str = "twins",
        birthdays: bool = False,
        lang: str | None = None,
        seed: int | str | None = None,
        guess: bool = True,
    ) -> None:
        super().__init__(source, lang=lang, seed=seed, guess=guess)
        self._asked = ("birthdays" if birthdays else "cards", self._one_of("event", event, CURVES))
        worlds = {each: self._say(f"twin_curve.{each}.name") for each in ("cards", "birthdays")}
        self._kind = self._choice("", worlds, self._asked[0], self._change_world)
        self._shown = {name: self._switch("", name == event) for name in CURVES}
        self._far = self._switch("", event != "twins", self._fit_slider)
        last = self._last()
        if hand is None:
            hand = self._usual_hand() if self._own_hands() and not birthdays else self._even_chance()
        self._hand = self._slider("", self._whole("hand", hand, 0, self._end()), 0, self._end())
        with self._quietly():
            self._far.value |= hand > last
            self._fit_slider()
        self._why, self._tiles, self._plot = self._html(), self._html(), self._pane(height=340)
        if guess:
            knots = sorted({*range(0, last, ceil(last / _MOST_KNOTS)), last})
            words = f"twin_curve.{self._asked[0]}"
            question = self._say(f"{words}.question.{event}", cards=len(self.deck))
            truth = [_chance(self._world, event, knot) for knot in knots]
            sketch = Sketch(question, self.lang, words, knots, truth)
            self._lock = LockCard(self, (self._world, event), self._on_lock, sketch)
        self._lay_out(
            self._row(self._kind, self._hand),
            self._row(*self._shown.values(), self._far),
            self._beside(self._plot, self._tiles),
            self._why,
        )

    @property
    def data(self) -> dict[str, Any]:
        """Each of the `curves` has a probability for each of the `hands`. `guess` is {hand: probability}."""
        hands, world = self._sizes(), self._world
        return {
            "sizes": list(self.deck.sizes),
            "birthdays": world is None,
            "hand": self._hand.value,
            "at_hand": {name: float(_chance(world, name, self._hand.value)) for name in CURVES},
            "hands": hands,
            "curves": {name: [float(_chance(world, name, size)) for size in hands] for name in CURVES},
            "certain_at": {name: _certain_at(world, name) for name in CURVES},
            "guess": self._drawn(),
        }

    @property
    def _world(self) -> World:
        return self.deck.sizes if self._kind.value == "cards" else None

    def _end(self) -> int:
        return len(self.deck) if self._world else _CROWD

    def _near(self) -> int:
        """A round size a little past the one where twins are certain, or the deck if that is little more."""
        if not self._world:
            return _PARTY
        near = 10 * ceil(1.15 * (exact.certain_at(self.deck) or len(self.deck)) / 10)
        return near if 1.5 * near < len(self.deck) else len(self.deck)

    def _last(self) -> int:
        return self._end() if self._far.value else self._near()

    def _even_chance(self) -> int:
        last = self._last()
        return next((size for size in range(last) if 2 * _chance(self._world, "twins", size) >= 1), last)

    def _sizes(self) -> list[int]:
        """Every size on a short axis; on a long one, enough for a smooth line and all that are marked."""
        last = self._last()
        marked = [_certain_at(self._world, name) or 0 for name in CURVES]
        every = {*range(0, last, ceil(last / _MOST_POINTS)), *range(40), *marked, self._hand.value, last}
        return sorted(size for size in every if size <= last)

    def _drawn(self) -> dict[int, float] | None:
        return (
            dict(zip(self._lock.lock.prediction.knots, self._guess, strict=True))
            if self._lock and self._guess
            else None
        )

    def _fit_slider(self) -> None:
        self._hand.max = self._last()

    def _change_world(self) -> None:
        self._fit_slider()
        self._hand.value = self._even_chance()

    def _restart(self) -> None:
        if self._kind.value != self._asked[0]:
            self._kind.value = self._asked[0]
            self._change_world()
        for name, switch in self._shown.items():
            switch.value = name == self._asked[1]

    def _refresh(self) -> None:
        self._tell()
        world, hand, words = self._world, self._hand.value, f"twin_curve.{self._kind.value}"
        names = [name for name in CURVES if self._shown[name].value]
        sizes = self._sizes()
        curves = {name: {size: _chance(world, name, size) for size in sizes} for name in names}
        guess = self._drawn() if self._kind.value == self._asked[0] and self._asked[1] in names else None
        self._plot.show(plot_twin_curves, curves, hand=hand, guess=guess, birthdays=world is None)
        titles = {name: self._say(f"{words}.title.{name}") for name in CURVES}
        self._tiles.value = tiles(
            *(chance_tile(titles[name], curves[name][hand], self.lang, role=_ROLES[name]) for name in names)
        )
        for name, switch in self._shown.items():
            switch.description = titles[name]
        self._hand.description = self._say(f"{words}.axis")
        self._far.description = self._say(f"{words}.far", n=self._end())
        self._far.layout.display = None if self._near() < self._end() else "none"
        self._why.value = paragraph(" ".join(self._pigeonhole(name, words) for name in names), "vk-note")

    def _pigeonhole(self, name: str, words: str) -> str:
        certain = _certain_at(self._world, name)
        if certain is None:
            return self._say(f"{words}.never.{name}")
        return self._say(f"{words}.why.{name}", n=certain, most=certain - 1)
