"""The course's files as the package has them, and what may be put back in a user's copy of a notebook."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from ..storage import write

Notebook = dict[str, Any]
Code = dict[str, dict[str, str]]
"""The text of cells, by the name of a notebook and then by the cell's id."""

_PACKAGE = Path(__file__).resolve().parents[1]
_NOT_A_NOTEBOOK = (ValueError, TypeError, KeyError, AttributeError, RecursionError)


def course_files(*, plans: bool) -> dict[str, Path]:
    """Each file of the course, by its path in a copy: pupils' notebooks/, and teachers' lessons/."""
    # A wheel has the course inside the package; a checkout has it beside the package.
    root = _PACKAGE / "_course" if (_PACKAGE / "_course").is_dir() else _PACKAGE.parent
    folders = ("notebooks", "lessons") if plans else ("notebooks",)
    found = {path.relative_to(root): path for name in folders for path in sorted((root / name).rglob("*"))}
    return {
        name.as_posix(): path
        for name, path in found.items()
        # Running a notebook in a checkout leaves checkpoints, and answers in vichinghi-* files.
        if path.is_file() and not any(part.startswith((".", "__", "vichinghi-")) for part in name.parts)
    }


def read(path: Path, *, plans: bool) -> bytes:
    """A file of the course. Without the plans, a notebook loses the cells that point to them."""
    if plans or path.suffix != ".ipynb":
        return path.read_bytes()
    notebook = json.loads(path.read_bytes())
    notebook["cells"] = [c for c in notebook["cells"] if "teachers" not in c["metadata"].get("tags", ())]
    return _encode(notebook)


def fingerprint(name: str, content: bytes) -> str:
    """What a person wrote in a file. Line ends, empty cells and what Jupyter adds by itself do not count."""
    if name.endswith(".ipynb"):
        with suppress(*_NOT_A_NOTEBOOK):
            cells = [(cell["cell_type"], _source(cell).strip()) for cell in json.loads(content)["cells"]]
            content = json.dumps([cell for cell in cells if cell[1]]).encode()
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def lessons_in(folder: Path) -> dict[str, tuple[Notebook, Notebook]]:
    """The notebooks in `folder` that have a green button, by name: as they are there, and in the package."""
    plans = (folder.absolute().parent.parent / "lessons").is_dir()
    found = {}
    for source in course_files(plans=True).values():
        copy = folder / source.name
        with suppress(OSError, *_NOT_A_NOTEBOOK):
            if (
                source.suffix == ".ipynb"
                and not copy.samefile(source)
                and b"start_button" in source.read_bytes()
            ):
                theirs, ours = json.loads(copy.read_bytes()), json.loads(read(source, plans=plans))
                # A notebook of the user's own may have the same name, but not the same cells.
                if _code_cells(theirs).keys() & _code_cells(ours).keys():
                    found[source.name] = theirs, ours
    return found


def restore(path: Path) -> str:
    """Put a lesson back as the package has it. Returns the name of the copy that keeps any changes, or ""."""
    theirs, ours = lessons_in(path.parent)[path.name]
    kept = ""
    if fingerprint(path.name, _encode(theirs)) != fingerprint(path.name, _encode(ours)):
        copies = (path.with_suffix(f".changed-{n}.ipynb") for n in count(1))
        copy = next(copy for copy in copies if not copy.exists())
        write(copy, path.read_bytes())
        kept = copy.name
    write(path, _encode(ours))
    trust([path])
    return kept


def edited_code(folder: Path) -> Code:
    """What stands in the cells that are meant for a learner's code, where it is not the lesson's own."""
    code: Code = {}
    for name, (theirs, ours) in lessons_in(folder).items():
        for key, cell, original in _learners_cells(theirs, ours):
            if _source(cell) != _source(original):
                code.setdefault(name, {})[key] = _source(cell)
    return code


def put_code(folder: Path, code: Code) -> None:
    """Write `code` into the learner's cells, and the lesson's own into those that it does not name."""
    for name, (theirs, ours) in lessons_in(folder).items():
        changed = False
        for key, cell, original in _learners_cells(theirs, ours):
            wanted = code.get(name, {}).get(key, _source(original))
            if _source(cell) != wanted:
                cell.update(source=wanted.splitlines(keepends=True), outputs=[], execution_count=None)
                changed = True
        if changed:
            was_trusted = _is_trusted(folder / name)
            write(folder / name, _encode(theirs))
            trust([folder / name] if was_trusted else [])


def trust(paths: list[Path]) -> None:
    """Sign what we have just written, as `jupyter trust` does. Unsigned notebooks still run."""
    for path in paths:
        _ask_notary("sign", path)


def _is_trusted(path: Path) -> bool:
    return bool(_ask_notary("check_signature", path))


def _ask_notary(what: str, path: Path) -> object:
    import sqlite3

    import nbformat
    from nbformat.sign import NotebookNotary

    with suppress(OSError, sqlite3.Error, nbformat.ValidationError, *_NOT_A_NOTEBOOK):
        notary = NotebookNotary()
        try:
            return getattr(notary, what)(nbformat.read(path, as_version=4))
        finally:
            notary.store.close()
    return None


def _learners_cells(theirs: Notebook, ours: Notebook) -> Iterable[tuple[str, Any, Any]]:
    """A cell is the learner's if the lesson shows its code. The others are the teacher's to change."""
    cells = _code_cells(theirs)
    for key, original in _code_cells(ours).items():
        if key in cells and "jupyter" not in original["metadata"]:
            yield key, cells[key], original


def _code_cells(notebook: Notebook) -> dict[str, Any]:
    return {cell.get("id"): cell for cell in notebook["cells"] if cell["cell_type"] == "code"}


def _source(cell: Any) -> str:
    return "".join(cell.get("source", ""))


def _encode(notebook: Notebook) -> bytes:
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode(errors="backslashreplace")
