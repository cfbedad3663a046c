"""Notice inputs that repeat one another, such as one length in both feet and metres.

Weight can be moved between such inputs without changing a prediction, so no one fit is best.
"""

from fractions import Fraction
from operator import mul

import numpy as np

from fitline.errors import NoFit
from .designs import Inputs
from .equations import Elimination, Matrix

# How many times the rounding's sum of squares an input must bring to be named as part of a repeat.
PART_MARGIN = 10**4


def refuse_repeats(design: Inputs, names: list[str], digits: list[int]) -> None:
    """Raise `NoFit`, naming the inputs, if a column is a mix of the columns before it.

    A column worked out from others matches them only to the `digits` that each was stored with.
    """
    table = [row[:-1] for row in design.products[:-1]]
    if _clearly_independent(table, min(digits)):
        return
    exactness = [100**count for count in [15] * design.intercept + digits]  # of sums of squares
    elimination = Elimination(table)
    for column in range(design.size):
        # The least-squares fit of this column from the earlier ones, and what it leaves over.
        mix, denominator = elimination.express(column)
        own = table[column][column] * denominator**2
        left_over = own - denominator * sum(map(mul, mix, table[column]))
        parts = [weight**2 * table[j][j] for j, weight in enumerate(mix)]
        rounding = sum(map(Fraction, [*parts, own], exactness))
        if left_over == 0 or (
            left_over <= rounding
            and _small_for_a_typical_row(design, column, left_over, denominator**2, min(digits))
        ):
            first_input = int(design.intercept)
            involved = [
                j
                for j in range(first_input, column)
                if mix[j] ** 2 * _variation(design, table, j) > left_over * PART_MARGIN
            ]
            raise _repeated([names[j - first_input] for j in [*involved, column]])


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


def _clearly_independent(table: Matrix, digits: int) -> bool:
    """A quick test in floats, which spares most data the exact one."""
    shifts = [row[i].bit_length() // 2 for i, row in enumerate(table)]
    scaled = [
        [entry / (1 << shift + other) for entry, other in zip(row, shifts, strict=True)]
        for row, shift in zip(table, shifts, strict=True)
    ]
    return bool(np.linalg.eigvalsh(scaled)[0] > max(1e-12, 100.0 ** (1 - digits)) * len(table))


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
