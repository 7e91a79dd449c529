"""The style sheets hold nothing that an older tablet's browser would drop without a fallback."""

import re
from pathlib import Path

import pytest

import vichinghi_lab
from vichinghi_lab.charts import inks

SHEETS = sorted((Path(vichinghi_lab.__file__).parent / "web").rglob("*.css"))


def without_fallback(css: str) -> list[str]:
    """The `content: "x" / "alt"` values that do not come right after a plain `content: "x"`.

    Safari before 17.4 and Firefox before 128 drop the whole declaration, and so draw nothing.
    """
    missing = []
    for rule in re.findall(r"\{([^{}]*)\}", css):
        values = re.findall(r"(?<![\w-])content:\s*([^;]+)", rule)
        for place, value in enumerate(values):
            parts = re.fullmatch(r'(.+?)\s+/\s+"[^"]*"\s*', value)
            if parts and parts[1] not in values[:place]:
                missing.append(value)
    return missing


def test_a_missing_fallback_is_noticed():
    assert without_fallback('a::before { content: "+" / ""; }') == ['"+" / ""']
    assert without_fallback('a::before { content: "+" / ""; content: "+"; }') == ['"+" / ""']
    assert without_fallback('a::before { content: "+"; content: "+" / ""; }') == []


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.name)
def test_a_mark_that_is_hidden_from_screen_readers_is_drawn_by_older_browsers_too(sheet):
    assert without_fallback(sheet.read_text(encoding="utf-8")) == []


def test_the_page_and_matplotlib_have_the_same_inks():
    sheet = next(each for each in SHEETS if each.name == "inks.css").read_text(encoding="utf-8")
    rules = [dict(re.findall(r"--vk-ink-(\w+): (#\w+);", rule)) for rule in sheet.split("}")[:2]]
    assert rules == [inks.palette(theme) for theme in inks.THEMES]
