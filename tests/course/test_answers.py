from fractions import Fraction as F
from random import Random

import pytest

from vichinghi_lab.course.answers import MAX_LENGTH, parse
from vichinghi_lab.locales import BadInput

HALVES = [
    *["0,5", "0.5", ".5", ",5", "0,50", "0.500", "0, 5", "00.5", "+0.5", "5e-1", "0,5.", "0,5;", "０．５"],
    *["1/2", "2/4", "1 / 2", "1⁄2", "1÷2", "1\\2", "½", "¹⁄₂", "(1/2)", "1/2.", "500/1.000", "0,5/1"],
    *["50%", "50 %", "50\u00a0%", "50\u202f%", "%50", "50,0%", "50,000%", "50%.", "50％", "il 50%"],
    *["50 per cento", "50percento", "50 percent", "fifty per cent", "cinquanta per cento"],
    *["1 su 2", "1su2", "1 SU 2", "1 in 2", "1 out of 2", "2 su 4", "uno su due", "One in two"],
    *["una volta su due", "1 possibilità su 2", "1 chance in 2", "1 ogni 2", "1 fratto 2"],
    *["un mezzo", "Metà", "meta'", "a half", "  0,5\t\n", "\u200b0.5\ufeff", "«0,5»"],
    *["circa 0,5", "about 50%", "≈ 0.5", "~0.5", "=1/2", "p = 1/2", "2/4 = 1/2 = 50%", "1/2 (50%)"],
]


@pytest.mark.parametrize("lang", ["en", "it"])
def test_a_half_is_read_however_it_is_typed(lang):
    assert {typed: parse(typed, lang).value for typed in HALVES} == dict.fromkeys(HALVES, F(1, 2))


@pytest.mark.parametrize(
    ("typed", "value"),
    {
        **dict.fromkeys(["2556", "2 556", "2\u202f556", "2'556", "2’556", "2.556,0", "2,556.00"], 2556),
        **dict.fromkeys(["1.000.000", "1,000,000", "1 000 000", "1e6"], 10**6),
        **dict.fromkeys(["81", "81.", "81!", "81 visi", "81 faces.", "ottantuno", "eighty-one"], 81),
        **dict.fromkeys(["1½", "1 1/2", "1,5", "150%"], F(3, 2)),
        **dict.fromkeys(["0,(3)", "33 1/3 %", "un terzo"], F(1, 3)),
        **dict.fromkeys(["72/2.556", "72 su 2,556", "1 in 35.5", "2/71 ≈ 2,8% ≈ 1 su 36"], F(2, 71)),
        "0,333…": F(333, 1000),
        "1234.567": F(1234567, 1000),
        "−3": -3,
        "ventitré": 23,
        "nessuna": 0,
    }.items(),
)
def test_other_numbers_are_read(typed, value):
    assert parse(typed).value == value


@pytest.mark.parametrize(
    ("reason", "texts"),
    {
        "ambiguous": ["1.000", "1,000", "2.556", "7,883", "1 su 1.000", "59.640 mani"],
        "colon": ["1:2", "1 : 2"],
        "empty": ["", " \u00a0"],
        "zero": ["1/0", "1 su 0", "0/0,0"],
        "sum": ["3⁴", "3^4", "3*3", "3 x 3", "9**9**9", "1-1/2", "4!", "1/2/3", "2·3"],
        "several": ["1/2 = 1/3"],
        "long": ["1" * (MAX_LENGTH + 1), "9" * 10**6],
        "unreadable": [
            *["boh", "1 2", "1,2,3", "1.00.0", "nan", "inf", "1e999999", "%", ".", "5%%", "=", "0x1f", "1_0"],
            *["3 mila", "2 thirds", "5 per mille", "two hundred", "1 o 2", "__import__('os').getpid()"],
        ],
    }.items(),
)
def test_what_cannot_be_read_is_refused_with_its_cause(reason, texts):
    for typed in texts:
        with pytest.raises(BadInput) as refusal:
            parse(typed)
        assert refusal.value.key == f"exercises.refusal.{reason}", typed


def test_an_ambiguous_number_is_offered_two_spellings_that_are_not():
    for typed, readings in {"1.000": (1000, 1), "7,883": (7883, F(7883, 1000)), "2.500": (2500, 2.5)}.items():
        with pytest.raises(BadInput, match="ambiguo:") as refusal:
            parse(typed, "it")
        assert tuple(parse(refusal.value.details[way]).value for way in ("whole", "decimal")) == readings


@pytest.mark.parametrize(
    ("truth", "fair", "unfair"),
    [
        (F(2, 71), ["0,028", "2.8%", "2,82 %", "0.0281", "1 su 36"], ["0", "3%", "0.03", "0.029", "1/36"]),
        (F(998741, 10**6), ["0.999", "99,9%", "99.87%"], ["1", "100%", "1.00", "99%", "100,0%", "0"]),
        (F(2, 3), ["0,67", "0,66", "67%", "66.7%"], ["0.7", "0,68", "0.65", "70%", "1 in 2", "-0.67"]),
        (F(29672, 10**5), ["30%", "0.30", "0,297", "1 in 3.4"], ["0.3", "1 in 3", "31%", "3/10"]),
    ],
)
def test_only_a_sensible_rounding_is_fair(truth, fair, unfair):
    assert [typed for typed in fair + unfair if parse(typed).is_fair(truth, chance=True)] == fair


def test_any_text_gives_a_number_or_a_sentence():
    rng = Random(1)
    pieces = [*"0011259.,,/%  -+e()'=:|½²٣①\x00\ud800", " su ", " in ", "uno", "000", "circa"]
    read = 0
    for _ in range(5000):
        typed = "".join(rng.choices(pieces, k=rng.randint(1, 7)))
        try:
            parse(typed).is_fair(F(1, 3), chance=True)
            read += 1
        except BadInput as refusal:
            assert str(refusal).endswith(".")
    assert 200 < read < 4000
