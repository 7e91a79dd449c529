"""A teacher makes a lesson with no Python, and loses nothing on the way."""

import json
import shutil
from base64 import b64encode
from pathlib import Path
from random import Random

import pytest

from harness.editor import editor_in, run_on_a_page, said, use
from harness.lessons import do_step, found, page_of, words
from vichinghi_lab import Lesson, storage
from vichinghi_lab.activities import EXPLORERS
from vichinghi_lab.course import bank
from vichinghi_lab.course.lesson_file import read
from vichinghi_lab.course.lesson_shelf import LessonShelf
from vichinghi_lab.course.own_steps import OPTIONS
from vichinghi_lab.course.work import Memory

SAMPLES = Path(__file__).parents[1] / "samples"
SAMPLE = SAMPLES / "lesson-v1.json"


@pytest.fixture
def editor(tmp_path):
    return editor_in(tmp_path)


def saved(editor):
    use(editor, "save")
    assert not said(editor, "bad")
    return Lesson.load(editor.shelf.folder / editor.form.key)


def names(lesson):
    return [step.name for step in lesson.steps]


def add(editor, what, **written):
    use(editor, "adding", "end")
    use(editor, "add", what)
    for field, typed in written.items():
        use(editor, "write", field.replace("_", " "), typed)


def bring(editor, content):
    use(editor, "bring", value=b64encode(content).decode())


@pytest.mark.parametrize("number", bank.LESSONS)
def test_a_copy_of_a_lesson_has_its_steps_and_a_form_for_each(editor, number):
    use(editor, "copy", number)
    for name in names(Lesson.load(number)):
        use(editor, "open", name)
        assert "Notes for you alone" in words(editor) and not said(editor, "bad")
    assert saved(editor).steps == Lesson.load(number).steps


def test_steps_are_dropped_put_back_and_moved_and_the_minutes_follow(editor):
    first, second, third, *rest = Lesson.load(4).steps
    use(editor, "copy", 4)
    for name in (first.name, second.name):
        use(editor, "drop", name)
    use(editor, "undo", first.name)
    use(editor, "up", third.name)
    use(editor, "open", first.name)
    use(editor, "choose", "minutes", 9)
    assert f"{9 + third.minutes + sum(step.minutes for step in rest)} min · draft" in said(editor, "muted")[0]
    assert names(saved(editor)) == [step.name for step in (third, first, *rest)]


def test_a_stroke_changes_every_deck_and_hand_but_a_special_deck(editor):
    bring(editor, SAMPLE.read_bytes())
    add(editor, "Convergence")
    editor.handle({"to": [f"form {editor.form.draft.name}"], "do": "deck", "value": "standard"})
    use(editor, "hand", value=9)
    page = page_of(saved(editor))
    explorers = [page.activity(step) for step in page.lesson.steps if step.kind == "explorer"]
    assert [(len(each.deck), each.hand) for each in explorers] == [(72, 9), (6, 2), (72, 9)]


def test_every_explorer_can_be_set_with_its_own_controls(editor):
    assert [*OPTIONS] == [*EXPLORERS]
    use(editor, "copy", 4)
    for name in EXPLORERS:
        add(editor, name)
        control = next(part for _, part in found(editor.state()) if part.get("name") == "option")
        value = control["least"] + 1 if "least" in control else control["options"][-1][0]
        use(editor, "option", control["of"], value)
        page = page_of(saved(editor))
        opened = page.activity(page.lesson.steps[-1])
        assert getattr(opened, control["of"]) == opened.checked(control["of"], value)


def test_an_option_gives_way_to_a_later_one_that_excludes_it(editor):
    use(editor, "copy", 4)
    add(editor, "SampleSpace")
    for option, value in (("ordered", False), ("hand", 3), ("event", "triplet"), ("hand", 2)):
        use(editor, "option", option, value)
    assert saved(editor).steps[-1].options == {"ordered": False, "hand": 2}


