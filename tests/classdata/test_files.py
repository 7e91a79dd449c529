import csv
import io
import zipfile
from pathlib import Path

import pytest

from harness.sheets import ods, ods_row, workbook, zipped
from vichinghi_lab.classdata import Pool, files
from vichinghi_lab.classdata.entries import MAX_ROWS, QUESTIONS
from vichinghi_lab.locales import BadInput

CLEAN = "name,pairs,triplets\nNiccolò,4,1\nAnna,3,0\nLuca,3,0\nSara,0,2\n"
PAIRS = {0: 1, 3: 2, 4: 1}
ITALIAN = CLEAN.replace("name,pairs,triplets", "NOME,N° di Coppie,Triplette trovate").replace(",", ";")


def read(data, **choices):
    pool = Pool()
    pool.add_file(data, hand=18, choices=choices)
    return pool


def edited(data, old, new):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert old in parts["xl/worksheets/sheet1.xml"]
    return zipped({name: content.replace(old, new) for name, content in parts.items()})


CELLS = [
    ["Nome", "Coppie", "Triplette"],
    ["Niccolò", 4, 1],
    ["Anna", 3.0, 0],
    ["Luca", "3", 0],
    ["Sara", 0, 2],
]
SAME = {
    "semicolons": ITALIAN,
    "tabs": CLEAN.replace(",", "\t"),
    "typed with spaces": CLEAN.replace(",", "  "),
    "decimal commas": ITALIAN.replace(";3;", ";3,00;").replace(";1", ";1,0"),
    "quoted decimal commas": CLEAN.replace(",3,", ',"3,0",'),
    "exponent": CLEAN.replace(",4,", ",4E+00,"),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a bom": ITALIAN.encode("utf-16-be"),
    "windows-1252": ITALIAN.encode("cp1252"),
    "accents apart from their letters": CLEAN.replace("ò", "o\u0300"),
    "macroman": ITALIAN.encode("mac_roman"),
    "cp850": ITALIAN.encode("cp850"),
    "zipped on a mac": zipped({"2B/a.csv": CLEAN, "__MACOSX/2B/._a.csv": b"\0\5"}),
    "ods": ods("".join(ods_row(*row) for row in CELLS), hidden=ods_row("pairs") + ods_row(1)),
    "empty cells out to the last column": "".join(
        f"{line}{';' * 16_380}\n" for line in [*ITALIAN.splitlines(), ""]
    ),
    "xlsx coloured out to the last column": edited(
        workbook(S=CELLS), b"</row>", b'<c s="0"/>' * 16_380 + b"</row>"
    ),
    "old mac": CLEAN.replace("\n", "\r"),
    "separator line": "sep=;\n" + ITALIAN,
    "title": "Coppie e triplette, classe 2B\nLe coppie\nData;12/03/2026\n\n" + ITALIAN,
    "empty rows and columns": "".join(f";{line};;\n;;;;;\n\n" for line in ITALIAN.splitlines()),
    "more title than table": "Scuola\nClasse\nLezione\nData\nLe coppie\nDocente\n" + ITALIAN,
    "total and mean": ITALIAN + "TOTALE;10;3\nMedia;2,5;0,75\n",
    "total with no label": ITALIAN + ";10;3\n",
    "absent pupils": ITALIAN + "Omar;assente;\nPia;;\n",
    "footnote": CLEAN + "\nCounted on Tuesday\n",
    "header again": CLEAN.replace("Luca", "name,pairs,triplets\nLuca"),
    "a form's questions": CLEAN.replace(
        "name,pairs,triplets", "Your name,How many pairs?,How many triplets?"
    ),
    "no header": ITALIAN.split("\n", 1)[1],
    "xlsx": workbook(Foglio1=CELLS),
    "xlsx with notes and formulas": workbook(
        Note=[["Lezione 4"]],
        Dati=[["Classe 2B"], [], *CELLS, ["Totale", "=SUM(B4:B7)", "=SUM(C4:C7)"]],
        Vuoto=[],
    ),
    "xlsx with a calculated formula": edited(workbook(S=CELLS), b"<v>4</v>", b"<f>2+2</f><v>4</v>"),
    "xlsx with a wrong extent": edited(workbook(S=CELLS), b'"A1:C5"', b'"A1:B2"'),
}


