"""The Overfitting page, which has three topics."""

from fitline_app.session import Feature, Page
from fitline_app.ui.marks.points import position_of
from . import view

_PAGE = Page("overfit", view.FIGURES, "Overfitting", view.draw, view.in_view, tip=position_of)
FEATURE = Feature([_PAGE])