def test_a_question_with_cards_and_choices_is_asked_as_it_was_written(editor):
    use(editor, "copy", 4)
    add(editor, "exercise", prompt="Twins?", hints_0="Look at the nose.")
    use(editor, "picking")
    for card in (5, 9, 30, 9):
        use(editor, "card", card)
    use(editor, "choose", "type", "choice")
    for place, choice in enumerate(("Yes", "No", "Maybe")):
        use(editor, "write", f"choices {place}", choice)
    use(editor, "choose", "right", 2)
    use(editor, "write", "choices 1", " ")
    use(editor, "write", "choices 2", "Perhaps")
    page = page_of(saved(editor))
    question = page.activity(page.lesson.steps[-1]).question
    assert (question.choices, question.answer_text) == (("Yes", "Perhaps"), "Perhaps")
    assert ([card.id for card in question.cards[0]], question.hints) == ([5, 30], ("Look at the nose.",))


def test_a_spare_step_of_the_course_gets_minutes_when_it_is_borrowed(editor):
    use(editor, "copy", 4)
    for name in ("9.anagrams", "9.dividing", "9.four_cases", "9.folding"):
        use(editor, "adding", "end")
        use(editor, "browse", value=9)
        use(editor, "add", name)
    assert [step.minutes for step in saved(editor).steps[-4:]] == [8, 4, 8, 12]


def test_exercises_from_any_lessons_are_picked_by_their_prompts(editor):
    use(editor, "copy", 4)
    add(editor, "exercises")
    for name in ("7.1", "3.2", "3.1"):
        use(editor, "browse", value=int(name[0]))
        assert json.dumps(bank.exercise(name, lang="en").prompt, ensure_ascii=False)[1:-1] in words(editor)
        use(editor, "exercise", name, True)
    use(editor, "earlier", "3.2")
    use(editor, "unchoose", "3.1")
    assert saved(editor).steps[-1].options == {"which": ["3.2", "7.1"]}


def test_a_slip_is_told_beside_its_field_and_what_was_typed_stays(editor, tmp_path):
    use(editor, "copy", 4)
    add(editor, "exercise")
    assert not said(editor, "bad")
    use(editor, "write", "prompt", "How likely?")
    use(editor, "write", "answer", "3/2")
    shown = [part for _, part in found(editor.state()) if part["part"] in ("field", "words")]
    at = next(n for n, part in enumerate(shown) if part.get("of") == "answer")
    assert shown[at]["value"] == "3/2" and "not between 0 and 1" in shown[at + 1]["text"]
    use(editor, "open", "4.story")
    use(editor, "lead")
    assert "is not ready yet" in said(editor, "bad")[0] and "not between" in said(editor, "bad")[1]
    assert not editor.led and not [*tmp_path.glob("*.json")]


def test_an_unfinished_draft_outlasts_a_restart(editor, tmp_path):
    use(editor, "copy", 4)
    use(editor, "drop", "4.game")
    add(editor, "exercise", prompt="Half written")
    again = editor_in(tmp_path, seed=2)
    use(again, "open", editor.form.key)
    assert again.form.draft.kept() == editor.form.draft.kept()
    use(again, "undo", "4.game")


def test_a_draft_of_the_first_version_opens(tmp_path):
    (tmp_path / "drafts").mkdir()
    shutil.copy(SAMPLES / "lesson-v1.draft", tmp_path / "drafts")
    editor = editor_in(tmp_path)
    use(editor, "open", "lesson-v1")
    use(editor, "undo", "4.game")
    assert saved(editor).steps[-1].options == {"answer": "No", "choices": ["Yes", "No"]}


def test_changes_can_be_thrown_away_and_a_deleted_lesson_can_be_found(editor, tmp_path):
    use(editor, "copy", 4)
    before = saved(editor)
    use(editor, "drop", "4.game")
    use(editor, "revert")
    use(editor, "sure")
    assert editor.form.draft.lesson() == before and not editor.shelf.drafts()
    key = editor.form.key
    use(editor, "leave")
    use(editor, "delete", key)
    use(editor, "sure")
    assert not editor.shelf.lessons() and Lesson.load(tmp_path / "deleted" / key) == before


