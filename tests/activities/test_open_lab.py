import json
from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import comb, sqrt
from random import Random

import pytest

from harness.activities import Memory, do, lock, model, moves, shown
from vichinghi_lab import Deck, exact
from vichinghi_lab.activities import parts
from vichinghi_lab.activities.open_lab.bags import BAGS
from vichinghi_lab.activities.open_lab.problem import EXAMPLES, problem_of
from vichinghi_lab.activities.open_lab.reckoning import Reckoning
from vichinghi_lab.activities.open_lab.working import worked
from vichinghi_lab.locales import BadInput, text

TINY = Deck.build([3, 2, 2, 1], seed=1)
TOO_LARGE = {"bag": "vikings", "draws": 12, "event": [{"what": "alike"}, {"of": "nose1", "n": 4}]}


def lab(problem=None, deck=None, **more):
    return model("OpenLab", deck, **{"guess": False, "problem": problem, **more})


def said(explorer):
    return " ".join(part["text"] for part in shown(explorer, "words"))


def built_at_random(count):
    """Questions that taps on the builder lead to, with few draws."""
    rng, explorer = Random(1), lab(deck=TINY)
    while count:
        controls = {}
        for move in moves(explorer):
            if move["do"] in ("build", "extend", "unbuild"):
                controls.setdefault((move["do"], move["of"]), []).append(move)
        move = rng.choice(rng.choice([*controls.values()]))
        if move["of"] in ("draws", "red", "blue", "green", "yellow"):
            move["value"] = rng.randint(1, 3)
        explorer.handle(move)
        if explorer.problem["draws"] > 3:
            explorer.handle({"do": "build", "of": "draws", "value": 2})
        count -= 1
        yield explorer


def printed(program, capsys):
    exec(program, {"deck": TINY})
    return Fraction(capsys.readouterr().out.strip())


def test_the_answer_is_that_of_plain_enumeration_and_of_the_python_that_is_shown(capsys):
    seen = Counter()
    for explorer in built_at_random(250):
        problem = problem_of(explorer.problem, TINY)
        items, answer = problem.bag.items, Reckoning(problem).finish().answer
        assert problem.to_data() == json.loads(json.dumps(explorer.problem))
        if len(items) ** problem.draws <= 2000:
            every = (
                product(items, repeat=problem.draws)
                if problem.replace
                else permutations(items, problem.draws)
            )
            values = [outcome.value for outcome in map(problem.outcome, every) if outcome.given]
            assert answer == (Fraction(sum(values), len(values)) if values else None), explorer.problem
        if answer is not None:
            assert printed(shown(explorer, "code")[0]["source"], capsys) == answer, explorer.problem
        seen.update([problem.name, *(piece.what for piece in problem.pieces), *problem.events])
    assert {*BAGS, "count", "draw", "sum", "highest", "alike", "A₁", "H"} <= set(seen)


def test_every_line_of_a_working_is_true_and_every_view_can_be_drawn():
    for explorer in built_at_random(150):
        count = Reckoning(problem_of(explorer.problem, TINY)).finish()
        if count.answer is None:
            continue
        for step in worked(count, "it")._steps:
            for line in step.lines:
                assert len({side.value for side in line.sides}) == 1, (explorer.problem, line.label)
        if count.has_tree:
            assert sum(ways for _, ways, _ in count.paths) % count.drawing.total == 0
        other = lab(explorer.problem, TINY, exact=True, lang="it")
        for view in ("space", "tree", "table"):
            other.set("view", view)
            assert json.dumps(other.state(), allow_nan=False)


@pytest.mark.parametrize(
    ("problem", "answer"),
    [
        ("six", Fraction(11, 36)),
        ("sum", 7),
        ("heads", Fraction(3, 8)),
        ("cups_or_figure", Fraction(19, 40)),
        ("second_red", Fraction(3, 5)),
        ("both_heads", Fraction(1, 3)),
        ("same_suit", Fraction(9, 39)),
        ("ambo", Fraction(2, 801)),
        ("twins", exact.p_twins([3] * 24, 8)),
        ({"bag": "lotto", "played": 6, "draws": 6, "event": {"n": 6}}, Fraction(1, comb(90, 6))),
        ({"bag": "cards", "draws": 5, "event": {"of": "ace"}}, 1 - Fraction(comb(36, 5), comb(40, 5))),
        ({"bag": "vikings", "draws": 18, "event": {"what": "alike", "n": 3}}, exact.p_twins([3] * 24, 18, 3)),
        (
            {"bag": "vikings", "draws": 9, "replace": True, "event": {"what": "alike"}},
            exact.p_birthday(24, 9),
        ),
    ],
)
def test_the_books_problems_are_answered_as_soon_as_they_are_asked(problem, answer):
    explorer = lab(problem)
    assert explorer.state()["wait"] is None and explorer.data["exact_value"] == float(answer)


