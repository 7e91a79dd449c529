"""A language needs only its folder of words. The one made here is English with a ring on every "a"."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import vichinghi_lab

USE = """
import gzip, json
from harness.lessons import do_step, page_of, words
from vichinghi_lab import Deck, Lesson, Table, chance, materials
from vichinghi_lab.__main__ import main
from vichinghi_lab.launcher import course, generate
from vichinghi_lab.locales import resolve
from vichinghi_lab.room import pages
from vichinghi_lab.site.pages import site_files

assert resolve() == resolve("Ringish") == "xx" and "åbout" in chance(0.297)
page = page_of(4, lang="xx")
for place in range(len(page.lesson.steps)):
    page.do_go(place)
    do_step(page)
    assert "å" in words(page)
notebook = generate.notebook_of(Lesson.load(4), "xx")
assert 'set_language(\\\\"xx\\\\")' in notebook and "cåptåin" in notebook
assert course.START_PAGES["xx"].startswith("notebooks/xx/")
assert Table()._screen.kit()["languages"]["xx"] == "Ringish"
assert "Ringish" in pages.pupil_page("it") and "å" in pages.teacher_page("xx").replace("\\\\u00e5", "å")
assert "Ringish" in site_files([], {}, {})["xx/index.html"].decode()
assert main(["print", "worksheet", "--lesson", "4", "--lang", "xx"]) == 0
"""


def ringed(catalogue):
    def sentence(found):
        return re.sub(r"(\{[^}]*\}|`[^`]*`|\\\w+)|a", lambda each: each[1] or "å", found[0])

    # The words to recognise in answers and files are patterns, and stay as they are.
    tables = re.split(r"(?m)^(?=\[)", catalogue)
    return "".join(
        t if t.startswith("[words") else re.sub(r'"(?:[^"\\\n]|\\.)*"', sentence, t) for t in tables
    )


def test_a_folder_of_words_is_spoken_in_notebook_room_site_and_on_paper(tmp_path):
    package = tmp_path / "vichinghi_lab"
    shutil.copytree(Path(vichinghi_lab.__file__).parent, package)
    (new := package / "locales" / "xx").mkdir()
    for path in (package / "locales" / "en").glob("*.toml"):
        (new / path.name).write_text(ringed(path.read_text("utf-8")), "utf-8")
    (new / "language.toml").write_text('name = "Ringish"\ncalled = "ringish"\nseparator = ";"\n')
    paths = os.pathsep.join(map(str, (tmp_path, Path(__file__).parents[1])))
    settings = os.environ | {"LANGUAGE": "xx_XX", "PYTHONPATH": paths, "PYTHONUTF8": "1"}
    done = subprocess.run([sys.executable, "-c", USE], cwd=tmp_path, env=settings, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    assert list(tmp_path.rglob("*.pdf"))
