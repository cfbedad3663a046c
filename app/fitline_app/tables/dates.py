"""One cell as a date, in days since 1970, or as a time, in seconds.

Each reader gives a value for every way to take the cell, with NaN where it cannot be so taken.
"""

import re
import unicodedata
from datetime import date
from functools import cache, lru_cache
from math import isnan, nan

Readings = tuple[float, ...] | None
# Spreadsheets' rule for two-digit years. It does not move with the clock, so answers last.
YEARS_FROM = 1930
_EPOCH = date(1970, 1, 1)
_LANGUAGES = ("en", "de", "fr", "es", "pt", "it", "nl")

_CLOCK = (
    r"(?P<hour>\d{1,3}):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?(?P<part>[.,]\d+)?"
    r"(?:\s?(?P<half>[ap])\.?m\.?)?"
)
_ZONE = r"(?:\s?(?:Z|UTC|GMT)?(?:(?P<east>[-+])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?)"
_TIME = re.compile(_CLOCK, re.I).fullmatch
_TIME_AFTER_DATE = re.compile(rf"(?:(?<=\d)T|,?\s+){_CLOCK}{_ZONE}$", re.I).search
_YEAR_FIRST = re.compile(r"(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)日?|(\d{4})[-/](\d\d)").fullmatch
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)").fullmatch
_MONTH_AND_YEAR = re.compile(r"(\d\d?)/((?:19|20)\d\d)").fullmatch
_SHORT_MONTH = re.compile(r"([^\W\d_]{3,9})\.?(?:[-/]| ['’]?)(\d\d)").fullmatch
_SEASON = re.compile(r"((?:19|20)\d\d)[-–/](?:19|20)?(\d\d)").fullmatch
_DIGITS = re.compile(r"\s*((?:19|20)\d\d)(\d\d)(\d\d)?([0-2]\d)?([0-5]\d)?(?:\.0)?").fullmatch
_FILLERS = frozenset(["st", "nd", "rd", "th", "of", "de", "er", "feira"])


def read_date(cell: str, years_from: int = YEARS_FROM) -> Readings:
    """With the day first, the month first and the year first."""
    if not 6 <= len(cell) <= 60:
        return None
    time = _TIME_AFTER_DATE(cell) if ":" in cell else None
    days = _calendar_day(cell[: time.start()] if time else cell, years_from)
    if not (time and days):
        return days
    seconds = _seconds(time)
    if time["east"]:
        offset = int(time["hours"]) * 3600 + int(time["minutes"] or 0) * 60
        seconds += -offset if time["east"] == "+" else offset
    return tuple(day + seconds / 86_400 for day in days)


def read_month(cell: str, years_from: int = YEARS_FROM) -> Readings:
    """Jan-20 as a month of a year, and as a day. That is put in 2000, which has a 29 February."""
    parts = _SHORT_MONTH(cell)
    if not (parts and (month := _month_named(parts[1]))):
        return None
    return _days(parts[2], month, "1", years_from), _days("2000", month, parts[2])


def read_code(cell: str) -> Readings:
    """201910, 20201229 or the school year 2008-09: as a date, and as a number."""
    if (parts := _SEASON(cell)) and (int(parts[1]) + 1) % 100 == int(parts[2]):
        return (read_date(cell) or [nan])[0], float(parts[1])
    if not (parts := _DIGITS(cell)):
        return None
    minutes = 60 * int(parts[4] or 0) + int(parts[5] or 0)
    days = _days(parts[1], parts[2], parts[3] or "1") + minutes / 1440
    return None if isnan(days) else (days, float(cell))


def read_time(cell: str) -> Readings:
    """With 1:30 taken as minutes and seconds, and as hours and minutes."""
    if not (time := _TIME(cell)):
        return None
    if time["second"] or time["half"]:
        return _seconds(time), _seconds(time)
    by_minutes = float(f"{int(time['hour']) * 60 + int(time['minute'])}.{(time['part'] or '')[1:]}")
    return by_minutes, nan if time["part"] else _seconds(time)


def _seconds(time: re.Match[str]) -> float:
    hour = int(time["hour"])
    if time["half"]:
        hour = hour % 12 + (12 if time["half"] in "pP" else 0)
    seconds = float(f"{time['second'] or 0}.{(time['part'] or '')[1:]}")
    return hour * 3600 + int(time["minute"]) * 60 + seconds


@lru_cache(maxsize=65_536)
def _calendar_day(text: str, years_from: int) -> Readings:
    if parts := _YEAR_FIRST(text):
        year, month, day = [*filter(None, parts.groups()), "1"][:3]
        days = [_days(year, month, day)] * 3
    elif parts := _MONTH_AND_YEAR(text):
        days = [_days(parts[2], parts[1], "1")] * 3
    elif parts := _YEAR_LAST(text):
        one, mark, two, three = parts.groups()
        days = [_days(three, two, one, years_from), _days(three, one, two, years_from), nan]
        if mark == "." and not isnan(days[0]):
            days[1] = days[0]  # where dates are written with dots, the month does not come first
        if len(one) == len(three):
            days[2] = _days(one, two, three, years_from)
    else:
        days = [_day_with_month_name(text, years_from)] * 3
    return None if all(map(isnan, days)) else tuple(days)


def _days(year: str, month: str, day: str, years_from: int = YEARS_FROM) -> float:
    in_full = int(year) if len(year) > 2 else years_from + (int(year) - years_from) % 100
    try:
        return float((date(in_full, int(month), int(day)) - _EPOCH).days)
    except ValueError:
        return nan


def _day_with_month_name(text: str, years_from: int) -> float:
    numbers = sorted(re.findall(r"\d+", text), key=len)
    if list(map(len, numbers)) not in ([4], [1, 2], [2, 2], [1, 4], [2, 4]) or "out of" in text:
        return nan  # "out" is October in Portuguese
    day, year = ["1", *numbers][-2:]
    month = _month_named(text)
    return _days(year, month, day, years_from) if month else nan


def _month_named(text: str) -> str | None:
    if not (words := _words(text)):
        return None
    months, weekdays = _calendar_words()
    # A weekday comes before the month, and may be spelt like one ("mar." in Spanish).
    return months.get(words[-1]) if weekdays.issuperset(words[:-1]) else None


def _words(text: str) -> list[str]:
    words = re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", text).casefold())
    return [word for word in words if word not in _FILLERS]


@cache
def _calendar_words() -> tuple[dict[str, str], set[str]]:
    """Each month's number by its names, and the names of weekdays."""
    from babel.dates import get_day_names, get_month_names

    months, weekdays = {}, set[str]()
    for language in _LANGUAGES:
        for width in ("wide", "abbreviated"):
            for number, name in get_month_names(width, locale=language).items():
                months[_words(name)[0]] = str(number)
            weekdays |= {_words(name)[0] for name in get_day_names(width, locale=language).values()}
    return months, weekdays
