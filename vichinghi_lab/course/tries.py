"""What a pupil typed at an exercise, as it travels to the teacher. No verdict goes with it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from .work import EARLIER, name_in

MOST_TRIES = 20
MOST_LETTERS = 200
_MOST_HINTS = 20


class Tries(NamedTuple):
    """`name` is the bank's, or a step's. `seed` gave the numbers, and is None for the standard ones."""

    name: str
    seed: str | None
    typed: tuple[str, ...]
    hints: int = 0
    shown: bool = False  # whether the working was looked at

    @property
    def banks_seed(self) -> int | str | None:
        """A key cannot tell 7 from "7", and the bank can. Pupils' seeds are numbers."""
        return int(self.seed) if self.seed and self.seed.isdecimal() else self.seed

    @classmethod
    def checked(cls, data: Any) -> "Tries":
        """From a list that anybody may have written. Otherwise `ValueError` or `TypeError`."""
        name, seed, typed, hints, shown = data
        texts = [name, seed or "", *typed]
        is_plain = isinstance(typed, list | tuple) and all(type(each) is str for each in texts)
        if not is_plain or len(typed) > MOST_TRIES or max(map(len, texts)) > MOST_LETTERS:
            raise ValueError(name)
        if type(hints) is not int or not 0 <= hints <= _MOST_HINTS:
            raise ValueError(name)
        "".join(texts).encode()  # half a character could go into no file
        return cls(name, seed or None, tuple(typed), hints, bool(shown))


def tries_in(values: Mapping[str, Any]) -> list[Tries]:
    """Every named exercise that a store's values hold."""
    found = []
    for key in dict.fromkeys(key.removeprefix(EARLIER) for key in values):
        if about := name_in(key):
            with suppress(ValueError, TypeError, KeyError):
                rounds = [values[each] for each in (EARLIER + key, key) if each in values]
                typed = [str(each)[:MOST_LETTERS] for saved in rounds for each in saved["tries"]]
                found.append(
                    Tries.checked([*about, typed[:MOST_TRIES], rounds[0]["hints"], rounds[0]["shown"]])
                )
    return found
