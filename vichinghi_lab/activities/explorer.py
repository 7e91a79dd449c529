"""What the explorers share: options, a guess that comes before the answer, and work done in slices."""

from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar

from ..charts.chart import WIDTH, Chart
from ..charts.dot_plots import dot_plot
from ..engine import Deck
from ..engine.chance import whole
from ..locales import BadInput, Refusal, explain, lookup, text
from . import parts
from .lock import Lock, Store, digest
from .parts import Maybe
from .posing import Message
from .prediction import Prediction
from .sketch import Sketch

# A job does a few milliseconds of work, then yields how long the page should show the result.
Job = Iterator[int]
SWITCH = (False, True)

_MOST_JOBS = 12
_LARGEST_HAND = 100
_NARROWEST, _WIDEST = 280, 900


@dataclass
class Learner:
    """All that a host hands to an explorer. Without a `store` no guess is asked for."""

    lang: str
    seed: int | str
    store: Store | None = None
    deck: Deck | None = None
    hands: Callable[[], list[dict[str, Any]]] = list  # first packs, as `Table.hands` gives them
    players: int | None = None  # at the learner's table, if there is one


class Explorer:
    """An experiment on one deck. Until the guess is locked, its state holds the question and nothing else.

    A subclass takes its options as keywords, `set`s them, and ends its constructor with `ask`. It gives
    `allowed`, `page`, `chart` and `data`. A control on its page sets the option of that name, or else calls
    `do_<name>`. The class's name and the `about` of its question are part of every stored guess.
    """

    options: ClassVar[tuple[str, ...]] = ()  # attributes that are traits of the notebook's widget
    public: ClassVar[tuple[str, ...]] = ()  # further attributes and methods that the widget has

    def __init__(self, learner: Learner, deck: Deck | None = None) -> None:
        """`deck` is the one to use if the learner has none; by default the standard deck."""
        self.learner, self.lang = learner, learner.lang
        self.deck: Deck = learner.deck or deck or Deck.standard()
        self.width = WIDTH  # the pixels that the page has for its chart
        self.locks: dict[str, Lock] = {}
        self.notice = ""
        self._problem = ""
        self._jobs: deque[Job] = deque()
        self._wait = 0
        self._offers: dict[tuple[str, Any], Collection[Any]] | None = None

    # What a subclass gives.

    def allowed(self, option: str) -> Sequence[Any]:
        """The values that an option may have now."""
        raise NotImplementedError

    def changed(self, option: str) -> None:
        """Follow an option that was given another value."""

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
        """For the projector: the class's guesses and each pupil's `result`. By default the guesses alone."""
        return [parts.chart(self.dots({}, guesses, revealed))]

    # What a host calls.

    def handle(self, message: Mapping[str, Any]) -> None:
        """A page may do only what its state offered."""
        name, of, value = message.get("do"), message.get("of"), message.get("value")
        if name == "fit":
            self.width = max(_NARROWEST, min(_WIDEST, whole(value) or WIDTH))
            return
        try:
            if name != "step":
                self._problem = ""
            if name in ("submit", "again"):
                self._answer(message)
            elif name != "step" and self._is_offered(name, of, value):
                if name in self.options:
                    self.set(name, value)
                else:
                    getattr(self, f"do_{name}")(*(each for each in (of, value) if each is not None))
            self.step()
        except Refusal as refusal:
            self._problem = explain(refusal, self.lang)
        finally:
            self._offers = None

    def state(self) -> Message:
        """With a `wait`, there is more work: the page asks for a "step" after that many milliseconds."""
        if (lock := self.lock) and lock.locked and self.shows_answer:
            lock.handle({"do": "reveal"})
        notes = parts.words(self._problem, "bad"), parts.words(self.notice, "note")
        page = parts.stack(*self.whole_page(), *notes)
        self._offers = {}
        for part in parts.walk(page):
            if "name" in part:
                if part["part"] != "button" and "value" not in part:
                    part["value"] = getattr(self, part["name"])
                self._offers[part["name"], part.get("of")] = _offered(part)
            elif part["part"] == "chart" and part["chart"]["pick"]:
                self._offers[part["chart"]["pick"], None] = part["chart"]["values"]
        about = {
            "activity": type(self).__name__,
            "lang": self.lang,
            "words": lookup(self.lang, "explorer.page"),
        }
        return {**about, "page": page, "wait": self._wait if self._jobs else None}

    def whole_page(self) -> Sequence[Maybe]:
        return [self.question(), (not self.lock or self.lock.locked) and parts.stack(*self.page())]

    def describe(self) -> str:
        return self.lock.prediction.prompt if self.lock and not self.lock.locked else self.chart().sentence

    def checked(self, option: str, value: Any) -> Any:
        allowed = self.allowed(option)
        if allowed is SWITCH:
            return bool(value)
        if isinstance(allowed, range):
            return self.whole(option, value, allowed[0], allowed[-1])
        if value not in allowed:
            listed = ", ".join(map(repr, allowed))
            raise BadInput("explorer.error.choice", self.lang, name=option, given=value, options=listed)
        return allowed[allowed.index(value)]

    def set(self, option: str, value: Any) -> None:
        """`changed` follows, except for an option's first value."""
        value = self.checked(option, value)
        before = getattr(self, option, value)
        setattr(self, option, value)
        if value != before:
            self.changed(option)

    def step(self) -> None:
        while self._jobs:
            if (wait := next(self._jobs[0], None)) is not None:
                self._wait = wait
                return
            self._jobs.popleft()

    def finish(self) -> None:
        while self._jobs:
            self.step()

    def reload(self) -> None:
        """Follow a store that somebody else has changed."""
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

    def start(self, job: Job) -> None:
        if len(self._jobs) < _MOST_JOBS:
            self._jobs.append(job)

    def stop(self) -> None:
        self._jobs.clear()

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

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
        return {"part": "question", "posed": lock.prediction.posed(lock.key), "state": lock.state()}

    def dots(
        self, lanes: Mapping[str, Any], guesses: Sequence[Any], revealed: bool, title: str = ""
    ) -> Chart:
        """The class's guesses and results on the scale of the question."""
        asked = self.lock.prediction if self.lock else Prediction.of("", self.lang)
        truth = asked.answer if revealed else None
        how: Message = {"between": asked.between, "title": title, "lang": self.lang}
        return dot_plot(lanes, guesses=[*map(float, guesses)], truth=truth, **how)

    def say(self, key: str, /, **values: object) -> str:
        return text(self.lang, key, **values)

    def whole(self, name: str, given: object, least: int, most: int) -> int:
        number = whole(given)
        if number is None or not least <= number <= most:
            raise BadInput("explorer.error.whole", self.lang, name=name, given=given, least=least, most=most)
        return number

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

    def _answer(self, message: Mapping[str, Any]) -> None:
        if self.lock and self.lock.handle(message):
            self._start_again()

    def _start_again(self) -> None:
        self.stop()
        self.restart()

    def _is_offered(self, name: Any, of: Any, value: Any) -> bool:
        if self._offers is None:
            self.state()
        if not all(isinstance(each, str | int | None) for each in (name, of, value)):
            return False
        return value in (self._offers or {}).get((name, of), ())


def _offered(control: Message) -> Collection[Any]:
    if control["part"] == "button":
        return () if control["off"] else (None,)
    if control["part"] == "switch":
        return SWITCH
    if "least" in control:
        return range(control["least"], control["most"] + 1)
    return [value for value, _ in control.get("stops") or control["options"]]
