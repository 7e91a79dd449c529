"""Opening a class's results and judging one lesson, against merely parsing the same file's lines.

    uv run python benchmarks/grid.py

A year is each of 30 pupils at every exercise of the course, once in the room and once at home with numbers of
their own, with two tries each time. CPU time, of one round.
"""

import json
import tempfile
import time
from itertools import product
from pathlib import Path

from vichinghi_lab import Lesson
from vichinghi_lab.activities.marks import Marks
from vichinghi_lab.course import bank
from vichinghi_lab.course.hand_in import HandIn
from vichinghi_lab.course.results import Results
from vichinghi_lab.course.tries import Tries

NAMES = {lesson: [question.name for question in bank.exercises(lesson)] for lesson in bank.LESSONS}


def measure(path: Path, pupils: int) -> None:
    results = Results(path)
    for (lesson, names), number in product(NAMES.items(), range(1, pupils + 1)):
        source, typed = f"room {lesson}/{number}/Astrid", ("3/72", f"2/{number + 50}")
        results.number(source, number)
        for name in names:
            results.add(source, "en", lesson, [Tries(name, None, typed)])
        at_home = tuple(Tries(name, str(pupils + number), typed) for name in names)
        results.hand_in(HandIn(number, str(lesson), "en", lesson, at_home))
    start = time.process_time()
    marks = Marks(Results(path), Lesson.load(3), "en").refresh()
    assert len(marks.rows) == pupils and marks.to_teach()
    middle = time.process_time()
    lines = [*map(json.loads, results.path.read_bytes().splitlines())]
    ours, peer = middle - start, time.process_time() - middle
    print(
        f"{pupils:4} pupils {len(lines):6} lines {ours:7.3f} s  peer {peer:7.3f} s  ratio {ours / peer:5.1f}"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for size in (30, 300):
            measure(Path(scratch, f"{size}.jsonl"), size)
