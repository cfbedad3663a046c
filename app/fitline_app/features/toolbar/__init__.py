"""What surrounds every plot: the data menu, undo, the settings and the shared edits."""

from fitline_app.model.edits import data, line, looking, points, settings, showing
from fitline_app.session import Feature
from . import actions, export
from .view import Toolbar

FEATURE = Feature(
    actions=[actions, export, data, line, looking, points, settings, showing], tool=Toolbar
)
