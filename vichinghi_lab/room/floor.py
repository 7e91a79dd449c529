"""What passes between the room and the pupils' pages: arrivals, moves, the clock, and each one's view."""

from collections.abc import Iterator
from typing import Any

from ..activities.posing import as_typed
from ..engine import Deck
from ..locales import LANGUAGES, BadInput, explain, text
from ..play import seat
from ..play.seat import Message
from . import pages, polling, seating
from .room import Room
from .slices import Slices
from .tables import Link, Pupil, RoomTable
from .work import is_answering

AWAY_AFTER = 6.0  # long enough for a reload, short enough that nobody feels the table waiting
AGAIN_AFTER = 12.0
BEATS = 10  # each beat moves a tenth of the tables on, so that no move waits behind all of them

_MOVES = {"go", "ready", "board", "take_down", "stop", "done", "claim", "hint"}


class Malformed(Exception):
    """No page of ours sends this."""


class Floor:
    def __init__(self, room: Room) -> None:
        self.room = room
        self._beat = 0
        self._slices = Slices()
        self._kits: tuple[Deck | None, dict[str, str]] = (None, {})

    def arrive(self, pupil: Pupil, link: Link, lang: object) -> None:
        earlier, pupil.link = pupil.link, link
        if earlier:
            earlier.dismiss("other_tab")
        pupil.told = None
        pupil.lang = lang if isinstance(lang, str) and lang in LANGUAGES else self.room.lang
        self._look(pupil, True)
        seating.seat_latecomer(self.room, pupil)
        self._show_all_to(pupil)

    def depart(self, pupil: Pupil, link: Link) -> None:
        if pupil.link is link:
            pupil.link = None

    def hear(self, pupil: Pupil, message: Message) -> None:
        """Act on one message. Its `n` comes back as `ack`, and only once the log has what it changed."""
        name, ack = message.get("move"), message.get("n")
        if not isinstance(name, str) or not (ack is None or type(ack) is int):
            raise Malformed
        reply: Message | None = {"type": "ack"}
        table = pupil.table
        if name in _MOVES and table:
            # A move that was on its way while the teacher dealt again belongs to no turn of this game.
            if message.get("game") == self._game(pupil, table):
                reply = seat.answer(table.referee, pupil.seat, message, pupil.lang)
            else:
                late = text(pupil.lang, "table.refused.too_late")
                reply = {"type": "notice", "kind": "refusal", "reason": "too_late", "text": late}
            if not reply and table.shown != table.referee.revision:
                return self._show_table(table, pupil, ack)
        elif name == "again":
            self._again(pupil)
        elif name == "answer":
            try:
                polling.answer(self.room, pupil, message.get("question"), _given(message))
            except BadInput as refusal:
                is_late = refusal.key == "room.refused.answers_closed"
                reply = {"type": "unread", "text": explain(refusal, pupil.lang), "late": is_late}
            self._tell(pupil)
        elif name == "page" and isinstance(message.get("message"), dict):
            if self._slices.add(pupil.name, self._working(pupil, pupil.link, message)):
                return None
        elif name == "looking":
            self._look(pupil, message.get("on") is True)
        elif name == "language" and message.get("lang") in LANGUAGES:
            pupil.lang = message["lang"]
            self._show_all_to(pupil)
        elif name != "ping" and name not in _MOVES:
            raise Malformed
        if pupil.link:
            pupil.link.send({**(reply or {"type": "ack"}), "ack": ack})

    def beat(self) -> None:
        self._beat = (self._beat + 1) % BEATS
        for table in list(self.room.tables.values())[self._beat :: BEATS]:
            self._tick(table)
        self.room.leading.save_due()

    def show_changes(self) -> None:
        """After something that may concern anybody."""
        for pupil in self.room.pupils.values():
            self._tell(pupil)
        for table in self.room.tables.values():
            self._show_table(table)

    def _working(self, pupil: Pupil, link: Link | None, message: Message) -> Iterator[None]:
        """It ends when its page has gone. A reply with no news means that the lesson has."""
        leading, asked = self.room.leading, message["message"]
        reply, led = {"type": "ack", "ack": message.get("n")}, leading.known.get(str(message.get("lesson")))
        if led and (led is leading.on_tablet(pupil.name) or (led.open and is_answering(asked))):
            slices = leading.hear(led, pupil.name, pupil.lang, asked)
            try:
                while self._is_on(pupil, link):
                    yield next(slices)
            except StopIteration as done:
                reply |= {"news": done.value, "late": done.value.pop("late", False)}
                if led.is_own_pace:
                    self._tell(pupil)
        if link and self._is_on(pupil, link):
            link.send(reply)

    def _is_on(self, pupil: Pupil, link: Link | None) -> bool:
        return pupil.link is link and self.room.pupils.get(pupil.name) is pupil

    def _is_playing(self, pupil: Pupil) -> bool:
        return pupil.is_here and self.room.leading.is_at_table(pupil.name)

    def _tick(self, table: RoomTable) -> None:
        # A table that nobody can see stands still: after a restart the bots have not won meanwhile.
        if not any(map(self._is_playing, table.pupils)):
            return
        seconds = table.referee.tick()
        for pupil in table.pupils:
            if self._is_playing(pupil):
                self._look(pupil, True)
            elif pupil.seat not in table.referee.away:
                pupil.missing += seconds
                if pupil.missing >= AWAY_AFTER:
                    table.referee.set_away(pupil.seat)
        if table.again_at is not None and self.room.clock() >= table.again_at and not self.room.is_halted:
            self._deal_again(table)
        else:
            self._show_table(table)

    def _look(self, pupil: Pupil, looking: bool) -> None:
        pupil.looking = looking
        if looking:
            pupil.missing = 0.0
            if pupil.table and pupil.seat in pupil.table.referee.away:
                pupil.table.referee.set_away(pupil.seat, False)

    def _again(self, pupil: Pupil) -> None:
        table = pupil.table
        if not table or not table.is_over or self.room.is_halted:
            return
        table.again.add(pupil.name)
        table.again_at = table.again_at or self.room.clock() + AGAIN_AFTER
        if all(other.name in table.again for other in table.pupils if self._is_playing(other)):
            self._deal_again(table)
        else:
            for other in table.pupils:
                self._tell(other)

    def _deal_again(self, table: RoomTable) -> None:
        seating.deal_again(self.room, table)
        for pupil in table.pupils:
            self._tell(pupil)
        for new in {pupil.table for pupil in table.pupils if pupil.table}:
            self._show_table(new)

    def _show_all_to(self, pupil: Pupil) -> None:
        self._tell(pupil)
        if pupil.table:
            pupil.table.shown = -1
            self._show_table(pupil.table, pupil)

    def _show_table(self, table: RoomTable, first: Pupil | None = None, ack: int | None = None) -> None:
        if table.shown == table.referee.revision:
            return
        table.shown = table.referee.revision
        # A tablet has little space for a rival's name.
        names = {pupil.seat: pupil.name.partition(" ")[0] for pupil in table.pupils}
        short = names.items() if len(set(names.values())) == len(names) else ()
        for pupil in sorted(table.pupils, key=lambda pupil: pupil is not first):
            if pupil.link:
                view = seat.state(table.referee, pupil.seat, pupil.lang)
                own = table.has_own_deck and pages.kit_address(Deck.junior(), pupil.lang)
                view.update(game=self._game(pupil, table), kit=own or self._kit(pupil.lang))
                # What somebody else held or missed in this seat is not this pupil's.
                if table.first_holders.get(pupil.seat) != pupil.name:
                    view["firstHand"] = None
                if pupil.seat in table.newly_taken:
                    view["missed"] = []
                for place, name in short:
                    view["players"][place]["name"] = name
                pupil.link.send({**view, "ack": ack} if pupil is first else view)
        seating.pool_first_hands(self.room, table)  # only now, so that GO does not wait for the pool's file

    def _tell(self, pupil: Pupil) -> None:
        """All that is not the game itself, if it has changed."""
        if not pupil.link:
            return
        room, table, poll = self.room, pupil.table, self.room.poll
        led = room.leading.on_tablet(pupil.name)
        news: dict[str, Any] = {
            "type": "room",
            "table": table and table.number,
            "paused": room.paused,
            "register": room.number_of(pupil),
            "kit": self._kit(pupil.lang),
            "again": table and table.again_at and ("asked" if pupil.name in table.again else "coming"),
            "question": None,
            "large": "large" in pupil.aids,
            "lesson": led and {"key": led.key, "steps": [led.place, led.open[-1]], "told": len(led.told)},
            "at_table": room.leading.is_at_table(pupil.name),
        }
        if poll and poll.on_tablets:
            news["question"] = {**poll.for_pupil(pupil.name, pupil.lang), "number": room.asked}
        if news != pupil.told:
            pupil.told = news
            pupil.link.send(news)

    def _kit(self, lang: str) -> str:
        # Hashing a deck to find its kit would cost more than the move itself.
        deck = self.room.in_play.deck
        if self._kits[0] is not deck:
            self._kits = deck, {each: pages.kit_address(deck, each) for each in LANGUAGES}
        return self._kits[1][lang]

    def _game(self, pupil: Pupil, table: RoomTable) -> str:
        return f"{self.room.code}.{table.serial}.{pupil.seat}"


def _given(message: Message) -> str:
    given = {"text": message.get("typed"), **message}  # the first release's pages said "typed"
    if not isinstance(given["text"], str) and type(given.get("place")) is not int:
        raise Malformed
    return as_typed(given)
