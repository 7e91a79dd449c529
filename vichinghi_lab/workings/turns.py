"""Workings for the lone player."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction

from .. import strategies
from ..maths.lone_player import Board, Chain
from ..maths.progress import ticking
from ..maths.strategy import ALL, BOARDS, ROWS, Choices, Strategy, choices
from .formula import Term
from .hands import Sizes
from .slate import Slate


def expected_turns(slate: Slate, answer: Fraction, sizes: Sizes, hand: int, strategy: Strategy) -> None:
    slate.ask("turns.question", cards=slate.cards(hand), strategy=strategies.name(strategy, slate.lang))
    slate.mean("turns.mean", answer)
    chain, answers = Chain(sizes, hand), choices(strategy, hand)
    turns = chain.turns(answers)
    slate.step("turns.model")
    slate.step("turns.first")
    first = _by_rows(chain, Board(), answers, turns)
    for rows, (p, _) in first.items():
        slate.line(_named(slate, rows), slate.decimal(p))
    slate.step("turns.rule")
    if len({size for size in sizes if size >= 3}) == 1:
        slate.step("turns.backwards")
        for board in sorted(
            _reached(chain, answers), key=lambda board: _progress(_rows(board)), reverse=True
        ):
            equation = _equation(slate, board, _by_rows(chain, board, answers, turns))
            slate.line(_named(slate, _rows(board)), equation, slate.decimal(turns(board)))
    else:
        slate.step("turns.mixed", _equation(slate, Board(), first), slate.decimal(answer))


def best_strategy(slate: Slate, answer: Strategy, sizes: Sizes, hand: int) -> None:
    slate.ask("turns.best_question", cards=slate.cards(hand))
    chain = Chain(sizes, hand)
    slate.step("turns.model")
    slate.step("turns.count", slate.power(2, len(BOARDS)), 2 ** len(BOARDS), boards=len(BOARDS))
    slate.step("turns.compare")
    wanted = "; ".join(_named(slate, rows) for rows, yes in choices(answer, hand).items() if yes)
    best = strategies.name(answer, slate.lang) if answer in ALL else slate.words("turns.only", boards=wanted)
    for strategy in dict.fromkeys((*ALL, answer) if hand > 2 else (answer,)):
        name = best if strategy is answer else strategies.name(strategy, slate.lang)
        slate.line(name, slate.decimal(chain.turns(choices(strategy, hand))(Board())))
    slate.conclusion = slate.words("answer", answer=best)


Rows = tuple[int, int]
Onward = dict[Rows, tuple[Fraction, Fraction]]


def _rows(board: Board) -> Rows:
    return len(board.pairs), len(board.triplets)


def _progress(rows: Rows) -> tuple[int, int]:
    return rows[1], rows[0]


def _named(slate: Slate, rows: Rows) -> str:
    parts = [
        slate.words(f"count.{kind}", n=n) for kind, n in zip(("pairs", "triplets"), rows, strict=True) if n
    ]
    return ", ".join(parts) or slate.words("turns.empty")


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
        to_go = sum((moves[after] * turns(after) for after in ticking(boards)), Fraction(0)) / hands
        onward[rows] = Fraction(hands, moves.total()), to_go
    return onward


def _equation(slate: Slate, board: Board, onward: Onward) -> Term:
    leaving = {rows: move for rows, move in onward.items() if rows != _rows(board)}
    later = [slate.times(slate.decimal(p), slate.decimal(to_go)) for p, to_go in leaving.values() if to_go]
    changes = sum((p for p, _ in leaving.values()), Fraction(0))
    return slate.over(slate.shortened(slate.plus(1, *later)), slate.decimal(changes))
