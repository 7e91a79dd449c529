"""The class plot: which hands it shows, and what is laid over them, in a notebook or on a room's panel."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..charts.chart import Chart
from ..charts.class_hands import Layers
from ..classdata import Pool, entries, laws
from ..classdata.entries import QUESTIONS, Setting
from ..classdata.wording import Words
from ..locales import BadInput
from . import parts
from .paged import Paged
from .parts import Maybe, Part

LAYERS = ("guesses", "class", "simulation", "exact", "spread")

_MOST_OTHERS = 12
_MOST_FRESH = 8  # more hands at once only make the bars grow


class ClassPlot(Paged):
    """`seed` is the simulation's. `counts` and `guesses`, where given, stand in for those of the pool."""

    def __init__(
        self,
        pool: Pool,
        setting: Setting,
        question: str,
        seed: int | str,
        lang: str,
        *,
        layers: Iterable[str] = ("class",),
        counts: Mapping[int, int] | None = None,
        guesses: Sequence[float] | None = None,
    ) -> None:
        super().__init__(lang)
        self.pool, self.setting, self.question = pool, setting, entries.known(question)
        self.layers = set(layers)
        self._seed, self._counts, self._guessed = seed, counts, guesses
        self._words = Words(self.lang)
        self._seen: tuple[object, Counter[int]] = None, Counter()
        self._fresh: Counter[int] = Counter()

    def open(self, pool: Pool) -> None:
        """The next class is shown none of the last one's reveal."""
        self.pool, self.layers = pool, {"class"}

    def turn_to(self, question: str | None = None, setting: Setting | None = None) -> None:
        wanted = entries.known(question or self.question), setting or self.setting
        if wanted != (self.question, self.setting):
            self.question, self.setting = wanted
            self.layers -= {"simulation", "exact", "spread"}

    def reveal(self, layer: str, shown: bool = True) -> None:
        if layer not in LAYERS:
            raise BadInput("classdata.bad.layer", self.lang, given=layer, known=", ".join(LAYERS))
        (self.layers.add if shown else self.layers.discard)(layer)

    def do_question(self, question: str) -> None:
        self.turn_to(question)

    def do_layer(self, layer: str, shown: bool) -> None:
        self.reveal(layer, shown)

    def do_setting(self, name: str) -> None:
        self.turn_to(None, next((each for each in self.pool.settings() if _name(each) == name), None))

    @property
    def data(self) -> dict[str, Any]:
        setting, question, on = self.setting, self.question, self.layers
        return {
            "question": question,
            "sizes": list(setting.sizes),
            "hand": setting.hand,
            "counts": dict(self.hands()) if "class" in on else None,
            "simulated": laws.simulated(setting, question, self._seed) if "simulation" in on else None,
            "exact": laws.law(setting, question) if "exact" in on else None,
            "guesses": self._guesses() if "guesses" in on else None,
        }

    def hands(self) -> Counter[int]:
        """How many gave each answer. It notes which of them are new since the last look."""
        (deck, hand), shown = self.setting, (self.pool, self.setting, self.question)
        now = Counter(
            self.pool.counts(self.question, deck=deck, hand=hand) if self._counts is None else self._counts
        )
        if (shown, now) != self._seen:
            fresh = now - self._seen[1]
            self._fresh = fresh if shown == self._seen[0] and fresh.total() <= _MOST_FRESH else Counter()
            self._seen = shown, now
        return now

    def chart(self) -> Chart:
        data, values = self.data, entries.values(self.setting, self.question)
        drawn = (
            data["counts"],
            data["simulated"],
            data["exact"],
            data["guesses"] or (),
            "spread" in self.layers,
        )
        return Layers(self.question, values, *drawn, self.lang, self._fresh).chart()

    @property
    def title(self) -> str:
        return self._words.say(f"title.{self.question}", hand=self._words.say("cards", n=self.setting.hand))

    def describe(self) -> str:
        return f"{self.title} {self._words.hands(self.hands().total())}. {self.chart().sentence}"

    # The parts of its page.

    def whole_page(self) -> Sequence[Maybe]:
        return [parts.group(self.questions()), self.heading(), self.body(), self.notes()]

    def questions(self) -> Part:
        options = {each: self.say(f"classdata.page.{each}") for each in QUESTIONS}
        return parts.choice("question", "", options, value=self.question)

    def heading(self, where: str = "", count: str = "") -> Part:
        about = " · ".join(filter(None, (where, self._words.deck(self.setting.deck))))
        hands = parts.words(count or self._words.hands(self.hands().total()), "heading")
        return named(
            "heading", parts.group(parts.words(self.title, "title"), parts.words(about, "muted"), hands)
        )

    def body(self) -> Part:
        offered = {"guesses": self._guesses(), "spread": {"class", "exact"} <= self.layers and self.hands()}
        switches = [
            bool(offered.get(layer, True))
            and parts.switch(
                "layer", self.say(f"classdata.plot.{layer}"), of=layer, value=layer in self.layers
            )
            for layer in LAYERS
        ]
        return parts.group(parts.chart(self.chart()), named("layers", parts.group(*switches)), look="beside")

    def notes(self) -> Maybe:
        """The hands that are not on this plot."""
        words, totals = self._words, Counter(self.pool.settings())
        left_out = totals.pop(self.setting, 0) - self.hands().total()
        others = [
            parts.button(
                "setting", words.say("other", hands=words.hands(n), setting=words.setting(each)), _name(each)
            )
            for each, n in totals.most_common(_MOST_OTHERS)
        ]
        unanswered = left_out > 0 and parts.words(
            words.say("unanswered", hands=words.hands(left_out)), "muted"
        )
        listed = chips(self.say("classdata.page.others"), others)
        return (unanswered or listed) and parts.stack(unanswered, listed)

    def _guesses(self) -> list[float]:
        deck, hand = self.setting
        return (
            self.pool.guesses(self.question, deck=deck, hand=hand)
            if self._guessed is None
            else [*self._guessed]
        )


def named(name: str, group: Part) -> Part:
    """For web/class/'s style sheets."""
    return group | {"of": name}


def chips(label: str, buttons: Sequence[Part]) -> Maybe:
    return bool(buttons) and named("chips", parts.group(parts.words(label, "muted"), *buttons))


def _name(setting: Setting) -> str:
    return f"{setting.hand} of {setting.deck}"
