"""What the lessons and the teachers' plans quote from the package.

In their Markdown, `<data value="NAME">…</data>` holds a number of `FACTS`, or, if NAME has a dot, a label
from the catalogue. A plan ends with its exercises' answers, from the bank, and a notebook is stored with
its start button. test_lessons.py checks them all and
`uv run python -P tests/harness/facts.py` writes them in again.
"""

import json
import re
from pathlib import Path

from vichinghi_lab import Deck, art, start_button
from vichinghi_lab.course import bank
from vichinghi_lab.course.facts import FACTS
from vichinghi_lab.locales import text

ROOT = Path(__file__).parents[2]
BANNER = ROOT / "notebooks" / "crew.svg"
QUOTED = re.compile(r'<data value="([\w.]+)">(.*?)</data>')
ANSWERS = "<!-- From here on the text comes from the exercise bank. -->"


def refreshed(markdown, lang, lesson=None):
    def quoted(found):
        name = found[1]
        return f'<data value="{name}">{text(lang, name) if "." in name else FACTS[name](lang)}</data>'

    own, marker, _ = markdown.partition(ANSWERS)
    return QUOTED.sub(quoted, own) + (f"{marker}\n\n{answers(lesson, lang)}" if marker else "")


def answers(lesson, lang):
    def plain(sentence):
        return re.sub(r"([*_<$|\[])", r"\\\1", sentence).replace("\n", " ")

    items = [
        f"**{q.name}** {plain(q.prompt)}\n\n> **{plain(q.answer_text)}** — {plain(q.working)}\n"
        for q in bank.exercises(lesson, lang=lang)
    ]
    return "\n".join(items)


def banner():
    families = Deck.standard().families
    cards = [*families[0], *families[13]]
    places = [(n * 106 + (190 if n > 2 else 0), 100) for n in range(6)] + [(330, 160)]
    drawings = [*(art.card_svg(card, lang="en") for card in cards), art.ship_svg(lang="en")]
    inner = "".join(
        svg.replace("<svg ", f'<svg x="{x}" width="{width}" height="125" ', 1)
        for svg, (x, width) in zip(drawings, places, strict=True)
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 820 125" width="820">{inner}</svg>\n'


def refreshed_file(path):
    source, lang = path.read_text(encoding="utf-8"), path.parent.name
    if path.suffix == ".md":
        return refreshed(source, lang, int(path.name[:2]))
    notebook = json.loads(source)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = refreshed("".join(cell["source"]), lang).splitlines(keepends=True)
        elif call := re.fullmatch(r'start_button\((?:"(.*)")?\)', cell["source"][-1]):
            button = start_button(call[1], lang=lang)
            data = {"text/html": button._repr_html_().splitlines(keepends=True), "text/plain": [repr(button)]}
            cell.update(
                execution_count=1, outputs=[{"data": data, "metadata": {}, "output_type": "display_data"}]
            )
            # No key can change a cell that is not editable, even before the notebook is trusted.
            cell["metadata"] |= {"editable": False, "tags": ["nbval-ignore-output"]}
        elif "jupyter" not in cell["metadata"] and "start_button" in source:
            # JupyterLab runs on past a bug in a cell with this tag.
            cell["metadata"]["tags"] = ["raises-exception"]
    return (
        source
        if notebook == json.loads(source)
        else json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
    )


def files(pattern):
    return sorted(path for folder in ("notebooks", "lessons") for path in (ROOT / folder).glob(pattern))


if __name__ == "__main__":
    BANNER.write_text(banner(), encoding="utf-8", newline="\n")
    for path in files("??/*.md") + files("??/*.ipynb"):
        path.write_text(refreshed_file(path), encoding="utf-8", newline="\n")
