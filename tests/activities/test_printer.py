import json

import pytest

from harness.activities import shown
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


@pytest.mark.parametrize("wrong", [{"lesson": 9}, {"paper": "A3"}, {"seed": "3/B"}, {"source": [3, 3]}])
def test_a_wrong_argument_is_refused_at_once(wrong):
    with pytest.raises(BadInput):
        PrinterWidget(**wrong)
