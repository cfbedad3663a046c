"""What `fitline fit` prints, as text or as JSON."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from fitline import Fit, Loss, Summary
from fitline.summary import aligned
from fitline_app import wording
from fitline_app.loss_names import NAMES
from fitline_app.tables.choose import InputMatrix
from fitline_app.tables.table import Table
from fitline_app.tables.transforms import TransformName, law, transformed_name

_DIGITS = 6


@dataclass(frozen=True)
class Report:
    # As it was read, before any transform.
    table: Table
    design: InputMatrix
    y: int
    transforms: tuple[TransformName, TransformName]
    # "slope", "intercept" or nothing.
    held: str
    is_weighted: bool
    fits: dict[Loss, Fit]
    # Of the squared-error fit, or the reason that there is none.
    summary: Summary | str
    skipped: int
    notes: list[str]

    @property
    def rows(self) -> int:
        return len(self.design.matrix)

    @property
    def terms(self) -> list[str]:
        """What the summary's entries belong to."""
        inputs = ["slope"] if len(self.design.names) == 1 else self.design.names
        return ["intercept"] * (self.held != "intercept") + [*inputs] * (self.held != "slope")

    def law(self, best: Fit) -> str | None:
        if not self.transforms[1] or len(self.design.names) > 1 or self.design.baselines:
            return None
        x, y = (self.table.columns[index].name for index in (self.design.sources[0], self.y))
        return law((best.slope, best.intercept), (x, y), self.transforms)


def as_json(report: Report) -> dict[str, object]:
    design, columns = report.design, report.table.columns
    found: dict[str, object] = {"rows": report.rows, "skipped": report.skipped}
    is_line = len(design.names) == 1
    itemised = not is_line or bool(design.baselines)
    if itemised:
        found["inputs"] = design.names
        found["baselines"] = {columns[i].name: text for i, text in design.baselines.items()}
    for loss, best in report.fits.items():
        original = report.law(best)
        found[loss] = {
            **({"slope": best.slope} if is_line else {}),
            **({"weights": best.weights.tolist()} if itemised else {}),
            "intercept": best.intercept,
            "mse": best.mse,
            "mae": best.mae,
            "r2": best.r2,
            **({"original_units": original} if original else {}),
            **(_uncertainties(report) if loss == "squared" else {}),
        }
    return found


def _uncertainties(report: Report) -> dict[str, object]:
    names = ["s", "standard_errors", "intervals", "p_values"]
    names += ["unscaled_errors"] * report.is_weighted
    summary = report.summary
    if isinstance(summary, str):
        return dict.fromkeys(names)
    return {
        "terms": report.terms,
        "level": summary.level,
        "degrees_of_freedom": summary.degrees_of_freedom,
        **{name: np.asarray(getattr(summary, name)).tolist() for name in names},
        **({"chi_squared": summary.sse} if report.is_weighted else {}),
    }


def as_text(report: Report) -> str:
    design, columns = report.design, report.table.columns
    lines = [f"{wording.count(report.rows, 'row')} used.", *report.notes]
    for index in dict.fromkeys([*design.sources, report.y]):
        column = columns[index]
        if column.kind == "date":
            lines.append(f"{column.name} is counted in days since 1970-01-01.")
        elif column.kind == "text":
            lines.append(f"{column.name} is compared with its baseline, {design.baselines[index]}.")
        elif column.unit:
            lines.append(f"{column.name} is in {column.unit}.")
    if report.held:
        lines.append(f"The {report.held} is held, not fitted.")
    for loss, best in report.fits.items():
        details = [*_fit(report, best), *(_summary(report) if loss == "squared" else ())]
        lines += ["", NAMES[loss].heading, *(f"  {line}" for line in details)]
    # A column's name must not be able to send the terminal control codes.
    return "\n".join("".join(filter(str.isprintable, line)) for line in lines)


def _written(value: float) -> str:
    return wording.number(float(value), _DIGITS)


def _fit(report: Report, best: Fit) -> Iterator[str]:
    y = transformed_name(report.table.columns[report.y].name, report.transforms[1])
    yield wording.equation(best.weights.tolist(), best.intercept, report.design.names, y)
    if original := report.law(best):
        yield f"In the original units, {original}"
    r2 = "undefined, as y is flat" if best.r2 is None else _written(best.r2)
    scores = f"MSE {_written(best.mse)}   MAE {_written(best.mae)}   R² {r2}"
    yield scores + "   (unweighted)" * report.is_weighted
    if not best.unique:
        yield "Other fits tie with this one."


def _summary(report: Report) -> Iterator[str]:
    summary, best = report.summary, report.fits["squared"]
    if isinstance(summary, str):
        yield summary
        return
    if wording.is_noise(best.rmse, float(np.ptp(best.predict(report.design.matrix))) / 1000):
        yield "The points lie exactly on the fit, so there is no scatter to judge it by."
        return
    rows = [["", "Estimate", "Standard error", f"{100 * summary.level:g}% interval", "p"]]
    for n, name in enumerate(report.terms):
        figures = map(_written, (summary.coefficients[n], summary.standard_errors[n]))
        interval = " to ".join(map(_written, summary.intervals[n]))
        rows.append([name, *figures, interval, wording.probability(float(summary.p_values[n]))])
    yield from aligned(rows)
    freedom = wording.count(summary.degrees_of_freedom, "degree")
    yield f"s {_written(summary.s)} on {freedom} of freedom"
    if summary.r2 is not None and (report.is_weighted or report.held == "intercept"):
        around = "the held intercept" if report.held == "intercept" else "the mean"
        yield f"R² {_written(summary.r2)}{', weighted' * report.is_weighted}, around {around}"
    if report.is_weighted:
        unscaled = ", ".join(map(_written, summary.unscaled_errors))
        yield f"χ² {_written(summary.sse)}   χ² per degree of freedom {_written(summary.s**2)}"
        yield f"The errors are scaled by s. Taking each ± as exact, they are {unscaled}."
