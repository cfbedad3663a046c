"""One value that the user typed, read as a table's cell would be."""

import math
import re

from fitline_app.refusal import Refusal
from fitline_app.tables.dates import read_date
from fitline_app.tables.numbers import is_money, read_number
from fitline_app.tables.table import Kind, quoted
from fitline_app.tables.transforms import MAX_VALUE

_UNIT_IN_NAME = re.compile(r"[(\[]([^()\[\]]+)[)\]]\s*$|(?:\bin|/|,) (\S+)$")
_MULTIPLES = ("k", "K", "M", "B", "bn", "thousand", "million", "billion")
_SHORT = {
    **{"millimetre": "mm", "centimetre": "cm", "metre": "m", "kilometre": "km"},
    **{"inch": "in", "inche": "in", "foot": "ft", "feet": "ft", "gram": "g", "kilogram": "kg"},
    **{"second": "s", "sec": "s", "minute": "min", "hour": "h", "hr": "h", "year": "yr"},
}


def value(text: str, kind: Kind = "number") -> float:
    text = text.strip()
    return _date(text) if kind == "date" else _number(text)


def name(text: str) -> str:
    """On one line, and short enough to store."""
    return "".join(filter(str.isprintable, " ".join(text.split())))[:60]


def measurement(text: str, name: str) -> float:
    """It may carry a unit, such as "170 cm", if that is the one in `name` or `name` gives none."""
    found, asked = read_number(text := text.strip()), _UNIT_IN_NAME.search(name)
    unit = found.unit if found and found.unit[:1].isalpha() else ""
    wanted = asked and (asked[1] or asked[2])
    if unit and wanted and _bare(unit) != _bare(wanted) and not is_money(unit):
        raise Refusal(f"{quoted(text)} is in {unit}, but {quoted(name)} needs {wanted}.")
    return _number(text, allows_unit=bool(unit and (wanted or unit not in _MULTIPLES)))


def _bare(unit: str) -> str:
    unit = unit.lower().replace("meter", "metre").lstrip("°")
    unit = unit.removesuffix("s") if len(unit) > 2 else unit
    return _SHORT.get(unit, unit)


def _number(text: str, allows_unit: bool = False) -> float:
    found = read_number(text)
    # "5k" is not 5.
    has_word = found and found.unit.lstrip("$€£").isalpha() and not is_money(found.unit)
    if found is None or (has_word and not allows_unit):
        raise Refusal(f"{quoted(text)} is not a number.")
    readings = [each for each in (found.point, found.comma) if not math.isnan(each)]
    # A point is a decimal point, as everywhere on the page. A comma may be either.
    if len(set(readings)) > 1 and "," in text:
        raise Refusal(
            f"{quoted(text)} could mean {found.point:g} or {found.comma:g}. Type one of those."
        )
    if abs(readings[0]) > MAX_VALUE:
        raise Refusal(f"{quoted(text)} is too large: the limit is 10⁵⁰.")
    return readings[0]


def _date(text: str) -> float:
    readings = {days for days in (read_date(text) or ())[:2] if not math.isnan(days)}
    advice = "Type it as year-month-day, like 2024-03-31."
    if not readings:
        raise Refusal(f"{quoted(text)} is not a date. {advice}")
    if len(readings) > 1:
        raise Refusal(f"{quoted(text)} could be day first or month first. {advice}")
    return readings.pop()
