"""The private view's grid of pupils against exercises, and what to teach again."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import Any

from ..activities import marks_export, parts
from ..activities.class_plot import named
from ..activities.marks import MARKS, Go, Marks, Who, mark_of, nickname_in
from ..activities.paged import Paged
from ..activities.parts import Maybe
from ..activities.posing import Message
from ..classdata import classes
from ..course import bank
from ..course.bank import mistakes
from ..course.lesson import Lesson
from ..course.results import MOST_PUPILS
from ..locales import BadInput
from . import lead
from .room import Room
from .server import Server

SIGNS = {"first": "★", "helped": "✓", "wrong": "✗", "none": "·"}
_UNFOLDED = 3
_TYPES = {"csv": "text/csv", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}


class Grid(Paged):
    """Only the lesson on show is judged. Call it on the server's thread."""

    def __init__(self, server: Server, lang: str) -> None:
        super().__init__(lang)
        self._server = server
        self._results: object = None
        self._which: int | str | None = None  # the lesson on show, if not the one that is led
        self._open = ""  # a pupil and an exercise, a line for each, or the pupil alone
        self._sent: dict[str, str] = {}  # by mistake, what became of its fresh exercise
        self._marks: Marks | None = None
        self._seen: object = None
        self._led: Lesson | None = None
        self._handed: object = None

    @property
    def room(self) -> Room:
        return self._server.room

    @property
    def marks(self) -> Marks:
        room = self.room
        if self._results is not room.results:
            self._results, self._which, self._open, self._sent, self._marks = room.results, None, "", {}, None
        if self._led != (led := lead.lesson_of(room).lesson):
            self._led, self._which = led, None
        if (handed := room.results.handed) and handed is not self._handed:
            self._handed, self._which = handed, room.results.lesson_in(handed) or self._which
        lesson = (room.results.lesson(self._which) if self._which else None) or led
        if not self._marks or self._marks.lesson != lesson:
            self._marks, self._seen = Marks(room.results, lesson, self.lang), None
        if self._seen != (seen := (room.results.revision, self._present())):
            self._seen = seen
            self._marks.refresh(seen[1])
        return self._marks

    def do_lesson(self, which: int | str) -> None:
        self._which, self._open, self._sent = which, "", {}

    def do_open(self, cell: str) -> None:
        self._open = cell

    def do_size(self, typed: str) -> None:
        size = _number(typed)
        classes.ensure(self.room.class_file)
        self.room.results.note("size", size)

    def do_number(self, source: str, typed: str) -> None:
        self.room.results.number(source, number := _number(typed))
        self._open = str(number or source)

    def do_fresh(self, mistake: str) -> None:
        room, marks = self.room, self.marks
        wanted = marks.to_teach().get(mistake, [])
        here = {p.name: room.number_of(p) or room.source_of(p) for p in room.pupils.values() if p.link}
        if not (to := [name for name, who in here.items() if who in wanted]):
            self._sent[mistake] = self._word("nobody_here")
            return
        theirs = [b for source, b in room.results.batches.items() if (b.number or source) in wanted]
        tried = [name for batch in theirs for name, _ in batch.tries]
        exercise = min(bank.showing(mistake, marks.lesson.number), key=tried.count)
        lead.set_aside(room, exercise, self._word("fresh_title"), to)
        self._sent[mistake] = self._word("sent", name=exercise, n=len(to))
        if away := [marks.name(who) for who in wanted if who not in here.values()]:
            self._sent[mistake] += " " + self._word("away", pupils=", ".join(away))

    def do_call_back(self) -> None:
        lead.call_back(self.room)
        self._sent = {}

    def do_export(self, kind: str) -> Message:
        marks, name = self.marks, self.room.class_file.stem
        if kind == "csv":
            content, name = marks_export.to_csv(marks), f"{name} - {marks.lesson.number or marks.lesson.name}"
        else:
            every = (Marks(self.room.results, each, self.lang) for each in self._lessons().values())
            worked = [each for each in every if any(each.refresh(self._present()).rows.values())]
            content = marks_export.to_xlsx(worked or [marks])
        file = f"{self._word('file', name=name)}.{kind}"
        return {"file": {"name": file, "base64": b64encode(content).decode(), "type": _TYPES[kind]}}

    def whole_page(self) -> Sequence[Maybe]:
        marks, results = self.marks, self.room.results
        titles = {
            which: f"{which}. " * bool(lesson.number) + lesson.title(self.lang)
            for which, lesson in self._lessons().items()
        }
        top = parts.group(
            parts.menu(
                "lesson", self._word("lesson"), titles, value=marks.lesson.number or marks.lesson.name
            ),
            *(parts.button("export", self._word(kind), kind) for kind in ("xlsx", "csv")),
            self._field("size", self._word("size"), results.size),
        )
        damaged = bool(results.damaged) and parts.words(self._word("damaged", n=results.damaged), "bad")
        if not marks.rows:
            return [top, damaged, parts.words(self._word("empty"), "muted")]
        legend = "   ".join(f"{SIGNS[mark]} {self._word(f'mark.{mark}')}" for mark in MARKS)
        table = parts.stack(named("legend", parts.stack(parts.words(legend, "muted"))), self._table(marks))
        opened = named("opened", parts.stack(self._opened(marks)))
        return [
            top,
            damaged,
            self._doubled(),
            self._to_teach(marks),
            named("grid", parts.group(table, opened)),
            *self._sentences(marks),
        ]

    def _word(self, key: str, **values: object) -> str:
        return self.say(f"classes.grid.{key}", **values)

    def _field(self, name: str, label: str, value: int | None, **more: Any) -> Maybe:
        return parts.field(
            name, label, 6, submit=self._word("save"), value=str(value or ""), keys="numeric", **more
        )

    def _present(self) -> dict[str, int | None]:
        return {self.room.source_of(pupil): self.room.number_of(pupil) for pupil in self.room.pupils.values()}

    def _lessons(self) -> dict[int | str, Lesson]:
        results, led = self.room.results, lead.lesson_of(self.room).lesson
        which: list[int | str] = [*bank.LESSONS, *results.own_lessons]
        found = {each: lesson for each in which if (lesson := results.lesson(each))}
        return found | {led.number or led.name: led}

    def _doubled(self) -> Maybe:
        numbers = [*filter(None, self._present().values())]
        twice = ", ".join(map(str, sorted({number for number in numbers if numbers.count(number) > 1})))
        return bool(twice) and parts.words(self._word("doubled", numbers=twice), "note")

    def _to_teach(self, marks: Marks) -> Maybe:
        each = [self._mistake(name, [*map(marks.name, who)]) for name, who in marks.to_teach().items()]
        rest = each[_UNFOLDED:]
        more = bool(rest) and parts.fold(self._word("more", n=len(rest)), *rest)
        is_aside = any(led.is_aside for led in self.room.leading.for_some.values())
        back = is_aside and parts.group(parts.button("call_back", self._word("call_back")))
        return bool(each or back) and parts.panel(self._word("again"), *each[:_UNFOLDED], more, back)

    def _mistake(self, name: str, pupils: list[str]) -> Maybe:
        told = parts.stack(
            parts.words(f"{mistakes.sentence(name, len(pupils), self.lang)}: {', '.join(pupils)}", "heading"),
            parts.words(mistakes.remedy(name, self.lang)),
            parts.words(self._sent.get(name, ""), "note"),
        )
        return named(f"mistake {name}", parts.group(told, parts.button("fresh", self._word("fresh"), name)))

    def _table(self, marks: Marks) -> Maybe:
        options, rows = {}, []
        for who, row in marks.rows.items():
            options[str(who)] = self._pupil(marks, who)
            rows.append([[str(who), marks.name(who), "pupil"]])
            for name, heading in marks.columns.items():
                mark, cell = mark_of(row.get(name, [])), f"{who}\n{name}"
                options[cell] = f"{options[str(who)]}, {heading}: {self._word(f'mark.{mark}')}"
                rows[-1].append([cell, SIGNS[mark], mark])
        head = [self._word("pupil"), *marks.columns.values()]
        return parts.choice("open", "", options, value=self._open, head=head, rows=rows) | {"part": "marks"}

    def _sentences(self, marks: Marks) -> Iterator[Maybe]:
        """What came back from homework at each step that asks for words."""
        batches = sorted(self.room.results.batches.values(), key=lambda each: (each.number or 0, each.when))
        head = [self._word("pupil"), self._word("typed")]
        for step in marks.lesson.steps:
            said = {str(b.number or ""): b.sentences[step.name] for b in batches if step.name in b.sentences}
            if said:
                title = self._word("sentences", prompt=step.words("prompt", self.lang))
                yield parts.fold(title, parts.table([head, *map(list, said.items())]))

    def _pupil(self, marks: Marks, who: Who) -> str:
        return self._word("number", n=who) if isinstance(who, int) else marks.name(who)

    def _opened(self, marks: Marks) -> Maybe:
        chosen, _, name = self._open.partition("\n")
        who = next((each for each in marks.rows if str(each) == chosen), None)
        if who is None or (name and name not in marks.columns):
            return parts.words(self._word("tap"), "muted")
        if not name:
            known = {source: batch.number for source, batch in self.room.results.batches.items()}
            theirs = [s for s, number in (known | self._present()).items() if (number or s) == who]
            fields = (self._field("number", self._where(s), known.get(s), of=s) for s in reversed(theirs))
            how = parts.words(self._word("mend" if theirs else "never"), "muted")
            return parts.panel(self._pupil(marks, who), how, *fields)
        goes = marks.rows[who].get(name, [])
        title = f"{self._pupil(marks, who)} · {marks.columns[name]} · {self._word(f'mark.{mark_of(goes)}')}"
        return parts.panel(title, *map(self._go, goes), not goes and parts.words(marks.question(name).prompt))

    def _where(self, source: str) -> str:
        if source.startswith("room "):
            return self._word("in_room", when=source[5:].partition("/")[0], name=nickname_in(source))
        # Windows cannot turn every time that a pupil's device may give into a local date.
        when = date(1970, 1, 1) + timedelta(seconds=self.room.results.batches[source].when)
        return self._word("at_home", when=when.isoformat())

    def _go(self, go: Go) -> Maybe:
        head = [self._word("try"), self._word("typed"), self._word("verdict")]
        tries = [
            [str(n), _as_read(go, typed), self._verdict(bool(verdict), verdict.mistake)]
            for n, (typed, verdict) in enumerate(zip(go.tries.typed, go.verdicts, strict=True), start=1)
        ]
        helped = self._word("hints", n=go.tries.hints) + f" {self._word('shown')}" * go.tries.shown
        return parts.stack(
            parts.words(self._where(go.source), "muted"),
            parts.words(go.question.prompt),
            bool(tries) and parts.table([head, *tries]),
            parts.words(f"{helped} {self._word('key', answer=go.question.answer_text)}", "muted"),
        )

    def _verdict(self, is_right: bool, mistake: str) -> str:
        if is_right:
            return f"✓ {self._word('right')}"
        return f"✗ {mistakes.label(mistake, self.lang) if mistake else self._word('mark.wrong')}"


def _as_read(go: Go, typed: str) -> str:
    """A tap on a choice is kept as its letter alone."""
    letters = {f"{chr(ord('A') + n)})": choice for n, choice in enumerate(go.question.choices)}
    return f"{typed} {letters[typed]}" if typed in letters else typed


def _number(typed: str) -> int | None:
    if not (typed := typed.strip()):
        return None
    if not (typed.isdecimal() and 1 <= int(typed) <= MOST_PUPILS):
        raise BadInput("classes.bad.number", most=MOST_PUPILS)
    return int(typed)
