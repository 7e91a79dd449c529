"""The manual's links lead somewhere, its examples run, and it names all that is promised."""

import inspect
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import vichinghi_lab
from vichinghi_lab.materials import make

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for path in [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
}
EXAMPLE = re.compile(r"```python\n(.*?)```", re.S)


def links(page):
    """The file and the anchor of each link that stays in the project."""
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", PAGES[page]):
        file, _, anchor = target.partition("#")
        yield Path(os.path.normpath((ROOT / page).parent / file)) if file else ROOT / page, anchor


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_to_a_file_and_its_heading(page):
    for path, anchor in links(page):
        assert path.exists()
        assert not anchor or anchor in anchors(path)


def test_the_index_lists_every_page_and_every_image_is_shown():
    assert set(DOCS.rglob("*.md")) - {path for path, _ in links("docs/README.md")} == {DOCS / "README.md"}
    assert set(DOCS.glob("images/*")) <= {path for page in PAGES for path, _ in links(page)}


@pytest.mark.parametrize("page", [page for page in PAGES if EXAMPLE.search(PAGES[page])])
def test_a_pages_examples_run_in_order_and_without_matplotlib(page, tmp_path):
    code = "\n".join([*EXAMPLE.findall(PAGES[page]), "import sys; print('matplotlib' in sys.modules)"])
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path).split()[-1] == b"False"


def test_the_reference_has_every_public_name_on_a_page_with_all_its_arguments():
    public = [("make", make), *((name, getattr(vichinghi_lab, name)) for name in vichinghi_lab.__all__)]
    for module in [thing for _, thing in public if inspect.ismodule(thing)]:
        public += [(name, getattr(module, name)) for name in module.__all__]
    reference = [DOCS / "code.md", *DOCS.glob("reference/*.md")]
    pages = [set(re.findall(r"\w+", path.read_text("utf-8"))) for path in reference]
    for name, thing in public:
        called = inspect.isfunction(thing) or (inspect.isclass(thing) and not issubclass(thing, Exception))
        words = {name, *(inspect.signature(thing).parameters if called else ())} - {"iterable"}
        assert any(words <= page for page in pages), name
