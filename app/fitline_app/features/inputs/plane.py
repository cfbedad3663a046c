"""Two inputs and y in three dimensions, projected flat for Bokeh to draw."""

import math

import numpy as np

import fitline
from fitline_app.model import LiveScene, SliderRange, round_up, span
from fitline_app.tables.table import Floats
from fitline_app.ui import NAMES, Figure, Mark, View, curve, dots, mark, words
from fitline_app.ui.axes import ranges
from fitline_app.ui.marks.points import size_dots, spread
from fitline_app.ui.score import write_loss
from fitline_app.wording import number
from .model import Model, plane_of

_MOST = 250
_GAP = (math.nan, math.nan)
_CORNERS: Floats = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], dtype=float)
_MESH: Floats = np.array(
    [at for t in (-1, -0.5, 0, 0.5, 1) for at in ((t, -1), (t, 1), _GAP, (-1, t), (1, t), _GAP)]
)


def _sheet(whose: str, colour: str, dash: list[int]) -> tuple[Mark, Mark]:
    face = mark("Patch", f"{whose}-plane", fill_color=colour, fill_alpha=0.13, line_color=None)
    return face, curve(f"{whose}-mesh", colour, 1.2, line_alpha=0.7, line_dash=dash)


_EDGES = curve("space-axes", "--edge", 1.2)
_BEST, _YOURS = _sheet("best", "--squared", []), _sheet("your", "--yours", [5, 4])
_DOTS = dots("space", "--point", 8, columns="x y foot")
_MISSES = mark(
    "Segment", _DOTS, x0="x", x1="x", y0="y", y1="foot", line_color="--muted", line_width=1.2
)
_NAMES = words("space-names", "--muted", columns="x y text", text_align="center").restyled(
    text_font_size="12px", text_font_style="normal"
)
FIGURE = Figure("space-plot", (_EDGES, *_BEST, *_YOURS, _MISSES, _DOTS, _NAMES), has_axes=False)


def note(model: Model) -> str:
    return f"The plane shows {_MOST} of them." if len(model.y) > _MOST else ""


def draw(view: View, now: LiveScene, model: Model) -> None:
    view.show(".needs-a-plane")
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
        predicted = (floor * half[:2] + middle[:2]) @ weights + intercept
        return np.asarray((predicted - middle[2]) / half[2])

    first, second, height = plane_of(now, model)
    weights = np.array([first, second])
    yours = weights, height - float(inputs.mean(axis=0) @ weights)
    best = model.fit.weights, model.fit.intercept
    placed = now.scene.plane is not None or now.answer_hidden
    for marks, plane in [(_YOURS, yours)] * placed + [(_BEST, best)] * (not now.answer_hidden):
        for each, floor in zip(marks, (_CORNERS, _MESH), strict=True):
            view.data(each, **project(floor, heights(floor, *plane)))

    floor = (inputs[drawn] - middle[:2]) / half[:2]
    seen = project(floor, (y[drawn] - middle[2]) / half[2])
    missed = yours if placed else best
    view.data(_DOTS, **seen, foot=project(floor, heights(floor, *missed))["y"])
    size_dots(view, _DOTS, len(drawn), 0.7)

    # The upright axis stands at whichever corner is furthest left.
    corner = _CORNERS[int(np.argmin(project(_CORNERS, 0)["x"]))]
    edges = np.array([*_CORNERS, _CORNERS[0], _GAP, corner, corner])
    view.data(_EDGES, **project(edges, np.array([-1.0] * 7 + [1.0])))
    near = [-1.25 if facing > 0 else 1.25 for facing in (math.cos(turn), math.sin(turn))]
    spots = np.array([(0, near[0]), (near[1], 0), corner * 0.75])
    names = (*model.design.names, now.y_column.name)
    texts = [
        f"{name[:24]}\n{number(values.min(), 3)} to {number(values.max(), 3)}"
        for name, values in zip(names, (*inputs.T, y), strict=True)
    ]
    view.data(_NAMES, **project(spots, np.array([-1.1, -1.1, 1.25])), text=texts)
    ranges(view, FIGURE, -1.7, 1.7, -1.7, 1.5)

    for part, (name, weight) in enumerate(zip(model.design.names, weights, strict=True)):
        reach = round_up(max(1.3 * abs(best[0][part]), half[2] / half[part]))
        view.text(f"#plane-{part}-name", f"Weight of {name}")
        view.slider(f"plane-{part}", weight, number(weight), SliderRange.covering(-reach, reach))
    view.slider("plane-2", height, number(height), SliderRange.covering(*ends[2]))
    for name in ("turn", "tilt"):
        angle = getattr(now.scene, name)
        view.slider(name, angle, f"{number(round(angle))}°")
    if not now.hides("score"):
        loss = NAMES[now.scene.loss].mean
        error = write_loss(now, fitline.score(inputs, y, *yours), now.scene.loss)
        said = f"Its {loss}: {error}" if placed else f"A flat one’s {loss}: {error}"
        view.text("#plane-error", said)
