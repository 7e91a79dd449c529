import os
import re
import shutil
import socket
import threading
import time
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from harness import free_port, wait_until
from harness.tablet import play_to_the_end
from vichinghi_lab import Classroom, ClassView, Deck
from vichinghi_lab.__main__ import main
from vichinghi_lab.locales import BadInput
from vichinghi_lab.room import cli, log, server
from vichinghi_lab.room.resume import resume

SAMPLE = Path(__file__).parents[1] / "samples" / "room-v1.jsonl"
KEPT = ("game", "seat", "phase", "turn", "leader", "pack", "players", "calls", "paused")


def seen(tablet):
    state = tablet.state
    return {part: state[part] for part in KEPT}, tablet.news


def test_a_room_comes_back_at_its_address_with_seats_games_hands_and_answers(school):
    tablets = school.playing(5, seats=3, timed=False, deck=Deck.build([3] * 10 + [4], seed=2))
    deck = school.server.room.options.deck
    for tablet in tablets * 4:
        tablet.step(deck)
    school.press("swap", pupil=tablets[0].name, other=tablets[4].name)
    school.press("predict", name="pairs")
    tablets[1].answer("2")
    school.press("locked", on=True)
    before = school.room.join_url, [seen(tablet) for tablet in tablets], school.pool.to_csv()
    school.interrupt()
    room = school.open()
    back = [school.join(token=tablet.token) for tablet in tablets]
    assert (room.join_url, [seen(tablet) for tablet in back], room.pool.to_csv()) == before
    assert school.press()["state"]["locked"]


def test_a_hand_that_was_undone_stays_undone(school):
    tablets = school.playing(4, seats=2, same_deal=True)
    tablets[0].send(move="go")
    school.pool.undo()
    tablets[2].send(move="go")
    left = school.pool.to_csv()
    school.interrupt()
    assert (len(school.open().pool), school.pool.to_csv()) == (1, left)


def test_an_answer_that_is_sent_again_counts_once_and_only_a_new_one_can_be_late(school):
    one, two = school.playing(2)
    school.press("predict", name="pairs")
    one.answer("2")
    school.press("predict", name="pairs")
    one.answer("4")
    school.press("reveal", layer="exact", on=True)
    assert one.answer("2")["type"] == "ack" and two.answer("3")["late"]
    assert school.interrupt().read_bytes().count(b'"answered"') == 1


def test_a_torn_last_line_loses_only_itself_and_spoils_no_later_one(school):
    one, two = school.playing(2, seats=2)
    one.send(move="go")
    before = seen(one)
    one.step()
    path = school.interrupt()
    path.write_bytes(path.read_bytes()[:-9])
    school.open()
    assert "damaged" not in school.press()["state"]["notices"][0][1]
    one, two = (school.join(token=tablet.token) for tablet in (one, two))
    assert seen(one) == before
    play_to_the_end([one, two])
    end = seen(one)
    school.interrupt()
    school.open()
    assert seen(school.join(token=one.token)) == end


def test_a_damaged_move_cuts_its_own_game_short_and_play_goes_on_from_there(school):
    tablets = school.playing(4, seats=2)
    for tablet in tablets * 3:
        tablet.step()
    other_table = seen(tablets[2])
    path = school.interrupt()
    path.write_bytes(path.read_bytes().replace(b'"move":"go"', b"\0\0", 1))
    for turn in ("waiting", "searching"):
        school.open()
        assert ("damaged" in school.press()["state"]["notices"][0][1]) == (turn == "waiting")
        first, _, third, _ = (school.join(token=tablet.token) for tablet in tablets)
        assert (first.state["phase"], first.state["turn"], seen(third)) == (turn, 1, other_table)
        first.send(move="go")
        school.interrupt()


def opened(tmp_path, content):
    path = tmp_path / "rooms" / "room.jsonl"
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)
    room = resume(path)
    room.log.close()
    return room


def test_the_version_1_sample_opens_also_as_an_editor_saves_it(tmp_path):
    content = SAMPLE.read_bytes().replace(b"\r\n", b"\n")
    for saved in (content, b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"), content.rstrip()):
        room = opened(tmp_path, saved)
        assert [len(table.pupils) for table in room.tables.values()] == [2, 1]
        assert room.tables[1].referee.game.turn == 2
        assert (len(room.pupils), len(room.pool), len(room.poll.answers)) == (3, 3, 2)


def test_a_log_that_ends_or_lacks_a_line_anywhere_gives_a_whole_room(tmp_path):
    lines = SAMPLE.read_bytes().splitlines(keepends=True)
    for cut in range(1, len(lines)):
        for rest in ([lines[cut][:20]], lines[cut + 1 :]):
            room = opened(tmp_path, b"".join(lines[:cut] + rest))
            for table in room.tables.values():
                assert sorted(pupil.seat for pupil in table.pupils) == table.referee.people
                assert all(room.pupils[pupil.name].table is table for pupil in table.pupils)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a room's log"),
        (b"a,b\n1,2\n", "not a room's log"),
        (b'{"format":"vichinghi-lab room","version":2}\n', "file version 2"),
        ("{}".encode("utf-16"), "UTF-16"),
    ],
)
def test_a_file_that_is_no_log_of_ours_is_named_and_left_alone(school, tmp_path, content, cause):
    (path := tmp_path / "other.jsonl").write_bytes(content)
    with pytest.raises(BadInput, match=cause):
        school.open(resume=path)
    assert path.read_bytes() == content


