"""The teacher sets homework and takes it in."""

import base64
import shutil
import threading
from dataclasses import replace
from pathlib import Path

import pytest

from harness.sheets import ods, ods_row, workbook, zipped
from vichinghi_lab import Lesson
from vichinghi_lab.course import bank
from vichinghi_lab.course.hand_in import HandIn
from vichinghi_lab.course.homework import Homework
from vichinghi_lab.course.lesson_shelf import FOLDER
from vichinghi_lab.course.results import Results
from vichinghi_lab.course.tries import Tries
from vichinghi_lab.room import homework
from vichinghi_lab.room.homework import MOST_BYTES

GIVEN = [HandIn(n, "h", "it", 1000, (Tries("3.2", str(n), ("1/3",)),)) for n in (3, 7, 12)]
ROWS = [["Ora", "Il tuo codice"], *(["più tardi", each.code] for each in GIVEN)]
CSV = "\r\n".join(map(";".join, ROWS))


@pytest.fixture
def tab(school):
    school.open()
    return school.view("private").press("tab", "homework")


def take(tab, *contents):
    for n, content in enumerate(contents):
        content = base64.b64encode(content.encode() if isinstance(content, str) else content).decode()
        tab.tell(do="take", to=["homework"], first=not n, file=f"file {n}", content=content)
    return tab.words


def kept(school):
    return {each.number: each.when for each in Results(Path(school.pool.path)).batches.values()}


def pick(tab, *names, on=True):
    for name in names:
        tab.press("lesson", int(name.partition(".")[0])).parts()
        tab.tell(do="pick", to=["homework"], of=name, value=on)


def test_a_choice_from_several_lessons_gives_a_link_and_its_qr_code(tab):
    pick(tab, "4.trust", "3.2", "4.1")
    pick(tab, "4.1", on=False)
    assert not tab.parts("copy")
    address, _, fragment = (
        tab.press("site", " school.example/2 B/#old ").parts("copy")[0]["text"].partition("#")
    )
    assert (address, Homework.in_link(fragment).names) == (
        "https://school.example/2%20B/",
        ("4.trust", "3.2"),
    )
    assert tab.parts("qr")
    assert base64.b64decode(tab.tell(do="save_qr", to=["homework"])["reply"]["file"]["base64"])[1:4] == b"PNG"


def test_a_file_is_read_off_the_games_thread_and_kept_on_it(tab, monkeypatch):
    threads = {}

    def watch(owner, name):
        work = getattr(owner, name)

        def watched(*given):
            threads[name] = threading.current_thread().name
            return work(*given)

        monkeypatch.setattr(owner, name, watched)

    watch(homework, "texts_in")
    watch(Results, "hand_in")
    assert "3, 7, 12" in take(tab, CSV)
    assert threads == {"texts_in": threading.current_thread().name, "hand_in": "vichinghi-room"}


def test_every_lesson_is_on_offer_and_too_much_is_refused(tab):
    names = [name for lesson in bank.LESSONS for name in bank.for_practice(lesson)]
    pick(tab, *names[: bank.MOST_CHOSEN + 1])
    assert "holds up to" in tab.words
    assert all(tab.press("lesson", n).parts(of=f"{n}.1") for n in bank.LESSONS)


@pytest.mark.parametrize("typed", ["", "my site", "javascript:alert(1)", "file:///C:/site", "C:\\site"])
def test_what_is_no_web_address_is_refused(tab, typed):
    assert "not a web address" in tab.press("site", typed).words


def test_the_sites_address_is_given_once_for_every_class(school, tab):
    tab.press("site", "http://school.example/maths/")
    first = school.pool.path
    school.room.close()
    school.open()
    (field,) = school.view("private").press("tab", "homework").parts(name="site")
    assert school.pool.path != first and field["value"] == "http://school.example/maths/"


