import logging
from contextlib import ExitStack
from uuid import uuid4

import pytest

import harness
import vichinghi_lab
from vichinghi_lab.course import store


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.errors = []

    def emit(self, record):
        self.errors.append(self.format(record))


@pytest.fixture(autouse=True)
def callback_errors():
    """Errors that widgets caught and showed. A test that causes one on purpose clears this list."""
    handler = _Errors()
    logger = logging.getLogger("vichinghi_lab")
    logger.addHandler(handler)
    yield handler.errors
    logger.removeHandler(handler)
    assert not handler.errors, "\n".join(handler.errors)


@pytest.fixture(autouse=True)
def _fresh_user(monkeypatch, tmp_path_factory):
    """No remembered answers, and no language left over from another test."""
    monkeypatch.setenv("VICHINGHI_LAB_ANSWERS", str(tmp_path_factory.getbasetemp() / f"{uuid4()}.json"))
    monkeypatch.setattr(store, "_watchers", [])  # widgets that earlier tests left open
    yield
    vichinghi_lab.set_language(None)


@pytest.fixture
def answers_file(tmp_path, monkeypatch):
    """The pupil's file, in its usual place."""
    monkeypatch.delenv("VICHINGHI_LAB_ANSWERS", raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path / store.FILE_NAME


@pytest.fixture(scope="session")
def browser():
    with ExitStack() as stack:
        try:
            chromium = stack.enter_context(harness.chromium())
        except harness.NoBrowser as missing:
            harness.cannot_run(str(missing))
        yield chromium


@pytest.fixture(scope="session")
def lab(browser):
    with harness.Lab(browser) as running:
        yield running


@pytest.fixture(autouse=True)
def _tidy_lab(request):
    """Close the notebooks that a test opened, and check those that a wider fixture shares with it."""
    if "lab" not in request.fixturenames:
        yield
        return
    lab = request.getfixturevalue("lab")
    shared = list(lab.notebooks)
    yield
    lab.close([notebook for notebook in lab.notebooks if notebook not in shared])
    for notebook in lab.notebooks:
        notebook.check()


@pytest.fixture(autouse=True, scope="module")
def _close_shared_notebooks():
    yield
    for lab in harness.Lab.running:
        lab.close(lab.notebooks)
