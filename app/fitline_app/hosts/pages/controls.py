"""The Panel widgets and Bokeh figures that a template asks for."""

import json
from collections.abc import Sequence
from typing import Any

import panel as pn
from bokeh.document import Document
from bokeh.models import ImportedStyleSheet
from markupsafe import Markup

from fitline_app.model.scene import SETTINGS
from fitline_app.ui import Figure, message, tag
from .figures import plot_of

Message = dict[str, str]


class Controls:
    """Each method adds a model to the document, and returns the element to show it in.

    A widget's element is bound as a native input is: `data-send` is the action that it sends, and
    `data-field` is the name under which views set its value.
    """

    def __init__(self, figures: Sequence[Figure], stylesheet: str) -> None:
        self.document = Document()
        self._plots: dict[str, Any] = {}
        for figure in figures:
            self._plots[figure.name] = plot_of(figure, self._plots)
        self._stylesheet: Any = ImportedStyleSheet(url=stylesheet)

    def figure(self, name: str, **attributes: object) -> Markup:
        self.document.add_root(plot := self._plots[name])
        return tag("div", class_="figure", data_root=plot.id, data_figure=name, **attributes)

    def button(self, label: str, do: str | Message, look: str = "plain", name: str = "") -> Markup:
        send = {"do": do} if isinstance(do, str) else do
        return self._add(pn.widgets.Button(label=label), name or send["do"], look, message(**send))

    def switch(self, label: str, field: str, look: str = "tick", do: str = "set") -> Markup:
        widget = pn.widgets.CheckBoxGroup(options=[label])
        return self._input(widget, "switch", field, look, {"do": do, "field": field})

    def choice(self, label: str, field: str, options: dict[str, str], do: str = "set") -> Markup:
        widget = pn.widgets.RadioBoxGroup(options=list(options.values()), inline=True)
        about = {"role": "radiogroup", "aria_label": label, "data_values": json.dumps([*options])}
        return self._input(widget, "choice", field, "segments", {"do": do, "field": field}, **about)

    def menu(self, label: str, field: str, send: Message, look: str = "menu") -> Markup:
        return self._input(pn.widgets.Select(label=label, options=[""]), "menu", field, look, send)

    def text(self, label: str, field: str, do: str, most: int, rows: int = 1) -> Markup:
        widget = (
            pn.widgets.TextAreaInput(label=label, max_length=most, rows=rows, resizable=False)
            if rows > 1
            else pn.widgets.TextInput(label=label, max_length=most)
        )
        return self._input(widget, "text", field, "text", {"do": do, "field": field})

    def _input(
        self, widget: Any, kind: str, field: str, look: str, send: Message, **more: str
    ) -> Markup:
        if send["do"] == "set" and field not in SETTINGS:
            raise ValueError(f"Scene declares no Setting or Preference called {field!r}.")
        return self._add(
            widget, field, look, message(**send), data_kind=kind, data_field=field, **more
        )

    def _add(self, widget: Any, name: str, look: str, send: str, **more: str) -> Markup:
        widget.param.update(margin=0, width=None, css_classes=look.split())
        self.document.add_root(root := widget.get_root(self.document))
        # Panel's own stylesheets would be fetched from a CDN.
        root.update(name=f"{name}-widget", stylesheets=[self._stylesheet])
        bound = {"data_root": root.id, "data_name": name, "data_send": send}
        return tag("panel-widget", class_=f"control {look}", **bound, **more)
