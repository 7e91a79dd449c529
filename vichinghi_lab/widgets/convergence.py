"""Convergence: frequencies settle down, and yet nothing is ever due."""

from fractions import Fraction
from html import escape
from typing import Any, ClassVar

import numpy as np
from ipywidgets import SelectionSlider
from numpy.typing import NDArray

from .. import exact, simulate
from ..maths.frequencies import after_droughts, droughts, funnel
from ..plots.convergence import plot_convergence, plot_droughts
from .explorer import Explorer
from .explorer_readout import chance_tile, paragraph, tile, tiles

_AT_LEAST = {"twins": 2, "triplet": 3}
_VIEWS = ("funnel", "due")
_LENGTHS = (10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)
_MOST_RUNS = 10
_LONGEST_SPELL = 6
_ASKED_SPELL = 3
_BEADS = 60


class Convergence(Explorer):
    """Several runs of a frequency close in on the exact value, and "it is due now" is put to the test.

    `source` is a Deck, or a Table, whose hands then make one more run. `hand` is the number of cards and
    `event` is "twins" or "triplet". There are `runs` runs of `hands` hands. `view="due"` starts with the
    gambler's fallacy, and asks about that.
    """

    _styles: ClassVar[tuple[str, ...]] = ("convergence.css",)

    def __init__(
        self,
        source: object = None,
        *,
        hand: int | None = None,
        event: str | None = None,
        view: str = "funnel",
        runs: int = 5,
        hands: int | None = None,
        lang: str | None = None,
        seed: int | str | None = None,
        guess: bool = True,
    ) -> None:
        super().__init__(source, lang=lang, seed=seed, guess=guess)
        view = self._one_of("view", view, _VIEWS)
        hand, event = self._setting(hand, event)
        if hands is None:
            hands = 200 if view == "funnel" else 2000
        hands = self._whole("hands", hands, 2, _LENGTHS[-1])
        self._asked = (hand, event, view)
        self._shuffles = 0
        self._kept: tuple[object, NDArray[Any]] = (None, np.empty(0))

        self._view = self._choice("", {each: self._say(f"convergence.view.{each}") for each in _VIEWS}, view)
        self._hand = self._hand_slider(hand)
        self._event = self._choice("", {e: self._say(f"hand_lab.event.{e}.name") for e in _AT_LEAST}, event)
        lengths = [(self._integer(length), length) for length in sorted({*_LENGTHS, hands})]
        self._hands = SelectionSlider(
            options=lengths, value=hands, description=self._say("convergence.hands")
        )
        self._hands.observe(self._reaction(), "value")
        self._runs = self._slider(
            self._say("convergence.runs"), self._whole("runs", runs, 1, _MOST_RUNS), 1, _MOST_RUNS
        )
        self._misses = self._slider(self._say("convergence.misses"), _ASKED_SPELL, 1, _LONGEST_SPELL)
        self._beads, self._tiles, self._plot = self._html(), self._html(), self._pane(height=320)
        p = self._chance()
        # No dry spell can be asked about where the event is certain.
        asking = "due" if view == "due" and p < 1 else "funnel"
        question = self._say(
            f"convergence.{event}.{asking}",
            cards=self._say("convergence.cards", n=hand),
            chance=self._percent(p),
        )
        self._ask(question, p, about=self._asked)
        again = self._button(self._say("convergence.again"), self._run_again, primary=True)
        self._lay_out(
            self._row(self._view, again),
            self._row(self._hands, self._runs, self._misses),
            self._beads,
            self._beside(self._plot, self._tiles),
            self._row(self._hand, self._event),
        )

    @property
    def data(self) -> dict[str, Any]:
        """`frequencies` has the last one of each run. `after_misses[k]` is for k or more misses in a row."""
        runs, p = self._outcomes(), float(self._chance())
        return {
            "sizes": list(self.deck.sizes),
            "hand": self._hand.value,
            "event": self._event.value,
            "hands": self._hands.value,
            "exact": p,
            "runs": runs.tolist(),
            "frequencies": runs.mean(axis=1).tolist(),
            "funnel": list(funnel(p, self._hands.value)),
            "after_misses": [{"hits": hits, "hands": n} for hits, n in after_droughts(runs, _LONGEST_SPELL)],
            "guess": None if self._guess is None else float(self._guess),
            "mine": self._mine(),
        }

    def _setting(self, hand: int | None, event: str | None) -> tuple[int, str]:
        """What is not given is chosen to be as near to an even chance as it can: there is most to see."""
        events = list(_AT_LEAST) if event is None else [self._one_of("event", event, tuple(_AT_LEAST))]
        if hand is None and self.table is None:
            curve = exact.twins_curve(self.deck, _AT_LEAST[events[0]])
            return min(range(1, len(curve)), key=lambda n: (abs(2 * curve[n] - 1), abs(n - 7))), events[0]
        hand = self._usual_hand() if hand is None else self._whole("hand", hand, 1, len(self.deck))
        return hand, min(events, key=lambda e: abs(2 * exact.p_twins(self.deck, hand, _AT_LEAST[e]) - 1))

    def _chance(self) -> Fraction:
        return exact.p_twins(self.deck, self._hand.value, _AT_LEAST[self._event.value])

    def _happened(self, pairs: Any, triplets: Any) -> Any:
        return triplets + (pairs if self._event.value == "twins" else 0) > 0

    def _mine(self) -> list[bool]:
        hands = [own for own in self._own_hands() if own["hand"] == self._hand.value]
        return [self._happened(own["pairs"], own["triplets"]) for own in hands]

    def _outcomes(self) -> NDArray[np.bool_]:
        """The longest runs are dealt at once, so that a slider extends the same runs and starts no others."""
        which = (self._hand.value, self._shuffles)
        if self._kept[0] != which:
            trials, seed = _MOST_RUNS * _LENGTHS[-1], self._seed_for(*which)
            dealt = simulate.hand_sequence(self.deck, self._hand.value, trials, seed, progress=False)
            self._kept = (which, dealt.reshape(_MOST_RUNS, -1, 2))
        dealt = self._kept[1][: self._runs.value, : self._hands.value]
        return np.asarray(self._happened(dealt[..., 0], dealt[..., 1]))

    def _run_again(self) -> None:
        self._shuffles += 1
        self._grow()

    def _grow(self) -> None:
        hands = self._hands.value
        self._play((n, 110) for n in sorted({max(1, round(hands * (k / 14) ** 2)) for k in range(1, 14)}))

    def _restart(self) -> None:
        self._hand.value, self._event.value, self._view.value = self._asked
        self._misses.value = _ASKED_SPELL
        self._grow()

    def _refresh(self) -> None:
        runs, p, due = self._outcomes()[:, : self._still], self._chance(), self._view.value == "due"
        guess = (
            self._guess if (self._hand.value, self._event.value, self._view.value) == self._asked else None
        )
        truth = chance_tile(self._say("explorer.exact_chance"), p, self.lang)
        self._runs.layout.display, self._misses.layout.display = ("none", None) if due else (None, "none")
        if due:
            misses = self._misses.value
            guess = guess if misses == _ASKED_SPELL else None
            self._plot.show(plot_droughts, runs, p, misses=misses, longest=_LONGEST_SPELL, guess=guess)
            found = after_droughts(runs, misses)
            spell = self._say("convergence.after", spell=self._say("convergence.spell", n=misses))
            shares = self._share(spell, *found[misses]), self._share(self._say("convergence.all"), *found[0])
            self._tiles.value = tiles(*shares, truth)
        else:
            self._plot.show(
                plot_convergence, runs, p, hands=self._hands.value, guess=guess, mine=self._mine()
            )
            self._tiles.value = tiles(truth, *self._funnel_tiles(runs, p))
        self._beads.value = self._string_of_beads(runs[0]) if due else ""
        if not self._still:
            self._tell()

    def _share(self, title: str, hits: int, total: int) -> str:
        detail = self._say("explorer.out_of", hits=self._integer(hits), total=self._integer(total))
        return tile(title, self._percent(Fraction(hits, total)) if total else "–", detail, role="sample")

    def _funnel_tiles(self, runs: NDArray[np.bool_], p: Fraction) -> list[str]:
        hands, hits = runs.shape[1], runs.sum(axis=1).tolist()
        low, high = funnel(float(p), hands)
        inside = sum(low <= each / hands <= high for each in hits)
        gap = max(abs(Fraction(each, hands) - p) for each in hits)
        after = self._say("convergence.after_hands", n=hands, hands=self._integer(hands))
        among = self._say("explorer.out_of", hits=inside, total=len(hits))
        return [
            tile(self._say("convergence.gap"), self._percent(gap), after, role="sample"),
            tile(self._say("convergence.inside"), among, after, role="sample"),
        ]

    def _string_of_beads(self, run: NDArray[np.bool_]) -> str:
        """The start of the first run, with a ring round each hand that came after the dry spell."""
        ringed = droughts(run[:_BEADS]) >= self._misses.value
        beads = "".join(
            f'<i class="{"vk-hit" * bool(hit)} {"vk-due" * bool(ring)}">{"✓" if hit else "×"}</i>'
            for hit, ring in zip(run, ringed, strict=False)
        )
        meaning = self._say(f"convergence.{self._event.value}.beads")
        spell = self._say("convergence.spell", n=self._misses.value)
        words = self._say("convergence.beads", meaning=meaning, spell=spell)
        name = escape(self._say("convergence.beads_name", n=int(ringed.sum())))
        string = f'<div class="vk-beads" role="img" aria-label="{name}">{beads}</div>'
        return string + paragraph(words, "vk-muted")
