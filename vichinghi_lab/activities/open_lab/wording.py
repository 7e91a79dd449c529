"""A problem read back, as a sentence and as Python."""

from collections.abc import Sequence

from ...art.names import drawn
from ...locales import lookup, text
from ...maths.laws import Drawing
from .bags import COLOURS, Item
from .problem import Piece, Problem
from .reckoning import MOST_COUNTED, Reckoning

_SIGNS = {"at_least": ">=", "exactly": "==", "at_most": "<="}


def kind_words(kind: str, lang: str) -> dict[str, str]:
    """Its article, its word for 1, its singular, its plural and its short name."""
    trait = kind[-1].isdigit() and lookup(lang, f"art.value.{kind[:-1]}")[int(kind[-1])]
    forms = lookup(lang, f"open_lab.kind.{'viking' if trait else kind}")
    return {
        name: form.format(trait=trait)
        for name, form in zip(("a", "unit", "one", "many", "short"), forms, strict=True)
    }


def group_name(group: Item, reckoning: Reckoning, lang: str) -> str:
    if group.art:
        return drawn(group.art)[2](lang)
    names = [str(group.number or group.like)] * bool(group.number or group.like)
    names += [kind_words(kind, lang)["short"] for kind in reckoning.kinds if kind in group.kinds]
    if not names and len(reckoning.kinds) == 1:
        return text(lang, "open_lab.not", what=kind_words(reckoning.kinds[0], lang)["short"])
    return " + ".join(names) or text(lang, "open_lab.other")


def clause(piece: Piece, problem: Problem, lang: str, *, asked: bool = False) -> str:
    """`asked` is for what follows "How likely is it that", where Italian has the subjunctive."""
    words, what, n, negated = lookup(lang, "open_lab.clause"), piece.what, piece.n, piece.negated
    if what == "count":
        # "No six" and "a six" are what people say, where "at most 0" or "at least 1" of one draw is meant.
        some = (piece.test, n) == ("at_least", 1) or (n == problem.draws == 1 and piece.test == "exactly")
        if some or (not n and piece.test != "at_least"):
            negated = negated == some
            what, n = "single" if problem.draws == 1 else "none" if negated else what, 1
        test = piece.test if n == piece.n else "at_least"
    else:
        test = piece.test
    verbs = lookup(lang, f"open_lab.verbs.{'asked' if asked else 'told'}.{'no' if negated else 'yes'}")
    names = kind_words(piece.of, lang) | lookup(lang, f"open_lab.bag.{problem.name}.words")
    count = lookup(lang, "open_lab.numbers")[min(n, 20)]
    noun = f"{names['unit']} {names['one']}" if n == 1 else f"{count} {names['many']}"
    values = {"test": lookup(lang, f"open_lab.test.{test}"), "n": n, "count": count, "noun": noun}
    values["get"], values["is"] = verbs["get"][n != 1], verbs["is"]
    values["nth"] = names["nth"].format(nth=lookup(lang, "open_lab.places")[min(n, 20) - 1])
    if what == "alike" and negated and test == "at_least":
        what = "unlike"
    return str(words[what].format(**names | values))


def clauses(pieces: Sequence[Piece], join: str, problem: Problem, lang: str, *, asked: bool = False) -> str:
    return _listed([clause(piece, problem, lang, asked=asked) for piece in pieces], join, lang)


def quantity_name(problem: Problem, lang: str) -> str:
    piece = problem.quantity or Piece()
    names = kind_words(piece.of, lang) | lookup(lang, f"open_lab.bag.{problem.name}.words")
    return text(lang, f"open_lab.quantity.{piece.what}", **names)


def sentence(problem: Problem, lang: str) -> str:
    key, n = f"open_lab.bag.{problem.name}", problem.draws
    held = [(kind_words(colour, lang), n) for colour, n in zip(COLOURS, problem.urn, strict=True) if n]
    balls = _listed([f"{n} {names['one' if n == 1 else 'many']}" for names, n in held], "and", lang)
    how = text(lang, f"open_lab.how.{str(problem.replace).lower()}")
    ticket = text(lang, "open_lab.ticket", n=problem.played)
    told = text(lang, f"{key}.told", n=n, how=how, balls=balls, ticket=ticket, cards=len(problem.deck))
    given = clauses(problem.given, "and", problem, lang)
    given = given and text(lang, "open_lab.ask.given", given=given)
    if problem.quantity:
        return text(lang, "open_lab.ask.quantity", told=told, what=quantity_name(problem, lang), given=given)
    event = clauses(problem.event, problem.join, problem, lang, asked=True)
    return text(lang, "open_lab.ask.event", told=told, event=event, given=given)


def _listed(each: list[str], join: str, lang: str) -> str:
    last = text(lang, f"open_lab.joined.{join}")
    return last.join(filter(None, [", ".join(each[:-1]), *each[-1:]]))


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
    if counted and not bag.source.startswith("{") and not plain.within(MOST_COUNTED):
        told_apart = ", ".join(parts.values())
        told_apart = f"({told_apart})" if len(parts) > 1 else told_apart
        lines += [f"# {text(lang, 'open_lab.python.grouped')}", f"bag = [{told_apart} for {names} in bag]"]
        names, parts = ", ".join(parts), {name: name for name in parts}

    def amount(piece: Piece) -> str:
        part = parts[piece.of if piece.has_kind else "like" if piece.what == "alike" else "number"]
        each = "draw" if part == names else f"{part} for {names} in draw"
        if piece.what == "draw":
            return f"[{part} for {names} in draw][{piece.n - 1}]"
        return {"alike": "max(Counter({}).values())", "highest": "max({})"}.get(piece.what, "sum({})").format(
            each
        )

    def test(piece: Piece) -> str:
        return (
            "not " * piece.negated
            + amount(piece)
            + f" {_SIGNS[piece.test]} {piece.n}" * (piece.what != "draw")
        )

    lines += ["", "def measure(draw):"]
    if problem.given:
        lines += [f"    if not ({' and '.join(map(test, problem.given))}):", "        return None"]
    if problem.quantity or len(problem.event) == 1:
        lines.append(f"    return {amount(problem.quantity) if problem.quantity else test(problem.event[0])}")
    else:
        letters = "abc"[: len(problem.event)]
        lines += [
            f"    {letter} = {test(piece)}" for letter, piece in zip(letters, problem.event, strict=True)
        ]
        lines.append(f"    return {f' {problem.join} '.join(letters)}")
    module, trials = ("exact", "") if counted else ("simulate", ", 100_000")
    lines += ["", f"law = {module}.law(bag, {problem.draws}, measure{trials}{how})"]
    lines += [f"law.pop(None, 0)  # {text(lang, 'open_lab.python.given')}"] * bool(problem.given)
    answer = "sum(value * p for value, p in law.items())" if problem.quantity else "law.get(True, 0)"
    lines.append(f"print({answer}{' / sum(law.values())' * (bool(problem.given) or not counted)})")
    imports = ["from collections import Counter"] * reckoning.matched
    imports.append(f"from vichinghi_lab import {'Deck, ' * bag.source.startswith('Deck')}{module}")
    return "\n".join([*imports, "", *lines])
