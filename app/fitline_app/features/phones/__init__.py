"""Letting phones reach a Fitline that runs on the teacher's own computer."""

from fitline_app.session import Feature
from . import actions

FEATURE = Feature(actions=[actions], tool=actions.Phones)
