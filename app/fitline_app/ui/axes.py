"""Ranges, ticks and titles of a figure's axes."""

import math
from datetime import date, timedelta
from functools import lru_cache

from fitline_app import wording
from fitline_app.model import Frame
from fitline_app.model.framing import grid_steps, round_up, to_multiple
from fitline_app.tables.table import Kind
from .figure import Figure
from .view import View

Ticks = list[tuple[float, str]]
_EPOCH = date(1970, 1, 1)


def axes(
    view: View,
    figure: Figure,
    frame: Frame,
    titles: tuple[str, str],
    kinds: tuple[Kind, Kind] = ("number", "number"),
    coarse: bool = False,
) -> None:
    ranges(view, figure, frame.left, frame.right, frame.bottom, frame.top)
    across, up = grid_steps(frame)
    if coarse:
        across, up = round_up(frame.width / 7), round_up(frame.height / 6.5)
    axis(view, figure, "x", ticks(frame.left, frame.right, across, kinds[0]), titles[0])
    axis(view, figure, "y", ticks(frame.bottom, frame.top, up, kinds[1]), titles[1])


def ranges(view: View, figure: Figure, left: float, right: float, low: float, top: float) -> None:
    view.model(f"{figure.name}-x", start=left, end=right)
    view.model(f"{figure.name}-y", start=low, end=top)


def axis(view: View, figure: Figure, along: str, marks: Ticks, title: str) -> None:
    view[f"a:{figure.name}-{along}-axis"] = {"ticks": marks, "title": shortened(title)}


def shortened(title: str) -> str:
    """A long title loses its middle, since the units come last."""
    return title if len(title) <= 44 else f"{title[:28]}…{title[-15:]}"


@lru_cache(maxsize=256)
def ticks(low: float, high: float, step: float, kind: Kind = "number") -> Ticks:
    if kind == "date" and step > 20 and low > -600_000 and high < 2_900_000:
        return _month_ticks(low, high)
    counts = range(math.ceil(low / step), math.floor(high / step) + 1)
    values = [to_multiple(count * step, step) for count in counts]
    if kind == "date":
        return [(value, wording.date(value)) for value in values]
    return list(zip(values, wording.column_of(values, step), strict=True))


def _month_ticks(low: float, high: float) -> Ticks:
    first, last = (_EPOCH + timedelta(days) for days in (low, high))
    wanted = (high - low) / 30.4 / 10
    stride = next((n for n in (1, 2, 3, 6, 12) if n >= wanted), 12 * int(round_up(wanted / 12)))
    months = range(first.year * 12 + first.month, last.year * 12 + last.month)
    days = [date(month // 12, month % 12 + 1, 1) for month in months if month % stride == 0]
    return [((day - _EPOCH).days, day.strftime("%Y" if stride >= 12 else "%b %Y")) for day in days]
