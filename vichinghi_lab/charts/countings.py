"""The Counting lab's charts."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain, permutations, zip_longest
from math import ceil, comb
from random import Random
from typing import Literal, TypeVar

from ..art.names import name_of
from ..engine import Deck
from ..locales import lookup, numbers, text
from ..maths.arrangements import Case, Way, tallies, ways
from ..maths.twins import hands_without
from .chart import Axis, Chart, Mark
from .collages import TALL, box, labels, lit, pictures, veil
from .ways import CELLS, LETTERS, Group, Row, Sailor, Wall, crew_of, ship, spelt, triangle

# "closing" is "piled" with the height of "gathered", so that no card is cut off on its way.
Stage = Literal["apart", "gathered", "closing", "piled"]
FOLD_MS = 1300

_MOST_CARDS, _MOST_LISTED = 100, 6
_MOST_WAYS = 126  # of more, a sample is laid out: so many piles, and so many ways of each group
_SAMPLED_PILES, _SAMPLED_WAYS = 12, 6
BESIDE_GUESSES = 820, 300
_Item = TypeVar("_Item")


def _grouped(keys: Iterable[Hashable]) -> list[list[int]]:
    groups = defaultdict(list)
    for number, key in enumerate(keys):
        groups[key].append(number)
    return list(groups.values())


def _listed(rows: Sequence[Row]) -> str:
    return ", ".join(map(spelt, rows[:_MOST_LISTED])) + "…" * (len(rows) > _MOST_LISTED)


def _spread(items: Sequence[_Item], most: int) -> list[_Item]:
    """Evenly, from first to last."""
    count = min(most, len(items))
    return [items[n * (len(items) - 1) // max(1, count - 1)] for n in range(count)]


def _and_more(kind: str, n: int, top: float, lang: str, width: float) -> tuple[list[Mark], float]:
    """The line under a sample, if anything was left out, and the chart's height."""
    if not n:
        return [], top
    words = text(lang, f"counting.more.{kind}", n=n)
    return [labels(f"more {kind}", [(words, width / 2, top + 14)], size=17, bold=True)], top + 32


def projected(
    draw: Callable[..., Chart], *about: object, lang: str, room: tuple[int, int] = BESIDE_GUESSES
) -> Chart:
    """A chart for a screen. A low one would go under the class's guesses, and off the screen."""
    width, least = room
    chart = draw(*about, lang=lang, width=width)
    return chart if chart.height >= least else replace(chart, y=Axis(least, 0), height=least)


