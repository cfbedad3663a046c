"""Notice inputs that repeat one another, such as one length in both feet and metres.

Weight can be moved between such inputs without changing a prediction, so no one fit is best.
"""

from bisect import bisect_left
from fractions import Fraction
from operator import mul

import numpy as np

from fitline.arrays import Array
from fitline.errors import NoFit
from .designs import Inputs
from .equations import Elimination, Matrix, Solution

# How many times the rounding's sum of squares an input must bring to be named as part of a repeat.
PART_MARGIN = 10**4
FEW_COLUMNS = 8


def refuse_repeats(design: Inputs, names: list[str], digits: list[int]) -> None:
    """Raise `NoFit`, naming the inputs, if a column is a mix of the columns before it.

    A column worked out from others matches them only to the `digits` that each was stored with.
    """
    table = [row[:-1] for row in design.products[:-1]]
    shifts, scaled = _in_floats(table)

    def is_doubtful(column: int) -> bool:
        """A quick test, which spares most data the exact one."""
        least = np.linalg.eigvalsh(scaled[: column + 1, : column + 1])[0]
        return not least > max(1e-12, 100.0 ** (1 - min(digits))) * (column + 1)

    if not is_doubtful(design.size - 1):
        return
    first = bisect_left(range(design.size), True, key=is_doubtful)
    # Exact elimination takes seconds on dozens of columns, and a plain repeat does not need it.
    if first > FEW_COLUMNS:
        _refuse_if_mix(design, table, _close_mix(table, shifts, scaled, first), names, digits)
    elimination = Elimination([row[: first + 1] for row in table[: first + 1]])
    for column in range(first, design.size):
        if column == first + 1:
            elimination = Elimination(table)
        _refuse_if_mix(design, table, elimination.express(column), names, digits)


def _refuse_if_mix(
    design: Inputs, table: Matrix, fit: Solution, names: list[str], digits: list[int]
) -> None:
    """`fit` is of the next column from the earlier ones. Too little left over makes it a repeat."""
    mix, denominator = fit
    column, weights = len(mix), [*mix, -denominator]
    left_over = sum(w * sum(map(mul, weights, row)) for w, row in zip(weights, table, strict=False))
    exactness = [100**count for count in [15] * design.intercept + digits]  # of sums of squares
    parts = [weight**2 * table[j][j] for j, weight in enumerate(weights)]
    if left_over == 0 or (
        left_over <= sum(map(Fraction, parts, exactness))
        and _small_for_a_typical_row(design, column, left_over, denominator**2, min(digits))
    ):
        first_input = int(design.intercept)
        involved = [
            j
            for j in range(first_input, column)
            if mix[j] ** 2 * _variation(design, table, j) > left_over * PART_MARGIN
        ]
        raise _repeated([names[j - first_input] for j in [*involved, column]])


def _close_mix(table: Matrix, shifts: list[int], scaled: Array, column: int) -> Solution:
    """Solved in floats and corrected by exact remainders, to 100 bits of the column's size."""
    inverse, bits = np.linalg.inv(scaled[:column, :column]), 160 + max(shifts)
    units = [1 << bits + shifts[column] - shift for shift in shifts[:column]]
    mix = [0] * column
    for _ in range(10):  # each gains at least 13 bits, as the earlier columns are independent
        remainders = [
            ((row[column] << bits) - sum(map(mul, mix, row))) / (1 << bits + shifts[column] + shift)
            for row, shift in zip(table[:column], shifts, strict=False)
        ]
        steps = map(Fraction, (inverse @ remainders).tolist())
        mix = [m + round(step * unit) for m, step, unit in zip(mix, steps, units, strict=True)]
    kept = [m if abs(m) > unit >> 100 else 0 for m, unit in zip(mix, units, strict=True)]
    return Solution(kept, 1 << bits)


def _variation(design: Inputs, table: Matrix, column: int) -> Fraction:
    """A column's sum of squares, less what the intercept can stand in for."""
    level = Fraction(table[0][column] ** 2, table[0][0]) if design.intercept else Fraction(0)
    return table[column][column] - level


def _repeated(names: list[str]) -> NoFit:
    """The error for inputs that repeat one another, or for one input that never varies."""
    *others, last = names
    if not others:
        return NoFit(f"Every point has the same {last}, so its effect cannot be measured.", names)
    listed, advice = f"{', '.join(others)} and {last}", "Leave one of them out."
    two = f"{listed} repeat one another: {last} can be worked out from the other."
    more = f"{listed} repeat one another: {last} can be worked out from the others."
    return NoFit(f"{more if others[1:] else two} {advice}", names)


def _in_floats(table: Matrix) -> tuple[list[int], Array]:
    """The table with a diagonal near 1, and the powers of two that its columns were divided by."""
    shifts = [row[i].bit_length() // 2 for i, row in enumerate(table)]
    scaled = [
        [entry / (1 << shift + other) for entry, other in zip(row, shifts, strict=True)]
        for row, shift in zip(table, shifts, strict=True)
    ]
    return shifts, np.array(scaled)


def _small_for_a_typical_row(
    design: Inputs, column: int, top: int, bottom: int, digits: int
) -> bool:
    """Is a left-over sum of squares, top / bottom, small beside the column's usual values?

    One enormous row can make two columns look alike although they differ in every other row.
    """
    sizes = np.abs(design.columns[column])
    numerator, denominator = float(np.median(sizes[sizes > 0])).as_integer_ratio()
    typical = numerator * design.scales[column] // denominator
    return top << 2 * digits <= typical**2 * len(sizes) * bottom
