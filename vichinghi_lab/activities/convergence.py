"""Convergence: frequencies settle down, and yet nothing is ever due."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import exact
from ..charts import runs as charts
from ..charts.chart import DRAW_MS, Chart
from ..locales import numbers, text
from ..maths import simulate
from ..maths.frequencies import after_droughts, funnel
from . import parts
from .explorer import AT_LEAST, Explorer, Job, Learner
from .parts import Maybe
from .prediction import Prediction, closeness

_VIEWS = ("funnel", "due")
_LENGTHS = (10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)
_MOST_RUNS = 10
_LONGEST_SPELL = 6
_ASKED_SPELL = 3
_BEADS = 60
_STEPS = 8

_curve = lru_cache(maxsize=8)(exact.twins_curve)


class _AfterMisses(Prediction):
    """A guess a little above the truth is the gambler's fallacy itself, and is not to be called close."""

    def verdict(self, value: Fraction, truth: Fraction) -> str:
        if closeness(value, truth, "chance") == "spot_on":
            return super().verdict(value, truth)
        return text(self.lang, "convergence.no_memory")


class Convergence(Explorer):
    """Several runs of a frequency close in on the exact value, and "it is due now" is put to the test.

    `source` is a Deck, or a Table, whose hands then make one more run. `hand` is the number of cards and
    `event` is "twins" or "triplet". There are `runs` runs of `hands` hands. `view="due"` starts with the
    gambler's fallacy, and asks about that.
    """

    options = ("hand", "event", "view", "runs", "hands", "misses")
    hand: int
    event: str
    view: str
    runs: int
    hands: int

    def __init__(
        self,
        learner: Learner,
        *,
        hand: int | None = None,
        event: str | None = None,
        view: str = "funnel",
        runs: int = 5,
        hands: int | None = None,
    ) -> None:
        super().__init__(learner)
        self._set_near_even(hand, event)
        self.set("view", view)
        self.set("runs", runs)
        self.set("hands", (200 if view == "funnel" else 2000) if hands is None else hands)
        self.misses, self._shuffles, self._so_far = _ASKED_SPELL, 0, 0
        self._asked, self._first_hands = (self.hand, self.event, self.view), self.hands
        self._kept: tuple[object, NDArray[np.int8]] | None = None
        p = self._chance(self.hand, self.event)
        # No dry spell can be asked about where the event is certain.
        about = self.view if p < 1 else "funnel"
        prompt = self.say(
            f"convergence.{self.event}.{about}",
            cards=self.say("convergence.cards", n=self.hand),
            chance=numbers.percent(p, self.lang),
        )
        asked = (_AfterMisses if about == "due" else Prediction).of(prompt, self.lang, p)
        self.ask(asked, (self.deck.sizes, self._asked))

    def _set_near_even(self, hand: int | None, event: str | None) -> None:
        """What is not given is chosen to be as near to an even chance as it can: there is most to see."""
        events = list(AT_LEAST) if event is None else [self.checked("event", event)]
        if hand is None and not (self.learner.players or self.own_hands()):
            events = events[:1]
            hand = min(
                self.allowed("hand"), key=lambda n: (abs(2 * self._chance(n, events[0]) - 1), abs(n - 7))
            )
        self.set("hand", self.usual_hand() if hand is None else hand)
        self.set("event", min(events, key=lambda each: abs(2 * self._chance(self.hand, each) - 1)))

    def allowed(self, option: str) -> Sequence[Any]:
        most = {"hand": len(self.deck), "runs": _MOST_RUNS, "hands": _LENGTHS[-1], "misses": _LONGEST_SPELL}
        if option in most:
            return range(2 if option == "hands" else 1, most[option] + 1)
        return _VIEWS if option == "view" else tuple(AT_LEAST)

    def changed(self, option: str) -> None:
        self.stop()

    def restart(self) -> None:
        (self.hand, self.event, self.view), self.misses = self._asked, _ASKED_SPELL
        if self.guess is not None:
            self.start(self._dealing())

    @property
    def data(self) -> dict[str, Any]:
        """`frequencies` has the last one of each run. `after_misses[k]` is for k or more misses in a row."""
        runs, p = self._outcomes(self.hands), float(self._chance(self.hand, self.event))
        return {
            "sizes": list(self.deck.sizes),
            "hand": self.hand,
            "event": self.event,
            "hands": self.hands,
            "exact": p,
            "runs": runs.tolist(),
            "frequencies": runs.mean(axis=1).tolist(),
            "funnel": list(funnel(p, self.hands)),
            "after_misses": [{"hits": hits, "hands": n} for hits, n in after_droughts(runs, _LONGEST_SPELL)],
            "guess": None if self.guess is None else float(self.guess),
            "mine": self._mine(),
        }

    # The experiment.

    def do_deal(self) -> None:
        self._shuffles += 1
        self.stop()
        self.start(self._dealing())

    def do_column(self, misses: int) -> None:
        self.set("misses", misses or self.misses)

    def _dealing(self) -> Job:
        """The page draws the lines by itself. Bars have to be told how far the runs have got."""
        steps = _STEPS if self.view == "due" else 1
        for step in range(1, steps + 1):
            self._so_far = max(1, round(self.hands * (step / steps) ** 3))
            yield DRAW_MS // steps

    def _chance(self, hand: int, event: str) -> Fraction:
        return _curve(self.deck.sizes, AT_LEAST[event])[hand]

    def _alike(self, hand: int, shuffles: int) -> NDArray[np.int8]:
        """For each hand of each run: 3 for a triplet, 2 for pairs alone, or 0.

        The longest runs are dealt at once, so that a slider extends the same runs and starts no others.
        """
        if self._kept is None or self._kept[0] != (hand, shuffles):
            trials, seed = _MOST_RUNS * _LENGTHS[-1], self.seed_for(hand, shuffles)
            pairs, triplets = simulate.hand_sequence(self.deck, hand, trials, seed, progress=False).T
            alike = np.maximum((pairs > 0) * np.int8(2), (triplets > 0) * np.int8(3))
            self._kept = (hand, shuffles), alike.reshape(_MOST_RUNS, -1)
        return self._kept[1]

    def _outcomes(self, hands: int) -> NDArray[np.bool_]:
        return self._alike(self.hand, self._shuffles)[: self.runs, :hands] >= AT_LEAST[self.event]

    def _mine(self) -> list[bool]:
        hands = [own for own in self.own_hands() if own["hand"] == self.hand]
        return [own["triplets"] + own["pairs"] * (self.event == "twins") > 0 for own in hands]

    def experiment(self) -> Any:
        return self._shuffles

    def resume(self, experiment: Any) -> None:
        self._shuffles = experiment

    # The class.

    @cached_property
    def _first_run(self) -> str:
        hand, event, _ = self._asked
        return np.packbits(self._alike(hand, 0)[0, : self._first_hands] >= AT_LEAST[event]).tobytes().hex()

    def result(self) -> Any:
        """The very first run, a bit to each hand: a class that picked its best ones would fill no funnel."""
        return None if self.lock and not self.lock.locked else self._first_run

    def together(self, guesses: Sequence[Any], results: Sequence[Any], revealed: bool) -> Sequence[Maybe]:
        if not results:
            return super().together(guesses, results, revealed)
        (hand, event, view), hands = self._asked, self._first_hands
        runs = [np.unpackbits(np.frombuffer(bytes.fromhex(run), np.uint8))[:hands] > 0 for run in results]
        draw = charts.dry_spells if view == "due" else charts.convergence
        chart = draw(runs, self._chance(hand, event) if revealed else None, lang=self.lang)
        charts.add_guesses(chart, guesses, self.say("convergence.guesses"))
        return [parts.chart(chart)]

    # What is shown.

    @property
    def shows_answer(self) -> bool:
        """Not until the first runs have been drawn."""
        return not (self.busy and self.lock and not self.lock.revealed)

    @property
    def _on_show(self) -> NDArray[np.bool_]:
        return self._outcomes(max(1, self._so_far) if self.busy else self.hands)

    def chart(self) -> Chart:
        p = self._chance(self.hand, self.event) if self.shows_answer else None
        guess = self.guess if (self.hand, self.event, self.view) == self._asked else None
        if self.view == "due":
            guess = guess if self.misses == _ASKED_SPELL else None
            chart = charts.dry_spells(self._on_show, p, misses=self.misses, guess=guess, lang=self.lang)
            chart.pick = "column"
            return chart
        chart = charts.convergence(
            self._outcomes(self.hands), p, guess=guess, mine=self._mine(), lang=self.lang
        )
        for mark in chart.marks:
            # Under a new name a run is drawn afresh.
            mark.name += f", deal {self._shuffles}" * (mark.enter == "draw")
        chart.sentence = self.say("convergence.drawing") if self.busy else chart.sentence
        return chart

    def page(self) -> Sequence[Maybe]:
        say, due, first = self.say, self.view == "due", self._outcomes(min(self.hands, _BEADS))[0].tolist()
        lengths = {
            n: numbers.integer(n, self.lang) for n in sorted({*_LENGTHS, self._first_hands, self.hands})
        }
        other, title = "misses" if due else "runs", say("explorer.exact_chance")
        truth = parts.chance_tile(title, self._chance(self.hand, self.event), self.lang)
        tiles = self._due_tiles() if due else self._funnel_tiles()
        return [
            parts.group(
                parts.choice("view", "", {each: say(f"convergence.view.{each}") for each in _VIEWS}),
                parts.button("deal", say("convergence.again"), main=True),
            ),
            parts.group(
                parts.slider("hands", say("convergence.hands"), lengths),
                parts.slider(other, say(f"convergence.{other}"), range(1, self.allowed(other)[-1] + 1)),
            ),
            due and parts.chart(charts.beads(first, self.misses, self.event, self.width, self.lang)),
            parts.group(
                parts.chart(self.chart()),
                parts.tiles(*tiles, truth if self.shows_answer else parts.tile(title, "?", ink="exact")),
                look="beside",
            ),
            parts.group(
                self.hand_slider(self.hand),
                parts.choice("event", "", {each: say(f"hand_lab.event.{each}.name") for each in AT_LEAST}),
            ),
        ]

    def _due_tiles(self) -> list[Maybe]:
        found, spell = (
            after_droughts(self._on_show, self.misses),
            self.say("convergence.spell", n=self.misses),
        )
        named = {self.say("convergence.after", spell=spell): found[-1], self.say("convergence.all"): found[0]}
        return [
            parts.tile(
                title, numbers.percent(hits / n, self.lang) if n else "–", self.out_of(hits, n), ink="sample"
            )
            for title, (hits, n) in named.items()
        ]

    def _funnel_tiles(self) -> list[Maybe]:
        p, hits = self._chance(self.hand, self.event), self._outcomes(self.hands).sum(axis=1).tolist()
        low, high = funnel(float(p), self.hands)
        found = {
            "gap": numbers.percent(max(abs(Fraction(each, self.hands) - p) for each in hits), self.lang),
            "inside": self.out_of(sum(low <= each / self.hands <= high for each in hits), self.runs),
        }
        after = self.say("convergence.after_hands", hands=numbers.integer(self.hands, self.lang))
        return [
            parts.tile(self.say(f"convergence.{name}"), "…" if self.busy else value, after, ink="sample")
            for name, value in found.items()
        ]
