"""The guess that is locked before an explorer shows anything."""

from collections.abc import Callable
from fractions import Fraction
from hashlib import sha256
from typing import Any, Literal

from anywidget import AnyWidget
from traitlets import Dict

from ..course import store
from ..course.answers import parse
from ..locales import BadInput, lookup, numbers, text
from .base import Panel, script

Truth = Fraction | float | Callable[[], Fraction | float]


class Lock(AnyWidget):
    """What all kinds of guess share: asking, keeping the guess over a restart, and guessing again.

    A subclass says how a guess is read (`_read`) and what is said about it (`_remarks`).
    """

    form = Dict().tag(sync=True)
    state = Dict().tag(sync=True)

    def __init__(self, panel: Panel, about: object, on_change: Callable[[], None], **form: Any) -> None:
        self._lang, self._on_change, self._told = panel.lang, on_change, False
        self._key = f"explorer.{type(panel).__name__}.{sha256(repr(about).encode()).hexdigest()[:12]}"
        self.value: Any = self._recalled()
        super().__init__(form={**lookup(panel.lang, "explorer.guess"), **form})
        self._guarded_reload = panel.guard(self._reload)
        self.on_msg(panel.guard(self._on_message))
        store.watch(self._on_new_pupil)
        self._show()

    @property
    def locked(self) -> bool:
        return self.value is not None

    def tell(self) -> None:
        """Say how close the guess was, from now on."""
        if self.locked and not self._told:
            self._told = True
            self._show()

    def lock(self, given: Any) -> None:
        try:
            self.value = self._read(given)
        except BadInput as refusal:
            self.state = {"refusal": str(refusal), "tries": self.state.get("tries", 0) + 1}
            return
        store.remember(self._key, self._stored())
        self._changed()

    def _read(self, given: Any) -> Any:
        """The guess, from what the browser sent or from what `_stored` gave. Otherwise `BadInput`."""
        raise NotImplementedError

    def _stored(self) -> Any:
        return self.value

    def _remarks(self) -> list[str]:
        raise NotImplementedError

    def _recalled(self) -> Any:
        saved = store.recall(self._key)
        try:
            return None if saved is None else self._read(saved)
        except BadInput:
            return None

    def _on_message(self, lock: object, message: dict[str, Any], buffers: object) -> None:
        if "guess" in message and not self.locked:
            self.lock(message["guess"])
        elif "again" in message:
            store.forget(self._key)
            self._reload()

    def _on_new_pupil(self) -> None:
        self._guarded_reload()

    def _reload(self) -> None:
        if (value := self._recalled()) != self.value:
            self.value = value
            self._changed()

    def _changed(self) -> None:
        self._told = False
        self._show()
        self._on_change()

    def _show(self) -> None:
        self.state = {"remarks": self._remarks(), "notice": store.notice(self._lang)} if self.locked else {}


class GuessLock(Lock):
    """A guess of one probability or one number, slid or typed. Its `value` is a Fraction."""

    _esm = script("explorer_guess.js")

    def __init__(
        self,
        panel: Panel,
        about: object,
        on_change: Callable[[], None],
        *,
        question: str,
        truth: Truth,
        kind: Literal["chance", "number"],
        span: tuple[int, int],
        picture: str,
    ) -> None:
        self._truth, self._kind, self._span = truth, kind, span
        least, most = (0, 100) if kind == "chance" else span
        form = {"question": question, "kind": kind, "least": least, "most": most, "picture": picture}
        super().__init__(panel, about, on_change, **form)

    def _read(self, given: Any) -> Fraction:
        if not str(given).strip():
            raise BadInput("explorer.guess.empty", self._lang)
        answer = parse(given, self._lang)
        value, (least, most) = answer.value, self._span
        # Nobody who types 30 for a probability means anything but 30%.
        if self._kind == "chance" and answer.form == "number" and value > 1:
            value /= 100
        if not least <= value <= most:
            raise BadInput(f"explorer.guess.range_{self._kind}", self._lang, least=least, most=most)
        return value

    def _stored(self) -> str:
        return f"{self.value.numerator}/{self.value.denominator}"

    def _remarks(self) -> list[str]:
        remarks = [text(self._lang, "explorer.guess.locked", guess=self._written(self.value))]
        if self._told:
            truth = Fraction(self._truth() if callable(self._truth) else self._truth)
            remarks.append(text(self._lang, "explorer.guess.answer", answer=self._written(truth)))
            remarks.append(text(self._lang, f"explorer.guess.{closeness(self.value, truth, self._kind)}"))
        return remarks

    def _written(self, value: Fraction) -> str:
        if self._kind == "chance":
            return numbers.percent(value, self._lang)
        if value.denominator == 1:
            return numbers.integer(int(value), self._lang)
        return numbers.decimal(value, self._lang)


def closeness(guess: Fraction, truth: Fraction, kind: str) -> str:
    """The catalogue's key for how near a guess came. A number is judged in proportion to the truth.

    >>> [closeness(Fraction(guess, 100), Fraction(297, 1000), "chance") for guess in (30, 25, 42, 5)]
    ['spot_on', 'close', 'lower', 'much_higher']
    """
    gap = abs(guess - truth)
    if kind == "chance":
        # Five points matter more beside 3% than beside 50%.
        gap /= Fraction(min(1, 0.25 + 3 * float(truth), 0.25 + 3 * float(1 - truth)))
    else:
        gap /= 2 * max(abs(truth), Fraction(1))
    if gap <= Fraction(15, 1000):
        return "spot_on"
    if gap <= Fraction(7, 100):
        return "close"
    return ("much_" if gap > Fraction(18, 100) else "") + ("higher" if truth > guess else "lower")
