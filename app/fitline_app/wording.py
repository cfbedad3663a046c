"""The one place where numbers and equations become text."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache

MINUS = "−"
UNDEFINED = "–"
_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
# Anything this much smaller than the data's own scale is rounding, not information.
NOISE = 1e-11
_EPOCH = datetime(1970, 1, 1)


def is_noise(value: float, scale: float) -> bool:
    """Whether `number` writes it as 0."""
    return abs(value) <= scale * NOISE


@lru_cache(maxsize=256)  # most figures are the same as on the last move
def number(value: float | None, digits: int = 4, scale: float = 0.0) -> str:
    """`digits` significant digits, or the whole part in full if it has up to ten."""
    if value is None or not math.isfinite(value):
        return UNDEFINED
    size = abs(value)
    if size <= scale * NOISE:
        return "0"
    power = math.floor(math.log10(size))
    if -7 < power < 10:
        decimals = max(0, digits - 1 - power)
        text = f"{size:,.{decimals}f}" if size >= 10_000 else f"{size:.{decimals}f}"
        if decimals:
            text = text.rstrip("0").rstrip(".")
    else:
        mantissa, exponent = f"{size:.{digits - 1}e}".split("e")
        mantissa = mantissa.rstrip("0").rstrip(".") if digits > 1 else mantissa
        text = f"{mantissa}×10{str(int(exponent)).translate(_SUPERSCRIPT)}"
    return MINUS + text if value < 0 else text


def signed(value: float, digits: int = 4, scale: float = 0.0) -> str:
    text = number(value, digits, scale)
    return f"+{text}" if value > scale * NOISE else text


def share(value: float | None, digits: int = 4) -> str:
    """For r and R², with enough digits that only a perfect fit reads as 1."""
    if value is None:
        return "undefined"
    short = abs(1 - abs(value))
    return number(value, digits_for(0.9, short / 10, digits) if short > 1e-13 else digits, 1)


def probability(value: float) -> str:
    return number(value, 3) if value >= 1e-15 else "< 10⁻¹⁵"


def factor(text: str) -> str:
    """A written number, ready to follow a times sign."""
    return f"({text})" if text.startswith(MINUS) else text


def sentences(*each: str) -> str:
    return " ".join(filter(None, each))


def digits_for(value: float, resolution: float, least: int = 3) -> int:
    """How many significant digits show `value` to within `resolution`."""
    if not (value and resolution > 0 and math.isfinite(value)):
        return least
    wanted = math.floor(math.log10(abs(value))) - math.floor(math.log10(resolution)) + 1
    return min(15, max(least, wanted))


def date(days: float) -> str:
    """A count of days since 1970 as an ISO date, with the time unless it is midnight."""
    try:
        moment = _EPOCH + timedelta(seconds=round(days * 86_400))
    except OverflowError:
        return f"day {number(days)}"
    return moment.isoformat(" ").removesuffix(" 00:00:00")


def day(days: float) -> str:
    """With the month in words, so that it cannot be misread."""
    iso = date(math.floor(days))
    return f"{datetime.fromisoformat(iso):%d %B %Y}".lstrip("0") if iso[0].isdigit() else iso


def runs(numbers: Sequence[int], most: int | None = None) -> str:
    """Rising numbers as "2, 5-9", giving only a count of those past the first `most` runs."""
    spans: list[list[int]] = []
    for done, each in enumerate(numbers):
        if spans and each == spans[-1][1] + 1:
            spans[-1][1] = each
        elif len(spans) == most:
            return f"{runs(numbers[:done])} and {len(numbers) - done:,} more"
        else:
            spans.append([each, each])
    return ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in spans)


def total(terms: Sequence[tuple[str, str]]) -> str:
    """Join (number, what it multiplies) pairs, leaving out zeros and never writing "+ −3"."""
    text = ""
    for written, name in terms:
        if written == "0":
            continue
        size = written.removeprefix(MINUS)
        if name:
            is_letter = len(name) == 1 and name.isalpha()
            size = f"{size}{name}" if is_letter and "×" not in size else f"{size} × {name}"
        negative = written.startswith(MINUS)
        if text:
            text += f" {MINUS if negative else '+'} {size}"
        else:
            text = MINUS + size if negative else size
    return text or "0"


def equation(
    weights: Sequence[float],
    intercept: float,
    x_names: Sequence[str] = ("x",),
    y_name: str = "y",
    digits: int = 6,
) -> str:
    terms = [(number(weight, digits), name) for weight, name in zip(weights, x_names, strict=True)]
    return f"{y_name} = {total([*terms, (number(intercept, digits), '')])}"


def count(how_many: int, noun: str) -> str:
    return f"{how_many:,} {noun}{'' if how_many == 1 else 's'}"


def listing(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def column_of(values: Sequence[float], step: float) -> list[str]:
    """Evenly spaced values, as along an axis, written alike and told apart."""
    largest = max(map(abs, values), default=0.0)
    if step >= 1e5 and 1e6 <= largest < 1e12:
        unit, mark = (1e9, "B") if step >= 1e8 else (1e6, "M")
        return [number(value / unit, 7) + mark if value else "0" for value in values]
    if 1e4 <= largest < 1e10 and step >= 1:
        return [f"{value:,.0f}".replace("-", MINUS) for value in values]
    return [number(value, digits_for(value, step, 1), step) for value in values]
