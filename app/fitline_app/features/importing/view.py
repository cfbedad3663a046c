"""The dialog that shows how a file was read, and takes corrections."""

import math
from bisect import bisect_left

import numpy as np
from markupsafe import Markup

from fitline_app import wording
from fitline_app.tables import account, choose
from fitline_app.tables.reading import Question, read_rows
from fitline_app.tables.table import Column, Table, TableError
from fitline_app.ui import View, markup
from fitline_app.ui.markup import message, tag, tick
from .pending import PendingTable

_ALL_ROWS = 40
_FIRST_ROWS = 5
_ODD_ROWS = 12
_COLUMNS = 30


def draw_dialog(view: View, pending: PendingTable) -> None:
    reading, table = pending.reading, pending.reading.table
    size = f"{wording.count(table.rows, 'row')} and {wording.count(len(table.columns), 'column')}"
    turned = " It is turned, so a row here is a column of the file." * reading.across
    view.text("#columns-about", f"{pending.title}: {size}.{turned}")
    view.show("#sheets", len(reading.sheets) > 1)
    view.widget("sheet", options=list(reading.sheets))
    view.control("sheet", pending.wanted.sheet or reading.sheet)
    axes: tuple[int, ...]
    try:
        axes = pending.axes
        texts = account.nearly_values(table)[:3]
        said = [account.left_out(table, axes), *(account.why_text(table, i) for i in texts)]
        if reading.open_questions(range(len(table.columns))) and not reading.open_questions(axes):
            said.append("A column in doubt is dropped unless you answer.")
    except TableError as problem:
        axes, said = (), [str(problem)]
    view.text("#columns-left-out", wording.sentences(*said))
    view.show("#column-menus", bool(axes))
    options = [(str(index), table.columns[index].name) for index in choose.usable_columns(table)]
    for axis, index in zip("xy", axes, strict=False):
        view.widget(f"column-{axis}", options=options)
        view.control(f"column-{axis}", str(index))

    # Once it is answered, the layout has a control of its own.
    questions = [q for q in pending.questions(axes) if not (q.option == "layout" and q.answer)]
    view.html("#doubts", markup.joined(map(_question, questions)))
    for question in questions:
        given = getattr(pending.wanted, question.option)
        view.control(f"doubt-{question.option}", given or question.answer)
    _preview(view, pending, axes)
    _corrections(view, pending)
    view.text("#correction-problem", pending.problem)
    view.element("#preview", aria_busy=pending.is_being_read and "true")
    is_ready = axes and not (pending.problem or reading.open_questions(axes))
    view.disable("use-columns", not (is_ready or pending.is_being_read))


def _question(question: Question) -> Markup:
    field, send = f"doubt-{question.option}", message("correct", option=question.option)
    choices = question.choices.items()
    radios = (tick(text, field, send, "radio", name=field, value=each) for each, text in choices)
    return tag("fieldset", tag("legend", question.text), *radios)


def _corrections(view: View, pending: PendingTable) -> None:
    wanted, reading = pending.wanted, pending.reading
    view.show("#corrections", bool(pending.file))
    view.show("#no-corrections", not pending.file and bool(reading.table.row_numbers))
    view.control("read-header", wanted.header or str(reading.header))
    view.control("read-layout", wanted.layout or ("across" if reading.across else "down"))
    view.control("read-missing", wanted.missing or reading.missing)
    view.control("read-skip", wanted.skip)


def _preview(view: View, pending: PendingTable, axes: tuple[int, ...]) -> None:
    """The first rows and the last, and those that are left out, each under its number."""
    reading, table = pending.reading, pending.reading.table
    numbers = table.row_numbers or range(1, table.rows + 1)
    # The chosen columns come first, or a wide table would hide them.
    shown = [*dict.fromkeys([*axes, *range(len(table.columns))])][:_COLUMNS]
    # A code for a gap is best judged beside the other values, so those stay in sight.
    doubtful = {q.column for q in reading.questions if not q.answer and q.option != "missing"}
    aside = {n: why for why, rows in table.set_aside.items() for n in rows[:_ODD_ROWS]}
    try:
        skip, keep = read_rows(pending.wanted.skip), read_rows(pending.wanted.keep)
    except TableError:  # the reader will say what is wrong
        skip, keep = read_rows(pending.read_with.skip), read_rows(pending.read_with.keep)
    gaps = np.flatnonzero(~choose.complete_rows(table, axes))[:_ODD_ROWS].tolist()
    first = _FIRST_ROWS if table.rows > _ALL_ROWS else _ALL_ROWS
    listed = {*numbers[:first], *numbers[-1:], *(numbers[i] for i in gaps), *aside}
    listed |= {n for n in sorted(keep)[:_ODD_ROWS] if _index_of(table, n) is not None}

    rows, last_index = [], -1
    for number in sorted(listed):
        index = bisect_left(numbers, number)
        if index > last_index + 1:
            more = f"… {wording.count(index - last_index - 1, 'more row')}"
            rows.append(tag("tr", tag("td", more, colspan=len(shown) + 1, class_="aside")))
        last_index = index - (number in aside)
        if number in aside:
            remark = tag("em", f"{account.REASONS[aside[number]]}:")
            line = reading.lines.get(number, "")
            cells = [tag("td", remark, " ", line, colspan=len(shown), class_="aside")]
        else:
            texts = {i: "?" if i in doubtful else _cell(table.columns[i], index) for i in shown}
            cells = [tag("td", texts[i], class_=_look(table, i, index, axes)) for i in shown]
        heading: object = number
        if pending.file:
            field, send = f"row-{number}", message("tick-row", number=number)
            heading = tick(number, field, send, aria_label=f"Use row {number}")
            view.control(field, number not in skip and (number in keep or number not in aside))
        rows.append(tag("tr", tag("th", heading, scope="row"), *cells))
    view.html("#preview", markup.table(["Row", *(table.columns[i].name for i in shown)], rows))


def _index_of(table: Table, number: int) -> int | None:
    index = bisect_left(table.row_numbers, number)
    return index if number in table.row_numbers[index : index + 1] else None


def _look(table: Table, column: int, row: int, axes: tuple[int, ...]) -> str | bool:
    return "unread" if row in table.columns[column].unreadable else column in axes and "chosen"


def _cell(column: Column, row: int) -> str:
    value = float(column.values[row])
    if math.isnan(value):
        return column.unreadable.get(row, "")
    if column.kind == "text":
        return column.labels[int(value)][:60]
    return wording.date(value) if column.kind == "date" else wording.number(value, 10)
