"""Notebooks as users copied them from a release, run without Jupyter."""

import ast

import vichinghi_lab


def run(cells):
    """What each cell ends with."""
    names = {"__name__": "__main__"}
    for cell in cells:
        tree = ast.parse(cell)
        last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
        exec(compile(tree, "<cell>", "exec"), names)
        yield last and eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)


def kept(shown):
    """The learner's work that a widget holds, read through its public names."""
    if isinstance(shown, vichinghi_lab.Guess):
        return str(shown.value)
    if isinstance(shown, vichinghi_lab.Exercise | vichinghi_lab.Exercises):
        return shown.solved
    data = getattr(shown, "data", None)
    return {key: data[key] for key in ("guess", "guesses") if key in data} if isinstance(data, dict) else None
