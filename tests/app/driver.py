"""A visitor without a browser or a socket."""

import msgspec
import numpy as np

from fitline_app.rooms.hub import Hub
from fitline_app.tables.read import read_table
from fitline_app.visit.desk import Context
from fitline_app.visit.messages import Act, Open
from fitline_app.visit.visit import Arrival, Visit

BASE = "http://fitline.test/"


class Visitor:
    def __init__(self, page="fit", kept=None, hub=None, join="", address="school", outbox=()):
        self.kept, self.view, self._texts, self._n = dict(kept or {}), {}, [], 0
        context = Context(page, hub or Hub(None), BASE, BASE, address, join)
        self.visit = Visit(
            Open(
                self._n + len(outbox),
                page,
                "",
                BASE,
                self.kept.copy(),
                [self.act(**action) for action in outbox],
            ),
            context,
        )
        self.take()

    def take(self, *events):
        text = msgspec.json.encode(self.visit.answer(list(events)), enc_hook=lambda n: n.item())
        answer = msgspec.json.decode(text)
        self.answer = answer
        self._texts.append(text.decode())
        self.view |= answer.get("view", {})
        self.kept = {k: v for k, v in (self.kept | answer.get("keep", {})).items() if v is not None}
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

    def load(self, text):
        self.take(Arrival("table.csv", read_table(text.encode())))
        return self.do("use-columns") if self.visit.desk.draft else self

    def load_points(self, x, y):
        rows = zip(np.asarray(x, float).tolist(), np.asarray(y, float).tolist(), strict=True)
        return self.load("x,y\n" + "".join(f"{a!r},{b!r}\n" for a, b in rows))

    @property
    def sent(self):
        return "".join(self._texts)

    @property
    def now(self):
        return self.visit.desk.now

    @property
    def scene(self):
        return self.now.scene

    def text(self, selector):
        return self.view[f"t:{selector}"]
