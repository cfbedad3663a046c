"""Many samples, many fits: bias, variance and noise."""

from collections.abc import Callable

import numpy as np

from fitline.overfit import Decomposition, Resampling, decompose, resample
from fitline_app.readout.axes import axes
from fitline_app.readout.overfit.degree import kept_near, limit_degree, no_trial, sample_size
from fitline_app.readout.overfit.errors import counting_axes, least, may_judge
from fitline_app.readout.view import View
from fitline_app.scene.moment import Moment
from fitline_app.scene.scene import MAX_DEGREE, Frame
from fitline_app.tables.table import Floats
from fitline_app.wording import UNDEFINED, number

TRUTHS: dict[str, Callable[[Floats], Floats]] = {
    "wave": lambda x: np.sin(2 * np.pi * x),
    "bend": lambda x: 8 * (x - 0.5) ** 2 - 1,
    "line": lambda x: 2 * x - 1,
}
_DRAWN = 25
_PARTS = ("noise", "bias", "variance")


def read_out(view: View, now: Moment) -> str:
    scene, points = now.scene, now.points
    known = scene.truth != "yours"
    view.show(".known-truth", known)
    trial: Resampling
    if known:
        view.element("#sample", max=200)
        trial = now.memory.recall(
            "samples",
            (scene.truth, scene.noise, scene.sample, scene.seed),
            lambda: decompose(
                TRUTHS[scene.truth], scene.noise, scene.sample, MAX_DEGREE, scene.seed
            ),
        )
        frame, titles = Frame(-0.02, 1.02, -2.2, 2.2), ("x", "y")
        axes(view, "sample-plot", frame, titles, coarse=True)
    elif problem := no_trial(now):
        for name in ("sample", "fits", "mean-fit", "truth", "measured"):
            view.columns(name, x=[], y=[])
        view.columns("parts", x=[], zero=[], **{part: [] for part in _PARTS})
        view.text("#variance-part", UNDEFINED)
        return problem
    else:
        size = sample_size(view, now)
        trial = now.memory.recall(
            "samples",
            (points, size, scene.seed),
            lambda: resample(points.x, points.y, size, MAX_DEGREE, scene.seed),
        )
        frame, (x, y) = scene.frame, (now.x_column, now.y_column)
        axes(view, "sample-plot", frame, (x.name, y.name), (x.kind, y.kind), coarse=True)

    degree = limit_degree(view, now, trial.curves.shape[-1] - 1)
    curves = trial.curves[:, :, degree]
    gaps = np.full((_DRAWN, 1), np.nan)
    view.columns("sample", x=trial.x, y=trial.y)
    view.columns(
        "fits",
        x=np.tile(np.append(trial.at, np.nan), _DRAWN),
        y=np.hstack((kept_near(frame, curves[:_DRAWN]), gaps)).ravel(),
    )
    view.columns("mean-fit", x=trial.at, y=kept_near(frame, trial.average[:, degree]))
    view.columns("chosen-degree", x=[degree])
    if isinstance(trial, Decomposition):
        return _with_truth(view, now, trial, degree)

    variance, top = trial.variance, max(float(points.y.var()), frame.height**2 * 1e-4)
    nothing = np.zeros(len(variance))
    _stack(view, [nothing, nothing, variance], top, "Variance")
    view.columns("truth", x=[], y=[])
    view.columns("measured", x=[], y=[])
    view.text(
        "#variance-part", "" if now.hides("score") else number(float(variance[degree]), 3, top)
    )
    return (
        f"Each faint curve fits a random {len(trial.x)} of your points, and their "
        "spread is the variance. "
        "Bias cannot be measured, as the true curve is unknown."
        + " The tallest bars run off the chart."
        * bool(variance.max() > top and not now.hides("score"))
    )


def _with_truth(view: View, now: Moment, trial: Decomposition, degree: int) -> str:
    bias, variance = trial.bias_squared, trial.variance
    expected = bias + variance + trial.noise
    top = 1.25 * max(float(expected[0]), 0.1)
    _stack(view, [np.full(len(bias), trial.noise), bias, variance], top, "Expected squared error")
    view.columns("truth", x=trial.at, y=trial.truth)
    view.columns("measured", x=np.arange(len(bias)), y=np.minimum(trial.measured, 3 * top))
    parts = {
        "bias": bias[degree],
        "variance": variance[degree],
        "noise": trial.noise,
        "expected": expected[degree],
    }
    for name, value in parts.items():
        view.text(f"#{name}-part", "" if now.hides("score") else _written(float(value)))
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
    tops = np.minimum(np.cumsum(parts, axis=0), 3 * top)
    view.columns("parts", x=degrees, zero=degrees * 0, **dict(zip(_PARTS, tops, strict=True)))
    counting_axes(view, "parts-plot", len(degrees) - 1, top, ("Degree", title))
