"""Columns and cells that hold a ±."""

import re
from collections.abc import Sequence

import numpy as np

from .numbers import read_number
from .table import Column, Floats, split_unit

_SIGN = re.compile(r"±|\+/?-")
_NAMED = re.compile(r"(?i)±|\+/-|uncert|sigma|σ|\berr(?:or)?s?\b|_err|^Δ")
_PREFIX = "± of "


def seems_one(column: Column) -> bool:
    return column.kind == "number" and _NAMED.search(column.name) is not None


def is_from_cells(column: Column) -> bool:
    return column.name.startswith(_PREFIX)


def in_units_of(y: Column, heights: Floats, column: Column, sigma: Floats) -> Floats:
    """A ± in percent is a share of y, unless y is in percent too."""
    is_share, y_is_share = ("%" in (each.unit, split_unit(each.name)[1]) for each in (column, y))
    return np.abs(heights) * sigma / 100 if is_share and not y_is_share else sigma


def part_of(text: str) -> str:
    """What follows a value's ±, if it has one. In (2.1 ± 0.1)e-3 the power belongs to both."""
    _, *rest = _SIGN.split(text, maxsplit=1)
    return rest[0].replace(")", "").strip() if rest else ""


def from_cells(column: Column, cells: Sequence[str], has_decimal_comma: bool) -> Column | None:
    """The second parts of cells such as 2.5 ± 0.2, if the column begins with any."""
    if not any(map(_SIGN.search, cells[:50])):
        return None
    values = np.full(len(cells), np.nan)
    for row, cell in enumerate(cells):
        if found := read_number(part_of(cell)):
            size = found.comma if has_decimal_comma else found.point
            values[row] = (
                size * abs(column.values[row]) / 100 if found.unit == "%" != column.unit else size
            )
    if np.isnan(values).all():
        return None
    return Column(_PREFIX + column.name, "number", values, unit=column.unit)
