"""Small pieces of HTML. Everything put in them is escaped, so users' text stays text."""

import json
from collections.abc import Iterable, Sequence

import segno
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


def button(text: str, label: str, send: str, disabled: bool = False) -> Markup:
    return tag("button", text, class_="quiet", aria_label=label, data_send=send, disabled=disabled)


def tick(text: object, field: str, send: str, kind: str = "checkbox", **more: object) -> Markup:
    box = tag("input", type=kind, data_field=field, data_send=send, **more)
    return tag("label", box, text, class_="tick")


def row(heading: object, *cells: object, **attributes: object) -> Markup:
    return tag("tr", tag("th", heading, scope="row"), *(tag("td", c) for c in cells), **attributes)


def table(headings: Sequence[object], rows: Iterable[Markup]) -> Markup:
    head = tag("tr", *(tag("th", each, scope="col") if each else tag("td") for each in headings))
    return tag("table", tag("thead", head) if headings else "", tag("tbody", *rows))


def qr_code(address: str, label: str) -> Markup:
    code = segno.make(address, error="l", micro=False)
    return tag("img", src=code.svg_data_uri(scale=8, light="white", border=4), alt=label)
