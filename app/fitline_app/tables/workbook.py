"""The sheets of an xlsx, xls or ods workbook as rows of cells."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import repeat

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from .numbers import STORED
from .survey import survey
from .table import TableError

_PROGRESS_ROWS = 10_000


class Workbook:
    def __init__(self, data: bytes) -> None:
        with _refusing_damage():
            self.hidden = survey(data)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        self.sheets = tuple(sheet.name for sheet in sheets)

    def rows(self, name: str, progress: Callable[[float], None]) -> Iterator[list[str]]:
        with _refusing_damage():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
            rows = sheet.to_python()
        yield from repeat([], sheet.start[0] if sheet.start else 0)  # so that row numbers hold
        for number, row in enumerate(rows):
            if number % _PROGRESS_ROWS == 0:
                progress(number / len(rows))
            yield [_as_text(cell) for cell in row]


def _as_text(cell: object) -> str:
    """Cells take the same road as a text file's, so that the two always read alike."""
    if isinstance(cell, float):
        return STORED + repr(cell).removesuffix(".0")
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(cell.total_seconds(), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:09.6f}"
    return str(cell)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (TableError, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in the Rust library is not an Exception
        raise TableError(
            "This file is damaged, has a password, or is no xlsx, xls or ods. Save it as CSV."
        ) from error
