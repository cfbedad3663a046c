"""From a table to the numbers for a fit: pick its columns and rows."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from .account import nearly_values, why_text
from .limits import MAX_CELLS, MAX_COLUMNS, MAX_LABELS
from .reading import Reading
from .table import Column, Floats, Table, TableError, quoted, stand_in_name
from .uncertainty import is_from_cells

_INDEX_NAME = re.compile(r"#|id|index|no\.?|nr\.?|row|rank|obs|unnamed: 0|.*[ _]id", re.I)
COUNTER = "Place in the list"
_NAMES_LISTED = 20
_TOO_FEW = (
    "A line needs two columns that hold numbers or dates, but none does.",
    "A line needs two columns that hold numbers or dates, but only {} does.",
)


@dataclass(frozen=True, eq=False)
class InputMatrix:
    matrix: Floats
    names: tuple[str, ...]  # one for each column of the matrix
    sources: tuple[int, ...]  # the table column that each came from
    baselines: dict[int, str]  # by table column, the label that all zeros stand for
    codes: dict[int, list[int]]  # by table column, the baseline and then each 0/1 column's label


def find_named(names: Sequence[str], wanted: str, noun: str) -> int:
    """By name, else by number from 1, else by a name that differs in case or spacing."""
    for spellings in (names, [str(n + 1) for n in range(len(names))]):
        if wanted in spellings:
            return spellings.index(wanted)
    alike = [i for i, name in enumerate(names) if _loosely(name) == _loosely(wanted)]
    if len(alike) == 1:
        return alike[0]
    known = ", ".join(f"{n} {quoted(name)}" for n, name in enumerate(names[:_NAMES_LISTED], 1))
    more = f" and {len(names) - _NAMES_LISTED} more" if len(names) > _NAMES_LISTED else ""
    raise TableError(f"There is no {noun} {quoted(wanted)}. The {noun}s are {known}{more}.")


def _loosely(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split()).lstrip("#")


def usable_columns(table: Table) -> list[int]:
    """The columns that can go on an axis."""
    return [
        i
        for i, column in enumerate(table.columns)
        if column.kind != "text" and not np.isnan(column.values).all()
    ]


def main_columns(table: Table) -> list[int]:
    """The usable ones but for the ± parts of cells, which leave nothing more to choose."""
    return [i for i in usable_columns(table) if not is_from_cells(table.columns[i])]


def default_columns(table: Table) -> tuple[int, int]:
    """Columns called x and y, else the first two that are not row numbers, constant or sparse."""
    usable = main_columns(table)
    if len(usable) < 2:
        texts = nearly_values(table) or [i for i, c in enumerate(table.columns) if c.labels]
        why = f" {why_text(table, texts[0])}" if texts else ""
        names = (quoted(table.columns[index].name) for index in usable)
        raise TableError(_TOO_FEW[len(usable)].format(*names) + why)
    if table.columns[-1].name == COUNTER:
        return usable[-1], usable[0]
    named = {table.columns[i].name.casefold(): i for i in reversed(usable)}
    if "x" in named and "y" in named:
        return named["x"], named["y"]
    ranked = ranked_columns(table)
    x, y = sorted(ranked[:2])
    if table.columns[y].kind == "date":
        numbers = [i for i in ranked if table.columns[i].kind == "number"]
        if numbers:
            return (x if table.columns[x].kind == "date" else y), numbers[0]
    return x, y


def with_counter(reading: Reading) -> Reading:
    """A plain list of values gets a last column that counts them, to serve as x."""
    table = reading.table
    usable, columns = main_columns(table), table.columns
    is_across = table.rows == 1 and len(usable) == len(columns) > 2
    if is_across and not (reading.header or reading.questions):
        listed = np.concatenate([column.values for column in columns])
        table = Table((Column("Value", columns[0].kind, listed),))
    elif len(usable) != 1 or table.rows < 2 or nearly_values(table):
        return reading
    counter = Column(COUNTER, "number", np.arange(1.0, table.rows + 1))
    return replace(reading, table=replace(table, columns=(*table.columns, counter)))


def ranked_columns(table: Table) -> list[int]:
    """The usable columns, the likeliest to be worth fitting first."""

    def drawbacks(index: int) -> tuple[bool, bool, bool]:
        column = table.columns[index]
        values = column.values[~np.isnan(column.values)]
        is_index = _INDEX_NAME.fullmatch(column.name) is not None
        second = table.columns[1].name if table.columns[1:] else stand_in_name(2)
        if column.name == stand_in_name(1) and second != stand_in_name(2):
            is_index = bool((np.diff(values) == 1).all())  # as pandas and R write row numbers
        return bool(values.min() == values.max()), 2 * len(values) < table.rows, is_index

    return sorted(main_columns(table), key=drawbacks)


def complete_rows(table: Table, columns: Sequence[int]) -> NDArray[np.bool_]:
    """A mask of the rows that have a value in every one of `columns`."""
    complete = np.ones(table.rows, dtype=np.bool_)
    for index in columns:
        complete &= ~np.isnan(table.columns[index].values)
    return complete


def input_matrix(
    table: Table, inputs: Sequence[int], rows: NDArray[np.bool_] | NDArray[np.intp] | slice
) -> InputMatrix:
    """The inputs as a matrix, for `rows` (a mask, indices or a slice).

    A text column becomes a 0/1 column for each label in those rows but the commonest.
    """
    parts: list[Floats] = []
    names: list[str] = []
    sources: list[int] = []
    baselines, codes = {}, {}
    for index in inputs:
        column = table.columns[index]
        values = column.values[rows]
        if column.kind == "text":
            baseline, *others = codes[index] = _labels_present(table, index, values)
            baselines[index] = column.labels[baseline]
            parts += [np.where(np.isnan(values), np.nan, values == code) for code in others]
            names += [f"{column.name}: {column.labels[code]}" for code in others]
        else:
            parts.append(values)
            names.append(column.name)
        sources += [index] * (len(parts) - len(sources))
        if len(parts) > MAX_COLUMNS or len(parts) * len(values) > MAX_CELLS:
            raise TableError("These inputs make too large a table to fit. Choose fewer.")
    matrix = np.column_stack(parts) if parts else np.empty((table.rows, 0))[rows]
    return InputMatrix(matrix, tuple(names), tuple(sources), baselines, codes)


def _labels_present(table: Table, index: int, values: Floats) -> list[int]:
    """The commonest label, which makes the steadiest baseline, then the rest alphabetically."""
    column, counts = table.columns[index], np.bincount(values[~np.isnan(values)].astype(np.intp))
    codes: list[int] = np.flatnonzero(counts).tolist()
    if len(codes) < 2:
        raise TableError(f"{quoted(column.name)} is the same in every row, so it explains nothing.")
    if len(codes) > MAX_LABELS:
        limit = f"It has {len(codes):,} different labels, and the limit is {MAX_LABELS}."
        raise TableError(f"{why_text(table, index)} {limit}")
    if len(codes) == counts.sum() > 2:
        raise TableError(f"{why_text(table, index)} It differs in every row; labels must repeat.")
    codes.sort(key=lambda code: column.labels[code])
    baseline = max(codes, key=lambda code: counts[code])
    return [baseline, *(code for code in codes if code != baseline)]
