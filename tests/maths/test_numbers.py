import re
from decimal import Decimal
from fractions import Fraction
from random import Random

import numpy as np
import pytest

from vichinghi_lab import chance, set_language
from vichinghi_lab.charts.chart import number_axis, percent_axis
from vichinghi_lab.locales import BadInput
from vichinghi_lab.locales.numbers import decimal, fraction, integer, one_in, percent


@pytest.mark.parametrize(
    ("p", "english", "italian"),
    [
        (0, "0 = 0% (impossible)", "0 = 0% (impossibile)"),
        (1.0, "1 = 100% (certain)", "1 = 100% (certo)"),
        (Fraction(1, 2), "1/2 = 50% (1 in 2)", "1/2 = 50% (1 su 2)"),
        (0.1, "1/10 = 10% (1 in 10)", "1/10 = 10% (1 su 10)"),
        (Fraction(1, 81), "1/81 ≈ 1.23% (1 in 81)", "1/81 ≈ 1,23% (1 su 81)"),
        (Fraction(9, 10), "9/10 = 90% (9 in 10)", "9/10 = 90% (9 su 10)"),
        (Fraction(80, 81), "80/81 ≈ 98.8% (all but 1 in 81)", "80/81 ≈ 98,8% (sempre, tranne 1 su 81)"),
        (0.29672, "29.7% (about 3 in 10)", "29,7% (circa 3 su 10)"),
        (0.588, "58.8% (about 6 in 10)", "58,8% (circa 6 su 10)"),
        (0.141, "14.1% (about 1 in 7)", "14,1% (circa 1 su 7)"),
        (Fraction(2, 3), "2/3 ≈ 66.7% (2 in 3)", "2/3 ≈ 66,7% (2 su 3)"),
        (Fraction(2, 1234567), "0.000162% (about 1 in 617,000)", "0,000162% (circa 1 su 617\u00a0000)"),
        (
            Fraction(1, 3**9999),
            "< 0.000001% (about 1 in 5.44 × 10⁴⁷⁷⁰)",
            "< 0,000001% (circa 1 su 5,44 × 10⁴⁷⁷⁰)",
        ),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
)
def test_a_probability_reads_as_a_fraction_a_percentage_and_one_in_n(p, english, italian):
    assert (chance(p, "en"), chance(p, lang="it")) == (english, italian)


@pytest.mark.parametrize("lang", ["en", "it"])
def test_what_is_not_impossible_or_certain_never_reads_as_if_it_were(lang):
    small = [
        Fraction(k, 10**power) for power in (*range(2, 25), 400, 20_000) for k in (1, 4, 5, 6, 49, 95, 99)
    ]
    for p in (*small, *(1 - p for p in small), 5e-324, 1 - 2**-53):
        assert not re.fullmatch(r"([<>] )?(0|100)([.,]0*)?%", percent(p, lang))
        assert not re.search(r"(in|su) 1([.,]0)?$", one_in(p, lang))
        assert fraction(p) not in ("0", "1")
        assert len(chance(p, lang)) < 70


def test_what_is_written_is_close_to_the_truth():
    rng = Random(1)
    for _ in range(500):
        p = 10 ** -rng.uniform(0.05, 6)
        assert float(percent(p, "en")[:-1]) == pytest.approx(100 * p, rel=0.005)
        assert 100 - float(percent(1 - p, "en")[:-1]) == pytest.approx(100 * p, rel=0.05)
        few, _, many = one_in(p, "en").replace(",", "").split()[-3:]
        assert int(few) / int(many) == pytest.approx(p, rel=0.05 if p < 0.1 else 0.12)


def test_a_rough_percentage_is_never_rounded_to_nothing_or_to_all():
    assert [percent(p, "it", 0) for p in (0, 0.004, 0.125, 0.996, 1)] == [
        "0%",
        "0,4%",
        "13%",
        "99,6%",
        "100%",
    ]


def test_an_axis_writes_its_numbers_as_the_text_does():
    assert number_axis(0, 20_000, "", "it").ticks[-1] == (20_000, integer(20_000, "it"))
    assert [words for _, words in percent_axis(0, 0.02, "", "it").ticks] == ["0%", "0,5%", "1%", "1,5%", "2%"]


def test_numbers_round_and_group_as_at_school():
    assert [decimal(x, "en") for x in (2.675, -0.001, Decimal("1234.5"), np.float32(0.5))] == [
        "2.68",
        "0.00",
        "1,234.50",
        "0.50",
    ]
    assert [integer(n, "it") for n in (2556, np.int64(59640), -7)] == ["2556", "59\u00a0640", "−7"]
    assert [integer(n, "en") for n in (10**21 - 1, -(10**5000))] == ["1 × 10²¹", "−1 × 10⁵⁰⁰⁰"]


def test_the_chosen_language_is_the_default():
    set_language("it")
    assert percent(0.125) == "12,5%"


@pytest.mark.parametrize(
    "p", [-0.1, 1.5, 10**5000, float("nan"), float("inf"), "1/2", None, np.ones(2)], ids=type
)
def test_what_is_not_a_probability_is_refused(p):
    with pytest.raises(BadInput, match="non"):
        chance(p, "it")


def test_a_fraction_is_shown_only_up_to_four_digits_a_side():
    assert [fraction(Fraction(*p)) for p in ((9998, 9999), (1, 10_000), (30082, 80869))] == [
        "9998/9999",
        "",
        "",
    ]
