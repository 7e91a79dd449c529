"""The card on which an explorer's guess is locked."""

from collections.abc import Callable
from typing import Any

from ..activities.lock import Lock, digest
from ..activities.prediction import Prediction
from ..activities.sketch import Sketch
from ..course import store
from .base import Panel
from .exercise_card import Card


class LockCard(Card):
    """`on_change` is called when the guess is locked, and when it is taken back."""

    def __init__(
        self, panel: Panel, about: object, on_change: Callable[[], None], prediction: Prediction | Sketch
    ) -> None:
        self.lock = Lock(prediction, store, f"explorer.{type(panel).__name__}.{digest(about)}")
        self._lang, self._on_change = panel.lang, on_change
        super().__init__()
        self._reload = panel.guard(lambda: self._show(self.lock.reload()))
        self.on_msg(panel.guard(self._on_message))
        store.watch(self._on_new_pupil)
        self._show(False)

    def tell(self) -> None:
        """Say how close the guess was, from now on."""
        if self.lock.locked and not self.lock.revealed:
            self._show(self.lock.handle({"do": "reveal"}))

    def _on_message(self, card: object, message: dict[str, Any], buffers: object) -> None:
        if message.get("do") != "reveal":
            self._show(self.lock.handle(message))

    def _on_new_pupil(self) -> None:
        self._reload()

    def _show(self, changed: bool) -> None:
        self.draw(self.lock.prediction.posed(), self.lock.state() | {"brief": True}, self._lang)
        if changed:
            self._on_change()
