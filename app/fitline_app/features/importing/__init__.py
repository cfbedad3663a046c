"""Opening the user's own files and pasted cells."""

from fitline_app.session import Feature
from . import actions
from .importer import Importer

FEATURE = Feature(actions=[actions], tool=Importer)