def test_a_full_disk_is_told_of_and_the_lesson_can_still_be_downloaded(editor, monkeypatch):
    def full(path, content):
        raise OSError(28, "No space left on device")

    use(editor, "copy", 4)
    monkeypatch.setattr(storage, "write", full)
    use(editor, "title", value="Mine")
    use(editor, "leave")
    assert "No space left" in said(editor, "bad")[0]
    use(editor, "export")
    assert read(use(editor, "download", "json")["file"]["content"].encode()).title() == "Mine"


def test_the_worksheet_and_its_key_are_offered_until_the_lesson_changes(editor):
    def offered():
        return [part["file"] for _, part in found(editor.state()) if part["part"] == "pdf"]

    use(editor, "copy", 4)
    use(editor, "title", value="Mine")
    use(editor, "export")
    use(editor, "download", "pdf")
    editor.handle({"do": "step"})
    assert offered() == ["mine-worksheet.pdf", "mine-key.pdf"]
    use(editor, "drop", "4.game")
    use(editor, "export")
    assert not offered()


def test_answers_outlast_rewording_and_reordering_but_do_not_pass_to_a_copy(editor):
    use(editor, "copy", 4)
    add(editor, "exercise", prompt="How likely?", answer="1/4")
    page = page_of(saved(editor), store := Memory())
    page.do_go(len(page.lesson.steps) - 1)
    do_step(page)
    use(editor, "write", "prompt", "What is the probability?")
    use(editor, "up", page.at.name)
    again, key = page_of(saved(editor), store), editor.form.key
    assert again.at == again.lesson.steps[-2] and again.activity(again.at).done
    use(editor, "leave")
    use(editor, "copy", key)
    copy = page_of(saved(editor), store)
    assert not copy.activity(copy.lesson.steps[-2]).done and editor.form.key != key


def test_a_colleagues_file_never_replaces_another_and_a_damaged_one_says_why(editor, tmp_path):
    for content in (SAMPLE.read_bytes(), SAMPLE.read_bytes(), SAMPLE.read_bytes().replace(b"Bjorn", b"Erik")):
        bring(editor, content)
        use(editor, "leave")
    lessons = LessonShelf(tmp_path, "en").lessons().values()
    assert len({each.name for each in lessons}) == len(lessons) == 2 and Lesson.load(SAMPLE) in lessons
    (tmp_path / "cut.json").write_bytes(SAMPLE.read_bytes()[:300])
    bring(editor, b"\x89PNG")
    assert [line[:26] for line in said(editor, "bad")] == [
        "This file is not a viching",
        "This lesson is damaged or ",
    ]


def test_the_preview_opens_on_the_step_in_hand_and_a_saved_lesson_is_led(editor):
    use(editor, "copy", 4)
    use(editor, "open", "4.game")
    use(editor, "option", "players", 6)
    use(editor, "preview")
    assert "6 at a table, with a pack of 12 cards" in words(editor)
    use(editor, "edit")
    use(editor, "lead")
    assert editor.led == [Lesson.load(editor.shelf.folder / editor.form.key)]


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_tapped_and_typed_only_lessons_that_run_are_saved(tmp_path, seed):
    chance, editor = Random(seed), editor_in(tmp_path, "it" if seed % 2 else "en")
    typed = ["", " ", "1/2", "12", "sì", "A)", "{a.b}", "\ud800\x00", "x" * 200]
    use(editor, "copy", 2 * seed + 1)
    saved(editor)
    for _ in range(200):
        controls = [(to, part) for to, part in found(editor.state()) if "name" in part]
        name = chance.choice(sorted({part["name"] for _, part in controls} - {"download", "delete"}))
        to, part = chance.choice([each for each in controls if each[1]["name"] == name])
        values = {"field": typed, "upload": typed, "switch": [True, False], "button": [None]}.get(
            part["part"]
        )
        values = values or [each for each, _ in part.get("options") or part.get("stops") or ()]
        value = chance.choice(values or range(part.get("least", 0), part.get("most", 0) + 1))
        editor.handle({"to": to, "do": name, "of": part.get("of"), "value": value})
        json.dumps(editor.state(), ensure_ascii=False).encode()
    lessons = editor.shelf.lessons().values()
    assert lessons and all(run_on_a_page(lesson, editor.lang) for lesson in lessons)
