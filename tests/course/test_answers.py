from fractions import Fraction as F
from random import Random

import pytest

from vichinghi_lab.course.answers import MAX_LENGTH, parse
from vichinghi_lab.course.own import own_question
from vichinghi_lab.locales import BadInput, numbers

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
        **dict.fromkeys(["0,333…", "0.3...", "0,3 periodico", "0.3̅", "33,3% periodico", "a third"], F(1, 3)),
        **dict.fromkeys(["2 thirds", "due terzi", "P(A) = 2/3", "1-1/3=2/3", "66.6...%", "٢/٣"], F(2, 3)),
        **dict.fromkeys(["due settantunesimi", "two seventy-firsts", "P(X=2): 2/71", "2:71=2/71"], F(2, 71)),
        **dict.fromkeys(["centotrentadue", "a hundred and thirty-two", "12 per 11 fa 132", "sono 132"], 132),
        **dict.fromkeys(["C(12,2) = 66", "12!/(2!10!)=66", "12x11=132:2=66", "66 (12·11/2)", "n = 66"], 66),
        **dict.fromkeys(["dodici e mezzo", "twelve and a half", "12 virgola cinque", "١٢٫٥"], F(25, 2)),
        **dict.fromkeys(["twenty-one hundredths", "zero point two one", "٢١٪", "un 21%"], F(21, 100)),
        **dict.fromkeys(["0,16 periodico", "0,1(6)", "0.1666...", "un sesto"], F(1, 6)),
        "2,81...%": F(281, 10000),
        "٢٫٥٥٦": F(2556, 1000),
        "duemilacinquecentocinquantasei": 2556,
        "3⁴ = 81": 81,
        "1/4 × 100 = 25%": F(1, 4),
        "meno tre": -3,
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
        "sum": [
            *[
                "3⁴",
                "3^4",
                "3*3",
                "3 x 3",
                "9**9**9",
                "1-1/2",
                "4!",
                "1/2/3",
                "2·3",
                "C(12,2)",
                "12 choose 2",
            ],
            *["3 per 2", "2*3 = 3+3", "9^9^9 = 1", "999! = 1"],
        ],
        "miscalculated": ["12*11/2=132", "12*11=66", "1-1/3=1", "55*1/4=13", "12*11=130:2=65"],
        "several": ["1/2 = 1/3", "2/3 = 1", "55/4 = 13"],
        "long": ["1" * (MAX_LENGTH + 1), "9" * 10**6],
        "unreadable": [
            *["boh", "1 2", "1,2,3", "1.00.0", "nan", "inf", "1e999999", "%", ".", "5%%", "=", "0x1f", "1_0"],
            *["3 mila", "two 556", "1 o 2", "__import__('os').getpid()", "non 66", "it isn't 66", "over 66"],
            *["66 e 132", "da 66 a 132", "meno di 66", "su 10", "2 terzi e mezzo", "66 million", "p ≠ 1/2"],
        ],
    }.items(),
)
def test_what_cannot_be_read_is_refused_with_its_cause(reason, texts):
    for typed in texts:
        with pytest.raises(BadInput) as refusal:
            parse(typed, "en")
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


@pytest.mark.parametrize("lang", ["en", "it"])
def test_a_chance_as_the_package_writes_it_is_right_and_its_rough_words_cost_no_try(lang):
    chances = {F(top, bottom) for bottom in (7, 20, 41, 71) for top in range(bottom + 1)}
    chances |= {F(29672, 10**5), F(64999, 10**5), F(998741, 10**6), F(1, 1093), 1 - F(3, 31247), F(1, 8000)}
    for p in chances:
        question = own_question("?", p, kind="chance", lang=lang)
        written = numbers.chance(p, lang)
        assert question.check(written) and question.check(f"'{written}'"), written
        assert question.check(numbers.one_in(p, lang)).outcome != "wrong", written


