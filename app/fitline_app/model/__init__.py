"""Everything that the user has made, and the ways to change it."""

from .actions import AnyAction, Direction, Typed, action
from .live import LiveScene
from .points import Points, Source, built_in, is_own_table, line_of, loss_of
from .scene import Data, Frame, Line, Scene, checked
from .sliders import SliderRange
from .x_scale import XScale
