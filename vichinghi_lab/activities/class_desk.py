"""The teacher's desk round the class plot: hands typed in, read out as codes or brought in a file."""

from base64 import b64decode
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from ..classdata import Outcome, Pool, classes, entries, files
from ..classdata.entries import Setting
from ..classdata.preview import Preview, Upload
from ..classdata.wording import Words, message
from ..locales import BadInput, lookup, text
from . import parts
from .class_plot import ClassPlot, chips, named
from .parts import Maybe, Part
from .posing import Message

_RECENT = 6
_LONGEST = 80  # letters of a deck or of a class's name
_DECKS = ("24x3", "18x3", "4x3")


class ClassDesk:
    """Its page has parts of its own, which web/class/parts.js draws.

    A `fed` pool is somebody else's, so no other class can be chosen. `dealt` gives a table's hands, which are
    added as they come. Told no `deck` or `hand`, it goes on from the last hand, or follows the first.
    """

    message: Message | None  # what came of the last entry
    _preview: Preview | None
    _is_past: bool

    def __init__(
        self,
        pool: Pool,
        lang: str,
        seed: int | str,
        *,
        question: str = "pairs",
        deck: Any = None,
        hand: int | None = None,
        fed: bool = False,
        dealt: Callable[[], list[dict[str, Any]]] | None = None,
        players: int = 4,
    ) -> None:
        self.lang, self._words = lang, Words(lang)
        self._fed, self._dealt, self._players = fed, dealt, players
        self._follows_hand, self._follows_deck = hand is None, deck is None
        self._taken: set[tuple[object, ...]] = set()
        self._upload = Upload()
        self._switches = {"settings": False, "plot_only": False}
        self.plot = ClassPlot(pool, self._first_setting(pool, deck, hand), question, seed, lang)
        self._open(pool)
        self.refresh()

    def show(self, question: str | None = None, deck: Any = None, hand: Any = None) -> None:
        now = self.plot.setting
        name = now.deck if deck is None else entries.deck_name(deck)
        if hand is not None or deck is not None:
            kept = now.hand if now.hand < sum(entries.deck_sizes(name)) else self._usual_hand(name)
            now = Setting.of(name, kept if hand is None else hand)
            self._follows_hand = False
        self.plot.turn_to(question, now)
        self.message = None
        if self._preview:
            self._preview.turn_to(now, question)

    def refresh(self) -> None:
        """Take in what has come by other ways. When a room goes on to its next class, so does the desk."""
        while (pool := self.plot.pool).successor is not None and not self._is_past:
            self._open(pool.successor, message("good", text(self.lang, "room.notice.followed")))
            self._is_past = False
        pool.refresh()
        for held in self._dealt() if self._dealt else ():
            if (identity := (held["deal"], held["seat"], held["hand"])) not in self._taken:
                self._taken.add(identity)
                if not pool.has_seen(held):
                    pool.add_hand(held)
        if (outcome := pool.last) is not self._told and outcome is not None:
            self._tell(outcome)

    def shown(self) -> ClassPlot:
        """The plot, or under a preview the one that the file would give."""
        if not self._preview:
            return self.plot
        question, setting = self._preview.shown
        return ClassPlot(self.plot.pool, setting, question, 0, self.lang, counts=self._preview.counts())

    def handle(self, action: Mapping[str, Any]) -> Message | None:
        self.refresh()
        try:
            reply = self._act(action)
        except BadInput as error:
            self.message, reply = self._words.refusal(error), {"refused": True}
        self.refresh()
        return reply

    def _act(self, action: Mapping[str, Any]) -> Message | None:
        pool, (deck, hand) = self.plot.pool, self.plot.setting
        match dict(action):
            case {"do": "tally", "answers": dict(answers)}:
                pool.add_tally(deck=deck, hand=hand, **{entries.known(key): n for key, n in answers.items()})
            case {"do": "code", "code": str(code)}:
                pool.add_code(code, deck=deck)
            case {"do": "part", "index": int(index), "content": str(content)}:
                self._upload.put(index, b64decode(content))
            case {"do": "file", "size": int(size), "name": str(name)}:
                self._preview = self.message = None
                data = self._upload.take(size)
                self._preview = Preview(pool, data, name, self.plot.question, self.plot.setting, self.lang)
            case {"do": "preview"} if preview := self._preview:
                self.message = None
                outcome = preview.handle(action)
                self._preview = None if preview.closed else preview
                if outcome:
                    question, setting = preview.shown
                    self.show(question, *(setting if setting != self.plot.setting else ()))
                    self._tell(outcome)
            case {"do": "keep"} if self._told and self._told.held:
                pool.keep(self._told)
            case {"do": "undo"}:
                batch = str(action.get("of") or next((key for key, _ in pool.recent(1)), ""))
                undone = pool.undo(batch)
                self._report("restored" if pool.is_correction(batch) else "undone", undone)
            case {"do": "redo"}:
                self._report("added", pool.redo())
            case {"do": "question" | "deck" | "hand" as what}:
                self.show(**{what: action.get("value")})
            case {"do": "setting"}:
                self.plot.handle(action)
                self._follows_hand, self.message = False, None
            case {"do": "class" | "new_class" as what, "value": str(name)} if pool.path and not self._fed:
                self._change_class(pool.path.parent, name, new=what == "new_class")
            case {"do": str(name), "value": bool(on)} if name in self._switches:
                self._switches[name] = on
            case {"do": "download"}:
                name = f"{pool.path.stem if pool.path else self._words.say('no_file')}.csv"
                return {
                    "file": {
                        "name": name,
                        "type": "text/csv",
                        "content": pool.to_csv(lang=self.lang).decode("utf-8"),
                    }
                }
            case {"do": "layer"}:
                self.plot.handle(action)
        return None

    def _open(self, pool: Pool, said: Message | None = None) -> None:
        self.plot.open(pool)
        self._preview = None
        self._told, self.message = pool.last, said
        self._is_past = pool.successor is not None  # a past class that is opened on purpose stays

    def _change_class(self, folder: Path, name: str, *, new: bool) -> None:
        path = (
            classes.start(folder, name) if new else self._classes().get(name) or classes.named(folder, name)
        )
        classes.mark_used(path)
        self._open(Pool(path), message("good", self._words.say("new_class", name=path.stem)) if new else None)

    def _classes(self) -> dict[str, Path]:
        path = self.plot.pool.path
        return {each.stem: each for each in (path, *classes.in_folder(path.parent))} if path else {}

    def _first_setting(self, pool: Pool, deck: Any, hand: int | None) -> Setting:
        at_table = (
            [Setting.of(held["sizes"], held["hand"]) for held in self._dealt()[-1:]] if self._dealt else []
        )
        latest = at_table or [batch[-1].setting for _, batch in pool.recent(1)]
        if deck is None:
            deck = latest[0].deck if latest and hand is None else "standard"
        name = entries.deck_name(deck)
        if hand is None:
            hand = latest[0].hand if latest and latest[0].deck == name else self._usual_hand(name)
        return Setting.of(name, hand)

    def _usual_hand(self, deck: str) -> int:
        cards = sum(entries.deck_sizes(deck))
        return min(cards, max(2, cards // self._players))

    def _tell(self, outcome: Outcome) -> None:
        if self._follows_hand and outcome.added and self.plot.setting not in self.plot.pool.settings():
            first = outcome.added[0].setting
            if self._follows_deck or first.deck == self.plot.setting.deck:
                self.show(None, *first)
        self._told, self.message = outcome, self._words.outcome(outcome, self.plot.setting)

    def _report(self, key: str, changed: list[entries.Entry]) -> None:
        if changed:
            self.message = message(
                "good", self._words.say(key, what=self._words.entries(changed, self.plot.setting))
            )

    # What is shown.

    def state(self) -> Message:
        plot, pool, preview, say = self.shown(), self.plot.pool, self._preview, self._say
        bare = self._switches["plot_only"] and not preview
        switches = [parts.switch(name, say(name), value=on) for name, on in self._switches.items()]
        screen = {"part": "screen", "labels": [say("full"), say("leave_full")]}
        if preview:
            before = pool.counts(plot.question, deck=plot.setting.deck, hand=plot.setting.hand)
            growth = self._words.growth(sum(before.values()), plot.hands().total())
            heading = plot.heading(self._words.say("previewed"), growth)
            sheet = {
                "part": "preview",
                "words": lookup(self.lang, "classdata.preview"),
                "state": preview.state(),
            }
            body = named("previewed", parts.group(sheet, parts.chart(plot.chart()), look="stack"))
        else:
            heading, body = plot.heading(pool.path.stem if pool.path else ""), plot.body()
        page = parts.stack(
            named("top", parts.group(plot.questions(), *switches, screen)),
            self._switches["settings"] and self._settings(),
            heading,
            body,
            self._entry(bare),
            not (bare or preview) and plot.notes(),
            not (bare or preview) and self._latest(),
            *(parts.words(warning, "bad") for warning in pool.warnings(lang=self.lang)),
        )
        words = lookup(self.lang, "explorer.page")
        return {"activity": "ClassView", "lang": self.lang, "words": words, "page": page, "wait": None}

    def _say(self, key: str) -> str:
        return text(self.lang, f"classdata.page.{key}")

    def _settings(self) -> Part:
        pool, (deck, hand), say = self.plot.pool, self.plot.setting, self._say
        decks = {name: self._words.deck(name) for name in (*_DECKS, deck)}
        names = {} if self._fed else {name: name for name in sorted(self._classes(), key=str.casefold)}
        saved = pool.path and self._words.say("saved_in", file=f"{pool.path.parent.name}/{pool.path.name}")
        name, hands = pool.path and pool.path.stem, range(1, sum(self.plot.setting.sizes) + 1)
        rows = [
            parts.group(
                parts.choice("deck", say("deck"), decks, value=deck),
                parts.field("deck", say("deck_sizes"), _LONGEST, submit=say("use_deck"), value="", of=deck),
            ),
            parts.group(
                parts.slider("hand", say("hand"), hands, steps=(say("fewer"), say("more")), value=hand)
            ),
            bool(names)
            and parts.group(
                parts.choice("class", say("class"), names, value=name),
                parts.field(
                    "new_class", say("new_name"), _LONGEST, submit=say("new_class"), value="", of=name
                ),
            ),
            parts.group(
                parts.button("download", say("download"), off=not pool.recent(1)),
                parts.words(saved or "", "muted"),
            ),
        ]
        return named("settings", parts.stack(*rows))

    def _entry(self, bare: bool) -> Part:
        pool, setting, too_large = self.plot.pool, self.plot.setting, files.too_large()
        limits = {
            "too_large": text(self.lang, too_large.key, **too_large.details),
            "max_bytes": files.MAX_BYTES,
        }
        return {
            "part": "entry",
            "words": lookup(self.lang, "classdata.page") | limits,
            "mode": "previewing" if self._preview else "bare" if bare else "open",
            "question": self.plot.question,
            **setting._asdict(),
            "possible": [[held.pairs, held.triplets] for held in entries.possible(setting)],
            "message": self.message,
            "can_undo": bool(pool.recent(1)),
            "can_redo": pool.can_redo,
            "live": self._fed or self._dealt is not None,
        }

    def _latest(self) -> Maybe:
        pool, buttons = self.plot.pool, []
        for key, batch in pool.recent(_RECENT):
            what = self._words.batch(batch, self.plot.setting, pool.is_correction(key))
            buttons.append(
                parts.button("undo", f"{what}\u00a0×", key) | {"spoken": f"{self._say('remove')}: {what}"}
            )
        return chips(self._say("latest"), buttons)
