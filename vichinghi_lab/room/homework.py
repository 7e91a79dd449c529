"""The private view's tab for homework: a choice becomes a link, and codes go into the class's results."""

import base64
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any
from urllib.parse import quote

import segno

from ..activities import parts
from ..activities.class_plot import named
from ..activities.lesson import heading_of
from ..activities.paged import Paged
from ..activities.parts import Maybe
from ..activities.posing import Message
from ..classdata import classes
from ..classdata.files import texts_in
from ..course import bank
from ..course.hand_in import HandIn, hand_ins
from ..course.homework import Homework, steps_on_offer, tag_in, tag_of
from ..course.lesson import Lesson
from ..course.results import SUFFIX, Results
from ..course.step import Step
from ..locales import BadInput, Refusal, explain, lookup
from . import lead
from .addresses import qr
from .server import Server

MOST_BYTES = 2_000_000
MOST_CODES = 1000
MOST_ADDRESS = 200
_MOST_NAMED = 40
_SITE = "site"  # the note that holds its address
_ADDRESS = re.compile(r"(https?://)?([\w-]+(?:\.[\w-]+)*(?::\d+)?)(/[^#?]*)?([#?].*)?", re.IGNORECASE)


class HomeworkDesk(Paged):
    def __init__(self, server: Server, lang: str) -> None:
        super().__init__(lang)
        self._server = server
        self.lesson = lead.lesson_of(server.room).lesson.number or bank.LESSONS[0]
        self.homework: Homework | None = None
        self._results: Results | None = None
        self._site = ""
        self._came: dict[tuple[int, str], bool] = {}  # by pupil and homework: whether it was new
        self._refused: list[str] = []
        self._offers_of: dict[int, list[dict[str, str]]] = {}

    @property
    def results(self) -> Results:
        """Those of the class that is in the room now."""
        if (results := self._server.room.results) is not self._results:
            self._results, self._came, self._refused = results, {}, []
            self._site = _site_known_to(results)
        return results

    @property
    def link(self) -> str:
        if not (self._site and self.homework):
            return ""
        return f"{self._site}#{Homework.of(self.homework.names, self._tag).fragment}"

    @property
    def _tag(self) -> str:
        """A room with no class may yet become any class."""
        room = self._server.room
        return tag_of(room.class_file.stem) if room.is_named else ""

    def handle(self, message: Mapping[str, Any]) -> Message | None:
        """Of files that are dropped together, the `first` begins a new count.

        A file is taken on any thread but the server's, which only keeps what was read.
        """
        if message.get("first"):
            self._came, self._refused = {}, []
        if message.get("do") != "take":
            return super().handle(message)
        file = f"{message.get('file') or ''!s:.80}"
        try:
            self._take(_bytes(message.get("content")), file)
        except Refusal as refusal:
            self._refuse(refusal, file)
        return None

    def do_lesson(self, lesson: int) -> None:
        self.lesson = lesson

    def do_pick(self, name: str, on: bool) -> None:
        names = {*self._names(), name} if on else {*self._names()} - {name}
        self.homework = Homework.of(names) if names else None

    def do_clear(self) -> None:
        self.homework = None

    def do_site(self, typed: str) -> None:
        found = _ADDRESS.fullmatch(typed.strip())
        if not found or not (found[1] or "." in found[2]):
            raise BadInput("homework.bad.site")
        path = quote(found[3] or "/", safe="/%~:@+,=", errors="replace")
        site = f"{(found[1] or 'https://').lower()}{found[2]}{path}"
        if len(site) > MOST_ADDRESS:
            raise BadInput("homework.bad.site")
        self.results.note(_SITE, site)
        self._site = site

    def do_copied(self, _: bool) -> None:
        """The link changes only with the choice."""

    def do_save_qr(self) -> Message:
        picture = segno.make_qr(self.link, error="m").png_data_uri(scale=10).partition(",")[2]
        name = f"{self.say('homework.title').lower()}.png"
        return {"file": {"name": name, "base64": picture, "type": "image/png"}}

    def whole_page(self) -> Sequence[Maybe]:
        assert self.results
        setting = parts.panel(self._word("set"), parts.group(self._choice(), self._link(), look="halves"))
        return [parts.words(self._word("practice"), "muted"), self._inbox(), named("homework", setting)]

    def _take(self, content: bytes, file: str) -> None:
        if len(content) > MOST_BYTES:
            raise BadInput("homework.bad.too_large", most=MOST_BYTES // 1_000_000)
        codes = [*islice((code for text in texts_in(content) for code in hand_ins(text)), MOST_CODES + 1)]
        if not 1 <= len(codes) <= MOST_CODES:
            raise BadInput(f"homework.bad.{'too_many_codes' if codes else 'no_code'}", most=MOST_CODES)
        results, call = self.results, self._server.call
        astray: dict[str, set[int]] = {}
        for code in codes:
            if not isinstance(code, HandIn):
                self._refuse(code, file)
            elif (tag := tag_in(code.homework)) and tag != tag_of(self._server.room.class_file.stem):
                astray.setdefault(tag, set()).add(code.number)
            else:
                whose = code.number, code.homework
                self._came[whose] = call(partial(results.hand_in, code)) or self._came.get(whose, False)
        for tag, numbers in astray.items():
            self._refuse(self._of_another_class(tag, numbers), file)
        # The answers to a teacher's own lesson can be judged only with that lesson.
        for own in self._server.shelf(self.lang).usable().values():
            if any(own.name == homework for _, homework in self._came):
                call(partial(results.note_lesson, own))

    def _of_another_class(self, tag: str, numbers: set[int]) -> BadInput:
        known = {tag_of(path.stem): path.stem for path in classes.in_folder(self._server.room.classes)}
        key = "homework.bad.other_class" if tag in known else "homework.bad.unknown_class"
        return BadInput(
            key, n=len(numbers), numbers=", ".join(map(str, sorted(numbers))), name=known.get(tag)
        )

    def _refuse(self, refusal: Refusal, file: str) -> None:
        if (said := ": ".join(filter(None, [file, explain(refusal, self.lang)]))) not in self._refused:
            self._refused.append(said)

    def _inbox(self) -> Maybe:
        def count(key: str, is_new: bool) -> str:
            whose = [number for (number, _), new in self._came.items() if new == is_new]
            numbers = ", ".join(map(str, sorted({*whose})))
            return self._word(key, n=len(whose), numbers=numbers) if whose else ""

        words = {key: self._word(key) for key in ("paste", "add", "choose")}
        unnamed = len(self._refused) - _MOST_NAMED
        return parts.panel(
            self._word("take"),
            {"part": "inbox", "words": words, "most": MOST_BYTES},
            parts.words(count("came", True), "good"),
            parts.words(count("known", False), "note"),
            *(parts.words(each, "bad") for each in self._refused[:_MOST_NAMED]),
            unnamed > 0 and parts.words(self._word("more", n=unnamed), "bad"),
        )

    def _choice(self) -> Maybe:
        if self.lesson not in self._offers_of:
            self._offers_of[self.lesson] = [
                {step.name: self._label(step) for step in steps_on_offer(self.lesson)},
                {
                    each.name: f"{each.name} {each.prompt}"
                    for each in bank.exercises(self.lesson, lang=self.lang)
                },
            ]
        steps, exercises = (
            [
                parts.switch("pick", label, of=name, value=name in self._names())
                for name, label in each.items()
            ]
            for each in self._offers_of[self.lesson]
        )
        titles = {n: f"{n} · {bank.title(n, self.lang)}" for n in bank.LESSONS}
        return parts.stack(
            parts.menu("lesson", self._word("lesson"), titles),
            parts.words(self._word("exercises"), "heading"),
            *exercises,
            parts.words(self._word("steps"), "heading"),
            parts.words(self._word("comes_back"), "muted"),
            *steps,
        )

    def _label(self, step: Step) -> str:
        lesson = Lesson.load(self.lesson)
        place = [each.name for each in lesson.steps].index(step.name)
        kind = lookup(self.lang, "room.lead.kind")[step.kind] + " ↩" * (step.kind in ("exercise", "explain"))
        begins = " ".join(step.words("text", self.lang).replace("*", "").replace(">", "").split())
        about = step.words("prompt", self.lang) if step.kind == "explain" else begins
        about = about if len(about) <= 70 else f"{about[:70].rpartition(' ')[0]}…"
        return f"{place + 1}. {kind} · {about or heading_of(lesson, place, self.lang)}"

    def _link(self) -> Maybe:
        word, link = self._word, self.link
        save = parts.button("save_qr", word("save_qr"))
        return parts.stack(
            parts.field(
                "site", word("site"), MOST_ADDRESS, submit=word("keep"), value=self._site, keys="url"
            ),
            parts.words(word("site_help"), "muted"),
            parts.words(word("chosen", names=self._chosen()) if self.homework else word("pick")),
            bool(link) and parts.to_copy("copied", word("link"), link, self.lang, save),
            bool(link and self._tag)
            and parts.words(word("for_class", name=self._server.room.class_file.stem), "muted"),
            bool(link) and {"part": "qr", "label": word("qr"), "source": qr(link)},
            bool(self.homework) and parts.group(parts.button("clear", word("clear"))),
        )

    def _chosen(self) -> str:
        def called(name: str) -> str:
            lesson = Lesson.load(int(name.partition(".")[0]))
            places = [n for n, step in enumerate(lesson.steps, 1) if step.name == name]
            return self._word("step", n=places[0], lesson=lesson.number) if places else name

        return " · ".join(map(called, self._names()))

    def _names(self) -> tuple[str, ...]:
        return self.homework.names if self.homework else ()

    def _word(self, key: str, **values: object) -> str:
        return self.say(f"homework.desk.{key}", **values)


def _bytes(content: Any) -> bytes:
    try:
        return base64.b64decode(content)
    except (TypeError, ValueError):
        return b""


def _site_known_to(results: Results) -> str:
    """A teacher has one site, so a class that has no address takes that of the latest class that has."""
    if site := results.notes.get(_SITE):
        return str(site)[:MOST_ADDRESS]
    for path in sorted(results.path.parent.glob(f"*{SUFFIX}"), key=lambda each: -each.stat().st_mtime)[:10]:
        with suppress(Refusal, OSError, KeyError):
            return str(Results(path).notes[_SITE])[:MOST_ADDRESS]
    return ""
