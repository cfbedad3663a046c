"""A scene together with the points that it stands for."""

from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from fitline import Fit, Loss, Score
from fitline.losses import LOSSES
from fitline_app.tables.table import Table
from .cache import Cache
from .columns import Along, Axis, renamed
from .points import Points, line_of
from .scene import FIRST_PAGE, Data, Frame, Hold, Line, LineName, Part, Scene
from .source import Source
from .units import Units


@dataclass(eq=False)
class LiveScene:
    scene: Scene
    source: Source
    points: Points
    cache: Cache = field(default_factory=Cache)
    # While a pointer is down: how things were before it went down.
    before: "LiveScene | None" = None

    def __post_init__(self) -> None:
        source, scene = self.source, self.scene
        self.x_column = Axis.of(source, scene.data, "x")
        self.y_column = Axis.of(source, scene.data, "y")
        self.units = Units(scene.frame, self.x_column.kind, self.y_column.kind, scene.notation)
        self.locked = bool(self.scene.lesson and self.scene.lesson.lock_points)
        self.answer_hidden = bool(self.scene.lesson and self.scene.lesson.hide_answer)

    @classmethod
    def of(cls, scene: Scene, source: Source) -> "LiveScene":
        return cls(scene, source, source.points(*scene.fitted))

    def with_scene(self, scene: Scene) -> "LiveScene":
        """For a scene with the same points."""
        return LiveScene(scene, self.source, self.points, self.cache, self.before)

    @property
    def held(self) -> bool:
        return self.before is not None

    @property
    def settled(self) -> "LiveScene":
        """What to draw from, for whatever should stay still under the pointer."""
        return self.before or self

    @cached_property
    def entered(self) -> Points:
        """The points before any transform, with those that cannot be plotted."""
        data = self.scene.fitted[0]
        is_plain = not (data.x_as or data.y_as) and data.sigma is None
        return self.points if is_plain else self.source.entered(data)

    def axis(self, along: Along) -> Axis:
        return self.x_column if along == "x" else self.y_column

    @property
    def table(self) -> Table:
        """With the columns named as on the page."""
        data = self.scene.data
        names = data.names | {data.x: self.x_column.name, data.y: self.y_column.name}
        return self.cache(renamed, self.source.table, names)

    def hides(self, part: Part) -> bool:
        return bool(self.scene.lesson and part in self.scene.lesson.hide)

    @property
    def ghosts(self) -> tuple[Line, Line] | None:
        """The lines from before the outlier, for as long as it is all that has changed since."""
        ghosts, (data, hold) = self.scene.ghosts, self.scene.fitted
        outlier = min(data.edits, default=0)
        if not ghosts or outlier >= 0:
            return None
        earlier = replace(data, edits={i: at for i, at in data.edits.items() if i != outlier})
        if self.before and not earlier.edits.items() <= self.before.scene.data.edits.items():
            return None  # another point is being dragged, which spares a fit on every move
        holds = self.cache(_is_best, ghosts[0], self.source, earlier, hold, self.scene.frame)
        return ghosts if holds else None

    @cached_property
    def switched_on(self) -> tuple[LineName, ...]:
        """The legend's lines that are on. Only the Fit page has a choice."""
        scene = self.scene
        if scene.page != FIRST_PAGE:
            return ("yours",)
        wanted = scene.misses_of == "best" and scene.loss
        best = (n for n in LOSSES if n == wanted or (scene.best and n not in scene.but_not))
        stands_in = self.answer_hidden and scene.best  # for the lines that a lesson hides
        yours: tuple[LineName, ...] = ("yours",) if scene.yours or stands_in else ()
        return yours if self.answer_hidden else (*yours, *best)

    @cached_property
    def lines(self) -> dict[LineName, Line]:
        """Those that are drawn."""
        best = self.points.best
        return {
            name: self.scene.line if name == "yours" else line_of(best[name])
            for name in self.switched_on
            if name == "yours" or best
        }

    @property
    def best_shown(self) -> list[Loss]:
        return [name for name in self.lines if name != "yours"]

    @cached_property
    def focus(self) -> LineName | None:
        """The line that the misses, the score and R² belong to. It is always one that is drawn."""
        wanted: LineName = self.scene.loss if self.scene.misses_of == "best" else "yours"
        return next((n for n in (wanted, self.scene.loss, *self.lines) if n in self.lines), None)

    @cached_property
    def score(self) -> Score | None:
        """Of the line in focus."""
        return self.score_of(self.focus) if self.focus and len(self.points) else None

    @property
    def best(self) -> Fit | None:
        """The best line under the chosen loss."""
        return self.points.best.get(self.scene.loss)

    def score_of(self, name: LineName) -> Score:
        return self.points.score(self.scene.line) if name == "yours" else self.points.best[name]


def _is_best(line: Line, source: Source, data: Data, hold: Hold | None, frame: Frame) -> bool:
    best = source.points(data, hold).best
    return bool(best) and frame.gap(line, line_of(best["squared"])) < 1e-9 * frame.height
