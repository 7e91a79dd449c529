"""Layouts that teachers make, what the reader asks about them, and files that come again."""

import shutil
from pathlib import Path

import pytest

from vichinghi_lab.classdata import Pool
from vichinghi_lab.locales import BadInput


def counts(data, question="pairs", hand=18, **choices):
    pool = Pool()
    pool.add_file(data, hand=18, choices={key.replace("_", " "): value for key, value in choices.items()})
    return pool.counts(question, hand=hand)


@pytest.mark.parametrize(
    ("data", "question", "expected"),
    [
        ("Team,Hands,No twins\nRed,8,1\nBlue,6,0", "any_twins", {0: 1, 1: 13}),
        ("Squadra;Mani;Mani senza triplette\nRossi;8;5", "any_triplet", {0: 5, 1: 3}),
        (
            "Squadra;Con tripletta;Senza tripletta\nRossi;1;4\nBlu;0;5\nTotale;1;9",
            "any_triplet",
            {0: 9, 1: 1},
        ),
        ("Name,Twins,No twins\nAda,x,\nBo,,X\nCy,✓,\nDi,,", "any_twins", {0: 1, 1: 2}),
        ("Team,Hands,Hands with twins,Hands with a triplet\nRed,9,8,3", "any_triplet", {0: 6, 1: 3}),
        ("Name,No. of pairs,No. triplets\nAda,2,1\nBo,3,0", "triplets", {0: 1, 1: 1}),
        ("Name,No pairs,No triplets\nAda,2,1\nBo,3,0", "triplets", {0: 1, 1: 1}),
        ("Nome;0 coppie;1 coppia;2 coppie\nAda;;x;\nBo;;;x\nCy;;;x", "pairs", {1: 1, 2: 2}),
        ("coppie;COUNTA di nome\n1;4\n3;7\nTotale generale;11", "pairs", {1: 4, 3: 7}),
        ("Name,Count of pairs,Count of triplets\nAda,2,1\nBo,3,0", "pairs", {2: 1, 3: 1}),
        ("Nome;Coppie\nA;2\nB;2\nC;5\nModa;2\nMediana;2\nCampo di variazione;3", "pairs", {2: 2, 5: 1}),
        (
            "Nome;Coppie\nMax;2\nB;3\nTotale gruppo A;5\nC;1\nD;1\nTotale gruppo B;2",
            "pairs",
            {1: 2, 2: 1, 3: 1},
        ),
        ("Classe;Alunno;Coppie\nprima media;A;1\nMedia;B;6", "pairs", {1: 1, 6: 1}),
        ("Ora;Quante coppie hai trovato in totale?\n9:00;2\n9:01;2", "pairs", {2: 2}),
        ("Time,How many pairs did your team spot?\n9:00,2\n9:01,3", "pairs", {2: 1, 3: 1}),
        ("How many pairs do you expect?,How many pairs did you get?\n1,4\n2,4", "pairs", {4: 2}),
        ("Name,How many pairs?,Points - How many pairs?\nAda,3,1\nBo,3,0", "pairs", {3: 2}),
        ("Il gioco dei gemelli\nNome;C’erano gemelli?\nA;assente\nB;sì\nC;no", "any_twins", {0: 1, 1: 1}),
        (
            "Nome;Tavolo;Coppie osservate;Carte singole;Carte rimaste\nA;2;1;9;7\nMax;1;3;8;5",
            "pairs",
            {1: 1, 3: 1},
        ),
        ("Nome;Ada;Bo;Cy\nCoppie;3;1;3", "pairs", {1: 1, 3: 2}),
        ("Pairs,1,2\nFrequency,|||,||", "pairs", {1: 3, 2: 2}),
    ],
)
def test_where_the_reader_is_sure_it_does_not_ask(data, question, expected):
    assert counts(data, question) == expected


def test_a_forms_question_about_the_cards_gives_the_hand_size():
    assert counts("Quante carte avevi in mano?;Quante coppie?\n9;1\n9;2", hand=9) == {1: 1, 2: 1}


