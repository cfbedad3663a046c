"""The baseline: the Fit page as Panel's guides would have it, on Fitline's own core.

A session for each visitor, stock widgets, and Bokeh's pan events to the server. `?bare` is the
least that Panel can serve: one empty figure.
"""

import sys

import numpy as np
import panel as pn
from bokeh.events import Pan, PanStart
from bokeh.models import ColumnDataSource, Slope
from bokeh.plotting import figure

import fitline
from fitline_app.model.scene import Data
from fitline_app.model.source import built_in
from tests.serving import Program, free_port


def points_of(name):
    if not name.isdecimal():
        points = built_in(name).points(Data(name))
        return points.x.copy(), points.y.copy()
    random = np.random.default_rng(int(name))
    x = random.uniform(0, 100, int(name))
    return x.round(3), (20 + 0.5 * x + random.normal(0, 8, len(x))).round(3)


def page():
    query = {key: values[0].decode() for key, values in pn.state.session_args.items()}
    if "bare" in query:
        return pn.Column(figure(name="plot", x_range=(0, 1), y_range=(0, 1)))
    x, y = points_of(query.get("data", "starter"))
    ranges = {
        f"{axis}_range": (v.min() - np.ptp(v) / 8, v.max() + np.ptp(v) / 8)
        for axis, v in (("x", x), ("y", y))
    }
    plot = figure(name="plot", tools="", width=880, height=540, **ranges)
    points, squares = ColumnDataSource({"x": x, "y": y}, name="points"), ColumnDataSource()
    plot.quad("left", "right", "top", "bottom", source=squares, color="orange", alpha=0.2)
    plot.scatter("x", "y", source=points, size=12 if len(x) < 100 else 4)
    lines = {name: Slope(name=name) for name in ("your-line", "best-squared", "best-absolute")}
    for line in lines.values():
        plot.add_layout(line)
    reach = np.ptp(y) / np.ptp(x)
    slope = pn.widgets.FloatSlider(label="Slope", start=-reach, end=reach, value=0)
    intercept = pn.widgets.FloatSlider(
        label="Intercept", start=y.min(), end=y.max(), value=y.mean()
    )
    readout, held = pn.pane.Markdown(), [0]
    drawn = np.linspace(0, len(x) - 1, min(len(x), 200)).astype(int)

    def update(*_):
        yours = fitline.score(x, y, slope.value, intercept.value)
        text = [f"MSE {yours.mse:.6g}, RMSE {yours.rmse:.4g}, MAE {yours.mae:.4g}"]
        lines["your-line"].update(gradient=slope.value, y_intercept=intercept.value)
        for loss in ("squared", "absolute"):
            best = fitline.fit(x, y, loss)
            lines[f"best-{loss}"].update(gradient=best.slope, y_intercept=best.intercept)
            text.append(
                f"{loss}: y = {best.slope:.6g} x + {best.intercept:.6g}, MAE {best.mae:.4g}"
            )
        misses = yours.residuals[drawn]
        squares.data = {
            "left": x[drawn],
            "right": x[drawn] + misses / reach * 0.6,
            "top": y[drawn],
            "bottom": y[drawn] - misses,
        }
        readout.object = "\n\n".join(text)

    def grab(event):
        held[0] = int(np.argmin(np.hypot((x - event.x) * reach, y - event.y)))

    def move(event):
        with pn.io.hold():
            points.patch({"x": [(held[0], event.x)], "y": [(held[0], event.y)]})
            x[held[0]], y[held[0]] = event.x, event.y
            update()

    plot.on_event(PanStart, grab)
    plot.on_event(Pan, move)
    pn.bind(update, slope, intercept, watch=True)
    update()
    return pn.Row(plot, pn.Column(slope, intercept, readout))


class Stock(Program):
    def __init__(self):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}/"
        super().__init__([sys.executable, "-m", __name__, str(port)], port)


if __name__ == "__main__":
    port = int(sys.argv[1])
    pn.serve(page, address="127.0.0.1", port=port, websocket_origin=f"127.0.0.1:{port}", show=False)
