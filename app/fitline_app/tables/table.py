"""A table as the rest of the app sees it: named columns of numbers."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Kind = Literal["number", "date", "text"]


class TableError(ValueError):
    """The input cannot be used. The message names the cause, in one line, for the user."""


@dataclass(frozen=True, eq=False)
class Doubt:
    """A column that can be read in two ways, such as 25.461 or 03/04/2020 throughout."""

    option: Literal["decimal", "dates"]
    question: str
    # By answer ("point" or "comma"; "day-first" or "month-first"): its wording and its values.
    wordings: dict[str, str]
    readings: dict[str, Floats]


@dataclass(frozen=True, eq=False)
class Column:
    """NaN marks a gap. Dates are days since 1970-01-01; text is an index into `labels`."""

    name: str
    kind: Kind
    values: Floats
    labels: tuple[str, ...] = ()
    # Cells that held something other than a value or a missing-value mark, by row.
    unreadable: dict[int, str] = field(default_factory=dict)
    doubt: Doubt | None = None
    # A doubt that the rest of the file settled. An explicit answer still overrules it.
    inferred: Doubt | None = None
    # What the cells carried beside the number, such as "%" or "kg".
    unit: str = ""


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    # Rows of the file that are in no column, such as totals: how many, by reason.
    set_aside: dict[str, int] = field(default_factory=dict)

    @property
    def rows(self) -> int:
        return len(self.columns[0].values)


def quoted(text: str) -> str:
    """The user's text, fit to stand in a one-line message."""
    line = "".join(c if c.isprintable() else " " for c in text.strip()[:41])
    return f'"{line[:40]}..."' if len(line) > 40 else f'"{line}"'
