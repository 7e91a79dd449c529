import json

import pytest

from harness import wait_until
from harness.tablet import play_to_the_end, sensible_move
from vichinghi_lab import Deck
from vichinghi_lab.room import floor


def test_a_seat_hears_only_its_own_pack_and_nobody_hears_the_seed(school):
    one, two = school.playing(2, seats=2, seed="a-secret-seed")
    assert one.state["pack"] == []
    one.send(move="go")
    game = school.server.room.tables[1].referee.game
    assert [tablet.state["pack"] for tablet in (one, two)] == [[c.id for c in pack] for pack in game.packs]
    assert not {c for m in one.heard for c in m.get("pack", ())} & set(two.state["pack"])
    play_to_the_end([one, two])
    panel = json.dumps([school.press(tab=tab) for tab in ("room", "questions")])
    assert "a-secret-seed" not in json.dumps([one.heard, two.heard]) + panel
    assert two.token not in json.dumps(one.heard) + panel + school.server.room.log.path.read_text()


def test_a_move_is_made_for_the_seat_of_its_sender(school):
    one, two = school.playing(2, seats=2)
    assert two.send(move="go", seat=0)["reason"] == "not_leader"
    one.send(move="go")
    assert two.send(move="board", cards=one.state["pack"][:2], seat=0)["reason"] == "not_in_pack"


def test_two_stops_at_once_end_one_turn_and_the_later_is_refused_kindly(school):
    one, two = school.playing(2, seats=2)
    one.send(move="go")
    two.step()
    assert one.state["mayStop"] and two.state["mayStop"]
    posted = [(tablet, tablet.post(move="stop")) for tablet in (one, two)]
    replies = [tablet.until(lambda reply, n=n: reply.get("ack") == n) for tablet, n in posted]
    assert [reply["text"] for reply in replies if "text" in reply] == ["So close! That turn had just ended."]
    assert (one.state["turn"], one.state["phase"]) == (2, "waiting")


def test_a_move_from_the_game_before_is_too_late(school):
    (pupil,) = school.playing(1)
    before = pupil.state["game"]
    school.room.start()
    assert pupil.send(move="go", game=before)["reason"] == "too_late"


def test_a_move_is_in_the_log_before_anybody_hears_of_it(school):
    (pupil,) = school.playing(1)
    pupil.send(move="go")
    link, path, logged = school.server.room.pupils[pupil.name].link, school.server.room.log.path, []
    send = link.send
    link.send = lambda message: (logged.append(path.read_text().count('"move":"board"')), send(message))
    pupil.send(**sensible_move(pupil.latest["state"], Deck.standard().cards))
    assert logged == [1]


def test_a_pause_stops_every_table_and_covers_the_packs(school):
    tablets = school.playing(2, seats=2)
    tablets[0].send(move="go")
    pack = tablets[1].state["pack"]
    school.press("paused", on=True)
    late = school.join()
    assert [(t.state["paused"], t.state["pack"]) for t in (*tablets, late)] == [(True, [])] * 3
    assert tablets[0].send(move="stop")["reason"] == "paused"
    school.press("paused", on=False)
    assert tablets[1].state["pack"] == pack


@pytest.mark.parametrize("timed", [True, False])
@pytest.mark.parametrize("how", ["lost", "asleep"])
def test_a_table_goes_on_without_the_pupil_who_holds_the_ship(school, monkeypatch, timed, how):
    monkeypatch.setattr(floor, "AWAY_AFTER", 0.1)
    leader, other = school.playing(2, seats=2, timed=timed)
    leader.close() if how == "lost" else leader.send(move="looking", on=False)
    other.send(move="ready")
    wait_until(lambda: other.state["phase"] == "searching")
    other.send(move="done")
    assert other.state["turn"] == 2
    back = school.join(token=leader.token)
    assert (back.state["seat"], other.state["players"][0]["away"]) == (0, False)


def test_a_table_that_nobody_sees_stands_still(school):
    gone, _, here = school.playing(3, seats=2)
    for tablet in (gone, _):
        tablet.send(move="looking", on=False)
    tables = school.server.room.tables
    before = tables[1].referee.played, tables[2].referee.played
    wait_until(lambda: tables[2].referee.played > before[1] + 0.6)
    assert tables[1].referee.played == before[0]
    assert here.state["phase"] == "waiting"


def test_each_pupil_reads_their_own_language(school):
    one, two = school.playing(2, seats=2)
    two.send(move="language", lang="it")
    assert one.state["kit"] != two.state["kit"]
    assert one.send(move="stop", turn=9)["text"] != two.send(move="stop", turn=9)["text"]
