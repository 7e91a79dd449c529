"""Explorers on the tablets and on the projector, through scripted sockets."""

import json

import pytest

from harness.activities import model
from harness.lessons import found
from harness.tablet import play_to_the_end
from vichinghi_lab import Deck
from vichinghi_lab.activities import EXPLORERS
from vichinghi_lab.activities.hand_lab import HandLab
from vichinghi_lab.locales import LANGUAGES, lookup
from vichinghi_lab.room import guards, leading
from vichinghi_lab.room.experiments import WAYS


def send(school, name="HandLab", way="triplet", **more):
    return school.press("experiment", name=name, way=way, **more)


def projected(school, *, revealed=False):
    view = school.view("explorer")
    return (view.uncover() if revealed else view).parts("chart")[0]["chart"]


def shown(tablet, kind):
    return [part for _, part in found(tablet.page) if part["part"] == kind]


def tally(tablet):
    return shown(tablet, "tile")[0]["small"]


def deal(tablet, hands):
    tablet.explore("deal", of=hands)
    while tablet.explore("look")["state"]["wait"] is not None:
        tablet.explore("step")


def guess(tablet):
    """Any guess that its question takes. Returns the question's key."""
    (question,) = shown(tablet, "question")
    form = question["posed"]["form"]
    ends = form.get("slider") or {"least": form.get("values", [0])[0], "unit": ""}
    heights = [1 / 3] * len(form.get("paper", {}).get("knots", ()))
    typed = "A)" if form["kind"] == "choice" else f"{ends['least'] + 1}{ends['unit']}"
    tablet.explore("submit", text=typed, heights=heights)
    while tablet.explore("look")["state"]["wait"] is not None:
        tablet.explore("step")
    return question["posed"]["key"]


def exploring(school, guesses=("10%", "50%", "90%"), hands=100):
    tablets = school.playing(len(guesses))
    send(school)
    for tablet, typed in zip(tablets, guesses, strict=True):
        tablet.explore("submit", text=typed)
        deal(tablet, hands)
    return tablets


def restarted(school, tablets):
    school.interrupt()
    school.open()
    return [school.join(token=tablet.token) for tablet in tablets]


def logged(school):
    lines = school.server.call(school.server.room.log.path.read_bytes).splitlines()
    return [event for event in map(json.loads, lines) if event.get("event") == "work"]


def hand_in(event, tablet):
    return event["kept"][f"work {tablet.latest['room']['lesson']['key']}"]["saved"]["options"]["hand"]


def test_every_explorer_is_offered_with_its_name_in_each_language():
    assert set(EXPLORERS) <= set(WAYS)
    for lang in LANGUAGES:
        assert list(lookup(lang, "explorers")) == list(WAYS)
        assert set(lookup(lang, "room.way")) == {way for ways in WAYS.values() for way in ways} - {""}


@pytest.mark.parametrize("name", EXPLORERS)
def test_each_way_of_an_explorer_is_guessed_projected_and_kept_over_a_restart(school, name):
    tablets = school.playing(2)
    for way in WAYS[name]:
        assert "problem" not in send(school, name, way)
        if asks := bool(model(name, **WAYS[name][way]).lock):
            guess(tablets[0])
        tablets[1].explore("look")
        view = school.view("explorer").uncover()
        before = view.words
        assert view.count == (1 if asks else 0, 2) and "could not be drawn" not in before
        assert not [tablet for tablet in tablets if tablet.name in before]
        questions = shown(tablets[0], "question")
        tablets = restarted(school, tablets)
        assert (school.view("explorer").words, shown(tablets[0], "question")) == (before, questions)


def test_no_answer_reaches_a_tablet_before_its_guess(school):
    (tablet,) = school.playing(1)
    send(school)
    school.view("explorer").uncover()
    for message in ({"do": "exact", "value": True}, {"do": "reveal"}, {"do": "deal", "of": 1000}):
        tablet.explore(**message)
    assert not shown(tablet, "chart") and "29.7" not in json.dumps(tablet.heard)
    tablet.explore("submit", text="30%")
    assert "29.7%" in json.dumps(tablet.explore("exact", value=True))


def test_each_pupil_has_their_own_hands_and_the_projector_shows_them_as_one(school):
    exploring(school, hands=1000)
    chart = projected(school)
    assert chart["table"][1] == ["Guesses", "3", "10%", "50%", "90%"]
    assert [row[1] for row in chart["table"][2:]] == ["3", "3", "3"]
    assert chart["table"][4][2] != chart["table"][4][4]
    assert "exact" not in [mark["name"] for mark in chart["marks"]]
    assert "The answer" not in chart["sentence"]
    assert "The answer: 29.7%" in projected(school, revealed=True)["sentence"]


def test_a_pupil_sees_the_pack_that_they_played(school):
    first, second = school.playing(2, timed=False)
    first.send(move="go")
    packs = [tablet.state["pack"] for tablet in (first, second)]
    send(school, way="pairs")
    for tablet, pack in zip((first, second), packs, strict=True):
        tablet.explore("submit", text="2")
        faces = [Deck.standard().cards[card].face for card in pack]
        pairs = sum(faces.count(face) == 2 for face in set(faces))
        assert f"{pairs} pair" in shown(tablet, "tile")[2]["big"]


