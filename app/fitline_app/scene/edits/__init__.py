"""The ways to change a scene. Each is a message from the browser."""

import re
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from fitline_app.scene.moment import Moment
from fitline_app.scene.scene import Scene

Typed = Annotated[str, Meta(max_length=200)]
Direction = Annotated[int, Meta(ge=-100, le=100)]


def _dashed(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", class_name).lower()


class Action(Struct, frozen=True, tag_field="do", tag=_dashed, forbid_unknown_fields=True):
    """`AddOutlier()` travels as {"do": "add-outlier"}."""


class Edit(Action, frozen=True):
    """An action that turns one scene into the next."""

    undoable: ClassVar[bool] = True

    def apply(self, now: Moment) -> Scene:
        raise NotImplementedError
