"""Each weight, its bar, and its part in the prediction for one case."""

import numpy as np
from markupsafe import Markup

from fitline_app import wording
from fitline_app.model import LiveScene
from fitline_app.ui import Units, View, editable, markup, message, tag
from fitline_app.wording import number
from .model import Model


def draw(view: View, now: LiveScene, model: Model) -> None:
    design, fit, columns = model.design, model.fit, now.source.table.columns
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
        bar = tag("div", id=f"bar-{n}", class_="bar", role="img")
        cells = [
            name,
            bar,
            _box(now, model, index) if n == first else "",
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


def _box(now: LiveScene, model: Model, index: int) -> Markup:
    column = now.source.table.columns[index]
    attributes = {
        "aria_label": f"{column.name} of your case",
        "data_field": f"case-{index}",
        "data_send": message("set-case", column=index),
        "class_": "typed",
    }
    if column.kind != "text":
        return tag("input", **attributes)
    baseline, *others = model.design.codes[index]
    options = (
        tag("option", column.labels[code], value=code) for code in (baseline, *sorted(others))
    )
    return tag("select", *options, **attributes)
