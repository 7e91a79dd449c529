"""The widget of each explorer, made from its model: the same arguments, and its options as traits."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from typing import Any, ClassVar

import traitlets

from ..activities import EXPLORERS, explorer_named
from ..activities.explorer import Explorer, Learner
from ..course import store
from ..engine import Deck
from ..engine.chance import settle
from ..locales import BadInput, resolve, speaking, text
from .activity import ActivityWidget


class ExplorerWidget(ActivityWidget):
    _kind: ClassVar[type[Explorer]]

    def __init__(
        self,
        source: object = None,
        *,
        lang: str | None = None,
        seed: int | str | None = None,
        guess: bool = True,
        **options: Any,
    ) -> None:
        table: Any = source if hasattr(source, "hands") and hasattr(source, "deck") else None
        with speaking(lang := resolve(lang or getattr(table, "lang", None))):
            deck = source if table is None else table.deck
            if deck is not None and not isinstance(deck, Deck):
                raise BadInput("explorer.error.source", given=type(source).__name__)
            learner = Learner(lang, settle(seed), store if guess else None, deck)
            learner.play = getattr(self, "_play", None)
            if table is not None:
                learner.hands = lambda: table.hands
                learner.players = len(table.game.players) if getattr(table, "game", None) else None
            self.table, self._model = table, self._kind(learner, **options)
        super().__init__(self._model, **self._options())
        self.observe(self._on_option, list(self._kind.options))
        self._seen = self._at_table()
        store.watch(self._on_new_pupil)
        if hasattr(table, "observe"):
            table.observe(self._on_table)

    @property
    def deck(self) -> Deck:
        return self._model.deck

    @property
    def data(self) -> dict[str, Any]:
        """The explorer's numbers, in plain lists and dicts."""
        return self._model.data

    def plot(self, ax: Any = None) -> Any:
        """The chart on show, as matplotlib Axes."""
        from ..plots.painter import paint  # only those who plot wait for matplotlib

        return paint(self._model.chart(), ax)

    def describe(self) -> str:
        return self._model.describe()

    def close(self) -> None:
        if not self.closed and hasattr(self.table, "unobserve"):
            with suppress(ValueError):
                self.table.unobserve(self._on_table)
        super().close()

    def _in_words(self) -> str:
        return self._model.lock.prediction.prompt if self._model.lock else self.describe()

    def _options(self) -> dict[str, Any]:
        return {name: getattr(self._model, name) for name in self._kind.options}

    def _follow(self) -> None:
        for name in self._kind.options:
            setattr(self, name, getattr(self._model, name))

    def _on_option(self, change: Any) -> None:
        if change["new"] != getattr(self._model, change["name"]):
            self._model.set(change["name"], change["new"])
            self._publish()

    def _on_new_pupil(self) -> None:
        if not self.closed:
            self._model.reload()
            self._publish()

    def _at_table(self) -> object:
        return self.table is not None and (self.table.deck.sizes, self._model.own_hands())

    def _on_table(self, change: object) -> None:
        if (now := self._at_table()) != self._seen:
            self._seen = now
            same = self._model.learner.deck and self.table.deck.sizes == self._model.learner.deck.sizes
            self._model.notice = "" if same else text(self.lang, "explorer.other_deck")
            self.guard(self._publish)()


class _Option(traitlets.TraitType[Any, Any]):
    """The model says which values it takes. It is synced, so that `jslink` works too."""

    allow_none = True

    def validate(self, widget: Any, value: Any) -> Any:
        return (
            value
            if value is getattr(widget._model, str(self.name))
            else widget._model.checked(self.name, value)
        )


def _forwarded(member: Any, name: str) -> Any:
    if not inspect.isfunction(member):
        return property(lambda widget: getattr(widget._model, name), doc=getattr(member, "__doc__", None))

    @wraps(member)
    def method(widget: ExplorerWidget, *args: Any, **kwargs: Any) -> Any:
        try:
            return member(widget._model, *args, **kwargs)
        finally:
            widget._publish()

    return method


@cache
def _widget_for(name: str) -> Callable[..., ExplorerWidget]:
    kind = explorer_named(name)
    source, *shared, _ = list(inspect.signature(ExplorerWidget.__init__).parameters.values())[1:]
    own = list(inspect.signature(kind).parameters.values())[1:]
    members = {option: _Option().tag(sync=True) for option in kind.options}
    members |= {public: _forwarded(getattr(kind, public, None), public) for public in kind.public}
    about = {"__doc__": kind.__doc__, "__module__": __name__, "_kind": kind}
    return type(
        name,
        (ExplorerWidget,),
        members | about | {"__signature__": inspect.Signature([source, *own, *shared])},
    )


def __getattr__(name: str) -> Any:
    if name in EXPLORERS:
        return _widget_for(name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
