"""The axis menus and the table."""

import base64
import re

import numpy as np
import pytest
from pytest import approx

from fitline_app.features.importing.importer import Arrival
from fitline_app.model import saved
from fitline_app.tables.transforms import TRANSFORMS, law
from tests import oracle
from tests.app.driver import Visitor, parse
from tests.app.tables.reading import read

PLAIN = {
    "": float,
    "log": np.log10,
    "ln": np.log,
    "square": np.square,
    "root": np.sqrt,
    "reciprocal": np.reciprocal,
}
NAMED = (
    "Who,x,y,dy,Team\nAda,1,2,0.1,red\nBo,2,0,0.2,blue\nCy,3,7,,red\n"
    "Dee,4,9,0.4,blue\nEd,5,12,0.5,red\n"
)


def entered(visitor):
    points = visitor.now.source.entered(visitor.scene.data)
    return points.x.tolist(), points.y.tolist()


def best(visitor):
    return visitor.now.best.slope, visitor.now.best.intercept


@pytest.mark.parametrize("y_as", TRANSFORMS)
@pytest.mark.parametrize("x_as", TRANSFORMS)
def test_the_law_in_the_original_units_is_the_same_line(x_as, y_as):
    written = str(law((0.37, 1.9), ("x", "y"), (x_as, y_as))).removeprefix("y = ")
    code = written.translate(str.maketrans({"×": "*", "−": "-", "^": "**", "²": "**2"}))
    code = re.sub(r"(\d)x", r"\1*x", code).replace("√x", "√(x)").replace("√", "root")
    y = eval(code, {"x": 2.5, "e": np.e, **PLAIN})
    assert PLAIN[y_as](y) == approx(0.37 * PLAIN[x_as](2.5) + 1.9, rel=1e-5)


def test_a_power_law_and_an_exponential_one():
    visitor = Visitor().load("r (m),V\n1,3\n2,24\n4,192\n5,375").set(best=True)
    visitor.do("transform", along="x", value="log").do("transform", along="y", value="log")
    assert "V = 3 × r^3." in visitor.text("#status")
    assert visitor.text("#x-title") == "log(r (m))"
    visitor.load("t,N\n0,80\n1,40\n2,20\n4,5").set(best=True)
    assert "N = 80 × 0.5^t." in visitor.do("transform", along="y", value="log").text("#status")
    assert "N = 80 × e^(−0.693147t)." in visitor.do("transform", along="y", value="ln").text(
        "#status"
    )


@pytest.mark.parametrize("name", list(TRANSFORMS)[1:])
def test_points_are_dragged_and_added_on_a_transformed_axis(name):
    visitor = Visitor().load_points([1, 2, 3], [2.2, 3, 7]).do("transform", along="y", value=name)
    visitor.do("place", id=1, x=2, y=0.75).do("add-at", x=4, y=1.3).do(
        "place", id=[4, 1.3], x=5, y=1.5
    )
    assert visitor.do("select", id=0).do("nudge", across=1, up=0).notice == ""
    assert visitor.now.points.y[[1, 3]] == approx([0.75, 1.5], rel=0.04)
    y = visitor.do("transform", along="y", value="").now.points.y
    assert (y[0], PLAIN[name](y[[1, 3]])) == (2.2, approx([0.75, 1.5], rel=0.04))
    assert max(len(repr(each)) for each in y.tolist()) <= 7


def test_values_with_no_logarithm_are_counted_named_and_kept():
    visitor = (
        Visitor().load(NAMED).do("add-row", x="6", y="-3").do("transform", along="y", value="ln")
    )
    said = '2 points are left out, where "y" has no logarithm: 0 (Bo) and −3 (added).'
    assert (visitor.text("#credit"), len(visitor.now.points)) == (said, 4)
    assert "no logarithm" in visitor.do("type-cell", id=0, axis="y", value="0").notice
    assert len(visitor.do("undo").now.points) == 6
    visitor.load_points([1, 2], [-1, -2])
    assert "No value" in visitor.do("transform", along="y", value="root").notice


