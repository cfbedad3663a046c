"""Many samples, many fits: bias, variance and noise."""

from collections.abc import Callable

import numpy as np

from fitline.overfit import Decomposition, Resampling, decompose, resample
from fitline_app.model import MAX_DEGREE, Frame, LiveScene, Points
from fitline_app.tables.table import Floats
from fitline_app.ui import Figure, View, curve, dots, mark
from fitline_app.ui.axes import axes
from fitline_app.wording import UNDEFINED, number
from .degree import kept_near, limit_degree, no_trial, sample_size
from .errors import chosen, counting_axes, least, may_judge

TRUTHS: dict[str, Callable[[Floats], Floats]] = {
    "wave": lambda x: np.sin(2 * np.pi * x),
    "bend": lambda x: 8 * (x - 0.5) ** 2 - 1,
    "line": lambda x: 2 * x - 1,
}
_DRAWN = 25
_FITS = curve("fits", "--yours", 1, line_alpha=0.3)
_AVERAGE = curve("mean-fit", "--yours", 4)
_TRUTH = curve("truth", "--ink", 2.5, line_dash=[8, 6])
_SAMPLE = dots("sample", "--point", 7)
SAMPLES = Figure("sample-plot", (_FITS, _AVERAGE, _TRUTH, _SAMPLE))

_CHOSEN = chosen("chosen-degree")
_BARS = mark("VBar", "parts", "x noise bias variance", width=0.72, line_color="--card")
_MEASURED = dots("measured", "--card", 8, marker="diamond", line_color="--ink", line_width=1.2)
PARTS = Figure("parts-plot").showing(
    _CHOSEN,
    _BARS.restyled(top="noise", fill_color="--edge", fill_alpha=0.4),
    _BARS.restyled(bottom="noise", top="bias", fill_color="--square", fill_alpha=0.9),
    _BARS.restyled(bottom="bias", top="variance", fill_color="--yours"),
    _MEASURED,
)


def draw(view: View, now: LiveScene) -> str:
    scene, points = now.scene, now.points
    known = scene.truth != "yours"
    view.show(".known-truth", known)
    trial: Resampling
    if known:
        truth = TRUTHS[scene.truth]
        trial = now.cache(decompose, truth, scene.noise, scene.sample, MAX_DEGREE, scene.seed)
        frame = Frame(-0.02, 1.02, -2.2, 2.2)
        axes(view, SAMPLES, frame, ("x", "y"), coarse=True)
    elif problem := no_trial(now):
        view.text("#variance-part", UNDEFINED)
        return problem
    else:
        trial = now.cache(_resample, points, sample_size(view, now), scene.seed)
        frame, (x, y) = scene.frame, (now.x_column, now.y_column)
        axes(view, SAMPLES, frame, (x.name, y.name), (x.kind, y.kind), coarse=True)

    degree = limit_degree(view, now, trial.curves.shape[-1] - 1)
    curves = trial.curves[:, :, degree]
    gaps = np.full((_DRAWN, 1), np.nan)
    view.data(_SAMPLE, x=trial.x, y=trial.y)
    drawn = np.hstack((kept_near(frame, curves[:_DRAWN]), gaps))
    view.data(_FITS, x=np.tile(np.append(trial.at, np.nan), _DRAWN), y=drawn.ravel())
    view.data(_AVERAGE, x=trial.at, y=kept_near(frame, trial.average[:, degree]))
    view.data(_CHOSEN, x=[degree])
    if isinstance(trial, Decomposition):
        return _with_truth(view, now, trial, degree)

    variance, top = trial.variance, max(float(points.y.var()), frame.height**2 * 1e-4)
    nothing = np.zeros(len(variance))
    _stack(view, [nothing, nothing, variance], top, "Variance")
    said = (
        f"Each faint curve fits a random {len(trial.x)} of your points, and their spread is the "
        "variance. Bias cannot be measured, as the true curve is unknown."
    )
    if now.hides("score"):
        return said
    view.text("#variance-part", number(float(variance[degree]), 3, top))
    return f"{said} The tallest bars run off the chart." if variance.max() > top else said


def _resample(points: Points, size: int, seed: int) -> Resampling:
    return resample(points.x, points.y, size, MAX_DEGREE, seed)


def _with_truth(view: View, now: LiveScene, trial: Decomposition, degree: int) -> str:
    bias, variance = trial.bias_squared, trial.variance
    noise, expected = np.full(len(bias), trial.noise), bias + variance + trial.noise
    top = 1.25 * max(float(expected[0]), 0.1)
    view.data(_TRUTH, x=trial.at, y=trial.truth)
    view.data(_MEASURED, x=np.arange(len(bias)), y=np.minimum(trial.measured, 3 * top))
    _stack(view, [noise, bias, variance], top, "Expected squared error")
    parts = {"bias": bias, "variance": variance, "noise": noise, "expected": expected}
    for name, part in parts.items():
        view.text(f"#{name}-part", "" if now.hides("score") else _written(float(part[degree])))
    verdict = _verdict(bias, variance, expected, degree) if may_judge(now) else ""
    if not trial.noise:
        return f"With no noise, every sample and every fit is the same. {verdict}"
    return f"Each faint curve fits a fresh sample, like the one shown. {verdict}"


def _written(value: float) -> str:
    return number(round(value, 6), 3)


def _verdict(bias: Floats, variance: Floats, expected: Floats, degree: int) -> str:
    """It speaks only of differences that the figures on the page are fine enough to show."""
    best = least(expected, _written)

    def excess(part: Floats) -> float:
        here, there = float(part[degree]), float(part[best])
        return here - there if _written(here) != _written(there) else 0.0

    if not excess(expected):
        return "No degree has a lower error."
    if degree < best and excess(bias) > 0:
        return f"Too stiff: even the average fit misses the truth. Degree {best} is best."
    if degree > best and excess(variance) > 0:
        return f"Too loose: it adds more variance than it removes bias. Degree {best} is best."
    return f"Degree {best} has a lower error."


def _stack(view: View, parts: list[Floats], top: float, title: str) -> None:
    """Each column holds the height at which its part of the bar ends."""
    degrees = np.arange(len(parts[0]))
    noise, bias, variance = np.minimum(np.cumsum(parts, axis=0), 3 * top)
    view.data(_BARS, x=degrees, noise=noise, bias=bias, variance=variance)
    counting_axes(view, PARTS, len(degrees) - 1, top, ("Degree", title))
