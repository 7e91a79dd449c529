"""What the explorers share: their deck, their controls, and the guess that comes before the answer."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from random import Random
from time import monotonic
from typing import Any, ClassVar, SupportsFloat, TypeVar

from ipywidgets import HTML, Button, Checkbox, HBox, IntSlider, ToggleButtons, VBox, Widget

from ..activities.prediction import Prediction, Truth
from ..engine import Deck, Hand
from ..engine.chance import settle, whole
from ..locales import BadInput, numbers, text
from .assets import QUESTION_STYLES
from .base import Panel
from .explorer_guess import LockCard
from .explorer_pane import PlotPane
from .explorer_readout import paragraph

T = TypeVar("T")
Action = Callable[[], object]

_LARGEST_HAND = 100


class Explorer(Panel):
    """A panel about one deck.

    A subclass makes its controls, asks its question with `_ask`, and ends its constructor with `_lay_out`.
    `_refresh` then draws after every change of a control, but never while the guess is still open: until
    then the page holds the question and nothing else.
    """

    _styles: ClassVar[tuple[str, ...]] = (*QUESTION_STYLES, "explorer.css")

    def __init__(
        self,
        source: object,
        *,
        lang: str | None,
        seed: int | str | None,
        guess: bool,
        deck: Deck | None = None,
    ) -> None:
        """`deck` is the one to use when there is no source; by default the standard deck."""
        self.table: Any = source if hasattr(source, "hands") and hasattr(source, "deck") else None
        super().__init__(lang=lang or getattr(self.table, "lang", None))
        self.add_class("vk-explorer")
        found = self.table.deck if self.table is not None else source
        if found is not None and not isinstance(found, Deck):
            raise BadInput("explorer.error.source", self.lang, given=type(source).__name__)
        self.deck: Deck = found or deck or Deck.standard()
        self._seed = settle(seed)
        self._wants_guess = guess
        self._lock: LockCard | None = None
        self._body = VBox().add_class("vk-body")
        self._notice = HTML()
        self._panes: list[PlotPane] = []
        self._hushed = False
        self._film: deque[tuple[Any, int, float]] = deque()  # still, milliseconds, time when it is over
        self._hands_seen = self._own_hands()
        if hasattr(self.table, "observe"):
            self.table.observe(self._on_table)

    def close(self) -> None:
        if not self.closed and hasattr(self.table, "unobserve"):
            with suppress(ValueError):
                self.table.unobserve(self._on_table)
        super().close()

    @property
    def data(self) -> dict[str, Any]:
        """The explorer's numbers, in plain lists and dicts."""
        raise NotImplementedError

    def describe(self) -> str:
        if self._lock and not self._lock.lock.locked:
            return str(self._lock.question["prompt"])
        return "\n".join(pane.sentence for pane in self._panes if pane.sentence) or repr(self)

    def _refresh(self) -> None:
        """Draw everything from the controls as they stand."""
        raise NotImplementedError

    def _restart(self) -> None:
        """Forget the experiment, because a new guess is to be made."""

    # The guess.

    @property
    def _guess(self) -> Any:
        """The locked guess, or None."""
        return self._lock.lock.value if self._lock else None

    @property
    def _open(self) -> bool:
        return self._lock is None or self._lock.lock.locked

    def _ask(
        self,
        question: str,
        answer: Truth,
        *,
        about: object,
        between: tuple[int, int] | None = None,
        cards: tuple[Hand, ...] = (),
    ) -> None:
        """Put a question before everything else. `_tell` says later how close the guess was.

        It asks for a number `between` two, or else for a probability. The guess is kept for this deck and
        this `about`.
        """
        if self._wants_guess:
            prediction = Prediction.of(question, self.lang, answer, between=between, cards=cards)
            self._lock = LockCard(self, (self.deck.sizes, about), self._on_lock, prediction)

    def _tell(self) -> None:
        if self._lock:
            self._lock.tell()

    def _lay_out(self, *children: Widget) -> None:
        self._body.children = children
        self._arrange()

    def _on_lock(self) -> None:
        self._film.clear()
        with self._quietly():
            self._restart()
        self._arrange()

    def _arrange(self) -> None:
        if self._open:
            self._draw()
        else:
            for pane in self._panes:
                pane.clear()
        self._stack()

    def _stack(self) -> None:
        parts = (self._lock, self._open and self._body, self._notice.value and self._notice)
        self.children = [part for part in parts if part]

    # Slow motion. The browser asks for each still in turn, so there is no clock here to outlive the cell.

    def _play(self, stills: Iterable[tuple[Any, int]]) -> None:
        """Show each still for its milliseconds, and then the state as it is. Any control cuts it short."""
        self._film, now = deque(), monotonic()
        for still, milliseconds in stills:
            now += milliseconds / 1000
            self._film.append((still, milliseconds, now))

    @property
    def _still(self) -> Any:
        """What `_refresh` should draw in place of the present state, or None."""
        return self._film[0][0] if self._film else None

    def _draw(self) -> None:
        if self._open:
            self._refresh()
            if self._film:
                self._panes[0].after(self._film[0][1], self._next_still)

    def _next_still(self, skip: bool) -> None:
        if self._film:
            self._film.popleft()
            # A slow computer shows fewer stills, and takes no longer.
            while self._film and (skip or self._film[0][2] < monotonic()):
                self._film.popleft()
            self._draw()

    def _on_table(self, change: object) -> None:
        if (changed := self.table.deck.sizes != self.deck.sizes) != bool(self._notice.value):
            self._notice.value = paragraph(self._say("explorer.other_deck"), "vk-note") if changed else ""
            self._stack()
        if (hands := self._own_hands()) != self._hands_seen:
            self._hands_seen = hands
            self.guard(self._draw)()

    # Controls. Each calls its `then`, if it has one, and after that `_refresh`.

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        """Change controls without setting off their callbacks."""
        before, self._hushed = self._hushed, True
        try:
            yield
        finally:
            self._hushed = before

    def _reaction(self, then: Action | None = None) -> Callable[..., None]:
        guarded = self.guard(self._act)
        return lambda *_: None if self._hushed else guarded(then)

    def _act(self, then: Action | None) -> None:
        self._film.clear()
        with self._quietly():
            if then:
                then()
        self._draw()

    def _slider(self, label: str, value: int, least: int, most: int, then: Action | None = None) -> IntSlider:
        slider = IntSlider(value, least, most, description=label, disabled=least == most)
        slider.observe(self._reaction(then), "value")
        return slider

    def _choice(self, label: str, options: Mapping[T, str], value: T, then: Action | None = None) -> Widget:
        """Buttons of which one is down. `options` gives the words for each value."""
        pairs = [(words, option) for option, words in options.items()]
        buttons = ToggleButtons(options=pairs, value=value, description=label)
        buttons.observe(self._reaction(then), "value")
        return buttons

    def _switch(self, label: str, value: bool, then: Action | None = None) -> Checkbox:
        box = Checkbox(value, description=label, indent=False)
        box.observe(self._reaction(then), "value")
        return box

    def _button(self, label: str, then: Action, *, primary: bool = False) -> Button:
        button = Button(description=label, button_style="primary" if primary else "")
        button.on_click(self._reaction(then))
        return button

    def _row(self, *children: Widget) -> HBox:
        """Controls side by side, wrapping on a narrow screen."""
        return HBox(children).add_class("vk-row")

    def _html(self) -> HTML:
        return HTML()

    def _beside(self, pane: PlotPane, tiles: HTML) -> HBox:
        """A plot with its tiles to the right of it, or under it on a narrow screen."""
        return HBox((pane, tiles)).add_class("vk-beside")

    def _pane(self, **options: Any) -> PlotPane:
        self._panes.append(PlotPane(self, **options))
        return self._panes[-1]

    # Arguments.

    def _say(self, key: str, /, **values: object) -> str:
        return text(self.lang, key, **values)

    def _percent(self, p: SupportsFloat) -> str:
        return numbers.percent(p, self.lang)

    def _integer(self, n: int) -> str:
        return numbers.integer(n, self.lang)

    def _whole(self, name: str, given: object, least: int, most: int) -> int:
        number = whole(given)
        if number is None or not least <= number <= most:
            raise BadInput("explorer.error.whole", self.lang, name=name, given=given, least=least, most=most)
        return number

    def _one_of(self, name: str, given: T, options: tuple[T, ...]) -> T:
        if given not in options:
            listed = ", ".join(map(repr, options))
            raise BadInput("explorer.error.choice", self.lang, name=name, given=given, options=listed)
        return given

    def _seed_for(self, *purpose: object) -> int:
        """A seed of its own for each purpose, all fixed by the explorer's."""
        return int(Random(repr((self._seed, purpose))).random() * 2**52)

    def _own_hands(self) -> list[dict[str, Any]]:
        """The hands dealt from this deck at the table, up to this moment."""
        hands = self.table.hands if self.table is not None else []
        return [hand for hand in hands if sorted(hand["sizes"]) == sorted(self.deck.sizes)]

    def _hand_slider(self, hand: int, then: Action | None = None) -> IntSlider:
        """It stops at the whole deck, or where the cards would no longer fit on a screen."""
        most = min(len(self.deck), max(hand, _LARGEST_HAND))
        return self._slider(self._say("explorer.control.hand"), hand, 1, most, then)

    def _usual_hand(self) -> int:
        """The size of the last hand at the table, or of the next; with no table, of a pack among four."""
        if hands := self._own_hands():
            return int(hands[-1]["hand"])
        if game := getattr(self.table, "game", None):
            return len(self.deck) // len(game.players)
        return min(len(self.deck), max(3, min(18, round(len(self.deck) / 4))))