def test_a_transform_reaches_the_other_pages_and_a_class():
    visitor = Visitor().do("open", value="penguins").do("transform", along="x", value="log")
    assert "log(Flipper length (mm))" in Visitor("inputs", visitor.kept).text("#model-equation")
    assert best(Visitor("descent", visitor.kept)) == best(visitor)


def test_choosing_swapping_and_limiting_an_axis():
    visitor = Visitor().do("open", value="penguins").do("remove", id=0).do("add-at", x=200, y=10)
    x, y = entered(visitor)
    assert entered(visitor.do("choose-axis", along="x", value="1")) == (y, x)
    assert visitor.do("choose-axis", along="y", value="2").text("#y-title") == "Bill length (mm)"
    assert len(visitor.now.points) == 341
    assert "cannot" in visitor.do("choose-axis", along="y", value="4").notice
    visitor.do("limit", along="y", end="low", value="100").do(
        "limit", along="y", end="high", value="110"
    )
    assert (visitor.scene.frame.bottom, visitor.scene.frame.top) == (100, 110)
    assert visitor.view["e:#show-all"] == {"hidden": False}
    assert visitor.do("show-all").view["e:#show-all"] == {"hidden": True}


def test_a_blank_table_is_typed_named_and_shared():
    visitor = (
        Visitor().do("open-table", blank=True).do("rename-axis", along="y", value=" Mass\n(g) ")
    )
    for x, y in (("0.01", "2"), ("0.02", "3"), ("0.03", "7")):
        visitor.do("add-row", x=x, y=y)
    assert visitor.scene.frame.width < 0.05
    assert "needs one too" in visitor.do("add-row", x="", y="9").notice
    visitor.do("type-cell", id=-2, axis="name", value="<i>Bo</i>")
    other = Visitor().follow(visitor.share())
    assert (other.text("#y-title"), other.view["c:cell-1-name"]) == ("Mass (g)", "<i>Bo</i>")
    visitor.do("remove", id=-3).do("remove", id=-2).do("add-row", x="1", y="1")
    assert visitor.view["c:cell-1-name"] == ""
    assert entered(visitor.do("open-table", blank=True).do("add-row", x="", y="5")) == ([1], [5])


def test_each_row_has_its_prediction_miss_and_square():
    visitor = Visitor().do("open", value="engel").set(table=True).do("select", id=20)
    (x, y), line = map(np.array, entered(visitor)), visitor.scene.line
    misses = y - line.at(x)
    shown = [parse(visitor.text(f"#result-5-{column}")) for column in range(3)]
    assert shown == approx([line.at(x[20]), misses[20], misses[20] ** 2], rel=1e-3)
    totals = [parse(visitor.text(f"#total-{column}")) for column in (1, 2)]
    assert totals == approx([misses.sum(), misses @ misses], rel=1e-3)
    assert visitor.set(best=True).text("#total-1") == "0"
    assert visitor.do("remove", id=20).text("#table-range") == "16–30 of 234"


def test_paste_adds_rows_as_one_step():
    visitor = (
        Visitor().do("open-table", blank=True).paste_rows("Who\tL (m)\tT\nAda\t1\t2\nBo\t2\t3\n")
    )
    assert (visitor.text("#x-title"), visitor.view["c:cell-1-name"]) == ("L (m)", "Bo")
    assert (
        "Added 2 rows. 1 row was left out"
        in visitor.paste_rows("T\tL (m)\n4\t3\n\t9\n5,5\t4").notice
    )
    assert entered(visitor.paste_rows("5\t6")) == ([1, 2, 3, 4, 5], [2, 3, 4, 5.5, 6])
    for text, words in (
        ("1\t2\t3\t4", "4 columns"),
        ("2020-01-05\t2", "needs numbers"),
        ("1\t2,500", "mean"),
    ):
        assert words in visitor.paste_rows(text).notice
    assert entered(visitor.do("undo").do("undo")) == ([1, 2], [2, 3])


