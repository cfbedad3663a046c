"""Everything that the user has made, and the ways to change it."""

from .actions import AnyAction, Direction, Typed, action
from .framing import round_up, span, to_multiple
from .live import LiveScene
from .points import Points, line_of, loss_of
from .scene import FIRST_PAGE, MAX_DEGREE, MAX_STEPS, Data, Frame, Line, Scene, Value, checked
from .sliders import SliderRange
from .source import Source, built_in, is_own_table
from .units import Units, editable
from .x_scale import XScale
