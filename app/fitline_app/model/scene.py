"""The one declaration of what the user has made.

Controls, undo, links, saved files and recovery all derive from it. Fields at their default are
left out of links, so names and defaults are part of the format (docs/format.md).
"""

from typing import Annotated, Literal, NamedTuple, TypeVar, get_args, get_type_hints

import msgspec
import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from fitline import Loss
from fitline_app.refusal import OUT_OF_RANGE, Refusal
from fitline_app.tables.table import Floats
from fitline_app.tables.transforms import MAX_VALUE, TransformName

MAX_EDITS = 2000
MAX_STEPS = 1000
MAX_DEGREE = 12
MAX_JUNK = 30
MAX_INPUTS = 40
FIRST_PAGE = "fit"

Value = Annotated[float, Meta(ge=-MAX_VALUE, le=MAX_VALUE)]
Coefficient = Annotated[float, Meta(ge=-1e100, le=1e100)]
# A row of the table, from 0 up. Points that the user adds count down from -1.
PointId = Annotated[int, Meta(ge=-(10**9), le=10**9)]
ColumnIndex = Annotated[int, Meta(ge=0, le=10**4)]
Name = Annotated[str, Meta(max_length=60)]
Uncertainty = Annotated[float, Meta(ge=1 / MAX_VALUE, le=MAX_VALUE)]
LineName = Literal["yours"] | Loss
Notation = Literal["mx+b", "mx+c", "ax+b", "a+bx", "b0+b1x"]
Part = Literal["data", "line", "loss", "score", "outlier", "checks", "pages"]
PARTS: tuple[Part, ...] = get_args(Part)

T = TypeVar("T")
# A field that a control may set by name. It makes no undo step.
Setting = Annotated[T, "setting"]
# How the work is looked at, rather than the work: it is also kept across undo and new data.
Preference = Annotated[T, "setting", "preference"]
# Whether the drawer is open at this tab. If several are, as in older links, the first shows.
DrawerTab = Annotated[bool, "setting", "preference", "tab"]


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Immutable, checked on the way in, and stored without its defaults."""


R = TypeVar("R", bound=Record)


class Line(Record, frozen=True, array_like=True):
    slope: Coefficient
    intercept: Coefficient

    def at(self, x: float) -> float:
        return self.slope * x + self.intercept


class Frame(Record, frozen=True, array_like=True):
    """The part of the plane that a plot shows."""

    left: Coefficient
    right: Coefficient
    bottom: Coefficient
    top: Coefficient

    def __post_init__(self) -> None:
        for low, high in ((self.left, self.right), (self.bottom, self.top)):
            if not high - low > max(1e-60, abs(high) * 1e-14):
                raise ValueError("the view is too narrow to draw")

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def point(self, across: float, up: float) -> tuple[float, float]:
        """The point at these fractions of the width and height."""
        return self.left + across * self.width, self.bottom + up * self.height

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.bottom <= y <= self.top

    def holds_each(self, x: Floats, y: Floats) -> NDArray[np.bool_]:
        return (x >= self.left) & (x <= self.right) & (y >= self.bottom) & (y <= self.top)

    def gap(self, one: Line, other: Line) -> float:
        """How far apart two lines get, from left to right."""
        return max(abs(one.at(x) - other.at(x)) for x in (self.left, self.right))

    def shows(self, line: Line) -> bool:
        ends = line.at(self.left), line.at(self.right)
        return min(ends) <= self.top and max(ends) >= self.bottom


class Data(Record, frozen=True):
    """The points: two columns of a table, and what the user did to them."""

    # A bundled set's name, "random-SEED", or "table-DIGEST" for the user's own table.
    source: Annotated[str, Meta(max_length=80)]
    x: ColumnIndex = 0
    y: ColumnIndex = 1
    cleared: bool = False
    # Where each moved or added point is now, before any transform; None for a removed one.
    edits: Annotated[dict[PointId, tuple[Value, Value] | None], Meta(max_length=MAX_EDITS)] = {}
    x_as: TransformName = ""
    y_as: TransformName = ""
    # The user's own names for columns and for points.
    names: Annotated[dict[ColumnIndex, Name], Meta(max_length=500)] = {}
    row_names: Annotated[dict[PointId, Name], Meta(max_length=MAX_EDITS)] = {}
    # The text columns that name the points and that colour them.
    label: ColumnIndex | None = None
    group: ColumnIndex | None = None
    # Where the ± of y comes from, and those that were typed.
    sigma: ColumnIndex | Literal["typed"] | None = None
    sigmas: Annotated[dict[PointId, Uncertainty], Meta(max_length=MAX_EDITS)] = {}

    def unedited(self) -> "Data":
        return replace(self, cleared=False, edits={}, row_names={}, sigmas={})

    def unweighted(self) -> "Data":
        return self if self.sigma is None else replace(self, sigma=None)


class Hold(NamedTuple):
    """A coefficient that the best lines must share with the user's."""

    part: Literal["slope", "intercept"]
    value: float


