"""Every notebook of the course, in real JupyterLab."""

import json
import re

import pytest
from playwright.sync_api import expect

from harness import facts

NOTEBOOKS = facts.files("??/*.ipynb")


def secrets_of(path):
    """The percentages, decimals and fractions that this lesson's plan gives as answers."""
    plan = facts.ROOT / "lessons" / path.parent.name / f"{path.stem}.md"
    quoted = facts.QUOTED.findall(plan.read_text(encoding="utf-8")) if plan.exists() else []
    return [value for _, value in quoted if re.search(r"\d[.,/]\d", value)]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_notebook_runs_with_no_error_and_gives_no_answer_away(lab, path):
    nb = lab.open(path, size=(1100, 7000), files={"../crew.svg": facts.BANNER.read_bytes()})
    page = nb.page.locator(".jp-Notebook")
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    folded = [n for n, cell in enumerate(cells) if "jupyter" in cell["metadata"]]
    for index in folded:
        expect(nb.output(index).locator("button:visible").first).to_be_visible()
        expect(
            nb.cell(index).locator(".jp-InputPlaceholder, .cm-editor").locator("visible=true")
        ).to_have_count(0)
    expect(page.locator(".vk-frame-speaks, .vk-gone:visible, .vk-told")).to_have_count(0)
    words = page.inner_text()
    assert [
        secret for secret in secrets_of(path) if re.search(rf"(?<![\d/.,]){re.escape(secret)}(?!\d)", words)
    ] == []


def test_the_green_button_waits_for_the_kernel_runs_everything_and_stays_at_the_top(lab):
    (path,) = facts.files("en/01*.ipynb")
    nb = lab.open(path, run=False)
    nb.run(1)  # An output that the kernel has just made is trusted, as a signed one is.
    button, light = nb.page.locator("button.vk-start"), nb.page.locator(".jp-Notebook-ExecutionIndicator")
    expect(light).to_have_attribute("data-status", "idle")
    light.evaluate("light => light.dataset.status = 'initializing'")
    button.click()
    expect(button).to_have_attribute("aria-busy", "true")
    expect(nb.page.locator(".vk")).to_have_count(0)
    light.evaluate("light => light.dataset.status = 'idle'")
    nb.page.get_by_text("Exercise 1.1").wait_for()
    expect(button).to_be_in_viewport()
