"""What the lessons and the teachers' plans quote from the package.

In their Markdown, `<data value="NAME">…</data>` holds a number of `FACTS`, or, if NAME has a dot, a label
from the catalogue. A plan ends with its exercises' answers, from the bank, and a notebook is stored with
its start button. test_lessons.py checks them all and
`uv run python -P tests/harness/facts.py` writes them in again.
"""

import json
import re
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import comb, perm
from pathlib import Path

from vichinghi_lab import Deck, art, exact, simulate, start_button, strategies
from vichinghi_lab.course import bank
from vichinghi_lab.locales import numbers, text

ROOT = Path(__file__).parents[2]
BANNER = ROOT / "notebooks" / "crew.svg"
QUOTED = re.compile(r'<data value="([\w.]+)">(.*?)</data>')
ANSWERS = "<!-- From here on the text comes from the exercise bank. -->"

DECK = Deck.standard().sizes
TINY = [3] * 4
PLACES = exact.hiding_places(DECK, 4)
PACKS = dict.fromkeys(["pack1", "pack2", "pack3"], 18)


def percent(p):
    return lambda lang: numbers.percent(p, lang)


def fraction(p):
    return lambda lang: numbers.fraction(Fraction(p))


def number(x, digits=0):
    return lambda lang: numbers.decimal(x, lang, digits)


