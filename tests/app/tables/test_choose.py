import numpy as np
import pytest

from fitline_app.tables import account, choose
from fitline_app.tables.table import TableError
from tests.app.tables.reading import names, read_table

PETS = read_table(b"Pet,Age (years),1\ndog,1,5\ncat,2,\ndog,x,7\nfish,4,8\n,5,9\nTotal,12,29\n")


@pytest.mark.parametrize(("wanted", "index"), [("Pet", 0), ("age(YEARS)", 1), ("2", 1), ("1", 2)])
def test_find_column(wanted, index):
    assert choose.find_named(names(PETS), wanted, "column") == index


@pytest.mark.parametrize("wanted", ["Mass", "0", "4", "-1"])
def test_an_unknown_column_lists_the_known(wanted):
    with pytest.raises(TableError, match='The columns are 1 "Pet", 2 "Age'):
        choose.find_named(names(PETS), wanted, "column")


@pytest.mark.parametrize(
    ("text", "pair"),
    [
        ("y,x\n1,2\n3,4", (1, 0)),
        ("id,Name,a,b\n1,Ann,5,6\n2,Bob,7,8", (2, 3)),
        ("id,a\n1,5\n2,7", (0, 1)),
        ("Year,a,b\n2020,5,6\n2020,7,8", (1, 2)),
        ("Sales,Day\n5,2020-01-01\n7,2020-01-02", (1, 0)),
    ],
)
def test_default_columns(text, pair):
    assert choose.default_columns(read_table(text.encode())) == pair


def test_one_column_of_numbers_makes_no_line():
    table = read_table(b"a,b\nAnn,1\nBob,2")
    with pytest.raises(TableError, match=r'only "b" does\. "a" holds text: "Ann" in row 2'):
        choose.default_columns(table)


def test_each_row_left_out_is_counted_once():
    assert account.left_out(PETS, [1, 2]) == (
        '3 rows were left out: row 3, with no value for "1"; '
        'row 4, where "Age (years)" is not a number ("x"); row 7, with a total or summary.'
    )


def test_text_becomes_indicators_against_the_commonest_label():
    design = choose.input_matrix(PETS, [0, 2], choose.complete_rows(PETS, [0, 2]))
    assert design.names == ("Pet: fish", "1")  # the cat's row is incomplete
    assert (design.sources, design.baselines) == ((0, 2), {0: "dog"})
    assert design.matrix.tolist() == [[0, 5], [0, 7], [1, 8]]


def test_text_with_too_many_labels_or_one_is_refused():
    table = read_table("".join(f"name {i},{i}\n" for i in [0, *range(51)]).encode())
    assert choose.input_matrix(table, [0], np.arange(51)).matrix.shape == (51, 49)
    with pytest.raises(TableError, match="51 different labels"):
        choose.input_matrix(table, [0], slice(None))
    with pytest.raises(TableError, match="differs in every row"):
        choose.input_matrix(table, [0], np.arange(1, 9))
    with pytest.raises(TableError, match="same in every row"):
        choose.input_matrix(table, [0], np.arange(1))
