"""Events made of groups, against an enumeration that shares no code with the lab."""

import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations, product
from math import comb, prod
from random import Random

import pytest

from harness.activities import do, model, moves, shown
from vichinghi_lab import Deck
from vichinghi_lab.activities.open_lab.problem import problem_of
from vichinghi_lab.activities.open_lab.reckoning import Reckoning
from vichinghi_lab.activities.open_lab.wording import sentence
from vichinghi_lab.activities.open_lab.working import worked

DECK = Deck.standard()
URN = {"red": 3, "blue": 2, "green": 1}
KINDS = {"six": {6}, "one": {1}, "even": {2, 4, 6}, "prime": {2, 3, 5}} | {colour: {colour} for colour in URN}
JOINS = ("and", "or", "one")


def lab(problem=None, **more):
    return model("OpenLab", guess=False, problem=problem, **more)


def holds(event, draw):
    if "pieces" in event:
        true = [holds(each, draw) for each in event["pieces"]].count(True)
        return {"and": true == len(event["pieces"]), "or": true > 0, "one": true == 1}[
            event["join"]
        ] != event["not"]
    n = event["n"]
    if event["what"] == "draw":
        return (draw[n - 1] in KINDS[event["of"]]) != event["not"]
    amount = {
        "count": lambda draw: len([each for each in draw if each in KINDS[event["of"]]]),
        "alike": lambda draw: max(map(draw.count, draw)),
        "different": lambda draw: len(Counter(draw)),
        "difference": lambda draw: max(a - b for a in draw for b in draw),
        **{"sum": sum, "product": prod, "highest": max, "lowest": min},
    }[event["what"]](draw)
    tests = {"at_least": amount >= n, "exactly": amount == n, "at_most": amount <= n}
    return (tests[event["is"]] if event["is"] in tests else amount % n == 0) != event["not"]


def random_problems(count):
    """Each with all its equally likely draws."""
    rng = Random(2)

    def event(dice, draws, levels):
        if levels and rng.random() < 0.42 * levels:
            members = [event(dice, draws, levels - 1) for _ in range(rng.choice((2, 2, 3)))]
            return {"pieces": members, "join": rng.choice(JOINS), "not": rng.random() < 0.3}
        spans = {"count": (0, draws), "draw": (1, draws), "alike": (2, draws), "different": (2, draws)}
        if dice:
            spans |= {
                "sum": (draws, 12),
                "product": (2, 20),
                "highest": (1, 6),
                "lowest": (1, 6),
                "difference": (0, 5),
            }
        what = rng.choice([*spans, "draw"])
        tests = ["at_least", "exactly", "at_most", *["multiple"] * (what in ("sum", "product"))]
        return {
            "what": what,
            "of": rng.choice([*KINDS][:4] if dice else [*URN]),
            "is": "at_least" if what == "draw" else rng.choice(tests),
            "n": rng.randint(*spans[what]),
            "not": rng.random() < 0.2,
        }

    for _ in range(count):
        dice, draws = rng.random() < 0.5, rng.choice((2, 2, 3))
        data = {"bag": "dice" if dice else URN, "draws": draws, "replace": dice or rng.random() < 0.5}
        data |= {role: event(dice, draws, 2) for role in ("event", "given")[: rng.choice((1, 1, 2))]}
        bag = range(1, 7) if dice else [*Counter(URN).elements()]
        every = [*(product(bag, repeat=draws) if data["replace"] else permutations(bag, draws))]
        if "given" not in data or any(holds(data["given"], draw) for draw in every):
            yield data, every


def cases_by_letter(data, every):
    """The numbers of the draws in which each lettered event happens."""
    events = {}
    for whole, role, letters in (("E", "event", "ABC"), ("H", "given", "RST")):
        if role in data:
            members = dict(zip(letters, data[role].get("pieces", ()), strict=False))
            events |= {whole: data[role]} | members
            for letter, member in members.items():
                events |= {letter + n: each for n, each in zip("₁₂₃", member.get("pieces", ()), strict=False)}
    return {name: {n for n, draw in enumerate(every) if holds(each, draw)} for name, each in events.items()}


def cases_of(written, cases, everything):
    """Read an event as the working writes it."""
    if whole := re.fullmatch(r"not \((.*)\)", written):
        return everything - cases_of(whole[1], cases, everything)
    if written.startswith("only one of"):
        times = Counter(n for name in re.findall("[A-Z][₁₂₃]?", written) for n in cases[name])
        return {n for n in times if times[n] == 1}
    each = [
        everything - cases[name[4:]] if name.startswith("not ") else cases[name]
        for name in re.split(" [∩∪] ", written)
    ]
    return set.union(*each) if "∪" in written else set.intersection(*each)


