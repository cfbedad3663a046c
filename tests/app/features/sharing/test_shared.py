"""A link, an embed and a room carry the rows and columns in use, and nothing else."""

import base64
import gzip
import json

import numpy as np
import pytest

from fitline_app.features.classroom.rooms.snapshot import pack_round
from tests.app.driver import Visitor

PATIENTS = """Private title
Name,Hours,Mark,Diagnosis,Weight
Otter,1.111,52.17,asthma,70.77
Wren,2.222,61.27,gout,81.88
Ibis,3.333,68.37,asthma,
Lynx,4.444,withheld,measles,93.99
Newt,5.555,97.57,rickets,64.66
Orca,6.666,77.67,gout,75.55
Bison,7.777,80.77,asthma,58.44
Total,31.108,437.82,,
"""
CELLS = [cell for line in PATIENTS.splitlines() for cell in line.split(",") if cell]


def unpacked(link):
    return gzip.decompress(base64.urlsafe_b64decode(link + "==")).decode()


def leaked(text):
    """The file's cells that are in a document as whole values."""
    words = {str(value) for value in leaves(json.loads(text))}
    return {cell for cell in CELLS if cell in words}


def leaves(value):
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from leaves(part)
    else:
        yield value


def visible(visitor):
    points = visitor.now.points
    return {"Hours", "Mark", *map(str, [*points.x, *points.y])} & set(CELLS)


def edited(page="fit"):
    visitor = Visitor(page).load(PATIENTS)
    return visitor.do("remove", id=4).do("place", id=1, x=2, y=60).do("place", id=-1, x=5, y=70)


@pytest.mark.parametrize("page", ["fit", "descent", "overfit"])
def test_removed_moved_and_incomplete_rows_stay_behind(page):
    visitor = edited(page).do("tick", column=3, value=True).do("set-case", column=4, value="70.77")
    link = visitor.share()
    assert leaked(unpacked(link)) == visible(visitor)
    assert link in visitor.view["c:embed-code"]
    assert "6 rows of “Hours” and “Mark”" in visitor.text("#share-about")
    other = Visitor(page).follow(link)
    assert other.text("#credit") == ""
    for source in ("d:curve", "d:map-path", "m:best-absolute", "t:#status", "m:plot-y"):
        assert other.view.get(source) == visitor.view.get(source)
    assert other.now.points.y.tolist() == visitor.now.points.y.tolist()


def test_a_room_holds_only_the_points():
    visitor = edited()
    assert leaked(gzip.decompress(pack_round(visitor.now))) == visible(visitor)


@pytest.mark.parametrize("page", ["fit", "descent", "inputs", "overfit"])
def test_after_clear_no_value_goes(page):
    link = Visitor(page).load(PATIENTS).do("clear").share()
    assert leaked(unpacked(link)) <= {"Hours", "Mark", "Weight"}
    other = Visitor(page).follow(link)
    assert (other.notice, len(other.now.points)) == ("", 0)


def test_the_axes_do_not_give_away_a_removed_point():
    def frame(largest):
        visitor = Visitor().load_points([1, 2, 3, 4], [10, 20, 30, largest]).do("remove", id=3)
        return json.loads(unpacked(visitor.share()))["scene"]["frame"]

    assert frame(987.6) == frame(987.9)


def test_lines_from_before_an_outlier_go_only_while_they_are_shown():
    visitor = Visitor().load(PATIENTS).do("add-outlier")
    assert "before the outlier" in Visitor().follow(visitor.share()).text("#status")
    assert "ghosts" not in unpacked(visitor.do("remove", id=0).share())


@pytest.mark.parametrize(
    ("ticks", "names"),
    [
        ([1], ["Hours", "Mark"]),
        ([4], ["Mark", "Weight"]),
        ([3], ["Mark", "Diagnosis"]),
        ([1, 3], ["Hours", "Mark", "Diagnosis"]),
        ([], ["Mark"]),
    ],
)
def test_more_inputs_sends_the_ticked_columns_for_the_fitted_rows(ticks, names):
    visitor = edited("inputs")
    for column in (0, 1, 3, 4):
        visitor.do("tick", column=column, value=column in ticks)
    visitor.do("set-case", column=3, value="1").do("set-case", column=4, value="70.77")
    link = visitor.share()
    other = Visitor("inputs").follow(link)
    assert [column.name for column in other.now.source.table.columns] == names
    assert not leaked(unpacked(link)) & {"Otter", "Wren", "measles", "rickets", "97.57", "61.27"}
    assert ("68.37" in leaked(unpacked(link))) == (bool(ticks) and 4 not in ticks)
    for key in ("t:#model-equation", "t:#term-total", "t:#mse") if ticks else ["t:#no-fit"]:
        assert other.view[key] == visitor.view[key]


@pytest.mark.parametrize("topic", ["junk", "variance"])
def test_an_experiment_on_other_data_sends_none_of_the_table(topic):
    visitor = Visitor("overfit").load(PATIENTS).set(topic=topic, degree=4, junk=7)
    link = visitor.share()
    assert "table" not in json.loads(unpacked(link))
    assert "nothing of “table.csv”" in visitor.text("#share-about")
    assert Visitor("overfit").follow(link).text("#status") == visitor.text("#status")


def test_the_selection_follows_its_point():
    other = Visitor().follow(edited().do("select", id=5).share())
    assert other.now.points.x[other.now.points.find(other.scene.selected)] == 6.666


def test_a_file_keeps_everything_and_the_dialog_says_so():
    visitor = edited().do("share").do("save")
    text = gzip.decompress(base64.b64decode(visitor.effects["download"]["data"]))
    assert leaked(text) >= {"Otter", "rickets", "97.57", "61.27", "withheld"}
    assert "all 7 rows and 5 columns" in visitor.text("#file-about")


def test_a_big_table_with_few_rows_in_use_fits_in_a_link():
    x = np.random.default_rng(0).normal(size=3000)
    visitor = Visitor().load_points(x, x).do("clear").do("place", id=-1, x=1, y=2)
    assert Visitor().follow(visitor.share()).now.points.y.tolist() == [2]


def test_a_column_that_was_ticked_but_refused_does_not_go():
    link = Visitor("inputs").load(PATIENTS).do("tick", column=0, value=True).share()
    assert leaked(unpacked(link)) == {"Mark"}