@pytest.mark.parametrize(
    ("data", "replies", "question", "expected"),
    [
        ("Gruppo;Sì;No\nA;3;7\nB;1;4", ["any_triplet"], "any_triplet", {0: 11, 1: 4}),
        ("I gemelli\nNome;Sì;No\nA;X;\nB;;X\nC;x;", ["any_twins"], "any_twins", {0: 1, 1: 2}),
        ("Nome;Tripletta\nA;X\nB;\nC;", ["zero"], "any_triplet", {0: 2, 1: 1}),
        ("Nome;Mano 1;Mano 2;Mano 3\nA;3;4;3\nB;2;;3", ["pairs"], "pairs", {2: 1, 3: 3, 4: 1}),
        ("Name,Pairs 1,Triplets 1,Pairs 2,Triplets 2\nA,3,0,4,1", ["each"], "triplets", {0: 1, 1: 1}),
        ("Nome;Voto;Risposta 1;Risposta 2\nA;0;3;1\nB;0;5;0", ["pairs_triplets"], "pairs", {3: 1, 5: 1}),
        ("Nome;0;1;2;3\nA;;x;;\nB;;;;x", ["pairs_count"], "pairs", {1: 1, 3: 1}),
        ("Gruppo;1;2;3\nA;0;2;3\nB;1;1;0", ["pairs_count"], "pairs", {1: 1, 2: 3, 3: 3}),
        ("Coppie;1;2;3\nRossi;0;2;3\nBlu;1;1;0", ["groups"], "pairs", {1: 1, 2: 3, 3: 3}),
        ("pairs,1,2\n0,5,3\n1,2,0", ["two_way"], "triplets", {0: 8, 1: 2}),
        ("Pairs,Team A,Team B\n2,3,1\n4,1,5", ["table", "times"], "pairs", {2: 4, 4: 6}),
        ("Etichette di riga;Conteggio di coppie\n1;3\n4;9", ["pairs"], "pairs", {1: 3, 4: 9}),
        ("Quante coppie prevedi?;E davvero?\n1;3\n2;5", ["ignore", "pairs"], "pairs", {3: 1, 5: 1}),
        ("Pairs you hoped for,What came up\n1,3\n2,5", ["ignore", "pairs"], "pairs", {3: 1, 5: 1}),
        ("Name,Total pairs,Triplets\nA,3,0\nB,4,1", ["pairs"], "pairs", {3: 1, 4: 1}),
        ("Pairs you guessed,Result,Triplets\n1,3,0\n2,5,1", ["ignore", "pairs"], "pairs", {3: 1, 5: 1}),
        ("Chi;Lunedì;Martedì\nA;3;5\nB;4;3", ["pairs", "pairs"], "pairs", {3: 2, 4: 1, 5: 1}),
        ("Gruppo;Mani;Coppie\nA;5;4\nB;5;5", ["with_twins"], "any_twins", {0: 1, 1: 9}),
        ("Team,Hands,No twins\nA,5,1\nB,5,", ["unknown"], "any_twins", {0: 1, 1: 4}),
        ("Chi;Risultato\nA;3\nB;4", ["pairs"], "pairs", {3: 1, 4: 1}),
        ("Nome;Coppie\nRossi Ada;3\nSomma Leo;4", ["in"], "pairs", {3: 1, 4: 1}),
        ("Name,Pairs\nA,1\nB,5\nC,3\nMean,3\nSpread,4", ["out"], "pairs", {1: 1, 3: 1, 5: 1}),
    ],
)
def test_where_it_is_not_sure_it_asks_and_the_replies_lead_to_the_hands(data, replies, question, expected):
    choices = {}
    for reply in replies:
        with pytest.raises(BadInput) as asked:
            Pool().add_file(data, hand=18, choices=choices)
        error = asked.value
        assert all(error.label(option, lang) for option in error.options for lang in ("en", "it"))
        (choices,) = (option for option in error.options if option[error.question] == reply)
    assert counts(data, question, **choices) == expected


def test_choices_overrule_any_column_and_any_row():
    data = "name,pairs,other\nAda,1,4\nTotal,1,5\nBo,1,6"
    assert counts(data, column_2="ignore", column_3="pairs", row_3="in", row_4="out") == {4: 1, 5: 1}


