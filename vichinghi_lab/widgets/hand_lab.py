"""Hand lab: from one hand to a million, and then the exact law."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache, partial
from time import monotonic
from typing import Any, ClassVar, NamedTuple

from .. import exact as mathematics
from .. import simulate
from ..engine import Hand
from ..locales import numbers
from ..plots.histograms import EVENTS, Outcome, counted, marginal, plot_hands
from . import hand_lab_stage as stage
from .explorer import Explorer
from .explorer_readout import chance_tile, tile, tiles

_BATCHES = (1, 10, 1_000, 1_000_000)
_MOST_AT_ONCE = 10_000_000
_STILLS = 10
_PATIENCE = 1.0  # seconds of dealing before its progress is shown

_law = lru_cache(maxsize=32)(mathematics.hand_distribution)


class _Still(NamedTuple):
    tally: Counter[Outcome]
    last: Hand | None
    slowly: bool = False


class HandLab(Explorer):
    """Guess, deal hands, and watch their histogram grow towards the exact law.

    `source` is a Deck, or a Table, whose hands are then marked with stars. `hand` is the number of cards.
    `event` is "twins" or "triplet", for the probability of at least one, or "pairs", for their mean
    number. `exact=True` shows the exact law from the start.
    """

    _styles: ClassVar[tuple[str, ...]] = ("hand_lab.css",)

    def __init__(
        self,
        source: object = None,
        *,
        hand: int | None = None,
        event: str | None = None,
        exact: bool = False,
        lang: str | None = None,
        seed: int | str | None = None,
        guess: bool = True,
    ) -> None:
        super().__init__(source, lang=lang, seed=seed, guess=guess)
        hand = self._usual_hand() if hand is None else self._whole("hand", hand, 1, len(self.deck))
        if event is None:
            event = "triplet" if mathematics.p_twins(self.deck, hand, 3) > 0.05 else "twins"
        self._asked = (hand, self._one_of("event", event, EVENTS))
        self._exact_at_first = bool(exact)
        self._deals = 0
        # After a million hands the exact law switches itself on, but waits for the bars to finish growing.
        self._exact_waits = False
        self._clear()

        self._hand = self._hand_slider(hand, self._clear)
        self._event = self._choice(
            "", {each: self._say(f"hand_lab.event.{each}.name") for each in EVENTS}, event
        )
        self._buttons = [
            self._button(self._say(f"hand_lab.deal.{hands}"), partial(self._deal, hands))
            for hands in _BATCHES
        ]
        self._exact = self._switch(self._say("explorer.control.exact"), self._exact_at_first)
        self._to_mine = self._button("", self._take_my_size)
        self._stage, self._tiles, self._plot = self._html(), self._html(), self._pane(height=290)
        self._ask(
            self._say(f"hand_lab.event.{event}.question", n=hand, cards=len(self.deck)),
            partial(self._truth, hand, event),
            between=(0, max(1, hand // 2)) if event == "pairs" else None,
            about=self._asked,
        )
        self._lay_out(
            self._row(self._hand, self._event, self._to_mine),
            self._row(
                *self._buttons, self._button(self._say("explorer.control.clear"), self._clear), self._exact
            ),
            self._stage,
            self._beside(self._plot, self._tiles),
        )

    def deal(self, hands: int = 1) -> None:
        """Deal that many more hands, as the buttons do but with no slow motion."""
        self._deal(self._whole("hands", hands, 1, _MOST_AT_ONCE))
        self._act(None)

    @property
    def data(self) -> dict[str, Any]:
        """`counts` and `exact` go by the number on the histogram's axis. `sample_value` and `exact_value`
        are the probability of the event, or the mean number of pairs."""
        hand, event = self._hand.value, self._event.value
        return {
            "sizes": list(self.deck.sizes),
            "hand": hand,
            "event": event,
            "hands": self._tally.total(),
            "counts": {value: round(times) for value, times in marginal(event, self._tally).items()},
            "exact": marginal(event, _law(self.deck.sizes, hand)),
            "sample_value": float(self._sample(self._tally)) if self._tally else None,
            "exact_value": float(self._truth(hand, event)),
            "guess": None if self._guess is None else float(self._guess),
            "mine": [counted(event, outcome) for outcome in self._mine()],
        }

    def _truth(self, hand: int, event: str) -> Fraction:
        if event == "pairs":
            return mathematics.expected_pairs(self.deck, hand)
        return mathematics.p_twins(self.deck, hand, 2 if event == "twins" else 3)

    def _sample(self, tally: Counter[Outcome]) -> Fraction:
        event = self._event.value
        score = int if event == "pairs" else bool
        return Fraction(sum(score(counted(event, each)) * n for each, n in tally.items()), tally.total())

    def _mine(self) -> list[Outcome]:
        return [
            (own["pairs"], own["triplets"]) for own in self._own_hands() if own["hand"] == self._hand.value
        ]

    def _take_my_size(self) -> None:
        self._hand.max = max(self._hand.max, self._usual_hand())
        self._hand.value = self._usual_hand()
        self._clear()

    def _clear(self) -> None:
        self._tally: Counter[Outcome] = Counter()
        self._last: Hand | None = None

    def _restart(self) -> None:
        self._hand.value, self._event.value = self._asked
        self._exact.value = self._exact_at_first
        self._clear()

    def _deal(self, hands: int) -> None:
        """All the hands are dealt now. The stills only show how the tally grew."""
        size, stills, done = self._hand.value, [], 0
        tally, last = self._tally, self._last
        patience = monotonic() + _PATIENCE

        def report(more: int, total: int) -> None:
            if monotonic() > patience and self._open:
                dealt = numbers.hundredths(100 * (done + more) // hands / 100, self.lang)
                words = self._say("hand_lab.dealing", percent=dealt)
                self._stage.value = stage.face_down(size, self.lang, words)

        # Steps that grow, because a histogram changes most while it has few hands.
        for goal in sorted(
            {max(k, round(hands ** (k / _STILLS))) for k in range(1, min(hands, _STILLS) + 1)}
        ):
            self._deals += 1
            seed, before = self._seed_for("deal", self._deals), tally
            last = self.deck.deal(size, seed)
            tally = tally + Counter([(last.pairs, last.triplets)])
            if goal - done > 1:
                tally += simulate.hands(self.deck, size, goal - done - 1, seed, progress=report)
            done = goal
            if hands == 1:
                stills.append((_Still(before, last, slowly=True), stage.dealing_ms(size)))
            elif goal < hands:
                stills.append((_Still(tally, last), 330 if hands <= _STILLS else 130))
        self._tally, self._last = tally, last
        self._play(stills)
        if tally.total() >= _BATCHES[-1] > tally.total() - hands:
            self._exact_waits = not self._exact.value
            self._exact.value = True

    def _refresh(self) -> None:
        hand, event = self._hand.value, self._event.value
        tally, last, slowly = self._still or _Still(self._tally, self._last)
        self._exact_waits = self._exact_waits and bool(self._still)
        shown = self._exact.value and not self._exact_waits
        law = _law(self.deck.sizes, hand) if shown else None
        guess = self._guess if (hand, event) == self._asked else None
        self._plot.show(plot_hands, tally, law, event=event, guess=guess, mine=self._mine())
        self._stage.value = (
            stage.face_up(last, self.lang, slowly=slowly) if last else stage.face_down(hand, self.lang)
        )
        self._tiles.value = tiles(self._sample_tile(tally), self._exact_tile(shown), self._my_tile(law))
        if shown and guess is not None:
            self._tell()
        coming = next((hands for hands in _BATCHES if self._tally.total() < hands), None)
        for hands, button in zip(_BATCHES, self._buttons, strict=True):
            button.button_style = "primary" if hands == coming else ""
        elsewhere = self._own_hands() and not self._mine()
        self._to_mine.description = self._say("hand_lab.to_mine", n=self._usual_hand()) if elsewhere else ""
        self._to_mine.layout.display = None if elsewhere else "none"

    def _sample_tile(self, tally: Counter[Outcome]) -> str:
        event, hands = self._event.value, tally.total()
        title = self._say(f"hand_lab.event.{event}.sample")
        if not hands:
            return tile(title, "–", role="sample")
        value, total = self._sample(tally), self._integer(hands)
        if event == "pairs":
            detail = self._say("hand_lab.in_hands", n=hands, hands=total)
            return tile(title, numbers.decimal(value, self.lang), detail, role="sample")
        detail = self._say("explorer.out_of", hits=self._integer(int(value * hands)), total=total)
        return tile(title, self._percent(value), detail, role="sample")

    def _exact_tile(self, shown: bool) -> str:
        event = self._event.value
        title = self._say("explorer.exact_mean" if event == "pairs" else "explorer.exact_chance")
        if not shown:
            return tile(title, "?", role="exact")
        truth = self._truth(self._hand.value, event)
        if event == "pairs":
            return tile(title, numbers.decimal(truth, self.lang), numbers.fraction(truth), role="exact")
        return chance_tile(title, truth, self.lang)

    def _my_tile(self, law: dict[Outcome, Fraction] | None) -> str:
        if not (mine := self._mine()):
            return ""
        event, luck = self._event.value, ""
        if law:
            value = counted(event, mine[-1])
            p = sum(p for outcome, p in law.items() if counted(event, outcome) == value)
            luck = self._say(f"hand_lab.event.{event}.as_many", n=value, chance=self._percent(p))
        return tile(self._say("hand_lab.my_hand"), stage.holds(*mine[-1], self.lang), luck, role="mine")
