"""Decks: which faces there are, how often, and what they wear."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice, product
from random import Random

from .cards import OUTFIT_CHOICES, Face, Hand, Outfit, Viking
from .chance import settle, shuffled, whole
from .edge import Drawable
from .refusals import BadSetup

ALL_FACES = tuple(Face(*traits) for traits in product(range(3), repeat=4))
MAX_CARDS = 2000

# Four pairs of look-alikes, one for each trait. Adding 0, 1 and 2 to every trait gives 24 faces,
# in which each trait value is equally common.
_LOOK_ALIKES = ("0001", "1001", "0110", "0210", "0102", "0112", "0021", "0022")


@dataclass(frozen=True, repr=False)
class Deck(Drawable):
    """Families of twins. Make one with `standard`, `junior` or `build`."""

    families: tuple[Hand, ...]

    @classmethod
    def standard(cls) -> "Deck":
        """24 families of 3. Each has a look-alike family that differs in one trait only."""
        faces = (Face(*((int(trait) + k) % 3 for trait in face)) for face in _LOOK_ALIKES for k in range(3))
        # With this seed twins share each part of an outfit just as often as strangers do.
        return _dressed(tuple(faces), (3,) * 24, seed=1965)

    @classmethod
    def junior(cls) -> "Deck":
        """18 families of 3, any two of which differ in at least two traits."""
        # Changing one trait changes the sum, so two faces whose sums agree differ twice or more.
        faces = (face for face in ALL_FACES if sum(face) % 3 == 0 and face.mouth != face.nose)
        return _dressed(tuple(faces), (3,) * 18, seed=1)

    @classmethod
    def build(cls, sizes: Iterable[int], seed: int | str | None = None) -> "Deck":
        """A family of each size given, with faces and outfits chosen by the seed."""
        if not isinstance(sizes, Iterable) or isinstance(sizes, str):
            raise BadSetup("sizes", sizes=sizes)
        given = list(islice(sizes, len(ALL_FACES) + 1))
        if not 1 <= len(given) <= len(ALL_FACES):
            raise BadSetup("families", most=len(ALL_FACES))
        for size in given:
            if (whole(size) or 0) < 1:
                raise BadSetup("size", size=size)
        if sum(given) > MAX_CARDS:
            raise BadSetup("cards", cards=sum(given), most=MAX_CARDS)
        seed = settle(seed)
        faces = shuffled(ALL_FACES, Random(f"faces {seed}"))[: len(given)]
        return _dress(faces, [int(size) for size in given], seed)

    @property
    def cards(self) -> Hand:
        """Every card, in the order of the ids. An id says nothing about the family."""
        return Hand(sorted((card for family in self.families for card in family), key=lambda card: card.id))

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(len(family) for family in self.families)

    @property
    def max_players(self) -> int:
        """A game needs three families of three or more cards for each player."""
        return min(6, sum(size >= 3 for size in self.sizes) // 3)

    def deal(self, hand: int, seed: int | str | None = None) -> Hand:
        """One hand from the shuffled deck."""
        if whole(hand) not in range(len(self) + 1):
            raise BadSetup("hand", hand=hand, cards=len(self))
        return Hand(shuffled(self.cards, Random(f"hand {settle(seed)}"))[:hand])

    def __len__(self) -> int:
        return sum(self.sizes)

    def __iter__(self) -> Iterator[Viking]:
        return iter(self.cards)

    def __repr__(self) -> str:
        return f"<Deck of {len(self)} cards in {len(self.families)} families>"


def _dress(faces: Sequence[Face], sizes: Sequence[int], seed: int | str) -> Deck:
    """Hand out ids and outfits at random. Where it can be, an outfit is worn twice, but never by twins."""
    rng = Random(f"outfits {seed}")
    total = sum(sizes)
    wardrobe = _wardrobe(max((total + 1) // 2, *sizes), rng)
    ids = iter(shuffled(range(total), rng))
    worn = dict.fromkeys(wardrobe, 0)
    families = []
    for face, size in zip(faces, sizes, strict=True):
        outfits = sorted(shuffled(wardrobe, rng), key=worn.__getitem__)[:size]
        worn.update({outfit: worn[outfit] + 1 for outfit in outfits})
        families.append(Hand(Viking(next(ids), face, outfit) for outfit in outfits))
    return Deck(tuple(families))


_dressed = cache(_dress)


def _wardrobe(count: int, rng: Random) -> list[Outfit]:
    """Different outfits, in batches that use each choice of each part once."""
    outfits: dict[Outfit, None] = {}
    while len(outfits) < count:
        parts = [shuffled(range(OUTFIT_CHOICES), rng) for _ in Outfit._fields]
        outfits.update(dict.fromkeys(Outfit(*outfit) for outfit in zip(*parts, strict=True)))
    return list(outfits)[:count]
