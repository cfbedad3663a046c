"""Tables written across, as in a textbook: "x, 1, 2, 3" over "y, 2, 4, 6"."""

from collections.abc import Iterator
from itertools import islice, zip_longest

from fitline_app.tables import limits
from fitline_app.tables.cells import TEXT, is_value, sort_of, tidy
from fitline_app.tables.layout import HEAD_ROWS, filled_width, is_comment
from fitline_app.tables.reading import Question

_WAYS = {"down": "Down each column", "across": "Across each row"}


def which_way(head: list[list[str]], answer: str) -> Question | None:
    """None if nothing suggests that the values run across."""
    wide = [row for row in head if filled_width(row) > 2 and not is_comment(row[0])]
    named = sum(sort_of(tidy(row[0])) == TEXT for row in wide)
    values = max(map(filled_width, wide), default=0) - bool(named)
    if not (1 < len(wide) < min(values, HEAD_ROWS) and all(is_value(row[2]) for row in wide)):
        return None
    is_plain = len(wide) == 2 and (named == 2 or values > limits.MAX_COLUMNS)
    text = "There are more columns than rows. Which way do the values of one quantity run?"
    return Question("layout", text, _WAYS, answer or "across" * is_plain)


def turned(rows: Iterator[list[str]]) -> list[list[str]]:
    lists = (row for row in rows if any(row[1:]) and not is_comment(row[0]))
    found = list(islice(lists, limits.MAX_COLUMNS + 1))
    limits.check_shape(max(map(len, found), default=0) - 1, len(found))
    return list(map(list, zip_longest(*found, fillvalue="")))