def search(
    case: Case,
    found: Sequence[Way],
    missing: bool,
    seated: Way | None = None,
    *,
    lang: str,
    width: float,
) -> Chart:
    """The ways `found`, under a ship if anybody is to be `seated`. What is `missing` leaves gaps."""
    marks, top = ([], 0.0) if seated is None else ship(crew_of(seated), case.k, width, numbered=case.ordered)
    every, known, head = ways(case), set(found), lookup(lang, "counting.table")
    table = [[head["which"], head["found"]], [head["ship"], spelt(crew_of(seated or ())) or "–"]]
    if missing:
        starts = [[every[at] for at in each] for each in _grouped(way[0] for way in every)]
        named = [(f"{LETTERS[some[0][0]]}…", [way for way in some if way in known]) for some in starts]
        captions = [
            text(lang, "explorer.out_of", hits=len(there), total=len(some))
            for some, (_, there) in zip(starts, named, strict=True)
        ]
        if len(every) > _MOST_WAYS:
            recent = set(found[-_MOST_WAYS // 2 :])
            gaps = ([way for way in some if way not in known][:_SAMPLED_WAYS] for some in starts)
            kept = recent.union(*gaps)
            starts = [[way for way in some if way in kept] for some in starts]
    else:
        starts, named, captions = (
            ([[*found[-_MOST_WAYS:]]], [(head["ways"], [*found])], [""]) if found else ([], [], [])
        )
    laid = set().union(*starts)
    place = {way: number for number, way in enumerate(way for way in found if way in laid)}
    groups = [Group([*map(place.get, some)], caption) for some, caption in zip(starts, captions, strict=True)]
    table += [[name, _listed([*map(crew_of, some)]) or "–"] for name, some in named]
    wall = Wall([*map(crew_of, place)], groups, case.k, len(every), width, top, framed=missing)
    marks += wall.marks(shining=place.get(case.way_of(seated or ())), first_row=1)
    more, height = _and_more("ways", len(every if missing else found) - len(laid), wall.bottom, lang, width)
    sentence = text(
        lang, f"counting.sentence.{'missing' if missing else 'found'}", n=len(found), of=len(every)
    )
    return Chart.collage(width, height, marks + more, sentence, table, glide_ms=700)


def fold(case: Case, stage: Stage, *, lang: str, width: float) -> Chart:
    """Every way in order. Those with the same crew gather, and then become one pile."""
    every = ways(case._replace(ordered=True))
    rows, piles = [*map(crew_of, every)], [tuple(sorted(way)) for way in every]
    codes = [tallies(way, case.n) for way in every] if case.repetition else None
    return _folded(rows, rows, piles, codes, stage, "crews", lang, width)


def anagrams(word: str, stage: Stage, *, lang: str, width: float) -> Chart:
    """A family of twins for each letter. While they can be told apart, they are numbered."""
    letters = list(dict.fromkeys(word))
    cast = []
    for at, letter in enumerate(word):
        twin = word[:at].count(letter)
        cast.append(Sailor(letter + "₁₂₃₄₅"[twin] * (word.count(letter) > 1), letters.index(letter), twin))
    rows = list(permutations(cast))
    bare = [[one._replace(label=one.label[0]) for one in row] for row in rows]
    shown = rows if stage in ("apart", "gathered") else bare
    return _folded(rows, shown, [*map(spelt, bare)], None, stage, "anagrams", lang, width)


def _folded(
    rows: Sequence[Row],
    shown: Sequence[Row],
    piles: Sequence[Hashable],
    codes: Sequence[str] | None,
    stage: Stage,
    kind: str,
    lang: str,
    width: float,
) -> Chart:
    heaps = _grouped(piles)
    members = _grouped(row[0] for row in rows) if stage == "apart" else heaps
    sizes = sorted({len(each) for each in members})
    said = "apart" if stage == "apart" else kind if len(sizes) == 1 else "unequal"
    counts = {"ways": len(rows), "n": len(members), "least": sizes[0], "each": sizes[-1]}
    sentence = text(lang, f"counting.sentence.{said}", **counts)

    laid = range(len(rows)) if len(rows) <= _MOST_WAYS else _sample(heaps)
    place, piled = {at: number for number, at in enumerate(laid)}, stage in ("closing", "piled")
    on_show = [each for each in members if any(at in place for at in each)]
    groups = []
    for each in on_show:
        some = [place[at] for at in each if at in place]
        caption = "counting.ways" if piled or len(some) == len(each) else "counting.some_ways"
        groups.append(Group(some, text(lang, caption, n=len(each), some=len(some))))
    wall = Wall([shown[at] for at in laid], groups, len(rows[0]), len(rows), width, piled=piled)
    bottom = (replace(wall, piled=False) if stage == "closing" else wall).bottom
    left_out = ("ways", len(rows) - len(laid)) if stage == "apart" else ("piles", len(heaps) - len(groups))
    more, height = _and_more(*left_out, bottom, lang, width)

    head = lookup(lang, "counting.table")
    table = [[head["how_many"], head["ways"]]]
    table += [[str(len(each)), _listed([rows[at] for at in each])] for each in on_show]
    if codes and stage != "apart":
        extra = [head["code"], *(codes[each[0]] for each in on_show)]
        table = [[*row, cell] for row, cell in zip(table, extra, strict=True)]
    marks = wall.marks(sort=piled and kind == "crews")
    return Chart.collage(width, height, marks + more, sentence, table, glide_ms=FOLD_MS)


def _sample(piles: Sequence[Sequence[int]]) -> list[int]:
    """Some ways of some piles. Every size of pile is among them, since that is what there is to see."""
    alike = ([piles[at] for at in each] for each in _grouped(map(len, piles)))
    spread = [_spread(some, ceil(_SAMPLED_PILES / len({*map(len, piles)}))) for some in alike]
    chosen = [*filter(None, chain(*zip_longest(*spread)))][:_SAMPLED_PILES]
    return sorted(at for pile in chosen for at in _spread(pile, _SAMPLED_WAYS))


def pascal(n: int, k: int, *, lang: str, width: float) -> Chart:
    """The triangle, and under it one cell's crews: those with the last viking, and those without."""
    marks, top = triangle(n, k, width)
    crews, last = ways(Case(n, k, ordered=False)), text(lang, f"counting.viking.{max(n - 1, 0)}")
    groups = []
    for key, aboard in (("with", True), ("without", False)):
        if members := [at for at, crew in enumerate(crews) if (n - 1 in crew) == aboard]:
            groups.append(
                Group(members, text(lang, f"counting.{key}", n=len(members), last=last) * (0 < k < n))
            )
    wall = Wall([*map(crew_of, crews)], groups, k, max(len(crews), 12), width, top)
    crews_marks = wall.marks()
    for mark in crews_marks:
        mark.name, mark.rows = f"{mark.name} {n} {k}", ()
    head = lookup(lang, "counting.table")
    table = [[head["vikings"], head["aboard"], head["crews"]]]
    table += [[str(row), str(at), str(Case(row, at, ordered=False).total)] for row, at in CELLS]
    sentence = text(lang, "counting.sentence.pascal", row=n, k=k, n=len(crews))
    marks += crews_marks
    return Chart.collage(width, wall.bottom, marks, sentence, table, pick="cell", values=range(len(CELLS)))


def pack_counts(deck: Deck, hand: int) -> dict[str, int]:
    return {"packs": comb(len(deck), hand), "no_twins": hands_without(deck.sizes, 2, hand)[hand]}


def packs(deck: Deck, hand: int, seed: int, *, lang: str, width: float) -> Chart:
    """The deck by families with a pack lit that has no twins, if it fits, over a bar of all the packs."""
    dice, counts, families = Random(seed), pack_counts(deck, hand), deck.families
    chosen = sorted(dice.sample(range(len(families)), hand)) if hand <= len(families) else []
    example = [dice.choice(families[at]) for at in chosen]
    marks, top = [], 0.0
    if len(deck) <= _MOST_CARDS:
        tiers = ceil(len(deck.families) / (12 if width >= 440 else 8))
        beside, deepest = ceil(len(deck.families) / tiers), max(deck.sizes)
        step = min(56, width / beside)
        card, left = step - 10, (width - beside * step) / 2
        down = card * TALL + 5
        place = {
            one: (
                left + (n % beside + 0.5) * step,
                n // beside * (deepest * down + 14) + (at + 0.5) * down + 4,
            )
            for n, family in enumerate(deck.families)
            for at, one in enumerate(family)
        }
        top = max(y for _, y in place.values()) + down / 2 + 14
        ends = [(place[family[0]], place[family[-1]]) for family in deck.families]
        heaps = [box(x, (y + low) / 2, step - 3, low - y + down + 4) for (x, y), (_, low) in ends]
        marks = [
            Mark("boxes", "families", heaps, "grid", "muted", 0.6, size=8),
            lit("pack", [box(*place[one], card + 6, down + 1) for one in example]),
            pictures("deck", [(name_of(one), *at) for one, at in place.items()], card),
            veil("left", [box(*place[one], card, card * TALL) for one in place if one not in example], 0.55),
        ]
    share = Fraction(counts["no_twins"], counts["packs"])
    cut, words = 1 + (width - 2) * float(share), lookup(lang, "counting.bar")
    lonely = f"{words['no_twins']}: {numbers.percent(share, lang)}"
    marks += [
        labels("lonely", [(f"↓ {lonely}", 0, top + 10)], bold=True, side="right"),
        Mark("boxes", "packs", [(1, width - 1, top + 60, top + 24)], "wash", rows=[0]),
        Mark("boxes", "no twins", [(1, cut, top + 60, top + 24)], "exact", rows=[1]),
        labels("all", [(words["packs"], width / 2, top + 74)], "muted"),
    ]
    written = {name: numbers.integer(count, lang) for name, count in counts.items()}
    table = [["", words["how_many"]], *([words[name], written[name]] for name in ("packs", "no_twins"))]
    sentence = text(lang, "counting.sentence.packs", **written)
    if example and top:
        sentence += " " + text(lang, "counting.sentence.example")
    return Chart.collage(width, top + 86, marks, sentence, table)
