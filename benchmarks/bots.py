"""Win rates and game lengths of the three bot levels against modelled players.

    uv run python benchmarks/bots.py [games]

A modelled player searches as a bot does, at the pace below, from a person's seat. After one sweep
of the pack they call STOP if they may, and otherwise say that they are done. They need four
seconds to start a turn. The paces are assumptions, not measurements of people.
"""

import statistics
import sys
from contextlib import suppress
from functools import partial
from random import Random

from vichinghi_lab import IllegalMove
from vichinghi_lab.play.bots import Pace, Search, Searcher
from vichinghi_lab.play.players import LEVELS, Bot, Person
from vichinghi_lab.play.referee import Referee, Settings

STEP = 0.5
PLAYERS = {
    "slow beginner": Pace(glance=1.6, miss=0.30, slip=0.05, handling=5.0, courtesy=0, patience=150),
    "practised child": Pace(glance=1.1, miss=0.20, slip=0.03, handling=4.0, courtesy=0, patience=120),
    "adult at ease": Pace(glance=0.8, miss=0.12, slip=0.02, handling=3.0, courtesy=0, patience=120),
    "adult in a hurry": Pace(glance=0.45, miss=0.12, slip=0.02, handling=2.0, courtesy=0, patience=120),
}


def play(pace: Pace, level: str, seed: int, timed: bool = True) -> Referee:
    now = 0.0
    seats = [Person(), Bot(level), Bot(level), Bot(level)]
    referee = Referee(seats, seed=seed, settings=Settings(timed=timed), clock=lambda: now)
    game, rng = referee.game, Random(seed)

    def make(move: dict) -> None:
        with suppress(IllegalMove):
            referee.move(0, move)

    search, moment, since = None, None, 0.0
    while game.phase != "over":
        now += STEP
        referee.tick()
        if moment != (game.turn, game.phase):
            moment, since = (game.turn, game.phase), now
            search = Search(Searcher(partial(game.view, 0), game.deck, pace, Bot().boards_a_pair, rng), pace)
        if game.phase == "waiting" and now - since >= 4:
            make({"move": "go" if game.leader == 0 else "ready"})
        elif game.phase == "searching":
            while search.due <= now - since and game.phase == "searching":
                search.step(make)
            if search.has_had_enough(now - since):
                make({"move": "stop" if game.view(0).may_stop else "done"})
    return referee


def main(games: int) -> None:
    print("| Player | Bots | Player wins | Minutes: median (10% to 90%) | Turns | Wins with no clock |")
    print("| --- | --- | --- | --- | --- | --- |")
    for name, pace in PLAYERS.items():
        for level in LEVELS:
            timed = [play(pace, level, seed) for seed in range(games)]
            untimed = [play(pace, level, seed, timed=False) for seed in range(games)]
            wins = [sum(r.game.winner == 0 for r in rs) / games for rs in (timed, untimed)]
            minutes = statistics.quantiles([r.played / 60 for r in timed], n=10)
            turns = statistics.median(r.game.turn for r in timed)
            print(
                f"| {name} | {level} | {wins[0]:.0%} | {minutes[4]:.1f} "
                f"({minutes[0]:.1f} to {minutes[8]:.1f}) | {turns:g} | {wins[1]:.0%} |",
                flush=True,
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 400)