def test_any_event_has_the_answer_of_plain_enumeration_and_so_has_its_python(capsys):
    for data, every in random_problems(200):
        kept = [draw for draw in every if "given" not in data or holds(data["given"], draw)]
        answer, found = Fraction(sum(holds(data["event"], draw) for draw in kept), len(kept)), lab(data).data
        exec(found["python"], {})
        assert Fraction(capsys.readouterr().out.strip()) == answer and found["exact_value"] == float(
            answer
        ), data
        assert lab(found["problem"]).data == found


def test_each_probability_and_each_rule_in_a_working_is_true():
    rules = Counter()
    for data, every in random_problems(400):
        cases, everything = cases_by_letter(data, every), set(range(len(every)))

        def chance(written, cases=cases, everything=everything):
            event, *given = (cases_of(each, cases, everything) for each in written.split(" | "))
            among = given[0] if given else everything
            return Fraction(len(event & among), len(among))

        for said, lines in worked(Reckoning(problem_of(data, DECK)).finish(), "en")._steps:
            for label, sides in lines:
                assert len({side.value for side in sides}) == 1, (data, label)
                if label.startswith("P(") and "×" not in label:
                    assert {chance(each[2:-1]) for each in label.split(" = ")} == {sides[0].value}, (
                        data,
                        label,
                    )
            names = re.findall(r"\b[ABCRST][₁₂₃]?(?!\w)", said)
            overlap = any(cases[a] & cases[b] for a, b in combinations(names, 2))
            rule = re.search(
                "add up|twice, so take|cannot just|probabilities multiply|De Morgan|product rule|$", said
            )[0]
            rules[rule] += 1
            if rule in ("add up", "twice, so take", "cannot just"):
                assert overlap == (rule != "add up"), (data, said)
            elif rule == "probabilities multiply":
                assert chance(" ∩ ".join(names)) == prod(map(chance, names)), (data, said)
            elif rule == "De Morgan":
                one, other = (cases_of(each, cases, everything) for each in re.findall("“(.*?)”", said))
                assert one == other, (data, said)
    assert len(rules) == 7


def test_the_table_the_tree_and_the_sample_space_show_the_cases_of_the_enumeration():
    seen = Counter()
    for data, every in random_problems(120):
        cases, explorer = cases_by_letter(data, every), lab(data, exact=True)
        good = len(cases["E"] & cases.get("H", cases["E"]))
        for view, _ in next((each["options"] for each in shown(explorer, "choice")), ()):
            do(explorer, "view", value=view)
            seen[view] += 1
            rows = shown(explorer, "chart")[-1]["chart"]["table"]
            happened = [row for row in rows if row[-1] == "✓ It happened"]
            if view == "space":
                assert (len(happened), len(rows) - 1) == (good, len(every))
            elif view == "tree":
                assert sum(Fraction(row[1].split(" = ")[1]) for row in happened) * len(every) == good
            elif view == "table":
                a, b = (cases[name] for name in ("EH" if "given" in data else "AB"))
                rows = shown(explorer, "table")[0]["rows"]
                cells = [
                    Fraction(int(rows[i][j].split()[0]), int(rows[3][3].split()[0]))
                    for i, j in ((1, 1), (1, 2), (2, 1))
                ]
                assert [cell * len(every) for cell in cells] == [len(a & b), len(a - b), len(b - a)]
    assert min(seen[view] for view in ("space", "tree", "table")) > 20


@pytest.mark.parametrize("lang", ["en", "it"])
def test_no_two_ways_of_grouping_read_back_alike(lang):
    def groups(*members):
        return [{"pieces": [*members], "join": join, "not": no} for join in JOINS for no in (False, True)]

    a, b, c, d = ({"of": face} for face in ("one", "two", "three", "four"))
    events = groups(a, b, c, d)
    for inner in groups(a, b):
        events += groups(inner, c, d) + [each for other in groups(c, d) for each in groups(inner, other)]
    events += [each for inner in groups(b, c) for each in groups(a, inner, d)]
    events += [each for inner in groups(c, d) for each in groups(a, b, inner)]
    events += [each for inner in groups(a, b, c) for each in groups(inner, d)]
    events += [each for inner in groups(b, c, d) for each in groups(a, inner)]
    assert len({sentence(problem_of({"event": each}, DECK), lang) for each in events}) == len(events)


