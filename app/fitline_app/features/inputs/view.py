"""The More inputs page."""

import numpy as np

import fitline
from fitline_app import wording
from fitline_app.model import LiveScene, Units, loss_of
from fitline_app.refusal import Refusal
from fitline_app.ui import NAMES, Figure, View, dots, markup, message, score
from fitline_app.ui.marks import predicted
from fitline_app.ui.marks.points import spread
from . import plane, terms
from .model import Model, Sample, candidates, current_model, model_of, ticked

_MOST = 1500
_DOTS = dots("guesses", "--point", 8)
FIGURE = Figure("plot", (predicted.DIAGONAL, _DOTS))
_HIDDEN = "This lesson hides the best fit. With two inputs you can place a plane."


def draw(view: View, now: LiveScene) -> None:
    model = view.part(_at_rest, now.settled)
    if model and model.is_plane:
        plane.draw(view, now, model)


def _at_rest(view: View, now: LiveScene) -> Model | None:
    _ticks(view, now)
    try:
        model = current_model(now)
    except Refusal as refusal:
        _instead_of_a_fit(view, str(refusal))
        view.text("#announcement", str(refusal))
        return None
    used, lacking = wording.count(len(model.y), "point"), len(now.points) - len(model.y)
    used += f"; {lacking:,} lack an input" if lacking else ""
    note = plane.note(model) if model.is_plane else ""
    if now.answer_hidden:
        _instead_of_a_fit(view, _HIDDEN)
        view.show("#no-fit", not model.is_plane)
        view.status(f"There are {used}.", note)
        return model

    fit, name, drawn = model.fit, now.y_column.name, spread(len(model.y), _MOST)
    predicted.draw_axes(view, FIGURE, name, model.y[drawn])
    predicted.draw(view, _DOTS, model.y[drawn], (model.y - fit.residuals)[drawn])
    equation = wording.equation(fit.weights.tolist(), fit.intercept, model.design.names, name, 5)
    view.text("#model-equation", equation)
    change, column = "", now.scene.last_ticked
    if not now.hides("score"):
        score.draw_figures(view, now, fit)
        if column is not None and column in candidates(now):
            change = now.cache(_last_tick, Sample.of(now), ticked(now), column, model, now.units)
    view.text("#last-tick", change)
    view.text("#announcement", f"{equation}. {change}")
    terms.draw(view, now, model)

    columns, baselines = now.table.columns, model.design.baselines
    view.status(
        f"Fitted to {used}.",
        f"Predicted against actual shows {len(drawn):,}." * (len(drawn) < len(model.y)),
        note,
        *(f"{columns[i].name} is compared with “{label}”." for i, label in baselines.items()),
        "Other weights tie with these." * (len(model.y) < 2000 and not fit.unique),
    )
    return model


def _instead_of_a_fit(view: View, text: str) -> None:
    view.show(".needs-a-fit", False)
    view.show("#no-fit")
    view.text("#no-fit", text)


def _ticks(view: View, now: LiveScene) -> None:
    columns, chosen, offered = now.table.columns, ticked(now), candidates(now)
    boxes = (markup.tick(columns[i].name, f"input-{i}", message("tick", column=i)) for i in offered)
    view.html("#ticks", markup.joined(boxes))
    view.text("#ticks-name", f"Predict {now.y_column.name} from")
    for index in offered:
        view.control(f"input-{index}", index in chosen)
    view.show("#only-one-input", len(offered) < 2)


def _last_tick(
    sample: Sample, inputs: tuple[int, ...], column: int, model: Model, units: Units
) -> str:
    """The error with and without the input last ticked or unticked, over the same points."""
    loss, rest = model.fit.loss, tuple(index for index in inputs if index != column)
    try:
        full = model if column in inputs else model_of(sample, loss, (*inputs, column))
        if rest:
            fewer: fitline.Score = model_of(sample, loss, rest, (column,)).fit
        else:
            fewer = fitline.fit_polynomial(np.zeros(len(full.y)), full.y, 0, loss)
    except Refusal:
        return ""
    fits = (fewer, full.fit) if column in inputs else (full.fit, fewer)
    before, after = (loss_of(fit, loss) for fit in fits)
    change = f"from {units.loss(before, loss)} to {units.loss(after, loss)}"
    if not wording.is_noise(before, units.loss_scale(loss)):
        percent = 100 * (after / before - 1)
        # Rounding must not make a fall to something read as a fall to nothing.
        if round(percent) != -100 or wording.is_noise(after, units.loss_scale(loss)):
            change += f" ({wording.signed(percent, 2, 1e7)}%)"
    name, mean, rows = sample.table.columns[column].name, NAMES[loss].mean, f"{len(full.y):,}"
    # A column with gaps changes which points are fitted, and so the score, whatever it explains.
    if len(full.y) < len(sample.rows_with(rest or (sample.data.y,))):
        ticking = f"On the {rows} points that have {name}, ticking it takes the {mean} {change}."
        other = f"On the {rows} points that have {name}, unticking it takes the {mean} {change}."
    else:
        ticking = f"Ticking {name} takes the {mean} {change}."
        other = f"Unticking {name} takes the {mean} {change}."
    return ticking if column in inputs else other
