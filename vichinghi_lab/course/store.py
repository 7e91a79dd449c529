"""One pupil's work, kept in one small file beside the notebook so that it outlives the kernel.

Nothing is written until something is remembered. Where the file cannot be written the values stay in
memory, and `notice` says so. Under Voilà there is no file, since all its visitors run in one folder.
"""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import RLock
from typing import Any
from weakref import WeakMethod

from ..locales import Refusal, text
from ..storage import locked, patiently, write
from . import notebooks

__all__ = [
    "FILE_NAME",
    "bring_back",
    "can_bring_back",
    "forget",
    "look",
    "notice",
    "recall",
    "remember",
    "start_afresh",
    "under_voila",
    "watch",
]

FILE_NAME = "vichinghi-answers.json"
FORMAT = "vichinghi-lab answers"
VERSION = 1
MAX_BYTES = 5_000_000
MAX_DEPTH = 40

_GONE: Any = object()


@dataclass(frozen=True)
class _Work:
    """What a file holds. `pupil` changes whenever the work changes hands; only a backup has `code`."""

    values: dict[str, Any] = field(default_factory=dict)
    pupil: str = ""
    code: notebooks.Code = field(default_factory=dict)


@dataclass
class _Memory:
    """What this kernel knows about one folder and its file does not."""

    unsaved: dict[str, Any] = field(default_factory=dict)
    pupil: str | None = None  # whose work its widgets show
    visitors_backup: dict[str, Any] = field(default_factory=dict)
    kept_aside: tuple[str, str] | None = None


class _Unusable(Exception):
    """Its argument is the reason: "damaged" or "newer"."""


_memories: dict[Path, _Memory] = {}
_watchers: list[WeakMethod[Callable[[], None]]] = []
_threads = RLock()


def recall(key: str, default: Any = None) -> Any:
    """The value remembered under `key`, as JSON gives it back."""
    with _threads:
        path, memory = _place()
        work = _read(path, memory) or _Work()
        return _merged(work.values, {} if _changed_hands(work, memory) else memory.unsaved).get(key, default)


def remember(key: str, value: Any) -> None:
    """Keep `value`, which is anything that JSON can hold."""
    _change(key, json.loads(json.dumps(value)))


def forget(key: str) -> None:
    if recall(key, _GONE) is not _GONE:
        _change(key, _GONE)


def start_afresh() -> None:
    """Set aside this folder's answers, games, decks and edited code, for the next pupil.

    If they cannot be set aside, nothing is cleared and a `Refusal` says so.
    """
    look()
    with _threads:
        path, memory = _place()
        if under_voila():
            memory.visitors_backup = _merged({}, memory.unsaved) or memory.visitors_backup
            memory.unsaved = {}
        elif os.path.lexists(path) or memory.unsaved or notebooks.edited_code(Path()):
            with _handing_over(path, memory, "not_cleared") as old:
                if old.values or old.code:
                    if (backup := _backup(path)).exists():
                        write(_free_name(path, "previous"), backup.read_bytes())
                    _write(backup, old)
                _hand_over(path, memory, old, _Work())
    _tell_watchers()


def can_bring_back() -> bool:
    path, memory = _place()
    return bool(memory.visitors_backup) if under_voila() else os.path.isfile(_backup(path))


def bring_back() -> None:
    """Undo the last `start_afresh` of any kernel. Work done since then takes the backup's place."""
    look()
    with _threads:
        path, memory = _place()
        if not can_bring_back():
            return
        if under_voila():
            memory.unsaved, memory.visitors_backup = memory.visitors_backup, _merged({}, memory.unsaved)
        else:
            with _handing_over(path, memory, "not_back") as old:
                _swap_with_backup(path, memory, old)
    _tell_watchers()


def watch(method: Callable[[], None]) -> None:
    """Call a bound method when the work changes hands, for as long as its object lives."""
    look()
    _watchers[:] = [*(watcher for watcher in _watchers if watcher()), WeakMethod(method)]


def look() -> None:
    """Tell the watchers if another kernel has started afresh, or brought work back."""
    with _threads:
        path, memory = _place()
        changed = _catch_up(_read(path, memory) or _Work(), memory)
    if changed:
        _tell_watchers()


def notice(lang: str | None = None) -> str:
    """What the learner should know about the file, or "" when all is well."""
    path, memory = _place()
    if memory.unsaved and not under_voila():
        return text(lang, "exercises.store.unsaved", file=path.name)
    if memory.kept_aside:
        reason, name = memory.kept_aside
        return text(lang, f"exercises.store.{reason}", file=name)
    return ""


def under_voila() -> bool:
    """Voilà gives each visitor a kernel, and tells the kernel so."""
    return "VOILA_KERNEL_ID" in os.environ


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


