"""Twin curve: how the probability of twins grows with the hand, and that of a shared birthday."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import Any

from .. import exact
from ..charts import curves
from ..charts.chart import DRAW_MS, Chart
from ..charts.curves import CURVES, INKS
from . import parts
from .explorer import AT_LEAST, SWITCH, Explorer, Learner
from .parts import Maybe
from .sketch import Sketch

_DAYS = 365
_PARTY, _CROWD = 80, 400
_MOST_KNOTS = 30
_MOST_POINTS = 200

# A deck's family sizes, or None for birthdays.
World = tuple[int, ...] | None


@lru_cache(maxsize=8)
def _whole_curve(world: World, at_least: int) -> list[Fraction]:
    return exact.twins_curve(world, at_least) if world else exact.birthday_curve(_DAYS, _CROWD, at_least)


@lru_cache(maxsize=2048)
def _chance(world: World, name: str, size: int) -> Fraction:
    if name in AT_LEAST:
        return _whole_curve(world, AT_LEAST[name])[size]
    return exact.p_twin_of_mine(world, size) if world else exact.p_my_birthday(_DAYS, size)


@lru_cache(maxsize=32)
def _certain_at(world: World, name: str) -> int | None:
    """By the pigeonhole principle. My card's twins stay out until all the other families are used up."""
    if name in AT_LEAST:
        return exact.certain_at(world, AT_LEAST[name]) if world else _DAYS * (AT_LEAST[name] - 1) + 1
    return sum(world) - min(world) + 2 if world and min(world) > 1 else None


