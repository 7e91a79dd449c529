"""A step as the code of a notebook's cell, with its sentences written in."""

import ast
import inspect
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..locales import lookup, text
from .cells import Cell, Code, deck_named
from .lesson import Lesson
from .step import Step

_WIDTH = 110
_ESCAPES = {'"': '\\"', "\\": "\\\\"}


def source_of(lesson: Lesson, step: Step, lang: str) -> str:
    """It is "" for a story."""
    if step.make:
        return _laid_out(_body(step, lang))
    if (cell := step.cell(lang)) is None:
        return ""
    if step.kind == "game":
        return _laid_out(f"table = {_table(step, lang)}\ntable")
    if step.kind == "explorer" and (step.deck or lesson.game_before(step)):
        cell = replace(cell, args=(deck_named(step.deck) if step.deck else Code("table"),))
    return _laid_out(repr(cell))


def _table(step: Step, lang: str) -> Cell:
    options = dict(step.options)
    if plans := options.pop("plans", None):
        level = options.pop("level", "medium")
        bots = [Cell("Bot", (level,), {"strategy": Code(f"strategies.{plan}")}) for plan in plans]
        options = {"players": [text(lang, "lesson.you"), *bots], **options}
    deck = {} if step.deck in (None, "standard") else {"deck": deck_named(step.deck)}
    return Cell("Table", (), deck | options)


def _body(step: Step, lang: str) -> str:
    """The function's arguments as lines to change, then its statements, with no `say` and no `return`."""
    assert step.make
    function, lines = _definition(step.make), []
    for name, parameter in list(inspect.signature(step.make).parameters.items())[1:]:
        if callable(rule := parameter.default):
            arguments = ", ".join(inspect.signature(rule).parameters)
            statements = (f"    {ast.unparse(each)}" for each in _definition(rule).body)
            lines += [f"def {name}({arguments}):", *statements, ""]
        else:
            lines.append(f"{name} = {rule!r}")
    lines += [""] * bool(lines)
    written = inspect.getsource(step.make)
    for statement in function.body:
        node = statement.value if isinstance(statement, ast.Return) and statement.value else statement
        if not isinstance(node, ast.ImportFrom):
            lines.append(_with_words(written, node, step.key, lang))
        elif not node.level:  # what a relative import gives, the notebook's first cell has
            lines[:0] = [ast.unparse(node), ""]
    if ast.unparse(function.returns or function) == "str":
        lines[-1] = f"print({lines[-1]})"
    elif step.kind != "code":
        lines[-1] = f"{lines[-1][:-1].rstrip().rstrip(',')}, saved_as={step.name!r})"
    return "\n".join(lines)


def _definition(function: Any) -> Any:
    return ast.parse(inspect.getsource(function)).body[0]


def _with_words(written: str, node: ast.AST, key: str, lang: str) -> str:
    code = str(ast.get_source_segment(written, node)).replace("\n    ", "\n")
    for call in ast.walk(node):
        if isinstance(call, ast.Call) and ast.unparse(call.func) == "say":
            holes = {each.arg: f"{{{ast.unparse(each.value)}}}" for each in call.keywords if each.arg}
            sentence = lookup(lang, f"{key}.{ast.literal_eval(call.args[0])}")
            said = str(ast.get_source_segment(written, call)).replace("\n    ", "\n")
            code = code.replace(said, "f" * bool(holes) + _quoted(sentence).format_map(holes))
    return code


def _quoted(words: str) -> str:
    return '"' + "".join(_ESCAPES.get(c) or (c if c.isprintable() else ascii(c)[1:-1]) for c in words) + '"'


def _laid_out(code: str) -> str:
    """With double quotes, and a line that is too long broken at its arguments or between its words."""
    lines: list[str] = []
    end = 1
    for statement in ast.parse(code).body:
        lines += [""] * (statement.lineno - end - 1)
        end = statement.end_lineno or end
        if isinstance(statement, ast.Assign | ast.Expr):
            targets = getattr(statement, "targets", ())
            lead = "".join(f"{ast.get_source_segment(code, target)} = " for target in targets)
            lines += _broken(code, statement.value, "", lead, "")
        else:
            lines.append(str(ast.get_source_segment(code, statement)))
    return "\n".join(lines)


def _broken(code: str, node: ast.AST, indent: str, lead: str, tail: str) -> Iterator[str]:
    flat, deeper = _flat(code, node), indent + "    "
    if len(line := f"{indent}{lead}{flat}{tail}") <= _WIDTH:
        yield line
    elif inside := _inside(code, node):
        opening, items, closing = inside
        yield f"{indent}{lead}{opening}"
        for label, item in items:
            yield from _broken(code, item, deeper, label, ",")
        yield f"{indent}{closing}{tail}"
    elif flat.startswith(('"', 'f"')) and isinstance(node, ast.Constant | ast.JoinedStr):
        yield f"{indent}{lead}("
        yield from (deeper + piece for piece in _pieces(flat, _WIDTH - len(deeper) - 3))
        yield f"{indent}){tail}"
    else:
        yield line


def _flat(code: str, node: ast.AST) -> str:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return _quoted(node.value)
    if inside := _inside(code, node):
        return inside[0] + ", ".join(label + _flat(code, item) for label, item in inside[1]) + inside[2]
    return str(ast.get_source_segment(code, node))


def _inside(code: str, node: ast.AST) -> tuple[str, list[tuple[str, Any]], str] | None:
    """The brackets of a call, a list or a dict, and its items with what stands before each."""
    if isinstance(node, ast.Call) and not any(isinstance(each, ast.GeneratorExp) for each in node.args):
        named = [(f"{each.arg}=" if each.arg else "**", each.value) for each in node.keywords]
        return f"{_flat(code, node.func)}(", [*(("", each) for each in node.args), *named], ")"
    if isinstance(node, ast.List):
        return "[", [("", each) for each in node.elts], "]"
    if isinstance(node, ast.Dict):
        keys = (f"{_flat(code, key)}: " if key else "**" for key in node.keys)
        return "{", list(zip(keys, node.values, strict=True)), "}"
    return None


def _pieces(literal: str, room: int) -> Iterator[str]:
    formatted = literal.startswith("f")
    word = r"(?:\{[^{}]*\}|[^ ])* *" if formatted else r"[^ ]* *"
    pieces = [""]
    for each in re.findall(word, literal[1 + formatted : -1]):
        if pieces[-1] and len(pieces[-1] + each) > room:
            pieces.append("")
        pieces[-1] += each
    return (f'{"f" * (formatted and "{" in piece)}"{piece}"' for piece in pieces)
