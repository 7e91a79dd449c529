"""Classes that last, and the grid of their results, through scripted tablets and the private view."""

import csv
import io
import json
import shutil
from base64 import b64decode
from pathlib import Path

import pytest
from openpyxl import load_workbook

from harness.lessons import found
from harness.tablet import Dismissed
from vichinghi_lab import Lesson
from vichinghi_lab.activities.marks import Marks, mark_of
from vichinghi_lab.course import bank, lesson_file
from vichinghi_lab.course.hand_in import HandIn
from vichinghi_lab.course.results import Results
from vichinghi_lab.course.tries import Tries
from vichinghi_lab.locales import BadInput
from vichinghi_lab.room import roster

SAMPLES = Path(__file__).parents[1] / "samples"
CREW = next(n for n, step in enumerate(Lesson.load(3).steps) if step.kind == "exercises")
RIGHT, PUT_BACK = "2/71", "3/72"  # in exercise 3.2


def tell(tablet, do="submit", **given):
    to = next(to for to, part in found(tablet.synced().page) if part["part"] == "question")
    return tablet.tell_page({"to": to, "do": do, **given})


def types(tablet, *answers):
    """At exercise 3.2."""
    tell(tablet, "go", value=1)
    for answer in answers:
        tell(tablet, text=answer)


def tab(school, name="grid"):
    return school.view("private").press("tab", name)


def tap(view, name, of):
    view.parts(name=name)
    return view.tell(do=name, to=[view.state["page"]["parts"][1]["of"]], of=of)


def column(school, name="3.2"):
    (table,) = tab(school).parts("marks")
    return {row[0][1]: row[table["head"].index(name)][2] for row in table["rows"]}


def at_the_exercises(school, *numbers, name="2B"):
    school.open(name=name, lesson=3, seed=1)
    tablets = [school.join(register=number) for number in numbers]
    school.room.go(CREW)
    return tablets


def hand_in(school, number, *tries):
    given = HandIn(number, "week 1", "it", 2**31, tries)
    school.server.change(lambda room: room.results.hand_in(given))


def kept(folder):
    return b"".join(path.read_bytes() for path in sorted(folder.glob("vichinghi-*/*")))


def test_the_panel_names_the_class_that_is_kept_and_none_that_was_deleted(school):
    def notices():
        return json.dumps(school.press()["state"]["notices"], ensure_ascii=False)

    school.open(name="2B")
    school.server.call(lambda: roster.open_class(school.server, "2C"))
    assert "“2B” are kept" in notices()
    school.server.call(lambda: roster.delete_class(school.server, "2C"))
    assert "are kept" not in notices()


def test_two_classes_over_two_weeks_keep_their_own_work_from_room_and_home(school, tmp_path):
    three, seven = at_the_exercises(school, 3, 7)
    types(three, PUT_BACK)
    types(seven, RIGHT)
    tab(school).press("size", "8")
    school.room.start()
    for tablet in (three, seven):
        tablet.synced().step()
    hands = len(school.pool)
    assert hands == 2

    view = tab(school, "class").press("new", "3A")
    assert "will leave the room" in view.words
    view.press("sure")
    other = school.join(register=3)
    assert len(school.pool) == 0 and column(school) == {"3": "none"}
    school.room.go(CREW)
    types(other, "1/97")
    tab(school, "lesson").press("lesson", 4)
    school.room.go(2)
    school.room.close()

    school.open(name="2b")
    led = school.server.room.leading.lesson
    assert (led.lesson.number, led.place, len(school.pool)) == (3, CREW, hands)
    own = bank.exercise("3.2", seed=5, lang="it")
    hand_in(school, 5, Tries("3.2", "5", (own.answer_text,)))
    again = school.join(register=3)
    assert again.name == three.name and not again.news["lesson"]
    tab(school, "lesson").press("return")
    tell(again, "go", value=1)
    assert PUT_BACK not in json.dumps(again.page)
    types(again, RIGHT)
    assert column(school) == dict.fromkeys("12345678", "none") | {"3": "helped", "5": "first", "7": "first"}
    assert "1 pupil put the first card back: 3" in tab(school).words

    tap(tab(school, "class"), "open", "3A")
    tab(school, "class").press("sure")
    assert school.server.room.leading.lesson.step.name == Lesson.load(4).steps[2].name
    assert "first card back" not in tab(school).press("lesson", 3).words
    assert column(school) == {"3": "wrong"}

    tap(tab(school, "class"), "delete", "2B")
    assert PUT_BACK.encode() in kept(tmp_path)
    tab(school, "class").press("sure")
    assert PUT_BACK.encode() not in kept(tmp_path) and b"2B" not in kept(tmp_path)
    assert sorted(path.name for path in tmp_path.glob("vichinghi-classes/*")) == ["3A.jsonl", "3A.results"]
    assert column(school) == {"3": "wrong"}


