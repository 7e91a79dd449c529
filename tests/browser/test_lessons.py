"""Every notebook of the course, in real JupyterLab."""

import json
import re

import pytest
from harness import facts
from playwright.sync_api import expect

NOTEBOOKS = facts.files("??/*.ipynb")
# Lesson 8's question about the last triplet gives this probability.
GIVEN = {"last_triplet"}


def secrets_of(path):
    """The percentages, decimals and fractions that this lesson's plan gives as answers."""
    plan = facts.ROOT / "lessons" / path.parent.name / f"{path.stem}.md"
    quoted = facts.QUOTED.findall(plan.read_text(encoding="utf-8")) if plan.exists() else []
    return [value for name, value in quoted if name not in GIVEN and re.search(r"\d[.,/]\d", value)]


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
