import runpy
import subprocess
import sys
from fractions import Fraction
from itertools import count, cycle, repeat

import numpy as np
import pytest

from vichinghi_lab import Deck, exact, set_language, simulate, strategies, working
from vichinghi_lab.locales import explain
from vichinghi_lab.strategies import always

D = [3] * 24
GOOD_CALLS = [
    (exact.hand_distribution, D, 18),
    (exact.p_twins, D, 18, 2),
    (exact.twins_curve, D, 2),
    (exact.certain_at, D, 2),
    (exact.p_twin_of_mine, D, 18),
    (exact.expected_pairs, D, 18),
    (exact.expected_triplets, D, 18),
    (exact.waiting_time, D, 2),
    (exact.expected_draws, D, 2),
    (exact.p_birthday, 365, 23, 2),
    (exact.birthday_curve, 365, 23, 2),
    (exact.p_my_birthday, 365, 23),
    (exact.shared_traits, 4, 3),
    (exact.hiding_places, D, 4),
    (exact.p_third_twin, 70, 18),
    (exact.third_twin_wait, 70),
    (exact.expected_wait, 70),
    (exact.expected_turns, D, 18, always),
    (exact.best_strategy, D, 18),
    (lambda *given: simulate.hands(*given, seed=1), D, 18, 10),
    (lambda *given: simulate.hand_sequence(*given, seed=1).tolist(), D, 18, 10),
    (lambda *given: simulate.waiting_times(*given, seed=1), D, 10),
    (lambda *given: simulate.third_twin_waits(*given, seed=1), 70, 10),
    (lambda *given: simulate.birthdays(*given, seed=1), 365, 23, 10),
    (lambda *given: simulate.event(*given, seed=1), D, 18, len, 10),
    (lambda *given: simulate.lone_turns(*given, seed=1), D, 18, always, 10),
    (simulate.frequency, 3, 10),
]


def refusal(call):
    with pytest.raises((ValueError, TypeError)) as refused:
        call()
    english, italian = (explain(refused.value, lang) for lang in ("en", "it"))
    assert english != italian and len(english) < 300
    return refused.value


@pytest.mark.parametrize("call", GOOD_CALLS)
def test_every_argument_refuses_what_is_not_a_whole_number_in_range(call):
    function, *arguments = call
    wrong = {TypeError: [2.0, 2.5, float("nan"), True, np.True_, "3", None], ValueError: [-1, 10**5000]}
    for at, good in enumerate(arguments):
        for kind, values in wrong.items() if not callable(good) else ():
            for value in values:
                given = [*arguments[:at], [3, value] if good is D else value, *arguments[at + 1 :]]
                assert isinstance(refusal(lambda given=given: function(*given)), kind)


@pytest.mark.parametrize("call", GOOD_CALLS)
def test_a_deck_any_iterable_and_numpy_integers_give_the_same_answer(call):
    function, *arguments = call
    for sizes in (Deck.standard(), iter(D), np.array(D, np.uint8), dict(enumerate(D)).values()):
        given = [sizes if good is D else np.int16(good) if type(good) is int else good for good in arguments]
        assert function(*given) == function(*arguments)


def crashes(pairs, triplets, hand):
    return 1 / pairs > 0


tosses = cycle([True, False, False, True, True])


