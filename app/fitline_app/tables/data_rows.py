"""Gather the rows under the header into columns of text, setting aside those that are not data."""

import re
from array import array
from collections.abc import Iterator
from itertools import chain, islice
from operator import itemgetter

import numpy as np

from . import limits
from .cells import TEXT, is_excuse, is_value, label, sort_of, tidy
from .layout import HEAD_ROWS, filled_width, find_layout, is_comment, is_decoration
from .reading import Options, Question, read_rows
from .table import NoTable, Reason, TableError, quoted, stand_in_name
from .turning import turned, which_way

# Small enough that a batch's lists are freed before the garbage collector looks at them.
_BATCH_ROWS = 300
_COMMENT_SIGN = re.compile("[#%`]|//").search
_SAYS_MISSING = re.compile(r"missing|no ?_?data|fill ?_?value|not (?:measured|available)", re.I)
_CODE = re.compile(r"(?<![\w.])(?:-\d+|99+)(?:[.,]\d+)?(?!\w)").findall
_BETWEEN_CODES = re.compile(r"[\s;]|,(?!\d)|,(?=999)").split  # but not a decimal comma
_HASHES = {"data": "Such rows are data", "comment": "They are commented out"}


class DataRows:
    """`spaced` says that only spaces part the cells, so that an empty one leaves no trace."""

    def __init__(
        self, rows: Iterator[list[str]], options: Options, spaced: bool, hidden: set[int]
    ) -> None:
        self.row_numbers = array("q")
        self.set_aside: dict[Reason, list[int]] = {}
        self.lines: dict[int, str] = {}
        self.questions: dict[str, Question] = {}
        self.missing = set(_BETWEEN_CODES(options.missing)) - {"none", ""}
        self._options, self._spaced = options, spaced
        self._last_blank = 0
        header = int(options.header) if options.header else None
        head = _head(rows, header or 0)
        if way := which_way(head, options.layout):
            self.questions["layout"] = way
        self.across = (way.answer if way else options.layout) == "across"
        if self.across:
            rows = iter(turned(chain(head, rows)))
            head = _head(rows, header or 0)
        self.layout = find_layout(head, spaced, header)
        self.kept = read_rows(options.keep)
        self._unwanted: dict[int, Reason] = dict.fromkeys(read_rows(options.skip), "skipped")
        self._unwanted |= dict.fromkeys(() if self.across else hidden - self.kept, "hidden")

        batches, seen, rows = [], 0, chain(head, rows)
        while batch := list(islice(rows, _BATCH_ROWS)):
            numbers = range(seen + 1, (seen := seen + len(batch)) + 1)
            cells = list(chain.from_iterable(self._data_among(batch, numbers)))
            if seen > limits.MAX_LINES:
                raise TableError(limits.TOO_MANY_ROWS)
            limits.check_shape(len(self.row_numbers), min(self.layout.width, limits.MAX_COLUMNS))
            # 16 bytes a cell, a quarter of what Python's strings take.
            batches.append(np.array(cells, dtype=np.dtypes.StringDType()))
        if not self.row_numbers:
            raise NoTable("Every row under the names is left out.")
        self.cells = np.concatenate(batches).reshape(-1, self.layout.width)
        self._name_columns()
        for code in self.missing:
            self.cells[self.cells == code] = ""

    def drop_summaries(self, indices: list[int]) -> bool:
        indices = [index for index in indices if self.row_numbers[index] not in self.kept]
        if 0 < len(indices) < len(self.cells):
            for index in indices:
                self._put_aside("summary", self.row_numbers[index], self.cells[index].tolist())
            self.cells = np.delete(self.cells, indices, 0)
            self.row_numbers = array("q", np.delete(self.row_numbers, indices))
        return bool(indices)

    def _name_columns(self) -> None:
        names, top = self.layout.names, self.cells[:50]
        lacking = self.layout.width - len(names)
        if names and any(map(is_value, top[:, len(names) :].flat)):
            first = top[:, 0].tolist()
            counted = any(first == [str(n + one) for n in range(len(top))] for one in (0, 1))
            if lacking == 1 and self._spaced and (counted or 0 not in self.layout.value_columns):
                names = ["", *names]  # R and pandas write no name over their row names
            elif self._spaced:
                names = []
            elif not self._options.header:
                text = (
                    f"The header has {len(names)} names, but the rows below have "
                    f"{self.layout.width} cells. Put quotation marks around any numbers with "
                    "commas. Or do the last columns just have no names?"
                )
                choices = {str(self.layout.header): "They have no names"}
                self.questions["header"] = Question("header", text, choices)
        names = names + [""] * (self.layout.width - len(names))
        used = [i for i, name in enumerate(names) if name or any(map(tidy, self.cells[:, i]))]
        if len(used) < len(names):
            self.cells = self.cells[:, used]
        self.names = _unique([names[i] or stand_in_name(n) for n, i in enumerate(used, 1)])

    def _data_among(self, batch: list[list[str]], numbers: range) -> list[list[str]]:
        """The rows of data in the file's next batch, each of the table's width."""
        if self._plainly_data(batch, numbers):
            self.row_numbers.extend(numbers)
            return batch
        kept, width = [], self.layout.width
        for number, row in zip(numbers, batch, strict=True):
            if is_decoration(row) or number == self.layout.header:
                self._last_blank = number
            elif reason := self._why_not_data(row, number):
                self._put_aside(reason, number, row)
            else:
                self.row_numbers.append(number)
                kept.append(row[:width] + [""] * (width - len(row)))
        return kept

    def _put_aside(self, reason: Reason, number: int, row: list[str]) -> None:
        self.set_aside.setdefault(reason, []).append(number)
        if len(self.set_aside[reason]) <= HEAD_ROWS:
            self.lines[number] = line = "  ".join(filter(None, map(str.strip, row[:30])))[:200]
            if reason in ("title", "note") and _SAYS_MISSING.search(line):
                self.missing.update(() if self._options.missing else _CODE(line)[:5])

    def _plainly_data(self, rows: list[list[str]], numbers: range) -> bool:
        """A quick test that passes most batches whole."""
        if numbers[0] <= self.layout.start or not self._unwanted.keys().isdisjoint(numbers):
            return False
        if "second" in self.set_aside or set(map(len, rows)) != {self.layout.width}:
            return False
        keys = list(map(itemgetter(self.layout.value_columns[0]), rows))
        are_values = all(keys) and "".join(map(itemgetter(-1), keys)).isdigit()
        return are_values and not _COMMENT_SIGN("".join(map(itemgetter(0), rows)))

    def _why_not_data(self, row: list[str], number: int) -> Reason | None:
        layout = self.layout
        if number in self._unwanted or number in self.kept:
            return self._unwanted.get(number)
        values = [tidy(row[i]) for i in layout.value_columns if i < len(row)]
        if number <= layout.start:
            is_data = len(row) == layout.width and values[1:] and all(map(is_value, values))
            return "above" if is_data and not is_comment(row[0]) else "title"
        if "second" in self.set_aside:
            return "second"
        if is_comment(row[0]) and not layout.hashed:
            return self._why_commented(row, number)
        if not any(map(is_value, values)):
            if layout.names and list(map(label, row[: len(layout.names)])) == layout.names:
                return "header"
            words = {cell for cell in values if sort_of(cell) == TEXT and not is_excuse(cell)}
            if len(row) == 1 or (filled_width(row) == 1 and words):
                return "note"
            if len(words) > 1 and self.row_numbers and self._last_blank > self.row_numbers[-1]:
                return "second"
        # A stray separator has moved the cells after it.
        is_shifted = any(map(is_value, row[layout.width :]))
        return "width" if is_shifted or (self._spaced and len(row) != layout.width) else None

    def _why_commented(self, row: list[str], number: int) -> Reason | None:
        others = [cell for i in self.layout.value_columns if i for cell in row[i : i + 1]]
        if not (others and len(row) >= self.layout.width and any(map(is_value, others))):
            return "title"
        if len(others) > 1 and re.match(r"#\w", row[0]):
            text = f"Row {number} begins with {quoted(row[0])}. Is it data, or commented out?"
            self.questions.setdefault("hash", Question("hash", text, _HASHES, self._options.hash))
        if self._options.hash != "data":
            return "commented"
        row[0] = row[0].lstrip("#") if 0 in self.layout.value_columns else row[0]
        return None


def _head(rows: Iterator[list[str]], above: int) -> list[list[str]]:
    """Enough of the top to show the layout, at a bounded cost however many comments there are."""
    head, filled, cells = list(islice(rows, above)), 0, 0
    for row in islice(rows, 20_000):
        head.append(row)
        if any(row):
            filled += not is_comment(row[0])
            cells += min(len(row), limits.MAX_COLUMNS)
        if filled == HEAD_ROWS or cells > HEAD_ROWS * limits.MAX_COLUMNS:
            break
    return head


def _unique(names: list[str]) -> list[str]:
    result: list[str] = []
    for name in names:
        numbered = (f"{name} ({n})" for n in range(2, len(names) + 2))
        free = (new for new in numbered if new not in names and new not in result)
        result.append(next(free) if name in result else name)
    return result
