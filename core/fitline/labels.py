"""Data frames label their rows and columns. Pairing those by position would mix them up."""

from collections.abc import Hashable
from typing import Any

Labels = tuple[Hashable, ...]


def column_labels(values: object) -> Labels | None:
    columns = getattr(values, "columns", None)
    return None if columns is None else tuple(columns)


def row_labels(values: object) -> Any:
    index = getattr(values, "index", None)
    return index if hasattr(index, "equals") else None  # a list's `index` is a method


def check_same_rows(x: object, y: object, names: str = "x and y") -> None:
    x_rows, y_rows = row_labels(x), row_labels(y)
    if not (x_rows is None or y_rows is None or x_rows.equals(y_rows)):
        raise ValueError(
            f"{names} must have the same row labels in the same order. Pair them by label with "
            "y.loc[x.index], or by position with y.to_numpy()."
        )


def in_order_of(wanted: Labels | None, values: Any, name: str) -> Any:
    """The inputs called `wanted`, from a frame or from one labelled row of it."""
    if wanted is None:
        return values
    found = column_labels(values)
    rows = row_labels(values) if found is None else None
    # With one input, a labelled column is many points, unless that input is among its labels.
    is_row = rows is not None and (wanted[1:] or (isinstance(wanted[0], str) and wanted[0] in rows))
    if is_row:
        found = tuple(values.index)
    if found is None or found == wanted:
        return values
    if missing := [label for label in wanted if label not in found]:
        if found == tuple(range(len(wanted))):
            return values  # numbered for want of labels
        raise ValueError(f"{name} has no input called {missing[0]!r}. It needs {list(wanted)}.")
    return values.loc[list(wanted)] if is_row else values[list(wanted)]
