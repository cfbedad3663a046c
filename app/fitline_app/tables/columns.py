"""Turn columns of text into columns of numbers, dates or labels."""

import math
from array import array
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

import numpy as np

from fitline_app.tables.body import Body
from fitline_app.tables.cells import DATE, GAP, NUMBER, TEXT, TIME, is_missing, sort_of
from fitline_app.tables.dates import read_date, read_time
from fitline_app.tables.layout import label, tidy
from fitline_app.tables.numbers import MONEY, STORED, proves_decimal_mark, read_number
from fitline_app.tables.table import Column, Doubt, Floats, quoted
from fitline_app.wording import date

Option = Literal["decimal", "dates"]
Pair = tuple[float, float]

_ANSWERS: dict[Option, tuple[str, str]] = {
    "decimal": ("point", "comma"),
    "dates": ("day-first", "month-first"),
}
_EXPLAINED = {
    "point": "decimal point",
    "comma": "decimal comma",
    "day-first": "day first",
    "month-first": "month first",
}
_SAMPLE = 200
_NEITHER = (math.nan, math.nan)


@dataclass(frozen=True)
class _Reading:
    column: Column
    # The answers that this column's own cells prove.
    evidence: frozenset[str] = frozenset()


def read_columns(
    body: Body, comma_separated: bool, progress: Callable[[float], None]
) -> tuple[Column, ...]:
    kept = [i for i, name in enumerate(body.names) if name or any(map(tidy, body.cells[:, i]))]
    names = _unique([body.names[i] or f"Column {n}" for n, i in enumerate(kept, 1)])
    readings = []
    for name, i in zip(names, kept, strict=True):
        readings.append(_read_column(name, body.cells[:, i].tolist(), body))
        progress(len(readings) / len(kept))
    evidence = frozenset[str]().union(*(reading.evidence for reading in readings))
    return tuple(_infer(reading, evidence, comma_separated) for reading in readings)


def _unique(names: list[str]) -> list[str]:
    taken, result = set(names), list[str]()
    for name in names:
        if name in result:
            name = next(
                new for n in range(2, len(names) + 2) if (new := f"{name} ({n})") not in taken
            )
            taken.add(name)
        result.append(name)
    return result


def _infer(reading: _Reading, evidence: frozenset[str], comma_separated: bool) -> Column:
    """Settle a column's doubt by the other columns, if they all agree."""
    column = reading.column
    if column.doubt is None:
        return column
    answers = evidence.intersection(column.doubt.readings)
    if not answers and comma_separated and "point" in column.doubt.readings:
        # Where the comma separates cells the point is decimal, but a quoted "1,234" may be either.
        by_point, by_comma = column.doubt.readings.values()
        if not np.any(np.abs(by_point) > np.abs(by_comma)):
            answers = frozenset(["point"])
    if len(answers) != 1:
        return column
    (answer,) = answers
    return replace(column, values=column.doubt.readings[answer], doubt=None, inferred=column.doubt)


