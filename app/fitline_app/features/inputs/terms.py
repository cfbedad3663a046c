"""Each weight, its bar, and its part in the prediction for one case."""

import numpy as np
from markupsafe import Markup

from fitline_app import wording
from fitline_app.model import LiveScene, editable
from fitline_app.ui import View, markup, message, row, tag
from fitline_app.wording import number
from .model import Model


def draw(view: View, now: LiveScene, model: Model) -> None:
    design, fit, columns = model.design, model.fit, now.table.columns
    effects = fit.weights * design.matrix.std(axis=0)
    largest = float(np.abs(effects).max()) or 1.0
    rows, total = [], fit.intercept
    for n, (name, index) in enumerate(zip(design.names, design.sources, strict=True)):
        column, first = columns[index], design.sources.index(index)
        if column.kind == "text":
            codes = design.codes[index]
            code = now.scene.case.get(index)
            code = int(code) if code in codes else codes[0]
            value = float(code == codes[1 + n - first])
            view.control(f"case-{index}", str(code))
        else:
            middling = float(np.quantile(design.matrix[:, n], 0.5, method="lower"))
            value = now.scene.case.get(index, middling)
            view.control(f"case-{index}", editable(value, column.kind))
        weight, share = float(fit.weights[n]), 50 * float(effects[n]) / largest
        total += weight * value
        # The figures travel apart from their row, so that a box is not replaced while typed in.
        view.text(f"#term-{n}", f"× {number(value, 6)} = {number(weight * value, 5)}")
        ends = f"--from:{50 + min(share, 0):.1f}%;--to:{50 + max(share, 0):.1f}%"
        effect = wording.signed(float(effects[n]), 3)
        view.element(f"#bar-{n}", style=ends, aria_label=effect)
        view.text(f"#weight-{n}", number(weight, 5))
        bar = tag("div", id=f"bar-{n}", class_="bar", role="img")
        box = _box(now, model, index) if n == first else ""
        figures = tag("span", id=f"weight-{n}"), tag("span", id=f"term-{n}")
        rows.append(row(name, bar, box, *figures))
    rows.append(row("Intercept", "", "", "", tag("span", id="term-intercept")))
    predicted = tag("span", id="term-total")
    rows.append(row(f"Predicted {now.y_column.name}", "", "", "", predicted, class_="sum"))
    headings = "Input", "Effect of one SD", "Your case", "Weight", "× value = term"
    view.html("#terms", markup.table(headings, rows))
    view.text("#term-intercept", number(fit.intercept, 5))
    view.text("#term-total", now.units.y(total))


def _box(now: LiveScene, model: Model, index: int) -> Markup:
    column = now.table.columns[index]
    attributes = {
        "aria_label": f"{column.name} of your case",
        "data_field": f"case-{index}",
        "data_send": message("set-case", column=index),
        "class_": "typed",
    }
    if column.kind != "text":
        return tag("input", **attributes)
    baseline, *others = model.design.codes[index]
    options = (tag("option", column.labels[n], value=n) for n in (baseline, *sorted(others)))
    return tag("select", *options, **attributes)