def test_a_plus_minus_column_weights_the_fit_and_is_carried_through_a_logarithm():
    visitor = Visitor().load(NAMED).do("use-column", use="sigma", value="3").set(best=True)
    assert "y has no ± above zero: 7 (Cy)" in visitor.text("#credit")
    x, y, sigma = np.array([[1, 2, 4, 5, 6], [2, 0, 9, 12, 11], [0.1, 0.2, 0.4, 0.5, 0.3]])
    assert best(visitor.do("add-at", x=6, y=11)) == approx(np.polyfit(x, y, 1, w=1 / sigma))
    assert visitor.column("error-bars", "top") == approx(y + sigma)
    misses = y - np.polyval(best(visitor), x)
    assert parse(visitor.text("#mse")) == approx(np.average(misses**2, weights=sigma**-2), rel=1e-3)
    visitor.do("type-cell", id=-1, axis="sigma", value="0.3").do("transform", along="y", value="ln")
    x, y, sigma = (np.delete(each, 1) for each in (x, y, sigma))
    assert best(visitor) == approx(np.polyfit(x, np.log(y), 1, w=y / sigma))
    assert best(Visitor().follow(visitor.share())) == best(visitor)
    assert "more than zero" in visitor.do("type-cell", id=0, axis="sigma", value="0").notice


def test_groups_have_their_own_dots_and_lines_through_a_drag_and_a_link():
    visitor = Visitor().load(NAMED).do("use-column", use="group", value="4").do("add-at", x=2, y=5)
    for each in (visitor, Visitor().follow(visitor.share())):
        each.do("place", id=2, x=3, y=1, held=True)
        red = each.view["m:group-line-0"]
        assert (red["gradient"], red["y_intercept"]) == approx(
            oracle.least_squares([1, 3, 5], [2, 1, 12])
        )
        assert [each.column(f"group-{n}", "y").tolist() for n in (0, 1, 6)] == [
            [2, 1, 12],
            [0, 9],
            [5],
        ]
    assert "m:group-line-0" not in visitor.set(group_lines=False).view


def test_row_names_from_a_file_go_in_a_link_only_by_choice():
    visitor = Visitor().load(NAMED).set(table=True).do("remove", id=4)

    def carried():
        return {
            text
            for column in saved.from_link(visitor.share())[1].table.columns
            for text in column.labels
        }

    assert (visitor.view["c:cell-0-name"], carried()) == ("Ada", set())
    visitor.do("share-names", field="row-names", value=True)
    assert carried() == {"Ada", "Bo", "Cy", "Dee"}
    assert "“Who”" in visitor.text("#share-about")


def test_the_csv_has_the_values_as_entered_and_as_plotted():
    visitor = Visitor().load(NAMED).do("use-column", use="sigma", value="3")
    visitor.do("transform", along="x", value="square").do("export")
    header, _, second, *_ = (
        base64.b64decode(visitor.effects["download"]["data"]).decode("utf-8-sig").splitlines()
    )
    assert header.startswith('"x","y","±","Name","x²"')
    assert second.startswith('2,0,0.2,"Bo",4,')


def test_a_hold_outlasts_a_change_of_axes():
    visitor = Visitor().load(NAMED).do("hold-at-zero", part="intercept")
    x, y = map(np.array, entered(visitor))
    assert best(visitor.do("transform", along="y", value="square")) == approx(
        (x @ y**2 / (x @ x), 0)
    )
    assert best(visitor.do("choose-axis", along="x", value="3"))[1] == 0


@pytest.mark.parametrize(
    "text",
    [
        "x,y,e\n1,20,2%\n2,50,1%\n3,60,5%",
        "x,y,e (%)\n1,20,2\n2,50,1\n3,60,5",
        "x,y\n1,20 ± 0.4\n2,50 +/- 1%\n3,(6 ± 0.3)e1",
        "x;y\n1;20,0 ± 0,4\n2;50,0 ± 0,5\n3;60,0 ± 3",
    ],
)
def test_a_plus_minus_as_people_write_it(text):
    visitor = Visitor().load(text)
    assert ("For error bars" in visitor.text("#status")) == ("±" in text)
    assert visitor.do("use-column", use="sigma", value="2").now.points.sigma == approx(
        [0.4, 0.5, 3]
    )
    visitor.do("type-cell", id=0, axis="sigma", value="10%")
    assert Visitor().follow(visitor.share()).now.points.sigma == approx([2, 0.5, 3])


