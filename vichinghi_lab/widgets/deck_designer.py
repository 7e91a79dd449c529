"""Design a deck that hits a probability, then play it."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import count
from math import ceil
from typing import Any

from ipywidgets import HBox, VBox

from .. import exact
from ..course import store
from ..course.answers import parse
from ..engine import ALL_FACES, Deck
from ..engine.board import ROWS, TRIPLET
from ..engine.deck import MAX_CARDS
from ..locales import BadInput, numbers
from ..plots.design import describe_sizes, plot_deck, plot_deck_target
from .deck_challenges import CHALLENGES, Challenge
from .explorer_readout import chance_tile, paragraph, tile, tiles
from .workbench import Workbench, limit, reveal

_SIZES = range(1, 7)
_OWN = "own"


class DeckDesigner(Workbench):
    """Choose how many families there are of each size. `deck` is the deck as it stands.

    `challenge` is "coin", "rare", "die", "sure", "game" or "own". To set your own, give a `target`
    probability for twins in a `hand` (for a triplet, with `at_least=3`); it is hit within one point,
    or less near 0 and 1.
    """

    def __init__(
        self,
        source: object = None,
        *,
        challenge: str | None = None,
        target: float | Fraction | str | None = None,
        hand: int | None = None,
        at_least: int | None = None,
        lang: str | None = None,
        seed: int | str | None = None,
        guess: bool = True,
    ) -> None:
        super().__init__(source, lang=lang, seed=seed, guess=guess)
        self._first, self._solved = self.deck, set[str]()
        own = (target, hand, at_least) != (None, None, None)
        names = {name: self._say(f"design.challenge.{name}.name") for name in (*CHALLENGES, _OWN)}
        if challenge is None:
            challenge = _OWN if own or len(self.deck) < CHALLENGES["coin"].hand else "coin"
        self._one_of("challenge", challenge, (_OWN,) if own else (*names,))
        self._challenge = self._choice("", names, challenge, self._top_up).add_class("vk-challenges")

        self._counts: dict[int, Any] = {}
        steppers = [self._stepper(size) for size in sorted({*_SIZES, *self.deck.sizes})]
        cards = len(self.deck)
        hand = min(8, cards) if hand is None else self._whole("hand", hand, 1, cards)
        self._hand = self._slider(self._say("explorer.control.hand"), hand, 1, cards)
        self._own_target = Fraction(1, 4) if target is None else self._probability(target)
        percent = round(100 * self._own_target)
        self._target = self._slider(self._say("design.target_percent"), percent, 0, 100, self._aim)
        events = {2: self._say("space.event.twins"), 3: self._say("space.event.triplet")}
        self._at_least = self._choice(
            "", events, self._whole("at_least", 2 if at_least is None else at_least, 2, 3)
        )
        self._own = self._row(self._at_least, self._hand, self._target)

        self._deal = self._button("", self._open_table, primary=True)
        self._task, self._title, self._numbers, self._verdict, self._fitness = (
            self._html() for _ in range(5)
        )
        self._families, self._curve = self._pane(caption=False), self._pane(height=270)
        self._seat, self._games = VBox(), count()
        self.game_table: Any = None
        with self._quietly():
            self._top_up()
        self._ask_about_start()
        self._key = f"deck {challenge} {' '.join(map(str, self._first.sizes))}"
        self._start = self._kept = self._design()
        # Without a guess it is a tool for a teacher's code, which expects the deck that it gave.
        if guess:
            with self._quietly():
                self._take_up(store.recall(self._key))
        store.watch(self._on_new_pupil)
        side = [self._title, *steppers, self._button(self._say("design.reset"), self._reset)]
        main = [self._families, self._numbers, self._verdict, self._curve]
        playing = self._row(self._deal, self._fitness)
        self._lay_out(
            self._challenge,
            self._task,
            self._own,
            self._bench(side, main),
            playing,
            self._seat,
        )

    @property
    def data(self) -> dict[str, Any]:
        """`curve[h]` is the probability for a hand of h cards. `solved` names the challenges met so far."""
        goal, sizes = self._goal(), self.deck.sizes
        hand, curve = goal.hand_from(sizes), exact.twins_curve(sizes, goal.at_least)
        return {
            "sizes": list(sizes),
            "challenge": self._challenge.value,
            "hand": hand,
            "at_least": goal.at_least,
            "target": goal.target,
            "within": goal.within,
            "probability": curve[hand],
            "hit": abs(curve[hand] - goal.target) <= goal.within and not goal.lacks(sizes),
            "curve": list(curve),
            "max_players": self.deck.max_players,
            "solved": sorted(self._solved),
        }

    def _on_table(self, change: object) -> None:
        """A table gives only the deck to start from, so a different deck there is no cause for a notice."""

    def _probability(self, given: object) -> Fraction:
        try:
            value = parse(str(given), self.lang if isinstance(given, str) else "en").value
        except BadInput:
            value = Fraction(-1)
        if not 0 <= value <= 1:
            raise BadInput("design.error.target", self.lang, given=given)
        return value

    def _aim(self) -> None:
        self._own_target = Fraction(self._target.value, 100)

    def _goal(self) -> Challenge:
        if self._challenge.value != _OWN:
            return CHALLENGES[self._challenge.value]
        # Nearly impossible is not impossible, nor nearly certain certain.
        within = min(Fraction(1, 100), self._own_target / 10, (1 - self._own_target) / 10)
        return Challenge(self._own_target, within, self._hand.value, self._at_least.value)

    def _ask_about_start(self) -> None:
        data = self.data
        event = "twins" if data["at_least"] == 2 else "triplet"
        question = self._say(
            f"design.ask.{event}", deck=describe_sizes(self.deck.sizes, self.lang), hand=data["hand"]
        )
        self._ask(question, data["probability"], about=(data["hand"], event))

    # The deck.

    def _stepper(self, size: int) -> HBox:
        label, now = self._say("design.size", n=size), self.deck.sizes.count(size)
        slider = self._counts[size] = self._slider(
            label, now, 0, len(ALL_FACES), partial(self._recount, size)
        )

        def step(by: int) -> None:
            slider.value += by
            self._recount(size)

        less, more = (
            self._button(self._say(f"design.{name}", name=label), partial(step, by))
            for name, by in (("less", -1), ("more", 1))
        )
        return HBox([slider, less, more]).add_class("vk-stepper")

    def _cards_needed(self) -> int:
        return 1 if self._challenge.value == _OWN else max(self._goal().hand, self._goal().players)

    def _recount(self, size: int) -> None:
        """Take a new number of families of this size, as far as a deck and the hand allow."""
        slider, others = self._counts[size], [each for each in self.deck.sizes if each != size]
        needed = self._cards_needed()
        least = max(0, ceil((needed - sum(others)) / size))
        most = min(len(ALL_FACES) - len(others), (MAX_CARDS - sum(others)) // size)
        if slider.value < least:
            self.show_error(self._say("design.too_few", n=needed))
        elif slider.value > most:
            self.show_error(self._say("design.too_many", families=len(ALL_FACES), cards=MAX_CARDS))
        slider.value = max(least, min(most, slider.value))
        self._rebuild()

    def _top_up(self) -> None:
        """A challenge's hand may be larger than the deck that the last one left."""
        self._counts[TRIPLET].value += max(0, ceil((self._cards_needed() - len(self.deck)) / TRIPLET))
        self._rebuild()

    def _rebuild(self) -> None:
        wanted = Counter({size: slider.value for size, slider in self._counts.items()})
        if wanted == Counter(self._first.sizes):
            self.deck = self._first
        elif wanted != Counter(self.deck.sizes):
            self.deck = Deck.build(sorted(wanted.elements()), self._seed_for("deck"))
        limit(self._hand, 1, len(self.deck))

    def _reset(self) -> None:
        for size, slider in self._counts.items():
            slider.value = self._first.sizes.count(size)
        self._rebuild()
        self._top_up()

    def _open_table(self) -> None:
        from .table import Table  # only those who play wait for it

        if self.deck.max_players < 2:
            return
        old, players = self.game_table, min(4, self.deck.max_players)
        seed = self._seed_for("game", next(self._games))
        self.game_table = Table(deck=self.deck, players=players, seed=seed, lang=self.lang)
        self._seat.children = [self.game_table]
        if old is not None:
            old.close()

    # What is kept.

    def _design(self) -> dict[str, Any]:
        return {
            "sizes": sorted(self.deck.sizes),
            "challenge": self._challenge.value,
            "solved": sorted(self._solved),
        }

    def _take_up(self, design: Any) -> None:
        """Show a stored design, or the first one if that is none."""
        try:
            Deck.build(design["sizes"])
            usable = {*design["sizes"]} <= {*self._counts} and {*design["solved"]} <= {*CHALLENGES}
            usable &= design["challenge"] in (*CHALLENGES, _OWN)
        except (TypeError, KeyError, ValueError):
            usable = False
        design = design if usable else self._start
        self._challenge.value, self._solved = design["challenge"], set(design["solved"])
        for size, slider in self._counts.items():
            slider.value = design["sizes"].count(size)
        self._rebuild()
        self._top_up()
        self._kept = self._design()

    def _act(self, then: Callable[[], object] | None) -> None:
        super()._act(then)
        if (design := self._design()) != self._kept:
            self._kept = design
            store.remember(self._key, design)

    def _on_new_pupil(self) -> None:
        self.guard(self._change_hands)()

    def _change_hands(self) -> None:
        if self.game_table is not None:
            self._seat.children = []
            self.game_table.close()
            self.game_table = None
        with self._quietly():
            self._take_up(store.recall(self._key))
        self._draw()

    # What is shown.

    def _refresh(self) -> None:
        data, goal, name = self.data, self._goal(), self._challenge.value
        if data["hit"] and name != _OWN:
            self._solved.add(name)
        self._challenge.icons = ["star" if each in self._solved else "" for each in (*CHALLENGES, _OWN)]
        reveal(self._own, name == _OWN)
        target = numbers.percent(goal.target, self.lang)
        values = {"hand": data["hand"], "cards": goal.cards, "players": goal.players, "target": target}
        self._task.value = paragraph(self._say(f"design.challenge.{name}.task", **values), "vk-title")
        self._title.value = paragraph(self._say("design.how_many"), "vk-heading")
        self._families.show(plot_deck, self.deck)
        self._curve.show(plot_deck_target, data)
        low, high = (numbers.percent(goal.target + side * goal.within, self.lang) for side in (-1, 1))
        margin = (
            self._say("design.between", low=low, high=high) if goal.within else self._say("design.exactly")
        )
        event = "twins" if goal.at_least == 2 else "triplet"
        self._numbers.value = tiles(
            tile(
                self._say("design.cards"),
                str(len(self.deck)),
                self._say("art.families", n=len(data["sizes"])),
            ),
            chance_tile(self._say(f"design.chance.{event}"), data["probability"], self.lang),
            tile(self._say("design.target"), target, margin, role="mine"),
        )
        self._verdict.value = self._verdict_on(data, goal)
        self._show_play()
        self._tell()

    def _verdict_on(self, data: dict[str, Any], goal: Challenge) -> str:
        if data["hit"]:
            words = self._say(f"design.challenge.{data['challenge']}.hit")
            if self._solved:
                words += " " + self._say("design.solved", solved=len(self._solved), total=len(CHALLENGES))
            return paragraph(f"★ {words}", "vk-good")
        # Where the hand is a pack it grows with the deck, and more families no longer make it emptier.
        advice = ("too_high" if data["probability"] > goal.target else "too_low") + (
            "_pack" if goal.players else ""
        )
        key = goal.lacks(data["sizes"]) or advice
        needs = {"cards": goal.cards, "players": goal.players, "families": ROWS * goal.players}
        return paragraph(self._say(f"design.{key}", **needs), "vk-note")

    def _show_play(self) -> None:
        fit, has = self.deck.max_players >= 2, sum(size >= TRIPLET for size in self.deck.sizes)
        self._deal.disabled = not fit
        self._deal.description = self._say("design.play" if self.game_table is None else "design.play_again")
        if not fit:
            self._fitness.value = paragraph(self._say("design.too_small", needs=2 * ROWS, has=has), "vk-note")
        elif self.game_table is not None and self.game_table.deck != self.deck:
            self._fitness.value = paragraph(self._say("design.old_deck"), "vk-note")
        else:
            self._fitness.value = paragraph(
                self._say("design.fit", players=self.deck.max_players), "vk-muted"
            )
