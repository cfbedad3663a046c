"""One cell as a number, in the ways that people write numbers."""

import math
import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

# Starts a cell that a workbook stored as a number, whose point is beyond doubt.
# It is white space, so `float` and `str.strip` ignore it.
STORED = "\f"

# "Ł" is the byte of "£" in a code page that a short file cannot be told from.
_LOOK_ALIKES = str.maketrans("−–－＋．，％’\xa0\u202f\u2009￥￡Ł", "---+.,%'   ¥££")
_SUPERSCRIPTS = str.maketrans("⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹", "-+0123456789")
_SIGNS = {"USD": "$", "US$": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹", "kr.": "kr"}
_CURRENCY = r"(?:[A-Z]{0,2}\$|[£¥฿₠-⃀]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|Rs\.?|kr\.?|zł)"
_CELL = re.compile(
    rf"(?P<sign>[-+]?) ?(?:(?P<currency>{_CURRENCY}) *)?(?P<bracket>\(?)(?P<late_sign>[-+]?)"
    r"(?P<digits>[.,]?\d(?:\d|[.,' ](?=\d))*\.?)(?P<exponent>[eE][-+]?\d+)?"
    rf" *(?P<unit>{_CURRENCY}|[%‰℃℉]|°[CF]?|[^\W\d_]{{1,12}}(?:/[^\W\d_]{{1,6}})?)?(?P<close>\)?)"
)
_FOOTNOTE = re.compile(r"(?: ?\[\w[\w ]{0,20}\]|[†‡*])+$")
# In 2.1±0.1e-3 the power may belong to both parts or to the second, so that is not read.
_UNCERTAINTY = re.compile(
    r"^\(?([^()±]+?([eE][-+]?\d+)?) ?(?:±|\+/?-) ?[\d.,]++(?(2)\S*|(?![eE][-+\d])(?: ?%)?)\)?"
)
_TEN_TO = re.compile(r"(?: ?[x×*·] ?10|^10(?=\^))(?:\^|(?=[-⁻⁰¹²³⁴-⁹]))\(?([-+⁻⁺]?[\d⁰¹²³⁴-⁹]+)\)?")
is_money = re.compile(_CURRENCY).fullmatch
_ACCOUNTING_ZERO = re.compile(rf"{_CURRENCY} *-|- *{_CURRENCY}").fullmatch
_PLAIN = re.compile(r"\d*[.,]?\d*").fullmatch
_IN_DOUBT = r"[1-9]\d{0,2}[.,]\d{3}"
_MAY_BE_THOUSANDS = re.compile(_IN_DOUBT).fullmatch
_LINE_WITH_DECIMAL_MARK = re.compile(
    rf"^(?!{STORED}|[^\S\n]*+[-+]?{_IN_DOUBT}[^\S\n]*+$).*?(?:\d[.,]|[.,]\d)", re.M
)
_DIGIT = re.compile(r"\d")
_LONGEST = 400  # a float written out in full


class Number(NamedTuple):
    """The value if the decimal mark is a point, and if it is a comma. NaN where it cannot be."""

    point: float
    comma: float
    unit: str = ""


def read_number(cell: str) -> Number | None:
    if cell.startswith(STORED):
        with suppress(ValueError):
            if math.isfinite(value := float(cell)):
                return Number(value, value)
        cell = cell.strip()
    if len(cell) > _LONGEST:
        return None
    if not cell.isascii():
        cell = cell.translate(_LOOK_ALIKES)
    parts = _CELL.fullmatch(cell) or (_DIGIT.search(cell) and _CELL.fullmatch(_undressed(cell)))
    if not parts:
        return Number(0.0, 0.0) if _ACCOUNTING_ZERO(cell) else None
    sign, currency, bracket, late_sign, digits, exponent, unit, close = parts.groups("")
    signs = sign + late_sign + bracket  # accountants write -5 as (5)
    if len(signs) > 1 or len(bracket) != len(close):
        return None
    spellings = _spellings(digits)
    # No one groups thousands before an exponent, and a leading $ or £ goes with a decimal point.
    if all(spellings) and _MAY_BE_THOUSANDS(digits):
        if exponent:
            spellings = (digits, "") if "." in digits else ("", digits.replace(",", "."))
        elif currency in ("$", "£"):
            spellings = (spellings[0], "")
    if not any(spellings):
        return None
    minus = "-" if signs in ("-", "(") else ""
    point, comma = (float(minus + text + exponent) if text else math.nan for text in spellings)
    if math.isinf(point) or math.isinf(comma):
        return None
    unit = unit if is_money(unit) else currency + unit
    return Number(point, comma, _SIGNS.get(unit, unit))


def _undressed(cell: str) -> str:
    """Without a footnote or a ± part, and with 2 x 10^-4 as 2e-4."""
    cell = _UNCERTAINTY.sub(r"\1", _FOOTNOTE.sub("", cell), count=1)
    if power := _TEN_TO.search(cell):
        exponent = power[1].translate(_SUPERSCRIPTS)
        cell = f"{cell[: power.start()] or 1}e{exponent}{cell[power.end() :]}"
    return re.sub(rf"^\(({_CURRENCY}) *", r"\1(", cell)


def proves_decimal_mark(lines: str) -> bool:
    """Whether any of these bare numbers, one a line, has a mark that cannot group thousands."""
    return _LINE_WITH_DECIMAL_MARK.search(lines) is not None


def _spellings(digits: str) -> tuple[str, str]:
    """The digits as `float` takes them, by decimal point and by decimal comma; "" if invalid."""
    if _MAY_BE_THOUSANDS(digits):
        by_point = by_comma = True
    elif _PLAIN(digits):
        by_point, by_comma = "," not in digits, "." not in digits
    else:
        by_point, by_comma = _valid_grouping(_DIGIT.sub("1", digits))
        digits = digits.replace(" ", "").replace("'", "")
    return (
        digits.replace(",", "") if by_point else "",
        digits.replace(".", "").replace(",", ".") if by_comma else "",
    )


@lru_cache(maxsize=4096)
def _valid_grouping(shape: str) -> tuple[bool, bool]:
    """Asked once for each shape, such as 1,111.11, because a column has few of them."""
    from babel.numbers import parse_decimal

    def valid(locale: str, group_mark: str) -> bool:
        try:
            parse_decimal(re.sub("[ ']", group_mark, shape), locale, strict=True)
        except (ValueError, ArithmeticError):
            return False
        return True

    return valid("en_US", ",") or valid("en_IN", ","), valid("de_DE", ".")
