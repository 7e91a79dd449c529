"""The guess that comes before each view of the Counting lab."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import comb

from ...locales import numbers, text
from ...maths.arrangements import Case, anagrams
from ..prediction import Prediction

ASKED_CELL = 6, 4  # of Pascal's triangle


def guesses(
    opening: str, case: Case, word: str, cards: int, hand: int, lang: str
) -> Iterator[tuple[str, Prediction, object]]:
    """A view, its question and what that is about. The `opening` view's comes first."""
    say = partial(text, lang)
    story = say("counting.ask.story", vikings=case.n, n=case.k) + say("counting.ask.again") * case.repetition
    digits = numbers.magnitude(Fraction(comb(cards, hand))) + 1

    def seatings(case: Case) -> tuple[str, int, int, object]:
        prompt = f"{story} {say('counting.ask.seated' if case.ordered else 'counting.ask.crews')}"
        return prompt, case.total, next(top for top in (150, 1500, 5000) if case.total < top), tuple(case)

    packs = say("counting.ask.packs", hand=hand, deck=cards)
    asked = {
        "find": seatings(case),
        "fold": seatings(case._replace(ordered=False)),
        "anagrams": (say("counting.ask.anagrams", word=word), anagrams(word), 150, word),
        "triangle": (say("counting.ask.triangle", pairs=comb(6, 2)), comb(*ASKED_CELL), 60, ()),
        "packs": (packs, digits, 30 * (digits // 25 + 1), (cards, hand)),
    }
    # Nobody is asked what the page has already told them.
    if opening != "find":
        del asked["find"]
    elif not case.ordered:
        del asked["fold"]
    for view in sorted(asked, key=lambda view: view != opening):
        prompt, truth, most, about = asked[view]
        yield view, Prediction.of(prompt, lang, truth, between=(0, most), whole=True), about
