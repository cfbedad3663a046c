"""Links, embed codes and saved files, and making a lesson of them."""

from fitline_app.session import Feature
from . import actions

FEATURE = Feature(actions=[actions], tool=actions.Sharing)
