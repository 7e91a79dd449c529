"""A teacher's lesson as a file: whatever it holds, it ends in a lesson that runs, or in a refusal."""

import json
from pathlib import Path

import pytest

from vichinghi_lab import Lesson
from vichinghi_lab.course import lesson_file
from vichinghi_lab.course.fields import Slip
from vichinghi_lab.course.lesson_file import data_of, lesson_of, read, written

SAMPLE = Path(__file__).parents[1] / "samples" / "lesson-v1.json"
TEXT = SAMPLE.read_text(encoding="utf-8")


def changed(step, **fields):
    data = json.loads(TEXT)
    (data if step is None else data["steps"][step]).update(fields)
    return json.dumps(data).encode()


def test_the_sample_opens_and_is_written_back_the_same():
    lesson = Lesson.load(SAMPLE)
    assert lesson.title("en") == "Gemelli in 2ª B: è più facile così?"
    assert (lesson.steps[1].deck, lesson.steps[3].options) == ("junior", {"event": "twins", "hand": 6})
    assert written(data_of(lesson)).decode() == TEXT
    assert lesson_of(json.loads(json.dumps(data_of(lesson)))) == lesson
    assert lesson_of(data_of(Lesson.load(4))) is Lesson.load(4)


def test_a_step_of_the_course_stays_in_both_languages_but_for_what_was_rewritten():
    hands, original = Lesson.load(SAMPLE).steps[3], Lesson.load(4).steps[3]
    assert hands.words("text", "en") == hands.words("text", "it") != original.words("text", "it")
    assert hands.words("ask", "en") == original.words("ask", "en") != hands.words("ask", "it")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_a_file_that_an_editor_has_saved_is_the_same_lesson(encoding):
    assert read(TEXT.replace("\n", "\r\n").encode(encoding)) == Lesson.load(SAMPLE)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "is empty"),
        (b"%PDF-1.4 \xff\xfe", "not a vichinghi-lab lesson"),
        (TEXT.encode() + b" " * lesson_file.MOST_BYTES, "limit is 500 kB"),
        (TEXT.replace('"minutes": 2,', '"minutes": 2').encode(), "line 11, column 7"),
        (TEXT.replace('"minutes": 2,', '"minutes": 2, "minutes": 3,').encode(), "“minutes” is there twice"),
        (b'["vichinghi-lesson", ' + b"[" * 100_000, "not a vichinghi-lab lesson"),
        (changed(None, version=2, novelty=1), "newer vichinghi-lab (file version 2)"),
        (changed(None, steps=[{"from": "4.game"}] * 41), "from 1 to 40 of these, and there are 41"),
        (changed(None, steps=[{"from": "4.game"}] * 2), "Step 2, field “from”: “4.game” is there twice"),
        (changed(0, minuts=3), 'Step 1: There is no field "minuts"'),
        (changed(0, name="4.story"), "Step 1, field “name”"),
        (changed(0, text="x" * 2001), "up to 2000 characters, and it has 2001"),
        (changed(1, deck={"families": [3, 3]}), "Step 2, field “deck”: This deck is too small"),
        (changed(2, answer="Forse"), "Step 3, field “answer”: The answer is the text of one of the choices"),
        (
            changed(3, options={"hand": 55}),
            "Step 4, field “options”: hand must be a whole number from 1 to 54",
        ),
        (changed(3, options={"x=print(1),hand": 5}), "There is no field"),
        (changed(4, **{"from": "4.__class__"}), "The course has no step"),
        (changed(5, explorer="os"), "Step 6, field “explorer”: This is one of"),
        (changed(6, answer="7/2"), "Step 7, field “answer”: The answer '7/2' cannot be a probability"),
        (changed(7, exercises=["3.2", "9.9"]), 'no exercise "9.9"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_place_and_the_cause(content, said):
    refusals = []
    for lang in ("en", "it"):
        with pytest.raises(Slip) as refusal:
            read(content, lang)
        refusals.append(str(refusal.value))
    assert said in refusals[0] and refusals[0] != refusals[1]


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(Slip, match="no lesson file"):
        Lesson.load(tmp_path / "nothing.json")
    with pytest.raises(Slip, match="cannot be read"):
        Lesson.load(tmp_path)
