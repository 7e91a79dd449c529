"""Deck designer: design a deck that hits a probability, then play it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import Any

from .. import exact
from ..charts import decks
from ..charts.chart import Chart
from ..charts.decks import Sizes
from ..course.answers import parse
from ..engine import ALL_FACES, Deck, Face
from ..engine.board import ROWS, TRIPLET
from ..engine.deck import MAX_CARDS
from ..locales import BadInput, numbers
from . import parts
from .deck_challenges import CHALLENGES, Challenge, chances
from .explorer import Explorer, Learner
from .parts import Maybe
from .prediction import Prediction

_OWN = "own"
_NAMES = (*CHALLENGES, _OWN)
_EVENTS = {2: "twins", 3: "triplet"}
_MOST_HITS = 6  # that a pupil keeps for each challenge

_built = lru_cache(maxsize=8)(Deck.build)


class DeckDesigner(Explorer):
    """Choose how many families there are of each size. `deck` is the deck as it stands.

    `challenge` is "coin", "rare", "die", "sure", "game" or "own". To set your own, give a `target`
    probability for twins in a `hand` (for a triplet, with `at_least=3`); it is hit within one point,
    or less near 0 and 1.
    """

    options = ("target", "hand", "at_least", "challenge")
    target: float
    hand: int
    at_least: int
    challenge: str
    _kept: dict[str, Any]  # the design that the store has

    def __init__(
        self,
        learner: Learner,
        *,
        challenge: str | None = None,
        target: float | Fraction | str | None = None,
        hand: int | None = None,
        at_least: int | None = None,
    ) -> None:
        super().__init__(learner)
        own = (target, hand, at_least) != (None, None, None)
        if challenge is None:
            challenge = _OWN if own or len(self.deck) < CHALLENGES["coin"].hand else "coin"
        if own and challenge != _OWN:
            raise BadInput(
                "explorer.error.choice", self.lang, name="challenge", given=challenge, options=repr(_OWN)
            )
        self.set("challenge", challenge)
        self._exactly = self._probability(0.25 if target is None else target)
        self.target = float(self._exactly)
        self.set("hand", min(8, len(self.deck)) if hand is None else hand)
        self.set("at_least", 2 if at_least is None else at_least)
        self._solved: set[str] = set()
        self._hits: dict[str, list[list[int]]] = {}
        self._played: Sizes | None = None
        self._games, self._limit, self._faces = 0, "", list[Face]()
        self._resize(self._sizes)
        self._asked = self.challenge, self._goal()
        facts, event = self._facts(), _EVENTS[self._goal().at_least]
        prompt = self.say(
            f"design.ask.{event}", deck=decks.describe(self._sizes, self.lang), hand=facts["hand"]
        )
        self.ask(
            Prediction.of(prompt, self.lang, facts["probability"]), (self._sizes, (facts["hand"], event))
        )
        self._key = f"deck {challenge} {' '.join(map(str, self._first.sizes))}"
        self._start = self._kept = self._design()
        self.reload()

    @property
    def deck(self) -> Deck:
        """Dressed only when somebody asks: a slider needs no more than the sizes."""
        return self._first if self._sizes == self._first.sizes else _built(self._sizes, self.seed_for("deck"))

    @deck.setter
    def deck(self, first: Deck) -> None:
        self._first, self._sizes = first, first.sizes

    def allowed(self, option: str) -> Sequence[Any]:
        return {"challenge": _NAMES, "hand": range(1, sum(self._sizes) + 1), "at_least": range(2, 4)}[option]

    def checked(self, option: str, value: Any) -> Any:
        return float(self._probability(value)) if option == "target" else super().checked(option, value)

    def _probability(self, given: object) -> Fraction:
        with suppress(BadInput):
            if 0 <= (value := parse(str(given), self.lang if isinstance(given, str) else "en").value) <= 1:
                return value
        raise BadInput("design.error.target", self.lang, given=given)

    def changed(self, option: str) -> None:
        if option == "target":
            self._exactly = Fraction(self.target).limit_denominator(10**9)
        if option != "challenge":
            self.challenge = _OWN
        self._redesign(self._sizes)

    def restart(self) -> None:
        self._redesign(self._sizes)

    @property
    def data(self) -> dict[str, Any]:
        """`curve[h]` is the probability for a hand of h cards. `solved` names the challenges met so far."""
        facts = self._facts()
        return facts | {"curve": exact.twins_curve(self._sizes, facts["at_least"])}

    def _goal(self) -> Challenge:
        if self.challenge != _OWN:
            return CHALLENGES[self.challenge]
        # Nearly impossible is not impossible, nor nearly certain certain.
        within = min(Fraction(1, 100), self._exactly / 10, (1 - self._exactly) / 10)
        return Challenge(self._exactly, within, self.hand, self.at_least)

    def _facts(self) -> dict[str, Any]:
        """`data`, with as much of the curve as the chart shows."""
        goal, sizes = self._goal(), self._sizes
        hand = goal.hand_from(sizes)
        curve = chances(sizes, goal.at_least, decks.last_hand(hand))
        return {
            "sizes": list(sizes),
            "challenge": self.challenge,
            "hand": hand,
            "at_least": goal.at_least,
            "target": goal.target,
            "within": goal.within,
            "probability": curve[hand],
            "hit": abs(curve[hand] - goal.target) <= goal.within and not goal.lacks(sizes),
            "curve": curve,
            "max_players": min(6, sum(size >= TRIPLET for size in sizes) // ROWS),
            "solved": sorted(self._solved),
        }

    # The experiment.

    def do_families(self, size: int, count: int) -> None:
        """As far as a deck and the hand allow."""
        others, needed = [each for each in self._sizes if each != size], self._cards_needed()
        least = max(0, ceil((needed - sum(others)) / size))
        most = min(len(ALL_FACES) - len(others), (MAX_CARDS - sum(others)) // size)
        self._redesign(others + [size] * max(least, min(most, count)))
        if count < least:
            self._limit = self.say("design.too_few", n=needed)
        elif count > most:
            self._limit = self.say("design.too_many", families=len(ALL_FACES), cards=MAX_CARDS)

    def do_percent(self, percent: int) -> None:
        self.set("target", Fraction(percent, 100))

    def do_reset(self) -> None:
        self._redesign(self._first.sizes)

    def do_play(self) -> None:
        assert self.learner.play is not None
        self.learner.play(self.deck, min(4, self.deck.max_players), self.seed_for("game", self._games))
        self._played, self._games = self._sizes, self._games + 1

    def _cards_needed(self) -> int:
        return 1 if self.challenge == _OWN else max(self._goal().hand, self._goal().players)

    def _resize(self, wanted: Iterable[int]) -> None:
        """A challenge's hand may be larger than the deck that the last one left."""
        sizes = list(wanted)
        sizes = sorted(sizes + [TRIPLET] * ceil((self._cards_needed() - sum(sizes)) / TRIPLET))
        self._sizes = self._first.sizes if sizes == sorted(self._first.sizes) else tuple(sizes)
        self.hand, self._limit = min(self.hand, sum(sizes)), ""

    def _redesign(self, sizes: Iterable[int]) -> None:
        self._resize(sizes)
        if self._facts()["hit"] and (not self.lock or self.lock.locked):
            self._solved |= {self.challenge} - {_OWN}
            hits, deck = self._hits.get(self.challenge, []), sorted(self._sizes)
            if deck not in hits and (self.challenge != _OWN or self._asked == (_OWN, self._goal())):
                self._hits = self._hits | {self.challenge: [*hits, deck][-_MOST_HITS:]}
        if self.learner.store is not None and self._design() != self._kept:
            self._kept = self._design()
            self.learner.store.remember(self._key, self._kept)

    # What is kept.

    def _design(self) -> dict[str, Any]:
        return {"sizes": sorted(self._sizes), "challenge": self.challenge, "solved": sorted(self._solved)}

    def _take_up(self, design: Any) -> None:
        """Show a stored design, or the first one if that is none."""
        try:
            sizes, solved = [*map(int, design["sizes"])], {*design["solved"]}
            usable = (
                {*sizes} <= {*self._offered_sizes()}
                and solved <= {*CHALLENGES}
                and design["challenge"] in _NAMES
            )
        except (TypeError, KeyError, ValueError, OverflowError):
            usable = False
        if not (usable and 0 < len(sizes) <= len(ALL_FACES) and sum(sizes) <= MAX_CARDS):
            return self._take_up(self._start)
        self.challenge, self._solved = design["challenge"], solved
        self._resize(sizes)
        self._kept = self._design()

    def reload(self) -> None:
        self._take_up(self.learner.store.recall(self._key) if self.learner.store is not None else None)
        self._hits, self._played = {}, None
        super().reload()
        self.restart()

    def experiment(self) -> Any:
        return [self._design(), self._hits]

    def restore(self, saved: Mapping[str, Any]) -> None:
        self.resume(saved["done"])  # first too, because the hand may be larger than the first deck
        super().restore(saved)

    def resume(self, experiment: Any) -> None:
        design, self._hits = experiment
        self._take_up(design)

    # The class.

    def result(self) -> Any:
        return self._hits

    def together(self, guesses: Sequence[Any], results: Sequence[Any], revealed: bool) -> Sequence[Maybe]:
        shown = []
        for name in sorted(_NAMES, key=lambda name: name != self._asked[0]):
            found = Counter(tuple(sizes) for hits in results for sizes in hits.get(name, ()))
            if found or name == self._asked[0]:
                chart = (
                    parts.chart(decks.skylines(found, self.lang, self.width))
                    if found
                    else parts.words(self.say("design.class.none"), "muted")
                )
                shown.append(parts.stack(parts.words(self._task(name), "heading"), chart))
        first = self.dots({}, guesses, revealed, self.say("design.class.first"))
        return [parts.chart(first), parts.stack(*shown)]

    # What is shown.

    def chart(self) -> Chart:
        return decks.target(self._facts(), lang=self.lang)

    def page(self) -> Sequence[Maybe]:
        say, facts, goal = self.say, self._facts(), self._goal()
        names = {
            name: say(f"design.challenge.{name}.name") + " ★" * (name in self._solved) for name in _NAMES
        }
        own = self.challenge == _OWN and parts.group(
            parts.choice("at_least", "", {n: say(f"space.event.{event}") for n, event in _EVENTS.items()}),
            parts.slider(
                "hand", say("explorer.control.hand"), range(1, min(sum(self._sizes), max(100, self.hand)) + 1)
            ),
            parts.slider("percent", say("design.target_percent"), range(101), value=round(100 * self.target)),
        )
        controls = parts.stack(
            parts.words(say("design.how_many"), "heading"),
            parts.group(*map(self._slider, self._offered_sizes())),
            parts.words(self._limit, "bad"),
            parts.group(parts.button("reset", say("design.reset"))),
        )
        low, high = (numbers.percent(goal.target + side * goal.within, self.lang) for side in (-1, 1))
        margin = say("design.between", low=low, high=high) if goal.within else say("design.exactly")
        tiles = parts.tiles(
            parts.tile(say("design.cards"), str(sum(self._sizes)), say("art.families", n=len(self._sizes))),
            parts.chance_tile(
                say(f"design.chance.{_EVENTS[goal.at_least]}"), facts["probability"], self.lang
            ),
            parts.tile(say("design.target"), numbers.percent(goal.target, self.lang), margin, ink="mine"),
        )
        piles = parts.chart(decks.piles(self._families(), self.lang, self.width), caption=False)
        results = parts.stack(tiles, self._verdict(facts), piles, parts.chart(self.chart()))
        return [
            parts.choice("challenge", "", names),
            parts.words(self._task(self.challenge), "title"),
            own,
            parts.group(controls, results, look="bench"),
            self._playing(facts["max_players"]),
        ]

    def _offered_sizes(self) -> list[int]:
        return sorted({*range(1, 7), *self._first.sizes})

    def _slider(self, size: int) -> Maybe:
        label, counts = self.say("design.size", n=size), range(len(ALL_FACES) + 1)
        steps = [self.say(f"design.{way}", name=label) for way in ("less", "more")]
        return parts.slider("families", label, counts, steps=steps, of=size, value=self._sizes.count(size))

    def _families(self) -> Iterable[tuple[Face, int]]:
        if self._sizes == self._first.sizes:
            return [(family[0].face, len(family)) for family in self._first.families]
        # A seed gives the same faces in the same order, whatever the sizes.
        self._faces = self._faces or [
            family[0].face for family in Deck.build([1] * len(ALL_FACES), self.seed_for("deck")).families
        ]
        return zip(self._faces, self._sizes, strict=False)

    def _task(self, name: str) -> str:
        goal = CHALLENGES.get(name) or self._goal()
        values = {"hand": goal.hand, "cards": goal.cards, "players": goal.players}
        key = f"design.challenge.{name}.task" + f"_{_EVENTS[goal.at_least]}" * (name == _OWN)
        return self.say(key, target=numbers.percent(goal.target, self.lang), **values)

    def _verdict(self, facts: Mapping[str, Any]) -> Maybe:
        if facts["hit"]:
            score = self.say("design.solved", solved=len(self._solved), total=len(CHALLENGES)) * bool(
                self._solved
            )
            return parts.words(
                f"★ {self.say(f'design.challenge.{self.challenge}.hit')} {score}".strip(), "good"
            )
        goal = self._goal()
        # Where the hand is a pack it grows with the deck, and more families no longer make it emptier.
        advice = ("too_high" if facts["probability"] > goal.target else "too_low") + "_pack" * bool(
            goal.players
        )
        needs = {"cards": goal.cards, "players": goal.players, "families": ROWS * goal.players}
        return parts.words(self.say(f"design.{goal.lacks(self._sizes) or advice}", **needs), "note")

    def _playing(self, players: int) -> Maybe:
        if self.learner.play is None:
            return None
        if players < 2:
            has = sum(size >= TRIPLET for size in self._sizes)
            note = parts.words(self.say("design.too_small", needs=2 * ROWS, has=has), "note")
        elif self._played not in (None, self._sizes):
            note = parts.words(self.say("design.old_deck"), "note")
        else:
            note = parts.words(self.say("design.fit", players=players), "muted")
        label = self.say("design.play_again" if self._played else "design.play")
        return parts.group(parts.button("play", label, main=True, off=players < 2), note)
