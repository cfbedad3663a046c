"""Solve linear equations whose coefficients are whole numbers."""

from collections.abc import Sequence
from math import isqrt
from operator import mul
from typing import NamedTuple

Matrix = Sequence[Sequence[int]]


class Solution(NamedTuple):
    """Fractions over one positive denominator."""

    numerators: list[int]
    denominator: int


class Elimination:
    """Gaussian elimination in Bareiss's form, where every division comes out exactly.

    It stops at the first column that is a combination of earlier ones. `independent` counts the
    columns before that.
    """

    def __init__(self, matrix: Matrix) -> None:
        rows = self._rows = [list(row) for row in matrix]
        order = self._order = list(range(len(rows)))
        self.independent = 0
        previous = 1
        for step in range(len(rows)):
            usable = next((i for i in range(step, len(rows)) if rows[i][step]), None)
            if usable is None:
                break
            rows[step], rows[usable] = rows[usable], rows[step]
            order[step], order[usable] = order[usable], order[step]
            pivot, *pivot_row = rows[step][step:]
            for row in rows[step + 1 :]:
                lead = row[step]  # left in place, to replay this step on a right-hand side
                if lead or pivot != previous:
                    row[step + 1 :] = [
                        (entry * pivot - lead * above) // previous
                        for entry, above in zip(row[step + 1 :], pivot_row, strict=True)
                    ]
            previous = pivot
            self.independent += 1

    def solve(self, right: Sequence[int]) -> Solution:
        """The z for which matrix @ z = right."""
        return _substitute(self._rows, _replay(self._rows, [right[i] for i in self._order]))

    def solve_transposed(self, right: Sequence[int]) -> Solution:
        """The z for which z @ matrix = right."""
        columns = list(zip(*self._rows, strict=True))
        shuffled, denominator = _substitute(columns, _replay(columns, list(right)))
        return Solution(
            [z for _, z in sorted(zip(self._order, shuffled, strict=True))], denominator
        )

    def express(self, column: int) -> Solution:
        """The mix of earlier columns that matches this one in the leading rows."""
        return _substitute(self._rows, [row[column] for row in self._rows[:column]])


def _replay(rows: Matrix, right: list[int]) -> list[int]:
    """Do to a right-hand side what the elimination did to the rows."""
    previous = 1
    for step, pivot_row in enumerate(rows):
        pivot = pivot_row[step]
        for i in range(step + 1, len(rows)):
            right[i] = (right[i] * pivot - rows[i][step] * right[step]) // previous
        previous = pivot
    return right


def _substitute(rows: Matrix, right: list[int]) -> Solution:
    """Work up from the last equation. By Cramer's rule the determinant is a common denominator."""
    size = len(right)
    denominator = abs(rows[size - 1][size - 1]) if size else 1
    numerators = [0] * size
    for i in reversed(range(size)):
        known = sum(map(mul, rows[i][i + 1 : size], numerators[i + 1 :]))
        numerators[i] = (right[i] * denominator - known) // rows[i][i]
    return Solution(numerators, denominator)


def solve_normal_equations(products: Matrix, likely_loss: int) -> Solution:
    """Least squares from the sums of products of independent columns, with y as the last.

    Exact elimination grows numbers thousands of bits long. A few hundred are usually enough to
    get every unknown right to 80 bits, far beyond a float's 53, so that is tried first.
    `likely_loss` is a guess at how many bits cancellation will cost. It affects only speed.
    """
    if len(products) > 4:
        for bits in (128 + likely_loss, 4 * (128 + likely_loss)):
            if solution := _solve_rounded(products, bits):
                return solution
    *equations, right = (row[:-1] for row in products)
    return Elimination(equations).solve(right)


def _solve_rounded(products: Matrix, bits: int) -> Solution | None:
    """Cholesky's method with `bits` binary places, or None if that may not be enough."""
    size = len(products) - 1
    # Scaling by these powers of two brings the diagonal to between 1/4 and 1.
    shifts = [(products[i][i].bit_length() + 1) // 2 for i in range(size + 1)]
    factor: list[list[int]] = []
    for i, sums in enumerate(products):
        row: list[int] = []
        for j, earlier in enumerate(factor):
            entry = sums[j] << 2 * bits >> shifts[i] + shifts[j]
            row.append((entry - sum(map(mul, row, earlier))) // earlier[j])
        if i < size:
            square = (sums[i] << 2 * bits >> 2 * shifts[i]) - sum(map(mul, row, row))
            if square <= 0:
                return None
            row.append(isqrt(square))
        factor.append(row)

    right = factor.pop()
    unknowns = [0] * size
    for i in reversed(range(size)):
        known = sum([factor[j][i] * unknowns[j] for j in range(i + 1, size)])
        unknowns[i] = ((right[i] << bits) - known) // factor[i][i]

    # Each rounding above changed the equations by about one unit. With a diagonal of at most 1
    # the smallest eigenvalue exceeds a third of the determinant, which bounds the damage.
    lost = sum(2 * (bits + 1 - factor[i][i].bit_length()) for i in range(size))
    lengths = [unknown.bit_length() for unknown in unknowns]
    error = lost + 3 * size.bit_length() + 4 + max(0, max(lengths) - bits)
    if min(lengths) < error + 80:
        return None
    widest = max(shifts)
    numerators = [z << shifts[-1] + widest - shifts[i] for i, z in enumerate(unknowns)]
    return Solution(numerators, 1 << bits + widest)
