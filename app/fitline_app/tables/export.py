"""Write columns as a CSV file that spreadsheets open rightly and that reads back the same."""

from collections.abc import Sequence

import numpy as np

from fitline_app.tables.cells import guard
from fitline_app.tables.table import Floats, Kind

_MICROSECONDS_A_DAY = 86_400e6
_YEARS_1_TO_9999 = (-719_162, 2_932_897)


def to_csv(
    names: Sequence[str],
    columns: Sequence[Floats | Sequence[str]],
    kinds: Sequence[Kind] | None = None,
) -> bytes:
    """A column is an array of floats, which are days if its kind is "date", or a list of texts."""
    kinds = kinds or ["number"] * len(columns)
    cells = [_cells(column, kind) for column, kind in zip(columns, kinds, strict=True)]
    lines = [",".join(map(_text, names)), *map(",".join, zip(*cells, strict=True)), ""]
    # Without the byte-order mark, Excel reads UTF-8 as the local code page.
    return "\r\n".join(lines).encode("utf-8-sig", errors="replace")


def _cells(column: Floats | Sequence[str], kind: Kind) -> list[str]:
    if not isinstance(column, np.ndarray):
        texts = {text: _text(text) for text in set(column)}
        return [texts[text] for text in column]
    known = np.isfinite(column)
    if kind == "date":
        known &= (column >= _YEARS_1_TO_9999[0]) & (column < _YEARS_1_TO_9999[1])
        cells = _dates(np.where(known, column, 0))
    else:
        cells = [repr(value).removesuffix(".0") for value in column.tolist()]
    for row in np.flatnonzero(~known):
        cells[row] = ""
    return cells


def _dates(days: Floats) -> list[str]:
    moments = np.rint(days * _MICROSECONDS_A_DAY).astype("datetime64[us]")
    for unit in ("D", "s", "ms"):
        # A float of days holds a present-day time to within a microsecond.
        coarse = (moments + np.timedelta64(2, "us")).astype(f"datetime64[{unit}]")
        if (np.abs(coarse - moments) <= np.timedelta64(2, "us")).all():
            moments = coarse
            break
    # Spreadsheets take a space between date and time, but not a T.
    return [text.replace("T", " ") for text in np.datetime_as_string(moments).tolist()]


def _text(text: str) -> str:
    """Always quoted, so that no separator in it can start a cell, whatever the reader's locale."""
    return '"' + guard(text).replace('"', '""') + '"' if text else ""
