"""The sample space of a tiny deck, laid out as cards."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice, product
from math import ceil
from typing import NamedTuple

from ..art.names import name_of
from ..engine import Deck, Hand, Viking
from ..locales import BadInput, lookup, text
from ..maths.sample_space import EVENTS, SamplePoint, outcomes
from .chart import WIDTH, Chart, Mark
from .collages import TALL, Point, badges, box, labels, lit, pictures, veil

MOST_CARDS = {2: 12, 3: 9}  # by the size of the hand: 144 and 729 hands, beyond which nobody counts by eye

_MOST_DRAWN = 165  # more hands than these are squares, whose cards a touch shows
_SMALLEST_CARD = 17


class _Layout(NamedTuple):
    places: dict[tuple[int, ...], Point]  # of every hand that may be there
    cell: Point  # its width and height
    card: float  # the width of a card in it, or 0 where none could be made out
    heads: list[Mark]
    height: float


def hands(
    cards: Deck | Iterable[Viking],
    hand: int = 2,
    *,
    ordered: bool = True,
    replacement: bool = False,
    event: str = "twins",
    lang: str | None = None,
    width: float = WIDTH,
) -> Chart:
    """Every hand of 2 cards out of 12 at most, or of 3 out of 9, with those that show the event lit.

    The event is "twins", "no_twins" or "triplet". Of a larger deck the plot shows a tiny part.
    """
    if not isinstance(hand, int) or hand not in MOST_CARDS:
        raise BadInput("explorer.error.whole", lang, name="hand", least=2, most=3, given=hand)
    if event not in EVENTS:
        raise BadInput("explorer.error.choice", lang, name="event", options=", ".join(EVENTS), given=event)
    families = _families(cards, hand, lang)
    arts = [name_of(card) for family in families for card in family]
    kinds = tuple(n for n, family in enumerate(families) for _ in family)
    space, draws = (
        outcomes(kinds, hand, ordered=each, replacement=replacement, event=event) for each in (ordered, True)
    )
    if hand == 2:
        layout = _table(arts, kinds, lookup(lang, f"space.{'in_order' if ordered else 'no_order'}"), width)
    else:
        layout = _list(space, width) if len(space) <= _MOST_DRAWN else _tables(arts, kinds, width)
    sentence = text(
        lang,
        f"space.sentence.{event}",
        hands=len(space),
        hand=hand,
        cards=len(arts),
        n=sum(each.favourable for each in space),
    )
    if len(space) > _MOST_DRAWN:
        sentence += " " + text(lang, "space.sentence.tables")
    if replacement and not ordered:
        sentence += " " + text(lang, "space.sentence.weights")
    # Where they are few, all the draws stay: as the order is forgotten, each slides onto its hand.
    marks = _marks(space, draws if len(draws) <= _MOST_DRAWN else space, ordered, arts, layout)
    names = [f"{chr(ord('A') + kind)}{at - kinds.index(kind) + 1}" for at, kind in enumerate(kinds)]
    words, columns = lookup(lang, "space.table"), 2 if ordered else 3
    table = [[words["hand"], text(lang, f"space.event.{event}"), words["ways"]][:columns]]
    for each in space:
        name = " + ".join([names[at] for at in each.cards])
        table.append([name, words["yes" if each.favourable else "no"], str(each.ways)][:columns])
    enlarged = [[arts[at] for at in each.cards] for each in space]
    return Chart.collage(width, layout.height, marks, sentence, table, pictures=enlarged)


@lru_cache(maxsize=8)
def unlike_first(deck: Deck) -> tuple[Hand, ...]:
    """The families, each as unlike those before it as can be, so that the first few are told apart by eye."""
    left = sorted(deck.families, key=lambda family: len(family) < 2)
    chosen = [left.pop(0)]
    while left and len(chosen) < max(MOST_CARDS.values()):
        best = max(
            left, key=lambda f: (len(f) > 1, min(len(f[0].face.differences(g[0].face)) for g in chosen))
        )
        left.remove(best)
        chosen.append(best)
    return tuple(chosen)


def _families(cards: Deck | Iterable[Viking], hand: int, lang: str | None) -> list[Hand]:
    most = MOST_CARDS[hand]
    if isinstance(cards, Deck):
        families = cards.families if len(cards) <= most else [family[:3] for family in unlike_first(cards)]
        given = [card for family in families for card in family][:most]
    else:
        given = list(islice(cards, most + 1)) if isinstance(cards, Iterable) else []
    if not hand <= len(given) <= most or not all(isinstance(card, Viking) for card in given):
        raise BadInput("space.error.cards", lang, hand=hand, most=most)
    return Hand(given).families()


def _marks(
    space: Sequence[SamplePoint], draws: Sequence[SamplePoint], ordered: bool, arts: list[str], at: _Layout
) -> list[Mark]:
    (across, high), corner = at.cell, min(6, at.cell[0] / 5)
    frames, placed = [], []
    for drawn, _, favourable in draws:
        shown = drawn if ordered else tuple(sorted(drawn))
        x, y = at.places[shown]
        frames += [box(x, y, across, high)] * favourable
        if at.card:
            slots = [
                n if ordered else shown.index(card) + drawn[:n].count(card) for n, card in enumerate(drawn)
            ]
            first = x - (len(drawn) - 1) / 2 * at.card
            placed += [(arts[card], first + n * at.card, y) for n, card in zip(slots, drawn, strict=True)]
    cells = {each.cards: box(*at.places[each.cards], across, high) for each in space}
    gaps = [box(*place, across - 1, high - 1) for cards, place in at.places.items() if cards not in cells]
    dim = [cells[each.cards] for each in space if at.card and not each.favourable]
    fresh = f" {ordered} {len(space)} {len(frames)}"  # what cannot glide to its place fades in
    return [
        *at.heads,
        Mark("boxes", "gaps" + fresh, gaps, "", "grid", 1.5, size=corner),
        Mark("boxes", "hands" + fresh, [*cells.values()], "wash", size=corner, rows=range(len(space))),
        lit(f"lit {len(frames)}", frames, corner),
        pictures(f"cards {len(placed)}", placed, at.card),
        veil("veil" + fresh, dim, 0.35),
        *_signs(space, at, fresh),
    ]


def _signs(space: Sequence[SamplePoint], at: _Layout, fresh: str) -> list[Mark]:
    """A tick on each favourable hand, and its number of ways where the hands differ in that."""
    high, unequal = at.cell[1], len({each.ways for each in space}) > 1
    # On cards a badge sits at a seam, where it hides no face.
    seam, size = at.card / 2 * (len(space[0].cards) == 3), max(11, min(20, at.card / 2))
    up, down = ((high - size) / 2 + 2, (high - size) / 2) if at.card else (high / 4 * unequal, high / 5)
    spots = [(each, *at.places[each.cards]) for each in space]
    ticks = [("✓", x - seam, y - up) for each, x, y in spots if each.favourable]
    weights = [(f"×{each.ways}", x + seam, y + down) for each, x, y in spots if unequal and each.ways > 1]
    return [
        badges("ticks" + fresh, ticks, size)
        if at.card
        else labels("ticks" + fresh, ticks, "dark", size=high * (0.36 if unequal else 0.6), bold=True),
        badges("weights" + fresh, weights, size * 1.3, pale=True),
    ]


def _heads(
    arts: list[str], kinds: Sequence[int], corner: Point, step: Point, card: float
) -> tuple[list[float], list[float], list[tuple[float, ...]], list[tuple[str, float, float]]]:
    """Where the heads meet at `corner`: the columns, the rows, a band for each family, and the cards."""
    (x, y), (across, down) = corner, step
    xs = [x + card / 2 + 5 + (n + 0.5) * across for n in range(len(arts))]
    ys = [y + card * TALL / 2 + 5 + (n + 0.5) * down for n in range(len(arts))]
    bands: list[tuple[float, ...]] = []
    for kind in set(kinds):
        first, size = kinds.index(kind), kinds.count(kind)
        bands.append(box(xs[first] + (size - 1) * across / 2, y, size * across - 2, card * TALL + 5))
        bands.append(box(x, ys[first] + (size - 1) * down / 2, card + 5, size * down - 2))
    heads = [(art, at, y) for art, at in zip(arts, xs, strict=True)]
    return xs, ys, bands, heads + [(art, x, at) for art, at in zip(arts, ys, strict=True)]


def _table(arts: list[str], kinds: Sequence[int], names: Sequence[str], width: float) -> _Layout:
    """A row for each first card and a column for each second. A hand keeps its place whatever is switched."""
    count, label = len(arts), 24
    step = min(128, (width - label - 10) / (count + 0.75))
    card = (step - 6) * 0.46
    card, down = (card, card * TALL + 12) if card >= _SMALLEST_CARD else (0, step * 1.15)
    head = min(step * 0.75, (down - 5) / TALL)
    left = (width - label - head - 10 - count * step) / 2
    corner = left + label + head / 2 + 3, label + head * TALL / 2 + 3
    xs, ys, bands, heads = _heads(arts, kinds, corner, (step, down), head)
    marks = [
        Mark("boxes", "families", bands, "sample", size=5),
        pictures("heads", heads, head),
        labels("columns", [(names[1], (xs[0] + xs[-1]) / 2, 10)]),
        labels("rows", [(names[0], left + 10, (ys[0] + ys[-1]) / 2)], turned=True),
    ]
    places: dict[tuple[int, ...], Point] = {
        (a, b): (xs[b], ys[a]) for a, b in product(range(count), repeat=2)
    }
    return _Layout(places, (step - 3, down - 3), card, marks, ys[-1] + down / 2 + 2)


def _tables(arts: list[str], kinds: Sequence[int], width: float) -> _Layout:
    """Under each first card, a table of the second and the third."""
    count, abreast = len(arts), 3 if width > 560 else 2 if width > 400 else 1
    room = width / abreast
    step = min(32, (room - 24) / (count + 1.6))
    down, first = step * 1.1, step * 1.6
    high = first * TALL + count * down + 22
    places: dict[tuple[int, ...], Point] = {}
    all_bands, all_heads, firsts = [], [], []
    for a, art in enumerate(arts):
        x, y = (a % abreast + 0.5) * room - (count * step - first) / 2, a // abreast * high + first * TALL
        head = step * 0.78
        xs, ys, bands, heads = _heads(
            arts, kinds, (x - head / 2 - 5, y - head * TALL / 2), (step, down), head
        )
        firsts.append((art, x - first / 2 - 2, y - first * TALL / 2))
        all_bands += bands
        all_heads += heads
        places |= {(a, b, c): (xs[c], ys[b]) for b, c in product(range(count), repeat=2)}
    marks = [
        Mark("boxes", "all families", all_bands, "sample", size=4),
        pictures("all heads", all_heads, head),
        pictures("first cards", firsts, first),
    ]
    return _Layout(places, (step - 2, down - 2), 0, marks, ceil(count / abreast) * high - 12)


def _list(space: Sequence[SamplePoint], width: float) -> _Layout:
    """Hand after hand. The more there are, the smaller, as far as a face can still be made out."""
    columns = min(5 if len(space) <= 40 else 8, int(width // 80))
    step = min(190, width / columns)
    card = (step - 6) * 0.3
    rise, left = card * TALL + step * 0.07 + 8, (width - min(columns, len(space)) * step) / 2
    places = {
        each.cards: (left + (at % columns + 0.5) * step, 4 + (at // columns + 0.5) * rise)
        for at, each in enumerate(space)
    }
    return _Layout(places, (step - 4, rise - 6), card, [], ceil(len(space) / columns) * rise + 6)
