"""A viking is a face, which counts, in an outfit, which never does."""

from dataclasses import dataclass
from typing import NamedTuple

from .edge import Drawable


class Face(NamedTuple):
    """Four traits, each 0, 1 or 2."""

    mouth: int
    nose: int
    eyes: int
    shape: int

    def differences(self, other: "Face") -> tuple[str, ...]:
        """The names of the traits in which two faces differ. Twins have none."""
        return tuple(trait for trait, a, b in zip(TRAITS, self, other, strict=True) if a != b)


class Outfit(NamedTuple):
    """Six parts, each one of `OUTFIT_CHOICES`. The dye is the colour of hair and beard."""

    helmet: int
    hair: int
    beard: int
    dye: int
    tunic: int
    prop: int


TRAITS: tuple[str, ...] = Face._fields
OUTFIT_CHOICES = 6


@dataclass(frozen=True)
class Viking(Drawable):
    id: int
    face: Face
    outfit: Outfit

    def __repr__(self) -> str:
        return f"Viking({self.id}, face={''.join(map(str, self.face))})"


class Hand(tuple[Viking, ...], Drawable):
    """Some vikings, in order: a pack, a row, a family."""

    def families(self) -> "list[Hand]":
        """These cards sorted into twins."""
        by_face: dict[Face, list[Viking]] = {}
        for viking in self:
            by_face.setdefault(viking.face, []).append(viking)
        return [Hand(family) for family in by_face.values()]

    @property
    def pairs(self) -> int:
        """How many families show exactly two cards."""
        return sum(len(family) == 2 for family in self.families())

    @property
    def triplets(self) -> int:
        """How many families show three cards or more."""
        return sum(len(family) >= 3 for family in self.families())
