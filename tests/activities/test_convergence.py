import json
from itertools import accumulate

import pytest
from pytest import approx

from harness.activities import do, lock, model, shown


def lines(chart):
    return [mark for mark in chart["marks"] if mark["kind"] == "line"]


def names(lab):
    return {mark.name for mark in lab.chart().marks}


def test_a_seed_deals_the_runs_that_the_first_release_dealt():
    data = model("Convergence", guess=False, seed=1).data
    assert data["frequencies"] == [0.435, 0.46, 0.525, 0.445, 0.51]
    assert data["after_misses"][3] == {"hits": 69, "hands": 133}


def test_a_slider_extends_the_same_runs_and_they_close_in():
    lab = model("Convergence", runs=10, guess=False)
    do(lab, "hands", value=100)
    short = lab.data
    do(lab, "hands", value=10_000)
    long = lab.data
    assert [run[:100] for run in long["runs"]] == short["runs"]
    assert long["frequencies"] == approx([long["exact"]] * 10, abs=0.02)
    assert len(set(map(tuple, short["runs"]))) == 10
    after = long["after_misses"][3]
    assert after["hits"] / after["hands"] == approx(long["exact"], abs=0.02)
    gap = max(abs(share - long["exact"]) for share in long["frequencies"])
    inside = sum(long["funnel"][0] <= share <= long["funnel"][1] for share in long["frequencies"])
    assert [tile["big"] for tile in shown(lab, "tile")] == [
        f"{100 * gap:.3g}%",
        f"{inside} out of 10",
        "48.6%",
    ]


def test_long_runs_are_thinned_and_every_point_and_touch_is_true():
    lab = model("Convergence", runs=10, guess=False)
    do(lab, "hands", value=10_000)
    chart = shown(lab, "chart")[0]["chart"]
    assert sum(len(line["items"]) for line in lines(chart)) < 1000
    for number, (line, run) in enumerate(zip(lines(chart), lab.data["runs"], strict=True), 1):
        hits = [0, *accumulate(run)]
        assert line["items"][-1][0] == 10_000 and line["rows"][-1] is not None
        for (n, share), row in zip(line["items"], line["rows"], strict=True):
            assert share == approx(hits[int(n)] / n, abs=0.00051)
            if row is not None:
                name, hands, written, _ = chart["table"][row + 1]
                assert (int(name), int(hands), float(written[:-1])) == (
                    number,
                    n,
                    approx(100 * share, abs=0.11),
                )


@pytest.mark.parametrize("view", ["funnel", "due"])
def test_the_first_runs_are_drawn_before_the_exact_value_and_the_verdict(view):
    lock(lab := model("Convergence", view=view), "45%")
    assert {"exact", "funnel"}.isdisjoint(names(lab)) and "The answer" not in json.dumps(lab.state())
    lab.finish()
    assert "Your guess: 45%." in json.dumps(lab.state()) and "The answer: 48.6%" in json.dumps(lab.state())
    lab.handle({"do": "deal"})
    assert lab.busy and {"exact", "guess"} <= names(lab)


def test_new_runs_are_drawn_afresh_and_any_control_cuts_that_short():
    lab = model("Convergence", guess=False)
    before, drawn = lab.data["runs"], {mark.name for mark in lab.chart().marks if mark.enter == "draw"}
    lab.handle({"do": "deal"})
    assert lab.busy and drawn and drawn.isdisjoint(names(lab)) and lab.data["runs"] != before
    lab.handle({"do": "runs", "value": 4})
    assert not lab.busy and lab.describe().startswith("At hand 200 the 4 runs")


def test_the_beads_and_the_tile_show_the_hands_that_came_after_a_dry_spell():
    lab = model("Convergence", view="due", guess=False, lang="it")
    lab.handle({"do": lab.chart().pick, "value": 2})
    assert lab.describe().startswith("Dopo 2 insuccessi di fila")
    after = [run[k] for run in lab.data["runs"] for k in range(2, len(run)) if not any(run[k - 2 : k])]
    assert shown(lab, "tile")[0]["small"] == f"{sum(after)} su {len(after)}"
    first = lab.data["runs"][0][:60]
    beads = {mark["name"]: mark for mark in shown(lab, "chart")[0]["chart"]["marks"]}
    place = {
        row: at for sign in "✓×" for row, at in zip(beads[sign]["rows"], beads[sign]["items"], strict=True)
    }
    assert beads["✓"]["rows"] == [k for k in range(60) if first[k]]
    assert beads["rings"]["items"] == [place[k] for k in range(2, 60) if not any(first[k - 2 : k])]


def test_the_learners_own_hands_make_one_more_run():
    played = [{"sizes": [3] * 24, "hand": 18, "pairs": 3, "triplets": n} for n in (1, 0, 0, 2)]
    lab = model("Convergence", played=played, guess=False)
    assert (lab.hand, lab.event, lab.data["mine"]) == (18, "triplet", [True, False, False, True])
    assert lines(shown(lab, "chart")[0]["chart"])[-1]["items"] == [[1, 1], [2, 0.5], [3, 0.333], [4, 0.5]]


def test_on_the_projector_each_pupil_is_their_very_first_run():
    pupils = [model("Convergence", seed=seed) for seed in range(3)]
    firsts = [pupil.data["frequencies"][0] for pupil in pupils]
    assert pupils[0].result() is None
    for pupil in pupils:
        lock(pupil)
        do(pupil, "deal")
        do(pupil, "hand", value=12)
    results = [pupil.result() for pupil in pupils]
    hidden, revealed = (
        model("Convergence").together([0.25], results, on)[0]["chart"] for on in (False, True)
    )
    assert [line["items"][-1] for line in lines(hidden)] == [[200, share] for share in firsts]
    assert "48.6" not in json.dumps(hidden) and "48.6" in revealed["sentence"]
    more = {mark["name"] for mark in revealed["marks"]} - {mark["name"] for mark in hidden["marks"]}
    assert more == {"funnel", "exact"}


@pytest.mark.parametrize("view", ["funnel", "due"])
def test_equal_guesses_do_not_hide_each_other_on_the_projector(view):
    lock(lab := model("Convergence", view=view))
    chart = lab.together([0.5] * 25 + [0.2], [lab.result()], False)[0]["chart"]
    (points,) = (mark["items"] for mark in chart["marks"] if mark["name"] == "guesses")
    assert [y for _, y in points] == [0.5] * 25 + [0.2]
    assert len({*map(tuple, points)}) == 26 and max(x for x, _ in points) < chart["x"]["high"]


@pytest.mark.parametrize(
    ("view", "typed", "said"),
    [("due", "35%", "misses do not change it"), ("due", "30%", "Spot on"), ("funnel", "35%", "Very close")],
)
def test_the_gamblers_fallacy_is_not_praised_as_close(view, typed, said):
    lock(lab := model("Convergence", view=view, hand=18, event="triplet"), typed)
    lab.finish()
    assert said in str(shown(lab, "question"))
