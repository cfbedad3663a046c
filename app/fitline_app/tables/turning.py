"""Tables written across, as in a textbook: "x, 1, 2, 3" over "y, 2, 4, 6"."""

from collections.abc import Iterator
from itertools import filterfalse, islice

from . import limits
from .cells import is_value, tidy
from .layout import HEAD_ROWS, is_comment, is_decoration
from .reading import Question
from .table import TableError

_WAYS = {"down": "Down each column", "across": "Across each row"}


def which_way(head: list[list[str]], answer: str) -> Question | None:
    """None if nothing suggests that the values run across."""
    rows = [list(filter(tidy, row)) for row in filterfalse(is_decoration, head)]
    rows = list(filter(_is_list, rows))
    lists = [row for row in rows if is_value(row[2])]
    named = sum(not is_value(row[0]) for row in lists)
    values = max(map(len, lists), default=0) - bool(named)
    # Under a row of names, it takes a table far too short to be worth fitting as it stands.
    most = min(values, HEAD_ROWS) if lists == rows else min(values / 2, 4) * bool(named)
    if not 1 < len(lists) < most:
        return None
    is_plain = len(rows) == 2 and (named == 2 or values > limits.MAX_COLUMNS)
    text = "There are more columns than rows. Which way do the values of one quantity run?"
    return Question("layout", text, _WAYS, answer or "across" * is_plain)


def turned(rows: Iterator[list[str]]) -> list[list[str]]:
    """Any lines that are not lists come first, as comments."""
    found = list(islice(filterfalse(is_decoration, rows), limits.MAX_COLUMNS + 1))
    limits.check_shape(max(map(len, found), default=0) - 1, len(found))
    lists = list(filter(_is_list, found))
    if len(lengths := {len(row) for row in lists}) > 1:
        raise TableError(f"The lists differ in length, by {max(lengths) - min(lengths):,}.")
    comments = [["# " + " ".join(row).lstrip("# ")] for row in filterfalse(_is_list, found)]
    return comments + list(map(list, zip(*lists, strict=True)))


def _is_list(row: list[str]) -> bool:
    return len(row) > 2 and any(row[2:]) and not is_comment(row[0])
