"""One button that makes the PDFs."""

from base64 import b64encode
from html import escape
from typing import Any

from ipywidgets import HTML, Button, Checkbox, Dropdown, HBox, Text

from .. import art
from ..engine import Deck
from ..locales import text
from ..materials.order import GAME, LESSONS, make, read_seed
from .base import Panel


class Printer(Panel):
    """Makes the game, or a lesson's worksheet and key, as PDFs to download.

    `source` is a Deck or a Table whose cards are wanted. The other arguments set the form's first state,
    except `answers=False`, which leaves the keys out. `files` holds what was last made, by name.
    """

    _styles = ("printer.css",)

    def __init__(
        self,
        source: Any = None,
        *,
        lesson: int | None = None,
        lang: str | None = None,
        paper: str = "A4",
        colour: bool = True,
        large: bool = False,
        seed: int | str | None = None,
        answers: bool = True,
    ) -> None:
        super().__init__(lang=lang)
        deck = getattr(source, "deck", source)
        # Asking for no part checks the arguments and prints nothing.
        make((), lessons=() if lesson is None else [lesson], deck=deck, lang=lang, paper=paper, seed=seed)
        self.files: dict[str, bytes] = {}
        self._lesson_parts = ("worksheet", "key") if answers else ("worksheet",)
        self._decks = {"standard": Deck.standard(), "junior": Deck.junior()}
        if deck is not None and deck not in self._decks.values():
            self._decks["yours"] = deck
        things: list[tuple[str, str | int]] = [(self._say("game"), "game")]
        things += [(text(self.lang, "materials.lesson_number", n=n), n) for n in LESSONS]
        self._what = Dropdown(description=self._say("what"), options=things, value=lesson or "game")
        self._deck = Dropdown(
            description=self._say("deck"),
            options=[(self._say(name, cards=len(cards)), name) for name, cards in self._decks.items()],
            value=next((name for name, cards in self._decks.items() if cards == deck), "standard"),
        )
        self._paper = Dropdown(
            description=self._say("paper"), options=("A4", "Letter"), value=paper.capitalize()
        )
        self._seed = Text(
            "" if seed is None else str(seed),
            description=self._say("seed"),
            placeholder=self._say("seed_example"),
        )
        self._versions = Dropdown(description=self._say("versions"), options=(1, 2, 3, 4, 6, 10, 15, 25, 30))
        self._bw = Checkbox(not colour, description=self._say("bw"), indent=False)
        self._large = Checkbox(bool(large), description=self._say("large"), indent=False)
        self._backs = Checkbox(True, description=self._say("backs"), indent=False)
        self._button = Button(description=self._say("make"), button_style="primary")
        self._links = HTML()
        fields = [self._what, self._deck, self._seed, self._versions, self._paper]
        switches = [self._bw, self._large, self._backs]
        for control in fields + switches:
            control.observe(self.guard(self._changed), "value")
        self._button.on_click(self.guard(self._print))
        title = (
            f'<h3 class="vk-title">{art.ship_svg(lang=self.lang, width=64)}{escape(self._say("title"))}</h3>'
        )
        rows = [HBox(row, _dom_classes=("vk-row",)) for row in (fields, switches, [self._button])]
        self.children = [HTML(title), *rows, self._links]
        self.add_class("vk-printer")
        self._changed()

    def describe(self) -> str:
        return self._say("describe")

    def _say(self, key: str, **values: object) -> str:
        return text(self.lang, f"materials.printer.{key}", **values)

    def _changed(self, _: object = None) -> None:
        """Links to files that no longer match the form would mislead, so they go."""
        game = self._what.value == "game"
        for control in (self._deck, self._backs, self._seed, self._versions):
            control.layout.display = None if game == (control in (self._deck, self._backs)) else "none"
        self.files, self._links.value = {}, ""

    def _print(self, _: object) -> None:
        game = self._what.value == "game"
        parts = GAME if game else self._lesson_parts
        self._button.disabled, self._button.description = True, self._say("making")
        try:
            self.files = make(
                parts,
                lessons=() if game else self._what.value,
                deck=self._decks[self._deck.value],
                lang=self.lang,
                paper=self._paper.value,
                colour=not self._bw.value,
                large=self._large.value,
                backs=self._backs.value,
                seed=None if game else read_seed(self._seed.value),
                versions=self._versions.value,
            )
        finally:
            self._button.disabled, self._button.description = False, self._say("make")
        # The file travels in the link, so it reaches a tablet that is far from the kernel's disk.
        links = "".join(
            f'<a download="{escape(name.split("/")[-1])}" href="data:application/pdf;base64,'
            f'{b64encode(pdf).decode()}">↓ {escape(text(self.lang, f"materials.what.{part}"))}</a>'
            for part, (name, pdf) in zip(parts, self.files.items(), strict=True)
        )
        advice = [self._say("ready")]
        if game:
            advice += [self._say("actual_size"), self._say("duplex") * self._backs.value]
        self._links.value = (
            f'<div class="vk-good" role="status"><div class="vk-row">{links}</div>'
            f"<p>{escape(' '.join(advice))}</p></div>"
        )
