"""Copy the course into a folder of the user's, and keep that copy up to date: `vichinghi-lab copy`."""

import argparse
import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..course.notebooks import course_files, fingerprint, read, trust
from ..locales import LANGUAGES, BadInput, text
from ..storage import can_write, write

FOLDER = "vichinghi-course"
START_PAGES = {lang: f"notebooks/{lang}/{text(lang, 'lesson.notebook.start')}.ipynb" for lang in LANGUAGES}
SETTINGS_FOLDER = ".jupyterlab/settings"
SETTINGS = {
    # Unless it has an answer, JupyterLab opens by asking whether it may fetch news.
    "apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension:plugin": {"defaultViewers": {"markdown": "Markdown Preview"}},
    # A cell that scrolls out of sight must stay in the page: a game may be going on in it.
    "notebook-extension:tracker": {"windowingMode": "none"},
}
MANIFEST = ".jupyterlab/course.json"
FORMAT = "vichinghi-lab course"
VERSION = 1

Editions = dict[str, str]
"""Every form in which one file was given out: the hash of its bytes, by its `fingerprint`."""

# Version 0.1.0 left no manifest in its folders, so the package carries the one that they would have.
_FIRST_MANIFEST = Path(__file__).with_name("course-0.1.0.json")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default=FOLDER, help=text(None, "launcher.help.folder"))
    parser.add_argument("--plans", action="store_true", help=text(None, "launcher.help.plans"))


def run(args: argparse.Namespace) -> int:
    install(Path(args.folder), plans=args.plans)
    return 0


def install(folder: Path, *, plans: bool) -> Path:
    """Add the files that `folder` lacks, renew the unchanged ones, and say so. Returns its full path."""
    done: dict[str, list[str]] = defaultdict(list)
    with writing(folder):
        folder = folder.expanduser().resolve()
        folder.mkdir(parents=True, exist_ok=True)
        # Even a complete copy is of no use if no work can be saved in it.
        can_write(folder)
        known = _manifest(_FIRST_MANIFEST) | _manifest(folder / MANIFEST)
        wanted = course_files(plans=plans)
        has_plans = plans or (folder / "lessons").is_dir()
        for name, source in course_files(plans=has_plans).items():
            if name in wanted or (folder / name).exists():
                outcome = _update(folder / name, read(source, plans=has_plans), known.setdefault(name, {}))
                done[outcome].append(name)
        for plugin, values in SETTINGS.items():
            name = f"@jupyterlab/{plugin.replace(':', '/')}.jupyterlab-settings"
            _create(folder / SETTINGS_FOLDER / name, json.dumps(values).encode())
        if known != _manifest(folder / MANIFEST):
            write(
                folder / MANIFEST, json.dumps({"format": FORMAT, "version": VERSION, "files": known}).encode()
            )
    # A folder that came on a USB stick was signed for another computer.
    ours = done["added"] + done["renewed"] + done["ours"]
    trust([folder / name for name in ours if name.endswith(".ipynb")])
    _report(folder, done)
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


def _update(path: Path, content: bytes, editions: Editions) -> str:
    """Bring one file up to date if that loses nothing, and add this edition to those given out."""
    ours, edition = fingerprint(path.name, content), hashlib.sha256(content).hexdigest()[:16]
    before, editions[ours] = dict(editions), edition
    if _create(path, content):
        return "added"
    if path.is_symlink() or not path.is_file():
        return "same"
    try:
        there = path.read_bytes()
        theirs = fingerprint(path.name, there)
        if there == content:
            return "ours"
        if before.get(theirs) == edition:
            return "same"
        if theirs != ours and theirs not in before:
            return "same" if before.get(ours) == edition else "changed"
        write(path, content)
    except PermissionError:
        # One file that is locked is no reason to refuse a lesson. The next start tries again.
        editions.clear()
        editions.update(before)
        return "locked"
    return "renewed"


def _report(folder: Path, done: dict[str, list[str]]) -> None:
    listed = [outcome for outcome in ("renewed", "changed", "locked") if done[outcome]]
    if not done["added"]:
        outcome = "found" if listed else "kept"
    else:
        outcome = "added" if listed else "completed" if done["same"] or done["ours"] else "copied"
    print(text(None, f"launcher.course.{outcome}", folder=folder, n=len(done["added"])))
    for outcome in listed:
        print(text(None, f"launcher.course.{outcome}", n=len(done[outcome])), *done[outcome], sep="\n  ")


def _manifest(path: Path) -> dict[str, Editions]:
    """A manifest that cannot be read vouches for no file, so none is overwritten on its word."""
    with suppress(OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        saved = json.loads(path.read_bytes())
        if (saved["format"], saved["version"]) == (FORMAT, VERSION):
            return {name: dict(editions) for name, editions in saved["files"].items()}
    return {}


def _create(path: Path, content: bytes) -> bool:
    """Write a file unless it is there."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() or path.is_symlink():
        return False
    write(path, content)
    return True
