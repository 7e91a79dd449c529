"""What the class view says about hands, and about each addition."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ..classdata import Outcome
from ..classdata.entries import JUNIOR, STANDARD, YES_NO, Entry, Setting, deck_sizes
from ..classdata.rows import Ambiguous, BadRows
from ..locales import BadInput, explain, lookup, numbers, text

Message = dict[str, Any]

_LISTED = 8


def message(kind: str, *lines: str, offers: Sequence[dict[str, Any]] = ()) -> Message:
    """`kind` is "good", "note" or "bad". An offer is a button: its `label` and the action that it sends."""
    return {"kind": kind, "lines": [line for line in lines if line], "offers": list(offers)}


class Words:
    def __init__(self, lang: str) -> None:
        self.lang = lang

    def say(self, key: str, **values: object) -> str:
        return text(self.lang, f"classdata.view.{key}", **values)

    def hands(self, count: int) -> str:
        return self.say("hands", n=count, count=numbers.integer(count, self.lang))

    def deck(self, name: str) -> str:
        kind = {STANDARD: "standard", JUNIOR: "junior"}.get(deck_sizes(name), "other")
        return self.say(f"deck.{kind}", deck=name.replace("x", "×"))

    def setting(self, setting: Setting) -> str:
        return self.say("setting", cards=self.say("cards", n=setting.hand), deck=self.deck(setting.deck))

    def entries(self, entries: Sequence[Entry], shown: Setting | None = None) -> str:
        """One hand by what it holds, several by their number; with their setting if it is not `shown`."""
        if shown and all(entry.setting != shown for entry in entries):
            return self.say("other", hands=self.entries(entries), setting=self.setting(entries[0].setting))
        if (count := sum(entry.times for entry in entries)) != 1:
            return self.hands(count)
        return ", ".join(
            lookup(self.lang, f"classdata.view.{question}")[value]
            if question in YES_NO
            else self.say(question, n=value)
            for question, value in entries[0].report._asdict().items()
            if value is not None
        )

    def outcome(self, outcome: Outcome, shown: Setting) -> Message:
        elsewhere = Counter[Setting]()
        for entry in outcome.added:
            if entry.setting != shown:
                elsewhere[entry.setting] += entry.times
        lines = [self.say("added", what=self.entries(outcome.added)) if outcome.added else ""]
        for setting, count in elsewhere.most_common(_LISTED):
            lines.append(self.say("elsewhere", hands=self.hands(count), setting=self.setting(setting)))
        if held := sum(entry.times for entry in outcome.held):
            key = "held_file" if outcome.source == "file" else "held_one" if held == 1 else "held"
            lines.append(self.say(key, hands=self.hands(held), what=self.entries(outcome.held)))
        if outcome.skipped_rows:
            lines.append(self.say("skipped", rows=_listed(outcome.skipped_rows)))
        if outcome.ignored_columns:
            lines.append(self.say("ignored", columns=_listed(outcome.ignored_columns)))
        offers = [{"label": self.say("keep"), "do": "keep"}] if held else []
        return message("note" if held or elsewhere else "good", *lines, offers=offers)

    def refusal(self, error: BadInput) -> Message:
        if isinstance(error, Ambiguous):
            offers = [
                {"label": error.label(o, self.lang), "do": "choose", "choices": o} for o in error.options
            ]
            return message("note", explain(error, self.lang), offers=offers)
        if isinstance(error, BadRows):
            return message("bad", *error.lines(self.lang))
        return message("bad", explain(error, self.lang))


def _listed(items: Sequence[object]) -> str:
    return ", ".join(map(str, items[:_LISTED])) + (", …" if len(items) > _LISTED else "")
