"""A scripted tablet for a room on loopback. It knows only what the room tells it, and the deck."""

import json
import socket
from collections import defaultdict
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from queue import SimpleQueue
from threading import Thread
from urllib.parse import urlsplit

import websocket

from vichinghi_lab import Deck
from vichinghi_lab.course import bank

from .lessons import any_answer, found


class Dismissed(Exception):
    """The room closed the socket. Its argument is the reason."""


def sensible_move(state, cards):
    """A good next move in that state, or None. `cards` are the deck's, by id."""
    me = state["players"][state["seat"]]
    if state["phase"] == "over" or state["paused"] or state["checking"]:
        return None
    if state["mayClaim"]:
        return {"move": "claim"}
    if state["phase"] == "waiting":
        return (
            {"move": "go"} if state["leader"] == state["seat"] else None if me["done"] else {"move": "ready"}
        )
    families = defaultdict(list)
    for card in state["pack"]:
        families[cards[card].face].append(card)
    for number, row in enumerate(me["board"]):
        if len(row) == 2 and (third := families[cards[row[0]].face]):
            return {"move": "board", "cards": third[:1], "row": number}
    largest = max(families.values(), key=len, default=[])
    if len(largest) > 1 and not all(me["board"]):
        return {"move": "board", "cards": largest[:3]}
    return None if me["done"] else {"move": "done"}


class Tablet:
    def __init__(self, url, *, origin=None):
        parts = urlsplit(url)
        assert parts.hostname == "127.0.0.1"
        self.code, self.key = parts.path.strip("/"), parts.fragment
        self.heard = []
        self.latest = {}
        self._sent = 0
        self._frames = SimpleQueue()
        self._connect(parts.netloc, origin or f"http://{parts.netloc}")

    def _connect(self, site, origin):
        self.socket = websocket.create_connection(
            f"ws://{site}/socket", origin=origin, timeout=60, http_no_proxy=["127.0.0.1"]
        )
        self.socket.settimeout(None)
        # Like a browser, it answers the room's pings while the test is busy elsewhere.
        Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        with suppress(websocket.WebSocketException, OSError, AttributeError):
            while (frame := self.socket.recv_data())[0] != websocket.ABNF.OPCODE_CLOSE:
                self._frames.put(frame)
            return self._frames.put(frame)
        self._frames.put((websocket.ABNF.OPCODE_CLOSE, b""))

    @classmethod
    def joining(cls, url, **hello):
        """By the QR code, unless a code or a token is given."""
        tablet = cls(url)
        ways = hello if {"code", "token"} & set(hello) else {"code": tablet.code, "key": tablet.key, **hello}
        try:
            tablet.socket.send(json.dumps({"move": "hello", **ways}))
            welcome = tablet.until(lambda message: message["type"] == "welcome")
        except Dismissed:
            tablet.close()
            raise
        tablet.name, tablet.token = welcome["name"], welcome["token"]
        return tablet.synced()

    @property
    def state(self):
        return self.synced().latest.get("state")

    @property
    def news(self):
        return self.synced().latest["room"]

    def synced(self):
        self.send(move="ping")
        return self

    def until(self, wanted):
        for _ in range(10_000):
            kind, data = self._frames.get(timeout=60)
            if kind == websocket.ABNF.OPCODE_CLOSE:
                raise Dismissed(data[2:].decode())
            message = json.loads(data)
            self.heard.append(message)
            self.latest[message["type"]] = message
            if wanted(message):
                return message
        raise AssertionError("it never came")

    def post(self, **message):
        """Send without waiting. Returns the number that its acknowledgement will have."""
        self._sent += 1
        seen = self.latest.get("state", {})
        tags = {"game": seen.get("game"), "turn": seen.get("turn"), "n": self._sent}
        self.socket.send(json.dumps({**tags, **message}))
        return self._sent

    def send(self, **message):
        number = self.post(**message)
        return self.until(lambda reply: reply.get("ack") == number)

    def answer(self, given):
        """A text as it is typed, or the place of the choice that is tapped."""
        how = {"place" if isinstance(given, int) else "text": given}
        return self.send(move="answer", question=self.news["question"]["number"], **how)

    def tell_page(self, message):
        """What comes back from the lesson on the tablet."""
        return self.send(move="page", lesson=self.news["lesson"]["key"], message=message).get("news")

    @property
    def page(self):
        return self.tell_page({"do": "look"})["state"]

    def explore(self, do, **more):
        """To an explorer that was sent by itself, whose one step is named by its key."""
        return self.tell_page({"do": do, "to": [self.news["lesson"]["key"]], **more})

    def step(self, deck=None):
        move = sensible_move(self.state, (deck or Deck.standard()).cards)
        return move and self.send(**move)

    def close(self):
        with suppress(OSError, AttributeError):
            self.socket.abort()
        self.socket.shutdown()


