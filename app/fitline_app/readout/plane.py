"""Two inputs and y in three dimensions, projected flat for Bokeh to draw."""

import math

import numpy as np

import fitline
from fitline_app.readout.cloud import dot_style, spread
from fitline_app.readout.lines import slider
from fitline_app.readout.score import write_loss
from fitline_app.readout.view import View
from fitline_app.scene.framing import round_up, span
from fitline_app.scene.inputs import Model, plane_of
from fitline_app.scene.moment import Moment
from fitline_app.scene.points import LOSS_NAMES
from fitline_app.scene.scene import Frame
from fitline_app.scene.sliders import Travel
from fitline_app.scene.units import Units
from fitline_app.tables.table import Floats
from fitline_app.wording import number

_MOST = 250
_GAP = (math.nan, math.nan)
_CORNERS: Floats = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], dtype=float)
_MESH: Floats = np.array(
    [at for t in (-1, -0.5, 0, 0.5, 1) for at in ((t, -1), (t, 1), _GAP, (-1, t), (1, t), _GAP)]
)


def read_out(view: View, now: Moment, units: Units, model: Model) -> str:
    """Returns a note if not every point is drawn."""
    inputs, y = model.design.matrix, model.y
    drawn = spread(len(y), _MOST)
    # Everything is first scaled into a cube from -1 to 1.
    ends = np.array([span(values[drawn], 0.05) for values in (*inputs.T, y)])
    middle, half = ends.mean(axis=1), (ends[:, 1] - ends[:, 0]) / 2
    turn, tilt = math.radians(now.scene.turn), math.radians(now.scene.tilt)

    def project(floor: Floats, height: Floats | float) -> dict[str, Floats]:
        depth = floor[:, 0] * math.sin(turn) + floor[:, 1] * math.cos(turn)
        across = floor[:, 0] * math.cos(turn) - floor[:, 1] * math.sin(turn)
        return {"x": across, "y": height * math.cos(tilt) + depth * math.sin(tilt)}

    def heights(floor: Floats, weights: Floats, intercept: float) -> Floats:
        return np.asarray(
            ((floor * half[:2] + middle[:2]) @ weights + intercept - middle[2]) / half[2]
        )

    first, second, height = plane_of(now, model)
    weights = np.array([first, second])
    yours = weights, height - float(inputs.mean(axis=0) @ weights)
    best = model.fit.weights, model.fit.intercept
    placed = now.scene.plane is not None or now.answer_hidden
    for name, plane, shown in (("your", yours, placed), ("best", best, not now.answer_hidden)):
        for shape, floor in (("plane", _CORNERS), ("mesh", _MESH)):
            floor = floor if shown else floor[:0]
            view.columns(f"{name}-{shape}", **project(floor, heights(floor, *plane)))

    floor = (inputs[drawn] - middle[:2]) / half[:2]
    dots = project(floor, (y[drawn] - middle[2]) / half[2])
    missed = yours if placed else best
    view.columns("space", **dots, foot=project(floor, heights(floor, *missed))["y"])
    size, alpha = dot_style(len(drawn))
    view.model("space-glyph", size=size * 0.7, fill_alpha=alpha)

    # The upright axis stands at whichever corner is furthest left.
    corner = _CORNERS[int(np.argmin(project(_CORNERS, 0)["x"]))]
    edges = np.array([*_CORNERS, _CORNERS[0], _GAP, corner, corner])
    view.columns("space-axes", **project(edges, np.array([-1.0] * 7 + [1.0])))
    near = [-1.25 if facing > 0 else 1.25 for facing in (math.cos(turn), math.sin(turn))]
    spots = np.array([(0, near[0]), (near[1], 0), corner * 0.75])
    names = (*model.design.names, now.y_column.name)
    texts = [
        f"{name[:24]}\n{number(values.min(), 3)} to {number(values.max(), 3)}"
        for name, values in zip(names, (*inputs.T, y), strict=True)
    ]
    view.columns("space-names", **project(spots, np.array([-1.1, -1.1, 1.25])), text=texts)
    view.ranges("space-plot", Frame(-1.7, 1.7, -1.7, 1.5))

    for part, (name, weight) in enumerate(zip(model.design.names, weights, strict=True)):
        reach = round_up(max(1.3 * abs(best[0][part]), half[2] / half[part]))
        view.text(f"#plane-{part}-name", f"Weight of {name}")
        slider(view, f"plane-{part}", weight, number(weight), Travel.covering(-reach, reach))
    slider(view, "plane-2", height, number(height), Travel.covering(*ends[2]))
    for name in ("turn", "tilt"):
        view.text(f"#{name}-value", f"{number(round(getattr(now.scene, name)))}°")
        view.control(name, getattr(now.scene, name))
    loss, whose = now.scene.loss, "Its" if placed else "A flat one’s"
    error = write_loss(units, fitline.score(inputs, y, *yours), loss)
    view.text("#plane-error", "" if now.hides("score") else f"{whose} {LOSS_NAMES[loss]}: {error}")
    return f"The plane shows {len(drawn)} of them." if len(drawn) < len(y) else ""
