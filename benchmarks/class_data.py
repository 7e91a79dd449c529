"""Reading 100,000 hands, against merely listing the same file's rows with csv or openpyxl.

    uv run python benchmarks/class_data.py [rounds]

Ours includes finding the header, checking every hand, looking for duplicates and saving. CPU time, the best
of the rounds (three unless given), taken in turn with the peer's.
"""

import csv
import io
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from openpyxl import Workbook, load_workbook

from vichinghi_lab import simulate
from vichinghi_lab.classdata import Pool
from vichinghi_lab.locales import BadInput

ROWS = 100_000
ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 3


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def compare(name: str, ours: Callable[[], object], peer: Callable[[], object]) -> None:
    mine, theirs = map(min, zip(*((seconds(ours), seconds(peer)) for _ in range(ROUNDS)), strict=True))
    print(f"{name:32} {mine:7.3f} s   peer {theirs:7.3f} s   ratio {mine / theirs:5.1f}")


def main(folder: Path) -> None:
    hands = simulate.hand_sequence([3] * 24, 18, ROWS, seed=1, progress=False).tolist()
    rows = [["name", "pairs", "triplets"], *([f"Pupil {n % 30}", *hand] for n, hand in enumerate(hands))]
    text = "".join(";".join(map(str, row)) + "\n" for row in rows).encode()
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(xlsx := io.BytesIO())
    numbers = count()

    def add(data: bytes) -> None:
        pool = Pool(folder / f"{next(numbers)}.jsonl")
        pool.add_file(data, hand=18)
        assert len(pool) == ROWS

    def refuse(data: bytes) -> None:
        with suppress(BadInput):
            Pool().add_file(data, hand=18)
            raise AssertionError("it was not refused")

    def listed(data: bytes) -> object:
        return list(csv.reader(io.StringIO(data.decode()), delimiter=";"))

    compare("CSV", lambda: add(text), lambda: listed(text))
    compare(
        "XLSX", lambda: add(xlsx.getvalue()), lambda: list(load_workbook(xlsx, read_only=True).active.values)
    )
    wide = b"".join(line + b";" * 16_381 + b"\n" for line in [*text.splitlines()[:4], b"", b"", b""])
    compare("empty cells to column 16,384", lambda: Pool().add_file(wide, hand=18), lambda: listed(wide))
    compare("reopening the class", lambda: Pool(folder / "0.jsonl"), lambda: listed(text))
    compare("refusing 1,000,000 rows of CSV", lambda: refuse(text * 10), lambda: listed(text * 10))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
