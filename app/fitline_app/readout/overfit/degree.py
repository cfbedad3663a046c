"""A polynomial through some of the user's points, judged on the others."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import fitline
from fitline.overfit import choose_training
from fitline_app.readout.cloud import cloud
from fitline_app.readout.lines import slider
from fitline_app.readout.overfit import errors
from fitline_app.readout.score import too_fine
from fitline_app.readout.view import View
from fitline_app.scene.moment import Moment
from fitline_app.scene.points import Points
from fitline_app.scene.scene import MAX_DEGREE, Frame
from fitline_app.scene.units import Units
from fitline_app.tables.table import Floats


def no_trial(now: Moment) -> str:
    """Why the points cannot be used, if they cannot."""
    if len(now.points) < 4:
        return "At least four points are needed, so that some can be held out."
    return too_fine(now)


def sample_size(view: View, now: Moment) -> int:
    """A third of the points at least are held out."""
    most = min(200, len(now.points) * 2 // 3)
    size = min(now.scene.sample, most)
    slider(view, "sample", size, str(size))
    view.element("#sample", max=max(5, most))
    return size


def limit_degree(view: View, now: Moment, most: int) -> int:
    degree = min(now.scene.degree, most)
    slider(view, "degree", degree, str(degree))
    view.element("#degree", max=most)
    return degree


def kept_near(frame: Frame, y: Floats) -> Floats:
    """A curve can swing further off the plot than a canvas can draw."""
    return np.clip(y, frame.bottom - 50 * frame.height, frame.top + 50 * frame.height)


@dataclass(frozen=True)
class _Trial:
    training: NDArray[np.bool_]
    fits: list[fitline.PolynomialFit]
    training_error: Floats
    held_out_error: Floats


def _trial(points: Points, size: int, seed: int) -> _Trial:
    training = choose_training(points.ids, size, seed)
    x, y = points.x[training], points.y[training]
    most = min(MAX_DEGREE, len(np.unique(x)) - 1)
    fits = []
    with suppress(fitline.NoFit):  # on tiny x, high powers need coefficients past any float
        for degree in range(most + 1):
            fits.append(fitline.fit_polynomial(x, y, degree))
    other_x, other_y = points.x[~training], points.y[~training]
    misses = (np.clip(other_y - fit.predict(other_x), -1e150, 1e150) for fit in fits)
    held_out = np.array([np.sqrt(np.mean(each**2)) for each in misses])
    return _Trial(training, fits, np.array([fit.rmse for fit in fits]), held_out)


def read_out(view: View, now: Moment) -> str:
    points, scene, units = now.points, now.scene, Units.of(now)
    if not now.moving_a_point:
        view.update(cloud(now))
        view.model("points-glyph", fill_alpha=0, line_alpha=1 if len(points) <= 1000 else 0.25)
    if problem := no_trial(now):
        for name in ("curve", "training-error", "held-out-error", "least-error", "chosen-count"):
            view.columns(name, x=[], y=[], text=[])
        view.state("misses", {"ids": []})
        for name in ("training", "held-out"):
            view.text(f"#{name}-rmse", "–")
        return problem
    size = sample_size(view, now)
    trial = now.memory.recall(
        "trial", (points, size, scene.seed), lambda: _trial(points, size, scene.seed)
    )
    degree = limit_degree(view, now, len(trial.fits) - 1)
    fit, frame = trial.fits[degree], scene.shown
    chosen = points.x[trial.training]
    # The training x are among the positions, so that a steep curve is seen to hit its points.
    x = np.union1d(np.linspace(frame.left, frame.right, 240), chosen)
    view.columns("curve", x=x, y=kept_near(frame, fit.predict(x)))
    view.state(
        "misses",
        {"ids": points.ids[trial.training].tolist(), "heights": fit.predict(chosen).tolist()},
    )
    view.model("squares", visible=scene.misses)

    still = now.settled.points
    top = max(1.6 * float(still.y.std()), scene.frame.height / 50)
    errors.draw(view, trial.training_error, trial.held_out_error, degree, top, "Degree")
    best = errors.least(trial.held_out_error, units.error)
    errors.star(view, now, trial.held_out_error, best, "Best")
    both = (float(each[degree]) for each in (trial.training_error, trial.held_out_error))
    errors.figures(view, now, *map(units.error, both))
    verdict = _verdict(trial, degree, best, units) if errors.may_judge(now) else ""
    return (
        f"The curve sees the {size} filled points; {len(points) - size:,} hollow ones are "
        f"held out. {verdict}"
    )


def _verdict(trial: _Trial, degree: int, best: int, units: Units) -> str:
    training, held_out = (
        each[[degree, best]] for each in (trial.training_error, trial.held_out_error)
    )
    if degree == best:
        return f"Degree {best} does best on the held-out points."
    if units.error(held_out[0]) == units.error(held_out[1]):
        return f"On those, this degree does as well as the simpler degree {best}."
    if held_out[0] < 1.1 * held_out[1]:
        return f"On those, this degree does nearly as well as degree {best}, the best."
    if training[0] > 1.3 * training[1] and units.error(training[0]) != "0":
        return f"Degree {best} does better on both kinds of point: this curve is too stiff."
    if degree > best and units.error(training[0]) != units.error(training[1]):
        return (
            f"Overfitted: closer to the training points than degree {best}, but further from "
            "the held-out ones."
        )
    return f"Degree {best} does better on the held-out points."
