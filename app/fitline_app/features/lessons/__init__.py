"""Opening and leaving lessons, and showing the one that is open."""

from fitline_app.session import Feature
from . import actions
from .ready import LESSONS

FEATURE = Feature(actions=[actions], tool=actions.Banner, for_templates={"lessons": LESSONS})
