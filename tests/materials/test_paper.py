"""The PDFs, read back and rendered as a printer would."""

import json
import re
from collections import Counter
from ctypes import c_uint
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import numpy as np
import pypdfium2
import pytest
from reportlab.pdfbase.pdfmetrics import getFont

from vichinghi_lab import Deck, Lesson
from vichinghi_lab.art import drawing
from vichinghi_lab.course import bank
from vichinghi_lab.course.own_steps import plain_words
from vichinghi_lab.locales import BadInput
from vichinghi_lab.materials import LESSONS, experiments, make, pieces, sheets
from vichinghi_lab.materials.press import BOLD, FONT, Press
from vichinghi_lab.materials.steps import exercises_of

MM = 72 / 25.4
LOOKS = [("it", "A4", False), ("en", "Letter", False), ("it", "Letter", True)]


def pdf(parts, **options):
    (data,) = make(parts, **options).values()
    return pypdfium2.PdfDocument(data)


@cache
def everything(lang, paper, large):
    files = make(lang=lang, paper=paper, large=large, colour=large, players=1, deck=Deck.junior())
    return {name: pypdfium2.PdfDocument(data) for name, data in files.items()}


def words(*pages):
    return "".join("".join(page.get_textpage().get_text_range() for page in pages).split())


def squashed(text):
    return "".join(text.split())


def bridge(lesson, lang):
    """The words of its box, and its problem without vikings."""
    steps = {step.part: step for step in Lesson.load(lesson).steps}
    return squashed(plain_words(steps["remember"], "text", lang)), exercises_of(steps["beyond"], lang)[0]


def image(page, per_mm=2, **options):
    return np.asarray(page.render(scale=per_mm / MM, **options).to_pil().convert("RGB")).astype(int)


@pytest.mark.parametrize("look", LOOKS)
def test_every_page_has_the_papers_size_and_keeps_clear_of_its_edges(look):
    size = {"A4": (210, 297), "Letter": (216, 279)}[look[1]]
    assert len(everything(*look)) == 5 + 2 * len(LESSONS)
    for name, document in everything(*look).items():
        for page in document:
            assert tuple(round(length / MM) for length in page.get_size()) == size
            marked = image(page, 1).min(axis=2) < 230
            assert marked.sum() == marked[5:-5, 5:-5].sum() > 100, name


@pytest.mark.parametrize("look", LOOKS[:2])
def test_the_rules_and_the_tally_take_one_page(look):
    pages = [len(document) for document in everything(*look).values()]
    assert pages[3:5] == [1, 1]


@pytest.mark.parametrize(("lang", "paper"), list(product(["it", "en"], ["A4", "Letter"])))
@pytest.mark.parametrize("lesson", LESSONS)
def test_a_worksheet_has_type_that_its_age_can_read_and_room_for_each_working(lesson, lang, paper):
    sheet = pdf("worksheet", lessons=lesson, lang=lang, paper=paper)
    assert len(sheet) <= 4
    answers = 0
    for page in sheet:
        letters = page.get_textpage()
        sizes = Counter(pypdfium2.raw.FPDFText_GetFontSize(letters, n) for n in range(letters.count_chars()))
        assert sizes.most_common(1)[0][0] >= (12 if lesson <= 2 else 11)
        boxes = [thing.get_bounds() for thing in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])]
        lines = [bottom for left, bottom, right, top in boxes if top - bottom < 2 and right - left > 50 * MM]
        search = letters.search(Press(lang).say("answer"), match_case=True)
        while hit := search.get_next():
            _, foot, _, _ = letters.get_charbox(hit[0])
            assert any(7 * MM < line - foot < 11 * MM for line in lines)
            answers += 1
    asked = [*bank.exercises(lesson, lang=lang), bridge(lesson, lang)[1]]
    assert answers == sum(question.kind != "choice" for question in asked)


def test_a_version_of_three_sides_leaves_its_fourth_blank_for_a_double_sided_copy():
    sides = [words(page) for page in pdf("worksheet", lessons=3, seed=7, versions=3, lang="en")]
    feet = [re.findall(r"version(\d)·page(\d)of3", side) if side else "blank" for side in sides]
    expected = [[(seed, page)] if page != "4" else "blank" for seed in "789" for page in "1234"]
    assert feet == expected[:-1]


def test_line_art_is_black_and_white_and_light_on_toner():
    plain = {"no_smoothtext": True, "no_smoothpath": True}
    for name, document in everything("it", "A4", False).items():
        for page in document:
            colours = {
                colour
                for thing in page.get_objects()
                for colour in (_colour(thing, "Fill"), _colour(thing, "Stroke"))
            }
            assert colours <= {(0, 0, 0), (255, 255, 255)}, name
        assert 1 - image(document[0], 4, **plain).mean() / 255 < 0.25, name


def _colour(thing, which):

    parts = [c_uint() for _ in range(4)]
    assert getattr(pypdfium2.raw, f"FPDFPageObj_Get{which}Color")(thing, *parts)
    return tuple(part.value for part in parts[:3])


