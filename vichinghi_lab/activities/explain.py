"""A question that is answered in the learner's own words. Nothing judges them."""

import re
from collections.abc import Sequence

from ..locales import BadInput
from . import parts
from .asking import Asking
from .explorer import Learner
from .lock import digest
from .parts import Maybe

MOST_LETTERS = 300


class Explain(Asking):
    """A question to answer in a sentence. Once that is written, an `example` is shown to compare it with.

    A sentence that is `saved_as` a name outlasts a change of the question's words.
    """

    def __init__(
        self, learner: Learner, question: str, example: str = "", *, saved_as: str | None = None
    ) -> None:
        super().__init__(learner)
        if not isinstance(question, str) or not question.strip():
            raise BadInput("exercises.setup.prompt", self.lang)
        self.question, self.example = question.strip(), str(example)
        self.key = f"words {digest(self.question)}" if saved_as is None else f"words named {saved_as}"
        self._draft_key = f"draft {self.key}"

    @property
    def value(self) -> str | None:
        """The sentence, or None before it is written."""
        saved = self.store.recall(self.key)
        return saved if isinstance(saved, str) else None

    @property
    def done(self) -> bool:
        return self.value is not None

    def describe(self) -> str:
        return self.question

    def do_write(self, typed: str) -> None:
        if not (sentence := " ".join("".join(c if c.isprintable() else " " for c in typed).split())):
            raise BadInput("guess.words.empty")
        self.store.remember(self.key, sentence)
        self.do_draft("")

    def do_draft(self, typed: str) -> None:
        """What is typed and not sent is no answer. Only its writer sees it again."""
        if typed.split() not in ([], (self.value or "").split()):
            self.store.remember(self._draft_key, re.sub("[\ud800-\udfff]", "", typed))
        elif self.store.recall(self._draft_key) is not None:
            self.store.forget(self._draft_key)

    def whole_page(self) -> Sequence[Maybe]:
        say, written = self.say, self.value
        submit = say("guess.words.change" if written else "guess.words.send")
        compare = self.example and (bool(written) if self.told is None else self.told)
        draft = self.store.recall(self._draft_key)
        shown = draft if isinstance(draft, str) else written or ""
        field = parts.field(
            "write", self.question, MOST_LETTERS, submit=submit, lines=3, value=shown, draft="draft"
        )
        return [
            parts.spoken(field, self.question, self.lang),
            parts.words(say("guess.words.kept") if shown == written else "", "good"),
            bool(compare) and parts.words(say("guess.words.example", example=self.example), "note"),
            parts.words(self.about_the_store()["notice"], "note"),
        ]
