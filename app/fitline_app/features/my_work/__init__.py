"""My work: the list that the browser keeps of all that the user has made or changed."""

from fitline_app.session import Feature
from . import actions

FEATURE = Feature(actions=[actions])
