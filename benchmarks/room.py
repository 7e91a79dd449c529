"""The room under 30 and then 300 scripted pupils, against a bare tornado echo and a Jupyter kernel.

    python benchmarks/room.py [--seconds 45] [--pupils 30 300]

Everything runs on 127.0.0.1. The room, the echo and the pupils are three processes. Each pupil has a
socket to each server and sends both the same messages, in turn, so both meet the same load and the same
noise. It exits with 1 if a move is lost or a target is missed.
"""

import argparse
import asyncio
import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import quantiles
from urllib.parse import urlsplit

import psutil
from jupyter_client.manager import start_new_kernel
from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from harness.tablet import sensible_move
from vichinghi_lab import Deck

THINKING = (1.0, 5.0)  # seconds between a pupil's moves
PING = 3.0  # the page's own heartbeat
MOST_LATENCY, LEAST_SAVING = 5, 50
CARDS = Deck.standard().cards

ROOM = """
from vichinghi_lab import Classroom
with Classroom(host="127.0.0.1", port=0, seed=1, lang="en") as room:
    print(room.join_url, flush=True)
    input()
    room.start()
    input()
"""
ECHO = """
import asyncio, tornado.httpserver, tornado.netutil, tornado.web, tornado.websocket
class Echo(tornado.websocket.WebSocketHandler):
    def open(self):
        self.set_nodelay(True)
    def on_message(self, message):
        self.write_message(message)
async def main():
    sockets = tornado.netutil.bind_sockets(0, "127.0.0.1")
    tornado.httpserver.HTTPServer(tornado.web.Application([("/socket", Echo)])).add_sockets(sockets)
    print(f"http://127.0.0.1:{sockets[0].getsockname()[1]}", flush=True)
    await asyncio.to_thread(input)
asyncio.run(main())
"""


class Line:
    """One socket. `tag` is the part of a reply that names the message it answers."""

    def __init__(self, tag):
        self.tag, self.sent, self.waiting, self.state, self.news = tag, 0, {}, None, {}

    async def open(self, url):
        site = urlsplit(url).netloc
        request = HTTPRequest(f"ws://{site}/socket", headers={"Origin": f"http://{site}"}, connect_timeout=60)
        self.socket = await websocket_connect(request, on_message_callback=self.hear)
        return self

    def hear(self, data):
        now = time.perf_counter()
        message = json.loads(data or "{}")
        if message.get("type") == "state":
            self.state = message
        elif message.get("type") == "room":
            self.news = message
        if waiting := self.waiting.pop(message.get(self.tag), None):
            waiting.set_result((now, message))

    async def ask(self, message):
        """Seconds until the reply, and the reply."""
        self.sent += 1
        reply = self.waiting[self.sent] = asyncio.get_running_loop().create_future()
        data, began = json.dumps({**message, "n": self.sent}), time.perf_counter()
        self.socket.write_message(data)
        ended, answer = await asyncio.wait_for(reply, 30)
        return ended - began, answer


async def play(room, echo, rng, until, times, tally, thinking=THINKING):
    while time.monotonic() < until:
        half = rng.uniform(*thinking) / 2
        await asyncio.sleep(half)
        state = room.state
        move = {"move": "again"} if state["phase"] == "over" else sensible_move(state, CARDS)
        if not move:
            await asyncio.sleep(half)
            continue
        move |= {"game": state["game"], "turn": state["turn"]}
        tally["sent"] += 1
        seconds, reply = await room.ask(move)
        tally["answered"] += 1
        if reply["type"] == "state":  # a refusal is quicker, and would flatter the room
            times["room"].append(seconds)
            tally["boarded"] += move["move"] == "board"
        await asyncio.sleep(half)
        times["echo"].append((await echo.ask(move))[0])


async def beat(line, rng, until):
    await asyncio.sleep(rng.uniform(0, PING))
    while time.monotonic() < until:
        await line.ask({"move": "ping"})
        await asyncio.sleep(PING)


