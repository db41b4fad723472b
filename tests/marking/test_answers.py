"""When a written number counts as right."""

import math
import random
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import pytest

from ngram_ref.marking.answers import Answer, Tolerance

from support import output


def is_right(text, key, tolerance=None):
    return Answer.parse(text, Tolerance.parse(tolerance)).agrees(key)


def rounded(key, digits, way=ROUND_HALF_UP):
    return Context(digits, way).divide(Decimal(key.numerator), Decimal(key.denominator))


@pytest.mark.parametrize("seed", range(20))
def test_a_decimal_passes_just_when_the_key_rounds_to_it(seed):
    rng = random.Random(seed)
    for _ in range(40):
        near_a_power = Fraction(rng.randint(930, 1070), 1000)
        key = rng.choice([near_a_power, Fraction(rng.randint(1, 99), rng.randint(1, 999))])
        key *= Fraction(10) ** rng.randint(-8, 2)
        ways = (ROUND_HALF_UP, ROUND_HALF_DOWN)
        right = {rounded(key, digits, way) for digits in range(2, 9) for way in ways}
        for digits in range(1, 6):
            nearest = rounded(key, digits)
            for decimal in (
                nearest,
                *(Context(digits).next_toward(nearest, n) for n in (0, 10**9)),
            ):
                is_near = abs(Fraction(decimal) - key) <= key / 10**6
                assert is_right(f"{decimal:f}", key) == (decimal in right or is_near), (
                    key,
                    decimal,
                )


@pytest.mark.parametrize(
    ("text", "key", "right"),
    [
        ("0.10", "0.095", False),
        ("1", "0.962", False),
        ("1.000", "0.962", False),
        ("1", "0.996", True),
        ("0.2", "0.204", True),
        ("100", "96", False),
        ("0.333*0.375*0.222*0.286 = 0.0079", "1/126", True),
        ("0.333*0.375*0.222*0.286 = 0.007929 = 0.0079", "1/126", True),
        ("0.333*0.375*0.222*0.286 = 0.0081", "1/126", False),
        ("0.333*0.375*0.222*0.333 = 0.0079", "1/126", False),
        ("0.33*0.38*0.22*0.29 = 0.008", "1/126", False),
        ("1/126 = 0.008", "1/126", True),
        ("1/126 = 0.01", "1/126", True),
        ("1/126 = 0.5", "1/126", False),
        ("1/127 = 0.0079", "1/126", False),
        ("(2+0.5)/(3+0.5*9) = 0.31", "5/16", False),
        ("(0.0079)^(-1/4) = 3.35", "3.350369", True),
    ],
)
def test_rounding_and_working(text, key, right):
    assert is_right(text, Fraction(key)) == right


@pytest.mark.parametrize("seed", range(10))
def test_working_may_be_rounded(seed):
    rng = random.Random(seed)
    for _ in range(24):
        factors = [
            Fraction(rng.randint(1, 5), rng.randint(6, 40)) for _ in range(rng.randint(2, 8))
        ]
        working = "*".join(f"{float(each):.{rng.randint(2, 4)}f}" for each in factors)
        key = math.prod(factors)
        assert is_right(f"{working} = {rounded(key, 2):f}", key)
        assert not is_right(f"{working} = {rounded(key * Fraction(6, 5), 2):f}", key)


@pytest.mark.parametrize("tolerance", ["0.005", "100%"])
def test_no_tolerance_reaches_past_half_the_answer(tolerance):
    written = ["0", "0.004", "0.00006", "0.00007", "0.00021", "0.00022"]
    verdicts = [is_right(each, Fraction("0.00014"), tolerance) for each in written]
    assert verdicts == [False, False, False, True, True, False]
    assert "half the answer" in output("table pets.txt --blank --tolerance", tolerance)


def test_a_relative_tolerance_is_a_share_of_the_key():
    verdicts = [is_right(each, Fraction(1, 2), "10%") for each in ("0.449", "0.451", "0.551")]
    assert verdicts == [False, True, False]


@pytest.mark.parametrize("tolerance", [None, "5", "5%"])
def test_a_count_must_be_equal(tolerance):
    verdicts = [is_right(each, 102, tolerance) for each in ("100", "101", "102", "100+2", "102.0")]
    assert verdicts == [False, False, True, True, True]
