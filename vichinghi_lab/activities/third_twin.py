"""Third twin: what each card that is turned says about where it hides, and how long the wait is."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, partial
from math import ceil
from typing import Any

from .. import exact
from ..art.names import name_of
from ..charts import histograms, places
from ..charts.chart import Chart
from ..locales import BadInput, numbers
from ..locales.places import place_names
from ..maths import dealing, runs, simulate
from ..play.search import Search, is_twin, pair_to_hold, seats
from . import parts
from .explorer import AT_LEAST, SWITCH, Explorer, Job, Learner
from .parts import Maybe
from .prediction import Prediction

_VIEWS = ("places", "wait")
_BATCHES = (1, 100, 10_000)
_HURRIED = Fraction(3, 4)
_MOST_FLIPS = 18  # that "Turn all" shows one by one


@lru_cache(maxsize=16)
def _waiting(sizes: tuple[int, ...], goal: str, missing: int) -> tuple[dict[int, Fraction], Fraction]:
    """The law of the cards turned, and its mean."""
    if goal == "third":
        law = exact.third_twin_wait(sum(sizes) - 2, missing=missing)
    else:
        law = exact.waiting_time(sizes, AT_LEAST[goal])
    return law, sum((cards * p for cards, p in law.items()), Fraction(0))


class ThirdTwin(Explorer):
    """Hold a pair, turn cards, and watch the probability of each hiding place change.

    `source` is a Deck, or a Table, from whose last first pack the pair is then taken. `players` is the number
    of packs. With `hurried=True` a twin that is turned is overlooked one time in four. `view="wait"` starts
    with the waiting times, and asks about them.
    """

    options = ("players", "view", "hurried")
    players: int
    view: str
    hurried: bool

    def __init__(
        self, learner: Learner, *, players: int | None = None, view: str = "places", hurried: bool = False
    ) -> None:
        super().__init__(learner)
        own, fit = self.own_hands(), seats(self.deck)
        usual = max(fit[0], min(fit[-1], len(self.deck) // self.usual_hand() if own else 4))
        self.set("view", view)
        self.set("players", usual if players is None else players)
        self.set("hurried", hurried)
        self._asked = (self.view, self.players, self.hurried)
        self._pair = pair_to_hold(self.deck, own[-1]["cards"] if own else ())
        self._missing = sum(map(partial(is_twin, self._pair), self.deck.cards))
        self._goals = ["third"] * bool(self._missing) + ["twins"] + ["triplet"] * (max(self.deck.sizes) > 2)
        self._experiments = 0
        self._my_waits: list[int] = []
        self._supposed: dict[str, int] = {}  # the cards that the question has turned
        self._trials: Counter[str] = Counter()  # how that search would have ended in the learner's deals
        self.restart()
        if self._missing:
            self._put_question()

    def _put_question(self) -> None:
        hidden, search, n = len(self.deck) - 2, self._search, self._missing
        pack = search.places.get("pack1", 0)
        seen = {"mine": search.places["mine"], "pack1": pack // 2}
        if self.view == "wait":
            said, truth = [self.say("third_twin.question.wait", n=hidden)], self._law()[1]
        elif pack and hidden - sum(seen.values()) >= n:
            self._supposed, truth = seen, search.chances(seen)["pack1"]
            said = [self.say("third_twin.question.places", players=self.players, pack=pack, half=pack // 2)]
            said += [self.say("third_twin.question.hurried")] * self.hurried
            said += [self.say("third_twin.question.where", n=n)]
        else:
            return
        prompt = " ".join([self.say("third_twin.question.intro", n=n), *said])
        between = (1, hidden) if self.view == "wait" else None
        asked = Prediction.of(prompt, self.lang, truth, between=between, cards=(self._pair,))
        self.ask(asked, (self.deck.sizes, (self._asked, n)))

    def allowed(self, option: str) -> Sequence[Any]:
        return {"players": seats(self.deck), "view": _VIEWS, "hurried": SWITCH}[option]

    def changed(self, option: str) -> None:
        if option != "view":
            self.do_shuffle()

    def restart(self) -> None:
        self.view, self.players, self.hurried = self._asked
        self._goal, self._exact = self._goals[0], False
        self.do_clear()
        self.do_shuffle()

    @property
    def data(self) -> dict[str, Any]:
        """`places`, `seen` and `chances` go by place; `waits` and `exact_waits` by the cards turned."""
        held = {"sizes": list(self.deck.sizes), "pair": [card.id for card in self._pair]}
        if not self._pair:
            return held
        search, (law, mean) = self._search, self._law()
        return held | {
            "missing": search.missing,
            "places": dict(search.places),
            "seen": dict(search.seen),
            "found": search.found,
            "chances": {place: float(p) for place, p in search.chances().items()},
            "waiting_for": self._goal,
            "waits": dict(sorted(self._waits.items())),
            "exact_waits": {cards: float(p) for cards, p in law.items()},
            "exact_mean": float(mean),
            "guess": None if self.guess is None else float(self.guess),
            "mine": list(self._my_waits),
        }

    # The search.

    def do_shuffle(self) -> None:
        self.stop()
        self._experiments += 1
        self._deal = self._experiments
        self._search = self._dealt()

    def do_replay(self) -> None:
        self.restart()
        self._search.stage(self._supposed)

    def do_turn(self, place: str) -> None:
        search, before = self._search, self._search.turned
        search.turn(place)
        if search.staged or search.turned == before:
            return
        # A deal counts from its first card, since a learner is likelier to give up on a long search.
        if not before and self._supposed and (self.players, self.hurried) == self._asked[1:]:
            hiding = self._dealt().hiding_after(self._supposed)
            self._trials.update(["deals", *["fruitless"] * bool(hiding), *hiding])
        if search.found and not self.hurried:
            self._my_waits.append(search.turned)

    def do_turn_all(self, place: str) -> None:
        self.start(self._riffling(place))

    def _riffling(self, place: str) -> Job:
        while self._search.can_turn(place):
            for _ in range(ceil(self._search.places[place] / _MOST_FLIPS)):
                self.do_turn(place)
            if self._search.can_turn(place):
                yield 110

    def _dealt(self) -> Search:
        notice = _HURRIED if self.hurried else Fraction(1)
        return Search(self.deck, self._pair, self.players, notice, self.seed_for("search", self._deal))

    # The wait.

    def do_goal(self, goal: str) -> None:
        if goal != self._goal:
            self._goal = goal
            self.do_clear()

    def do_exact(self, shown: bool) -> None:
        self._exact = bool(shown)

    def do_clear(self) -> None:
        self.stop()
        self._waits: Counter[int] = Counter()
        self._latest: int | None = None

    def do_search(self, trials: int) -> None:
        self.start(self._searching(trials))

    def _searching(self, trials: int) -> Job:
        self._experiments += 1
        rng, before = (
            dealing.generator(runs.entropy(self.seed_for("wait", self._experiments))),
            self._waits.total(),
        )
        if self._goal == "third":
            search = partial(simulate.third_waits, len(self.deck) - 2, self._missing)
        else:
            search = partial(simulate.first_waits, self.deck.sizes, AT_LEAST[self._goal])
        while (done := self._waits.total() - before) < trials:
            # Steps that grow, because a histogram changes most while it has few searches.
            more = min(trials - done, max(1, trials // 50, done // 2), 100_000 // len(self.deck))
            self._waits.update(found := search(more, rng))
            self._latest = min(found) if more == 1 else None
            if done + more < trials:
                yield 90
        self._exact |= self._waits.total() >= _BATCHES[-1] > before

    def _law(self) -> tuple[dict[int, Fraction], Fraction]:
        return _waiting(self.deck.sizes, self._goal, self._missing)

    def experiment(self) -> Any:
        search, waits = self._search, [*map(list, self._waits.items())]
        by_hand = [self._deal, search.staged, list(search.turns), list(self._my_waits), dict(self._trials)]
        return [self._experiments, *by_hand, self._goal, self._exact, waits]

    def resume(self, experiment: Any) -> None:
        self._experiments, self._deal, staged, turns, mine, trials, self._goal, self._exact, waits = (
            experiment
        )
        self._my_waits, self._trials, self._waits = list(mine), Counter(trials), Counter(dict(waits))
        self._search = self._dealt()
        if staged:
            self._search.stage(self._supposed)
        for place in turns:
            self._search.turn(place)

    # The class.

    def result(self) -> Any:
        if self._asked[0] == "places":
            return dict(self._trials)
        waits = Counter(self._my_waits) + (self._waits if self._goal == "third" else Counter())
        return sorted(map(list, waits.items()))

    def together(self, guesses: Sequence[Any], results: Sequence[Any], revealed: bool) -> Sequence[Maybe]:
        if not self._missing:
            return [parts.words(self.say(f"third_twin.{'state.none' if self._pair else 'no_twins'}"), "note")]
        if self._asked[0] == "wait":
            each = [Counter(dict(waits)) for waits in results if waits]
            lanes = {self.say("third_twin.class.means"): [float(_mean(waits)) for waits in each]}
            pooled = histograms.waits(
                sum(each, Counter()), self._law()[0] if revealed else None, lang=self.lang
            )
            dots = self.dots(lanes, guesses, revealed, self.say("third_twin.mean"))
            return [parts.chart(dots), parts.chart(pooled)]
        trials: Counter[str] = sum(map(Counter, results), Counter())
        shares = {place: Fraction(trials[place], trials["fruitless"] or 1) for place in self._search.places}
        keys = self.say("third_twin.class.key"), self.say("explorer.key.exact")
        truth = self._search.chances(self._supposed) if revealed else {}
        pooled = places.compared(shares, truth, *keys, lang=self.lang)
        failed = self.say("third_twin.class.fruitless", fruitless=trials["fruitless"], pack1=trials["pack1"])
        pooled.sentence = f"{self.say('third_twin.class.deals', n=trials['deals'])} {failed}"
        return [parts.chart(self.dots({}, guesses, revealed)), bool(trials) and parts.chart(pooled)]

    # What is shown.

    @property
    def shows_answer(self) -> bool:
        if self._asked[0] == "wait":
            return self.view == "wait" and self._goal == "third" and self._exact
        return self.view == "places" and (self._search.over or self._search.staged)

    def describe(self) -> str:
        return super().describe() if self._pair else self.say("third_twin.no_twins")

    def chart(self) -> Chart:
        if not self._pair:
            raise BadInput("third_twin.no_twins", self.lang)
        if self.view == "wait":
            third, law = self._goal == "third", self._law()[0] if self._exact else None
            guess, mine = self.guess if third and self._asked[0] == "wait" else None, self._my_waits * third
            return histograms.waits(
                self._waits, law, guess=guess, mine=mine, latest=self._latest, lang=self.lang
            )
        search = self._search
        chart = places.hiding_places(search.chances(), search.chances({}), lang=self.lang)
        if self._missing == 1 and not search.found:
            cards = [(size, search.seen[place]) for place, size in search.places.items()]
            places.cut_into_cards(chart, cards, float(1 - search.notice), self.lang)
        return chart

    def page(self) -> Sequence[Maybe]:
        say, searching = self.say, self.view == "places"
        if not self._pair:
            return [parts.words(say("third_twin.no_twins"), "note")]
        top = parts.group(
            parts.choice("view", "", {each: say(f"third_twin.view.{each}") for each in _VIEWS}),
            searching and parts.button("shuffle", say("third_twin.again"), main=self._search.over),
            searching
            and bool(self._supposed and self.lock)
            and parts.button("replay", say("third_twin.replay")),
        )
        return [top, searching and self._search_page(), not searching and self._wait_page()]

    def _search_page(self) -> Maybe:
        search, chances = self._search, self._search.chances()
        names = place_names(list(chances), self.lang)
        held = [*self._pair, search.last_turned(search.found) if search.found else None]
        # What changes at each card is told under the piles, so that they stay put under a finger.
        above, below = self._news()
        return parts.stack(
            parts.group(
                parts.cards(map(name_of, filter(None, held)), size=56), parts.words(above, "heading")
            ),
            parts.tiles(*map(self._pile, chances, names, chances.values())),
            parts.chart(self.chart(), caption=False),
            parts.words(below),
            parts.group(
                parts.slider("players", self.say("third_twin.players"), seats(self.deck)),
                parts.switch("hurried", self.say("third_twin.hurried")),
            ),
        )

    def _pile(self, place: str, name: str, chance: Fraction) -> Maybe:
        search, card = self._search, self._search.last_turned(place)
        left, off, found = (
            search.places[place] - search.seen[place],
            not search.can_turn(place),
            search.found == place,
        )
        art, label = ["back" * bool(left), name_of(card) if card else ""], self.say("third_twin.pile.one")
        # In a hurried search the cards are a blur, or the learner would spot what the searcher missed.
        look: Any = "blurred pile" if self.hurried and not found else "pile"
        fraction = numbers.fraction(chance) if 0 < chance < 1 else ""
        return parts.panel(
            name,
            parts.button("turn", f"{label}: {name}", place, off=off, art=art, look=look),
            parts.words(self.say("third_twin.face_down", n=left), "muted"),
            parts.words(" · ".join(filter(None, (numbers.percent(chance, self.lang), fraction))), "heading"),
            parts.button("turn_all", self.say("third_twin.pile.all"), place, off=off),
            good=found,
        )

    def _news(self) -> tuple[str, str]:
        search, n = self._search, self._search.turned
        if not self._missing:
            return self.say("third_twin.state.none"), ""
        if search.over:
            return self.say(f"third_twin.state.{'found' if search.found else 'overlooked'}", n=n), ""
        how, left = "hurrying" if self.hurried else "turning", len(self.deck) - 2 - n
        said = [self.say(f"third_twin.state.{how}", n=n, left=left)] * bool(n)
        said += [self.say("third_twin.state.several", n=self._missing)] * (self._missing > 1)
        return self.say("third_twin.state.start"), " ".join(said)

    def _wait_page(self) -> Maybe:
        say, trials, mean = self.say, self._waits.total(), self._law()[1]
        coming = next((n for n in _BATCHES if trials < n), None)
        goals = {goal: say(f"third_twin.goal.{goal}") for goal in self._goals}
        sample = numbers.decimal(_mean(self._waits), self.lang) if trials else "–"
        detail = say("third_twin.plot.sample", n=trials, count=numbers.integer(trials, self.lang))
        truth = (numbers.decimal(mean, self.lang), numbers.fraction(mean)) if self._exact else ("?", "")
        tiles = parts.tiles(
            parts.tile(say("third_twin.mean"), sample, detail, ink="sample"),
            parts.tile(say("explorer.exact_mean"), *truth, ink="exact"),
        )
        return parts.stack(
            parts.choice("goal", say("third_twin.goal.name"), goals, value=self._goal),
            parts.group(
                *(
                    parts.button("search", say(f"third_twin.search.{n}"), n, main=n == coming)
                    for n in _BATCHES
                ),
                parts.button("clear", say("explorer.control.clear")),
                parts.switch("exact", say("explorer.control.exact"), value=self._exact),
            ),
            parts.group(parts.chart(self.chart()), tiles, look="beside"),
        )


def _mean(waits: Counter[int]) -> Fraction:
    return Fraction(sum(cards * times for cards, times in waits.items()), waits.total())
