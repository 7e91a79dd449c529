"""The rules of the game and nothing else. Read cards, deck, board and game in that order."""

from .cards import OUTFIT_CHOICES, TRAITS, Face, Hand, Outfit, Viking
from .deck import ALL_FACES, Deck
from .game import Game, Phase, View
from .refusals import BadSetup, IllegalMove, Reason

__all__ = [
    "ALL_FACES",
    "OUTFIT_CHOICES",
    "TRAITS",
    "BadSetup",
    "Deck",
    "Face",
    "Game",
    "Hand",
    "IllegalMove",
    "Outfit",
    "Phase",
    "Reason",
    "View",
    "Viking",
]
