"""Small pieces of HTML. Everything put in them is escaped, so users' text stays text."""

import json
from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape


def tag(element: str, /, *children: object, **attributes: object) -> Markup:
    written = "".join(
        f' {key.strip("_").replace("_", "-")}="{"" if value is True else escape(value)}"'
        for key, value in attributes.items()
        if value is not False
    )
    end = "" if element in ("input", "img") else f"</{element}>"
    return Markup(f"<{element}{written}>{''.join(map(escape, children))}{end}")


def joined(pieces: Iterable[object]) -> Markup:
    return Markup("").join(map(escape, pieces))


def message(do: str, **fields: object) -> str:
    """The action that a control sends, for its `data-send` attribute."""
    return json.dumps({"do": do, **fields})


def row(cells: Sequence[object], **attributes: object) -> Markup:
    heading, *rest = cells
    return tag("tr", tag("th", heading, scope="row"), *(tag("td", c) for c in rest), **attributes)


def table(headings: Sequence[object], rows: Iterable[Markup]) -> Markup:
    head = tag("tr", *(tag("th", heading, scope="col") for heading in headings))
    return tag("table", tag("thead", head), tag("tbody", *rows))
