"""Find where the table starts among titles and comments, and what its columns are called."""

import re
from collections import Counter
from dataclasses import dataclass

from . import limits
from .account import why_no_value
from .cells import GAP, TEXT, is_excuse, is_missing, label, sort_of, tidy
from .table import NoTable, TableError, quoted

HEAD_ROWS = 200
NO_TABLE = "No table was found: Fitline needs columns with rows of numbers or dates."

_COMMENT = re.compile(r"\s*(?:#(?! of )|%(?![^\s%])|%%|//|```)")
_RULE = re.compile(r"[-=:+_ ]{3,}").fullmatch
_UNIT = re.compile(
    r"[(\[].*[)\]]|(?:in |±).+|a\.u\.|[^\w\s]{1,2}|°."
    r"|[kMGcmµμun]?(?:[mgslLVAWNJK]|Hz|Pa|mol|Ω|Wh)[23²³]?"
    r"|(?i:\w{1,4}/\w{1,4}(?:\^?\d)?|h|min|sec|lbs?|ft|in|mph|ppm|deg ?[cf]?|usd|eur|gbp|units?"
    r"|(?:second|minute|hour|day|week|month|year|\w*met(?:er|re)|\w*gram|dollar|mile|inche)s"
    r"|percent)"
).fullmatch
_YEAR = re.compile(r"\s*(?:19|20)\d\d").fullmatch


@dataclass(frozen=True)
class Layout:
    header: int  # the number of the row of names, or 0
    start: int  # how many rows come before the data
    names: list[str]  # "" for a column without one
    value_columns: list[int]
    width: int
    hashed: bool  # whether every row of data begins with #


def is_comment(cell: str) -> bool:
    return _COMMENT.match(cell) is not None and not is_missing(cell.strip())


def filled_width(row: list[str]) -> int:
    return next((n for n in range(len(row), 0, -1) if tidy(row[n - 1])), 0)


def is_decoration(row: list[str]) -> bool:
    """Blank, or a ruled line."""
    return all(_RULE(cell) for cell in map(tidy, row) if cell)


class _Row:
    def __init__(self, number: int, cells: list[str]) -> None:
        margin = next(i for i, cell in enumerate(cells) if tidy(cell))
        limits.check_shape(1, filled_width(cells) - margin)
        self.number, self.commented = number, is_comment(cells[0])
        self.cells = [tidy(cell) for cell in cells[: 2 * limits.MAX_COLUMNS]]
        self.sorts = dict(enumerate(map(sort_of, self.cells)))
        self.values = tuple(pair for pair in self.sorts.items() if pair[1] not in (GAP, TEXT))
        self.are_units = all(_UNIT(cell) for cell in self.cells if cell)
        self.is_excuse = any(map(is_excuse, self.cells))

    def tally(self, pattern: dict[int, str]) -> tuple[int, int]:
        """How many value columns hold what they should, and how many hold something else."""
        fitting = len(self.sorts.items() & pattern.items())
        return fitting, sum(self.sorts.get(i, GAP) != GAP for i in pattern) - fitting

    def names(self, width: int) -> list[str]:
        first = self.cells[0].lstrip("#%/ ") if self.commented else self.cells[0]
        if self.commented and not first and len(self.cells) > width:
            return self.cells[1:]
        # Alone, "#" is itself a name, and in "% fat" the sign is part of one.
        return [first if first and self.cells[0][0] != "%" else self.cells[0], *self.cells[1:]]


def find_layout(head: list[list[str]], spaced: bool, header: int | None) -> Layout:
    """`head` is the top of the file, blank rows included. `header` is the user's choice."""
    rows = [_Row(n, cells) for n, cells in enumerate(head, 1) if not is_decoration(cells)]
    named = next((row for row in rows[:-1] if row.number == header), None)
    if header and not named:
        raise TableError(f"Row {header} cannot hold the names: it is empty, or no rows follow it.")
    pattern, typical = _typical_rows([row for row in rows if row.number > (header or 0)])
    width = Counter(len(row.cells) for row in typical).most_common(1)[0][0]
    above, first = [row for row in rows if row.number < typical[0].number], typical[0]
    if header is None:
        # Spaces cut a sentence into more words than there are columns.
        short = [row for row in above if not spaced or len(row.names(width)) <= width]
        named = _numbered_header(typical, above) or _header(short, first, pattern, spaced)
    for row in () if named else reversed(above):
        if not (tally := row.tally(pattern))[0] or sum(tally) > len(row.values):
            break
        first = row
    names = list(map(label, named.names(width))) if named else []
    if not spaced:
        width = max(width, len(names)) if named else max(len(row.cells) for row in typical)
    header, start = (named.number, named.number) if named else (0, first.number - 1)
    start += any(row.number == start + 1 and row.are_units for row in above if named)
    return Layout(header, start, names[:width], list(pattern), width, typical[0].commented)


