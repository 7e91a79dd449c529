"""A problem read back as Python."""

import re
from unicodedata import normalize

from ...locales import text
from ...maths.laws import Drawing
from .events import OF_LIKES, Event, Piece, members_of, named
from .reckoning import MOST_COUNTED, Reckoning

_TESTS = {"at_least": ">= {}", "exactly": "== {}", "at_most": "<= {}", "multiple": "% {} == 0"}
_AMOUNTS = {
    "count": "sum({0})",
    "sum": "sum({0})",
    "product": "prod({0})",
    "highest": "max({0})",
    "lowest": "min({0})",
    "difference": "max({0}) - min({0})",
    "alike": "max(Counter({0}).values())",
    "different": "len(set({0}))",
}
_IMPORTS = {"alike": "from collections import Counter", "product": "from math import prod"}


def python(reckoning: Reckoning, lang: str) -> str:
    """A program that prints the answer. It is only ever shown."""
    problem, bag = reckoning.problem, reckoning.problem.bag
    how = ", replace=True" * problem.replace + ", ordered=True" * problem.needs_order
    parts = {kind: bag.kinds[kind] for kind in reckoning.kinds}
    parts |= ({"number": bag.number} if reckoning.numbered else {}) | (
        {"like": bag.like} if reckoning.matched else {}
    )
    names, lines = bag.names, [f"bag = {bag.source}"]
    plain = Drawing.of([item.art for item in bag.items], problem.draws, problem.replace, problem.needs_order)
    counted = reckoning.drawing.within(reckoning.drawing.limit)
    if (
        counted
        and not bag.source.startswith("{")
        and len(reckoning.groups) < len(plain.items)
        and not plain.within(MOST_COUNTED)
    ):
        told_apart = ", ".join(parts.values())
        told_apart = f"({told_apart})" if len(parts) > 1 else told_apart
        lines += [f"# {text(lang, 'open_lab.python.grouped')}", f"bag = [{told_apart} for {names} in bag]"]
        names, parts = ", ".join(parts), {name: name for name in parts}

    def amount(piece: Piece) -> str:
        part = parts[piece.of if piece.has_kind else "like" if piece.what in OF_LIKES else "number"]
        each = "draw" if part == names else f"{part} for {names} in draw"
        if piece.what == "draw" and names.isidentifier():
            return re.sub(rf"\b{names}\b", f"draw[{piece.n - 1}]", part)
        if piece.what == "draw":
            return f"[{part} for {names} in draw][{piece.n - 1}]"
        return _AMOUNTS[piece.what].format(each)

    def test(name: str, event: Event) -> str:
        if isinstance(event, Piece):
            compared = f" {_TESTS[event.test].format(event.n)}" * (event.what != "draw")
            return "not " * event.negated + amount(event) + compared
        members = [*map(_variable, members_of(name, event))]
        said = f"{' + '.join(members)} == 1" if event.join == "one" else f" {event.join} ".join(members)
        return f"not ({said})" if event.negated else said

    def prepared(whole: str, event: Event) -> list[str]:
        return [
            f"    {_variable(name)} = {test(name, each)}"
            for name, each in named(whole, event)
            if name != whole
        ]

    lines += ["", "def measure(draw):"]
    if problem.given:
        lines += prepared("H", problem.given)
        lines += [f"    if not ({test('H', problem.given)}):", "        return None"]
    if problem.quantity:
        lines.append(f"    return {amount(problem.quantity)}")
    else:
        lines += [*prepared("E", problem.event), f"    return {test('E', problem.event)}"]
    module, trials = ("exact", "") if counted else ("simulate", ", 100_000")
    lines += ["", *[f"# {text(lang, 'open_lab.python.estimate')}"] * (not counted)]
    lines += [f"law = {module}.law(bag, {problem.draws}, measure{trials}{how})"]
    lines += [f"law.pop(None, 0)  # {text(lang, 'open_lab.python.given')}"] * bool(problem.given)
    answer = "sum(value * p for value, p in law.items())" if problem.quantity else "law.get(True, 0)"
    lines.append(f"print({answer}{' / sum(law.values())' * (bool(problem.given) or not counted)})")
    imports = [line for what, line in _IMPORTS.items() if any(piece.what == what for piece in problem.pieces)]
    imports.append(f"from vichinghi_lab import {'Deck, ' * bag.source.startswith('Deck')}{module}")
    return "\n".join([*imports, "", *lines])


def _variable(name: str) -> str:
    """A₁ is a1."""
    return normalize("NFKC", name).lower()
