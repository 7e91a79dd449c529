"""The projector's lesson and the private view, handled as a teacher would."""

import json

from .lessons import found


class View:
    """`name` is "lesson", "explorer" or "private"."""

    def __init__(self, desk, name):
        self._desk, self._name = desk, name

    def tell(self, **message):
        return self._desk.handle({"do": "view", "view": self._name, "message": message})["news"]

    @property
    def state(self):
        return self.tell(do="look")["state"]

    @property
    def words(self):
        return json.dumps(self.state["page"], ensure_ascii=False)

    def parts(self, kind=None, **fields):
        wanted = {"part": kind, **fields} if kind else fields
        return [part for _, part in found(self.state) if wanted.items() <= part.items()]

    def press(self, name, value=None, label=None):
        """The one control of that name, or with that label too."""
        ((to, control),) = (
            (to, part)
            for to, part in found(self.state)
            if part.get("name") == name and label in (None, part["label"])
        )
        self.tell(do=name, to=to, of=control.get("of"), value=value)
        return self

    def uncover(self):
        """Show all that there is to show of the step."""
        while self.parts(name="stage"):
            self.press("stage")
        return self

    @property
    def bars(self):
        return [
            (bar["label"], bar["count"], bar["right"]) for part in self.parts("bars") for bar in part["bars"]
        ]

    @property
    def count(self):
        return next((part["done"], part["total"]) for part in self.parts("progress"))
