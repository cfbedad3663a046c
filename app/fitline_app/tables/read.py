"""Read the bytes of a file, or cells pasted from a spreadsheet, as a table."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from fitline_app.tables import limits
from fitline_app.tables.body import gather
from fitline_app.tables.choose import usable_columns
from fitline_app.tables.columns import read_columns
from fitline_app.tables.layout import NO_TABLE
from fitline_app.tables.table import Table, TableError, quoted

Progress = Callable[[float], None]

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read_table(data: bytes, sheet: str | None = None, progress: Progress | None = None) -> Table:
    """Raises only TableError. `progress` is called with shares that rise from 0 to 1."""
    limits.check_bytes(len(data))
    if not data.strip():
        raise TableError("The file is empty.")
    if data.startswith(_OLD_OFFICE):
        raise TableError(
            "This is an old (xls) workbook, or one with a password. Save it as xlsx or CSV."
        )
    rising = _Rising(progress)
    if data.startswith(_ZIP):
        return _read_workbook(data, sheet, rising)
    # Each format's libraries are loaded only when needed: they take longer than a small file.
    from fitline_app.tables.text import SPACES, split_text

    rows, delimiter = split_text(data, rising.first_half)
    return _read_rows(rows, rising, spaced=delimiter == SPACES, commas=delimiter == ",")


class _Rising:
    """Progress in two halves, rows then columns, that never falls back on a second sheet."""

    def __init__(self, report: Progress | None) -> None:
        self.report = report
        self.share = 0.0

    def first_half(self, share: float) -> None:
        if self.report and share / 2 > self.share:
            self.share = share / 2
            self.report(self.share)

    def second_half(self, share: float) -> None:
        self.first_half(1 + share)


def _read_rows(
    rows: Iterator[list[str]], progress: _Rising, spaced: bool = False, commas: bool = False
) -> Table:
    body = gather(rows, spaced)
    table = Table(read_columns(body, commas, progress.second_half), set_aside=body.set_aside)
    limits.check_shape(len(body.cells), len(table.columns))
    if len(table.columns) < 2 or not usable_columns(table):
        raise TableError(NO_TABLE)
    return table


def _read_workbook(data: bytes, wanted: str | None, progress: _Rising) -> Table:
    from fitline_app.tables.workbook import Workbook

    book = Workbook(data)
    tables = []
    for name in book.sheets if wanted is None else [_find_sheet(book.sheets, wanted)]:
        try:
            table = _read_rows(book.rows(name, progress.first_half), progress)
        except TableError as error:
            if str(error) != NO_TABLE:
                raise
            continue
        tables.append(replace(table, sheets=book.sheets, sheet=name))
        if len(usable_columns(table)) > 1 and table.rows > 1:
            return tables[-1]
    if not tables:
        raise TableError(NO_TABLE)
    return tables[0]


def _find_sheet(sheets: tuple[str, ...], wanted: str) -> str:
    alike = [name for name in sheets if name.strip().casefold() == wanted.strip().casefold()]
    if wanted in sheets:
        return wanted
    if alike:
        return alike[0]
    if wanted in map(str, range(1, len(sheets) + 1)):
        return sheets[int(wanted) - 1]
    names = ", ".join(map(quoted, sheets[:20]))
    raise TableError(f"There is no sheet {quoted(wanted)}. The sheets are {names}.")
