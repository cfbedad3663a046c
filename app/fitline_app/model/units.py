"""Writing this data's numbers with the digits that its scale calls for."""

from typing import NamedTuple

from fitline import Loss
from fitline.losses import LOSSES
from fitline_app import wording
from fitline_app.tables.table import Kind
from fitline_app.wording import digits_for, number
from .scene import Frame, Line, Notation

# Finer than a pixel, so that the written equation draws the same line.
_PARTS = 10_000


class Units(NamedTuple):
    frame: Frame
    x_kind: Kind
    y_kind: Kind
    notation: Notation = "mx+b"

    def x(self, value: float) -> str:
        return _along(value, self.frame.width, self.x_kind)

    def y(self, value: float) -> str:
        return _along(value, self.frame.height, self.y_kind)

    def miss(self, value: float) -> str:
        return wording.signed(value, 3, self.frame.height)

    def error(self, value: float) -> str:
        return number(value, 4, self.frame.height)

    def loss(self, value: float, loss: Loss) -> str:
        return number(value, 4, self.loss_scale(loss))

    def loss_scale(self, loss: Loss) -> float:
        """A miss that is only rounding costs a loss that is only rounding."""
        height = self.frame.height
        return height * (height * wording.NOISE) ** (LOSSES[loss].power - 1)

    def slope(self, value: float) -> str:
        frame = self.frame
        resolution = frame.height / _PARTS / max(-frame.left, frame.right)
        return number(value, digits_for(value, resolution, 4), frame.height / frame.width)

    def slope_change(self, value: float) -> str:
        return wording.signed(value, 3, self.frame.height / self.frame.width)

    def is_no_slope(self, value: float) -> bool:
        return wording.is_noise(value, self.frame.height / self.frame.width)

    def intercept(self, line: Line) -> str:
        frame = self.frame
        scale = frame.height + abs(line.slope * frame.right) * 1e-3
        return number(line.intercept, digits_for(line.intercept, frame.height / _PARTS, 4), scale)

    def equation(self, line: Line, x: str = "x", y: str = "") -> str:
        terms = [(self.slope(line.slope), x), (self.intercept(line), "")]
        if self.notation in ("a+bx", "b0+b1x"):  # statistics books also mark y as a prediction
            return f"{f'predicted {y}' if y else 'ŷ'} = {wording.total(terms[::-1])}"
        return f"{y or 'y'} = {wording.total(terms)}"


def _along(value: float, span: float, kind: Kind) -> str:
    if kind == "date":
        return wording.date(round(value) if span > 30 else value)
    return number(value, digits_for(value, span / _PARTS), span)


def editable(value: float, kind: Kind = "number") -> str:
    """A value as it stands in a box to type in: all its digits and no grouping."""
    return wording.date(value) if kind == "date" else f"{value:.15g}"
