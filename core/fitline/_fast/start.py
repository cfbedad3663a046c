"""Pick up the search where an earlier fit left it."""

from collections.abc import Sequence

import numpy as np

from fitline.arrays import Array
from fitline.results import Fit
from fitline.shapes import misses


def starting_rows(start: Fit | None, x: Array, y: Array) -> Sequence[int]:
    """Rows for a first fit to pass through, most promising first. Any rows would be safe."""
    if not isinstance(start, Fit) or not start.through or start._x.shape[1:] != x.shape[1:]:
        return ()
    old_x, old_y = start._x, start._y
    present = [row for row in start.through if row < len(y)]
    unmoved = [
        row
        for row in present
        if y.item(row) == old_y.item(row)
        and (x.item(row) == old_x.item(row) if x.ndim == 1 else (x[row] == old_x[row]).all())
    ]
    if len(unmoved) == len(start.through):
        return unmoved
    # A defining point has moved, or rows have shifted. Keep the old fit if enough points still
    # lie on it, and otherwise let it follow the point that moved.
    rounding = 1e-13 * max([abs(start._shape.height), *(abs(old_y.item(i)) for i in start.through)])
    with np.errstate(all="ignore"):
        on_fit: list[int] = (np.abs(misses(start._shape, x, y)) <= rounding).nonzero()[0].tolist()
    return unmoved + on_fit + present
