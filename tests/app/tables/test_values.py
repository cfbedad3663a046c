"""Numbers and dates as people write them, and the ones that can be read in two ways."""

import math
import random
from datetime import date, datetime, timedelta

import numpy as np
import pytest
from babel.dates import format_date
from babel.numbers import format_currency, format_decimal

from fitline_app.tables.account import left_out, why_text
from tests.app.tables.reading import asked, is_clean, read, read_table


def reading_of(*cells, name="v", **options):
    rows = "".join(f"{cell}\t{n}\n" for n, cell in enumerate(cells))
    return read(f"{name}\tn\n{rows}", **options)


def table_of(*cells, **options):
    return reading_of(*cells, **options).table


def column_of(*cells, **options):
    reading = reading_of(*cells, **options)
    assert asked(reading) == []
    return reading.table.columns[0]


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
        ("4:07.6", 247.6),
        ("1.5 x 10^-4", 1.5e-4),
        ("1,5·10⁻⁴", 1.5e-4),
        ("3*10^(8) m/s", 3e8),
        ("10^3", 1000),
        ("(2.5 ± 0.2) cm", 2.5),
        ("2.5 ± 4%", 2.5),
        ("2.1e-3 ± 1e-4", 2.1e-3),
        ("3.9*", 3.9),
    ],
)
def test_number(cell, value):
    column = column_of(cell, cell)
    assert (column.kind, column.values[0]) == ("number", value)


@pytest.mark.parametrize(
    "cell", ["1,2,3", "1.23,4", "12 34", "3-4", "Q1", "1/2", "2 x 103", "2.1±0.1e-3", "5 x 6"]
)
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
    assert column.kind == "date"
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
        ("2024/09/11 10:00:00 AM GMT+2", (2024, 9, 11, 8)),
        ("3/14/2020 12:30 AM", (2020, 3, 14, 0, 30)),
        ("3/14/2020 6:00:00 PM", (2020, 3, 14, 18)),
    ],
)
def test_date(cell, moment):
    column = column_of(cell, cell)
    assert column.kind == "date"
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
        (
            ["24/03/01", "24/03/02"],
            "dates",
            {
                "day-first": [days(2001, 3, 24), days(2002, 3, 24)],
                "year-first": [days(2024, 3, 1), days(2024, 3, 2)],
            },
        ),
        (
            ["Jan-20", "Jan-21"],
            "dates",
            {
                "month-year": [days(2020, 1, 1), days(2021, 1, 1)],
                "month-day": [days(2000, 1, 20), days(2000, 1, 21)],
            },
        ),
        (["4:14", "3:59"], "times", {"minutes": [254, 239], "hours": [15_240, 14_340]}),
        (["197001", "197002"], "codes", {"dates": [0, 31], "numbers": [197001, 197002]}),
        (["19700131", "19700201"], "codes", {"dates": [30, 31], "numbers": [19700131, 19700201]}),
        (
            ["2008-09", "2009-10"],
            "codes",
            {"dates": [days(2008, 9, 1), days(2009, 10, 1)], "numbers": [2008, 2009]},
        ),
        (
            ["1 Jan 28", "1 Jan 31"],
            "years_from",
            {
                "1928": [days(1928, 1, 1), days(1931, 1, 1)],
                "1930": [days(2028, 1, 1), days(1931, 1, 1)],
                "2028": [days(2028, 1, 1), days(2031, 1, 1)],
            },
        ),
        (
            ["1970010112", "1970010206"],
            "codes",
            {"dates": [0.5, 1.25], "numbers": [1970010112, 1970010206]},
        ),
        (["40", "999", "50"], "missing", {"999": [40, math.nan, 50], "none": [40, 999, 50]}),
        (
            ["3000", "-999", "5000"],
            "missing",
            {"-999": [3000, math.nan, 5000], "none": [3000, -999, 5000]},
        ),
        (["3", "-999", "5"], "missing", {"-999": [3, math.nan, 5], "none": [3, -999, 5]}),
    ],
)
def test_a_doubt_is_asked_about_and_settled(cells, option, readings):
    (question,) = reading_of(*cells).open_questions([0])
    assert (question.option, list(question.choices)) == (option, list(readings))
    assert any(f'"{cell}"' in question.text for cell in cells)
    for answer, values in readings.items():
        np.testing.assert_array_equal(column_of(*cells, **{option: answer}).values, values)
    if option not in ("years_from", "missing"):
        assert asked(reading_of(*cells, **{option: "sideways"})) == [option]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["2011-12", "2012-13", "2013/2014"], [2011, 2012, 2013]),
        (["1999–00", "2000–01"], [1999, 2000]),
        (["2008-08", "2008-09", "2008-10"], [days(2008, month, 1) for month in (8, 9, 10)]),
        (["Nov-19", "Dec-19", "Jan-20"], [days(2019, 11, 1), days(2019, 12, 1), days(2020, 1, 1)]),
        (["14/03/20", "15/03/20"], [days(2020, 3, 14), days(2020, 3, 15)]),
        (["95/03/01", "95/03/02"], [days(1995, 3, 1), days(1995, 3, 2)]),
        (["31/12/99", "01/01/00"], [days(1999, 12, 31), days(2000, 1, 1)]),
        (["4:14.4", "4:10"], [254.4, 250]),
        (["199950", "200010", "203400"], [199950, 200010, 203400]),
        (["-999", "-700", "20"], [-999, -700, 20]),
        (["$5", "6", "7 USD"], [5, 6, 7]),
    ],
)
def test_a_column_that_settles_itself_is_not_asked_about(cells, values):
    assert column_of(*cells).values.tolist() == values


