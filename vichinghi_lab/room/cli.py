"""`vichinghi-lab room`: a room, and its panel in the teacher's browser, without Jupyter."""

import argparse
import re
import time
import webbrowser
from contextlib import suppress
from pathlib import Path

from ..course.lesson import Lesson
from ..locales import resolve, speaking, text
from . import lead, roster
from .desk import Desk
from .log import FOLDER
from .server import Server, settled_host
from .teacher import open_panel


def add_arguments(parser: argparse.ArgumentParser) -> None:
    def about(name: str) -> str:
        return text(None, f"room.cli.{name}")

    parser.add_argument("--name", metavar="CLASS", help=about("name"))
    parser.add_argument("--lesson", metavar="N|FILE", type=_number_or_path, help=about("lesson"))
    parser.add_argument("--host", metavar="ADDRESS", help=about("host"))
    parser.add_argument("--port", metavar="N", type=int, help=about("port"))
    parser.add_argument("--no-browser", action="store_true", help=about("no_browser"))
    earlier = parser.add_mutually_exclusive_group()
    earlier.add_argument("--new", action="store_true", help=about("new"))
    earlier.add_argument("--resume", metavar="FILE", type=Path, help=about("resume"))


def _number_or_path(given: str) -> int | Path:
    return int(given) if re.fullmatch(r"\s*[-+]?[0-9]{1,9}\s*", given) else Path(given)


def run(args: argparse.Namespace) -> int:
    lang = resolve(getattr(args, "lang", None))
    with speaking(lang):
        lesson = None if args.lesson is None else Lesson.load(args.lesson)
        name = None if args.name is None else roster.checked(args.name)
    earlier = args.resume.absolute() if args.resume else not args.new
    server = Server(settled_host(args.host), args.port, Path(FOLDER).absolute(), lang, earlier)
    try:
        if name:
            server.change(lambda _: roster.open_class(server, name))
        if lesson:
            server.change(lambda room: lead.offer(room, lesson))
        panel = open_panel(server, Desk(server, lang), lang)
        print(text(lang, "room.cli.ready", join=server.join_url, panel=panel), flush=True)
        if not args.no_browser:
            webbrowser.open(panel)
        with suppress(KeyboardInterrupt):
            while server.is_running:
                time.sleep(0.5)  # on Windows, Ctrl+C does not interrupt a wait for a thread
    finally:
        server.stop(for_good=False)
    print(text(lang, "room.cli.stopped"))
    return 0
