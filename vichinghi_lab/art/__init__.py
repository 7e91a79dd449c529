"""The one drawing of a viking, on the standard library alone."""

from .cards import describe, drawing
from .display import hand_html, mimebundle
from .faces import TRAIT_SPOTS
from .shapes import Shape
from .svg import back_svg, card_svg, face_svg, ship_svg, trait_svg

__all__ = [
    "TRAIT_SPOTS",
    "Shape",
    "back_svg",
    "card_svg",
    "describe",
    "drawing",
    "face_svg",
    "hand_html",
    "mimebundle",
    "ship_svg",
    "trait_svg",
]
