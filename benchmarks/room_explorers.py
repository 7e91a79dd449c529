"""Explorers in a room: what one change costs, how long a table waits behind them, and their memory.

    python benchmarks/room_explorers.py [--seconds 30] [change] [table] [memory]

The peers are matplotlib, a bare tornado echo and a Jupyter kernel. It exits with 1 if a goal is missed.
"""

import argparse
import asyncio
import io
import json
import sys
import tempfile
import time
from collections import Counter
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import quantiles
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from harness.activities import lock, model, moves, shown
from room import ECHO, kernel_memory, leave, play, seated, serving
from vichinghi_lab.activities import EXPLORERS, parts
from vichinghi_lab.activities.feed import Feed
from vichinghi_lab.plots.painter import paint

MOST_COST, MOST_LATENCY, LEAST_SAVING = 0.1, 5, 100
ROUNDS = 3
WITH_A_CHART = {"HandLab": {"exact": True}, "CountingLab": {"view": "fold"}}  # or nothing would be painted
FRAME = 1 / 60
THINKING = (0.1, 0.3)  # quicker than any pupil, for enough moves at one table

# The first table plays, and all the others explore.
ROOM = """
from vichinghi_lab import Classroom
from vichinghi_lab.room import lead, seating
def start(room):
    seating.start(room)
    others = [pupil.name for pupil in room.pupils.values() if pupil.table.number > 1]
    lead.explore(room, "HandLab", {}, others)
with Classroom(host="127.0.0.1", port=0, seed=1, lang="en") as room:
    print(room.join_url, flush=True)
    input()
    room._server.change(start)
    input()
"""


def charts_of(explorer):
    """The charts that it describes for its page."""
    with patch.object(parts, "chart", wraps=parts.chart) as described:
        explorer.state()
    return [call.args[0] for call in described.call_args_list]


def costs(name):
    """CPU seconds and bytes of each change: ours, then matplotlib's, for each chart that it changes."""
    explorer = model(name, **WITH_A_CHART.get(name, {}))
    if explorer.lock:
        lock(explorer)
    feed = Feed(explorer)
    feed.news()
    sliders = {part["name"] for part in shown(explorer, "slider")}
    for message in sorted(moves(explorer), key=lambda message: message["do"] not in sliders):
        if message["value"] is None:
            continue
        before, began = charts_of(explorer), time.process_time()
        sent = json.dumps(feed.hear(message), separators=(",", ":"))
        ours = time.process_time() - began
        explorer.finish()
        feed.news()
        if sent != "{}" and shown(explorer, "chart"):
            main, pictures = explorer.chart(), io.BytesIO()
            others = [chart for chart in charts_of(explorer) if chart not in (*before, main)]
            began = time.process_time()
            for chart in (main, *others):
                paint(chart).figure.savefig(pictures, format="svg")
            yield ours, len(sent), time.process_time() - began, len(pictures.getvalue())


def change(_):
    print("| Explorer | Changes | CPU: ours, matplotlib | Ratio | Bytes: ours, matplotlib | Ratio |")
    print("| --- " * 6 + "|")
    met = True
    for name in EXPLORERS:
        least = [
            [*map(min, zip(*each, strict=True))]
            for each in zip(*(list(costs(name)) for _ in range(ROUNDS)), strict=True)
        ]
        cpu, size, peer_cpu, peer_size = (sum(each) / len(least) for each in zip(*least, strict=True))
        print(
            f"| {name} | {len(least)} | {1000 * cpu:.2f}, {1000 * peer_cpu:.0f} ms | {cpu / peer_cpu:.3f} "
            f"| {size / 1000:.1f}, {peer_size / 1000:.0f} kB | {size / peer_size:.3f} |",
            flush=True,
        )
        met = met and max(cpu / peer_cpu, size / peer_size) <= MOST_COST
    return met


class Exploring:
    """A pupil in the Hand lab, who waits for each reply as the page does. The echo is sent the same."""

    def __init__(self, room, echo):
        self.room, self.echo, self.wait = room, echo, None

    async def do(self, do, **more):
        key = self.room.news["lesson"]["key"]
        move = {"move": "page", "lesson": key, "message": {"do": do, "to": [key], **more}}
        self.echo.socket.write_message(json.dumps(move))
        news = (await self.room.ask(move))[1]["news"]
        assert not news.get("failed")
        self.wait = news["changes"][1].get("wait", self.wait) if "changes" in news else self.wait
        return news

    async def begin(self):
        await self.do("look")
        await self.do("submit", text="30%")

    async def deal(self, hands):
        await self.do("deal", of=hands)
        assert self.wait is not None
        while self.wait is not None:
            await asyncio.sleep(self.wait / 1000)
            await self.do("step")

    async def go_on(self, rng, until, tally):
        await self.begin()
        sizes = cycle([*range(19, 31), *range(29, 17, -1)])
        while time.monotonic() < until:
            for _ in range(rng.randrange(20, 80)):
                news = await self.do("hand", value=next(sizes))
                tally["slid"] += "changes" in news
                await asyncio.sleep(FRAME)
            await self.deal(1_000_000)
            tally["millions"] += 1


async def loaded(seconds, room, echo):
    lines = await seated(34, room, echo)
    times, tally, until = {"room": [], "echo": []}, Counter(), time.monotonic() + seconds
    cpu, began = sum(room.watch.cpu_times()[:2]), time.monotonic()
    tasks = [
        Exploring(*pair).go_on(Random(n), until, tally)
        if pair[0].news["lesson"]
        else play(*pair, Random(n), until, times, tally, THINKING)
        for n, pair in enumerate(lines)
    ]
    await asyncio.gather(*tasks)
    core = (sum(room.watch.cpu_times()[:2]) - cpu) / (time.monotonic() - began)
    await leave(lines)
    return times, tally, core


async def opened(count, room, echo):
    before = room.watch.memory_info().rss
    lines = await seated(count + 4, room, echo)
    pupils = [Exploring(*pair) for pair in lines if pair[0].news["lesson"]]
    await asyncio.gather(*(pupil.begin() for pupil in pupils))
    await asyncio.gather(*(pupil.deal(1000) for pupil in pupils))
    await asyncio.gather(*(pupil.do("exact", value=True) for pupil in pupils))
    each = (room.watch.memory_info().rss - before) / len(pupils)
    await leave(lines)
    return each


def in_a_room(lesson, amount):
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(ROOM, folder) as room,
        serving(ECHO, folder) as echo,
    ):
        return asyncio.run(lesson(amount, room, echo))


def table(seconds):
    times, tally, core = in_a_room(loaded, seconds)
    cuts = {name: quantiles(each, n=20) for name, each in times.items()}
    for name, each in cuts.items():
        print(f"{name}: median {1000 * each[9]:.2f} ms, p95 {1000 * each[18]:.2f} ms")
    ratio = cuts["room"][18] / cuts["echo"][18]
    print(
        f"beside {tally['slid']} slider steps and {tally['millions']} million hands, on {core:.0%} of a core"
    )
    print(f"p95 ratio: {ratio:.1f} (goal: at most {MOST_LATENCY})")
    return ratio <= MOST_LATENCY


def memory(_):
    kernel, each = kernel_memory(), in_a_room(opened, 300)
    print(f"{each / 1000:.0f} kB a pupil: 1/{kernel / each:.0f} of a kernel (goal: 1/{LEAST_SAVING})")
    return kernel / each >= LEAST_SAVING


def main():
    rows = {row.__name__: row for row in (change, table, memory)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("rows", nargs="*", default=list(rows))
    args = parser.parse_args()
    met = [rows[name](args.seconds) for name in args.rows]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