def _read_column(name: str, cells: list[str], body: Body) -> _Reading:
    if plain := _plain_numbers(cells):
        return _weigh(Column(name, "number", plain[0]), *plain, cells, body)
    cells = list(map(tidy, cells))
    distinct = list(dict.fromkeys(cells))
    filled = [cell for cell in cells if cell]
    sorts = Counter(map(sort_of, filled[:: len(filled) // _SAMPLE + 1]))
    if set(sorts) == {GAP}:
        sorts = Counter(map(sort_of, distinct[:_SAMPLE]))
    del sorts[GAP]
    sort = max(sorts, key=lambda sort: (sorts[sort], sort != TEXT, sort == NUMBER), default=NUMBER)
    if sort == TEXT or 2 * sorts[sort] < sorts.total():
        return _Reading(_labels(name, cells, distinct))

    unit = "s" if sort == TIME else "" if sort == DATE else sort.removeprefix(NUMBER)
    pairs = {cell: _both_ways(cell, sort, unit) for cell in distinct}
    both = np.array([pairs[cell] for cell in cells])
    unreadable = {
        row: cells[row].strip()
        for row in np.flatnonzero(np.isnan(both).all(axis=1)).tolist()
        if not is_missing(cells[row])
    }
    column = Column(
        name, "date" if sort == DATE else "number", both[:, 0], unreadable=unreadable, unit=unit
    )
    return _weigh(column, both[:, 0], both[:, 1], cells, body)


def _plain_numbers(cells: list[str]) -> tuple[Floats, Floats] | None:
    """The fast road, for bare numbers and gaps: the values by decimal point and by comma."""
    joined = "\n".join(cells)
    marks = [mark for mark in ".," if mark in joined]
    if len(marks) > 1 or any(letter in joined for letter in "_iI"):  # `float` takes 1_000 and inf
        return None
    values = _floats([cell.replace(",", ".") for cell in cells] if marks == [","] else cells)
    if values is None:
        return None
    other: Floats | None
    if not marks or (STORED in joined and joined.count(STORED) == len(cells) - cells.count("")):
        other = values
    elif proves_decimal_mark(joined):
        other = np.full_like(values, np.nan)
    else:
        other = _floats([cell if STORED in cell else cell.replace(marks[0], "") for cell in cells])
    if other is None:
        return None
    return (other, values) if marks == [","] else (values, other)


def _floats(cells: list[str]) -> Floats | None:
    values = array("d")
    remaining = iter(cells if all(cells) else [cell or "nan" for cell in cells])
    while len(values) < len(cells):
        try:
            values.extend(map(float, remaining))  # keeps what came before a failure
        except ValueError:
            if not is_missing(tidy(cells[len(values)])):
                return None
            values.append(math.nan)
    return None if np.isinf(values).any() else np.array(values)


def _both_ways(cell: str, sort: str, unit: str) -> Pair:
    if sort == DATE:
        return read_date(cell) or _NEITHER
    if sort == TIME:
        seconds = read_time(cell)
        return _NEITHER if seconds is None else (seconds, seconds)
    number = read_number(cell)
    # 300 g among kilograms, or 1.2k among plain numbers, must not pass for its bare number.
    if number and (number.unit.replace(MONEY, "") == unit or number.point == 0):
        return number.point, number.comma
    return _NEITHER


def _weigh(column: Column, first: Floats, second: Floats, cells: list[str], body: Body) -> _Reading:
    """Cells that read one way only decide for those that read both ways."""
    option: Option = "dates" if column.kind == "date" else "decimal"
    answers = _ANSWERS[option]
    has_first, has_second = ~np.isnan(first), ~np.isnan(second)
    proven = ((has_first & ~has_second).any(), (has_second & ~has_first).any())
    evidence = frozenset(answer for answer, seen in zip(answers, proven, strict=True) if seen)
    readings = (np.where(has_first, first, second), np.where(has_second, second, first))
    column = replace(column, values=readings[evidence == {answers[1]}])
    open_rows = np.flatnonzero(has_first & has_second & (first != second))
    if len(evidence) == 1 or not len(open_rows):
        return _Reading(column, evidence)
    row = open_rows[0]
    meanings = [_meaning(option, float(values[row])) for values in readings]
    doubt = Doubt(
        option,
        f"In {quoted(column.name)}, row {body.row_numbers[row]}, "
        f"does {quoted(cells[row])} mean {meanings[0]} or {meanings[1]}?",
        {
            answer: f"{meaning} ({_EXPLAINED[answer]})"
            for answer, meaning in zip(answers, meanings, strict=True)
        },
        dict(zip(answers, readings, strict=True)),
    )
    return _Reading(replace(column, doubt=doubt), evidence)


def _meaning(option: Option, value: float) -> str:
    """The value in words that are not open to the same doubt."""
    if option == "dates":
        return f"{datetime.fromisoformat(date(math.floor(value))):%d %B %Y}".lstrip("0")
    return f"{value:.0f}" if value.is_integer() else f"about {value:.1f}"


def _labels(name: str, cells: list[str], distinct: list[str]) -> Column:
    spelt = {cell: label(cell) for cell in distinct if not is_missing(cell.strip())}
    index = {text: i for i, text in enumerate(dict.fromkeys(spelt.values()))}
    codes = {cell: index[text] for cell, text in spelt.items()}
    values = np.array([codes.get(cell, math.nan) for cell in cells], dtype=np.float64)
    return Column(name, "text", values, tuple(index))
