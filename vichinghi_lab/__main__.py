"""The `vichinghi-lab` command."""

import argparse
import io
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from importlib.metadata import version

from .launcher import lab
from .locales import LANGUAGES, BadInput, set_language, text

# Each module has add_arguments(parser) and run(args) -> int. Only the one that is asked for is loaded.
_COMMANDS = {
    "print": "materials.cli",
    "room": "room.cli",
    "copy": "launcher.course",
    "site": "site.cli",
    "notebook": "launcher.own_notebook",
    "lite": "launcher.lite",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        # A Windows console or pipe may lack a letter of a folder's name.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        language = argparse.ArgumentParser(prog="vichinghi-lab", add_help=False)
        language.add_argument("--lang")
        early, rest = language.parse_known_args(words)
        set_language(early.lang)
        args = _parser(next((word for word in rest if word in _COMMANDS), None)).parse_args(words)
        args.lang = early.lang
        return int(args.run(args))
    except BadInput as refusal:
        print(refusal, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="vichinghi-lab", description=text(None, "launcher.help.about"))
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('vichinghi-lab')}")
    _add_language(parser)
    lab.add_arguments(parser)
    parser.set_defaults(run=lab.run)
    commands = parser.add_subparsers()
    for name, home in _COMMANDS.items():
        about = text(None, f"launcher.help.commands.{name}")
        command = commands.add_parser(name, help=about, description=about)
        if name == chosen:
            module = import_module(f"vichinghi_lab.{home}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
            with suppress(argparse.ArgumentError):  # It may have a --lang of its own.
                _add_language(command)
    return parser


def _add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lang", metavar="|".join(LANGUAGES), help=text(None, "launcher.help.lang"))


if __name__ == "__main__":
    sys.exit(main())
