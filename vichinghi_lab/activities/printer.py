"""A form with one button, which makes the PDFs."""

from collections.abc import Sequence
from typing import Any

from ..course.lesson import Lesson
from ..engine import Deck
from ..engine.chance import whole
from ..locales import speaking
from ..materials.order import AIDS, GAME, LESSONS, TEST_FILES, Which, is_a_lesson, make, read_seed
from . import parts
from .exam_form import ExamForm
from .paged import Job, Paged
from .parts import Maybe

_VERSIONS = (1, 2, 3, 4, 6, 10, 15, 25, 30)
_LETTERS = (1, 2, 3, 4, 6)
_LONGEST_SEED = 24


class Printer(Paged):
    """`files` holds what was last made, by name, for as long as it matches the form.

    `own` are a teacher's lessons, offered after the course's. Without `answers` it offers no key and no test.
    """

    options = ("what", "deck", "seed", "versions", "letters", "reached", "paper", "bw", "large", "backs")

    def __init__(
        self,
        lang: str,
        deck: Deck | None = None,
        *,
        lesson: Which | None = None,
        own: Sequence[Lesson] = (),
        paper: str = "A4",
        colour: bool = True,
        large: bool = False,
        seed: int | str | None = None,
        answers: bool = True,
    ) -> None:
        # Asking for no part checks the arguments and prints nothing.
        make((), lessons=() if lesson is None else [lesson], deck=deck, lang=lang, paper=paper, seed=seed)
        super().__init__(lang)
        self.files: dict[str, bytes] = {}
        self._answers = answers
        with speaking(lang):
            first = Lesson.load(lesson) if is_a_lesson(lesson) else None
        self._lessons: dict[int | str, tuple[str, int | Lesson]] = {
            n: (self.say("materials.lesson_number", n=n), n) for n in LESSONS
        }
        for each in (*own, first):
            if each and each.number is None:
                self._lessons[f"own {each.name}"] = each.title(), each
        self._test = ExamForm(lang, self._lessons)
        self._decks = {"standard": Deck.standard(), "junior": Deck.junior()}
        if deck is not None and deck not in self._decks.values():
            self._decks["yours"] = deck
        self.what: Any = (first.number or f"own {first.name}") if first else whole(lesson) or "game"
        if self.what != "game":
            self._test.tick(self.what, True)
        self.letters, self.reached = 2, self.what if self.what in LESSONS else LESSONS[-1]
        self.deck = next((name for name, cards in self._decks.items() if cards == deck), "standard")
        self.seed, self.versions = "" if seed is None else str(seed), 1
        self.paper, self.bw, self.large, self.backs = paper.capitalize(), not colour, bool(large), True

    def checked(self, option: str, value: Any) -> Any:
        """Only the page sets an option, and only to what it was offered."""
        return value

    def changed(self, option: str) -> None:
        self.files = {}

    def describe(self) -> str:
        return self._say("describe")

    def do_make(self) -> None:
        self.start(self._making())

    def do_lesson(self, key: int | str, on: bool) -> None:
        self._test.tick(key, bool(on))
        self.files = {}

    def do_points(self, name: str, halves: int) -> None:
        self._test.give(name, int(halves))
        self.files = {}

    def whole_page(self) -> Sequence[Maybe]:
        say, game = self._say, self.what == "game"
        things = {"game": say("game")} | {key: label for key, (label, _) in self._lessons.items()}
        things |= {name: say(name) for name in ("test", "aids") if name == "aids" or self._answers}
        return [
            parts.words(say("title"), "title"),
            parts.choice("what", say("what"), things),
            self._details(),
            parts.group(
                parts.choice("paper", say("paper"), {"A4": "A4", "Letter": "Letter"}),
                *(parts.switch(name, say(name)) for name in ("bw", "large")),
                game and parts.switch("backs", say("backs")),
            ),
            parts.group(
                parts.button("make", say("making" if self.busy else "make"), main=True, off=self.busy)
            ),
            bool(self.files) and self._downloads(),
        ]

    def _details(self) -> Maybe:
        say = self._say
        if self.what == "game":
            decks = {name: say(name, cards=len(cards)) for name, cards in self._decks.items()}
            return parts.choice("deck", say("deck"), decks)
        if self.what == "aids":
            return parts.choice("reached", self.say("test.printer.reached"), {n: str(n) for n in LESSONS})
        is_test = self.what == "test"
        words = "test.printer" if is_test else "materials.printer"
        name, counts = ("letters", _LETTERS) if is_test else ("versions", _VERSIONS)
        versions = parts.group(
            parts.field("seed", self.say(f"{words}.seed"), _LONGEST_SEED, example=say("seed_example")),
            parts.choice(name, self.say(f"{words}.versions"), {n: str(n) for n in counts}),
        )
        return parts.stack(self._test.part(), versions) if is_test else versions

    @property
    def _wanted(self) -> Sequence[str]:
        """What each file is."""
        lesson = ("worksheet", "key") if self._answers else ("worksheet",)
        return {"game": GAME, "test": TEST_FILES, "aids": AIDS}.get(self.what, lesson)

    def _making(self) -> Job:
        yield 0  # so that the button can say that it is busy
        asked: dict[str, Any] = {"parts": self._wanted, "seed": read_seed(self.seed)}
        if self.what == "test":
            asked |= {"parts": "test", "lessons": self._test.lessons, "exercises": self._test.points}
            asked["versions"] = self.letters
        elif self.what in self._lessons:
            asked |= {"lessons": self._lessons[self.what][1], "versions": self.versions}
        else:
            asked |= {"lessons": self.reached, "seed": None}
        self.files = make(
            deck=self._decks[self.deck],
            lang=self.lang,
            paper=self.paper,
            colour=not self.bw,
            large=self.large,
            backs=self.backs,
            **asked,
        )

    def _downloads(self) -> Maybe:
        advice = ["ready"]
        if self.what == "game":
            advice += ["actual_size", "duplex"] if self.backs else ["actual_size"]
        links = (
            parts.pdf(self.say(f"materials.what.{part}"), name.split("/")[-1], content)
            for part, (name, content) in zip(self._wanted, self.files.items(), strict=True)
        )
        return parts.stack(parts.words(" ".join(map(self._say, advice)), "good"), parts.group(*links))

    def _say(self, key: str, **values: object) -> str:
        return self.say(f"materials.printer.{key}", **values)
