"""`ClassView`: the whole class's hands on one plot, for the projector."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any

from ..classdata import Outcome, Pool, classes, entries, files, laws
from ..classdata.entries import Setting
from ..classdata.preview import Preview, Upload
from ..classdata.wording import Message, Words, message
from ..engine import Deck
from ..engine.chance import settle
from ..locales import BadInput, lookup, text
from ..plots.class_hands import plot_class_hands
from .base import Panel
from .class_view_parts import Controls, LargePane

LAYERS = ("guesses", "class", "simulation", "exact", "spread")

_RECENT = 6
_DECKS = ("24x3", "18x3", "4x3")


class ClassView(Panel):
    """The class's hands, typed in, read out as codes or brought in a file, beside the exact law.

    `source` is a Table (whose own hands are added), a Deck, a Pool, or the path of a class's file. Without a
    pool or a path, hands are saved in the folder vichinghi-classes: under `name`, or else in the class last
    used. `question` is "pairs", "triplets", "any_twins" or "any_triplet". `seed` is the simulation's.
    """

    _styles = ("class_view.css", "class_view_preview.css")

    def __init__(
        self,
        source: Any = None,
        *,
        deck: Deck | Iterable[int] | str | None = None,
        hand: int | None = None,
        question: str = "pairs",
        name: str | None = None,
        seed: int | str | None = None,
        lang: str | None = None,
    ) -> None:
        super().__init__(lang=lang)
        self.add_class("vk-class")
        self._lock = RLock()
        self._words = Words(self.lang)
        self._seed = settle(seed)
        self._table = source if hasattr(source, "hands") and hasattr(source, "deck") else None
        self._taken: set[tuple[object, ...]] = set()
        self._fed = isinstance(source, Pool)
        self._layers = {"class"}
        self._message: Message | None = None
        self._upload = Upload()
        self._drawn: object = None
        if deck is None:
            deck = self._table.deck if self._table else source if isinstance(source, Deck) else None
        with self._in_my_language():
            self._question = entries.known(question)
            self._open(self._pool_of(source, name))
            self._settle_on(deck, hand)
        self._desk = Controls(words=self._page_words())
        self._pane = LargePane(self)
        self._desk.on_msg(self.guard(self._on_action))
        self.children = (self._desk, self._pane)
        self.refresh()

    @property
    def pool(self) -> Pool:
        with self._lock:
            self._follow_room()
            return self._pool

    @property
    def data(self) -> dict[str, Any]:
        """What is on the plot, as plain data. A layer that is hidden is None."""
        deck, hand = setting = self._setting
        question, on = self._question, self._layers
        return {
            "question": question,
            "sizes": list(setting.sizes),
            "hand": hand,
            "counts": self._pool.counts(question, deck=deck, hand=hand) if "class" in on else None,
            "simulated": laws.simulated(setting, question, self._seed) if "simulation" in on else None,
            "exact": laws.law(setting, question) if "exact" in on else None,
            "guesses": self._pool.guesses(question, deck=deck, hand=hand) if "guesses" in on else None,
        }

    def show(
        self,
        question: str | None = None,
        *,
        deck: Deck | Iterable[int] | str | None = None,
        hand: int | None = None,
    ) -> None:
        """Turn to another question, deck or hand size. Its simulation and its exact law start hidden."""
        with self._lock, self._in_my_language():
            self._turn_to(question, deck, hand)
            self.refresh()

    def reveal(self, layer: str, shown: bool = True) -> None:
        """Show or hide "guesses", "class", "simulation", "exact", or "spread", the usual range around it."""
        if layer not in LAYERS:
            raise BadInput("classdata.bad.layer", self.lang, given=layer, known=", ".join(LAYERS))
        with self._lock:
            (self._layers.add if shown else self._layers.discard)(layer)
            self.refresh()

    def refresh(self) -> None:
        """Bring the page up to date. With a Pool or a Table, the page itself asks every second."""
        with self._lock:
            if self.closed:
                return
            self._follow_room()
            self._pool.refresh()
            self._take_from_table()
            if (outcome := self._pool.last) is not self._told and outcome is not None:
                self._tell(outcome)
            self._desk.state = self._state()
            self._draw()

    def describe(self) -> str:
        state = self._desk.state
        return f"{state['title']} {state['count']}. {self._pane.sentence}"

    @contextmanager
    def _in_my_language(self) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            error.lang = self.lang
            raise

    def _pool_of(self, source: Any, name: str | None) -> Pool:
        if isinstance(source, Pool):
            return source
        if isinstance(source, str | os.PathLike):
            path = Path(source)
            if path.suffix.lower() in (".csv", ".tsv", ".xlsx", ".xls", ".ods"):
                raise BadInput("classdata.bad.spreadsheet", self.lang, given=path.name)
            return Pool(path if path.suffix else classes.named(path.parent, path.name))
        if not (source is None or self._table or isinstance(source, Deck)):
            raise BadInput("classdata.bad.source", self.lang, given=type(source).__name__)
        folder = Path(classes.FOLDER)
        used = classes.in_folder(folder) if name is None else []
        return Pool(used[0] if used else classes.named(folder, name or self._words.say("first_class")))

    def _open(self, pool: Pool) -> None:
        self._pool = pool
        self._preview: Preview | None = None
        self._told = pool.last
        self._is_past = pool.successor is not None  # a past class that is opened on purpose stays

    def _follow_room(self) -> None:
        """When a room goes on to its next class, so does a view of its pool."""
        pool = self._pool
        while pool.successor is not None and not self._is_past:
            pool = pool.successor
        if pool is not self._pool:
            self._open(pool)
            self._layers = {"class"}
            self._message = message("good", text(self.lang, "room.notice.followed"))

    def _settle_on(self, deck: Any, hand: int | None) -> None:
        """Start where we are told to. Told nothing, go on from the last hand, or follow the first."""
        self._follow = hand is None
        self._follow_deck = deck is None
        latest = [batch[-1].setting for _, batch in self._pool.recent(1)]
        if self._table and self._table.hands:
            latest = [Setting.of(held["sizes"], held["hand"]) for held in self._table.hands[-1:]]
        if deck is None:
            deck = latest[0].deck if latest and hand is None else "standard"
        name = entries.deck_name(deck)
        if hand is None:
            hand = latest[0].hand if latest and latest[0].deck == name else self._usual_hand(name)
        self._setting = Setting.of(name, hand)

    def _usual_hand(self, deck: str) -> int:
        cards = sum(entries.deck_sizes(deck))
        game = getattr(self._table, "game", None)
        return min(cards, max(2, cards // (len(game.packs) if game else 4)))

    def _turn_to(self, question: str | None, deck: Any, hand: int | None) -> None:
        name = self._setting.deck if deck is None else entries.deck_name(deck)
        fits = self._setting.hand < sum(entries.deck_sizes(name))
        size = (
            hand
            if hand is not None
            else self._setting.hand
            if fits or deck is None
            else self._usual_hand(name)
        )
        wanted = entries.known(question or self._question), Setting.of(name, size)
        if wanted != (self._question, self._setting):
            self._question, self._setting = wanted
            self._layers -= {"simulation", "exact", "spread"}
        if self._preview:
            self._preview.turn_to(self._setting, question)
        if deck is not None or hand is not None:
            self._follow = False

    def _take_from_table(self) -> None:
        for held in self._table.hands if self._table else ():
            if _identity(held) not in self._taken:
                self._taken.add(_identity(held))
                if not self._pool.has_seen(held):
                    self._pool.add_hand(held)

    def _tell(self, outcome: Outcome) -> None:
        if self._follow and outcome.added and self._setting not in self._pool.settings():
            first = outcome.added[0].setting
            if self._follow_deck or first.deck == self._setting.deck:
                self._turn_to(None, *first)
        self._told = outcome
        self._message = self._words.outcome(outcome, self._setting)

    def _shown(self) -> tuple[str, Setting]:
        return self._preview.shown if self._preview else (self._question, self._setting)

    def _draw(self) -> None:
        data = self.data
        spread = "spread" in self._layers and not self._preview
        question, setting = self._shown()
        if self._preview:
            data = {**dict.fromkeys(data), "counts": self._preview.counts(), "shown": (question, setting)}
        if (data, spread) != self._drawn:
            self._pane.show(
                plot_class_hands,
                question,
                entries.values(setting, question),
                data["counts"],
                simulated=data["simulated"],
                exact=data["exact"],
                guesses=data["guesses"] or (),
                spread=spread,
            )
            self._drawn = data, spread

    def _page_words(self) -> dict[str, Any]:
        layers = {layer: text(self.lang, f"classdata.plot.{layer}") for layer in LAYERS}
        too_large = files.too_large()
        return {
            **lookup(self.lang, "classdata.page"),
            "layer": layers,
            "preview": lookup(self.lang, "classdata.preview"),
            "too_large": text(self.lang, too_large.key, **too_large.details),
            "max_bytes": files.MAX_BYTES,
        }

    def _state(self) -> dict[str, Any]:
        pool, words, preview = self._pool, self._words, self._preview
        question, setting = self._shown()
        deck, hand = setting
        totals = pool.settings()
        count = sum(pool.counts(question, deck=deck, hand=hand).values())
        left_out = totals.pop(setting, 0) - count
        layers = [
            layer for layer in LAYERS if layer != "guesses" or pool.guesses(question, deck=deck, hand=hand)
        ]
        decks = dict.fromkeys([*_DECKS, deck, *(other.deck for other in list(totals)[:20])])
        path = pool.path
        where = words.say("previewed") if preview else path.stem if path else ""
        return {
            "preview": preview.state() if preview else None,
            "title": words.say(f"title.{question}", hand=words.say("cards", n=hand)),
            "count": words.growth(count, sum(preview.counts().values())) if preview else words.hands(count),
            "subtitle": " · ".join(filter(None, (where, words.deck(deck)))),
            "question": question,
            "layers": {layer: layer in self._layers for layer in layers},
            "can_spread": bool(count) and {"class", "exact"} <= self._layers,
            "deck": deck,
            "decks": [[name, words.deck(name)] for name in decks],
            "hand": hand,
            "cards": sum(setting.sizes),
            "possible": [[held.pairs, held.triplets] for held in entries.possible(setting)],
            "message": self._message,
            "warnings": pool.warnings(lang=self.lang),
            "left_out": words.say("unanswered", hands=words.hands(left_out)) if left_out else "",
            "others": [
                {
                    "label": words.say("other", hands=words.hands(n), setting=words.setting(other)),
                    **other._asdict(),
                }
                for other, n in Counter(totals).most_common(12)
            ],
            "recent": [
                [key, words.batch(batch, setting, pool.is_correction(key))]
                for key, batch in pool.recent(_RECENT)
            ],
            "can_redo": pool.can_redo,
            "class": path.stem if path else "",
            "classes": []
            if self._fed or not path
            else sorted({path.stem, *self._classes()}, key=str.casefold),
            "saved": words.say("saved_in", file=f"{path.parent.name}/{path.name}") if path else "",
            "live": self._fed or self._table is not None,
        }

    def _classes(self) -> dict[str, Path]:
        return (
            {path.stem: path for path in classes.in_folder(self._pool.path.parent)} if self._pool.path else {}
        )

    def _on_action(self, desk: object, action: dict[str, Any], buffers: list[memoryview]) -> None:
        answer: dict[str, Any] = {"done": action.get("ticket"), "refused": True}
        attached = []
        with self._lock:
            self._follow_room()
            before = self._message
            try:
                if action["do"] == "part":
                    self._upload.put(action["index"], b"".join(buffers))
                elif action["do"] == "download":
                    path = self._pool.path
                    answer["download"] = f"{path.stem if path else self._words.say('no_file')}.csv"
                    attached = [self._pool.to_csv(lang=self.lang)]
                else:
                    self._act(action)
                answer["refused"] = False
            except BadInput as error:
                self._message = self._words.refusal(error)
            finally:
                self.refresh()
                if action["do"] in ("file", "keep"):
                    answer["message"] = self._message
                if action["do"] != "refresh" and self._message and self._message is not before:
                    answer["point_out"] = self._message["kind"] != "good" or action["do"] == "preview"
                self._desk.send(answer, attached)

    def _act(self, action: dict[str, Any]) -> None:
        pool, words = self._pool, self._words
        deck, hand = self._setting
        match action["do"]:
            case "tally":
                pool.add_tally(deck=deck, hand=hand, **action["answers"])
            case "code":
                pool.add_code(action["code"], deck=deck)
            case "file":
                self._preview = self._message = None
                data, name = self._upload.take(action["size"]), action.get("name", "")
                self._preview = Preview(pool, data, name, self._question, self._setting, self.lang)
            case "preview" if preview := self._preview:
                self._message = None
                outcome = preview.handle(action)
                self._preview = None if preview.closed else preview
                if outcome:
                    question, setting = preview.shown
                    self._turn_to(question, *(setting if setting != self._setting else (None, None)))
                    self._tell(outcome)
            case "keep":
                if self._told is not None and self._told.held:
                    pool.keep(self._told)
            case "undo":
                batch = action.get("batch") or next((key for key, _ in pool.recent(1)), "")
                if undone := pool.undo(batch):
                    said = "restored" if pool.is_correction(batch) else "undone"
                    self._message = message(
                        "good", words.say(said, what=words.entries(undone, self._setting))
                    )
            case "redo":
                if redone := pool.redo():
                    self._message = message(
                        "good", words.say("added", what=words.entries(redone, self._setting))
                    )
            case "shape":
                self._pane.fill(action["shape"])
            case "layer":
                (self._layers.add if action["on"] else self._layers.discard)(action["layer"])
            case "show":
                self._turn_to(action.get("question"), action.get("deck"), action.get("hand"))
                self._message = None
            case "class" | "new_class":
                self._change_class(action["name"], new=action["do"] == "new_class")

    def _change_class(self, name: str, *, new: bool) -> None:
        if self._pool.path is None or self._fed:
            return
        folder = self._pool.path.parent
        path = (
            classes.start(folder, name) if new else self._classes().get(name) or classes.named(folder, name)
        )
        classes.mark_used(path)
        self._open(Pool(path))
        self._layers = {"class"}
        self._message = message("good", self._words.say("new_class", name=path.stem)) if new else None


def _identity(held: dict[str, Any]) -> tuple[object, ...]:
    return held["deal"], held["seat"], held["hand"]