def test_a_point_with_no_logarithm_stays_in_the_table_the_link_and_the_figures_notes():
    visitor = Visitor().load(NAMED).do("transform", along="y", value="log").set(table=True)
    assert "has no logarithm" in visitor.do("figure", type="svg").effects["save-figure"]["svg"]
    other = Visitor().follow(visitor.share())
    assert (other.view["c:cell-1-y"], other.text("#result-1-0")) == ("0", "–")
    assert other.do("type-cell", id=1, axis="y", value="100").text("#result-1-0") == "2"
    assert other.text("#changes") == "Since it was read: 1 point changed."


def test_a_typed_list_has_a_mean_and_a_median_and_no_correlation():
    visitor = Visitor().do("open-table", blank=True)
    for value in (20, 21, 22, 29, 33):
        visitor.do("add-row", x="", y=str(value))
    visitor.set(best=True, summary=True)
    assert (visitor.text("#absolute-name"), visitor.text("#absolute-equation")) == (
        "Median",
        "y = 22",
    )
    assert {"r", "R²"}.isdisjoint(visitor.text("#summary-text").split())


def test_cells_pasted_beside_an_open_table_continue_only_the_users_own():
    def pasted(visitor, text):
        return len(visitor.take(Arrival("Pasted cells", read(text), "beside-1")).now.points)

    visitor = Visitor().set(table=True)
    assert [pasted(visitor, text) for text in ("1\t2\n2\t3", "3\t5", "a\tb\n1\t2\n2\t9")] == [
        2,
        3,
        2,
    ]


ANIMALS = "Name,Class,Mass,Rate\nMouse,m,0.02,0.2 ± 0.02\nHen,b,2,6 ± 0.6\nGoose,b,4,0\n"
ANIMALS += "Cow,m,500,300 ± 30\n"


def on_log_axes():
    visitor = Visitor().load(ANIMALS).do("use-column", use="sigma", value="4")
    return visitor.do("transform", along="x", value="log").do("transform", along="y", value="log")


def test_an_added_point_weighs_no_more_than_the_others_on_a_log_axis():
    sigma = on_log_axes().do("add-at", x=-0.7, y=2.3).now.points.sigma
    assert sigma == approx(0.1 / np.log(10))


def test_a_value_typed_with_its_plus_minus_keeps_both():
    visitor = on_log_axes().do("type-cell", id=2, axis="y", value="11 ± 1.1")
    assert visitor.do("add-row", x="9", y="20 +/- 10%").now.points.sigma == approx(
        [0.1 / np.log(10)] * 5
    )


@pytest.mark.parametrize(
    "text",
    [
        "Horse\tm\t450\t310 ± 31\nCrow\tb\t0.5\t3 ± 0.3",
        "450\t310\t31\n0.5\t3\t0.3",
        "450\t310\t10%\n0.5\t3\t10%",
    ],
)
def test_rows_are_pasted_as_the_file_or_the_table_has_them(text):
    visitor = on_log_axes().paste_rows(text)
    assert (visitor.notice, entered(visitor)[0][-2:]) == ("Added 2 rows.", [450, 0.5])
    assert visitor.now.points.sigma == approx([0.1 / np.log(10)] * 5)


def test_a_hold_that_is_not_zero_stops_a_transform_and_other_pages_say_they_ignore_it():
    visitor = Visitor().do("hold", field="hold-intercept", value=True)
    assert "Release it first" in visitor.do("transform", along="y", value="ln").notice
    assert "only on the Fit page" in Visitor("descent", visitor.kept).text("#credit")


def test_predictions_on_a_reciprocal_axis_run_through_round_original_values():
    visitor = Visitor().load_points([0.5, 1, 4, 16], [9, 17, 33, 45]).set(predict=True)
    visitor.do("transform", along="x", value="reciprocal")
    assert list(visitor.rows("#prediction-range")) == ["5", "10", "15", "20 *"]
