"""From floats to whole numbers, and back."""

import sys
from math import frexp, trunc


def scaled_integers(values: list[float]) -> tuple[list[int], int]:
    """Whole numbers and a scale, such that each value is exactly its number / scale."""
    smallest = min(map(abs, values)) or min(filter(None, map(abs, values)), default=1.0)
    shift = 53 - frexp(smallest)[1]  # a float has 53 bits, and the smallest has the finest
    if 0 <= shift <= 500:
        factor = 2.0**shift
        return [trunc(value * factor) for value in values], 1 << shift
    ratios = [value.as_integer_ratio() for value in values]
    scale = max(bottom for _, bottom in ratios)
    return [top * (scale // bottom) for top, bottom in ratios], scale


def signed_ratio(top: int, bottom: int) -> float:
    """top / bottom for a positive bottom, held within range so that its sign always survives."""
    try:
        size = abs(top) / bottom or sys.float_info.min
    except OverflowError:
        size = sys.float_info.max
    return size if top > 0 else -size if top < 0 else 0.0
