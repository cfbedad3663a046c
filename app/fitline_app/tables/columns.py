"""Turn columns of text into columns of numbers, dates or labels."""

import math
import random
import re
from array import array
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from . import dates, uncertainty
from .cells import DATE, GAP, MONTH, NUMBER, TEXT, TIME, is_missing, label, sort_of, tidy
from .data_rows import DataRows
from .doubts import WORDINGS, Doubt
from .limits import MAX_COLUMNS
from .numbers import STORED, is_money, proves_decimal_mark, read_number
from .reading import Options, Question
from .table import Column, Floats, quoted

_SAMPLE = 200
_UNIT_IN_NAME = re.compile(r"[^\s_,/(\[]+?(?=[)\]]?$)|(?<=[(\[])[^\s()\[\]]+(?=[)\]]$)").findall
_GAP_CODE = re.compile(r"[-9]99+(?:\.9+)?").fullmatch
_YEAR_NAME = re.compile(r"(?i)\b(?:year|yr|yy|jahr|ann[eé]e|a[nñ]n?o|jaar)\b").search


def read_columns(
    data: DataRows, options: Options, comma_separated: bool, progress: Callable[[float], None]
) -> tuple[tuple[Column, ...], list[Question]]:
    found = []
    for name, cells in zip(data.names, data.cells.T, strict=True):
        found.append(_read_column(name, cells.tolist(), options))
        progress(len(found) / len(data.names))
    proven = {answer for _, doubt in found if doubt for answer in doubt.proven}
    codes = [number.point for number in map(read_number, data.missing) if number]
    columns, questions, extras = [], [], []
    for index, (column, doubt) in enumerate(found):
        if doubt:
            elsewhere = proven
            if comma_separated and doubt.option == "decimal" and not proven & {"point", "comma"}:
                # There a point is decimal, but a quoted "1,234" may be either.
                elsewhere = set() if "," in "".join(data.cells[:, index]) else {"point"}
            answer = doubt.answer(getattr(options, doubt.option), elsewhere)
            values = doubt.readings[answer or doubt.likely[0]].copy()
            column.unreadable.update(_unreadable(values, data, index))
            for code in codes:
                values[values == code] = np.nan
            is_date = doubt.option == "dates" or answer == "dates"
            column = replace(column, kind="date" if is_date else "number", values=values)
            if doubt.option == "decimal":
                is_comma = (answer or doubt.likely[0]) == "comma"
                extras.append(
                    uncertainty.from_cells(column, data.cells[:, index].tolist(), is_comma)
                )
            asked = list(_questions(column, doubt, answer, data, index, options))
            questions += [replace(question, column=index) for question in asked]
            if not is_date and any(q.option == "years_from" and q.answer.isdigit() for q in asked):
                values[:] = int(options.years_from) + (values - int(options.years_from)) % 100
        columns.append(column)
    return (*columns, *filter(None, extras))[:MAX_COLUMNS], questions


def _unreadable(values: Floats, data: DataRows, index: int) -> Iterator[tuple[int, str]]:
    for row in np.flatnonzero(np.isnan(values)).tolist():
        if not is_missing(cell := tidy(data.cells[row, index]).strip()):
            yield row, cell[:60]


def _questions(
    column: Column, doubt: Doubt, answer: str, data: DataRows, index: int, options: Options
) -> Iterator[Question]:
    def about(row: int) -> str:
        cell = quoted(data.cells[row, index])
        return f"In {quoted(column.name)}, row {data.row_numbers[row]}, does {cell} mean"

    if (row := doubt.first_difference(list(doubt.readings))) is not None:
        meanings = doubt.meanings(row)
        text = f"{about(row)} {' or '.join(meanings.values())}?"
        yield Question(doubt.option, text, meanings, answer)
    if np.isnan(column.values).all():
        return
    row = int(np.nanargmax(np.abs(column.values)))
    if (years := _two_digit_years(column, doubt, data.cells[row, index])) is not None:
        # The years most likely begin after the longest stretch that has none of them.
        first = int(years[np.diff(years, prepend=years[-1] - 100).argmax()])
        if column.kind == "number":
            choices = {str(1900 + first): f"Years from {1900 + first} on", "none": "Plain numbers"}
            yield Question("years_from", f"{about(row)} a year?", choices, options.years_from)
        elif first != years[((years - dates.YEARS_FROM) % 100).argmin()]:
            starts = sorted({1900 + first, 2000 + first, dates.YEARS_FROM})
            text = f"{about(row)} the 1900s or the 2000s? The years have only two digits."
            choices = {str(start): f"They lie from {start} to {start + 99}" for start in starts}
            yield Question("years_from", text, choices, options.years_from)
    if "none" not in options.missing and (row := _lone_code(column.values)) is not None:
        answers = f"{column.values[row]:g}", "none"
        code, real = (",".join([*sorted(data.missing), answer]) for answer in answers)
        choices = {code: "The value is missing", real: "It is a real value"}
        yield Question("missing", f"{about(row)} that the value is missing?", choices)


