"""The test and the aids, read back from their PDFs."""

import json
from functools import cache
from pathlib import Path

import pypdfium2
import pytest
from reportlab.pdfbase.pdfmetrics import getFont

from materials.test_paper import image, squashed, words
from vichinghi_lab.__main__ import main
from vichinghi_lab.course import bank, exam
from vichinghi_lab.locales import BadInput, lookup
from vichinghi_lab.materials import aids, make
from vichinghi_lab.materials.order import AIDS, exercises_for_a_test
from vichinghi_lab.materials.press import FONT

SAMPLE = Path(__file__).parents[1] / "samples" / "lesson-v1.json"


def opened(parts="test", **options):
    return [pypdfium2.PdfDocument(pdf) for pdf in make(parts, **options).values()]


@cache
def whole_course(lang):
    paper = "A4" if lang == "it" else "Letter"
    return opened(["test", *AIDS], lessons=bank.LESSONS, lang=lang, paper=paper, colour=lang == "en")


def test_the_command_keeps_the_keys_apart_and_prints_the_same_bytes_as_make(tmp_path):
    asked = ["print", "test", "--lesson", "3", "--lesson", "4", "--versions", "2", "--lang", "en"]
    assert main([*asked, "--out", str(tmp_path)]) == 0
    written = {path.relative_to(tmp_path).as_posix(): path.read_bytes() for path in tmp_path.rglob("*.pdf")}
    assert written == make("test", lessons=[3, 4], lang="en")
    assert sorted(written) == [
        "answers/test-3-4-key.pdf",
        "answers/test-3-4-marking-grid.pdf",
        "test-3-4-short.pdf",
        "test-3-4.pdf",
    ]


def test_the_command_takes_single_exercises_and_their_points(tmp_path):
    asked = ["print", "verifica", "--exercise", "10.T1=2,5", "--exercise", "3.2", "--lang", "it"]
    assert main([*asked, "--out", str(tmp_path)]) == 0
    sheet = words(*pypdfium2.PdfDocument(min(tmp_path.glob("*.pdf"), key=lambda path: len(path.name))))
    assert all(part in sheet for part in ("Lezioni3,10", "1.(2,5punti)", "2.(2punti)", "/4,5"))


@pytest.mark.parametrize("lang", ["en", "it"])
def test_each_version_has_its_questions_and_only_its_key_has_the_working(lang):
    sheets, short, key, *_ = whole_course(lang)
    asked = exam.marked(exercises_for_a_test(bank.LESSONS, lang), (), lang)
    for version, document in zip(exam.versions(asked, 2, None), (sheets, sheets, short), strict=True):
        places = [n for n, page in enumerate(document) if version.code in words(page)]
        assert places[0] % 2 == 0
        sheet = words(*(document[n] for n in places))
        solved = words(*(page for page in [*key][1:] if version.code in words(page)))
        for question, _ in version.asked.values():
            assert squashed(question.prompt) in sheet
            assert squashed(question.working) not in sheet
            told = [question.answer_text, question.working, *(each.feedback for each in question.mistakes)]
            assert all(squashed(each) in solved for each in told), question.name


@pytest.mark.parametrize("lang", ["en", "it"])
def test_nothing_reaches_the_edge_and_the_font_has_every_sign(lang):
    for document in whole_course(lang):
        for page in document:
            marked = image(page, 1).min(axis=2) < 230
            assert marked.sum() == marked[5:-5, 5:-5].sum()
    catalogues = [lookup(lang, part) for part in ("aids", "test", *(f"test{n}" for n in bank.LESSONS))]
    signs = set(json.dumps([catalogues, aids._SIGNS], ensure_ascii=False))
    assert not {sign for sign in signs if ord(sign) not in getFont(FONT).face.charToGlyph}


def test_two_lessons_take_one_sheet_and_the_short_version_ends_with_the_formula_sheet():
    sheets, short, _, grid = opened(lessons=[3, 4], versions=3, lang="it")
    assert (len(sheets), len(grid)) == (6, 1)
    (formulas,) = opened("formulas", lessons=4, large=True, lang="it")
    assert words(*short).endswith(words(*formulas))
    assert "Frequenzarelativa" in words(*formulas) and "Bayes" not in words(*formulas)
    assert "ridott" not in words(*short)


def test_a_teachers_own_exercises_are_asked_and_their_text_stays_text(tmp_path):
    lesson = json.loads(SAMPLE.read_text(encoding="utf-8"))
    lesson["title"] = "<b>2ª B</b> & {co}"
    (step,) = [step for step in lesson["steps"] if step.get("kind") == "exercise"]
    step["prompt"] = '<img src="x"/> &amp; {0} <para>?'
    (path := tmp_path / "mine.json").write_text(json.dumps(lesson), encoding="utf-8")
    sheets, _, key, grid = opened(lessons=path, exercises={"m2": 7, "4.1": 0}, lang="en")
    assert words(*sheets).count(squashed(f"2. (7 points) {step['prompt']}")) == 2
    assert all(squashed(lesson["title"]) in words(document[0]) for document in (sheets, key, grid))
    assert "Questions1,2havefixednumbers" in words(key[0])
    assert "(3.2)" in words(key[0]) and "(4.1)" not in words(key[0])


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({}, "non ha quesiti"),
        ({"exercises": {"3.T1": 0}}, "non ha quesiti"),
        ({"exercises": ["3.T9"]}, "3.T9"),
        ({"exercises": 7}, "«7»"),
        ({"lessons": 3, "exercises": ["M1"]}, "M1 non c’è"),
        ({"lessons": 3, "versions": 21}, "da 1 a 20"),
        (
            {"lessons": bank.LESSONS, "exercises": [f"{n}.{k}" for n in range(1, 9) for k in range(1, 7)]},
            "60",
        ),
        ({"parts": "worksheet", "exercises": ["3.T1"]}, "servono per una verifica"),
    ],
)
def test_a_test_that_cannot_be_made_says_why(options, said):
    with pytest.raises(BadInput, match=said):
        make(**{"parts": "test", "lang": "it", **options})
