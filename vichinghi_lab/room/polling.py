"""Putting a question to a room, taking its answers, and going back to what it has covered."""

from typing import Any

from ..locales import BadInput
from .polls import Poll
from .room import Room
from .tables import Pupil


def ask(room: Room, question: dict[str, Any]) -> None:
    """A prediction that was sent before comes back with its guesses, for those who had not made one."""
    poll = Poll(question)  # a question that cannot be put never reaches the log
    same = [n for n, earlier in enumerate(room.polls) if poll.is_prediction and earlier.source == question]
    if room.poll:
        change(room, put_away=True)
    room.record(event="asked", question=question, **({"again": same[-1]} if same else {}))


def change(room: Room, **changes: Any) -> None:
    if poll := room.poll:
        poll.check(changes, room.lang)
        room.record(event="poll", changes=changes)
        pool_guesses(room, poll)


def put_away(room: Room) -> None:
    """The games go on waiting: the race must not start again while the teacher picks the next one."""
    if room.is_asking and room.tables and not (room.paused or room.leading.halts_games):
        room.record(event="paused", on=True)
    change(room, put_away=True)


def carry_on(room: Room) -> None:
    """Back to what a question has covered, or else from a lesson or an explorer to the games."""
    if room.is_asking:
        change(room, on_tablets=False)
    elif room.leading.halts_games or room.leading.for_some:
        room.record(event="led_off")
    if room.paused:
        room.record(event="paused", on=False)


def pause(room: Room, on: bool) -> None:
    """After a pause, those who were exploring go on exploring."""
    if not on and room.is_asking:
        change(room, on_tablets=False)
    room.record(event="paused", on=on)


def answer(room: Room, pupil: Pupil, number: object, typed: str) -> None:
    meant = room.polls_as_asked.get(number) if isinstance(number, int) else None
    if meant and pupil.name in meant.answers:
        return  # sent again by a page that never heard that it had arrived
    poll = room.poll
    if not poll or number != room.asked or not poll.is_open:
        raise BadInput("room.refused.answers_closed")
    value = poll.read(typed, pupil.lang)
    room.record(event="answered", name=pupil.name, typed=typed, value=str(value))
    room.keep_results(pupil.name)


def pool_guesses(room: Room, poll: Poll) -> None:
    if poll.is_prediction and not poll.is_partial:
        deck, hand = poll.setting
        room.pool.set_guesses(poll.subject, map(float, poll.values), deck=deck, hand=hand)
