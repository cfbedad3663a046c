from datetime import date, datetime, time, timedelta

import pytest

from fitline_app.tables.choose import is_clean, left_out
from fitline_app.tables.read import read_table
from fitline_app.tables.table import TableError
from tests.app.tables.workbooks import ods, ods_cell, ods_row, raw_xlsx, unzipped, xlsx, zipped

DATA = [["x", "y"], [1, 1.936], [2, 2.125]]
TWO_ROWS = "<row><c><v>1</v></c><c><v>2</v></c></row><row><c><v>3</v></c><c><v>4</v></c></row>"


def contents(table):
    return {column.name: column.values.tolist() for column in table.columns}


def test_stored_numbers_are_never_in_doubt():
    table = read_table(xlsx(Data=DATA))
    assert contents(table) == {"x": [1, 2], "y": [1.936, 2.125]}
    assert is_clean(table)


def test_stored_numbers_say_nothing_about_numbers_typed_as_text():
    table = read_table(xlsx(Data=[[], *DATA, [3, "1,250"]]))
    assert "row 5" in table.columns[1].doubt.question
    assert table.columns[1].doubt.readings["comma"].tolist() == [1.936, 2.125, 1.25]


def test_dates_times_and_errors():
    rows = [
        ["Day", "Clock", "Lap", 2019],
        [date(1970, 1, 11), time(1, 0), timedelta(hours=30), 1],
        [datetime(1970, 1, 12, 6), time(1, 0, 30), timedelta(hours=31), "#DIV/0!"],
    ]
    table = read_table(xlsx(Data=rows))
    assert [column.values.tolist() for column in table.columns[:3]] == [
        [10, 11.25],
        [3600, 3630],
        [108_000, 111_600],
    ]
    assert 'no value for "2019"' in left_out(table, [0, 3])


def test_a_table_away_from_the_corner_under_a_title():
    rows = [[], [None, "Results"], [], *([None, *row] for row in DATA), [None, "Total", 4.061]]
    assert contents(read_table(xlsx(Data=rows))) == {"x": [1, 2], "y": [1.936, 2.125]}


def test_sheets():
    data = xlsx(Empty=[], Notes=[["Made by", "Ann"], ["Version", 2]], Data=DATA, More=[[5, 6]])
    table = read_table(data)
    assert (table.sheet, table.sheets) == ("Data", ("Empty", "Notes", "Data", "More"))
    assert [read_table(data, sheet).sheet for sheet in ("More", "more", "4")] == ["More"] * 3
    with pytest.raises(TableError, match=r'no sheet "Less".*"More"'):
        read_table(data, "Less")
    with pytest.raises(TableError, match="No table"):
        read_table(data, "Empty")


def test_ods_with_the_padding_that_libreoffice_writes():
    data = ods(
        ods_row(ods_cell("x"), ods_cell("y"), ods_cell(None, 16_382)),
        ods_row(ods_cell(1.936, 2), ods_cell(None, 16_382), copies=2),
        ods_row(ods_cell(None, 16_384), copies=1_048_573),
    )
    assert contents(read_table(data)) == {"x": [1.936] * 2, "y": [1.936] * 2}


def test_declared_size_and_formatted_empty_cells_cost_nothing():
    far = '<row r="1048576"><c r="XFD1048576" s="0"/></row>'
    data = raw_xlsx(TWO_ROWS + far, before='<dimension ref="A1:XFD1048576"/>')
    assert contents(read_table(data)) == {"Column 1": [1, 3], "Column 2": [2, 4]}


HOSTILE = {
    "far cell": lambda: raw_xlsx(TWO_ROWS + '<row><c r="XFD1048576"><v>1</v></c></row>'),
    "far cell without an address": lambda: raw_xlsx(
        f'{TWO_ROWS}<row r="1048576">{"<c/>" * 9000}<c><v>1</v></c></row>'
    ),
    "long text shared widely": lambda: raw_xlsx(
        '<row><c t="s"><v>0</v></c></row>' * 5000, shared=f"<si><t>{'a' * 10**6}</t></si>"
    ),
    "repeated cells": lambda: ods(ods_row(ods_cell(1, 16_384), copies=1_048_576)),
    "repeated text": lambda: ods(ods_row(ods_cell("a" * 10**5, 2), copies=100_000)),
    "repeated spaces": lambda: ods(ods_row(ods_cell('<text:s text:c="2000000000"/>'))),
    "repeated blank text": lambda: ods(ods_row(ods_cell(" " * 10**5, 2), copies=100_000)),
    "far ods cell": lambda: ods(
        ods_row(ods_cell(1)), ods_row(ods_cell(None), copies=10**9), ods_row(ods_cell(1))
    ),
    "zip bomb": lambda: zipped({**unzipped(xlsx(Data=DATA)), "pad": bytes(51 * 2**20)}),
}


@pytest.mark.parametrize("make", HOSTILE.values(), ids=HOSTILE)
def test_a_small_file_that_unfolds_hugely_is_refused(make):
    with pytest.raises(TableError, match=r"50 MB|5,000,000 cells"):
        read_table(make())


def test_another_kind_of_zip_is_refused():
    with pytest.raises(TableError, match="not an xlsx or ods"):
        read_table(zipped({"word/document.xml": "<document/>"}))
