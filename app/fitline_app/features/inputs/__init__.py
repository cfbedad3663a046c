"""The More inputs page: fitting y to several of the table's columns."""

from fitline_app.session import Feature, Page
from . import edits, plane, view
from .shared import inputs_in_view

_PAGE = Page("inputs", [view.FIGURE, plane.FIGURE], "More inputs", view.draw, inputs_in_view)
FEATURE = Feature([_PAGE], [edits])
