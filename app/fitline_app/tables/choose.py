"""From a table to the numbers for a fit: settle doubts, pick columns, say what is left out."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from fitline_app.tables.limits import MAX_CELLS, MAX_COLUMNS, MAX_LABELS
from fitline_app.tables.table import Column, Floats, Table, TableError, quoted
from fitline_app.wording import count, listing

_INDEX_NAME = re.compile(r"#|id|index|no\.?|nr\.?|row|rank|obs|unnamed: 0|.*[ _]id", re.I)
_NAMES_LISTED = 20


@dataclass(frozen=True, eq=False)
class Design:
    matrix: Floats
    names: tuple[str, ...]  # one for each column of the matrix
    sources: tuple[int, ...]  # the table column that each came from
    baselines: dict[int, str]  # by table column, the label that all zeros stand for


def settle(table: Table, answers: Mapping[str, str | None]) -> Table:
    """Apply answers, by option, to the columns that can be read in two ways."""

    def settled(column: Column) -> Column:
        doubt = column.doubt or column.inferred
        if doubt is None or not (answer := answers.get(doubt.option)):
            return column
        if answer not in doubt.readings:
            raise TableError(f"{quoted(answer)} is neither {' nor '.join(doubt.readings)}.")
        return replace(column, values=doubt.readings[answer], doubt=None, inferred=doubt)

    return replace(table, columns=tuple(map(settled, table.columns)))


def find_column(table: Table, name_or_number: str | int) -> int:
    """By name, else by number from 1, else by a name that differs in case or spacing."""
    wanted = str(name_or_number)
    names = [column.name for column in table.columns]
    numbers = [str(n + 1) for n in range(len(names))]
    if isinstance(name_or_number, str) and wanted in names:
        return names.index(wanted)
    if wanted in numbers:
        return numbers.index(wanted)
    alike = [i for i, name in enumerate(names) if _loosely(name) == _loosely(wanted)]
    if len(alike) == 1:
        return alike[0]
    known = ", ".join(f"{n} {quoted(name)}" for n, name in enumerate(names[:_NAMES_LISTED], 1))
    more = f" and {len(names) - _NAMES_LISTED} more" if len(names) > _NAMES_LISTED else ""
    raise TableError(f"There is no column {quoted(wanted)}. The columns are {known}{more}.")


def _loosely(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split()).lstrip("#")


def usable_columns(table: Table) -> list[int]:
    """The columns that can go on an axis."""
    return [
        i
        for i, column in enumerate(table.columns)
        if column.kind != "text" and not np.isnan(column.values).all()
    ]


def default_columns(table: Table) -> tuple[int, int]:
    """Columns called x and y, else the first two that are not row numbers, constant or sparse."""
    usable = usable_columns(table)
    if len(usable) < 2:
        found = f"only {quoted(table.columns[usable[0]].name)} does" if usable else "none does"
        raise TableError(f"A line needs two columns that hold numbers or dates, but {found}.")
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


def ranked_columns(table: Table) -> list[int]:
    """The usable columns, the likeliest to be worth fitting first."""

    def drawbacks(index: int) -> tuple[bool, bool, bool]:
        column = table.columns[index]
        values = column.values[~np.isnan(column.values)]
        is_index = _INDEX_NAME.fullmatch(column.name) is not None
        if column.name == "Column 1" and table.columns[1].name != "Column 2":
            is_index = bool((np.diff(values) == 1).all())  # as pandas and R write row numbers
        return bool(values.min() == values.max()), 2 * len(values) < table.rows, is_index

    return sorted(usable_columns(table), key=drawbacks)


def is_clean(table: Table) -> bool:
    """Whether there is nothing to ask: exactly two usable columns, neither in doubt."""
    usable = usable_columns(table)
    return len(usable) == 2 and not any(table.columns[i].doubt for i in usable)


def complete_rows(table: Table, columns: Sequence[int]) -> NDArray[np.bool_]:
    """A mask of the rows that have a value in every one of `columns`."""
    complete = np.ones(table.rows, dtype=np.bool_)
    for index in columns:
        complete &= ~np.isnan(table.columns[index].values)
    return complete


def count_left_out(table: Table, columns: Sequence[int]) -> int:
    return int(np.count_nonzero(~complete_rows(table, columns))) + sum(table.set_aside.values())


def left_out(table: Table, columns: Sequence[int]) -> str:
    """How many rows a fit of `columns` leaves out and why, as a sentence; "" if none."""
    reasons: Counter[str] = Counter()
    remaining = np.ones(table.rows, dtype=np.bool_)
    for column in (table.columns[index] for index in columns):
        lost = remaining & np.isnan(column.values)
        remaining &= ~lost
        unreadable = [text for row, text in column.unreadable.items() if lost[row]]
        reasons[f"with no value for {quoted(column.name)}"] += int(lost.sum()) - len(unreadable)
        if unreadable:
            expected = f"a number in {column.unit}" if column.unit else f"a {column.kind}"
            example = f"{'such as ' if unreadable[1:] else ''}{quoted(unreadable[0])}"
            reasons[f"where {quoted(column.name)} is not {expected} ({example})"] = len(unreadable)
    reasons.update(table.set_aside)
    if not reasons.total():
        return ""
    parts = [f"{rows:,} {reason}" for reason, rows in reasons.items() if rows]
    verb = "was" if reasons.total() == 1 else "were"
    return f"{count(reasons.total(), 'row')} {verb} left out: {listing(parts)}."


def design(
    table: Table, inputs: Sequence[int], rows: NDArray[np.bool_] | NDArray[np.intp] | slice
) -> Design:
    """The inputs as a matrix, for `rows` (a mask, indices or a slice).

    A text column becomes a 0/1 column for each label in those rows but the commonest.
    """
    parts: list[Floats] = []
    names: list[str] = []
    sources: list[int] = []
    baselines = {}
    for index in inputs:
        column = table.columns[index]
        values = column.values[rows]
        if column.kind == "text":
            baseline, *others = _labels_present(column, values)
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
    return Design(matrix, tuple(names), tuple(sources), baselines)


def _labels_present(column: Column, values: Floats) -> list[int]:
    """The commonest label, which makes the steadiest baseline, then the rest alphabetically."""
    counts = np.bincount(values[~np.isnan(values)].astype(np.intp))
    codes: list[int] = np.flatnonzero(counts).tolist()
    if len(codes) > MAX_LABELS:
        raise TableError(
            f"{quoted(column.name)} is text with {len(codes):,} different labels; "
            f"an input can have at most {MAX_LABELS}."
        )
    if len(codes) < 2:
        raise TableError(f"{quoted(column.name)} is the same in every row, so it explains nothing.")
    if len(codes) == counts.sum() > 2:
        raise TableError(
            f"{quoted(column.name)} is text, such as {quoted(column.labels[codes[0]])}, and "
            "differs in every row. An input needs numbers, dates or labels that repeat."
        )
    codes.sort(key=lambda code: column.labels[code])
    baseline = max(codes, key=lambda code: counts[code])
    return [baseline, *(code for code in codes if code != baseline)]
