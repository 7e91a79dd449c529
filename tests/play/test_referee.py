import json

import pytest

from harness.games import DECK, A, B, C, Clock, D, deal_with, ids
from vichinghi_lab import Bot, Deck, IllegalMove
from vichinghi_lab.play import seat
from vichinghi_lab.play.players import Nobody, Person
from vichinghi_lab.play.referee import MAX_TICK, Referee, Settings

USUAL = [Person(), *[Bot("hard")] * 3]


def table(players=USUAL, packs=(), leader=0, **settings):
    clock = Clock()
    deals = [deal_with(*packs, seats=len(players))]
    return Referee(players, DECK, 987654321, leader, Settings(**settings), clock=clock, deals=deals), clock


def board(referee, who, cards, **more):
    return seat.answer(referee, who, {"move": "board", "cards": ids(cards), **more}, "en")


def look_alike(card):
    return next(other for other in DECK if len(other.face.differences(card.face)) == 1)


def test_a_long_silence_counts_as_one_short_tick():
    referee, clock = table()
    clock.now += 600
    assert referee.tick() == MAX_TICK


def test_two_views_that_both_tick_do_not_speed_the_game_up():
    referee, clock = table()
    clock.run(lambda: (referee.tick(), referee.tick()), 10)
    assert referee.played == 10


def test_a_paused_game_stands_still_and_hides_the_pack():
    referee, clock = table()
    referee.move(0, {"move": "go"})
    referee.pause()
    log = list(referee.log)
    clock.run(referee.tick, 200)
    assert referee.log == log and seat.state(referee, 0, "en")["pack"] == []
    assert seat.answer(referee, 0, {"move": "stop"}, "en")["reason"] == "paused"


def test_a_bot_with_the_ship_calls_go_after_a_pause_or_as_soon_as_people_are_ready():
    referee, clock = table(leader=1)
    clock.run(referee.tick, 5)
    assert referee.game.phase == "waiting"
    clock.run(referee.tick, 2)
    assert referee.game.phase == "searching"
    referee, _ = table(leader=1)
    referee.move(0, {"move": "ready"})
    assert referee.game.phase == "searching"


def test_a_bot_warns_before_it_calls_stop():
    referee, clock = table([Person(), Bot("easy"), Nobody(), Nobody()], leader=1)
    referee.move(0, {"move": "ready"})
    clock.run(referee.tick, 200, until=referee.countdown)
    assert referee.countdown()["call"] == "stop"
    clock.run(referee.tick, 4)
    assert referee.game.turn == 1
    clock.run(referee.tick, 2)
    assert referee.game.turn == 2


def test_with_no_clock_no_bot_moves_or_ends_the_turn_before_you_are_done():
    referee, clock = table(packs=[[], [*A, *B]], leader=1, timed=False)
    clock.run(referee.tick, 300)
    assert referee.game.phase == "waiting"
    referee.move(0, {"move": "ready"})
    clock.run(referee.tick, 1000)
    assert referee.game.turn == 1 and not any(any(board) for board in referee.game.boards)
    referee.move(0, {"move": "stop"})
    assert referee.game.turn == 2 and any(referee.game.boards[1])


def test_with_no_clock_the_turn_waits_for_every_person():
    referee, _ = table([Person(), Person()], timed=False)
    referee.move(0, {"move": "go"})
    referee.move(0, {"move": "stop"})
    assert referee.game.turn == 1
    referee.move(1, {"move": "stop"})
    assert referee.game.turn == 2


def test_assisted_play_refuses_a_wrong_set_and_names_the_trait():
    stranger = look_alike(A[0])
    referee, _ = table(packs=[[*A, stranger]])
    referee.move(0, {"move": "go"})
    notice = board(referee, 0, [A[0], stranger])
    assert notice["traits"] == list(A[0].face.differences(stranger.face))
    assert notice["text"].startswith("Not twins! Look at the ") and not any(referee.game.boards[0])
    board(referee, 0, A[:2])
    assert board(referee, 0, [stranger])["cards"] == ids([*A[:2], stranger])


def test_classic_play_lets_it_board_and_finds_it_at_the_check_which_halts_play():
    referee, clock = table(packs=[[*A, *B, *C, D[0]]], assisted=False)
    referee.move(0, {"move": "go"})
    for cards in (A, B, [*C[:2], D[0]]):
        assert board(referee, 0, cards) is None
    referee.move(0, {"move": "claim"})
    check = seat.state(referee, 1, "en")["calls"][-1]
    assert not check["won"] and [row["odd"] for row in check["rows"]] == [[], [], [D[0].id]]
    assert board(referee, 0, C[2:])["reason"] == "checking"
    clock.run(referee.tick, 5)
    board(referee, 0, C[2:])
    referee.move(0, {"move": "claim"})
    assert referee.game.winner == 0