@pytest.mark.parametrize(
    "files",
    [
        [CSV.encode("cp1252")],
        [CSV.encode("utf-16")],
        [workbook(one=ROWS)],
        [ods("".join(ods_row(*row) for row in ROWS))],
        [zipped({"form.csv": CSV})],
        [zipped({"form.xlsx": workbook(one=ROWS)})],
        [zipped({f"{each.number}/work.txt": f'"unclosed\n1;2\n{each.code}' for each in GIVEN})],
        [each.code for each in GIVEN],
    ],
    ids=["windows", "utf-16", "xlsx", "ods", "zipped csv", "zipped xlsx", "zipped files", "files"],
)
def test_work_comes_in_from_any_export(school, tab, files):
    assert "3 hand-ins came in: numbers 3, 7, 12." in take(tab, *files)
    assert kept(school) == {3: 1000, 7: 1000, 12: 1000}


def test_a_cut_or_altered_code_is_named_and_the_others_go_in(school, tab):
    said = take(tab, f"{GIVEN[0].code[:30]}, {GIVEN[1].code} {GIVEN[2].code.replace('-12-', '-13-')}")
    assert all(each in said for each in ("Number 3’s code is cut", "Number 13’s code has been", "number 7."))
    assert kept(school) == {7: 1000}


def test_a_second_hand_in_replaces_the_first(school, tab):
    take(tab, CSV)
    said = take(tab, CSV + replace(GIVEN[1], when=2000).code)
    assert "One hand-in came in: number 7." in said and "what is in: 3, 12." in said
    assert kept(school) == {3: 1000, 7: 2000, 12: 1000}


def test_a_file_that_cannot_be_used_is_named_and_the_others_go_in(school, tab):
    said = take(
        tab, "Ciao", b"x" * (MOST_BYTES + 1), workbook(one=ROWS)[:99], GIVEN[1].code * 1001, GIVEN[0].code
    )
    assert all(each in said for each in ("0: No code", "1: It is larger", "file 2: ", "3: It has more than"))
    assert kept(school) == {3: 1000}


def test_the_grid_opens_on_what_has_come_in(tab):
    tab.press("tab", "grid").press("lesson", 5).press("tab", "homework")
    take(tab, CSV)
    (grid,) = tab.press("tab", "grid").parts("marks")
    at = grid["head"].index("3.2")
    assert [row[0][1] for row in grid["rows"] if row[at][2] == "wrong"] == ["3", "7", "12"]
    assert "5.1" in tab.press("lesson", 5).parts("marks")[0]["head"]
    tab.press("tab", "lesson").press("lesson", 4)
    assert "4.1" in tab.press("tab", "grid").parts("marks")[0]["head"]


def test_sentences_that_come_in_can_be_read(tab):
    take(tab, HandIn(7, "h", "it", 1000, (), {"4.trust": "Perché sì"}).code)
    assert tab.press("tab", "grid").parts("table")[0]["rows"][1:] == [["7", "Perché sì"]]


def test_a_code_goes_only_into_the_class_whose_link_it_came_from(school, tab):
    def set_for(name, given):
        tab.press("tab", "class").press("new", name).press("tab", "homework").press("site", "school.example")
        link = tab.parts("copy")[0]["text"]
        return replace(given, homework=Homework.in_link(link.partition("#")[2]).name).code

    pick(tab, "3.2")
    codes = set_for("2A", GIVEN[0]), set_for("2B", GIVEN[1]), GIVEN[2].code
    assert "Number 3’s code belongs to 2A" in take(tab, " ".join(codes))
    assert kept(school) == {7: 1000, 12: 1000}
    set_for("2a", GIVEN[0])
    Path(school.pool.path).with_stem("2B").unlink()
    assert "Number 7’s code belongs to a class that is not on your list" in take(tab, *codes[:2])
    assert kept(school) == {3: 1000}


def test_a_teachers_own_lesson_is_kept_with_the_answers_to_it(school, tab):
    Path(FOLDER).mkdir(exist_ok=True)
    own = Lesson.load(shutil.copy(Path(__file__).parents[1] / "samples/lesson-v1.json", FOLDER))
    take(tab, replace(GIVEN[0], homework=own.name).code)
    assert Results(school.pool.path).own_lessons == [own.name]
