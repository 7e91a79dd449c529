"""What the class view says about hands, and about each addition."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ..locales import BadInput, explain, lookup, numbers, text
from .entries import JUNIOR, STANDARD, YES_NO, Entry, Setting, deck_sizes
from .pool import Outcome

Message = dict[str, Any]

_LISTED = 8
_NAMED = 3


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

    def changes(self, entries: Sequence[Entry]) -> str:
        """A few hands one by one, with their names; more by their number."""
        if len(entries) > _NAMED or not all(entry.name and entry.times == 1 for entry in entries):
            return self.entries(entries)
        return "; ".join(f"{entry.name} ({self.entries([entry])})" for entry in entries)

    def growth(self, before: int, after: int) -> str:
        return f"{numbers.integer(before, self.lang)} → {self.hands(after)}"

    def batch(self, entries: Sequence[Entry], shown: Setting, corrected: bool) -> str:
        what = self.entries(entries, shown)
        return self.say("corrected", what=what) if corrected else what

    def elsewhere(self, entries: Sequence[Entry], shown: Setting) -> list[str]:
        counts = Counter[Setting]()
        for entry in entries:
            if entry.setting != shown:
                counts[entry.setting] += entry.times
        return [
            self.say("elsewhere", hands=self.hands(count), setting=self.setting(setting))
            for setting, count in counts.most_common(_LISTED)
        ]

    def outcome(self, outcome: Outcome, shown: Setting) -> Message:
        if outcome.replaced:
            sides = (("added", outcome.added), ("removed", outcome.removed))
            changes = [self.say(key, what=self.changes(entries)) for key, entries in sides if entries]
            return message("good", self.say("replaced"), *changes)
        elsewhere = self.elsewhere(outcome.added, shown)
        lines = [self.say("added", what=self.entries(outcome.added)) if outcome.added else "", *elsewhere]
        if held := sum(entry.times for entry in outcome.held):
            key = "held_file" if outcome.source == "file" else "held_one" if held == 1 else "held"
            lines.append(self.say(key, hands=self.hands(held), what=self.entries(outcome.held)))
        offers = [{"label": self.say("keep"), "do": "keep"}] if held else []
        return message("note" if held or elsewhere else "good", *lines, offers=offers)

    def refusal(self, error: BadInput) -> Message:
        return message("bad", explain(error, self.lang))
