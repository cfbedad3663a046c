"""Tables as students and teachers really saved them, against their known answers."""

import json

import numpy as np
import pytest

from fitline_app.tables.choose import complete_rows
from tests.app.tables.reading import read, read_table
from tests.reference import FOLDER, needs_reference

pytestmark = needs_reference
INDEX = FOLDER / "tables" / "index.json"
ENTRIES = json.loads(INDEX.read_text("utf-8"))["files"] if INDEX.exists() else []


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry["file"])
def test_saved_table_gives_its_known_line(entry):
    reading = read((FOLDER / "tables" / entry["file"]).read_bytes())
    table, indexes = reading.table, [entry[axis]["index"] for axis in "xy"]
    assert not reading.open_questions(indexes)
    for axis, index in zip("xy", indexes, strict=True):
        assert table.columns[index].name == (entry[axis]["name"] or f"Column {index + 1}")
    x, y = (table.columns[index].values[complete_rows(table, indexes)] for index in indexes)
    assert (table.rows, len(x)) == (entry["data_rows"], entry["usable_rows"])
    assert [[x[0], y[0]], [x[-1], y[-1]]] == [entry["first_point"], entry["last_point"]]
    assert np.polyfit(x, y, 1) == pytest.approx([entry["slope"], entry["intercept"]], rel=1e-8)


@pytest.mark.parametrize("path", sorted(FOLDER.glob("nist/*.dat")), ids=lambda path: path.stem)
def test_data_is_found_below_sixty_lines_of_report(path):
    table = read_table(path.read_bytes())
    found = np.column_stack([column.values for column in table.columns])
    np.testing.assert_array_equal(found, np.loadtxt(path, skiprows=60))
