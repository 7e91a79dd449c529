import shutil
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, combinations_with_replacement
from pathlib import Path

import pytest

from vichinghi_lab.classdata import Pool, classes
from vichinghi_lab.classdata.codes import encode
from vichinghi_lab.classdata.entries import Setting, possible
from vichinghi_lab.locales import BadInput

SAMPLE = Path(__file__).parents[1] / "samples" / "class-v1.jsonl"


def held(deal="00c0ffee", **changes):
    return {"sizes": [3] * 24, "hand": 18, "pairs": 4, "triplets": 1, "deal": deal, "seat": 0, **changes}


def test_the_possible_hands_are_those_that_enumeration_finds():
    for sizes in combinations_with_replacement((1, 2, 3, 5), 3):
        cards = [family for family, size in enumerate(sizes) for _ in range(size)]
        for hand in range(1, len(cards) + 1):
            shown = {tuple(Counter(taken).values()) for taken in set(combinations(cards, hand))}
            found = {(counts.count(2), sum(n >= 3 for n in counts)) for counts in shown}
            assert {report[:2] for report in possible(Setting.of(sizes, hand))} == found


@pytest.mark.parametrize(
    ("tally", "cause"),
    [
        ({"hand": 18, "pairs": 10}, "takes 20 cards"),
        ({"hand": 18, "pairs": 5, "triplets": 3}, "takes 19 cards"),
        ({"hand": 36, "pairs": 2, "triplets": 1}, "No hand of 36"),
        ({"hand": 25, "any_twins": False}, "always has twins"),
        ({"hand": 6, "deck": "6x2", "triplets": 1}, "between 0 and 0"),
        ({"hand": 6, "pairs": 1, "any_twins": False}, "cannot all be true"),
        ({"hand": 18, "pairs": -1}, "not a whole number"),
        ({"hand": 18, "pairs": 1.5}, "not a whole number"),
        ({"hand": 73, "pairs": 1}, "1 to 72"),
        ({"hand": 6, "deck": "big", "pairs": 1}, "not a deck"),
        ({"hand": 6, "couples": 1}, "not one of the questions"),
    ],
)
def test_an_impossible_hand_is_refused_with_its_cause(tally, cause):
    pool = Pool()
    with pytest.raises(BadInput, match=cause):
        pool.add_tally(**tally)
    assert len(pool) == 0


def test_pairs_alone_do_not_say_whether_there_were_twins():
    pool = Pool()
    for hand in (2, 6):
        pool.add_tally(hand=hand, pairs=1)
        pool.add_tally(hand=hand, pairs=0)
    pool.add_tally(hand=6, pairs=0, triplets=1)
    assert pool.counts("any_twins", hand=6) == {1: 1}
    assert pool.counts("any_twins", hand=2) == {0: 1, 1: 1}
    assert pool.counts("pairs", hand=6) == {0: 2, 1: 1}


def test_the_same_deal_and_seat_is_held_back_until_the_teacher_keeps_it():
    pool = Pool()
    pool.add_hand(held(), "room")
    assert pool.add_hand(held(seat=1), "room").added
    assert pool.add_hand(held(), "room").held
    again = pool.add_code(encode(held()))
    assert (len(again.held), len(pool)) == (1, 2)
    pool.keep(again)
    assert len(pool) == 3


def test_two_known_deals_that_happen_to_share_a_code_both_count():
    seen = {}
    deal = next(n for n in range(10_000) if seen.setdefault(encode(held(str(n))), n) != n)
    pool = Pool()
    pool.add_hand(held(str(seen[encode(held(str(deal)))])))
    assert pool.add_hand(held(str(deal))).added


def test_other_decks_and_sizes_are_kept_apart():
    pool = Pool()
    for hand in (held(), held(hand=24), held(sizes=[3] * 18)):
        pool.add_code(encode(hand))
    own = encode(held(sizes=[3] * 12))
    with pytest.raises(BadInput, match="another deck"):
        pool.add_code(own)
    pool.add_code(own, deck="12x3")
    assert pool.settings() == {("24x3", 18): 1, ("24x3", 24): 1, ("18x3", 18): 1, ("12x3", 18): 1}
    assert pool.counts("pairs", hand=18) == {4: 1}


def test_undo_and_redo_survive_a_restart(tmp_path):
    pool = Pool(tmp_path / "2B.jsonl")
    assert not pool.path.exists()
    for pairs in (1, 2, 3):
        pool.add_tally(hand=18, pairs=pairs)
    pool.undo(pool.recent(3)[-1][0])
    pool.undo()
    pool = Pool(pool.path)
    assert pool.counts("pairs", hand=18) == {2: 1}
    pool.redo()
    assert Pool(pool.path).counts("pairs", hand=18) == {2: 1, 3: 1}


