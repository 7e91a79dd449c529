"""What is in the pool already: a hand that comes again, or an earlier import of a file that was corrected.

The same pupils' next hands agree with their last now and then. A file counts as a correction when far more of
its rows agree than luck would give; where luck might just do it, the teacher is asked.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from math import exp, lgamma, log
from typing import NamedTuple

from .entries import Entry, Report
from .questions import Questions

# A shorter list without names may begin like an earlier one by chance.
_TELLING_ROWS = 8
_LUCK_NAMED, _LUCK_UNNAMED = 0.02, 0.002
_LEAST_KEPT = 0.6


Key = tuple[str, ...]


class Plan(NamedTuple):
    """`stored` takes the place of the batches in `replaces`. `added` and `removed` are the difference."""

    stored: Sequence[Entry]
    added: Sequence[Entry]
    held: Sequence[Entry] = ()
    removed: Sequence[Entry] = ()
    replaces: Sequence[str] = ()


class Earlier(NamedTuple):
    """The imports that a file seems to repeat."""

    batches: list[str]
    sure: bool


def keys_of(entry: Entry) -> list[Key]:
    """What a stored entry is known by."""
    coded = [("code", entry.code), ("deal", entry.code, entry.deal)] if entry.code else []
    return [("id", entry.id), *coded]


def _clashes(entry: Entry) -> list[Key]:
    """The keys that make an entry a duplicate. Two hands that both name their deal need not trust a code."""
    if entry.deal:
        return [("deal", entry.code, entry.deal), ("deal", entry.code, "")]
    return [("id", entry.id), ("code", entry.code)]


def plan(entries: Sequence[Entry], keys: Mapping[Key, int]) -> Plan:
    fresh, held, here = [], [], set()
    for entry in entries:
        # An export lists a kept duplicate twice, under two ids, and both belong.
        own = ("id", entry.id) if entry.id else ("code", entry.code) if entry.code else None
        if own and (own in here or any(keys.get(key) for key in _clashes(entry))):
            held.append(entry)
        else:
            fresh.append(entry)
            here.add(own)
    return Plan(fresh, fresh, held)


def plan_import(
    entries: Sequence[Entry], imports: Mapping[str, Sequence[Entry]], keys: Counter[Key], questions: Questions
) -> Plan:
    questions.asked.pop("earlier", None)
    batches, sure = _earlier(entries, list(imports.items()))
    if not batches:
        return plan(entries, keys)
    old = [entry for batch in batches for entry in imports[batch]]
    fresh, _, held, _, _ = plan(entries, keys - Counter(key for entry in old for key in keys_of(entry)))
    added, removed = without(fresh, old), without(old, fresh)
    kind = "earlier" if added or removed else "again"
    if questions.ask(kind, ["replace", "add"], key="earlier", sure=sure) == "add":
        return plan(entries, keys)
    if not added and not removed:
        return Plan((), (), entries)
    return Plan(fresh, added, held if removed else without(entries, added), removed, batches)


def row_of(entry: Entry) -> Hashable:
    return entry.setting, entry.report, entry.times, entry.name.casefold(), entry.code


def _earlier(entries: Sequence[Entry], imports: list[tuple[str, Sequence[Entry]]]) -> Earlier:
    """`imports` come oldest first. Each row of the file stands for one earlier row at most."""
    if not imports or not entries:
        return Earlier([], True)
    ids = {entry.id for entry in entries}
    if exported := [key for key, old in imports if sum(e.id in ids for e in old) >= _LEAST_KEPT * len(old)]:
        return Earlier(exported, True)
    rows = Counter(map(row_of, entries))
    for key, old in imports:
        if len(old) == len(entries) and Counter(map(row_of, old)) == rows:
            return Earlier([key], True)
    sure: list[str] = []
    doubtful, rest = [], list(entries)
    for key, old in imports:
        verdict = _verdict(old, rest, follows=bool(sure)) if rest else None
        if verdict:
            sure.append(key)
            rest = without(rest, old)
        elif verdict is not None:
            doubtful.append(key)
    return Earlier(sure, True) if sure or not doubtful else Earlier(doubtful[-1:], False)


def without(entries: Iterable[Entry], others: Iterable[Entry]) -> list[Entry]:
    left, kept = Counter(map(row_of, others)), []
    for entry in entries:
        if left.get(row := row_of(entry)):
            left[row] -= 1
        else:
            kept.append(entry)
    return kept


def _verdict(old: Sequence[Entry], new: Sequence[Entry], follows: bool) -> bool | None:
    """True for a correction, False where there is a doubt, None for other hands."""
    size = len(old)
    if len(new) < _LEAST_KEPT * size:
        return None
    before, after = list(map(row_of, old)), _as_asked_in(old, new)
    named = 2 * sum(bool(entry.name or entry.code) for entry in old) > size
    if after[:size] == before and (named or follows or size >= _TELLING_ROWS):
        return True
    shared = (Counter(before) & Counter(after)).total()
    reports = Counter(entry.report for entry in old)
    # In a frequency table an answer names its row, as a pupil does in a list.
    table = len(reports) == size and any(entry.times > 1 for entry in old)
    kept = shared if named or table else _in_place(before, after)
    if kept == size and named and (size > 1 or follows):
        return True
    if kept >= _LEAST_KEPT * size and _luck(kept, old) < (_LUCK_NAMED if named else _LUCK_UNNAMED):
        return True
    nearly = size - max(1, size // 10)
    if named or table:
        telling = named or sum(entry.times for entry in old) >= _TELLING_ROWS
        return False if telling and kept >= max(2, nearly) else None
    alike = abs(len(new) - size) <= 1 and len(reports) > 2 and size > 3
    resorted = size >= _TELLING_ROWS and len(reports) > 3 and shared >= max(size, len(new)) - 1
    return False if alike and (kept >= nearly or resorted) else None


def _as_asked_in(old: Sequence[Entry], new: Sequence[Entry]) -> list[Hashable]:
    """The new rows without the columns that the old ones lacked, so that adding one is a correction."""
    reports = {entry.report for entry in old}
    asked = [any(value is not None for value in column) for column in zip(*reports, strict=True)]
    seen = {
        report: Report(*(value if wanted else None for value, wanted in zip(report, asked, strict=True)))
        for report in {entry.report for entry in new}
    }
    return [row_of(e if seen[e.report] == e.report else e._replace(report=seen[e.report])) for e in new]


def _in_place(before: Sequence[Hashable], after: Sequence[Hashable]) -> int:
    """How many rows stayed where they were, or moved together past one that was put in or taken out."""
    same = [a == b for a, b in zip(before, after, strict=False)]
    from_end = [a == b for a, b in zip(reversed(before), reversed(after), strict=False)]
    ends = sum([*run, False].index(False) for run in (same, from_end))
    return max(sum(same), min(ends, len(same)))


def _luck(kept: int, old: Sequence[Entry]) -> float:
    """The chance that at least so many rows agree, if the hands were dealt again."""
    size = len(old)
    results = Counter((entry.report, entry.times) for entry in old)
    alike = sum(n * (n - 1) for n in results.values()) / max(1, size * (size - 1))
    yes_no = all(r.pairs is None and times == 1 for r, times in results)
    both = all(None not in report[:2] for report, _ in results)
    # A few rows understate it, so it is never taken as less than is usual for hands of 18.
    p = min(0.999, max(alike, 0.5 if yes_no else 0.13 if both else 0.2))
    ways = (lgamma(size + 1) - lgamma(k + 1) - lgamma(size - k + 1) for k in range(kept, size + 1))
    return sum(exp(w + k * log(p) + (size - k) * log(1 - p)) for k, w in enumerate(ways, kept))
