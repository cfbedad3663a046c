"""The Panel components that a template asks for, and what each one sends."""

from collections.abc import Sequence
from typing import Any

import panel as pn
from bokeh.document import Document
from bokeh.models import ImportedStyleSheet
from markupsafe import Markup

from fitline_app.marks.figure import Figure
from fitline_app.readout.markup import tag

Message = dict[str, object]


def _message(do: str | Message) -> Message:
    return {"do": do} if isinstance(do, str) else do


class Controls:
    """Each method adds a component to the document and returns the element to show it in.

    static/js/controls.js reads the binding in a model's tags: `send` is the action to send, and
    `field` is the name under which views set the control's value.
    """

    def __init__(self, figures: Sequence[Figure], stylesheet: str) -> None:
        self.document = Document()
        self._figures = {figure.name: figure for figure in figures}
        self._stylesheet: Any = ImportedStyleSheet(url=stylesheet)

    def figure(self, name: str, **attributes: object) -> Markup:
        return self._place(self._figures[name], "figure", data_figure=name, **attributes)

    def button(self, label: str, do: str | Message, look: str = "plain", name: str = "") -> Markup:
        send = _message(do)
        widget = pn.widgets.Button(label=label)
        return self._add(widget, name or str(send["do"]), look, {"send": send})

    def switch(self, label: str, field: str, look: str = "tick", do: str = "set") -> Markup:
        widget = pn.widgets.CheckBoxGroup(options=[label])
        return self._add(widget, f"{field}-switch", look, self._setting(field, do, "switch"))

    def choice(self, label: str, field: str, options: dict[str, str], do: str = "set") -> Markup:
        widget = pn.widgets.RadioBoxGroup(options=list(options.values()), inline=True)
        binding = self._setting(field, do, "choice") | {"values": list(options)}
        return self._add(
            widget, f"{field}-choice", "segments", binding, role="radiogroup", aria_label=label
        )

    def menu(self, label: str, field: str, do: str | Message, look: str = "menu") -> Markup:
        binding = {"send": _message(do), "field": field, "kind": "menu"}
        return self._add(pn.widgets.Select(label=label, options=[""]), field, look, binding)

    def text(self, label: str, field: str, do: str, most: int, rows: int = 1) -> Markup:
        widget = (
            pn.widgets.TextAreaInput(label=label, max_length=most, rows=rows, resizable=False)
            if rows > 1
            else pn.widgets.TextInput(label=label, max_length=most)
        )
        return self._add(widget, field, "text", self._setting(field, do, "text"))

    @staticmethod
    def _setting(field: str, do: str, kind: str) -> Message:
        return {"send": {"do": do, "field": field}, "field": field, "kind": kind}

    def _add(self, widget: Any, name: str, look: str, binding: Any, **attributes: object) -> Markup:
        widget.param.update(margin=0, width=None, css_classes=look.split())
        root = widget.get_root(self.document)
        # Panel's own stylesheets would be fetched from a CDN.
        root.update(name=name, tags=[{"binding": binding}], stylesheets=[self._stylesheet])
        return self._place(root, f"control {look}", **attributes)

    def _place(self, root: Any, look: str, **attributes: object) -> Markup:
        self.document.add_root(root)
        return tag("div", class_=look, data_root=root.id, **attributes)
