from pathlib import Path

import pytest

from vichinghi_lab import Deck
from vichinghi_lab.__main__ import main
from vichinghi_lab.materials import make


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written():
    return {path.as_posix(): path.read_bytes() for path in Path().rglob("*.pdf")}


def test_a_lesson_gives_its_worksheet_and_a_key_kept_apart(capsys):
    assert main(["print", "--lesson", "7", "--bw", "--lang", "it", "--seed", "3B"]) == 0
    assert set(written()) == {
        "vichinghi-stampe/lezione-7-scheda-v3B-bn.pdf",
        "vichinghi-stampe/soluzioni/lezione-7-soluzioni-v3B-bn.pdf",
    }
    assert "Sono pronti 2 PDF" in capsys.readouterr().out


@pytest.mark.parametrize("typed", ["3,3,2", "2x3, 2", "[3, 3, 2]", "2 × 3;2"])
def test_a_deck_typed_on_the_command_line_is_the_deck_built_in_code(typed):
    assert main(["print", "carte", "--deck", typed, "--seed", "5", "--out", "."]) == 0
    assert written() == make("cards", deck=Deck.build([3, 3, 2], seed=5))


def test_a_file_that_was_changed_is_never_overwritten():
    Path("ship.pdf").write_bytes(b"my notes")
    for _ in range(2):
        assert main(["print", "ship", "--out", "."]) == 0
    assert written() == {"ship.pdf": b"my notes", "ship (2).pdf": make("ship")["ship.pdf"]}


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--deck", "big"], "“big” is not a deck"),
        (["--deck", "999999999x3"], "81"),
        (["--deck", "3,0"], "0"),
        (["--lesson", "0"], "no lesson 0"),
        (["poster"], "“poster”"),
    ],
)
def test_a_bad_request_says_why_and_writes_nothing(words, said, capsys):
    assert main(["print", *words]) == 2
    assert said in capsys.readouterr().err
    assert not list(Path().iterdir())


def test_a_folder_that_cannot_be_written_is_named(capsys):
    Path("taken").write_text("a file")
    assert main(["print", "ship", "--out", "taken"]) == 1
    assert "Cannot write in taken" in capsys.readouterr().err
