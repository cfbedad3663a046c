"""One cell as a date, in days since 1970, or as a time of day, in seconds."""

import math
import re
import unicodedata
from datetime import date, datetime
from functools import cache, lru_cache
from typing import NamedTuple

SECONDS_A_DAY = 86_400
_EPOCH = date(1970, 1, 1)
_LANGUAGES = ("en", "de", "fr", "es", "pt", "it", "nl")

_CLOCK = (
    r"(?P<hour>\d{1,3}):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d(?:[.,]\d+)?))?"
    r"(?:\s?(?P<half>[ap])\.?m\.?)?"
)
_ZONE = r"(?:\s?(?:Z|UTC|GMT)?(?:(?P<east>[-+])(?P<hours>\d\d):?(?P<minutes>\d\d)?)?)"
_TIME = re.compile(_CLOCK, re.I).fullmatch
_TIME_AFTER_DATE = re.compile(rf"(?:(?<=\d)T|,?\s+){_CLOCK}{_ZONE}$", re.I).search
_YEAR_FIRST = re.compile(r"(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)日?|(\d{4})[-/](\d\d)").fullmatch
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)").fullmatch
_MONTH_AND_YEAR = re.compile(r"(\d\d?)/((?:19|20)\d\d)").fullmatch
_WORD = re.compile(r"[^\W\d_]+")
_FILLERS = frozenset(["st", "nd", "rd", "th", "of", "de", "er", "feira"])
_LONGEST = 60


class Moment(NamedTuple):
    """The value if the day comes first, and if the month does. NaN where it cannot be."""

    day_first: float
    month_first: float


def read_date(cell: str) -> Moment | None:
    if not 6 <= len(cell) <= _LONGEST:
        return None
    time = _TIME_AFTER_DATE(cell) if ":" in cell else None
    if time is None:
        return _calendar_day(cell)
    day = _calendar_day(cell[: time.start()])
    if day is None:
        return None
    seconds = _seconds(time)
    if time["east"]:
        offset = int(time["hours"]) * 3600 + int(time["minutes"] or 0) * 60
        seconds += -offset if time["east"] == "+" else offset
    part = seconds / SECONDS_A_DAY
    return Moment(day.day_first + part, day.month_first + part)


def read_time(cell: str) -> float | None:
    """A bare 1:30 is not read: it may be hours and minutes, or minutes and seconds."""
    time = _TIME(cell)
    return _seconds(time) if time and (time["second"] or time["half"]) else None


def _seconds(time: re.Match[str]) -> float:
    hour = int(time["hour"])
    if time["half"]:
        hour = hour % 12 + (12 if time["half"] in "pP" else 0)
    return hour * 3600 + int(time["minute"]) * 60 + float((time["second"] or "0").replace(",", "."))


@lru_cache(maxsize=65_536)
def _calendar_day(text: str) -> Moment | None:
    if parts := _YEAR_FIRST(text):
        year, month, day = [*filter(None, parts.groups()), "1"][:3]
        day_first = month_first = _days(year, month, day)
    elif parts := _MONTH_AND_YEAR(text):
        day_first = month_first = _days(parts[2], parts[1], "1")
    elif parts := _YEAR_LAST(text):
        first, mark, second, year = parts.groups()
        day_first, month_first = _days(year, second, first), _days(year, first, second)
        if mark == "." and not math.isnan(day_first):
            month_first = day_first  # where dates are written with dots, the day comes first
    else:
        day_first = month_first = _day_with_month_name(text)
    if math.isnan(day_first) and math.isnan(month_first):
        return None
    return Moment(day_first, month_first)


def _days(year: str, month: str, day: str) -> float:
    # Spreadsheets' rule for two-digit years. It does not move with the clock, so answers last.
    century = 0 if len(year) > 2 else 2000 if int(year) < 30 else 1900
    try:
        return float((date(century + int(year), int(month), int(day)) - _EPOCH).days)
    except ValueError:
        return math.nan


def _day_with_month_name(text: str) -> float:
    numbers = re.findall(r"\d+", text)
    sizes = sorted(map(len, numbers))
    if sizes not in ([4], [1, 2], [2, 2], [1, 4], [2, 4]):
        return math.nan
    words = _words(text)
    if not words:
        return math.nan
    months, weekdays = _calendar_words()
    # A weekday comes before the month, and may be spelt like one ("mar." in Spanish).
    month = months.get(words[-1])
    if month is None or not weekdays.issuperset(words[:-1]):
        return math.nan
    from dateutil.parser import parse

    try:
        found = parse(" ".join([month, *numbers]), default=datetime(2000, 1, 1))
    except (ValueError, OverflowError):
        return math.nan
    year = max(reversed(numbers), key=len)
    if found.year % 100 != int(year) % 100:
        return math.nan
    return _days(year, str(found.month), str(found.day))


def _words(text: str) -> list[str]:
    words = _WORD.findall(unicodedata.normalize("NFC", text).casefold())
    return [word for word in words if word not in _FILLERS]


@cache
def _calendar_words() -> tuple[dict[str, str], frozenset[str]]:
    """Each month's names with its English one, and the names of weekdays."""
    from babel.dates import get_day_names, get_month_names

    english = get_month_names("wide", locale="en")
    months, weekdays = {}, set()
    for language in _LANGUAGES:
        for width in ("wide", "abbreviated"):
            for number, name in get_month_names(width, locale=language).items():
                months[_words(name)[0]] = english[number]
            for name in get_day_names(width, locale=language).values():
                weekdays.add(_words(name)[0])
    return months, frozenset(weekdays)