class Lesson(Record, frozen=True):
    title: Annotated[str, Meta(max_length=120)] = ""
    instructions: Annotated[str, Meta(max_length=1500)] = ""
    lock_points: bool = False
    hide_answer: bool = False
    hide: Annotated[tuple[Part, ...], Meta(max_length=20)] = ()


class Scene(Record, frozen=True):
    data: Data
    line: Line
    frame: Frame
    zoom: Frame | None = None
    # The squared-error and absolute-error lines as they were before the last outlier.
    ghosts: tuple[Line, Line] | None = None
    selected: PointId | None = None
    lesson: Lesson | None = None
    page: Annotated[str, Meta(max_length=40), "preference"] = FIRST_PAGE

    loss: Preference[Loss] = "squared"
    yours: bool = True
    best: Preference[bool] = False
    # The best lines that are switched off even so.
    but_not: Annotated[tuple[Loss, ...], Meta(max_length=10), "preference"] = ()
    hold: Literal["slope", "intercept"] | None = None
    misses: Preference[bool] = True
    misses_of: Preference[Literal["yours", "best"]] = "yours"
    anchors: Preference[bool] = False
    snap: Preference[bool] = False

    notation: Preference[Notation] = "mx+b"
    level: Preference[Literal["90", "95", "99"]] = "95"
    confidence_band: Preference[bool] = False
    prediction_band: Preference[bool] = False
    group_lines: Preference[bool] = True
    chance: Preference[Literal["resample", "shuffle"]] = "resample"
    figure_title: Setting[Annotated[str, Meta(max_length=120)]] = ""

    table: DrawerTab = False
    summary: DrawerTab = False
    residuals: DrawerTab = False
    predict: DrawerTab = False
    resample: DrawerTab = False
    without: DrawerTab = False
    working: DrawerTab = False
    # The table stays at this row while no point is selected.
    row: Annotated[int, Meta(ge=0, le=10**9)] = 0
    predict_y: Value | None = None
    predict_x: Value | None = None
    predict_from: Setting[Value | None] = None
    predict_to: Setting[Value | None] = None

    # Descent has taken `step` steps from `origin` to reach `line`.
    origin: Line | None = None
    step: Annotated[int, Meta(ge=0, le=MAX_STEPS)] = 0
    rate: Annotated[float, Meta(ge=1e-120, le=1e120)] | None = None
    standardise: Preference[bool] = False

    # None until the user ticks or unticks one.
    inputs: Annotated[tuple[ColumnIndex, ...], Meta(max_length=MAX_INPUTS)] | None = None
    last_ticked: ColumnIndex | None = None
    case: Annotated[dict[ColumnIndex, Value], Meta(max_length=500)] = {}
    # Two weights, and the height over the middle of the data.
    plane: tuple[Coefficient, Coefficient, Coefficient] | None = None
    turn: Preference[Annotated[float, Meta(ge=-180, le=180)]] = -30
    tilt: Preference[Annotated[float, Meta(ge=0, le=80)]] = 20

    topic: Preference[Literal["degree", "variance", "junk"]] = "degree"
    degree: Preference[Annotated[int, Meta(ge=0, le=MAX_DEGREE)]] = 1
    sample: Preference[Annotated[int, Meta(ge=5, le=200)]] = 20
    truth: Preference[Literal["wave", "bend", "line", "yours"]] = "wave"
    noise: Preference[Annotated[float, Meta(ge=0, le=1)]] = 0.3
    junk: Preference[Annotated[int, Meta(ge=0, le=MAX_JUNK)]] = 0
    seed: Preference[Annotated[int, Meta(ge=0, le=2**32)]] = 0

    @property
    def shown(self) -> Frame:
        return self.zoom or self.frame

    @property
    def fitted(self) -> tuple[Data, Hold | None]:
        """What the best lines depend on. Weights and holds count on the Fit page alone."""
        if self.page != FIRST_PAGE:
            return self.data.unweighted(), None
        return self.data, self.hold and Hold(self.hold, getattr(self.line, self.hold))


def _fields_marked(mark: str) -> tuple[str, ...]:
    hints = get_type_hints(Scene, include_extras=True)
    return tuple(name for name, hint in hints.items() if mark in getattr(hint, "__metadata__", ()))


PREFERENCES, SETTINGS = _fields_marked("preference"), _fields_marked("setting")
TABS = _fields_marked("tab")


def checked(record: R, **changes: object) -> R:
    """Like `replace`, for values that have not been checked against the declaration yet."""
    fields = msgspec.to_builtins(msgspec.structs.asdict(record) | changes)
    try:
        return msgspec.convert(fields, type(record))
    except msgspec.ValidationError:
        raise Refusal(OUT_OF_RANGE) from None


def noted(text: str | None, shape: type[T]) -> T | None:
    """Something that a tab has kept, unless it is absent or damaged."""
    try:
        return msgspec.json.decode(text or "", type=shape)
    except msgspec.DecodeError:
        return None
