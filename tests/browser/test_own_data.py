import csv
import io
import struct
from xml.etree import ElementTree

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect
from pytest import approx

from tests import oracle
from tests.serving import Server

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def test_a_clean_file_needs_no_click_and_stays_draggable(visit):
    tab = visit()
    tab.pick_file("Größe;Preis\n1,5;2\n2,5;4,5\n3;\n4;7\n".encode("cp1252"))
    tab.until("probe.count() == 3")
    assert tab.points == [[1.5, 2.5, 4], [2, 4.5, 7]]
    assert "1 row was left out" in tab.text("#credit")
    tab.settle()
    tab.drag(tab.pixel_of(0), tab.pixel(2, 7))
    tab.assert_best_lines()
    tab.click("Undo", "Undo")
    assert len(tab.points[0]) == 12
    tab.click("Redo")
    assert tab.points == [[1.5, 2.5, 4], [2, 4.5, 7]]


def test_dropping_and_pasting(visit):
    tab = visit(**CLIPBOARD)
    carried = tab.page.evaluate_handle("""() => {
        const carried = new DataTransfer();
        carried.items.add(new File(['a,b\\n1,2\\n3,5\\n'], 'dropped.csv'));
        return carried;
    }""")
    tab.page.dispatch_event("#plot", "drop", {"dataTransfer": carried})
    tab.until("probe.count() == 2")
    tab.page.evaluate("navigator.clipboard.writeText('a\\tb\\n1\\t2\\n3\\t5\\n4\\t9')")
    tab.press("Control+v")
    tab.until("probe.count() == 3")
    tab.unfold("Your data")
    tab.click("Paste cells…")
    tab.page.get_by_role("textbox", name="Copy one or more").fill("1 1\n2 4\n3 9\n4 16")
    tab.click("Use these cells")
    tab.until("probe.count() == 4")
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    assert tab.points == [[1, 2, 3, 4], [1, 4, 9, 16]]


def test_sheet_and_columns_are_chosen_over_a_preview(visit):
    book = openpyxl.Workbook()
    for row in (("p", "q"), (1, 1), (2, 3)):
        book.active.append(row)
    second = book.create_sheet("Trial 2")
    for row in (
        ("Who", "Mass", "Length", "Time"),
        ("a", 1, 10, 7),
        ("b", 2, 30, 8),
        ("c", 4, 35, 6),
    ):
        second.append(row)
    book.save(saved := io.BytesIO())
    tab = visit()
    tab.pick_file(saved.getvalue(), "lab.xlsx")
    tab.page.get_by_label("Sheet", exact=True).select_option("Trial 2")
    expect(tab.page.locator("#preview")).to_contain_text("Length")
    tab.page.get_by_label("y, up").select_option("Time")
    tab.click("Use these columns")
    assert tab.points == [[1, 2, 4], [7, 8, 6]]
    tab.unfold("Your data")
    tab.click("Choose other columns…")
    tab.page.get_by_label("x, across").select_option("Length")
    tab.click("Use these columns")
    assert tab.points == [[10, 30, 35], [7, 8, 6]]


def test_ambiguous_dates_are_asked_about_and_get_a_date_axis(visit):
    tab = visit()
    tab.pick_file("Day,Level\n03/04/2020,1\n03/05/2020,3\n03/06/2020,4\n03/11/2020,9\n")
    expect(tab.button("Use these columns")).to_be_disabled()
    tab.page.locator("[value=day-first]").check()
    tab.click("Use these columns")
    assert np.diff(tab.points[0]).tolist() == [30, 31, 153]
    assert "slope is per day" in tab.text("#credit")
    labels = "(a => a.formatter.doFormat(a.ticker.ticks))(probe.model('plot-x-axis'))"
    assert "Jun 2020" in tab.page.evaluate(labels)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "not text"),
        (b"a,b\n" + b"1,2\n" * 500_001, "more than 500,000 rows"),
        (b"a,b\n1e80,1\n2,3\n", "too large to draw"),
    ],
    ids=["picture", "rows", "huge"],
)
def test_a_refused_file_leaves_the_points(visit, content, words):
    tab = visit()
    before = tab.points
    tab.pick_file(content)
    tab.expect_notice(words)
    assert tab.points == before


