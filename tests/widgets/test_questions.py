import json
import re
from fractions import Fraction
from pathlib import Path

import pytest
from ipywidgets import HTML
from ipywidgets.widgets.widget import _instances

from harness.activities import shown
from vichinghi_lab import Deck, Exercise, Exercises, Explain, Guess, exact, working
from vichinghi_lab.course import bank, store
from vichinghi_lab.locales import BadInput

ROOT = Path(__file__).parents[2]


def ask(widget, action, text="", key=None, place=None):
    """Send what a question's form sends, and give back the question's state."""
    widget._handle_custom_msg({"do": action, "text": text, "place": place, "key": key}, [])
    return part(widget, "question")["state"]


def part(widget, kind):
    return shown(widget._model, kind)[0]


def press(widget, name, of=None, value=None):
    widget._handle_custom_msg({"do": name, "of": of, "value": value}, [])


def sent(widget):
    return json.dumps(widget._model.state(), ensure_ascii=False)


def offered(state):
    return [action["do"] for action in state["actions"]]


def test_feedback_comes_first_then_hints_then_the_working():
    exercise = Exercise("3.2")
    assert not ask(exercise, "show")["working"]["steps"]
    state = ask(exercise, "submit", "3/72")
    assert ("replacement" in state["remarks"][0], state["hints"], offered(state)) == (True, [], ["hint"])
    assert len(ask(exercise, "submit", "1/2")["hints"]) == 1
    assert offered(ask(exercise, "hint")) == ["show"]
    assert "2/71" not in sent(exercise) + exercise.describe()
    assert "2/71" in ask(exercise, "show")["working"]["steps"][-1]
    assert not exercise.solved
    assert ask(exercise, "submit", "2 su 71")["closed"]
    assert exercise.solved


def test_a_slip_of_the_keyboard_does_not_cost_the_star():
    lesson = Exercises(3)
    for typed in ("", "6 7", "1.000", "6"):
        ask(lesson, "submit", typed)
    assert part(lesson, "crew")["seats"][0][0] == "star"


@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize("number", bank.LESSONS)
def test_every_lesson_can_be_played_to_a_full_crew(number, lang):
    lesson = Exercises(number, lang=lang)
    for question in bank.exercises(number, lang=lang):
        assert not part(lesson, "crew")["cheer"]
        ask(lesson, "submit", question.answer_text, place=int(question.answer) if question.choices else None)
        ask(lesson, "next")
    assert part(lesson, "crew")["cheer"]
    assert len(Exercises(number, lang="it" if lang == "en" else "en").solved) == len(bank.exercises(number))


def test_a_message_for_a_question_that_has_gone_is_ignored():
    lesson = Exercises(3)
    old = part(lesson, "question")["posed"]["key"]
    press(lesson, "go", value=2)
    assert ask(lesson, "submit", "66", key=old)["typed"] == ""


def test_a_register_number_gives_own_numbers_in_every_lesson_and_loses_nothing():
    lesson = Exercises(3)
    ask(lesson, "submit", "6")
    press(lesson, "numbers", value="zero")
    assert "whole number" in sent(lesson)
    press(lesson, "numbers", value=" 17 ")
    assert lesson.solved == []
    assert bank.exercise("5.2", seed=17).prompt in Exercises(5).describe()
    assert bank.exercise("5.2", seed=2).prompt in Exercises(5, seed=2).describe()
    press(lesson, "new_numbers")
    assert store.recall("numbers") >= 100
    press(lesson, "standard")
    assert lesson.solved == ["3.1"]


def test_a_new_pupil_is_asked_first_then_clears_every_widget_and_can_undo_it():
    lesson, guess = Exercises(3), Guess("How many?", 3, explanation="Because.")
    ask(lesson, "submit", "6")
    ask(guess, "submit", "2")
    ask(guess, "reveal")
    for action in (["sure"], ["ask", "afresh"], ["stay"], ["sure"], ["ask", "afresh"]):
        press(lesson, *action)
        assert lesson.solved == ["3.1"]
    press(lesson, "sure")
    assert (lesson.solved, guess.value, "Because" in sent(guess)) == ([], None, False)
    press(lesson, "ask", "undo")
    press(lesson, "sure")
    assert (lesson.solved, guess.value, "Because" in sent(guess)) == (["3.1"], 2, True)


