"""Every notebook of the course, in real JupyterLab."""

import json
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from harness.course import BANNER, files, place_of
from harness.voices import VOICES, heard, install
from vichinghi_lab.launcher.generate import QUOTED, ROOT
from vichinghi_lab.locales import text

NOTEBOOKS = files("??/*.ipynb")
OWN = nbformat.writes(
    new_notebook(
        cells=[new_code_cell("1")], metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    )
)


def secrets_of(path):
    """The percentages, decimals and fractions that this lesson's plan gives as answers."""
    plan = ROOT / "lessons" / path.parent.name / f"{path.stem}.md"
    quoted = QUOTED.findall(plan.read_text(encoding="utf-8")) if plan.exists() else []
    return [value for _, value in quoted if re.search(r"\d[.,/]\d", value)]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_notebook_runs_with_no_error_and_gives_no_answer_away(lab, path):
    nb = lab.open(path, size=(1100, 9000), files={"../crew.svg": BANNER.read_bytes()})
    page = nb.page.locator(".jp-Notebook")
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    folded = [n for n, cell in enumerate(cells) if "jupyter" in cell["metadata"]]
    for index in folded:
        expect(nb.output(index).locator("button:visible").first).to_be_visible()
        expect(
            nb.cell(index).locator(".jp-InputPlaceholder, .cm-editor").locator("visible=true")
        ).to_have_count(0)
    expect(page.locator(".vk-activity > .vk-bad, .vk-gone:visible, .vk-told")).to_have_count(0)
    words = page.inner_text()
    assert [
        secret for secret in secrets_of(path) if re.search(rf"(?<![\d/.,]){re.escape(secret)}(?!\d)", words)
    ] == []


def test_the_green_button_waits_for_the_kernel_runs_everything_stays_at_the_top_and_brings_voices(lab):
    (path,) = files("en/01*.ipynb")
    nb = lab.open(path, run=False)
    nb.page.evaluate(VOICES)
    expect(nb.page.locator("button.vk-start > span:visible")).to_have_count(1)
    expect(nb.page.locator("p.vk-start-help")).to_be_visible()
    nb.run(1)  # An output that the kernel has just made is trusted, as a signed one is.
    expect(nb.page.locator(".vk-start-help:visible")).to_have_count(0)
    button, light = nb.page.locator("button.vk-start"), nb.page.locator(".jp-Notebook-ExecutionIndicator")
    expect(light).to_have_attribute("data-status", "idle")
    light.evaluate("light => light.dataset.status = 'initializing'")
    button.click()
    expect(button).to_have_attribute("aria-busy", "true")
    expect(nb.page.locator(".vk")).to_have_count(0)
    light.evaluate("light => light.dataset.status = 'idle'")
    nb.page.get_by_text("Exercise 1.1").wait_for()
    expect(button).to_be_in_viewport()
    expect(nb.output(3).locator(".vk:focus-within")).to_have_count(1)

    # Its stories can now be read aloud, and so can a cell that is written later.
    expect(nb.page.locator(".vk-aloud:visible")).to_have_count(0)
    install(nb.page, "en")
    story = nb.cell(0).locator(".vk-aloud")
    title, *told = heard(story)
    assert title == nb.cell(0).locator("h1").inner_text().rstrip("¶")
    assert told == nb.cell(0).locator("p:visible").filter(has_not=nb.page.locator("span")).all_inner_texts()
    story.press("Enter")
    expect(story).to_have_attribute("aria-pressed", "false")
    nb.page.evaluate(
        "source => jupyterapp.shell.currentWidget.model.sharedModel.getCell(0).setSource(source)",
        r"Is it $\frac{n+1}{2} \cdot 3^2$?",
    )
    nb.cell(0).locator("mjx-container").wait_for()
    assert heard(story) == ["Is it open bracket n plus 1 close bracket over 2 times 3 to the power 2?"]


def written(nb):
    """Each cell's type and text, as the page has them."""
    cells = nb.page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
    return [(cell["cell_type"], "".join(cell["source"])) for cell in cells]


def saved(path):
    return [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(path.read_bytes())["cells"]]


def press(nb, *actions):
    for action in actions:
        nb.page.locator(f"[data-do={action}]:visible").click()


def confirm(exercises, action):
    exercises.locator("summary").click()
    for label in (action, f"sure_{action}"):
        exercises.get_by_role("button", name=text("en", f"exercises.crew.{label}"), exact=True).click()


