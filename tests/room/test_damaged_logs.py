"""Whatever has become of a log, it gives a room that works or a refusal that names the file."""

import json
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from vichinghi_lab.locales import BadInput
from vichinghi_lab.room import polling
from vichinghi_lab.room.desk import Desk
from vichinghi_lab.room.floor import BEATS, Floor
from vichinghi_lab.room.leading import EVENTS
from vichinghi_lab.room.resume import resume

SAMPLE = (Path(__file__).parents[1] / "samples" / "room-v1.jsonl").read_bytes()
LEADING = (Path(__file__).parents[1] / "samples" / "room-v1-lesson.jsonl").read_bytes()
MORE = [
    {"event": "panel", "port": 4000, "digests": ["00"]},
    {"event": "address", "address": "127.0.0.1"},
    {"event": "language", "lang": "it"},
    {"event": "asked", "question": {"source": "exercise", "name": "1.5"}},
    {"event": "answered", "name": "Erik Comet", "typed": "1", "value": "1"},
    {"event": "asked", "question": {"source": "own", "prompt": "?", "kind": "choice", "choices": ["T", "C"]}},
    {"event": "answered", "name": "Erik Comet", "typed": "B", "value": "1"},
    {"event": "poll", "changes": {"layers": ["answers", "solution"], "key": "A"}},
    {"event": "poll", "changes": {"overrule": ["1", True]}},
    {"event": "cleared", "table": 2},
]
ODD = [None, True, -1, 0, 7, 1.5, 10**30, float("inf"), "", "x", "9", "\ud800", "1e999999999", [], [[]], {}]


def events():
    return [*map(json.loads, SAMPLE.splitlines()), *json.loads(json.dumps(MORE))]


def written(events):
    return "\n".join(map(json.dumps, events)).encode()


def use(room):
    """All that a lesson would do with it next."""
    server = SimpleNamespace(room=room, host="127.0.0.1", port=1, notice=None, opened=0, addresses=[])
    vars(server).update(address="", site="", join_url=f"/{room.code}#{room.key}")
    server.call, server.change = lambda action: action(), lambda action: action(room)
    floor, desk = Floor(room), Desk(server, "en")
    for pupil in room.pupils.values():
        floor.arrive(pupil, SimpleNamespace(send=json.dumps), None)
    for table in room.tables.values():
        assert sorted(pupil.seat for pupil in table.pupils) == table.referee.people
    json.dumps([desk._look(tab) for tab in ("questions", "experiments", "plot")])
    for view in ("lesson", "explorer", "private"):
        assert desk.handle({"do": "view", "view": view, "message": {"do": "look"}})["news"]["state"]
    for what in ("hands", "answers"):
        assert desk.handle({"do": "download", "what": what})["file"]
    polling.carry_on(room)
    for _ in range(BEATS):
        floor.beat()
    assert desk.handle({"do": "start"})["state"]["started"]
    floor.show_changes()


def opens(folder, content):
    (path := folder / "rooms" / "the room.jsonl").parent.mkdir(exist_ok=True)
    path.write_bytes(content)
    try:
        room = resume(path)
    except BadInput as refusal:
        assert path.name in str(refusal) and path.read_bytes() == content
        return None
    try:
        use(room)
    finally:
        room.close()
    return room


def with_an_odd_value(rng):
    all_events = events()
    spoil(rng.choice(all_events), rng)
    return written(all_events[: rng.choice([-1, -5, -7, -10, None])])


def with_an_odd_lesson(rng):
    all_events = [*map(json.loads, LEADING.splitlines())]
    spoil(rng.choice([each for each in all_events if each.get("event") in EVENTS]), rng)
    return written(all_events)


def spoil(holder, rng):
    while True:
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.8):
            break
        holder = holder[key]
    holder[key] = rng.choice(ODD)


def with_lines_astray(rng):
    header, *rest = events()
    for _ in range(3):
        rest.insert(rng.randrange(len(rest)), rng.choice(rest))
        del rest[rng.randrange(len(rest))]
    return written([header, *rest])


def with_odd_bytes(rng):
    content = bytearray(written(events()))
    for _ in range(3):
        start = rng.randrange(len(content))
        content[start : start + rng.choice([0, 1, 500])] = rng.randbytes(rng.choice([0, 1, 20]))
    return bytes(content)


def test_the_log_that_is_to_be_damaged_is_whole(tmp_path):
    room = opens(tmp_path, written(events()))
    assert not room.damaged and len(room.polls) == 3


def test_the_answers_to_a_lost_question_do_not_pass_for_the_one_befores(tmp_path):
    *before, _, answer = events()[:-5]
    room = opens(tmp_path, written([*before, {"event": "poll", "changes": {"put_away": True}}, {}, answer]))
    assert room.damaged and sorted(room.polls[0].values) == [2, 3]


@pytest.mark.parametrize(
    ("damaged", "times"),
    [(with_an_odd_value, 150), (with_an_odd_lesson, 60), (with_lines_astray, 30), (with_odd_bytes, 30)],
)
def test_any_log_gives_a_working_room_or_a_refusal(tmp_path, damaged, times):
    rooms = [opens(tmp_path, damaged(Random(seed))) for seed in range(times)]
    assert any(room and room.damaged for room in rooms)
