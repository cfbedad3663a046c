"""Every line of a file is used or accounted for, and the user can overrule the reader."""

import csv
import io
import random

import pytest

from fitline_app.tables.account import left_out, lost_rows, passed_over
from fitline_app.tables.choose import complete_rows
from fitline_app.tables.table import TableError
from tests.app.tables.reading import asked, names, points, read, read_table

POINTS = [[1, 2], [2, 5], [3, 4], [4, 9]]
ROWS = "A,1,2\nB,2,5\nC,3,4\nD,4,9\n"
ODD_LINES = [
    *("", "# remark", "#E,5,6", "# F,5,6", "Total,7,8", "G,,6", "H,absent,absent", "see overleaf"),
    *("I,5,6,7", "who,x,y", '"J,5,6', 'K,5,"6', "L,<5,6", "M,5"),
]


@pytest.mark.parametrize("seed", range(150))
def test_each_filled_line_is_a_point_or_is_named_exactly_once(seed):
    draw = random.Random(seed)
    good = [f"N{n},{n + 100},{draw.randrange(50)}" for n in range(draw.choice([12, 700]))]
    body = good.copy()
    for line in draw.sample(ODD_LINES, 4):
        body.insert(draw.randrange(len(body) + 1), line)
    lines = [*draw.choice([[], ["My results", ""], ["# a", "# b"]]), "who,x,y", *body]
    reading = read("\n".join(lines))
    table, axes = reading.table, [1, 2]
    used = [n for n, ok in zip(table.row_numbers, complete_rows(table, axes), strict=True) if ok]
    named = [n for rows in lost_rows(table, axes).values() for n in rows]
    everything = [*used, *named, *table.set_aside.get("title", []), reading.header]
    assert sorted(everything) == [n for n, line in enumerate(lines, 1) if line]
    assert names(table)[:3] == ["who", "x", "y"]
    assert set(good) <= {lines[n - 1] for n in used} <= {*good, '"J,5,6'}


@pytest.mark.parametrize(
    "notes", [['"', '"', '"', '"'], ["ok", '"too wet', "ok", 'a 5" gap'], ["ok", "ok", "ok", '"no']]
)
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("place", [0, 2])
def test_a_stray_quote_swallows_no_row(notes, delimiter, place):
    rows = [["x", "y"], *([str(x), str(y)] for x, y in POINTS)]
    for row, note in zip(rows, ["note", *notes], strict=True):
        row.insert(place, note)
    assert points(read_table("\n".join(map(delimiter.join, rows)))) == POINTS


@pytest.mark.parametrize(
    "note", ["two\nlines", 'say "a",\nthen b', "ends\n", "\nstarts", "a\n\nb, c"]
)
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_cell_of_several_lines_stays_one_cell(note, place):
    text = io.StringIO()
    csv.writer(text).writerows([*row[:place], note, *row[place:]] for row in POINTS)
    table = read_table(text.getvalue())
    assert (points(table), table.set_aside) == (POINTS, {})


@pytest.mark.parametrize(
    "text",
    [
        "who,x,y\nZed,absent,excused\n" + ROWS,
        "who,x,y\nZed,lost,broken\n" + ROWS,
        "x,y\nabsent,excused\n1,2\n2,5\n3,4\n4,9",
    ],
)
def test_a_first_row_of_words_is_counted_and_does_not_name_the_columns(text):
    table = read_table(text)
    assert (names(table)[-2:], points(table)) == (["x", "y"], POINTS)
    assert "1 row was left out: row 2, where" in left_out(table, [-2, -1])


def test_full_rows_that_begin_with_a_hash_are_asked_about():
    text = "order,x,y\n71,1,2\n#72,2,5\n#73,3,4\n74,4,9\n"
    assert '"#72"' in read(text).open_questions([])[0].text
    assert read_table(text, hash="data").columns[0].values.tolist() == [71, 72, 73, 74]
    assert "rows 3-4, commented out" in left_out(read_table(text, hash="comment"), [1, 2])


@pytest.mark.parametrize("word", ["Ergebnis", "Razem", ""])
def test_a_row_of_sums_is_known_by_its_sums(word):
    text = f"P;a;b\nA;1,5;1.000,5\nB;2,5;4,1\nC;3,5;5,9\n{word};7,5;1.010,5\n"
    assert "row 5, with a total" in left_out(read_table(text), [1, 2])
    assert len(points(read_table(text, keep="5"))) == 4


@pytest.mark.parametrize(
    ("above", "below", "cell"),
    [
        ("Missing: -999\n", "", "-999"),
        ("# missing values are 99.9\n", "", "99.90"),
        ("NODATA_value,-9999\n\n", "", "-9999.0"),
        ("", "Note: -1 means no data\n", "-1"),
    ],
)
def test_a_code_that_the_file_declares_is_a_gap(above, below, cell):
    reading = read(f"{above}who,x,y\n{ROWS}E,5,{cell}\n{below}")
    assert (points(reading.table), asked(reading)) == (POINTS, [])
    assert 'with no value for "y"' in left_out(reading.table, [1, 2])


