"""A deck in the making: its families, how near it comes to a target, and the decks of a class that hit it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from typing import Any

from ..art.names import name_of
from ..engine import Deck, Face
from ..locales import lookup, numbers, text
from .chart import DOTTED, WIDTH, Chart, Mark, number_axis, percent_axis
from .collages import TALL, badges, box, labels, pictures

Sizes = tuple[int, ...]

_MOST_EDGES = 6
_MOST_DECKS = 12
_MOST_ROWS = 25  # of a long curve, only some hands have a dot and a row


def kinds(sizes: Sequence[int], lang: str | None) -> str:
    return ", ".join(text(lang, "design.kind", n=n, size=size) for size, n in sorted(Counter(sizes).items()))


def describe(sizes: Sequence[int], lang: str | None) -> str:
    return text(lang, "design.deck", cards=text(lang, "art.cards", n=sum(sizes)), kinds=kinds(sizes, lang))


def deck(deck: Deck | Iterable[int], *, lang: str | None = None) -> Chart:
    """A pile of cards for each family, with its size on it. `deck` may be just the sizes."""
    deck = deck if isinstance(deck, Deck) else Deck.build(deck, seed=0)
    return piles([(family[0].face, len(family)) for family in deck.families], lang, WIDTH)


def piles(families: Iterable[tuple[Face, int]], lang: str | None, width: float) -> Chart:
    families = sorted(families, key=lambda family: family[1])
    edges = min(_MOST_EDGES, families[-1][1]) - 1
    # The height stays the same while the deck grows, so that nothing moves under the learner's finger.
    height = 150 if width > 560 else 200
    for card in range(72, 9, -1):
        shift = round(card / 13, 1)
        step, rise = card + edges * shift + 6, round(card * TALL + edges * shift + 7, 1)
        columns = int(width // step)
        if ceil(len(families) / columns) * rise <= height:
            break
    top = (height - ceil(len(families) / columns) * rise) / 2
    tops, counts = [], []
    for at, (face, size) in enumerate(families):
        x, y = at % columns * step + card / 2 + 2, top + (at // columns + 1) * rise - card * TALL / 2 - 5
        tops.append((name_of(face), x, y))
        counts.append((str(size), x + card * 0.4, y + card * 0.46))
    # Layer by layer, the places are evenly spaced, and so take few bytes.
    under = [
        box(x + n * shift, y - n * shift, card - 1, card * TALL - 1)
        for n in range(edges, 0, -1)
        for (_, x, y), (_, size) in zip(tops, families, strict=True)
        if n < size
    ]
    marks = [
        Mark("boxes", "under", under, "light", "dark", 1, size=card / 12),
        pictures("families", tops, card, rows=range(len(tops))),
        badges("sizes", counts, max(14, card * 0.42)),
    ]
    table = [lookup(lang, "design.table.family"), *([str(n), str(f[1])] for n, f in enumerate(families, 1))]
    sentence = describe([size for _, size in families], lang)
    return Chart.collage(width, height, marks, sentence, table, pictures=[[art] for art, _, _ in tops])


def last_hand(hand: int) -> int:
    """Where the curve round that hand ends."""
    return max(2 * hand, hand + 4)


def target(data: Mapping[str, Any], *, lang: str | None = None) -> Chart:
    """From `DeckDesigner.data`: the probability for each size of hand, and the target that it must hit."""
    hand, goal, p, last = data["hand"], data["target"], data["probability"], last_hand(data["hand"])
    curve, event = list(enumerate(data["curve"][: last + 1])), "twins" if data["at_least"] == 2 else "triplet"
    stride = ceil(len(curve) / _MOST_ROWS)
    listed = curve[hand % stride :: stride]
    chance, wanted = numbers.percent(p, lang), numbers.percent(goal, lang)
    name, across = text(lang, f"design.chance.{event}"), text(lang, "explorer.control.hand")
    ring = text(lang, "design.plot.target", target=wanted)
    # The curve rises, so there is room under it on the right, or else over it on the left.
    place = [(hand, p - 0.07 if p > 0.15 else p + 0.09)]
    side: Any = "right" if p > 0.15 else "left"
    marks = [
        Mark("rules", "aim", [(0, goal, hand, goal), (hand, 0, hand, max(goal, p))], "muted", dash=DOTTED),
        Mark("line", "curve", curve, "exact", width=2.5, key=name),
        Mark("dots", "hands", listed, "exact", size=6, rows=range(len(listed))),
        Mark("dots", "target", [(hand, goal)], "mine" * data["hit"], "text", size=26, key=ring),
        Mark("dots", "now", [(hand, p)], "exact", size=13),
        Mark("labels", "chance", place, "exact", words=[chance], side=side, gap=16, bold=True, plate=True),
    ]
    sentence = text(lang, f"design.plot.{event}", hand=hand, chance=chance, target=wanted)
    table = [[across, name], *([str(n), numbers.percent(each, lang)] for n, each in listed)]
    return Chart(
        number_axis(0, last, across, lang), percent_axis(0, 1.04, "", lang), marks, sentence, table, 190
    )


def skylines(found: Mapping[Sizes, int], lang: str | None, width: float = WIDTH) -> Chart:
    """Decks, with how many pupils found each. A family is a tower, with a block for each of its cards."""
    decks = sorted(found, key=lambda sizes: (sum(sizes), sizes))
    # Of many decks, some from the smallest to the largest.
    shown = sorted({round(n * (len(decks) - 1) / (_MOST_DECKS - 1)) for n in range(_MOST_DECKS)})
    columns = min(3 if len(shown) <= 6 else 4, int(width // 185))
    room, high, tallest = width / columns, 108, max(_MOST_EDGES, *(max(decks[row]) for row in shown))
    step, block = min(12, (room - 28) / max(len(decks[row]) for row in shown)), 48 / tallest
    plates, towers, seams, titles, pupils = [], [], [], [], []
    for at, row in enumerate(shown):
        sizes, x, floor = decks[row], (at % columns + 0.5) * room, at // columns * high + 78
        left, right = x - step * len(sizes) / 2, x + step * len(sizes) / 2
        plates.append(box(x, floor - 25, room - 10, high - 8))
        towers += [
            box(left + (n + 0.5) * step, floor - size * block / 2, step * 0.8, size * block)
            for n, size in enumerate(sorted(sizes, reverse=True))
        ]
        seams += [(left, floor - n * block, right, floor - n * block) for n in range(1, max(sizes))[:20]]
        titles.append((text(lang, "art.cards", n=sum(sizes)), x - room / 2 + 14, floor - 61))
        pupils.append((text(lang, "design.class.pupils", n=found[sizes]), x + room / 2 - 14, floor - 61))
    recipes = [
        (_recipe(decks[row]), (at % columns + 0.5) * room, at // columns * high + 91)
        for at, row in enumerate(shown)
    ]
    marks = [
        Mark("boxes", "decks", plates, "ground", "grid", size=8, rows=shown),
        Mark("boxes", f"families {len(towers)}", towers),
        Mark("rules", f"seams {len(towers)}", seams, "ground", width=1.2),
        labels("cards", titles, side="right", bold=True),
        labels("pupils", pupils, "muted", side="left", size=12),
        labels("recipes", recipes, size=12),
    ]
    table = [lookup(lang, "design.table.deck")]
    table += [[kinds(sizes, lang), str(sum(sizes)), str(found[sizes])] for sizes in decks]
    sentence = text(lang, "design.class.found", n=len(decks), least=sum(decks[0]), most=sum(decks[-1]))
    return Chart.collage(width, ceil(len(shown) / columns) * high, marks, sentence, table)


def _recipe(sizes: Sizes) -> str:
    """
    >>> _recipe((1, 1, 3, 3, 3))
    '3×3 + 2×1'
    """
    each = [f"{n}×{size}" for size, n in sorted(Counter(sizes).items(), reverse=True)]
    return " + ".join(each if len(each) <= 4 else [*each[:3], "…"])
