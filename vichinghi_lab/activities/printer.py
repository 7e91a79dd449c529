"""A form with one button, which makes the PDFs."""

from collections.abc import Sequence
from typing import Any

from ..engine import Deck
from ..materials.order import GAME, LESSONS, make, read_seed
from . import parts
from .paged import Job, Paged
from .parts import Maybe

_VERSIONS = (1, 2, 3, 4, 6, 10, 15, 25, 30)
_LONGEST_SEED = 24


class Printer(Paged):
    """`files` holds what was last made, by name, for as long as it matches the form."""

    options = ("what", "deck", "seed", "versions", "paper", "bw", "large", "backs")

    def __init__(
        self,
        lang: str,
        deck: Deck | None = None,
        *,
        lesson: int | None = None,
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
        self._lesson_parts = ("worksheet", "key") if answers else ("worksheet",)
        self._decks = {"standard": Deck.standard(), "junior": Deck.junior()}
        if deck is not None and deck not in self._decks.values():
            self._decks["yours"] = deck
        self.what: Any = "game" if lesson is None else int(lesson)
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

    def whole_page(self) -> Sequence[Maybe]:
        say, game = self._say, self.what == "game"
        things = {"game": say("game")} | {n: self.say("materials.lesson_number", n=n) for n in LESSONS}
        decks = {name: say(name, cards=len(cards)) for name, cards in self._decks.items()}
        versions = parts.group(
            parts.field("seed", say("seed"), _LONGEST_SEED, example=say("seed_example")),
            parts.choice("versions", say("versions"), {n: str(n) for n in _VERSIONS}),
        )
        return [
            parts.words(say("title"), "title"),
            parts.choice("what", say("what"), things),
            parts.choice("deck", say("deck"), decks) if game else versions,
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

    @property
    def _wanted(self) -> Sequence[str]:
        return GAME if self.what == "game" else self._lesson_parts

    def _making(self) -> Job:
        yield 0  # so that the button can say that it is busy
        game = self.what == "game"
        self.files = make(
            self._wanted,
            lessons=() if game else self.what,
            deck=self._decks[self.deck],
            lang=self.lang,
            paper=self.paper,
            colour=not self.bw,
            large=self.large,
            backs=self.backs,
            seed=None if game else read_seed(self.seed),
            versions=self.versions,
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
