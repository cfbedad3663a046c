"""Everything that a page should show."""

from collections.abc import Callable
from typing import Any

import numpy as np
from markupsafe import Markup

from fitline_app.model import Line, SliderRange
from fitline_app.model.cache import A, Cache, T
from fitline_app.wording import sentences
from .figure import Mark


class View(dict[str, Any]):
    """Keys name a target on the page, after a prefix for its kind. patch.js applies them.

    A view is complete: whatever it leaves out is as the page was built. Drawing only writes to it.
    """

    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def part(self, draw: Callable[["View", *A], T], *arguments: *A) -> T:
        """Call `draw`, or repeat what it drew and returned last time if the arguments are equal.

        Its keys replace any that are there already.
        """
        drawn, result = self._cache(_alone, self._cache, draw, arguments, slot=draw)
        self.update(drawn)
        return result

    def data(self, mark: Mark, **columns: object) -> None:
        self[f"d:{mark.source}"] = {key: packed(values) for key, values in columns.items()}

    def row(self, mark: Mark, **values: object) -> None:
        """`data` for a mark of one row."""
        self[f"d:{mark.source}"] = {key: [value] for key, value in values.items()}

    def style(self, mark: Mark, **properties: object) -> None:
        self.model(f"{mark.name}-glyph", **properties)

    def layer(self, mark: Mark, **properties: object) -> None:
        self.model(f"{mark.name}-mark", **properties)

    def line(self, mark: Mark, line: Line, visible: bool = True, **style: object) -> None:
        ends = {"gradient": line.slope, "y_intercept": line.intercept}
        self[f"m:{mark.name}"] = {**ends, "visible": visible, **style}

    def model(self, name: str, **properties: object) -> None:
        """For a figure or a range."""
        key = f"m:{name}"
        self[key] = self[key] | properties if key in self else properties

    def widget(self, name: str, **properties: object) -> None:
        self.model(f"{name}-widget", **properties)

    def element(self, selector: str, **attributes: object) -> None:
        """An underscore in an attribute's name stands for a hyphen. False removes it."""
        key = f"e:{selector}"
        self[key] = self[key] | attributes if key in self else attributes

    def text(self, selector: str, text: str) -> None:
        self[f"t:{selector}"] = text

    def html(self, selector: str, markup: Markup) -> None:
        self[f"h:{selector}"] = str(markup)

    def show(self, selector: str, shown: bool = True) -> None:
        self.element(selector, hidden=not shown)

    def disable(self, name: str, disabled: bool = True) -> None:
        self.element(f"[data-name={name}]", disabled=disabled)

    def control(self, field: str, value: object) -> None:
        self[f"c:{field}"] = value

    def slider(self, name: str, value: float, text: str, ends: SliderRange | None = None) -> None:
        limits = {"min": ends.low, "max": ends.high, "step": ends.step} if ends else {}
        self.element(f"#{name}", aria_valuetext=text, **limits)
        self.control(name, value)
        self.control(f"{name}-text", text)

    def status(self, *each: str) -> str:
        self.text("#status", text := sentences(*each))
        return text

    def state(self, name: str, value: object) -> None:
        """Something that the scripts need to know. state.js lists the names."""
        self[f"s:{name}"] = value


def _alone(cache: Cache, draw: Callable[..., T], arguments: tuple[object, ...]) -> tuple[View, T]:
    view = View(cache)
    return view, draw(view, *arguments)


def packed(values: object) -> object:
    if isinstance(values, np.ndarray):
        return {"f8": values.astype("<f8").tobytes()}
    if isinstance(values, list) and values and isinstance(values[0], np.ndarray):
        return {"each": [packed(part) for part in values]}
    return values
