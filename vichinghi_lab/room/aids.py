"""What the teacher has given to some pupils, unseen by the class, and what it means for their tables."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..engine import Deck
from .options import Options
from .tables import Pupil, RoomTable

AIDS = ("untimed", "junior", "large", "alone")


def options_for(pupils: Sequence[Pupil], options: Options) -> Options:
    """Clock and deck belong to a table, so all at it get what one has been given. No deck grows."""
    given = {aid for pupil in pupils for aid in pupil.aids}
    deck = min(options.deck, Deck.junior(), key=len) if "junior" in given else options.deck
    return replace(options, deck=deck, timed=options.timed and "untimed" not in given)


def apart(pupils: Sequence[Pupil]) -> tuple[list[Pupil], list[list[Pupil]]]:
    """Those who share tables, and a table for each who plays with bots."""
    alone = [pupil for pupil in pupils if "alone" in pupil.aids]
    return [pupil for pupil in pupils if pupil not in alone], [[pupil] for pupil in alone]


def tables_open_to(latecomer: Pupil, tables: Iterable[RoomTable]) -> list[RoomTable]:
    """A game under way cannot change its clock or deck, so a latecomer who needs that gets a new table."""
    return [table for table in tables if all(each.aids <= {"large"} for each in (latecomer, *table.pupils))]