def test_a_guess_typed_as_a_fraction_is_shown_as_typed():
    assert ask(Guess("Twins?", "2/71"), "submit", "3/72")["remarks"] == ["Your guess: 3/72 (4.17%)."]


def test_the_right_choice_is_marked_at_the_reveal_and_not_before():
    guess = Guess("Twins?", "no", choices=["yes", "no"])
    assert "right" not in ask(guess, "submit", "A)")
    assert ask(guess, "reveal")["right"] == 1


def test_the_first_version_of_the_file_restores_the_widgets(answers_file):
    answers_file.write_bytes((ROOT / "tests/samples/answers-v1.json").read_bytes())
    assert Exercise("3.2").solved
    assert part(Exercises(3), "crew")["progress"].endswith("17")
    assert Guess("Twins in 18 cards?", 0.9987).value == Fraction(1, 2)


@pytest.mark.parametrize("junk", [3, "x", [], {"tries": 1, "hints": 0}, {"hints": "x"}, {"guess": "?"}])
def test_a_saved_value_of_the_wrong_shape_counts_as_none(junk):
    for widget in (Exercise("3.2"), Guess("How many?", 3)):
        store.remember(part(widget, "question")["posed"]["key"], junk)
        widget = Guess("How many?", 3) if isinstance(widget, Guess) else widget
        assert ask(widget, "nothing")["typed"] == ""


def test_a_damaged_file_is_told_about_in_the_widget(answers_file):
    answers_file.write_text("{")
    assert "damaged" in sent(Exercise("3.2"))


@pytest.mark.parametrize("answer", [2 / 71, 1 - 69 / 71, "2/71", "2 su 71", Fraction(2, 71)])
def test_a_teacher_may_write_the_answer_in_any_way(answer):
    exercise = Exercise("Twins?", answer, mistakes={3 / 72: "Not put back."}, hints="Count.")
    assert (exercise.check("4/142").message, exercise.check("1/24").message) == ("Right!", "Not put back.")


@pytest.mark.parametrize(
    "answer", [2556, 2.556, -1.5, 1234.5, 10**20, 0.5, 1e-9, 1 - 1e-9, Fraction(10**7, 7), Fraction(1, 3**40)]
)
@pytest.mark.parametrize("lang", ["en", "it"])
def test_a_teachers_answer_is_accepted_as_it_is_shown(answer, lang):
    for kind in (None, "number"):
        question = Exercise("?", answer, kind=kind, lang=lang)._model.question
        assert question.check(question.answer_text), question.answer_text


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: Exercise("How many faces?"), "name"),
        (lambda: Exercise("3.2", hints=["mine"]), "extras"),
        (lambda: Exercise("", 1), "prompt"),
        (lambda: Exercise("?", float("nan")), "answer"),
        (lambda: Exercise("?", [1]), "answer"),
        (lambda: Exercise("?", 1, seed=3), "seed"),
        (lambda: Exercise("?", 2, kind="chance"), "not_a_chance"),
        (lambda: Exercise("?", 2, kind="text"), "kind"),
        (lambda: Exercise("?", 0.5, mistakes={"50%": "No."}), "collision"),
        (lambda: Exercise("?", 1, mistakes=[2]), "mistakes"),
        (lambda: Exercise("?", "a", choices="ab"), "choices"),
        (lambda: Exercise("?", "a", choices=["a", "a"]), "choices"),
        (lambda: Exercise("?", 0, choices=["yes", "no"]), "not_a_choice"),
        (lambda: Exercise("?", 1, cards="Olaf"), "cards"),
        (lambda: Guess("?", 1, explanation=3), "explanation"),
        (lambda: Exercises(99), "lesson"),
        (lambda: Exercises(["3.2", "3.2"]), "names"),
        (lambda: Explain(" "), "prompt"),
    ],
)
def test_a_teachers_slip_is_named_at_once(make, reason):
    with pytest.raises(BadInput) as refusal:
        make()
    assert refusal.value.key == f"exercises.setup.{reason}"
    assert "{given" not in str(refusal.value)


def test_a_guess_gives_nothing_away_until_it_is_locked_and_revealed():
    built = []

    def later():
        built.append(HTML("made late"))
        return built[-1]

    explanation = ["SECRET <b>", Deck.standard().families[0], working(exact.p_twins, [3] * 24, 2), later]
    guess = Guess("Twins?", Fraction(2, 71), explanation=explanation)
    ask(guess, "reveal")
    assert "between" in ask(guess, "submit", "300%")["refusal"]
    ask(guess, "submit", "30")
    ask(guess, "submit", "2/71")
    assert (guess.value, built) == (Fraction(3, 10), [])
    assert not re.search("SECRET|2/71", sent(guess) + guess.describe())
    assert "much lower" in ask(guess, "reveal")["remarks"][-1]
    assert all(piece in sent(guess) for piece in ("SECRET <b>", '"cards"', "<math", built[0].model_id))
    ask(guess, "again")
    assert (guess.value, shown(guess._model, "hosted"), built[0].comm) == (None, [], None)


def test_a_guess_may_be_a_choice_with_no_right_answer():
    guess = Guess("Who wins?", choices=["B", "A"])
    assert offered(ask(guess, "submit", "A)")) == ["again"]
    assert guess.value == "B"


def test_without_the_lock_everything_shows_and_nothing_is_kept(answers_file):
    guess = Guess("How many faces?", 81, explanation="Three to the fourth.", guess=False)
    for words in (sent(guess), guess.describe()):
        assert "81" in words and "fourth" in words
    assert not answers_file.exists()


def test_closing_leaves_no_model_behind():
    before = set(_instances)
    widgets = [Exercises(1), Exercise("3.2"), Guess("?", 1, explanation=["a", lambda: Exercise("1.1")])]
    ask(widgets[2], "submit", "1")
    ask(widgets[2], "reveal")
    assert part(widgets[2], "hosted")["of"] in _instances
    for widget in widgets:
        widget.close()
    store.start_afresh()
    assert set(_instances) <= before


def test_any_exercises_make_a_crew_and_share_their_progress_with_their_lessons():
    ask(Exercises(["4.2", "3.1"]), "submit", "20")
    assert Exercises(4).solved == ["4.2"]


def test_a_named_question_keeps_its_answer_in_other_words():
    ask(Guess("How many?", 3, saved_as="x"), "submit", "2")
    ask(Exercise("How many?", 3, saved_as="x"), "submit", "3")
    assert Guess("Quanti?", 3, saved_as="x", lang="it").value == 2
    assert Exercise("Quanti?", 3, saved_as="x", lang="it").solved
    assert Guess("How many?", 3).value is None


def test_a_sentence_is_kept_and_only_then_compared_with_the_example():
    why = Explain("Why?", "It is watered down.")
    press(why, "write", value=" \n")
    press(why, "write", value="x" * 301)
    assert why.value is None and "watered" not in sent(why)
    press(why, "write", value="Because\x00 <b>\nit is")
    assert Explain("Why?").value == "Because <b> it is" and "watered" in sent(why)


def test_a_draft_comes_back_but_is_no_answer():
    press(Explain("Why?", "It is watered down."), "draft", value="Half a thou")
    why = Explain("Why?", "It is watered down.")
    assert why.value is None and "Half a thou" in sent(why) and "watered" not in sent(why)
    press(why, "write", value="A whole one")
    assert "Half a thou" not in sent(Explain("Why?"))
    press(why, "draft", value="A second thou")
    assert Explain("Why?").value == "A whole one"