def test_work_outlasts_a_lost_link_another_language_and_a_restart(school, either_wire):
    tablets = exploring(school)
    before, table = [*map(tally, tablets)], projected(school)["table"]
    tablets[0].close()
    tablets[0] = school.join(token=tablets[0].token, lang="it")
    assert tally(tablets[0]) == before[0].replace("out of", "su")
    assert [*map(tally, restarted(school, tablets))] == before
    assert projected(school)["table"] == table


def test_an_explorer_that_is_sent_again_finds_its_work(school):
    (tablet,) = exploring(school, ["10%"])
    key, before = tablet.news["lesson"]["key"], tally(tablet)
    send(school, way="pairs")
    assert not shown(tablet, "chart")
    assert "news" not in tablet.send(move="page", lesson=key, message={"to": [key], "do": "clear"})
    school.press("start")
    send(school)
    assert tally(tablet) == before


def test_a_question_that_was_met_in_another_explorer_is_not_asked_again(school, monkeypatch):
    (tablet,) = exploring(school, ["10%"])
    monkeypatch.setitem(WAYS["HandLab"], "exact", {"event": "triplet", "exact": True})
    send(school, way="exact")
    assert shown(tablet, "chart") and projected(school)["table"][1][2] == "10%"
    tablet.explore("again")
    assert not shown(tablet, "chart")


def test_the_projector_keeps_the_guess_that_was_made_in_the_dark(school):
    mends, peeks, waits = exploring(school, hands=1)
    peeks.explore("exact", value=True)
    for tablet in (mends, peeks, waits):
        if tablet is waits:
            school.view("explorer").uncover()
        tablet.explore("again")
        tablet.explore("submit", text="30%")
    assert projected(school)["table"][1] == ["Guesses", "3", "30%", "50%", "90%"]


def test_a_removed_pupil_leaves_the_chart_for_good(school):
    tablets = exploring(school)
    school.press("remove", pupil=tablets.pop().name)
    assert projected(school)["table"][1] == ["Guesses", "2", "10%", "30%", "50%"]
    restarted(school, tablets)
    assert [row[1] for row in projected(school)["table"][1:4]] == ["2", "2", "2"]


def test_a_tablet_shows_one_thing_and_games_wait_for_it(school):
    (tablet,) = school.playing(1)

    def on():
        news = tablet.news
        return [name for name in ("lesson", "question", "paused") if news[name]], tablet.state["paused"]

    sent = {"do": "experiment", "name": "HandLab", "way": "pairs"}
    for action, expected in [
        (sent, ["lesson"]),
        ({"do": "paused", "on": True}, ["lesson", "paused"]),
        ({"do": "paused", "on": False}, ["lesson"]),
        ({"do": "predict", "name": "pairs"}, ["question"]),
        (sent, ["lesson"]),
        ({"do": "tablets", "on": True}, ["question"]),
        ({"do": "put_away"}, ["paused"]),
        (sent, ["lesson"]),
        ({"do": "predict", "name": "pairs"}, ["question"]),
        (sent, ["lesson"]),
        ({"do": "put_away"}, ["lesson"]),
        ({"do": "tablets", "on": False}, []),
        (sent, ["lesson"]),
        ({"do": "start"}, []),
    ]:
        school.press(**action)
        assert on() == (expected, bool(expected)), action


def test_those_who_have_finished_explore_while_the_others_play(school):
    tablets = school.playing(4, seats=2, timed=False, deck=Deck.junior())
    assert "No table has finished" in send(school, finished=True)["problem"]
    school.press("option", name="deck", value="standard")
    school.press("start")
    play_to_the_end(tablets[:2])
    send(school, finished=True)
    for each in (tablets, restarted(school, [tablet.synced() for tablet in tablets])):
        assert [bool(tablet.latest["room"]["lesson"]) for tablet in each] == [True, True, False, False]
    assert not each[2].state["paused"] and not each[2].news["lesson"]
    assert school.view("explorer").count == (0, 2)


def test_a_guess_is_logged_at_once_and_a_drag_only_when_it_is_due(school, monkeypatch):
    monkeypatch.setattr(leading, "SAVE_EVERY", 1e6)
    (tablet,) = exploring(school, ["10%"], hands=1)
    for hand in range(1, 41):
        tablet.explore("hand", value=hand)
    (only,) = logged(school)
    assert [each["guess"] for key, each in only["kept"].items() if key.startswith("explorer.")] == ["10%"]
    monkeypatch.setattr(leading, "SAVE_EVERY", 0)
    for _ in range(2):
        tablet.explore("look")
        school.server.call(school.server.door.floor.beat)
    assert [hand_in(event, tablet) for event in logged(school)] == [18, 40]


