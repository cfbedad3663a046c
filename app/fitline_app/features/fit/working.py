"""The least-squares line worked out step by step. The formulas are in working.html."""

import fitline
from fitline_app.model import LiveScene
from fitline_app.ui import View, markup
from fitline_app.wording import factor, number

_ROWS = 15
_HEADINGS = ["x", "y", "dx", "dy", "dx·dy", "dx²", "dy²"]


def draw(view: View, now: LiveScene) -> None:
    points = now.points
    problem = ""
    if points.hold or points.sigma is not None:
        problem = "The working is for a line with nothing held and no error bars."
    elif not points.best:
        problem = "There is no line to work out until two points differ in x."
    view.show("#working", not problem)
    view.text("#no-working", problem)
    if problem:
        return
    n, width, height = len(points), now.scene.frame.width, now.scene.frame.height
    about, fit = fitline.moments(points.x, points.y), points.best["squared"]
    scales = (width, height, width, height, width * height, width**2, height**2)

    def written(values: tuple[float, ...]) -> list[str]:
        return [number(value, 6, scale) for value, scale in zip(values, scales, strict=True)]

    rows = []
    for x, y in zip(points.x[:_ROWS].tolist(), points.y[:_ROWS].tolist(), strict=True):
        dx, dy = x - about.mean_x, y - about.mean_y
        rows.append(markup.row(*written((x, y, dx, dy, dx * dy, dx * dx, dy * dy))))
    if n > _ROWS:
        more = markup.tag("td", f"… and {n - _ROWS:,} more rows", colspan=len(_HEADINGS))
        rows.append(markup.tag("tr", more))
    means = (about.mean_x, about.mean_y, 0, 0, about.covariance, about.variance_x, about.variance_y)
    sums = written(tuple(mean * n for mean in means))
    rows.append(markup.row(f"Σ {sums[0]}", *sums[1:], class_="sum"))
    view.html("#working-table", markup.table(_HEADINGS, rows))

    names = ("x", "y", "", "", "xy", "xx", "yy")
    figures = {
        **{f"sum-{name}": text for name, text in zip(names, sums, strict=True) if name},
        **{f"mean-{name}": text for name, text in zip(names, written(means), strict=True) if name},
        "n": f"{n:,}",
        "slope": number(fit.slope, 7, height / width),
        "intercept": number(fit.intercept, 6, height),
        "r": "undefined" if fit.r is None else number(fit.r, 6, 1),
        "r2": "undefined" if fit.r2 is None else number(fit.r2, 6, 1),
    }
    for name, text in figures.items():
        view.text(f".w-{name}", text)
        if name in ("slope", "mean-x", "r"):
            view.text(f".w-{name}-factor", factor(text))
