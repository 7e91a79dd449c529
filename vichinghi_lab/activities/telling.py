"""An explanation: texts, cards, workings and other activities, some of them made only when it is shown."""

import re
from collections.abc import Iterator
from typing import Any

from ..art.names import name_of
from ..course.own import card_groups
from ..engine import Deck, Hand, Viking
from ..locales import BadInput, speaking
from ..workings.slate import Working
from . import parts
from .paged import Paged
from .parts import Maybe


class Telling:
    """`made` is what its functions have given. A host closes any widget that leaves it."""

    def __init__(self, explanation: object, lang: str) -> None:
        self._lang = lang
        self.pieces = list(self._flattened(explanation))
        self.made: list[Any] = []
        self._shown: list[Any] | None = None

    def hide(self) -> None:
        self.made, self._shown = [], None

    def on(self, page: Paged) -> Maybe:
        if self._shown is None:
            self._shown = list(self._called(self.pieces))
        shown = [part for n, piece in enumerate(self._shown) for part in _parts(page, f"told {n}", piece)]
        return bool(shown) and parts.group(*shown, look="told")

    def _flattened(self, piece: object) -> Iterator[Any]:
        is_hand = isinstance(piece, list | tuple) and piece and all(isinstance(c, Viking) for c in piece)
        if isinstance(piece, list | tuple) and not is_hand:
            for each in piece:
                yield from self._flattened(each)
        elif is_hand or isinstance(piece, Viking | Hand | Deck):
            yield card_groups(piece, self._lang)
        elif isinstance(piece, str | Working | Paged) or callable(piece) or _is_foreign(piece):
            yield piece
        elif piece is not None:
            raise BadInput("exercises.setup.explanation", self._lang, given=type(piece).__name__)

    def _called(self, pieces: list[Any]) -> Iterator[Any]:
        for piece in pieces:
            if callable(piece) and not hasattr(piece, "model_id"):
                with speaking(self._lang):
                    made = list(self._flattened(piece()))
                self.made += made
                yield from self._called(made)
            else:
                yield piece


def _is_foreign(piece: object) -> bool:
    return hasattr(piece, "model_id") or hasattr(piece, "_repr_html_")


def _parts(page: Paged, key: str, piece: Any) -> list[Maybe]:
    if isinstance(piece, str):
        return [parts.words(paragraph) for paragraph in re.split(r"\n\s*\n", piece.strip())]
    if isinstance(piece, tuple):
        return [parts.group(*(parts.cards(map(name_of, group), size=72) for group in piece))]
    if isinstance(piece, Paged):
        return [page.inside(key, piece)]
    if hasattr(piece, "model_id"):
        return [parts.hosted(piece.model_id)]
    return [parts.markup(piece.html if isinstance(piece, Working) else piece._repr_html_())]
