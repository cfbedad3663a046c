"""The points as a table to type in, with each one's miss from the line in focus."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from fitline.losses import LOSSES
from fitline_app.model import LiveScene, Points, editable, loss_of
from fitline_app.model.columns import row_name
from fitline_app.ui import View, markup, message, tag
from fitline_app.ui.marks.lines import LOOKS
from fitline_app.wording import NOISE, UNDEFINED, count, sentences, signed

ROWS = 15
# In a narrow drawer, a row with more than these takes two lines.
_MOST_LETTERS = 30
# For each column of boxes: its heading, what a screen reader calls it, and its width in letters.
_Boxes = dict[str, tuple[str, str, int]]


class _Shape(NamedTuple):
    first: int
    ids: list[int]
    boxes: _Boxes
    # The headings of the columns that are worked out.
    results: list[str]
    has_totals: bool
    locked: bool


def draw(view: View, now: LiveScene) -> None:
    points = now.entered
    selected = points.find(now.scene.selected)
    place = min(now.scene.row, max(0, len(points) - 1)) if selected is None else selected
    first = place // ROWS * ROWS
    ids, rows = points.ids[first : first + ROWS].tolist(), slice(first, first + ROWS)
    typed, (results, totals) = _typed(now, rows), _results(now, rows)
    boxes, is_wide = view.part(_layout, now.settled, first)
    # The values travel apart from the boxes, so that a box is not replaced while typed in.
    view.part(_grid, _Shape(first, ids, boxes, list(results), bool(totals), now.locked))
    for key, texts in typed.items():
        for n, text in enumerate(texts):
            view.control(f"cell-{n}-{key}", text)
    for column, (heading, texts) in enumerate(results.items()):
        for n, text in enumerate(texts):
            view.text(f"#result-{n}-{column}", text)
        if heading in totals:
            view.text(f"#total-{column}", totals[heading])
    view.element("#table-rows", data_wide=is_wide, style=f"--boxes: {len(boxes)}")
    view.show("#new-row [name=sigma]", "sigma" in typed)
    view.text("#table-about", _about(now, bool(totals)))
    last = first + len(ids)
    view.show("#table-pages", len(points) > ROWS)
    view.text("#table-range", f"{first + 1:,}–{last:,} of {len(points):,}")
    for name, index in (("previous", first - ROWS), ("next", last)):
        exists = 0 <= index < len(points)
        send = exists and message("select", id=int(points.ids[index]))
        view.element(f"#table-{name}", disabled=not exists, data_send=send)


def _layout(view: View, now: LiveScene, first: int) -> tuple[_Boxes, bool]:
    """At rest, so that the rows keep their shape under the pointer."""
    rows = slice(first, first + ROWS)
    names = {"name": "Name", "x": now.x_column.plain_name, "y": now.y_column.plain_name}
    boxes = {}
    for key, texts in _typed(now, rows).items():
        least = len(str(first + ROWS)) if key == "name" else 4
        heading = {"name": "", "sigma": "±"}.get(key, key)
        boxes[key] = heading, names.get(key, "±"), min(16, max([least, *map(len, texts)]))
    results, totals = _results(now, rows)
    widths = [
        max(map(len, [name, totals.get(name, ""), *texts])) for name, texts in results.items()
    ]
    return boxes, sum(widths) + sum(width for _, _, width in boxes.values()) > _MOST_LETTERS


def _typed(now: LiveScene, rows: slice) -> dict[str, list[str]]:
    """What stands in the boxes: values as they were entered, before any transform."""
    source, data, all_of_them = now.source, now.scene.data, now.entered
    points = Points(all_of_them.ids[rows], all_of_them.x[rows], all_of_them.y[rows])
    texts = {
        "name": [row_name(source, data, point) for point in points.ids.tolist()],
        "x": [editable(x, now.units.x_kind) for x in points.x.tolist()],
        "y": [editable(y, now.units.y_kind) for y in points.y.tolist()],
    }
    if data.sigma is not None:
        given = source.given_sigma(data, points).tolist()
        texts["sigma"] = ["" if math.isnan(each) else editable(each) for each in given]
    return texts


def _results(now: LiveScene, rows: slice) -> tuple[dict[str, list[str]], dict[str, str]]:
    """By heading: the cells of these rows, and the totals over all of them."""
    points, units, loss, columns = now.points, now.units, now.scene.loss, {}
    places: Iterable[int | None] = range(len(points))[rows]
    if len(points) < len(now.entered):
        places = list(map(points.find, now.entered.ids[rows].tolist()))

    def cells(value: Callable[[int], float], write: Callable[[float], str]) -> list[str]:
        return [UNDEFINED if n is None else write(float(value(n))) for n in places]

    for along, axis, values, write in (
        ("x", now.x_column, points.x, units.x),
        ("y", now.y_column, points.y, units.y),
    ):
        if axis.transform_name:
            columns[axis.transform.name(along)] = cells(values.item, write)
    if not now.score:
        return columns, {}
    misses, height, power = now.score.residuals, now.scene.frame.height, LOSSES[loss].power
    cost = "|Miss|" if power == 1 else "Miss²"
    columns["ŷ"] = cells(lambda n: points.y[n] - misses[n], units.y)
    columns["Miss"] = cells(misses.item, lambda miss: signed(miss, 4, height))
    columns[cost] = cells(lambda n: abs(misses[n]) ** power, lambda each: units.loss(each, loss))
    if now.hides("score"):
        return columns, {}
    # Rounding grows with the size of y, and gathers over the rows.
    size = max(abs(now.scene.frame.top), abs(now.scene.frame.bottom))
    rounding = len(points) * (height / 100 + size * 1e-15 / NOISE)
    total = signed(float(misses.sum()), 4, max(height, rounding))
    return columns, {"Miss": total, cost: units.loss(loss_of(now.score, loss) * len(points), loss)}


def _about(now: LiveScene, has_totals: bool) -> str:
    if not len(now.entered):
        return "Type a row, or paste cells here. For a plain list, leave x empty."
    whose = "A point with no ±" if now.scene.data.sigma == "typed" else "A point that you add"
    lacking = f"{whose} gets a bar of the median length." * (now.points.sigma is not None)
    if not now.focus:
        return sentences("Tick a line above the plot to see its misses here.", lacking)
    totals = f"The totals are of all {count(len(now.points), 'point')}"
    totals += "." if now.points.sigma is None else ", unweighted."
    return sentences(
        f"ŷ is what {LOOKS[now.focus].in_full} predicts.", totals * has_totals, lacking
    )


def _grid(view: View, shape: _Shape) -> None:
    rows, columns = [], list(enumerate(shape.results))
    for n, point in enumerate(shape.ids):
        number, cells = shape.first + n + 1, []
        for key, (_, name, width) in shape.boxes.items():
            box = tag(
                "input",
                aria_label=f"{name} of point {number}",
                data_field=f"cell-{n}-{key}",
                data_send=message("type-cell", id=point, axis=key),
                data_on_focus=message("select", id=point),
                placeholder=key == "name" and str(number),
                style=f"--letters: {width}",
                readonly=shape.locked,
                autocomplete="off",
            )
            cells.append(tag("td", box, class_=key))
        cells += [
            tag("td", id=f"result-{n}-{column}", class_="worked live", data_label=label)
            for column, label in columns
        ]
        cross = markup.button(
            "×", f"Remove point {number}", message("remove", id=point), shape.locked
        )
        rows.append(tag("tr", *cells, tag("td", cross, class_="remove"), data_point=point))
    if shape.has_totals:
        label = tag("th", "Total", scope="row", colspan=len(shape.boxes))
        totals = (
            tag("td", id=f"total-{column}", class_="worked live", data_label=name)
            for column, name in columns
        )
        rows.append(tag("tr", label, *totals, tag("td"), class_="sum"))
    typed = (
        heading or tag("span", name, class_="unseen") for heading, name, _ in shape.boxes.values()
    )
    worked = (tag("span", heading, class_="worked") for heading in shape.results)
    headings = [*typed, *worked, tag("span", "Remove", class_="unseen")]
    view.html("#table-rows", markup.table(headings, rows))
