import os
import threading
from types import SimpleNamespace

import pytest

from harness import wait_until
from harness.tablet import Dismissed, play_to_the_end
from vichinghi_lab import ClassView, Deck
from vichinghi_lab.activities import parts
from vichinghi_lab.classdata import Pool
from vichinghi_lab.locales import LANGUAGES, lookup
from vichinghi_lab.play.players import MAX_NAME
from vichinghi_lab.room import floor
from vichinghi_lab.room.room import MAX_PUPILS
from vichinghi_lab.room.tables import grouped, nickname


@pytest.mark.parametrize("seats", range(2, 7))
def test_every_class_fills_as_few_tables_as_will_do_evenly(seats):
    for count in range(61):
        pupils = [SimpleNamespace(table=None, number=n) for n in range(count)]
        groups = grouped(pupils, seats)
        sizes = [len(group) for group in groups]
        assert [pupil for group in groups for pupil in group] == pupils
        assert len(groups) == -(-count // seats)
        assert not sizes or (max(sizes) <= seats and max(sizes) - min(sizes) <= 1)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_nicknames_differ_and_a_class_shares_no_first_name(lang):
    names = {}
    for _ in range(MAX_PUPILS):
        names[nickname(names, lang)] = None
    firsts = {name.split()[0] for name in list(names)[:40]}
    assert (len(names), len(firsts)) == (MAX_PUPILS, 40)
    assert max(map(len, names)) <= MAX_NAME
    assert not firsts & set(lookup(lang, "table.names.bots"))


def test_bots_fill_the_gaps_so_that_every_hand_has_one_size(school):
    tablets = school.playing(5)
    assert [[bool(name) for name in table] for table in school.seating()] == [[1, 1, 1, 0], [1, 1, 0, 0]]
    assert {player["cards"] for tablet in tablets for player in tablet.state["players"]} == {18}


def test_a_latecomer_takes_a_bots_seat_and_then_a_new_table(school):
    first = school.playing(1, seats=2)[0]
    second, third = school.join(), school.join()
    assert school.seating() == [[first.name, second.name], [third.name, None]]
    assert third.state["leader"] == third.state["seat"]


def test_first_hands_reach_the_pool_at_go_and_are_the_packs_that_were_shown(school):
    tablets = school.playing(3)
    assert len(school.pool) == 0
    tablets[0].send(move="go")
    cards = Deck.standard().cards
    faces = [[cards[card].face for card in tablet.state["pack"]] for tablet in tablets]
    pairs = [sum(pack.count(face) == 2 for face in set(pack)) for pack in faces]
    assert school.pool.counts("pairs", hand=18) == {n: pairs.count(n) for n in pairs}


def test_a_first_pack_belongs_only_to_whoever_held_it_at_go(school):
    (first,) = school.playing(1, timed=False)
    in_time = school.join()
    first.send(move="go")
    late = school.join()
    for tablet in (first, in_time, late):
        tablet.synced().send(move="done")
    wait_until(lambda: first.state["turn"] == 2)
    later = school.join()
    tablets = [first, in_time, late, later]
    for _ in ("as played", "as resumed"):
        assert [bool(tablet.state["firstHand"]) for tablet in tablets] == [True, True, False, False]
        assert first.state["missed"] and not later.state["missed"]
        assert len(school.pool) == 2
        school.interrupt()
        school.open()
        tablets = first, *_, later = [school.join(token=tablet.token) for tablet in tablets]


def test_first_packs_wait_for_no_disk_and_reach_it_soon_after(school, monkeypatch):
    tablets = school.playing(4, seats=2)
    tablets[0].send(move="go")
    path, synced = school.pool.path, []

    def fsync(number):
        if os.path.samestat(os.fstat(number), path.stat()):
            synced.append((threading.current_thread().name, os.fstat(number).st_size))

    monkeypatch.setattr(os, "fsync", fsync)
    tablets[2].send(move="go")
    assert len(school.pool) == len(Pool(path)) == 4
    wait_until(lambda: synced and synced[-1][1] == path.stat().st_size)
    assert "vichinghi-room" not in [thread for thread, _ in synced]


def on_plot(school, kind):
    page = school.press(tab="plot")["state"]["plot"]["page"]
    return [part for part in parts.walk(page) if part["part"] == kind]


def test_the_class_plot_keeps_its_hands_when_the_table_size_changes(school):
    one, two = school.playing(2)
    one.send(move="go")
    school.press("option", name="seats", value=2)
    assert school.press("start")["state"]["hands"] == 2
    assert "18 cards" in on_plot(school, "words")[0]["text"]
    two.synced().send(move="go")
    assert len(school.pool) == 4
    assert "36 cards" in on_plot(school, "words")[0]["text"]
    (other,) = on_plot(school, "button")
    school.press("plot", message={"do": "setting", "of": other["of"]})
    assert "18 cards" in on_plot(school, "words")[0]["text"]


@pytest.mark.parametrize(("same_deal", "hands"), [(True, 2), (False, 6)])
def test_one_deal_for_everybody_is_pooled_once(school, same_deal, hands):
    tablets = school.playing(6, seats=2, same_deal=same_deal)
    for leader in tablets[::2]:
        leader.send(move="go")
    assert len({tuple(tablet.state["pack"]) for tablet in tablets}) == hands == len(school.pool)


def test_a_table_that_has_finished_plays_again_and_its_new_hands_count(school):
    one, two = school.playing(2, seats=2)
    before = one.state["game"]
    one.send(move="again")
    assert one.news["again"] is None
    play_to_the_end([one, two])
    one.send(move="again")
    assert (one.news["again"], two.news["again"], one.state["phase"]) == ("asked", "coming", "over")
    two.send(move="again")
    assert one.state["game"] != before
    assert two.state["leader"] == two.state["seat"]
    two.send(move="go")
    assert len(school.pool) == 4


def test_one_pupil_who_does_not_ask_cannot_keep_a_table_from_playing_again(school, monkeypatch):
    monkeypatch.setattr(floor, "AGAIN_AFTER", 0.1)
    one, two = school.playing(2, seats=2)
    play_to_the_end([one, two])
    one.send(move="again")
    wait_until(lambda: two.state["phase"] == "waiting")
    assert two.state["turn"] == 1


def test_the_teacher_moves_swaps_and_removes_pupils(school):
    a, b, c = school.playing(3, seats=2)
    assert "problem" in school.press("move", pupil=c.name, table=1)
    school.press("swap", pupil=a.name, other=c.name)
    assert school.seating() == [[c.name, b.name], [a.name, None]]
    school.press("move", pupil=b.name, table=2)
    assert school.seating() == [[c.name, None], [a.name, b.name]]
    assert b.news["table"] == 2
    school.press("start")
    assert school.seating() == [[c.name, None], [a.name, b.name]]
    school.press("remove", pupil=c.name)
    assert school.seating() == [[a.name, b.name]]
    with pytest.raises(Dismissed, match="removed"):
        c.until(lambda _: False)
    with pytest.raises(Dismissed, match="unknown"):
        school.join(token=c.token)


def test_a_locked_room_lets_only_its_own_pupils_back(school):
    (pupil,) = school.playing(1)
    school.press("locked", on=True)
    with pytest.raises(Dismissed, match="locked"):
        school.join()
    assert school.join(token=pupil.token).name == pupil.name


def test_a_seat_is_open_in_one_tab_at_a_time(school):
    (first,) = school.playing(1)
    with pytest.raises(Dismissed, match="in_use"):
        school.join(token=first.token, unless_open=True)
    assert school.join(token=first.token).state["game"] == first.latest["state"]["game"]
    with pytest.raises(Dismissed, match="other_tab"):
        first.until(lambda _: False)


def test_the_panel_shows_each_seats_progress_and_whom_the_table_waits_for(school):
    one, _ = school.playing(2, seats=2, timed=False)
    one.send(move="go")
    boarded = one.step()["players"][0]["board"]
    one.send(move="done")
    seats = school.press()["state"]["tables"][0]["seats"]
    assert [(seat["rows"], seat["done"]) for seat in seats] == [
        ([*map(len, boarded)], True),
        ([0, 0, 0], False),
    ]


def test_settings_wait_for_the_next_deal(school):
    (pupil,) = school.playing(1)
    for name, value in {"deck": "junior", "seats": 6, "timed": False}.items():
        options = school.press("option", name=name, value=value)["state"]["options"]
    assert options["pending"] and school.join().state["players"][0]["cards"] == 18
    school.press("start")
    assert (pupil.state["players"][0]["cards"], pupil.state["timed"]) == (9, False)


def test_the_next_class_has_a_new_code_and_the_last_keeps_its_files(school, tmp_path):
    (pupil,) = school.playing(1, seats=3)
    pupil.send(move="go")
    before, pool = school.room.join_url, school.pool
    state = school.press("next_class")["state"]
    with pytest.raises(Dismissed, match="closed"):
        pupil.until(lambda _: False)
    assert (state["count"], state["hands"], state["options"]["seats"]) == (0, 0, 3)
    assert school.room.join_url != before
    assert len(list((tmp_path / "vichinghi-rooms").iterdir())) == 2
    assert len(Pool(pool.path)) == 1


def test_the_next_class_gets_the_open_class_view_and_none_of_the_last_ones_reveal(school):
    school.playing(1)[0].send(move="go")
    last = school.pool
    view = ClassView(last)
    view.reveal("exact")
    school.press("plot", message={"do": "layer", "of": "exact", "value": True})
    assert [each["of"] for each in on_plot(school, "switch") if each["value"]] == ["class", "exact"]
    school.press("next_class")
    assert [each["of"] for each in on_plot(school, "switch") if each["value"]] == ["class"]
    view._on_message(None, {"do": "tally", "answers": {"pairs": 3}}, [])
    assert (view.data["counts"], view.data["exact"]) == ({3: 1}, None)
    assert (len(Pool(last.path)), len(Pool(school.pool.path))) == (1, 1)
    past = ClassView(last)
    assert past.pool is last
    view.close()
    past.close()