@pytest.mark.parametrize("form", SAME)
def test_a_file_as_people_save_it_gives_the_same_hands(form):
    added = Pool().add_file(SAME[form], hand=18, choices={"layout": "pairs_triplets"}).added
    assert [entry[:4] for entry in added] == [entry[:4] for entry in Pool().add_file(CLEAN, hand=18).added]
    assert [entry.name for entry in added] == ["Niccolò", "Anna", "Luca", "Sara"]


@pytest.mark.parametrize(
    "table",
    [
        "coppie;frequenza\n0;1\n1;0\n2;\n3;2\n4;1\n10;0\nTotale;4\n",
        "Frequency,Pairs,%\n1,0,25\n2,3,50\n1,4,25\n4,,100\n",
        "Coppie\t0\t3\t4\tTotale\nFrequenza assoluta\t1\t2\t1\t4\nFrequenza relativa\t0,25\t0,5\t0,25\t1\n",
        "coppie\n4,0\n3,0\n3,0\n0,0\n",
        "Mano;Coppie\n1;4\n2;3\n3;3\n4;0\n",
        "N.;Coppie\n1;4\n2;3\n3;3\n4;0\n",
        "pairs\n4\n3\n3\n0\n10\n",
    ],
)
def test_frequency_tables_and_bare_lists(table):
    assert read(table).counts("pairs", hand=18) == PAIRS


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850"])
@pytest.mark.parametrize("name", ["Nicolò", "Noè", "Calì", "Corrà", "Cantù", "René", "Inés", "Müller"])
def test_an_accent_is_read_as_an_old_windows_mac_or_dos_file_meant_it(encoding, name):
    assert read(f"nome;coppie\n{name};3".encode(encoding)).last.added[0].name == name


def test_an_ods_files_repeated_rows_count_and_its_comments_do_not():
    comment = "<office:annotation><text:p>recount</text:p></office:annotation><text:p>pairs"
    data = ods(ods_row("pairs").replace("<text:p>pairs", comment) + ods_row(3, repeated=4) + ods_row(1))
    assert read(data).counts("pairs", hand=18) == {1: 1, 3: 4}


def test_a_list_of_codes_needs_no_header():
    pool = Pool()
    outcome = pool.add_file("444 210 991\n444210991\n", hand=6)
    assert (pool.counts("pairs", hand=18), len(outcome.held)) == ({4: 1}, 1)


def test_yes_and_no_are_read_in_both_languages():
    assert read("Gemelli?\nSì\nno\nYES\nvero\n0\n").counts("any_twins", hand=18) == {0: 2, 1: 3}


@pytest.mark.parametrize(
    "data",
    [
        "Alunno;Tripletta?\nA;sì\nB;no\nC;NO\nD;no",
        "N.;Cognome e nome;Tripletta (sì/no)\n1;A;Sì\n2;B;no\n3;C;assente\n4;D;no\n5;E;no\n;Totale;1",
        "Time,Did you have a triplet?\n9:01,Yes\n9:02,No\n9:02,No\n9:03,No",
        "Tripletta;Frequenza;Frequenza relativa\nSì;1;0,25\nNo;3;0,75\nTotale;4;1",
        "Gruppo;Mani;Mani con tripletta\nA;2;1\nB;2;0\nTotale;4;1",
        "hands,hands with a triplet\n4,1",
    ],
)
def test_a_sheet_about_whether_there_was_a_triplet_is_read(data):
    assert read(data).counts("any_triplet", hand=18) == {0: 3, 1: 1}


def test_the_views_own_words_serve_as_headings():
    assert read("Alunno;Gemelli sì/no\nA;sì\nB;no").counts("any_twins", hand=18) == {0: 1, 1: 1}


@pytest.mark.parametrize(
    "data",
    [
        "Mazzetto;1;2;3\nCoppie;3;4;3\nTriplette;0;1;0",
        "Mazzetto;Coppie;Triplette\n1;3;0\n2;4;1\n3;3;0",
        "Mazzo;1;2;3\nCoppie;3;4;3\nTriplette;0;1;0",
        "Pack,1,2,3\nPairs,3,4,3\nTriplets,0,1,0",
        "Mazzo;Coppie;Triplette\n1;3;0\n2;4;1\n3;3;0",
    ],
)
def test_the_printed_tally_sheet_can_be_copied_as_it_is(data):
    assert read(data).counts("pairs", hand=18) == {3: 2, 4: 1}


