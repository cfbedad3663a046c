"""Gather the rows under the header into columns of text, setting aside those that are not data."""

import re
from array import array
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, filterfalse, islice
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fitline_app.tables import limits
from fitline_app.tables.cells import TEXT, is_value, sort_of
from fitline_app.tables.layout import (
    HEAD_ROWS,
    NO_TABLE,
    Layout,
    filled_width,
    find_layout,
    is_comment,
    is_decoration,
    label,
    tidy,
)
from fitline_app.tables.table import TableError

Cells = NDArray[Any]  # of StringDType, which NumPy's stubs describe differently by version

SUMMARY = "with a total or summary"
NOTE = "with only a note"
REPEATED_HEADER = "repeating the header"
WRONG_WIDTH = "with the wrong number of cells"
SECOND_TABLE = "in a second table below the first"

# Small enough that a batch's lists are freed before the garbage collector looks at them.
BATCH_ROWS = 300
_HEAD_LINES = 20_000
_FOOT_ROWS = 12
_COMMENT_SIGN = re.compile("[#%`]|//").search
_TOTAL = re.compile(
    r"(?:sub-?|grand )?totals?:?|summe:?|gesamt:?|totale:?|totaal:?|итого:?|[合总總][计計]", re.I
).fullmatch
_STATISTIC = re.compile(
    r"(?:totals?(?: \(.*)?|sum|Σ|mean|average|avg|median|min(?:imum)?|max(?:imum)?|count|overall"
    r"|s\.?d|st(?:d|andard)?\.? ?dev(?:iation)?|std|variance|mittelwert|moyenne|somme|m[eé]dia"
    r"|promedio|suma)[.:]?",
    re.I,
).fullmatch


@dataclass(frozen=True)
class Body:
    names: list[str]
    cells: Cells  # rows by columns; 16 bytes a cell, a quarter of what Python's strings take
    row_numbers: NDArray[np.int64]  # as a spreadsheet would show them
    set_aside: dict[str, int]


def gather(rows: Iterator[list[str]], spaced: bool = False) -> Body:
    """`spaced` says that only spaces part the cells, so that an empty one leaves no trace."""
    head = _upright(_head(rows))
    layout = find_layout(head, spaced)
    sorter = _Sorter(layout, spaced)
    below = islice(chain(head, rows), layout.start, None)
    batches = []
    while batch := list(islice(below, BATCH_ROWS)):
        flat = list(chain.from_iterable(sorter.keep_data(batch)))
        limits.check_shape(len(sorter.row_numbers), min(layout.width, limits.MAX_COLUMNS))
        batches.append(np.array(flat, dtype=np.dtypes.StringDType()))
    if not sorter.row_numbers:
        raise TableError(NO_TABLE)
    cells = np.concatenate(batches).reshape(-1, layout.width)
    row_numbers = np.array(sorter.row_numbers)
    if summaries := _summary_rows(cells, sorter.totals):
        sorter.set_aside[SUMMARY] = len(summaries)
        cells, row_numbers = np.delete(cells, summaries, 0), np.delete(row_numbers, summaries)
    return Body(_align_names(layout, cells, spaced), cells, row_numbers, dict(sorter.set_aside))


def _head(rows: Iterator[list[str]]) -> list[list[str]]:
    """Enough of the top to show the layout, at a bounded cost however many comments there are."""
    head, filled, cells = [], 0, 0
    for row in islice(rows, _HEAD_LINES):
        head.append(row)
        if any(row):
            filled += not is_comment(row[0])
            cells += min(len(row), limits.MAX_COLUMNS)
        if filled == HEAD_ROWS or cells > HEAD_ROWS * limits.MAX_COLUMNS:
            break
    return head


def _upright(head: list[list[str]]) -> list[list[str]]:
    """Turn a table written across, as in a textbook: "x, 1, 2, 3" over "y, 2, 4, 6"."""
    rows = [row[: filled_width(row)] for row in islice(filterfalse(is_decoration, head), 3)]
    if len(rows) != 2 or not 3 < len(rows[0]) == len(rows[1]) <= limits.MAX_COLUMNS:
        return head
    if all(
        sort_of(tidy(name)) == TEXT and all(is_value(tidy(cell)) for cell in rest)
        for name, *rest in rows
    ):
        return [list(pair) for pair in zip(*rows, strict=True)]
    return head


def _align_names(layout: Layout, cells: Cells, spaced: bool) -> list[str]:
    names, missing = layout.names, layout.width - len(layout.names)
    if not names or not any(is_value(tidy(cell)) for cell in cells[:50, len(names) :].flat):
        return names + [""] * missing
    first = cells[:50, 0].tolist()
    numbered = any(first == [str(n + start) for n in range(len(first))] for start in (0, 1))
    if missing == 1 and spaced and (numbered or 0 not in layout.value_columns):
        return ["", *names]  # R and pandas write no name over their row names
    if spaced:
        return [""] * layout.width
    raise TableError(
        f"The header has {len(names)} names, but the rows below have {layout.width} cells. "
        "Name every column, and put quotation marks around numbers that have commas in them."
    )


