import copy
import pickle
import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import vichinghi_lab
from vichinghi_lab import Deck, Game, IllegalMove, exact, plots, set_language
from vichinghi_lab.classdata import Pool
from vichinghi_lab.locales import BadInput, Refusal, explain
from vichinghi_lab.locales.arguments import explaining

LINES = {
    "Game(['Ada', 'Leo']).stop(0)": "engine.move.not_searching",
    "Game(['Ada', 'Leo'], deals=3)": "arguments.list",
    "Game(['Ada', 'Leo'], deals=[3])": "arguments.inside",
    "Deck.standard().deal(73)": "engine.setup.hand",
    "exact.p_twins([3, 3], 2.5)": "maths.whole.hand",
    "Pool(3)": "arguments.text",
    "Pool().add_hand(3)": "arguments.dictionary",
    "Pool().keep(3)": "arguments.other",
    "Pool().set_guesses('pairs', 3, hand=18)": "arguments.list",
    "Pool().undo([3])": "arguments.text",
    "Pool().subscribe(3)": "arguments.other",
    "Table.load(3)": "arguments.text",
}
LINES_WITH_A_LANGUAGE = {
    "Table(seed=2.5, lang='it')": "engine.setup.seed",
    "Table(deck=Deck.build([3, 3]), lang='it')": "engine.setup.deck_too_small",
    "HandLab(hand=0, lang='it')": "explorer.error.whole",
    "HandLab(seed=2.5, lang='it')": "engine.setup.seed",
    "Exercises(1, seed=2.5, lang='it')": "engine.setup.seed",
    "ClassView(Pool(), deck=3, lang='it')": "arguments.",
    "simulate.tournament([], lang='it')": "maths.tournament.strategies",
    "working(exact.p_twins, [3], 4, lang='it')": "maths.whole.hand",
    "plots.plot_deck(3, lang='it')": "engine.setup.sizes",
    "plots.plot_hands(exact=0.5, lang='it')": "arguments.dictionary",
    "plots.plot_waits({2: 1}, ax=1, lang='it')": "arguments.other",
    "plots.plot_class_hands('coppie', [0, 1], lang='it')": "classdata.bad.question",
}


class Shell(InteractiveShell):
    def _showtraceback(self, etype, evalue, stb):
        self.shown = stb


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    main = sys.modules["__main__"]
    shell = Shell(
        config=Config(HistoryManager={"enabled": False}), ipython_dir=str(tmp_path_factory.mktemp("ipython"))
    )
    shell.push({name: getattr(vichinghi_lab, name) for name in vichinghi_lab.__all__} | {"Pool": Pool})
    yield shell
    sys.modules["__main__"] = main


@pytest.mark.parametrize(("line", "key"), (LINES | LINES_WITH_A_LANGUAGE).items())
def test_a_cell_shows_the_learners_line_and_the_sentence_in_the_right_language(shell, line, key):
    set_language("it" if line in LINES else "en")
    error = shell.run_cell(f"# a cell\n{line}").error_in_exec
    assert isinstance(error, Refusal) and error.key.startswith(key)
    assert shell.shown == [f"----> 2 {line}", "", explain(error, "it")]
    assert explain(error, "it") != explain(error, "en")
    for again in (copy.copy(error), copy.deepcopy(error), pickle.loads(pickle.dumps(error))):
        assert (type(again), again.args, str(again)) == (type(error), error.args, str(error))


def test_a_refusal_with_a_constructor_of_its_own_can_be_copied():
    class Rows(BadInput):
        def __init__(self, rows, count):
            super().__init__("engine.setup.players", players=count)
            self.rows = rows

    again = copy.copy(Rows([1, 2], 7))
    assert again.rows == [1, 2] and "7" in str(again)


def test_refusals_have_the_released_bases_and_attributes():
    with pytest.raises(ValueError) as move:
        Game(["Ada", "Leo"]).go(1)
    assert isinstance(move.value, IllegalMove)
    assert (move.value.reason, move.value.args) == ("not_leader", ("not_leader",))
    with pytest.raises(ValueError) as setup:
        Deck.standard().deal(73)
    assert (setup.value.reason, setup.value.details) == ("hand", {"hand": 73, "cards": 72})
    with pytest.raises(TypeError) as kind:
        exact.p_twins([3, 3], 2.5)
    assert (kind.value.args, kind.value.details["most"]) == (("whole.hand",), 6)


def test_only_an_argument_that_does_not_fit_is_blamed_and_only_after_a_failure():
    @explaining
    def halves(numbers: list[int], parts: int = 2) -> int:
        return numbers[0] // parts

    assert halves((8,), 2.0) == 4
    with pytest.raises(IndexError):
        halves([])
    with pytest.raises(TypeError, match="missing 1 required"):
        halves()
    with pytest.raises(BadInput, match="parts"):
        halves([8], "2")


def test_a_plot_function_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(plots.plot_hands)) is plots.plot_hands
