"""How much the reader takes, and what it says past that."""

from .table import TableError

MAX_BYTES = 50 * 2**20
MAX_ROWS = 500_000
MAX_COLUMNS = 500
# As many cells as the largest text file can fill. Only padding takes a table past it.
MAX_CELLS = MAX_BYTES // 2
# Blank lines count too. A spreadsheet may save every one of its 1,048,576 rows.
MAX_LINES = 1_100_000
# A sheet is loaded as a full rectangle, however little of it is filled.
MAX_SHEET_CELLS = 5_000_000
MAX_UNPACKED = 250 * 2**20  # XML takes about 50 bytes a cell
MAX_LABELS = 50
MAX_LINE = 2**22

TOO_MANY_ROWS = f"The table has more than {MAX_ROWS:,} rows, which is the limit."


def check_bytes(size: int, what: str = "The file", most: int = MAX_BYTES) -> None:
    if size > most:
        raise TableError(f"{what} is larger than {most >> 20} MB, which is the limit.")


def check_lines(text: str) -> None:
    """Before anything splits one, which takes fifty times its size."""
    start = 0
    while len(text) - start > MAX_LINE:
        if not (start := text.rfind("\n", start, start + MAX_LINE + 1) + 1):
            raise TableError(f"A line has over {MAX_LINE:,} characters, which is the limit.")


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise TableError(TOO_MANY_ROWS)
    if columns > MAX_COLUMNS:
        raise TableError(f"The table has {columns:,} columns; the limit is {MAX_COLUMNS}.")
    if rows * columns > MAX_CELLS:
        raise TableError(f"The table has more than {MAX_CELLS:,} cells, which is the limit.")
