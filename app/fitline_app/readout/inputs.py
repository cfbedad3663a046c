"""The More inputs page."""

import numpy as np
from markupsafe import Markup

import fitline
from fitline_app import wording
from fitline_app.readout import markup, plane
from fitline_app.readout.axes import axes
from fitline_app.readout.cloud import dot_style, spread
from fitline_app.readout.markup import message, tag
from fitline_app.readout.score import write_loss
from fitline_app.readout.shell import shell, status
from fitline_app.readout.view import View
from fitline_app.refusal import Refusal
from fitline_app.scene.framing import span
from fitline_app.scene.inputs import Model, candidates, current_model, model_of, rows_with, ticked
from fitline_app.scene.moment import Moment
from fitline_app.scene.points import LOSS_NAMES, loss_of
from fitline_app.scene.scene import Frame
from fitline_app.scene.units import Units, editable
from fitline_app.tables.table import Floats
from fitline_app.wording import number

_MOST = 1500


def read_out(now: Moment) -> View:
    view, units = View(), Units.of(now)
    if not now.held:
        shell(view, now)
        _ticks(view, now)
    try:
        model = current_model(now)
    except Refusal as refusal:
        view.show(".needs-a-fit", False)
        view.show(".needs-a-plane", False)
        view.show("#no-fit", True)
        view.text("#no-fit", str(refusal))
        view.text("#announcement", str(refusal))
        status(view)
        return view
    is_plane = len(model.design.names) == 2
    note = plane.read_out(view, now, units, model) if is_plane else ""
    if now.held:
        return view
    view.show(".needs-a-fit", not now.answer_hidden)
    view.show(".needs-a-plane", is_plane)
    view.show("#no-fit", now.answer_hidden and not is_plane)
    lacking = len(now.points) - len(model.y)
    used = wording.count(len(model.y), "point") + (
        f"; {lacking:,} lack an input" if lacking else ""
    )
    if now.answer_hidden:
        view.text(
            "#no-fit", "This lesson hides the best fit. With two inputs you can place a plane."
        )
        view.text("#announcement", "")
        status(view, f"There are {used}.", note)
        return view
    fit = model.fit
    drawn = spread(len(model.y), _MOST)
    predicted_against_actual(
        view,
        "plot",
        now.y_column.name,
        model.y[drawn],
        {"guesses": (model.y[drawn], (model.y - fit.residuals)[drawn])},
    )
    equation = wording.equation(
        fit.weights.tolist(), fit.intercept, model.design.names, now.y_column.name, 5
    )
    view.text("#model-equation", equation)
    change = ""
    if not now.hides("score"):
        view.text("#mse", units.squared_error(fit.mse))
        view.text("#rmse", units.error(fit.rmse))
        view.text("#mae", units.error(fit.mae))
        depends_on = model, now.scene.last_ticked
        change = now.memory.recall("last tick", depends_on, lambda: _last_tick(now, units, model))
    view.text("#last-tick", change)
    view.text("#announcement", f"{equation}. {change}")
    _terms(view, now, model)

    columns = now.source.table.columns
    status(
        view,
        f"Fitted to {used}.",
        f"Predicted against actual shows {len(drawn):,}." * (len(drawn) < len(model.y)),
        note,
        *(
            f"{columns[i].name} is compared with “{label}”."
            for i, label in model.design.baselines.items()
        ),
        "Other weights tie with these." * (len(model.y) < 2000 and not fit.unique),
    )
    return view


def predicted_against_actual(
    view: View, figure: str, name: str, actual: Floats, sets: dict[str, tuple[Floats, Floats]]
) -> None:
    low, high = span(actual, 0.15)
    axes(view, figure, Frame(low, high, low, high), (f"Actual {name}", "Predicted"), coarse=True)
    for source, (x, y) in sets.items():
        view.columns(source, x=x, y=y)
        size, alpha = dot_style(len(x))
        view.model(f"{source}-glyph", size=size * 0.8, fill_alpha=alpha)


def _ticks(view: View, now: Moment) -> None:
    columns, chosen, offered = now.source.table.columns, ticked(now), candidates(now)
    boxes = (
        tag(
            "label",
            tag(
                "input",
                type="checkbox",
                data_field=f"input-{index}",
                data_send=message("tick", column=index),
            ),
            columns[index].name,
            class_="tick",
        )
        for index in offered
    )
    view.html("#ticks", markup.joined(boxes))
    view.text("#ticks-name", f"Predict {now.y_column.name} from")
    for index in offered:
        view.control(f"input-{index}", index in chosen)
    view.show("#only-one-input", len(offered) < 2)


