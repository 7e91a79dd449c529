"""A lesson's line to its kernel: it restores the lesson, and hears when the pupil changes."""

from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict, List, Unicode

from ..activities.parts import aloud
from ..course import notebooks, store
from ..locales import lookup, text
from .assets import script, style
from .cell_bound import discard


class _Keeper(AnyWidget):
    """`lessons` names the notebooks of this folder that the package has the original of."""

    _esm = script("lesson_keeper.js")
    _css = style("lesson_aloud.css")
    aloud = Dict().tag(sync=True)
    words = Dict().tag(sync=True)
    lessons = List(Unicode()).tag(sync=True)
    note = Unicode().tag(sync=True)

    def __init__(self, lang: str) -> None:
        self._lang, self._folder, self._next_note = lang, Path.cwd(), ""
        lessons = [*notebooks.lessons_in(self._folder)]
        super().__init__(words=lookup(lang, "start.restore"), aloud=aloud(lang), lessons=lessons)
        self.on_msg(self._on_message)
        store.watch(self._on_new_pupil)

    def __repr__(self) -> str:
        return ""

    def _on_message(self, _: object, message: dict[str, Any], buffers: object) -> None:
        if message.get("do") == "look":
            store.look()
        elif message.get("do") == "restore" and message.get("name") in self.lessons:
            self._restore(message["name"])

    def _restore(self, name: str) -> None:
        try:
            kept = notebooks.restore(self._folder / name)
        except (OSError, KeyError):
            self.note = text(self._lang, "start.restore.failed", file=name)
        else:
            self._next_note = text(
                self._lang, "start.restore.kept" if kept else "start.restore.done", file=kept
            )
            self.send({"reopen": "restored"})

    def _on_new_pupil(self) -> None:
        if self.comm is not None:
            self._next_note = text(self._lang, "start.new_pupil")
            self.send({"reopen": "pupil"})


_current: _Keeper | None = None


def new_keeper(lang: str) -> AnyWidget:
    """It takes the place of this kernel's last one, and says what that one did before the page ran again."""
    global _current
    note = ""
    if _current is not None:
        note = _current._next_note
        discard(_current)
    _current = _Keeper(lang)
    _current.note = note
    return _current
