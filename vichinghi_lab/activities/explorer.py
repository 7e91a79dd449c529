"""What the explorers share: a learner, a guess that comes before the answer, and a place in the class."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar

from ..charts.chart import Chart
from ..charts.dot_plots import dot_plot
from ..engine import Deck
from ..locales import numbers
from . import parts
from .lock import Lock, Store, digest
from .paged import SWITCH, Job, Paged
from .parts import Maybe
from .posing import Message
from .prediction import Prediction
from .sketch import Sketch

__all__ = ["AT_LEAST", "SWITCH", "Explorer", "Job", "Learner"]

AT_LEAST = {"twins": 2, "triplet": 3}
_LARGEST_HAND = 100


@dataclass
class Learner:
    """All that a host hands to an explorer. Without a `store` no guess is asked for."""

    lang: str
    seed: int | str
    store: Store | None = None
    deck: Deck | None = None
    hands: Callable[[], list[dict[str, Any]]] = list  # first packs, as `Table.hands` gives them
    players: int | None = None  # at the learner's table, if there is one
    play: Callable[[Deck, int, int], None] | None = None  # opens a table: its deck, players and seed
    classmates: Callable[[], list[Any]] = list  # the others' `result`s in this same experiment


class Explorer(Paged):
    """An experiment on one deck. Until the guess is locked, its state holds the question and nothing else.

    A subclass takes its options as keywords, `set`s them, and ends its constructor with `ask`. It gives
    `allowed`, `page`, `chart` and `data`. The class's name and the `about` of its question are part of every
    stored guess.
    """

    public: ClassVar[tuple[str, ...]] = ()  # attributes and methods that the widget has, besides the options

    def __init__(self, learner: Learner, deck: Deck | None = None) -> None:
        """`deck` is the one to use if the learner has none; by default the standard deck."""
        super().__init__(learner.lang)
        self.learner = learner
        self.deck: Deck = learner.deck or deck or Deck.standard()
        self.locks: dict[str, Lock] = {}

    # What a subclass gives.

    def restart(self) -> None:
        """Go back to what was asked about, because the guess was locked or taken back."""

    def page(self) -> Sequence[Maybe]:
        """All that comes under the question. It changes nothing."""
        raise NotImplementedError

    def chart(self) -> Chart:
        raise NotImplementedError

    @property
    def data(self) -> dict[str, Any]:
        """The numbers, in plain lists and dicts, for a teacher's code. It may hold the answer."""
        raise NotImplementedError

    @property
    def shows_answer(self) -> bool:
        """Whether the page answers the question by now, so that the guess may be compared with it."""
        return True

    def experiment(self) -> Any:
        """What has been done besides setting options, as JSON can hold it, for `resume`."""

    def resume(self, experiment: Any) -> None:
        """Take up an `experiment`."""

    def result(self) -> Any:
        """This learner's small part in the class's chart, as JSON can hold it."""

    def together(self, guesses: Sequence[Any], results: Sequence[Any], revealed: bool) -> Sequence[Maybe]:
        """For the projector: the class's guesses and each pupil's `result`. By default the guesses alone.

        A table that is `of` "own" is shown apart, a screenful at a time. Its `words` are the catalogue's
        section with that button's "open", "more" and "back".
        """
        return [parts.chart(self.dots({}, guesses, revealed))]

    # What a host calls.

    def state(self) -> Message:
        if (lock := self.lock) and lock.locked and self.shows_answer:
            lock.handle({"do": "reveal"})
        return super().state()

    def answer(self, message: Mapping[str, Any]) -> None:
        if self.lock and self.lock.handle(message):
            self._start_again()

    def whole_page(self) -> Sequence[Maybe]:
        return [self.question(), (not self.lock or self.lock.locked) and parts.stack(*self.page())]

    def describe(self) -> str:
        return self.lock.prediction.prompt if self.lock and not self.lock.locked else self.chart().sentence

    def reload(self) -> None:
        if any([lock.reload() for lock in self.locks.values()]):  # noqa: C419 (every lock reloads)
            self._start_again()

    def saved(self) -> Message:
        return {"options": {name: getattr(self, name) for name in self.options}, "done": self.experiment()}

    def restore(self, saved: Mapping[str, Any]) -> None:
        for name in self.options:
            if name in saved["options"]:
                self.set(name, saved["options"][name])
        self.stop()
        self.resume(saved["done"])

    # What a subclass uses.

    def ask(self, prediction: Prediction | Sketch, about: object, name: str = "") -> None:
        """The guess is kept under `about`, which is plain data."""
        if self.learner.store is not None:
            key = f"explorer.{type(self).__name__}.{digest(about)}"
            self.locks[name] = Lock(prediction, self.learner.store, key)

    @property
    def lock(self) -> Lock | None:
        """That of the question on show."""
        return self.locks.get("")

    @property
    def guess(self) -> Any:
        return self.lock.value if self.lock else None

    def question(self) -> Maybe:
        if not (lock := self.lock):
            return None
        return parts.question(lock.prediction.posed(lock.key), lock.state() | {"brief": True})

    def dots(
        self, lanes: Mapping[str, Any], guesses: Sequence[Any], revealed: bool, title: str = ""
    ) -> Chart:
        """The class's guesses and results on the scale of the question."""
        asked = self.lock.prediction if self.lock else Prediction.of("", self.lang)
        truth = asked.answer if revealed else None
        how: Message = {"between": asked.between, "title": title, "lang": self.lang}
        return dot_plot(lanes, guesses=[*map(float, guesses)], truth=truth, **how)

    def out_of(self, hits: Any, total: int) -> str:
        hit, every = (numbers.integer(n, self.lang) for n in (hits, total))
        return self.say("explorer.out_of", hits=hit, total=every)

    def seed_for(self, *purpose: object) -> int:
        """A seed of its own for each purpose, all fixed by the learner's."""
        return int(Random(repr((self.learner.seed, purpose))).random() * 2**52)

    def own_hands(self) -> list[dict[str, Any]]:
        """The first packs dealt from this deck at the table, up to this moment."""
        return [hand for hand in self.learner.hands() if sorted(hand["sizes"]) == sorted(self.deck.sizes)]

    def usual_hand(self) -> int:
        """The size of the latest first pack, or of the next; with no table, of a pack among four."""
        if hands := self.own_hands():
            return int(hands[-1]["hand"])
        if self.learner.players:
            return len(self.deck) // self.learner.players
        return min(len(self.deck), max(3, min(18, round(len(self.deck) / 4))))

    def hand_slider(self, hand: int) -> Maybe:
        """It stops at the whole deck, or where the cards would no longer fit on a screen."""
        most = min(len(self.deck), max(hand, _LARGEST_HAND))
        return parts.slider("hand", self.say("explorer.control.hand"), range(1, most + 1))

    def _start_again(self) -> None:
        self.stop()
        self.restart()
