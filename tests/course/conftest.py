import pytest


@pytest.fixture(autouse=True)
def _in_a_pupils_folder(answers_file):
    pass
