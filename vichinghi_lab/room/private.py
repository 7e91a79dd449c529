"""The teacher's own window, which is never on the projector. Each of its tabs is a model of its own."""

from collections.abc import Callable, Sequence

from ..activities import parts
from ..activities.class_plot import named
from ..activities.paged import Paged
from ..activities.parts import Maybe
from .notes import Notes, Places
from .server import Server

# Each is made when it is first opened, and is called on the server's thread. Its name is room.tab.<key>.
TABS: dict[str, Callable[[Server, str], Paged]] = {"lesson": Notes, "pupils": Places}


class PrivateView(Paged):
    def __init__(self, server: Server, lang: str) -> None:
        super().__init__(lang)
        self._server = server
        self.tab = next(iter(TABS))
        self._made: dict[str, Paged] = {}

    def do_tab(self, tab: str) -> None:
        self.tab = tab

    def whole_page(self) -> Sequence[Maybe]:
        if self.tab not in self._made:
            self._made[self.tab] = TABS[self.tab](self._server, self.lang)
        tabs = parts.choice("tab", "", {name: self.say(f"room.tab.{name}") for name in TABS})
        top = parts.group(tabs, parts.words(self.say("room.lead.private"), "muted"))
        return [named("tabs", top), self.inside(self.tab, self._made[self.tab])]
