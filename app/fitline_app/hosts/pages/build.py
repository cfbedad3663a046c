"""Building a page's HTML. It holds nothing of any visitor, so one copy serves them all."""

from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from fitline_app.model import addresses, scene
from fitline_app.ui import NAMES, message
from fitline_app.ui.keys import KEYS
from fitline_app.ui.marks.lines import LOOKS
from fitline_app.visit.registry import FEATURES, FOLDERS, PAGES
from .controls import Controls

_APP = Path(str(files("fitline_app")))
_FOLDERS = [_APP / "features" / name for name in FOLDERS]
# They are served beside the shared scripts.
SCRIPTS = {path.name: path for folder in _FOLDERS for path in folder.glob("*.js")}

_templates = Environment(
    loader=FileSystemLoader([_APP / "ui" / "templates", *_FOLDERS]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
# Bokeh defines a model where it first appears, so the order of keys matters.
_templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


def build(page: str, static: str) -> str:
    """`static` is the address of the scripts and styles, relative to the page."""
    return _templates.get_template(f"{page}.html").render(
        page=page,
        pages=PAGES.values(),
        static=static,
        has_script=f"{page}.js" in SCRIPTS,
        ui=Controls(PAGES[page].figures, f"{static}/css/controls.css"),
        message=message,
        addresses=addresses,
        keys=KEYS,
        losses=NAMES,
        looks=LOOKS,
        loss_labels={loss: names.label for loss, names in NAMES.items()},
        limits=scene,
        **{name: value for each in FEATURES for name, value in each.for_templates.items()},
    )