@pytest.mark.parametrize(
    ("key", "call"),
    [
        ("sizes", lambda: exact.p_twins(24, 3)),
        ("sizes", lambda: exact.p_twins("333", 3)),
        ("sizes", lambda: exact.p_twins({3: 24}, 3)),
        ("sizes", lambda: exact.p_twins({3, 2}, 3)),
        ("sizes", lambda: exact.p_twins(Deck, 3)),
        ("whole.size", lambda: exact.p_twins([3, 0], 1)),
        ("cards", lambda: exact.p_twins(count(1), 1)),
        ("cards", lambda: exact.p_twins(repeat(1), 1)),
        ("cards", lambda: exact.p_twins([3] * 667, 1)),
        ("whole.hand", lambda: exact.p_twins(D, 73)),
        ("whole.at_least", lambda: exact.p_twins(D, 3, 0)),
        ("endless_wait", lambda: exact.expected_draws(D, 4)),
        ("endless_wait", lambda: simulate.waiting_times([], 5)),
        ("no_pair", lambda: exact.hiding_places([], 2)),
        ("places", lambda: exact.third_twin([16, 54])),
        ("no_such_place", lambda: exact.third_twin({"mine": 5}, {"main": 1})),
        ("whole.seen", lambda: exact.third_twin({"mine": 5}, {"mine": 6})),
        ("nowhere_to_hide", lambda: exact.third_twin({"mine": 5}, {"mine": 5})),
        ("notice", lambda: exact.third_twin({"mine": 5}, notice=75)),
        ("notice", lambda: exact.third_twin({"mine": 5}, notice=-(10**400))),
        ("notice", lambda: exact.third_twin({"mine": 5}, notice=float("nan"))),
        ("too_few_families", lambda: exact.best_strategy([9, 3, 2], 5)),
        ("never_wins", lambda: simulate.lone_turns(D, 2, strategies.triplets_only, 5)),
        ("too_long.distribution", lambda: exact.hand_distribution(range(1, 63), 900)),
        ("too_long.birthday", lambda: exact.p_birthday(10**9, 5000, 2000)),
        ("too_long.birthday", lambda: exact.birthday_curve(10**9, 5000)),
        ("too_long.turns", lambda: exact.expected_turns(range(1, 45), 100, always)),
        (
            "too_long.search",
            lambda: exact.third_twin({1: 2000}, {1: 9}, missing=1000, notice=Fraction(1, 7**999)),
        ),
        ("too_long.trials", lambda: simulate.hands([2, 3, 4, 5, 6] * 100, 1000, 10**9)),
        ("too_long.trials", lambda: simulate.lone_turns(D, 3, strategies.triplets_only, 10**6)),
        ("too_long.game", lambda: simulate.lone_turns([3] * 3 + [1] * 1900, 3, strategies.triplets_only, 1)),
        ("seed", lambda: simulate.hands(D, 3, 5, seed=1.5)),
        ("seed", lambda: simulate.hands(D, 3, 5, seed=np.arange(3))),
        ("progress", lambda: simulate.hands(D, 3, 5, progress="yes")),
        ("tally", lambda: simulate.mean({(1, 0): 5})),
        ("strategy.not_a_function", lambda: exact.expected_turns(D, 18, True)),
        ("strategy.arguments", lambda: exact.expected_turns(D, 18, lambda pairs: True)),
        ("strategy.failed", lambda: simulate.tournament([always, crashes])),
        ("strategy.answer", lambda: exact.expected_turns(D, 18, lambda *_: None)),
        ("strategy.answer", lambda: exact.expected_turns(D, 18, lambda *_: "no")),
        ("strategy.changes_its_mind", lambda: exact.expected_turns(D, 18, lambda *_: next(tosses))),
        ("strategy.choices", lambda: strategies.from_choices({(3, 0): True})),
        ("event.not_a_function", lambda: simulate.event(D, 3, False, 5)),
        ("event.arguments", lambda: simulate.event(D, 3, lambda: True, 5)),
        ("event.failed", lambda: simulate.event(D, 3, lambda cards: cards + 1, 5)),
        ("event.answer", lambda: simulate.event(D, 3, lambda cards: None, 5)),
        ("event.answer", lambda: simulate.event(D, 3, sorted, 5)),
        ("event.answer", lambda: simulate.event(D, 3, lambda cards: (card for card in cards), 5)),
        ("tournament.strategies", lambda: simulate.tournament(always)),
        ("tournament.strategies", lambda: simulate.tournament(repeat(always))),
        ("whole.games", lambda: simulate.tournament([always] * 2, 0)),
    ],
)
def test_a_refusal_names_its_cause(key, call):
    assert refusal(call).key == f"maths.{key}"


@pytest.mark.parametrize(
    ("key", "call"),
    [
        ("unknown", lambda: working(exact.p_twins(D, 18))),
        ("unknown", lambda: working(exact.hand_distribution(D, 18))),
        ("arguments", lambda: working(exact.p_twins, D)),
        ("no_outcomes", lambda: working(exact.p_twins, D, 18, outcome=3)),
        ("outcome", lambda: working(exact.hand_distribution, D, 18, outcome=3)),
        ("outcome", lambda: working(exact.waiting_time, D, outcome=-1)),
        ("outcome", lambda: working(exact.third_twin, {"mine": 4}, outcome=["mine"])),
    ],
)
def test_a_working_that_cannot_be_written_says_why(key, call):
    assert refusal(call).key == f"working.{key}"


def test_a_faulty_strategy_is_quoted_with_its_arguments_in_the_users_language():
    set_language("it")
    error = refusal(lambda: exact.expected_turns(D, 18, crashes))
    assert str(error).startswith(
        "La strategia crashes(0, 0, 18) si è fermata con un errore. ZeroDivisionError"
    )
    assert isinstance(error.__cause__, ZeroDivisionError)


def test_a_working_refuses_in_its_own_language():
    set_language("en")
    assert "da 0 a 72" in str(refusal(lambda: working(exact.p_twins, D, 73, lang="it")))


@pytest.mark.parametrize(("sizes", "hand"), [(D, 18), ([3] * 333, 500), ([2, 3, 4, 5, 6] * 50, 250)])
def test_a_hundred_million_hands_are_within_the_limits(sizes, hand):
    def stop(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate.hands(sizes, hand, 100_000_000, progress=stop)


def test_exact_answers_and_their_workings_do_not_load_numpy():
    script = (
        "import sys; from vichinghi_lab import chance, exact, strategies, working;"
        "working(exact.expected_turns, [3] * 24, 18, strategies.always); sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_a_notebook_shows_the_learners_own_lines_and_the_sentence_but_none_of_our_code(tmp_path):
    cell = tmp_path / "cell.py"
    lines = ["def mine(hand):", "    return hand.pair", "simulate.event([3, 3], 2, mine, 10)"]
    cell.write_text("\n".join(lines), encoding="utf-8")
    error = refusal(lambda: runpy.run_path(str(cell), {"simulate": simulate}, "__main__"))
    assert error._render_traceback_() == [f"----> 3 {lines[2]}", "----> 2 return hand.pair", "", str(error)]
