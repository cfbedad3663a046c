"""The figures that a statistics course or a lab report asks for, of the line in focus."""

import math
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

import fitline
from fitline import Summary
from fitline_app.model import Line, LiveScene
from fitline_app.refusal import Refusal
from fitline_app.tables.cells import guard
from fitline_app.tables.choose import COUNTER
from fitline_app.ui import View, markup, message, tag
from fitline_app.ui.marks.lines import LOOKS
from fitline_app.wording import MINUS, count, number, probability, share
from . import meaning
from .captions import in_original_units, origin_of_r2
from .certainty import summary_of

# What each notation calls the slope and the intercept.
_LETTERS = {"mx+b": "mb", "mx+c": "mc", "ax+b": "ab", "a+bx": "ba", "b0+b1x": ("b₁", "b₀")}
_ALSO_CALLED = {
    "squared": ", or least-squares regression line",
    "absolute": ", or median regression line",
}


class _Table(NamedTuple):
    # Empty for a list of names and values.
    headings: list[str]
    rows: list[list[str]]


class _Offer(NamedTuple):
    """A button, which a copy leaves out."""

    label: str
    send: str


_Part = str | _Table | _Offer
_SHOW_SQUARED = _Offer("Show the squared-error line", message("focus-line", name="squared"))


def draw(view: View, now: LiveScene) -> None:
    line, errors, figures = _line(now), _errors(now), _figures(now)
    for name, parts in (("line", line), ("errors", errors), ("figures", figures)):
        view.html(f"#summary-{name}", markup.joined(map(_html, parts)))
    if now.focus:
        view.element("#summary-line", style=f"--colour: var({LOOKS[now.focus].colour})")
    view.control("figure_title", now.scene.figure_title)
    view.element("#figure-title", placeholder=default_title(now))
    if not now.held:
        text = "\n\n".join(filter(None, map(_text, [*line, *errors, *figures])))
        view.text("#summary-text", text.replace(MINUS, "-"))


def default_title(now: LiveScene) -> str:
    return f"{now.y_column.name} against {now.x_column.name}"


def _line(now: LiveScene) -> list[_Part]:
    if not now.focus:
        return []
    line = now.lines[now.focus]
    equation = now.units.equation(line, now.x_column.name, now.y_column.name)
    alias = "" if now.points.hold else _ALSO_CALLED.get(now.focus, "")
    about = f"This is {LOOKS[now.focus].in_full}{alias}. {meaning.of_slope(now, line)}"
    return list(filter(None, [equation, in_original_units(now), about, origin_of_r2(now)]))


def _errors(now: LiveScene) -> list[_Part]:
    if now.focus == "absolute":
        resample = _Offer("Resample it", message("set", field="resample", value=True))
        return [
            "No formula gives this line’s standard errors. Resampling gives an interval.",
            resample,
        ]
    if now.focus != "squared" and now.points.best:
        return ["Standard errors and s belong to the squared-error line.", _SHOW_SQUARED]
    try:
        summary = summary_of(now)
    except Refusal as reason:
        return [str(reason)]
    parts: list[_Part] = [_coefficients(now, summary)]
    if hold := now.points.hold:
        parts.append(f"The {hold.part} is held, so it has no error.")
    if now.points.sigma is not None:
        pairs = zip(summary.names, summary.unscaled_errors.tolist(), strict=True)
        exact = " and ".join(f"{number(error, 4)} for the {name}" for name, error in pairs)
        parts.append(
            "These errors are scaled to the scatter, by √(χ² ÷ degrees of freedom). "
            f"If each ± is an exact standard deviation, use the unscaled ones: {exact}."
        )
    return parts


