import base64
import gzip
import json
import random
import re
from pathlib import Path

import msgspec
import numpy as np
import pytest

from fitline_app.datasets import CATALOGUE
from fitline_app.features.importing.importer import Arrival
from fitline_app.features.lessons.ready import LESSONS
from fitline_app.model import saved
from fitline_app.model.source import built_in
from fitline_app.refusal import Refusal
from tests.app.driver import FROZEN, VERSION_1, Visitor

ROOT = Path(__file__).parents[3]


def link_of(document):
    return base64.urlsafe_b64encode(gzip.compress(json.dumps(document).encode())).decode()


def opened(link, page="fit"):
    return Visitor(page).do("address", query="", fragment=f"scene={link}")


@pytest.mark.parametrize("example", VERSION_1["links"], ids=lambda example: example["about"])
def test_frozen_links_open_whole(example):
    visitor = opened(example["link"], example["scene"]["page"])
    fields = json.loads(msgspec.json.encode(msgspec.structs.asdict(visitor.scene)))
    assert {name: fields[name] for name in example["scene"]} == example["scene"]
    assert [visitor.now.points.x.tolist(), visitor.now.points.y.tolist()] == example["points"]


def test_bundled_rows_that_links_refer_to_have_not_changed():
    assert set(CATALOGUE) <= set(VERSION_1["sets"])
    for name, (columns, digest) in VERSION_1["sets"].items():
        table = built_in(name).table
        assert saved.own_source("", type(table)(table.columns[:columns])).name == digest


def test_a_table_with_gaps_text_and_dates_survives_a_file():
    visitor = Visitor("inputs").load(
        "Day,Level,Site\n2020-01-05,0.1,é\n2020-02-01,,b\n2020-03-09,-0.0,\n2021-01-01,7e-9,b\n"
    )
    visitor.do("place", id=-1, x=18400.123456789012, y=1 / 3).do("save")
    found = saved.from_file(base64.b64decode(visitor.effects["download"]["data"]))
    assert found.scene == visitor.scene
    for stored, column in zip(
        found.source.table.columns, visitor.now.source.table.columns, strict=True
    ):
        assert (stored.name, stored.kind, stored.labels) == (
            column.name,
            column.kind,
            column.labels,
        )
        np.testing.assert_array_equal(stored.values, column.values)


UNTIDY = "Run 4\nx,y\n1,2 kg\n2,about 7\n3,\n4,5 kg\nsee overleaf\n5,9 kg\n6,300 g\nTotal,16 kg\n"
ACCOUNT = (
    '5 rows were left out: rows 4, 9, where "y" is not a number in kg (such as "about 7"); '
    'row 5, with no value for "y"; row 7, with only a note; row 10, with a total or '
    "summary. Taken as titles or comments: row 1."
)


def test_the_rows_left_out_are_the_same_after_a_reload_and_in_a_saved_file():
    visitor = Visitor().load(UNTIDY)
    assert visitor.text("#credit") == ACCOUNT
    assert Visitor(kept=visitor.kept).restore(visitor).text("#credit") == ACCOUNT
    file = base64.b64decode(visitor.do("save").effects["download"]["data"])
    assert Visitor().take(Arrival("", saved.from_file(file))).text("#credit") == ACCOUNT


def test_tables_that_differ_only_in_what_was_left_out_are_stored_apart():
    names = {Visitor().load(UNTIDY + tail).now.source.name for tail in ("", "one more note\n")}
    assert len(names) == 2


def test_the_frozen_file_of_version_2_opens_whole():
    found = saved.from_file((FROZEN / "version-2.fitline").read_bytes())
    visitor = Visitor().take(Arrival("", found))
    assert visitor.text("#credit") == ACCOUNT
    assert visitor.now.points.y.tolist() == [2, 6, 9]


def test_the_frozen_lab_report_of_version_2_opens_whole():
    found = saved.from_file((FROZEN / "version-2-lab.fitline").read_bytes())
    visitor = Visitor().take(Arrival("", found))
    assert visitor.scene == found.scene
    x, y, sigma = np.array([[1, 3, 4, 5, 6], [2, 7, 9, 12, 20], [0.1, 0.3, 0.4, 0.5, 0.6]])
    weights = (y / sigma) ** 2
    slope = (weights * x**0.5) @ np.log(y) / (weights @ x)
    assert f"predicted ln(Mass (g)) = {slope:.5g} × √x" in visitor.text("#summary-text")
    assert list(visitor.now.lines) == ["squared"]
    assert ("90% prediction" in visitor.text("#status"), "blue" in visitor.words("#groups")) == (
        True,
        True,
    )
    assert visitor.set(table=True).view["c:cell-5-name"] == "Flo"


SCENE = {"data": {"source": "salary"}, "line": [1, 2], "frame": [0, 1, 0, 1]}


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("", "damaged"),
        ("é", "damaged"),
        (link_of({"fitline": 1, "scene": SCENE})[:-12], "damaged"),
        (link_of({"fitline": 1}), "damaged"),
        (link_of({"fitline": 1, "scene": SCENE | {"frame": [1, 1, 0, 1]}}), "damaged"),
        (link_of({"fitline": 1, "scene": SCENE | {"degree": 10**6}}), "damaged"),
        (link_of({"fitline": 1, "scene": SCENE | {"data": {"source": "table-1"}}}), "damaged"),
        (link_of({"fitline": 1, "scene": SCENE | {"data": {"source": "../cli"}}}), "no data set"),
        (
            link_of({"fitline": 1, "scene": SCENE | {"data": {"source": "salary", "y": 7}}}),
            "no column 8",
        ),
        (link_of({"fitline": saved.VERSION + 1, "anything": []}), "newer Fitline"),
        (link_of({"fitline": 1, "padding": " " * 2_000_000}), "too large"),
        ("A" * 9000, "too long"),
    ],
    ids=range(12),
)
def test_a_bad_link_gets_a_message_and_changes_nothing(link, words):
    visitor = Visitor().do("add-outlier")
    kept = visitor.kept
    assert words in visitor.do("address", query="", fragment=f"scene={link}").notice
    assert visitor.kept == kept


def test_any_damage_to_a_link_is_noticed():
    draw, link = random.Random(0), VERSION_1["links"][0]["link"]
    whole = saved.from_link(link)[0]
    for at in range(len(link)):
        try:
            scene, _ = saved.from_link(link[:at] + draw.choice("Az9-") + link[at + 1 :])
        except Refusal:
            continue
        assert scene == whole


def test_damaged_kept_work_is_reported_and_the_page_still_opens():
    visitor = Visitor(kept={"history": "[0,0,0]", "step-0": '{"fitline":9}'})
    assert "newer Fitline" in visitor.notice
    assert visitor.kept["step-0"] == '{"fitline":9}'
    assert len(visitor.now.points) == 12


def test_the_teaching_guide_links_to_the_lessons_in_the_menu():
    links = re.findall(
        r"8000/(?:\?page=(\w+))?#scene=([\w-]+)", (ROOT / "docs/teaching.md").read_text()
    )
    found = [(page or "fit", saved.from_link(link)[0]) for page, link in links]
    assert found == [(scene.page, scene) for scene in LESSONS]


def test_the_example_in_the_format_guide_opens():
    example = re.search(r"```json\n(.*?)```", (ROOT / "docs/format.md").read_text(), re.S)[1]
    visitor = opened(link_of(json.loads(example)))
    assert (visitor.notice, visitor.now.points.y[[0, -1]].tolist()) == ("", [4000, 2000])