@pytest.mark.parametrize(
    "problem",
    [
        {"bag": "cards", "draws": 10, "event": [{"of": "ace"}, {"of": "cups", "n": 3}]},
        {
            "bag": "cards",
            "draws": 5,
            "event": [{"what": "different", "n": 4}, {"what": "difference", "n": 6}],
        },
        "ambo",
    ],
)
def test_the_python_groups_a_bag_that_is_too_large_to_list(problem, capsys):
    data = lab(problem).data
    assert float(printed(data["python"], capsys)) == data["exact_value"]


@pytest.mark.parametrize(
    ("problem", "english", "italian"),
    [
        ("six", "You throw 2 dice. How likely is it that you get at least one 6?", "che esca almeno un 6?"),
        (
            "cups_or_figure",
            "you get a card of cups or you get a picture card?",
            "di coppe oppure esca una figura?",
        ),
        (
            "second_red",
            "3 red balls and 2 blue balls. You draw 2,",
            "la seconda estratta sia una pallina rossa",
        ),
        (
            "both_heads",
            "two heads, given that you get at least",
            "escano esattamente due teste, sapendo che esce",
        ),
        ({"draws": 2, "event": {"not": True}}, "you do not get even one 6?", "non esca nemmeno un 6?"),
        (
            {"draws": 2, "event": {"is": "exactly", "n": 0}},
            "do not get even one 6?",
            "non esca nemmeno un 6?",
        ),
        (
            {"draws": 2, "event": {"is": "at_most", "n": 0, "not": True}},
            "you get at least one 6",
            "esca almeno",
        ),
        ({"event": {"of": "even", "not": True}}, "do not get an even number", "non esca un numero pari"),
        (
            {"draws": 2, "event": {"what": "alike", "is": "exactly"}},
            "get two equal numbers",
            "escano due numeri",
        ),
        (
            {"bag": "vikings", "event": {"of": "eyes2"}},
            "a viking with angry eyes",
            "con gli occhi arrabbiati",
        ),
    ],
)
def test_a_question_reads_back_as_a_sentence(problem, english, italian):
    assert english in lab(problem).data["sentence"] and italian in lab(problem, lang="it").data["sentence"]


@pytest.mark.parametrize("lang", ["en", "it"])
def test_the_lesson_on_given_uses_the_letters_of_the_labs_working(lang):
    count = Reckoning(problem_of("both_heads", TINY)).finish()
    assert "P(E | H)" in worked(count, lang).text and "P(E | H)" in text(lang, "lesson10.given.text")


def test_no_two_alike_is_said_without_at_least():
    problem = {"bag": "dice", "draws": 2, "event": [{"what": "alike", "n": 2, "not": True}]}
    assert "che non escano due numeri uguali?" in lab(problem, lang="it").data["sentence"]


def test_a_working_that_opens_with_combinations_does_not_go_on_with_paths():
    problem = {"bag": "cards", "draws": 3, "event": [{"of": "ace", "is": "at_least", "n": 1}]}
    written = worked(Reckoning(problem_of(problem, TINY)).finish(), "it")
    assert "combinazioni" in written.text and "percorsi" not in written.text
    assert written.answer == 1 - Fraction(comb(36, 3), comb(40, 3))


