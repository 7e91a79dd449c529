"""What goes into a site, and where it may be put."""

import gzip
import io
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from vichinghi_lab.__main__ import main
from vichinghi_lab.course import bank
from vichinghi_lab.locales import LANGUAGES
from vichinghi_lab.site import pages, runtime

OWN = Path(__file__).parents[1] / "samples" / "lesson-v1.json"


def test_every_lesson_has_a_page_in_each_language_and_files_of_one_name_get_two(tmp_path):
    twin = shutil.copy(OWN, tmp_path)
    files = pages.site_files(pages.stops_of([OWN, OWN, twin]), {}, {})
    folders = [
        "",
        "play/",
        "homework/",
        *(f"{n}/" for n in bank.LESSONS),
        "own-lesson-v1/",
        "own-lesson-v1-2/",
    ]
    wanted = {"index.html", *(f"{lang}/{folder}index.html" for lang in LANGUAGES for folder in folders)}
    assert {name for name in files if name.endswith(".html")} == wanted
    assert "Astrid dice che i gemelli" in files["en/own-lesson-v1/index.html"].decode().split("<main")[1]


@pytest.mark.parametrize("mark", ["notes.txt", ".vichinghi-site"])
def test_a_folder_with_other_files_or_the_notebooks_site_is_left_alone(mark, tmp_path, capsys):
    (tmp_path / mark).touch()
    assert main(["site", str(tmp_path), "--lang", "en", "--pyodide", "nowhere"]) == 1
    assert "already holds other files" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == [mark]


def test_a_bad_lesson_file_is_refused_before_anything_is_fetched(tmp_path, capsys):
    (tmp_path / "mine.json").write_text("{", encoding="utf-8")
    words = ["site", str(tmp_path / "site"), "--pyodide", "nowhere", "--lesson", str(tmp_path / "mine.json")]
    assert main(words) == 1
    assert "nowhere" not in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_without_node_the_python_goes_as_source_and_needs_nothing_that_is_left_out(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        (tmp_path / name).touch()
    for name in ("python_stdlib.zip", "numpy.whl"):
        ZipFile(tmp_path / name, "w").close()
    python, compiled = runtime.packed(tmp_path, "numpy.whl")
    assert not compiled
    names = ZipFile(io.BytesIO(gzip.decompress(python["course"]))).namelist()
    shown = [name for name in names if name.split("/")[1] in ("activities", "course") and name.endswith("y")]
    modules = [name.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for name in shown]
    teachers = ("printer", "exam_form", "editor", "lesson_form", "class_desk", "grid", "as_notebook")
    modules = [name for name in modules if not name.endswith(teachers)]
    code = f"""if True:
        import sys
        before = set(sys.modules)
        sys.path.insert(0, "course.zip")
        import vichinghi_lab.site.visit, {", ".join(modules)}
        assert "course.zip" in vichinghi_lab.__file__
        print(*set(sys.modules) - before)
    """
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert "numpy.random" in (loaded := done.stdout.split()), done.stderr
    assert not [name for name in loaded if not runtime.is_needed(name.replace(".", "/") + ".py")]
