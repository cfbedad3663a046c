"""Cells pasted into the table become more rows of it."""

import numpy as np
from msgspec.structs import replace

from fitline_app.model import LiveScene, Scene, Source, typed
from fitline_app.model.columns import text_in
from fitline_app.model.edits.points import TOO_MANY
from fitline_app.model.edits.rows import Row, with_rows
from fitline_app.model.scene import MAX_EDITS
from fitline_app.model.source import BLANK
from fitline_app.refusal import Refusal
from fitline_app.tables import account, choose
from fitline_app.tables.reading import Reading
from fitline_app.tables.table import Column, Table, quoted
from fitline_app.tables.uncertainty import in_units_of
from fitline_app.wording import count, sentences


def _columns(now: LiveScene, table: Table) -> list[int]:
    """Which of the pasted columns are x, y and perhaps ±."""
    data, usable = now.scene.data, choose.usable_columns(table)
    wanted = [data.x, data.y, *([data.sigma] if isinstance(data.sigma, int) else [])]
    names = [column.name for column in table.columns]
    known = [now.x_column.plain_name, now.y_column.plain_name]
    if len(table.columns) == len(now.source.table.columns) > 2 and set(wanted) <= set(usable):
        by_place = wanted
    else:
        by_place = usable if len(usable) in (2, 2 + (data.sigma is not None)) else []
    if set(known) <= {names[index] for index in usable}:
        named = list(map(names.index, known))
        return by_place if by_place[:2] == named else named
    if not by_place:
        raise Refusal(
            f"Those cells have {count(len(usable), 'column')} of values, and a row needs x and y. "
            "To open them as new data, paste outside the table."
        )
    return by_place


def appended(now: LiveScene, reading: Reading) -> tuple[Scene, str]:
    """The scene with the new rows, and a sentence on what became of them."""
    table, data = reading.table, now.scene.data
    if (
        now.x_column.plain_name == choose.COUNTER
        and len(usable := choose.usable_columns(table)) == 1
    ):
        counter = Column(
            choose.COUNTER, "number", now.entered.x.max(initial=0) + np.arange(1.0, table.rows + 1)
        )
        table = Table((counter, table.columns[usable[0]]), table.row_numbers, table.set_aside)
    used = _columns(now, table)
    if questions := reading.open_questions(range(len(table.columns))):
        raise Refusal(f"{questions[0].text} Paste outside the table to answer that, or retype it.")
    for index, axis in zip(used, (now.x_column, now.y_column), strict=False):
        if table.columns[index].kind != axis.kind:
            raise Refusal(f"{quoted(axis.plain_name)} needs {axis.kind}s, and those cells are not.")
    rows = np.flatnonzero(choose.complete_rows(table, used[:2])).tolist()
    left_out = sentences(account.left_out(table, used[:2]), account.passed_over(table))
    if not 0 < len(rows) <= MAX_EDITS:
        raise Refusal(TOO_MANY if rows else f"No row has both values. {left_out}")
    across, up, *bars = (table.columns[index] for index in used)
    sigmas = (in_units_of(up, up.values, each, each.values) for each in bars)
    values = across.values, up.values, *sigmas
    pasted, new = Source("", "", table), []
    for row in rows:
        x, y, *sigma = (float(column[row]) for column in values)
        name = typed.name(text_in(pasted, pasted.likely_label, row))
        new.append(Row(x, y, sigma[0] if sigma and sigma[0] > 0 else None, name))
    scene = with_rows(now, new)
    if reading.header and now.source.name == BLANK and not (data.names or data.edits):
        names = {
            at: typed.name(table.columns[i].name)
            for at, i in zip((data.x, data.y), used, strict=False)
        }
        scene = replace(scene, data=replace(scene.data, names=names))
    return scene, sentences(f"Added {count(len(rows), 'row')}.", left_out)
