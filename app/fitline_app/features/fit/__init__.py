"""The Fit page: place a line, see its misses, and compare it with the best."""

from fitline_app.model import FIRST_PAGE
from fitline_app.session import Feature, Page
from . import predict, table, view

FEATURE = Feature([Page(FIRST_PAGE, view.FIGURES, "Fit", view.draw)], actions=[predict, table])
