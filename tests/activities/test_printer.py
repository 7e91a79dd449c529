import json
from pathlib import Path

import pytest

from harness.activities import do, shown
from vichinghi_lab import Printer as PrinterWidget
from vichinghi_lab.activities.printer import Printer
from vichinghi_lab.locales import BadInput
from vichinghi_lab.materials import make


def press(printer):
    printer.handle({"do": "make"})
    assert printer.state()["wait"] == 0
    printer.handle({"do": "step"})
    return [link["file"] for link in shown(printer, "pdf")]


def test_a_pupils_printer_offers_no_key():
    assert press(Printer("en", lesson=7, answers=False)) == ["lesson-7-worksheet.pdf"]


def test_the_arguments_are_the_forms_first_state_and_the_widget_has_the_files():
    how = {"paper": "letter", "colour": False, "large": True, "seed": "3B", "lang": "it"}
    widget = PrinterWidget(lesson=2, **how)
    press(widget._model)
    assert widget.files == make(["worksheet", "key"], lessons=2, **how)


def test_files_that_no_longer_match_the_form_are_withdrawn():
    printer = Printer("en", lesson=1, answers=False)
    press(printer)
    printer.handle({"do": "what", "value": 1})
    assert printer.files
    printer.handle({"do": "large", "value": True})
    assert not printer.files and not shown(printer, "pdf")


@pytest.mark.parametrize("name", ["what", "deck", "versions", "paper", "seed", "bw", "files", None])
def test_a_value_that_the_form_does_not_offer_changes_nothing(name):
    printer = Printer("en", lesson=1)
    before = json.dumps(printer.state())
    for value in (99, 2.0, "x" * 99, None, [1], {}):
        printer.handle({"do": name, "value": value})
    assert json.dumps(printer.state()) == before


@pytest.mark.parametrize("wrong", [{"lesson": 99}, {"paper": "A3"}, {"seed": "3/B"}, {"source": [3, 3]}])
def test_a_wrong_argument_is_refused_at_once(wrong):
    with pytest.raises(BadInput):
        PrinterWidget(**wrong)


def test_a_test_is_the_lessons_ticked_with_the_points_given():
    printer = Printer("en", lesson=3)
    do(printer, "what", value="test")
    do(printer, "lesson", 4, True)
    do(printer, "points", "4.T1", 0)
    do(printer, "points", "3.2", 5)
    do(printer, "letters", value=3)
    assert "9 questions, 25.5 points in all." in [part["text"] for part in shown(printer, "words")]
    press(printer)
    points = {"4.T1": 0, "3.2": 2.5}
    assert printer.files == make("test", lessons=[3, 4], exercises=points, versions=3, lang="en")
    do(printer, "lesson", 3, False)
    assert not printer.files
    press(printer)
    assert printer.files == make("test", lessons=4, exercises={"4.T1": 0}, versions=3, lang="en")


def test_a_test_with_no_questions_says_so():
    printer = Printer("en")
    do(printer, "what", value="test")
    assert press(printer) == []
    assert any("no questions" in part["text"] for part in shown(printer, "words"))


def test_a_teachers_own_lesson_gives_its_worksheet_and_a_test():
    path = Path(__file__).parents[1] / "samples" / "lesson-v1.json"
    printer = Printer("it", lesson=path)
    press(printer)
    assert printer.files == make(["worksheet", "key"], lessons=path, lang="it")
    do(printer, "what", value="test")
    do(printer, "points", "M1", 12)
    press(printer)
    assert printer.files == make("test", lessons=path, exercises={"M1": 6}, lang="it")


def test_a_pupils_printer_offers_the_aids_and_no_test():
    printer = Printer("en", lesson=4, answers=False)
    for what in ("aids", "test"):
        do(printer, "what", value=what)
    assert press(printer) == [
        "formula-sheet-1-4.pdf",
        "products-with-blanks-1-4.pdf",
        "picture-glossary-1-4.pdf",
    ]
