"""A newer package meets a course folder that exists."""

import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_notebook, new_output, new_raw_cell

from vichinghi_lab.__main__ import main
from vichinghi_lab.course import notebooks
from vichinghi_lab.launcher import course

SAMPLES = Path(__file__).parents[1] / "samples"
START = course.START_PAGES["en"]


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))


@pytest.fixture
def ship(tmp_path, monkeypatch, capsys):
    """Make a package with these files, each given as its text, and copy its course. Returns what was said."""
    monkeypatch.setattr(notebooks, "_PACKAGE", tmp_path / "package" / "vichinghi_lab")

    def ship(files, *options):
        for name, source in files.items():
            path = tmp_path / "package" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            notebook = nbformat.writes(new_notebook(cells=[new_code_cell(source, id="c0")]))
            path.write_text(notebook if name.endswith(".ipynb") else source, encoding="utf-8", newline="\n")
        assert main(["copy", "mine", *options]) == 0
        return capsys.readouterr().out

    return ship


def read(name):
    return nbformat.read(Path("mine", name), as_version=4)


def run_and_save(name, *more_cells):
    notebook = read(name)
    code = next(cell for cell in notebook.cells if cell.cell_type == "code")
    code.update(execution_count=7, outputs=[new_output("stream", text="hello")])
    code.metadata.trusted, notebook.metadata.language_info = True, {"name": "python", "version": "3.13"}
    notebook.cells += [new_code_cell(""), *more_cells]
    nbformat.write(notebook, Path("mine", name))


def test_unchanged_files_are_renewed_changed_ones_are_kept_and_both_are_named(ship):
    ran, edited, same, plan = names = [*(f"notebooks/{n}.ipynb" for n in "abc"), "lessons/a.md"]
    ship(dict.fromkeys(names, "first\nedition"), "--plans")
    run_and_save(ran)
    run_and_save(edited, new_code_cell("mine"))
    run_and_save(same)
    Path("mine", plan).write_bytes(b"first\r\nedition")
    untouched = {name: read(name) for name in (edited, same)}
    renewed, kept = ship(dict.fromkeys([ran, edited, plan], "second")).split("Kept 1 file")
    assert [[name for name in names if name in said] for said in (renewed, kept)] == [[ran, plan], [edited]]
    assert read(ran).cells[0].source == Path("mine", plan).read_text(encoding="utf-8") == "second"
    assert NotebookNotary().check_signature(read(ran))
    assert {name: read(name) for name in untouched} == untouched
    assert "untouched" in ship({})


@pytest.mark.parametrize("damaged", [False, True])
def test_a_file_is_renewed_only_on_the_word_of_a_sound_manifest(ship, damaged):
    for name in (course.MANIFEST, "lessons/a.md"):
        Path("mine", name).parent.mkdir(parents=True)
    Path("mine/lessons/a.md").write_text("first", encoding="utf-8")
    manifest = (SAMPLES / "course-manifest-v1.json").read_bytes()
    Path("mine", course.MANIFEST).write_bytes(manifest[:50] if damaged else manifest)
    ship({"lessons/a.md": "second"})
    assert Path("mine/lessons/a.md").read_text(encoding="utf-8") == ("first" if damaged else "second")


@pytest.mark.parametrize("changed", [False, True])
def test_a_folder_of_the_first_release_is_known_without_a_manifest(changed):
    Path("mine", START).parent.mkdir(parents=True)
    shutil.copy(SAMPLES / "course-v1/00-start.ipynb.json", Path("mine", START))
    run_and_save(START, *[new_raw_cell("mine")] * changed)
    before = read(START)
    main(["copy", "mine", "--plans"])
    newest = nbformat.read(notebooks.course_files(plans=True)[START], as_version=4)
    assert read(START) == (before if changed else newest)


def test_a_folder_from_another_computer_is_signed_where_it_is_just_as_we_wrote_it(ship, monkeypatch):
    files = {"notebooks/en/same.ipynb": "1", "notebooks/en/other.ipynb": "2"}
    ship(files)
    other = read("notebooks/en/other.ipynb")
    other.cells[0].outputs = [new_output("display_data", {"text/html": "<script></script>"})]
    nbformat.write(other, "mine/notebooks/en/other.ipynb")
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(Path("another computer").absolute()))
    assert main(["copy", "mine"]) == 0
    assert [NotebookNotary().check_signature(read(name)) for name in files] == [True, False]