def _typical_rows(rows: list[_Row]) -> tuple[dict[int, str], list[_Row]]:
    """The sort of value that data has, by column, and the rows that have all of them."""
    # Failing any others, rows that only look like comments: "#red, 1, 2".
    candidates = [row for row in rows if row.values and not row.commented] or [
        row for row in rows if row.values and re.fullmatch(r"#\w+", row.cells[0])
    ]
    votes = Counter(row.values for row in reversed(candidates))
    if not votes:
        cells = (cell for row in reversed(rows) for cell in row.cells)
        cell = next(filter(re.compile(r"\W*\d").match, cells), "")
        raise NoTable(NO_TABLE + f" {quoted(cell)} {why_no_value(cell)}." * bool(cell))
    # Rows with more values weigh more, so that a long list of "setting, value" lines does not
    # outvote a short table below it.
    pattern = dict(max(votes, key=lambda values: votes[values] * min(len(values), 3) ** 2))
    typical = [row for row in candidates if row.tally(pattern)[0] == len(pattern)]
    # A setting such as "Range, 0, 10" looks like data, but comes before the first full header.
    for row in rows:
        words = {row.cells[i] for i in pattern if row.sorts.get(i) == TEXT}
        if len(words) == len(pattern) > 1 and not (row.commented or row.is_excuse):
            below = [other for other in typical if other.number > row.number]
            return pattern, below if 2 * len(below) > len(typical) else typical
    return pattern, typical


def _numbered_header(typical: list[_Row], above: list[_Row]) -> _Row | None:
    """A header that looks like data: "Country, 2019, 2020", or ", 0, 1" as pandas writes it."""
    first, *below = [row for row in above[-1:] if row.values[1:]] + typical
    touching = [row for row in above if row.number == first.number - 1 and all(row.cells)]
    if not below or any(len(row.cells) == len(first.cells) for row in touching):
        return None
    names = [first.cells[i].strip() for i, _ in first.values]
    are_counted = not first.cells[0] and names == list(map(str, range(len(first.cells) - 1)))
    are_years = all(map(_YEAR, names)) and len(set(names)) == len(names)
    years_below = any(_YEAR(cell) for i, _ in first.values for cell in below[0].cells[i : i + 1])
    return first if names[1:] and (are_counted or (are_years and not years_below)) else None


def _header(above: list[_Row], first: _Row, pattern: dict[int, str], spaced: bool) -> _Row | None:
    """Of the rows above the `first` row of data, the one that names the most columns."""
    width, filled = len(first.cells), filled_width(first.cells)
    touching = [row for n, row in enumerate(reversed(above), 1) if row.number == first.number - n]
    # Where rows have labels, "Ann, lost, broken" under a row of names is a row of data.
    is_labelled = TEXT in first.sorts.values() and not spaced

    def could_name(row: _Row) -> bool:
        cells, (fitting, foreign) = row.names(width), row.tally(pattern)
        needed = width if row.commented else max(pattern) + 1 - (row in touching)
        fits = len(cells) >= needed and not (row.commented and filled_width(cells) > width)
        is_mixed = row in touching and TEXT in row.sorts.values()  # as in "Dose, 10"
        return fits and any(cells[width > 1 :]) and foreign > 0 and (not fitting or is_mixed)

    def merit(row: _Row) -> tuple[float, ...]:
        names = len({name for i, name in enumerate(row.names(width)) if name and i in pattern})
        is_doubtful = row.is_excuse or row.are_units or bool(row.values)
        goes_first = is_labelled and row in touching and filled_width(row.cells) >= filled
        order = row.number * (-1 if goes_first or is_doubtful else 1)
        return names - row.commented / 2, not is_doubtful, goes_first, order

    return max(filter(could_name, above), key=merit, default=None)
