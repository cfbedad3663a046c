"""Small floating-point tools that several solvers share."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]

DOT_BLOCK = 2048


def blocks(count: int, size: int) -> Iterator[slice]:
    """Cut `count` rows into runs, so that working arrays stay small."""
    return (slice(start, start + size) for start in range(0, count, size))


def dot(left: Array, right: Array) -> float:
    """The sum of products. On overflow it is not finite, and there is no warning."""
    if len(left) <= DOT_BLOCK:
        return float(np.vdot(left, right))
    # Short runs gather less rounding error, and are too small for BLAS to start threads.
    end = len(left) - len(left) % DOT_BLOCK
    with np.errstate(all="ignore"):
        runs = np.vecdot(left[:end].reshape(-1, DOT_BLOCK), right[:end].reshape(-1, DOT_BLOCK))
        return float(np.add.reduce(runs)) + dot(left[end:], right[end:])


def total(values: Array) -> float:
    """The sum. For a handful of values, Python gets there before NumPy has started."""
    return math.fsum(values.tolist()) if len(values) < 32 else float(np.add.reduce(values))


def extremes(values: Array) -> tuple[float, float]:
    """The least and the greatest value, without the call overhead of `min` and `max`."""
    return values.item(values.argmin()), values.item(values.argmax())


def root_mean_square(values: Array) -> float:
    """Right even where the squares themselves would overflow or underflow."""
    squares = dot(values, values)
    if 1e-280 < squares < math.inf:
        return math.sqrt(squares / len(values))
    largest = float(np.abs(values).max())
    if not 0 < largest < math.inf:
        return largest
    return largest * root_mean_square(values / largest)


def scattered_rows(count: int, wanted: int) -> Indices:
    """An even sample. Golden-ratio strides do not fall in step with sorted or periodic data."""
    turns = np.arange(wanted) * 0.6180339887498949
    rows: Indices = ((turns - np.floor(turns)) * count).astype(np.intp)
    return rows


def read_only(array: Array) -> Array:
    array.setflags(write=False)
    return array
