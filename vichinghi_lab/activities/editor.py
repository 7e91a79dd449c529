"""Where a teacher makes lessons of their own. It shows answers, so it is never for the projector."""

from base64 import b64decode
from collections.abc import Callable, Sequence
from random import Random
from string import ascii_lowercase

from ..course import bank, lesson_file
from ..course.fields import Slip
from ..course.lesson import Lesson
from ..course.lesson_shelf import LessonShelf
from ..locales import BadInput
from . import parts
from .draft import Draft
from .lesson_form import Bench, LessonForm
from .paged import Paged
from .parts import Maybe, Part


class Editor(Paged):
    """The shelf of lessons, or the `form` of one of them.

    `notebook` writes a lesson in a language, and `lead` takes a saved one to the class. The `seed` gives
    the names of new lessons and steps, so a host hands in a fresh one.
    """

    places_refusal = True

    def __init__(
        self,
        lang: str,
        shelf: LessonShelf,
        seed: int | str,
        notebook: Callable[[Lesson, str], str],
        lead: Callable[[Lesson], None],
    ) -> None:
        super().__init__(lang)
        self.shelf, self._chance = shelf, Random(seed)
        self._bench = Bench(shelf, self._fresh_name, notebook, lead, self.do_stay)
        self.form: LessonForm | None = None
        self._deleting = ""

    def do_empty(self) -> None:
        opening = {"kind": "story", "name": self._fresh_name(), "minutes": 2}
        self._begin(Draft({"name": self._fresh_name(), "title": "", "steps": [opening]}, self.lang)).do_open(
            str(opening["name"])
        )

    def do_copy(self, which: int | str) -> None:
        draft = Draft.of(Lesson.load(which), self.lang) if isinstance(which, int) else self._draft(which)
        draft.rename(self._fresh_name)
        room = lesson_file.MOST_TITLE - len(self._word("copy_of", title=""))
        draft.title = self._word("copy_of", title=draft.title[:room])
        self._begin(draft)

    def do_bring(self, content: str) -> None:
        """Another version of a lesson that is here already goes beside it, as a lesson of its own."""
        try:
            lesson = lesson_file.read(b64decode(content), self.lang)
        except Slip:
            raise
        except ValueError:
            raise BadInput("own.slip.not_a_lesson") from None
        here = self.shelf.usable()
        if same := [key for key in here if here[key] == lesson]:
            return self.do_open(same[0])
        draft = Draft.of(lesson, self.lang)
        if any(each.name == lesson.name for each in here.values()):
            draft.rename(self._fresh_name)
        return self.do_open(self.shelf.save(self._fresh_name(), draft.lesson()))

    def do_open(self, key: str) -> None:
        self.form = LessonForm(self._bench, key, self._draft(key))

    def do_lead(self, key: str) -> None:
        self._bench.lead(self.shelf.lesson(key))

    def do_delete(self, key: str) -> None:
        self._deleting = key

    def do_sure(self) -> None:
        self.shelf.put_away(self._deleting)
        self.do_stay()

    def do_stay(self) -> None:
        self.form, self._deleting = None, ""

    def whole_page(self) -> Sequence[Maybe]:
        if self.form:
            return [self.inside(f"form {self.form.draft.name}", self.form)]
        lessons, drafts = self.shelf.lessons(), self.shelf.drafts()
        rows = [self._row(key, lessons.get(key), key in drafts) for key in {**drafts, **lessons}]
        copies = (
            parts.button("copy", f"{number} · {bank.title(number, self.lang)}", number)
            for number in bank.LESSONS
        )
        return [
            parts.words(self._word("title"), "title"),
            parts.group(self.refusal_part(), look="bar") if self.refusal_part() else None,
            parts.stack(*rows) if rows else parts.words(self._word("none"), "muted"),
            parts.words(self._word("from_course"), "heading"),
            parts.group(*copies, look="menu"),
            parts.words(self._word("otherwise"), "heading"),
            parts.group(
                parts.button("empty", self._word("empty")),
                parts.upload("bring", self._word("bring"), lesson_file.MOST_BYTES),
            ),
            parts.words(self._word("folder", folder=self.shelf.folder), "muted"),
        ]

    def _row(self, key: str, saved: Lesson | Slip | None, has_draft: bool) -> Part:
        def button(name: str, main: bool = False) -> Part:
            label = self._word(name)
            return parts.button(name, label, key, main=main) | {"spoken": f"{label}: {title}"}

        if isinstance(saved, Slip) and not has_draft:
            title, about, buttons = key, parts.words(str(saved), "bad"), []
        else:
            draft = self._draft(key)
            title = draft.title.strip() or self.say("editor.untitled")
            unsaved = f" · {self.say('editor.unsaved')}" * has_draft
            about = parts.words(draft.size() + unsaved, "muted")
            buttons = [button("open", has_draft), button("copy")]
            buttons = buttons if has_draft else [button("lead", True), *buttons]
        last = parts.group(*buttons, button("delete"))
        if key == self._deleting:
            last = parts.confirmation(self._word("ask_delete"), self._word("keep"), self._word("delete"))
        row = parts.group(parts.stack(parts.words(title, "heading"), about), last, look="entry")
        return row | {"of": key}

    def _draft(self, key: str) -> Draft:
        if kept := self.shelf.drafts().get(key):
            return Draft(kept, self.lang)
        return Draft.of(self.shelf.lesson(key), self.lang)

    def _begin(self, draft: Draft) -> LessonForm:
        self.form = LessonForm(self._bench, draft.name, draft)
        return self.form

    def _fresh_name(self) -> str:
        return "".join(self._chance.choices(ascii_lowercase, k=12))

    def _word(self, key: str, **values: object) -> str:
        return self.say(f"editor.shelf.{key}", **values)
