"""Read the bytes of a file, or cells pasted from a spreadsheet, as a table."""

import csv
from collections.abc import Callable, Iterator
from dataclasses import replace

from . import limits
from .choose import find_named, usable_columns
from .columns import read_columns
from .data_rows import DataRows
from .layout import NO_TABLE
from .reading import Options, Reading
from .summaries import summary_rows
from .table import NoTable, Table, TableError

Progress = Callable[[float], None]
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_file(data: bytes, options: Options, progress: Progress = lambda _: None) -> Reading:
    """Raises only TableError. `progress` gets shares that rise from 0 to 1 on each sheet."""
    options.check()
    limits.check_bytes(len(data))
    if not data.strip():
        raise TableError("The file is empty.")
    if data.startswith(_WORKBOOKS):
        return _read_workbook(data, options, progress)
    # Each format's libraries are loaded only when needed: they take longer than a small file.
    from fitline_app.tables.text import split_text

    rows, delimiter = split_text(data, lambda share: progress(share / 2))
    try:
        return _read_rows(rows, options, progress, delimiter, set())
    except csv.Error:
        raise TableError(f"A cell has over {csv.field_size_limit():,} characters.") from None


def _read_rows(
    rows: Iterator[list[str]], options: Options, progress: Progress, parted: str, hidden: set[int]
) -> Reading:
    data = DataRows(rows, options, parted == " ", hidden)
    limits.check_shape(*data.cells.shape)
    columns, asked = read_columns(data, options, parted == ",", lambda n: progress((1 + n) / 2))
    if data.drop_summaries(summary_rows(columns)):
        columns, asked = read_columns(data, options, parted == ",", lambda _: None)
    table = Table(columns, data.row_numbers, data.set_aside)
    questions, missing = (*data.questions.values(), *asked), " ".join(sorted(data.missing))
    return Reading(table, questions, data.layout.header, data.across, missing, data.lines)


def _read_workbook(data: bytes, options: Options, progress: Progress) -> Reading:
    from fitline_app.tables.workbook import Workbook

    book, readings, sheets = Workbook(data), [], None
    if options.sheet:
        sheets = [book.sheets[find_named(book.sheets, options.sheet, "sheet")]]
    for name in sheets or book.sheets:
        rows = book.rows(name, lambda share: progress(share / 2))
        try:
            reading = _read_rows(rows, options, progress, "", book.hidden.get(name, set()))
        except NoTable:
            continue
        readings.append(replace(reading, sheets=book.sheets, sheet=name))
        if len(usable_columns(reading.table)) > 1 and reading.table.rows > 1:
            return readings[-1]
    if not readings:
        raise NoTable(NO_TABLE)
    return readings[0]