def test_a_cell_shows_each_try_and_doing_it_again_wipes_none(school):
    one, two = at_the_exercises(school, 1, 2)
    types(one, PUT_BACK, RIGHT)
    tell(one, "again")
    tell(one, text=RIGHT)
    types(two)
    tell(two, "hint")
    tell(two, text=RIGHT)
    school.interrupt()
    school.open(name="2B")
    assert column(school) == {"1": "helped", "2": "helped"}
    (table,) = tab(school).press("open", "1\n3.2").parts("table")
    assert [row[1] for row in table["rows"][1:]] == [PUT_BACK, RIGHT, RIGHT]
    assert bank.mistakes.label("put_back", "en") in table["rows"][1][2]
    assert "Hints used: 1." in tab(school).press("open", "2\n3.2").words


def test_a_fresh_exercise_goes_to_those_who_made_the_mistake_and_leaves_the_lesson_on_the_panel(school):
    one, two = at_the_exercises(school, 1, 2)
    types(one, PUT_BACK)
    hand_in(school, 9, Tries("3.2", None, (PUT_BACK,)))
    before, fresh = two.synced().news["lesson"], bank.exercise(bank.showing("put_back", 3)[0], lang="en")
    tap(tab(school), "fresh", "put_back")
    assert "Not here: 9." in tab(school).words and two.synced().news["lesson"] == before
    assert fresh.prompt in json.dumps(one.synced().page, ensure_ascii=False)
    tell(one, text=fresh.answer_text)
    assert column(school, fresh.name) == {"1": "first", "2": "none", "9": "none"}
    assert school.server.room.leading.lesson.lesson.number == 3
    tab(school).press("call_back")
    assert one.synced().news["lesson"] == before


def test_a_doubled_number_is_named_and_can_be_mended(school):
    first, second, nameless = at_the_exercises(school, 7, 7, None)
    types(first, RIGHT)
    assert RIGHT not in json.dumps(tell(second, "go", value=1))
    types(second, PUT_BACK)
    assert "same number: 7" in tab(school).words
    view = tab(school).press("open", "7")
    label = view.parts(name="number")[0]["label"]
    assert "from 1 to 99" in view.press("number", "sette", label).words
    view.press("number", "17", label)
    assert column(school) == {"7": "first", "17": "wrong", nameless.name: "none"}
    assert second.synced().news["register"] == 17 and "same number" not in view.words


@pytest.mark.parametrize("register", [0, 100, "x", True])
def test_a_number_that_is_on_no_register_is_refused_at_the_door(school, register):
    school.open()
    with pytest.raises(Dismissed, match="register"):
        school.join(register=register)


