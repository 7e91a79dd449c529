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


@pytest.mark.parametrize("name", FILES)
def test_both_languages_have_the_same_keys_and_placeholders(name):
    english, italian = (tomllib.loads((FOLDER / lang / name).read_text("utf-8")) for lang in ("en", "it"))
    assert shape(english)
    assert shape(italian) == shape(english)


def test_in_italian_a_players_pack_is_never_called_a_deck():
    folder = Path(locales.__file__).parent / "it"
    pack = re.compile(r"\b(primo|ultimo|proprio|mio) mazzo\b|\bi mazzi\b", re.IGNORECASE)
    assert [path.name for path in folder.glob("*.toml") if pack.search(path.read_text("utf-8"))] == []