def test_stray_keys_and_bugs_break_no_lesson_and_its_page_restores_it(lab):
    (path,) = files("en/06*.ipynb")
    nb, learners = lab.open(path, size=(1366, 900)), place_of(path, "c15")
    keys, exercises = nb.page.keyboard, nb.page.get_by_text("Exercise 6.1")
    exercises.wait_for()
    for index in (1, 2, 3):
        nb.cell(index).dblclick(position={"x": 3, "y": 3})
        keys.type("emma r dd xvb1")
        for key in ("Enter", "Shift+Enter", "Alt+Enter", "Control+Shift+ArrowDown", "Shift+M"):
            keys.press(key)
    nb.output(3).locator(".vk").first.focus()
    keys.press("Shift+Tab")
    keys.type("ab")
    assert written(nb) == saved(path)
    expect(nb.page.locator(".jp-MarkdownCell:not(.jp-mod-rendered), .Toastify__toast")).to_have_count(0)

    nb.cell(learners).locator(".cm-content").click()
    keys.press("Control+a")
    keys.type("emma")
    keys.press("Shift+Enter")
    expect(nb.output(learners)).to_contain_text("NameError")
    before = nb.evaluate("id(table)")
    nb.page.locator("button.vk-start").click()
    nb.wait_for(f"id(table) != {before}")
    exercises.wait_for()

    # Nobody has pressed Save.
    nb.page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")
    nb.reload()
    exercises.wait_for()
    nb.page.evaluate("delete Element.prototype.checkVisibility")  # as on an older iPad
    press(nb, "restore", "restore-yes")
    expect(nb.page.locator(".vk-keeper-note")).to_contain_text(f"{path.stem}.changed-1.ipynb")
    exercises.wait_for()
    assert written(nb) == saved(path)
    assert saved(nb.path.with_suffix(".changed-1.ipynb"))[learners] == ("code", "emma")
    assert all("NameError" in error for error in nb.take_errors())


def test_a_new_pupil_clears_a_lesson_that_is_open_in_another_kernel(lab):
    (path,), (other,) = files("en/06*.ipynb"), files("en/01*.ipynb")
    nb, learners = (
        lab.open(path, files={other.name: other.read_bytes(), "own.ipynb": OWN}),
        place_of(path, "c19"),
    )
    nb.run(learners, source="6 * 7")
    guess = nb.output(place_of(path, "6-commonest"))
    guess.get_by_role("slider").fill("30")
    guess.locator("button[type=submit]").click()
    expect(guess).to_contain_text("Your guess: 30%")
    nb.page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")

    def turn_to(name):
        nb.command("docmanager:open", path=f"{nb.folder.name}/{name}")
        nb.wait_ready()

    turn_to(other.name)
    nb.run_all()
    before = nb.evaluate("id(table)")
    confirm(nb.output(place_of(other, "1-crew")), "afresh")
    nb.wait_for(f"id(table) != {before}")
    turn_to(path.name)
    expect(nb.output(learners)).to_contain_text(".")
    expect(guess.locator("button[type=submit]")).to_be_visible()
    assert written(nb) == saved(path)

    confirm(nb.output(place_of(path, "6-crew")), "undo")
    expect(nb.output(learners)).to_have_text(re.compile("42"))
    expect(guess).to_contain_text("Your guess: 30%")
    expect(nb.page.locator(".jp-Dialog")).to_have_count(0)

    turn_to("own.ipynb")
    nb.cell(0).locator(".jp-InputPrompt").click()
    nb.page.keyboard.press("m")
    expect(nb.cell(0)).to_have_class(re.compile("jp-MarkdownCell"))


def test_the_released_green_button_still_runs_and_brings_the_guard(lab, tmp_path):
    released = tmp_path / "00-start.ipynb"
    released.write_bytes((ROOT / "tests/samples/course-v1/00-start.ipynb.json").read_bytes())
    nb = lab.open(released, run=False, files={"../crew.svg": BANNER.read_bytes()})
    # The command saves by itself. A second save beside it may find the file changed, and ask what to do.
    nb.page.evaluate("void jupyterapp.commands.execute('notebook:trust').then(() => window.signed = true)")
    nb.page.locator(".jp-Dialog .jp-mod-accept").click()
    nb.page.wait_for_function("window.signed")
    nb.reload()
    nb.page.locator("button.vk-start:not([data-vk-run])").click()
    nb.page.locator("[data-move=join]").wait_for()
    nb.cell(3).click(position={"x": 3, "y": 3})
    nb.page.keyboard.type("emma")
    assert written(nb) == saved(released)
