"""Standardising x, which moves each line to another place on the loss map."""

from typing import NamedTuple

from fitline_app.tables.table import Floats
from .points import Points
from .scene import Line


class XScale(NamedTuple):
    """How x is measured: from `zero`, in steps of `unit`."""

    zero: float = 0.0
    unit: float = 1.0

    @classmethod
    def of(cls, points: Points, standardise: bool) -> "XScale":
        if standardise and points.best:
            return cls(float(points.x.mean()), float(points.x.std()))
        return cls()

    def measure(self, x: Floats) -> Floats:
        return (x - self.zero) / self.unit

    def position(self, line: Line) -> tuple[float, float]:
        """The line's slope and intercept on this scale."""
        return line.slope * self.unit, line.at(self.zero)

    def line(self, slope: float, intercept: float) -> Line:
        return Line(slope / self.unit, intercept - slope / self.unit * self.zero)
