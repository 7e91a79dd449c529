"""Third twin: what each card that is turned says about where it hides, and how long the wait is."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any, ClassVar

from ipywidgets import VBox

from .. import art, exact, simulate
from ..engine import Hand
from ..locales import numbers
from ..plots import plot_waits
from ..plots.hiding_places import plot_hiding_places
from .explorer import Explorer
from .explorer_readout import paragraph, tile, tiles
from .third_twin_piles import Piles
from .third_twin_search import Search, most_players

_VIEWS = ("places", "wait")
_AT_LEAST = {"twins": 2, "triplet": 3}
_BATCHES = (1, 100, 10_000)
_HURRIED = Fraction(3, 4)

_waiting_time = lru_cache(maxsize=4)(exact.waiting_time)


class ThirdTwin(Explorer):
    """Hold a pair, turn cards, and watch the probability of each hiding place change.

    `source` is a Deck, or a Table, from whose last hand the pair is then taken. `players` is the number of
    packs. With `hurried=True` a twin that is turned is overlooked one time in four. `view="wait"` starts
    with the waiting times, and asks about them.
    """

    _styles: ClassVar[tuple[str, ...]] = ("third_twin.css",)

    def __init__(
        self,
        source: object = None,
        *,
        players: int | None = None,
        view: str = "places",
        hurried: bool = False,
        lang: str | None = None,
        seed: int | str | None = None,
        guess: bool = True,
    ) -> None:
        super().__init__(source, lang=lang, seed=seed, guess=guess)
        most = most_players(self.deck)
        least = min(2, most)
        if players is None:
            players = max(least, min(most, len(self.deck) // self._usual_hand() if self._own_hands() else 4))
        self._asked = (
            self._one_of("view", view, _VIEWS),
            self._whole("players", players, least, most),
            bool(hurried),
        )
        self._experiments = 0
        self._my_waits: list[int] = []
        self._waits: Counter[int] = Counter()
        self._question: dict[str, int] | None = None
        self._pair = self._choose_pair()
        if not self._pair:
            self._lay_out_nothing()
            return

        views = {each: self._say(f"third_twin.view.{each}") for each in _VIEWS}
        self._view = self._choice("", views, view)
        self._players = self._slider(self._say("third_twin.players"), players, least, most, self._shuffle)
        self._hurried = self._switch(self._say("third_twin.hurried"), bool(hurried), self._shuffle)
        self._shuffle()
        possible = (
            ["third"] * bool(self._search.missing) + ["twins"] + ["triplet"] * (max(self.deck.sizes) > 2)
        )
        goals = {goal: self._say(f"third_twin.goal.{goal}") for goal in possible}
        self._goal = self._choice(self._say("third_twin.goal.name"), goals, possible[0], self._waits.clear)
        self._exact = self._switch(self._say("explorer.control.exact"), False)
        self._held, self._tiles, self._piles = self._html(), self._html(), Piles(self, self._on_turn)
        self._plot, self._wait_plot = self._pane(height=210), self._pane(height=300)
        if self._search.missing:
            self._put_question()
        self._replay = self._button(self._say("third_twin.replay"), self._play_question)
        self._again = self._button(self._say("third_twin.again"), self._shuffle)
        batches = [
            self._button(
                self._say(f"third_twin.search.{n}"), partial(self._wait, n), primary=n == _BATCHES[0]
            )
            for n in _BATCHES
        ]
        clear = self._button(self._say("explorer.control.clear"), self._waits.clear)
        self._pages = {
            "places": VBox((self._held, self._piles, self._plot, self._row(self._players, self._hurried))),
            "wait": VBox(
                (
                    self._goal,
                    self._row(*batches, clear, self._exact),
                    self._beside(self._wait_plot, self._tiles),
                )
            ),
        }
        for page in self._pages.values():
            page.add_class("vk-body")
        self._lay_out(self._row(self._view, self._again, self._replay), *self._pages.values())

    @property
    def data(self) -> dict[str, Any]:
        """`places`, `seen` and `chances` go by place; `waits` and `exact_waits` by the cards turned."""
        if not self._pair:
            return {"sizes": list(self.deck.sizes), "pair": []}
        search = self._search
        return {
            "sizes": list(self.deck.sizes),
            "pair": [card.id for card in self._pair],
            "missing": search.missing,
            "places": dict(search.places),
            "seen": dict(search.seen),
            "found": search.found,
            "chances": {place: float(p) for place, p in search.chances().items()},
            "waiting_for": self._goal.value,
            "waits": dict(sorted(self._waits.items())),
            "exact_waits": {cards: float(p) for cards, p in self._law().items()},
            "exact_mean": float(self._mean_wait()),
            "guess": None if self._guess is None else float(self._guess),
            "mine": list(self._my_waits),
        }

    def describe(self) -> str:
        return super().describe() if self._pair else self._say("third_twin.no_twins")

    def _lay_out_nothing(self) -> None:
        note = self._html()
        note.value = paragraph(self._say("third_twin.no_twins"), "vk-note")
        self._lay_out(note)

    def _choose_pair(self) -> Hand:
        """One of the learner's own if there is one, and from a family of just three if there is one."""
        size = {family[0].face: len(family) for family in self.deck.families}
        held = {card for hand in self._own_hands()[-1:] for card in hand["cards"]}
        own = Hand(card for card in self.deck.cards if card.id in held).families()
        pairs: list[Hand] = [family for family in own if len(family) == 2 and size[family[0].face] > 2]
        if not pairs:
            pairs = [Hand(family[:2]) for family in self.deck.families if len(family) > 1]
        return min(pairs, key=lambda pair: (size[pair[0].face] < 3, size[pair[0].face]), default=Hand())

    def _put_question(self) -> None:
        search, (view, _, hurried) = self._search, self._asked
        hidden = len(self.deck) - 2
        intro = self._say("third_twin.question.intro", n=search.missing)
        about = (self._asked, search.missing)
        if view == "wait":
            question = f"{intro} {self._say('third_twin.question.wait', n=hidden)}"
            self._ask(question, self._mean_wait(), between=(1, hidden), cards=(self._pair,), about=about)
        elif pack := search.places.get("pack1"):
            seen = {"mine": search.places["mine"], "pack1": pack // 2}
            if hidden - sum(seen.values()) >= search.missing:
                self._question = seen
                words = self._say(
                    "third_twin.question.places", players=self._players.value, pack=pack, half=pack // 2
                )
                hurry = self._say("third_twin.question.hurried") if hurried else ""
                end = self._say("third_twin.question.where", n=search.missing)
                question = " ".join(filter(None, (intro, words, hurry, end)))
                self._ask(question, search.chances(seen)["pack1"], cards=(self._pair,), about=about)

    def _shuffle(self) -> None:
        self._experiments += 1
        notice = _HURRIED if self._hurried.value else Fraction(1)
        seed = self._seed_for("search", self._experiments)
        self._search = Search(self.deck, self._pair, self._players.value, notice, seed)

    def _restart(self) -> None:
        self._view.value, self._players.value, self._hurried.value = self._asked
        self._goal.index, self._exact.value = 0, False
        self._waits.clear()
        self._shuffle()

    def _play_question(self) -> None:
        self._restart()
        self._search.stage(self._question or {})
        self._tell()

    def _on_turn(self, place: str, every: bool) -> None:
        search = self._search
        if search.over or place not in search.places:
            return
        for _ in range(search.places[place] if every else 1):
            search.turn(place)
        if search.found and search.notice == 1 and not search.staged:
            self._my_waits.append(search.turned)
        self._act(None)

    def _law(self) -> dict[int, Fraction]:
        if self._goal.value == "third":
            return exact.third_twin_wait(len(self.deck) - 2, missing=self._search.missing)
        return _waiting_time(self.deck.sizes, _AT_LEAST[self._goal.value])

    def _mean_wait(self) -> Fraction:
        return sum((cards * p for cards, p in self._law().items()), Fraction(0))

    def _wait(self, trials: int) -> None:
        self._experiments += 1
        seed, goal = self._seed_for("wait", self._experiments), self._goal.value
        if goal == "third":
            hidden, missing = len(self.deck) - 2, self._search.missing
            self._waits += simulate.third_twin_waits(hidden, trials, seed, missing=missing, progress=False)
        else:
            self._waits += simulate.waiting_times(
                self.deck, trials, seed, at_least=_AT_LEAST[goal], progress=False
            )
        if self._waits.total() >= _BATCHES[-1] > self._waits.total() - trials:
            self._exact.value = True

    def _refresh(self) -> None:
        if not self._pair:
            return
        view = self._view.value
        if view == "places":
            self._show_places()
        else:
            self._show_waits()
        for name, page in self._pages.items():
            page.layout.display = None if name == view else "none"
        self._again.layout.display = None if view == "places" else "none"
        self._replay.layout.display = None if view == "places" and self._question and self._lock else "none"

    def _show_places(self) -> None:
        search = self._search
        self._piles.show(search)
        self._plot.show(plot_hiding_places, search.chances(), search.chances({}))
        self._wait_plot.clear()
        if not search.missing:
            state = "none"
        elif search.over:
            state = "found" if search.found else "overlooked"
        else:
            state = ("turning" if search.notice == 1 else "hurrying") if search.turned else "start"
        words = self._say(
            f"third_twin.state.{state}", n=search.turned, left=len(self.deck) - 2 - search.turned
        )
        if search.missing > 1 and not search.over:
            words += " " + self._say("third_twin.state.several", n=search.missing)
        third = search.last_turned(search.found) if search.found else None
        held = art.hand_html([*self._pair, third] if third else self._pair, lang=self.lang, width=72)
        self._held.value = f'<div class="vk-held"><span>{held}</span>{paragraph(words)}</div>'
        self._again.button_style = "primary" if search.over else ""
        if self._asked[0] == "places" and search.over:
            self._tell()

    def _show_waits(self) -> None:
        third, shown, trials = self._goal.value == "third", self._exact.value, self._waits.total()
        guess = self._guess if third and self._asked[0] == "wait" else None
        law = self._law() if shown else None
        self._wait_plot.show(plot_waits, self._waits, law, guess=guess, mine=self._my_waits if third else ())
        self._plot.clear()
        turned = sum(cards * times for cards, times in self._waits.items())
        sample = numbers.decimal(Fraction(turned, trials), self.lang) if trials else "–"
        detail = self._say("third_twin.plot.sample", n=trials, count=self._integer(trials))
        mean = self._mean_wait()
        truth = (numbers.decimal(mean, self.lang), numbers.fraction(mean)) if shown else ("?", "")
        self._tiles.value = tiles(
            tile(self._say("third_twin.mean"), sample, detail, role="sample"),
            tile(self._say("explorer.exact_mean"), *truth, role="exact"),
        )
        if shown and guess is not None:
            self._tell()
