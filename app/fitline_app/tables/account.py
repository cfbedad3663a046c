"""Saying what became of each row, and why a column is not made of values."""

import re
from collections.abc import Sequence
from operator import itemgetter

import numpy as np

from fitline_app.wording import count, runs
from .cells import is_value
from .table import Reason, Table, quoted

REASONS: dict[Reason, str] = {
    "title": "taken as a title or comment",
    "above": "above the names",
    "commented": "commented out",
    "note": "with only a note",
    "summary": "with a total or summary",
    "header": "repeating the header",
    "width": "with the wrong number of cells",
    "second": "in a second table",
    "hidden": "hidden in the sheet",
    "skipped": "at your request",
}
_WHY_TEXT = {
    r"(?:[<>≤≥~≈]=?|about|approx\.?|ca?\.) ?[-\d.].*": "gives a bound or an estimate, not a value",
    r"\d+([-/.])\d+\1\d+": "is not a day of the calendar",
    r"[\d.,]+ ?(?:[-–]|to) ?[\d.,]+": "is a range, or a date with no year",
    r"(?:\d+ )?\d+ ?(?:/|out of) ?\d+": "is a fraction, or a date with no year",
    r"[-+]?[\d.,' ]+": "has separators where no number has them",
    r".*": "is not a number, date or time",
}


def lost_rows(table: Table, columns: Sequence[int]) -> dict[str, list[int]]:
    """By reason, the numbers of the rows that a fit of `columns` leaves out."""
    lost: dict[str, list[int]] = {}
    numbers = table.row_numbers or range(1, table.rows + 1)
    remaining = np.ones(table.rows, dtype=np.bool_)
    if not table.row_numbers:  # a link blanks the rows that it does not carry
        remaining = ~np.all([np.isnan(column.values) for column in table.columns], axis=0)
    for column in (table.columns[index] for index in columns):
        gaps = np.flatnonzero(remaining & np.isnan(column.values)).tolist()
        remaining[gaps] = False
        empty = [numbers[row] for row in gaps if row not in column.unreadable]
        lost.setdefault(f"with no value for {quoted(column.name)}", []).extend(empty)
        if unreadable := [row for row in gaps if row in column.unreadable]:
            expected = f"a number in {column.unit}" if column.unit else f"a {column.kind}"
            example = "such as " * (len(unreadable) > 1) + quoted(column.unreadable[unreadable[0]])
            reason = f"where {quoted(column.name)} is not {expected} ({example})"
            lost.setdefault(reason, []).extend(numbers[row] for row in unreadable)
    lost |= {REASONS[why]: rows for why, rows in table.set_aside.items() if why != "title"}
    return dict(sorted(filter(itemgetter(1), lost.items()), key=itemgetter(1)))


def left_out(table: Table, columns: Sequence[int]) -> str:
    """Which rows a fit of `columns` leaves out and why, as a sentence; "" if none."""
    lost = lost_rows(table, columns)
    total = sum(map(len, lost.values()))
    naming = named if table.row_numbers else lambda rows: count(len(rows), "row")
    parts = "; ".join(f"{naming(rows)}, {reason}" for reason, rows in lost.items())
    one, several = f"1 row was left out: {parts}.", f"{total:,} rows were left out: {parts}."
    return parts and (one if total == 1 else several)


def passed_over(table: Table) -> str:
    titles = table.set_aside.get("title")
    return f"Taken as titles or comments: {named(titles)}." if titles else ""


def named(rows: list[int]) -> str:
    return f"{'rows' if rows[1:] else 'row'} {runs(rows, most=10)}"


def why_no_value(cell: str) -> str:
    return next(why for shape, why in _WHY_TEXT.items() if re.fullmatch(shape, cell, re.S))


def why_text(table: Table, index: int) -> str:
    column = table.columns[index]
    words = [text for text in column.labels[:200] if not is_value(text)]
    cell = next(filter(re.compile(r"\d").search, words), (words or column.labels)[0])
    why = why_no_value(cell) if words else "is marked as text, or unlike most cells"
    row = int(np.argmax(column.values == column.labels.index(cell)))
    where = f" in row {table.row_numbers[row]}" if table.row_numbers else ""
    return f"{quoted(column.name)} holds text: {quoted(cell)}{where} {why}."


def nearly_values(table: Table) -> list[int]:
    """The text columns that look as if they were meant to be numbers."""
    return [
        index
        for index, column in enumerate(table.columns)
        if any(re.match(r"\W*\d", text) for text in column.labels[:200])
    ]
