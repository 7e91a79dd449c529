"""The teacher's own window, which is never on the projector. Each of its tabs is a model of its own."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..activities import parts
from ..activities.class_plot import named
from ..activities.editor import Editor
from ..activities.paged import Paged
from ..activities.parts import Maybe
from ..course.lesson import Lesson
from ..launcher.generate import notebook_of
from . import lead
from .class_list import ClassList
from .grid import Grid
from .homework import HomeworkDesk
from .notes import Notes, Places
from .server import Server

# Each is made when it is first opened, on the server's thread. Its name is room.tab.<key>.
TABS: dict[str, Callable[[Server, str], Paged]] = {
    "lesson": Notes,
    "pupils": Places,
    "homework": HomeworkDesk,
    "grid": Grid,
    "class": ClassList,
}


class PrivateView(Paged):
    def __init__(self, server: Server, lang: str) -> None:
        super().__init__(lang)
        self._server = server
        self._tabs = TABS | {"own": self._editor, "print": self._printer}
        self.tab = next(iter(TABS))
        self._made: dict[str, Paged] = {}

    def do_tab(self, tab: str) -> None:
        self.tab = tab
        if tab == "print":
            self._made.pop(tab, None)  # a lesson may have been saved since

    def leaves_the_room_alone(self, message: Mapping[str, Any]) -> bool:
        """Then any thread may handle it, and no game waits for a PDF to be made or a file to be read."""
        if self.tab == "homework":
            return message.get("do") == "take"
        return self.tab in ("print", "own") and message.get("do") not in ("tab", "lead")

    def whole_page(self) -> Sequence[Maybe]:
        if self.tab not in self._made:
            self._made[self.tab] = self._tabs[self.tab](self._server, self.lang)
        tabs = parts.choice("tab", "", {name: self.say(f"room.tab.{name}") for name in self._tabs})
        room = self._server.room
        which = room.class_file.stem if room.is_named else self.say("classes.none")
        top = parts.group(
            tabs, parts.words(which, "heading"), parts.words(self.say("room.lead.private"), "muted")
        )
        return [named("tabs", top), self.inside(self.tab, self._made[self.tab])]

    def _editor(self, server: Server, lang: str) -> Paged:
        def put_up(lesson: Lesson) -> None:
            lead.choose(server.room, lesson)
            self.tab = "lesson"

        return Editor(lang, server.shelf(lang), secrets.token_hex(), notebook_of, put_up)

    def _printer(self, server: Server, lang: str) -> Paged:
        from ..activities.printer import Printer  # only those who print wait for ReportLab

        return Printer(lang, own=[*server.shelf(lang).usable().values()])