class _Sorter:
    """Tells rows of data from the rest, and counts the rest."""

    def __init__(self, layout: Layout, spaced: bool) -> None:
        self.layout = layout
        self.spaced = spaced
        self.rows_seen = layout.start
        self.row_numbers = array("q")
        self.totals: list[int] = []
        self.set_aside: Counter[str] = Counter()
        self.last_blank = -1

    def keep_data(self, batch: list[list[str]]) -> list[list[str]]:
        """The rows of data in the file's next batch, each of the table's width."""
        numbers = range(self.rows_seen + 1, self.rows_seen + 1 + len(batch))
        self.rows_seen += len(batch)
        if self.rows_seen > limits.MAX_LINES:
            raise TableError(limits.TOO_MANY_ROWS)
        if self._plainly_data(batch):
            self.row_numbers.extend(numbers)
            return batch
        kept, width = [], self.layout.width
        for number, row in zip(numbers, batch, strict=True):
            reason = None if self._plainly_data([row]) else self._why_not_data(row, number)
            if reason is None:
                if _TOTAL(tidy(next(filter(None, row)))):
                    self.totals.append(len(self.row_numbers))
                self.row_numbers.append(number)
                kept.append(row[:width] + [""] * (width - len(row)))
            elif reason:
                self.set_aside[reason] += 1
        return kept

    def _plainly_data(self, rows: list[list[str]]) -> bool:
        """A quick test that passes most batches whole."""
        if SECOND_TABLE in self.set_aside or set(map(len, rows)) != {self.layout.width}:
            return False
        key = self.layout.value_columns[0]
        keys, firsts = (list(map(itemgetter(column), rows)) for column in (key, 0))
        return (
            all(keys)
            and "".join(map(itemgetter(-1), keys)).isdigit()
            and not _COMMENT_SIGN("".join(firsts))
            and (key == 0 or not any(map(_TOTAL, firsts)))
        )

    def _why_not_data(self, row: list[str], number: int) -> str | None:
        """None for data, and "" for what nobody would miss."""
        layout = self.layout
        if is_decoration(row):
            self.last_blank = number
            return ""
        if SECOND_TABLE in self.set_aside:
            return SECOND_TABLE
        values = [tidy(row[i]) for i in layout.value_columns if i < len(row)]
        has_value = any(map(is_value, values))
        if is_comment(row[0]) and (0 in layout.value_columns or not has_value):
            return ""
        if not has_value and (reason := self._why_words(row, values)):
            return reason
        if any(is_value(tidy(cell)) for cell in row[layout.width :] if cell):
            return WRONG_WIDTH  # a stray separator has moved the cells after it
        if self.spaced and len(row) != layout.width:
            return WRONG_WIDTH
        return None

    def _why_words(self, row: list[str], values: list[str]) -> str | None:
        """What a row with no value is, unless it is just a row of gaps."""
        names = self.layout.names
        if names and all(label(cell) == name for cell, name in zip(row, names, strict=False)):
            return REPEATED_HEADER
        words = {cell for cell in values if sort_of(cell) == TEXT}
        if len(row) == 1 or (filled_width(row) == 1 and words):
            return NOTE
        if len(words) > 1 and self.row_numbers and self.last_blank > self.row_numbers[-1]:
            return SECOND_TABLE
        return None


def _summary_rows(cells: Cells, totals: list[int]) -> list[int]:
    # A word that heads many rows is a category, like "Total" among oil companies' sales.
    found = set(totals) if 3 * len(totals) <= len(cells) else set()
    found.update(_labelled_last_rows(cells))
    if not found and _ends_with_sums(cells):
        found.add(len(cells) - 1)
    return sorted(found)


def _labelled_last_rows(cells: Cells) -> list[int]:
    """The rows at the foot that have a word such as "Mean", which its column holds only once."""
    words = {}
    for index in range(len(cells) - 1, max(1, len(cells) - _FOOT_ROWS), -1):
        for column, cell in enumerate(cells[index].tolist()):
            is_word = _TOTAL(tidy(cell)) or _STATISTIC(tidy(cell))
            if is_word and np.count_nonzero(cells[:, column] == cell) == 1:
                words[index] = tidy(cell).casefold(), is_value(tidy(cells[0, column]))
                break
        else:
            break
    # Alone in a column of names, Max and Min are people.
    return [] if list(words.values()) in ([("max", False)], [("min", False)]) else list(words)


def _ends_with_sums(cells: Cells) -> bool:
    """Whether the last row is the sum of the others, in two columns or more and in all it fills."""
    # In a short table that can be chance: 1, 2, 3, 4, 10 beside 2, 4, 6, 8, 20.
    lacks_label = ((cells[-1] == "") & (cells[0] != "")).any()
    if len(cells) < (4 if lacks_label else 10):
        return False
    matches = 0
    for column in cells.T:
        try:
            total = float(column[-1])
            # The sum of a long column is far from its neighbour: a cheap way out for most files.
            if len(column) > HEAD_ROWS and abs(total) < 10 * abs(float(column[-2] or 0)):
                return False
            parts = column[:-1][column[:-1] != ""].astype(np.float64)
        except ValueError:
            continue
        with np.errstate(all="ignore"):
            if not np.isclose(parts.sum(), total, rtol=1e-9, atol=0):
                return False
        matches += total != 0
    return matches > 1
