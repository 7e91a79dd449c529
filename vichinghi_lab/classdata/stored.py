"""A hand as it stands in a class's file."""

from functools import lru_cache
from typing import Any

from .entries import MAX_COUNT, QUESTIONS, Entry, Report, Setting, check, report_of, tidy


def to_json(entry: Entry) -> dict[str, Any]:
    row = _described(entry.setting, entry.report)
    if entry.times == 1 and not any(entry[3:]):
        return row
    extras = {name: value for name, value in zip(Entry._fields[3:], entry[3:], strict=True) if value}
    return {**row, **extras} if entry.times == 1 else {**row, **extras, "times": entry.times}


@lru_cache(maxsize=4096)
def _described(setting: Setting, report: Report) -> dict[str, Any]:
    return {**setting._asdict(), **{name: n for name, n in report._asdict().items() if n is not None}}


def from_json(row: dict[str, Any]) -> Entry:
    setting, report = _checked(row["deck"], row["hand"], *map(row.get, QUESTIONS))
    times = row.get("times", 1)
    if not isinstance(times, int) or not 1 <= times <= MAX_COUNT:
        raise ValueError("not a number of hands")
    return Entry(setting, report, times, *(tidy(str(row.get(name, ""))) for name in Entry._fields[3:]))


@lru_cache(maxsize=4096)
def _checked(deck: str, hand: int, *answers: int | None) -> tuple[Setting, Report]:
    setting, report = Setting.of(deck, hand), report_of(dict(zip(QUESTIONS, answers, strict=True)))
    check(setting, report)
    return setting, report
