"""The same table, saved in many ways, reads the same."""

import math
import pickle

import numpy as np
import pytest

from fitline_app.tables.account import left_out
from fitline_app.tables.read import read_file
from fitline_app.tables.reading import Options
from fitline_app.tables.table import TableError
from tests.app.tables.reading import asked, is_clean, names, points, read, read_table

POINTS = [[1, 2.5], [2, 4.25], [3, 1200.5]]
ROWS = "1,2.5\n2,4.25\n3,1200.5\n"


SAME_TABLE = {
    "plain": "t,h\n" + ROWS,
    "windows line ends": ("t,h\n" + ROWS).replace("\n", "\r\n"),
    "old mac line ends": ("t,h\n" + ROWS).replace("\n", "\r"),
    "doubled line ends": ("t,h\n" + ROWS).replace("\n", "\r\r\n"),
    "semicolons": "t;h\n1;2,5\n2;4,25\n3;1.200,5",
    "tabs": "t\th\n1\t2.5\n2\t4.25\n3\t1,200.5\n",
    "spaces": "  t      h\n  1    2.5\n  2   4.25\n  3 1200.5\n",
    "spaces and decimal commas": "t h\n1 2,5\n2 4,25\n3 1200,5\n",
    "markdown": "```\n| t | h |\n|---|--:|\n| 1 | 2.5 |\n| 2 | 4.25 |\n| 3 | 1200.5 |\n```\n",
    "quoted": '"t","h"\n"1","2.5"\n"2","4.25"\n"3","1,200.5"\n',
    "quoted decimal commas": 't,h\n1,"2,5"\n2,"4,25"\n3,"1 200,5"\n',
    "padded": "t , h \n1 , 2.5 \n 2, 4.25\n3, 1200.5\n",
    "separator line": "sep=;\nt;h\n1;2,5\n2;4,25\n3;1200,5\n",
    "trailing separators": "t,h,,\n1,2.5,,\n2,4.25,,\n3,1200.5,,\n,,,\n,,,\n",
    "trailing separator on data": "t,h\n1,2.5,\n2,4.25,\n3,1200.5,\n",
    "margins": ",,\n,t,h\n,1,2.5\n,2,4.25\n,3,1200.5\n",
    "empty rows": "\n\nt,h\n\n1,2.5\n   \n2,4.25\n,\n3,1200.5\n\n",
    "title": "Lab 3, part 2: a falling ball\n\nt,h\n" + ROWS,
    "padded title": "Results 2024,\nt,h\n" + ROWS,
    "settings": "Operator,Ann\nRate,100\nGain,2\nRuns,3\nSeed,4\nDate,2024-01-02\n\nt,h\n" + ROWS,
    "settings that touch the header": "Operator,Ann\nt,h\n" + ROWS,
    "comments": "# one, two\n# 3,4\nt,h\n# note, more\n1,2.5\n#9\n2,4.25\n3,1200.5\n",
    "commented header": "# Run 5\n# t,h\n" + ROWS,
    "commented header and spaces": "# a long remark\n# t h\n" + ROWS.replace(",", " "),
    "percent comments": "% made by a script\nt h\n" + ROWS.replace(",", " "),
    "many comments": "# remark\n" * 500 + "t,h\n" + ROWS,
    "written across": "t,1,2,3\nh,2.5,4.25,1200.5\n",
    "lists": "t = [1, 2, 3]\nh = [2.5, 4.25, 1200.5]\n",
    "lists in NumPy, wrapped": "t = np.array([1, 2,\n 3])\nh = [2.5,\n 4.25, 1200.5]",
    "lists in R": "t <- c(1,2,3)\nh <- c(2.5,4.25,1200.5)\n",
    "lists after colons": "Lab 3\nt: 1 2 3\nh: 2,5 4,25 1200,5\n",
    "lists with decimal commas": "t: 1, 2, 3\nh: 2,5, 4,25, 1200,5\n",
    "pairs": "(t, h)\n(1, 2.5), (2, 4.25),\n(3, 1200.5)\n",
    "lists wrapped after commas": "t: 1, 2,\n3\n# h: 7, 8, 9\nh: 2.5,\n4.25, 1200.5\nk = 2.05",
    "markdown across": "| t | 1 | 2 | 3 |\n|---|---|---|---|\n| h | 2.5 | 4.25 | 1200.5 |",
    "pairs in brackets": "[t, h]\n[[1, 2.5], [2, 4.25], [3, 1200.5]]",
    "pairs with commas inside": "(t, h)\n(1, 2.5), (2, 4.25) and (3, 1,200.5)",
    "pairs with semicolons": "(t; h)\n(1; 2,5); (2; 4,25); (3; 1200,5)",
    "spaces and a tab": "t h\n1   2.5\n2\t4.25\n3  1200.5\n",
    "prose above columns": "Taken at noon\nFrom 1 to 3, daily\nt   h\n" + ROWS.replace(",", "   "),
    "footnotes": "t\th\n1\t2.5[1]\n2[a]\t4.25\n3\t1,200.5 [note 2][3]\n",
    "uncertainties": "t,h\n1,2.5 ± 0.1\n2,4.25+/-0.2\n3,(1.2005 ± 0.2)×10³\n",
    "units row": "t,h\ns,cm\n" + ROWS,
    "bracketed units row": "t,h\n(fortnights),(furlongs)\n" + ROWS,
    "group row": "Run one,\nt,h\n" + ROWS,
    "dollars": 't,h\n1,$2.50\n2,$4.25\n3,"$1,200.50"\n',
    "euros": "t;h\n1;2,50 €\n2;4,25 €\n3;1\xa0200,50\xa0€\n",
    "percent": "t,h\n1%,2.5%\n2%,4.25%\n3%,1200.5%\n",
    "units": "t,h\n1 s,2.5 kg\n2 s,4.25 kg\n3 s,1200.5 kg\n",
}


