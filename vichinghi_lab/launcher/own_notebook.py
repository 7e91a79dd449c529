"""`vichinghi-lab notebook`: a teacher's own lesson as a notebook."""

import argparse
from pathlib import Path

from ..course.lesson import Lesson
from ..course.lesson_shelf import file_stem
from ..locales import resolve, text
from ..materials.cli import save_beside
from .course import writing
from .generate import notebook_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lesson", metavar="FILE", help=text(None, "own.help.lesson"))
    parser.add_argument("--out", type=Path, default=Path(), metavar="FOLDER", help=text(None, "own.help.out"))


def run(args: argparse.Namespace) -> int:
    lesson = Lesson.load(args.lesson)
    with writing(args.out):
        path = args.out.expanduser() / f"{file_stem(lesson.title())}.ipynb"
        print(save_beside(path, notebook_of(lesson, resolve(args.lang)).encode()))
    return 0
