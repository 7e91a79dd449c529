import errno
import json
import os
import subprocess
import sys
from io import FileIO

import pytest

from vichinghi_lab import storage
from vichinghi_lab.classdata import Pool
from vichinghi_lab.storage import Journal

HEADER = {"format": "test", "version": 1}


def events(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


@pytest.fixture
def disk(monkeypatch):
    """A disk that holds files of `disk["room"]` bytes."""
    limit = {"room": 10**9}

    class Filling(FileIO):
        def write(self, content):
            if (free := limit["room"] - self.seek(0, os.SEEK_END)) <= 0:
                raise OSError(errno.ENOSPC, "No space left")
            return super().write(content[:free])

    monkeypatch.setattr("vichinghi_lab.storage.journal.FileIO", Filling)
    return limit


@pytest.mark.parametrize("shared", [False, True])
def test_a_disk_that_fills_at_any_byte_loses_nothing(tmp_path, disk, shared):
    for room in range(50):
        disk["room"] = room
        journal = Journal(tmp_path / f"{room}.jsonl", HEADER, shared=shared)
        for n in range(3):
            journal.write({"n": n})
        assert journal.unsaved == "No space left"
        disk["room"] = 10**9
        journal.flush()
        journal.close()
        assert not journal.unsaved
        assert events(journal.path) == [HEADER, {"n": 0}, {"n": 1}, {"n": 2}]


def test_a_torn_line_does_not_swallow_the_next(tmp_path):
    (path := tmp_path / "log").write_bytes(Journal.line(HEADER) + b'{"n":')
    Journal(path, HEADER, shared=True).write({"n": 1})
    assert [storage.parse(line) for line in path.read_bytes().splitlines()] == [HEADER, None, {"n": 1}]


def test_both_kinds_of_file_are_flushed_to_the_disk(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda handle: synced.append(os.fstat(handle).st_size))
    storage.write(tmp_path / "whole", b"12345")
    assert synced[0] == 5
    for shared in (True, False):
        synced.clear()
        journal = Journal(tmp_path / str(shared), HEADER, shared=shared)
        journal.write({"n": 1})
        journal.close()
        assert journal.path.stat().st_size in synced


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    storage.write(path := tmp_path / "file", b"old")

    def full(handle):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        storage.write(path, b"new")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")


def test_a_folder_is_probed_once_and_left_as_it_was(tmp_path):
    storage.can_write(tmp_path)
    assert not list(tmp_path.iterdir())
    with pytest.raises(FileNotFoundError):
        storage.can_write(tmp_path / "absent")


@pytest.mark.parametrize("cut", range(1, 47, 5))
def test_a_class_file_whose_header_was_torn_keeps_its_later_hands(tmp_path, cut):
    (path := tmp_path / "2B.jsonl").write_bytes(b'{"format": "vichinghi-lab class", "version": 1}'[:cut])
    Pool(path).add_tally(pairs=3, hand=18)
    again = Pool(path)
    assert (again.path, again.counts("pairs", hand=18), again.warnings()) == (path, {3: 1}, [])


_STARTER = """
import sys
from vichinghi_lab.classdata import Pool
for line in sys.stdin:
    Pool(line.strip()).add_tally(pairs=3, hand=18)
    print(flush=True)
"""


def test_two_programs_that_create_one_class_file_share_it(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    command = [sys.executable, "-c", _STARTER]
    paths = [tmp_path / f"{n}.jsonl" for n in range(150)]
    with subprocess.Popen(command, **pipes) as one, subprocess.Popen(command, **pipes) as two:
        for path in paths:
            for process in (one, two):
                print(path, file=process.stdin)
            assert one.stdout.readline() == two.stdout.readline() == "\n"
    assert sorted(tmp_path.iterdir()) == sorted(paths)
    assert all(Pool(path).counts("pairs", hand=18) == {3: 2} for path in paths)
