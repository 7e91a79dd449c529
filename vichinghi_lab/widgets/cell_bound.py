"""The life cycle of every widget of ours: how it is shown, how it fails and how it ends."""

import logging
from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, ParamSpec, TypeVar

from IPython.display import display
from ipywidgets import Widget

from ..locales import Refusal, explain, text
from ..locales.arguments import explaining
from . import lifetime
from .nulls import NullSafe
from .still import Still

_log = logging.getLogger("vichinghi_lab")
_VIEW = "application/vnd.jupyter.widget-view+json"

P = ParamSpec("P")
R = TypeVar("R")


class CellBound(NullSafe):
    """Put it first among a widget's bases: `class Table(CellBound, AnyWidget)`.

    The widget closes when its cell runs again, and takes along any widget of ours that a guarded callback
    made. Check the arguments before calling `super().__init__`, so that a refusal leaves nothing open. Give
    it a `lang` and a `describe()`. To release more, extend `close()`, which may be called twice.
    """

    closed = False

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "__init__" in vars(cls):
            cls.__init__ = explaining(cls.__init__)  # type: ignore[method-assign]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        lifetime.bind(self)

    @cached_property
    def _owned(self) -> list[Widget]:
        return []

    def describe(self) -> str:
        """What the widget shows, as plain text, for wherever it cannot be drawn."""
        return repr(self)

    def guard(self, callback: Callable[P, R]) -> Callable[P, R | None]:
        """The same callback, with its errors shown in the widget, where ipywidgets would swallow them.

        A refusal that the catalogue words, such as `BadInput`, is only shown. Any other error is logged too.
        """

        @wraps(callback)
        def guarded(*args: P.args, **kwargs: P.kwargs) -> R | None:
            if self.closed:
                return None
            self._owned[:] = [widget for widget in self._owned if widget.comm is not None]
            try:
                with lifetime.collecting(self._owned):
                    return callback(*args, **kwargs)
            except Exception as error:
                sentence = explain(error, self._language)
                if not isinstance(error, Refusal):
                    _log.exception("a callback of %s failed", type(self).__name__)
                    sentence = text(self._language, "widgets.failed", error=sentence)
                self.show_error(sentence)
                return None

        return guarded

    def show_error(self, sentence: str) -> None:
        """Tell the user. An anywidget gets it as the custom message `{"error": sentence}`."""
        self.send({"error": sentence})

    def close(self) -> None:
        if self.closed:
            return
        self.closed = True
        inside = _plain_parts(self) if self.comm is not None else []
        super().close()
        # Widget.close() blanks this method on the instance; ours has something to say when closed.
        self.__dict__.pop("_repr_mimebundle_", None)
        discard(*self._owned, *inside)

    def __del__(self) -> None:
        """An open widget is never collected, and one whose constructor refused has nothing to close."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}(lang={self._language!r})"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        if self.closed:
            return {"text/plain": text(self._language, "widgets.closed")}
        return {
            "text/plain": self._in_words(),
            "text/html": self._still().html(),
            _VIEW: self.get_view_spec(),
        }

    def _ipython_display_(self) -> None:
        bundle = self._repr_mimebundle_()
        if not self.closed:
            # Once its model is gone a widget can draw nothing, so the note is an output of its own.
            display({"text/html": self._still().asleep_note(), "text/plain": ""}, raw=True)
        inherited = super()._repr_mimebundle_() if not self.closed else None
        # anywidget asks Colab for its widget manager through the metadata.
        display(bundle, raw=True, metadata=inherited[1] if isinstance(inherited, tuple) else None)

    def _in_words(self) -> str:
        """What a notebook's file keeps of it, which others may read before they have guessed."""
        return self.describe()

    def _still(self) -> Still:
        return Still(self._in_words(), self._language)

    @property
    def _language(self) -> str | None:
        return getattr(self, "lang", None)


def discard(*widgets: Widget) -> None:
    """Close these widgets, with their layouts, styles and children."""
    for widget in widgets:
        if widget.comm is not None:
            inside = _plain_parts(widget)
            widget.close()
            discard(*inside)


def _plain_parts(widget: Widget) -> list[Widget]:
    """A widget of ours that was only put inside another belongs to whoever made it."""
    return [part for part in lifetime.parts(widget) if not isinstance(part, CellBound)]
