"""What the static site's builder does on an awkward computer, and says about what it built."""

import json
import tempfile
from argparse import Namespace
from pathlib import Path

import pytest

from vichinghi_lab.launcher import lite, pyodide
from vichinghi_lab.locales import BadInput


@pytest.mark.parametrize("locked", ["site", "temp"])
def test_a_folder_that_refuses_is_named_at_the_first_try(locked, tmp_path, monkeypatch):
    """Windows' `tempfile` would try again two billion times."""
    for name in ("site", "temp"):
        (tmp_path / name).mkdir()
    tried = []

    def refusing(real):
        def method(path, *args, **kwargs):
            if path.parent == tmp_path / locked:
                tried.append(path)
                raise PermissionError(13, "Access is denied")
            return real(path, *args, **kwargs)

        return method

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    monkeypatch.setattr(Path, "open", refusing(Path.open))
    monkeypatch.setattr(Path, "mkdir", refusing(Path.mkdir))
    with pytest.raises(BadInput, match=rf"Cannot write in .*{locked} \(Access is denied"):
        lite.run(Namespace(folder=tmp_path / "site", pyodide=str(tmp_path), no_plots=False, lang=None))
    assert len(tried) == 1
    assert not list((tmp_path / "temp").iterdir())


@pytest.mark.parametrize(("version", "told"), [("2.6.0rc1", "2.6.0rc1"), ("2.6.0", None)])
def test_a_numpy_that_is_not_a_finished_release_is_named(version, told, tmp_path):
    info = {"python": f"{pyodide.PYODIDE_PYTHON_VERSION}.2"}
    lock = {"info": info, "packages": {"numpy": {"version": version}}}
    (tmp_path / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
    assert pyodide.unfinished_numpy(tmp_path) == told