def test_yes_and_no_must_add_up_to_the_hands():
    with pytest.raises(BadInput, match=r"Row 2: Yes \(3\) and no \(4\) do not add up"):
        counts("Hands,Twins,No twins\n10,3,4")


PUPILS = {"Ada": 3, "Bo": 4, "Cy": 2, "Di": "absent", "Ed": 5, "Flo": 3, "Gus": 1}


def sheet(pupils):
    return "name,pairs\n" + "".join(f"{name},{pairs}\n" for name, pairs in pupils.items())


@pytest.mark.parametrize(
    "corrected",
    [
        {**PUPILS, "Di": 6},
        {**PUPILS, "Bo": 0},
        dict(sorted({**PUPILS, "Di": 6, "Ada": 2}.items(), reverse=True)),
        {name: pairs for name, pairs in PUPILS.items() if name != "Cy"},
        {name.replace("Flo", "Flora"): pairs for name, pairs in PUPILS.items()},
    ],
)
def test_a_corrected_file_replaces_its_earlier_import_until_it_is_undone(tmp_path, corrected):
    pool = Pool(tmp_path / "2B.jsonl")
    pool.add_file(sheet(PUPILS), hand=18)
    assert pool.add_file(sheet(corrected), hand=18).replaced
    assert Pool(pool.path).counts("pairs", hand=18) == counts(sheet(corrected))
    pool.undo()
    assert Pool(pool.path).counts("pairs", hand=18) == counts(sheet(PUPILS))
    pool.redo()
    assert (
        pool.counts("pairs", hand=18) == Pool(pool.path).counts("pairs", hand=18) == counts(sheet(corrected))
    )


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("pairs\n3\n4\n2\n5\n3\n1\n4\n3\n2\n", "pairs\n3\n4\n2\n6\n5\n3\n1\n4\n3\n2\n"),
        ("pairs\n3\n4\n2\n5\n3\n1\n4\n3\n2\n", "pairs\n3\n4\n2\n5\n0\n1\n4\n3\n2\n"),
        ("pairs,count\n0,1\n1,2\n2,5\n3,8\n4,6\n5,2", "pairs,count\n0,1\n1,2\n2,5\n3,9\n4,6\n5,2"),
        ("name,pairs\nAda,3\nBo,4", "name,pairs,triplets\nAda,3,0\nBo,4,1"),
    ],
)
def test_lists_without_names_tables_and_added_columns_are_corrections_too(first, second):
    pool = Pool()
    pool.add_file(first, hand=18)
    pool.add_file(second, hand=18)
    assert pool.counts("pairs", hand=18) == counts(second)


@pytest.mark.parametrize(
    "other",
    [
        {f"{name} B.": pairs for name, pairs in PUPILS.items()},
        dict(zip(PUPILS, [3, 2, 4, "absent", 5, 1, 3], strict=True)),
    ],
)
def test_another_group_or_another_round_adds(other):
    pool = Pool()
    pool.add_file(sheet(PUPILS), hand=18)
    assert not pool.add_file(sheet(other), hand=18).replaced
    assert len(pool) == 12


def test_where_luck_could_explain_the_likeness_the_teacher_is_asked():
    first = "name,twins\n" + "".join(f"{name},yes\n" for name in PUPILS)
    for reply, hands in [("replace", 7), ("add", 14)]:
        pool = Pool()
        pool.add_file(first, hand=18)
        with pytest.raises(BadInput, match="a correction"):
            pool.add_file(first.replace("yes", "no", 1), hand=18)
        pool.add_file(first.replace("yes", "no", 1), hand=18, choices={"earlier": reply})
        assert len(pool) == hands


def test_a_class_with_a_corrected_file_opens(tmp_path):
    pool = Pool(shutil.copy(Path(__file__).parents[1] / "samples" / "class-v1-corrected.jsonl", tmp_path))
    assert (pool.counts("pairs", hand=18), pool.warnings()) == ({2: 1, 3: 1, 4: 1}, [])
    pool.undo()
    assert pool.counts("pairs", hand=18) == {3: 1, 4: 1}
