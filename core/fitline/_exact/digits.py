"""Exact sums and products of long columns, at NumPy's speed.

Each number is cut into digits of 20 bits. A product of two digits has 40 bits, so 4096 such
products add up within a float's 53 bits with no rounding at all. NumPy does that bulk work, and
Python's whole numbers put the digits' results back together.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from math import frexp
from operator import mul
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fitline.arrays import Array, Indices, blocks
from .integers import signed_ratio

BITS = 20
BASE = 1 << BITS
MOST_TERMS = 4096


class Digits:
    """Columns of floats, seen as whole numbers: each column times its entry in `scales`.

    With `weights`, each row is first multiplied by its weight, without rounding.
    """

    def __init__(self, columns: Iterable[Array], weights: Array | None = None) -> None:
        self.scales: list[int] = []
        self._starts: list[int] = []  # where each column's digits begin
        self._owners: list[int] = []  # the column of each digit
        self._places: list[int] = []  # a digit is worth 2**place
        digits: list[NDArray[np.float32]] = []
        for owner, column in enumerate(columns):
            terms = [column] if weights is None else _exact_product(column, weights)
            parts = [part for term in terms for part in _split(term)]
            shift = max(0, -min(place for _, place in parts))
            self.scales.append(1 << shift)
            self._starts.append(len(digits))
            for digit, place in parts:
                digits.append(digit)
                self._owners.append(owner)
                self._places.append(place + shift)
        if len(digits) > MOST_TERMS:
            raise ValueError(f"{len(self.scales)} columns are too many to fit exactly.")
        self._digits = np.array(digits)
        self.most_bits = max(self._places) + BITS + 1  # no whole number here is longer

    def rows(self, chosen: Indices) -> list[list[int]]:
        """The whole numbers in the chosen rows."""
        rows: list[list[int]] = self._join(self._digits[:, chosen]).T.tolist()
        return rows

    def totals(self, signs: Array) -> list[int]:
        """The sum of each column, with every row counted -1, 0 or 1 times."""
        sums = np.einsum("dn,n->d", self._digits, signs)
        totals: list[int] = self._join(sums[:, None])[:, 0].tolist()
        return totals

    @cached_property
    def products(self) -> list[list[int]]:
        """The sum of products of every column with every column."""
        sums = np.zeros((len(self._digits),) * 2, dtype=object)
        for block in self._blocks(slice(None)):
            sums += (block @ block.T).astype(np.int64)
        products: list[list[int]] = self._join(self._join(sums).T).tolist()
        return products

    def combine(self, factors: list[int], divisor: int, chosen: Indices | None = None) -> Array:
        """Each row's sum of factor times column, over a positive divisor.

        Signs and zeros are exact, and sizes are right to about 15 digits.
        """
        # Long multiplication: the factors are cut into digits too, lowest first.
        worths = [factors[j] << place for j, place in zip(self._owners, self._places, strict=True)]
        length = max(worth.bit_length() for worth in worths) // BITS + 3  # with room for carries
        table = np.array([_factor_digits(worth, length) for worth in worths], dtype=float).T
        units = np.array([signed_ratio(1 << BITS * place, divisor) for place in range(length)])
        in_range = units[-1] < 1e290

        pieces, unsure = [], []
        for block in self._blocks(slice(None) if chosen is None else chosen):
            answer = table @ block
            for place in range(length - 1):
                # Carrying to the nearest leaves the highest digit in charge of the sign.
                carry = np.rint(answer[place] * (1 / BASE))
                answer[place] -= carry * BASE
                answer[place + 1] += carry
            values = units @ answer if in_range else np.zeros(block.shape[1])
            pieces.append(values)
            unsure.append((np.abs(values) < 1e-280) & answer.any(axis=0))
        combined = np.concatenate(pieces)

        # Only sizes near the ends of a float's range need the slow way.
        redo = np.concatenate(unsure).nonzero()[0]
        if len(redo):
            rows = self.rows(redo if chosen is None else chosen[redo])
            combined[redo] = [signed_ratio(sum(map(mul, factors, row)), divisor) for row in rows]
        return combined

    def _blocks(self, chosen: Indices | slice) -> Iterator[Array]:
        digits = self._digits[:, chosen]
        return (digits[:, rows].astype(float) for rows in blocks(digits.shape[1], MOST_TERMS))

    def _join(self, by_digit: NDArray[Any]) -> NDArray[Any]:
        """From a row of results for each digit to a row of whole numbers for each column."""
        if by_digit.dtype != object:
            by_digit = by_digit.astype(np.int64).astype(object)
        places = np.array(self._places, dtype=object)[:, None]
        return np.add.reduceat(by_digit << places, self._starts)


def _exact_product(left: Array, right: Array) -> list[Array]:
    """Dekker's method: the rounded product, and what rounding took from it."""

    def halves(values: Array) -> tuple[Array, Array]:
        spread = values * (2.0**27 + 1)
        high = spread - (spread - values)
        return high, values - high

    (a, b), (c, d), product = halves(left), halves(right), left * right
    return [product, ((a * c - product) + a * d + b * c) + b * d]


def _split(column: Array) -> list[tuple[NDArray[np.float32], int]]:
    """(digit, place) pairs, highest first, whose digit * 2**place add up to the column."""
    parts = []
    rest = column.copy()
    digit = np.empty_like(rest)
    while largest := max(rest.max(), -rest.min()):
        place = frexp(largest)[1] - BITS
        np.trunc(_shift(rest, -place, digit), out=digit)
        parts.append((digit.astype(np.float32), place))  # 20 bits fit, in half the memory
        rest -= _shift(digit, place, digit)
    if not parts:
        return [(rest.astype(np.float32), 0)]
    # Drop the zero bits that end every number, so that 0 and 1 stay 0 and 1.
    last, place = parts[-1]
    used_bits = int(np.bitwise_or.reduce(last.astype(np.int32)))
    spare = (used_bits & -used_bits).bit_length() - 1
    last *= 0.5**spare
    parts[-1] = last, place + spare
    return parts


def _shift(values: Array, bits: int, out: Array) -> Array:
    """values * 2**bits. Multiplying is quicker, where 2**bits is itself a float."""
    if abs(bits) < 1000:
        np.multiply(values, 2.0**bits, out=out)
    else:
        np.ldexp(values, bits, out=out)
    return out


def _factor_digits(number: int, length: int) -> list[int]:
    sign, size = (1, number) if number >= 0 else (-1, -number)
    return [sign * (size >> BITS * place & BASE - 1) for place in range(length)]
