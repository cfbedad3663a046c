"""What the features draw with. Plain Python: hosts/pages makes the Bokeh models and the HTML."""

from fitline_app.loss_names import NAMES
from .figure import Figure, Mark, curve, dots, mark, slope, words
from .markup import message, row, tag
from .view import View
