"""The dialog that shows how a file was read, and takes corrections."""

import re

from fitline_app.features.importing.importer import Arrival
from tests.app.driver import Visitor
from tests.app.tables.reading import read

MARKS = (
    "Term 1\nWho,Hours,Mark,Age\nAnn,1,50,15\nBob,2,0,16\nCy,3,ill,15\nDi,4,80,17\nTotal,10,130,\n"
)


def preview(visitor):
    rows = visitor.view["h:#preview"].split("<tr>")[1:]
    return [" ".join(re.sub("<[^>]*>", " ", row).split()) for row in rows]


def test_the_preview_shows_each_row_as_it_was_read():
    visitor = Visitor().offer(MARKS)
    assert preview(visitor) == [
        "Row Hours Mark Who Age",
        "1 taken as a title or comment: Term 1",
        "3 1 50 Ann 15",
        "4 2 0 Bob 16",
        "5 3 ill Cy 15",
        "6 4 80 Di 17",
        "7 with a total or summary: Total 10 130",
    ]
    assert [visitor.view[f"c:row-{n}"] for n in (1, 3, 7)] == [False, True, False]


def test_a_long_table_shows_its_ends_and_its_odd_rows():
    rows = [f"{n},{'' if n == 50 else n},0\n" for n in range(2, 101)]
    assert preview(Visitor().offer("a,b,c\n" + "".join(rows)))[5:] == [
        "6 6 6 0",
        "… 43 more rows",
        "50 50 0",
        "… 49 more rows",
        "100 100 100 0",
    ]


def test_corrections_add_up_and_the_chosen_columns_stay():
    visitor = Visitor().offer(MARKS).do("choose-column", axis="x", value="3")
    visitor.correct("missing", "0").do("tick-row", number=3, value=False)
    visitor.send_again(visitor.effects["reread"]["options"]).do("use-columns")
    assert (visitor.now.points.x.tolist(), visitor.now.points.y.tolist()) == ([17], [80])
    assert "row 3, at your request" in visitor.text("#credit")


def test_a_table_in_use_can_still_be_corrected():
    visitor = Visitor().offer("10,20\n1,2\n2,5\n3,4\n").do("choose-columns").correct("header", "1")
    assert visitor.do("use-columns").now.x_column.name == "10"
    assert visitor.now.points.x.tolist() == [1, 2, 3]


def test_looking_again_and_changing_nothing_keeps_the_edits():
    visitor = Visitor().load(MARKS).do("remove", id=0)
    scene = visitor.scene
    assert visitor.do("choose-columns").do("use-columns").do("use-columns").scene == scene
    assert visitor.notice == ""


def test_use_waits_for_a_correction_that_is_under_way():
    visitor = Visitor().offer(MARKS)
    options = visitor.do("correct", option="skip", value="3").effects["reread"]["options"]
    assert visitor.do("use-columns").now.source.name == "starter"
    assert visitor.send_again(options).now.points.x.tolist() == [2, 4]


def test_a_correction_that_fails_stays_with_its_cause_until_it_is_mended():
    visitor = Visitor().offer(MARKS)
    options = visitor.do("correct", option="header", value="40").effects["reread"]["options"]
    visitor.do("use-columns").do("use-columns").send_again(options)
    assert "Row 40 cannot hold the names" in visitor.text("#correction-problem")
    assert (visitor.view["c:read-header"], visitor.now.source.name) == ("40", "starter")
    visitor.correct("header", "").correct("skip", "two")
    assert '"two" is not a row number' in visitor.text("#correction-problem")
    assert len(visitor.correct("skip", "").do("use-columns").now.points) == 3


def test_another_file_takes_the_place_of_one_that_is_awaited():
    visitor = Visitor().offer(MARKS).do("correct", option="skip", value="3").do("use-columns")
    visitor.take(Arrival("other.csv", read("a,b\n1,2\n3,5\n"), "2"))
    assert (visitor.now.source.title, visitor.visit.backlog) == ("other.csv", 0)


def test_a_reading_that_arrives_after_the_dialog_was_closed_is_dropped():
    visitor = Visitor().offer(MARKS)
    options = visitor.do("correct", option="skip", value="3").effects["reread"]["options"]
    visitor.do("close-dialog", id="columns").send_again(options)
    assert "dialog" not in visitor.effects
    assert visitor.now.source.name == "starter"


def test_a_table_with_one_column_of_values_is_shown_with_the_cause():
    visitor = Visitor().offer("Month,Jan,Feb,Mar\nCups,4,6,9\nHeat,10-12,12-14,15-17\n")
    visitor.correct("layout", "across")
    assert '"10-12" in row 2 is a range' in visitor.text("#columns-left-out")
    assert visitor.view["e:[data-name=use-columns]"]["disabled"]


def test_a_column_left_in_doubt_is_dropped_and_one_on_an_axis_must_be_settled():
    visitor = Visitor().offer("Day,x,y\n03/04/2020,1,2\n03/05/2020,2,5\n")
    visitor.do("choose-column", axis="x", value="0")
    assert "Answer the question" in visitor.do("use-columns").notice
    visitor.do("choose-column", axis="x", value="1").do("use-columns")
    assert [column.name for column in visitor.now.source.table.columns] == ["x", "y"]


def test_choosing_the_other_axis_column_swaps_the_two():
    visitor = Visitor().offer(MARKS).do("choose-column", axis="x", value="2").do("use-columns")
    assert (visitor.now.x_column.name, visitor.now.y_column.name) == ("Mark", "Hours")


def test_a_declared_code_is_shown_and_can_be_cleared():
    visitor = Visitor().offer("Missing: -1\na,b,c\n1,-1,0\n2,3,0\n4,5,1\n")
    assert visitor.view["c:read-missing"] == "-1"
    assert visitor.correct("missing", "").do("use-columns").now.points.y.tolist() == [-1, 3, 5]


def test_a_box_that_reports_as_the_dialog_closes_is_ignored():
    visitor = Visitor().offer(MARKS).do("close-dialog", id="columns")
    assert visitor.do("correct", option="skip", value="3").effects == {}
    assert "connection broke" in Visitor().do("use-columns").notice


def test_a_cancelled_correction_does_not_come_back_when_the_dialog_is_opened_again():
    visitor = Visitor().load(MARKS).do("choose-columns")
    options = visitor.do("correct", option="skip", value="3").effects["reread"]["options"]
    visitor.do("close-dialog", id="columns").do("choose-columns").send_again(options)
    assert visitor.do("use-columns").now.points.x.tolist() == [1, 2, 4]
