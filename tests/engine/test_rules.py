from contextlib import contextmanager

import pytest

from harness.games import A, B, C, D, searching, snapshot
from vichinghi_lab import Deck, Game, IllegalMove, set_language


@contextmanager
def refused(game, reason):
    before = snapshot(game)
    with pytest.raises(IllegalMove) as caught:
        yield
    assert caught.value.reason == reason
    assert snapshot(game) == before


@pytest.mark.parametrize(
    ("seats", "size", "aside"), [(2, 36, 0), (3, 24, 0), (4, 18, 0), (5, 14, 2), (6, 12, 0)]
)
def test_packs_are_equal_and_the_rest_waits_aside(seats, size, aside):
    game = Game(list("ABCDEF")[:seats], seed=1)
    assert [len(pack) for pack in game.packs] == [size] * seats
    assert len(game.aside) == aside


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"players": ["A"]}, "2 to 6"),
        ({"players": list("ABCDEFG")}, "2 to 6"),
        ({"players": "AB"}, "list of names"),
        ({"deck": Deck.build([3] * 5 + [2] * 9)}, "need 6 families"),
        ({"deck": [3] * 24}, "not a deck"),
        ({"first_leader": 2}, "from 0 to 1"),
        ({"first_leader": -1}, "from 0 to 1"),
        ({"seed": 1.5}, "seed"),
        ({"deals": [[1, 2, 3]]}, "Deal 1"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Game(**{"players": ["A", "B"], **arguments})


def test_a_seed_deals_the_same_cards():
    assert Game(["A", "B"], seed=7).packs == Game(["A", "B"], seed=7).packs != Game(["A", "B"], seed=8).packs


def test_nobody_sees_a_pack_before_go():
    game = Game(["A", "B"], seed=1, first_leader=1)
    assert game.phase == "waiting" and not game.view(0).pack
    with refused(game, "not_searching"):
        game.board(0, game.packs[0][:2])
    with refused(game, "not_leader"):
        game.go(0)
    game.go(1)
    assert game.phase == "searching" and game.view(0).pack == game.packs[0]
    with refused(game, "already_searching"):
        game.go(1)


def test_twins_take_the_first_free_row_or_the_one_named():
    game = searching([*A, *B])
    game.board(0, A[:2], row=1)
    game.board(0, B)
    assert game.boards[0] == (B, A[:2], ())
    assert len(game.packs[0]) == 13


def test_a_lone_viking_cannot_open_a_row():
    game = searching(A)
    for row in (None, 0):
        with refused(game, "lone_viking"):
            game.board(0, A[:1], row)


def test_a_lone_viking_may_join_a_pair():
    game = searching(A)
    game.board(0, A[:2])
    game.board(0, A[2:], row=0)
    assert game.boards[0][0] == A


def test_with_no_free_row_a_new_set_stays_in_the_pack():
    game = searching([*A, *B, *C, *D])
    for family in (A, B, C):
        game.board(0, family[:2])
    with refused(game, "no_free_row"):
        game.board(0, D)


@pytest.mark.parametrize(
    ("cards", "row", "reason"),
    [
        ([], None, "wrong_number_of_cards"),
        ([*C, D[0]], None, "wrong_number_of_cards"),
        ([C[0], C[0]], None, "card_twice"),
        ([D[0], D[1]], None, "not_in_pack"),
        ([C[0], A[0]], None, "not_in_pack"),
        ([C[0], [1]], None, "not_in_pack"),
        (C, 3, "no_such_row"),
        (C, -1, "no_such_row"),
        (C, 2.0, "no_such_row"),
        (C[:1], 0, "row_full"),
        (C[:2], 1, "row_taken"),
    ],
)
def test_a_malformed_boarding_changes_nothing(cards, row, reason):
    game = searching([*A, *B, *C, D[0]], D[1:])
    game.board(0, A)
    game.board(0, B[:2])
    with refused(game, reason):
        game.board(0, cards, row)


@pytest.mark.parametrize("seat", [-1, 4, None, True, "0"])
def test_only_the_tables_seats_exist(seat):
    game = searching()
    with refused(game, "no_such_seat"):
        game.view(seat)


def test_twins_who_have_boarded_stay():
    game = searching([*A, *B])
    game.board(0, A)
    game.board(0, B[:2])
    for row, reason in enumerate(["twins_stay", "twins_stay", "row_empty"]):
        with refused(game, reason):
            game.take_down(0, row)


def test_a_wrong_row_boards_and_comes_down_into_the_pack():
    game = searching([A[0], B[0], C[0]])
    pack = set(game.packs[0])
    game.board(0, [A[0], B[0], C[0]])
    game.take_down(0, 0)
    assert set(game.packs[0]) == pack and not game.boards[0][0]


def test_a_wrong_third_card_does_not_free_a_row():
    game = searching([*A, B[0]])
    game.board(0, [A[0], B[0], A[1]])
    game.take_down(0, 0)
    assert game.boards[0][0] == A[:2] and B[0] in game.packs[0]


def test_only_a_true_triplet_of_this_turn_lets_another_player_stop():
    game = searching([], [], [*A, *B[:2], C[0]])
    game.board(2, [*B[:2], C[0]])
    with refused(game, "no_triplet_yet"):
        game.stop(2)
    game.board(2, A)
    game.stop(2)
    game.go(1)
    with refused(game, "no_triplet_yet"):
        game.stop(2)


def test_packs_and_ship_pass_to_the_left():
    game = searching()
    packs = list(game.packs)
    game.stop(0)
    assert game.packs == [packs[3], *packs[:3]]
    assert (game.leader, game.phase) == (1, "waiting")


def test_after_a_lap_all_loose_cards_are_dealt_again():
    game = Game(list("ABCDE"), seed=1, first_leader=3)
    aside = game.aside
    for turn in range(5):
        assert len(game.deals) == 1 and game.aside == aside
        game.go(game.leader)
        if turn == 0:
            game.board(0, game.packs[0][:3])
        game.stop(game.leader)
    assert [len(pack) for pack in game.packs] == [13] * 5 and len(game.aside) == 4
    assert {card.id for card in aside} <= set(game.deals[1])
    assert game.leader == 3


def test_three_triplets_win_nothing_until_the_call_which_may_come_between_turns():
    game = searching([*A, *B, *C])
    for family in (A, B):
        game.board(0, family)
    with refused(game, "rows_not_full"):
        game.claim(0)
    game.board(0, C)
    game.stop(0)
    assert game.winner is None
    assert game.claim(0) is True
    assert (game.phase, game.winner) == ("over", 0)
    with refused(game, "game_over"):
        game.go(1)


def test_after_a_false_call_wrong_rows_come_down_and_play_goes_on():
    game = searching([*A, *B, *C, *D])
    game.board(0, A)
    game.board(0, [*B[:2], D[0]])
    game.board(0, [B[2], C[0], D[1]])
    assert game.claim(0) is False
    assert game.boards[0] == (A, B[:2], ())
    assert (game.phase, game.winner, len(game.packs[0])) == ("searching", None, 13)


def test_the_game_ends_with_no_winner_when_nobody_can_finish():
    deck = Deck.build([4] * 6, seed=1)
    family = deck.families[0]
    game = searching(family[:2], family[2:], deck=deck, seats=2)
    game.board(0, family[:2])
    assert game.phase == "searching"
    game.board(1, family[2:])
    assert (game.phase, game.winner) == ("over", None)


def test_the_game_goes_on_while_one_player_can_finish():
    deck = Deck.build([2] + [3] * 6, seed=1)
    game = searching(deck.families[0], deck=deck, seats=2)
    game.board(0, deck.families[0])
    assert game.phase == "searching"


def test_a_refusal_reads_in_the_users_language():
    game = searching()
    set_language("it")
    try:
        with pytest.raises(IllegalMove, match="Per dire STOP"):
            game.stop(1)
    finally:
        set_language(None)