async def seated(count, room, echo):
    """A line to the room and one to the echo for each pupil, once the games are dealt."""
    lines = []
    for _ in range(count):
        line = await Line("ack").open(room.url)
        line.socket.write_message(json.dumps({"move": "hello", "key": urlsplit(room.url).fragment}))
        await line.ask({"move": "ping"})
        lines.append((line, await Line("n").open(echo.url)))
    print(file=room.stdin, flush=True)
    for _ in range(600):
        await asyncio.sleep(0.1)
        if all(line.state for line, _ in lines):
            break
    return lines


async def leave(lines):
    for pair in lines:
        for line in pair:
            line.socket.close()
    await asyncio.sleep(0.5)


async def lesson(count, seconds, room, echo):
    before = room.watch.memory_info().rss
    lines = await seated(count, room, echo)
    times, tally, until = {"room": [], "echo": []}, Counter(), time.monotonic() + seconds
    cpu, began = sum(room.watch.cpu_times()[:2]), time.monotonic()
    tasks = [play(*pair, Random(n), until, times, tally) for n, pair in enumerate(lines)]
    tasks += [beat(line, Random(f"{n} {line.tag}"), until) for n, pair in enumerate(lines) for line in pair]
    for outcome in await asyncio.gather(*tasks, return_exceptions=True):
        if outcome and not isinstance(outcome, TimeoutError):  # a move with no answer shows in the tally
            raise outcome
    core = (sum(room.watch.cpu_times()[:2]) - cpu) / (time.monotonic() - began)
    memory = (room.watch.memory_info().rss - before) / count
    await leave(lines)
    return times, tally, memory, core


def boarded_in_log(folder):
    """How often, by the room's log, a person put cards on board."""
    (path,) = Path(folder).glob("vichinghi-rooms/*.jsonl")
    kinds, count = {}, 0
    for event in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        if event.get("event") == "game":
            kinds[event["table"]] = [player["kind"] for player in event["record"]["players"]]
        elif event.get("event") == "move" and event["entry"]["move"] == "board":
            count += kinds[event["table"]][event["entry"]["seat"]] == "person"
    return count


@contextmanager
def serving(program, folder):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", program], cwd=folder, **pipes) as process:
        try:
            process.url, process.watch = process.stdout.readline().strip(), psutil.Process(process.pid)
            yield process
        finally:
            process.kill()  # so the log that is checked is what a crash would leave


def kernel_memory():
    """A kernel that has loaded nothing, which is the least that a pupil's would take."""
    manager, client = start_new_kernel(startup_timeout=180, stderr=subprocess.DEVNULL)
    try:
        return psutil.Process(manager.provisioner.pid).memory_info().rss
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=45)
    parser.add_argument("--pupils", type=int, nargs="+", default=[30, 300])
    args = parser.parse_args()
    kernel, met = kernel_memory(), True
    print(f"An idle Jupyter kernel: {kernel / 1e6:.0f} MB\n")
    print(
        "| Pupils | Moves | Lost | Room: median, p95 | Echo: median, p95 | p95 ratio | Memory a pupil | CPU |"
    )
    print("| --- " * 8 + "|")
    for count in args.pupils:
        with tempfile.TemporaryDirectory() as folder:
            with serving(ROOM, folder) as room, serving(ECHO, folder) as echo:
                times, tally, memory, core = asyncio.run(lesson(count, args.seconds, room, echo))
            lost = tally["sent"] - tally["answered"] + abs(tally["boarded"] - boarded_in_log(folder))
        cuts = {name: quantiles(each, n=20) for name, each in times.items()}
        ratio, saving = cuts["room"][18] / cuts["echo"][18], kernel / max(memory, 1)
        shown = [f"{1000 * each[9]:.2f}, {1000 * each[18]:.2f} ms" for each in cuts.values()]
        cells = [count, tally["sent"], lost, *shown, f"{ratio:.1f}"]
        cells += [f"{memory / 1000:.0f} kB (1/{saving:.0f} of a kernel)", f"{core:.0%} of a core"]
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)
        met = met and not lost and saving > LEAST_SAVING and (count < 300 or ratio <= MOST_LATENCY)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
