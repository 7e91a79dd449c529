"""The teacher's side: what the panel shows and what its buttons do, however its messages travel.

The panel is on the projector. So nothing here names a card in play, the seed or a token, and an answer
leaves only with its reveal. The private view's messages pass through here too, to a window of their own.
"""

import time
from collections.abc import Mapping
from functools import lru_cache, partial
from threading import Lock
from typing import Any

from ..activities.class_plot import ClassPlot
from ..activities.feed import Feed
from ..classdata import entries
from ..course import bank
from ..engine import Deck
from ..locales import BadInput, Refusal, explain, text
from . import answers, experiments, lead, pages, polling, polls, seating
from .addresses import LOOPBACK, qr
from .plot import poll_chart, poll_counts
from .private import PrivateView
from .projector import ExplorerProjector, Projector
from .room import Room
from .server import EVERYWHERE, Server
from .tables import Pupil, RoomTable

LONELY_AFTER = 90.0  # seconds with nobody in, before the panel says what to check

Message = dict[str, Any]


class Desk:
    """`handle` takes one message of the panel and gives the reply. Call it on any thread but the server's."""

    def __init__(self, server: Server, lang: str) -> None:
        self._server, self._lang = server, lang
        self._lesson: int | None = None  # whose exercises are offered, if not those of the one that is led
        self._plot: ClassPlot | None = None
        self._chosen: entries.Setting | None = None  # of the hands on the class plot
        self._own_deck: Deck | None = None
        views = {"lesson": Projector, "explorer": ExplorerProjector, "private": PrivateView}
        self._views = {name: Feed(view(server, lang)) for name, view in views.items()}
        self._lock = Lock()

    def handle(self, message: Mapping[str, Any]) -> Message:
        reply: Message = {}
        with self._lock:
            try:
                if message.get("do") == "download":
                    reply["file"] = self._server.call(partial(self._export, message["what"]))
                elif message.get("do") == "view":
                    feed, inner = self._views[message["view"]], message["message"]
                    if isinstance(feed.activity, PrivateView) and feed.activity.leaves_the_room_alone(inner):
                        return {"news": feed.hear(inner) | {"revision": feed.revision}}
                    return self._server.call(partial(self._view, message["view"], inner))
                elif message.get("do") == "private_page":
                    return pages.private_files(self._lang)
                elif message.get("do"):
                    self._server.change(partial(self._act, message))
            except Refusal as refusal:
                reply["problem"] = explain(refusal, self._lang)
            try:
                reply["state"] = self._server.call(partial(self._look, message.get("tab")))
            except BadInput as closed:
                return {"closed": explain(closed, self._lang)}
            return reply

    def _view(self, name: str, message: Mapping[str, Any]) -> Message:
        """A page that has another `revision` than this has missed what another window was told."""
        feed = self._views[name]
        news = feed.hear(message)
        if message.get("do") not in ("step", "look", "art"):
            self._server.notice = None
            self._server.door.floor.show_changes()
        return {"news": {"revision": feed.revision, **news}}

    def _act(self, action: Mapping[str, Any], room: Room) -> None:
        self._server.notice = None
        match action["do"]:
            case "start":
                self._chosen = None
                seating.start(room)
            case "paused":
                polling.pause(room, action["on"] is True)
            case "locked":
                room.record(event="locked", on=action["on"] is True)
            case "address":
                room.record(event="address", address=str(action["address"]))
            case "option":
                name, value = action["name"], action["value"]
                room.configure({name: self._decks(room)[value] if name == "deck" else value})
            case "remove":
                seating.remove(room, _pupil(room, action["pupil"]))
            case "move":
                seating.move(room, _pupil(room, action["pupil"]), action["table"])
            case "swap":
                seating.swap(room, _pupil(room, action["pupil"]), _pupil(room, action["other"]))
            case "next_class":
                self._server.next_class()
            case "lesson":
                bank.title(action["lesson"])
                self._lesson = action["lesson"]
            case "predict":
                if found := [q for q in polls.predictions(room.options) if q["name"] == action["name"]]:
                    polling.ask(room, found[0])
            case "exercise":
                polling.ask(room, {"source": "exercise", "name": action["name"]})
            case "own":
                polling.ask(room, polls.own_question(action["prompt"], action["kind"], action["choices"]))
            case "reveal":
                self._reveal(room, action)
            case "overrule":
                polling.change(room, overrule=[str(action["value"]), action["right"] is True])
            case "tablets" if action["on"] is True:
                polling.change(room, on_tablets=True)
            case "tablets":
                polling.carry_on(room)
            case "put_away":
                polling.put_away(room)
            case "experiment":
                experiments.send(room, action)
            case "plot":
                plot = self._class_plot(room)
                plot.handle(action["message"])
                if action["message"].get("do") == "setting":
                    self._chosen = plot.setting

    def _reveal(self, room: Room, action: Mapping[str, Any]) -> None:
        if not (poll := room.poll):
            return
        changes: Message = {"layers": _switched(poll.layers, action)}
        if action["on"] and action["layer"] == poll.possible_layers[-1]:
            changes["on_tablets"] = True  # each pupil's feedback is there
            if poll.source["source"] == "own" and action.get("key"):
                changes["key"] = str(action["key"])
        polling.change(room, **changes)

    def _export(self, what: str) -> Message:
        room = self._server.room
        hands = what == "hands"
        content = room.pool.to_csv(lang=self._lang) if hands else answers.to_csv(room.polls, self._lang)
        name = text(self._lang, f"room.export.{'hands' if hands else 'answers'}", when=room.log.path.stem)
        return {"name": name, "content": content.decode("utf-8")}

    def _decks(self, room: Room) -> dict[str, Deck]:
        decks = {"standard": Deck.standard(), "junior": Deck.junior()}
        if room.options.deck not in decks.values():
            self._own_deck = room.options.deck
        return {**decks, "own": self._own_deck} if self._own_deck else decks

    def _look(self, tab: object) -> Message:
        server, room = self._server, self._server.room
        room.pool.refresh()  # a ClassView may have added codes to the same file
        plot, same_deal = self._class_plot(room), room.in_play.same_deal
        return {
            "join": {
                "site": server.site,
                "code": room.code,
                "qr": qr(server.join_url),
                "address": server.address,
                "addresses": [list(address) for address in server.addresses],
                "port": server.port,
            },
            "started": room.dealt is not None,
            "paused": room.paused,
            "locked": room.locked,
            "options": self._options(room),
            "count": sum(pupil.link is not None for pupil in room.pupils.values()),
            "waiting": [_person(pupil) for pupil in room.pupils.values() if not pupil.table],
            "tables": [self._table(room.tables[number]) for number in sorted(room.tables)],
            "lonely": not room.pupils and time.monotonic() - server.opened > LONELY_AFTER,
            "notices": self._notices(room),
            "hands": room.pool.settings().get(plot.setting, 0),
            "plot": {"page": plot.state()["page"], "same_deal": same_deal} if tab == "plot" else None,
            "asking": room.is_asking,
            "exploring": bool(room.leading.for_all and room.leading.for_all.is_lone),
            "leading": room.leading.halts_games,
            "answered": any(poll.answers for poll in room.polls),
            "questions": self._questions(room) if tab == "questions" else None,
            "experiments": experiments.look(room, self._lang) if tab == "experiments" else None,
        }

    def _class_plot(self, room: Room) -> ClassPlot:
        """Of the teacher's choice, or the packs in play, or while there are none the latest hand's."""
        in_play, totals = entries.Setting.of(room.in_play.deck, room.in_play.hand), room.pool.settings()
        if not self._plot or self._plot.pool is not room.pool:  # the next class starts with nothing revealed
            self._plot, self._chosen = ClassPlot(room.pool, in_play, "pairs", room.code, self._lang), None
        latest = [batch[-1].setting for _, batch in room.pool.recent(1)]
        known = (each for each in (self._chosen, in_play, *latest) if each in totals)
        self._plot.turn_to(None, next(known, in_play))
        return self._plot

    def _options(self, room: Room) -> Message:
        options, decks = room.options, self._decks(room)
        plain = {name: value for name, value in vars(options).items() if name not in ("deck", "seed")}
        return {
            **plain,
            "deck": next(name for name, deck in decks.items() if deck == options.deck),
            "decks": list(decks),
            "most_seats": options.deck.max_players,
            "hand": options.hand,
            "pending": room.dealt is not None and room.dealt != options,
        }

    def _table(self, table: RoomTable) -> Message:
        referee, game = table.referee, table.referee.game
        people = {pupil.seat: _person(pupil) for pupil in table.pupils}
        seats = [
            {
                **people.get(seat, {"name": None}),
                "rows": [len(row) for row in game.boards[seat]],
                "ship": seat == game.leader and not table.is_over,
                "done": seat in referee.done and not table.is_over,
                "won": seat == game.winner,
            }
            for seat in range(len(referee.players))
        ]
        return {"number": table.number, "turn": game.turn, "over": table.is_over, "seats": seats}

    def _questions(self, room: Room) -> Message:
        lang, poll = self._lang, room.poll
        if poll is None:
            lesson = self._lesson or lead.lesson_of(room).lesson.number or 1
            ready = polls.predictions(room.options)
            return {
                "predictions": [[each["name"], polls.prediction_prompt(each, lang)] for each in ready],
                "lesson": lesson,
                "lessons": [[each, bank.title(each, lang)] for each in bank.LESSONS],
                "exercises": _exercises(lesson, lang),
            }
        own = poll.source["source"] == "own"
        asked = (pupil for pupil in room.pupils.values() if pupil.link or pupil.name in poll.answers)
        crew = [{**_person(pupil), "answered": pupil.name in poll.answers} for pupil in asked]
        return {
            "poll": {
                **poll.wording(lang),
                "number": room.asked,
                "bars": answers.bars(poll, lang),
                "chart": poll_chart(room, poll, lang),
                "answers": sum(pupil["answered"] for pupil in crew),
                "crew": crew,
                "layers": {layer: layer in poll.layers for layer in poll.possible_layers},
                "on_tablets": poll.on_tablets,
                "no_hands": "class" in poll.layers and not poll_counts(room, poll),
                "needs_key": own and not poll.is_solved,
            }
        }

    def _notices(self, room: Room) -> list[list[str]]:
        server, lang = self._server, self._lang
        notices = [["bad", warning] for warning in room.pool.warnings(lang=lang)]
        if room.log.unsaved:
            notices.append(
                ["bad", text(lang, "room.notice.unsaved", path=room.log.path, why=room.log.unsaved)]
            )
        if why := room.results.journal.unsaved:
            notices.append(["bad", text(lang, "room.notice.unsaved", path=room.results.path, why=why)])
        if room.leading.is_full:
            notices.append(["bad", text(lang, "room.notice.log_full")])
        if server.host == EVERYWHERE and server.address == LOOPBACK:
            notices.append(["bad", text(lang, "room.notice.no_network")])
        if server.notice:
            notices.append(["note", text(lang, f"room.notice.{server.notice[0]}", **server.notice[1])])
        return notices


def _pupil(room: Room, name: str) -> Pupil:
    if name not in room.pupils:
        raise BadInput("room.bad.no_pupil")
    return room.pupils[name]


def _person(pupil: Pupil) -> Message:
    return {"name": pupil.name, "viking": pupil.viking % pages.VIKINGS, "here": pupil.is_here}


def _switched(layers: list[str], action: Mapping[str, Any]) -> list[str]:
    others = [layer for layer in layers if layer != action["layer"]]
    return [*others, str(action["layer"])] if action["on"] else others


@lru_cache(maxsize=16)
def _exercises(lesson: int, lang: str) -> list[list[str]]:
    return [[question.name, question.prompt] for question in bank.exercises(lesson, lang=lang)]
