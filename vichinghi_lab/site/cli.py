"""Build the course as plain web pages: `vichinghi-lab site`."""

import argparse
import sys

from ..launcher import pyodide
from ..launcher.publishing import BUILT, publishing
from ..locales import resolve, text
from . import runtime
from .pages import site_files, stops_of

_MARK = ".vichinghi-web"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default="vichinghi-web", help=text(None, "site.help.folder"))
    parser.add_argument("--lesson", action="append", metavar="FILE", help=text(None, "site.help.lesson"))
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--pyodide", metavar="FOLDER|URL", help=text(None, "launcher.help.pyodide"))
    source.add_argument("--from-npm", action="store_true", help=text(None, "site.help.from_npm"))


def run(args: argparse.Namespace) -> int:
    stops = stops_of(args.lesson or ())
    with publishing(args.folder, _MARK) as (_, work):
        source = pyodide.from_registries(work / "npm") if args.from_npm else args.pyodide or pyodide.ADDRESS
        lock = pyodide.take(source, work / "pyodide", ["numpy"])
        trial = pyodide.unfinished_numpy(work / "pyodide")
        python, compiled = runtime.packed(work / "pyodide", lock["packages"]["numpy"]["file_name"])
        for name, content in site_files(stops, python, lock["info"], args.lang and resolve()).items():
            (work / BUILT / name).parent.mkdir(parents=True, exist_ok=True)
            (work / BUILT / name).write_bytes(content)
    if not compiled:
        print(text(None, "site.not_compiled"), file=sys.stderr)
    if trial:
        print(text(None, "launcher.lite.unfinished_numpy", version=trial), file=sys.stderr)
    return 0
