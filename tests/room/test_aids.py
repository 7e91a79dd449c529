"""No clock, the junior deck and large text, for some pupils and unseen by the class."""

import json

import pytest

from harness.tablet import play_to_the_end, sensible_move
from vichinghi_lab import Deck
from vichinghi_lab.room.pages import kit_address
from vichinghi_lab.room.resume import resume

JUNIOR, STANDARD = kit_address(Deck.junior(), "en"), kit_address(Deck.standard(), "en")


def give(school, whom, *labels, on=True):
    view = school.view("private").press("tab", "pupils").press("whom", whom)
    for label in labels:
        view.press("aid", on, label)
    return view


def dealt(room):
    """For each pupil, the cards of their table's deck and whether it has a clock."""
    games = {name: pupil.table.referee for name, pupil in room.pupils.items()}
    return {name: (len(each.game.deck), each.settings.timed) for name, each in games.items()}


def test_clock_and_deck_reach_a_pupils_table_at_its_next_deal_and_outlive_a_restart(school):
    tablets = school.playing(4, seats=2, lang="en")
    names = [tablet.name for tablet in tablets]
    assert "No clock · Junior deck" in give(school, names[0], "No clock", "Junior deck").words
    assert set(dealt(school.server.room).values()) == {(72, True)}
    school.room.start()
    wanted = dict(zip(names, [(54, False)] * 2 + [(72, True)] * 2, strict=True))
    assert dealt(school.server.room) == wanted
    assert [tablet.state["kit"] for tablet in tablets] == [JUNIOR] * 2 + [STANDARD] * 2
    again = resume(school.interrupt())
    again.close()
    assert dealt(again) == wanted and not again.damaged
    assert again.pupils[names[0]].aids == {"untimed", "junior"}


def test_hands_of_another_deck_than_the_classs_are_not_pooled(school):
    tablets = school.playing(4, seats=2, lang="en")
    give(school, 1, "Junior deck")
    school.room.start()
    for tablet in tablets:
        tablet.synced().send(move="go")
    assert all(tablet.state["pack"] for tablet in tablets)
    again = resume(school.interrupt())
    again.close()
    for room in (school.server.room, again):
        assert dict(room.pool.settings()) == {("24x3", 36): 2}
        assert set(room.own_packs) == {tablet.name for tablet in tablets[2:]}


def test_neither_the_projector_nor_another_tablet_shows_what_was_given(school):
    one, other = school.playing(2, lang="en", timed=False)

    def public():
        return json.dumps([school.press()["state"], school.view("lesson").words, other.news, other.state])

    assert school.press("paused", on=True)["state"]["paused"]
    before = public()
    give(school, one.name, "No clock", "Junior deck", "Large text", "Alone with bots")
    assert one.news["large"] and public() == before
    give(school, one.name, "Large text", on=False)
    assert not one.news["large"]


def test_playing_again_seats_a_pupil_with_bots_and_no_latecomer_joins_them(school):
    one, other = tablets = school.playing(2, seats=2, lang="en", timed=False)
    give(school, one.name, "Junior deck", "Alone with bots")
    play_to_the_end(tablets)
    for tablet in tablets:
        tablet.send(move="again")
    assert [one.state["kit"], other.state["kit"]] == [JUNIOR, STANDARD]
    late, later = school.join(), school.join()
    assert school.seating() == [[other.name, late.name], [one.name, None], [later.name, None]]


def overheard(school, whom, aid):
    """All that reaches each of six tablets, and the projector, in a turn and a guess of lesson 4."""
    room = school.open(seed=1, seats=3, lang="en", lesson=4)
    school.server.room.clock = lambda: 0.0
    tablets, projector = [school.join(register=n) for n in range(1, 7)], []

    def look():
        for tab in ("room", "plot", "questions", "experiments"):
            projector.append(school.press(tab=tab)["state"] | {"join": None})
        projector.append(school.view("lesson").words)
        for tablet in tablets:
            assert tablet.page

    room.go(0)
    if whom is not None:
        give(school, tablets[whom].name, aid)
    look()
    room.go(1)
    for _ in range(3):
        for tablet in tablets:
            cards = (Deck.junior() if tablet.state["kit"] == JUNIOR else Deck.standard()).cards
            if move := sensible_move(tablet.state, cards):
                tablet.send(**move)
        look()
    assert all(any(message.get("pack") for message in tablet.heard) for tablet in tablets)
    room.go(2)
    look()
    code = school.server.room.code
    heard = [json.dumps(tablet.heard[1:]).replace(f'"{code}.', '"') for tablet in tablets]
    room.close()
    return heard, projector


@pytest.mark.parametrize("aid", ["No clock", "Junior deck", "Large text"])
def test_no_message_to_a_classmate_or_the_projector_depends_on_who_was_given_an_aid(
    school, aid, tmp_path, monkeypatch
):
    runs = []
    for whom in (0, 1, None):
        (folder := tmp_path / str(whom)).mkdir()
        monkeypatch.chdir(folder)
        runs.append(overheard(school, whom, aid))
    (first, projector), (second, projector_again), (plain, _) = runs
    assert first[0] != plain[0]
    # The third pupil shares their table, and the last three have another.
    assert first[2:] == second[2:] and projector == projector_again
    assert first[3:] == plain[3:]


def test_the_junior_deck_never_takes_the_place_of_a_smaller_one(school):
    (tablet,) = school.playing(1, deck=Deck.build([3] * 6), seats=2, lang="en")
    give(school, tablet.name, "Junior deck")
    school.room.start()
    assert dealt(school.server.room) == {tablet.name: (18, True)}
