"""The rules on one page, and the tally sheet."""

from collections.abc import Sequence
from itertools import product

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Spacer

from .. import exact
from ..art.cards import TILE_SIZE, trait_drawing
from ..engine import TRAITS, Deck, Hand
from ..locales import lookup, text
from .page import PrintedPage, fitted
from .press import Press

PACK = 18


def trait_key(page: PrintedPage, captions: Sequence[str] = ()) -> None:
    """Every value of every trait, over its name or over the captions given."""
    across = 2 if page.press.large else 4
    cell = (page.width / across - 3 * mm) / 3
    blocks = []
    for trait in TRAITS:
        names = captions or lookup(page.press.lang, f"art.value.{trait}")
        tiles: list[list[Flowable]] = [
            [
                page.picture(trait_drawing(trait, value), min(cell - mm, 18 * mm), TILE_SIZE),
                page.words(
                    "\n".join(name.rsplit(" ", 1)),
                    scale=1 if captions else 0.8 if page.press.large else 0.63,
                    centre=True,
                ),
            ]
            for value, name in enumerate(names)
        ]
        name = page.words(text(page.press.lang, f"art.trait.{trait}"), bold=True, centre=True)
        blocks.append([name, Spacer(0, 2), page.columns(tiles, [cell] * 3, align="CENTER")])
    for start in range(0, len(blocks), across):
        page.add(
            page.columns(blocks[start : start + across], [page.width / across] * across, align="CENTER"),
            Spacer(0, 6),
        )


def examples() -> tuple[Hand, Hand]:
    """Three twins who are dressed apart, and two strangers in one outfit whose faces differ least."""
    deck = Deck.standard()
    twins = max(deck.families, key=lambda family: len({p for v in family for p in enumerate(v.outfit)}))
    strangers = min(
        ((a, b) for a, b in product(deck, deck) if a.outfit == b.outfit and a != b),
        key=lambda pair: len(pair[0].face.differences(pair[1].face)),
    )
    return twins, Hand(strangers)


def rules(press: Press) -> bytes:
    canvas = press.canvas(press.say("what.rules"))
    fitted(press, canvas, _rules, most=1, size=11).print(canvas, press.say("what.rules"))
    return canvas.getpdfdata()


def _rules(page: PrintedPage) -> None:
    press = page.press
    page.title(press.say("rules.title"), press.say("rules.above"))
    page.text(press.say("rules.goal"))
    with page.together():
        page.heading(press.say("rules.twins_title"))
        page.text(press.say("rules.twins"))
        trait_key(page)
    twins, strangers = examples()
    differing = strangers[0].face.differences(strangers[1].face)
    traits = ", ".join(text(press.lang, f"art.trait.{trait}") for trait in differing)
    labels = press.say("rules.these_are"), press.say("rules.these_are_not", traits=traits)
    page.add(*page.cards([twins, strangers], labels, width=27 * mm)[0])
    for part in ("setup", "turn", "end"):
        first, *rest = lookup(press.lang, f"materials.rules.{part}")
        with page.together():
            page.heading(press.say(f"rules.{part}_title"))
            page.text(first, lead="1." if rest else "")
        for number, step in enumerate(rest, 2):
            page.text(step, lead=f"{number}.")


def name_line(page: PrintedPage) -> None:
    page.add(
        page.blanks(*lookup(page.press.lang, "materials.pupil"), shares=(0.52, 0.22, 0.26)), Spacer(0, 5)
    )


def tally(press: Press, deck: Deck) -> bytes:
    """It has a column for every number of pairs that a pack of this deck can hold."""
    canvas = press.canvas(press.say("what.tally"))
    fitted(press, canvas, lambda page: _tally(page, deck), most=1, size=11).print(
        canvas, press.say("what.tally")
    )
    return canvas.getpdfdata()


def _tally(page: PrintedPage, deck: Deck) -> None:
    hand = min(PACK, len(deck) // min(4, max(2, deck.max_players)))
    press = page.press
    page.title(press.say("what.tally"), press.say("tally.above", cards=len(deck), hand=hand))
    name_line(page)
    with page.together():
        page.heading(press.say("tally.mine"))
        page.text(press.say("tally.how"))
        blank = [""] * 10
        page.table(
            [
                [press.say("word.deal"), *map(str, range(1, 11))],
                [press.say("word.pairs"), *blank],
                [press.say("word.triplets"), *blank],
            ],
            first=34 * mm,
        )
    pairs = [str(n) for n in range(max(n for n, _ in exact.hand_distribution(deck, hand)) + 1)]
    with page.together():
        page.heading(press.say("tally.class"))
        page.text(press.say("tally.class_how"))
        blank = [""] * len(pairs)
        marks = [press.say("word.marks"), *blank], [press.say("word.total"), *blank]
        page.table([[press.say("word.pairs"), *pairs], *marks], first=34 * mm, height=13 * mm)
    ticks = [str(n) if n % 5 == 0 else "" for n in range(16)]
    page.chart(pairs, ticks, press.say("word.pairs"), press.say("word.packs"), bars=True, height=90 * mm)
