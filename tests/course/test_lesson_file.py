"""A teacher's lesson as a file: whatever it holds, it ends in a lesson that runs, or in a refusal."""

import json
import re
from collections import Counter
from html import escape, unescape
from pathlib import Path
from random import Random

import mistune
import pytest

from harness.editor import on_paper, run_as_a_notebook, run_on_a_page
from harness.lessons import found
from vichinghi_lab import Lesson, set_language
from vichinghi_lab.__main__ import main
from vichinghi_lab.course import bank, lesson_file
from vichinghi_lab.course.fields import Slip
from vichinghi_lab.course.lesson_file import data_of, lesson_of, read, written
from vichinghi_lab.course.own_steps import OPTIONS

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
    assert written(lesson).decode() == TEXT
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
        (changed(0, minutes=float("nan")), "from 0 to 120, not NaN"),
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
        (changed(7, exercises=["3.2", "99.9"]), 'no exercise "99.9"'),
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


def test_a_whole_number_may_have_a_point():
    assert read(changed(0, minutes=2.0)) == Lesson.load(SAMPLE)


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(Slip, match="no lesson file"):
        Lesson.load(tmp_path / "nothing.json")
    with pytest.raises(Slip, match="cannot be read"):
        Lesson.load(tmp_path)


ODD = [None, True, 0, 1, 2, 3, 6, 55, -1, 10**30, 0.5, float("nan"), "", "x", "{a.b}", "\ud800", [], [[]], {}]
ODD += [
    "standard",
    "junior",
    "4.game",
    "8.game",
    "choice",
    "number",
    "1/3",
    "1.000",
    ["a", "b"],
    ["3.2"],
    [0, 0],
]
ODD += [{"families": sizes} for sizes in ([1] * 4, [2, 2], [1, 6], [3] * 6, [6] * 40, [1] * 81)]


def mutated(chance):
    """A few steps, of the sample's, the course's and new explorers, with a value or two changed."""
    data, name = json.loads(TEXT), chance.choice([*OPTIONS])
    options = {option: chance.choice([2, 3, 5, True, "pairs", "due"]) for option in OPTIONS[name]}
    explorer = {"kind": "explorer", "name": "explorer1", "explorer": name, "deck": chance.choice(ODD[-6:])}
    explorer["options"] = dict(chance.sample([*options.items()], chance.randrange(2)))
    course = {"from": chance.choice(Lesson.load(chance.choice(bank.LESSONS)).steps).name}
    data["steps"] = chance.sample([*chance.sample(data["steps"], 2), explorer, course], 3)
    for _ in range(chance.randrange(3)):
        part = chance.choice([data, *data["steps"] * 3]) if isinstance(data["steps"], list) else data
        if isinstance(part, dict):
            part[chance.choice([key for key in (*part, "deck") if key != "steps"])] = chance.choice(ODD)
    content = json.dumps(data).encode()
    return content if chance.random() < 0.9 else content[: chance.randrange(len(content))]


def test_any_file_ends_in_a_refusal_or_in_a_lesson_that_runs_everywhere():
    ends = Counter()
    for seed in range(80):
        lang = ("en", "it")[seed % 2]
        try:
            lesson = read(mutated(Random(seed)), lang)
        except Slip as slip:
            ends["refused"] += bool(str(slip).encode())
            continue
        assert read(written(lesson)) == lesson
        ends["ran"] += all(run(lesson, lang) for run in (run_on_a_page, run_as_a_notebook, on_paper))
    assert min(ends["ran"], ends["refused"]) > 10 and ends.total() == 80


def test_an_answer_must_mean_the_same_in_both_languages():
    with pytest.raises(Slip, match="Step 7, field “answer”"):
        read(changed(6, type="number", answer="1,000"), "en")
    assert read(changed(6, answer="0,25"), "it").steps[6].options["answer"] == "0,25"