@pytest.mark.parametrize("text", SAME_TABLE.values(), ids=SAME_TABLE)
def test_ways_of_saving(text):
    table = read_table(text)
    assert names(table) == ["t", "h", *["± of h"] * ("±" in text)]
    assert points(table) == POINTS
    assert is_clean(read(text))
    assert left_out(table, [0, 1]) == ""


@pytest.mark.parametrize(
    ("encoding", "header"),
    [
        *[(name, "Größe,Länge (µm)") for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32")],
        ("utf-16-le", "Time,Height"),
        ("cp1252", "Température (°C),Durée"),
        ("cp1251", "Время,Высота"),
        ("cp932", "身長,体重"),
        ("gbk", "身高,体重"),
    ],
)
def test_encodings(encoding, header):
    table = read_table(f"{header}\n{ROWS}".encode(encoding))
    assert (names(table), points(table)) == (header.split(","), POINTS)


@pytest.mark.parametrize("sign", "£€")
def test_currency_signs_in_a_windows_code_page(sign):
    text = f"x,y\n1,{sign}2\n2,{sign}3\n"
    assert points(read_table(text.encode("cp1252"))) == [[1, 2], [2, 3]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (ROWS, POINTS),
        ("My results\n" + ROWS, POINTS),
        ("0,\n" + ROWS, POINTS),
        ("Rate,100\nGain,2\n\n" + ROWS, POINTS),
        ("1,2\n2,4\n3,6\n4,8\n10,20", [[1, 2], [2, 4], [3, 6], [4, 8], [10, 20]]),
        ("Lab 3, part 2\n\n1,2,3\n4,5,6", [[1, 2], [4, 5]]),
        ("1 2\n3 4\nCopyright 2020, ACME", [[1, 2], [3, 4]]),
        ("0.5,1 000 000\n1.5,2 000 000", [[0.5, 1e6], [1.5, 2e6]]),
        ("1,2", [[1, 2]]),
        ("1,200\n2,400\n", [[1, 200], [2, 400]]),
        ("1,5;2,5\n2,5;3,5\n", [[1.5, 2.5], [2.5, 3.5]]),
        ("1,5 2,5\n2,5 3,5\n", [[1.5, 2.5], [2.5, 3.5]]),
        ("1 234,5;2 345,5\n2 234,5;3 345,5", [[1234.5, 2345.5], [2234.5, 3345.5]]),
        ("1,200,000\t3\n2,200,000\t4", [[1_200_000, 3], [2_200_000, 4]]),
        ("Jan 3, 1970\t4\nJan 4, 1970\t5", [[2, 4], [3, 5]]),
        ("1970-01-03 12:00:00,4\n1970-01-04 12:00:00,5", [[2.5, 4], [3.5, 5]]),
        ("1,5 250,5\n2,5 300,5", [[1.5, 250.5], [2.5, 300.5]]),
        ("3 Jan 1970,4\n4 Jan 1970,5", [[2, 4], [3, 5]]),
        ("Mon 12:30,1,2\nTue 12:30,3,4", [[1, 2], [3, 4]]),
        ("Week 1,250,300\nWeek 2,260,310", [[250, 300], [260, 310]]),
        ("Ann,1,2\nBob,3,4\n", [[1, 2], [3, 4]]),
        ("2000,1950\n2001,1990\n2002,2100\n", [[2000, 1950], [2001, 1990], [2002, 2100]]),
        ("2000,1950\n2001,1800\n2002,2100\n", [[2000, 1950], [2001, 1800], [2002, 2100]]),
    ],
)
def test_no_header(text, expected):
    table = read_table(text)
    assert points(table) == expected
    assert names(table)[:2] == ["Column 1", "Column 2"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Country,2019,2020\nChad,1,2\nPeru,3,4\n", ["Country", "2019", "2020"]),
        ("Range,0,10\n\nName,a,b\nAnn,1,2\nBob,3,4\n", ["Name", "a", "b"]),
        (",2019,2020\n1,1,2\n2,3,4\n", ["Column 1", "2019", "2020"]),
        ("   a (s)  b (m)\n0      1      2\n1      3      4\n", ["Column 1", "a (s)", "b (m)"]),
        ("Dose,10\n1,2\n3,4\n", ["Dose", "10"]),
        ("100m,200m\n1,2\n3,4\n", ["100m", "200m"]),
        ("a,a,a (2),\n1,2,5,5\n3,4,5,5\n", ["a", "a (3)", "a (2)", "Column 4"]),
        (",a,b\n0,1,2\n1,3,4\n", ["Column 1", "a", "b"]),
        (",0,1\n0,1,2\n1,3,4\n", ["Column 1", "0", "1"]),
        ('"a" "b"\n"1" 1 2\n"2" 3 4\n', ["Column 1", "a", "b"]),
        ("Time (s) Height (m)\n1 2\n3 4\n", ["Time (s)", "Height (m)"]),
        ("City name  a  b\nNew York  1  2\nRome  3  4\nOslo  5\n", ["City name", "a", "b"]),
        ('"Time\n(s)",<b>h</b>\n1,2\n3,4\n', ["Time (s)", "<b>h</b>"]),
        ("% fat,$$\n1,2\n3,4\n", ["% fat", "$$"]),
        ("# of pets,Rooms\n1,2\n3,4\n", ["# of pets", "Rooms"]),
        ("x,y,note\n1,2\n3,4,windy\n", ["x", "y", "note"]),
        ("x,y\n1,2\n3,4,windy\n", ["x", "y"]),
        ("Tag,a,b\n#red,1,2\n#blue,3,4\n", ["Tag", "a", "b"]),
        ("Na,K\n1,2\n3,4\n", ["Na", "K"]),
        ("Na,Nd\n1,2\n3,4\n", ["Na", "Nd"]),
        ("Name,a,b\nSmith; J,1,2\nLee; K,3,4\n", ["Name", "a", "b"]),
        ("Name;a;b\nSmith, J;1;2\nLee, K;3;4\n", ["Name", "a", "b"]),
    ],
)
def test_headers(text, expected):
    table = read_table(text)
    assert (names(table), points(table)) == (expected, [[1, 2], [3, 4]])


