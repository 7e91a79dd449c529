"""Why the mathematics says no: a key into the catalogues, and the values that its sentence needs."""

from ..locales import Refusal


class _Reasoned(Refusal):
    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(f"maths.{reason}", None, **details)
        self.args = (reason,)


class BadValue(_Reasoned, ValueError):
    """A value that makes no sense here, or is past a limit."""


class BadType(_Reasoned, TypeError):
    """The wrong kind of thing, such as 2.5 cards."""
