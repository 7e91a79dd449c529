"""Lesson 3: every hand of a tiny deck, with and without order, with and without replacement."""

from fractions import Fraction
from math import factorial
from typing import Any

from ..engine import Hand
from ..locales import BadInput
from ..maths.sample_space import EVENTS, SamplePoint, outcomes, probability, whole_deck_probability
from ..plots.hands_grid import MOST_CARDS, plot_sample_space, unlike_first
from .explorer_readout import chance_tile, paragraph, tile, tiles
from .workbench import Workbench, limit


class SampleSpace(Workbench):
    """All the hands of 2 cards from 12 at most, or of 3 from 9, with the favourable ones lit.

    Of a larger deck it takes a tiny part: `families` families, and `size` cards of each at most.
    `event` is "twins", "no_twins" or, for a hand of 3, "triplet".
    """

    def __init__(
        self,
        source: object = None,
        *,
        hand: int = 2,
        families: int | None = None,
        size: int | None = None,
        ordered: bool = True,
        replacement: bool = False,
        event: str = "twins",
        lang: str | None = None,
        seed: int | str | None = None,
        guess: bool = True,
    ) -> None:
        super().__init__(source, lang=lang, seed=seed, guess=guess)
        hand = self._whole("hand", hand, 2, 3)
        if len(self.deck) < hand:
            raise BadInput("space.error.tiny", self.lang, hand=hand)
        tiny = len(self.deck) <= max(MOST_CARDS.values())
        self._pool = list(self.deck.families) if tiny else unlike_first(self.deck)
        hands = {cards: str(cards) for cards in MOST_CARDS if cards <= len(self.deck)}
        self._hand = self._choice(self._say("space.hand"), hands, hand, self._fit)

        least, most = self._size_range()
        usual = most if len(self.deck) <= MOST_CARDS[hand] else max(least, min(3, most))
        size = usual if size is None else self._whole("size", size, least, most)
        label = "space.size" if len({len(family) for family in self._pool}) == 1 else "space.size_at_most"
        self._size = self._slider(self._say(label), size, least, most, self._fit)
        least, most = self._family_range()
        families = most if families is None else self._whole("families", families, least, most)
        self._families = self._slider(self._say("space.families"), families, least, most)

        self._ordered = self._switch(self._say("space.ordered"), self._yes_or_no("ordered", ordered))
        self._back = self._switch(self._say("space.replacement"), self._yes_or_no("replacement", replacement))
        events = self._events()
        self._event = self._choice(self._say("space.light"), events, self._one_of("event", event, (*events,)))
        self._about, self._numbers, self._lesson = self._html(), self._html(), self._html()
        self._plot = self._pane()
        self._controls = (self._hand, self._size, self._families, self._ordered, self._back, self._event)
        self._asked = [control.value for control in self._controls]
        self._ask_about_start()
        side = [self._about, self._ordered, self._back, self._families, self._size, self._hand, self._event]
        self._lay_out(self._bench([*side, self._lesson], [self._numbers, self._plot]))

    @property
    def cards(self) -> Hand:
        """The tiny deck, family by family."""
        families = self._pool[: self._families.value]
        return Hand(card for family in families for card in family[: self._size.value])

    @property
    def data(self) -> dict[str, Any]:
        """Each of `hands` has its card ids, its number of equally likely `ways`, and whether it is lit."""
        cards, space = self.cards, self._space()
        return {
            "sizes": [len(family) for family in cards.families()],
            "hand": self._hand.value,
            "ordered": self._ordered.value,
            "replacement": self._back.value,
            "event": self._event.value,
            "possible": len(space),
            "favourable": sum(each.favourable for each in space),
            "equally_likely": len({each.ways for each in space}) == 1,
            "probability": probability(space),
            "hands": [{**each._asdict(), "cards": [cards[at].id for at in each.cards]} for each in space],
        }

    def _yes_or_no(self, name: str, given: object) -> bool:
        return bool(self._one_of(name, given, (True, False)))

    def _events(self) -> dict[str, str]:
        possible = [event for event in EVENTS if event != "triplet" or self._hand.value == 3]
        return {event: self._say(f"space.event.{event}") for event in possible}

    def _count(self, families: int, size: int) -> int:
        return sum(min(len(family), size) for family in self._pool[:families])

    def _size_range(self) -> tuple[int, int]:
        sizes = [size for size in range(1, max(map(len, self._pool)) + 1)[:12] if self._fitting(size)]
        return sizes[0], sizes[-1]

    def _fitting(self, size: int) -> list[int]:
        """The numbers of families that make a deck large enough for the hand and small enough to show."""
        hand, counts = self._hand.value, range(1, len(self._pool) + 1)
        return [count for count in counts if hand <= self._count(count, size) <= MOST_CARDS[hand]]

    def _family_range(self) -> tuple[int, int]:
        counts = self._fitting(self._size.value)
        return counts[0], counts[-1]

    def _fit(self) -> None:
        """Keep every control to what the others allow."""
        limit(self._size, *self._size_range())
        limit(self._families, *self._family_range())
        events, event = self._events(), self._event.value
        if len(events) != len(self._event.options):
            self._event.options = [(words, name) for name, words in events.items()]
            self._event.value = event if event in events else "twins"

    def _restart(self) -> None:
        for control, value in zip(self._controls, self._asked, strict=True):
            control.value = value
            self._fit()

    def _ask_about_start(self) -> None:
        hand, event = self._hand.value, self._event.value
        how = self._say("space.ask.back" if self._back.value else "space.ask.kept", hand=hand)
        about = (self.data["sizes"], hand, self._back.value, event)
        question = f"{how} {self._say(f'space.ask.{event}')}"
        self._ask(question, probability(self._space()), cards=tuple(self.cards.families()), about=about)

    def _space(self, ordered: bool | None = None) -> list[SamplePoint]:
        return outcomes(
            [card.face for card in self.cards],
            self._hand.value,
            ordered=self._ordered.value if ordered is None else ordered,
            replacement=self._back.value,
            event=self._event.value,
        )

    def _refresh(self) -> None:
        cards, data = self.cards, self.data
        hand, event, back = data["hand"], data["event"], data["replacement"]
        self._plot.show(
            plot_sample_space, cards, hand, ordered=data["ordered"], replacement=back, event=event
        )
        part = len(cards) < len(self.deck)
        self._about.value = paragraph(
            self._say(
                "space.part" if part else "space.deck",
                cards=self._say("art.cards", n=len(cards)),
                families=self._say("art.families", n=len(data["sizes"])),
            ),
            "vk-heading",
        )
        shown = [
            tile(
                self._say("space.tile_hands"),
                str(data["possible"]),
                _how_many(len(cards), data),
                role="sample",
            ),
            tile(
                self._say("space.tile_favourable"),
                str(data["favourable"]),
                self._say("space.tile_lit"),
                role="mine",
            ),
            chance_tile(self._say(f"space.chance.{event}"), data["probability"], self.lang),
        ]
        if part:
            whole = whole_deck_probability(self.deck.sizes, hand, replacement=back, event=event)
            shown.append(
                chance_tile(self._say("space.tile_whole", cards=len(self.deck)), whole, self.lang, role="")
            )
        self._numbers.value = tiles(*shown)
        self._lesson.value = self._explanation(data)
        self._tell()

    def _explanation(self, data: dict[str, Any]) -> str:
        in_order = self._space(ordered=True)
        weighed = f"{sum(each.favourable for each in in_order)}/{len(in_order)}"
        counted = f"{data['favourable']}/{data['possible']}"
        if not data["equally_likely"]:
            lucky = Fraction(counted) == data["probability"]
            verdict = self._say(
                f"space.count_{'lucky' if lucky else 'fails'}", counted=counted, weighed=weighed
            )
            return paragraph(f"{self._say('space.unequal')} {verdict}", "vk-bad")
        if data["replacement"]:
            return paragraph(self._say("space.same_card"), "vk-note")
        if data["ordered"]:
            return paragraph(self._say("space.both_orders"), "vk-note")
        ways = factorial(data["hand"])
        return paragraph(
            self._say("space.one_order", ways=ways, ordered=weighed, unordered=counted), "vk-note"
        )


def _how_many(cards: int, data: dict[str, Any]) -> str:
    """The product that counts the hands. Those without order but with replacement are counted by kind."""
    hand = data["hand"]
    if data["replacement"] and not data["ordered"]:
        by_kind = [
            sum(len(set(each["cards"])) == kinds for each in data["hands"]) for kinds in range(hand, 0, -1)
        ]
        return " + ".join(map(str, by_kind))
    product = " × ".join(str(cards if data["replacement"] else cards - drawn) for drawn in range(hand))
    return product if data["ordered"] else f"{product} / {factorial(hand)}"
