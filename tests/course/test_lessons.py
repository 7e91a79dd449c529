"""The notebooks and the teachers' plans, as files."""

import ast
import json
import re
from itertools import takewhile

import pytest

from harness.course import cells, files
from vichinghi_lab import Deck, Lesson, set_language
from vichinghi_lab.course import bank
from vichinghi_lab.launcher.generate import GENERATED, QUOTED, course

NOTEBOOKS, PLANS = files("??/*.ipynb"), files("??/*.md")
LESSONS = [path for path in NOTEBOOKS if re.match("(?!00)[0-9]", path.name)]
IN_ITALIAN = {"room": "aula", "class-plot": "grafico-della-classe", "print": "stampa"}
IN_ITALIAN |= {"your-own-explorer": "il-tuo-esploratore"}
DECK = Deck.standard()
# What a text may set by itself: small counts, the deck, the packs of a deal, the sizes of experiments,
# the lesson's length and the year's. Any other number is a result, and must come from the package.
GIVEN = {*range(11), len(DECK), len(DECK.families), len(DECK) // 4, len(DECK) // 6}
GIVEN |= {20, 25, 36, 50, 100, 200, 1000}
NOT_RESULTS = re.compile(
    r"<[^>]+>|\]\([^)]*\)|Common Core: .*|\b2012\b|90%|(step|passo) \d+|"
    r"\d+\+ \|$|(Ages|Dagli|Dai|From|A partire da) \d+|\b\d+\.[1-9]\b(?!%)",
    re.MULTILINE,
)


def name(path):
    return f"{path.parent.name}/{path.name}"


def markdown(path):
    if path.suffix == ".md":
        return GENERATED.sub("", path.read_text(encoding="utf-8"))
    return "\n".join(cell["source"] for cell in cells(path, "markdown"))


def sentences_in_code(path):
    """A problem without vikings sets numbers of its own, and test_steps.py checks its answer."""
    code = takewhile(lambda cell: "-remember" not in cell["id"], cells(path))
    nodes = [node for c in code if c["cell_type"] == "code" for node in ast.walk(ast.parse(c["source"]))]
    return [
        n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str) and " " in n.value
    ]


def in_italian(path):
    (twin,) = path.parents[1].glob(f"it/{IN_ITALIAN.get(path.stem, path.name[:3] + '*')}{path.suffix}")
    return twin


class _Wordless(ast.NodeTransformer):
    def visit_Constant(self, node):
        return ast.Constant("") if isinstance(node.value, str) else node

    def visit_JoinedStr(self, node):
        return ast.List(
            [part.value for part in node.values if isinstance(part, ast.FormattedValue)], ast.Load()
        )


def outline(text):
    """What two languages must share: headings, rows, items and everything quoted from the package."""
    return re.findall(r"^(#+|\||-|\d\.) ", text, re.MULTILINE), [m[1] for m in QUOTED.finditer(text)]


def test_each_language_has_a_start_page_a_guide_and_every_lesson_with_its_plan():
    for lang in ("en", "it"):
        for found in (files(f"{lang}/[0-9]*.ipynb"), files(f"{lang}/*.md")):
            assert [int(path.name[:2]) for path in found] == [0, *bank.LESSONS]


@pytest.mark.parametrize("path", [p for p in NOTEBOOKS + PLANS if p.parent.name == "en"], ids=name)
def test_the_two_languages_are_in_step(path):
    twin = in_italian(path)
    assert outline(markdown(path)) == outline(markdown(twin)) and markdown(path) != markdown(twin)
    if path.suffix == ".ipynb":
        for ours, theirs in zip(cells(path), cells(twin), strict=True):
            assert (ours["cell_type"], ours["metadata"]) == (theirs["cell_type"], theirs["metadata"])
            if ours["cell_type"] == "code":
                english, italian = (
                    ast.dump(_Wordless().visit(ast.parse(c["source"]))) for c in (ours, theirs)
                )
                assert english == italian


@pytest.mark.parametrize("path", NOTEBOOKS + PLANS, ids=name)
def test_every_number_and_label_is_the_packages(path):
    prose = [
        QUOTED.sub("", markdown(path)),
        *(sentences_in_code(path) if path.suffix == ".ipynb" else []),
    ]
    typed = re.findall(r"\d+(?:[.,/]\d+)?%?", NOT_RESULTS.sub("", "\n".join(prose)))
    assert [number for number in typed if not (number.isdigit() and int(number) in GIVEN)] == []


def test_no_generated_file_is_stale():
    stale = [name(path) for path, content in course().items() if path.read_text(encoding="utf-8") != content]
    assert stale == [], "run python -m vichinghi_lab.launcher.generate"


@pytest.mark.parametrize("path", NOTEBOOKS + PLANS, ids=name)
def test_every_link_leads_to_a_file_of_the_course(path):
    links = re.findall(r"\]\(([^)]+)\)", markdown(path))
    assert links and [link for link in links if not (path.parent / link).is_file()] == []


@pytest.mark.parametrize("path", LESSONS, ids=name)
def test_the_young_see_no_code_and_the_older_get_a_few_lines_to_change(path):
    visible = [cell for cell in cells(path, "code") if "jupyter" not in cell["metadata"]]
    headings = re.findall(r"^## (.*)", markdown(path), re.MULTILINE)
    assert bool(visible) == (Lesson.load(int(path.name[:2])).age >= 14)
    assert all(cell["source"].count("\n") < 16 for cell in visible)
    assert headings[:5] in (
        ["Play", "Predict", "Experiment", "Count", "Explain"],
        ["Gioca", "Prevedi", "Sperimenta", "Conta", "Spiega"],
    )
    assert "lessons/" not in markdown(path) and not any(cell["outputs"] for cell in cells(path, "code")[1:])


@pytest.mark.parametrize("path", LESSONS, ids=name)
def test_every_hidden_explanation_can_be_revealed(path):
    scope, revealed = {}, 0
    try:
        for cell in cells(path, "code"):
            *statements, last = ast.parse(cell["source"]).body
            exec(compile(ast.Module(statements, []), path.name, "exec"), scope)
            shown = eval(compile(ast.Expression(last.value), path.name, "eval"), scope)
            if type(shown).__name__ == "Guess":
                guess = shown._model
                assert shown.value is None
                guess.handle({"do": "submit", "text": "A" if guess.prediction.question.choices else "1.0"})
                guess.handle({"do": "reveal"})
                assert shown.value is not None
                revealed += '"told"' in json.dumps(guess.state())
    finally:
        set_language(None)
    assert revealed
