"""Write the course's files from its lessons: `python -m vichinghi_lab.launcher.generate`, in a checkout.

The lessons' notebooks, the start pages and their banner are written whole. In the other files it fills in
the stored button, each `<data value="NAME">` (see `quoted`) and what follows each `<!-- generated: NAME -->`.
"""

import json
import re
from pathlib import Path
from typing import Any

from .. import art
from ..course import as_plan, bank
from ..course.as_notebook import as_notebook, file_name, start_name, start_page, stored_button
from ..course.lesson import Lesson
from ..course.step import quoted
from ..engine import Deck
from ..locales import LANGUAGES, text
from ..widgets.start import start_button

ROOT = Path(__file__).parents[2]
QUOTED = re.compile(r'<data value="([\w.]+)">(.*?)</data>')
GENERATED = re.compile(r"<!-- generated: (\w+) -->.*?<!-- end -->", re.DOTALL)


def notebook_of(lesson: Lesson, lang: str) -> str:
    """As the text of its file."""
    return _as_text(as_notebook(lesson, lang, button_output(lang)))


def button_output(lang: str, label: str | None = None) -> dict[str, str]:
    button = start_button(label, lang=lang)
    return {"text/html": button._repr_html_(), "text/plain": repr(button)}


def course() -> dict[Path, str]:
    """The text that each file should have."""
    files = {ROOT / "notebooks" / "crew.svg": _banner()}
    for lang in LANGUAGES:
        pupils, teachers = ROOT / "notebooks" / lang, ROOT / "lessons" / lang
        button = button_output(lang, text(lang, "lesson.start.button"))
        files[pupils / start_name(lang)] = _as_text(start_page(lang, button))
        files |= {pupils / file_name(n, lang): notebook_of(Lesson.load(n), lang) for n in bank.LESSONS}
        for path in {*pupils.glob("*.ipynb"), *teachers.glob("*.ipynb")} - files.keys():
            files[path] = _with_button(path.read_text(encoding="utf-8"), lang)
        for path in teachers.glob("*.md"):
            files[path] = _plan(path.read_text(encoding="utf-8"), lang, path.name)
    return files


def _plan(markdown: str, lang: str, name: str) -> str:
    def part(found: re.Match[str]) -> str:
        if found[1] == "plans":
            plans = ((n, bank.title(n, lang), text(lang, f"lesson{n}.file")) for n in bank.LESSONS)
            made = "\n".join(f"{n}. [{title}]({file}.md)" for n, title, file in plans)
        else:
            made = getattr(as_plan, found[1])(Lesson.load(int(name[:2])), lang)
        return f"<!-- generated: {found[1]} -->\n\n{made}\n\n<!-- end -->"

    return GENERATED.sub(part, _with_quotes(markdown, lang))


def _with_quotes(markdown: str, lang: str) -> str:
    return QUOTED.sub(lambda found: f'<data value="{found[1]}">{quoted(found[1], lang)}</data>', markdown)


def _with_button(source: str, lang: str) -> str:
    notebook = json.loads(source)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = _with_quotes("".join(cell["source"]), lang).splitlines(keepends=True)
        elif call := re.fullmatch(r'start_button\((?:"(.*)")?\)', cell["source"][-1]):
            cell |= stored_button(button_output(lang, call[1]))
    return source if notebook == json.loads(source) else _as_text(notebook)


def _banner() -> str:
    families = Deck.standard().families
    cards = [*families[0], *families[13]]
    places = [(n * 106 + (190 if n > 2 else 0), 100) for n in range(6)] + [(330, 160)]
    drawings = [*(art.card_svg(card, lang="en") for card in cards), art.ship_svg(lang="en")]
    inner = "".join(
        svg.replace("<svg ", f'<svg x="{x}" width="{width}" height="125" ', 1)
        for svg, (x, width) in zip(drawings, places, strict=True)
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 820 125" width="820">{inner}</svg>\n'


def _as_text(notebook: dict[str, Any]) -> str:
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    for path, content in course().items():
        path.write_text(content, encoding="utf-8", newline="\n")
