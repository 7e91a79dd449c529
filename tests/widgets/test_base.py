"""The life cycle and the scripts that all widgets share, without a browser."""

import ipywidgets
import pytest
from anywidget import AnyWidget
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from ipywidgets.widgets.widget import _instances
from traitlets import Dict
from traitlets.config import Config

from vichinghi_lab.locales import BadInput, explain
from vichinghi_lab.widgets import assets, nulls
from vichinghi_lab.widgets.cell_bound import CellBound, discard


class Demo(CellBound, AnyWidget):
    state = Dict().tag(sync=True)
    problem = ""

    def __init__(self, lang=None, refuse=False, hands: list[int] = ()):
        if refuse:
            raise BadInput("engine.setup.language", given="xx", known="it")
        self.lang, self.hands = lang, list(hands)
        super().__init__()

    def show_error(self, sentence):
        self.problem = sentence

    def describe(self):
        return "Eighteen cards. " * 20


@pytest.fixture
def new_models():
    before = set(_instances)
    return lambda: set(_instances) - before


@pytest.fixture
def shell(monkeypatch):
    """A front end that sends no cell ids."""
    shell = InteractiveShell(config=Config({"HistoryManager": {"enabled": False}}), user_ns={"Demo": Demo})
    monkeypatch.setattr(InteractiveShell, "_instance", shell)
    return shell


def test_closing_leaves_no_model_behind_not_even_those_that_a_callback_made(new_models):
    widget = Demo()
    widget.guard(Demo)()
    assert len(new_models()) == 4
    widget.close()
    widget.close()
    assert not new_models()


def test_a_constructor_that_refuses_leaves_no_model_behind(new_models):
    with pytest.raises(BadInput):
        Demo(refuse=True)
    assert not new_models()


def test_an_argument_of_the_wrong_kind_is_refused_by_name_in_the_widgets_language():
    with pytest.raises(BadInput, match="hands") as refusal:
        Demo(lang="it", hands=3)
    assert str(refusal.value) == explain(refusal.value, "it") != explain(refusal.value, "en")


def test_a_widget_of_ours_that_was_only_lent_to_a_box_outlives_it():
    guest = Demo()
    discard(ipywidgets.HBox([guest]))
    assert not guest.closed


def test_none_stands_for_a_browser_kernels_null_both_ways(monkeypatch):
    monkeypatch.setattr(nulls, "_null", "NULL")
    widget, heard = Demo(), []

    def hear(sender, content, buffers):
        heard.append(content)

    widget.set_state({"state": {"a": ["NULL"]}})
    assert widget.state == {"a": [None]} and widget.get_state("state") == {"state": {"a": ["NULL"]}}
    for remove in (False, True):
        widget.on_msg(hear, remove)
        widget._handle_custom_msg({"row": "NULL"}, [])
    assert heard == [{"row": None}]


def test_discard_takes_layouts_styles_and_children(new_models):
    discard(ipywidgets.HBox([ipywidgets.Button()]))
    assert not new_models()


def test_a_bug_in_a_callback_is_shown_and_logged(callback_errors):
    widget = Demo("it")
    widget.guard(lambda: 1 / 0)()
    assert "storto" in widget.problem
    assert "ZeroDivisionError" in widget.problem
    assert "ZeroDivisionError" in callback_errors.pop()
    assert widget.guard(lambda x: x + 1)(1) == 2


def test_bad_input_in_a_callback_is_worded_in_the_widgets_language_and_is_no_bug(callback_errors):
    widget = Demo("it")
    widget.guard(Demo)(refuse=True)
    assert widget.problem == str(BadInput("engine.setup.language", "it", given="xx", known="it"))
    assert not callback_errors


def test_a_closed_widget_ignores_late_callbacks():
    widget, calls = Demo(), []
    late = widget.guard(calls.append)
    widget.close()
    late("click")
    assert not calls


def test_without_a_front_end_the_whole_description_is_shown_and_the_repr_is_stable():
    assert Demo()._repr_mimebundle_()["text/plain"] == "Eighteen cards. " * 20
    assert repr(Demo("it")) == "Demo(lang='it')"


def test_without_cell_ids_a_cell_is_known_by_its_text(shell):
    for source in ("a = Demo()\n", "first = a; b = Demo()", "a = Demo()\n"):
        shell.run_cell(source, store_history=True).raise_error()
    assert [shell.user_ns[name].closed for name in ("first", "a", "b")] == [True, False, False]


def test_showing_a_closed_widget_says_why_it_cannot_be(shell):
    widget = Demo("it")
    widget.close()
    with capture_output() as shown:
        widget._ipython_display_()
    assert [list(output.data) for output in shown.outputs] == [["text/plain"]]
    assert "è stata chiusa" in shown.outputs[0].data["text/plain"]


@pytest.fixture
def join(monkeypatch, tmp_path):
    def join(**modules):
        for name, source in {**modules, "internals": "export function forgivingLateness() {}"}.items():
            path = tmp_path / f"{name.replace('_', '/')}.js"
            path.parent.mkdir(exist_ok=True)
            path.write_text(source, encoding="utf-8")
        return assets.script.__wrapped__("game/main.js")

    monkeypatch.setattr(assets, "_WEB", tmp_path)
    return join


def test_modules_are_joined_once_each_and_before_those_that_import_them(join):
    joined = join(
        game_main='import {\n  b,\n} from "./b.js";\nimport { a } from "../a.js";\nexport default { a, b };',
        game_b='import { a } from "../a.js";\nexport async function b() {\n  const c = a;\n}',
        a="export const a = 1;\nconst { c, d: e } = {};",
    )
    assert [line for line in joined.splitlines() if line and not line.startswith("//")] == [
        "const a = 1;",
        "const { c, d: e } = {};",
        "async function b() {",
        "  const c = a;",
        "}",
        "const $widget = { a, b };",
        "function forgivingLateness() {}",
        "export default forgivingLateness($widget);",
    ]


@pytest.mark.parametrize(
    ("main", "other", "complaint"),
    [
        ('import { a } from "./b.js";\nfunction c() {}', "export const a = 1;\nlet c;", "both declare 'c'"),
        ('import { a } from "./b.js";\nclass c {}', "export let a;\nconst [x, c] = [];", "both declare 'c'"),
        ('import { a } from "./b.js";', "const a = 1;", "does not export"),
        ('import { a as z } from "./b.js";', "export const a = 1;", "does not export"),
        ('import * as b from "./b.js";', "", "cannot join"),
        ("const a = 1;\nexport { a };", "", "cannot join"),
        ('import { a } from "./b.js";', 'import { m } from "./main.js";', "import each other"),
        ('import { a } from "./b.js";\nexport default 1;', "export let a;\nexport default 2;", "default"),
    ],
)
def test_what_would_act_differently_once_joined_is_refused(join, main, other, complaint):
    with pytest.raises(ValueError, match=complaint):
        join(game_main=main, game_b=other)
