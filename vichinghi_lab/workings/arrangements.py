"""The school book's formulas for counting, each grown from the ways that it counts."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import comb

from ..locales import text
from ..maths.arrangements import Case, anagrams, tallies, ways
from ..maths.twins import hands_without
from .formula import Term, symbol
from .slate import Slate, Working


def notation(case: Case, slate: Slate) -> Term:
    indices = (case.n,) if case.name == "permutations" else (case.n, case.k)
    return slate.named(slate.words(f"ways.letter.{case.name}"), indices, case.total)


def equation(case: Case, lang: str) -> str:
    """Its notation, its formula and its number, as MathML."""
    (n, k, ordered, repetition), slate = case, Slate(lang)
    if not ordered:
        formula = slate.choose(n + k - 1 if repetition else n, k)
    elif repetition:
        formula = slate.power(n, k)
    else:
        formula = slate.factorial(n) if k == n else slate.times(*range(n, n - k, -1))
    sides = dict.fromkeys(each.mathml for each in (notation(case, slate), formula, slate.number(case.total)))
    return f'<math displaystyle="true">{symbol("=").mathml.join(sides)}</math>'


def seating(case: Case, lang: str) -> Working:
    """For a case that is small enough to list."""
    (n, k, ordered, repetition), slate = case, Slate(lang)
    slate.ask(f"ways.name.{case.name}")
    in_order, named = case._replace(ordered=True), notation(case, slate)
    product = slate.times(*([n] * k if repetition else range(n, n - k, -1)))
    short = [slate.power(n, k)] if repetition else [slate.factorial(n)] if k == n else []
    why = "one_bench" if k == 1 else "again" if repetition else "all" if k == n else "one_fewer"
    slate.step(f"ways.{why}", notation(in_order, slate), product, *short, in_order.total, n=n)
    if not ordered and (k == 1 or not repetition):
        orders = slate.factorial(k)
        slate.step("ways.equal_piles", orders, slate.times(*range(k, 0, -1)), int(orders.value), n=k)
        divided = slate.over(in_order.total, int(orders.value))
        slate.step("ways.divide", named, slate.choose(n, k), divided, case.total)
    elif not ordered:
        sizes = sorted(Counter(map(anagrams, ways(case))).items(), reverse=True)
        slate.step("ways.unequal", in_order.total, slate.plus(*(slate.times(p, size) for size, p in sizes)))
        wrong = slate.over(in_order.total, slate.factorial(k))
        slate.step("ways.too_few", wrong, slate.decimal(wrong.value), k=k)
        example = ways(case)[1]
        code = "\N{WORD JOINER}".join(tallies(example, n))
        crew = {"crew": "".join(chr(ord("A") + each) for each in example), "code": code}
        row = slate.choose(n + k - 1, k)
        slate.step("ways.bars", named, row, case.total, k=k, n=n - 1, places=n + k - 1, **crew)
    slate.conclusion = slate.words("ways.ways" if ordered else "ways.crews", n=case.total)
    return slate.finished(case.total)


def spelling(word: str, lang: str) -> Working:
    slate, n = Slate(lang), len(word)
    repeats = {letter: times for letter, times in Counter(word).items() if times > 1}
    slate.ask("ways.name.anagrams" if repeats else "ways.name.permutations")
    orders = slate.factorial(n)
    slate.step("ways.told_apart", orders, int(orders.value), word=word)
    if repeats:
        swaps = slate.times(*map(slate.factorial, repeats.values()))
        listed = ", ".join(f"{times} {letter}" for letter, times in repeats.items())
        slate.step("ways.swaps", swaps, int(swaps.value), listed=listed)
        slate.step("ways.divide_anagrams", slate.over(orders, swaps), anagrams(word))
    slate.conclusion = slate.words("ways.anagrams", n=anagrams(word), word=word)
    return slate.finished(anagrams(word))


def pascal(n: int, k: int, lang: str) -> Working:
    slate = Slate(lang)
    slate.ask("ways.name.pascal")
    cell, last = slate.choose(n, k), text(lang, f"counting.viking.{max(n - 1, 0)}")
    if 0 < k < n:
        above = slate.choose(n - 1, k - 1), slate.choose(n - 1, k)
        added = slate.plus(*(int(each.value) for each in above))
        slate.step("ways.two_above", cell, slate.plus(*above), added, comb(n, k), last=last)
    else:
        slate.step("ways.everybody" if k else "ways.nobody", cell, 1)
    if n != 2 * k:
        slate.step("ways.mirror", cell, slate.choose(n, n - k))
    if n:
        slate.step("ways.row", slate.plus(*(comb(n, j) for j in range(n + 1))), slate.power(2, n), 2**n)
    slate.conclusion = slate.words("ways.crews", n=comb(n, k))
    return slate.finished(comb(n, k))


def packs(sizes: Sequence[int], hand: int, lang: str) -> Working:
    """Its answer is the share of packs with no twins."""
    slate, cards, families = Slate(lang), sum(sizes), len(sizes)
    every, lonely = comb(cards, hand), hands_without(tuple(sizes), 2, hand)[hand]
    slate.ask("ways.name.packs", cards=slate.cards(hand))
    slate.step("ways.packs", slate.choose(cards, hand), every, hand=hand, deck=cards)
    if hand > families:
        slate.step("ways.too_few_families", 0)
    elif len(set(sizes)) == 1:
        chosen = slate.times(slate.choose(families, hand), slate.power(sizes[0], hand))
        slate.step("ways.one_of_each", chosen, lonely, hand=hand, families=families)
    else:
        slate.step("ways.uneven_families", lonely)
    share = Fraction(lonely, every)
    slate.step("ways.share", slate.over(lonely, every), slate.decimal(share))
    slate.chance(share)
    return slate.finished(share)
