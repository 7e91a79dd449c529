"""A model whose page is made of parts: options, what its page may ask for, and work done in slices."""

from collections import deque
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from ..charts.chart import WIDTH
from ..engine.chance import whole
from ..locales import BadInput, Refusal, explain, lookup, text
from . import parts
from .parts import Maybe, Part
from .posing import Message

# A job does a few milliseconds of work, then yields how long the page should show the result.
Job = Iterator[int]
SWITCH = (False, True)

_MOST_JOBS = 12
_NARROWEST, _WIDEST = 280, 900


class Paged:
    """A subclass gives `whole_page`. A page may do only what its state offered.

    A control sets the option of its name, or else calls `do_<name>`. A question's form and buttons call
    `answer`. A `Refusal` from any of them is shown under the page.
    """

    options: ClassVar[tuple[str, ...]] = ()  # attributes that are traits of the notebook's widget
    places_refusal = False  # a long page puts its `refusal_part` where it will be seen

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.width = WIDTH  # the pixels that the page has for its chart
        self.notice = ""
        self._problem = ""
        self._jobs: deque[Job] = deque()
        self._wait = 0
        self._offers: dict[tuple[str, Any], Container[Any]] | None = None
        self._asked_now: dict[str, str] = {}
        self._inside: dict[str, Paged] = {}

    # What a subclass gives.

    def whole_page(self) -> Sequence[Maybe]:
        raise NotImplementedError

    def allowed(self, option: str) -> Sequence[Any]:
        """The values that an option may have now."""
        raise NotImplementedError

    def changed(self, option: str) -> None:
        """Follow an option that was given another value."""

    def answer(self, message: Mapping[str, Any]) -> None:
        """Follow the question on show: "submit", or one of its actions."""

    def reload(self) -> None:
        """Follow a store that somebody else has changed."""

    # What a host calls.

    def handle(self, message: Mapping[str, Any]) -> Message | None:
        """What comes back is for the page that asked, such as a file to save."""
        name, of, value = message.get("do"), message.get("of"), message.get("value")
        if name == "fit" and not message.get("to"):
            self.width = max(_NARROWEST, min(_WIDEST, whole(value) or WIDTH))
            return None
        if self._offers is None and name != "step":
            self.state()
        reply = None
        try:
            if name == "step":
                for inner in self._inside.values():
                    inner.handle({"do": "step"})
            elif all(isinstance(each, str | int | None) for each in (name, of, value)):
                self._problem = ""
                reply = self._obey(str(name), of, value, message)
            self.step()
        except Refusal as refusal:
            self._problem = explain(refusal, self.lang)
        finally:
            self._offers = None
        return reply

    def state(self) -> Message:
        """With a `wait`, there is more work: the page asks for a "step" after that many milliseconds."""
        self._offers, self._asked_now, self._inside = {}, {}, {}
        shown = self.whole_page()
        page = parts.stack(
            *shown, not self.places_refusal and self.refusal_part(), parts.words(self.notice, "note")
        )
        for part in parts.walk(page):
            if "name" in part:
                if part["part"] != "button" and "value" not in part:
                    part["value"] = getattr(self, part["name"])
                self._offers[part["name"], part.get("of")] = _offered(part)
                if "draft" in part:
                    self._offers[part["draft"], part.get("of")] = _offered(part)
            elif part["part"] == "chart" and part["chart"]["pick"]:
                self._offers[part["chart"]["pick"], None] = part["chart"]["values"]
            elif part["part"] == "question":
                actions = ["submit", *(action["do"] for action in part["state"]["actions"])]
                self._asked_now = dict.fromkeys(actions, part["posed"]["key"])
        return {
            "activity": type(self).__name__,
            "lang": self.lang,
            "words": lookup(self.lang, "explorer.page"),
            "page": page,
            "wait": self.wait,
        }

    @property
    def wait(self) -> int | None:
        waits = [self._wait if self._jobs else None, *(inner.wait for inner in self._inside.values())]
        return min((wait for wait in waits if wait is not None), default=None)

    def checked(self, option: str, value: Any) -> Any:
        allowed = self.allowed(option)
        if allowed is SWITCH:
            return bool(value)
        if isinstance(allowed, range):
            return self.whole(option, value, allowed[0], allowed[-1])
        if value not in allowed:
            listed = ", ".join(map(repr, allowed))
            raise BadInput("explorer.error.choice", self.lang, name=option, given=value, options=listed)
        return allowed[allowed.index(value)]

    def set(self, option: str, value: Any) -> None:
        """`changed` follows, except for an option's first value."""
        value = self.checked(option, value)
        before = getattr(self, option, value)
        setattr(self, option, value)
        if value != before:
            self.changed(option)

    def step(self) -> None:
        while self._jobs:
            if (wait := next(self._jobs[0], None)) is not None:
                self._wait = wait
                return
            self._jobs.popleft()

    def finish(self) -> None:
        while self._jobs:
            self.step()

    # What a subclass uses.

    def inside(self, key: str, activity: "Paged") -> Part:
        """Another activity, as a part of this page. Its messages reach it for as long as it is on show."""
        state = activity.state()
        self._inside[key] = activity
        return {"part": "inside", "of": key, "activity": state["activity"], "page": state["page"]}

    def refusal_part(self) -> Maybe:
        return parts.words(self._problem, "bad")

    def start(self, job: Job) -> None:
        if len(self._jobs) < _MOST_JOBS:
            self._jobs.append(job)

    def stop(self) -> None:
        self._jobs.clear()

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def say(self, key: str, /, **values: object) -> str:
        return text(self.lang, key, **values)

    def whole(self, name: str, given: object, least: int, most: int) -> int:
        number = whole(given)
        if number is None or not least <= number <= most:
            raise BadInput("explorer.error.whole", self.lang, name=name, given=given, least=least, most=most)
        return number

    def _obey(self, name: str, of: Any, value: Any, message: Mapping[str, Any]) -> Any:
        if to := message.get("to"):
            inner = self._inside.get(str(to[0])) if isinstance(to, list) else None
            return inner and inner.handle({**message, "to": to[1:]})
        if name in self._asked_now:
            # A second tap may arrive after the first has brought up another question.
            if message.get("key") in (None, self._asked_now[name]):
                self.answer(message)
        elif value in (self._offers or {}).get((name, of), ()):
            if name not in self.options:
                return getattr(self, f"do_{name}")(*(each for each in (of, value) if each is not None))
            self.set(name, value)
        return None


@dataclass
class _Texts:
    most: int

    def __contains__(self, value: object) -> bool:
        return isinstance(value, str) and len(value) <= self.most


def _offered(control: Message) -> Container[Any]:
    if control["part"] == "button":
        return () if control["off"] else (None,)
    if control["part"] == "switch":
        return SWITCH
    if control["part"] == "field":
        return _Texts(control["most"])
    if control["part"] == "upload":
        return _Texts(2 * control["most"])
    if "least" in control:
        return range(control["least"], control["most"] + 1)
    return [value for value, _ in control.get("stops") or control["options"]]
