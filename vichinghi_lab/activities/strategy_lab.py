"""Strategy lab: race boarding strategies in the lone player's model and in the real game."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from math import ceil
from typing import Any

from .. import strategies
from ..charts import races
from ..charts.chart import Chart
from ..engine.board import ROWS, TRIPLET
from ..locales import BadInput, Refusal, explain, lookup, numbers
from ..maths.strategy import BOARDS, Strategy
from ..play.race import BATCH, Record, disagreement
from ..play.tournament import MAX_GAMES
from . import parts
from .explorer import Explorer, Job, Learner
from .parts import Maybe
from .prediction import Prediction

_VIEWS = ("turns", "wins", "hands")
_MOST_OWN = 6
_MOST_PROJECTED = 2  # of the strategies that the pupils have ticked


def _ticked(boards: list[list[int]]) -> Strategy:
    return strategies.from_choices({board: list(board) in boards for board in BOARDS})


def _code(strategy: Strategy) -> str:
    """A digit for each board. It names a strategy that has no code of its own, in any language."""
    return "".join(str(int(strategy(*board, 0))) for board in BOARDS)


class StrategyLab(Explorer):
    """Built-in strategies, one made by ticking boxes, and your own, in the model and in the real game.

    `mine` is a function `(pairs, triplets, hand) -> bool`, a list of them, or {name: function}. `ticks` lists
    the boards, as [pairs, triplets], on which the ticked strategy boards a pair, and puts it in the race.
    `games` is how many real games of each kind one press adds for each strategy, rounded up to fives.
    """

    options = ("players", "games", "view", "ticks")
    public = ("race",)
    players: int
    games: int
    view: str
    ticks: list[list[int]]

    def __init__(
        self,
        learner: Learner,
        *,
        mine: Strategy | Sequence[Strategy] | Mapping[str, Strategy] | None = None,
        ticks: Sequence[Sequence[int]] | None = None,
        players: int | None = None,
        games: int = 100,
        view: str = "turns",
    ) -> None:
        super().__init__(learner)
        self._seats = range(2, max(2, self.deck.max_players) + 1)
        self.set("players", min(learner.players or 4, self._seats[-1]) if players is None else players)
        self.set("games", games)
        self.set("view", view)
        self.set("ticks", [board for board in BOARDS if not board[0]] if ticks is None else ticks)
        known = {strategies.name(each, self.lang): each for each in strategies.ALL}
        self._own = self._named(mine, taken=[*known, self.say("race.mine")])
        self._given = known | self._own
        self._entered = [*[True] * len(self._given), ticks is not None]
        self._records: dict[tuple[str, int], Record | str] = {}
        self._asked, self._goal = self.players, 0
        eager, patient = (self._record("", each) for each in (strategies.always, strategies.triplets_only))
        if isinstance(eager, Record) and isinstance(patient, Record):
            prompt = self.say("race.ask", hand=self._hand, turns=numbers.decimal(eager.exact, self.lang, 1))
            most = 10 * ceil(max(3 * float(eager.exact), 1.3 * float(patient.exact)) / 10)
            self.ask(
                Prediction.of(prompt, self.lang, patient.exact, between=(1, most)),
                (self.deck.sizes, self._hand),
            )

    def _named(self, mine: Any, taken: list[str]) -> dict[str, Strategy]:
        if isinstance(mine, Mapping):
            given = [(str(name), each) for name, each in mine.items()]
        else:
            listed = [] if mine is None else mine if isinstance(mine, list | tuple) else [mine]
            given = [(strategies.name(each, self.lang), each) for each in listed]
        if len(given) > _MOST_OWN:
            raise BadInput("race.error.mine", self.lang, most=_MOST_OWN)
        own: dict[str, Strategy] = {}
        for name, each in given:
            names = (name[:40] + (f" ({copy})" if copy > 1 else "") for copy in range(1, 2 * _MOST_OWN))
            own[next(free for free in names if free not in own and free not in taken)] = each
        return own

    def allowed(self, option: str) -> Sequence[Any]:
        return {"players": self._seats, "games": range(1, MAX_GAMES + 1), "view": _VIEWS}[option]

    def checked(self, option: str, value: Any) -> Any:
        if option == "ticks":
            with suppress(TypeError):
                if (boards := {tuple(board) for board in value}) <= set(BOARDS):
                    return [list(board) for board in BOARDS if board in boards]
            raise BadInput("race.error.ticks", self.lang, boards=[*map(list, BOARDS)], given=value)
        value = super().checked(option, value)
        return ceil(value / BATCH) * BATCH if option == "games" else value

    def changed(self, option: str) -> None:
        if option == "players":
            self.stop()
        elif option == "ticks":
            self._entered[-1] = True

    def restart(self) -> None:
        if self.guess is None:
            self.players, self._records = self._asked, {}

    @property
    def data(self) -> dict[str, Any]:
        """For each strategy that races: its `exact` turns in the model, and estimates as [value, low, high].

        `simulated` is the model's turns again, `turns` the length of a real game in which everybody plays
        so, and `win_rate` its share of real games against rivals who board every pair. `refused` says why
        a strategy cannot race.
        """
        return self._data(self._entrants())

    def _data(self, entrants: Mapping[str, Record | str]) -> dict[str, Any]:
        rows = [
            {"name": name, **each.numbers()} for name, each in entrants.items() if isinstance(each, Record)
        ]
        refused = {name: why for name, why in entrants.items() if isinstance(why, str)}
        return {"players": self.players, "hand": self._hand, "strategies": rows, "refused": refused}

    @property
    def _hand(self) -> int:
        return len(self.deck) // self.players

    # The race.

    def race(self, games: int | None = None) -> None:
        """Play more games now, as the button does. An interrupt keeps those that were played."""
        games = self.games if games is None else self.checked("games", games)
        try:
            self.stop()
            self.start(self._racing(games))
            self.finish()
        except KeyboardInterrupt:
            # The simulation's own words would count only the games of its last batch.
            raise KeyboardInterrupt from None
        finally:
            self.stop()

    def do_race(self) -> None:
        self.start(self._racing(self.games))

    def do_stop(self) -> None:
        self.stop()

    def do_enter(self, number: int, entered: bool) -> None:
        self._entered[number] = bool(entered)

    def do_tick(self, number: int, ticked: bool) -> None:
        board = list(BOARDS[number])
        self.set("ticks", [each for each in self.ticks if each != board] + [board] * ticked)

    def _racing(self, games: int) -> Job:
        """A strategy that joined late first catches up with the others."""
        played = [each.games for each in self._runners().values()] or [0]
        self._goal = max(min(played) + games, *played)
        while behind := [each for each in self._runners().values() if each.games < self._goal]:
            record = min(behind, key=lambda each: each.games)
            try:
                for _ in record.playing(self.seed_for(record.players, record.games)):
                    yield 0
            except Refusal as fault:
                self._records |= {
                    key: explain(fault, self.lang) for key, each in self._records.items() if each is record
                }

    def _entrants(self) -> dict[str, Record | str]:
        """The record of each strategy that is ticked, or why it has none."""
        everyone = self._given | {self.say("race.mine"): _ticked(self.ticks)}
        entered = (each for each, on in zip(everyone.items(), self._entered, strict=True) if on)
        return {name: self._record(name, strategy) for name, strategy in entered}

    def _runners(self) -> dict[str, Record]:
        return {name: each for name, each in self._entrants().items() if isinstance(each, Record)}

    def _record(self, name: str, strategy: Strategy) -> Record | str:
        key = f"own {name}" if name in self._own else _code(strategy), self.players
        if key not in self._records:
            try:
                self._records[key] = Record(self.deck, self.players, strategy)
            except Refusal as fault:
                self._records[key] = explain(fault, self.lang)
        return self._records[key]

    def _tallies(self) -> list[Any]:
        records = [
            (key, each) for key, each in self._records.items() if isinstance(each, Record) and each.games
        ]
        return sorted([*key, each.tallies()] for key, each in records if key[0].isdigit())

    def _restored(self, code: str, players: int) -> Record:
        return Record(
            self.deck,
            players,
            _ticked([list(board) for board, yes in zip(BOARDS, code, strict=True) if int(yes)]),
        )

    def experiment(self) -> Any:
        return [list(self._entered), self._tallies()]

    def resume(self, experiment: Any) -> None:
        self._entered, self._records = list(experiment[0]), {}
        for code, players, tallies in experiment[1]:
            record = self._records[code, players] = self._restored(code, players)
            record.add(tallies)

    # The class.

    def result(self) -> Any:
        return {code: tallies for code, players, tallies in self._tallies() if players == self._asked}

    def together(self, guesses: Sequence[Any], results: Sequence[Any], revealed: bool) -> Sequence[Maybe]:
        """The model's turns answer the question, so until they are revealed the race shows only its wins."""
        if not self.lock:
            return self._obstacles(self.data)
        known = {_code(each): strategies.name(each, self.lang) for each in strategies.ALL}
        ticked = Counter(code for each in results for code in each if code not in known)
        entrants, boards = {}, lookup(self.lang, "race.board")
        for code in [*known, *(code for code, _ in ticked.most_common(_MOST_PROJECTED))]:
            listed = " · ".join(words for words, yes in zip(boards, code, strict=True) if int(yes))
            record = entrants[known.get(code) or self.say("race.class.ticked", boards=listed)] = (
                self._restored(code, self.players)
            )
            for each in results:
                record.add(each.get(code, [0, 0, [], []]))
        data = self._data(entrants)
        games = numbers.integer(sum(row["games"] for row in data["strategies"]), self.lang)
        # Otherwise the verdict might call one the quickest beside another that has never played.
        have_all_raced = all(row["games"] for row in data["strategies"])
        return [
            parts.chart(self.dots({}, guesses, revealed, self.say("race.class.axis"))),
            parts.words(self.say("race.class.games", games=games), "heading"),
            parts.chart((races.turns if revealed else races.wins)(data, lang=self.lang), caption=False),
            revealed and have_all_raced and self._verdict(data["strategies"]),
        ]

    # What is shown.

    @property
    def shows_answer(self) -> bool:
        return self.players == self._asked and self._entered[strategies.ALL.index(strategies.triplets_only)]

    def describe(self) -> str:
        refused = [self.say("race.out", name=name, why=why) for name, why in self.data["refused"].items()]
        return "\n".join([*refused, super().describe()])

    def chart(self) -> Chart:
        return self._chart(self.data)

    def _chart(self, data: Mapping[str, Any]) -> Chart:
        if self.view == "hands":
            racing = {name: each.strategy for name, each in self._runners().items()}
            return races.turns_by_hand(self.deck, self._hand, racing, lang=self.lang)
        chart = (races.turns if self.view == "turns" else races.wins)(data, lang=self.lang)
        if self.view == "turns" and self.guess is not None and self.shows_answer:
            lane = list(self._runners()).index(strategies.name(strategies.triplets_only, self.lang))
            races.mark_guess(chart, lane, self.guess, self.lang)
        return chart

    def page(self) -> Sequence[Maybe]:
        say, ticked, data = self.say, _ticked(self.ticks), self.data
        entries = zip([*self._given, say("race.mine")], self._entered, strict=True)
        boards = zip(lookup(self.lang, "race.board"), BOARDS, strict=True)
        side = parts.stack(
            parts.words(say("race.who"), "heading"),
            parts.tiles(
                *(parts.switch("enter", name, of=n, value=on) for n, (name, on) in enumerate(entries))
            ),
            parts.words(say("race.boards"), "heading"),
            parts.group(
                *(
                    parts.switch(
                        "tick",
                        words,
                        of=n,
                        value=[pairs, triplets] in self.ticks,
                        art=f"board{pairs}{triplets}",
                    )
                    for n, (words, (pairs, triplets)) in enumerate(boards)
                )
            ),
            ticked in strategies.ALL
            and parts.words(say("race.same_as", name=strategies.name(ticked, self.lang)), "muted"),
            parts.slider("players", say("race.players"), self._seats),
            parts.words(say("race.packs", players=self.players, hand=self._hand), "muted"),
        )
        main = parts.stack(
            parts.stack(*self._obstacles(data)), bool(data["strategies"]) and self._results(data)
        )
        return [parts.group(side, main, look="bench")]

    def _obstacles(self, data: Mapping[str, Any]) -> list[Maybe]:
        if sum(size >= TRIPLET for size in self.deck.sizes) < ROWS:
            return [parts.words(self.say("race.no_model"), "note")]
        return [
            self.deck.max_players < 2 and parts.words(self.say("race.no_game"), "note"),
            not any(self._entered) and parts.words(self.say("race.nobody"), "note"),
            *(
                parts.words(self.say("race.out", name=name, why=why), "bad")
                for name, why in data["refused"].items()
            ),
        ]

    def _results(self, data: Mapping[str, Any]) -> Maybe:
        say, rows, played = self.say, data["strategies"], min(each.games for each in self._runners().values())
        games, done, goal = (numbers.integer(n, self.lang) for n in (self.games, played, self._goal))
        try:
            chart: Maybe = parts.chart(self._chart(data), caption=self.view == "hands")
        except Refusal as fault:  # a learner's function may fail only with another hand
            chart = parts.words(explain(fault, self.lang), "bad")
        return parts.stack(
            parts.group(
                parts.button(
                    "race", say("race.more" if played else "race.run", games=games), main=True, off=self.busy
                ),
                self.busy and parts.button("stop", say("race.stop")),
                self.busy and parts.progress(played, self._goal, say("race.progress", done=done, total=goal)),
                bool(played) and not self.busy and parts.words(say("race.played", games=done)),
            ),
            parts.choice("view", "", {each: say(f"race.view.{each}") for each in _VIEWS}),
            chart,
            self._verdict(rows),
            any(row["games"] for row in rows) and parts.words(say("race.why")),
        )

    def _verdict(self, rows: list[dict[str, Any]]) -> Maybe:
        if not any(row["games"] for row in rows):
            return self.deck.max_players >= 2 and parts.words(self.say("race.start"), "note")
        verdict, favourite, rival = disagreement(rows) or ("", "", "")
        lost = [
            self.say("race.no_winner", name=row["name"], count=row["no_winner"], games=row["games"])
            for row in rows
            if row["no_winner"]
        ]
        return parts.stack(
            bool(verdict)
            and parts.words(self.say(f"race.verdict.{verdict}", favourite=favourite, rival=rival), "note"),
            parts.words(" ".join(lost), "muted"),
        )
