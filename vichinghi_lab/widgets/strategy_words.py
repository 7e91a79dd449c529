"""The strategy lab's table of results, and its pictures of boards."""

from collections.abc import Callable, Mapping, Sequence
from html import escape
from typing import Any

from .. import strategies
from ..locales import numbers, text
from ..play.race import LONE_FOR_EACH_REAL
from .explorer_readout import paragraph


def results_table(rows: Sequence[Mapping[str, Any]], lang: str) -> str:
    def cell(estimate: Sequence[float] | None, written: Callable[[float], str]) -> str:
        if not estimate:
            return "<td>–</td>"
        value, low, high = map(written, estimate)
        interval = text(lang, "race.table.interval", low=low, high=high)
        return f"<td><b>{escape(value)}</b><small>{escape(interval)}</small></td>"

    rival = strategies.name(strategies.always, lang)
    head = "".join(
        f'<th scope="col">{escape(text(lang, f"race.table.{column}", rival=rival))}</th>'
        for column in ("name", "exact", "simulated", "turns", "win_rate")
    )
    body = "".join(
        f'<tr><th scope="row">{escape(row["name"])}</th><td><b>{numbers.decimal(row["exact"], lang)}</b></td>'
        + cell(row["simulated"], lambda turns: numbers.decimal(turns, lang))
        + cell(row["turns"], lambda turns: numbers.decimal(turns, lang, 1))
        + cell(row["win_rate"], lambda rate: numbers.percent(rate, lang))
        + "</tr>"
        for row in rows
    )
    foot = paragraph(text(lang, "race.table.foot", lone=LONE_FOR_EACH_REAL), "vk-muted")
    return f'<table class="vk-results"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{foot}'


def board_svg(pairs: int, triplets: int) -> str:
    """Three rows of three places, filled or empty. Its colours suit both themes."""
    rows = [*[3] * triplets, *[2] * pairs, 0, 0, 0][:3]
    places = "".join(
        f'<rect x="{1 + 15 * at}" y="{1 + 18 * row}" width="12" height="15" rx="2" '
        + ('fill="#e9a820"/>' if at < cards else 'fill="none" stroke-dasharray="2 2"/>')
        for row, cards in enumerate(rows)
        for at in range(3)
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 44 53" stroke="#94805c">{places}</svg>'