class _Mail:
    """Plain requests, behind as much of a socket's face as a tablet uses."""

    def __init__(self, site, origin, frames):
        self._site, self._origin, self._frames = site, origin, frames
        self.box = ""
        self._collecting = None

    def request(self, errand, body=""):
        connection = HTTPConnection(self._site, timeout=60)
        connection.request(
            "POST", f"/mail/{errand}", body, {"Origin": self._origin, "Authorization": self.box}
        )
        return connection

    def send(self, text):
        with closing(self.request("send" if self.box else "open", text)) as connection:
            response = connection.getresponse()
            if response.status not in (200, 204, 410):
                raise Dismissed(f"status {response.status}")
            if not self.box and self._deliver(response.read()):
                Thread(target=self._collect, daemon=True).start()

    def _deliver(self, body):
        mail = json.loads(body)
        self.box = mail["box"]
        for message in mail["messages"]:
            self._frames.put((websocket.ABNF.OPCODE_TEXT, json.dumps(message)))
        if mail["dismissed"]:
            self._frames.put((websocket.ABNF.OPCODE_CLOSE, b"  " + mail["dismissed"].encode()))
        return not mail["dismissed"]

    def _collect(self):
        with suppress(OSError, HTTPException, ValueError):
            while self._collecting is not False:
                with closing(self.request("collect")) as connection:
                    self._collecting = self._collecting is not False and connection.sock
                    if not self._collecting or not self._deliver(connection.getresponse().read()):
                        return
        self._frames.put((websocket.ABNF.OPCODE_CLOSE, b""))

    def abort(self):
        collecting, self._collecting = self._collecting, False
        collecting.shutdown(socket.SHUT_RDWR)

    def shutdown(self):
        pass


class MailTablet(Tablet):
    """One that cannot open a socket."""

    def _connect(self, site, origin):
        self.socket = _Mail(site, origin, self._frames)


def play_to_the_end(tablets):
    for _ in range(200):
        if all(tablet.state["phase"] == "over" for tablet in tablets):
            return
        for tablet in tablets:
            tablet.step()
    raise AssertionError("the game did not end")


def do_the_step(tablet, rightly=True):
    """Answer all that the step asks. The first exercise of a set is missed once, unless `rightly`."""
    state = tablet.page
    while state["wait"] is not None or (message := any_answer(state)):
        if state["wait"] is not None:
            tablet.tell_page({"do": "step"})
        elif crew := next((part for _, part in found(state) if part["part"] == "crew"), None):
            asked = next(part["posed"] for _, part in found(state) if part["part"] == "question")
            question = bank.exercise(asked["key"].split()[1], lang=state["lang"])
            place = int(question.answer) if question.choices else None
            if not rightly and not crew["value"]:
                tablet.tell_page(message | {"text": "0", "place": place is not None and int(not place)})
            tablet.tell_page(message | {"text": question.answer_text, "place": place, "key": asked["key"]})
            tablet.tell_page({"to": message["to"], "do": "next"})
        else:
            return tablet.tell_page(message)
        state = tablet.page
    return None
