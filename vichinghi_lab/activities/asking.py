"""What guesses, exercises and written answers share."""

from ..course.work import Memory, SharedStore, Store
from .explorer import Learner
from .paged import Paged
from .posing import Message


class Asking(Paged):
    """Its work is in the learner's store, and is read from there whenever it is shown."""

    def __init__(self, learner: Learner) -> None:
        super().__init__(learner.lang)
        self.store: Store = Memory() if learner.store is None else learner.store
        # While a teacher leads, the answer shows when they say so. None leaves it to the learner.
        self.told: bool | None = None
        self._pupil = 0

    @property
    def done(self) -> bool:
        raise NotImplementedError

    def describe(self) -> str:
        """The question in words, for where nothing can be drawn."""
        raise NotImplementedError

    def reload(self) -> None:
        self._pupil += 1

    def about_the_store(self) -> Message:
        """For a question's state. At another `pupil` the page forgets what was typed and never sent."""
        notice = self.store.notice(self.lang) if isinstance(self.store, SharedStore) else ""
        return {"pupil": self._pupil, "notice": notice}
