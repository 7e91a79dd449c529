"""A teacher's classes: one file for each, side by side in a folder."""

import os
import re
from contextlib import suppress
from pathlib import Path

from ..locales import BadInput
from .class_file import SUFFIX, ClassFile, is_class_file
from .entries import tidy

FOLDER = "vichinghi-classes"


def in_folder(folder: Path) -> list[Path]:
    """The classes' files, the one last used first."""
    try:
        # In a folder of the user's own, other programs' files may have the same suffix.
        found = [path for path in folder.glob(f"*{SUFFIX}") if folder.name == FOLDER or is_class_file(path)]
        return sorted(found, key=lambda path: -path.stat().st_mtime_ns)
    except OSError:
        return []


def named(folder: Path, name: str) -> Path:
    """The file of the class with that name, spelled so that every system accepts it."""
    stem = re.sub(r'[<>:"/\\|?*]', "-", tidy(name))[:50].strip(" .")
    if not re.search(r"\w", stem):
        raise BadInput("classdata.bad.class_name")
    if re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", stem, re.IGNORECASE):
        stem = f"_{stem}"
    same = (path for path in in_folder(folder) if path.stem.casefold() == stem.casefold())
    return next(same, folder / f"{stem}{SUFFIX}")


def start(folder: Path, name: str) -> Path:
    path = named(folder, name)
    if path.exists():
        raise BadInput("classdata.bad.class_exists", name=path.stem)
    ClassFile(path).write()
    return path


def ensure(path: Path) -> None:
    """A class is on the list once it has a file, even with no hand in it."""
    if not os.path.exists(path):
        ClassFile(path).write()


def mark_used(path: Path) -> None:
    with suppress(OSError):
        os.utime(path)
