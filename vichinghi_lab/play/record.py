"""A game as plain data and as a file: its deck, its players, every deal and every move.

The format is described in docs/reference/formats.md. The deals are stored, so a game opens the same
even if shuffling or the built-in decks were to change.
"""

import json
import time
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from .. import storage
from ..engine import OUTFIT_CHOICES, Deck, Face, Hand, Outfit, Viking
from ..engine.deck import MAX_CARDS
from ..locales import BadInput, Refusal, explain
from .logged import Entry
from .players import MAX_NAME, Bot, Declining, Nobody, Person, Player, player_data
from .referee import Referee, Settings

FORMAT = "vichinghi-game"
VERSION = 1
MAX_BYTES = 2_000_000
MAX_ENTRIES = 10_000
_MAX_SECONDS = 1e9

Record = dict[str, Any]
MALFORMED = (TypeError, ValueError, LookupError, AttributeError, OverflowError, RecursionError)


def to_record(referee: Referee) -> Record:
    """The game so far. Later entries of the referee's log can be appended to its "log"."""
    with referee.lock:
        deck = referee.game.deck
        return {
            "format": FORMAT,
            "version": VERSION,
            "deck": deck_data(deck),
            "players": [player_data(player, deck) for player in referee.first_players],
            "first_leader": referee.first_leader,
            "seed": referee.seed,
            "settings": asdict(referee.settings),
            "log": list(referee.log),
        }


def from_record(
    record: Record, *, entries: int | None = None, clock: Callable[[], float] = time.monotonic
) -> Referee:
    """A referee that has played the record's moves again, or only its first `entries`."""
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise BadInput("table.file.not_a_game")
    version = record.get("version")
    if type(version) is int and version > VERSION:
        raise BadInput("table.file.newer", version=version)
    _part("version", lambda: _require(type(version) is int and version == VERSION))
    deck = _part("deck", lambda: deck_from(record["deck"]))
    players = _part("players", lambda: [player_from(player) for player in record["players"]])
    settings = _part("settings", lambda: _settings_from(record["settings"]))
    seed = _part("settings", lambda: seed_from(record["seed"]))
    log = _part("log", lambda: [dict(entry) for entry in record["log"]])
    if len(log) > MAX_ENTRIES:
        raise BadInput("table.file.too_long", most=MAX_ENTRIES)
    deals = _part("deals", lambda: _deals_in(log))
    referee: Referee = _part(
        "start",
        lambda: Referee(players, deck, seed, record["first_leader"], settings, clock=clock, deals=deals),
    )
    for number, entry in enumerate(log[:entries], start=1):
        try:
            _replay(referee, entry)
            _require(len(referee.game.deals) <= len(deals))
        except Refusal as refusal:
            raise BadInput("table.file.illegal_move", number=number, why=explain(refusal)) from None
        except MALFORMED:
            raise BadInput("table.file.bad_move", number=number) from None
    referee.checking = 0.0
    return referee


def dumps(record: Record) -> str:
    """JSON with one line for each part and each move, so that a person can read it."""
    parts = [f" {json.dumps(key)}: {json.dumps(value)}" for key, value in record.items() if key != "log"]
    log = ",\n".join(f"  {json.dumps(entry)}" for entry in record["log"])
    return "{\n" + ",\n".join(parts) + f',\n "log": [\n{log}\n ]\n}}\n'


def loads(content: bytes) -> Record:
    """Read a file's bytes, also after an editor has saved it as UTF-16 or Windows-1252."""
    if len(content) > MAX_BYTES:
        raise BadInput("table.file.too_big", most=MAX_BYTES // 1_000_000)
    source = storage.json_text(content)
    if not source.strip():
        raise BadInput("table.file.empty")
    if FORMAT not in source:
        raise BadInput("table.file.not_a_game")
    try:
        record: Record = json.loads(source)
    except (ValueError, RecursionError) as error:
        raise BadInput("table.file.cut_short", line=getattr(error, "lineno", 1)) from None
    return record


def read_file(path: Path) -> bytes:
    try:
        with path.expanduser().open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise BadInput("table.file.missing", path=path) from None
    except OSError as error:
        raise BadInput("table.file.unreadable", path=path, why=error.strerror) from None


def write_file(path: Path, content: str) -> None:
    """Replace a saved game in one step, so that a full disk cannot spoil the one that was there."""
    path = path.expanduser()
    try:
        if path.exists() and path.stat().st_size and FORMAT not in storage.json_text(read_file(path))[:200]:
            raise BadInput("table.file.in_the_way", path=path)
        storage.write(path, content.encode())
    except OSError as error:
        raise BadInput("table.file.unwritable", path=path, why=error.strerror) from None


def deck_data(deck: Deck) -> list[Any]:
    return [
        {"face": list(family[0].face), "cards": [[card.id, *card.outfit] for card in family]}
        for family in deck.families
    ]


def deck_from(data: list[Any]) -> Deck:
    families = []
    for family in data:
        face = Face(*_digits(family["face"], 3))
        cards = [Viking(c[0], face, Outfit(*_digits(c[1:], OUTFIT_CHOICES))) for c in family["cards"]]
        families.append(Hand(cards))
    ids = [card.id for family in families for card in family]
    _require(len(ids) <= MAX_CARDS and sorted(_digits(ids, len(ids))) == list(range(len(ids))))
    _require(len({family[0].face for family in families}) == len(families))
    return Deck(tuple(families))


def player_from(data: dict[str, Any]) -> Player:
    name = data["name"]
    _require(isinstance(name, str) and len(name) <= MAX_NAME)
    name = name.encode(errors="replace").decode()  # JSON can hold half an emoji, which no page can be sent
    if data["kind"] != "bot":
        return {"person": Person(name), "nobody": Nobody(name)}[data["kind"]]  # type: ignore[return-value]
    if "declines" not in data:
        return Bot(data["level"], name=name)
    declines = frozenset(tuple(_digits(case, MAX_CARDS)) for case in data["declines"])
    return Bot(data["level"], name=name, strategy=Declining(declines))


def seed_from(seed: Any) -> int | str | None:
    if isinstance(seed, str):
        return seed.encode(errors="replace").decode()
    _require(seed is None or type(seed) is int)
    return seed


def _settings_from(data: dict[str, Any]) -> Settings:
    settings = Settings(**data)
    _require(isinstance(settings.timed, bool) and isinstance(settings.assisted, bool))
    for seconds in (settings.go_within, settings.turn_limit, settings.sandglass):
        _require(seconds is None or 0 < seconds < _MAX_SECONDS)
    return settings


def _deals_in(log: list[Entry]) -> list[list[int]]:
    deals = {entry["number"]: entry["cards"] for entry in log if entry.get("move") == "deal"}
    _require(bool(deals))
    return [_digits(deals[number + 1], MAX_CARDS) for number in range(len(deals))]


def _replay(referee: Referee, entry: Entry) -> None:
    _require(0 <= entry["t"] < _MAX_SECONDS)
    referee.played = float(entry["t"])
    if entry["move"] == "deal":
        return
    (seat,) = _digits([entry["seat"]], len(referee.players))
    if entry["move"] == "seat":
        referee.set_player(seat, player_from(entry["player"]))
    elif entry["move"] == "done":
        referee.finish_search(seat)
    else:
        referee.apply(seat, entry)


def _part(name: str, read: Callable[[], Any]) -> Any:
    try:
        return read()
    except MALFORMED:
        raise BadInput(f"table.file.damaged.{name}") from None


def _digits(values: list[Any], below: int) -> list[int]:
    _require(all(type(value) is int and 0 <= value < below for value in values))
    return list(values)


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError
