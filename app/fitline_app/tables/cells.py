"""What sort of thing a cell holds, judged without its neighbours."""

import re
import unicodedata

from .dates import read_code, read_date, read_month, read_time
from .numbers import is_money, read_number

GAP, TEXT, DATE, MONTH, TIME, NUMBER = "gap", "text", "date", "month", "time", "number"

is_missing = re.compile(
    r"[-–—−.*?_/]*|(?-i:NA|na|ND|nd)|n[./][ad]\.?|-?nan|nat|null|<na>|\\n|missing|#[a-z/0]+[!?]|#n/a|#nv|#{3,}",
    re.I,
).fullmatch
is_excuse = re.compile(
    r"absent|excused|sick|ill|none|unknown|pending|tb[cd]|dn[fs]|not? .*", re.I
).fullmatch
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def tidy(cell: str) -> str:
    """Without the spaces around it, but with the mark of a stored number."""
    return cell.strip(" \t\n\r\xa0\u3000\u200b\ufeff\0")


def label(cell: str) -> str:
    text = unicodedata.normalize("NFC", " ".join(cell.split()))
    return text[1:] if text.startswith("'") and _needs_guard(text.lstrip("'")) else text


def sort_of(cell: str) -> str:
    """GAP, TEXT, DATE, MONTH, TIME, or NUMBER followed by its unit unless that is money."""
    if is_missing(cell):
        return GAP
    if number := read_number(cell):
        return NUMBER if is_money(number.unit) else NUMBER + number.unit
    if read_date(cell) or read_code(cell):
        return DATE
    return MONTH if read_month(cell) else TIME if read_time(cell) else TEXT


def is_value(cell: str) -> bool:
    return sort_of(tidy(cell)) not in (GAP, TEXT)


def guard(text: str) -> str:
    """Put an apostrophe before text that would be run as a formula or taken for something else."""
    return f"'{text}" if _needs_guard(text.lstrip("'")) else text


def _needs_guard(text: str) -> bool:
    bare = text.strip()
    return bool(bare) and (
        text.startswith(_FORMULA_STARTS)
        or bare.startswith((*_FORMULA_STARTS, "#", "%", "//"))
        or sort_of(bare) != TEXT
    )
