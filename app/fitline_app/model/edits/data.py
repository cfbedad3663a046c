"""Replacing all the points."""

import random

from fitline_app.model import framing
from fitline_app.model.actions import action
from fitline_app.model.live import LiveScene
from fitline_app.model.scene import Scene
from fitline_app.model.source import built_in


@action()
def scatter(now: LiveScene) -> Scene:
    return framing.opening(built_in(f"random-{random.randrange(10**6)}"), after=now.scene)
