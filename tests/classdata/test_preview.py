import json

import pytest

from vichinghi_lab.classdata import Pool
from vichinghi_lab.classdata.entries import Setting
from vichinghi_lab.classdata.preview import Preview

SETTING = Setting.of("standard", 18)


def opened(data, pool=None):
    return Preview(Pool() if pool is None else pool, data, "2B.csv", "pairs", SETTING, "en")


def do(preview, step, **details):
    return preview.handle({"id": preview.state()["id"], "step": step, **details})


def roles(preview):
    return [column["role"] for column in preview.state()["columns"]]


def test_nothing_is_added_until_the_teacher_says_so_and_then_only_once():
    pool = Pool()
    pool.add_tally(hand=18, pairs=3)
    preview = opened("Class 2B\nname,pairs,mood\nAda,3,ok\nBo,absent,\nCy,5,ok\nTotal,8,", pool)
    notes = [row["note"] for row in preview.state()["rows"]]
    assert notes == ["above the headings", "", "absent", "", "a total or a statistic"]
    assert (roles(preview), preview.counts(), len(pool)) == (["name", "pairs", "ignore"], {3: 2, 5: 1}, 1)
    do(preview, "row", row=6, used=True)
    do(preview, "row", row=3, used=False)
    assert preview.counts() == {3: 1, 5: 1, 8: 1}
    assert do(preview, "add").added and do(preview, "add") is None
    assert pool.counts("pairs", hand=18) == {3: 1, 5: 1, 8: 1}


def test_a_doubt_is_settled_by_a_reply_or_by_a_role_and_until_then_nothing_is_added():
    for step, details in [
        ("reply", {"key": "subject", "option": "any_twins"}),
        ("role", {"column": 1, "role": "with_twins"}),
    ]:
        preview = opened("Gruppo;Sì;No\nA;3;1")
        assert do(preview, "add") is None and not preview.closed
        do(preview, step, **details)
        assert (preview.shown[0], preview.counts(), preview.state()["ready"]) == (
            "any_twins",
            {0: 1, 1: 3},
            True,
        )


def test_changing_one_role_moves_no_other():
    preview = opened("pairs,triplets,n\n1,0,5\n1,0,2")
    do(preview, "role", column=2, role="times")
    do(preview, "role", column=0, role="ignore")
    assert (roles(preview), preview.shown[0], preview.counts()) == (
        ["ignore", "triplets", "times"],
        "triplets",
        {0: 7},
    )


def test_a_bad_row_far_down_is_shown_and_can_be_left_out():
    preview = opened("pairs\n" + "3\n" * 500 + "12\n" + "3\n" * 500)
    state = preview.state()
    assert [row["row"] for row in state["rows"] if row.get("note")] == [502] and not state["ready"]
    assert sum(row.get("gap", 1) for row in state["rows"]) == 1001 and len(state["rows"]) < 100
    do(preview, "leave_out_bad")
    assert preview.state()["add"] == "Add 1,000 hands"


def test_the_headings_and_the_direction_can_be_changed():
    preview = opened("Lunedì;3;4\nMartedì;2;3")
    do(preview, "turn")
    assert [column["heading"] for column in preview.state()["columns"]] == ["Lunedì", "Martedì"]
    for column in (0, 1):
        do(preview, "role", column=column, role="pairs")
    assert preview.counts() == {2: 1, 3: 2, 4: 1}
    do(preview, "header", row=2)
    assert [column["heading"] for column in preview.state()["columns"]] == ["3", "2"]


def test_a_correction_says_what_changes_and_may_be_added_instead():
    pool, first = Pool(), "name,pairs\nAda,3\nBo,4\nCy,2\nDi,1\nEd,5"
    pool.add_file(first, hand=18)
    preview = opened(first.replace("Bo,4", "Bo,3"), pool)
    assert preview.state()["summary"] == ["To add: Bo (3 pairs).", "To take out: Bo (4 pairs)."]
    assert preview.counts() == {1: 1, 2: 1, 3: 2, 5: 1}
    do(preview, "reply", key="earlier", option="add")
    do(preview, "add")
    assert len(pool) == 10


def test_the_teacher_can_choose_another_spelling_of_the_accents():
    preview = opened("nome;coppie\nNoemï;3".encode("mac_roman"))
    do(preview, "reply", key="accents", option="mac_roman")
    assert do(preview, "add").added[0].name == "Noemï"


@pytest.mark.parametrize(
    "message",
    [
        {"id": "an earlier preview", "step": "add"},
        {"step": "role", "column": 9, "role": "pairs"},
        {"step": "role", "column": 0, "role": "king"},
        {"step": "row", "row": [], "used": True},
        {"step": "reply", "key": "unasked", "option": "x"},
        {"step": None},
    ],
)
def test_a_message_that_makes_no_sense_changes_nothing(message):
    preview = opened("pairs\n3\n4")
    before = json.dumps(preview.state())
    assert preview.handle({"id": preview.state()["id"], **message}) is None
    assert json.dumps(preview.state()) == before
