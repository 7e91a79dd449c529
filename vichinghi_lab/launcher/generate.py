"""The course's files that are written from its lessons."""

import json

from ..course.as_notebook import as_notebook
from ..course.lesson import Lesson
from ..widgets.start import start_button


def notebook_of(lesson: Lesson, lang: str) -> str:
    """As the text of its file."""
    return json.dumps(as_notebook(lesson, lang, button_output(lang)), indent=1, ensure_ascii=False) + "\n"


def button_output(lang: str, label: str | None = None) -> dict[str, str]:
    button = start_button(label, lang=lang)
    return {"text/html": button._repr_html_(), "text/plain": repr(button)}
