"""A visitor without a browser or a socket."""

import base64
import json
from pathlib import Path

import msgspec
import numpy as np
from bs4 import BeautifulSoup

from fitline_app.features.importing.importer import Arrival
from fitline_app.model import saved
from fitline_app.refusal import Refusal
from fitline_app.session import Tab
from fitline_app.tables.reading import Options
from fitline_app.tables.table import TableError
from fitline_app.visit import registry
from fitline_app.visit.messages import Act, Opening
from fitline_app.visit.visit import Visit
from tests.app.tables.reading import read

BASE = "http://fitline.test/"
PAGES = [name for name, page in registry.PAGES.items() if page.label]
FROZEN = Path(__file__).with_name("frozen")
# What version 1 wrote. Never change this file: add one for a new version.
VERSION_1 = json.loads((FROZEN / "version-1.json").read_text())


def parse(text):
    plain = text.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",+"))
    return float(plain.replace("×10", "e"))


def updated(known, changes):
    return {key: value for key, value in (known | changes).items() if value is not None}


class Visitor:
    def __init__(
        self, page="fit", kept=None, hub=None, join="", address="school", outbox=(), device=""
    ):
        self.kept, self.view, self._texts, self._n = dict(kept or {}), {}, [], 0
        self.hub, waiting = hub, [self.act(**action) for action in outbox]
        opening = Opening(
            self._n, page, "", BASE, self.kept.copy(), waiting, join, {"device": device}
        )
        self.wakes = 0
        self.visit = Visit(opening, Tab(BASE, BASE, address, wake=self._woken, services=[hub]))
        self.take()

    def _woken(self):
        self.wakes += 1

    def take(self, *events):
        text = msgspec.json.encode(self.visit.answer(list(events)), enc_hook=lambda n: n.item())
        answer = msgspec.json.decode(text)
        self.answer = answer
        self._texts.append(text.decode())
        self.view = updated(self.view, answer.get("view", {}))
        self.kept = updated(self.kept, answer.get("keep", {}))
        self.effects = {effect["do"]: effect for effect in answer.get("effects", [])}
        self.notice = self.effects.get("notice", {}).get("text", "")
        return self

    def act(self, held=False, more=False, **action):
        self._n += 1
        return Act(self._n, msgspec.Raw(msgspec.json.encode(action)), held, more)

    def do(self, do, **fields):
        return self.take(self.act(do=do, **fields))

    def set(self, **settings):
        for field, value in settings.items():
            assert not self.do("set", field=field, value=value).notice
        return self

    def offer(self, text):
        self._file = text
        return self.take(Arrival("table.csv", read(text), "1"))

    def send_again(self, options):
        """What the browser and the server do between them when asked to read the file again."""
        try:
            found = read(self._file, **options)
        except TableError as error:
            found = Refusal(str(error))
        return self.take(Arrival("table.csv", found, "1", Options(**options)))

    def correct(self, option, value):
        self.do("correct", option=option, value=value)
        return self.send_again(self.effects["reread"]["options"])

    def load(self, text):
        return self.do("use-columns") if self.offer(text).visit.importer.pending else self

    def restore(self, other):
        """Hand over the table that the other visitor's browser was last told to store."""
        return self.take(saved.from_file(base64.b64decode(other.effects["store"]["data"])).source)

    def share(self):
        return self.do("share").view["c:share-link"].partition("#scene=")[2]

    def follow(self, link):
        return self.do("address", query="", fragment=f"scene={link}")

    def as_lesson(self, *fields):
        """What a student sees who opens this scene with these options ticked."""
        for field in fields:
            self.do("draft", field=field, value=True)
        return Visitor(self.scene.page).follow(self.share())

    def column(self, source, name):
        values = self.view[f"d:{source}"][name]
        return np.frombuffer(base64.b64decode(values["f8"])) if "f8" in values else np.array(values)

    def load_points(self, x, y):
        rows = zip(np.asarray(x, float).tolist(), np.asarray(y, float).tolist(), strict=True)
        return self.load("x,y\n" + "".join(f"{a!r},{b!r}\n" for a, b in rows))

    @property
    def sent(self):
        return "".join(self._texts)

    @property
    def now(self):
        return self.visit.session.now

    @property
    def scene(self):
        return self.now.scene

    def rows(self, selector):
        """A table's cells by the row's heading."""
        html = BeautifulSoup(self.view[f"h:{selector}"], "html.parser")
        rows = ([cell.text for cell in row.children] for row in html.select("tbody tr"))
        return {heading: cells for heading, *cells in rows}

    def figures(self, selector, heading):
        return [parse(cell) for cell in self.rows(selector)[heading]]

    def words(self, selector):
        return BeautifulSoup(self.view[f"h:{selector}"], "html.parser").get_text(" ")

    def paste_rows(self, text):
        options = {"layout": "down"} if len(self.now.entered) else {}
        found = read(text, **options)
        return self.take(
            Arrival("Pasted cells", found, "rows-1", Options(**options) if options else None)
        )

    def text(self, selector):
        return self.view[f"t:{selector}"]
