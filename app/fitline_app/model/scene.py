"""The one declaration of what the user has made.

Controls, undo, links, saved files and recovery all derive from it. Fields at their default are
left out of links, so names and defaults are part of the format (docs/format.md).
"""

from typing import Annotated, Literal, TypeVar, get_args, get_type_hints

import msgspec
from msgspec import Meta, Struct

from fitline import Loss
from fitline_app.refusal import OUT_OF_RANGE, Refusal

# Past this, a squared miss could overflow.
MAX_VALUE = 1e50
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
Part = Literal["data", "line", "loss", "score", "outlier", "checks", "pages"]
PARTS: tuple[Part, ...] = get_args(Part)

T = TypeVar("T")
# A field that a control may set by name. It makes no undo step.
Setting = Annotated[T, "setting"]
# How the work is looked at, rather than the work: it is also kept across undo and new data.
Preference = Annotated[T, "setting", "preference"]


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
    # Where each moved or added point is now; None for a removed one.
    edits: Annotated[dict[PointId, tuple[Value, Value] | None], Meta(max_length=MAX_EDITS)] = {}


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
    best: Preference[bool] = False
    misses: Preference[bool] = True
    misses_of: Preference[Literal["yours", "best"]] = "yours"
    anchors: Preference[bool] = False
    snap: Preference[bool] = False

    table: Preference[bool] = False
    residuals: Preference[bool] = False
    without: Preference[bool] = False
    predict: Preference[bool] = False
    working: Preference[bool] = False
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


def _fields_marked(mark: str) -> tuple[str, ...]:
    hints = get_type_hints(Scene, include_extras=True)
    return tuple(name for name, hint in hints.items() if mark in getattr(hint, "__metadata__", ()))


PREFERENCES, SETTINGS = _fields_marked("preference"), _fields_marked("setting")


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
