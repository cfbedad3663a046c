"""Replacing all the points."""

import random
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from fitline_app.scene import framing
from fitline_app.scene.edits import Edit
from fitline_app.scene.moment import Moment
from fitline_app.scene.points import built_in
from fitline_app.scene.scene import (
    Scene,
)


class Clear(Edit, frozen=True):
    def apply(self, now: Moment) -> Scene:
        data = replace(now.scene.data, cleared=True, edits={})
        return replace(now.scene, data=data, ghosts=None, selected=None)


class Reset(Edit, frozen=True):
    def apply(self, now: Moment) -> Scene:
        data = now.scene.data
        return framing.opening(now.source, data.x, data.y, after=now.scene)


class Open(Edit, frozen=True):
    """Switch to a bundled set."""

    value: Annotated[str, Meta(max_length=80)]

    def apply(self, now: Moment) -> Scene:
        return framing.opening(built_in(self.value), after=now.scene)


class Scatter(Edit, frozen=True):
    def apply(self, now: Moment) -> Scene:
        return Open(f"random-{random.randrange(10**6)}").apply(now)