def pairs_law(hand):
    law = exact.hand_distribution(DECK, hand)
    return [sum(p for (pairs, _), p in law.items() if pairs == n) for n in range(hand // 2 + 1)]


def usual(trials, p):
    """The central counts that hold 90% of the binomial law, or a little more."""
    below = list(accumulate(comb(trials, k) * p**k * (1 - p) ** (trials - k) for k in range(trials + 1)))
    low, high = (next(k for k, q in enumerate(below) if q > Fraction(n, 20)) for n in (1, 19))
    return lambda lang: f"{low}–{high}"


def first_over_half(curve):
    return number(next(n for n, p in enumerate(curve) if p > Fraction(1, 2)))


def fullest_hand(sizes):
    return number(max(range(sum(sizes) + 1), key=lambda hand: exact.expected_pairs(sizes, hand)))


def real_turns(strategy):
    """Four flawless players who all follow this strategy."""
    race = cache(lambda: simulate.tournament([strategy] * 4, games=200, seed=1, progress=False))
    return lambda lang: numbers.decimal(sum(t * n for t, n in race().lengths.items()) / 200, lang, 0)


def hands_with_twins():
    small = Deck.build(TINY, seed=82)
    return sum(len(small.deal(3, seed).families()) < 3 for seed in range(5))


FACTS = {
    "twins2": fraction(exact.p_twins(DECK, 2)),
    "twins2_percent": percent(exact.p_twins(DECK, 2)),
    "twins2_put_back": lambda lang: f"{DECK[0]}/{sum(DECK)}",
    **{f"twins{hand}": percent(exact.p_twins(DECK, hand)) for hand in (3, 4, 6, 7, 8, 12, 18)},
    "no_twins3": percent(1 - exact.p_twins(DECK, 3)),
    "twins6_in_10": usual(10, exact.p_twins(DECK, 6)),
    "captains_hands": number(hands_with_twins()),
    "pairs18_mode": number(pairs_law(18).index(max(pairs_law(18)))),
    "pairs18_peak": percent(max(pairs_law(18))),
    "pairs18_mean": number(exact.expected_pairs(DECK, 18), 2),
    "pairs12_mean": number(exact.expected_pairs(DECK, 12), 2),
    "pairs12_one_family": percent(exact.expected_pairs(DECK, 12) / len(DECK)),
    "faces": number(3**4),
    "faces_added": number(3 * 4),
    "faces_each_mouth": number(3**3),
    "faces_four_mouths": number(4 * 3**3),
    **{f"share{n}": number(p * 3**4) for n, p in exact.shared_traits().items()},
    "tiny_ordered": number(perm(12, 2)),
    "tiny_hands": number(comb(12, 2)),
    "tiny_twins": number(exact.p_twins(TINY, 2) * comb(12, 2)),
    "tiny_ordered_twins": number(exact.p_twins(TINY, 2) * perm(12, 2)),
    "tiny": fraction(exact.p_twins(TINY, 2)),
    "tiny_percent": percent(exact.p_twins(TINY, 2)),
    "tiny_in_10": usual(10, exact.p_twins(TINY, 2)),
    "tiny_put_back": fraction(exact.p_birthday(len(TINY), 2)),
    "left_after_one": number(sum(DECK) - 1),
    "triplet18": percent(exact.p_twins(DECK, 18, 3)),
    **{f"triplet18_in_{n}": usual(n, exact.p_twins(DECK, 18, 3)) for n in (10, 25, 100)},
    "captains_ticks": number(sum(Deck.standard().deal(18, seed).triplets > 0 for seed in range(20))),
    "even_hand": first_over_half(exact.twins_curve(DECK)),
    "certain": number(exact.certain_at(DECK)),
    "couples12": number(comb(12, 2)),
    "mine12": percent(exact.p_twin_of_mine(DECK, 12)),
    "birthday25": percent(exact.p_birthday(365, 25)),
    "even_class": first_over_half(exact.birthday_curve(365, 30)),
    "two_pairs_hands": number(exact.hand_distribution(TINY, 5)[2, 0] * comb(12, 5)),
    "five_card_hands": number(comb(12, 5)),
    "two_pairs": percent(exact.hand_distribution(TINY, 5)[2, 0]),
    "three_rows": percent(sum(p for (a, b), p in exact.hand_distribution(DECK, 18).items() if a + b >= 3)),
    "fullest_hand": fullest_hand(DECK),
    "fullest_hand_of_fours": fullest_hand([4] * 18),
    "left_at_first": fraction(exact.third_twin(PLACES, {"mine": 16})["pack1"]),
    "left_after_half": fraction(exact.third_twin(PLACES, {"mine": 16, "pack1": 9})["pack1"]),
    "others_after_half": fraction(exact.third_twin(PLACES, {"mine": 16, "pack1": 9})["pack2"]),
    "opposite": fraction(exact.third_twin(PLACES, {"mine": 16, "pack1": 12})["pack2"]),
    "opposite_hidden": number(sum(PLACES.values()) - 16 - 12),
    "hurried": fraction(exact.third_twin(PACKS, {"pack1": 18}, notice=Fraction(1, 2))["pack1"]),
    "hurried_and_there": fraction(Fraction(1, 3) / 2),
    "hurried_unseen": fraction(1 - Fraction(1, 3) / 2),
    "wait_two_of_36": number(exact.expected_wait(36, missing=2), 2),
    **{f"model_{s.__name__}": number(exact.expected_turns(DECK, 18, s), 2) for s in strategies.ALL},
    **{f"real_{s.__name__}": real_turns(s) for s in strategies.ALL},
    "last_triplet": percent(exact.p_twins(DECK[2:], 18, 3)),
    "last_triplet_turns": number(1 / exact.p_twins(DECK[2:], 18, 3), 2),
}


def refreshed(markdown, lang, lesson=None):
    def quoted(found):
        name = found[1]
        return f'<data value="{name}">{text(lang, name) if "." in name else FACTS[name](lang)}</data>'

    own, marker, _ = markdown.partition(ANSWERS)
    return QUOTED.sub(quoted, own) + (f"{marker}\n\n{answers(lesson, lang)}" if marker else "")


def answers(lesson, lang):
    def plain(sentence):
        return re.sub(r"([*_<$|\[])", r"\\\1", sentence).replace("\n", " ")

    items = [
        f"**{q.name}** {plain(q.prompt)}\n\n> **{plain(q.answer_text)}** — {plain(q.working)}\n"
        for q in bank.exercises(lesson, lang=lang)
    ]
    return "\n".join(items)


def banner():
    families = Deck.standard().families
    cards = [*families[0], *families[13]]
    places = [(n * 106 + (190 if n > 2 else 0), 100) for n in range(6)] + [(330, 160)]
    drawings = [*(art.card_svg(card, lang="en") for card in cards), art.ship_svg(lang="en")]
    inner = "".join(
        svg.replace("<svg ", f'<svg x="{x}" width="{width}" height="125" ', 1)
        for svg, (x, width) in zip(drawings, places, strict=True)
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 820 125" width="820">{inner}</svg>\n'


def refreshed_file(path):
    source, lang = path.read_text(encoding="utf-8"), path.parent.name
    if path.suffix == ".md":
        return refreshed(source, lang, int(path.name[:2]))
    notebook = json.loads(source)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = refreshed("".join(cell["source"]), lang).splitlines(keepends=True)
        elif call := re.fullmatch(r'start_button\((?:"(.*)")?\)', cell["source"][-1]):
            button = start_button(call[1], lang=lang)
            data = {"text/html": button._repr_html_().splitlines(keepends=True), "text/plain": [repr(button)]}
            cell.update(
                execution_count=1, outputs=[{"data": data, "metadata": {}, "output_type": "display_data"}]
            )
            # No key can change a cell that is not editable, even before the notebook is trusted.
            cell["metadata"] |= {"editable": False, "tags": ["nbval-ignore-output"]}
        elif "jupyter" not in cell["metadata"] and "start_button" in source:
            # JupyterLab runs on past a bug in a cell with this tag.
            cell["metadata"]["tags"] = ["raises-exception"]
    return (
        source
        if notebook == json.loads(source)
        else json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
    )


def files(pattern):
    return sorted(path for folder in ("notebooks", "lessons") for path in (ROOT / folder).glob(pattern))


if __name__ == "__main__":
    BANNER.write_text(banner(), encoding="utf-8", newline="\n")
    for path in files("??/*.md") + files("??/*.ipynb"):
        path.write_text(refreshed_file(path), encoding="utf-8", newline="\n")
