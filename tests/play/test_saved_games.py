import json
from pathlib import Path
from random import Random

import pytest

from harness.games import Clock, snapshot
from vichinghi_lab import Bot, Deck, Table
from vichinghi_lab.locales import BadInput
from vichinghi_lab.play import record
from vichinghi_lab.play.players import Person
from vichinghi_lab.play.referee import Referee, Settings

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


def test_no_damage_gives_anything_but_a_clear_message():
    rng, refused = Random(1), 0
    for _ in range(300):
        place = damaged = sample()
        while True:
            key = rng.choice(list(place) if isinstance(place, dict) else range(len(place)))
            if not isinstance(place[key], dict | list) or not place[key] or rng.random() < 0.25:
                break
            place = place[key]
        place[key] = rng.choice([None, -1, 99, 1.5, "x", [], {}, True, [[]], float("nan")])
        try:
            record.from_record(damaged)
        except BadInput as error:
            refused += "saved game" in str(error) or "newer" in str(error)
    assert refused > 200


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
