"""`Panel`, the base of every widget that is built from ipywidgets, and what anywidgets share with it."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, ClassVar

from anywidget import AnyWidget
from ipywidgets import VBox, Widget, widget_serialization
from ipywidgets.widgets.trait_types import TypedTuple
from traitlets import Enum, Instance, Int, Unicode

from ..locales import resolve
from . import lifetime
from .assets import script, style
from .cell_bound import CellBound, P, R, discard

__all__ = ["CellBound", "Panel", "discard", "script", "style"]

# The next panel starts from what the browser last said, and so is seldom drawn twice.
_last_seen: dict[str, Any] = {"theme": "light", "width": 900}


class _Frame(AnyWidget):
    """A panel's agent in the page: it brings the styles, reports theme and width, and shows errors."""

    _esm = script("panel.js")
    _css = style("base.css")
    styles = Unicode().tag(sync=True)
    lang = Unicode().tag(sync=True)
    problem = Unicode().tag(sync=True)


def _with_frame(children: tuple[Widget, ...], panel: "Panel") -> Any:
    # First, because a box redraws every child that follows one that changed.
    return widget_serialization["to_json"]((panel._frame, *children), panel)


class _Owning(type(Widget)):  # type: ignore[misc]
    """Runs the whole constructor, a subclass's included, as the owner of the widgets that it makes."""

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        widget: Any = cls.__new__(cls)
        try:
            with lifetime.collecting(widget._owned):
                widget.__init__(*args, **kwargs)
        except BaseException:
            CellBound.close(widget)
            raise
        lifetime.bind(widget)
        return widget


def _adopt(widget: Widget) -> None:
    owned = lifetime._adopter.get()
    if owned is not None and not isinstance(widget, CellBound):
        owned.append(widget)


Widget.on_widget_constructed(_adopt)


class Panel(CellBound, VBox, metaclass=_Owning):
    """A column of widgets with our look and our life cycle.

    `theme` and `width` (in CSS pixels) are traits that follow the browser. `_styles` names further style
    sheets in web/; those of base classes come along. `problem` is the error on show, or "".
    """

    _styles: ClassVar[tuple[str, ...]] = ()

    theme = Enum(("light", "dark"), default_value="light")
    width = Int()
    children = TypedTuple(trait=Instance(Widget)).tag(sync=True, to_json=_with_frame)

    def __init__(self, children: Iterable[Widget] = (), *, lang: str | None = None, **kwargs: Any) -> None:
        self.lang = resolve(lang)
        sheets = [name for base in reversed(type(self).__mro__) for name in vars(base).get("_styles", ())]
        self._frame = _Frame(styles=style(*sheets), lang=self.lang)
        super().__init__(tuple(children), **{"_dom_classes": ("vk", "vk-panel"), **_last_seen, **kwargs})
        self._frame.on_msg(super().guard(self._on_report))

    @property
    def problem(self) -> str:
        return self._frame.problem

    def show_error(self, sentence: str) -> None:
        """Show a sentence at the top of the panel, until the next guarded callback."""
        self._frame.problem = sentence

    def guard(self, callback: Callable[P, R]) -> Callable[P, R | None]:
        @wraps(callback)
        def afresh(*args: P.args, **kwargs: P.kwargs) -> R:
            self.show_error("")
            return callback(*args, **kwargs)

        return super().guard(afresh)

    def _on_report(self, frame: Widget, report: dict[str, Any], buffers: object) -> None:
        with self.hold_trait_notifications():
            self.theme, self.width = report["theme"], report["width"]
        _last_seen.update(theme=self.theme, width=self.width)
