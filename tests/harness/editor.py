"""The editor of lessons, handled as a teacher would, and a lesson put through every host."""

import ast
import json

import nbformat
import pypdfium2

from vichinghi_lab import set_language
from vichinghi_lab.activities.editor import Editor
from vichinghi_lab.course.lesson_file import data_of, lesson_of
from vichinghi_lab.course.lesson_shelf import LessonShelf
from vichinghi_lab.launcher.generate import notebook_of
from vichinghi_lab.materials import make

from .lessons import do_step, found, page_of


def editor_in(folder, lang="en", seed=1):
    """It has the lessons that it `led`."""
    led = []
    editor = Editor(lang, LessonShelf(folder, lang), seed, notebook_of, led.append)
    editor.led = led
    return editor


def use(editor, name, of=None, value=None):
    """Work the innermost control of that name, and give the reply."""
    *_, to = (to for to, part in found(editor.state()) if (part.get("name"), part.get("of")) == (name, of))
    return editor.handle({"to": to, "do": name, "of": of, "value": value})


def said(editor, look):
    return [
        part["text"] for _, part in found(editor.state()) if part["part"] == "words" and part["look"] == look
    ]


def run_on_a_page(lesson, lang):
    """As the room and the site do, which hold the lesson as data. Gives every state."""
    page, states = page_of(lesson_of(json.loads(json.dumps(data_of(lesson)))), lang=lang), []
    for place in range(len(lesson.steps)):
        page.do_go(place)
        states.append(page.state())
        do_step(page)
        states.append(page.state())
    json.dumps(states, ensure_ascii=False, allow_nan=False).encode()
    return states


def run_as_a_notebook(lesson, lang):
    """Gives its Markdown, and what each cell shows."""
    notebook, scope, shown = nbformat.reads(notebook_of(lesson, lang), 4), {}, []
    nbformat.validate(notebook)
    try:
        for cell in notebook.cells:
            if cell.cell_type == "code":
                *statements, last = ast.parse(cell.source).body
                exec(compile(ast.Module(statements, []), "cell", "exec"), scope)
                shown.append(eval(compile(ast.Expression(last.value), "cell", "eval"), scope))
    finally:
        set_language(None)
    return "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown"), shown


def on_paper(lesson, lang, **how):
    """The text of its worksheet, and of its key."""
    pdfs = make(["worksheet", "key"], lessons=lesson, lang=lang, **how).values()
    return [
        "\n".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)) for pdf in pdfs
    ]
