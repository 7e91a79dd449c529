"""The user's language, and its catalogue: a folder of TOML files, one for each part of the product.

A key is the file's name and then the path inside it: `engine.move.not_leader`. A sentence takes
`{named}` values. Where it has the two forms `one` and `other`, the value `n` picks between them.
"""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from linecache import getline
from traceback import walk_tb
from typing import Any

from .system import system_language

LANGUAGES = tuple(
    sorted(each.name for each in files(__name__).iterdir() if (each / "language.toml").is_file())
)

_chosen: str | None = None
_spoken: ContextVar[str | None] = ContextVar("spoken", default=None)


class Refusal(Exception):
    """Anything that the package says no to. It reads as the catalogue's sentence at `key`."""

    def __init__(self, key: str, lang: str | None = None, **details: object) -> None:
        super().__init__(key)
        self.key = key
        self.lang = lang
        self.details = details

    def __str__(self) -> str:
        return explain(self)

    def __reduce__(self) -> tuple[Any, ...]:
        # An exception is copied by calling its class with `args`, which not every kind of refusal takes.
        return _remade, (type(self), self.args), vars(self)

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows: the learner's own lines and the sentence, with none of our code between."""
        errors = (self, self.__cause__) if self.__cause__ else (self,)
        own = [
            f"----> {number} {getline(frame.f_code.co_filename, number).strip()}"
            for error in errors
            for frame, number in walk_tb(error.__traceback__)
            if frame.f_globals.get("__name__") == "__main__"
        ]
        return [*own, "", str(self)]


def _remade(kind: type[Refusal], args: tuple[object, ...]) -> Refusal:
    return kind.__new__(kind, *args)


class BadInput(Refusal, ValueError):
    """Something that a user gave cannot be used."""


def set_language(lang: str | None) -> None:
    """Choose "it" or "en" for everything made from now on. None goes back to the computer's language."""
    global _chosen
    _chosen = None if lang is None else resolve(lang)


def chosen_language() -> str | None:
    """The language given to `set_language`, if any."""
    return _chosen


def resolve(lang: str | None = None) -> str:
    """The language to use: the argument, else `set_language`'s, else the computer's, else English."""
    if lang is None:
        return _spoken.get() or _chosen or of_locale(system_language()) or "en"
    if not (name := of_locale(str(lang))):
        raise BadInput(
            "engine.setup.language", given=lang, known=", ".join(f"“{each}”" for each in LANGUAGES)
        )
    return name


def of_locale(given: str) -> str | None:
    """
    >>> of_locale("it_CH"), of_locale("Inglese"), of_locale("tlh")
    ('it', 'en', None)
    """
    if (name := given.strip().lower().replace("_", "-").split("-")[0]) in LANGUAGES:
        return name
    return next((lang for lang in LANGUAGES if name in lookup(lang, "language.called").split()), None)


def language_names() -> dict[str, str]:
    """Each in its own language."""
    return {lang: lookup(lang, "language.name") for lang in LANGUAGES}


@contextmanager
def speaking(lang: str) -> Iterator[None]:
    """Inside the block this is the language, also of any refusal that leaves it."""
    before = _spoken.set(lang)
    try:
        yield
    except Refusal as refusal:
        refusal.lang = refusal.lang or lang
        raise
    finally:
        _spoken.reset(before)


@cache
def _file(lang: str, part: str) -> dict[str, Any]:
    return tomllib.loads((files(__name__) / lang / f"{part}.toml").read_text(encoding="utf-8"))


def lookup(lang: str | None, key: str) -> Any:
    """The catalogue's entry as it stands: a string, a list or a whole table. Do not change it."""
    part, *path = key.split(".")
    entry: Any = _file(resolve(lang), part)
    for step in path:
        entry = entry[step]
    return entry


def text(lang: str | None, key: str, /, **values: object) -> str:
    """The sentence at `key`, filled in. It is plain text: escape it before it goes into a page."""
    entry = lookup(lang, key)
    if isinstance(entry, dict):
        entry = entry["one" if values["n"] == 1 else "other"]
    return str(entry).format(**values)


def explain(error: BaseException, lang: str | None = None) -> str:
    """A sentence for an error: from the catalogue for a refusal, else its own."""
    if isinstance(error, Refusal):
        return text(lang or error.lang, error.key, **error.details)
    return f"{type(error).__name__}: {error}"