def _change(key: str, value: Any) -> None:
    changed = False
    with _threads:
        path, memory = _place()
        memory.unsaved[key] = value
        if under_voila():
            return
        with suppress(OSError), locked(path):
            if work := _read(path, memory):
                # A widget that still shows the last pupil's work must not write it into the next one's.
                changed = _catch_up(work, memory)
                if changed and not any(watcher() for watcher in _watchers):
                    memory.unsaved[key] = value
                _write(path, replace(work, values=_merged(work.values, memory.unsaved)))
                memory.unsaved = {}
    if changed:
        _tell_watchers()


# From one pupil to the next.


def _changed_hands(work: _Work, memory: _Memory) -> bool:
    return memory.pupil is not None and work.pupil not in ("", memory.pupil)


def _catch_up(work: _Work, memory: _Memory) -> bool:
    if changed := _changed_hands(work, memory):
        memory.unsaved = {}
    memory.pupil = work.pupil
    return changed


def _backup(path: Path) -> Path:
    return path.with_suffix(".previous.json")


@contextmanager
def _handing_over(path: Path, memory: _Memory, refusal: str) -> Iterator[_Work]:
    """All the work as it stands, while no other kernel can change it."""
    try:
        with locked(path):
            if (work := _read(path, memory)) is None:
                raise OSError(path)
            yield _Work(_merged(work.values, memory.unsaved), code=notebooks.edited_code(Path()))
    except (OSError, _Unusable) as error:
        raise Refusal(f"exercises.store.{refusal}", file=_backup(path).name) from error


def _hand_over(path: Path, memory: _Memory, old: _Work, new: _Work) -> None:
    pupil = os.urandom(6).hex()
    try:
        notebooks.put_code(Path(), new.code)
        _write(path, _Work(new.values, pupil))
    except OSError:
        notebooks.put_code(Path(), old.code)
        raise
    memory.unsaved, memory.pupil = {}, pupil


def _swap_with_backup(path: Path, memory: _Memory, old: _Work) -> None:
    """At each step both pupils' work is somewhere on the disk."""
    backup = _backup(path)
    new = _load(backup)
    if old.values or old.code:
        _write(_free_name(path, "previous"), old)
    _hand_over(path, memory, old, new)
    with suppress(OSError):
        if earlier := _numbered(path, "previous"):
            earlier[max(earlier)].replace(backup)
        else:
            backup.unlink()


# The file.


def _read(path: Path, memory: _Memory) -> _Work | None:
    """The file's content, or None if a file is there that must not be overwritten."""
    try:
        return _Work() if under_voila() else _load(path)
    except FileNotFoundError:
        return _Work()
    except OSError:
        return None
    except _Unusable as error:
        (reason,) = error.args
    try:
        aside = _free_name(path, reason)
        path.rename(aside)
    except OSError:
        return None
    memory.kept_aside = (reason, aside.name)
    return _Work()


def _load(path: Path) -> _Work:
    with patiently(lambda: path.open("rb")) as file:
        content = file.read(MAX_BYTES + 1)
    with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
        # Given bytes, json also reads the BOM and the UTF-16 that Notepad may leave.
        saved = json.loads(content.rstrip(b"\x1a"))
        if saved["format"] == FORMAT and saved["version"] > VERSION:
            raise _Unusable("newer")
        work = _Work(saved["values"], str(saved.get("pupil", "")), saved.get("code", {}))
        texts = all(isinstance(source, str) for cells in work.code.values() for source in cells.values())
        if saved["format"] == FORMAT and texts and len(content) <= MAX_BYTES and _is_shallow(work.values):
            return work
    raise _Unusable("damaged")


def _is_shallow(values: dict[str, Any]) -> bool:
    """json reads some nestings that are too deep for it to write again."""
    level = list(values.values())
    for _ in range(MAX_DEPTH):
        boxes = [
            each.values() if isinstance(each, dict) else each for each in level if type(each) in (dict, list)
        ]
        level = [item for box in boxes for item in box]
    return not level


def _write(path: Path, work: _Work) -> None:
    more = {name: value for name, value in (("pupil", work.pupil), ("code", work.code)) if value}
    content = json.dumps({"format": FORMAT, "version": VERSION, "values": work.values, **more}, indent=1)
    if len(content) > MAX_BYTES or not _is_shallow(work.values):
        raise OSError(path)
    write(path, content.encode())


def _numbered(path: Path, kind: str) -> dict[int, Path]:
    """The files `….kind-N.json` beside this one, by their number."""
    start = f"{path.stem}.{kind}-"
    files = {
        file.stem.removeprefix(start): file for file in path.parent.iterdir() if file.stem.startswith(start)
    }
    return {int(number): file for number, file in files.items() if number.isdecimal()}


def _free_name(path: Path, kind: str) -> Path:
    return path.with_suffix(f".{kind}-{max(_numbered(path, kind), default=0) + 1}.json")
