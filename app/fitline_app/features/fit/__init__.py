"""The Fit page: place a line, see its misses, and compare it with the best."""

from fitline_app.model import FIRST_PAGE
from fitline_app.session import Feature, Page
from fitline_app.tables.transforms import TRANSFORMS
from . import column_edits, drawer, figure, predict, table_edits, view

FEATURE = Feature(
    [Page(FIRST_PAGE, view.FIGURES, "Fit", view.draw)],
    actions=[column_edits, drawer, figure, predict, table_edits],
    for_templates={"tabs": drawer.DRAWER, "transforms": TRANSFORMS},
)
