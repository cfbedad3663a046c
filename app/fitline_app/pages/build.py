"""Building a page's HTML. It holds nothing of any visitor, so one copy serves them all."""

from collections.abc import Callable

from jinja2 import Environment, PackageLoader, StrictUndefined

from fitline_app import lessons
from fitline_app.marks.classroom import projector_figures, student_figures
from fitline_app.marks.figure import Figure
from fitline_app.marks.fit import fit_figures
from fitline_app.marks.lessons import descent_figures, inputs_figures, overfit_figures
from fitline_app.pages.controls import Controls
from fitline_app.pages.keys import KEYS
from fitline_app.readout.markup import message
from fitline_app.scene import scene

FIGURES: dict[str, Callable[[], list[Figure]]] = {
    "fit": fit_figures,
    "descent": descent_figures,
    "inputs": inputs_figures,
    "overfit": overfit_figures,
    "class": projector_figures,
    "student": student_figures,
}

_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
# Bokeh defines a model where it first appears, so the order of keys matters.
_templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


def build(page: str, static: str) -> str:
    """`static` is the address of the scripts and styles, relative to the page."""
    controls = Controls(FIGURES[page](), f"{static}/css/controls.css")
    return _templates.get_template(f"{page}.html").render(
        page=page,
        static=static,
        ui=controls,
        message=message,
        keys=KEYS,
        lessons=lessons.LESSONS,
        limits=scene,
    )
