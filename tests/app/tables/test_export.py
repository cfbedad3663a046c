import csv
import io
import math

import numpy as np
import pytest

from fitline_app.tables.export import to_csv
from tests.app.tables.reading import read_table

AWKWARD = [
    "=SUM(A1:A9)",
    "+1",
    "-x",
    "@a",
    "<b>$$</b>",
    'a "b", c; d',
    "# count",
    "#n",
    "2019",
    "'=a",
    "Größe",
    "NA",
    "2020-01-01",
]


def cells(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def test_numbers_keep_every_bit():
    generator = np.random.default_rng(1)
    x = generator.normal(size=500) * 10.0 ** generator.integers(-30, 30, 500)
    y = generator.uniform(1, 9, 500).round(3)
    y[3] = math.nan
    table = read_table(to_csv(["x", "y"], [x, y]))
    np.testing.assert_array_equal([column.values for column in table.columns], [x, y])


@pytest.mark.parametrize(
    ("days", "text"),
    [(18_262, "2020-01-01"), (18_262.25, "2020-01-01 06:00:00"), (-1 / 3, "1969-12-31 16:00:00")],
)
def test_dates_are_iso(days, text):
    data = to_csv(["d", "y"], [np.array([days, math.nan]), np.ones(2)], ["date", "number"])
    assert cells(data)[1:] == [[text, "1"], ["", "1"]]
    assert read_table(data).columns[0].values[0] == pytest.approx(days, abs=1e-10)


@pytest.mark.parametrize("text", AWKWARD)
def test_text_stays_text(text):
    data = to_csv([text, "y"], [[text, text], np.array([1.0, 2.0])])
    assert not any(row[0].startswith(tuple("=+-@")) for row in cells(data))
    column = read_table(data).columns[0]
    assert (column.name, column.labels) == (text, (text,))