@pytest.mark.parametrize("limit", ["MOST_LOGGED", "MOST_LOGGED_BY_ONE"])
def test_work_cannot_fill_the_log(school, monkeypatch, limit):
    monkeypatch.setattr(leading, limit, 2000)
    (tablet,) = exploring(school, ["10%"], hands=1)
    for percent in range(2, 22):
        tablet.explore("again")
        tablet.explore("submit", text=f"{percent}%")
    assert projected(school)["table"][1][2] == "21%"
    (tablet,) = restarted(school, [tablet])
    tablet.explore("again")
    assert 2000 <= sum(len(json.dumps(event, separators=",:")) + 1 for event in logged(school)) < 2600
    assert "running out of space" in json.dumps(school.press()["state"]["notices"])


def test_a_page_that_slides_without_a_rest_is_slowed_and_never_dropped(school, monkeypatch):
    monkeypatch.setattr(guards, "MESSAGE_BURST", guards.CHANGE_BURST + 10)
    (tablet,) = exploring(school, ["10%"], hands=1)
    key = tablet.news["lesson"]["key"]
    for n in range(2 * guards.MESSAGE_BURST):
        tablet.send(move="page", lesson=key, message={"to": [key], "do": "hand", "value": 1 + n % 2})
    assert shown(tablet, "slider")[0]["value"] == 2


def test_a_move_is_answered_in_the_middle_of_a_long_deal(school, monkeypatch):
    (tablet,) = exploring(school, ["10%"], hands=1)
    key, released = tablet.news["lesson"]["key"], []

    def dealing(self, hands):
        while not released:
            yield 0

    monkeypatch.setattr(HandLab, "_dealing", dealing)
    monkeypatch.setattr("vichinghi_lab.room.work.STEPS_UNSEEN", 10**7)
    tablet.explore("deal", of=1_000_000)
    step = tablet.post(move="page", lesson=key, message={"to": [key], "do": "step"})
    assert step not in [message.get("ack") for message in tablet.synced().synced().heard]
    released.append(True)
    assert tablet.until(lambda message: message.get("ack") == step)["news"]["changes"][1]["wait"] is None


def test_a_model_that_fails_goes_back_and_harms_nobody_else(school, monkeypatch, callback_errors):
    tablets = exploring(school)
    before, _ = [*map(tally, tablets)], projected(school)
    monkeypatch.setattr(HandLab, "do_deal", lambda self, hands: 1 / 0)
    assert tablets[0].explore("deal", of=1)["failed"] and "ZeroDivisionError" in callback_errors.pop()
    assert [*map(tally, tablets)] == before


@pytest.mark.parametrize("part", ["work", "explorer.", "first", "lesson", "kept", "name"])
@pytest.mark.parametrize(
    "odd", [7, {"10": "x"}, {"saved": {"options": {}, "done": [1]}, "result": [1], "at": []}, float("inf")]
)
def test_a_damaged_line_harms_only_that_pupils_explorer(school, part, odd, callback_errors):
    tablets = exploring(school, ["10%", "90%"], hands=10)
    before, last = tally(tablets[1]), logged(school)[0]
    last["kept"] = {key: odd for key in last["kept"] if key.startswith(part)}
    last |= {part: odd} if part in last else {}
    with school.interrupt().open("a") as log:
        print(json.dumps(last), file=log)
    school.open()
    harmed, other = (school.join(token=tablet.token) for tablet in tablets)
    assert projected(school)["table"][1][-1] == "90%"
    assert tally(other) == before and shown(harmed, "question")
    callback_errors.clear()


def test_a_closed_room_stays_closed_with_work_unsaved(school):
    (tablet,) = exploring(school, ["10%"], hands=1)
    tablet.explore("hand", value=5)
    school.room.close()
    *_, work, closed = map(json.loads, school.server.room.log.path.read_bytes().splitlines())
    assert (hand_in(work, tablet), closed) == (5, {"event": "closed"})


def test_a_tablet_hears_whether_its_way_is_new_to_the_class(school):
    first, second = school.playing(2)
    send(school, "CountingLab", "every_way")

    def seat(tablet, *vikings):
        for viking in vikings:
            tablet.explore("seat", of=viking)
        return shown(tablet, "words")[0]["text"]

    guess(first)
    guess(second)
    assert "nobody in the class" in seat(first, 0, 1, 2)
    assert "the class has it" in seat(second, 0, 1, 2)
    assert "nobody in the class" in seat(second, 4, 1, 2)
    assert "2 of 60" in school.view("explorer").uncover().parts("chart")[-1]["chart"]["sentence"]


@pytest.mark.parametrize(("name", "way"), [("FaceBuilder", "faces"), ("DeckDesigner", "coin")])
def test_the_classs_pictures_stand_beside_its_guesses_and_do_not_push_them_off_the_screen(school, name, way):
    (tablet,) = school.playing(1)
    send(school, name, way)
    guess(tablet)
    (beside,) = school.view("explorer").uncover().parts("group", of="beside")
    assert beside["parts"][0]["chart"]["table"][1][:2] == ["Guesses", "1"]
