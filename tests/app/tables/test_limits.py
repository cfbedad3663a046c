import tracemalloc

import pytest

from fitline_app.tables.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS
from fitline_app.tables.table import TableError
from tests.app.tables.reading import read_table


def wide(columns, rows=3):
    return (",".join(["1"] * columns) + "\n").encode() * rows


def test_bytes():
    with pytest.raises(TableError, match="larger than 50 MB"):
        read_table(bytes(MAX_BYTES + 1))


def test_rows():
    data = b"x,y\n" + b"1,2\n" * MAX_ROWS
    assert read_table(data).rows == MAX_ROWS
    with pytest.raises(TableError, match="more than 500,000 rows"):
        read_table(data + b"1,2\n")


def test_columns():
    assert len(read_table(wide(MAX_COLUMNS)).columns) == MAX_COLUMNS
    for columns in (MAX_COLUMNS + 1, 100_000):
        with pytest.raises(TableError, match=f"{columns:,} columns; the limit is 500"):
            read_table(wide(columns))


@pytest.mark.parametrize(
    "make",
    [
        lambda n: wide(100, 50 * n),
        lambda n: "".join(f"name {i},{i},1\n" for i in range(2000 * n)).encode(),
        lambda n: b"a,1\n" * 2000 * n + b"b" * 10_000 * n + b",2\n",
    ],
    ids=["wide", "distinct labels", "one long cell"],
)
def test_memory_is_linear(make):
    read_table(make(1))  # libraries load
    peaks = []
    for data in (make(1), make(4)):
        tracemalloc.start()
        read_table(data)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 6 * peaks[0]
