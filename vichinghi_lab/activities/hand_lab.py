"""Hand lab: from one hand to a million, and then the exact law."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any

from .. import exact as mathematics
from ..charts import histograms
from ..charts.chart import Chart
from ..charts.histograms import EVENTS, Outcome, counted, marginal
from ..engine import Hand
from ..locales import numbers
from ..maths import simulate
from . import parts
from .examples import example_hand
from .explorer import AT_LEAST, SWITCH, Explorer, Job, Learner
from .parts import Maybe
from .prediction import Prediction

_BATCHES = (1, 10, 100, 1_000, 1_000_000)
_MILESTONES = (10, 100, 1_000)
_MOST_AT_ONCE = 10_000_000
_STEPS = 10

_law = lru_cache(maxsize=32)(mathematics.hand_distribution)


class HandLab(Explorer):
    """Guess, deal hands, and watch their histogram grow towards the exact law.

    `source` is a Deck, or a Table, whose first packs are then marked with stars. `hand` is the number of
    cards. `event` is "twins" or "triplet", for the probability of at least one, or "pairs", for their mean
    number. `exact=True` shows the exact law from the start. With `out_of=10` a probability is guessed as so
    many times out of 10.
    """

    options = ("hand", "event", "exact")
    public = ("deal",)
    hand: int
    event: str
    exact: bool

    def __init__(
        self,
        learner: Learner,
        *,
        hand: int | None = None,
        event: str | None = None,
        exact: bool = False,
        out_of: int | None = None,
    ) -> None:
        super().__init__(learner)
        self.set("hand", self.usual_hand() if hand is None else hand)
        usual = "triplet" if mathematics.p_twins(self.deck, self.hand, 3) > 0.05 else "twins"
        self.set("event", usual if event is None else event)
        self.set("exact", exact)
        self._asked, self._exact_at_first = (self.hand, self.event), self.exact
        self._deals = 0
        self._milestones: dict[str, float] = {}
        self.do_clear()
        prompt = self.say(f"hand_lab.event.{self.event}.question", n=self.hand, cards=len(self.deck))
        between = (0, max(1, self.hand // 2)) if self.event == "pairs" else None
        times = None if out_of is None or between else self.whole("out_of", out_of, 2, 100)
        if times:
            prompt = self.say(
                f"hand_lab.event.{self.event}.times", n=self.hand, cards=len(self.deck), total=times
            )
        asked = Prediction.of(
            prompt, self.lang, partial(self._truth, *self._asked), between=between, out_of=times
        )
        self.ask(asked, (self.deck.sizes, self._asked))

    def allowed(self, option: str) -> Sequence[Any]:
        return {"hand": range(1, len(self.deck) + 1), "event": EVENTS, "exact": SWITCH}[option]

    def changed(self, option: str) -> None:
        if option == "hand":
            self.do_clear()

    def restart(self) -> None:
        (self.hand, self.event), self.exact = self._asked, self._exact_at_first
        self._milestones = {}
        self.do_clear()

    def deal(self, hands: int = 1) -> None:
        """Deal that many more hands, as the buttons do but with no slow motion."""
        hands = self.whole("hands", hands, 1, _MOST_AT_ONCE)
        self.finish()
        self.do_deal(hands)
        self.finish()

    @property
    def data(self) -> dict[str, Any]:
        """`counts` and `exact` go by the number on the histogram's axis. `sample_value` and `exact_value`
        are the probability of the event, or the mean number of pairs."""
        return {
            "sizes": list(self.deck.sizes),
            "hand": self.hand,
            "event": self.event,
            "hands": self._tally.total(),
            "counts": marginal(self.event, self._tally),
            "exact": {n: float(p) for n, p in marginal(self.event, _law(self.deck.sizes, self.hand)).items()},
            "sample_value": float(self._sample(self.event)) if self._tally else None,
            "exact_value": float(self._truth(self.hand, self.event)),
            "guess": None if self.guess is None else float(self.guess),
            "mine": [counted(self.event, outcome) for outcome in self._mine()],
        }

    # The experiment.

    def do_clear(self) -> None:
        self.stop()
        self._tally: Counter[Outcome] = Counter()
        self._last: Hand | None = None
        self._turning = self._example = False

    def do_deal(self, hands: int) -> None:
        self.start(self._dealing(hands))

    def do_my_size(self) -> None:
        self.set("hand", self.usual_hand())

    def do_example(self, column: int) -> None:
        """Show a hand like those of a column: the likeliest kind in it, with cards chosen afresh."""
        law = _law(self.deck.sizes, self.hand)
        kinds = [kind for kind in law if counted(self.event, kind) == column]
        if kinds and not self._turning:
            seed = self.seed_for("example", self._deals, self._last)
            self._last = example_hand(self.deck, self.hand, *max(kinds, key=law.__getitem__), seed)
            self._example = True

    def _dealing(self, hands: int) -> Job:
        done, before = 0, self._tally.total()
        # Steps that grow, because a histogram changes most while it has few hands.
        for goal in sorted({max(k, round(hands ** (k / _STEPS))) for k in range(1, min(hands, _STEPS) + 1)}):
            self._deals += 1
            seed, more = self.seed_for("deal", self._deals), goal - done - 1
            last = self._last = self.deck.deal(self.hand, seed)
            self._turning, self._example, done = hands == 1, False, goal
            if self._turning:
                yield parts.turning_ms(self.hand)
                self._turning = False
            self._count((last.pairs, last.triplets))
            if self._tally.total() < _MILESTONES[-1]:
                for pairs, triplets in simulate.hand_sequence(self.deck, self.hand, more, seed).tolist():
                    self._count((pairs, triplets))
            else:
                for batch in simulate.hand_batches(self.deck.sizes, self.hand, more, seed):
                    self._tally += batch
                    if batch.total() < more:
                        yield 0
            if goal < hands:
                yield 420 if hands <= _STEPS else 130
        self.exact |= self._tally.total() >= _BATCHES[-1] > before

    def _count(self, outcome: Outcome) -> None:
        self._tally[outcome] += 1
        if self._tally.total() in _MILESTONES and self.hand == self._asked[0]:
            self._milestones[str(self._tally.total())] = float(self._sample(self._asked[1]))

    def _truth(self, hand: int, event: str) -> Fraction:
        if event == "pairs":
            return mathematics.expected_pairs(self.deck, hand)
        return mathematics.p_twins(self.deck, hand, AT_LEAST[event])

    def _sample(self, event: str) -> Fraction:
        score = int if event == "pairs" else bool
        return Fraction(
            sum(score(counted(event, each)) * n for each, n in self._tally.items()), self._tally.total()
        )

    def _mine(self) -> list[Outcome]:
        return [(own["pairs"], own["triplets"]) for own in self.own_hands() if own["hand"] == self.hand]

    def experiment(self) -> Any:
        return [[[*outcome, n] for outcome, n in self._tally.items()], self._deals, self._milestones]

    def resume(self, experiment: Any) -> None:
        tally, self._deals, self._milestones = experiment
        self._tally = Counter({(pairs, triplets): n for pairs, triplets, n in tally})
        last = self.deck.deal(self.hand, self.seed_for("deal", self._deals))
        self._last = last if (last.pairs, last.triplets) in self._tally else None

    # The class.

    def result(self) -> Any:
        return self._milestones

    def together(self, guesses: Sequence[Any], results: Sequence[Any], revealed: bool) -> Sequence[Maybe]:
        lanes = {
            self.say("hand_lab.after", hands=numbers.integer(n, self.lang)): [
                each[str(n)] for each in results if str(n) in each
            ]
            for n in _MILESTONES
        }
        title = self.say(f"hand_lab.event.{self._asked[1]}.sample")
        return [parts.chart(self.dots(lanes, guesses, revealed, title))]

    # What is shown.

    @property
    def shows_answer(self) -> bool:
        return self.exact and (self.hand, self.event) == self._asked

    def chart(self) -> Chart:
        law, last = _law(self.deck.sizes, self.hand) if self.exact else None, self._last
        chart = histograms.hands(
            self._tally,
            law,
            event=self.event,
            guess=self.guess if (self.hand, self.event) == self._asked else None,
            mine=self._mine(),
            latest=(last.pairs, last.triplets) if last and not (self._turning or self._example) else None,
            lang=self.lang,
        )
        chart.pick = "example"
        return chart

    def page(self) -> Sequence[Maybe]:
        say, coming = self.say, next((hands for hands in _BATCHES if self._tally.total() < hands), None)
        elsewhere = bool(self.own_hands()) and not self._mine()
        return [
            parts.group(
                self.hand_slider(self.hand),
                parts.choice("event", "", {each: say(f"hand_lab.event.{each}.name") for each in EVENTS}),
                elsewhere and parts.button("my_size", say("hand_lab.to_mine", n=self.usual_hand())),
            ),
            parts.group(
                *(parts.button("deal", say(f"hand_lab.deal.{n}"), n, main=n == coming) for n in _BATCHES),
                parts.button("clear", say("explorer.control.clear")),
                parts.switch("exact", say("explorer.control.exact")),
            ),
            self._cards(),
            parts.group(
                parts.chart(self.chart()),
                parts.tiles(self._sample_tile(), self._exact_tile(), self._my_tile()),
                look="beside",
            ),
        ]

    def _cards(self) -> Maybe:
        if not (last := self._last):
            return parts.cards(["back"] * self.hand, self.say("hand_lab.start"))
        holds = self._holds(last.pairs, last.triplets)
        caption = self.say("hand_lab.example" if self._example else "hand_lab.this_hand", holds=holds)
        if len(last) > parts.MOST_CARDS:
            caption += " " + self.say("hand_lab.first_only", n=parts.MOST_CARDS)
        return parts.hand(last, caption, slowly=self._deals if self._turning else None)

    def _holds(self, pairs: int, triplets: int) -> str:
        found = +Counter(pairs=pairs, triplets=triplets)
        each = [self.say(f"hand_lab.holds.{kind}", n=n) for kind, n in found.items()]
        return self.say("hand_lab.holds.and").join(each) or self.say("hand_lab.holds.nothing")

    def _sample_tile(self) -> Maybe:
        title, hands = self.say(f"hand_lab.event.{self.event}.sample"), self._tally.total()
        if not hands:
            return parts.tile(title, "–", ink="sample")
        value = self._sample(self.event)
        if self.event == "pairs":
            detail = self.say("hand_lab.in_hands", n=hands, hands=numbers.integer(hands, self.lang))
            return parts.tile(title, numbers.decimal(value, self.lang), detail, ink="sample")
        detail = self.out_of(value * hands, hands)
        return parts.tile(title, numbers.percent(value, self.lang), detail, ink="sample")

    def _exact_tile(self) -> Maybe:
        title = self.say("explorer.exact_mean" if self.event == "pairs" else "explorer.exact_chance")
        if not self.exact:
            return parts.tile(title, "?", ink="exact")
        truth = self._truth(self.hand, self.event)
        if self.event == "pairs":
            return parts.tile(title, numbers.decimal(truth, self.lang), numbers.fraction(truth), ink="exact")
        return parts.chance_tile(title, truth, self.lang)

    def _my_tile(self) -> Maybe:
        if not (mine := self._mine()):
            return None
        value, luck = counted(self.event, mine[-1]), ""
        if self.exact:
            chance = numbers.percent(marginal(self.event, _law(self.deck.sizes, self.hand))[value], self.lang)
            luck = self.say(f"hand_lab.event.{self.event}.as_many", n=value, chance=chance)
        return parts.tile(self.say("hand_lab.my_hand"), self._holds(*mine[-1]), luck, ink="mine")