def _lone_code(values: Floats) -> int | None:
    """Where a value such as -999 lies at one end, with no other a third as far out on that side."""
    for row in (int(np.nanargmin(values)), int(np.nanargmax(values))):
        if _GAP_CODE(f"{values[row]:g}"):
            shares = values / values[row]
            if -np.inf < shares[shares < 1].max(initial=-np.inf) < 1 / 3:
                return row
    return None


def _two_digit_years(column: Column, doubt: Doubt, cell: str) -> Floats | None:
    """Those of short dates, or of numbers that seem to run 98, 99, 00, 01."""
    values = column.values[~np.isnan(column.values)]
    if doubt.option == "dates" and not re.search(r"\d{4}", cell):
        years = values.astype("datetime64[D]").astype("datetime64[Y]").astype(int) + 1970
        return np.unique(years % 100).astype(float)
    if not (_YEAR_NAME(column.name) and 0 <= values.min() < 10 and 90 <= values.max() < 100):
        return None
    return None if ((values > 35) & (values < 60)).any() else np.unique(values)


def _read_column(name: str, cells: list[str], options: Options) -> tuple[Column, Doubt | None]:
    column = Column(name, "number", np.empty(0))
    filled = list(filter(None, cells))
    # Every so-many-th cell could fall in step with a pattern in the file.
    sample = list(map(tidy, random.Random(0).sample(filled, min(len(filled), _SAMPLE))))
    if all(map(is_missing, sample)):
        sample = list(map(tidy, dict.fromkeys(filled)))[:_SAMPLE]
    sorts = Counter(sort for sort in map(sort_of, sample) if sort != GAP)
    sort = max(sorts, key=lambda sort: (sorts[sort], sort != TEXT, sort == NUMBER), default=NUMBER)
    is_coded = sum(bool(dates.read_code(cell)) for cell in sample) > 0.8 * sorts[sort]
    if sort == NUMBER and not is_coded and (plain := _plain_numbers(cells)):
        return column, Doubt.among("decimal", dict(zip(WORDINGS["decimal"], plain, strict=True)))
    cells = list(map(tidy, cells))
    distinct = list(dict.fromkeys(cells))
    if sort == TEXT or 2 * sorts[sort] < sorts.total():
        return _labels(name, cells, distinct), None

    years_from = int(options.years_from) if options.years_from.isdigit() else dates.YEARS_FROM
    unit = ""
    if is_coded:
        option, readings = "codes", [dates.read_code(cell) for cell in distinct]
    elif sort in (DATE, MONTH):
        read = dates.read_date if sort == DATE else dates.read_month
        option, readings = "dates", [read(cell, years_from) for cell in distinct]
    elif sort == TIME:
        option, readings, unit = "times", [dates.read_time(cell) for cell in distinct], "s"
    else:
        option, (readings, unit) = "decimal", _in_one_unit(name, distinct, sort)
    answers = list(WORDINGS[option])
    if option == "dates":  # its answers are those of `read_date`, then those of `read_month`
        answers = answers[:3] if sort == DATE else answers[3:]
    gap, place = (math.nan,) * len(answers), {cell: n for n, cell in enumerate(distinct)}
    values = np.array([each or gap for each in readings])[[place[cell] for cell in cells]]
    return replace(column, unit=unit), Doubt.among(
        option, dict(zip(answers, values.T, strict=True))
    )


def _in_one_unit(name: str, cells: list[str], sort: str) -> tuple[list[dates.Readings], str]:
    """300 g among kilograms, €5 among dollars or 1.2k must not pass for its bare number."""
    numbers, named = list(map(read_number, cells)), _UNIT_IN_NAME(name[-40:])
    counts = Counter(number.unit for number in numbers if number)
    meant = [each for each in named if each in counts or is_money(each)]
    meant += [each for each, _ in counts.most_common() if is_money(each)]
    unit = sort.removeprefix(NUMBER) or next(iter(meant), "")
    units = (unit, "") if unit in meant else (unit,)
    return [n[:2] if n and (n.unit in units or n.point == 0) else None for n in numbers], unit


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


def _labels(name: str, cells: list[str], distinct: list[str]) -> Column:
    spelt = {cell: label(cell) for cell in distinct if not is_missing(cell.strip())}
    index = {text: i for i, text in enumerate(dict.fromkeys(spelt.values()))}
    codes = {cell: index[text] for cell, text in spelt.items()}
    values = np.array([codes.get(cell, math.nan) for cell in cells], dtype=np.float64)
    return Column(name, "text", values, tuple(index))