def test_a_count_of_missing_values_is_not_their_code():
    assert points(read_table(f"Missing values: 2\nwho,x,y\n{ROWS}")) == POINTS


def test_the_user_names_codes_for_a_gap():
    text = f"who,x,y\n{ROWS}E,5,0\n" + "F,6,M\n" * 9
    assert points(read_table(text, missing="0 M")) == POINTS


@pytest.mark.parametrize("names", [["x,", "y,", "z,"], ["", "", ""]])
def test_a_table_wider_than_it_is_long_is_asked_about(names):
    lists = ["1,2,3,4", "2,5,4,9", "7,7,8,8"]
    text = "\n".join(map(str.__add__, names, lists))
    assert asked(read(text)) == ["layout"]
    assert points(read_table(text, layout="across")) == POINTS
    assert points(read_table(text, layout="down")) == [[1, 2], [2, 5], [7, 7]]


def test_two_long_lists_can_only_be_across():
    text = "\n".join(",".join(str(n * factor) for n in range(3000)) for factor in (1, 2))
    assert points(read_table(text))[-1] == [2999, 5998]


def test_the_user_chooses_the_row_of_names():
    text = "10,20\n1,2\n2,5\n3,4\n4,9\n"
    assert (names(table := read_table(text, header="1")), points(table)) == (["10", "20"], POINTS)
    assert names(read_table("a,b\nc,d\n1,2\n", header="1")) == ["a", "b"]
    years = "2019,2020\n1,2\n2,5\n"
    assert (len(points(read_table(years))), len(points(read_table(years, header="0")))) == (2, 3)
    assert (
        passed_over(read_table("a,b\n1,2\n", header="0")) == "Taken as titles or comments: row 1."
    )


def test_a_header_that_is_too_short_is_asked_about():
    text = "x,y\n1,2,5\n2,3,5\n3,4,5\n"
    assert "2 names, but the rows below have 3" in read(text).open_questions([])[0].text
    assert (asked(again := read(text, header="1")), names(again.table)[2]) == ([], "Column 3")


def test_the_user_leaves_out_rows():
    table = read_table(f"who,x,y\n{ROWS}E,5,5\nF,6,6\nG,7,7\n", skip="6, 7 - 8")
    assert (points(table), left_out(table, [1, 2])) == (
        POINTS,
        "3 rows were left out: rows 6-8, at your request.",
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"header": "9"}, "Row 9 cannot hold the names"),
        ({"header": "top"}, '"top" is not a row number'),
        ({"skip": "4-2"}, '"4-2" is not a row number'),
        ({"keep": "1-9999999"}, "is not a row number"),
        ({"skip": "2-5"}, "Every row"),
        ({"years_from": "20"}, "is not a year"),
    ],
)
def test_a_bad_option_is_refused_by_name(options, cause):
    with pytest.raises(TableError, match=cause):
        read(f"who,x,y\n{ROWS}", **options)


def test_many_rows_left_out_are_listed_only_so_far():
    table = read_table("x,y\n" + "1,2\n3,\n" * 30)
    assert "rows 3, 5, 7, 9, 11, 13, 15, 17, 19, 21 and 20 more," in left_out(table, [0, 1])


def test_sums_under_a_few_rows_of_numbers_alone():
    assert points(read_table("x,y\n1,2\n2,5\n3,4\n4,9\n10,20\n")) == POINTS


def test_a_first_row_with_units_is_not_the_header():
    table = read_table("x,y\n5 s,1 cm\n1,2\n2,5\n3,4\n4,9\n")
    assert (names(table), points(table)) == (["x", "y"], POINTS)
    assert "row 1, where" in left_out(read_table("0,1 cm\n1,2\n2,5\n3,4\n"), [0, 1])


def test_rows_of_data_above_the_names_are_counted():
    table = read_table("7,7\n8,8\nx,y\n1,2\n2,5\n3,4\n4,9\n")
    assert left_out(table, [0, 1]) == "2 rows were left out: rows 1-2, above the names."


def test_a_row_of_excuses_after_a_blank_line_starts_no_second_table():
    assert points(read_table("who,x,y\nA,1,2\nB,2,5\n\nE,sick,no data\nC,3,4\nD,4,9")) == POINTS


@pytest.mark.parametrize("tail", [" / 10", " out of 10", " - 20"])
def test_scores_are_not_cut_at_their_spaces(tail):
    assert names(read_table(f"Hours,Score\n1,2{tail}\n2,4{tail}\n")) == ["Hours", "Score"]


def test_lines_around_a_table_written_across_are_kept_as_titles():
    reading = read("Lab 3\nx,1,2,3,4\ny,2,5,4,9\nSource: me\n")
    assert (points(reading.table), reading.lines) == (POINTS, {1: "# Lab 3", 2: "# Source: me"})


def test_two_rows_under_many_names_are_asked_about():
    assert asked(read("Month,Jan,Feb,Mar,Apr,May\nx,1,2,3,4,5\ny,2,5,4,9,9")) == ["layout"]
