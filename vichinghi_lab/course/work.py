"""Where one learner's work is kept, whatever the host, and under which keys."""

import json
import re
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import Any, Protocol, runtime_checkable

from .question import Question

EARLIER = "earlier "  # before an exercise's key: what was typed before it was started again
NUMBERS = "numbers"  # the key of the seed that gives a learner exercises of their own


class Store(Protocol):
    """Values that JSON can hold."""

    def recall(self, key: str, default: Any = None) -> Any: ...
    def remember(self, key: str, value: Any) -> None: ...
    def forget(self, key: str) -> None: ...


@runtime_checkable
class SharedStore(Store, Protocol):
    """That of a computer which passes from one pupil to the next."""

    def start_afresh(self) -> None: ...
    def can_bring_back(self) -> bool: ...
    def bring_back(self) -> None: ...
    def notice(self, lang: str | None = None) -> str: ...


class Memory(dict[str, Any]):
    """A store that lasts as long as it is held."""

    def recall(self, key: str, default: Any = None) -> Any:
        return self.get(key, default)

    def remember(self, key: str, value: Any) -> None:
        self[key] = json.loads(json.dumps(value))

    def forget(self, key: str) -> None:
        self.pop(key, None)


def key_of(question: Question, seed: int | str | None = None, *, part: str = "exercise") -> str:
    """The course's exercises keep their progress when the language changes. Others go by their words."""
    if question.name:
        return f"{part} {question.name}" + ("" if seed is None else f" seed {seed}")
    words = repr((question.prompt, question.choices, [card.id for hand in question.cards for card in hand]))
    return f"{part} {sha256(words.encode()).hexdigest()[:12]}"


def named_key(store: Store, part: str, name: str, lang: str, endings: Sequence[str] = ("",)) -> str:
    """The key of a question that is saved under a name.

    The first release's lessons went by their words. An answer found under those stays where it is, so
    that a copy of the old notebook finds it too.
    """
    worded = _first_keys().get(name, {})
    keys = [f"{part} {each}" for each in (worded.get(lang), f"named {name}", *worded.values()) if each]
    in_use = (key for key in keys if any(store.recall(key + ending) is not None for ending in endings))
    return next(in_use, f"{part} named {name}")


def name_in(key: str) -> tuple[str, str | None] | None:
    """The name and the seed of the exercise that is kept under a key, if it has a name.

    >>> name_in("exercise 3.2 seed 7"), name_in("exercise named 4.ticks"), name_in("guess named 4.hundred")
    (('3.2', '7'), ('4.ticks', None), None)
    """
    if not (found := re.fullmatch(r"exercise (named )?(.+?)(?: seed (.+))?", key)):
        return None
    if found[1] or "." in found[2]:
        return found[2], found[3]
    return next(((name, None) for name, keys in _first_keys().items() if found[2] in keys.values()), None)


@cache
def _first_keys() -> dict[str, dict[str, str]]:
    return dict(json.loads((files(__package__) / "first-keys.json").read_text(encoding="utf-8")))
