"""What the caption says of a held coefficient and of transformed axes."""

import fitline
from fitline_app.model import LiveScene
from fitline_app.tables.choose import COUNTER
from fitline_app.tables.transforms import law
from fitline_app.wording import share


def in_original_units(now: LiveScene) -> str:
    """The line in focus, solved for y, if y is transformed."""
    x, y = now.x_column, now.y_column
    if not (now.focus and y.transform_name):
        return ""
    line, units = now.lines[now.focus], now.units
    slope = 0.0 if units.is_no_slope(line.slope) else line.slope
    intercept = 0.0 if units.intercept(line) == "0" else line.intercept
    names = x.quantity_and_unit[0], y.quantity_and_unit[0]
    solved = law((slope, intercept), names, (x.transform_name, y.transform_name))
    return f"In the original units, {solved}."


def about_hold(now: LiveScene) -> str:
    points, units, hold = now.points, now.units, now.points.hold
    if not hold:
        return ""
    if hold.part == "intercept":
        held = f"The intercept is held at {units.intercept(now.scene.line)}."
        return held if hold.value else "The lines are held through the origin."
    if hold.value or not now.best_shown:
        return f"The slope is held at {units.slope(hold.value)}."
    weighted = "" if points.sigma is None else "weighted "
    mean, median = (units.y(points.best[loss].intercept) for loss in ("squared", "absolute"))
    return (
        f"Of flat lines, the {weighted}mean, {mean}, is best for squared error, and the "
        f"{weighted}median, {median}, for absolute error."
    )


def origin_of_r2(now: LiveScene) -> str:
    """With the slope held at 0, the squares on the plot are those that R² starts from."""
    points, is_list = now.points, now.x_column.plain_name == COUNTER
    if points.hold != ("slope", 0) or is_list or points.sigma is not None or not now.best_shown:
        return ""
    try:
        free = fitline.fit(points.x, points.y)
    except fitline.NoFit:
        return ""
    if free.r2 is None or now.hides("score"):
        return ""
    flat, tilted = (
        now.units.loss(fit.mse * len(points), "squared") for fit in (points.best["squared"], free)
    )
    return (
        f"The mean’s squares total {flat} (SST). With its slope free, the best line leaves "
        f"{tilted} (SSE). The share removed is R² = {share(free.r2, 3)}."
    )
