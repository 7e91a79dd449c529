"""An explorer whose controls stand beside its plot."""

from collections.abc import Iterable, Mapping
from typing import ClassVar
from urllib.parse import quote

from ipywidgets import HTML, HBox, IntSlider, VBox, Widget

from .explorer import Explorer


class Workbench(Explorer):
    _styles: ClassVar[tuple[str, ...]] = ("workbench.css",)

    def _bench(self, side: Iterable[Widget], main: Iterable[Widget]) -> HBox:
        """Two columns on a wide screen, and one above the other on a tablet."""
        return HBox([VBox(tuple(side)).add_class("vk-side"), VBox(tuple(main))]).add_class("vk-bench")

    def _pictures(self, svg_by_selector: Mapping[str, str]) -> HTML:
        """ipywidgets' controls hold only text, so their pictures come from a style element."""
        rules = (
            f'.vk {selector} {{--vk-picture: url("data:image/svg+xml,{quote(svg)}")}}'
            for selector, svg in svg_by_selector.items()
        )
        return HTML(f"<style>{''.join(rules)}</style>", layout={"display": "none"})


def reveal(widget: Widget, shown: bool) -> None:
    widget.layout.display = None if shown else "none"


def limit(slider: IntSlider, least: int, most: int) -> None:
    """Give a slider new ends. Its value moves inside them."""
    slider.min = min(slider.min, least)
    slider.max = most
    slider.min, slider.disabled = least, least == most
