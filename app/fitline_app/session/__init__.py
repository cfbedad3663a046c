"""One open page on the Python side, and what a feature plugs into."""

from .feature import Feature, Page, Standing, Tool
from .session import Session
from .tab import MissingTable, NotYet, Tab
from .workspace import Workspace
