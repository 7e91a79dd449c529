"""One lesson in the editor: its steps in a list, of which one is open."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..course import bank, lesson_file
from ..course.cells import deck_named
from ..course.fields import cleaned
from ..course.lesson import Lesson
from ..course.lesson_shelf import LessonShelf, file_stem
from ..course.own_steps import KINDS
from ..locales import BadInput, Refusal, explain, lookup
from ..materials.order import make
from . import EXPLORERS, parts
from .draft import Draft, Entry, name_of, setting
from .explorer import Learner
from .lesson import LessonPage, seats_of
from .paged import Job, Paged
from .parts import Maybe, Part
from .posing import Message
from .step_form import LEEWAY, StepForm, deck_after, deck_controls, summary

_NEW: dict[str, Entry] = {
    "story": {"minutes": 2},
    "game": {"minutes": 10, "deck": "standard"},
    "guess": {"minutes": 3, "type": "chance"},
    "exercise": {"minutes": 4, "type": "chance"},
    "exercises": {"minutes": 8},
    "explain": {"minutes": 4},
    **{name: {"kind": "explorer", "explorer": name, "minutes": 8} for name in EXPLORERS},
}
_END = "end"


@dataclass(frozen=True)
class Bench:
    shelf: LessonShelf
    fresh_name: Callable[[], str]
    notebook: Callable[[Lesson, str], str]
    lead: Callable[[Lesson], None]
    leave: Callable[[], None]


class LessonForm(Paged):
    """Its draft is on the shelf again after every change, until the lesson is saved."""

    places_refusal = True

    def __init__(self, bench: Bench, key: str, draft: Draft) -> None:
        super().__init__(draft.lang)
        self._bench, self._shelf, self.key, self.draft = bench, bench.shelf, key, draft
        self._kept = repr(draft.kept())
        self._has_draft = key in self._shelf.drafts()
        self._has_file = key in self._shelf.usable()
        self._step: StepForm | None = None
        self._preview: LessonPage | None = None
        self._adding, self._browsed = "", 0  # after which step, and from which lesson of the course
        self._strict = self._reverting = self._exporting = False
        self._said: Maybe = None
        self._unkept = ""
        self._paper, self._bw = "A4", False
        self._pdfs: dict[str, bytes] = {}

    def handle(self, message: Mapping[str, Any]) -> Message | None:
        reply = super().handle(message)
        if self._kept != (now := repr(self.draft.kept())):
            self._kept, self._pdfs, self._said, self._exporting = now, {}, None, False
            self.stop()
            self._keep()
        return reply

    def _keep(self) -> None:
        try:
            self._has_draft = True
            self._shelf.keep(self.key, self.draft.kept())
            self._unkept = ""
        except Refusal as refusal:
            self._unkept = f"{explain(refusal, self.lang)} {self._word('unkept')}"

    # The whole lesson.

    def do_leave(self) -> None:
        if not self._unkept:
            self._bench.leave()

    def do_title(self, typed: str) -> None:
        self.draft.title = cleaned(typed)

    def do_deck(self, *chosen: Any) -> None:
        self.draft.set_deck(deck_after(self.draft.deck, *chosen))

    def do_hand(self, hand: int) -> None:
        self.draft.set_hand(hand)

    def do_save(self) -> None:
        self.key = self._shelf.save(self.key, self._finished())
        self.draft.entries[:] = self.draft.steps
        self._kept, self._has_draft, self._has_file = repr(self.draft.kept()), False, True
        self._unkept, self._adding = "", ""
        self._said = parts.words(self._word("saved_as", file=self.key), "good")

    def do_lead(self) -> None:
        self.do_save()
        self._bench.lead(self._shelf.lesson(self.key))

    def do_preview(self) -> None:
        self._preview = LessonPage(self._finished(), Learner(self.lang, 1))
        self._preview.do_go(self.draft.steps.index(self._step.entry) if self._step else 0)

    def do_edit(self) -> None:
        """At the step that the preview had come to, if it has moved."""
        if self._preview and (self._step or self._preview.place):
            self._open(self.draft.steps[self._preview.place])
        self._preview = None

    def do_revert(self) -> None:
        self._reverting = True

    def do_stay(self) -> None:
        self._reverting = False

    def do_sure(self) -> None:
        self.draft = Draft.of(self._shelf.lesson(self.key), self.lang)
        self._shelf.forget(self.key)
        self._kept, self._step, self._pdfs = repr(self.draft.kept()), None, {}
        self._has_draft = self._reverting = False

    def do_export(self) -> None:
        self._exporting = not self._exporting and bool(self._finished())

    def do_download(self, what: str) -> Message | None:
        lesson = self._finished()
        if what == "pdf":
            self.start(self._printing(lesson))
            return None
        content = (
            lesson_file.written(lesson).decode()
            if what == "json"
            else self._bench.notebook(lesson, self.lang)
        )
        name = f"{file_stem(lesson.title())}.{what}"
        return {"file": {"name": name, "content": content, "type": "application/octet-stream"}}

    def _printing(self, lesson: Lesson) -> Job:
        yield 0  # so that the page can say that it is busy
        how: Message = {"lang": self.lang, "paper": self._paper, "colour": not self._bw}
        self._pdfs = make(("worksheet", "key"), lessons=lesson, **how)

    def do_paper(self, paper: str) -> None:
        self._paper, self._pdfs = paper, {}

    def do_bw(self, on: bool) -> None:
        self._bw, self._pdfs = on, {}

    def _finished(self) -> Lesson:
        """Otherwise a refusal, and the first step that needs mending is opened."""
        self._strict, self._said = True, None
        for n, entry in enumerate(self.draft.steps, 1):
            if self.draft.slip(entry):
                if not self._is_open(name_of(entry)):
                    self._open(entry)
                raise BadInput("editor.mend_step", n=n)
        if self.draft.title_slip() or not self.draft.steps:
            raise BadInput(
                "editor.mend_title" if self.draft.steps else "editor.no_steps", most=lesson_file.MOST_TITLE
            )
        self._strict = False
        return self.draft.lesson()

    # Its steps.

    def do_open(self, name: str) -> None:
        self._open(None if self._is_open(name) else self.draft.find(name))

    def do_up(self, name: str) -> None:
        self.draft.move(name, -1)

    def do_down(self, name: str) -> None:
        self.draft.move(name, 1)

    def do_drop(self, name: str) -> None:
        self.draft.find(name)["dropped"] = True
        if self._is_open(name):
            self._step = None

    def do_undo(self, name: str) -> None:
        self._check_room()
        del self.draft.find(name)["dropped"]

    def do_adding(self, after: str) -> None:
        self._adding, self._browsed = "" if after == self._adding else after, 0

    def do_browse(self, lesson: int) -> None:
        self._browsed = lesson

    def do_add(self, what: str) -> None:
        self._check_room()
        entries = self.draft.entries
        if what in _NEW:
            entry = {"kind": what, "name": self._bench.fresh_name()} | _NEW[what]
        else:
            borrowed: Entry = {"from": what}
            if not setting(borrowed, "minutes"):  # spare in the course, but chosen here
                borrowed["minutes"] = _NEW.get(setting(borrowed, "kind"), _NEW["exercises"])["minutes"]
            entry = next((each for each in entries if each.get("from") == what), borrowed)
            entries[:] = [each for each in entries if each is not entry]
            entry.pop("dropped", None)
        after = len(entries) if self._adding == _END else entries.index(self.draft.find(self._adding)) + 1
        entries.insert(after, entry)
        self._open(entry)
        self._strict = False

    def _check_room(self) -> None:
        if len(self.draft.steps) >= lesson_file.MOST_STEPS:
            raise BadInput("editor.full", most=lesson_file.MOST_STEPS)

    def _open(self, entry: Entry | None) -> None:
        self._step = StepForm(self.draft, entry, lambda: self._strict) if entry else None
        self._adding = ""

    def _is_open(self, name: str) -> bool:
        return bool(self._step and name_of(self._step.entry) == name)

    # The page.

    def whole_page(self) -> Sequence[Maybe]:
        if self._preview:
            back = parts.button("edit", self._word("back_to_editing"), main=True)
            bar = parts.group(parts.group(back, parts.words(self._word("previewing"), "muted")), look="bar")
            return [bar, self._previewed(self._preview)]
        draft, slip = self.draft, self.draft.title_slip()
        most = LEEWAY * lesson_file.MOST_TITLE
        revert = parts.group(parts.button("revert", self._word("revert")))
        if self._reverting:
            revert = parts.confirmation(*map(self._word, ("ask_revert", "keep_changes", "revert")))
        return [
            self._bar(),
            parts.field(
                "title", self._word("title"), most, value=draft.title, example=self._word("untitled")
            ),
            slip is not None and (self._strict or not slip.is_unfinished) and parts.words(slip.cause, "bad"),
            self._at_a_stroke(),
            parts.stack(*map(self._row, draft.entries)),
            self._adder(_END),
            self._has_draft and self._has_file and revert,
        ]

    def _word(self, key: str, **values: object) -> str:
        return self.say(f"editor.{key}", **values)

    def _bar(self) -> Part:
        is_saved = self._has_file and not self._has_draft
        status = f"{self.draft.size()} · {self._word('saved' if is_saved else 'unsaved')}"
        buttons = parts.group(
            parts.button("preview", self._word("preview")),
            parts.button("export", self._word("export")),
            parts.button("save", self._word("save"), main=not is_saved),
            parts.button("lead", self._word("shelf.lead"), main=is_saved),
        )
        leave = parts.button("leave", self._word("leave"), off=bool(self._unkept))
        line = parts.group(parts.group(leave, parts.words(status, "muted")), buttons, look="spread")
        return parts.group(
            line,
            self.refusal_part(),
            parts.words(self._unkept, "bad"),
            self._said,
            self._exporting and self._exports(),
            look="bar",
        )

    def _exports(self) -> Part:
        def line(what: str, *more: Maybe) -> Part:
            button = parts.button("download", self._word(f"exports.{what}"), what)
            return parts.group(button, *more or [parts.words(self._word(f"exports.{what}_is"), "muted")])

        links = (
            parts.pdf(self.say(f"materials.what.{part}"), name.split("/")[-1], content)
            for part, (name, content) in zip(("worksheet", "key"), self._pdfs.items(), strict=False)
        )
        paper = parts.choice("paper", "", {"A4": "A4", "Letter": "Letter"}, value=self._paper)
        plain = parts.switch("bw", self.say("materials.printer.bw"), value=self._bw)
        busy = parts.words(self.say("materials.printer.making"), "note")
        pdfs = busy if self.busy else bool(self._pdfs) and parts.group(*links)
        return parts.group(line("json"), line("ipynb"), line("pdf", paper, plain), pdfs, look="sheet")

    def _at_a_stroke(self) -> Maybe:
        if not (deck := self.draft.deck):
            return None
        hands = [made.explorer for made in map(self.draft.made, self.draft.dealing()) if made.explorer]
        hand: Maybe = None
        if hands:
            sizes = range(1, min(len(each.deck) for each in hands) + 1)
            now = max(1, min(hands[0].hand, sizes[-1]))
            hand = parts.slider("hand", self._word("hand"), sizes, value=now)
        advice = parts.words(self._word("at_a_stroke_how"), "muted")
        return parts.fold(self._word("at_a_stroke"), deck_controls(deck, self.lang), hand, advice)

    def _row(self, entry: Entry) -> Part:
        name, steps, kind = name_of(entry), self.draft.steps, self._kind(entry)
        about = summary(entry, self.lang)
        if entry.get("dropped"):
            undo = parts.button("undo", self._word("undo"), name)
            gone = parts.words(self._word("dropped", what=f"{kind} · {about}".strip(" ·")), "muted")
            return parts.group(undo, gone, look="gone") | {"of": name}
        place, step = steps.index(entry), self._step if self._is_open(name) else None
        minutes = setting(entry, "minutes")
        timing = self._word("minutes", n=minutes) if minutes else self._word("spare")
        slip = self.draft.slip(entry)
        warning = (
            bool(slip) and not step and self._word("unfinished" if slip and slip.is_unfinished else "mend")
        )
        head = parts.button("open", f"{place + 1}. {kind} · {timing}", name, small=about) | {
            "expanded": bool(step)
        }

        def tool(does: str, sign: str, off: bool = False) -> Part:
            return parts.button(does, sign, name, off=off) | {"spoken": self._word(does, what=place + 1)}

        tools = [tool("up", "↑", place == 0), tool("down", "↓", entry is steps[-1]), tool("drop", "✕")]
        return parts.group(
            parts.group(head, *tools, look="line"),
            parts.words(warning or "", "bad"),
            step is not None and self.inside(name, step),
            bool(step) and entry is not steps[-1] and self._adder(name),
            look="sheet",
        ) | {"of": name}

    def _kind(self, entry: Entry) -> str:
        if (kind := setting(entry, "kind")) == "explorer":
            return self.say(f"explorers.{setting(entry, 'explorer')}.name")
        return self._word(f"kind.{kind}.name")

    def _adder(self, after: str) -> Part:
        button = parts.button("adding", self._word("add" if after == _END else "add_after"), after)
        toggle = parts.group(button | {"expanded": after == self._adding})
        if after != self._adding:
            return parts.stack(toggle)

        def menu(named: Mapping[str, Mapping[str, str]]) -> Part:
            buttons = (
                parts.button("add", named[each]["name"], each, small=named[each]["about"]) for each in named
            )
            return parts.group(*buttons, look="menu")

        kinds = {kind: lookup(self.lang, f"editor.kind.{kind}") for kind in KINDS if kind in _NEW}
        used = [*map(name_of, self.draft.steps)]
        theirs = {
            step.name: {"name": self._kind(entry), "about": summary(entry, self.lang)}
            for step in (Lesson.load(self._browsed).steps if self._browsed else ())
            if name_of(entry := {"from": step.name}) not in used
        }
        numbers = {lesson: str(lesson) for lesson in bank.LESSONS}
        return parts.group(
            toggle,
            menu(kinds),
            parts.words(self._word("add_explorer"), "heading"),
            menu({name: lookup(self.lang, f"explorers.{name}") for name in EXPLORERS}),
            parts.choice("browse", self._word("add_from"), numbers, value=self._browsed),
            bool(self._browsed) and parts.words(bank.title(self._browsed, self.lang), "heading"),
            menu(theirs),
            look="sheet",
        )

    def _previewed(self, page: LessonPage) -> Part:
        """A game needs the room's tables, so a pack stands in for it."""
        shown = self.inside("preview", page)
        for part in parts.walk(shown["page"]):
            if part["part"] == "hosted":
                deck = deck_named(page.at.deck or "standard").value
                players = seats_of(page.at)
                caption = self._word("game_here", players=players, hand=len(deck) // players)
                part.clear()
                part.update(parts.hand(deck.deal(len(deck) // players, seed=1), caption))
        return shown
