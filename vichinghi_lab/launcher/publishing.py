"""A static site's folder. An earlier site there is touched only once the new one is whole."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .. import storage
from ..locales import BadInput, text
from . import course

BUILT = "_output"


@contextmanager
def publishing(folder: str | Path, mark: str) -> Iterator[tuple[Path, Path]]:
    """The site's folder, and a scratch folder whose `BUILT` goes there afterwards.

    A folder that holds anything must hold the file `mark`, which an earlier build left.
    """
    site = Path(folder).expanduser().resolve()
    with course.writing(site):
        if site.exists() and any(site.iterdir()) and not (site / mark).exists():
            raise BadInput("launcher.lite.folder_taken", folder=site)
        site.parent.mkdir(parents=True, exist_ok=True)
        storage.can_write(site if site.exists() else site.parent)
        print(text(None, "launcher.lite.building"))
        with _scratch_folder() as work:
            yield site, work
            site.mkdir(exist_ok=True)
            (site / mark).touch()
            _replace(work / BUILT, site)
    size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
    print(text(None, "launcher.lite.built", folder=site, megabytes=round(size / 1e6)))


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    # `gettempdir` picks a folder in which it has just made a file. It may still refuse folders, and on
    # Windows `mkdtemp` would then try again two billion times.
    work = Path(tempfile.gettempdir()).resolve() / f"vichinghi-{os.urandom(6).hex()}"
    with course.writing(work.parent):
        work.mkdir(mode=0o700)
    try:
        yield work
    finally:
        # A virus scanner may still hold one of its files, and the site is none the worse for that.
        shutil.rmtree(work, ignore_errors=True)


def _replace(built: Path, site: Path) -> None:
    """Replace what an earlier build made, and leave alone whatever has been put beside it."""
    for entry in built.iterdir():
        if entry.is_dir():
            shutil.rmtree(site / entry.name, ignore_errors=True)
            shutil.copytree(entry, site / entry.name, dirs_exist_ok=True, copy_function=shutil.copyfile)
        else:
            shutil.copyfile(entry, site / entry.name)
