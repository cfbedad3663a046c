"""What a page should show, and the difference from what it shows now."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from markupsafe import Markup

from fitline_app.scene.points import Points
from fitline_app.scene.scene import Data, Frame


@dataclass(frozen=True)
class Cloud:
    data: Data
    points: Points


class View(dict[str, Any]):
    """Keys name a part of the page, with a prefix for its kind. static/js/patch.js applies them.

    A view may be partial: whatever it leaves out stays as it is.
    """

    def model(self, name: str, **properties: object) -> None:
        self.setdefault(f"m:{name}", {}).update(properties)

    def columns(self, name: str, **columns: object) -> None:
        self[f"d:{name}"] = {key: _packed(values) for key, values in columns.items()}

    def ranges(self, figure: str, frame: Frame) -> None:
        self.model(f"{figure}-x", start=frame.left, end=frame.right)
        self.model(f"{figure}-y", start=frame.bottom, end=frame.top)

    def element(self, selector: str, **attributes: object) -> None:
        """An underscore in an attribute's name stands for a hyphen. False removes it."""
        self.setdefault(f"e:{selector}", {}).update(attributes)

    def text(self, selector: str, text: str) -> None:
        self[f"t:{selector}"] = text

    def html(self, selector: str, markup: Markup) -> None:
        self[f"h:{selector}"] = str(markup)

    def show(self, selector: str, shown: bool) -> None:
        self.element(selector, hidden=not shown)

    def control(self, field: str, value: object) -> None:
        self[f"c:{field}"] = value

    def state(self, name: str, value: object) -> None:
        """Something that the gestures or the screen geometry need to know."""
        self[f"s:{name}"] = value


def _packed(values: object) -> object:
    if isinstance(values, np.ndarray):
        return {"f8": values.astype("<f8").tobytes()}
    if isinstance(values, list) and values and isinstance(values[0], np.ndarray):
        return {"each": [_packed(part) for part in values]}
    return values


# HTML with blanks that other parts of the view fill in, and must fill in again when it changes.
_SKELETONS = ("h:#terms",)


# What the browser's gestures move without being told.
_MOVED_BY_HAND = ("m:your-line", "m:plot-x", "m:plot-y", "d:map-dot", "s:selected")


class Screen:
    """What one browser has been sent."""

    def __init__(self) -> None:
        self._sent: dict[str, Any] = {}
        self._touched: set[int] = set()

    def gesture_ended(self, point: int | None) -> None:
        """What it moved is sent again even if unchanged, as after an undo in the same batch."""
        for key in _MOVED_BY_HAND:
            self._sent.pop(key, None)
        if point is not None:
            self._touched.add(point)

    def changes(self, view: View) -> dict[str, Any]:
        sent = self._sent
        changed = {key: value for key, value in view.items() if sent.get(key, sent) != value}
        if any(key in changed for key in _SKELETONS):
            changed |= {key: value for key, value in view.items() if key[0] in "te"}
        earlier = sent.get("s:points")
        sent.update(changed)
        if "s:points" in changed or (self._touched and "s:points" in view):
            changed["s:points"] = _cloud_change(earlier, view["s:points"], self._touched)
            self._touched = set()
        return changed


def _cloud_change(old: Cloud | None, new: Cloud, touched: set[int]) -> dict[str, object]:
    """Moving one point of many sends one point."""
    points = new.points
    if old is None or len(points) < 1000 or _rows(old.data) != _rows(new.data):
        return {"id": _packed(points.ids), "x": _packed(points.x), "y": _packed(points.y)}
    before, after = old.data.edits, new.data.edits
    touched |= {i for i in before.keys() | after.keys() if before.get(i, ()) != after.get(i, ())}
    present = np.flatnonzero(np.isin(points.ids, list(touched)))
    ids = points.ids[present].tolist()
    put = zip(ids, points.x[present].tolist(), points.y[present].tolist(), strict=True)
    return {"put": list(put), "drop": list(touched.difference(ids))}


def _rows(data: Data) -> tuple[object, ...]:
    return data.source, data.x, data.y, data.cleared
