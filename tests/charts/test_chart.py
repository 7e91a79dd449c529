"""A chart as a page is sent it."""

import json

import pytest

from vichinghi_lab.charts import histograms
from vichinghi_lab.charts.chart import Axis, Chart, Mark
from vichinghi_lab.charts.dot_plots import dot_plot


def sent(mark, x, y):
    return Chart(Axis(0, x), Axis(0, y), [mark], "", [[""]]).to_data()["marks"][0]["items"]


@pytest.mark.parametrize("span", [0.00007, 0.58, 1, 72, 10_000])
def test_a_mark_is_sent_to_within_a_thousandth_of_its_own_axis(span):
    box = (300 / 7, 600 / 7, span / 7, span / 3)
    ((*across, bottom, top),) = sent(Mark("boxes", "bar", [box]), 100, span)
    assert across == [42.9, 85.7]
    assert [bottom, top] == pytest.approx(box[2:], abs=span / 1000)


def test_no_digit_is_sent_that_a_screen_could_not_show():
    line = Mark("line", "run", [(3.0, 1 / 3), (7.0, 1.0)])
    assert json.dumps(sent(line, 10, 1)) == "[[3, 0.333], [7, 1]]"


def test_the_answers_line_does_not_strike_out_the_name_of_a_lane():
    *_, line, names = dot_plot({"After 10": [0.1]}, guesses=[0.5], truth=0.05, lang="en").marks
    assert line.name == "exact" and names.plate
    assert names.words[1] == "After 10" and names.items[0][1] > names.items[1][1]


@pytest.mark.parametrize(("guesses", "said"), [([0.3] * 4, "30%."), ([0.3, 0.5], "from 30% to 50%.")])
def test_a_class_that_agrees_is_not_said_to_range_from_a_number_to_itself(guesses, said):
    assert dot_plot({}, guesses=guesses, lang="en").sentence == f"Guesses: {said}"


def test_a_histograms_table_has_one_number_in_each_cell():
    chart = histograms.waits({2: 1, 3: 3}, {2: 0.5, 3: 0.5}, lang="en")
    assert chart.table[2:4] == [["2", "1", "25%", "50%"], ["3", "3", "75%", "50%"]]


def test_a_single_search_turned_a_whole_number_of_cards():
    assert histograms.waits({16: 1}, lang="en").sentence.endswith(" 16.")


@pytest.mark.parametrize(("exact", "height"), [(0.18, 0.18), (0.5, 0.1), (0.05, 0.1)])
def test_a_count_stands_clear_of_the_exact_laws_dot(exact, height):
    chart = histograms.hands({(0, 0): 9, (1, 0): 1}, {(0, 0): 1 - exact, (1, 0): exact}, lang="en")
    (counts,) = (mark for mark in chart.marks if mark.name == "counts")
    assert counts.items[1] == (1, height)
