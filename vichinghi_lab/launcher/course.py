"""Copy the course into a folder of the user's: `vichinghi-lab copy`."""

import argparse
import json
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..locales import BadInput, text

FOLDER = "vichinghi-course"
START_PAGES = {"en": "notebooks/en/00-start.ipynb", "it": "notebooks/it/00-inizio.ipynb"}
SETTINGS_FOLDER = ".jupyterlab/settings"
SETTINGS = {
    # Unless it has an answer, JupyterLab opens by asking whether it may fetch news.
    "apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension:plugin": {"defaultViewers": {"markdown": "Markdown Preview"}},
    # A cell that scrolls out of sight must stay in the page: a game may be going on in it.
    "notebook-extension:tracker": {"windowingMode": "none"},
}

_PACKAGE = Path(__file__).resolve().parents[1]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default=FOLDER, help=text(None, "launcher.help.folder"))
    parser.add_argument("--plans", action="store_true", help=text(None, "launcher.help.plans"))


def run(args: argparse.Namespace) -> int:
    install(Path(args.folder), plans=args.plans)
    return 0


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
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def install(folder: Path, *, plans: bool) -> Path:
    """Add to `folder` the files that it lacks, and say so. Returns its full path."""
    with writing(folder):
        folder = folder.expanduser().resolve()
        folder.mkdir(parents=True, exist_ok=True)
        # Even a complete copy is of no use if no work can be saved in it.
        tempfile.TemporaryFile(dir=folder).close()
        files = course_files(plans=plans)
        added = [name for name, path in files.items() if _create(folder / name, read(path, plans=plans))]
        for plugin, values in SETTINGS.items():
            name = f"@jupyterlab/{plugin.replace(':', '/')}.jupyterlab-settings"
            _create(folder / SETTINGS_FOLDER / name, json.dumps(values).encode())
    _trust([folder / name for name in added if name.endswith(".ipynb")])
    outcome = "kept" if not added else "copied" if len(added) == len(files) else "completed"
    print(text(None, f"launcher.course.{outcome}", folder=folder, n=len(added)))
    return folder


@contextmanager
def writing(folder: Path) -> Iterator[None]:
    """Word whatever stops us from writing in `folder`."""
    try:
        yield
    except (FileExistsError, NotADirectoryError) as error:
        raise BadInput("launcher.course.not_a_folder", path=error.filename or folder) from error
    except OSError as error:
        cause = error.strerror or error
        raise BadInput("launcher.course.cannot_write", folder=folder.absolute(), cause=cause) from error


def _create(path: Path, content: bytes) -> bool:
    """Write a file unless it is there."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() or path.is_symlink():
        return False
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:
        # Half a file would be kept for ever, as if it were the user's work.
        path.unlink()
        raise
    return True


def _trust(notebooks: list[Path]) -> None:
    """Sign what we have just written, as `jupyter trust` does. Unsigned notebooks still run."""
    if not notebooks:
        return
    import nbformat
    from nbformat.sign import NotebookNotary

    with suppress(OSError, sqlite3.Error):
        notary = NotebookNotary()
        for path in notebooks:
            notary.sign(nbformat.read(path, as_version=4))
        notary.store.close()
