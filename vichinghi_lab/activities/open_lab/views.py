"""Why the answer is what it is: the sample space, the tree, the two-way table and the working."""

from ...charts import bags as charts
from ...charts.countings import projected
from ...locales import text
from .. import parts
from ..parts import Maybe, Part
from .problem import Outcome, Problem
from .reckoning import Reckoning
from .wording import group_name
from .working import legend, two_way, worked

VIEWS = ("space", "tree", "table", "working")
_ENLARGED = 480, 200  # a screen stretches a narrow drawing, and its numbers with it


def verdict(problem: Problem, outcome: Outcome, lang: str) -> charts.Verdict:
    good = bool(outcome.value) and not problem.quantity
    kind = "aside" if not outcome.given else "value" if problem.quantity else "yes" if good else "no"
    sign = str(outcome.value) if problem.quantity else "✓" * good
    return charts.Verdict(
        outcome.given, good, sign, text(lang, f"open_lab.verdict.{kind}", value=outcome.value)
    )


def answer_view(count: Reckoning, view: str, width: int, lang: str) -> Part:
    """The `view`, or else the first one that is small enough to draw."""
    table = two_way(count, lang)
    there = [
        each for each, has in zip(VIEWS, (count.has_space, count.has_tree, table, True), strict=True) if has
    ]
    why = text(lang, "open_lab.view.why")
    view, shown = view if view in there else there[0], list[Maybe]()
    if view == "table" and table:
        shown += [parts.words(line, "heading") for line in legend(count, lang)]
        pair = count.problem.pair
        how = f"{'not_' * pair.negated}{pair.join}" if pair else "given"
        shown += [parts.table(table), parts.words(text(lang, f"open_lab.table.{how}"), "muted")]
    elif view == "working":
        shown.append(parts.markup(worked(count, lang).html))
    else:
        shown.append(parts.chart((_space if view == "space" else _tree)(count, width, lang)))
    names = {each: text(lang, f"open_lab.view.{each}") for each in there}
    return parts.stack(
        parts.words(why, "title"),
        len(there) > 1 and parts.choice("view", "", names, value=view),
        parts.stack(*shown) | {"of": view},
    )


def for_the_wall(count: Reckoning, view: str, lang: str) -> Maybe:
    """The tree if that is the `view`, or else the sample space: whichever is small enough to draw."""
    if count.has_tree and (view == "tree" or not count.has_space):
        return parts.chart(projected(_tree, count, lang=lang, room=_ENLARGED))
    return count.has_space and parts.chart(projected(_space, count, lang=lang))


def wall_table(count: Reckoning, lang: str) -> Maybe:
    """The two-way table under what its letters stand for. A cell keeps only its first line."""
    if not (table := two_way(count, lang)):
        return None
    rows = ([cell.partition("\n")[0] for cell in row] for row in table)
    return parts.stack(*map(parts.words, legend(count, lang)), parts.table(rows)) | {"of": "two_way"}


def _space(count: Reckoning, width: int, lang: str) -> charts.Chart:
    problem = count.problem
    every = [(draw, verdict(problem, outcome, lang)) for draw, outcome in count.space]
    lettered = problem.pair is not None
    if lettered:
        signs = ("".join(name for name in "AB" if name in outcome.true) for _, outcome in count.space)
        every = [(draw, each._replace(sign=sign)) for (draw, each), sign in zip(every, signs, strict=True)]
    kept = [each for _, each in every if each.kept]
    said = [text(lang, "open_lab.space.all", n=len(every))]
    said += [text(lang, "open_lab.space.grid")] * count.has_grid
    said += [f"{line}." for line in legend(count, lang) if lettered]
    said += [text(lang, "open_lab.space.given", n=len(kept))] * bool(problem.given)
    said += [text(lang, "open_lab.space.good", good=sum(each.good for each in kept), kept=len(kept))] * (
        not problem.quantity
    )
    return charts.space(
        [item.art for item in problem.bag.items], every, count.has_grid, " ".join(said), width, lang
    )


def _tree(count: Reckoning, width: int, lang: str) -> charts.Chart:
    paths = [
        (
            [
                charts.Branch(group.art, group_name(group, count, lang), *odds)
                for group, odds in zip(path, count.branches(path), strict=True)
            ],
            verdict(count.problem, outcome, lang),
        )
        for path, _, outcome in count.paths
    ]
    said = [text(lang, "open_lab.tree.multiply")]
    if not count.problem.quantity:
        said.append(text(lang, f"open_lab.tree.{'given' if count.problem.given else 'add'}"))
    return charts.tree(paths, " ".join(said), width, lang)
