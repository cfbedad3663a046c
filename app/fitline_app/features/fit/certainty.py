"""The squared-error line's uncertainties, where the points can give any."""

import fitline
from fitline import Summary
from fitline_app.model import LiveScene, Points
from fitline_app.refusal import Refusal
from fitline_app.wording import is_noise


def summary_of(now: LiveScene) -> Summary:
    """Refuses with a sentence that says why there are none."""
    return now.cache(summarise, now.points, now.scene.level, now.scene.frame.height)


def summarise(points: Points, level: str, height: float) -> Summary:
    if not points.best:
        raise Refusal("There is no best line yet.")
    fit = points.best["squared"]
    try:
        summary = fit.summary(int(level) / 100)
    except fitline.NoFit:
        fixing, another = ("One point", "second") if points.hold else ("Two points", "third")
        raise Refusal(
            f"{fixing} can always be fitted exactly, which says nothing of how uncertain the line "
            f"is. That takes a {another}."
        ) from None
    if is_noise(fit.rmse, height):
        raise Refusal("The points lie exactly on the line, so there is no scatter to judge it by.")
    return summary