@pytest.mark.parametrize(
    ("tail", "reason"),
    [
        ("4,\n", 'no value for "h"'),
        ("4\n", 'no value for "h"'),
        *[(f"4,{mark}\n", "no value") for mark in ("NA", "n/a", "NaN", "-", "?", "***", "#DIV/0!")],
        ("4,about 7\n", '"h" is not a number ("about 7")'),
        *[
            (f"4,{cell}\n", "not a number")
            for cell in ("inf", "\finf", "1e999", "1_0", "<5", "2k", "10²")
        ],
        ("#9,9\n", "row 5, commented out"),
        ('4,"7\n', "row 5, where"),
        ("4,1,200.5\n", "wrong number of cells"),
        ("Total,1207.25\n", "total or summary"),
        ("Source: my notebook\n", "note"),
        ("t,h\n", "repeating the header"),
        ("\nspeed,mass\n7,8\n9,10\n", "second table"),
    ],
)
def test_rows_left_out_are_explained(tail, reason):
    table = read_table("t,h\n" + ROWS + tail)
    assert points(table) == POINTS
    assert reason in left_out(table, [0, 1])


@pytest.mark.parametrize(
    ("tail", "rows"),
    [
        ("Total,10,26", 4),
        ("Mean,2.5,6.5\nMax,4,8", 4),
        (",10,26", 4),
        ("Subtotal,10,26\nEve,1,1", 5),
        ("Class average,2.5,6.5", 4),
        ("Mean,2.5,6.5\nSD,1.3,1.3\nCV (%),52,20", 4),
        (",10,26\n,2.5,6.5", 4),
        ("Average,2.5,6.5\nEd,5,1\nFay,7,3\nAverage,6,2", 6),
        ("count,4,4\nmean,2.5,6.5\nstd,1.3,1.3\nmin,1,5\n25%,1.8,5.8\nmax,4,8", 4),
        ("Mean Girls,9,9", 5),
        ("Average,2.5,6.5\nEd,5,1\nFay,7,3\nAverage,9,9", 8),
        ("Min,1,5\nMax,4,8", 4),
        ("Max,9,9", 5),
        ("Total Recall,9,9", 5),
    ],
)
def test_summaries_under_named_rows_are_not_points(tail, rows):
    table = read_table("Name,a,b\nAnn,1,5\nBob,2,6\nCy,3,7\nDi,4,8\n" + tail)
    assert len(points(table)) == rows


