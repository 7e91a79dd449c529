"""Who sits where in a room, and the games that they are dealt."""

from collections.abc import Sequence
from contextlib import suppress

from .. import strategies
from ..locales import BadInput
from ..play import record
from ..play.players import Bot, Person, Player
from ..play.referee import Referee
from . import aids, polling
from .room import Room
from .tables import Pupil, RoomTable, grouped, table_for_latecomer


def start(room: Room) -> None:
    """Deal new games to all who are connected. The others are seated as latecomers when they are back."""
    together, alone = aids.apart([pupil for pupil in room.pupils.values() if pupil.link])
    groups = grouped(together, room.options.seats) + alone
    if room.is_asking:
        polling.change(room, on_tablets=False)
    room.record(event="round")
    if room.plans:
        groups = [[pupil] for group in groups for pupil in group]
    for number, group in enumerate(groups, start=1):
        deal(room, number, group)


def deal_again(room: Room, table: RoomTable) -> None:
    together, alone = aids.apart([pupil for pupil in table.pupils if pupil.link])
    first, *others = filter(None, [together, *alone])
    deal(room, table.number, first)
    for (pupil,) in others:
        _sit_down(room, pupil, None)


def deal(room: Room, number: int, pupils: Sequence[Pupil]) -> None:
    """A new game at that table. Each game moves the first ship on to another pupil."""
    options, before = aids.options_for(pupils, room.in_play), room.tables.get(number)
    games = before.games + 1 if before else 0
    players: list[Player] = [Person(pupil.name) for pupil in pupils]
    planned = (Bot(options.level, strategy=getattr(strategies, plan)) for plan in room.plans)
    players = [*players, *planned, *[Bot(options.level)] * options.seats][: options.seats]
    which = f"game {games}" if options.same_deal else f"table {room.games}"
    leader = (room.round - 1 + games) % len(pupils)
    seed = f"{options.seed} {room.round} {which}"
    referee = Referee(players, options.deck, seed, leader, options.settings, clock=room.clock)
    room.log.write({"event": "game", "table": number, "record": record.to_record(referee)})
    room.lay(number, referee)


def seat_latecomer(room: Room, pupil: Pupil) -> None:
    if room.dealt and not pupil.table:
        tables = aids.tables_open_to(pupil, room.tables.values())
        _sit_down(room, pupil, None if room.plans else table_for_latecomer(tables))


def move(room: Room, pupil: Pupil, number: int | None) -> None:
    """To a bot's seat at that table, or with None to a new table."""
    table = None if number is None else room.tables.get(number)
    if not room.dealt or (number is not None and not (table and table.free_seats)):
        raise BadInput("room.bad.no_seat")
    if table is None or table is not pupil.table:
        left = _stand_up(room, pupil)
        _sit_down(room, pupil, table)
        _clear_if_empty(room, left)


def swap(room: Room, one: Pupil, other: Pupil) -> None:
    if not (one.table and other.table) or one is other:
        raise BadInput("room.bad.no_seat")
    seats = one.seat, other.seat
    tables = _stand_up(room, one), _stand_up(room, other)
    _sit_down(room, one, tables[1], seats[1])
    _sit_down(room, other, tables[0], seats[0])


def remove(room: Room, pupil: Pupil) -> None:
    _clear_if_empty(room, _stand_up(room, pupil))
    guessed = [poll for poll in room.polls if pupil.name in poll.answers]
    room.record(event="removed", name=pupil.name)
    for poll in guessed:
        polling.pool_guesses(room, poll)
    if pupil.link:
        pupil.link.dismiss("removed")


def pool_first_hands(room: Room, table: RoomTable) -> None:
    """Once, after its first GO. The pool passes over a hand that it knows: a shared deal counts once."""
    # A plot of another deck's hands would tell the class that somebody has been given it.
    if table.pooled or not table.begun or table.has_own_deck:
        return
    table.pooled, hands = True, {}
    for seat, name in sorted(table.first_holders.items()):
        if hand := table.referee.history.first_hand(seat):
            room.first_packs[hand["deal"], seat] = table.referee.game.deck, hand["cards"]
            hands[name] = room.own_packs.setdefault(name, {})[hand["deal"], seat] = hand
    with suppress(BadInput):  # a full pool must not stop the games
        room.pool.add_from_room(hands)


def _sit_down(room: Room, pupil: Pupil, table: RoomTable | None, seat: int | None = None) -> None:
    if table is None:
        deal(room, min(set(range(1, len(room.tables) + 2)) - set(room.tables)), [pupil])
    else:
        table.referee.set_player(table.free_seats[0] if seat is None else seat, Person(pupil.name))
        room.take_seats(table)


def _stand_up(room: Room, pupil: Pupil) -> RoomTable | None:
    table, pupil.table = pupil.table, None
    if table:
        table.pupils.remove(pupil)
        table.again.discard(pupil.name)
        table.referee.set_player(pupil.seat, Bot(room.in_play.level))
    return table


def _clear_if_empty(room: Room, table: RoomTable | None) -> None:
    if table and not table.pupils:
        room.record(event="cleared", table=table.number)
