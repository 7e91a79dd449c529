import pytest
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)> & <b>bold</b>"
CELLS = [
    "from ipywidgets import IntSlider\n"
    "from vichinghi_lab import Exercise, Exercises, Guess\nExercises(3, lang='it')",
    "Guess('Twins?', '2/71', explanation=['Only two are left.', lambda: Exercise('1.1'), IntSlider(7)])",
    f"m = {MARKUP!r}\nExercise(m, 'no', choices=[m, 'no'], mistakes={{m: m}}, hints=m, working=m)",
    "Exercise('A half?', 0.5)",
]


@pytest.fixture(scope="module")
def nb(lab):
    return lab.open(CELLS, touch=True, size=(768, 1024))


def field(output):
    return output.locator("input[type=text]").first


def button(output, action):
    return output.locator(f"[data-do={action}], [data-name={action}], [data-of={action}]").first


def verdict(output):
    return output.locator("[role=status] .vk-verdict").first


def test_a_lesson_can_be_done_by_keyboard_alone(nb):
    lesson, keys = nb.output(0), nb.page.keyboard
    lesson.get_by_label("La tua risposta").focus()
    keys.type("6")
    keys.press("Enter")
    expect(button(lesson, "next")).to_be_focused()
    # A second Enter straight after the first would be taken for a slip.
    nb.page.wait_for_function("!document.getAnimations().some((each) => each.id === 'ignore-taps')")
    keys.press("Enter")
    expect(lesson).to_contain_text("Esercizio 3.2")
    expect(field(lesson)).to_be_focused()
    for typed, heard in {"dd": "Non riesco a leggere", "1.000": "ambiguo", "3/72": "reinserimento"}.items():
        keys.press("ControlOrMeta+a")
        keys.type(typed)
        keys.press("Enter")
        expect(verdict(lesson)).to_contain_text(heard)
    assert nb.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-Cell").count() == len(CELLS)
    expect(lesson.get_by_role("button", name="Esercizio 3.1, risolto al primo colpo")).to_be_visible()


def test_what_is_typed_outlasts_a_hint_and_a_look_at_another_exercise(nb):
    lesson = nb.output(0)
    lesson.get_by_role("button", name="Esercizio 3.5").tap()
    expect(lesson).to_contain_text("Esercizio 3.5")
    field(lesson).fill("5/")
    button(lesson, "hint").tap()
    expect(lesson).to_contain_text("Aiuto 1")
    for name in ("Esercizio 3.6", "Esercizio 3.5"):
        lesson.get_by_role("button", name=name).tap()
        expect(lesson).to_contain_text(name)
    expect(field(lesson)).to_have_value("5/")


def test_the_next_question_comes_into_sight_and_takes_no_second_tap(nb):
    lesson = nb.output(0)
    nb.page.set_viewport_size({"width": 1024, "height": 500})
    lesson.get_by_role("button", name="Esercizio 3.1").tap()
    button(lesson, "next").evaluate("el => el.scrollIntoView({block: 'start'})")
    button(lesson, "next").dblclick()
    expect(lesson.get_by_text("Esercizio 3.2")).to_be_in_viewport()
    expect(lesson.locator("[data-unread]")).to_have_text("")
    nb.page.set_viewport_size({"width": 768, "height": 1024})


def test_a_tap_straight_after_typing_keeps_the_text(nb):
    exercise = nb.output(3)
    field(exercise).tap()
    nb.page.keyboard.type("50 %")
    button(exercise, "submit").tap()
    expect(verdict(exercise)).to_have_attribute("data-outcome", "right")


def test_a_teachers_text_stays_text(nb):
    exercise = nb.output(2)
    button(exercise, "submit").tap()
    expect(exercise.locator("[data-unread]")).to_have_text("Choose an answer first.")
    exercise.get_by_role("radio", name="no", exact=True).tap()
    nb.page.keyboard.press("ArrowUp")
    expect(exercise.get_by_role("radio", name=MARKUP)).to_be_checked()
    nb.page.keyboard.press("Enter")
    expect(verdict(exercise)).to_have_text(MARKUP)
    button(exercise, "hint").tap()
    button(exercise, "show").tap()
    expect(exercise.locator(".vk-q-working")).to_contain_text(MARKUP)
    expect(exercise.locator("img")).to_have_count(0)


def test_guesses_and_answers_survive_a_restart_and_a_reload_but_not_a_new_pupil(nb):
    lesson, guess = nb.output(0), nb.output(1)
    lesson.get_by_role("button", name="Esercizio 3.3").tap()
    expect(lesson).to_contain_text("Esercizio 3.3")
    field(lesson).fill("66")
    field(lesson).press("Enter")
    solved = lesson.get_by_role("button", name="Esercizio 3.3, risolto")
    expect(solved).to_be_visible()
    expect(button(guess, "reveal")).to_have_count(0)
    guess.get_by_role("slider").fill("30")
    button(guess, "submit").tap()
    expect(verdict(guess)).to_have_text("Your guess: 30%.")

    nb.restart_kernel()
    nb.run_all()
    expect(solved).to_be_visible()
    expect(verdict(guess)).to_have_text("Your guess: 30%.")
    expect(guess).not_to_contain_text("Only two")
    button(guess, "reveal").tap()
    expect(guess).to_contain_text("Only two are left.")

    nb.save()
    nb.reload()
    solved.wait_for()
    expect(verdict(guess)).to_contain_text("2/71")
    expect(guess.get_by_role("radio")).to_have_count(3)
    expect(guess.locator(".widget-readout")).to_have_text("7")

    lesson.locator("summary").tap()
    button(lesson, "afresh").tap()
    button(lesson, "sure").tap()
    expect(solved).to_have_count(0)
    expect(guess).not_to_contain_text("Only two")
    expect(field(guess)).to_have_value("")
