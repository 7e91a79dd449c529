"""The sample space of a tiny deck, laid out as cards."""

from collections.abc import Iterable, Sequence
from itertools import islice, product

from matplotlib.axes import Axes

from ..engine import Deck, Hand, Viking
from ..locales import BadInput, lookup, text
from ..maths.sample_space import EVENTS, SamplePoint, outcomes
from . import style
from .collage import TALL, Box, Collage

MOST_CARDS = {2: 12, 3: 9}  # by the size of the hand: 144 and 729 hands, beyond which nobody counts by eye


def plot_sample_space(
    cards: Deck | Iterable[Viking],
    hand: int = 2,
    *,
    ordered: bool = True,
    replacement: bool = False,
    event: str = "twins",
    ax: Axes | None = None,
    lang: str | None = None,
    theme: str = "light",
) -> Axes:
    """Every hand of 2 cards out of 12 at most, or of 3 out of 9, with those that show the event lit.

    The event is "twins", "no_twins" or "triplet". Of a larger deck the plot shows a tiny part.
    """
    if not isinstance(hand, int) or hand not in MOST_CARDS:
        raise BadInput("explorer.error.whole", lang, name="hand", least=2, most=3, given=hand)
    if event not in EVENTS:
        raise BadInput("explorer.error.choice", lang, name="event", options=", ".join(EVENTS), given=event)
    deck = _by_family(cards, hand, lang)
    faces = [card.face for card in deck]
    space = outcomes(faces, hand, ordered=ordered, replacement=replacement, event=event)
    page = Collage(ax, theme)
    boxes, card = (
        _table(page, deck, lookup(lang, f"space.{'in_order' if ordered else 'no_order'}"))
        if hand == 2
        else _list(page, space)
    )
    page.pictures(
        [
            (deck[index], boxes[each.cards][0] + (at - (hand - 1) / 2) * card, boxes[each.cards][1])
            for each in space
            for at, index in enumerate(each.cards)
        ],
        card,
    )
    lit = [boxes[each.cards] for each in space if each.favourable]
    page.light(lit)
    page.fade([boxes[each.cards] for each in space if not each.favourable], 0.42)
    size = max(11, min(20, card * 0.5))
    seam = card / 2 if hand == 3 else 0  # a badge sits between two cards, where it hides no face
    page.badges([("✓", x - seam, y - h / 2 + size / 4) for x, y, _, h in lit], size)
    gone = boxes.keys() - {each.cards for each in space}
    page.plates([boxes[key] for key in sorted(gone)], edgecolor=page.ink.grid, linewidth=1.5, linestyle="--")
    sentence = text(lang, f"space.sentence.{event}", hands=len(space), hand=hand, cards=len(deck), n=len(lit))
    if len({each.ways for each in space}) > 1:
        weights = [(each.ways, *boxes[each.cards]) for each in space]
        marks = [(f"×{ways}", x + seam, y + h / 2 - size * 0.45) for ways, x, y, _, h in weights if ways > 1]
        page.badges(marks, size * 1.3, strong=False)
        sentence += " " + text(lang, "space.sentence.weights")
    return page.finish(sentence)


def unlike_first(deck: Deck) -> list[Hand]:
    """The families, each as unlike those before it as can be, so that the first few are told apart by eye."""
    left = sorted(deck.families, key=lambda family: len(family) < 2)
    chosen = [left.pop(0)]
    while left and len(chosen) < max(MOST_CARDS.values()):
        best = max(
            left, key=lambda f: (len(f) > 1, min(len(f[0].face.differences(g[0].face)) for g in chosen))
        )
        left.remove(best)
        chosen.append(best)
    return chosen


def _by_family(cards: Deck | Iterable[Viking], hand: int, lang: str | None) -> list[Viking]:
    most = MOST_CARDS[hand]
    if isinstance(cards, Deck):
        whole = len(cards) <= most
        families = cards.families if whole else [family[:3] for family in unlike_first(cards)]
        given = [card for family in families for card in family][:most]
    else:
        given = list(islice(cards, most + 1)) if isinstance(cards, Iterable) else []
    if not hand <= len(given) <= most or not all(isinstance(card, Viking) for card in given):
        raise BadInput("space.error.cards", lang, hand=hand, most=most)
    return [card for family in Hand(given).families() for card in family]


def _table(
    page: Collage, deck: Sequence[Viking], names: Sequence[str]
) -> tuple[dict[tuple[int, ...], Box], float]:
    """A row for each first card and a column for each second. A hand keeps its place whatever is switched."""
    count, label = len(deck), 26
    step = min(128, (page.width - label - 10) / (count + 0.55))
    card = (step - 4) * 0.45
    rise = card * TALL + 12
    left = (page.width - label - card - 10 - count * step) / 2
    xs = [left + label + card + 10 + (at + 0.5) * step for at in range(count)]
    ys = [label + card * TALL + 14 + (at + 0.5) * rise for at in range(count)]
    page.height(ys[-1] + rise / 2 + 4)
    head_x, head_y = left + label + card / 2, label + card * TALL / 2 + 3
    bands, start = [], 0
    for family in Hand(deck).families():
        end = start + len(family) - 1
        bands.append(((xs[start] + xs[end]) / 2, head_y, len(family) * step - 6, card * TALL + 6))
        bands.append((head_x, (ys[start] + ys[end]) / 2, card + 6, len(family) * rise - 5))
        start = end + 1
    page.plates(bands, facecolor=page.ink.wash)
    heads = [(viking, x, head_y) for viking, x in zip(deck, xs, strict=True)]
    page.pictures(heads + [(viking, head_x, y) for viking, y in zip(deck, ys, strict=True)], card)
    page.words((xs[0] + xs[-1]) / 2, 10, names[1], style.SMALL + 1)
    page.words(left + 9, (ys[0] + ys[-1]) / 2, names[0], style.SMALL + 1, rotation=90)
    return {(a, b): (xs[b], ys[a], step - 3, rise - 3) for a, b in product(range(count), repeat=2)}, card


def _list(page: Collage, space: Sequence[SamplePoint]) -> tuple[dict[tuple[int, ...], Box], float]:
    """Hand after hand. The more there are, the smaller, as far as a face can still be made out."""
    columns = min(5 if len(space) <= 40 else 7 if len(space) <= 170 else 9, int(page.width // 75))
    step = min(190, page.width / columns)
    card = (step - 6) * 0.3
    rise, left = card * TALL + step * 0.07 + 8, (page.width - min(columns, len(space)) * step) / 2
    page.height(-(-len(space) // columns) * rise + 8)
    return {
        each.cards: (left + (at % columns + 0.5) * step, 6 + (at // columns + 0.5) * rise, step - 4, rise - 6)
        for at, each in enumerate(space)
    }, card
