"""The options that say how to read a file and which columns to use, and what they leave open."""

import argparse
import dataclasses
import re
import sys
from pathlib import Path

import numpy as np

from fitline_app import wording
from fitline_app.tables import account, choose
from fitline_app.tables.doubts import WORDINGS
from fitline_app.tables.limits import MAX_BYTES
from fitline_app.tables.reading import Options, Question, Reading
from fitline_app.tables.table import Column, Table, TableError, quoted

_DOUBTFUL = {"decimal": "25.461", "dates": "03/04/20", "times": "1:30", "codes": "201910"}
_DATE_NAME = re.compile(r"\bdate\b|^day$", re.I)


def add_reading_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--x",
        action="append",
        metavar="COL",
        help="the input column, by name or by number from 1; repeat it for more inputs",
    )
    parser.add_argument("--y", metavar="COL", help="the column to predict")
    parser.add_argument("--sheet", help="a workbook's sheet, by name or by number from 1")
    parser.add_argument("--header", metavar="ROW", help="the row of names, or 0 for none")
    parser.add_argument(
        "--layout", choices=["down", "across"], help="which way one quantity's values run"
    )
    parser.add_argument("--missing", metavar="CODES", help="what stands for a gap, such as -999")
    parser.add_argument("--skip", metavar="ROWS", help="rows to leave out, such as 4,7-9")
    parser.add_argument("--keep", metavar="ROWS", help="rows to use that would be left out")
    parser.add_argument("--hash", choices=["data", "comment"], help="for full rows like #73,3,5.9")
    parser.add_argument("--years-from", metavar="YEAR", help="the earliest two-digit year")
    for option, example in _DOUBTFUL.items():
        parser.add_argument(
            f"--{option}", choices=WORDINGS[option], help=f"for cells like {example}"
        )


def load(args: argparse.Namespace, allows_list: bool) -> tuple[Reading, list[int], int]:
    """`args.file` as read, with its x columns and its y column. Raises TableError."""
    from fitline_app.tables.read import read_file  # the server need not load the reader

    options = {each.name: getattr(args, each.name) or "" for each in dataclasses.fields(Options)}
    reading = read_file(read_bytes(str(args.file)), Options(**options))
    reading = choose.with_counter(reading) if allows_list else reading
    _ask(reading.open_questions([]))
    table = reading.table
    if sigma := getattr(args, "sigma", None):  # it is no candidate for x or y
        spare = sigma_column(reading, sigma)
        blank = dataclasses.replace(table.columns[spare], values=np.full(table.rows, np.nan))
        table = dataclasses.replace(
            table, columns=(*table.columns[:spare], blank, *table.columns[spare + 1 :])
        )
    try:
        xs, y = _pick_columns(table, args.x or [], args.y)
    except TableError as error:
        if titles := account.passed_over(reading.table):
            raise TableError(f"{error} {titles} Choose the row of names with --header.") from None
        raise
    _ask(reading.open_questions([*xs, y]))
    return reading, xs, y


def _ask(questions: list[Question]) -> None:
    if questions:
        flags = (_flag(questions[0], answer) for answer in questions[0].choices)
        raise TableError(f"{questions[0].text} Add {' or '.join(flags)}.")


def _flag(question: Question, answer: str) -> str:
    # argparse takes -999 for a value, but -999,-99 for an option.
    return f"--{question.option.replace('_', '-')}{'=' if ',' in answer else ' '}{answer}"


def read_bytes(name: str) -> bytes:
    try:
        if name == "-":
            return sys.stdin.buffer.read(MAX_BYTES + 1)
        with Path(name).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise TableError(f"Cannot read {name!r}: {error.strerror}.") from error


def sigma_column(reading: Reading, name: str) -> int:
    columns = reading.table.columns
    index = choose.find_named([column.name for column in columns], name, "column")
    if columns[index].kind != "number":
        raise TableError(f"--sigma needs a column of numbers, and {quoted(name)} is not one.")
    _ask(reading.open_questions([index]))
    return index


def _pick_columns(table: Table, x_names: list[str], y_name: str | None) -> tuple[list[int], int]:
    names = [column.name for column in table.columns]
    xs = [choose.find_named(names, name, "column") for name in x_names]
    y = None if y_name is None else choose.find_named(names, y_name, "column")
    if y is None:
        y = _best_other(table, xs, axis=1)
    if not xs:
        xs = [_best_other(table, [y], axis=0)]
    if y in xs and y_name is not None:
        raise TableError(f"{quoted(table.columns[y].name)} is given as both --x and --y.")
    if table.columns[y].kind == "text":
        raise TableError(f"{account.why_text(table, y)} --y needs a column of numbers.")
    return list(dict.fromkeys(xs)), y


def _best_other(table: Table, taken: list[int], axis: int) -> int:
    """A column for the axis (0 for x, 1 for y) that the user did not name."""
    free = [index for index in choose.ranked_columns(table) if index not in taken]
    if len(free) == 1 and taken:
        return free[0]
    defaults = choose.default_columns(table)
    if not free:
        raise TableError("No column of numbers is left to predict. Give fewer --x.")
    return next(index for index in (defaults[axis], *defaults, *free) if index in free)


def guesses(args: argparse.Namespace, reading: Reading, xs: list[int], y: int) -> list[str]:
    """What was chosen for the user, where there was a choice."""
    table = reading.table
    texts = [i for i in account.nearly_values(table) if i in xs or not (args.x and args.y)]
    notes = [account.why_text(table, index) for index in texts[:3]]
    sigma = [sigma_column(reading, args.sigma)] if args.sigma else []
    if len(reading.sheets) > 1 and args.sheet is None:
        notes.append(f"Read the sheet {quoted(reading.sheet)}; choose another with --sheet.")
    if not (args.x and args.y) and set(choose.main_columns(table)) - {*xs, y, *sigma}:
        inputs = wording.listing([quoted(table.columns[x].name) for x in xs])
        notes.append(
            f"Fitted {quoted(table.columns[y].name)} against {inputs}; "
            "choose other columns with --x and --y."
        )
    for column in (table.columns[index] for index in [*xs, y]):
        if _looks_like_day_numbers(column):
            notes.append(
                f"{quoted(column.name)} looks like a spreadsheet's day numbers, and was fitted as "
                "it stands. Format it as dates to count days from 1970."
            )
    for question in reading.questions:
        was_given = getattr(args, question.option) == question.answer
        if question.column in (None, *xs, y) and not was_given and question.answer != "point":
            what = (
                "the table"
                if question.column is None
                else quoted(table.columns[question.column].name)
            )
            notes.append(f"Read {what} as with {_flag(question, question.answer)}.")
    return notes


def _looks_like_day_numbers(column: Column) -> bool:
    known = column.values[~np.isnan(column.values)]
    in_living_memory = bool(((known > 10_000) & (known < 60_000)).all())
    return column.kind == "number" and in_living_memory and bool(_DATE_NAME.search(column.name))
