"""A problem read back as a sentence."""

from ...art.names import drawn
from ...locales import lookup, text
from .bags import COLOURS, Item
from .events import OF_NUMBERS, Event, Group, Piece, members_of
from .problem import Problem
from .reckoning import Reckoning


def kind_words(kind: str, lang: str) -> dict[str, str]:
    """Its article, its word for 1, its singular, its plural and its short name."""
    trait, having = (
        kind[-1].isdigit() and lookup(lang, f"{table}.{kind[:-1]}")[int(kind[-1])]
        for table in ("art.value", "open_lab.having")
    )
    forms = lookup(lang, f"open_lab.kind.{'viking' if trait else kind}")
    return {
        name: form.format(trait=trait, having=having)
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


def phrase(event: Event, problem: Problem, lang: str, *, asked: bool = False, inner: bool = False) -> str:
    """`asked` is for what follows "How likely is it that", where Italian has the subjunctive.

    It can be read in only one way: a comma comes between groups and never inside one, and what a group's
    "not" or "only one" is about stands in quotation marks.
    """
    if isinstance(event, Piece):
        return _clause(event, problem, lang, asked)
    if event.negated or event.join == "one":
        each = [text(lang, "open_lab.quoted", what=phrase(member, problem, lang)) for member in event.members]
        return text(
            lang,
            f"open_lab.group.{'not_' * event.negated}{event.join}",
            **lookup(lang, f"open_lab.verbs.{'asked' if asked else 'told'}.group"),
            all=listed(each, "and", lang),
            none=_linked(each, "nor", lang),
            every=text(lang, f"open_lab.group.{'both' if len(each) == 2 else 'every'}"),
        )
    each = [phrase(member, problem, lang, asked=asked, inner=True) for member in event.members]
    if event.is_flat and not inner:
        return listed(each, event.join, lang)
    return _linked(each, event.join if inner else f"groups_{event.join}", lang)


def formula(name: str, group: Group, lang: str, signs: str = "signs") -> str:
    """In its members' letters, joined by the book's "signs" or by "words"."""
    names = [*members_of(name, group)]
    if group.join == "one":
        said = text(lang, "open_lab.only_one", all=listed(names, "and", lang))
    else:
        said = text(lang, f"open_lab.{signs}.{group.join}").join(names)
    return text(lang, "open_lab.not", what=f"({said})") if group.negated else said


def _clause(piece: Piece, problem: Problem, lang: str, asked: bool) -> str:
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
    values |= verbs | {"get": verbs["get"][n != 1]}
    values["nth"] = names["nth"].format(nth=lookup(lang, "open_lab.places")[min(n, 20) - 1])
    if what in OF_NUMBERS:
        values["number"] = _measured(piece, problem, lang)
        what = "even" if (test, n) == ("multiple", 2) else "number"
    elif what == "different":
        all_of_them = n == problem.draws and test != "at_most"
        what = "all_different" if all_of_them else what
    elif what == "alike" and n == problem.draws and test != "at_most":
        what = "unlike"  # of two dice, "at least two" and "exactly two" are just two
    elif what == "alike" and test == "at_least":
        what = "unlike" if negated else what
    elif what == "alike" and (test == "at_most" or problem.draws >= 2 * n):
        what = "largest"  # "exactly two equal" would leave open whether two pairs count
    return str(words[what].format(**names | values))


def quantity_name(problem: Problem, lang: str) -> str:
    return _measured(problem.quantity or Piece(), problem, lang)


def _measured(piece: Piece, problem: Problem, lang: str) -> str:
    names = kind_words(piece.of, lang) | lookup(lang, f"open_lab.bag.{problem.name}.words")
    alone = problem.draws == 1 and piece.what in OF_NUMBERS
    return text(lang, f"open_lab.quantity.{'number' if alone else piece.what}", **names)


def sentence(problem: Problem, lang: str) -> str:
    key, n = f"open_lab.bag.{problem.name}", problem.draws
    held = [(kind_words(colour, lang), n) for colour, n in zip(COLOURS, problem.urn, strict=True) if n]
    balls = listed([f"{n} {names['one' if n == 1 else 'many']}" for names, n in held], "and", lang)
    how = text(lang, f"open_lab.how.{str(problem.replace).lower()}")
    ticket = text(lang, "open_lab.ticket", n=problem.played)
    no_ticket = problem.name == "lotto" and not problem.has_ticket
    told = text(
        lang,
        f"{key}.{'no_ticket' if no_ticket else 'told'}",
        n=n,
        how=how,
        balls=balls,
        ticket=ticket,
        cards=len(problem.deck),
    )
    given = (
        text(lang, "open_lab.ask.given", given=phrase(problem.given, problem, lang)) if problem.given else ""
    )
    if problem.quantity:
        return text(lang, "open_lab.ask.quantity", told=told, what=quantity_name(problem, lang), given=given)
    event = phrase(problem.event, problem, lang, asked=True)
    return text(lang, "open_lab.ask.event", told=told, event=event, given=given)


def listed(each: list[str], join: str, lang: str) -> str:
    return _linked([*filter(None, [", ".join(each[:-1]), *each[-1:]])], join, lang)


def _linked(each: list[str], join: str, lang: str) -> str:
    links, said = lookup(lang, "open_lab.joined"), each[:1]
    for words in each[1:]:
        echoed = join == "and" and next(filter(str.isalnum, words)) == links[join].strip()[0]
        said += [links["and_echoed" if echoed else join], words]
    return "".join(said)