@pytest.mark.parametrize("lang", ["en", "it"])
def test_the_embedded_fonts_have_every_sign_that_is_printed(lang):
    Press(lang)
    known = set(getFont(FONT).face.charToGlyph) & set(getFont(BOLD).face.charToGlyph)
    for lesson in LESSONS:
        for question in bank.exercises(lesson, lang=lang):
            said = [question.prompt, question.working, question.answer_text, *question.choices]
            said += [mistake.feedback for mistake in question.mistakes]
            assert set(map(ord, squashed("".join(said)))) <= known
        box, problem = bridge(lesson, lang)
        assert set(map(ord, box + squashed(problem.prompt + problem.working))) <= known
    for name, data in make(["rules", "worksheet", "key"], lessons=3, lang=lang).items():
        fonts = re.findall(rb"/BaseFont /(\S+)", data)
        assert fonts and all(b"+DejaVu" in font for font in fonts), name
        assert set(map(ord, words(*pypdfium2.PdfDocument(data)))) <= known


def test_every_card_of_any_deck_is_printed_once(monkeypatch):
    drawn = []
    monkeypatch.setattr(pieces, "drawing", lambda viking: drawn.append(viking) or drawing(viking))
    deck = Deck.build([5, 4, 3, 3, 2, 1], seed=3)
    assert len(pdf("cards", deck=deck)) == 4
    assert Counter(drawn) == Counter(deck)
    assert len(pdf("cards", deck=deck, backs=False)) == 2


@pytest.mark.parametrize(("paper", "large"), list(product(["A4", "Letter"], [False, True])))
def test_backs_lie_behind_their_fronts_on_a_sheet_that_is_not_full(paper, large):
    front, back = pdf("cards", deck=Deck.build([3, 2], seed=1), paper=paper, large=large)

    def frames(page):
        boxes = [thing.get_bounds() for thing in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])]
        boxes = [(a, b, c, d) for a, b, c, d in boxes if c - a > 30 * MM and d - b > 30 * MM]
        tallest = max(top - bottom for _, bottom, _, top in boxes)
        return [((a + c) / 2, (b + d) / 2) for a, b, c, d in boxes if d - b > tallest - 0.1]

    turned_over = [(back.get_width() - x, y) for x, y in frames(back)]
    assert len(turned_over) == 5
    assert abs(np.array(frames(front)) - turned_over).max() < 0.1 * MM


@pytest.mark.parametrize("large", [False, True])
def test_a_board_has_nine_places_that_fit_the_cards_as_cut(large):
    def boxes(page):
        return [thing.get_bounds() for thing in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])]

    marks = boxes(pdf("cards", large=large, deck=Deck.build([1], seed=1))[0])
    crosses = [((a + c) / 2, (b + d) / 2) for a, b, c, d in marks[-(8 if large else 10) :]]
    width, height = (
        np.diff(sorted({round(v, 1) for v in along})).max() for along in zip(*crosses, strict=True)
    )
    assert round(width / MM) == (58 if large else 46)
    boards = pdf("boards", large=large, players=3)
    fits = [0 < c - a - width < 3 * MM and 0 < d - b - height < 3 * MM for a, b, c, d in boxes(boards[0])]
    assert (len(boards), sum(fits)) == (3, 9)


def test_the_examples_in_the_rules_are_what_their_captions_say():
    twins, (one, other) = sheets.examples()
    assert (twins.triplets, len({viking.outfit for viking in twins})) == (1, 3)
    assert one.outfit == other.outfit
    assert len(one.face.differences(other.face)) == 1


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_worksheet_asks_every_exercise_and_only_its_key_answers(lesson):
    sheet, key = list(everything("it", "A4", False).values())[3 + 2 * lesson :][:2]
    for question in bank.exercises(lesson, lang="it"):
        assert squashed(question.prompt) in words(*sheet)
        assert squashed(question.working) not in words(*sheet)
        assert squashed(question.working) in words(*key)
        assert squashed(f"Risposta: {question.answer_text}") in words(*key)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_worksheet_ends_with_the_lessons_problem_and_box_and_its_key_solves_the_problem(lesson):
    for lang, paper, large in LOOKS:
        sheet, key = list(everything(lang, paper, large).values())[3 + 2 * lesson :][:2]
        box, problem = bridge(lesson, lang)
        assert f"{box}vichinghi-lab·" in words(sheet[len(sheet) - 1]) and box not in words(sheet[0])
        assert squashed(problem.prompt) in words(*sheet)
        assert squashed(problem.working) not in words(*sheet)
        assert squashed(f": {problem.answer_text} {problem.working}") in words(*key)


