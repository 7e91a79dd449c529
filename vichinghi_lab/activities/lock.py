"""One learner's guess: locked before anything is revealed, and kept in a store."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from ..course.work import Store
from ..locales import BadInput, text
from .posing import Message
from .prediction import Prediction
from .sketch import Sketch


def digest(about: object) -> str:
    """Part of a stored key. `about` is plain data, never a sentence, and its `repr` must never change."""
    return sha256(repr(about).encode()).hexdigest()[:12]


class Lock:
    """`value` is None until the guess is locked. One that is found under the key `earlier` is moved."""

    def __init__(self, prediction: Prediction | Sketch, store: Store, key: str, earlier: str = "") -> None:
        self.prediction: Any = prediction
        self.key, self._store, self._earlier = key, store, earlier
        self._refusal = ""
        self.value: Any = None
        self.reload()

    @property
    def locked(self) -> bool:
        return self.value is not None

    def reload(self) -> bool:
        """Take what the store has. True if the guess is another one."""
        before, saved = self.value, self._store.recall(self.key)
        if saved is None and self._earlier and (saved := self._store.recall(self._earlier)) is not None:
            self._store.remember(self.key, saved)
            self._store.forget(self._earlier)
        record = saved if isinstance(saved, dict) else {"value": saved}
        self.typed = str(record.get("guess", ""))
        self.value = self.prediction.restored(record.get("value"), self.typed)
        self.revealed = self.locked and record.get("revealed") is True
        return bool(self.value != before)

    def handle(self, message: Mapping[str, Any]) -> bool:
        """True if the guess is another one."""
        self._refusal, before = "", self.value
        match message.get("do"):
            case "submit" if not self.locked:
                try:
                    self.value, self.typed = self.prediction.take(message)
                    self._save()
                except BadInput as refusal:
                    self._refusal = str(refusal)
            case "reveal" if self.locked and not self.revealed:
                self.revealed = True
                self._save()
            case "again":
                self._store.forget(self.key)
                self.reload()
        return bool(self.value != before)

    def state(self) -> Message:
        """The answer is in it only once it is `revealed`."""
        again = {"do": "again", "label": text(self.prediction.lang, "guess.again")}
        return {
            "typed": self.typed if self.locked else "",
            "closed": self.locked,
            "refusal": self._refusal,
            "outcome": "revealed" if self.revealed else "locked",
            "remarks": self.prediction.remarks(self.value, self.typed, revealed=self.revealed),
            "actions": [again] if self.locked else [],
        }

    def _save(self) -> None:
        value = self.prediction.stored(self.value)
        self._store.remember(self.key, {"guess": self.typed, "value": value, "revealed": self.revealed})
