"""What sort of thing a cell holds, judged without its neighbours."""

import re

from fitline_app.tables.dates import read_date, read_time
from fitline_app.tables.numbers import MONEY, read_number

GAP, TEXT, DATE, TIME, NUMBER = "gap", "text", "date", "time", "number"

_MISSING = re.compile(
    r"[-–—−.*?_/]*|(?-i:NA|na|ND|nd)|n[./][ad]\.?|-?nan|nat|null|<na>|\\n|missing|#[a-z/0]+[!?]|#n/a|#nv|#{3,}",
    re.I,
).fullmatch
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def is_missing(cell: str) -> bool:
    return _MISSING(cell) is not None


def sort_of(cell: str) -> str:
    """GAP, TEXT, DATE, TIME, or NUMBER followed by its unit unless that is money."""
    if is_missing(cell):
        return GAP
    if number := read_number(cell):
        return NUMBER + number.unit.replace(MONEY, "")
    if read_date(cell):
        return DATE
    return TEXT if read_time(cell) is None else TIME


def is_value(cell: str) -> bool:
    return sort_of(cell) not in (GAP, TEXT)


def guard(text: str) -> str:
    """Put an apostrophe before text that would be run as a formula or taken for something else."""
    return f"'{text}" if _needs_guard(text.lstrip("'")) else text


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_guard(cell.lstrip("'")) else cell


def _needs_guard(text: str) -> bool:
    bare = text.strip()
    return bool(bare) and (
        text.startswith(_FORMULA_STARTS)
        or bare.startswith((*_FORMULA_STARTS, "#", "%", "//"))
        or sort_of(bare) != TEXT
    )
