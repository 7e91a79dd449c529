"""Writing a file so that a full disk, a power cut or a second program cannot spoil it."""

import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

_PATIENCE = 3.0
_IN_A_BROWSER = sys.platform == "emscripten"


def write(path: Path, content: bytes) -> None:
    """Replace the file in one step. After an `OSError` the old content is still there, whole."""
    if _IN_A_BROWSER:
        # JupyterLite's drive stores a file in one piece when it is closed.
        path.write_bytes(content)
        return
    draft = _scratch_name(path.parent)
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        patiently(lambda: draft.replace(path))
    finally:
        with suppress(OSError):
            draft.unlink()
    sync_folder(path.parent)


def json_text(content: bytes) -> str:
    """A JSON file's text, also after an editor has saved it as UTF-16 or Windows-1252."""
    try:
        source = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        source = content.decode("cp1252", errors="replace")
    return source.strip("\ufeff\x1a\x00")


def sync_folder(folder: Path) -> None:
    """A new name outlives a power cut only once its folder is flushed. Windows has no such call."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def can_write(folder: Path) -> None:
    """Raise `OSError` unless a file can be made there.

    Not with `tempfile`, which on Windows tries a read-only folder again two billion times.
    """
    probe = _scratch_name(folder)
    probe.open("xb").close()
    patiently(probe.unlink)


def patiently(action: Callable[[], T]) -> T:
    """Windows refuses for a moment while another kernel, or a virus scanner, has the file open."""
    for _ in range(20 if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            return action()
        time.sleep(0.02)
    return action()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """One program at a time. Making a folder succeeds for one only, on every system and network drive."""
    if _IN_A_BROWSER:
        yield
        return
    lock = path.with_name(f".{path.name}.lock")
    holder, since = None, time.monotonic()
    while True:
        with suppress(FileExistsError):
            patiently(lock.mkdir)
            break
        with suppress(FileNotFoundError):
            # A lock that stays the same was left by a dead program. A file server's clock may be wrong,
            # so its age is measured here.
            made = patiently(lock.lstat).st_mtime_ns
            if made != holder:
                holder, since = made, time.monotonic()
            elif time.monotonic() - since > _PATIENCE:
                lock.rmdir()
        time.sleep(0.005)
    try:
        yield
    finally:
        with suppress(FileNotFoundError):
            patiently(lock.rmdir)


def _scratch_name(folder: Path) -> Path:
    return folder / f".vichinghi-{os.urandom(6).hex()}.part"
