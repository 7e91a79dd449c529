"""What a teacher does with a lesson or an explorer, from the panel, the private view or Python."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..course.cells import deck_named
from ..course.lesson import Lesson
from ..course.step import Step
from . import polling, seating
from .led import Led, source_of
from .options import Options
from .room import Room


def choose(room: Room, lesson: Lesson) -> None:
    """Put it on the panel, with whatever the class has done in it. The tablets stay as they are."""
    _put_up(room, source_of(lesson))


def offer(room: Room, lesson: Lesson) -> None:
    """A cell or a command that is only run again must not undo what the teacher has chosen since."""
    if (source := source_of(lesson)) != room.leading.given:
        _put_up(room, source, given=True)


def lesson_of(room: Room) -> Led:
    if not room.leading.lesson:
        choose(room, Lesson.load(1))
    assert room.leading.lesson
    return room.leading.lesson


def go(room: Room, led: Led, first: int, last: int | None = None, to: list[str] | None = None) -> None:
    """Open those steps on every tablet, or on those pupils' while the others play on."""
    places = led.places(first, first if last is None else last)
    room.record(event="led", key=led.key, steps=[places[0], places[-1]], to=to)
    if game := led.game:
        _deal_if_needed(room, led, game)
    if to is None and (room.paused or room.is_asking):
        polling.pause(room, False)


def show(room: Room, led: Led, **changes: Any) -> None:
    room.record(event="shown", key=led.key, step=led.place, changes=changes)


def explore(room: Room, explorer: str, options: Mapping[str, Any], to: list[str] | None = None) -> None:
    go(room, _put_up(room, {"explorer": explorer, "options": dict(options)}), 0, to=to)


def set_aside(room: Room, exercise: str, title: str, to: list[str]) -> None:
    """One exercise of the bank for those pupils, until the class is next moved."""
    step = Step("exercises", "onemoretry", shows="Exercises", options={"which": [exercise]})
    lesson = Lesson("onemoretry", (step,), written_title=title)
    go(room, _put_up(room, {**source_of(lesson), "aside": True}), 0, to=to)
    if room.paused or room.is_asking:
        polling.pause(room, False)


def call_back(room: Room) -> None:
    """Those who were sent something of their own join the others."""
    if led := room.leading.for_all:
        go(room, led, led.place, led.open[-1])
    else:
        room.record(event="led_off")


def take_up(room: Room) -> None:
    """Put the class's place in the course on the panel. The tablets stay as they are."""
    place = room.results.notes.get("place")
    if isinstance(place, dict) and (lesson := room.results.lesson(place.get("lesson"))):
        led = _put_up(room, source_of(lesson))
        for n, step in enumerate(lesson.steps):
            if step.name == place.get("step"):
                room.record(event="led", key=led.key, steps=[n, n], to=[])


def _put_up(room: Room, source: Mapping[str, Any], **more: bool) -> Led:
    led = Led(source, room.in_play)  # one that cannot be made must not reach the log
    room.record(event="lesson", source=source, **more)
    return room.leading.known[led.key]


def _deal_if_needed(room: Room, led: Led, game: Step) -> None:
    """Games that the teacher started before the lesson go on, if they are of the step's kind."""
    if room.dealt_for == [led.key, game.name]:
        return
    if (options := _options_for(game, room.usual)) != room.options:
        room.record(event="options", options=options.to_data(), step=True)
    under_way = "plans" not in game.options and any(not table.is_over for table in room.tables.values())
    if (
        under_way
        and not room.dealt_for
        and room.dealt
        and options == replace(room.dealt, level=options.level)
    ):
        room.record(event="adopted")
    else:
        seating.start(room)


def _options_for(game: Step, usual: Options) -> Options:
    """What the step leaves open is as the teacher has set it."""
    deck = deck_named(game.deck or "standard").value
    asked = {name: game.options[name] for name in ("timed", "level") if name in game.options}
    players = len(game.options["plans"]) + 1 if "plans" in game.options else game.options.get("players")
    seats = max(2, min(players or usual.seats, deck.max_players))
    return usual.changed({"deck": deck, "seats": seats, **asked})