def test_another_currency_is_left_out_not_misread():
    table = table_of("$1", "€2", "$3", "4 GBP")
    assert 'rows 3, 5, where "v" is not a number in $ (such as "€2")' in left_out(table, [0])
    assert table_of("1", "2", "$3", name="v (€)").columns[0].unreadable == {2: "$3"}


@pytest.mark.parametrize("cells", [["151", "152 cm", "153"], ["151 cm", "152 cm", "153"]])
def test_a_cell_may_repeat_the_unit_in_its_name(cells):
    column = column_of(*cells, "2 m", name="Height (cm)")
    assert (column.values[:3].tolist(), column.unreadable) == ([151, 152, 153], {3: "2 m"})


@pytest.mark.parametrize(
    ("cells", "why"),
    [
        (["10-20", "20-30"], '"10-20" in row 2 is a range'),
        (["low", "1/2", "3/4"], '"1/2" in row 3 is a fraction'),
        (["<5", "<5", "7"], '"<5" in row 2 gives a bound'),
        (["2021-02-30", "2021-02-31"], "is not a day of the calendar"),
        (["1,2,3", "4,5,6"], "has separators where no number has them"),
        (["1 kg", "2 g", "3 lb"], "unlike most cells"),
        (["2 out of 10", "4 out of 10"], "is a fraction"),
        (["red", "blue"], '"red" in row 2 is not a number, date or time'),
    ],
)
def test_a_text_column_says_why_it_is_one(cells, why):
    assert why in why_text(table_of(*cells), 0)


def test_one_clear_cell_decides_for_its_column_however_late():
    assert column_of(*["1.250"] * 3000, "1.250.000").values[0] == 1250
    assert column_of(*["1.250"] * 3000, "1.25").values[0] == 1.25
    assert column_of(*["02/01/1970"] * 3000, "02/13/1970").values[0] == 31


def test_other_columns_decide_but_an_answer_overrules_them():
    text = 'a,b\n"27,3",25.461\n"24,5",28.900\n'
    assert read_table(text).columns[1].values.tolist() == [25461, 28900]
    assert read_table(text, decimal="point").columns[1].values.tolist() == [25.461, 28.9]


def test_columns_that_disagree_decide_nothing():
    assert asked(read("a;b;c\n1,5;1.5;1.250\n2,5;2.5;2.500\n")) == ["decimal"]


def test_between_commas_a_point_is_decimal_but_a_quoted_comma_is_in_doubt():
    assert is_clean(read("x,y\n1,1.250\n2,2.500\n"))
    assert not is_clean(read('x,y\n1,"1,250"\n2,"2,500"\n'))


@pytest.mark.parametrize("period", [3, 4, 5, 6])
def test_words_at_even_steps_do_not_make_a_column_text(period):
    cells = ["oops" if n % period == 0 else n for n in range(200 * period - 1)]
    assert column_of(*cells).kind == "number"


def test_bare_years_across_the_century_are_asked_about():
    cells = ["98", "99", "00", "01"]
    assert asked(reading_of(*cells, name="Year")) == ["years_from"]
    assert column_of(*cells, name="Year", years_from="1998").values.tolist() == [*range(1998, 2002)]
    assert column_of(*cells, name="Year", years_from="none").values.tolist() == [98, 99, 0, 1]
    assert column_of(*cells, name="Mark").values.tolist() == [98, 99, 0, 1]


def test_a_second_code_for_a_gap_is_asked_about_too():
    cells = ["2", "-99", "6", "-999"]
    (question,) = reading_of(*cells, missing="-999").open_questions([0])
    both, one = question.choices
    assert np.isnan(column_of(*cells, missing=both).values).tolist() == [False, True, False, True]
    assert column_of(*cells, missing=one).values[1] == -99


@pytest.mark.parametrize("typed", ["999 -1", "999, -1", "999,-1", "-1,999", "-1;999"])
def test_codes_may_be_parted_in_any_usual_way(typed):
    assert np.isnan(column_of("4", "999", "-1", missing=typed).values).sum() == 2
