"""What an activity leaves where widgets cannot run."""

import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest

import vichinghi_lab
from harness.activities import lock
from vichinghi_lab import Deck, HandLab, Printer, Table, art
from vichinghi_lab.activities import EXPLORERS
from vichinghi_lab.activities.posing import posed
from vichinghi_lab.course import bank
from vichinghi_lab.widgets.still import Still


def left_by(widget):
    """The picture, and all the words that the notebook's file keeps."""
    bundle, note = widget._repr_mimebundle_(), widget._still().asleep_note()
    kept = [bundle["text/plain"], bundle["text/html"], re.search('data-words="[^"]*"', note)[0]]
    return picture(bundle["text/html"]), re.sub(r"base64,[^\"]*", "", "\n".join(kept))


def picture(html):
    return ElementTree.fromstring(b64decode(re.search(r'base64,([^"]*)', html)[1]))


@pytest.mark.parametrize("name", EXPLORERS)
def test_an_explorer_leaves_its_question_and_the_same_after_the_guess(name):
    explorer = getattr(vichinghi_lab, name)(seed=1)
    _, before = left_by(explorer)
    assert explorer._model.lock.prediction.prompt in before
    lock(explorer._model)
    assert explorer._model.lock.locked and left_by(explorer)[1] == before


def test_a_revealed_answer_is_not_left():
    lock((lab := HandLab(exact=True))._model)
    assert "29.7%" in lab.describe() and "29.7" not in left_by(lab)[1]


@pytest.mark.parametrize("kind", [Table, HandLab, Printer])
def test_the_still_is_a_small_picture(kind):
    widget = kind()
    assert left_by(widget)[0].tag.endswith("svg") and len(widget._repr_mimebundle_()["text/html"]) < 12_000


@pytest.mark.parametrize("lesson", bank.LESSONS)
def test_a_question_about_cards_leaves_all_of_them_and_its_choices(lesson):
    for question in bank.exercises(lesson, seed=1):
        still = Still.of_question(posed(question), "en", Deck.standard())
        drawn = sorted(card.get("aria-label") for card in picture(still.html()) if card.get("role"))
        cards = sorted(art.describe(card.face) for group in question.cards for card in group)
        assert drawn == cards or not cards
        assert all(words in still.words for words in (question.prompt, *question.choices))


def test_words_stay_text():
    words = '"><b>x</b>'
    still = Still(words, "en", [(words, [art.back_svg()])])
    assert "<b>" not in still.html() + still.asleep_note()
    assert words in "".join(picture(still.html()).itertext())