@pytest.mark.parametrize("assisted", [True, False])
def test_a_single_card_goes_to_its_own_pair(assisted):
    referee, _ = table(packs=[[*A, *B]], assisted=assisted)
    referee.move(0, {"move": "go"})
    for cards in (A[:2], B[:2], B[2:]):
        board(referee, 0, cards)
    assert referee.game.boards[0] == (A[:2], B, ())


def test_two_stops_at_once_end_one_turn():
    referee, _ = table([Person(), Person()], packs=[[], A])
    referee.move(0, {"move": "go"})
    board(referee, 1, A)
    referee.move(0, {"move": "stop", "turn": 1})
    referee.move(1, {"move": "go", "turn": 2})
    assert seat.answer(referee, 1, {"move": "stop", "turn": 1}, "en")["reason"] == "too_late"
    assert (referee.game.turn, referee.game.phase) == (2, "searching")


@pytest.mark.parametrize(
    "move",
    [
        {},
        {"move": ["go"]},
        {"move": "board"},
        {"move": "board", "cards": "12"},
        {"move": "board", "cards": [-1, 72]},
        {"move": "board", "cards": [{}, None]},
        {"move": "board", "cards": ids(A), "row": "0"},
        {"move": "take_down", "row": []},
        {"move": "take_down"},
    ],
)
def test_a_malformed_move_is_refused_like_any_other(move):
    referee, _ = table(packs=[A])
    referee.move(0, {"move": "go"})
    with pytest.raises(IllegalMove):
        referee.move(0, move)
    assert referee.log[-1]["move"] == "go"


def test_a_table_does_not_hang_on_a_leader_who_is_away():
    referee, clock = table([Person(), Person()])
    referee.set_away(0)
    clock.run(referee.tick, 90)
    assert referee.game.turn == 2


def test_a_table_waits_when_everybody_is_away():
    referee, clock = table(leader=1)
    referee.set_away(0)
    clock.run(referee.tick, 90)
    assert referee.game.phase == "waiting" and referee.played == 0


def test_a_seat_is_sent_no_other_pack_and_no_seed():
    referee, clock = table(leader=1)
    game, checked = referee.game, 0
    while game.phase != "over":
        clock.run(referee.tick, 5)
        seat.answer(referee, 0, {"move": "go" if game.phase == "waiting" else "done"}, "en")
        state = seat.state(referee, 0, "en")
        assert state["pack"] == (ids(game.packs[0]) if game.phase == "searching" else [])
        assert [player["board"] for player in state["players"]] == [[ids(r) for r in b] for b in game.boards]
        assert all(set(call) <= {"n", "move", "seat", "new_deal", "won", "rows"} for call in state["calls"])
        assert "987654321" not in json.dumps(state)
        checked += 1
    assert checked > 2


def test_a_hint_shows_one_twin_and_then_all():
    deck = Deck.build([3] * 6 + [1] * 40, seed=1)
    first, singles = deck.families[0], [family[0] for family in deck.families[6:]]
    deals = [deal_with([*first, *singles[:26]], deck=deck, seats=2)]
    referee = Referee([Person(), Nobody()], deck, deals=deals)
    hint = lambda **more: seat.answer(referee, 0, {"move": "hint", **more}, "en")  # noqa: E731
    assert hint()["cards"] == []
    referee.move(0, {"move": "go"})
    assert hint()["cards"] == ids(first[:1]) and hint(more=True)["cards"] == ids(first)
    board(referee, 0, first[:2])
    assert hint()["cards"] == ids(first[:2]) and hint(more=True)["cards"] == ids(first)
    board(referee, 0, first[2:])
    assert hint()["reason"] == "nothing"


def test_after_a_turn_a_seat_learns_the_twins_that_it_missed():
    referee, _ = table(packs=[[*A, *B]])
    referee.move(0, {"move": "go"})
    board(referee, 0, A[:2])
    twins = sum(len(family) > 1 for family in referee.game.packs[0].families())
    referee.move(0, {"move": "stop"})
    missed = seat.state(referee, 0, "en")["missed"]
    assert missed[0] == {"cards": ids(A[2:]), "pair": ids(A[:2]), "room": True}
    assert {"cards": ids(B), "pair": [], "room": True} in missed
    assert len(missed) == twins + 1 and sum(find["room"] for find in missed) == 3