AWKWARD = """<b>b</b> &amp; $x$ {a.b} {0} **c** _d_ `e` [f](g) "h" 'i' \\n \\ \\(y\\) 😀 # j"""


def awkward(more=""):
    words = f"{AWKWARD}{more}"
    data = json.loads(TEXT) | {"title": AWKWARD}
    for step in data["steps"]:
        step |= {key: words for key in ("prompt", "example", "working") if key in step}
        step |= {"text": words, "notes": words} | ({"hints": [AWKWARD]} if "hints" in step else {})
    data["steps"][2] |= {"choices": [AWKWARD, "no"], "answer": AWKWARD}
    return read(json.dumps(data).encode())


def test_a_teachers_text_stays_text_on_a_page():
    shown = [part for state in run_on_a_page(awkward(), "en") for _, part in found(state)]
    assert {part["story"] for part in shown if part["part"] == "step"} == {f"<p>{escape(AWKWARD)}</p>"}
    assert sum(part["posed"]["prompt"] == AWKWARD for part in shown if part["part"] == "question") == 4
    assert not [part for part in shown if part["part"] == "markup"]


def test_a_teachers_text_stays_text_in_a_notebook():
    markdown, shown = run_as_a_notebook(awkward(" " + "w" * 300), "it")
    page = mistune.html(markdown)
    assert set(re.findall(r"<(\w+)", re.sub(r'<span class="vk-start-help".*', "", page))) == {
        "h1",
        "h2",
        "p",
        "span",
    }
    assert "$" not in markdown and "\\" not in markdown
    assert unescape(re.sub("<[^>]*>", "", page)).count(AWKWARD) == 10
    asked = {type(each).__name__: repr(each._model.describe()) for each in shown if hasattr(each, "_model")}
    assert all(
        repr(f"{AWKWARD} {'w' * 300}")[1:-1] in asked[each] for each in ("Guess", "Exercise", "Explain")
    )


def test_a_teachers_text_stays_text_on_paper_however_long():
    sheet, key = (
        "".join(text.split()) for text in on_paper(awkward(" " + "W" * 200 + "\n." * 40), "en", large=True)
    )
    before_the_emoji = "".join(AWKWARD.partition("😀")[0].split())
    assert sheet.count(before_the_emoji) >= 14 and key.count("W" * 50) > sheet.count("W" * 50) >= 24


def test_the_key_has_the_answers_and_the_worksheet_has_none():
    sheet, key = on_paper(Lesson.load(SAMPLE), "it")
    for secret in (
        "Una carta su quattro",
        "Leggere ad alta voce",
        "Nessuno dei due",
        "2/71",
        "Succede un po’",
    ):
        assert secret in key and secret not in sheet
    assert "Peschi una di queste carte" in sheet


def test_the_commands_write_a_worksheet_its_key_and_a_notebook(tmp_path, capsys):
    out = ["--out", str(tmp_path), "--lang", "en"]
    try:
        assert main(["print", "--lesson", str(SAMPLE), *out]) == main(["notebook", str(SAMPLE), *out]) == 0
        assert main(["print", "--lesson", "nowhere", *out]) and "no lesson file" in capsys.readouterr().err
    finally:
        set_language(None)
    made = {path.name.removeprefix("gemelli-in-2a-b-e-piu-facile-cosi") for path in tmp_path.rglob("*.*")}
    assert made == {"-worksheet.pdf", "-key.pdf", ".ipynb"}


def test_the_courses_numbers_are_not_quoted_for_another_deck():
    def notes(deck):
        data = json.loads(TEXT) | {
            "steps": [{"from": "4.game", "deck": deck, "minutes": 1}, {"from": "4.hands"}]
        }
        return lesson_of(data).steps[1].words("notes", "en")

    assert "29.7%" in notes("standard") and notes("standard").startswith(notes("junior"))
    assert "%" not in notes("junior") and notes("junior").endswith(".")
