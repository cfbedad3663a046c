"""The axis titles, and the menus that choose what each column is used for."""

from collections.abc import Iterable

from fitline_app.model import LiveScene, Source, editable
from fitline_app.model.columns import Along, label_column, name_of
from fitline_app.model.framing import round_up, to_multiple
from fitline_app.model.scene import Data, Frame
from fitline_app.tables.choose import usable_columns
from fitline_app.ui import View, markup, tag
from fitline_app.ui.axes import shortened
from .groups import can_group

ALONG: tuple[Along, Along] = ("x", "y")


def offered(source: Source) -> dict[str, list[int]]:
    """By use, the columns that could serve."""
    columns, usable = source.table.columns, usable_columns(source.table) or [0, 1]
    return {
        "axis": usable,
        "sigma": [index for index in usable if columns[index].kind == "number"],
        "label": [index for index, column in enumerate(columns) if column.labels],
        "group": [index for index, column in enumerate(columns) if can_group(column)],
    }


def draw(view: View, now: LiveScene) -> None:
    source, data = now.source, now.scene.data
    view.part(_options, source, Data(data.source, data.x, data.y, names=data.names))
    for along, index in zip(ALONG, (data.x, data.y), strict=True):
        axis = now.axis(along)
        view.model(f"plot-{along}-axis", axis_label_text_alpha=0)  # it only keeps the room
        view.text(f"#{along}-title", shortened(axis.name))
        if axis.transform_name:
            view.text(f"#{along}-low-name", f"{axis.transform.name(along)} from")
        view.control(f"axis-{along}", str(index))
        view.control(f"name-{along}", axis.plain_name)
        view.control(f"transform-{along}", axis.transform_name)
        view.element(f"[data-choice=transform-{along}]", hidden=axis.kind == "date")
    chosen = {"sigma": data.sigma, "group": data.group, "label": label_column(source, data)}
    for use, column in chosen.items():
        view.control(f"use-{use}", "" if column is None else str(column))
    view.show("#group-lines", data.group is not None)


def _options(view: View, source: Source, data: Data) -> None:
    def menu(field: str, first: dict[str, str], columns: Iterable[int]) -> None:
        names = first | {str(index): name_of(source, data, index)[:60] for index in columns}
        options = (tag("option", name, value=value) for value, name in names.items())
        view.html(f"[data-field={field}]", markup.joined(options))
        view.show(f"[data-choice={field}]", len(names) > 1)

    columns = offered(source)
    for along in ALONG:
        menu(f"axis-{along}", {}, columns["axis"])
    others = (index for index in columns["sigma"] if index not in (data.x, data.y))
    menu("use-sigma", {"": "No error bars", "typed": "Typed in the table"}, others)
    menu("use-label", {"": "Row numbers"} if source.likely_label is None else {}, columns["label"])
    menu("use-group", {"": "Nothing"}, columns["group"])


def draw_limits(view: View, now: LiveScene) -> None:
    view.part(
        _limits, now.settled.scene.shown, now.x_column.kind == "date", now.y_column.kind == "date"
    )


def _limits(view: View, frame: Frame, *are_dates: bool) -> None:
    ends = (frame.left, frame.right), (frame.bottom, frame.top)
    for along, (low, high), is_date in zip(ALONG, ends, are_dates, strict=True):
        step = 1 if is_date and high - low > 30 else round_up((high - low) / 10_000)
        for end, value in (("low", low), ("high", high)):
            view.control(
                f"{along}-{end}",
                editable(to_multiple(value, step), "date" if is_date else "number"),
            )
