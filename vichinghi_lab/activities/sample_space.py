"""Sample space: every hand of a tiny deck, with and without order, with and without replacement."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, product
from math import factorial
from typing import Any

from ..art.names import name_of
from ..charts import sample_spaces
from ..charts.chart import Chart
from ..charts.sample_spaces import MOST_CARDS, unlike_first
from ..engine import Hand
from ..locales import BadInput, lookup, numbers
from ..maths.sample_space import EVENTS, SamplePoint, outcomes, probability, whole_deck_probability
from . import parts
from .explorer import Explorer, Learner
from .parts import Maybe, Part
from .prediction import Prediction

_YES_OR_NO = (True, False)


@lru_cache(maxsize=32)
def _drawn(cards: Hand, hand: int, **how: Any) -> Part:
    """A class has one deck, so its pupils ask for the same few charts."""
    return parts.chart(sample_spaces.hands(cards, hand, **how))


class SampleSpace(Explorer):
    """All the hands of 2 cards from 12 at most, or of 3 from 9, with the favourable ones lit.

    Of a larger deck it takes a tiny part: `families` families, and `size` cards of each at most.
    `event` is "twins", "no_twins" or, for a hand of 3, "triplet".
    """

    # What each may be depends on those before it.
    options = ("hand", "size", "families", "ordered", "replacement", "event")
    public = ("cards",)
    hand: int
    size: int
    families: int
    ordered: bool
    replacement: bool
    event: str

    def __init__(
        self,
        learner: Learner,
        *,
        hand: int = 2,
        families: int | None = None,
        size: int | None = None,
        ordered: bool = True,
        replacement: bool = False,
        event: str = "twins",
    ) -> None:
        super().__init__(learner)
        if len(self.deck) < self.whole("hand", hand, 2, 3):
            raise BadInput("space.error.tiny", self.lang, hand=hand)
        self._pool = self.deck.families if len(self.deck) <= MOST_CARDS[2] else unlike_first(self.deck)
        self.set("hand", hand)
        sizes = self.allowed("size")
        usual = sizes[-1] if len(self.deck) <= MOST_CARDS[self.hand] else _nearest(3, sizes)
        self.set("size", usual if size is None else size)
        self.set("families", self.allowed("families")[-1] if families is None else families)
        for option, value in (("ordered", ordered), ("replacement", replacement), ("event", event)):
            self.set(option, value)
        self._asked = self.saved()
        how = self.say(
            f"space.ask.{'back' if self.replacement else 'kept'}", hand=self.hand, **self._counts()
        )
        prompt, shown = f"{how} {self.say(f'space.ask.{self.event}')}", tuple(self.cards.families())
        about = self.deck.sizes, ([*map(len, shown)], self.hand, self.replacement, self.event)
        self.ask(Prediction.of(prompt, self.lang, probability(self._space()), cards=shown), about)

    def allowed(self, option: str) -> Sequence[Any]:
        match option:
            case "hand":
                return range(2, min(3, len(self.deck)) + 1)
            case "size" | "families":
                sizes = range(1, min(MOST_CARDS[2], max(map(len, self._pool))) + 1)
                fit = [*filter(self._fitting, sizes)] if option == "size" else self._fitting(self.size)
                return range(fit[0], fit[-1] + 1)
            case "event":
                return [event for event in EVENTS if event != "triplet" or self.hand == 3]
        return _YES_OR_NO

    def _fitting(self, size: int) -> list[int]:
        """The numbers of families that make a deck large enough for the hand and small enough to show."""
        cards = accumulate(min(len(family), size) for family in self._pool)
        return [n for n, count in enumerate(cards, 1) if self.hand <= count <= MOST_CARDS[self.hand]]

    def changed(self, option: str) -> None:
        self.size = _nearest(self.size, self.allowed("size"))
        self.families = _nearest(self.families, self.allowed("families"))
        if self.event not in self.allowed("event"):
            self.event = "twins"

    def restart(self) -> None:
        self.restore(self._asked)

    @property
    def cards(self) -> Hand:
        """The tiny deck, family by family."""
        return Hand(card for family in self._pool[: self.families] for card in family[: self.size])

    @property
    def data(self) -> dict[str, Any]:
        """Each of `hands` has its card ids, its number of equally likely `ways`, and whether it is lit."""
        cards, space = self.cards, self._space()
        return {
            "sizes": [len(family) for family in cards.families()],
            **{option: getattr(self, option) for option in ("hand", "ordered", "replacement", "event")},
            "possible": len(space),
            "favourable": _favourable(space),
            "equally_likely": len({each.ways for each in space}) == 1,
            "probability": probability(space),
            "hands": [{**each._asdict(), "cards": [cards[at].id for at in each.cards]} for each in space],
        }

    def _counts(self) -> dict[str, str]:
        cards, families = self.say("art.cards", n=len(self.cards)), self.say("art.families", n=self.families)
        return {"cards": cards, "families": families}

    def _how(self, **other: bool) -> dict[str, Any]:
        return {"ordered": self.ordered, "replacement": self.replacement, "event": self.event, **other}

    def _space(self, **other: bool) -> Sequence[SamplePoint]:
        kinds = tuple(n for n, family in enumerate(self.cards.families()) for _ in family)
        return outcomes(kinds, self.hand, **self._how(**other))

    # The class.

    def together(self, guesses: Sequence[Any], results: Sequence[Any], revealed: bool) -> Sequence[Maybe]:
        """With the answer comes what the switches did: the order changes the counts, and nothing else."""
        heads = "ordered", "replacement", "tile_hands", "tile_favourable", f"chance.{self.event}"
        rows, words = [[self.say(f"space.{head}") for head in heads]], lookup(self.lang, "space.table")
        for back, ordered in product((self.replacement, not self.replacement), _YES_OR_NO):
            space = self._space(ordered=ordered, replacement=back)
            p, counted = probability(space), f"{_favourable(space)}/{len(space)}"
            warning = f"\n{self.say('space.table.not', counted=counted)}" * (Fraction(counted) != p)
            chance = f"{numbers.fraction(p)} ({numbers.percent(p, self.lang)}){warning}"
            switches = [words["yes" if on else "no"] for on in (ordered, back)]
            rows.append([*switches, str(len(space)), str(_favourable(space)), chance])
        deck = parts.group(*(parts.cards(map(name_of, family), size=72) for family in self.cards.families()))
        return [parts.table(rows) if revealed else deck, *super().together(guesses, results, revealed)]

    # What is shown.

    def chart(self) -> Chart:
        return sample_spaces.hands(self.cards, self.hand, lang=self.lang, width=self.width, **self._how())

    def page(self) -> Sequence[Maybe]:
        say, cards, space = self.say, self.cards, self._space()
        is_part, even = len(cards) < len(self.deck), len({len(family) for family in self._pool}) == 1
        sizes: Any = self.allowed("size")
        families: Any = self.allowed("families")
        repeats = "back" if self.replacement else "kept"
        controls = parts.stack(
            parts.words(say("space.part" if is_part else "space.deck", **self._counts()), "heading"),
            parts.group(
                parts.slider("families", say("space.families"), families),
                parts.slider("size", say("space.size" if even else "space.size_at_most"), sizes),
                parts.choice("hand", say("space.hand"), {n: str(n) for n in self.allowed("hand")}),
                parts.choice(
                    "event", say("space.light"), {e: say(f"space.event.{e}") for e in self.allowed("event")}
                ),
            ),
            parts.group(*(parts.switch(name, say(f"space.{name}")) for name in ("ordered", "replacement"))),
            parts.words(say(f"space.case.{'ordered' if self.ordered else 'unordered'}.{repeats}"), "heading"),
            self._lesson(space),
        )
        whole = whole_deck_probability(
            self.deck.sizes, self.hand, replacement=self.replacement, event=self.event
        )
        tiles = parts.tiles(
            parts.tile(say("space.tile_hands"), str(len(space)), self._product(space), ink="sample"),
            parts.tile(
                say("space.tile_favourable"), str(_favourable(space)), say("space.tile_lit"), ink="mine"
            ),
            parts.chance_tile(say(f"space.chance.{self.event}"), probability(space), self.lang),
            is_part
            and parts.chance_tile(say("space.tile_whole", cards=len(self.deck)), whole, self.lang, ink=""),
        )
        chart = _drawn(cards, self.hand, lang=self.lang, width=self.width, **self._how())
        hint = parts.words(say("space.touch"), "muted")
        return [parts.group(controls, parts.stack(tiles, hint, chart), look="bench")]

    def _product(self, space: Sequence[SamplePoint]) -> str:
        """What counts the hands. Those without order but with replacement are counted by kind."""
        if self.replacement and not self.ordered:
            by_kind = Counter(len(set(each.cards)) for each in space)
            return " + ".join(str(by_kind[kinds]) for kinds in range(self.hand, 0, -1))
        factors = " × ".join(str(len(self.cards) - n * (not self.replacement)) for n in range(self.hand))
        return factors if self.ordered else f"{factors} / {factorial(self.hand)}"

    def _lesson(self, space: Sequence[SamplePoint]) -> Maybe:
        if self.ordered:
            return parts.words(
                self.say("space.same_card" if self.replacement else "space.both_orders"), "note"
            )
        counted, weighed = (f"{_favourable(each)}/{len(each)}" for each in (space, self._space(ordered=True)))
        if not self.replacement:
            ways = factorial(self.hand)
            return parts.words(
                self.say("space.one_order", ways=ways, ordered=weighed, unordered=counted), "note"
            )
        verdict = "space.count_lucky" if Fraction(counted) == Fraction(weighed) else "space.count_fails"
        return parts.words(
            f"{self.say('space.unequal')} {self.say(verdict, counted=counted, weighed=weighed)}", "bad"
        )


def _favourable(space: Sequence[SamplePoint]) -> int:
    return sum(each.favourable for each in space)


def _nearest(number: int, allowed: Sequence[int]) -> int:
    return max(allowed[0], min(allowed[-1], number))
