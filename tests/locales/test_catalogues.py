"""Whatever can be said in one language can be said in the other."""

import re
import tomllib
from pathlib import Path
from string import Formatter

import pytest

from vichinghi_lab import locales

FOLDER = Path(locales.__file__).parent
FILES = sorted({path.name for lang in locales.LANGUAGES for path in (FOLDER / lang).glob("*.toml")})
# Words to recognise in people's files: one language may have more synonyms than the other.
VOCABULARIES = (".words.",)


def placeholders(sentence):
    try:
        return {name for _, name, _, _ in Formatter().parse(sentence) if name is not None}
    except ValueError:  # TeX, which is looked up and never filled in.
        return set()


def shape(entry, key=""):
    """{key: the names that the sentence there takes}, for every sentence under `entry`."""
    if isinstance(entry, dict) and set(entry) == {"one", "other"}:
        # One language may write "a card" where the other writes "{n} carta".
        return {key: placeholders(entry["one"]) | placeholders(entry["other"]) | {"n"}}
    if isinstance(entry, list) and key.startswith(VOCABULARIES):
        return {key: list}
    if isinstance(entry, dict | list):
        items = entry.items() if isinstance(entry, dict) else enumerate(entry)
        return {k: names for step, inner in items for k, names in shape(inner, f"{key}.{step}").items()}
    return {key: placeholders(entry) if isinstance(entry, str) else type(entry)}


@pytest.mark.parametrize("lang", [lang for lang in locales.LANGUAGES if lang != "en"])
@pytest.mark.parametrize("name", FILES)
def test_every_language_has_the_keys_and_placeholders_of_english(name, lang):
    english, other = (tomllib.loads((FOLDER / each / name).read_text("utf-8")) for each in ("en", lang))
    assert shape(english)
    assert shape(other) == shape(english)


def test_italian_has_one_name_for_a_value_that_is_counted_and_not_measured():
    """It is "teorico", as in the textbooks."""
    other = re.compile(r"\b(probabilità|media|valor[ei]|distribuzione) esatt[aoei]\b", re.IGNORECASE)
    assert [
        path.name for path in (FOLDER / "it").glob("*.toml") if other.search(path.read_text("utf-8"))
    ] == []
