import base64
import json
import re
from pathlib import Path
from random import Random

import pytest

from harness.games import Clock, damaged, snapshot
from vichinghi_lab import Bot, Deck, Table
from vichinghi_lab.play import record
from vichinghi_lab.play.players import Declining, Person
from vichinghi_lab.play.referee import Referee, Settings
from vichinghi_lab.play.screen import Screen
from vichinghi_lab.play.setup import Setup

SAMPLE = Path(__file__).parents[1] / "samples" / "game-v1.json"


def sample():
    return json.loads(SAMPLE.read_text(encoding="utf-8"))


def test_a_version_1_file_opens_whole():
    table = Table.load(SAMPLE)
    game = table.game
    assert game.players[0] == "Niccolò" and game.deck == Deck.standard()
    assert (game.turn, game.phase, game.leader, len(game.deals)) == (6, "waiting", 1, 2)
    assert [[card.id for card in row] for row in game.boards[1]] == [[63, 68, 3], [], []]
    assert table.hands[0]["cards"] == sample()["log"][0]["cards"][:18]


def test_the_stored_deals_count_and_not_the_seed():
    other = record.from_record({**sample(), "seed": "another"})
    assert snapshot(other.game) == snapshot(record.from_record(sample()).game)


def test_a_game_saved_at_any_moment_opens_the_same():
    clock = Clock()
    deck = Deck.build([3, 4, 2] * 6, seed=3)
    referee = Referee([Bot("easy")] * 3, deck, 5, 1, Settings(assisted=False), clock=clock)
    while referee.game.phase != "over":
        clock.run(referee.tick, 40)
        again = record.from_record(record.loads(record.dumps(record.to_record(referee)).encode()))
        assert snapshot(again.game) == snapshot(referee.game) and again.log == referee.log
    assert len(referee.game.deals) > 1


def test_a_log_cut_after_any_entry_still_opens():
    whole = sample()
    turns = [
        record.from_record({**whole, "log": whole["log"][:n]}).game.turn for n in range(1, len(whole["log"]))
    ]
    assert turns == sorted(turns) and turns[-1] > 4


def test_moves_made_from_python_are_saved_too(tmp_path):
    table = Table(seed=7)
    table.game.go(0)
    table.game.board(0, table.game.packs[0][:2])
    table.save(tmp_path / "game.json")
    assert snapshot(Table.load(tmp_path / "game.json").game) == snapshot(table.game)


def test_a_bots_own_strategy_is_saved_without_code():
    bot = Bot(strategy=lambda pairs, triplets, hand: pairs == 0 and hand < 20)
    again = record.from_record(record.to_record(Referee([Person(), bot]))).players[1]
    assert [again.boards_a_pair(*case) for case in [(0, 1, 19), (0, 1, 20), (1, 0, 5)]] == [
        True,
        False,
        False,
    ]


def test_reading_a_stored_strategy_does_not_run_it_for_every_hand(monkeypatch):
    asked = []
    monkeypatch.setattr(Declining, "__call__", lambda _, *case: asked.append(case) or True)
    bot = {"kind": "bot", "name": "", "level": "easy", "declines": [[0, 1, 5]]}
    log = [sample()["log"][0], *[{"move": "seat", "seat": 1, "player": bot, "t": 0.0}] * 50]
    assert record.from_record({**sample(), "log": log}).log == log
    assert len(asked) <= 50 + len(sample()["players"])  # once for each bot that is made


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_again_by_an_editor_opens_the_same(tmp_path, encoding):
    path = tmp_path / "game.json"
    path.write_bytes(
        json.dumps(sample(), indent=4, ensure_ascii=False).replace("\n", "\r\n").encode(encoding)
    )
    assert Table.load(path).game.players == Table.load(SAMPLE).game.players


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\x00", "not a saved game"),
        (b'{"cells": []}', "not a saved game"),
        (b'["vichinghi-game"]', "not a saved game"),
        (b"[" * 100_000 + b'"vichinghi-game"', "damaged"),
        (b" " * 2_000_001, "too big"),
        (SAMPLE.read_bytes()[:-40], "cut short"),
        ({"version": 2}, "newer"),
        ({"deck": []}, "first deal"),
        ({"deck": [{"face": [0, 0, 0, 9], "cards": []}]}, "its deck"),
        ({"players": [{"kind": "robot", "name": ""}]}, "its players"),
        ({"settings": {"timed": "yes"}}, "its settings"),
        ({"settings": {"turn_limit": 10**400}}, "its settings"),
        ({"log": []}, "a deal is missing"),
        ({"log": [sample()["log"][0], {"move": "stop", "seat": 0, "t": 1}]}, "entry 2 .* breaks the rules"),
        ({"log": [e for e in sample()["log"] if e.get("number") != 2]}, "entry .* cannot be read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_gets_its_cause(tmp_path, content, cause):
    path = tmp_path / "game.json"
    path.write_bytes(content if isinstance(content, bytes) else json.dumps({**sample(), **content}).encode())
    with pytest.raises(ValueError, match=cause):
        Table.load(path)


def opens(content):
    """Whether a table takes the file. If so it must go on working, and if not say why in its own words."""
    clock, deck = Clock(), Deck.standard()
    screen = Screen(Setup((Person(),), deck, 1, 0, True, True), "en", clock)
    notice = screen.handle({"move": "open", "content": base64.b64encode(content)})
    if notice:
        assert re.match("This (saved game|file|game) |A table needs", notice["text"])
        return False
    for move in ("resume", "go", "tick", "done", "replay", "settings"):
        screen.handle({"move": move})
        json.dumps(screen.state(), allow_nan=False, ensure_ascii=False).encode()
    record.from_record(record.loads(screen.saved().encode()))
    return True


def test_any_damage_to_a_part_ends_in_a_game_or_a_clear_refusal():
    rng = Random(1)
    opened = sum(opens(json.dumps(damaged(sample(), rng)).encode()) for _ in range(200))
    assert 5 < opened < 100


def test_any_damage_to_the_bytes_ends_in_a_game_or_a_clear_refusal():
    rng, whole, opened = Random(2), SAMPLE.read_bytes(), 0
    for _ in range(200):
        at = rng.randrange(len(whole))
        patch = rng.choice([b"", b" ", b"9" * 5000, rng.randbytes(3), whole[at - 40 : at]])
        opened += opens(whole[:at] + patch + whole[at + rng.choice([0, 1, 50, len(whole)]) :])
    assert 0 < opened < 100


def test_saving_replaces_a_saved_game_but_no_other_file(tmp_path):
    essay, game = tmp_path / "essay.txt", tmp_path / "game.json"
    essay.write_text("my homework")
    for seed in (1, 2):
        Table(seed=seed).save(game)
    assert json.loads(game.read_text())["seed"] == 2
    with pytest.raises(ValueError, match="Choose another name"):
        Table().save(essay)
    with pytest.raises(ValueError, match="cannot be saved"):
        Table().save(tmp_path / "no" / "folder.json")
    with pytest.raises(ValueError, match="non c’è"):
        Table.load(tmp_path / "nothing.json", lang="it")
    assert essay.read_text() == "my homework" and sorted(tmp_path.iterdir()) == [essay, game]
