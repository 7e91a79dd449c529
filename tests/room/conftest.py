from contextlib import ExitStack

import pytest

from harness.tablet import MailTablet, Tablet
from harness.teacher import View
from vichinghi_lab import Classroom
from vichinghi_lab.room.desk import Desk


class School:
    """Opens rooms and tablets on loopback, and closes them after the test."""

    def __init__(self, stack):
        self._stack = stack
        self.tablet = Tablet

    def open(self, **options):
        self.room = self._stack.enter_context(Classroom(**{"host": "127.0.0.1", "port": 0, **options}))
        self.server = self.room._server
        self.desk = Desk(self.server, "en")
        return self.room

    def connect(self, **how):
        tablet = self.tablet(self.room.join_url, **how)
        self._stack.callback(tablet.close)
        return tablet

    def join(self, **hello):
        tablet = self.tablet.joining(self.room.join_url, **hello)
        self._stack.callback(tablet.close)
        return tablet

    def playing(self, pupils, **options):
        self.open(**{"seed": 1, **options})
        tablets = [self.join() for _ in range(pupils)]
        self.room.start()
        return [tablet.synced() for tablet in tablets]

    def press(self, do=None, **details):
        return self.desk.handle({"do": do, "tab": "room", **details})

    def view(self, name):
        return View(self.desk, name)

    @property
    def pool(self):
        """Once the server has finished with the last move."""
        return self.server.call(lambda: self.room.pool)

    def seating(self):
        return [[seat["name"] for seat in table["seats"]] for table in self.press()["state"]["tables"]]

    def interrupt(self):
        """Stop the server without ending the lesson. Returns its log."""
        self.server.stop(for_good=False)
        return self.server.room.log.path


@pytest.fixture
def school(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with ExitStack() as stack:
        yield School(stack)


@pytest.fixture(params=[Tablet, MailTablet], ids=["socket", "mail"])
def either_wire(request, school):
    school.tablet = request.param
