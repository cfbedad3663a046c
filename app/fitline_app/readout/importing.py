"""The dialog that chooses a table's columns."""

import math

import numpy as np

from fitline_app import wording
from fitline_app.readout import markup
from fitline_app.readout.markup import message, tag
from fitline_app.readout.view import View
from fitline_app.scene.draft import Draft
from fitline_app.tables import choose
from fitline_app.tables.table import Column

_PREVIEW_ROWS = 6
_PREVIEW_COLUMNS = 30


def read_out(draft: Draft) -> View:
    view, table = View(), draft.settled
    size = f"{wording.count(table.rows, 'row')} and {wording.count(len(table.columns), 'column')}"
    view.text("#columns-about", f"{draft.title}: {size}.")
    view.show("#sheets", len(table.sheets) > 1)
    view.model("sheet", options=list(table.sheets))
    view.control("sheet", table.sheet or "")
    options = [(str(index), table.columns[index].name) for index in choose.usable_columns(table)]
    for axis, index in (("x", draft.x), ("y", draft.y)):
        view.model(f"column-{axis}", options=options)
        view.control(f"column-{axis}", str(index))

    questions = []
    for doubt in draft.doubts():
        field, send = f"doubt-{doubt.option}", message("settle-doubt", option=doubt.option)
        radios = (
            tag(
                "label",
                tag(
                    "input",
                    type="radio",
                    name=field,
                    value=answer,
                    data_field=field,
                    data_send=send,
                ),
                text,
                class_="tick",
            )
            for answer, text in doubt.wordings.items()
        )
        questions.append(tag("fieldset", tag("legend", doubt.question), *radios))
        in_use = (
            answer
            for answer, values in doubt.readings.items()
            for column in table.columns
            if column.inferred is doubt and np.array_equal(values, column.values, equal_nan=True)
        )
        view.control(field, draft.answers.get(doubt.option) or next(in_use, ""))
    view.html("#doubts", markup.joined(questions))

    shown = list(dict.fromkeys([draft.x, draft.y, *range(len(table.columns))]))[:_PREVIEW_COLUMNS]
    rows = (
        tag(
            "tr",
            *(
                tag("td", _cell(table.columns[i], row), class_=i in shown[:2] and "chosen")
                for i in shown
            ),
        )
        for row in range(min(table.rows, _PREVIEW_ROWS))
    )
    view.html("#preview", markup.table([table.columns[i].name for i in shown], rows))
    view.text("#columns-left-out", choose.left_out(table, [draft.x, draft.y]))
    view.model("use-columns", disabled=not draft.is_ready)
    return view


def _cell(column: Column, row: int) -> str:
    value = float(column.values[row])
    if column.doubt:
        return "?"
    if math.isnan(value):
        return ""
    if column.kind == "text":
        return column.labels[int(value)][:60]
    return wording.date(value) if column.kind == "date" else wording.number(value, 10)
