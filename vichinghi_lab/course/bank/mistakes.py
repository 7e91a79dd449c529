"""The names that mistakes share across lessons. Their words are in `mistakes.toml`.

An exercise calls a mistake by its shared name, and a second of one kind by that name, two underscores
and a word: `put_back`, `put_back__total`. The exercises below were written with names of their own.
"""

from ...locales import lookup, text

# Each shared name, and the "exercise.mistake" that it stands for.
_ALSO = {
    "traits": "find_the_twin.outfit find_the_twin.look_alike count_the_pairs.missed shared_traits.all",
    "certainty": """certain_or_not.impossible certain_or_not.possible certain_or_not.certain
        enough_to_be_sure.lucky pigeonhole.lucky overlooked.zero""",
    "more_than_needed": """enough_to_be_sure.all pigeonhole.half pigeonhole.triplet even_odds.certain
        tipping_point.largest socks.three_each same_number.certain""",
    "one_off": """enough_to_be_sure.one_short pigeonhole.one_short even_odds.one_short mean_wait.half
        first_of_several.before turns_to_wait.failures tipping_point.one_short socks.one_short
        same_number.one_short""",
    "at_least": "read_the_tally.exactly missing_bar.some one_family.at_least",
    "opposite": """read_the_tally.none shared_traits.differing frequency.misses complement.same any_twins.none
        twin_of_mine.none birth_months.none missing_bar.others""",
    "wrong_thing": """count_the_pairs.cards read_the_tally.pairs all_faces.deck look_alikes.all_change
        list_the_hands.split hands_of_twins.one_each hands_of_twins.cards hands_of_twins.split""",
    "equally_likely": """one_draw.same likeliest.same chance_of_sharing.equal second_card.half
        uneven_deck.half how_many_to_expect.half complement.half missing_bar.equal one_family.equal
        neighbour.half third_arrives.half""",
    "added_not_multiplied": "outfits.sum all_faces.sum count_the_hands.double three_in_a_row.sum padlock.sum",
    "stopped_early": """all_faces.stopped chance_of_sharing.one_other how_many_to_expect.groups
        how_many_to_expect.numerator no_catching_up.rest mean_triplets.one two_pairs_waiting.first
        two_pairs_waiting.last padlock.stopped matches.one_team socks.two""",
    "cases_missed": """look_alikes.one_each chance_of_sharing.one_way pooling.larger one_family.which_two
        exactly_one_pair.which_card exactly_one_pair.which_pair neighbour.one_card third_arrives.one_card
        two_pairs_waiting.no_loop""",
    "extra_cases": """look_alikes.own hands_of_twins.all one_family.third_too exactly_one_pair.second_pair
        exactly_one_pair.anything""",
    "order_counted": """list_the_hands.order count_the_hands.order hands_of_twins.order uneven_deck.mixed
        uneven_deck.mixed_above exactly_one_pair.order matches.ordered""",
    "put_back": """list_the_hands.square second_card.replacement second_card.deck second_card.family
        count_the_hands.square count_the_hands.itself three_in_a_row.replacement three_in_a_row.same_again
        one_family.replacement mean_triplets.replacement mean_wait.replacement
        first_of_several.replacement matches.itself""",
    "not_put_back": "padlock.no_repeats",
    "wrong_total": "uneven_deck.odds frequency.odds overlooked.joint third_arrives.deck turns_to_wait.deck",
    "due": "overdue.higher no_catching_up.catch_up",
    "streak": "one_draw.stranger overdue.lower no_catching_up.streak",
    "sample_size": "small_samples.many small_samples.same model_and_game.luck",
    "unweighted": "pooling.mean pooling.sum mean_of_a_law.unweighted",
    "linear": """twin_of_mine.linear birth_months.linear even_odds.families even_odds.families_more
        even_odds.cards same_number.half""",
    "overlap": "any_twins.sum two_pairs_waiting.twice",
    "mine_or_any": """second_card.named three_in_a_row.named any_twins.mine twin_of_mine.any birth_months.mine
        first_of_several.one""",
    "mean_as_promise": "mean_is_no_promise.always mean_is_no_promise.least mean_is_no_promise.mostly",
    "chance_for_mean": "mean_of_a_law.some mean_triplets.some turns_to_wait.chance",
    "seen_ignored": """next_card.deck next_card.pair next_card.family next_card.nothing neighbour.mine_too
        one_pack_fewer.before one_pack_fewer.nothing mean_wait.deck overlooked.prior""",
    "inverse": "overlooked.inverse",
    "not_compared": "likeliest.rarer board_or_wait.board board_or_wait.wait board_or_wait.same",
    "model_for_game": "model_and_game.arithmetic model_and_game.useless",
}
_SHARED = {own: shared for shared, owns in _ALSO.items() for own in owns.split()}


def names() -> tuple[str, ...]:
    return tuple(lookup("en", "mistakes"))


def shared(exercise: str, mistake: str) -> str:
    """The shared name of what the function `exercise` calls `mistake`."""
    return _SHARED.get(f"{exercise}.{mistake}") or mistake.partition("__")[0]


def label(name: str, lang: str | None = None) -> str:
    """A few words for a cell or a heading."""
    return text(lang, f"mistakes.{name}.label")


def sentence(name: str, pupils: int, lang: str | None = None) -> str:
    """What so many pupils did, with no full stop, so that their numbers can follow.

    >>> sentence("put_back", 9, "en")
    '9 pupils put the first card back'
    """
    return text(lang, f"mistakes.{name}.pupils", n=pupils)


def remedy(name: str, lang: str | None = None) -> str:
    """What the teacher can do about it."""
    return text(lang, f"mistakes.{name}.remedy")
