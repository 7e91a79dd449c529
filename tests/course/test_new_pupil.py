"""From one pupil to the next, and a lesson put back: the answers file and the notebooks beside it."""

import json
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary

from harness.course import files, place_of
from vichinghi_lab import DeckDesigner
from vichinghi_lab.course import notebooks, store
from vichinghi_lab.locales import Refusal

LESSON = Path("06-pairs-and-triplets.ipynb")
TITLE, TABLE, LEARNERS = (place_of(*files(f"en/{LESSON}"), cell) for cell in ("top", "6-game", "c15"))


@pytest.fixture(autouse=True)
def original(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.mktemp("jupyter")))
    LESSON.write_bytes(notebooks.course_files(plans=False)[f"notebooks/en/{LESSON}"].read_bytes())
    return sources()


def sources(path=LESSON):
    return [cell.source for cell in nbformat.read(path, as_version=4).cells]


def edit(index, source):
    notebook = nbformat.read(LESSON, as_version=4)
    notebook.cells[index].source = source
    nbformat.write(notebook, LESSON)


def is_signed():
    return NotebookNotary().check_signature(nbformat.read(LESSON, as_version=4))


def in_another_kernel(call):
    subprocess.run(
        [sys.executable, "-c", f"from vichinghi_lab.course import store; store.{call}"], check=True
    )


class Watcher(list):
    def __init__(self):
        store.watch(self.look)

    def look(self):
        self.append(store.recall("a"))


def test_an_ordinary_notebook_of_the_course_is_its_writers_to_keep():
    own = Path("your-own-explorer.ipynb")
    changed = notebooks.course_files(plans=False)[f"notebooks/en/{own}"].read_bytes().replace(b"seed=1", b"7")
    own.write_bytes(changed)
    store.remember("a", 1)
    store.start_afresh()
    assert own.read_bytes() == changed


@pytest.mark.parametrize("signed", [True, False])
def test_a_learners_code_is_cleared_a_teachers_changes_stay_and_a_later_kernel_undoes_it(original, signed):
    edit(LEARNERS, "città = 1\n2")
    edit(TABLE, "Table(level='easy')")
    notebooks.trust([LESSON] * signed)
    edited = sources()
    store.remember("a", 1)
    store.start_afresh()
    assert (sources()[LEARNERS], sources()[TABLE]) == (original[LEARNERS], edited[TABLE])
    assert (store.recall("a"), is_signed()) == (None, signed)
    store.start_afresh()  # With nothing to set aside, the backup stays.
    in_another_kernel("bring_back()")
    assert (sources(), store.recall("a"), store.can_bring_back()) == (edited, 1, False)


def test_no_pupils_work_is_lost_by_clearing_or_by_bringing_back(answers_file):
    for pupil in (1, 2):
        store.remember("a", pupil)
        store.start_afresh()
    store.bring_back()
    store.remember("b", 2)
    store.bring_back()
    assert (store.recall("a"), store.recall("b")) == (1, None)
    store.bring_back()
    assert (store.recall("a"), store.recall("b")) == (2, 2)


@pytest.mark.parametrize(
    "refused", ["vichinghi-answers.previous.json", "vichinghi-answers.json", LESSON.name]
)
def test_nothing_is_cleared_if_any_file_cannot_be_written(monkeypatch, refused):
    def replace(draft, path, usual=Path.replace):
        if path.name == refused:
            raise PermissionError
        return usual(draft, path)

    store.remember("a", 1)
    edit(LEARNERS, "mine")
    watcher = Watcher()
    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(Refusal, match="Nothing was cleared"):
        store.start_afresh()
    assert (store.recall("a"), sources()[LEARNERS], watcher) == (1, "mine", [])


def test_a_damaged_backup_changes_nothing(answers_file):
    store.remember("a", 1)
    answers_file.with_suffix(".previous.json").write_text("{", encoding="utf-8")
    with pytest.raises(Refusal, match="Nothing was changed"):
        store.bring_back()
    assert store.recall("a") == 1


@pytest.mark.parametrize("sample", ["answers-v1.json", "answers-backup-v1.json"])
def test_a_stored_backup_comes_back_whole(answers_file, original, sample):
    content = (Path(__file__).parents[1] / "samples" / sample).read_bytes()
    answers_file.with_suffix(".previous.json").write_bytes(content)
    store.bring_back()
    saved = json.loads(content)
    assert {key: store.recall(key) for key in saved["values"]} == saved["values"]
    assert sources()[LEARNERS] == ("hits = 3\nhits" if "code" in saved else original[LEARNERS])


def test_another_kernel_hears_of_a_new_pupil_and_cannot_write_the_old_work_back():
    store.remember("a", 1)
    watcher = Watcher()
    in_another_kernel("start_afresh()")
    store.remember("a", "the old game, one move on")
    assert (watcher, store.recall("a")) == ([None], None)
    in_another_kernel("bring_back()")
    store.look()
    store.look()
    assert watcher == [None, 1]


def test_a_designed_deck_is_kept_cleared_and_brought_back():
    designer = DeckDesigner(challenge="coin")
    first = designer.deck.sizes
    designer._model.do_families(2, 5)
    designer.guard(designer._model.do_play)()
    table = designer.game_table
    designed = designer.deck.sizes
    assert DeckDesigner(challenge="coin").deck.sizes == designed != first
    assert DeckDesigner(challenge="coin", guess=False).deck.sizes == first
    store.start_afresh()
    assert designer.deck.sizes == first and table.closed and designer.game_table is None
    store.bring_back()
    assert designer.deck.sizes == designed


def test_a_visitor_under_voila_neither_reads_nor_changes_the_folder(answers_file, monkeypatch):
    store.remember("a", "the host's")
    edit(LEARNERS, "the host's")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    monkeypatch.setenv("VOILA_KERNEL_ID", "1")
    assert store.recall("a") is None
    store.remember("a", 1)
    store.start_afresh()
    assert store.recall("a") is None
    store.bring_back()
    assert (store.recall("a"), store.notice()) == (1, "")
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_restoring_a_lesson_keeps_the_changed_one_in_a_copy(original):
    assert notebooks.restore(LESSON) == ""
    edit(TITLE, "emma")
    kept = notebooks.restore(LESSON)
    assert (sources(), sources(kept)[TITLE], is_signed()) == (original, "emma", True)


@pytest.mark.parametrize("number", range(1, 9))
def test_a_changed_copy_of_a_released_lesson_is_known_and_restored(number):
    (newest,) = files(f"it/{number:02}*.ipynb")
    released = json.loads((Path(__file__).parents[1] / "samples/course-v1/cells.json").read_bytes())
    cells = [nbformat.v4.new_code_cell("changed", id=each) for each in released[str(number)]]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), copy := Path(newest.name))
    assert [*notebooks.edited_code(Path()).get(copy.name, ())] == [
        each for each, visible in released[str(number)].items() if visible
    ]
    kept = notebooks.restore(copy)
    assert (sources(copy), set(sources(kept))) == (sources(newest), {"changed"})


def test_a_notebook_that_only_has_a_lessons_name_is_left_alone():
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("mine")]), LESSON)
    Path("00-start.ipynb").write_text("not a notebook", encoding="utf-8")
    assert notebooks.lessons_in(Path()) == {}