def test_a_groups_total_is_not_taken_for_the_result_of_each_of_its_hands():
    data = "Gruppo;Mani;Triplette\nA;10;3\nB;10;1"
    with pytest.raises(BadInput, match="What does column “Triplette” give"):
        read(data)
    assert read(data, among="among").counts("any_triplet", hand=18) == {0: 16, 1: 4}
    assert read(data, among="each").counts("triplets", hand=18) == {1: 10, 3: 10}
    with pytest.raises(BadInput, match=r"Row 2.*more successes \(11\) than hands \(10\)"):
        read("hands,hands with twins\n10,11")


def test_where_only_successes_are_marked_the_other_pupils_are_asked_about():
    data = "Alunno;Triplette\nA;1\nB;\nC;\nTotale;1"
    with pytest.raises(BadInput, match=r"Row 3.*empty"):
        read(data)
    assert read(data, blank="zero").counts("any_triplet", hand=18) == {0: 2, 1: 1}
    assert read(data, blank="unknown").counts("any_triplet", hand=18) == {1: 1}


def test_rows_may_name_their_own_deck_and_size():
    pool = read("pairs,cards,deck\n1,6,\n1,3,4x3\n1,,junior\n")
    assert pool.settings() == {("24x3", 6): 1, ("4x3", 3): 1, ("18x3", 18): 1}


@pytest.mark.parametrize(
    ("data", "question", "readings"),
    [
        ("3\t2\n4\t1\n", "no headings", [{3: 1, 4: 1}, {3: 2, 4: 1}]),
        ("pairs,n\n3,5\n4,2\n", "“n”", [{3: 5, 4: 2}, {3: 1, 4: 1}]),
        ("pairs,2B\n3,5\n4,2\n", "“2B”", [{3: 5, 4: 2}, {3: 1, 4: 1}]),
        ("pairs,triplets\n3,0\n,1\n", "Row 3.*“pairs”", [{0: 1, 3: 1}, {3: 1}]),
        ("pairs\n1\n2\n3\n", "Row 4", [{1: 1, 2: 1}, {1: 1, 2: 1, 3: 1}]),
        ("pairs;count\n3;2.000\n", "2.000", [{3: 2000}, {3: 2}]),
        ("hand,pairs\n24,3\n24,3\n", "“hand”", [{}, {3: 2}]),
        (workbook(A=[["pairs"], [1]], B=[["coppie"], [2]]), "sheet", [{1: 1}, {2: 1}]),
    ],
)
def test_an_ambiguous_file_is_asked_about_and_each_answer_is_obeyed(data, question, readings):
    with pytest.raises(BadInput, match=question) as asked:
        read(data)
    assert [read(data, **option).counts("pairs", hand=18) for option in asked.value.options] == readings
    assert all(asked.value.label(option, "it") for option in asked.value.options)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Title\n\npairs,triplets\n1,0\n\n8,1\n", "Row 6: That takes 19 cards"),
        ("pairs;triplets\n2,5;0\n", "Row 2: “2,5” is not a whole"),
        ("pairs\n1\n#DIV/0!\n", "Row 3: “#DIV/0!”"),
        ("pairs\n1\nfour\n", "Row 3: “four”"),
        ("pairs,triplets\n4,0,1,0\n", "Row 2: .* no heading"),
        ("code,pairs\n444 210 991,3\n", "Row 2: The code says"),
        ("code\n444 210 919\n", "Row 2: A digit is wrong"),
        ("pairs,count\n3,2000000\n", "Row 2: .* at most"),
        ('name,pairs\n"Anna,3\nLuca,4\n', "Row 2: a quotation mark"),
        ("pairs,coppie\n1,2\n", "Row 1: .* same thing"),
        ("pairs;%\n3;60\n4;40\n", "gives shares"),
        ("pairs,0,1,2\n0,5,3,1\n1,2,2,0\n", "Row 1: the numbers run across"),
        ("age,height\n11,140\n", "No column is headed"),
        ("pairs\n", "no hands"),
        (b"", "no hands"),
        (b"%PDF-1.7", "not a CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a CSV"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old-style"),
        (zipped({"content.xml": ""}), "LibreOffice"),
        (zipped({"word/document.xml": ""}), "not a CSV"),
        (ods(ods_row("pairs") + ods_row(3, repeated=10**11)), "rows, which is the limit"),
        (ods(ods_row(*[3] * 150, repeated=150_000)), "million cells"),
        (ods(ods_row("&a;"), prologue='<!DOCTYPE x [<!ENTITY a "pairs">]>'), "LibreOffice"),
        (zipped({"Index/Document.iwa": ""}), "Numbers"),
        ("pairs" + ",3" * 300, "199 columns at most"),
        (workbook(S=CELLS)[:900], "damaged"),
        (workbook(S=[["pairs"], [1], ["=1+1"]]), r"Row 3: The formula =1\+1 has no saved result"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_names_the_row_and_the_cause_and_loses_nothing(data, cause):
    pool = read(CLEAN)
    with pytest.raises(BadInput, match=cause):
        pool.add_file(data, hand=18)
    assert pool.counts("pairs", hand=18) == PAIRS


def test_what_was_left_out_is_reported():
    outcome = Pool().add_file("name,pairs,mood\nAnna,3,fine\nPia,absent,\nTotal,3,\n", hand=18)
    assert (outcome.skipped_rows, outcome.ignored_columns) == ((3, 4), ("mood",))


def test_the_same_file_twice_is_noticed_in_any_format_or_order():
    pool = read(CLEAN)
    header, *rows = CLEAN.splitlines()
    for again in (CLEAN, SAME["xlsx"], "\n".join([header, *sorted(rows)])):
        assert len(pool.add_file(again, hand=18).held) == 4
    assert len(pool) == 4


def test_a_file_that_has_grown_adds_only_its_new_rows():
    pool = read(CLEAN)
    assert len(pool.add_file(CLEAN + "Omar,1,0\n", hand=18).added) == 1
    assert len(pool.add_file(CLEAN + "Omar,1,0\nPia,1,0\n", hand=18).added) == 1


NAMES = ["=1+1", "+39", "-2", "@a", "'=x", "007", "Totale", 'a;b,"c"', "D'Angelo", "<b>è</b>", "pairs"]


@pytest.mark.parametrize("lang", ["en", "it"])
def test_an_export_reads_back_the_same_and_keeps_names_as_text(lang):
    pool = Pool()
    for seat, name in enumerate(NAMES):
        hand = {"sizes": [3] * 12, "hand": 9, "pairs": 1, "triplets": 0, "deal": "a", "seat": seat}
        pool.add_hand(hand, name=name)
    pool.add_code("444 210 991")
    pool.keep(pool.add_code("444 210 991"))
    pool.add_tally(hand=6, any_twins=True)
    pool.add_tally(hand=6, triplets=1)
    pool.add_file("pairs,count\n2,1000\n", hand=18)
    data = pool.to_csv(lang=lang)

    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter={"en": ",", "it": ";"}[lang]))
    assert data.startswith(b"\xef\xbb\xbf") and rows[1][0] == "'=1+1"
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)
    again = read(data)
    assert [entry.name for entry in again.last.added[: len(NAMES)]] == NAMES
    assert again.to_csv(lang=lang) == data
    for deck, hand in pool.settings():
        for question in QUESTIONS:
            assert again.counts(question, deck=deck, hand=hand) == pool.counts(question, deck=deck, hand=hand)
    assert not pool.add_file(data, hand=18).added


