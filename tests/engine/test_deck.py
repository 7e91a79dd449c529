import hashlib
from collections import Counter
from itertools import combinations

import pytest

from vichinghi_lab import Deck, Hand
from vichinghi_lab.engine import ALL_FACES, OUTFIT_CHOICES

STANDARD = Deck.standard()


def faces(deck):
    return [family[0].face for family in deck.families]


def test_there_are_81_faces():
    assert len(set(ALL_FACES)) == 81


def test_the_standard_deck_is_24_families_of_3():
    assert sorted(Counter(card.face for card in STANDARD.cards).values()) == [3] * 24
    assert [card.id for card in STANDARD.cards] == list(range(72))


@pytest.mark.parametrize("deck", [STANDARD, Deck.junior()])
def test_each_trait_value_is_equally_common(deck):
    for values in zip(*faces(deck), strict=True):
        assert Counter(values) == dict.fromkeys(range(3), len(deck.families) // 3)


def test_every_standard_family_has_a_look_alike():
    for face in faces(STANDARD):
        assert any(len(face.differences(other)) == 1 for other in faces(STANDARD))


def test_junior_families_differ_in_two_traits_and_seat_six():
    assert min(len(a.differences(b)) for a, b in combinations(faces(Deck.junior()), 2)) == 2
    assert Deck.junior().max_players == 6


@pytest.mark.parametrize("deck", [STANDARD, Deck.junior(), Deck.build([2]), Deck.build([300, 1, 7], seed=2)])
def test_twins_never_wear_the_same_outfit(deck):
    assert all(len({card.outfit for card in family}) == len(family) for family in deck.families)


def test_the_outfit_says_nothing_about_the_family():
    twins = [(a, b) for a, b in combinations(STANDARD.cards, 2) if a.face == b.face]
    for part in range(6):
        assert Counter(card.outfit[part] for card in STANDARD) == dict.fromkeys(range(OUTFIT_CHOICES), 12)
        # 11 of a card's 71 companions share this part, so as many of its twins should.
        sharing = sum(a.outfit[part] == b.outfit[part] for a, b in twins)
        assert abs(sharing - len(twins) * 11 / 71) < 1


def test_every_standard_outfit_is_also_worn_by_a_stranger():
    assert set(Counter(card.outfit for card in STANDARD).values()) == {2}


def test_twins_do_not_have_neighbouring_ids():
    assert sum(STANDARD.cards[n].face == STANDARD.cards[n + 1].face for n in range(71)) < 6


def test_the_built_in_decks_stay_the_cards_that_teachers_have_printed():
    cards = [(c.id, *c.face, *c.outfit) for deck in (STANDARD, Deck.junior()) for c in deck]
    assert hashlib.sha256(repr(cards).encode()).hexdigest()[:12] == "210cd81f06ce"


@pytest.mark.parametrize("sizes", [[1], [2, 2], [3, 3, 4, 2], [1] * 81, [12] * 81, [1000]])
def test_a_built_deck_has_the_sizes_asked_for(sizes):
    deck = Deck.build(iter(sizes), seed=1)
    assert list(deck.sizes) == sizes
    assert sorted(Counter(card.face for card in deck).values()) == sorted(sizes)
    assert len(set(deck.cards)) == len({card.id for card in deck}) == sum(sizes)


def test_a_seed_builds_the_same_deck():
    assert Deck.build([3, 2], seed=1) == Deck.build([3, 2], seed=1) != Deck.build([3, 2], seed=2)


@pytest.mark.parametrize(
    ("sizes", "cause"),
    [
        ([], "from 1 to 81 families"),
        (iter(lambda: 3, None), "from 1 to 81 families"),
        ([3, 0], "not 0"),
        ([-1], "not -1"),
        ([2.5], "not 2.5"),
        ([True], "not True"),
        ([10**12], "up to 2000 cards"),
        (3, "in a list"),
        ("333", "in a list"),
    ],
)
def test_an_impossible_deck_is_refused_with_the_cause(sizes, cause):
    with pytest.raises(ValueError, match=cause):
        Deck.build(sizes)


def test_a_hand_counts_its_pairs_and_triplets():
    a, b, c, d = Deck.build([4, 3, 2, 2], seed=1).families
    hand = Hand((*a, *b[:2], *c, d[0]))
    assert (hand.pairs, hand.triplets) == (2, 1)


def test_dealing_a_hand_is_fair_and_seeded():
    deck = Deck.build([2, 2], seed=1)
    hands = Counter(frozenset(deck.deal(2, seed)) for seed in range(3000))
    assert len(hands) == 6 and all(430 < count < 570 for count in hands.values())
    assert deck.deal(3, seed=5) == deck.deal(3, seed=5)
    with pytest.raises(ValueError, match="from 0 to 4"):
        deck.deal(5)
