"""The words in brackets that `chance` puts after a percentage. They are rougher than any typed number."""

import re
from fractions import Fraction

from ...locales import LANGUAGES, lookup
from .vocabulary import plain

_NUMBERS = {r"\{few\}": r"(?P<few>\d)", r"\{n\}": r"(?P<n>[1-9]\d*(?:[, ]\d{3})*)(?:[.,](?P<tenths>\d))?"}


def split(typed: str) -> tuple[str, Fraction] | None:
    """What stands before such words, and the chance that they tell.

    >>> split("99.9% (all but about 1 in 1,040)")
    ('99.9%', Fraction(1039, 1040))
    """
    if not (found := re.fullmatch(r"\s*['\"]?(.*%)\s*\(([^()]+)\)['\"]?\s*", typed)):
        return None
    words = plain(found[2])
    for lang in LANGUAGES:
        for value, sure in lookup(lang, "numbers.sure").items():
            if words == plain(sure):
                return found[1], Fraction(value)
        for kind in ("one_in", "few_in", "all_but"):
            for template in lookup(lang, f"numbers.{kind}").values():
                pattern = re.escape(plain(template))
                for name, number in _NUMBERS.items():
                    pattern = pattern.replace(name, number)
                if told := re.fullmatch(pattern, words):
                    every = int(re.sub(r"\D", "", told["n"])) + Fraction(int(told["tenths"] or 0), 10)
                    share = int(told.groupdict().get("few", 1)) / every
                    return found[1], 1 - share if kind == "all_but" else share
    return None


def fits(told: Fraction, value: Fraction) -> bool:
    """As near as "about 9 in 10" is to 85%, which is the roughest that `chance` writes."""
    return abs(told - value) <= min(value, 1 - value) / 3