def test_an_export_of_version_1_opens():
    pool = read(Path(__file__).parents[1] / "samples" / "class-export-v1.csv")
    assert pool.counts("pairs", hand=18) == {2: 5, 3: 8, 4: 1}
    assert pool.counts("any_twins", hand=3, deck="4x3") == {1: 1}


def test_a_hundred_thousand_rows_work():
    assert read("pairs;triplets\n" + "3;0\n4;1\n" * 50_000).counts("triplets", hand=18) == {
        0: 50_000,
        1: 50_000,
    }


def test_past_a_limit_the_file_is_refused_before_it_is_parsed(monkeypatch):
    monkeypatch.setattr(files, "_split", None)
    monkeypatch.setattr(files, "_cells", None)
    many = MAX_ROWS + 100
    for data, cause in [
        ("pairs\n" + "3\n" * many, "rows, which is the limit"),
        (
            zipped({"xl/worksheets/sheet1.xml": "<row><c><v>3</v></c></row>" * many}),
            "rows, which is the limit",
        ),
        (bytes(files.MAX_BYTES + 1), "32 MB"),
        (zipped({"a.csv": bytes(files.MAX_BYTES + 1)}), "Unpacked"),
        (zipped({"xl/sharedStrings.xml": bytes(files.MAX_UNPACKED + 1)}), "Unpacked"),
    ]:
        with pytest.raises(BadInput, match=cause):
            read(data)
