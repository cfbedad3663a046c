"""Write columns as a CSV file that spreadsheets open rightly and that reads back the same."""

from collections.abc import Callable, Sequence

import msgspec
import numpy as np
from numpy.typing import NDArray

from .cells import guard
from .table import Floats, Kind

# Rows in one call. No other thread runs during a call, so a long one would stall other visitors.
BATCH = 1000
_MICROSECONDS_A_DAY = 86_400e6
_YEARS_1_TO_9999 = (-719_162, 2_932_897)


def to_csv(
    names: Sequence[str],
    columns: Sequence[Floats | Sequence[str]],
    kinds: Sequence[Kind] | None = None,
) -> bytes:
    """A column is an array of floats, which are days if its kind is "date", or a list of texts."""
    kinds = kinds or ["number"] * len(columns)
    writers = [_writer(column, kind) for column, kind in zip(columns, kinds, strict=True)]
    # Without the byte-order mark, Excel reads UTF-8 as the local code page.
    lines = [",".join(map(_text, names)).encode("utf-8-sig", errors="replace")]
    for start in range(0, len(columns[0]), BATCH):
        cells = (write(slice(start, start + BATCH)) for write in writers)
        lines.append(b"\r\n".join(map(b",".join, zip(*cells, strict=True))))
    return b"\r\n".join([*lines, b""])


def _writer(column: Floats | Sequence[str], kind: Kind) -> Callable[[slice], list[bytes]]:
    if not isinstance(column, np.ndarray):
        return lambda rows: [_text(text).encode(errors="replace") for text in column[rows]]
    if kind != "date":
        return lambda rows: _numbers(column[rows])
    known = (column >= _YEARS_1_TO_9999[0]) & (column < _YEARS_1_TO_9999[1])
    moments = _moments(np.where(known, column, 0))
    moments[~known] = np.datetime64("NaT", "D")
    # Spreadsheets take a space between date and time, but not a T.
    return lambda rows: [
        text.replace("NaT", "").replace("T", " ").encode()
        for text in np.datetime_as_string(moments[rows]).tolist()
    ]


def json_numbers(values: Floats) -> bytes:
    """Parted by commas, with all their digits, and null for a gap. Much faster than `repr`."""
    batches = (values[start : start + BATCH].tolist() for start in range(0, len(values), BATCH))
    return b",".join(msgspec.json.encode(batch)[1:-1] for batch in batches)


def _numbers(values: Floats) -> list[bytes]:
    return (
        (json_numbers(values) + b",").replace(b"null", b"").replace(b".0,", b",").split(b",")[:-1]
    )


def _moments(days: Floats) -> NDArray[np.datetime64]:
    """In the coarsest unit that loses nothing."""
    moments = np.rint(days * _MICROSECONDS_A_DAY).astype("datetime64[us]")
    for unit in ("D", "s", "ms"):
        # A float of days holds a present-day time to within a microsecond.
        coarse = (moments + np.timedelta64(2, "us")).astype(f"datetime64[{unit}]")
        if (np.abs(coarse - moments) <= np.timedelta64(2, "us")).all():
            return np.asarray(coarse)
    return moments


def _text(text: str) -> str:
    """Always quoted, so that no separator in it can start a cell, whatever the reader's locale."""
    return '"' + guard(text).replace('"', '""') + '"' if text else ""
