"""Lesson 8: race boarding strategies in the lone player's model and in the real game."""

from collections.abc import Mapping, Sequence
from html import escape
from math import ceil
from time import monotonic
from typing import Any

from ipywidgets import VBox

from .. import exact, strategies
from ..engine.board import ROWS, TRIPLET
from ..locales import BadInput, explain, lookup, numbers
from ..maths.refusals import BadType, BadValue
from ..maths.strategy import BOARDS, Strategy
from ..play.race import BATCH, Record, disagreement
from ..play.tournament import MAX_GAMES
from ..plots.race import plot_race_turns, plot_race_wins, plot_turns_by_hand
from .explorer_readout import paragraph
from .strategy_words import board_svg, results_table
from .workbench import Workbench, reveal

_MOST_OWN = 6
_VIEWS = ("turns", "wins", "hands")
_PIECE_SECONDS = 0.4  # the longest that Stop waits to be heard, but for one batch


class StrategyLab(Workbench):
    """Built-in strategies, one made by ticking boxes, and your own, in the model and in the real game.

    `mine` is a function `(pairs, triplets, hand) -> bool`, a list of them, or {name: function}. `games` is
    how many real games of each kind one press adds for each strategy, rounded up to a multiple of 5.
    """

    def __init__(
        self,
        source: object = None,
        *,
        mine: Strategy | Sequence[Strategy] | Mapping[str, Strategy] | None = None,
        players: int | None = None,
        games: int = 100,
        view: str = "turns",
        lang: str | None = None,
        seed: int | str | None = None,
        guess: bool = True,
    ) -> None:
        super().__init__(source, lang=lang, seed=seed, guess=guess)
        most = max(2, self.deck.max_players)
        seats = len(self.table.game.players) if self.table is not None else 4
        players = min(seats, most) if players is None else self._whole("players", players, 2, most)
        self._games = self._in_batches(games)
        self._goal = 0
        self._records: dict[tuple[int, int], tuple[Strategy, Record | str]] = {}
        self._ticked: dict[tuple[bool, ...], Strategy] = {}

        known = {strategies.name(each, self.lang): each for each in strategies.ALL}
        self._own_ticks = self._say("race.mine")
        own = self._named(mine, taken=[*known, self._own_ticks])
        self._given = known | own
        self._entered = {
            name: self._switch(name, name in self._given) for name in (*self._given, self._own_ticks)
        }
        self._boards = [
            self._switch(words, pairs == 0, self._enter_ticks).add_class(f"vk-board-{pairs}{triplets}")
            for words, (pairs, triplets) in zip(lookup(self.lang, "race.board"), BOARDS, strict=True)
        ]
        self._players = self._slider(self._say("race.players"), players, 2, most, self._halt)
        views = {name: self._say(f"race.view.{name}") for name in _VIEWS}
        self._view = self._choice("", views, self._one_of("view", view, _VIEWS))
        self._run = self._button("", self._press, primary=True)
        self._packs, self._same, self._progress, self._notes, self._verdict, self._results = (
            self._html() for _ in range(6)
        )
        self._plot = self._pane(height=400, reuse=False)
        if sum(size >= TRIPLET for size in self.deck.sizes) >= ROWS:
            self._ask_about_triplets()
        self._lay_out(*self._parts())

    @property
    def data(self) -> dict[str, Any]:
        """For each strategy that races: its `exact` turns in the model, and estimates as [value, low, high].

        `simulated` is the model's turns again, `turns` the length of a real game in which everybody plays
        so, and `win_rate` its share of real games against rivals who board every pair. `refused` says why
        a strategy cannot race.
        """
        entrants = self._entrants()
        return {
            "players": self._players.value,
            "hand": self._hand,
            "strategies": [{"name": name, **each.numbers()} for name, each in self._racing().items()],
            "refused": {name: why for name, why in entrants.items() if isinstance(why, str)},
        }

    def race(self, games: int | None = None) -> None:
        """Play more games now, as the button does. An interrupt keeps those that were played."""
        self._set_goal(self._games if games is None else self._in_batches(games))
        try:
            while self._goal:
                self._piece()
        except KeyboardInterrupt:
            # The simulation's own words would count only the games of its last batch.
            raise KeyboardInterrupt from None

    def describe(self) -> str:
        refused = [self._say("race.out", name=name, why=why) for name, why in self.data["refused"].items()]
        return "\n".join([*refused, super().describe()])

    @property
    def _hand(self) -> int:
        return len(self.deck) // int(self._players.value)

    def _in_batches(self, games: object) -> int:
        return ceil(self._whole("games", games, 1, MAX_GAMES) / BATCH) * BATCH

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

    def _ask_about_triplets(self) -> None:
        sizes, hand = self.deck.sizes, self._hand
        try:
            eager, patient = (
                exact.expected_turns(sizes, hand, each)
                for each in (strategies.always, strategies.triplets_only)
            )
        except BadValue:
            return  # past the limits of the mathematics, which the notes then say
        question = self._say("race.ask", hand=hand, turns=numbers.decimal(eager, self.lang, 1))
        most = 10 * ceil(max(3 * float(eager), 1.3 * float(patient)) / 10)
        self._ask(question, patient, between=(1, most), about=hand)

    def _parts(self) -> list[Any]:
        def heading(key: str) -> Any:
            title = self._html()
            title.value = paragraph(self._say(key), "vk-heading")
            return title

        who = VBox([heading("race.who"), *self._entered.values()]).add_class("vk-ticks")
        boards = VBox([heading("race.boards"), *self._boards, self._same]).add_class("vk-ticks")
        pictures = {f".vk-board-{pairs}{triplets}": board_svg(pairs, triplets) for pairs, triplets in BOARDS}
        self._running = self._row(self._run, self._progress)
        main = [self._notes, self._running, self._view, self._plot, self._verdict, self._results]
        side = [who, boards.add_class("vk-boards"), self._players, self._packs]
        return [self._pictures(pictures), self._bench(side, main)]

    # The race.

    def _from_ticks(self) -> Strategy:
        ticks = tuple(box.value for box in self._boards)
        return self._ticked.setdefault(ticks, strategies.from_choices(dict(zip(BOARDS, ticks, strict=True))))

    def _enter_ticks(self) -> None:
        self._entered[self._own_ticks].value = True

    def _entrants(self) -> dict[str, Record | str]:
        """The record of each strategy that is ticked, or why it has none."""
        given = self._given | {self._own_ticks: self._from_ticks()}
        return {name: self._record(given[name]) for name, box in self._entered.items() if box.value}

    def _racing(self) -> dict[str, Record]:
        return {name: each for name, each in self._entrants().items() if isinstance(each, Record)}

    def _record(self, strategy: Strategy) -> Record | str:
        # By identity, because what a learner hands in need not be hashable.
        key = id(strategy), self._players.value
        if key not in self._records:
            try:
                self._records[key] = strategy, Record(self.deck, self._players.value, strategy)
            except (BadType, BadValue) as fault:
                self._records[key] = strategy, explain(fault, self.lang)
        return self._records[key][1]

    def _played(self) -> int:
        return min((each.games for each in self._racing().values()), default=0)

    def _set_goal(self, games: int) -> None:
        """A strategy that joined late first catches up with the others."""
        played, ahead = self._played(), max((each.games for each in self._racing().values()), default=0)
        self._goal = max(played + games, ahead)

    def _halt(self) -> None:
        self._goal = 0

    def _press(self) -> None:
        if self._goal:
            self._halt()
        else:
            self._set_goal(self._games)
            self._plot.after(0, self._go_on)

    def _go_on(self, _: bool) -> None:
        """The browser asks for each piece in turn, so a press on Stop gets in between two."""
        if self._goal:
            self._piece()
        if self._goal:
            self._plot.after(0, self._go_on)

    def _piece(self) -> None:
        """Play for a moment, always for the strategy that is behind. Any failure ends the run."""
        until, more = monotonic() + _PIECE_SECONDS, False
        try:
            while self._unfinished() and monotonic() < until:
                self._play_batch(min(self._racing().values(), key=lambda each: each.games))
            more = self._unfinished()
        finally:
            if not more:
                self._halt()
            self._draw()

    def _unfinished(self) -> bool:
        return any(each.games < self._goal for each in self._racing().values())

    def _play_batch(self, record: Record) -> None:
        try:
            record.play(self._seed_for(record.players, record.games))
        except (BadType, BadValue) as fault:
            self._records[id(record.strategy), record.players] = record.strategy, explain(fault, self.lang)

    def _restart(self) -> None:
        if not self._open:
            self._halt()
            self._records.clear()

    # What is shown.

    def _refresh(self) -> None:
        data, racing = self.data, self._racing()
        rows = data["strategies"]
        self._packs.value = paragraph(
            self._say("race.packs", players=data["players"], hand=data["hand"]), "vk-muted"
        )
        ticks = self._from_ticks()
        same = (
            self._say("race.same_as", name=strategies.name(ticks, self.lang))
            if ticks in strategies.ALL
            else ""
        )
        self._same.value = paragraph(same, "vk-muted")
        self._notes.value = self._obstacles(data)
        self._show_progress()
        for part in (self._running, self._view, self._plot, self._verdict, self._results):
            reveal(part, bool(rows))
        if not rows:
            self._plot.clear()
            return
        self._verdict.value = self._verdict_on(rows)
        self._results.value = results_table(rows, self.lang) if any(row["lone_games"] for row in rows) else ""
        if self._view.value == "hands":
            self._plot.show(
                plot_turns_by_hand, self.deck, self._hand, {n: r.strategy for n, r in racing.items()}
            )
        else:
            self._plot.show(plot_race_turns if self._view.value == "turns" else plot_race_wins, data)
        self._tell()

    def _obstacles(self, data: dict[str, Any]) -> str:
        if sum(size >= TRIPLET for size in self.deck.sizes) < ROWS:
            return paragraph(self._say("race.no_model"), "vk-note")
        notes = [
            paragraph(self._say("race.out", name=name, why=why), "vk-bad")
            for name, why in data["refused"].items()
        ]
        if self.deck.max_players < 2:
            notes.append(paragraph(self._say("race.no_game"), "vk-note"))
        if not data["strategies"] and not data["refused"]:
            notes.append(paragraph(self._say("race.nobody"), "vk-note"))
        return "".join(notes)

    def _show_progress(self) -> None:
        played, lang = self._played(), self.lang
        label = "race.stop" if self._goal else "race.more" if played else "race.run"
        self._run.description = self._say(label, games=numbers.integer(self._games, lang))
        if self._goal:
            words = self._say(
                "race.progress", done=numbers.integer(played, lang), total=numbers.integer(self._goal, lang)
            )
            self._progress.value = (
                f'<label><progress value="{played}" max="{self._goal}"></progress>{escape(words)}</label>'
            )
        else:
            self._progress.value = paragraph(
                self._say("race.played", games=numbers.integer(played, lang)) if played else ""
            )

    def _verdict_on(self, rows: list[dict[str, Any]]) -> str:
        if not any(row["games"] for row in rows):
            return paragraph(self._say("race.start"), "vk-note") if self.deck.max_players >= 2 else ""
        words = ""
        if found := disagreement(rows):
            verdict, favourite, rival = found
            words = paragraph(
                self._say(f"race.verdict.{verdict}", favourite=favourite, rival=rival), "vk-note"
            )
        for row in rows:
            if row["no_winner"]:
                lost = self._say(
                    "race.no_winner", name=row["name"], count=row["no_winner"], games=row["games"]
                )
                words += paragraph(lost, "vk-muted")
        return words + paragraph(self._say("race.why"))