def test_a_hand_that_was_undone_can_be_entered_again():
    pool = Pool()
    pool.add_code("444 210 991")
    pool.undo()
    assert pool.add_code("444 210 991").added
    assert pool.redo() == []


def test_a_file_of_version_1_opens(tmp_path):
    pool = Pool(shutil.copy(SAMPLE, tmp_path))
    assert pool.warnings() == []
    assert pool.counts("pairs", hand=18) == {2: 5, 3: 8, 4: 1}
    assert pool.counts("any_twins", hand=3, deck="4x3") == {1: 1}
    assert pool.guesses("pairs", hand=18) == [1, 2]
    assert pool.add_code("444 210 991").held
    assert "Niccolò" in pool.to_csv().decode()


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"\x00\xff my notes", "is damaged"),
        (b'{"format": "vichinghi-lab class", "version": 2}\n', "newer version"),
    ],
)
def test_a_file_that_we_cannot_read_is_never_touched(tmp_path, content, said):
    path = tmp_path / "2B.jsonl"
    path.write_bytes(content)
    Pool(path).add_tally(hand=18, pairs=1)
    again = Pool(path)
    assert (path.read_bytes(), again.path.name, len(again)) == (content, "2B (2).jsonl", 1)
    assert said in again.warnings()[0]


def test_a_damaged_or_unfinished_line_costs_only_itself(tmp_path):
    pool = Pool(tmp_path / "2B.jsonl")
    for pairs in range(5):
        pool.add_tally(hand=18, pairs=pairs)
    damaged = pool.path.read_bytes().replace(b'"pairs":1', b"\xff").replace(b'"pairs":2', b'"pairs":99')[:-20]
    pool.path.write_bytes(damaged)
    Pool(pool.path).add_tally(hand=18, pairs=7)
    again = Pool(pool.path)
    assert again.counts("pairs", hand=18) == {0: 1, 3: 1, 7: 1}
    assert "(3, 4, 6)" in again.warnings()[0]
    assert pool.path.read_bytes().startswith(damaged)


def test_hands_that_could_not_be_saved_are_saved_with_the_next(tmp_path):
    (tmp_path / "folder").write_text("a file in the way")
    pool = Pool(tmp_path / "folder" / "2B.jsonl")
    pool.add_tally(hand=18, pairs=1)
    assert "cannot be saved" in pool.warnings()[0]
    (tmp_path / "folder").unlink()
    pool.add_tally(hand=18, pairs=2)
    assert (pool.warnings(), len(Pool(pool.path))) == ([], 2)


def test_a_file_deleted_during_the_lesson_is_written_again_whole(tmp_path):
    pool = Pool(tmp_path / "2B.jsonl")
    pool.add_tally(hand=18, pairs=1)
    pool.path.unlink()
    pool.add_tally(hand=18, pairs=2)
    assert len(Pool(pool.path)) == 2


def test_two_notebooks_share_one_class(tmp_path):
    one, other = Pool(tmp_path / "2B.jsonl"), Pool(tmp_path / "2B.jsonl")
    one.add_hand(held())
    assert other.add_hand(held()).held
    other.add_tally(hand=18, pairs=2)
    one.refresh()
    assert one.counts("pairs", hand=18) == other.counts("pairs", hand=18) == {2: 1, 4: 1}


def test_threads_can_feed_and_listen_at_once(tmp_path):
    pool, heard = Pool(tmp_path / "2B.jsonl"), []
    stop = pool.subscribe(lambda: heard.append(len(pool)))
    with ThreadPoolExecutor(8) as threads:
        outcomes = list(threads.map(lambda n: pool.add_hand(held(str(n // 2)), "room"), range(400)))
    assert sum(len(outcome.added) for outcome in outcomes) == len(Pool(pool.path)) == max(heard) == 200
    stop()
    pool.undo()
    assert len(heard) == 400


def test_a_new_class_never_replaces_an_old_one(tmp_path):
    Pool(classes.start(tmp_path, "2B")).add_tally(hand=18, pairs=1)
    with pytest.raises(BadInput, match="already"):
        classes.start(tmp_path, "2b")
    assert classes.start(tmp_path, "../3/A?").parent == tmp_path
    assert classes.named(tmp_path, "con").name == "_con.jsonl"
    assert len(Pool(classes.named(tmp_path, "2B"))) == 1


def test_the_pool_loads_neither_jupyter_nor_a_spreadsheet_library():
    code = "import sys, vichinghi_lab.classdata; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"ipywidgets", "matplotlib", "numpy", "openpyxl", "tornado"} & set(loaded)