class TwinCurve(Explorer):
    """Draw a guess of the curve, then see it: any twins, a triplet, a twin of my card, and birthdays.

    `source` is a Deck or a Table. `event` is the curve to guess: "twins", "triplet" or "mine". With
    `birthdays=True` it starts with people and 365 days. `hand` is where the marker starts.
    """

    options = ("birthdays", "event", "hand")
    birthdays: bool
    event: str
    hand: int

    def __init__(
        self, learner: Learner, *, hand: int | None = None, event: str = "twins", birthdays: bool = False
    ) -> None:
        super().__init__(learner)
        self.set("birthdays", birthdays)
        self.set("event", event)
        self._shown, self._far = [self.event], self.event != "twins"
        usual = self.usual_hand() if self.own_hands() and not birthdays else self._even_chance()
        self.set("hand", usual if hand is None else hand)
        self._far |= self.hand > self._last()
        # How far the marker has been taken, among cards and among people.
        self._reached = [0, 0]
        self._reached[self.birthdays] = 0 if hand is None else self.hand
        self._asked, self._at_first = (self.birthdays, self.event), self.saved()
        last, world = self._last(), self._world
        self._knots = sorted({*range(0, last, ceil(last / _MOST_KNOTS)), last})
        prompt = self.say(f"{self._words}.question.{self.event}", cards=len(self.deck))
        truth = [_chance(world, self.event, knot) for knot in self._knots]
        self.ask(Sketch(prompt, self.lang, self._words, self._knots, truth), (world, self.event))

    def allowed(self, option: str) -> Sequence[Any]:
        return range(self._end() + 1) if option == "hand" else CURVES if option == "event" else SWITCH

    def changed(self, option: str) -> None:
        if option == "birthdays":
            self.hand = self._even_chance()
        elif option == "event":
            self._shown = [self.event]
        else:
            self._far |= self.hand > self._last()
            self._reached[self.birthdays] = max(self._reached[self.birthdays], self.hand)

    def restart(self) -> None:
        self.restore(self._at_first)
        if self.guess is not None:
            self.start(iter([DRAW_MS]))

    @property
    def data(self) -> dict[str, Any]:
        """Each of the `curves` has a probability for each of the `hands`. `guess` is {hand: probability}."""
        curve = self._curves(CURVES)
        return {
            "sizes": list(self.deck.sizes),
            "birthdays": self.birthdays,
            "hand": self.hand,
            "at_hand": {name: float(curve[name][self.hand]) for name in CURVES},
            "hands": list(curve["twins"]),
            "curves": {name: [*map(float, curve[name].values())] for name in CURVES},
            "certain_at": {name: _certain_at(self._world, name) for name in CURVES},
            "guess": self._drawn(),
        }

    # The experiment.

    def do_curve(self, name: str, shown: bool) -> None:
        self._shown = [each for each in CURVES if (shown if each == name else each in self._shown)]

    def do_far(self, far: bool) -> None:
        self._far = bool(far)
        self.hand = min(self.hand, self._last())

    def do_mark(self, size: int) -> None:
        self.set("hand", min(size, self._last()))

    def experiment(self) -> Any:
        return [self._shown, self._far, *self._reached]

    def resume(self, experiment: Any) -> None:
        self._shown, self._far, *self._reached = experiment

    def together(self, guesses: Sequence[Any], results: Sequence[Any], revealed: bool) -> Sequence[Maybe]:
        exact = self._curves([self.event] * revealed)
        return [parts.chart(curves.sketches(self._knots, guesses, exact, self._words, self.lang))]

    @property
    def _world(self) -> World:
        return None if self.birthdays else self.deck.sizes

    def _end(self) -> int:
        return _CROWD if self.birthdays else len(self.deck)

    def _near(self) -> int:
        """A round size a little past the one where twins are certain, or the deck if that is little more."""
        if self.birthdays:
            return _PARTY
        near = 10 * ceil(1.15 * (_certain_at(self._world, "twins") or len(self.deck)) / 10)
        return near if 1.5 * near < len(self.deck) else len(self.deck)

    def _last(self) -> int:
        return self._end() if self._far else self._near()

    def _even_chance(self) -> int:
        last = self._last()
        return next((size for size in range(last) if 2 * _chance(self._world, "twins", size) >= 1), last)

    def _curves(self, names: Sequence[str]) -> dict[str, dict[int, Fraction]]:
        """Every size on a short axis; on a long one, enough for a smooth line and all that are marked."""
        last, world = self._last(), self._world
        marked = [_certain_at(world, name) or 0 for name in CURVES]
        every = sorted({*range(0, last, ceil(last / _MOST_POINTS)), *range(40), *marked, self.hand, last})
        return {name: {size: _chance(world, name, size) for size in every if size <= last} for name in names}

    def _drawn(self) -> dict[int, float] | None:
        return dict(zip(self._knots, self.guess, strict=True)) if self.guess else None

    def _is_found(self, name: str) -> bool:
        """Where a curve becomes certain, and why, is for the learner to find by taking the marker there."""
        return self._reached[self.birthdays] >= min(_certain_at(self._world, name) or 0, self._end())

    # What is shown.

    @property
    def _words(self) -> str:
        return curves.words_for(self.birthdays)

    @property
    def shows_answer(self) -> bool:
        return not self.busy

    def chart(self) -> Chart:
        asked = self.birthdays == self._asked[0] and self._asked[1] in self._shown
        chart = curves.twin_curves(
            self._curves(self._shown),
            hand=self.hand,
            guess=self._drawn() if asked else None,
            birthdays=self.birthdays,
            pins=[*filter(self._is_found, self._shown)],
            lang=self.lang,
        )
        # The axis holds still while curves come and go.
        chart.x, chart.pick = curves.sizes_axis(self._last(), self._words, self.lang), "mark"
        return chart

    def page(self) -> Sequence[Maybe]:
        say, words = self.say, self._words
        titles = {name: say(f"{words}.title.{name}") for name in CURVES}
        steps = say("twin_curve.fewer"), say("twin_curve.more")
        far = say(f"{words}.far", n=self._end())
        tiles = (
            parts.chance_tile(titles[name], _chance(self._world, name, self.hand), self.lang, ink=INKS[name])
            for name in self._shown
        )
        return [
            parts.group(
                parts.choice(
                    "birthdays", "", {each: say(f"{curves.words_for(each)}.name") for each in SWITCH}
                ),
                parts.slider("hand", say(f"{words}.axis"), range(self._last() + 1), steps=steps),
            ),
            parts.group(
                *(parts.switch("curve", titles[name], of=name, value=name in self._shown) for name in CURVES),
                self._near() < self._end() and parts.switch("far", far, value=self._far),
            ),
            parts.group(parts.chart(self.chart()), parts.tiles(*tiles), look="beside"),
            parts.words(" ".join(self._why()), "note"),
        ]

    def _why(self) -> list[str]:
        said = [self.say("twin_curve.birthdays.year")] * self.birthdays
        for name in filter(self._is_found, self._shown):
            if certain := _certain_at(self._world, name):
                said.append(self.say(f"{self._words}.why.{name}", n=certain, most=certain - 1))
            else:
                said.append(self.say(f"{self._words}.never.{name}"))
        return said + [self.say("twin_curve.find")] * (not all(map(self._is_found, self._shown)))
