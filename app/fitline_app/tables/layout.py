"""Find where the table starts among titles and comments, and what its columns are called."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

from fitline_app.tables import limits
from fitline_app.tables.cells import GAP, TEXT, is_missing, sort_of, unguard
from fitline_app.tables.table import TableError

HEAD_ROWS = 200
NO_TABLE = "No table was found: Fitline needs two or more columns, with rows of numbers or dates."

_COMMENT = re.compile(r"\s*(?:#(?! of )|%(?![^\s%])|%%|//|```)")
_RULE = re.compile(r"[-=:+_ ]{3,}").fullmatch
_UNIT = re.compile(
    r"[(\[].*[)\]]|in .+|[^\w\s]{1,2}|°.|[kMGcmµμun]?(?:[mgslLVAWNJK]|Hz|Pa|mol|Ω|Wh)[23²³]?"
    r"|(?i:\w{1,4}/\w{1,4}(?:\^?\d)?|h|min|sec|lbs?|ft|in|mph|ppm|deg ?[cf]?|usd|eur|gbp|units?"
    r"|(?:second|minute|hour|day|week|month|year|met(?:er|re)|gram|dollar|mile|inche)s|percent)"
).fullmatch
_YEAR = re.compile(r"\s*(?:19|20)\d\d").fullmatch


@dataclass(frozen=True)
class Layout:
    start: int  # the first row of data
    names: list[str]  # "" for a column without one
    value_columns: list[int]
    width: int


def is_comment(cell: str) -> bool:
    return _COMMENT.match(cell) is not None and not is_missing(cell.strip())


def tidy(cell: str) -> str:
    """Without the spaces around it, but with the mark of a stored number."""
    return cell.strip(" \t\n\r\xa0\u3000\u200b\ufeff\0")


def filled_width(row: list[str]) -> int:
    width = len(row)
    while width and not tidy(row[width - 1]):
        width -= 1
    return width


def is_decoration(row: list[str]) -> bool:
    """Blank, or a ruled line."""
    return all(_RULE(cell) for cell in map(tidy, row) if cell)


def label(cell: str) -> str:
    return unguard(unicodedata.normalize("NFC", " ".join(cell.split())))


@dataclass(frozen=True)
class _Row:
    index: int
    cells: list[str]
    sorts: list[str]
    commented: bool

    @classmethod
    def of(cls, index: int, cells: list[str]) -> "_Row":
        limits.check_shape(1, filled_width(cells) - _margin(cells))
        cells = [tidy(cell) for cell in cells[: 2 * limits.MAX_COLUMNS]]
        return cls(index, cells, list(map(sort_of, cells)), is_comment(cells[0]))

    @property
    def values(self) -> tuple[tuple[int, str], ...]:
        return tuple((i, sort) for i, sort in enumerate(self.sorts) if sort not in (GAP, TEXT))


def _margin(cells: list[str]) -> int:
    return next(i for i, cell in enumerate(cells) if tidy(cell))


def find_layout(head: list[list[str]], spaced: bool) -> Layout:
    """`head` is the top of the file, blank rows included."""
    rows = [_Row.of(i, cells) for i, cells in enumerate(head) if not is_decoration(cells)]
    pattern, typical = _typical_rows(rows)
    width = Counter(len(row.cells) for row in typical).most_common(1)[0][0]
    above = [row for row in rows if row.index < typical[0].index]

    if headers := _numbered_header(typical, above, pattern) or _header_rows(
        above, typical[0].index, pattern, width
    ):
        start, names = headers[-1].index + 1, _names(headers, width)
    else:
        start, names = typical[0].index, []
        for row in reversed(above):
            fitting, foreign = _tally(row, pattern)
            if foreign or not fitting:
                break
            start = row.index
    if spaced:
        names = names if len(names) <= width else []  # a sentence, not a name for each column
    elif names:
        width = max(width, len(names))
    else:
        width = max(len(row.cells) for row in typical)
    return Layout(start, list(map(label, names)), list(pattern), width)


def _typical_rows(rows: list[_Row]) -> tuple[dict[int, str], list[_Row]]:
    """The sort of value that data has, by column, and the rows that have all of them."""
    # Failing any others, rows that only look like comments: "#red, 1, 2".
    candidates = [row for row in rows if row.values and not row.commented] or [
        row for row in rows if row.values and re.fullmatch(r"#\w+", row.cells[0])
    ]
    votes = Counter(row.values for row in reversed(candidates))
    if not votes:
        raise TableError(NO_TABLE)
    # Rows with more values weigh more, so that a long list of "setting, value" lines does not
    # outvote a short table below it.
    pattern = dict(max(votes, key=lambda values: votes[values] * min(len(values), 3) ** 2))
    typical = [row for row in candidates if _tally(row, pattern)[0] == len(pattern)]
    # A setting such as "Range, 0, 10" looks like data, but comes before the first full header.
    for row in rows:
        words = {row.cells[i] for i in pattern if row.sorts[i : i + 1] == [TEXT]}
        if len(words) == len(pattern) > 1 and not row.commented:
            below = [other for other in typical if other.index > row.index]
            return pattern, below if 2 * len(below) > len(typical) else typical
    return pattern, typical


def _tally(row: _Row, pattern: dict[int, str]) -> tuple[int, int]:
    """How many of the value columns hold what they should, and how many hold something else."""
    found = [(row.sorts[i], sort) for i, sort in pattern.items() if i < len(row.sorts)]
    fitting = sum(have == wanted for have, wanted in found)
    return fitting, sum(have != GAP for have, _ in found) - fitting


def _numbered_header(typical: list[_Row], above: list[_Row], pattern: dict[int, str]) -> list[_Row]:
    """A header that looks like data: "Country, 2019, 2020", or ", 0, 1" as pandas writes it."""
    rows = [row for row in above if _tally(row, pattern)[0] > 1][-1:] + typical
    first = rows[0]
    worded = [row for row in above if _tally(row, pattern) == (0, len(pattern))]
    if (
        len(rows) < 2
        or len(first.values) < 2
        or any(row.index == first.index - 1 for row in worded)
    ):
        return []
    names = [cell.strip() for cell in first.cells[1:]]
    if not first.cells[0] and not worded and names == list(map(str, range(len(names)))):
        return [first]
    years = [first.cells[i] for i, _ in first.values]
    below = [cell for i, _ in first.values for cell in rows[1].cells[i : i + 1]]
    are_years = all(map(_YEAR, years)) and len(set(years)) == len(years)
    return [first] if are_years and not any(map(_YEAR, below)) else []


def _header_rows(
    above: list[_Row], data_index: int, pattern: dict[int, str], width: int
) -> list[_Row]:
    """The nearest row of names above the data, after any that adjoin it from above."""

    def could_name(row: _Row) -> bool:
        cells = _uncommented(row, width)
        filled = sum(map(bool, cells))
        fits = not row.commented or filled_width(cells) == width or len(cells) == width
        return fits and (filled > 1 or (filled == 1 and len(cells) > 1 and bool(cells[-1])))

    def is_words(row: _Row) -> bool:
        fitting, foreign = _tally(row, pattern)
        return foreign > 0 and fitting == 0

    touching = {
        row.index for n, row in enumerate(reversed(above), 1) if row.index == data_index - n
    }
    rows = [row for row in above if could_name(row)]
    plain = [row for row in rows if not row.commented]
    # A row that is a cell short is a title, unless it touches the data.
    found = [
        row
        for row in plain
        if is_words(row)
        and len(row.cells) >= min(width, max(pattern) + 1) - (row.index in touching)
    ]
    commented = [row for row in rows if row.commented and is_words(row)]
    if commented and (not found or 2 * _tally(found[-1], pattern)[1] <= len(pattern)):
        return commented[-1:]
    # Failing a row of words only, one that mixes them with numbers ("Dose, 10, 20"), if no blank
    # row parts it from the data.
    found = found or [row for row in plain if row.index in touching and _tally(row, pattern)[1]][:1]
    headers = found[-1:]
    for row in reversed(found[:-1]):
        if row.index == headers[0].index - 1 and len(headers) < 3:
            headers.insert(0, row)
    return headers


def _uncommented(row: _Row, width: int) -> list[str]:
    if not row.commented:
        return row.cells
    first = row.cells[0].lstrip("#%/ ")
    if not first and len(row.cells) > width:
        return row.cells[1:]
    # Alone, "#" is itself a name, and in "% fat" the sign is part of one.
    return [first if first and row.cells[0][0] != "%" else row.cells[0], *row.cells[1:]]


def _names(headers: list[_Row], width: int) -> list[str]:
    """The names among stacked header rows: not the groups above them, nor the units below."""
    rows = [_uncommented(row, width) for row in headers]
    if len(rows) > 1 and all(_UNIT(cell) for cell in rows[-1] if cell):
        rows.pop()
    names = max(reversed(rows), key=lambda cells: len(set(cells) - {""}))
    for cells in reversed(rows):
        if len(cells) == len(names):
            names = [name or other for name, other in zip(names, cells, strict=True)]
    return names
