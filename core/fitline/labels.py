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


def check_same_rows(x: object, y: object) -> None:
    x_rows, y_rows = row_labels(x), row_labels(y)
    if not (x_rows is None or y_rows is None or x_rows.equals(y_rows)):
        raise ValueError(
            "x and y must have the same row labels in the same order. Pair them by label with "
            "y.loc[x.index], or by position with y.to_numpy()."
        )


def in_order_of(wanted: Labels | None, values: Any, name: str) -> Any:
    """The inputs called `wanted`, from a frame or from one labelled row of it."""
    if wanted is None:
        return values
    found = column_labels(values)
    is_row = found is None and len(wanted) > 1 and row_labels(values) is not None
    if is_row:
        found = tuple(values.index)
    if found is None or found == wanted:
        return values
    if missing := [label for label in wanted if label not in found]:
        if found == tuple(range(len(wanted))):
            return values  # numbered for want of labels
        raise ValueError(f"{name} has no input called {missing[0]!r}. It needs {list(wanted)}.")
    return values.loc[list(wanted)] if is_row else values[list(wanted)]
