"""The notebooks of the first release still run, and find every answer that was given in them."""

import json
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

from harness.released import kept, run
from vichinghi_lab.activities import EXPLORERS
from vichinghi_lab.course import bank

SAMPLES = Path(__file__).parent / "samples" / "course-v1"


def sample(name):
    return json.loads((SAMPLES / name).read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("lang", "name"), [(lang, name) for lang in ("en", "it") for name in sample(f"notebooks-{lang}.json")]
)
def test_every_guess_and_answer_comes_back(lang, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("VICHINGHI_LAB_ANSWERS")
    shutil.copy(SAMPLES / f"answers-{lang}.json", "vichinghi-answers.json")
    cells = sample(f"notebooks-{lang}.json")[name]
    shown = list(run(cell["code"] for cell in cells))
    assert json.loads(json.dumps([*map(kept, shown)])) == [cell["kept"] for cell in cells]
    stored = sample(f"answers-{lang}.json")["values"]
    explorers = [each._model for each in shown if type(each).__name__ in EXPLORERS]
    for explorer in explorers:
        was = stored[explorer.lock.key]
        assert explorer.guess == Fraction(was) if isinstance(was, str) else explorer.guess
    assert name != "own" or {type(each).__name__ for each in explorers} == set(EXPLORERS)


@pytest.mark.parametrize("seed", [None, 1, 2, 3, 7, 25, 100, "2B"])
def test_a_seed_keeps_the_answers_of_its_printed_key(seed):
    key = sample("keys.json")[str(seed)]
    assert {name: str(bank.exercise(name, seed=seed, lang="en").answer) for name in key} == key
