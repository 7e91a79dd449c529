import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from vichinghi_lab.course import store

SAMPLE = (Path(__file__).parents[1] / "samples/answers-v1.json").read_text(encoding="utf-8")


def on_disk(path):
    return json.loads(path.read_bytes())["values"]


def test_nothing_is_written_until_something_is_remembered(answers_file):
    assert store.recall("a") is None
    store.forget("a")
    store.start_afresh()
    assert list(answers_file.parent.iterdir()) == []


def test_values_are_kept_in_one_file_until_forgotten(answers_file):
    store.remember("a", {"è": (1, None)})
    store.remember("b", 0)
    assert (store.recall("a"), store.recall("b", 5)) == ({"è": [1, None]}, 0)
    store.forget("a")
    assert on_disk(answers_file) == {"b": 0}
    assert list(answers_file.parent.iterdir()) == [answers_file]
    assert store.notice() == ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_first_version_opens_however_an_editor_saved_it(answers_file, encoding):
    answers_file.write_text(SAMPLE, encoding=encoding, newline="\r\n")
    assert store.recall("exercise 3.2")["tries"] == ["3/72", "2/71"]


def test_kernels_writing_at_once_lose_nothing(answers_file):
    code = (
        "import sys; from vichinghi_lab.course import store; print(flush=True); input()\n"
        "for n in range(40): store.remember(f'{sys.argv[1]}{n}', n)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    kernels = [subprocess.Popen([sys.executable, "-c", code, name], **pipes) for name in "abc"]
    for kernel in kernels:
        kernel.stdout.readline()
    for kernel in kernels:
        kernel.stdin.write(b"\n")
        kernel.stdin.flush()
    for kernel in kernels:
        kernel.communicate(timeout=120)
    assert on_disk(answers_file) == {f"{name}{n}": n for name in "abc" for n in range(40)}


def test_a_dead_kernels_lock_is_taken_over(answers_file, monkeypatch):
    monkeypatch.setattr("vichinghi_lab.storage.files._PATIENCE", 0.05)
    answers_file.with_name(f".{answers_file.name}.lock").mkdir()
    store.remember("a", 1)
    assert on_disk(answers_file) == {"a": 1}


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (SAMPLE[:80], "damaged"),
        ("", "damaged"),
        ("[1]", "damaged"),
        (SAMPLE.replace('"version": 1', '"version": "x"'), "damaged"),
        (SAMPLE.replace('"version": 1', '"version": 2'), "newer"),
    ],
    ids=["cut", "empty", "list", "odd version", "newer"],
)
def test_a_file_that_cannot_be_used_is_kept_aside_and_told_about(answers_file, content, reason):
    for n in (1, 2):
        answers_file.write_text(content, encoding="utf-8")
        store.remember("a", n)
        aside = answers_file.with_name(f"vichinghi-answers.{reason}-{n}.json")
        assert aside.read_text(encoding="utf-8") == content
        assert aside.name in store.notice("it")
        assert on_disk(answers_file) == {"a": n}


@pytest.mark.parametrize("refused", ["mkdir", "replace"])
def test_a_folder_that_cannot_be_written_works_in_memory_and_says_so(answers_file, monkeypatch, refused):
    def refuse(*_):
        raise PermissionError

    store.remember("old", 1)
    with monkeypatch.context() as patch:
        # File modes would not do: they bind neither root nor Windows.
        patch.setattr(Path, refused, refuse)
        store.remember("new", 2)
        store.forget("old")
        assert (store.recall("old"), store.recall("new")) == (None, 2)
        assert "cannot write" in store.notice("en")
        assert on_disk(answers_file) == {"old": 1}
    store.remember("later", 3)
    assert on_disk(answers_file) == {"new": 2, "later": 3}
    assert store.notice() == ""


def test_starting_afresh_can_be_undone_and_watchers_hear_of_both(answers_file):
    class Watcher(list):
        def look(self):
            self.append(store.recall("a"))

    store.remember("a", 1)
    watcher = Watcher()
    store.watch(watcher.look)
    store.start_afresh()
    assert on_disk(answers_file.with_name("vichinghi-answers.previous.json")) == {"a": 1}
    store.bring_back()
    assert watcher == [None, 1]


def spoiled(random):
    """The sample with some bytes changed, or with any JSON in the place of one of its parts."""
    if random.random() < 0.5:
        content = bytearray(SAMPLE.encode(random.choice(["utf-8", "utf-16"])))
        for _ in range(random.randrange(4)):
            start = random.randrange(len(content) + 1)
            content[start : start + random.choice([0, 1, 9, 9999])] = random.randbytes(random.randrange(3))
        return bytes(content)
    odd = ["null", "true", "NaN", "2", "1.5", '"1"', '"\\ud800"', "[]", "{}", '{"a": 1}', "9" * 5000]
    odd += ['{"a": ' * depth + "1" + "}" * depth for depth in (39, 41, 900, 100_000)]
    parts = {name: json.dumps(value) for name, value in json.loads(SAMPLE).items()}
    parts[random.choice([*parts, "pupil", "code"])] = random.choice(odd)
    return ("{" + ", ".join(f'"{name}": {value}' for name, value in parts.items()) + "}").encode()


def test_any_content_ends_in_its_values_or_in_a_notice_and_nothing_is_lost(tmp_path, monkeypatch):
    outcomes = set()
    for seed in range(200):
        path, content = tmp_path / f"{seed}.json", spoiled(Random(seed))
        monkeypatch.setenv("VICHINGHI_LAB_ANSWERS", str(path))
        path.write_bytes(content)
        store.remember("new", seed)
        aside = list(tmp_path.glob(f"{seed}.*.json"))
        if aside:
            assert aside[0].read_bytes() == content and aside[0].name in store.notice(), seed
            assert on_disk(path) == {"new": seed}, seed
        else:
            assert on_disk(path) == json.loads(content.rstrip(b"\x1a"))["values"] | {"new": seed}, seed
            assert store.notice() == "", seed
        outcomes.add(bool(aside))
    assert outcomes == {True, False}
