import logging
import os
import warnings
from contextlib import ExitStack

import pytest

import harness
import vichinghi_lab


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
def _no_chosen_language():
    yield
    vichinghi_lab.set_language(None)


@pytest.fixture(scope="session")
def browser():
    with ExitStack() as stack:
        try:
            chromium = stack.enter_context(harness.chromium())
        except harness.NoBrowser as missing:
            if os.environ.get("CI", "").lower() in ("true", "1"):
                pytest.fail(str(missing))
            warnings.warn(f"THE BROWSER TESTS DID NOT RUN. {missing}", stacklevel=1)
            pytest.skip(str(missing))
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


def pytest_configure():
    # Doctests, notebooks and child processes too must not depend on the machine's language.
    os.environ["LANGUAGE"] = "en"