def test_a_single_question_and_a_teachers_own_exercise_are_judged_next_week(school):
    step = {"kind": "exercise", "name": "rollasix", "prompt": "A six?", "type": "chance", "answer": "1/6"}
    about = {"format": lesson_file.FORMAT, "version": 1, "name": "dicegames", "title": "Dice"}
    school.open(name="2B", lesson=lesson_file.lesson_of(about | {"steps": [step]}))
    tablet = school.join(register=4)
    school.room.go(0)
    tell(tablet, text="1/6")
    school.press("exercise", name="3.2")
    tablet.synced().answer(PUT_BACK)
    school.room.close()
    school.open(name="2B")
    assert column(school, "Step 1") == {"4": "first"}
    tab(school).press("lesson", 3)
    assert column(school) == {"4": "wrong"}


def test_exports_have_a_row_for_everybody_and_keep_answers_as_text(school):
    at_the_exercises(school)
    hand_in(school, 1, Tries("3.2", None, ("1/3",)))
    hand_in(school, 2, Tries("3.2", None, ("=1+1\x07",)))
    view = tab(school).press("size", "3")
    as_csv, as_xlsx = (b64decode(tap(view, "export", k)["reply"]["file"]["base64"]) for k in ("csv", "xlsx"))
    rows = list(csv.DictReader(io.StringIO(as_csv.decode("utf-8-sig"))))
    assert [(row["Pupil"], row["3.2: answers"]) for row in rows] == [("1", "'1/3"), ("2", "'=1+1"), ("3", "")]
    (sheet,) = load_workbook(io.BytesIO(as_xlsx))
    cells = next(each for each in sheet.columns if each[0].value == "3.2: answers")[1:]
    assert [(cell.value, cell.data_type) for cell in cells[:2]] == [("1/3", "s"), ("=1+1", "s")]
    assert len(cells) == 3


def test_pupils_who_wait_stay_when_the_class_is_picked_and_later_work_can_be_named(school, tmp_path):
    school.open(lesson=3)
    tablet = school.join(register=2)
    tab(school, "class").press("new", "2B")
    assert tablet.synced().news["register"] == 2
    school.press("next_class")
    tablet = school.join(register=5)
    school.room.go(CREW)
    types(tablet, RIGHT)
    assert "2B" in tab(school, "class").press("name", "2b").parts("words", look="bad")[0]["text"]
    tab(school, "class").press("name", "1C")
    school.interrupt()
    school.open()
    assert column(school) == {"5": "first"}
    assert {path.stem for path in tmp_path.glob("vichinghi-classes/*")} == {"1C", "2B"}


@pytest.mark.parametrize("name", ["", "//", 2])
def test_a_name_that_cannot_be_a_class_is_refused_before_anything_is_made(school, tmp_path, name):
    with pytest.raises(BadInput):
        school.open(name=name)
    assert not list(tmp_path.iterdir())


def test_a_room_of_the_release_opens_as_a_class_and_its_log_is_left_as_it_was(school, tmp_path):
    (tmp_path / "vichinghi-rooms").mkdir()
    path = Path(shutil.copy(SAMPLES / "room-v1.jsonl", tmp_path / "vichinghi-rooms" / "old.jsonl"))
    asked = {"event": "asked", "question": {"source": "exercise", "name": "3.2"}}
    answered = {"event": "answered", "name": "Einar Oak", "typed": PUT_BACK, "value": "1/24"}
    path.write_bytes(before := path.read_bytes() + f"{json.dumps(asked)}\n{json.dumps(answered)}\n".encode())
    lang = json.loads(path.read_text().partition("\n")[0])["lang"]
    school.open(name={"en": "Room old", "it": "Aula old"}[lang], resume=False, lesson=3)
    assert len(school.pool) == 3 and column(school) == {"Einar Oak": "wrong"}
    assert path.read_bytes() == before


def test_the_first_results_file_opens_whole():
    results = Results(SAMPLES / "class-results-v1.jsonl")
    rows = Marks(results, Lesson.load(3), "en").refresh().rows
    assert [mark_of(row.get("3.2", [])) for row in rows.values()] == ["helped", "first", "none", "wrong"]
    assert not results.damaged and results.notes["place"] == {"lesson": 3, "step": "3.crew"}
