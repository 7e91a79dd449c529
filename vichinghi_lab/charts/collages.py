"""What the charts of pictures share. Places are pixels from the top left corner."""

from collections.abc import Sequence
from typing import Any

from ..art.cards import CARD_SIZE
from .chart import Mark

Point = tuple[float, float]
Box = tuple[float, float, float, float]

TALL = CARD_SIZE[1] / CARD_SIZE[0]


def box(x: float, y: float, width: float, height: float) -> Box:
    """An item of "boxes", from its middle."""
    return x - width / 2, x + width / 2, y + height / 2, y - height / 2


def pictures(name: str, placed: Sequence[tuple[str, float, float]], size: float, **more: Any) -> Mark:
    arts = [art for art, _, _ in placed]
    return Mark("pictures", name, [(x, y) for _, x, y in placed], size=size, words=arts, **more)


def labels(name: str, placed: Sequence[tuple[str, float, float]], ink: str = "text", **more: Any) -> Mark:
    how = {"side": "centre", "gap": 0, "words": [words for words, _, _ in placed], **more}
    return Mark("labels", name, [(x, y) for _, x, y in placed], ink, **how)


def badges(name: str, placed: Sequence[tuple[str, float, float]], size: float, *, pale: bool = False) -> Mark:
    """They lie on cards, which are light in every theme."""
    disc, letters = ("light", "dark") if pale else ("dark", "light")
    words = [words for words, _, _ in placed]
    return Mark("dots", name, [(x, y) for _, x, y in placed], disc, letters, 0.8, size=size, words=words)


def lit(name: str, boxes: Sequence[Box], corner: float = 6) -> Mark:
    """Gold behind, and a heavy frame that still shows in grey."""
    return Mark("boxes", name, boxes, "mine", "text", min(2, corner / 3), size=corner)


def veil(name: str, boxes: Sequence[Box], alpha: float) -> Mark:
    return Mark("boxes", name, boxes, "ground", alpha=alpha, size=3)
