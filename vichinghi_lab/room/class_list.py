"""The private view's list of classes: which one the room is for, a new one, and deleting one."""

from collections.abc import Sequence

from ..activities import parts
from ..activities.class_plot import named
from ..activities.paged import Paged
from ..activities.parts import Maybe
from ..classdata import classes
from . import roster
from .server import Server

_MOST_NAME = 50


class ClassList(Paged):
    """Call it on the server's thread."""

    def __init__(self, server: Server, lang: str) -> None:
        super().__init__(lang)
        self._server = server
        self._asking = "", ""  # "open" or "delete", and which class

    def do_open(self, name: str) -> None:
        room = self._server.room
        path = classes.named(room.classes, name)
        self._asking, self.notice = ("open", path.stem), ""
        if roster.is_blank(room) or not room.pupils or path == room.class_file:
            self.do_sure()

    do_new = do_open

    def do_name(self, name: str) -> None:
        roster.name_class(self._server.room, name)

    def do_delete(self, name: str) -> None:
        self._asking, self.notice = ("delete", name), ""

    def do_stay(self) -> None:
        self._asking = "", ""

    def do_sure(self) -> None:
        (what, name), self._asking = self._asking, ("", "")
        (roster.open_class if what == "open" else roster.delete_class)(self._server, name)
        self.notice = self.say(f"classes.done_{what}", name=name)

    def whole_page(self) -> Sequence[Maybe]:
        room, (what, name) = self._server.room, self._asking
        if what:
            asked, yes = (self.say(f"classes.{key}_{what}", name=name) for key in ("ask", "sure"))
            return [parts.confirmation(asked, self.say("classes.stay"), yes)]
        listed = sorted((path.stem for path in classes.in_folder(room.classes)), key=str.casefold)
        is_nameless = not (room.is_named or roster.is_blank(room))
        return [
            parts.words(self.say("classes.about")),
            named("classes", parts.stack(*map(self._row, listed))),
            self._field("name") if is_nameless else None,
            self._field("new"),
            parts.words(self.say("classes.where", path=room.classes.parent), "muted"),
        ]

    def _field(self, name: str) -> Maybe:
        label, submit = self.say(f"classes.{name}"), self.say(f"classes.{name}_submit")
        return parts.field(name, label, _MOST_NAME, submit=submit, value="")

    def _row(self, name: str) -> Maybe:
        is_here = name == self._server.room.class_file.stem
        opening = self.say("classes.here" if is_here else "classes.open")
        return parts.group(
            parts.words(name, "heading"),
            parts.button("open", opening, name, main=not is_here, off=is_here),
            parts.button("delete", self.say("classes.delete"), name),
        )
