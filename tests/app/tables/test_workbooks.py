import io
from datetime import date, datetime, time, timedelta

import openpyxl
import pytest

from fitline_app.tables.account import left_out
from fitline_app.tables.table import TableError
from tests.app.tables.reading import is_clean, points, read, read_table
from tests.app.tables.workbooks import ods, ods_cell, ods_row, raw_xlsx, unzipped, xls, xlsx, zipped

DATA = [["x", "y"], [1, 1.936], [2, 2.125]]
TWO_ROWS = "<row><c><v>1</v></c><c><v>2</v></c></row><row><c><v>3</v></c><c><v>4</v></c></row>"


def contents(table):
    return {column.name: column.values.tolist() for column in table.columns}


def test_stored_numbers_are_never_in_doubt():
    table = read_table(xlsx(Data=DATA))
    assert contents(table) == {"x": [1, 2], "y": [1.936, 2.125]}
    assert is_clean(read(xlsx(Data=DATA)))


def test_stored_numbers_say_nothing_about_numbers_typed_as_text():
    data = xlsx(Data=[[], *DATA, [3, "1,250"]])
    assert "row 5" in read(data).open_questions([1])[0].text
    assert contents(read_table(data, decimal="comma"))["y"] == [1.936, 2.125, 1.25]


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
    reading = read(data)
    assert (reading.sheet, reading.sheets) == ("Data", ("Empty", "Notes", "Data", "More"))
    assert [read(data, sheet=sheet).sheet for sheet in ("More", "more", "4")] == ["More"] * 3
    with pytest.raises(TableError, match=r'no sheet "Less".*"More"'):
        read_table(data, sheet="Less")
    with pytest.raises(TableError, match="No table"):
        read_table(data, sheet="Empty")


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
    "zip bomb": lambda: zipped({**unzipped(xlsx(Data=DATA)), "pad": bytes(251 * 2**20)}),
    "far xls cell": lambda: xls([*[[]] * 65_000, [None] * 250 + [1]]),
}


@pytest.mark.parametrize("make", HOSTILE.values(), ids=HOSTILE)
def test_a_small_file_that_unfolds_hugely_is_refused(make):
    with pytest.raises(TableError, match=r"50 MB|5,000,000 cells"):
        read_table(make())


def test_another_kind_of_zip_is_refused():
    with pytest.raises(TableError, match="no xlsx, xls or ods"):
        read_table(zipped({"word/document.xml": "<document/>"}))


def test_xls_reads_as_xlsx_does():
    assert contents(read_table(xls(DATA))) == contents(read_table(xlsx(Data=DATA)))


def hiding_row_three(kind):
    rows = [*DATA[:2], [9, 9], DATA[2]]
    if kind == "xls":
        return xls(rows, hidden=3)
    if kind == "ods":
        lines = [ods_row(*map(ods_cell, row)) for row in rows]
        lines[2] = lines[2].replace(
            "<table:table-row", '<table:table-row table:visibility="filter"'
        )
        return ods(*lines)
    book = openpyxl.load_workbook(io.BytesIO(xlsx(Notes=[["hello"]], Data=rows)))
    book["Notes"].row_dimensions[2].hidden = book["Data"].row_dimensions[3].hidden = True
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_hidden_row_is_left_out_and_named_unless_it_is_asked_for(kind):
    table = read_table(hiding_row_three(kind))
    assert contents(table)["x"] == [1, 2]
    assert "row 3, hidden in the sheet" in left_out(table, [0, 1])
    assert contents(read_table(hiding_row_three(kind), keep="3"))["x"] == [1, 9, 2]


def test_a_workbook_may_unpack_to_more_than_a_file_may_hold():
    assert read_table(raw_xlsx(TWO_ROWS + " " * 60 * 2**20)).rows == 2


def test_a_code_for_a_gap_raises_no_doubt_about_stored_numbers():
    reading = read(xlsx(Data=[*DATA, [3, -1]]), missing="-1")
    assert (reading.questions, len(points(reading.table))) == ((), 2)
