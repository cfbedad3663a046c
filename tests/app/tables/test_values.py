"""Numbers and dates as people write them, and the ones that can be read in two ways."""

import random
from datetime import date, datetime, timedelta

import pytest
from babel.dates import format_date
from babel.numbers import format_currency, format_decimal

from fitline_app.tables.choose import is_clean, left_out, settle
from fitline_app.tables.read import read_table
from fitline_app.tables.table import TableError


def table_of(*cells):
    rows = "".join(f"{cell}\t{n}\n" for n, cell in enumerate(cells))
    return read_table(f"v\tn\n{rows}".encode())


def column_of(*cells):
    return table_of(*cells).columns[0]


def days(*parts):
    return (datetime(*parts) - datetime(1970, 1, 1)) / timedelta(days=1)


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("-.17", -0.17),
        ("−3,5", -3.5),
        ("+2", 2),
        ("1.234E3", 1234),
        ("1,234e3", 1234),
        ("0,125", 0.125),
        ("1234.567", 1234.567),
        ("1'234.5", 1234.5),
        ("12,34,567", 1234567),
        ("１２．５", 12.5),
        ("(1,234.50)", -1234.5),
        ("($5.00)", -5),
        ("$ (5.00)", -5),
        ("-$5", -5),
        ("$-5", -5),
        ("$1,234", 1234),
        ("$ -", 0),
        ("R$ 1.234,50", 1234.5),
        ("12,5 %", 12.5),
        ("21.5°C", 21.5),
        ("9.81 m/s²", 9.81),
        ("1:02:03.5", 3723.5),
    ],
)
def test_number(cell, value):
    column = column_of(cell, cell)
    assert (column.kind, column.doubt, column.values[0]) == ("number", None, value)


@pytest.mark.parametrize("cell", ["1,2,3", "1.23,4", "12 34", "3-4", "Q1", "1/2", "1:30", "5 x 6"])
def test_not_a_number(cell):
    assert column_of(cell, cell).kind == "text"


@pytest.mark.parametrize(
    "locale", ["en_US", "de_DE", "fr_FR", "de_CH", "en_IN", "pt_BR", "sv_SE", "ru_RU", "nl_NL"]
)
@pytest.mark.parametrize("money", [False, True])
def test_numbers_of_a_locale(locale, money):
    draw = random.Random(locale)
    values = [round(draw.uniform(-1, 1) * 10 ** draw.randint(0, 9), 2) for _ in range(60)]
    cells = [
        format_currency(v, "EUR", locale=locale) if money else format_decimal(v, locale=locale)
        for v in values
    ]
    assert column_of(*cells).values.tolist() == values


def test_a_different_unit_is_left_out_not_misread():
    table = table_of("1 kg", "2 kg", "300 g")
    assert table.columns[0].unit == "kg"
    assert '"v" is not a number in kg ("300 g")' in left_out(table, [0])


@pytest.mark.parametrize("locale", ["en_US", "en_GB", "de", "fr", "es", "pt", "it", "nl"])
@pytest.mark.parametrize("length", ["short", "medium", "long", "full"])
def test_dates_of_a_locale(locale, length):
    numbers = range(10_000, 20_000, 97)
    dates = [date(1970, 1, 1) + timedelta(days=n) for n in numbers]
    column = column_of(*(format_date(day, length, locale) for day in dates))
    assert (column.kind, column.doubt) == ("date", None)
    assert column.values.tolist() == list(numbers)


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        ("2020/3/4", (2020, 3, 4)),
        ("2020-03", (2020, 3, 1)),
        ("March 2020", (2020, 3, 1)),
        ("4-Mar-20", (2020, 3, 4)),
        ("Sept 4th, 1955", (1955, 9, 4)),
        ("03.04.2020", (2020, 4, 3)),
        ("2020-03-04T06:00:00Z", (2020, 3, 4, 6)),
        ("2020-03-04 06:00:30.5+02:00", (2020, 3, 4, 4, 0, 30, 500_000)),
        ("3/14/2020 12:30 AM", (2020, 3, 14, 0, 30)),
        ("3/14/2020 6:00:00 PM", (2020, 3, 14, 18)),
    ],
)
def test_date(cell, moment):
    column = column_of(cell, cell)
    assert (column.kind, column.doubt) == ("date", None)
    assert column.values[0] == pytest.approx(days(*moment), abs=1e-9)


def test_an_impossible_date_is_left_out():
    assert column_of("2021-02-27", "2021-02-28", "2021-02-30").unreadable == {2: "2021-02-30"}


@pytest.mark.parametrize(
    ("cells", "option", "readings"),
    [
        (["25.461", "900"], "decimal", {"point": [25.461, 900], "comma": [25461, 900]}),
        (["1,250", "2,500"], "decimal", {"point": [1250, 2500], "comma": [1.25, 2.5]}),
        (
            ["1.5", "1,5", "1,250"],
            "decimal",
            {"point": [1.5, 1.5, 1250], "comma": [1.5, 1.5, 1.25]},
        ),
        (["02/01/1970", "01/01/1970"], "dates", {"day-first": [1, 0], "month-first": [31, 0]}),
    ],
)
def test_a_doubt_is_raised_and_settled(cells, option, readings):
    table = table_of(*cells)
    assert table.columns[0].doubt.option == option
    assert not is_clean(table)
    for answer, values in readings.items():
        settled = settle(table, {option: answer})
        assert settled.columns[0].values.tolist() == values
        assert is_clean(settled)
    with pytest.raises(TableError, match="neither"):
        settle(table, {option: "sideways"})


def test_one_clear_cell_decides_for_its_column_however_late():
    assert column_of(*["1.250"] * 3000, "1.250.000").values[0] == 1250
    assert column_of(*["1.250"] * 3000, "1.25").values[0] == 1.25
    assert column_of(*["02/01/1970"] * 3000, "02/13/1970").values[0] == 31


def test_other_columns_decide_but_an_answer_overrules_them():
    table = read_table(b'a,b\n"27,3",25.461\n"24,5",28.900\n')
    assert table.columns[1].values.tolist() == [25461, 28900]
    assert settle(table, {"decimal": "point"}).columns[1].values.tolist() == [25.461, 28.9]


def test_columns_that_disagree_decide_nothing():
    assert read_table(b"a;b;c\n1,5;1.5;1.250\n2,5;2.5;2.500\n").columns[2].doubt


def test_between_commas_a_point_is_decimal_but_a_quoted_comma_is_in_doubt():
    assert is_clean(read_table(b"x,y\n1,1.250\n2,2.500\n"))
    assert not is_clean(read_table(b'x,y\n1,"1,250"\n2,"2,500"\n'))
