"""Logarithms and other functions of a column, which can straighten a curve."""

import math
import re
from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from fitline_app import wording
from fitline_app.wording import number
from .table import Floats, split_unit

TransformName = Literal["", "log", "ln", "square", "root", "reciprocal"]
_Function = Callable[[Floats], Floats]
_IS_ONE_WORD = re.compile(r"\w+|\[\w+\]").fullmatch
# Past this, a squared miss could overflow.
MAX_VALUE = 1e50


class Transform(NamedTuple):
    label: str
    written: str
    # What a value that must be left out has none of.
    result: str
    function: _Function
    inverse: _Function
    derivative: _Function

    def of(self, values: Floats) -> Floats:
        """NaN where there is no result, or none that can be drawn."""
        return _usable(self.function, values)

    def back(self, values: Floats) -> Floats:
        return _usable(self.inverse, values)

    def of_one(self, value: float) -> float:
        return float(self.of(np.array([value]))[0])

    def back_one(self, value: float) -> float:
        return float(self.back(np.array([value]))[0])

    def sigma(self, values: Floats, sigma: Floats) -> Floats:
        """A small uncertainty is stretched as the function stretches its value."""
        with np.errstate(all="ignore"):
            return np.abs(self.derivative(values)) * sigma

    def name(self, name: str) -> str:
        """A power applies to the unit too: the square of "T (s)" is "T² (s²)"."""
        if "(" in self.written:
            return self.written.format(name)
        quantity, unit = (
            part and self.written.format(part if _IS_ONE_WORD(part) else f"({part})")
            for part in split_unit(name)
        )
        return f"{quantity} ({unit})" if unit else quantity


def _usable(function: _Function, values: Floats) -> Floats:
    with np.errstate(all="ignore"):
        results = function(values)
    return np.where(np.abs(results) <= MAX_VALUE, results, np.nan)


def _unrooted(values: Floats) -> Floats:
    return np.where(values < 0, np.nan, values**2)


TRANSFORMS: dict[TransformName, Transform] = {
    "": Transform("As it is", "{}", "value", np.asarray, np.asarray, np.ones_like),
    "log": Transform(
        "Log, base 10",
        "log({})",
        "logarithm",
        np.log10,
        lambda v: 10**v,
        lambda v: 1 / v / math.log(10),
    ),
    "ln": Transform("Natural log", "ln({})", "logarithm", np.log, np.exp, np.reciprocal),
    "square": Transform("Square", "{}²", "square in range", np.square, np.sqrt, lambda v: 2 * v),
    "root": Transform(
        "Square root", "√{}", "square root", np.sqrt, _unrooted, lambda v: v**-0.5 / 2
    ),
    "reciprocal": Transform(
        "Reciprocal", "1/{}", "reciprocal", np.reciprocal, np.reciprocal, lambda v: v**-2
    ),
}
# The natural logarithm of each logarithm's base.
LOG_BASES = {"log": math.log(10), "ln": 1.0}


def transformed_name(name: str, transform: TransformName) -> str:
    return TRANSFORMS[transform].name(name) if transform else name


def _raised(base: str, power: str) -> str:
    is_plain = power.isidentifier() or power.replace(".", "").isdigit()
    return f"{base}^{power}" if is_plain else f"{base}^({power})"


def law(
    line: tuple[float, float], names: tuple[str, str], transforms: tuple[TransformName, ...]
) -> str:
    """A line through transformed points, solved for y in the original units."""
    (slope, intercept), (x, y), (x_as, y_as) = line, names, transforms
    term = transformed_name(x, x_as)
    inside = wording.total([(number(slope, 6), term), (number(intercept, 6), "")])
    if y_as not in LOG_BASES:
        solved = {"square": "√({})", "root": "({})²", "reciprocal": "1/({})"}.get(y_as, "{}")
        return f"{y} = {solved.format(inside)}"
    rate, start = (each * LOG_BASES[y_as] for each in line)
    if max(abs(rate), abs(start)) > 200 or x_as not in ("", *LOG_BASES):
        return _raised(f"{y} = {'e' if y_as == 'ln' else 10}", inside)
    scaled = f"{y} = {number(math.exp(start), 6)} × "
    if x_as:
        return _raised(
            scaled + (x if x.isidentifier() else f"({x})"), number(rate / LOG_BASES[x_as], 6)
        )
    if y_as == "ln":
        return _raised(scaled + "e", wording.total([(number(slope, 6), x)]))
    factor = number(math.exp(rate), wording.digits_for(math.exp(rate), abs(rate) * 1e-5, 6))
    return _raised(scaled + (f"({factor})" if "×" in factor else factor), x)
