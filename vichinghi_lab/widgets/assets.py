"""The files of web/, as the single script and the single style sheet that an anywidget takes."""

import posixpath
import re
from functools import cache
from importlib.resources import files

TABLE_STYLES = ("table/table.css", "table/play.css", "table/narrow.css", "table/sheets.css")
ACTIVITY_STYLES = (
    "question/question.css",
    "question/form.css",
    "question/paper.css",
    "chart/inks.css",
    "chart/chart.css",
    "activity/parts.css",
    "activity/controls.css",
    "activity/cards.css",
    "activity/crew.css",
    "activity/pieces.css",
    "activity/lesson.css",
    "activity/handing.css",
    "activity/editor.css",
)

_WEB = files("vichinghi_lab") / "web"
_IMPORT = re.compile(r"""^import\s*\{([^}]*)\}\s*from\s*["'](\.[^"']+)["'];?""", re.MULTILINE)
_DECLARATION = re.compile(
    r"^(export )?(?:(?:async )?function\b\*?|class\b|const\b|let\b|var\b) *([\w$]+|\{[^}]*\}|\[[^]]*\])",
    re.MULTILINE,
)
_DEFAULT = re.compile(r"^export default ", re.MULTILINE)
_NAME = re.compile(r"[\w$]+(?![\w$]|\s*:)")
_UNSUPPORTED = re.compile(
    r"^(import\b(?!\s*[.(]).*|export (?!default |async |function|class|const|let).*)", re.M
)


def _read(name: str) -> str:
    return _WEB.joinpath(*name.split("/")).read_text(encoding="utf-8")


@cache
def style(*names: str) -> str:
    """Those style sheets, one after another."""
    return "\n".join(map(_read, names))


@cache
def script(*names: str) -> str:
    """Those ES modules and all that they import, as one module whose only export is `default { render }`.

    anywidget loads a script from a blob URL, where a relative import cannot be resolved. Modules may use
    `import { a, b } from "./x.js"` and `export function/const/class`. Once joined they share one scope, so
    anything that would act differently joined and unjoined is a ValueError.
    """
    bodies: dict[str, str] = {}
    homes: dict[str, str] = {}
    exported: set[tuple[str, str]] = set()

    def add(name: str, importers: tuple[str, ...]) -> None:
        if name in importers:
            raise ValueError(f"these modules import each other: {' -> '.join((*importers, name))}")
        if name in bodies:
            return
        source = _read(name)
        for wanted, path in _IMPORT.findall(source):
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
            add(other, (*importers, name))
            for item in filter(None, map(str.strip, wanted.split(","))):
                if (other, item) not in exported:
                    raise ValueError(f"{name} imports {item!r}, which {other} does not export by that name")
        source = _IMPORT.sub("", source)
        if statement := _UNSUPPORTED.search(source):
            raise ValueError(f"{name}: cannot join {statement[0]!r}")
        for export, declared in _DECLARATION.findall(source):
            for item in _NAME.findall(declared):
                if homes.setdefault(item, name) != name:
                    raise ValueError(f"{homes[item]} and {name} both declare {item!r} at the top level")
                if export:
                    exported.add((name, item))
        bodies[name] = re.sub(r"^export (?!default )", "", source, flags=re.MULTILINE)

    for name in names:
        add(name, ())
    defaults = [name for name, body in bodies.items() if _DEFAULT.search(body)]
    if len(defaults) > 1:
        raise ValueError(f"more than one default export: {', '.join(defaults)}")
    ending = ""
    if defaults:
        add("internals.js", ())
        bodies[defaults[0]] = _DEFAULT.sub("const $widget = ", bodies[defaults[0]])
        ending = "export default forgivingLateness($widget);\n"
    return "".join(f"// {name}\n{body}\n" for name, body in bodies.items()) + ending
