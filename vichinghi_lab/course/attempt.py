"""How far a learner has got with one question. It lives in the store, so any widget may show it."""

from contextlib import suppress

from .question import Question, Verdict
from .work import EARLIER, Store

_TRIES_KEPT = 20


class Attempt:
    """What was typed is kept, not its verdict, so a corrected exercise judges old answers afresh."""

    def __init__(self, question: Question, store: Store, key: str) -> None:
        self.question, self.key, self._store = question, key, store
        self.tries: list[str] = []
        self.hints, self.shown = 0, False
        saved = store.recall(self.key)
        with suppress(TypeError, KeyError, ValueError):
            self.hints = max(0, min(int(saved["hints"]), len(question.hints)))
            self.tries, self.shown = list(map(str, saved["tries"])), bool(saved["shown"])

    @property
    def verdict(self) -> Verdict | None:
        return self.question.check(self.tries[-1]) if self.tries else None

    @property
    def solved(self) -> bool:
        return bool(self.verdict)

    @property
    def first_time(self) -> bool:
        return self.solved and len(self.tries) == 1

    @property
    def may_see_working(self) -> bool:
        """The working comes after a real try and every hint."""
        return bool(self.tries) and self.hints == len(self.question.hints)

    def answer(self, typed: str) -> Verdict:
        """A second miss, and each one after it, brings the next hint along."""
        verdict = self.question.check(typed)
        if verdict.is_try and not self.solved and [typed] != self.tries[-1:]:
            self.tries = [*self.tries, typed][-_TRIES_KEPT:]
            if not verdict and len(self.tries) > 1:
                self.hints = min(self.hints + 1, len(self.question.hints))
            self._save()
        return verdict

    def hint(self) -> None:
        self.hints = min(self.hints + 1, len(self.question.hints))
        self._save()

    def show_working(self) -> None:
        self.shown = self.may_see_working
        self._save()

    def start_again(self) -> None:
        """The teacher still gets the earlier tries, with the help that the first round needed."""
        earlier = Attempt(self.question, self._store, EARLIER + self.key)
        if not earlier.tries:
            earlier.hints, earlier.shown = self.hints, self.shown
        earlier.tries = [*earlier.tries, *self.tries][:_TRIES_KEPT]
        earlier._save()
        self.tries, self.hints, self.shown = [], 0, False
        self._store.forget(self.key)

    def _save(self) -> None:
        self._store.remember(self.key, {"tries": self.tries, "hints": self.hints, "shown": self.shown})