def test_a_bad_first_row_is_not_taken_for_the_header():
    table = read_table("t,h\noops,7\n0,none yet\n" + ROWS)
    assert (names(table), points(table), table.rows) == (["t", "h"], POINTS, 5)


def test_a_column_that_starts_empty_keeps_its_place():
    table = read_table("a,b,c\n" + "1,,2\n" * 300 + "1,5,2\n")
    assert table.columns[1].values[-1] == 5


@pytest.mark.parametrize("rows", [298, 299, 300, 900])
def test_odd_rows_are_noticed_wherever_they_fall(rows):
    good = "Ann,1,2\n" * rows
    table = read_table(f"n,x,y\n{good}Total,9,9\n{good}Bob,9,9,9\n{good}\nn,a,b\n{good}")
    assert points(table) == [[1, 2]] * 3 * rows
    assert table.set_aside["width"] == [2 * rows + 3]
    assert len(points(read_table(f'n,x,y\n{good}"Bob,1,2\n' + good * 60))) == 61 * rows + 1


def test_text_columns_become_labels():
    column = read_table("g,y\nred,1\n blue ,2\nNA,3\nred,4\nNone,5\n").columns[0]
    assert (column.kind, column.labels) == ("text", ("red", "blue", "None"))
    np.testing.assert_array_equal(column.values, [0, 1, math.nan, 0, 2])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"x,y\n", "No table"),
        (b"Dear diary,\nnothing happened.\n", "No table"),
        (b'{"x": [1, 2],\n "y": [3, 4]}', "JSON"),
        (b"<!doctype html><p>1,2", "document"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "xls"),
        (b"PK\x03\x04 broken", "damaged"),
        (b"x,y\n1,2\n3," + b"a" * 200_000, "A cell has over"),
        (b"x = [1, 2, 3, 4]\ny = [1, 2, 3]", "differ in length, by 1"),
        (b"x 1 2 3 4 5\ny 1 2 3 4", "differ in length, by 1"),
        (b"x = np.array([1, 2, 3]) * 1e-3\ny = [1, 2, 3]", "cannot work out"),
        (b"x,y\n1-2,3-4\n5-6,7-8\n", '"5-6" is a range'),
    ],
)
def test_what_is_no_table_is_refused(data, cause):
    with pytest.raises(TableError, match=cause) as refusal:
        read_table(data)
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)


def test_a_table_crosses_to_another_process():
    copy = pickle.loads(pickle.dumps(read("x;y;g\n1;1.250;a\n2;2.500;b\n")))
    assert (asked(copy), copy.table.columns[2].labels) == (["decimal"], ("a", "b"))


def test_progress_rises_to_one():
    shares = []
    read_file(b"x,y\n" + b"1000.25,2000.25\n" * 40_000, Options(), shares.append)
    assert len(shares) > 3
    assert shares == sorted(shares)
    assert shares[-1] == 1
