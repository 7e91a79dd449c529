"""How one state becomes the next, in few bytes of JSON. web/activity/changes.js follows it.

| A change | Gives |
| --- | --- |
| a plain value | that value |
| `{key: change}` | a new dict |
| `["~", {key: change}]` | the old dict, with those keys changed |
| `["=", piece, ...]` | a list |
| `["|", change, ...]` | a table, by its columns: most of a chart's columns stay as they were, or count up |

| A piece | Gives the list's next |
| --- | --- |
| a change | item, from the old one in that place |
| `["@", place, change]` | item, from the old one in another place |
| `[n]` | n items as they were |
| `[n, value]` | n items, all equal |
| `[n, first, step]` | n evenly spaced numbers |
"""

from collections.abc import Iterator, Sequence
from typing import Any

_LISTS = (list, tuple)
_SHORTEST_RUN = 4
_DIGITS = 9  # to which both ends round the numbers of a run


def change(before: Any, after: Any) -> Any:
    """
    >>> change({"a": 1, "b": [5, 6, 7, 8]}, {"a": 1, "b": [5, 6, 7, 8, 0, 2, 4, 6, "end"]})
    ['~', {'b': ['=', [4], [4, 0, 2], 'end']}]
    """
    if isinstance(after, dict):
        if isinstance(before, dict) and before.keys() == after.keys():
            return ["~", {key: change(before[key], new) for key, new in after.items() if before[key] != new}]
        return {key: change(None, new) for key, new in after.items()}
    if not isinstance(after, _LISTS):
        return after
    if columns := _columns(after):
        old = dict(enumerate(_columns(before)))
        return ["|", *(change(old.get(n), column) for n, column in enumerate(columns))]
    return ["=", *_pieces(before if isinstance(before, _LISTS) else (), after)]


def _columns(rows: Any) -> list[tuple[Any, ...]]:
    long = isinstance(rows, _LISTS) and len(rows) >= _SHORTEST_RUN
    if long and all(isinstance(row, _LISTS) and len(row) == len(rows[0]) for row in rows):
        return list(zip(*rows, strict=True))
    return []


def _pieces(before: Sequence[Any], after: Sequence[Any]) -> Iterator[Any]:
    named = {_name(old): place for place, old in enumerate(before) if isinstance(old, dict)}
    at = 0
    while at < len(after):
        item, kept = after[at], at
        while kept < min(len(before), len(after)) and before[kept] == after[kept]:
            kept += 1
        old = before[at] if at < len(before) else None
        if kept > at + (not isinstance(item, (dict, str, *_LISTS))):  # a lone number is as short as "[1]"
            yield [kept - at]
            at = kept
        elif run := _run(after, at):
            yield run
            at += run[0]
        else:
            place = named.get(_name(item), at) if isinstance(item, dict) and _name(item) != _name(old) else at
            yield change(old, item) if place == at else ["@", place, change(before[place], item)]
            at += 1


def _name(item: Any) -> str:
    """What tells a mark or a part from its neighbours."""
    return repr([item.get(key) for key in ("part", "name", "of")]) if isinstance(item, dict) else ""


def _run(items: Sequence[Any], at: int) -> list[Any] | None:
    first, end = items[at], at + 1
    if isinstance(first, (dict, *_LISTS)) or at + _SHORTEST_RUN > len(items):
        return None
    step = round(items[end] - first, _DIGITS) if _is_small(first) and _is_small(items[end]) else 0
    if step:
        while (
            end < len(items)
            and _is_small(items[end])
            and items[end] == round(first + (end - at) * step, _DIGITS)
        ):
            end += 1
    else:
        while end < len(items) and items[end] == first and type(items[end]) is type(first):
            end += 1
    if end - at < _SHORTEST_RUN or (step and first != round(first, _DIGITS)):
        return None
    return [end - at, first, step] if step else [end - at, first]


def _is_small(item: Any) -> bool:
    """A number that both languages add exactly alike."""
    return type(item) in (int, float) and abs(item) < 1e12