@pytest.mark.parametrize("written", [None, "Mine, **as** <b>typed</b>", "line\n" * 300])
def test_a_teachers_own_worksheet_keeps_its_box_for_last(written, tmp_path):
    steps = [{"from": "9.remember"} | ({"text": written} if written else {}), {"from": "9.delegates"}]
    own = {"format": "vichinghi-lesson", "version": 1, "name": "k7m2q9xw4bze", "title": "Mine"}
    (path := tmp_path / "mine.json").write_text(json.dumps({**own, "steps": steps}))
    sheet, key = (words(*pdf(part, lessons=path, lang="it")) for part in ("worksheet", "key"))
    box, problem = bridge(9, "it")
    first = squashed(written[:30]) if written else box
    assert sheet.index(squashed(problem.prompt)) < sheet.index(f"Daricordare{first}")
    assert squashed(problem.working) in key and squashed(problem.working) not in sheet


@pytest.mark.parametrize(("lesson", "fact"), [(2, "faces"), (5, "mean"), (6, "mean"), (7, "rest")])
def test_the_page_with_the_guess_does_not_give_its_answer_away(lesson, fact):
    for lang, paper, large in LOOKS:
        sheet, key = list(everything(lang, paper, large).values())[3 + 2 * lesson :][:2]
        answer = str(experiments.facts(lesson, lang)[fact])
        assert answer in words(key[0])
        assert answer not in words(sheet[0])


@pytest.mark.parametrize("name", ["2.3", "4.5", "5.1", "6.2"])
def test_an_exercise_that_tells_the_answer_to_the_guess_is_on_the_back(name):
    for look in LOOKS:
        sheet = list(everything(*look).values())[3 + 2 * int(name[0])]
        assert f"{name}★" in words(*sheet) and f"{name}★" not in words(sheet[0])


def test_versions_differ_start_on_fresh_sheets_and_match_their_keys():
    options = {"lessons": 5, "seed": 7, "versions": 3, "lang": "en", "large": True}
    sheet, key = pdf("worksheet", **options), pdf("key", **options)
    starts = [n for n, page in enumerate(sheet) if "page1of" in words(page)]
    assert len(starts) == 3 and all(start % 2 == 0 for start in starts)
    asked = set()
    for seed in (7, 8, 9):
        asking, keys = ([page for page in doc if f"version{seed}" in words(page)] for doc in (sheet, key))
        questions = bank.exercises(5, seed=seed, lang="en")
        asked.add(tuple(question.prompt for question in questions))
        assert all(squashed(question.prompt) in words(*asking) for question in questions)
        assert all(squashed(question.working) in words(*keys) for question in questions)
    assert len(asked) == 3


def test_exercises_are_numbered_as_in_the_plans():
    for part in ("worksheet", "key"):
        assert "4.3★" in words(*pdf([part], lessons=[4]))


def test_the_same_request_gives_the_same_bytes():
    assert make(["ship", "key"], lessons=1) == make(["ship", "key"], lessons=1)


@pytest.mark.parametrize("p", [Fraction(2, 5), Fraction(1, 50), Fraction(1, 2)])
def test_the_usual_range_cuts_off_as_much_as_it_may_and_no_more(p):
    law = Counter()
    for outcome in product([0, 1], repeat=10):
        law[sum(outcome)] += p ** sum(outcome) * (1 - p) ** (10 - sum(outcome))
    low, high = experiments.usual_range(10, p)
    below, above = sum(law[k] for k in law if k < low), sum(law[k] for k in law if k > high)
    assert below <= Fraction(1, 20) < below + law[low]
    assert above <= Fraction(1, 20) < above + law[high]


def test_the_keys_numbers_agree_with_counting():
    hands = list(combinations("aaabbb", 2))
    tiny = experiments.facts(3, "en")
    assert (tiny["couples"], tiny["twins"]) == (len(hands), sum(a == b for a, b in hands))
    assert (tiny["p"], tiny["mean"]) == ("40%", "4")
    third = experiments.facts(7, "en")
    assert (third["before"][:4], third["after"][:3], third["rest"]) == ("9/35", "1/3", 54)
    turns = experiments.facts(8, "it")
    assert (turns["turns_a"], turns["turns_b"], turns["turns_c"]) == ("6,79", "6,47", "8,75")


@pytest.mark.parametrize("sizes", [[1], [2, 2], [40, 40], [3] * 81])
def test_the_tally_sheet_fits_any_deck(sizes):
    assert len(pdf("tally", deck=Deck.build(sizes, seed=1))) == 1


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"parts": "poster"}, "«poster»"),
        ({"lessons": [1, 99]}, "lezione 99"),
        ({"lessons": True}, "lezione True"),
        ({"paper": "A3"}, "«A3»"),
        ({"players": 7}, "7 giocatori"),
        ({"versions": 10**9}, "da 1 a 40"),
        ({"seed": "../<b>"}, "24 fra lettere"),
        ({"seed": 1.5}, "numero intero"),
        ({"deck": [3, 3]}, "non è un mazzo"),
    ],
)
def test_a_bad_request_names_its_cause(options, said):
    with pytest.raises(BadInput, match=said):
        make(lang="it", **options)
