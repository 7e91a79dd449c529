import base64

import pytest

from harness.games import Clock, ids, play_to_the_end
from vichinghi_lab import Bot, Deck, Game, Table
from vichinghi_lab.classdata.codes import encode
from vichinghi_lab.play.screen import Screen
from vichinghi_lab.play.setup import SANDGLASS, Setup, seated


def screen_for(players=None, *, timed=True, seed=7, deck=None, join=True):
    deck, clock = deck or Deck.standard(), Clock()
    screen = Screen(Setup(seated(players, deck, "easy"), deck, seed, 0, timed, True), "en", clock)
    if join:
        screen.handle({"move": "join"})
    return screen, clock


@pytest.mark.parametrize("timed", [True, False])
@pytest.mark.parametrize(
    "players", [1, 2, 4, 6, ["Ada", "Leo"], [Bot(), "Ada", Bot(), "Leo"], list("ABCDEF")]
)
def test_every_kind_of_table_plays_to_a_win(players, timed):
    screen, _ = screen_for(players, timed=timed)
    play_to_the_end(screen)
    assert screen.state()["winner"] == screen.referee.game.winner is not None


def test_alone_you_have_18_cards_and_nobody_else_boards():
    screen, clock = screen_for(1)
    screen.handle({"move": "go"})
    assert len(screen.state()["pack"]) == 18
    clock.run(lambda: screen.handle({"move": "tick"}), 600)
    assert not any(any(board) for board in screen.referee.game.boards)


def test_a_shared_screen_hides_each_pack_until_its_owner_takes_over():
    screen, clock = screen_for(["Ada", "Leo"])
    game = screen.referee.game
    screen.handle({"move": "go"})
    assert screen.state()["pack"] == ids(game.packs[0])
    assert [hand["seat"] for hand in screen.hands] == [0]
    clock.run(lambda: screen.handle({"move": "tick"}), SANDGLASS + 100)
    assert (screen.state()["seat"], screen.state()["pack"], game.turn) == (1, [], 1)
    screen.handle({"move": "go"})
    assert screen.state()["pack"] == ids(game.packs[1]) and screen.state()["countdown"]["in"] == SANDGLASS


def test_each_person_at_a_shared_screen_gets_a_result_code():
    screen, _ = screen_for(["Ada", Bot(), "Leo"])
    screen.handle({"move": "go"})
    assert screen.state()["own"]["hands"] == []
    play_to_the_end(screen)
    given = [(hand["name"], hand["code"]) for hand in screen.state()["own"]["hands"]]
    assert given == list(zip(["Ada", "Leo"], map(encode, screen.hands), strict=True))


def test_no_time_passes_on_the_opening_screen():
    screen, clock = screen_for(join=False)
    clock.run(lambda: screen.handle({"move": "tick"}), 100)
    assert screen.referee.played == 0


def test_joining_with_the_defaults_keeps_the_game_and_the_seating():
    screen, _ = screen_for([Bot("hard"), "Ada", Bot("easy")], seed=None, join=False)
    game = screen.referee.game
    screen.handle({"move": "join", "choices": screen.state()["choices"]})
    assert screen.referee.game is game and screen.state()["seat"] == 1


def test_the_opening_screen_chooses_all_that_the_arguments_do():
    screen, _ = screen_for(join=False)
    choices = {"people": ["Ada"], "bots": 2, "level": "hard", "deck": "junior", "first": 2, "seed": " 12 "}
    screen.handle({"move": "join", "choices": {**choices, "timed": False, "assisted": False}})
    same = Table(players=["Ada", Bot("hard"), Bot("hard")], deck=Deck.junior(), first_leader=2, seed=12)
    assert (screen.referee.game.packs, screen.referee.game.leader) == (same.game.packs, 2)
    assert screen.referee.players[1:] == [Bot("hard")] * 2
    assert (screen.state()["timed"], screen.state()["assisted"]) == (False, False)


def test_first_deal_hands_are_remembered_across_games():
    screen, _ = screen_for()
    assert screen.hands == []
    packs = []
    for _ in range(2):
        packs.append(screen.referee.game.packs[0])
        play_to_the_end(screen)
        screen.handle({"move": "again"})
        screen.handle({"move": "again"})
    assert packs[0] == Game(list("ABCD"), seed=7).packs[0] != packs[1]
    assert [(h["cards"], h["pairs"], h["triplets"]) for h in screen.hands] == [
        (ids(pack), pack.pairs, pack.triplets) for pack in packs
    ]


def test_the_result_code_does_not_give_the_first_pack_away_during_its_search():
    screen, _ = screen_for()
    screen.handle({"move": "go"})
    assert screen.state()["firstHand"] is None
    screen.handle({"move": "stop"})
    assert screen.state()["firstHand"]["pairs"] == screen.hands[0]["pairs"]


def test_a_replay_goes_through_every_move_and_leaves_the_game_alone():
    screen, _ = screen_for()
    play_to_the_end(screen)
    end = screen.state()
    screen.handle({"move": "replay"})
    assert not any(any(player["board"]) for player in screen.state()["players"])
    screen.handle({"move": "replay", "step": 10**6})
    assert screen.state()["players"] == end["players"] and screen.state()["winner"] == end["winner"]
    screen.handle({"move": "back"})
    assert screen.state() == end


def test_a_damaged_file_loses_nothing():
    screen, _ = screen_for()
    screen.handle({"move": "go"})
    before = screen.state()
    notice = screen.handle({"move": "open", "content": base64.b64encode(screen.saved()[:900].encode())})
    assert "cut short" in notice["text"] and screen.state() == before


def test_a_small_deck_gets_as_many_bots_as_it_can_seat():
    assert len(Table(deck=Deck.build([3] * 7)).game.players) == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"players": 7}, "da 1 a 6"),
        ({"players": []}, "da 1 a 6"),
        ({"players": "Ada"}, "lista di nomi"),
        ({"players": ["Ada", 3]}, "lista di nomi"),
        ({"players": [Bot(), Bot()]}, "almeno una persona"),
        ({"players": ["A" * 41]}, "40 caratteri"),
        ({"deck": Deck.build([3] * 5)}, "troppo piccolo"),
        ({"deck": "junior"}, "non è un mazzo"),
        ({"first_leader": 4}, "da 0 a 3"),
        ({"players": 1, "first_leader": 1}, "da 0 a 0"),
        ({"level": "x"}, "livello"),
        ({"timed": "no"}, "True o False"),
        ({"seed": 0.5}, "seme"),
    ],
)
def test_a_bad_argument_is_refused_in_the_tables_language(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Table(lang="it", **arguments)


def test_without_a_front_end_the_table_is_readable_text():
    bundle = Table(seed=7, lang="en")._repr_mimebundle_()
    assert "You, Olaf, Astrid, Bjorn" in bundle["text/plain"] and "JupyterLab" in bundle["text/plain"]
    assert "Turn 1. With the ship: You." in bundle["text/plain"]
    assert repr(Table()) == repr(Table())


@pytest.mark.parametrize(
    ("name", "value", "lang"), [("LANG", "it_IT.UTF-8", "it"), ("LC_ALL", "de_DE", "en")]
)
def test_the_language_follows_the_locale_unless_it_is_given(monkeypatch, name, value, lang):
    for other in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(other, raising=False)
    monkeypatch.setenv(name, value)
    assert (Table().lang, Table(lang="en").lang, Table(lang="it-IT").lang) == (lang, "en", "it")