def test_so_many_in_ten_is_a_rough_answer_and_a_fraction_is_an_exact_one():
    question = own_question("?", F(29672, 10**5), lang="it", mistakes={"1/5": "No."})
    outcomes = {
        "close": ["3 su 10", "circa 3 su 10"],
        "right": ["29,7% (circa 3 su 10)"],
        "mistake": ["2 su 10"],
        "wrong": ["3/10", "4 su 10", "39,7% (circa 4 su 10)"],
        "unreadable": ["29,7% (circa 6 su 10)", "29,7% (certo)", "29,7% (sempre, tranne 1 su 30)"],
    }
    for outcome, texts in outcomes.items():
        assert {typed: question.check(typed).outcome for typed in texts} == dict.fromkeys(texts, outcome)


def test_a_colon_divides_in_italian():
    assert [parse(typed, "it").value for typed in ("2 : 71", "132:2")] == [F(2, 71), 66]


def test_the_questions_own_words_may_stand_round_the_number():
    prompt = "A zoo has 12 lions, not tigers. How many teams of two lions hold at least one cub?"
    for typed in [
        "66 teams",
        "66 teams of two lions",
        "66 teams hold at least one cub",
        "a zoo has 12 lions so 66",
    ]:
        assert parse(typed, prompt=prompt).value == 66
        with pytest.raises(BadInput):
            parse(typed)
    for typed in ["not 66", "at least 66", "66 or 12 lions", "66 lions and 12 lions", "66 teams of 3 lions"]:
        with pytest.raises(BadInput):
            parse(typed, prompt=prompt)
    assert parse("2 of 12 lions", prompt=prompt).value == F(1, 6)
    assert parse("at least 25", prompt="What is the smallest hand?").value == 25


def test_any_text_gives_a_verdict():
    rng = Random(1)
    pieces = [*"0011259.,,/%  -+*^!e()'=:|½²٣٫①…\u0305\x00\ud800", "000", "C(", "P(A)=", "..."]
    words = ["su", "in", "uno", "un", "e", "terzi", "mezzo", "cento", "mila", "circa", "periodico", "carte"]
    pieces += [f" {word} " for word in words]
    questions = [
        own_question("Su 10 mani di 2 carte, quante hanno gemelli?", 2, lang="it", mistakes={1: "No."}),
        own_question("Twins?", "16,7%", lang="en", mistakes={"1/7": "No."}),
    ]
    outcomes = []
    for _ in range(3000):
        verdict = rng.choice(questions).check("".join(rng.choices(pieces, k=rng.randint(1, 7))))
        assert verdict.message.endswith((".", "!"))
        outcomes.append(verdict.outcome)
    assert set(outcomes) == {"right", "close", "mistake", "wrong", "unreadable"}


def test_any_calculation_is_read_with_its_true_result_and_with_no_other():
    rng = Random(2)
    for _ in range(300):
        a, b, c, d = (rng.randint(2, 60) for _ in range(4))
        written, value = rng.choice(
            [
                (f"{a}+{b}x{c}-{d}", F(a + b * c - d)),
                (f"({a} + {b}) : {c} · {d}", F(a + b, c) * d),
                (f"{a}/{b} : {c}/{d}", F(a * d, b * c)),
                (f"1 - ({a}/{b})^2", 1 - F(a, b) ** 2),
            ]
        )
        assert parse(f"{written} = {value}").value == value
        for typed in (written, f"{written} = {value + 1}"):
            with pytest.raises(BadInput):
                parse(typed)


def test_two_different_numbers_never_give_one_of_them():
    rng = Random(3)
    for _ in range(500):
        first, second = rng.sample(range(2, 200), 2)
        between = rng.choice(["o", "or", "e", "and", "a", "non", "carte", "forse", "is", "circa", "so", ";"])
        with pytest.raises(BadInput):
            parse(f"{first} {between} {second}", prompt="Quante carte, o non carte?")
