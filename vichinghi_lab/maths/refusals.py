"""Why the mathematics says no: a key into the catalogues, and the values that its sentence needs."""

from ..locales import Refusal, numbers, text


class _Reasoned(Refusal):
    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(f"maths.{reason}", None, **details)
        self.args = (reason,)


class BadValue(_Reasoned, ValueError):
    """A value that makes no sense here, or is past a limit."""


class BadType(_Reasoned, TypeError):
    """The wrong kind of thing, such as 2.5 cards."""


class Interrupted(KeyboardInterrupt):
    """The work was stopped. It still stops the cell, so nothing takes some of the trials for all of them."""

    def __init__(self, reason: str, **details: int) -> None:
        super().__init__(reason)
        self.key = f"maths.{reason}"
        self.details = details

    def __str__(self) -> str:
        return text(None, self.key, **{name: numbers.integer(count) for name, count in self.details.items()})

    def _render_traceback_(self) -> list[str]:
        return [str(self)]