def test_an_oversized_file_is_refused_before_it_is_sent(visit, tmp_path):
    with (big := tmp_path / "big.csv").open("wb") as file:
        file.truncate(51 * 2**20)
    tab = visit()
    tab.page.locator("#file").set_input_files(big)
    tab.expect_notice("larger than 50 MB")
    assert not any('"pull"' in text for text in tab.page.evaluate("probe.traffic.received"))


def test_a_big_cloud_is_density_with_its_outliers_to_grab(visit):
    random = np.random.default_rng(0)
    x = np.append(random.normal(size=60_000), 3).round(4)
    y = np.append(x[:-1] + random.normal(size=60_000), -12).round(4)
    tab = visit()
    tab.load(x, y)
    assert any('"progress"' in text for text in tab.page.evaluate("probe.traffic.received"))
    assert tab.get("density-mark", "visible")
    assert not tab.get("points-mark", "visible")
    assert -12 in tab.columns("strays", "y")[0]
    tab.drag(tab.pixel(3, -12), tab.pixel(-3, -10))
    assert tab.points[1][-1] == approx(-10, abs=0.1)
    tab.assert_best_lines()
    tab.click("Undo", "Undo")
    assert tab.get("points-mark", "visible")
    assert len(tab.columns("misses", "x")[0]) == 12


def test_the_table_and_the_plot_follow_each_other(visit):
    tab = visit("?data=salary")
    tab.unfold("Your data")
    tab.click("Type in a table")
    tab.type("Salary of point 2", "25000")
    assert tab.points[1][1] == 25_000 < tab.view()[3]
    tab.hold(tab.pixel_of(0), tab.pixel(1, 20_000))
    assert (
        float(tab.page.get_by_label("Salary of point 1", exact=True).input_value())
        == tab.points[1][0]
        != 1000
    )
    tab.release()
    tab.page.get_by_label("x of a new point").fill("11")
    tab.type("y of a new point", "12000")
    expect(tab.page.get_by_label("x of a new point")).to_have_value("")
    tab.click("Remove point 3")
    assert tab.points[0] == [1, 2, *range(4, 12)]
    tab.assert_best_lines()


def test_the_residual_plot_is_live_and_shares_axis_and_selection(visit):
    tab = visit("?data=anscombe-2")
    tab.check("Residuals")
    tab.tick("Best fit")
    assert "curve" in tab.text("#residual-pattern")
    assert tab.text("#residual-figures") == "r = 0.816 · R² of the squared-error line = 0.666"
    tab.hold(tab.pixel_of(0), tab.pixel(10, 4))
    x, y = tab.points
    misses = tab.columns("residuals", "y")[0]
    assert misses == approx(y - np.polyval(oracle.least_squares(x, y), x))
    tab.release()
    below = tab.pixel(x[3], misses[3], "residual-plot")
    tab.tap(below)
    assert tab.columns("selected", "x", "y") == [x[3], y[3]]


def test_without_this_point(visit):
    tab = visit("?data=anscombe-3")
    tab.check("Without this point")
    tab.tap(tab.pixel_of(2))
    x, y = (np.delete(column, 2) for column in tab.points)
    oracle.assert_best_lines(x, y, tab.line("without-squared"), tab.line("without-absolute"))
    rows = tab.page.locator("#without-table tbody tr").all_inner_texts()
    assert rows[2].split() == ["r", "0.8163", "0.9999966", "+0.184"]
    assert rows[0].endswith("−0.154")
    tab.tap(tab.pixel_of(2))
    assert len(tab.points[0]) == 11


