"""One hand laid out as cards, its twins lettered. The slow motion is all in the style sheet."""

from collections import Counter
from functools import lru_cache
from html import escape

from .. import art
from ..engine import Hand, Viking
from ..locales import text

MOST_SHOWN = 100
_LOOK_MS = 1100


def dealing_ms(cards: int) -> int:
    """How long a hand takes to be dealt slowly, and looked at."""
    return _step_ms(cards) * min(cards, MOST_SHOWN) + _LOOK_MS


def face_down(cards: int, lang: str, words: str = "") -> str:
    backs = f'<span class="vk-dealt">{art.back_svg(lang=lang)}</span>' * min(cards, MOST_SHOWN)
    return _stage(
        cards, f'<div class="vk-hand" aria-hidden="true">{backs}</div>', words or text(lang, "hand_lab.start")
    )


def face_up(hand: Hand, lang: str, *, slowly: bool) -> str:
    """A letter appears on two twins at the moment when the second of them is turned."""
    groups = [family for family in hand.families() if len(family) > 1]
    place = {card: index for index, card in enumerate(hand)}
    groups.sort(key=lambda family: place[family[1]])
    marks = {card: (number, family) for number, family in enumerate(groups) for card in family}
    cards = []
    for index, card in enumerate(hand[:MOST_SHOWN]):
        look, timing, badge = "vk-single", f"--at:{index}", ""
        if card in marks:
            number, family = marks[card]
            look = f"vk-twin vk-group-{number % 6}"
            timing += f";--met:{max(index, min(place[family[1]], MOST_SHOWN))}"
            badge = f"<i>{chr(ord('A') + number) if len(groups) <= 26 else number + 1}</i>"
        back = f'<span class="vk-back" aria-hidden="true">{art.back_svg(lang=lang)}</span>' if slowly else ""
        cards.append(f'<span class="vk-dealt {look}" style="{timing}">{_svg(card, lang)}{back}{badge}</span>')
    words = text(lang, "hand_lab.this_hand", holds=holds(hand.pairs, hand.triplets, lang))
    if len(hand) > MOST_SHOWN:
        words += " " + text(lang, "hand_lab.first_only", n=MOST_SHOWN)
    return _stage(len(hand), f'<div class="vk-hand">{"".join(cards)}</div>', words, slowly)


def holds(pairs: int, triplets: int, lang: str) -> str:
    """What a hand holds, in words.

    >>> holds(4, 1, "en"), holds(0, 0, "it")
    ('4 pairs and 1 triplet', 'niente gemelli')
    """
    found = Counter(pairs=pairs, triplets=triplets)
    parts = [text(lang, f"hand_lab.holds.{kind}", n=n) for kind, n in (+found).items()]
    return text(lang, "hand_lab.holds.and").join(parts) or text(lang, "hand_lab.holds.nothing")


def _stage(cards: int, hand: str, words: str, slowly: bool = False) -> str:
    size = 72 if cards <= 6 else 62 if cards <= 12 else 48 if cards <= 36 else 40
    timing = f"--size:{size}px;--step:{_step_ms(cards)}ms;--cards:{min(cards, MOST_SHOWN)}"
    look = "vk-stage vk-slowly" if slowly else "vk-stage"
    return f'<div class="{look}" style="{timing}">{hand}<p class="vk-words">{escape(words)}</p></div>'


def _step_ms(cards: int) -> int:
    return min(550, 4000 // min(cards, MOST_SHOWN))


@lru_cache(maxsize=256)
def _svg(card: Viking, lang: str) -> str:
    return art.card_svg(card, lang=lang)
