"""A table that has been read, while the user says which columns to use and how to read them."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from fitline_app.refusal import Refusal
from fitline_app.scene import saved
from fitline_app.scene.points import Source
from fitline_app.tables import choose
from fitline_app.tables.table import Doubt, Table


@dataclass(frozen=True)
class Draft:
    title: str
    table: Table
    x: int
    y: int
    answers: dict[str, str] = field(default_factory=dict)

    @cached_property
    def settled(self) -> Table:
        return choose.settle(self.table, self.answers)

    def doubts(self) -> list[Doubt]:
        """One question of each kind. Any column may be used later, so each doubt is asked."""
        order = dict.fromkeys((self.x, self.y, *range(len(self.table.columns))))
        found: dict[str, Doubt] = {}
        for column in (self.table.columns[index] for index in order):
            # What the rest of the file suggests is offered, ready ticked, for the two axes.
            on_axis = column in (self.table.columns[self.x], self.table.columns[self.y])
            if doubt := column.doubt or (column.inferred if on_axis else None):
                found.setdefault(doubt.option, doubt)
        return list(found.values())

    @property
    def is_ready(self) -> bool:
        return not any(self.settled.columns[index].doubt for index in (self.x, self.y))

    def source(self) -> tuple[Source, dict[int, int]]:
        """The table to use, and where each column went.

        A column that is still in doubt is dropped, rather than guessed at on another page.
        """
        if not self.is_ready:
            raise Refusal("Answer the question about how to read the columns first.")
        table, axes = self.settled, [self.x, self.y]
        if not choose.complete_rows(table, axes).any():
            raise Refusal(f"No row has both values. {choose.left_out(table, axes)}")
        sure = [index for index, column in enumerate(table.columns) if not column.doubt]
        columns = tuple(replace(table.columns[index], inferred=None) for index in sure)
        source = saved.own_source(self.title, replace(table, columns=columns, sheets=()))
        return source, {index: position for position, index in enumerate(sure)}