def test_predicting_marks_extrapolation(visit):
    tab = visit("?data=salary")
    tab.check("Predict")
    (x,), (y,) = tab.columns("probe", "x", "y")
    tab.hold(tab.pixel(x, y), tab.pixel(8, y))
    assert tab.figure("#prediction td:nth-of-type(2)") == approx(8223, abs=25)
    expect(tab.page.locator("#extrapolating")).to_be_hidden()
    tab.release()
    tab.type("Type an x to predict at", 20)
    assert tab.text("#prediction td:nth-of-type(2)") == "20,478"
    expect(tab.page.locator("#extrapolating")).to_be_visible()
    assert tab.view()[1] > 20

    tab.open_set("Insurance (made up)")
    assert tab.line("best-squared") == approx((-12, 1100), rel=0.01)
    tab.type("From x", 91)
    tab.type("to", 92)
    fees = tab.page.locator("#prediction-range .beyond td:nth-of-type(2)").all_inner_texts()
    assert [fee.startswith("−") for fee in (fees[0], fees[-1])] == [False, True]


def test_the_working_for_salary(visit):
    tab = visit("?data=salary")
    tab.check("Working")
    expected = {
        "mean-x": "5.5",
        "mean-y": "5670",
        "mean-xy": "8425",
        "mean-xx": "8.25",
        "mean-yy": "8,970,100",
        "slope": "1021.212",
        "r": "0.979364",
        "r2": "0.959155",
    }
    for name, text in expected.items():
        expect(tab.page.locator(f"math .w-{name}").first).to_have_text(text)
    tab.hold(tab.pixel_of(0), tab.pixel(1, 9000))
    expect(tab.page.locator("math .w-mean-y").first).to_have_text(f"{np.mean(tab.points[1]):g}")


def test_exports_and_column_names_stay_text(visit):
    tab = visit(**CLIPBOARD)
    names = ["<b>x</b> $$a$$", "=SUM(A1)<img src=x onerror=alert(1)>"]
    tab.load([1, 2, 3, 5], [2, 3, 7, 8], ",".join(names))
    tab.check("Table")
    tab.tick("Best fit")
    tab.page.mouse.move(*tab.pixel_of(1))
    expect(tab.page.locator("#tip")).to_contain_text(names[0])
    assert tab.page.locator("main :is(b, img)").count() == 0

    def export(name):
        tab.unfold("More")
        return tab.download(f"Download the {name}")

    header, *rows = csv.reader(export("points as CSV").decode("utf-8-sig").splitlines())
    assert header[:2] == [names[0], f"'{names[1]}"]
    table = np.array(rows, dtype=float)
    predicted = np.polyval(oracle.least_squares(*tab.points), table[:, 0])
    assert table[:, header.index("Predicted (squared error)")] == approx(predicted)
    assert table[:, header.index("Miss (squared error)")] == approx(table[:, 1] - predicted)
    png = export("plot as PNG")
    assert png[1:4] == b"PNG"
    assert struct.unpack(">I", png[16:20])[0] == 2000
    texts = [element.text for element in ElementTree.fromstring(export("plot as SVG")).iter()]
    assert {*names, "Squared-error line: y = 1.6x + 0.6, R² = 0.8615"} <= set(texts)
    tab.unfold("More")
    tab.click("Copy the equation")
    assert tab.page.evaluate("navigator.clipboard.readText()") == "y = 1.6x + 0.6"


def test_the_command_opens_the_page_on_a_file(visit, tmp_path):
    (file := tmp_path / "runs.csv").write_text("n,a,b\n1,5,2\n2,7,3\n3,8,9\n")
    with Server(str(file), "--x", "a", "--y", "b") as server:
        tab = visit(server.output.split()[3])
        assert tab.points == [[5, 7, 8], [2, 3, 9]]
        assert len(visit(server.url).points[0]) == 12
        tab.reload()
        assert tab.points == [[5, 7, 8], [2, 3, 9]]


def test_the_last_table_stays_in_the_menu_with_its_edits(visit):
    tab = visit()
    tab.load([1, 2, 3, 5], [2, 3, 7, 8])
    tab.tap(tab.pixel_of(0))
    tab.open_set("Anscombe 1")
    tab.reload()
    tab.page.get_by_label("Data", exact=True).select_option(index=0)
    tab.settle()
    assert tab.points == [[2, 3, 5], [3, 7, 8]]
