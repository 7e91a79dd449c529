"""Pupils' explorers take turns on the server's thread, and all else that has arrived goes before them."""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import Iterator

from . import guards
from .guards import Allowance

# A message on a socket takes that many turns of the loop to be read and answered.
_LOOP_TURNS = 4
_log = logging.getLogger("vichinghi_lab")


class Slices:
    """A task yields after each millisecond or so. One pupil's tasks are done in order.

    A page waits for one reply before it slides or steps again. So holding a reply back slows a fast page
    down, and it never meets the door's limit.
    """

    def __init__(self) -> None:
        self._waiting: dict[str, deque[Iterator[None]]] = {}
        self._pace: dict[str, Allowance] = defaultdict(
            lambda: Allowance(guards.CHANGE_BURST, guards.CHANGES_A_SECOND)
        )
        self._turn = asyncio.Lock()
        self._running: set[asyncio.Task[None]] = set()

    def add(self, name: str, task: Iterator[None]) -> bool:
        """False if that pupil has too many waiting."""
        if name not in self._waiting:
            self._waiting[name] = deque()
            self._running.add(running := asyncio.create_task(self._serve(name)))
            running.add_done_callback(self._running.discard)
        if has_room := len(self._waiting[name]) < guards.MAX_CHANGES_WAITING:
            self._waiting[name].append(task)
        return has_room

    async def _serve(self, name: str) -> None:
        waiting = self._waiting[name]
        while waiting:
            while not self._pace[name].spend():
                await asyncio.sleep(1 / guards.CHANGES_A_SECOND)
            while await self._slice_of(waiting[0]):
                pass
            waiting.popleft()
        del self._waiting[name]

    async def _slice_of(self, task: Iterator[None]) -> bool:
        async with self._turn:
            try:
                goes_on = next(task, True) is None
            except Exception:
                _log.exception("the room could not act on a message")
                goes_on = False
            for _ in range(_LOOP_TURNS):
                await asyncio.sleep(0)
        return goes_on
