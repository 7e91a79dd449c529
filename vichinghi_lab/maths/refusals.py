"""Why the mathematics says no: a key into the catalogues, and the values that its sentence needs."""

from collections.abc import Callable
from linecache import getline
from traceback import walk_tb

# The mathematics knows no language. The package hands in a way to word an error.
word: Callable[[BaseException], str] = repr


class Worded(BaseException):
    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason)
        self.key = f"maths.{reason}"
        self.details = details
        # For a caller that was asked for a particular language.
        self.word: Callable[[BaseException], str] | None = None

    def __str__(self) -> str:
        return (self.word or word)(self)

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


class BadValue(Worded, ValueError):
    """A value that makes no sense here, or is past a limit."""


class BadType(Worded, TypeError):
    """The wrong kind of thing, such as 2.5 cards."""
