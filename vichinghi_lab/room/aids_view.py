"""Where the teacher gives a pupil or a table no clock, the junior deck or large text."""

from collections.abc import Sequence

from ..activities import parts
from ..activities.paged import Paged
from ..activities.parts import Maybe
from .aids import AIDS
from .server import Server
from .tables import Pupil


class AidsView(Paged):
    def __init__(self, server: Server, lang: str) -> None:
        super().__init__(lang)
        self._server = server
        self.whom: str | int = ""  # a nickname, or a table's number

    def do_whom(self, whom: str | int) -> None:
        self.whom = whom

    def do_aid(self, aid: str, on: bool) -> None:
        for pupil in self._chosen():
            aids = pupil.aids | {aid} if on else pupil.aids - {aid}
            self._server.room.record(event="aids", name=pupil.name, aids=sorted(aids))

    def whole_page(self) -> Sequence[Maybe]:
        room, say, chosen = self._server.room, self.say, self._chosen()
        pupils = sorted(room.pupils.items())
        options: dict[str | int, str] = {"": say("room.aids.whom")}
        options |= {name: name for name, _ in pupils}
        options |= {n: say("room.page.table", n=n) for n in sorted(room.tables)}
        switches = (
            parts.switch(
                "aid", say(f"room.aids.{aid}"), of=aid, value=all(aid in each.aids for each in chosen)
            )
            for aid in AIDS
            if chosen and (aid != "alone" or isinstance(self.whom, str))
        )
        menu = parts.menu("whom", options[""], options, value=self.whom if chosen else "")
        given = (
            parts.words(
                f"{name}: " + " · ".join(say(f"room.aids.{aid}") for aid in AIDS if aid in pupil.aids)
            )
            for name, pupil in pupils
            if pupil.aids
        )
        about = parts.words(say("room.aids.about"), "muted")
        return [parts.fold(say("room.aids.title"), parts.group(menu, *switches), about, *given)]

    def _chosen(self) -> list[Pupil]:
        pupils = self._server.room.pupils.values()
        return [each for each in pupils if self.whom in (each.name, each.table and each.table.number)]