@pytest.mark.parametrize("tosses", [5, 6, 7])
def test_repeated_trials_are_worked_by_the_books_formula_however_few_they_are(tosses):
    problem = {"bag": "coins", "draws": tosses, "event": {"of": "heads", "is": "exactly", "n": 3}}
    written = worked(Reckoning(problem_of(problem, TINY)).finish(), "en")
    assert f"C({tosses}, 3) × (1/2)³" in written.text
    assert written.answer == Fraction(comb(tosses, 3), 2**tosses)


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_trials_come_near_the_exact_law(name):
    (explorer := lab(name)).draw(10_000)
    data = explorer.data
    kept = sum(data["counts"].values())
    assert data["trials"] == 10_000 and explorer.exact
    for value, p in data["exact"].items():
        assert abs(data["counts"].get(value, 0) - kept * p) < 4 * sqrt(kept * p * (1 - p))


def test_one_trial_comes_out_an_item_at_a_time_and_counts_only_at_its_end():
    explorer, steps = lab("heads"), []
    explorer.handle({"do": "draw", "of": 1})
    while explorer.busy:
        table = shown(explorer, "chart")[0]["chart"]["table"]
        steps.append((sum(row[1] == "?" for row in table), explorer.data["trials"]))
        explorer.step()
    assert steps == [(4, 0), (3, 0), (2, 0), (1, 0)] and explorer.data["trials"] == 1


def test_each_new_question_asks_for_a_guess_and_an_old_one_remembers_it():
    lock(explorer := lab(guess=True, store=Memory()), "30%")
    do(explorer, "exact", value=True)
    do(explorer, "building")
    do(explorer, "build", "draws", 3)
    assert explorer.guess is None and not shown(explorer, "chart") and "3 dice" in explorer.describe()
    do(explorer, "build", "draws", 2)
    assert explorer.guess == Fraction(3, 10) and not explorer.exact


@pytest.mark.parametrize(
    ("problem", "key"),
    [
        ("six", "5858ca523756"),
        ("sum", "b2c98e7b5c9a"),
        ("cups_or_figure", "1908d2783b03"),
        ("second_red", "250013c02ad9"),
        ("both_heads", "6d28eadb94f3"),
        ("ambo", "37d1543bc586"),
        ("twins", "e89d995c18a7"),
        ({"draws": 3, "quantity": {"what": "highest"}, "given": {"of": "odd"}}, "3427a9ee3e51"),
        ({"bag": "coins", "event": {"of": "tails"}, "join": "or"}, "7dd549431511"),
        (
            {
                "bag": "cards",
                "draws": 3,
                "event": [
                    {"of": "ace"},
                    {"what": "alike", "not": True},
                    {"what": "sum", "is": "at_most", "n": 12},
                ],
                "join": "or",
                "given": [{"of": "cups"}, {"what": "draw", "n": 2, "of": "king", "not": True}],
            },
            "6481aae4c3a6",
        ),
    ],
)
def test_a_guess_is_kept_under_the_key_that_it_always_had(problem, key):
    assert lab(problem, guess=True).lock.key == f"explorer.OpenLab.{key}"


def test_an_experiment_saved_by_an_earlier_release_is_taken_up():
    heads = {"what": "count", "of": "heads", "is": "at_least", "n": 1, "not": False}
    problem = {"bag": "coins", "draws": 2, "replace": True, "event": [heads | {"is": "exactly", "n": 2}]}
    saved = {
        "options": {"problem": problem | {"join": "and", "given": [heads]}, "exact": False, "view": "tree"},
        "done": [[[0, 3]], [[1, 0], [2, 0], [3, 0]], 3, 3, 0.0, False],
    }
    (explorer := lab()).restore(saved)
    assert explorer.saved() == saved and explorer.data["counts"] == {0: 3}


def test_an_impossible_condition_is_explained_and_no_guess_is_asked_for():
    explorer = lab({"draws": 1, "given": [{"of": "even"}, {"of": "odd"}]}, guess=True)
    assert "It never happens that you get an even number and you get an odd number." in said(explorer)
    assert not shown(explorer, "question") and explorer.data["exact_value"] is None
    do(explorer, "building")
    do(explorer, "unbuild", "given 1")
    assert shown(explorer, "question")


def test_past_the_limit_the_lab_says_so_and_still_simulates():
    (explorer := lab(TOO_LARGE)).draw(1000)
    assert "more than 60,000 different draws" in said(explorer) and "simulate.law" in explorer.data["python"]
    assert explorer.data["exact_value"] is None and 0 < explorer.data["sample_value"] < 1


