"""A tab's Python, with a dict in place of the browser's storage."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from harness.lessons import LESSONS, do_step, found
from vichinghi_lab import Lesson
from vichinghi_lab.course.work import SharedStore
from vichinghi_lab.site.lockers import MOST_PUPILS, Lockers
from vichinghi_lab.site.visit import Visit

SAMPLE = Path(__file__).parents[1] / "samples" / "site-v1.json"


class Tab:
    def __init__(self, storage, **address):
        self.storage, self.seen, self.visit = storage, {}, Visit()
        self.catch_up()
        self.ask(open={"lang": "en", **(address or {"lesson": 4})})

    def ask(self, **request):
        reply = json.loads(self.visit.carry(json.dumps(request)))
        self.storage |= reply["write"]
        self.seen |= reply["write"]
        for message in reply["table"]["messages"] if reply["table"] else ():
            self.table = message if message["type"] == "state" else getattr(self, "table", None)
        return reply

    def catch_up(self):
        changes = {name: text for name, text in self.storage.items() if self.seen.get(name) != text}
        self.seen |= changes
        return self.ask(entries=changes)

    def go(self, name):
        names = [step.name for step in self.visit.lesson.steps]
        return self.ask(page={"do": "go", "value": names.index(name)})

    def write(self, sentence):
        self.go("4.trust")
        self.ask(page={"to": ["4.trust"], "do": "write", "value": sentence})

    def play(self):
        for move in ("join", "go"):
            self.ask(table={"move": move})
        return self.table["pack"]

    @property
    def sentence(self):
        self.go("4.trust")
        return self.visit.page.activity(self.visit.page.at).value


def test_work_stored_by_the_first_format_opens_whole():
    stored = json.loads(SAMPLE.read_bytes())
    tab = Tab({name.removeprefix("vichinghi-lab 1 /maths/ "): text for name, text in stored.items()})
    assert tab.visit.page.finished == {"4.story", "4.game", "4.hundred", "4.trust"}
    assert tab.sentence == "Più mani, più fiducia."
    tab.go("4.game")
    assert tab.table["unfinished"] == {"turn": 1, "aboard": 0}
    tab.ask(pupil="undo")
    assert tab.sentence == "The pupil before."


@pytest.mark.parametrize("damage", ["", "{", "null", "[]", "7", '{"at": 3, "done": 4}', "[" * 100_000])
def test_damaged_entries_do_not_keep_a_lesson_from_opening(damage):
    stored = json.loads(SAMPLE.read_bytes())
    names = [name.removeprefix("vichinghi-lab 1 /maths/ ") for name in stored]
    for name in names:
        tab = Tab(dict(zip(names, stored.values(), strict=True)) | {name: damage})
        tab.go("4.game"), tab.go("4.hundred"), tab.write("Anew.")
        assert tab.sentence == "Anew."


@pytest.mark.parametrize("address", [{"play": True}, {"lesson": 4}])
def test_an_unfinished_game_is_offered_after_a_reload(address):
    tab = Tab(storage := {}, **address)
    if "lesson" in address:
        tab.go("4.game")
    pack = tab.play()
    again = Tab(storage, **address)
    assert again.table["screen"] == "opening"
    again.ask(table={"move": "resume"})
    assert again.table["pack"] == pack


def test_an_explorer_gets_the_hand_that_was_played_before_a_reload():
    tab = Tab(storage := {})
    tab.go("4.game")
    tab.play()
    again = Tab(storage)
    again.go("4.hands")
    (hand,) = again.visit.page.activity(again.visit.page.at).learner.hands()
    assert hand["hand"] == 18


def test_two_tabs_keep_each_others_work_and_their_own_steps():
    storage = {}
    one, other = Tab(storage), Tab(storage)
    one.go("4.hundred")
    other.catch_up()
    other.write("Mine.")
    one.catch_up()
    assert one.visit.page.at.name == "4.hundred"
    one.ask(page={"to": ["4.hundred"], "do": "submit", "text": "30"})
    later = Tab(storage)
    assert {"4.hundred", "4.trust"} <= later.visit.page.finished
    assert later.sentence == "Mine."


def test_a_game_that_goes_on_in_another_tab_is_not_written_over():
    storage = {}
    one, other = Tab(storage, play=True), Tab(storage, play=True)
    one.play()
    pack = other.play()
    one.catch_up()
    one.ask(table={"move": "stop"})
    one.ask(table={"move": "resume"})
    assert one.table["pack"] == pack


def test_a_new_pupil_under_the_exercises_starts_with_nothing_also_from_a_tab_that_is_behind():
    storage = {}
    tab, behind = Tab(storage), Tab(storage)
    tab.write("Mine.")
    tab.go("4.crew")
    tab.ask(page={"to": ["4.crew"], "do": "ask", "of": "afresh"})
    reply = tab.ask(page={"to": ["4.crew"], "do": "sure"})
    assert [part["step"] for _, part in found(reply["news"]["state"]) if part["part"] == "step"] == [0]
    behind.write("Mine, changed.")
    behind.catch_up()
    assert not Tab(storage).visit.page.finished
    assert behind.sentence is None
    behind.ask(pupil="undo")
    assert behind.sentence == "Mine, changed."


def test_the_latest_pupils_can_all_be_brought_back_and_earlier_ones_take_no_room():
    lockers = Lockers()
    assert isinstance(lockers.present, SharedStore)
    assert not lockers.present.can_bring_back()
    for pupil in range(MOST_PUPILS + 5):
        lockers.start_afresh()
        lockers.start_afresh()
        lockers.present.remember("name", pupil)
    names = []
    for _ in range(MOST_PUPILS):
        names.append(lockers.present.recall("name"))
        lockers.bring_back()
    assert names == list(range(MOST_PUPILS + 4, 4, -1))
    assert len(lockers.entries) == MOST_PUPILS + 1


def test_a_designed_deck_is_played_at_a_table_that_stays_with_its_step():
    number, step = next((n, s) for n in LESSONS for s in Lesson.load(n).steps if s.shows == "DeckDesigner")
    tab = Tab({}, lesson=number)
    assert tab.go(step.name)["table"] is None
    do_step(tab.visit.page)
    tab.visit.page.state()
    assert tab.ask(page={"to": [step.name], "do": "play"})["table"]["new"]
    assert tab.play()
    assert tab.go(tab.visit.lesson.steps[0].name)["table"] is None


def test_every_lessons_game_starts_without_numpy_and_an_explorer_asks_for_it():
    code = f"""if True:
        import json, sys
        sys.modules["numpy"] = None
        from vichinghi_lab.site.visit import Visit
        visit = Visit()
        ask = lambda **request: json.loads(visit.carry(json.dumps(request)))
        for number in {[*LESSONS, 4]}:
            assert "needs" not in ask(open={{"lang": "it", "lesson": number}}), number
            place = [step.kind for step in visit.lesson.steps].index("game")
            ask(page={{"do": "go", "value": place}})
            assert ask(table={{"move": "join"}})["table"]["messages"][0]["screen"] == "play", number
        hands = {{"do": "go", "value": [step.shows for step in visit.lesson.steps].index("HandLab")}}
        assert ask(page=hands) == {{"needs": "numpy"}}
        del sys.modules["numpy"]
        assert "HandLab" in json.dumps(ask(page=hands))
    """
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_lesson_that_ends_in_a_story_can_be_finished():
    tab = Tab({}, lesson=8)
    last = tab.visit.lesson.steps[-1]
    assert last.kind == "story"
    tab.go(last.name)
    assert last.name in Tab(tab.storage, lesson=8).visit.page.finished
