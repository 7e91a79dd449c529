"""The green button at the top of a lesson."""

from dataclasses import dataclass
from html import escape

from IPython.display import display

from ..course import store
from ..locales import resolve, text
from .assets import script, style
from .lesson_keeper import new_keeper

# Inline, because a notebook that is not trusted loses its style sheets, and `hidden` too.
_LOOK = (
    "font-size: 24px; font-weight: bold; padding: 12px 28px; color: white; background-color: #24793f; "
    "border-radius: 14px; border-width: 0; cursor: pointer"
)


@dataclass(frozen=True, repr=False)
class _StartButton:
    label: str
    lang: str

    def __repr__(self) -> str:
        return text(self.lang, "start.plain")

    def _repr_html_(self) -> str:
        over = escape(text(self.lang, "start.over"))
        return (
            f"<style>{style('lesson.css')}</style>\n"
            f'<p><button class="vk-start" data-vk-run data-commandlinker-command="notebook:run-all-cells"\n'
            f'style="{_LOOK}"><span>▶ {escape(self.label)}</span>'
            f'<span hidden style="display: none">↻ {over}</span></button></p>\n'
            f'<p class="vk-start-how">{escape(text(self.lang, "start.how"))}</p>\n'
            f'<p class="vk-start-help">{escape(text(self.lang, "start.untrusted"))}</p>\n'
            f"<script>{script('run_all.js', 'lesson.js')}</script>"
        )

    def _ipython_display_(self) -> None:
        if store.under_voila():
            # Voilà has run every cell already.
            display({"text/html": "<style>.vk-start-help { display: none }</style>"}, raw=True)
        else:
            display({"text/html": self._repr_html_(), "text/plain": repr(self)}, raw=True)
            display(new_keeper(self.lang))


def start_button(label: str | None = None, *, lang: str | None = None) -> _StartButton:
    """A button that runs every cell, and makes a page of the notebook: no code, cell numbers or shortcuts.

    Save the notebook with this output, so that the button is there before any Python runs. JupyterLab
    obeys it at once in a trusted notebook, and asks first in any other.
    """
    return _StartButton(text(lang, "start.label") if label is None else str(label), resolve(lang))
