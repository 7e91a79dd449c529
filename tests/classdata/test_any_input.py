"""Whatever comes in ends in a result, or in a refusal that can be worded in both languages."""

import json
import random
from contextlib import contextmanager
from pathlib import Path

import pytest

from harness.sheets import ods, ods_row, workbook, zipped
from vichinghi_lab.classdata import Pool, codes
from vichinghi_lab.classdata.columns import ROLES
from vichinghi_lab.classdata.entries import Setting
from vichinghi_lab.classdata.preview import Preview
from vichinghi_lab.locales import BadInput, explain

HEADINGS = (
    "pairs|Triplette|twins|No twins|Sì|No|name|Mani|n|Mano|Hand 1|Hand 2|code|deck|cards|%|0|1|2||entry id"
)
HEADINGS += "|Count of pairs|Pairs you guess|Gruppo A|2 pairs|3 pairs|Mani con tripletta|{x}"
CELLS = (
    '0|1|2|3|4|0|1|2|3|12|||x|sì|no|?|Total|Media|Max|absent|Ada|1.000|2,5|444 210 991|4x3|=A1|"|²|a b c|-'
)
SAMPLES = Path(__file__).parents[1] / "samples"


@contextmanager
def result_or_refusal():
    try:
        yield
    except BadInput as refusal:
        assert explain(refusal, "en") != explain(refusal, "it")


def table(rng):
    width, height = rng.randint(1, 5), rng.randint(0, 6)
    rows = [rng.choices(HEADINGS.split("|"), k=width)] * rng.randint(0, 1)
    cells = rng.sample(CELLS.split("|"), rng.randint(2, 12))
    rows += [rng.choices(cells, k=width) for _ in range(height)]
    rows = list(zip(*rows, strict=True)) if rng.random() < 0.2 else rows
    return "\n".join(map(rng.choice(";,\t").join, rows))


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(data))
        data[at : at + rng.choice([1, 1, 1, 20])] = rng.randbytes(rng.choice([1, 1, 1, 3]))
    return bytes(data)


@pytest.mark.parametrize("seed", range(4))
def test_whatever_the_teacher_does_in_a_preview_what_is_added_is_what_was_plotted(seed):
    rng, pool, added = random.Random(seed), Pool(), 0
    for _ in range(150):
        with result_or_refusal():
            preview = Preview(
                pool, table(rng), "", "pairs", Setting.of("standard", 18), rng.choice(["en", "it"])
            )
            for _ in range(5):
                state = json.loads(json.dumps(preview.state()))
                message = {"step": rng.choice(["role", "row", "header", "turn", "leave_out_bad"])}
                if state["questions"] and rng.random() < 0.8:
                    asked = state["questions"][0]
                    message = {
                        "step": "reply",
                        "key": asked["key"],
                        "option": rng.choice(asked["options"])[0],
                    }
                details = {"column": rng.randrange(5), "role": rng.choice(ROLES), "row": rng.randrange(7)}
                preview.handle({"id": state["id"], "used": rng.random() < 0.5, **details, **message})
                (question, setting), plotted = preview.shown, preview.counts()
                if preview.handle({"id": state["id"], "step": "add"}):
                    assert pool.counts(question, deck=setting.deck, hand=setting.hand) == plotted
                    added += 1
                    break
    assert added > 10


def test_a_damaged_file_of_any_format_goes_in_whole_or_not_at_all():
    rng, text = random.Random(1), "nome;coppie\nNiccolò;3\nAda;4\n"
    files = [text.encode(encoding) for encoding in ("utf-8", "utf-16", "cp850")]
    files += [zipped({"a.csv": text}), workbook(S=[["pairs"], [3]]), ods(ods_row("pairs") + ods_row(3))]
    for data in files:
        for _ in range(60):
            pool, outcome = Pool(), None
            with result_or_refusal():
                outcome = pool.add_file(damaged(data, rng), hand=18)
            assert len(pool) == (sum(entry.times for entry in outcome.added) if outcome else 0)


def test_any_code_is_a_possible_hand_or_is_refused():
    rng, pool = random.Random(2), Pool()
    for _ in range(3000):
        code = "".join(rng.choices("0123456789" * 20 + " -.x²٣\0", k=rng.choice([0, 8, 9, 9, 12, 15, 400])))
        with result_or_refusal():
            for entry in pool.add_code(code).added:
                assert codes.decode(entry.code)[3:] == (entry.setting.hand, *entry.report[:2])
    assert len(pool) > 10


def test_a_damaged_class_file_opens_is_left_as_it_is_and_still_takes_hands(tmp_path):
    rng = random.Random(3)
    odd = ["null", "[]", "{}", '"x"', "-1", "1e999", "true", "[[1]]", "9" * 400, '"\\ud800"']
    for number in range(80):
        data = rng.choice(sorted(SAMPLES.glob("class-v1*.jsonl"))).read_bytes()
        if number % 4:
            lines = [json.loads(line) for line in data.splitlines()]
            event = rng.choice(lines[1:])
            target = rng.choice([event, *event.get("add", [])])
            target[rng.choice(list(target))] = json.loads(rng.choice(odd))
            data = "".join(f"{json.dumps(line)}\n" for line in lines).encode()
        else:
            data = damaged(data, rng)
        (path := tmp_path / f"{number}.jsonl").write_bytes(data)
        pool = Pool(path)
        before = len(pool)
        pool.add_tally(hand=18, pairs=1)
        assert pool.to_csv() and len(Pool(path)) == before + 1 and path.read_bytes().startswith(data)
