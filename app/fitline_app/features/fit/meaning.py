"""What a slope means, in the units of the data."""

import math

from fitline_app.model import Line, LiveScene
from fitline_app.model.columns import Axis
from fitline_app.tables.choose import COUNTER
from fitline_app.tables.numbers import is_money
from fitline_app.tables.transforms import LOG_BASES
from fitline_app.wording import digits_for, number


def _amount(written: str, axis: Axis) -> str:
    unit = "" if axis.transform_name else axis.quantity_and_unit[1]
    if axis.kind == "date":
        unit = "days"
    if written == "1" and unit.isalpha() and len(unit) > 3:
        unit = {"inches": "inch", "feet": "foot"}.get(
            unit, unit if unit.istitle() else unit.removesuffix("s")
        )
    if unit == "%":
        unit = "percentage point" + "s" * (written != "1")
    return unit + written if len(unit) == 1 and is_money(unit) else f"{written} {unit}".strip()


def _quantity(axis: Axis) -> str:
    name = axis.quantity_and_unit[0]
    return name if axis.transform_name in ("", *LOG_BASES) else axis.transform.name(name)


def of_slope(now: LiveScene, line: Line) -> str:
    """It speaks of predictions: the points cannot show that x causes y."""
    x, y, units, change = now.x_column, now.y_column, now.units, line.slope
    predicted = f"the predicted {_quantity(y)}"
    if x.plain_name == COUNTER and not change:
        return ""
    if units.is_no_slope(change):
        return f"Whatever {_quantity(x)} is, {predicted} is the same."
    if x.transform_name in LOG_BASES:
        when = f"When {_quantity(x)} doubles"
        change *= math.log(2) / LOG_BASES[x.transform_name]
        size = number(abs(change), 4)
    else:
        when = f"When {_quantity(x)} goes up by {_amount('1', x)}"
        size = units.slope(abs(change))
    if y.transform_name not in LOG_BASES:
        return f"{when}, {predicted} goes {'up' if change > 0 else 'down'} by {_amount(size, y)}."
    rate = change * LOG_BASES[y.transform_name]
    if abs(rate) > 200:
        return ""
    factor = number(math.exp(rate), digits_for(math.exp(rate), abs(rate) / 100, 4))
    return f"{when}, {predicted} is multiplied by {factor}."
