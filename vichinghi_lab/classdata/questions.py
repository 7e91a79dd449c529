"""What the reader of a spreadsheet is not sure of, and the teacher's replies: the `choices`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..locales import BadInput, text


@dataclass(frozen=True)
class Question:
    """`taken` is the reply or, without one, the likeliest option. While `open`, nothing may be added."""

    kind: str
    key: str
    options: tuple[str, ...]
    taken: str
    open: bool
    columns: tuple[int, ...]
    labels: Mapping[str, str]
    details: Mapping[str, Any]

    def words(self, lang: str | None) -> str:
        return text(lang, f"classdata.ask.{self.kind}.question", **self.details)

    def label(self, option: str, lang: str | None) -> str:
        if option in self.labels:
            return self.labels[option]
        home = "role" if self.key.startswith("column ") else f"ask.{self.kind}"
        return text(lang, f"classdata.{home}.{option}", **self.details)


class Ambiguous(BadInput):
    """A file that can be read in several ways. `options` has the `choices` of each."""

    def __init__(self, asked: Question, choices: Mapping[str, str]) -> None:
        super().__init__(f"classdata.ask.{asked.kind}.question", None, **asked.details)
        self._asked = asked
        self.question = asked.key
        self.options = [{**choices, asked.key: option} for option in asked.options]

    def label(self, option: dict[str, str], lang: str | None) -> str:
        return self._asked.label(option[self.question], lang)


class Questions:
    """Asking never stops the reading: it goes on with the likeliest option, so that it can be shown."""

    def __init__(self, choices: Mapping[str, str]) -> None:
        self.choices = dict(choices)
        self.asked: dict[str, Question] = {}

    def ask(
        self,
        kind: str,
        options: Sequence[str],
        *,
        key: str = "",
        likely: str = "",
        sure: bool = False,
        columns: Sequence[int] = (),
        labels: Mapping[str, str] | None = None,
        **details: Any,
    ) -> str:
        """A `sure` question needs no reply, but takes one."""
        key = key or kind
        if key not in self.asked:
            replied = self.choices.get(key) in options
            taken = self.choices[key] if replied else likely if likely in options else options[0]
            self.asked[key] = Question(
                kind, key, tuple(options), taken, not (replied or sure), tuple(columns), labels or {}, details
            )
        return self.asked[key].taken

    @property
    def open(self) -> list[Question]:
        return [question for question in self.asked.values() if question.open]

    def insist(self) -> None:
        """Raise the first question that is still open."""
        for question in self.open:
            raise Ambiguous(question, self.choices)


def column_key(at: int) -> str:
    return f"column {at + 1}"


def row_key(number: int) -> str:
    return f"row {number}"
