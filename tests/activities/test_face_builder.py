"""The Face builder's model and its charts."""

import pytest

from harness.activities import Memory, do, lock, model, shown
from vichinghi_lab import exact
from vichinghi_lab.art.names import name_of
from vichinghi_lab.charts import faces
from vichinghi_lab.engine import ALL_FACES


def mark(chart, name):
    return next(each for each in chart.marks if each.name.split()[0] == name)


def test_the_piles_hold_the_faces_that_share_that_many_traits():
    builder = model("FaceBuilder", face=(2, 0, 1, 1), view="shared", guess=False)
    data, chart = builder.data, builder.chart()
    assert data["counts"] == [81 * p for _, p in sorted(exact.shared_traits().items())]
    pile = {
        face: int(5 * x / chart.x.high)
        for face, (x, _) in zip(ALL_FACES, mark(chart, "faces").items, strict=True)
    }
    for count, group in enumerate(data["sharing"]):
        assert {sum(a == b for a, b in zip(face, (2, 0, 1, 1), strict=True)) for face in group} == {count}
        assert {pile[tuple(face)] for face in group} == {count}


def test_the_grid_draws_each_face_once_and_ticks_those_asked_for():
    chart = faces.grid((1, 1, 0, 2), 2, lang="en")
    assert mark(chart, "faces").words == [*map(name_of, ALL_FACES)]
    assert len(set(mark(chart, "faces").items)) == 81 and len(mark(chart, "ticks").items) == 24
    assert chart.table[1 + ALL_FACES.index((1, 0, 0, 0))][1] == "mouth, eyes"


def test_a_touch_on_a_fork_of_the_tree_takes_that_branch():
    builder = model("FaceBuilder", face=(0, 1, 2, 1), guess=False)
    builder.handle({"do": "pick", "value": mark(builder.chart(), "nose").rows[6]})
    assert builder.face == (2, 0, 2, 1)


def test_each_count_of_faces_waits_for_its_own_guess():
    builder = model("FaceBuilder", face=(0, 0, 0, 0))
    do(builder, "trait", "eyes", 2)
    assert builder.face == (0, 0, 2, 0) and "2 different faces" in shown(builder, "cards")[-1]["caption"]
    lock(builder, "12")
    assert "= 81" in builder.describe()
    do(builder, "view", value="shared")
    assert not shown(builder, "chart")
    lock(builder, "16")
    assert "32 share one" in builder.describe()
    assert builder.data["guesses"] == {"total": 12, "shared": 16}


@pytest.mark.parametrize(
    ("typed", "guess"), [("32 out of 81", 32), ("30 faces", 30), ("lots", None), ("40%", None)]
)
def test_a_child_is_asked_for_nothing_but_a_whole_number(typed, guess):
    lock(builder := model("FaceBuilder", view="shared"), typed)
    assert builder.guess == guess
    assert builder.lock.state()["refusal"] == ("" if guess else "Give a whole number from 0 to 81.")


def test_a_new_pupil_starts_from_the_first_question_and_one_face():
    lock(builder := model("FaceBuilder", store=(store := Memory())))
    do(builder, "surprise")
    do(builder, "view", value="shared")
    store.clear()
    builder.reload()
    assert builder.view == "tree" and len(builder.result()) == 1


def test_the_projector_shows_the_classs_faces_and_their_number_only_with_the_answer():
    hidden, revealed = (
        model("FaceBuilder").together([], [[0, 5], [5, 80]], on)[1]["parts"][0]["chart"]
        for on in (False, True)
    )
    assert hidden["marks"][0]["words"] == ["face0000", "face0012", "face2222"]
    assert "81" not in hidden["sentence"] and len(hidden["marks"]) == 1
    assert "3 of the 81" in revealed["sentence"] and len(revealed["marks"][0]["items"]) == 78


@pytest.mark.parametrize("face", [(0, 1, 2), (0, 1, 2, 3), "0120", 5])
def test_what_is_no_face_is_refused(face):
    with pytest.raises(ValueError, match="quattro numeri"):
        model("FaceBuilder", face=face, lang="it")
