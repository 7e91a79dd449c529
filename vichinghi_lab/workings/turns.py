"""Workings for the lone player."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction

from .. import strategies
from ..maths.lone_player import Board, Chain
from ..maths.strategy import ALL, BOARDS, ROWS, Choices, Strategy, choices
from .formula import Term
from .hands import Sizes
from .sheet import Sheet


def expected_turns(sheet: Sheet, answer: Fraction, sizes: Sizes, hand: int, strategy: Strategy) -> None:
    sheet.ask("turns.question", cards=sheet.cards(hand), strategy=strategies.name(strategy, sheet.lang))
    sheet.mean("turns.mean", answer)
    chain, answers = Chain(sizes, hand), choices(strategy, hand)
    turns = chain.turns(answers)
    sheet.step("turns.model")
    sheet.step("turns.first")
    first = _by_rows(chain, Board(), answers, turns)
    for rows, (p, _) in first.items():
        sheet.line(_named(sheet, rows), sheet.decimal(p))
    sheet.step("turns.rule")
    if len({size for size in sizes if size >= 3}) == 1:
        sheet.step("turns.backwards")
        for board in sorted(
            _reached(chain, answers), key=lambda board: _progress(_rows(board)), reverse=True
        ):
            equation = _equation(sheet, board, _by_rows(chain, board, answers, turns))
            sheet.line(_named(sheet, _rows(board)), equation, sheet.decimal(turns(board)))
    else:
        sheet.step("turns.mixed", _equation(sheet, Board(), first), sheet.decimal(answer))


def best_strategy(sheet: Sheet, answer: Strategy, sizes: Sizes, hand: int) -> None:
    sheet.ask("turns.best_question", cards=sheet.cards(hand))
    chain = Chain(sizes, hand)
    sheet.step("turns.model")
    sheet.step("turns.count", sheet.power(2, len(BOARDS)), 2 ** len(BOARDS), boards=len(BOARDS))
    sheet.step("turns.compare")
    wanted = "; ".join(_named(sheet, rows) for rows, yes in choices(answer, hand).items() if yes)
    best = strategies.name(answer, sheet.lang) if answer in ALL else sheet.words("turns.only", boards=wanted)
    for strategy in dict.fromkeys((*ALL, answer) if hand > 2 else (answer,)):
        name = best if strategy is answer else strategies.name(strategy, sheet.lang)
        sheet.line(name, sheet.decimal(chain.turns(choices(strategy, hand))(Board())))
    sheet.conclusion = sheet.words("answer", answer=best)


Rows = tuple[int, int]
Onward = dict[Rows, tuple[Fraction, Fraction]]


def _rows(board: Board) -> Rows:
    return len(board.pairs), len(board.triplets)


def _progress(rows: Rows) -> tuple[int, int]:
    return rows[1], rows[0]


def _named(sheet: Sheet, rows: Rows) -> str:
    parts = [
        sheet.words(f"count.{kind}", n=n) for kind, n in zip(("pairs", "triplets"), rows, strict=True) if n
    ]
    return ", ".join(parts) or sheet.words("turns.empty")


def _reached(chain: Chain, answers: Choices) -> list[Board]:
    boards = [Board()]
    for board in boards:
        boards += [
            new for new in chain.moves(board, answers) if new not in boards and len(new.triplets) < ROWS
        ]
    return boards


def _by_rows(chain: Chain, board: Board, answers: Choices, turns: Callable[[Board], Fraction]) -> Onward:
    """For each (pairs, triplets) after one turn: its probability, and the mean turns still to go from it."""
    moves, alike = chain.moves(board, answers), defaultdict(list)
    for after in sorted(moves, key=lambda after: _progress(_rows(after))):
        alike[_rows(after)].append(after)
    onward = {}
    for rows, boards in alike.items():
        hands = sum(moves[after] for after in boards)
        to_go = sum((moves[after] * turns(after) for after in boards), Fraction(0)) / hands
        onward[rows] = Fraction(hands, moves.total()), to_go
    return onward


def _equation(sheet: Sheet, board: Board, onward: Onward) -> Term:
    leaving = {rows: move for rows, move in onward.items() if rows != _rows(board)}
    later = [sheet.times(sheet.decimal(p), sheet.decimal(to_go)) for p, to_go in leaving.values() if to_go]
    changes = sum((p for p, _ in leaving.values()), Fraction(0))
    return sheet.over(sheet.shortened(sheet.plus(1, *later)), sheet.decimal(changes))
