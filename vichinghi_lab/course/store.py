"""Guesses and answers, kept in one small file beside the notebook so that they outlive the kernel.

Nothing is written until something is remembered. Where the file cannot be written the values stay in
memory, and `notice` says so.
"""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from threading import RLock
from typing import Any
from weakref import WeakMethod

from ..locales import text
from ..storage import locked, patiently, write

__all__ = ["FILE_NAME", "bring_back", "forget", "notice", "recall", "remember", "start_afresh", "watch"]

FILE_NAME = "vichinghi-answers.json"
FORMAT = "vichinghi-lab answers"
VERSION = 1
MAX_BYTES = 5_000_000

_GONE: Any = object()


@dataclass
class _Memory:
    """What this kernel knows about one folder and its file does not."""

    unsaved: dict[str, Any] = field(default_factory=dict)
    before_afresh: dict[str, Any] = field(default_factory=dict)
    kept_aside: tuple[str, str] | None = None


_memories: dict[Path, _Memory] = {}
_watchers: list[WeakMethod[Callable[[], None]]] = []
_threads = RLock()


def recall(key: str, default: Any = None) -> Any:
    """The value remembered under `key`, as JSON gives it back."""
    with _threads:
        path, memory = _place()
        return _merged(_read(path, memory) or {}, memory.unsaved).get(key, default)


def remember(key: str, value: Any) -> None:
    """Keep `value`, which is anything that JSON can hold."""
    _change({key: json.loads(json.dumps(value))})


def forget(key: str) -> None:
    if recall(key, _GONE) is not _GONE:
        _change({key: _GONE})


def start_afresh() -> None:
    """Forget everything in this folder, for the next pupil. `bring_back` undoes it."""
    with _threads:
        path, memory = _place()
        memory.before_afresh = _merged(_read(path, memory) or {}, memory.unsaved)
        if memory.before_afresh:
            with suppress(OSError):
                _write(path.with_suffix(".previous.json"), memory.before_afresh)
            _change(dict.fromkeys(memory.before_afresh, _GONE))
    _tell_watchers()


def bring_back() -> None:
    """Restore what this kernel's last `start_afresh` cleared."""
    with _threads:
        _, memory = _place()
        if memory.before_afresh:
            _change(memory.before_afresh)
    _tell_watchers()


def watch(method: Callable[[], None]) -> None:
    """Call a bound method after `start_afresh` and `bring_back`, for as long as its object lives."""
    _watchers[:] = [*(watcher for watcher in _watchers if watcher()), WeakMethod(method)]


def notice(lang: str | None = None) -> str:
    """What the learner should know about the file, or "" when all is well."""
    path, memory = _place()
    if memory.unsaved:
        return text(lang, "exercises.store.unsaved", file=path.name)
    if memory.kept_aside:
        reason, name = memory.kept_aside
        return text(lang, f"exercises.store.{reason}", file=name)
    return ""


def _tell_watchers() -> None:
    for watcher in list(_watchers):
        if method := watcher():
            method()


def _place() -> tuple[Path, _Memory]:
    path = Path(os.environ.get("VICHINGHI_LAB_ANSWERS") or FILE_NAME)
    with suppress(OSError):  # The folder may have been deleted under a running kernel.
        path = path.absolute()
    return path, _memories.setdefault(path, _Memory())


def _merged(values: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in (values | changes).items() if value is not _GONE}


def _change(changes: dict[str, Any]) -> None:
    with _threads:
        path, memory = _place()
        memory.unsaved |= changes
        with suppress(OSError), locked(path):
            saved = _read(path, memory)
            if saved is not None:
                _write(path, _merged(saved, memory.unsaved))
                memory.unsaved = {}


def _read(path: Path, memory: _Memory) -> dict[str, Any] | None:
    """The file's values, or None if a file is there that must not be overwritten."""
    try:
        with patiently(lambda: path.open("rb")) as file:
            content = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        return {}
    except OSError:
        return None
    reason = "damaged"
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        # Given bytes, json also reads the BOM and the UTF-16 that Notepad may leave.
        saved = json.loads(content)
        if saved["format"] == FORMAT and saved["version"] > VERSION:
            reason = "newer"
        elif saved["format"] == FORMAT and isinstance(saved["values"], dict):
            return saved["values"]
    names = (path.with_suffix(f".{reason}-{n}.json") for n in count(1))
    try:
        aside = next(name for name in names if not name.exists())
        path.rename(aside)
    except OSError:
        return None
    memory.kept_aside = (reason, aside.name)
    return {}


def _write(path: Path, values: dict[str, Any]) -> None:
    content = json.dumps({"format": FORMAT, "version": VERSION, "values": values}, indent=1).encode()
    if len(content) > MAX_BYTES:
        raise OSError(path)
    write(path, content)
