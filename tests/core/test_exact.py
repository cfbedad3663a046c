"""The whole-number tools against fractions."""

from fractions import Fraction

import numpy as np
import pytest

from fitline._exact.digits import Digits
from fitline._exact.equations import Elimination
from fitline._exact.integers import scaled_integers
from tests.core.oracles import fractions, inner, solve


def wild_columns(n):
    rng = np.random.default_rng(n)
    return [
        rng.normal(size=n),
        rng.normal(size=n) * 10.0 ** rng.integers(-320, 149, n),
        rng.integers(0, 2, n) * 1e100,
        np.zeros(n),
        np.full(n, 1 - 2.0**-53),  # every digit as large as it can be
    ]


def as_whole(columns, digits):
    pairs = zip(columns, digits.scales, strict=True)
    return [[value * scale for value in fractions(column)] for column, scale in pairs]


@pytest.mark.parametrize("column", wild_columns(30))
def test_whole_numbers_lose_nothing(column):
    numbers, scale = scaled_integers(column.tolist())
    assert [Fraction(number, scale) for number in numbers] == fractions(column)


def test_digits_add_and_multiply_exactly():
    columns = wild_columns(40)
    digits, signs = Digits(columns), [row % 3 - 1 for row in range(40)]
    exact = as_whole(columns, digits)
    assert digits.rows(np.arange(40)) == [list(row) for row in zip(*exact, strict=True)]
    assert digits.totals(np.array(signs, float)) == [inner(signs, column) for column in exact]
    assert digits.products == [[inner(a, b) for b in exact] for a in exact]


def test_the_largest_digits_do_not_overflow_a_block():
    assert Digits([np.full(10_000, 1 - 2.0**-53)]).products == [[10_000 * (2**53 - 1) ** 2]]


@pytest.mark.parametrize("divisor_bits", [0, 300, 3000])
@pytest.mark.parametrize("factor", [3, 7**90, 7**900], ids=["small", "large", "huge"])
def test_combinations_keep_their_sign_through_cancellation(divisor_bits, factor):
    x = np.random.default_rng(0).integers(-(2**40), 2**40, 60).astype(float)
    extra = np.arange(60) % 3 - 1.0
    found = Digits([x, 3 * x, extra]).combine([3 * factor, -factor, 5], 1 << divisor_bits)
    assert np.sign(found).tolist() == extra.tolist()
    if divisor_bits < 1000:
        assert found == pytest.approx(5 * extra / 2.0**divisor_bits, rel=1e-15, abs=0)


def test_elimination_with_zeros_in_the_way():
    rng = np.random.default_rng(1)
    for _ in range(60):
        matrix, right = rng.integers(-1, 2, (4, 4)), rng.integers(-9, 9, 4).tolist()
        equations = Elimination(matrix.tolist())
        assert (equations.independent == 4) == (solve(matrix.tolist(), right) is not None)
        if equations.independent == 4:
            for method, rows in [(equations.solve, matrix), (equations.solve_transposed, matrix.T)]:
                tops, bottom = method(right)
                assert [Fraction(top, bottom) for top in tops] == solve(rows.tolist(), right)
