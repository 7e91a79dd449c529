"""Handing in: a code to copy, a small file, and a page of the pupil's own work."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import repeat

from ..art.names import name_of
from ..course.attempt import Attempt
from ..course.hand_in import HandIn
from ..course.tries import tries_in
from ..course.work import NUMBERS, SharedStore, Store
from ..locales import BadInput, explain
from . import parts
from .exercise import Exercise
from .exercises import Exercises
from .explain import Explain
from .paged import Paged
from .parts import Maybe
from .posing import Message, in_words

REGISTER = "register"  # the key of the pupil's number on the register
LAST_NUMBER = 99

Clock = Callable[[], float]  # the host's: seconds since 1970
Work = Sequence[tuple[str, object]]  # activities, by the names of their steps


class Register(Paged):
    """The pupil's number. It is asked for until it is known, and can be mended.

    On a device that is `shared`, another number may be another pupil, who must not hand in this one's work.
    """

    def __init__(self, store: Store, lang: str) -> None:
        super().__init__(lang)
        self._store, self.is_asking = store, False
        self.shared: SharedStore | None = None
        self._other: int | None = None  # a number that waits to be told whose the work is

    @property
    def number(self) -> int | None:
        return None if self.is_asking else self.known()

    def do_number(self, typed: str) -> None:
        digits = typed.strip(" .°")
        if not digits.isdecimal() or not 1 <= int(digits) <= LAST_NUMBER:
            raise BadInput("exercises.crew.bad_number", most=LAST_NUMBER)
        if self.shared and self.known() not in (None, int(digits)):
            self._other = int(digits)
        else:
            self.do_mend(int(digits))

    def do_mend(self, number: int) -> None:
        self._store.remember(REGISTER, number)
        self.is_asking, self._other = False, None

    def do_afresh(self) -> None:
        assert self.shared
        self.shared.start_afresh()

    def do_change(self) -> None:
        self.is_asking, self._other = True, None

    def whole_page(self) -> Sequence[Maybe]:
        if self.number:
            mine = parts.words(self.say("homework.number", number=self.number), "heading")
            return [parts.group(mine, parts.button("change", self.say("homework.change")))]
        label, submit = self.say("exercises.crew.number"), self.say("homework.mine")
        known, other = self.known(), self._other
        afresh = parts.button("afresh", self.say("homework.afresh", number=known), main=bool(other))
        mend = bool(other) and parts.button("mend", self.say("homework.mend", number=other), other)
        return [
            parts.field("number", label, 4, submit=submit, value=f"{other or known or ''}", keys="numeric"),
            bool(other) and parts.words(self.say("homework.whose", number=known), "note"),
            bool(self.shared and known) and parts.group(afresh, mend),
        ]

    def known(self) -> int | None:
        saved = map(self._store.recall, (REGISTER, NUMBERS))
        return next((each for each in saved if type(each) is int and 1 <= each <= LAST_NUMBER), None)


class Handing(Paged):
    """It opens by a button, unless it `is_a_step`. The code takes a new time only when the work changes."""

    def __init__(
        self, store: Store, lang: str, homework: str, title: str, work: Callable[[], Work], now: Clock
    ):
        super().__init__(lang)
        self._store, self._homework, self._title, self._work, self._now = store, homework, title, work, now
        self.register = Register(store, lang)
        self.is_a_step = self.is_open = self.done = False
        self._made: HandIn | None = None

    def reload(self) -> None:
        self.is_open = self.done = self.register.is_asking = False

    def hand_in(self) -> HandIn:
        work = self._work()
        keys = [attempt.key for _, activity in work for attempt in _attempts(activity)]
        tries = tuple(tries_in({key: self._store.recall(key) for key in keys}))
        sentences = {name: each.value for name, each in work if isinstance(each, Explain) and each.value}
        before = self._made.when if self._made else -1
        made = HandIn(self.register.number or 0, self._homework, self.lang, before, tries, sentences)
        if made != self._made:
            self._made = replace(made, when=max(before + 1, int(self._now())))
        assert self._made
        return self._made

    def do_open(self, on: bool) -> None:
        self.is_open = on

    def do_copied(self, done: bool) -> None:
        self.done = done

    def do_save(self) -> Message:
        self.done, given = True, self.hand_in()
        entries = ("\n".join([entry["question"], *entry["lines"]]) for entry in self._entries())
        content = "\n\n".join([self._heading(), given.code, *entries])
        name = f"vichinghi-{given.number:02}-{given.code[-9:-3].lower()}.txt"
        return {"file": {"name": name, "content": f"\ufeff{content}\n", "type": "text/plain"}}

    def whole_page(self) -> Sequence[Maybe]:
        if self.is_a_step:
            return self._page()
        opener = parts.button("open", self.say("homework.part.hand_in"), not self.is_open) | {
            "expanded": self.is_open
        }
        return [parts.group(opener), *(self._page() if self.is_open else ())]

    def _page(self) -> Sequence[Maybe]:
        say = self.say
        register = self.inside("register", self.register)
        if not self.register.number:
            return [register]
        try:
            code = self.hand_in().code
        except BadInput as refusal:
            return [register, parts.words(explain(refusal, self.lang), "bad")]
        work = self._work()
        left = sum(not attempt.tries for _, activity in work for attempt in _attempts(activity))
        left += sum(isinstance(each, Explain) and not each.done for _, each in work)
        save = parts.button("save", say("homework.save"))
        page = {"title": self._heading(), "entries": [*self._entries()], "code": code}
        return [
            register,
            parts.words(say("homework.left", n=left) if left else "", "note"),
            parts.words(say("homework.how")),
            parts.to_copy("copied", say("homework.code"), code, self.lang, save),
            {"part": "printable", "label": say("homework.print"), **page},
        ]

    def _heading(self) -> str:
        return f"{self._title} · {self.say('homework.number', number=self.register.number)}"

    def _entries(self) -> Iterator[Message]:
        """A question, its groups of cards, and a line for each thing that the pupil did with it."""
        nothing = [self.say("homework.not_done")]
        for _, activity in self._work():
            if isinstance(activity, Explain):
                lines = [activity.value] if activity.value else nothing
                yield {"question": activity.question, "cards": [], "lines": lines}
            for attempt in _attempts(activity):
                lines = [f"{'✓' if attempt.question.check(each) else '✗'} {each}" for each in attempt.tries]
                helps = [self.say("homework.hints", n=attempt.hints)] * bool(attempt.hints)
                helps += [self.say("homework.shown")] * attempt.shown
                question = attempt.question
                groups = zip(question.cards, question.labels or repeat(""), strict=False)
                cards = [[label, [*map(name_of, hand)]] for hand, label in groups]
                asked = in_words(replace(question, cards=()))
                yield {"question": asked, "cards": cards, "lines": [*(lines or nothing), *helps]}


def _attempts(activity: object) -> list[Attempt]:
    if isinstance(activity, Exercises):
        return activity.attempts
    return [activity.attempt] if isinstance(activity, Exercise) else []
