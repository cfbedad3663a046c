"""Where the true line, and a new point, are likely to lie."""

import numpy as np

from fitline_app.model import LiveScene
from fitline_app.refusal import Refusal
from fitline_app.tables.table import Floats
from fitline_app.ui import View, curve, mark
from .certainty import summary_of

_STEPS = 33
CONFIDENCE = mark(
    "VArea", "confidence", "x y1 y2", y1="y1", y2="y2", fill_color="--squared", fill_alpha=0.16
)
PREDICTION = curve("prediction", "--squared", 1.5, line_dash=[3, 4])
MARKS = CONFIDENCE, PREDICTION


def edges(now: LiveScene) -> tuple[Floats, Floats | None, Floats | None]:
    """x, and the low and high of each band that is on. Refuses if one cannot be drawn."""
    scene, is_shown = now.scene, "squared" in now.lines
    x = np.linspace(scene.shown.left, scene.shown.right, _STEPS)
    confidence = summary_of(now).confidence(x).T if is_shown and scene.confidence_band else None
    prediction = summary_of(now).prediction(x).T if is_shown and scene.prediction_band else None
    return x, confidence, prediction


def key(now: LiveScene) -> str:
    level, typical = now.scene.level, " with the median ±" * (now.points.sigma is not None)
    shaded = f"Shaded: {level}% confidence band for the line." * now.scene.confidence_band
    dotted = (
        f"Dotted: {level}% prediction band for a new point{typical}." * now.scene.prediction_band
    )
    return f"{shaded} {dotted}".strip()


def draw(view: View, now: LiveScene) -> str:
    """Returns their key."""
    if not ((now.scene.confidence_band or now.scene.prediction_band) and "squared" in now.lines):
        return ""
    try:
        x, confidence, prediction = edges(now)
    except Refusal as reason:
        return str(reason)
    if confidence is not None:
        view.data(CONFIDENCE, x=x, y1=confidence[0], y2=confidence[1])
    if prediction is not None:
        gap = [np.nan]
        view.data(
            PREDICTION,
            x=np.concatenate((x, gap, x)),
            y=np.concatenate((prediction[0], gap, prediction[1])),
        )
    return key(now)