def _coefficients(now: LiveScene, summary: Summary) -> _Table:
    units, level, line = now.units, now.scene.level, now.lines["squared"]
    letters = dict(zip(("slope", "intercept"), _LETTERS[now.scene.notation], strict=True))
    columns = [
        [
            "",
            "Estimate",
            "Standard error",
            f"{level}% interval, from",
            "to",
            "t",
            "p-value, against 0",
        ]
    ]
    for n, name in enumerate(summary.names):
        values = [summary.coefficients[n], *summary.intervals[n]]
        estimate, low, high = (
            units.slope(each) if name == "slope" else units.intercept(Line(line.slope, each))
            for each in map(float, values)
        )
        error, t = (
            number(float(summary.standard_errors[n]), 4),
            number(float(summary.t_values[n]), 4, 1),
        )
        p = probability(float(summary.p_values[n]))
        columns.append([f"{name.title()}, {letters[name]}", estimate, error, low, high, t, p])
    headings, *rows = map(list, zip(*columns, strict=True))
    return _Table(headings, rows)


def _figures(now: LiveScene) -> list[_Part]:
    points, units, n = now.points, now.units, len(now.points)
    if not n:
        return []
    about = fitline.moments(points.x, points.y)
    figures = [["n", f"{n:,}"], ["r" + ", unweighted" * (points.sigma is not None), share(about.r)]]
    if now.score and not now.hides("score"):
        figures += _fit_figures(now, now.score)
    rows = [["Mean", units.x(about.mean_x), units.y(about.mean_y)]]
    if n > 1:
        spreads = (math.sqrt(each * n / (n - 1)) for each in (about.variance_x, about.variance_y))
        rows.append(["Sample SD (÷ n − 1)", *(number(each, 4) for each in spreads)])
    if now.x_column.plain_name == COUNTER:  # its order means nothing
        kept = [each for each in figures if not each[0].startswith(("r", "R²", "SST"))]
        kept.insert(1, ["Median", units.y(float(np.median(points.y)))])
        return [_Table([], [*kept, *([name, y] for name, _, y in rows)])]
    return [_Table([], figures), _Table(["", now.x_column.name, now.y_column.name], rows)]


def _fit_figures(now: LiveScene, score: fitline.Score) -> list[list[str]]:
    points, units, n = now.points, now.units, len(now.points)
    r2, means = points.r2(score), (points.loss(score, "squared"), points.least_flat_loss("squared"))
    r2_text = share(r2)
    if points.sigma is None:
        sse, sst = (units.loss(mean * n, "squared") for mean in means)
        figures = [
            ["R²" + ", of this held line" * bool(points.hold), r2_text],
            ["SSE, around the line", sse],
            ["SST, around the mean", sst],
        ]
    else:
        total = float((points.sigma**-2).sum())
        sse, sst = (number(mean * total, 4, units.loss_scale("squared") * total) for mean in means)
        figures = [["R², weighted", r2_text], ["χ², the weighted SSE", sse], ["SST, weighted", sst]]
    if now.focus != "squared":
        return figures
    try:
        summary = summary_of(now)
    except Refusal:
        return figures
    freedom = summary.degrees_of_freedom
    if points.hold == ("intercept", 0):
        figures.insert(1, ["R² around 0, not the mean", share(summary.r2)])
    figures.append(
        [f"s (÷ n − {n - freedom}){', in ±' * (points.sigma is not None)}", number(summary.s, 4)]
    )
    if points.sigma is not None:
        figures.append([f"χ² ÷ {count(freedom, 'degree')} of freedom", number(summary.s**2, 4)])
    return figures


def _html(part: _Part) -> Markup:
    if isinstance(part, str):
        return tag("p", part.replace(f"{MINUS} ", f"{MINUS}\xa0"))  # a sign stays with its number
    if isinstance(part, _Offer):
        return tag("button", part.label, data_send=part.send)
    return markup.table(part.headings, (markup.row(*cells) for cells in part.rows))


def _text(part: _Part) -> str:
    """Tabs part the cells, so that a spreadsheet or a word processor takes them as a table."""
    if isinstance(part, _Offer):
        return ""
    lines = [[part]] if isinstance(part, str) else filter(None, [part.headings, *part.rows])
    return "\n".join("\t".join(map(_as_text, cells)) for cells in lines)


def _as_text(cell: str) -> str:
    """A column's name must not start a formula, or another cell."""
    text = " ".join(cell.split())
    return guard(text) if text.startswith(tuple("=+-@")) else text
