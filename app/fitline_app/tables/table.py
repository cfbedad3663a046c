"""A table as the rest of the app sees it: named columns of numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from fitline_app.refusal import Refusal

_UNIT_IN_NAME = re.compile(r"(.+?) *[(\[]([^()\[\]]{1,14})[)\]]").fullmatch
Floats = NDArray[np.float64]
Kind = Literal["number", "date", "text"]
# Why a row of the file is in no column.
Reason = Literal[
    "title",
    "above",
    "commented",
    "note",
    "summary",
    "header",
    "width",
    "second",
    "hidden",
    "skipped",
]


class TableError(Refusal, ValueError):
    """The input cannot be used. The message names the cause, in one line, for the user."""


class NoTable(TableError):
    """There is nothing here to fit, though another sheet may have something."""


@dataclass(frozen=True, eq=False)
class Column:
    """NaN marks a gap. Dates are days since 1970-01-01; text is an index into `labels`."""

    name: str
    kind: Kind
    values: Floats
    labels: tuple[str, ...] = ()
    # Cells that held something other than a value or a missing-value mark, by index.
    unreadable: dict[int, str] = field(default_factory=dict)
    # What the cells carried beside the number, such as "%" or "kg".
    unit: str = ""

    def at(self, rows: NDArray[np.int64]) -> Floats:
        """A gap for each negative row: a point that the user added."""
        values, is_row = np.full(len(rows), np.nan), rows >= 0
        values[is_row] = self.values[rows[is_row]]
        return values


@dataclass(frozen=True, eq=False)
class Table:
    """Rows are numbered as a spreadsheet would show the file, if there was one."""

    columns: tuple[Column, ...]
    row_numbers: Sequence[int] = ()
    set_aside: dict[Reason, list[int]] = field(default_factory=dict)

    @property
    def rows(self) -> int:
        return len(self.columns[0].values)


def quoted(text: str) -> str:
    """The user's text, fit to stand in a one-line message."""
    line = "".join(c if c.isprintable() else " " for c in text.strip()[:41])
    return f'"{line[:40]}..."' if len(line) > 40 else f'"{line}"'


def split_unit(name: str) -> tuple[str, str]:
    """So "Mass (kg)" is "Mass", in "kg". A remark such as "(from 1990)" is no unit."""
    found = _UNIT_IN_NAME(name)
    if found and found[2].count(" ") < 2 and not re.search(r"(?<![\w^-])\d", found[2]):
        return found[1], found[2]
    return name, ""


def stand_in_name(number: int) -> str:
    return f"Column {number}"
