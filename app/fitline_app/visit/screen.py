"""What one browser has been sent, and how a new view differs from it."""

from typing import Any

import numpy as np

from fitline_app.model import Data
from fitline_app.ui.marks.points import MAX_LIVE, Cloud
from fitline_app.ui.view import packed


class Screen:
    def __init__(self) -> None:
        self.view: dict[str, Any] = {}

    def changes(self, view: dict[str, Any]) -> dict[str, Any]:
        """None puts a target back as it was built."""
        sent, self.view = self.view, view
        last = sent.get
        changed = {k: new for k, new in view.items() if (old := last(k)) is not new and old != new}
        if "s:points" in changed:
            changed["s:points"] = _cloud_change(sent.get("s:points"), view["s:points"])
        return changed | dict.fromkeys(sent.keys() - view.keys())


def _cloud_change(old: Cloud | None, new: Cloud) -> dict[str, object]:
    """Moving one point of many sends one point."""
    points = new.points
    if old is None or len(points) <= MAX_LIVE or _rows(old.data) != _rows(new.data):
        return {"id": packed(points.ids), "x": packed(points.x), "y": packed(points.y)}
    before, after = old.data.edits, new.data.edits
    touched = {i for i in before.keys() | after.keys() if before.get(i, ()) != after.get(i, ())}
    present = np.flatnonzero(np.isin(points.ids, list(touched)))
    ids = points.ids[present].tolist()
    put = zip(ids, points.x[present].tolist(), points.y[present].tolist(), strict=True)
    return {"put": list(put), "drop": list(touched.difference(ids))}


def _rows(data: Data) -> tuple[object, ...]:
    return data.source, data.x, data.y, data.cleared, data.x_as, data.y_as, data.sigma, data.sigmas
