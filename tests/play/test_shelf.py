"""An unfinished game is offered again, to the table that it belongs to."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from harness.games import Clock, damaged, ids, play_to_the_end, snapshot
from vichinghi_lab import Bot, Deck, Table
from vichinghi_lab.course import store
from vichinghi_lab.play import shelf
from vichinghi_lab.play.screen import Screen
from vichinghi_lab.play.setup import Setup, seated
from vichinghi_lab.play.shelf import Shelf

SAMPLES = Path(__file__).parents[1] / "samples"


class Memory(dict):
    writes = 0
    recall = dict.get

    def remember(self, key, value):
        self[key] = json.loads(json.dumps(value))
        self.writes += 1

    def forget(self, key):
        self.pop(key, None)


def table_at(memory, notebook="one.ipynb", cell="a", *, players=None, seed=7, taken=(), clock=None):
    deck = Deck.standard()
    setup = Setup(seated(players, deck, "hard"), deck, seed, 0, True, True)
    return Screen(setup, "en", clock or Clock(), Shelf(memory, setup, notebook, cell, taken))


def press(screen, *moves):
    for move in moves:
        assert screen.handle({"move": move}) is None
    return screen


def begun(screen):
    press(screen, "join", "go")
    twins = max(screen.referee.game.packs[0].families(), key=len)
    assert screen.handle({"move": "board", "cards": ids(twins[:2])}) is None
    return screen


@pytest.mark.parametrize("players", [1, 4, ["Ada", "Leo"], ["Ada", Bot(strategy=lambda p, t, h: p < 1)]])
def test_an_unfinished_game_is_offered_and_never_forced(players):
    memory = Memory()
    first = begun(table_at(memory, players=players))
    again = table_at(memory, players=players)
    assert snapshot(again.referee.game) == snapshot(table_at(Memory(), players=players).referee.game)
    assert again.state()["unfinished"]["turn"] == 1 and again.hands == first.hands != []
    press(again, "resume")
    assert snapshot(again.referee.game) == snapshot(first.referee.game) and again.hands == first.hands
    play_to_the_end(again)
    after = table_at(memory, players=players)
    assert after.state()["unfinished"] is None and after.hands == again.hands


def test_no_time_passes_while_a_game_is_on_offer_and_only_moves_are_written():
    memory, clock = Memory(), Clock()
    first = begun(table_at(memory, clock=clock))
    clock.run(lambda: first.handle({"move": "tick"}), 20)
    assert len(first.referee.log) > 3 and memory.writes <= len(first.referee.log)
    again, writes = table_at(memory, clock=clock), memory.writes
    clock.run(lambda: again.handle({"move": "tick"}), 600)
    assert memory.writes == writes
    assert press(again, "resume").referee.log == first.referee.log
    assert again.handle({"move": "tick"}) and again.referee.played == first.referee.log[-1]["t"]


def test_the_offer_stands_until_a_move_is_made_in_another_game():
    memory = Memory()
    begun(table_at(memory))
    assert press(table_at(memory), "join", "settings").state()["unfinished"]["aboard"] == 2
    press(table_at(memory), "join", "go")
    assert table_at(memory).state()["unfinished"]["aboard"] == 0


def test_a_resumed_game_keeps_its_place_in_the_seeds_series():
    memory = Memory()
    first = press(table_at(memory), "join")
    play_to_the_end(first)
    press(first, "again", "go")
    again = press(table_at(memory), "resume")
    for screen in (first, again):
        play_to_the_end(screen)
        press(screen, "again")
    assert again.referee.game.packs == first.referee.game.packs and len(again.hands) == 2


@pytest.mark.parametrize(
    ("place", "offered"),
    [
        ({"notebook": "two.ipynb"}, False),
        ({"cell": "b", "seed": 8}, False),
        ({"cell": "typed again"}, True),
        ({"seed": 8}, True),
    ],
)
def test_a_game_follows_its_cell_or_its_arguments_within_one_notebook(place, offered):
    memory = Memory()
    first = begun(table_at(memory))
    other = table_at(memory, **place)
    assert bool(other.state()["unfinished"]) == offered and other.hands == []
    press(other, "resume")
    assert other.hands == (first.hands if offered else [])
    assert sum("game" in value for value in memory.values()) == 1


@pytest.mark.parametrize("cell", ["a", "b"])
def test_two_tables_on_show_keep_a_game_each(cell):
    memory = Memory()
    begun(table_at(memory))
    taken = set(memory["tables"])
    second = table_at(memory, cell=cell, taken=taken)
    assert second.state()["unfinished"] is None
    press(second, "join", "go")
    assert table_at(memory).state()["unfinished"]["aboard"] == 2
    assert table_at(memory, cell=cell, taken=taken).state()["unfinished"]["aboard"] == 0


def test_the_shelf_is_bounded(monkeypatch):
    memory = Memory()
    for n in range(shelf.MAX_TABLES + 3):
        press(table_at(memory, f"{n}.ipynb"), "join", "go")
    assert len(memory) == shelf.MAX_TABLES + 1
    assert [bool(table_at(memory, f"{n}.ipynb").hands) for n in (2, 3)] == [False, True]

    monkeypatch.setattr(shelf, "MAX_HANDS_BYTES", 500)
    screen = press(table_at(memory), "join")
    for _ in range(3):
        play_to_the_end(screen)
        press(screen, "again")
    assert table_at(memory).hands == screen.hands[1:]
    press(screen, "go")
    monkeypatch.setattr(shelf, "MAX_GAME_BYTES", 100)
    assert press(screen, "stop").state()["turn"] == 2 and table_at(memory).state()["unfinished"]["turn"] == 1


def test_no_damage_to_the_shelf_keeps_a_table_from_opening():
    whole, rng, offers = Memory(), Random(1), 0
    begun(table_at(whole))
    (key,) = whole["tables"]
    for _ in range(100):
        memory = Memory(damaged(whole, rng))
        if part := rng.choice(["hands", "game", None]):
            memory[key] = {**whole[key], part: json.dumps(damaged(json.loads(whole[key][part]), rng))}
        screen = table_at(memory, cell=rng.choice("ab"))
        offers += bool(screen.state()["unfinished"])
        json.dumps([press(screen, "resume").state(), screen.hands], allow_nan=False)
    assert 10 < offers < 90


def send(table, *moves):
    for move in moves:
        table._on_message(None, {"move": move}, None)
    return table


def test_a_new_pupil_finds_no_game_and_undoing_it_brings_the_offer_back():
    table = send(Table(seed=7), "join", "go")
    store.start_afresh()
    send(table, "tick")
    assert (table.hands, table._state["unfinished"], Table(seed=7)._state["unfinished"]) == ([], None, None)
    store.bring_back()
    assert send(table, "resume").game.phase == "searching" and len(table.hands) == 1


def test_a_loaded_game_is_as_in_its_file_and_offers_what_was_played_since():
    played = send(Table.load(SAMPLES / "game-v1.json"), "resume", "ready")
    again = send(Table.load(SAMPLES / "game-v1.json"), "tick")
    assert again.game.phase == "waiting" != played.game.phase and again._state["own"]["offer"]
    assert snapshot(send(again, "unfinished").game) == snapshot(played.game)


def test_a_version_1_shelf_opens_whole(monkeypatch, tmp_path):
    monkeypatch.setenv("VICHINGHI_LAB_ANSWERS", str(shutil.copy(SAMPLES / "answers-table-1.json", tmp_path)))
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    table = Table(seed=7, timed=False)
    assert table.hands[0]["cards"] == ids(table.game.packs[0]) and table.game.turn == 1
    assert send(table, "resume").game.turn == 2
