import re
from collections import Counter
from itertools import permutations, product

import pytest

from harness.activities import do, lock, model, shown
from vichinghi_lab import CountingLab
from vichinghi_lab.locales import BadInput
from vichinghi_lab.maths.arrangements import Case
from vichinghi_lab.workings.arrangements import seating


def lab_of(**options):
    return model("CountingLab", guess=False, **options)


def seat(lab, *ways):
    """What the page says of the last way."""
    for letter in "".join(ways):
        do(lab, "seat", "ABCDE".index(letter))
    return shown(lab, "words")[0]["text"]


def marks(lab):
    return {mark["name"]: mark for mark in shown(lab, "chart")[0]["chart"]["marks"]}


def piles(lab):
    """How many ways lie on each spot, by the first of their cards."""
    seats = lab.benches if lab.view == "fold" else len(lab.word)
    spots = [at for name, mark in marks(lab).items() if name.startswith("letter") for at in mark["items"]]
    return {size: n // seats for size, n in Counter(Counter(map(tuple, spots)).values()).items()}


def test_a_repeat_is_noticed_and_counted_once():
    lab = lab_of()
    assert "new way" in seat(lab, "ABC", "BAC") and "already" in seat(lab, "ABC")
    assert lab.data["found"] == ["ABC", "BAC"]


def test_without_order_another_order_is_the_same_crew():
    lab = lab_of(ordered=False)
    assert "CAB is the crew ABC" in seat(lab, "BAC", "CAB") and lab.data["found"] == ["ABC"]


@pytest.mark.parametrize(("repetition", "found"), [(False, []), (True, ["AAB"])])
def test_a_viking_sits_twice_only_with_repetition(repetition, found):
    seat(lab := lab_of(repetition=repetition), "AAB")
    assert lab.data["found"] == found


def test_undo_frees_a_bench_and_a_changed_problem_keeps_what_was_found():
    seat(lab := lab_of(), "AB")
    do(lab, "undo")
    seat(lab, "CB", "D")
    do(lab, "benches", value=2)
    seat(lab, "AB")
    do(lab, "benches", value=3)
    assert lab.data["found"] == ["ACB"]


def test_the_total_waits_until_the_learner_asks_what_is_missing_or_finds_all():
    lock(lab := model("CountingLab"))
    seat(lab, "ABC")
    assert "24" not in lab.describe() and not lab.lock.revealed
    do(lab, "missing", value=True)
    assert len(marks(lab)["gaps"]["items"]) == 23 and lab.lock.revealed
    lock(lab := model("CountingLab", vikings=3))
    assert "them all" in seat(lab, *map("".join, permutations("ABC"))) and lab.lock.revealed


@pytest.mark.parametrize(("repetition", "sizes"), [(False, {6: 4}), (True, {6: 4, 3: 12, 1: 4})])
def test_ways_gather_and_then_fold_into_a_pile_for_each_crew(repetition, sizes):
    lab = lab_of(view="fold", repetition=repetition)
    apart = marks(lab)
    lab.handle({"do": "ordered", "value": False})
    assert set(piles(lab)) == {1} and marks(lab)["ways"] != apart["ways"]
    room = lab.chart().height
    lab.handle({"do": "step"})
    assert piles(lab) == sizes and lab.chart().height == room
    lab.finish()
    assert piles(lab) == sizes and lab.chart().height < room
    assert marks(lab).get("cards", {}).get("words") == apart.get("cards", {}).get("words")


def said_by(lab, name):
    return [words for each, mark in marks(lab).items() if each.startswith(name) for words in mark["words"]]


def figures(words):
    return [*map(int, re.findall(r"\d+", " ".join(words)))]


@pytest.mark.parametrize(("vikings", "benches"), [(3, 5), (4, 4), (4, 5), (5, 4), (5, 5)])
def test_too_many_ways_show_a_sample_with_every_size_of_pile_and_count_the_rest(vikings, benches):
    lab = lab_of(view="fold", vikings=vikings, benches=benches, repetition=True)
    crews = Counter(tuple(sorted(way)) for way in product(range(vikings), repeat=benches))
    laid = len(marks(lab)["ways"]["items"])
    assert laid < 100 and figures(said_by(lab, "more")) == [crews.total() - laid]
    do(lab, "ordered", value=False)
    sizes = figures(said_by(lab, "captions"))
    assert set(sizes) == set(crews.values()) and len(marks(lab)["ways"]["items"]) == laid
    assert figures(said_by(lab, "more")) == [len(crews) - len(sizes)]


def test_a_search_among_too_many_ways_shows_the_next_gaps_and_counts_the_rest():
    lock(lab := model("CountingLab", vikings=5, benches=5, repetition=True))
    seat(lab, "AAAAA", "EDCBA")
    do(lab, "missing", value=True)
    laid, gaps = (len(marks(lab)[name]["items"]) for name in ("ways", "gaps"))
    assert laid == 2 and 0 < gaps < 100 and figures(said_by(lab, "more")) == [5**5 - laid - gaps]
    assert lab.lock.prediction.between[1] > 5**5


@pytest.mark.parametrize("word", ["ADA", "SAGA", "ANNA", "OLAF", "MAMMA", "aaaaa", "crews"])
def test_twins_that_cannot_be_told_apart_fold_into_anagrams(word):
    do(lab := lab_of(view="anagrams", word=word), "apart", value=False)
    assert piles(lab) == Counter(Counter(permutations(word)).values())


def test_a_typed_name_is_counted_by_its_letters_alone():
    do(lab := lab_of(view="anagrams"), "own", value=" <an na>! ")
    assert "ANNA has 6 anagrams" in shown(lab, "markup")[1]["html"]


def test_a_cell_of_the_triangle_opens_the_crews_of_the_two_above_it():
    lab = lab_of(view="triangle")
    table = shown(lab, "chart")[0]["chart"]["table"][1:]
    for cell, (_, k, crews) in enumerate(table):
        lab.handle({"do": "cell", "value": cell})
        letters = [mark for name, mark in marks(lab).items() if name.startswith("letter")]
        assert sum(len(mark["items"]) for mark in letters) == int(k) * int(crews)
    assert ["8", "4", "70"] in table
    lab.handle({"do": "cell", "value": table.index(["6", "2", "15"])})
    assert ["5 with Frida", "10 without Frida"] in [mark.get("words") for mark in marks(lab).values()]


def test_it_ends_with_the_packs_of_the_game():
    data = lab_of(view="packs").data
    assert round(1 - data["no_twins"] / data["packs"], 6) == 0.998741
    assert model("CountingLab", view="packs").lock.prediction.answer == len(str(data["packs"]))


def test_every_picture_stays_inside_a_phone():
    for vikings, benches, ordered, repetition in product((2, 5), (1, 3, 5), (True, False), (True, False)):
        for view in ("find", "fold"):
            lab = lab_of(view=view, vikings=vikings, ordered=ordered, repetition=repetition)
            lab.set("benches", min(benches, lab.allowed("benches")[-1]))
            lab.finish()
            lab.handle({"do": "fit", "value": 280})
            lab.handle({"do": "missing", "value": True})
            assert all(0 <= item[0] <= 280 for mark in marks(lab).values() for item in mark["items"]), (
                lab.case
            )


def test_the_class_builds_one_set_and_each_pupil_hears_whether_a_way_is_new_to_it():
    first, second = lab_of(), lab_of()
    second.learner.classmates = lambda: [first.result()]
    seat(first, "ABC", "DCB")
    assert "the class has it" in seat(second, "ABC") and "nobody" in seat(second, "BAD")
    for revealed, sentence in ((False, "found: 3."), (True, "3 of 24")):
        wall = model("CountingLab").together([], [first.result(), second.result()], revealed)[1]
        assert sentence in wall["chart"]["sentence"]


def test_the_projector_names_the_four_cases_only_with_the_answer():
    lab = model("CountingLab", lang="it", view="fold", vikings=5, benches=3)
    assert not lab.together([], [], False)[-1]
    seats = [*product(range(5), repeat=3)]
    simple = [way for way in seats if len({*way}) == 3]
    counts = [len(simple), len(seats), *(len({(*sorted(way),) for way in each}) for each in (simple, seats))]
    cases = [each["parts"] for each in lab.together([], [], True)[-1]["parts"]]
    assert [re.sub("<.*?>", "", formula["html"]) for *_, formula in cases] == [
        f"{formula}={count}"
        for formula, count in zip(("D5,3=5×4×3", "D′5,3=53", "C5,3=53", "C′5,3=73"), counts, strict=True)
    ]
    assert len({name["text"] for name, *_ in cases}) == 4


@pytest.mark.parametrize(("ordered", "last"), [(True, "24 ways"), (False, "4 crews")])
def test_the_working_ends_with_ways_or_with_the_crews_that_they_fold_into(ordered, last):
    assert seating(Case(4, 3, ordered), "en").text.endswith(last)


def test_each_view_waits_for_its_own_guess():
    lock(lab := model("CountingLab"))
    for view in ("fold", "anagrams", "triangle", "packs"):
        do(lab, "view", value=view)
        assert not shown(lab, "chart")
        lock(lab)
        assert shown(lab, "chart") and lab.view == view


@pytest.mark.parametrize("options", [{"benches": 5}, {"vikings": 9}, {"word": "VIKINGS"}, {"word": 12}])
def test_a_problem_too_large_to_lay_out_is_refused_by_name(options):
    with pytest.raises(BadInput, match=next(iter(options))):
        lab_of(**options)


def test_the_widget_follows_its_traits_and_plots():
    lab = CountingLab(view="fold", guess=False)
    lab.ordered = False
    assert lab.data["ways"] == ["ABC", "ABD", "ACD", "BCD"] and lab.plot().has_data()