@pytest.mark.parametrize(
    ("problem", "english", "italian"),
    [
        ("red_and_blue", "is a blue ball, or else the first", "sia una pallina blu, oppure la prima"),
        (
            "neither",
            "neither “you get a card of cups” nor “you get a picture card” happens?",
            "non si verifichi né «esce una carta di coppe» né «esce una figura»?",
        ),
        (
            {"given": {"pieces": [{"of": "even"}, {"of": "prime"}], "join": "one"}},
            "given that exactly one of “you get an even number” and “you get a prime number” happens?",
            "che si verifica uno solo tra gli eventi «esce un numero pari» ed «esce un numero primo»?",
        ),
        (
            {"draws": 3, "event": {"what": "alike", "is": "exactly"}},
            "you get exactly two equal numbers?",
            "escano esattamente due numeri uguali?",
        ),
        (
            {"draws": 4, "event": {"what": "alike", "is": "exactly"}},
            "the largest set of equal numbers has exactly two?",
            "il gruppo più grande di numeri uguali ne contenga esattamente due?",
        ),
    ],
)
def test_a_group_reads_back_as_a_sentence(problem, english, italian):
    assert english in lab(problem).data["sentence"] and italian in lab(problem, lang="it").data["sentence"]


def tapped(taps, **more):
    """A new lab after "place=value" for a control, "+place" to add, and "-place" to take away."""
    explorer = lab(**more)
    for tap in taps.split(", "):
        of, _, value = tap.lstrip("+-").partition("=")
        if tap[0] in "+-":
            do(explorer, "extend" if tap[0] == "+" else "unbuild", of)
        else:
            do(explorer, "build", of, True if value == "on" else int(value) if value.isdigit() else value)
    return explorer


BOOK = {
    "a sum of 7 or 11": ("event what=sum, event test=exactly, +event or, event 1 n=11", "2/9"),
    "a double, given an even sum": ("event what=alike, +given, given what=sum, given test=multiple", "1/3"),
    "exactly two equal of three dice": ("draws=3, event what=alike, event test=exactly", "5/12"),
    "a product of 12, or dice 3 apart": (
        "event what=product, event test=exactly, event n=12, +event or, event 1 what=difference",
        "5/18",
    ),
    "two pairs with five dice": (
        "draws=5, event what=alike, event test=exactly, +event and, event 1 what=different, "
        "event 1 test=exactly, event 1 n=3",
        "25/108",
    ),
    "red then blue, or blue then red": (
        "name=urn, event what=draw, +event and, event 1 of=blue, +event or, +event 1 and, event 1 1 of=red",
        "3/5",
    ),
    "three colours in three balls": (
        "name=urn, green=4, draws=3, event what=different",
        Fraction(24, comb(9, 3)),
    ),
    "neither cups nor a picture card": (
        "name=cards, draws=1, event of=cups, +event or, event 1 of=figure, event negated=on",
        "21/40",
    ),
    "a picture card, of cups or of swords": (
        "name=cards, draws=1, event of=figure, +event and, event 1 of=cups, +event 1 or, event 1 1 of=swords",
        "3/20",
    ),
    "a knight, given a picture card or coins": (
        "name=cards, draws=1, event of=knight, +given, given of=figure, +given or, given 1 of=coins",
        "4/19",
    ),
    "heads on only one of the first two tosses": (
        "name=coins, draws=3, event what=draw, +event or, event join 1=one",
        "1/2",
    ),
    "a multiple of 3 or of 5 at tombola": (
        "name=lotto, draws=1, event what=sum, event test=multiple, event n=3, +event or, event 1 n=5",
        "7/15",
    ),
}


@pytest.mark.parametrize("name", BOOK)
def test_a_school_books_problem_is_built_by_taps_alone(name):
    taps, answer = BOOK[name]
    assert tapped(taps).data["exact_value"] == float(Fraction(answer))


def test_a_lottery_has_a_ticket_only_while_a_piece_is_about_it():
    explorer = tapped("name=lotto, draws=1, event what=sum, event n=23")
    assert "one of the numbers from 1 to 90" in explorer.data["sentence"] and "mine" not in str(
        explorer.state()
    )
    do(explorer, "extend", "event and")
    assert "You play 2 numbers" in explorer.data["sentence"] and explorer.data["exact_value"] == 1 / 90


def test_a_group_that_is_left_with_one_piece_hands_it_its_not():
    explorer = tapped("+event and, +event 1 or, event 1 negated=on, -event 1 1, -event 0")
    assert explorer.problem == lab({"draws": 2, "event": {"of": "five", "not": True}}).problem


def test_the_builder_stops_offering_pieces_at_the_limits_that_a_problem_may_have():
    for seed in range(4):
        rng, explorer = Random(seed), lab()
        while more := [move for move in moves(explorer) if move["do"] == "extend"]:
            explorer.handle(rng.choice(more))
        assert len(problem_of(explorer.problem, DECK).pieces) == 2 * 12
