"""The folder of a teacher's lessons, with the drafts of those that are being changed."""

import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from .. import storage
from ..locales import BadInput
from . import lesson_file
from .fields import Slip
from .lesson import Lesson

FOLDER = "vichinghi-lessons"


def file_stem(title: str) -> str:
    """
    >>> file_stem("2ª B: è più facile? ../x"), file_stem("🎲"), file_stem("Con")
    ('2a-b-e-piu-facile-x', 'vichinghi', 'vichinghi-con')
    """
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall("[a-z0-9]+", plain[:50]))
    # Windows keeps some names for its devices.
    return f"vichinghi-{stem}".strip("-") if re.fullmatch(r"|con|prn|aux|nul|(com|lpt)\d", stem) else stem


class LessonShelf:
    """A `key` is the name of a lesson's file, or the lesson's own name until it is first saved."""

    def __init__(self, folder: Path, lang: str) -> None:
        self.folder, self._lang = folder, lang
        self._read: dict[str, tuple[tuple[int, int], Lesson | Slip]] = {}

    def lessons(self) -> dict[str, Lesson | Slip]:
        """The latest first. A file that cannot be used gives the reason."""
        found = {}
        for path, stamp in _listed(self.folder, "*.json"):
            if self._read.get(path.name, (None,))[0] != stamp:
                try:
                    self._read[path.name] = stamp, lesson_file.opened(path, self._lang)
                except Slip as slip:
                    self._read[path.name] = stamp, slip
            found[path.name] = self._read[path.name][1]
        return found

    def usable(self) -> dict[str, Lesson]:
        return {key: each for key, each in self.lessons().items() if isinstance(each, Lesson)}

    def lesson(self, key: str) -> Lesson:
        return lesson_file.opened(self.folder / key, self._lang)

    def drafts(self) -> dict[str, Any]:
        """A draft may be half written, so nothing but its digest vouches for its shape."""
        found = {}
        for path, _ in _listed(self.folder / "drafts", "*.draft"):
            with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
                kept = json.loads(path.read_bytes())
                if (kept["version"], kept["digest"]) == (lesson_file.VERSION, _digest(kept["draft"])):
                    found[path.stem] = kept["draft"]
        return found

    def keep(self, key: str, draft: Any) -> None:
        kept = {"version": lesson_file.VERSION, "digest": _digest(draft), "draft": draft}
        self._write(self._draft(key), json.dumps(kept, indent=1).encode())

    def forget(self, key: str) -> None:
        with self._writing():
            self._draft(key).unlink(missing_ok=True)

    def save(self, key: str, lesson: Lesson) -> str:
        """Gives its key from now on. Only the file that the lesson came from is ever replaced."""
        there = self.lessons().get(key)
        is_its_own = isinstance(there, Lesson) and there.name == lesson.name
        path = self.folder / key if is_its_own else _free(self.folder / f"{file_stem(lesson.title())}.json")
        self._write(path, lesson_file.written(lesson))
        self._read.pop(path.name, None)
        self.forget(key)
        return path.name

    def put_away(self, key: str) -> None:
        """Into the folder "deleted", from which it can be taken back by hand."""
        for path in (self.folder / key, self._draft(key)):
            if path.exists():
                with self._writing():
                    (self.folder / "deleted").mkdir(exist_ok=True)
                    path.rename(_free(self.folder / "deleted" / path.name))

    def _draft(self, key: str) -> Path:
        return self.folder / "drafts" / f"{key}.draft"

    def _write(self, path: Path, content: bytes) -> None:
        with self._writing():
            path.parent.mkdir(parents=True, exist_ok=True)
            storage.write(path, content)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise BadInput("own.unwritable", self._lang, path=self.folder, why=error.strerror) from None


def _listed(folder: Path, pattern: str) -> list[tuple[Path, tuple[int, int]]]:
    found = []
    for path in folder.glob(pattern):
        with suppress(OSError):
            if path.is_file() and not path.name.startswith("."):
                found.append((path, (path.stat().st_mtime_ns, path.stat().st_size)))
    return sorted(found, key=lambda each: each[1], reverse=True)


def _free(path: Path) -> Path:
    names = (path if n == 1 else path.with_stem(f"{path.stem}-{n}") for n in count(1))
    return next(name for name in names if not name.exists())


def _digest(draft: Any) -> str:
    return sha256(json.dumps(draft).encode()).hexdigest()[:16]
