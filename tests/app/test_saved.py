import base64
import gzip
import json
import random
import re
from pathlib import Path

import msgspec
import pytest

from fitline_app.datasets import CATALOGUE
from fitline_app.lessons import LESSONS
from fitline_app.refusal import Refusal
from fitline_app.scene import saved
from fitline_app.scene.points import built_in
from tests.app.driver import Visitor

ROOT = Path(__file__).parents[2]
# What version 1 wrote. Never change this file: add one for a new version.
FROZEN = json.loads((Path(__file__).with_name("frozen") / "version-1.json").read_text())


def link_of(document):
    return base64.urlsafe_b64encode(gzip.compress(json.dumps(document).encode())).decode()


def opened(link, page="fit"):
    return Visitor(page).do("address", query="", fragment=f"scene={link}")


@pytest.mark.parametrize("example", FROZEN["links"], ids=lambda example: example["about"])
def test_frozen_links_open_whole(example):
    visitor = opened(example["link"], example["scene"]["page"])
    fields = json.loads(msgspec.json.encode(msgspec.structs.asdict(visitor.scene)))
    assert {name: fields[name] for name in example["scene"]} == example["scene"]
    assert [visitor.now.points.x.tolist(), visitor.now.points.y.tolist()] == example["points"]


def test_bundled_rows_that_links_refer_to_have_not_changed():
    assert set(CATALOGUE) <= set(FROZEN["sets"])
    for name, (columns, digest) in FROZEN["sets"].items():
        table = built_in(name).table
        assert saved.own_source("", type(table)(table.columns[:columns])).name == digest


def test_a_link_leaves_out_the_columns_that_are_not_in_use():
    visitor = Visitor().load(
        "Name,Span,Height,Mark\nOtter,150,152,4\nWren,160,163,9\nIbis,170,169,7\n"
    )
    visitor.do("place", id=1, x=161, y=165).do("share")
    other = opened(visitor.view["c:share-link"].partition("#scene=")[2])
    assert [column.name for column in other.now.source.table.columns] == ["Span", "Height"]
    assert other.now.points.y.tolist() == [152, 165, 169]


def test_a_table_with_gaps_text_and_dates_survives_a_link():
    visitor = Visitor("inputs").load(
        "Day,Level,Site\n2020-01-05,0.1,é\n2020-02-01,,b\n2020-03-09,-0.0,\n2021-01-01,7e-9,b\n"
    )
    visitor.do("place", id=-1, x=18400.123456789012, y=1 / 3).do("share")
    other = opened(visitor.view["c:share-link"].partition("#scene=")[2], "inputs")
    assert other.scene == visitor.scene
    assert saved.to_file(None, other.now.source) == saved.to_file(None, visitor.now.source)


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
        (link_of({"fitline": 2, "anything": []}), "newer Fitline"),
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
    draw, link = random.Random(0), FROZEN["links"][0]["link"]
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
    assert found == [(plan.scene().page, plan.scene()) for plan in LESSONS]


def test_the_example_in_the_format_guide_opens():
    example = re.search(r"```json\n(.*?)```", (ROOT / "docs/format.md").read_text(), re.S)[1]
    visitor = opened(link_of(json.loads(example)))
    assert (visitor.notice, visitor.now.points.y[[0, -1]].tolist()) == ("", [4000, 2000])
