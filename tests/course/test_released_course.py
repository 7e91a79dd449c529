"""The notebooks of the first release still run, and find every answer that was given in them.
So do today's notebooks and pages.
"""

import json
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

from harness.course import cells as cells_of
from harness.course import files
from harness.lessons import page_of
from harness.released import kept, run
from vichinghi_lab import Lesson
from vichinghi_lab.activities import EXPLORERS
from vichinghi_lab.course import bank
from vichinghi_lab.course.work import Memory

SAMPLES = Path(__file__).parents[1] / "samples" / "course-v1"


def sample(name):
    return json.loads((SAMPLES / name).read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("lang", "name"), [(lang, name) for lang in ("en", "it") for name in sample(f"notebooks-{lang}.json")]
)
def test_every_guess_and_answer_comes_back(lang, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SAMPLES / f"answers-{lang}.json", "vichinghi-answers.json")
    cells = sample(f"notebooks-{lang}.json")[name]
    shown = list(run(cell["code"] for cell in cells))
    assert json.loads(json.dumps([*map(kept, shown)])) == [cell["kept"] for cell in cells]
    stored = sample(f"answers-{lang}.json")["values"]
    explorers = [each._model for each in shown if type(each).__name__ in EXPLORERS]
    for explorer in explorers:
        was = stored[explorer.lock.key]
        assert explorer.guess == Fraction(was) if isinstance(was, str) else explorer.guess
    assert name != "own" or {type(each).__name__ for each in explorers} == set([*EXPLORERS][:8])


def work_in(activity):
    """A guess or an exercise's tries. The first release had no step with only a sentence to write."""
    activity = getattr(activity, "shown", activity)
    if attempts := getattr(activity, "attempts", None):
        return [attempt.tries for attempt in attempts[:6]]
    if attempt := getattr(activity, "attempt", None):
        return attempt.tries or None
    locks = getattr(activity, "locks", None) or {"": getattr(activity, "lock", None)}
    return [lock.value for lock in locks.values() if lock] or None


@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize("number", range(1, 9))
def test_todays_notebook_and_page_find_the_same_work_and_leave_it_there(number, lang, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SAMPLES / f"answers-{lang}.json", "vichinghi-answers.json")
    (path,) = files(f"{lang}/0{number}*.ipynb")
    released = [cell["code"] for cell in sample(f"notebooks-{lang}.json")[path.stem]]

    def work(activities):
        return [found for each in activities if (found := work_in(getattr(each, "_model", each)))]

    todays = work(run(cell["source"] for cell in cells_of(path, "code")))
    page = page_of(number, Memory(sample(f"answers-{lang}.json")["values"]), lang)
    assert todays == work(map(page.activity, Lesson.load(number).steps)) == work(run(released))
    assert len(todays) >= 4 and not any(None in each for each in todays)

    # "New pupil" puts today's lines into the learner's cells of a released copy.
    learners = [cell["source"] for cell in cells_of(path, "code") if "jupyter" not in cell["metadata"]]
    assert len([*run(released + learners)]) == len(released + learners)


@pytest.mark.parametrize("seed", [None, 1, 2, 3, 7, 25, 100, "2B"])
def test_a_seed_keeps_the_answers_of_its_printed_key(seed):
    key = sample("keys.json")[str(seed)]
    assert {name: str(bank.exercise(name, seed=seed, lang="en").answer) for name in key} == key
