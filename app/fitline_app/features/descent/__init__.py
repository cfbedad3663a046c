"""The Descent page: gradient descent from the user's line, on a map of the loss."""

from fitline_app.session import Feature, Page
from . import edits, playback, run, view

FEATURE = Feature(
    [Page(run.PAGE, view.FIGURES, "Descent", view.draw)], [edits, playback], playback.Playback
)
