"""Short ways to read a file and look at the result."""

import numpy as np

from fitline_app.features.importing.pending import PendingTable
from fitline_app.tables.choose import complete_rows, default_columns
from fitline_app.tables.read import read_file
from fitline_app.tables.reading import Options


def read(data, **options):
    return read_file(data.encode() if isinstance(data, str) else data, Options(**options))


def read_table(data, **options):
    return read(data, **options).table


def is_clean(reading):
    return PendingTable("", reading).is_clean


def asked(reading):
    """The options that the reader needs an answer for."""
    return [question.option for question in reading.questions if not question.answer]


def points(table):
    pair = default_columns(table)
    rows = complete_rows(table, pair)
    return np.column_stack([table.columns[i].values[rows] for i in pair]).tolist()


def names(table):
    return [column.name for column in table.columns]