def _last_tick(now: Moment, units: Units, model: Model) -> str:
    """The error with and without the input last ticked or unticked, over the same points."""
    column, inputs, loss = now.scene.last_ticked, ticked(now), now.scene.loss
    if column is None or column not in candidates(now):
        return ""
    rest = tuple(index for index in inputs if index != column)
    try:
        full = model if column in inputs else model_of(now, (*inputs, column))
        if rest:
            fewer: fitline.Score = model_of(now, rest, (column,)).fit
        else:
            fewer = fitline.fit_polynomial(np.zeros(len(full.y)), full.y, 0, loss)
    except Refusal:
        return ""
    before, after = (fewer, full.fit) if column in inputs else (full.fit, fewer)
    name = now.source.table.columns[column].name
    start, end = write_loss(units, before, loss), write_loss(units, after, loss)
    share = ""
    if start != "0":
        change = wording.signed(100 * (loss_of(after, loss) / loss_of(before, loss) - 1), 2, 1e7)
        # Rounding must not make a fall to something read as a fall to nothing.
        if change != f"{wording.MINUS}100" or end == "0":
            share = f" ({change}%)"
    # A column with gaps changes which points are fitted, and so the score, whatever it explains.
    everyone = len(rows_with(now, rest or (now.scene.data.y,)))
    rows = f"On the {len(full.y):,} points that have {name}, " if len(full.y) < everyone else ""
    verb = "ticking" if column in inputs else "unticking"
    subject = f"{rows}{verb} it" if rows else f"{verb.capitalize()} {name}"
    return f"{subject} takes the {LOSS_NAMES[loss]} from {start} to {end}{share}."


def _terms(view: View, now: Moment, model: Model) -> None:
    """Each weight, its bar, and its part in the prediction for one case."""
    design, fit, columns = model.design, model.fit, now.source.table.columns
    effects = fit.weights * design.matrix.std(axis=0)
    largest = float(np.abs(effects).max()) or 1.0
    rows, total = [], fit.intercept
    for n, (name, index) in enumerate(zip(design.names, design.sources, strict=True)):
        column = columns[index]
        if column.kind == "text":
            codes = _codes(now, model, index)
            code = now.scene.case.get(index)
            code = int(code) if code in codes else codes[0]
            value = float(name == f"{column.name}: {column.labels[code]}")
            view.control(f"case-{index}", str(code))
        else:
            value = now.scene.case.get(
                index, float(np.quantile(design.matrix[:, n], 0.5, method="lower"))
            )
            view.control(f"case-{index}", editable(value, column.kind))
        term = float(fit.weights[n]) * value
        total += term
        share = float(effects[n]) / largest
        view.text(f"#weight-{n}", number(float(fit.weights[n]), 5))
        view.element(
            f"#bar-{n}",
            style=f"--from:{50 + 50 * min(share, 0):.1f}%;--to:{50 + 50 * max(share, 0):.1f}%",
        )
        view.element(f"#bar-{n}", aria_label=wording.signed(float(effects[n]), 3))
        view.text(f"#term-{n}", f"× {number(value, 6)} = {number(term, 5)}")
        first = design.sources.index(index) == n
        bar = tag("div", id=f"bar-{n}", class_="bar", role="img")
        cells = [
            name,
            bar,
            _box(now, model, index) if first else "",
            tag("span", id=f"weight-{n}"),
            tag("span", id=f"term-{n}"),
        ]
        rows.append(markup.row(cells))
    rows.append(markup.row(["Intercept", "", "", "", tag("span", id="term-intercept")]))
    rows.append(
        markup.row(
            [f"Predicted {now.y_column.name}", "", "", "", tag("span", id="term-total")],
            class_="sum",
        )
    )
    view.html(
        "#terms",
        markup.table(["Input", "Effect of one SD", "Your case", "Weight", "× value = term"], rows),
    )
    view.text("#term-intercept", number(fit.intercept, 5))
    view.text("#term-total", Units.of(now).y(total))


def _codes(now: Moment, model: Model, index: int) -> list[int]:
    """The labels that the fit has seen, the baseline first."""
    column = now.source.table.columns[index]
    seen = [
        code
        for code, label in enumerate(column.labels)
        if f"{column.name}: {label}" in model.design.names
    ]
    return [column.labels.index(model.design.baselines[index]), *seen]


def _box(now: Moment, model: Model, index: int) -> Markup:
    column = now.source.table.columns[index]
    attributes = {
        "aria_label": f"{column.name} of your case",
        "data_field": f"case-{index}",
        "data_send": message("set-case", column=index),
        "class_": "typed",
    }
    if column.kind != "text":
        return tag("input", **attributes)
    options = (tag("option", column.labels[code], value=code) for code in _codes(now, model, index))
    return tag("select", *options, **attributes)