def test_a_closed_or_old_room_is_taken_up_only_on_request(school):
    (pupil,) = school.playing(1)
    first = school.server.room.log.path
    school.room.close()
    assert school.open().pupils == []
    school.join()
    long_ago = time.time() - log.RESUME_WITHIN - 60
    os.utime(school.interrupt(), (long_ago, long_ago))
    assert school.open().pupils == []
    school.join()
    school.interrupt()
    assert school.open(resume=False).pupils == []
    assert school.open(resume=first).pupils == [pupil.name]


def test_opening_the_same_room_again_starts_no_second_server_and_close_frees_the_port(school):
    port = free_port()
    pupil = school.playing(1, port=port)[0]
    again = Classroom(host="127.0.0.1", port=port)
    assert again.pupils == [pupil.name]
    assert [thread.name for thread in threading.enumerate()].count("vichinghi-room") == 1
    again.close()
    again.close()
    socket.create_server(("127.0.0.1", port)).close()
    with pytest.raises(BadInput, match="closed"):
        school.room.start()


def test_running_the_cell_again_in_another_language_changes_the_rooms(school):
    port = free_port()
    school.open(port=port, lang="en")
    english = school.join().news["kit"]
    school.open(port=port, lang="it")
    assert school.join().news["kit"] == school.join(lang="it").news["kit"] != english


def test_the_command_opens_the_panel_and_after_ctrl_c_takes_the_room_up_again(school, monkeypatch, capsys):
    def ctrl_c(seconds):
        raise KeyboardInterrupt

    panels, rooms = [], []
    monkeypatch.setattr(cli.webbrowser, "open", panels.append)
    monkeypatch.setattr(cli, "time", SimpleNamespace(sleep=ctrl_c))
    for more in ([], ["--no-browser"], ["--new"]):
        assert main(["room", "--host", "127.0.0.1", "--port", "0", *more]) == 0
        rooms.append(re.findall(r"http://\S+", capsys.readouterr().out))
    assert rooms[0][0] == rooms[1][0] != rooms[2][0]
    assert rooms[0][1] != rooms[1][1] and urlsplit(rooms[0][1]).port == urlsplit(rooms[1][1]).port
    assert panels == [rooms[0][1], rooms[2][1]]


def test_a_later_class_view_opens_the_rooms_hands(school):
    school.playing(2)[0].send(move="go")
    school.room.close()
    view = ClassView()
    assert sum(view.data["counts"].values()) == 2
    view.close()


def test_a_busy_port_is_named_but_the_usual_one_moves_on(school, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(BadInput, match=f"Port {port} is in use"):
            school.open(port=port)
        monkeypatch.setattr(server, "USUAL_PORTS", [port])
        assert f":{port}/" not in school.open(port=None).join_url


def test_a_room_that_is_alive_elsewhere_keeps_its_log_to_itself(school):
    school.playing(1)
    first = school.server
    assert school.open().pupils == []
    assert school.server.room.log.path != first.room.log.path
    assert str(first.port) in school.press()["state"]["notices"][0][1]


def test_games_go_on_when_the_disk_refuses_and_are_saved_when_it_relents(school, tmp_path):
    (obstacle := tmp_path / log.FOLDER).write_text("not a folder")
    (pupil,) = school.playing(1)
    assert pupil.send(move="go")["phase"] == "searching"
    assert "cannot be saved" in school.press()["state"]["notices"][0][1]
    obstacle.unlink()
    wait_until(lambda: not school.press()["state"]["notices"])
    school.interrupt()
    shutil.rmtree(tmp_path / "vichinghi-classes")
    assert len(school.open().pool) == 1
    assert school.join(token=pupil.token).state["phase"] == "searching"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seats": 7}, "from 2 to 6 seats"),
        ({"seats": 3, "deck": Deck.build([3] * 6, seed=1)}, "from 2 to 2 seats"),
        ({"deck": Deck.build([3] * 4, seed=1)}, "6"),
        ({"port": 70000}, "0 to 65535"),
        ({"port": "80"}, "0 to 65535"),
        ({"timed": "no"}, "True or False"),
        ({"level": "mean"}, "level"),
        ({"lesson": 12}, "12"),
        ({"host": 5}, "not an address"),
        ({"resume": 5}, "path"),
    ],
)
def test_a_bad_argument_is_named_and_leaves_no_server(school, tmp_path, options, cause):
    with pytest.raises(ValueError, match=cause):
        school.open(**options)
    assert "vichinghi-room" not in [thread.name for thread in threading.enumerate()]
    assert not list(tmp_path.iterdir())
