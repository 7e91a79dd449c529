"""What the places at the table are called, in a plot and in a working alike."""

from itertools import count, takewhile
from typing import Any

from . import lookup


def place_names(places: list[Any], lang: str | None) -> list[str]:
    """Words for the places of `exact.hiding_places`. Any other name stays as it is.

    >>> place_names(["mine", "pack1", "pack2", "pack3", "sofa"], "en")
    ['Your pack', 'On your left', 'Opposite', 'On your right', 'sofa']
    """
    words = lookup(lang, "third_twin.place")
    packs = list(takewhile(places.__contains__, (f"pack{seat}" for seat in count(1))))
    names = {"mine": words["mine"], "aside": words["aside"]}
    names |= {pack: words["pack"].format(n=number) for number, pack in enumerate(packs, start=2)}
    if len(packs) in (1, 3):
        names[packs[len(packs) // 2]] = words["opposite"]
    if len(packs) in (2, 3):
        names |= {packs[0]: words["left"], packs[-1]: words["right"]}
    return [names.get(place, str(place)) for place in places]
