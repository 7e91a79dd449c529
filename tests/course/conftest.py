import pytest

from vichinghi_lab.course import store


@pytest.fixture(autouse=True)
def answers_file(tmp_path, monkeypatch):
    monkeypatch.delenv("VICHINGHI_LAB_ANSWERS", raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path / store.FILE_NAME
