"""How anything is kept on disk: a file replaced in one step, and a journal that only grows."""

from .files import can_write, json_text, locked, patiently, write
from .journal import Event, Journal, parse

__all__ = ["Event", "Journal", "can_write", "json_text", "locked", "parse", "patiently", "write"]
