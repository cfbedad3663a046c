"""A visit needs nothing of a host but a way to pass text."""

import json
import socket
import sqlite3
import subprocess
from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import pytest

from fitline_app.features.importing.importer import Arrival
from fitline_app.model.cache import Cache
from fitline_app.refusal import Refusal
from fitline_app.session import Tab
from fitline_app.tables.read import read_file
from fitline_app.tables.reading import Options
from fitline_app.visit import registry, visit
from fitline_app.visit.connection import Connection
from fitline_app.visit.visit import CANNOT_SHOW, FAILED
from tests.app.driver import BASE, Visitor, updated


class BareHost:
    """All that a host must do."""

    def __init__(self, page, kept=None):
        self.connection, self.view, self.effects, self.kept = Connection(self), {}, [], kept or {}
        self.send("open", n=0, page=page, build="", base=BASE, kept=self.kept)

    def admit(self, opening):
        return Tab(opening.base)

    def wake(self):
        self.send_now(self.connection.answer(self.connection.take_batch()))

    def send_now(self, text):
        answer = json.loads(text)
        self.view = updated(self.view, answer.get("view", {}))
        self.kept = updated(self.kept, answer.get("keep", {}))
        self.effects += [effect["do"] for effect in answer.get("effects", [])]

    def take_upload(self, upload):
        self.connection.deliver(Arrival(upload.name, read_file(self.file, Options())))

    def send(self, kind, **fields):
        assert self.connection.receive(json.dumps({"is": kind, **fields}))


@pytest.fixture
def nothing_outside(monkeypatch):
    for owner, name in ((socket, "socket"), (sqlite3, "connect"), (subprocess, "Popen")):
        monkeypatch.setattr(owner, name, lambda *_, name=name, **__: pytest.fail(name))


@pytest.mark.usefixtures("nothing_outside")
def test_a_visit_runs_with_no_socket_store_or_other_process():
    host = BareHost("fit")
    host.file = b"x,y\n0,1\n1,3\n2,5\n"
    host.send("upload", name="line.csv", size=len(host.file))
    host.send("act", n=1, action={"do": "set", "field": "best", "value": True})
    assert host.view["t:#squared-equation"] == "y = 2x + 1"
    host.send("hover", id=1)
    assert host.view["s:tip"]["text"].startswith("x: 1\ny: 3")
    host.send("ping")
    assert {"store", "upload-ended", "pong"} <= set(host.effects)


@pytest.mark.usefixtures("nothing_outside")
def test_with_no_hub_a_class_says_that_it_needs_a_server():
    host = BareHost("fit")
    host.send("act", n=1, action={"do": "start-class"})
    assert "need a Fitline server" in BareHost("class", host.kept).view["t:#outside"]
    assert "need a Fitline server" in Visitor("student", join="ABCDEF").text("#outside")


def test_a_page_that_fails_keeps_the_work(monkeypatch):
    page = registry.PAGES["fit"]

    def fail_on_salary(view, now):
        assert now.source.name != "salary"
        page.draw(view, now)

    kept = Visitor().do("open", value="salary").kept
    monkeypatch.setitem(registry.PAGES, "fit", replace(page, draw=fail_on_salary))
    visitor = Visitor(kept=kept)
    assert (visitor.text("#status"), visitor.kept) == (CANNOT_SHOW, kept)
    assert visitor.do("undo").notice == ""
    assert (visitor.do("redo").notice, visitor.now.source.name) == (FAILED, "starter")


def test_a_long_queue_is_worked_off_in_turns(monkeypatch):
    visitor = Visitor()
    monkeypatch.setattr(visit, "time", SimpleNamespace(monotonic=count(step=0.03).__next__))
    visitor.take(*(visitor.act(do="add") for _ in range(50)))
    assert (visitor.visit.has_more, visitor.answer["n"], visitor.visit.backlog) == (True, 4, 46)


def test_each_action_that_version_1_could_leave_in_an_outbox_keeps_its_name():
    names = [message.__struct_config__.tag for message in registry.ACTIONS]
    assert set(VERSION_1_ACTIONS.split()) <= set(names)


# Without those of its import dialog, whose file never outlived the connection.
VERSION_1_ACTIONS = """
add add-outlier add-row address advance aim choose-column choose-columns clear
close-dialog download-results draft end-class expel export leave-lesson look map-to measure
next-round nudge open open-lesson open-table pan place play predict-at preset redo remove rename
reseed reset save scatter seek select select-next set set-case set-line set-plane set-rate
set-room share show-all start-class start-pool strike take-step tick turn type-cell
undo use-columns use-pool zoom
"""


def test_work_that_nobody_waits_for_is_dropped():
    visitor = Visitor()
    visitor.visit.is_wanted = False
    assert len(visitor.do("clear").now.points) == 12


def test_a_refusal_is_not_worked_out_twice():
    cache, calls = Cache(), []
    for _ in range(2):
        with pytest.raises(Refusal, match="No"):
            cache(refuse, calls.append)
    assert len(calls) == 1


def refuse(note):
    note("called")
    raise Refusal("No.")
