"""Colours by the part that they play, after Okabe and Ito's set for colour-blind readers.

web/chart/inks.css has the same ones, and a test holds the two together.
"""

from ..locales import BadInput

SERIES = tuple(f"series{n}" for n in range(6))  # rivals of equal rank, each with its own dash or shape

_INKS = {
    "ground": ("#ffffff", "#24211d"),
    "text": ("#1c2733", "#eef2f6"),
    "muted": ("#55626f", "#aab6c2"),
    "grid": ("#e6e1d6", "#403b34"),
    "sample": ("#4a9bd4", "#3585bf"),  # what was dealt or counted: bars
    "wash": ("#c9deee", "#34495a"),  # bands, and bars outside the event
    "exact": ("#b23a00", "#ffab70"),  # the mathematics: a solid line or dots
    "guess": ("#7a3e9d", "#d6a8f2"),  # the learner's guess: always dashed
    "mine": ("#f5b400", "#ffd23f"),  # the learner's own hands: always a star with a dark edge
    "dark": ("#1c2733", "#1c2733"),  # on cards and stars, which are light in every theme
    "light": ("#ffffff", "#ffffff"),
    "series0": ("#0067a5", "#62b8f0"),
    "series1": ("#c85200", "#ff9a57"),
    "series2": ("#00805e", "#3fd0a4"),
    "series3": ("#a84d86", "#eb9fcb"),
    "series4": ("#8a6a00", "#eadc5a"),
    "series5": ("#46525e", "#c3ccd5"),
}
THEMES = ("light", "dark")


def palette(theme: str = "light") -> dict[str, str]:
    if theme not in THEMES:
        raise BadInput("explorer.error.theme", given=theme)
    return {name: colours[THEMES.index(theme)] for name, colours in _INKS.items()}
