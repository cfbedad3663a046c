"""One value that the user typed, read as a table's cell would be."""

import math

from fitline_app.refusal import Refusal
from fitline_app.tables.dates import read_date
from fitline_app.tables.numbers import is_money, read_number
from fitline_app.tables.table import Kind, quoted
from .scene import MAX_VALUE


def value(text: str, kind: Kind = "number") -> float:
    text = text.strip()
    return _date(text) if kind == "date" else _number(text)


def _number(text: str) -> float:
    found = read_number(text)
    # "5k" is not 5.
    if found is None or (found.unit.lstrip("$€£").isalpha() and not is_money(found.unit)):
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
