"""Any bytes give a sound table or a one-line message; any table, however saved, reads back."""

import csv
import io
import random

import numpy as np
import pytest

from fitline_app.tables import account, choose
from fitline_app.tables.table import TableError
from tests.app.tables.reading import read_table
from tests.app.tables.workbooks import ods, ods_cell, ods_row, unzipped, xlsx, zipped

PIECES = [
    *',,,;;\t\t  \n\n\n\n\r"|#%$€.-+()/:e\f\0\uffff٣²',
    *[
        "0",
        "1",
        "2",
        "25.461",
        "1,234",
        "1e308",
        "1e-320",
        "2020",
        "03/04/2020",
        "2020-01-31",
        "0000-01-01",
        "12:30:00",
    ],
    *[
        "31/12/9999",
        "01/02/0001",
        "99:59",
        "Jan",
        "Mon",
        "NA",
        "inf",
        "x",
        "Total",
        "Max",
        "sep=",
        "kg",
        "'",
    ],
]
TEXT = b'Title\nDay;Price;Name\n03/04/2020;1.234,5;"A; b"\n13/04/2020;25.461;C\nTotal;7;\n'
WORKBOOKS = [
    xlsx(Data=[["x", "y"], [1, 2.5], [3, "4"]]),
    ods(ods_row(ods_cell("x"), ods_cell("y")), ods_row(ods_cell(1.5, 2), copies=3)),
]


def mutated(draw, data):
    data = bytearray(data)
    for _ in range(draw.randint(1, 4)):
        at = draw.randrange(len(data) + 1)
        new = draw.choice([b"", draw.randbytes(1), draw.choice(PIECES).encode()])
        data[at : at + draw.randint(0, 3)] = new
    return bytes(data)


def noise(draw):
    return draw.randbytes(draw.randint(1, 200))


def soup(draw):
    return "".join(draw.choices(PIECES, k=draw.randint(1, 60))).encode()


def grid(draw):
    pools = [draw.sample(PIECES, 2) for _ in range(draw.randint(2, 4))]
    separator = draw.choice(",;\t ")
    rows = (separator.join(map(draw.choice, pools)) for _ in range(draw.randint(1, 8)))
    return "\n".join(rows).encode()


def damaged_text(draw):
    return mutated(draw, TEXT)


def damaged_zip(draw):
    return mutated(draw, draw.choice(WORKBOOKS))


def damaged_xml(draw):
    parts = unzipped(draw.choice(WORKBOOKS))
    name = draw.choice([name for name in parts if "theme" not in name])
    return zipped({**parts, name: mutated(draw, parts[name])})


def outcome(data):
    """The message of a refusal, or else a sentence about a table that has been checked."""
    try:
        table = read_table(data)
        names = [column.name for column in table.columns]
        assert all(names)
        assert len(set(names)) == len(names)
        for column in table.columns:
            assert column.values.shape == (table.rows,)
            assert not np.isinf(column.values).any()
        return f"Read. {account.left_out(table, choose.default_columns(table))}"
    except TableError as error:
        return str(error)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("make", [noise, soup, grid, damaged_text, damaged_zip, damaged_xml])
def test_any_bytes_give_a_table_or_a_message(make):
    draw = random.Random(make.__name__)
    for _ in range(250):
        data = make(draw)
        message = outcome(data)
        assert message, data
        assert message.isprintable(), data


def saved_somehow(draw, values):
    delimiter, decimal = draw.choice(",;\t|"), draw.choice(".,")
    group = draw.choice(["", " ", "\xa0", "." if decimal == "," else ","])
    marks = str.maketrans({",": group, ".": decimal})
    dress = draw.choice(["{}", "{}", "{} €", "{}%"])
    rows = [[dress.format(f"{value:,.2f}".translate(marks)) for value in row] for row in values]
    if draw.random() < 0.5:
        rows = [[*row, draw.choice(["Lee, Ann", "a; b", 'the "c"', "d\ne", "f"])] for row in rows]
    if draw.random() < 0.7:
        rows.insert(0, [f"Größe {letter}" for letter in "abcde"[: len(rows[0])]])
    rows[:0] = draw.choice([[], [["Results, week 3"], []], [["# logged at 12:00"]]])
    text = io.StringIO()
    quoting = draw.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    ending = draw.choice(["\n", "\r\n"])
    csv.writer(text, delimiter=delimiter, quoting=quoting, lineterminator=ending).writerows(rows)
    return text.getvalue().encode(draw.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


def test_any_table_reads_back():
    draw = random.Random(4)
    for _ in range(400):
        width, height = draw.randint(2, 4), draw.randint(2, 12)
        values = [
            [round(draw.uniform(-1, 1) * 10 ** draw.randint(1, 7), 2) for _ in range(width)]
            for _ in range(height)
        ]
        data = saved_somehow(draw, values)
        columns = read_table(data).columns[:width]
        assert np.column_stack([column.values for column in columns]).tolist() == values, data
