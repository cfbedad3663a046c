"""A polynomial through some of the user's points, judged on the others."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import fitline
from fitline.overfit import choose_training
from fitline_app.model import MAX_DEGREE, Frame, LiveScene, Points, Units
from fitline_app.tables.table import Floats
from fitline_app.ui import View, curve, dots
from fitline_app.ui.marks import points as cloud
from fitline_app.ui.marks.misses import SQUARES
from fitline_app.ui.score import too_fine
from fitline_app.wording import UNDEFINED, is_noise
from . import errors

_CURVE = curve("curve", "--yours", 3)
_HOLLOW = cloud.DOTS.restyled(line_color="--point")
# The training points are those with a miss drawn, so the same source fills them in.
_FILLED = dots(SQUARES, "--point", 12)
FIGURE = cloud.PLOT.showing(SQUARES, _CURVE, *cloud.DENSITY, _HOLLOW, _FILLED, *cloud.SELECTED)


def no_trial(now: LiveScene) -> str:
    """Why the points cannot be used, if they cannot."""
    if len(now.points) < 4:
        return "At least four points are needed, so that some can be held out."
    return too_fine(now)


def sample_size(view: View, now: LiveScene) -> int:
    """A third of the points at least are held out."""
    most = min(200, len(now.points) * 2 // 3)
    size = min(now.scene.sample, most)
    view.slider("sample", size, str(size))
    view.element("#sample", max=max(5, most))
    return size


def limit_degree(view: View, now: LiveScene, most: int) -> int:
    degree = min(now.scene.degree, most)
    view.slider("degree", degree, str(degree))
    view.element("#degree", max=most)
    return degree


def kept_near(frame: Frame, y: Floats) -> Floats:
    """A curve can swing further off the plot than a canvas can draw."""
    return np.clip(y, frame.bottom - 50 * frame.height, frame.top + 50 * frame.height)


class _Trial(NamedTuple):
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


def draw_points(view: View, now: LiveScene) -> None:
    cloud.draw(view, now)
    cloud.allow_gestures(view, now)
    view.style(_HOLLOW, fill_alpha=0, line_alpha=1 if len(now.points) <= cloud.MAX_LIVE else 0.25)


def draw(view: View, now: LiveScene) -> str:
    points, scene, units = now.points, now.scene, now.units
    cloud.draw_frame(view, now)
    if problem := no_trial(now):
        errors.figures(view, now, UNDEFINED, UNDEFINED)
        return problem
    size = sample_size(view, now)
    trial = now.cache(_trial, points, size, scene.seed)
    degree = limit_degree(view, now, len(trial.fits) - 1)
    fit, frame = trial.fits[degree], scene.shown
    chosen = points.x[trial.training]
    # The training x are among the positions, so that a steep curve is seen to hit its points.
    x = np.union1d(np.linspace(frame.left, frame.right, 240), chosen)
    view.data(_CURVE, x=x, y=kept_near(frame, fit.predict(x)))
    ids, heights = points.ids[trial.training].tolist(), fit.predict(chosen).tolist()
    view.state("misses", {"ids": ids, "heights": heights})
    view.layer(SQUARES, visible=scene.misses)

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
    training, held_out = trial.training_error[[degree, best]], trial.held_out_error[[degree, best]]
    if degree == best:
        return f"Degree {best} does best on the held-out points."
    if units.error(held_out[0]) == units.error(held_out[1]):
        return f"On those, this degree does as well as the simpler degree {best}."
    if held_out[0] < 1.1 * held_out[1]:
        return f"On those, this degree does nearly as well as degree {best}, the best."
    if training[0] > 1.3 * training[1] and not is_noise(training[0], units.frame.height):
        return f"Degree {best} does better on both kinds of point: this curve is too stiff."
    if degree > best and units.error(training[0]) != units.error(training[1]):
        return (
            f"Overfitted: closer to the training points than degree {best}, but further from "
            "the held-out ones."
        )
    return f"Degree {best} does better on the held-out points."
