"""Choosing a table's columns, and correcting how it was read."""

from dataclasses import replace
from typing import Annotated, Literal

from msgspec import Meta

from fitline_app.model import Typed, action
from fitline_app.refusal import OUT_OF_RANGE, Refusal
from fitline_app.session import NotYet
from fitline_app.tables import choose
from fitline_app.tables.limits import MAX_LINES
from fitline_app.tables.reading import Options
from .importer import Importer


@action()
def choose_columns(importer: Importer) -> None:
    importer.show(importer.table_in_use())


@action()
def choose_column(importer: Importer, axis: Literal["x", "y"], value: str) -> None:
    if not (pending := importer.in_dialog()):
        return
    if value not in map(str, choose.usable_columns(pending.reading.table)):
        raise Refusal("That column holds no numbers.")
    (x, y), index = pending.axes, int(value)
    chosen = (index, y) if axis == "x" else (x, index)
    importer.pending = replace(pending, chosen=(y, x) if chosen == (index, index) else chosen)


@action()
def correct(importer: Importer, option: str, value: Typed) -> None:
    """Answer one of the reader's questions, or overrule it."""
    if option not in vars(Options()):
        raise Refusal(OUT_OF_RANGE)
    if pending := importer.in_dialog():
        importer.read_again(pending, pending.corrected(option, value))


@action()
def tick_row(
    importer: Importer, number: Annotated[int, Meta(ge=1, le=MAX_LINES)], value: bool
) -> None:
    if pending := importer.in_dialog():
        importer.read_again(pending, pending.with_row(number, value))


@action()
def use_columns(importer: Importer) -> None:
    if pending := importer.in_dialog():
        if pending.is_being_read:
            raise NotYet
        importer.use(pending)