def test_a_long_count_goes_in_slices_and_outlives_a_new_start():
    explorer = lab({"draws": 10, "quantity": {"what": "sum"}}, exact=True)
    assert explorer.state()["wait"] == 0 and shown(explorer, "progress")
    do(explorer, "clear")
    assert not shown(explorer, "progress") and explorer.data["exact_value"] == 35


def test_the_table_crosses_the_event_with_the_condition():
    rows = shown(lab("both_heads", exact=True, view="table"), "table")[0]["rows"]
    assert [[int(cell.split()[0]) for cell in row[1:]] for row in rows[1:]] == [
        [1, 0, 1],
        [2, 1, 3],
        [3, 1, 4],
    ]


def test_a_measure_with_too_many_values_gives_way_to_the_nearest():
    do(explorer := lab({"draws": 3, "quantity": {"what": "product"}}), "building")
    assert explorer.data["exact_value"] == 3.5**3
    do(explorer, "build", "draws", 4)
    assert explorer.problem["quantity"] == {"what": "sum"}


def test_the_last_ball_stays_in_the_urn():
    do(explorer := lab({"bag": {"red": 1}}), "building")
    do(explorer, "build", "red", 0)
    assert explorer.problem["bag"] == {"red": 1} and "at least one ball" in said(explorer)


@pytest.mark.parametrize(
    ("problem", "says"),
    [
        ("poker", "'six', 'sum'"),
        ({"dice": 2}, "not 'dice'"),
        ({"bag": {"pink": 2}}, "not 'pink'"),
        ({"bag": {"red": 0}}, "at least one ball"),
        ({"bag": {"red": 2}, "draws": 3}, "from 1 to 2, not 3"),
        ({"bag": "coins", "event": {"what": "sum"}}, "not 'sum'"),
        ({"event": "draw[0] == 6"}, "from 1 to 6 pieces"),
        ({"event": [{}] * 7}, "from 1 to 6 pieces"),
        ({"given": [{"pieces": []}]}, "from 1 to 6 pieces"),
        ({"given": [{"pieces": [{}] * 5}] * 3}, "up to 12 pieces in all"),
        ({"event": [{}, {"pieces": [{}, {"pieces": [{}, {}]}]}]}, "only pieces"),
        ({"event": {"pieces": [{}], "join": "xor"}}, "'and', 'or', 'one'"),
        ({"event": {"pieces": [{}], "of": "six"}}, "not 'of'"),
        ({"event": [{"of": "print(1)"}]}, "'six', 'five'"),
        ({"event": [{}], "quantity": {}}, "not both"),
    ],
)
def test_a_problem_that_makes_no_sense_is_refused_by_name(problem, says):
    with pytest.raises(BadInput, match=says):
        lab(problem)


def test_the_projector_keeps_the_opening_question_apart_from_the_classs_own():
    (pupil := lab("six")).draw(100)
    first = pupil.data["sample_value"]
    pupil.set("problem", "second_red")
    pupil.draw(100)
    hidden, revealed = (parts.stack(*lab("six").together([], [pupil.result()], on)) for on in (False, True))
    assert pupil.result()["first"] == first
    assert [page["parts"][-1]["rows"][1][2] for page in (hidden, revealed)] == ["?", "60%"]


@pytest.mark.parametrize(("view", "says"), [("tree", "Multiply"), ("space", "20 equally likely")])
def test_the_projector_shows_why_only_with_the_answer(view, says):
    hidden, revealed = (json.dumps(lab("second_red", view=view).together([], [], on)) for on in (False, True))
    assert says in revealed and says not in hidden


def test_the_projector_has_the_two_way_table_only_with_the_answer():
    hidden, revealed = (
        [
            part["rows"]
            for part in parts.walk(parts.stack(*lab("cups_or_figure").together([], [], on)))
            if "rows" in part
        ]
        for on in (False, True)
    )
    assert not hidden
    assert [row[1:] for row in revealed[0][1:]] == [["3", "7", "10"], ["9", "21", "30"], ["12", "28", "40"]]


def test_the_python_for_one_draw_names_it_plainly():
    assert "return draw[1] == 'red'" in lab("second_red").data["python"]
