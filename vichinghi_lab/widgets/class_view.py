"""`ClassView`: the whole class's hands on one plot, for the projector."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any

from ..activities.class_desk import ClassDesk
from ..classdata import Pool, classes
from ..engine import Deck
from ..engine.chance import settle
from ..locales import BadInput, resolve, speaking, text
from .activity import ActivityWidget
from .assets import ACTIVITY_STYLES, script, style


class ClassView(ActivityWidget):
    """The class's hands, typed in, read out as codes or brought in a file, beside the exact law.

    `source` is a Table (whose own hands are added), a Deck, a Pool, or the path of a class's file. Without a
    pool or a path, hands are saved in the folder vichinghi-classes: under `name`, or else in the class last
    used. `question` is "pairs", "triplets", "any_twins" or "any_triplet". `seed` is the simulation's.
    """

    _esm = script("class/parts.js", "activity/widget.js")
    _css = style("base.css", *ACTIVITY_STYLES, "class/plot.css", "class/desk.css", "class/preview.css")

    def __init__(
        self,
        source: Any = None,
        *,
        deck: Deck | Iterable[int] | str | None = None,
        hand: int | None = None,
        question: str = "pairs",
        name: str | None = None,
        seed: int | str | None = None,
        lang: str | None = None,
    ) -> None:
        self._lock = RLock()
        how: dict[str, Any] = {"question": question, "hand": hand, "fed": isinstance(source, Pool)}
        if hasattr(source, "hands") and hasattr(source, "deck"):
            table, source, game = source, source.deck, getattr(source, "game", None)
            how |= {"dealt": lambda: table.hands, "players": len(game.packs) if game else 4}
        how["deck"] = source if deck is None and isinstance(source, Deck) else deck
        with speaking(lang := resolve(lang)):
            self._desk = ClassDesk(_pool_of(source, name, lang), lang, settle(seed), **how)
        super().__init__(self._desk)

    @property
    def pool(self) -> Pool:
        with self._changing():
            return self._desk.plot.pool

    @property
    def data(self) -> dict[str, Any]:
        """What is on the plot, as plain data. A layer that is hidden is None."""
        with self._lock:
            return self._desk.plot.data

    def show(
        self,
        question: str | None = None,
        *,
        deck: Deck | Iterable[int] | str | None = None,
        hand: int | None = None,
    ) -> None:
        """Turn to another question, deck or hand size. Its simulation and its exact law start hidden."""
        with self._changing():
            self._desk.show(question, deck, hand)

    def reveal(self, layer: str, shown: bool = True) -> None:
        """Show or hide "guesses", "class", "simulation", "exact", or "spread", the usual range around it."""
        with self._changing():
            self._desk.plot.reveal(layer, shown)

    def refresh(self) -> None:
        """Bring the page up to date. With a Pool or a Table, the page itself asks every second."""
        with self._changing():
            pass

    def plot(self, ax: Any = None) -> Any:
        """The chart on show, as matplotlib Axes."""
        from ..plots.painter import paint  # only those who plot wait for matplotlib

        with self._lock:
            return paint(self._desk.shown().chart(), ax)

    def describe(self) -> str:
        with self._lock:
            return self._desk.shown().describe()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock, speaking(self.lang):
            if not self.closed:
                self._desk.refresh()
            yield
            if not self.closed:
                self._publish()

    def _on_message(self, widget: object, message: Mapping[str, Any], buffers: object) -> None:
        with self._lock:
            super()._on_message(widget, message, buffers)


def _pool_of(source: Any, name: str | None, lang: str) -> Pool:
    if isinstance(source, Pool):
        return source
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        if path.suffix.lower() in (".csv", ".tsv", ".xlsx", ".xls", ".ods"):
            raise BadInput("classdata.bad.spreadsheet", given=path.name)
        return Pool(path if path.suffix else classes.named(path.parent, path.name))
    if not (source is None or isinstance(source, Deck)):
        raise BadInput("classdata.bad.source", given=type(source).__name__)
    folder = Path(classes.FOLDER)
    used = classes.in_folder(folder) if name is None else []
    return Pool(used[0] if used else classes.named(folder, name or text(lang, "classdata.view.first_class")))
